"""Set up `.venv` on a machine that has only Python 3.11+, then run the demo or the tests.

python3 scripts/bootstrap.py [demo [ARGUMENT...] | test [PYTEST ARGUMENT...]]
"""

from __future__ import annotations  # or Python 3.9 fails before `main` can say why

import hashlib
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / "bin" / "python"
PINS = ROOT / "conf" / "constraints.txt"
JAVA_VERSIONS = range(17, 26)

COMMANDS = {"demo": ["-m", "cascade_spark", "demo"], "test": ["-m", "pytest"]}


def install_packages() -> bool:
    """Whether there was anything to install."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()).hexdigest()
    stamp = ENVIRONMENT / "installed"
    if stamp.exists() and stamp.read_text() == wanted:
        return False
    print(f"Installing cascade-spark into {ENVIRONMENT}", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--constraint", PINS, "uv")
    install = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode"]
    run(*install, "--constraint", PINS.relative_to(ROOT), "--editable", ".[dev]", cwd=ROOT)
    stamp.write_text(wanted)
    return True


def has_java() -> bool:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=home and str(Path(home, "bin")))
    if java is None:
        return False
    banner = subprocess.run([java, "-version"], capture_output=True, text=True).stderr
    version = re.search(r'version "(\d+)', banner)
    return version is not None and int(version[1]) in JAVA_VERSIONS


def install_java() -> None:
    if not (ENVIRONMENT / "java").exists() and not has_java():
        print("No suitable Java here: installing conda-forge's OpenJDK", file=sys.stderr)
        run(PYTHON, ROOT / "scripts" / "conda_install.py", ENVIRONMENT / "java", "openjdk 17.*")
        link = ENVIRONMENT / "bin" / "java"  # For spark-submit, which looks on the PATH.
        link.unlink(missing_ok=True)
        link.symlink_to("../java/lib/jvm/bin/java")


def warm_up() -> None:
    print("Warming up, so that later runs start sooner", file=sys.stderr)
    if subprocess.run([PYTHON, ROOT / "scripts" / "warm_up.py"], capture_output=True).returncode:
        print("Not done: `.venv/bin/python scripts/warm_up.py` says why.", file=sys.stderr)


def run(*command: str | Path, cwd: Path | None = None) -> None:
    if status := subprocess.run(command, cwd=cwd).returncode:
        sys.exit(status)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything checks the version
        sys.exit("cascade-spark needs Python 3.11 or later.")
    if arguments and arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    installed = install_packages()
    install_java()
    if installed:
        warm_up()
    if arguments:
        command, *rest = arguments
        run(PYTHON, *COMMANDS[command], *rest, cwd=ROOT if command == "test" else None)


if __name__ == "__main__":
    main(sys.argv[1:])
