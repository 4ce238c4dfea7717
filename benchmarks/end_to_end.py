"""Files to features, as whole processes: cascade-spark, a one-machine stack and a plain job."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness
from benchmarks.peers.task import COLUMNS
from benchmarks.tweets import raw_tweets
from cascade_spark import open_store

OURS = "cascade-spark"
PEERS = ("one_machine", "plain_job")
WARM_UP_SCALE = 0.003


def command(contender: str, source: Path, output: Path) -> list[object]:
    if contender == OURS:
        return [harness.CASCADE_SPARK, "run", source, "--store", output, "--until", "features"]
    return [sys.executable, "-m", f"benchmarks.peers.{contender}", source, output]


def comparable(features: pd.DataFrame) -> pd.DataFrame:
    return features[COLUMNS].set_index(["article", "lifetime"]).sort_index().astype(np.float64)


def equal_rows(ours: pd.DataFrame, output: Path, finished: bool) -> int:
    """Fails on a difference. A peer that was stopped is compared on the rows that it wrote."""
    if not (finished or any(output.glob("*.parquet"))):
        return 0
    theirs = comparable(pd.read_parquet(output))
    expected = ours if finished else ours.loc[theirs.index]
    pd.testing.assert_frame_equal(theirs, expected, rtol=0, atol=1e-9)
    return len(theirs)


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--input", choices=("tweets", "fakenewsnet"), default="tweets")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=PEERS)
    parser.add_argument("--limit", type=float, help="seconds after which a peer is stopped")
    arguments = parser.parse_args()
    if arguments.input == "tweets":
        source = raw_tweets(arguments.work, arguments.scale)
    else:
        source = harness.real_data() / "fakenewsnet" / "interactions.parquet"
    out = harness.fresh(arguments.work / f"end-to-end-{arguments.input}")

    # The first run after installing compiles the kernels, which no later one does.
    warm_up = command(OURS, raw_tweets(arguments.work, WARM_UP_SCALE), out / "warm-up")
    harness.run_process(warm_up, out / "warm-up.log")
    measures = {}
    for name in (OURS, *arguments.peers):
        limit = None if name == OURS else arguments.limit
        call = command(name, source, out / name)
        measures[name] = harness.run_process(call, out / f"{name}.log", limit)
        print(f"{name}: {measures[name].seconds:.1f} s", file=sys.stderr)

    ours = comparable(open_store(out / OURS).table("twitter_features"))
    rows = []
    for name, measure in measures.items():
        bound = "" if measure.finished else "over "
        ratio = measure.seconds / measures[OURS].seconds
        checked = "" if name == OURS else equal_rows(ours, out / name, measure.finished)
        peak = measure.peak_bytes / harness.GB
        rows.append([name, f"{bound}{measure.seconds:.1f}", f"{bound}{ratio:.2f}", peak, checked])
    print(f"{source}: {len(ours):,} feature rows. Each contender's log is in {out}.")
    harness.print_table(["contender", "seconds", "times ours", "peak GB", "equal rows"], rows)


if __name__ == "__main__":
    main()
