"""Every test on SQLite, then the database tests on PostgreSQL and Redis. Takes pytest arguments."""

import os
import subprocess
import sys

from pytest import ExitCode  # noqa: PT013

from tests import services


def run(title, **variables):
    print(f"\n{title}", flush=True)
    # Left in order, or the slow files, which have the fewest tests, would all come last.
    workers = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder"]
    command = [sys.executable, "-m", "pytest", "-q", *workers, *sys.argv[1:]]
    return subprocess.call(command, env=os.environ | variables)


def run_on_services():
    try:
        with services.postgresql() as database, services.redis() as redis:
            code = run("On PostgreSQL and Redis", TEST_DATABASE_URL=database.url, TEST_REDIS_URL=redis)
    except services.NotInstalled as reason:
        print(f"\nSkipped the run on PostgreSQL and Redis: {reason}.")
        return ExitCode.TESTS_FAILED if os.environ.get("CI") else ExitCode.OK
    chose_no_database_test = code == ExitCode.NO_TESTS_COLLECTED and sys.argv[1:]
    return ExitCode.OK if chose_no_database_test else code


sys.exit(max(run("On SQLite"), run_on_services()))
