"""The processes behind `bgrec serve`.

Without Redis, each process has a queue in its own memory and a thread that works through it. The
schedule runs in the parent, which answers no requests, so scheduled work never holds a page's GIL.
"""

import atexit
import gc
import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Callable
from importlib import import_module
from ipaddress import IPv4Address

import ifaddr
from celery.beat import Service
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from bgrec.celery import Scheduler, app
from bgrec.shared.errors import Refused
from bgrec.shared.files import MB

MAX_PROCESSES = 4
# More than one, so that a password hash or an upload does not hold up every page.
THREADS = 3
# Granian's processes often sit out all of this, though idle. On a laptop, someone is waiting at the prompt.
SECONDS_TO_STOP, SECONDS_TO_STOP_IN_PUBLIC = 1, 3


def check_port(host: str, port: int) -> None:
    """Granian shares its port with any other Granian, so two sites would silently take turns."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else "No such port"
        raise Refused(f"Cannot listen on {host}:{port}: {cause}. Check --port and --host.") from error


def reachable(host: str) -> str:
    return "127.0.0.1" if host == "0.0.0.0" else host


def lan_addresses() -> list[str]:
    found = (IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def serve(host: str, port: int, processes: int | None, on_ready: Callable[[], None]) -> None:
    """Answer requests until interrupted."""
    # A forked child would inherit this process's threads' locks and its database connections.
    multiprocessing.set_start_method("spawn", force=True)
    # For the web processes: glibc would map and unmap numpy's temporary arrays on every request.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 * MB))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(64 * MB))
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # or each thread would keep that much spare
    if not settings.REDIS_URL:
        _start_worker()
        _in_background(Service(app, scheduler_cls=Scheduler).start)
        app.send_task("bgrec.tasks.requeue_unattended_jobs")
    _in_background(lambda: _when_listening(reachable(host), port, on_ready))
    Granian(
        "bgrec.server:web_process",
        factory=True,
        interface=Interfaces.WSGI,
        address=host,
        port=port,
        workers=processes or min(os.cpu_count() or 1, MAX_PROCESSES),
        blocking_threads=THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_STOP_IN_PUBLIC if settings.SITE_URL else SECONDS_TO_STOP,
        log_level=LogLevels.error,
    ).serve()


def web_process() -> WSGIHandler:
    from bgrec.wsgi import application

    import_module(settings.ROOT_URLCONF)
    _in_background(_warm_up)
    if not settings.REDIS_URL:
        _start_worker()
    # Granian panics if the interpreter is torn down under a request whose client has gone.
    atexit.register(os._exit, 0)
    return application


def _warm_up() -> None:
    """Spare the first person the wait for the build and the title index."""
    # Not at the top: a new process imports this module before Django is set up.
    from games.search import title_index
    from recommendations.live import live_model

    live_model()
    title_index()
    connection.close()
    # What is loaded by now stays, so spare pages the collector's long walks over it.
    gc.collect()
    gc.freeze()


def _start_worker() -> None:
    _in_background(lambda: app.WorkController(pool_cls="solo", without_heartbeat=True).start())


def _when_listening(host: str, port: int, then: Callable[[], None]) -> None:
    while True:
        with socket.socket() as probe:
            if probe.connect_ex((host, port)) == 0:
                return then()
        time.sleep(0.05)


def _in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()
