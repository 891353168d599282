"""The whole speed benchmark: each size of data on SQLite and on PostgreSQL with Redis, and the peers. Needs Linux.

python -m benchmarks                             # generated data, at a tenth of the full size and at all of it
python -m benchmarks --real CATALOGUE RATINGS    # and before those, your own files

It takes most of an hour, on a machine that does nothing else. The peers are installed with uv, for this alone.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import budget
from benchmarks.common import generated, print_header, print_row

SCALES = {"Tenth": 0.1, "Full": 1}
DATABASES = {"SQLite": [], "PostgreSQL": ["--services"]}


def measure(size: str, files: list[Path], scratch: Path) -> dict[str, budget.Results]:
    runs, figures = {}, scratch / "figures.json"
    for database, options in DATABASES.items():
        print(f"\n## {size}, {database}", flush=True)
        # On the full data the peers would take hours, and the database makes no difference to them.
        peers = ["--peers"] if size != "Full" and database == "SQLite" else []
        speed = [sys.executable, "-m", "benchmarks.speed", "--files", *files, "--json", figures]
        subprocess.run([*speed, *options, *peers], check=True)
        runs[f"{size}, {database}"] = json.loads(figures.read_text())
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--real", nargs=2, type=Path, metavar=("CATALOGUE", "RATINGS"))
    real = parser.parse_args().real
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        runs = measure("Real", real, scratch) if real else {}
        for size, scale in SCALES.items():
            runs |= measure(size, generated(scratch, scale), scratch)
    print_header(["", "Budget, real / full", *runs])
    for row in budget.rows(runs):
        print_row(*row)


main()
