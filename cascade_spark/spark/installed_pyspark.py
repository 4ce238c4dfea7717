"""Importing PySpark from its installed package. As a program: `spark.python.daemon.module`.

Spark puts archives of PySpark first on Python's path. Each process compiles those from source, and
each task lists them again. The package that holds them is the same code, and starts seconds sooner.
"""

import sys
from pathlib import Path


def skip_archives() -> None:
    """Those of any other Spark stay, since it may be of another version."""
    places = {entry: Path(entry).resolve() for entry in sys.path}
    packages = {place / "pyspark" for place in places.values()}
    sys.path[:] = [entry for entry, place in places.items() if packages.isdisjoint(place.parents)]
    sys.path_importer_cache.clear()


if __name__ == "__main__":
    skip_archives()

    from pyspark.daemon import manager

    manager()
