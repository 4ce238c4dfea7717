"""The `cascade-spark` command. The scripts in jobs/ call it too."""

import os
import sys

from cascade_spark.cli.arguments import parse
from cascade_spark.errors import CascadeError
from cascade_spark.spark.installed_pyspark import skip_archives

NEEDS_ATTENTION = 3
INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    arguments, overrides = parse(argv)
    skip_archives()

    from cascade_spark.cli.commands import execute

    try:
        return NEEDS_ATTENTION if execute(overrides, **arguments) else 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CascadeError.exit_status
    except (CascadeError, OSError) as error:
        print(f"cascade-spark: {error}", file=sys.stderr)
        return getattr(error, "exit_status", CascadeError.exit_status)
    except KeyboardInterrupt:
        print("cascade-spark: interrupted. The next run goes on from here.", file=sys.stderr)
        return INTERRUPTED
