"""A folder of Delta tables. Workers write Parquet files, and one commit makes them visible."""

from cascade_spark.store.data_files import DataFile
from cascade_spark.store.fingerprints import erasure_mark, fingerprint
from cascade_spark.store.snapshot import Snapshot
from cascade_spark.store.store import FORMAT_VERSION, Store

__all__ = ["FORMAT_VERSION", "DataFile", "Snapshot", "Store", "erasure_mark", "fingerprint"]
