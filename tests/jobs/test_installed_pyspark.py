import sys

from cascade_spark.spark.installed_pyspark import skip_archives


def test_only_the_archives_inside_the_installed_package_are_skipped(monkeypatch):
    own = ["/env/pyspark/python/lib/pyspark.zip", "/env/pyspark/jars/spark-core.jar"]
    others = ["/opt/spark/python/lib/pyspark.zip", "/work/my_features.zip", "/env"]
    monkeypatch.setattr(sys, "path", [*own, *others])
    skip_archives()
    assert sys.path == others
