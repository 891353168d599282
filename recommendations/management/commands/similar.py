from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from bgrec.shared.exports import write_table
from recommendations.live import live_model
from recommendations.management import inputs
from recommendations.similar import similar_games


class Command(BaseCommand):
    help = "Print the games most like each of some games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=Path, required=True, metavar="FILE", help="game_id")
        inputs.add_among_option(parser)
        inputs.add_list_options(parser)

    def handle(self, *args: Any, games: Path, among: Path | None, top: int, all_editions: bool, **options: Any) -> None:
        sources, model = inputs.read_games(games), live_model()
        catalogue = model.catalogue
        allowed = inputs.read_among(catalogue, among) if among else None

        def rows() -> Iterator[list[object]]:
            for source, game in sources.items():
                for match in similar_games(model, game, top, allowed=allowed, all_editions=all_editions, explain=False):
                    other = match.game_id
                    yield [source, inputs.bgg_id(catalogue, other), round(match.score, 2), catalogue.name(other)]

        write_table(self.stdout, ["game_id", "similar_id", "score", "name"], rows())
