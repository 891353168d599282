"""One column of the whole benchmark: every row of the budget on a new site, through commands, pages and the API.

python -m benchmarks.speed                             # generated data at full size, on SQLite
python -m benchmarks.speed --scale 0.1 --services      # a tenth of it, on PostgreSQL and Redis
python -m benchmarks.speed --files CATALOGUE RATINGS   # your own files
"""

import argparse
import json
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.budget import Results, cell
from benchmarks.common import generated, print_header, print_row, set_up
from tests import services

if TYPE_CHECKING:
    from benchmarks.population import Population

SLOWEST = 8
SECONDS_BESIDE_WORK = 20


results: Results = {}


def record(title: str, *figures: float) -> None:
    results[title] = list(figures)
    print_row(title, cell(title, results[title]))


def bgrec(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "bgrec", *map(str, arguments)]


def time_command(title: str, *arguments: object) -> None:
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as log:
        _, status, usage = os.wait4(subprocess.Popen(bgrec(*arguments), stdout=log, stderr=log).pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read()[-2000:])
    record(title, time.perf_counter() - started, usage.ru_maxrss / 1024)


def private_megabytes(parent: int) -> float:
    """The most that one of its children holds, without the build, which is a file that they all share."""
    children = " ".join(path.read_text() for path in Path(f"/proc/{parent}/task").glob("*/children")).split()
    statuses = "".join(Path(f"/proc/{child}/status").read_text() for child in children)
    return max(map(int, re.findall(r"RssAnon:\s+(\d+)", statuses))) / 1024


def beside(command: list[str], visit: Callable[[], float]) -> float:
    """The 95th percentile while `command` works."""
    timings, end = [], time.monotonic() + SECONDS_BESIDE_WORK
    work = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    while work.poll() is None and time.monotonic() < end:
        timings.append(visit())
    work.send_signal(signal.SIGINT)
    work.wait()
    return sorted(timings)[int(0.95 * len(timings))]


def measure_commands(catalogue: Path, ratings: Path, peers: bool) -> "Population":
    print_header(["Command", "Time, peak memory"])
    subprocess.run(bgrec("migrate", "-v0"), check=True)
    time_command("`import_games`", "import_games", catalogue)
    time_command("`import_ratings`", "import_ratings", ratings)
    time_command("`train`, first", "train")
    time_command("`find`", "find", "--players", 4, "--weight", 2)
    if peers:  # Before there are members, whose votes on other games would dilute the comparison.
        measure_peers(ratings)
        print_header(["Command", "Time, peak memory"])
    set_up()
    from benchmarks.population import populate
    from recommendations.live import live_model
    from recommendations.models import Build
    from recommendations.similar_sets import write

    people = populate()
    time_command("`train`, after new votes", "train")
    if "REDIS_URL" in os.environ:
        started = time.perf_counter()
        write(live_model())
        record("Writing the Redis sets", time.perf_counter() - started)
    if quality := Build.published()[0].quality:
        print(f"\nHeld-out nDCG@10: {quality['ndcg']:.3f}; most liked: {quality['most_liked_ndcg']:.3f}")
    # As if the last training had been a long one, so that none starts by itself in the middle of a row.
    Build.objects.update(seconds=3600)
    return people


def measure_peers(ratings: Path) -> None:
    print(flush=True)
    subprocess.run(["uv", "run", "-q", Path(__file__).with_name("factor_peers.py"), ratings], check=True)
    with_implicit = ["uv", "run", "-q", "--no-project", "--python", sys.executable, "--with", "implicit"]
    subprocess.run([*with_implicit, "python", "-m", "benchmarks.ranking"], check=True)


def measure_pages(people: "Population", catalogue: Path) -> None:
    from benchmarks.traffic import Traffic, p95
    from games.curation import stamp
    from games.models import Game
    from recommendations.training.schedule import request_training

    port = services.free_port()
    with services.Server(bgrec("serve", "--port", port), ready="Ctrl-C") as server:
        traffic = Traffic(f"127.0.0.1:{port}", people)
        traffic.feeds_a_second()  # warms every process
        print_header(["95th percentile", "Page / API"])
        visits = {
            "Feed, straight after a vote": traffic.feed,
            "The same with 2,000 votes, 500 down": partial(traffic.feed, people.veteran),
            "Finder": traffic.finder,
            "Game with similar games": traffic.game_page,
            "Title suggestions": traffic.suggestions,
            "Casting a vote": traffic.vote,
            "Game night for six, 2,000 games": traffic.night,
        }
        for title, visit in visits.items():
            record(title, *(p95(partial(visit, api=api)) for api in (False, True)))
        record("Feed pages a second, 32 clients", traffic.feeds_a_second())
        record("Private memory of a web process", private_megabytes(server.process.pid))
        timings = traffic.everything()

        stamp(Game.objects.filter(pk=people.games[0][0]))
        record("Slowest feed after a catalogue edit", max(traffic.feed() for _ in range(10)))
        traffic.feeds_a_second()
        record("The same after a catalogue edit", private_megabytes(server.process.pid))

        Game.objects.update(description="")  # so that the import has every game to write
        record("Feed while importing games", beside(bgrec("import_games", catalogue), traffic.feed))
        training = bgrec("train", "--build", request_training().pk)  # as the site's own task starts it
        record("Feed while training", beside(training, traffic.feed))
    print_header([f"Slowest of {len(timings)} routes", "Median"])
    for path in sorted(timings, key=timings.__getitem__, reverse=True)[:SLOWEST]:
        print_row(f"`{path}`", f"{timings[path]:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", nargs=2, type=Path, metavar=("CATALOGUE", "RATINGS"))
    parser.add_argument("--scale", type=float, default=1, help="of the generated data")
    parser.add_argument("--services", action="store_true", help="start PostgreSQL and Redis, and use them")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="make the site in this new folder, and keep it")
    parser.add_argument("--peers", action="store_true", help="also compare the factor fit and the ranking with peers")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save the figures")
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home = options.keep or scratch / "home"
        if home.exists():
            parser.error(f"{home} exists already.")
        environment = services.environment(home, RATE_LIMIT_FACTOR="1000")
        if options.services:
            environment["DATABASE_URL"] = stack.enter_context(services.postgresql(durable=True)).url
            environment["SECRET_KEY"] = secrets.token_urlsafe(50)
            environment["REDIS_URL"] = stack.enter_context(services.redis())
        os.environ.clear()
        os.environ.update(environment)
        catalogue, ratings = options.files or generated(scratch, options.scale)
        measure_pages(measure_commands(catalogue, ratings, options.peers), catalogue)
    if options.json:
        options.json.write_text(json.dumps(results))


if __name__ == "__main__":
    main()
