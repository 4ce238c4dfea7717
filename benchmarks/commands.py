"""Every command on a small and a large input, as a command, through spark-submit and in the API.

The small input is one file of simulated tweets, and the large one is FakeNewsNet. The API's steps
share one session, as in a notebook. Before them all, the small jobs meet a bare Spark job.
"""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pyspark
from joblib.externals.loky import get_reusable_executor

from benchmarks import harness
from cascade_spark import open_store
from cascade_spark.simulate.twitter.model import simulate_tweets
from cascade_spark.simulate.twitter.v1 import write_v1
from cascade_spark.spark.graphframes_jar import coordinates
from cascade_spark.spark.session import start_spark

ROOT = Path(__file__).parent.parent
SPARK_SUBMIT = Path(pyspark.__file__).parent / "bin" / "spark-submit"
SMALL_ARTICLES = 200
REPEATS = 3


class Input(NamedTuple):
    raw: Path
    labels: Path


def small_input(work: Path) -> Input:
    def write(folder: Path) -> None:
        tweets = simulate_tweets(SMALL_ARTICLES, mean_size=120, largest=1_000, seed=11)
        write_v1(tweets, folder / "raw", files=1)
        tweets.outlets.to_csv(folder / "outlets.csv", index=False)

    folder = harness.cached(work / "small-collection", write)
    return Input(folder / "raw", folder / "outlets.csv")


def large_input(work: Path) -> Input:
    folder = harness.real_data() / "fakenewsnet"
    return Input(folder / "interactions.parquet", folder / "labels.csv")


def calls(source: Input, out: Path) -> Iterator[tuple[str, list[object], partial]]:
    """Each step's name, its command line, and the same call in the API. `run` starts afresh."""
    store, nightly = open_store(out / "store"), open_store(out / "nightly")
    (raw, labels), model, table, graph = source, out / "model", out / "s.csv", out / "g.gexf"

    def call(name: str, words: list[object], *given: object, **named: object) -> tuple:
        step = name.split()[0]
        line = [step, *words, "--store", store.location]
        return name, line, partial(getattr(store, step), *given, **named)

    yield call("ingest", [raw], raw)
    yield call("features", [])
    yield call("evaluate", ["--labels", labels], labels)
    yield call("train", ["--model", model], model)
    yield call("score", ["--model", model], model)
    yield call("network", [])
    yield call("report", [])
    yield call("export scores", ["scores", "--out", table], "scores", table)
    article = store.table("scores")["article"].min()
    words = ["graph", "--article", article, "--out", graph]
    yield call("export graph", words, "graph", graph, article=article)
    yield call("status", [])
    user = store.table("spreaders")["user"].min()
    yield call("forget", ["--user", user], users=user)
    line = ["run", raw, "--labels", labels, "--store", nightly.location]
    yield "run", line, partial(nightly.run, raw, labels=labels)


def launcher(interface: str, step: str) -> list[object]:
    if interface == "command":
        return [harness.CASCADE_SPARK, step]
    jar = ["--packages", coordinates()] if step == "network" else []
    properties = ["--properties-file", ROOT / "conf" / "laptop.conf"]
    return [SPARK_SUBMIT, *properties, *jar, ROOT / "jobs" / f"{step}.py"]


def as_processes(interface: str, source: Input, out: Path) -> dict[str, float]:
    lines = ((name, line) for name, line, _ in calls(source, out))
    return {
        name: harness.run_process([*launcher(interface, step), *words], out / f"{name}.log").seconds
        for name, (step, *words) in lines
    }


def in_one_session(source: Input, out: Path) -> dict[str, float]:
    start_spark({"spark.jars.packages": coordinates()})
    seconds = {name: harness.timed(call)[0] for name, _, call in calls(source, out)}
    get_reusable_executor().shutdown()  # Or this process waits minutes for joblib's idle workers.
    return seconds


def every_command(source: Input, out: Path) -> None:
    inspect = [harness.CASCADE_SPARK, "inspect", source.raw]
    columns = {"command": {"inspect": harness.run_process(inspect, out / "inspect.log").seconds}}
    for interface in ("command", "spark-submit"):
        found = as_processes(interface, source, harness.fresh(out / interface))
        columns[interface] = columns.get(interface, {}) | found
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        columns["API"] = process.submit(in_one_session, source, harness.fresh(out / "api")).result()
    harness.print_table(
        [out.name, *columns],
        [
            [name, *(times.get(name, "") for times in columns.values())]
            for name in columns["command"]
        ],
    )


def small_jobs(source: Input, out: Path) -> None:
    """In turns, so that the machine's noise falls on all alike."""
    times: dict[str, list[float]] = {}
    for turn in range(REPEATS):
        run = ["run", source.raw, "--store", out / f"store-{turn}", "--until", "features"]
        lines = {
            "bare Spark job": [sys.executable, "-m", "benchmarks.peers.bare_job", out / str(turn)],
            "run --until features": [harness.CASCADE_SPARK, *run],
            "--help": [harness.CASCADE_SPARK, "--help"],
        }
        for name, line in lines.items():
            times.setdefault(name, []).append(harness.run_process(line, out / "log").seconds)
    medians = {name: median(seconds) for name, seconds in times.items()}
    rows = [[name, each, each / medians["bare Spark job"]] for name, each in medians.items()]
    harness.print_table(["process", "median seconds", "times the bare job"], rows)


def demo(out: Path) -> None:
    rows = []
    for interface in ("command", "spark-submit"):
        line = [*launcher(interface, "demo"), "--store", out / interface]
        rows.append([interface, harness.run_process(line, out / f"{interface}.log").seconds])
    harness.print_table(["demo", "seconds"], rows)


def main() -> None:
    parts = {
        "quick": lambda work, out: small_jobs(small_input(work), out),
        "small": lambda work, out: every_command(small_input(work), out),
        "large": lambda work, out: every_command(large_input(work), out),
        "demo": lambda work, out: demo(out),
    }
    parser = harness.parser(__doc__)
    parser.add_argument("--part", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()
    os.environ |= {"PYSPARK_PYTHON": sys.executable, "SPARK_HOME": str(SPARK_SUBMIT.parent.parent)}
    for name in arguments.part:
        parts[name](arguments.work, harness.fresh(arguments.work / "commands" / name))


if __name__ == "__main__":
    main()
