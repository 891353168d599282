from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from bgrec.shared.exports import write_table
from recommendations.engine.advice import Advice
from recommendations.engine.feed import Wishes, feed
from recommendations.live import live_model
from recommendations.management import inputs


class Command(BaseCommand):
    help = "Print the feeds of people who need no account."

    def add_arguments(self, parser: ArgumentParser) -> None:
        inputs.add_ratings_option(parser)
        inputs.add_among_option(parser)
        inputs.add_list_options(parser)
        parser.add_argument("--reasons", action="store_true", help="add a column of reasons")
        parser.add_argument("--hidden", action="store_true", help="print every ban instead")

    def handle(self, *args: Any, ratings: Path, among: Path | None, **options: Any) -> None:
        histories, model = inputs.read_histories(ratings), live_model()
        catalogue = model.catalogue
        allowed = inputs.read_among(catalogue, among) if among else catalogue.base_games
        wishes, explain = Wishes(all_editions=options["all_editions"]), options["reasons"]

        def bans() -> Iterator[list[object]]:
            for user, history in histories.items():
                found = Advice(model, history).bans
                for game, cause in zip(found.games, found.causes, strict=True):
                    yield [user, inputs.bgg_id(catalogue, game), catalogue.name(game), catalogue.name(cause)]

        def feeds() -> Iterator[list[object]]:
            for user, history in histories.items():
                for match in feed(Advice(model, history), allowed, wishes, options["top"], explain=explain):
                    game, reasons = match.game_id, [match.explanation] * explain
                    yield [user, inputs.bgg_id(catalogue, game), round(match.score, 2), catalogue.name(game), *reasons]

        if options["hidden"]:
            write_table(self.stdout, ["user", "game_id", "name", "because_of"], bans())
        else:
            write_table(self.stdout, ["user", "game_id", "score", "name", *["reasons"] * explain], feeds())
