"""Real servers for tests, each on a free loopback port and gone afterwards."""

import inspect
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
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


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still not so: {inspect.getsource(condition).strip()}"
        time.sleep(0.05)
    return result


class Server:
    """A program and its children, which a test can stop, kill and start again."""

    def __init__(self, command, *, ready, url="", **options):
        self.command, self.ready, self.url, self.options = command, ready, url, options

    def __enter__(self):
        self.log = tempfile.NamedTemporaryFile("a")
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        with self.log:
            try:
                self.stop()
            finally:
                self.kill()

    def start(self):
        earlier = len(self.output())
        self.process = subprocess.Popen(self.command, stdout=self.log, stderr=self.log, process_group=0, **self.options)
        eventually(lambda: self.ready in self.output()[earlier:] or self.process.poll() is not None, SECONDS_TO_START)
        assert self.process.poll() is None, self.output()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait(30)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):  # macOS says the latter of a group that has ended.
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def output(self):
        return Path(self.log.name).read_text()


def redis_server():
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    return Server(command, ready="Ready to accept", url=f"redis://127.0.0.1:{port}")


@contextmanager
def redis():
    with redis_server() as server:
        yield server.url


@contextmanager
def postgresql(*, durable=False):
    initdb, postgres, port = program("initdb"), program("postgres"), free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [initdb, "-D", "data", "-U", "bgrec", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        command = [postgres, "-D", "data", "-h", "127.0.0.1", "-p", str(port), "-k", ""]
        command += [] if durable else ["-F"]
        url = f"postgres://bgrec@127.0.0.1:{port}/postgres"
        with Server(command, ready="ready to accept", url=url, **options) as server:
            yield server


def environment(home, **variables):
    """For a `bgrec` process with the default settings, but for `variables`."""
    ours = {"DJANGO_SETTINGS_MODULE", *SITE_VARIABLES}
    inherited = {name: value for name, value in os.environ.items() if name not in ours}
    return inherited | {"BGREC_HOME": str(home), **variables}


def bgrec(home, *arguments, **variables):
    command = [sys.executable, "-m", "bgrec", *map(str, arguments)]
    env = environment(home, **variables)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


class Site(Server):
    def __init__(self, home, *arguments, **variables):
        port, self.home = free_port(), home
        command = [sys.executable, "-m", "bgrec", "serve", "--port", str(port), *arguments]
        env = environment(home, **variables)
        super().__init__(command, ready="Ctrl-C", url=f"http://127.0.0.1:{port}", env=env)

    @property
    def staff_link(self):
        return re.search(r"http\S+/first-staff/\S+", self.output()).group()
