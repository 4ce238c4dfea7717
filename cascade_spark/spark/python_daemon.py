"""The parent of embedded Spark's Python workers: `spark.python.daemon.module`.

Spark puts archives of PySpark first on their path. Each worker compiles those from source, and
each task lists them again. The installed package is the same code, and starts a second sooner.
"""

import sys

if __name__ == "__main__":
    sys.path[:] = [
        entry for entry in sys.path if not entry.endswith(("pyspark.zip", "-src.zip", ".jar"))
    ]
    sys.path_importer_cache.clear()

    from pyspark.daemon import manager

    manager()
