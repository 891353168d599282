import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connections

from bgrec import server
from bgrec.accounts.links import first_staff_path
from bgrec.cli import needs_migrating
from bgrec.shared.errors import Refused
from games.models import Game
from games.starter import load_starter
from recommendations.builds import needs_first_build


class Command(BaseCommand):
    help = "Set up whatever is missing, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--lan", action="store_true", help="let phones on the same network in")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        self.stderr.style_func = None
        host = "0.0.0.0" if lan else "127.0.0.1"
        server.check_port(host, port)
        addresses = server.lan_addresses() if lan else []
        if lan and not addresses:
            raise Refused("This machine is on no network. Connect it to one, or leave out --lan.")
        # Web processes read their settings afresh.
        os.environ["ALLOWED_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *addresses])

        self.set_up()
        here = f"http://127.0.0.1:{port}"
        lines = [f"bgrec is running at {here}/"]
        lines += [f"On this network: http://{address}:{port}/" for address in addresses]
        if path := first_staff_path():
            lines.append(f"Make the first staff account (works once): {here}{path}")
        lines.append(f"Data is kept in {settings.BGREC_HOME}. Press Ctrl-C to stop.")
        connections.close_all()
        server.serve(host, port, on_ready=lambda: self.stderr.write("\n".join(lines)))

    def set_up(self) -> None:
        if needs_migrating():
            self.stderr.write("Setting up the database...")
            call_command("migrate", verbosity=0)
        if not Game.objects.exists():
            self.stderr.write("Loading the starter catalogue...")
            load_starter()
        if needs_first_build():
            call_command("train")
