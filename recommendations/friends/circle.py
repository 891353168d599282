"""What a member learns from the votes that friends share with them."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from django.db.models import Count

from games.libraries.access import Person
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Floats, Mask, top
from recommendations.engine.friends import Comparison, by_the_same_designers, compare
from recommendations.engine.preferences import Preference
from recommendations.engine.selection import select
from recommendations.people import histories_in
from votes.friends.befriending import votes_shared_with
from votes.friends.notes import friends_likes, friends_notes
from votes.shelves.shelving import shelf_of

SHOWN = 8
# One friend's like outweighs most differences in the member's own scores.
POINTS_PER_FRIEND = 30
FAVOURITES_FOLLOWED, MOST_PER_DESIGNER = 30, 2


class Circle:
    def __init__(self, member: Person, advice: Advice) -> None:
        self.member, self.advice, self.catalogue = member, advice, advice.model.catalogue

    def comparisons(self, friend_ids: Iterable[int]) -> dict[int, Comparison]:
        """By user id, for those of them who share any votes."""
        histories = histories_in(votes_shared_with(self.member).filter(user__in=list(friend_ids)))
        return {user: compare(self.advice, Advice(self.advice.model, theirs)) for user, theirs in histories.items()}

    def favourites(self) -> dict[int, str]:
        """Games that friends like and the member has yet to vote on, best first, each with its note."""
        scorers = [self.advice.scorer, Preference(POINTS_PER_FRIEND * self._fans, str)]
        matches = select(self.catalogue, scorers, self._fresh & (self._fans > 0), SHOWN, explain=False)
        notes = friends_notes(self.member, [match.game_id for match in matches])
        return {match.game_id: notes.get(match.game_id, "") for match in matches}

    def same_designers(self) -> dict[int, str]:
        """Other games by the designers of friends' favourites, likewise."""
        catalogue, liked = self.catalogue, np.flatnonzero(self._fans)
        if not len(liked):
            return {}
        appeal = POINTS_PER_FRIEND * self._fans[liked] + self.advice.scorer.scores[liked]
        leads = by_the_same_designers(catalogue, liked[top(appeal, FAVOURITES_FOLLOWED)])
        allowed = self._fresh & catalogue.mask(list(leads)) & ~catalogue.with_editions(liked)
        notes, shown = dict[int, str](), defaultdict[int, int](int)
        for match in select(catalogue, [self.advice.scorer], allowed, SHOWN**2, explain=False):
            designer, favourite = leads[match.game_id]
            shown[designer] += 1
            if shown[designer] <= MOST_PER_DESIGNER and len(notes) < SHOWN:
                notes[match.game_id] = f"By {catalogue.tag_name(designer)}, who made {catalogue.name(favourite)}"
        return notes

    @cached_property
    def _fans(self) -> Floats:
        """By game, the friends who like it. A friend's unlisted games stay their own."""
        fans = np.zeros(len(self.catalogue))
        for game, count in (
            friends_likes(self.member).filter(game__lt=len(fans)).values_list("game").annotate(Count("pk"))
        ):
            fans[game] = count
        return fans * self.catalogue.base_games

    @cached_property
    def _fresh(self) -> Mask:
        dismissed = self.catalogue.mask(shelf_of(self.member).having("not_interested", "owned", "known"))
        voted = self.catalogue.with_editions(self.advice.history.games)
        return self.catalogue.base_games & self.advice.unbanned & ~voted & ~dismissed
