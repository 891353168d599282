"""Fit the coefficients in recommendations/engine/defaults.json, on the catalogue in BGREC_HOME.

python -m benchmarks.fit_defaults RATINGS FANS

RATINGS has the columns user,game_id,rating. FANS has game_id,similar_id: pairs from "fans also like".
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.common import set_up
from bgrec.shared.tables import read_table
from recommendations.engine import affinity, likeness
from recommendations.engine.arrays import Floats
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.defaults import FILE
from recommendations.engine.history import History, gain
from recommendations.engine.listwise import Lesson, fit_listwise

PEOPLE = 6000
# Ratings show only the games that people had already found, mostly the hits of the years when they began.
# Left free, these two come out at 1.1 and -1.2, and a wargamer is offered Pandemic before any wargame.
HELD_AFFINITY = {"renown": 0.8, "era gap": -0.6}
# Fans' lists leave out sequels, which would teach that sharing words makes two games less alike.
HELD_LIKENESS = {"description": 0.3}

random = np.random.default_rng(0)


def fit_affinity(catalogue: Catalogue, histories: list[History]) -> Floats:
    """Among rated games only: that nobody in the file rated a game says nothing about it."""
    rated, lessons = catalogue.mask(np.concatenate([history.games for history in histories])), []
    for person in random.permutation(len(histories))[:PEOPLE]:
        history = histories[person]
        shown = random.random(len(history)) < random.uniform(0.1, 0.9)
        gains = np.zeros(len(catalogue), np.float32)
        gains[history.games[~shown]] = gain(history.ratings[~shown])
        if gains.any():
            among = rated & ~catalogue.mask(history.games[shown])
            features = affinity.Affinity(catalogue, history[shown]).features()[:, among]
            lesson = Lesson(features, gains[among] / np.sqrt(max(gains.sum(), 1)), np.zeros(among.sum()))
            lessons.append(lesson.sampled(affinity.WEIGHTS, random))
    return fit(lessons, affinity.FEATURES, HELD_AFFINITY)


def fit_likeness(catalogue: Catalogue, fans: dict[int, list[int]]) -> Floats:
    newest = np.nanmax(catalogue.facts.year[[game for others in fans.values() for game in others]])
    lessons = []
    for game, others in fans.items():
        among = catalogue.base_games & ~(catalogue.facts.year > newest) & ~catalogue.with_editions([game])
        if (wanted := catalogue.mask(others)[among]).any():
            features = likeness.features_from(catalogue, game)[:, among]
            lesson = Lesson(features, wanted / wanted.sum(), np.zeros(len(wanted)))
            lessons.append(lesson.sampled(likeness.WEIGHTS, random))
    return fit(lessons, likeness.FEATURES, HELD_LIKENESS)


def fit(lessons: list[Lesson], features: tuple[str, ...], held: dict[str, float]) -> Floats:
    fixed = np.array([held.get(feature, 0) for feature in features], np.float32)
    free = (fixed == 0)[:, None]
    lessons = [Lesson(each.features * free, each.gains, each.offsets + fixed @ each.features) for each in lessons]
    return fit_listwise(lessons, fixed, 0.3)


def main(ratings: Path, fans: Path) -> None:
    from games.lookup import game_ids_by_bgg_id
    from recommendations.live import live_model
    from recommendations.management.inputs import read_histories

    catalogue, ids, lists = live_model().catalogue, game_ids_by_bgg_id(), defaultdict(list)
    for row in read_table(fans, {"game_id": [], "similar_id": []}):
        if (game := ids.get(int(row["game_id"]))) and (other := ids.get(int(row["similar_id"]))):
            lists[game].append(other)
    fitted = {
        "affinity": (affinity.FEATURES, fit_affinity(catalogue, list(read_histories(ratings).values()))),
        "likeness": (likeness.FEATURES, fit_likeness(catalogue, lists)),
    }
    named = {
        model: dict(zip(features, weights.astype(float).round(2).tolist(), strict=True))
        for model, (features, weights) in fitted.items()
    }
    Path(str(FILE)).write_text(json.dumps(named, indent=2) + "\n")


if __name__ == "__main__":
    set_up()
    main(*map(Path, sys.argv[1:]))
