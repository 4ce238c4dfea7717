"""Make every later start quicker, by one small run: `python scripts/warm_up.py`.

It compiles the graph kernels, and has Java archive the classes that embedded Spark loaded.
Java passes over the archive once it or Spark has changed: run this again then.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from cascade_spark import open_store
from cascade_spark.simulate.twitter.model import simulate_tweets
from cascade_spark.simulate.twitter.v1 import write_v1
from cascade_spark.spark.java import CLASS_ARCHIVE, JAVA_OPTIONS
from cascade_spark.spark.session import start_spark


def warm_up(folder: Path) -> None:
    draft = folder / CLASS_ARCHIVE.name
    options = f"{JAVA_OPTIONS} '-XX:ArchiveClassesAtExit={draft}'"
    spark = start_spark({"spark.driver.extraJavaOptions": options})
    write_v1(simulate_tweets(10, largest=1_000), folder / "raw", files=1)
    store = open_store(folder / "store")
    store.run(folder / "raw", until="features")
    joined = store.frame("links").join(store.frame("twitter_features"), "article", "inner")
    joined.groupBy("article").count().toPandas()

    java = spark.sparkContext._gateway.proc
    spark.stop()
    java.communicate()  # Java ends with its input, and writes the archive as it does.
    draft.replace(CLASS_ARCHIVE)


if __name__ == "__main__":
    with TemporaryDirectory(dir=sys.prefix) as name:
        warm_up(Path(name))
