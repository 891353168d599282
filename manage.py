#!/usr/bin/env python3
"""Runs `bgrec`, or with `test` the test suite. Installs both into .venv first, if need be."""

import os
import subprocess
import sys
import venv
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Bring .venv up to the pinned versions, unless it is there already."""
    pins = ROOT / "constraints.txt"
    wanted = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV}. This takes a minute or two, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", pins, "-e", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. Run this again to retry.")
    stamp.write_bytes(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("bgrec needs Python 3.11 or newer.")
    testing = sys.argv[1:2] == ["test"]
    python = sys.executable
    needed = ["bgrec", "pytest-django"] if testing else ["bgrec"]
    if not all(any(distributions(name=name)) for name in needed):
        install("[dev]" if testing else "")
        python = str(PYTHON)
    if testing:
        os.chdir(ROOT)
    command = [python, "-m", *(["tests", *sys.argv[2:]] if testing else ["bgrec", *sys.argv[1:]])]
    if os.name == "nt":  # where exec returns to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(python, command)


if __name__ == "__main__":
    main()
