"""The scoring tables, applied to the catalogue. What is the same for every search is worked out once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

import numpy as np

from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.tables import Tables, latest_label
from games.lookup import tag_key
from games.models import Tag
from recommendations.engine import preferences
from recommendations.engine.arrays import Floats, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Named
from recommendations.engine.preferences import Leaning, Preference
from recommendations.engine.traits import KINDS

# A kind's list is filled up to this length with its most played tags.
LISTED_TAGS = 10


class Listed(NamedTuple):
    id: int
    name: str
    key: str
    meaning: str


class Scoring:
    def __init__(self, catalogue: Catalogue, tables: Tables) -> None:
        self.catalogue, self.tables, self.rules = catalogue, tables, tables.rules

    @cached_property
    def acclaim(self) -> list[Preference]:
        """What makes a game well loved."""
        return [
            preferences.quality(self.catalogue, self.rules["quality"]),
            preferences.renown(self.catalogue, self.rules["renown"]),
        ]

    @cached_property
    def easy(self) -> Preference:
        # Not their editions, which include sequels far heavier than the gateway itself.
        gateways = self.catalogue.mask(list(self.tables.gateways))
        return preferences.easy(self.catalogue, self.rules["easy"], gateways)

    def leanings(self, names: Sequence[Named], sign: float) -> list[Preference]:
        """Likes (`sign` 1.0) or dislikes (-1.0). A name that several tags share counts as the oldest."""
        kinds, by_kind = self.catalogue.tag_kinds, defaultdict(list)
        for named in names:
            # A tag can be newer than this copy of the catalogue; none of its games has it, then.
            if (first := named.tags[0]) < len(kinds) and kinds[first] >= 0:
                kind = KINDS[kinds[first]]
                own = (points for tag in named.tags if (points := self.tables.tag(tag).points) is not None)
                by_kind[kind].append(Leaning(named, sign * max(own, default=self.rules[kind].points)))
        return [
            preference
            for kind, chosen in by_kind.items()
            for preference in preferences.leanings(self.catalogue, self.rules[kind], chosen)
        ]

    def meaning(self, named: Named) -> str:
        return next((meaning for tag in named.tags if (meaning := self.tables.tag(tag).meaning)), "")

    @cached_property
    def lists(self) -> dict[str, list[Listed]]:
        """By kind, the tags put forward, with no name twice."""
        lists, seen = {}, set[str]()
        for kind in (key for key in ATTRIBUTES if key in Tag.Kind.values):
            best = self.foremost(kind, LISTED_TAGS if self.rules[kind].offered else 0)
            listed = {entry.key: entry for entry in best if entry.key not in seen}
            seen.update(listed)
            if listed:
                lists[kind] = [listed[key] for key in sorted(listed)]
        return lists

    def foremost(self, kind: str, count: int) -> list[Listed]:
        """All the tags that experts put forward, and the most played until there are `count`."""
        used = np.flatnonzero((self.catalogue.tag_kinds == KINDS.index(kind)) & (self._plays > 0))
        best = used[top(self._plays[used], max(count, int(np.isinf(self._plays[used]).sum())))]
        return [self._listed(tag) for tag in best.tolist()]

    @cached_property
    def _plays(self) -> Floats:
        """By tag, the ratings of its games; infinite or none where experts have decided."""
        catalogue, facts = self.catalogue, self.catalogue.facts
        plays = np.zeros(len(catalogue.tag_kinds))
        plays[: facts.tags.shape[1]] = (catalogue.base_games * (1 + np.nan_to_num(facts.ratings_count))) @ facts.tags
        for tag, rule in self.tables.tags.items():
            if rule.offered is not None and tag < len(plays):
                plays[tag] = np.inf if rule.offered else 0
        return plays

    def _listed(self, tag: int) -> Listed:
        name = self.catalogue.tag_name(tag)
        return Listed(tag, name, tag_key(name), self.tables.tag(tag).meaning)


_held: tuple[UUID | None, Scoring] | None = None


def live_scoring(catalogue: Catalogue) -> Scoring:
    """One query, unless the tables have changed. Merges and deletions reach them as a new `catalogue`."""
    global _held
    label, held = latest_label(), _held
    if not held or held[0] != label or held[1].catalogue is not catalogue:
        held = _held = label, Scoring(catalogue, Tables.read())
    return held[1]
