from functools import partial
from typing import Any

from django.core.management.base import CommandParser
from tqdm import tqdm

from bgrec.shared.commands import SiteCommand
from games.bgg import client
from games.bgg.waiting import patiently
from games.importing.report import Report
from games.importing.store import store_records
from games.models import Game, Origin


class Command(SiteCommand):
    help = "Fetch games from BGG's API: by default, those that have a BGG id and were never fetched."

    def add_arguments(self, parser: CommandParser) -> None:
        which = parser.add_mutually_exclusive_group()
        which.add_argument("bgg_ids", nargs="*", type=int, default=[], metavar="BGG_ID")
        which.add_argument("--all", action="store_true", dest="everything", help="every game with a BGG id")

    def handle(self, *args: Any, bgg_ids: list[int], everything: bool, **options: Any) -> None:
        client.require_token()
        wanted = list(dict.fromkeys(bgg_ids or _held(everything)))
        report = Report()
        try:
            for start in tqdm(range(0, len(wanted), client.MAX_IDS), unit=" calls", leave=False, delay=1):
                batch = wanted[start : start + client.MAX_IDS]
                store_records(patiently(partial(client.things, batch)), report)
        finally:
            self.say(report)


def _held(everything: bool) -> list[int]:
    """Those longest unchanged come first, so that a run that was stopped goes on with the others."""
    games = Game.objects.filter(merged_into=None).order_by("revision", "pk")
    return [
        bgg_id
        for bgg_id, origins in games.values_list("bgg_id", "origins").iterator()
        if bgg_id and (everything or Origin.API not in origins.values())
    ]
