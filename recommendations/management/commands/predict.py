from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from bgrec.shared.commands import SiteCommand
from bgrec.shared.exports import write_table
from recommendations.engine.advice import Advice
from recommendations.engine.history import History
from recommendations.live import live_model
from recommendations.management import inputs


class Command(SiteCommand):
    help = "Print the ratings that people would probably give."

    def add_arguments(self, parser: ArgumentParser) -> None:
        inputs.add_ratings_option(parser)
        parser.add_argument("--pairs", type=Path, required=True, metavar="FILE", help="user,game_id")

    def handle(self, *args: Any, ratings: Path, pairs: Path, **options: Any) -> None:
        histories, asked, model = inputs.read_histories(ratings), inputs.read_pairs(pairs), live_model()
        if strangers := [user for user in asked if user not in histories]:
            self.say(f"{ratings} has no rating by {len(strangers):,} of these people, such as “{strangers[0]}”.")

        def rows() -> Iterator[list[object]]:
            for user, games in asked.items():
                said = Advice(model, histories.get(user, History.of({}))).predictions(np.array([*games.values()]))
                for game, rating, deviation in zip(games, said.ratings.tolist(), said.deviations.tolist(), strict=True):
                    yield [user, game, round(rating, 3), round(deviation, 2)]

        write_table(self.stdout, ["user", "game_id", "predicted_rating", "deviation"], rows())
