import pandas as pd
import pytest

from cascade_spark.report.findings import judge

SOUND = {
    ("paper", "shuffle", "auroc"): (0.9, 0.85),
    ("paper", "outlet", "auroc"): (0.85, 0.8),
    ("paper", "time", "auroc"): (0.8, 0.7),
    ("paper", "size_matched", "auroc"): (0.8, 0.7),
    ("paper", "outlet", "auroc_gain"): (0.1, 0.05),
    ("format", "shuffle", "auroc"): (0.5, 0.5),
}
SKIPPED = (None, None)


def controls(results):
    rows = [(*key, *figures) for key, figures in results.items()]
    return pd.DataFrame(rows, columns=["features", "split", "metric", "mean", "low"])


@pytest.mark.parametrize(
    ("result", "mean_and_low", "tone", "words"),
    [
        (("format", "shuffle", "auroc"), (0.52, 0.51), "holds", "under every control"),
        (("format", "shuffle", "auroc"), (0.95, 0.9), "doubtful", "the input format alone"),
        (("paper", "shuffle", "auroc"), SKIPPED, "doubtful", "cannot support"),
        (("paper", "shuffle", "auroc"), (0.9, None), "doubtful", "too few outlets"),
        (("paper", "shuffle", "auroc"), (0.6, 0.48), "fails", "not shown to beat chance"),
        (("paper", "outlet", "auroc"), (0.55, 0.45), "fails", "chance on unseen outlets"),
        (("paper", "size_matched", "auroc"), (0.5, 0.4), "fails", "chance at equal sizes"),
        (("paper", "outlet", "auroc"), SKIPPED, "doubtful", "unproven on unseen outlets"),
        (("paper", "time", "auroc"), (0.8, None), "doubtful", "unproven on later articles"),
        (("paper", "outlet", "auroc_gain"), (0.03, -0.01), "doubtful", "beat size alone"),
    ],
)
def test_the_finding_is_no_stronger_than_the_weakest_control(result, mean_and_low, tone, words):
    finding = judge(controls({**SOUND, result: mean_and_low}), "twitter", knows_outlets=True)
    assert finding.tone == tone
    assert words in finding.text


def test_a_score_is_unproven_on_unseen_outlets_if_no_outlet_is_known():
    finding = judge(controls(SOUND), "twitter", knows_outlets=False)
    assert finding == ("doubtful", "The score beats chance, but is unproven on unseen outlets.")
