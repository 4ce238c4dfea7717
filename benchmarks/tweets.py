"""The simulated inputs that the Twitter benchmarks share. Each is written once under --work."""

from pathlib import Path

from benchmarks.harness import cached
from cascade_spark.simulate.twitter.collection import Collection
from cascade_spark.simulate.twitter.model import simulate_tweets
from cascade_spark.simulate.twitter.tables import write_interactions
from cascade_spark.simulate.twitter.v1 import write_v1

PAPER_ARTICLES, PAPER_LARGEST = 12_753, 30_000
FILES = 60


def raw_tweets(work: Path, scale: float) -> Path:
    """A folder of equally long gzip files of full-size tweets, in order of time."""

    def write(folder: Path) -> None:
        size = write_v1(_paper_collection(scale), folder / "files", FILES, padded=True)
        (folder / "json_bytes").write_text(str(size))

    raw = cached(work / f"tweets-{scale:g}", write) / "files"
    for file in raw.iterdir():
        file.read_bytes()  # Or the first contender alone would wait for the disk.
    return raw


def json_bytes(raw: Path) -> int:
    """The size of `raw_tweets` when decompressed."""
    return int(raw.with_name("json_bytes").read_text())


def interactions_table(work: Path, scale: float, seed: int) -> Path:
    """Another seed gives other articles, of the same sizes."""
    name = "interactions.parquet"

    def write(folder: Path) -> None:
        write_interactions(_paper_collection(scale, seed), folder / name)

    return cached(work / f"table-{scale:g}-{seed}", write) / name


def _paper_collection(scale: float, seed: int = 0) -> Collection:
    largest = round(PAPER_LARGEST * min(scale, 1) ** 0.5)
    return simulate_tweets(round(PAPER_ARTICLES * scale), largest=largest, seed=seed)
