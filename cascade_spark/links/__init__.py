"""Links as people spell them, to the keys of articles."""

from cascade_spark.links.hosts import covering_hosts
from cascade_spark.links.keys import host_of
from cascade_spark.links.rules import LinkRules, Status

__all__ = ["LinkRules", "Status", "covering_hosts", "host_of"]
