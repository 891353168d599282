"""Real servers for tests, each on a free loopback port and gone afterwards."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SECONDS_TO_START = 120
SITE_VARIABLES = {
    *("DATABASE_URL", "REDIS_URL", "STORAGE_URL", "EMAIL_URL", "SITE_URL", "SECRET_KEY", "BGG_TOKEN"),
    *("ALLOWED_HOSTS", "TRUSTED_PROXIES", "SIGN_UP", "RATE_LIMIT_FACTOR"),
}


class NotInstalled(Exception):
    pass


def program(*names):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [*os.get_exec_path(), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin")))]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(folders)):
            return found
    raise NotInstalled(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, *, ready, **options):
    """Yields the process, once it has printed `ready`, and a function that reads its output."""
    with tempfile.TemporaryDirectory() as folder, (path := Path(folder, "log")).open("w") as log:
        process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        try:
            deadline = time.monotonic() + SECONDS_TO_START
            while ready not in path.read_text():
                assert process.poll() is None, path.read_text()
                assert time.monotonic() < deadline, path.read_text()
                time.sleep(0.05)
            yield process, path.read_text
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(30)


@contextmanager
def redis():
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, ready="Ready to accept"):
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def postgresql():
    initdb, postgres, port = program("initdb"), program("postgres"), free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [initdb, "-D", "data", "-U", "bgrec", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        with running(command, ready="ready to accept", **options):
            yield f"postgres://bgrec@127.0.0.1:{port}/postgres"


def environment(home, **variables):
    """For a `bgrec` process with the default settings, but for `variables`."""
    ours = {"DJANGO_SETTINGS_MODULE", *SITE_VARIABLES}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    return inherited | {"BGREC_HOME": str(home), **variables}


def bgrec(home, *arguments, **variables):
    command = [sys.executable, "-m", "bgrec", *map(str, arguments)]
    env = environment(home, **variables)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


@dataclass
class Site:
    url: str
    home: Path
    process: subprocess.Popen
    output: Callable[[], str]

    @property
    def staff_link(self):
        return re.search(r"http\S+/first-staff/\S+", self.output()).group()


@contextmanager
def site(home, *arguments):
    port = free_port()
    command = [sys.executable, "-m", "bgrec", "serve", "--port", str(port), *arguments]
    with running(command, ready="Ctrl-C", env=environment(home)) as (process, output):
        yield Site(f"http://127.0.0.1:{port}", home, process, output)
