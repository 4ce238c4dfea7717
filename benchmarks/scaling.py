"""How files to features scales: with ten times the interactions, and from one core to two."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pyarrow import parquet

from benchmarks import harness
from benchmarks.tweets import interactions_table, raw_tweets
from benchmarks.warm import ingest_and_features
from cascade_spark.spark.session import start_spark

GROWTH = 10
WARM_UP_SHARE = 0.05


def by_size(work: Path, scale: float) -> None:
    """Whole processes, on one interactions table of the paper's size and on ten.

    Ten copies of one table have ten times the rows, but no more articles.
    """
    tables = [interactions_table(work, scale, seed) for seed in range(GROWTH)]
    out = harness.fresh(work / "scaling-size")
    copies = [out / f"copy-{number}.parquet" for number in range(GROWTH)]
    for copy in copies:
        copy.hardlink_to(tables[0])
    inputs = {"one table": tables[:1], "ten tables": tables, "ten copies of one": copies}
    runs = {}
    for name, files in inputs.items():
        command = [harness.CASCADE_SPARK, "run", *files, "--store", out / name]
        runs[name] = harness.run_process([*command, "--until", "features"], out / f"{name}.log")
    harness.print_table(
        ["input", "simulated rows", "seconds", "times the first", "peak GB", "Python driver GB"],
        [
            [
                name,
                sum(parquet.read_metadata(file).num_rows for file in inputs[name]),
                run.seconds,
                run.seconds / runs["one table"].seconds,
                run.peak_bytes / harness.GB,
                run.driver_bytes / harness.GB,
            ]
            for name, run in runs.items()
        ],
    )


def by_cores(work: Path, scale: float) -> None:
    """Raw tweets in a warm session, in a process that is pinned with all that it starts."""
    raw, warm_up = raw_tweets(work, scale), raw_tweets(work, scale * WARM_UP_SHARE)
    out = harness.fresh(work / "scaling-cores")
    runs = {}
    for cores in (1, 2):
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            runs[cores] = process.submit(_pinned, cores, warm_up, raw, out / str(cores)).result()
    harness.print_table(
        ["cores", "ingest seconds", "features seconds", "speed-up"],
        [[cores, *steps, sum(runs[1]) / sum(steps)] for cores, steps in runs.items()],
    )


def _pinned(cores: int, warm_up: Path, raw: Path, out: Path) -> tuple[float, float]:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])
    start_spark({"spark.master": f"local[{cores}]"})
    ingest_and_features([warm_up], out / "warm-up")
    return ingest_and_features([raw], out / "store")


def main() -> None:
    comparisons = {"size": by_size, "cores": by_cores}
    parser = harness.parser(__doc__)
    parser.add_argument("--by", nargs="+", choices=comparisons, default=list(comparisons))
    arguments = parser.parse_args()
    for name in arguments.by:
        comparisons[name](arguments.work, arguments.scale)


if __name__ == "__main__":
    main()
