"""The least that a Spark job can do: start, and write one Parquet file into a new folder."""

import sys

from pyspark.sql import SparkSession

if __name__ == "__main__":
    spark = SparkSession.builder.config("spark.ui.enabled", "false").getOrCreate()
    spark.range(1000, numPartitions=1).write.parquet(sys.argv[1])
