import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection, connections

from bgrec import environment, server
from bgrec.accounts.links import first_staff_path
from bgrec.cli import needs_migrating
from bgrec.shared.commands import SiteCommand
from bgrec.shared.errors import Refused
from games.models import Game
from games.starter import load_starter
from recommendations.builds import needs_first_build

SET_UP_LOCK = int.from_bytes(b"bgrec")


class Command(SiteCommand):
    help = "Set up whatever is missing, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")
        parser.add_argument("--host", default="127.0.0.1", help="the IPv4 address to listen on, behind a proxy")
        parser.add_argument("--processes", type=int, help=f"default: one a core, up to {server.MAX_PROCESSES}")

    def handle(self, *args: Any, port: int, lan: bool, host: str, processes: int | None, **options: Any) -> None:
        host = "0.0.0.0" if lan else host
        if processes is not None and processes < 1:
            raise Refused("--processes must be 1 or more.")
        if connection.vendor == "postgresql" and settings.REDIS_URL and not environment.text("SECRET_KEY"):
            raise Refused(
                "With DATABASE_URL and REDIS_URL, set SECRET_KEY, the same on every machine. " + environment.NEW_KEY
            )
        server.check_port(host, port)
        addresses = server.lan_addresses() if lan else []
        if lan and not addresses:
            raise Refused("This machine is on no network. Connect it to one, or leave out --lan.")
        # Web processes read their settings afresh.
        os.environ["ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *addresses])

        _check_storage()
        with _one_server_at_a_time():
            self.set_up()
        here = settings.SITE_URL or f"http://{server.reachable(host)}:{port}"
        lines = [f"bgrec is running at {here}/"]
        lines += [f"On this network: http://{address}:{port}/" for address in addresses]
        if path := first_staff_path():
            # What a public site prints is kept in a log, which is no place for such a link.
            how = "with `bgrec createsuperuser`." if settings.SITE_URL else f"(works once): {here}{path}"
            lines.append(f"Make the first staff account {how}")
        lines.append(f"Data is kept in {settings.BGREC_HOME}. Press Ctrl-C to stop.")
        connections.close_all()
        server.serve(host, port, processes, on_ready=lambda: self.say("\n".join(lines)))

    def set_up(self) -> None:
        if needs_migrating():
            self.say("Setting up the database...")
            call_command("migrate", verbosity=0)
        if not Game.objects.exists():
            self.say("Loading the starter catalogue...")
            load_starter()
        if needs_first_build():
            call_command("train")


def _check_storage() -> None:
    try:
        default_storage.delete(default_storage.save("probe", ContentFile(b"")))
    except Exception as error:  # Each kind of storage has errors of its own.
        raise Refused(f"Cannot write to storage ({error}). Check STORAGE_URL and its permissions.") from error


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Machines that start together must not all migrate."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [SET_UP_LOCK])
        yield  # An error ends this process, and the lock with it.
        cursor.execute("SELECT pg_advisory_unlock(%s)", [SET_UP_LOCK])
