"""The page that draws what a person's votes say about them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from statistics import fmean
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.labels import WEIGHTS
from games.models import Game
from recommendations.engine.portrait import Tally, leanings, spread
from recommendations.feed.wording import ENOUGH_VOTES
from recommendations.live import live_model
from recommendations.people import advice_for
from votes.voting import Opinion, voter_of

TAGS_SHOWN, QUARRELS_SHOWN = 6, 3
KINDS = {"Mechanics": "mechanic", "Themes": "category", "Designers": "designer"}
WEIGHT_BANDS = dict(zip(WEIGHTS, [1.499, 2.499, 3.499, 4.499, inf], strict=True))
LENGTH_BANDS = {"Up to 30 min": 30, "30–60 min": 60, "1–2 hours": 120, "2–3 hours": 180, "Longer": inf}
YEAR_BANDS = {"Before 1995": 1994, "1995–2004": 2004, "2005–2014": 2014, "2015–2019": 2019, "Since 2020": inf}
# Mean ratings closer than this are the same, and one rating this far from the average is a quarrel.
SAME_RATING, QUARREL = 0.15, 1.5


class Bar(NamedTuple):
    """Per cent of the width: down votes end at `zero`, where up votes begin."""

    tally: Tally
    start: int
    zero: int
    down: int
    up: int


class Comparison(NamedTuple):
    game_id: int
    name: str
    mine: float
    average: float


@require_safe
def taste(request: HttpRequest) -> HttpResponse:
    voter, model = voter_of(request), live_model()
    catalogue, history = model.catalogue, advice_for(model, voter).history
    if not len(history):
        return render(request, "feed/taste.html")
    facts = catalogue.facts
    tags = []
    for title, kind in KINDS.items():
        towards, away = leanings(catalogue, history, kind, TAGS_SHOWN)
        bars = _bars(towards + away)
        tags.append((title, bars[: len(towards)], bars[len(towards) :]))
    ranges = {
        "Weight": spread(facts.weight, history, WEIGHT_BANDS),
        "Length": spread(facts.minutes, history, LENGTH_BANDS),
        "Year": spread(facts.year, history, YEAR_BANDS),
    }
    ratings = {game: said.rating for game, said in voter.opinions().items() if said.rating is not None}
    context = {
        "votes": len(history),
        "up": int(history.up.sum()),
        "down": int(history.down.sum()),
        "sketchy": len(history) < 2 * ENOUGH_VOTES,
        "tags": tags,
        "ranges": [(title, _bars(tallies)) for title, tallies in ranges.items()],
        **(_generosity(ratings) if ratings else {}),
    }
    return render(request, "feed/taste.html", context)


def _bars(tallies: Sequence[Tally]) -> list[Bar]:
    most_down = max((tally.down for tally in tallies), default=0)
    scale = 100 / (most_down + max((tally.up for tally in tallies), default=0) or 1)
    zero = round(most_down * scale)
    return [
        Bar(tally, zero - (down := round(tally.down * scale)), zero, down, round(tally.up * scale)) for tally in tallies
    ]


def _generosity(ratings: Mapping[int, float]) -> dict[str, object]:
    counts = Counter(int(rating + 0.5) for rating in ratings.values())
    rated = Game.objects.filter(pk__in=ratings, estimated=False).values_list("pk", "name", "average")
    compared = [Comparison(pk, name, ratings[pk], average) for pk, name, average in rated if average]
    compared.sort(key=lambda game: game.average - game.mine)
    gap = fmean(game.mine - game.average for game in compared) if compared else None
    return {
        "mean": fmean(ratings.values()),
        "columns": [
            (rating, counts[rating], round(100 * counts[rating] / max(counts.values())), Opinion(rating=rating).leaning)
            for rating in range(1, 11)
        ],
        "gap": gap and abs(gap),
        "temper": None if gap is None else "even" if abs(gap) < SAME_RATING else "kind" if gap > 0 else "tough",
        "quarrels": {
            "You see more in these than most": [
                game for game in compared[:QUARRELS_SHOWN] if game.mine - game.average >= QUARREL
            ],
            "You see less in these than most": [
                game for game in compared[::-1][:QUARRELS_SHOWN] if game.average - game.mine >= QUARREL
            ],
        },
    }
