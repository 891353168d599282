"""What to buy next. Keepers get only totals, in round words."""

from typing import NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef

from games.labels import WEIGHTS
from games.libraries.models import Library
from recommendations.engine.arrays import Mask
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Constraints
from recommendations.engine.history import History
from recommendations.engine.model import Model
from recommendations.engine.seating import Seating, Verdict
from recommendations.engine.stocking import FEWEST_MEMBERS, Stock, purchases, stock
from recommendations.finder.constraints import LENGTHS
from recommendations.people import histories_in
from votes.models import Vote

SUGGESTED = 12
# A sample this large stands for any number of members.
MOST_MEMBERS = 100
PLAYER_COUNTS = range(1, 9)
BACKING = {0.5: "most members", 0.25: "many members", 0: "some members"}


class Shopping(NamedTuple):
    games: dict[int, str]  # by game id, best first: why
    from_members: bool


class Gap(NamedTuple):
    label: str
    query: str  # for the finder
    stock: Stock


def what_to_buy(model: Model, library: Library) -> Shopping:
    members = _sampled_members(library)
    found = purchases(model, np.array(sorted(library.game_ids()), np.intp), members, SUGGESTED)
    return Shopping({game: _why(backing) for game, backing in found}, len(members) >= FEWEST_MEMBERS)


def gaps(catalogue: Catalogue, library: Library) -> dict[str, list[Gap]]:
    """By heading. Copies on loan count: they will be back."""
    at_hand = catalogue.mask(list(library.game_ids()))
    held, anything = at_hand & ~catalogue.facts.is_expansion, np.ones(len(catalogue), bool)

    def gap(label: str, query: str, kind: Mask) -> Gap:
        return Gap(label, query, stock(catalogue, held, kind))

    seated = {n: Seating.of(catalogue, n, at_hand).at_least(Verdict.RECOMMENDED) for n in PLAYER_COUNTS}
    weights = catalogue.facts.weight_step
    return {
        "Players": [gap(f"Good with {n}", f"players={n}&fit=recommended", kind) for n, kind in seated.items()],
        "Length": [
            gap(label, f"minutes={span}", Constraints(minutes=[span], at_hand=anything).mask(catalogue, None))
            for span, label in LENGTHS.items()
        ],
        "Weight": [gap(label, f"weight={step}", weights == step) for step, label in enumerate(WEIGHTS, 1)],
    }


def _sampled_members(library: Library) -> list[History]:
    """Always the same ones, so that looking again and again tells nothing more."""
    voters = library.members.filter(Exists(Vote.objects.filter(user=OuterRef("pk"))), is_active=True)
    ids = np.array(voters.order_by("pk").values_list("pk", flat=True), int)
    sample = np.random.default_rng(library.pk).permutation(ids)[:MOST_MEMBERS].tolist()
    return list(histories_in(Vote.objects.filter(user__in=sample)).values())


def _why(backing: float) -> str:
    who = next((words for share, words in BACKING.items() if backing > share), None)
    return f"A likely favourite of {who}" if who else "Well loved, and in keeping with the shelves"
