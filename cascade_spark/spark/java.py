"""The Java runtime for embedded Spark, and its options."""

import os
import shutil
import sys
from pathlib import Path

from cascade_spark.errors import CascadeError

# Where scripts/bootstrap.py puts conda-forge's runtime on a machine that has none.
PRIVATE_JAVA = Path(sys.prefix, "java", "lib", "jvm")
# Where scripts/warm_up.py has Java keep Spark's classes, parsed and verified.
CLASS_ARCHIVE = Path(sys.prefix, "spark-classes.jsa")
JAVA_OPTIONS = "-XX:+UseParallelGC -XX:-UsePerfData"


def java_options() -> str:
    return JAVA_OPTIONS + f" '-XX:SharedArchiveFile={CLASS_ARCHIVE}'" * CLASS_ARCHIVE.exists()


def ensure_java() -> None:
    if PRIVATE_JAVA.is_dir():
        os.environ["JAVA_HOME"] = str(PRIVATE_JAVA)
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=home and str(Path(home, "bin"))):
        where = f"under JAVA_HOME ({home})" if home else "on the PATH"
        raise CascadeError(
            f"Spark needs Java 17 or later, and there is none {where}. Install OpenJDK, "
            "or let `python3 scripts/bootstrap.py` fetch one."
        )
