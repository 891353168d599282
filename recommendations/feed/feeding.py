"""One person's feed for one query string, for pages and the API."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from django.http import QueryDict

from games.libraries.access import Person
from recommendations.choices import VotesNeeded, threshold_of
from recommendations.engine.arrays import Mask
from recommendations.engine.feed import ranked
from recommendations.engine.model import Model
from recommendations.engine.selection import Match, count_games
from recommendations.feed.forms import FeedForm
from recommendations.feed.sources import Source, candidates
from recommendations.feed.wording import flags
from recommendations.finder.constraints import Loosening
from recommendations.people import advice_for
from votes.friends.notes import friends_notes
from votes.shelves.shelving import shelf_of
from votes.voting import Voter


class Feed:
    def __init__(self, model: Model, user: Person, voter: Voter, query: QueryDict) -> None:
        self.catalogue, self.shelf, self.needed = model.catalogue, shelf_of(user), threshold_of(voter)
        self.user, self.form = user, FeedForm(query, model.catalogue, user, self.shelf)
        self.advice = advice_for(model, voter, discovery=self.form.boldness)

    @property
    def is_of_strangers(self) -> bool:
        """Whether it holds games that are new to the person, and not their own or their favourites."""
        return self.form.source in (Source.NEW, Source.EXPANSIONS)

    @property
    def count(self) -> int:
        return count_games(self.catalogue, self._pool)

    def matches(self, count: int, start: int = 0) -> list[Match]:
        return ranked(self.advice, self._pool, count, start=start)

    def notes(self, matches: Sequence[Match]) -> dict[int, str]:
        games = [match.game_id for match in matches]
        flagged = flags(self.advice, matches) if self.is_of_strangers else {}
        return flagged | friends_notes(self.user, games) | self.form.notes(games)

    def count_without_threshold(self) -> int:
        return count_games(self.catalogue, self._candidates(self.form.allowed, 0))

    def loosenings(self) -> list[Loosening] | None:
        """For an empty feed. None if it would be empty without any constraints, too."""
        within = self._candidates(np.ones(len(self.catalogue), bool), self.needed or 0)
        return self.form.loosenings(within) if (within & self.catalogue.facts.listed).any() else None

    @cached_property
    def _pool(self) -> Mask:
        return self._candidates(self.form.allowed, self.needed)

    def _candidates(self, allowed: Mask, needed: VotesNeeded) -> Mask:
        with_owned = self.form.cleaned_data["owned"]
        return candidates(self.advice, self.shelf, self.form.source, allowed, needed, with_owned=with_owned)
