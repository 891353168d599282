"""The experts' part in a person's feed: what they would suggest after the games that the person likes."""

from functools import cached_property

import numpy as np

from recommendations.engine.arrays import Floats, Ints, Mask, top
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.teaching import Teaching
from recommendations.engine.experts.verdicts import NEUTRAL, standing
from recommendations.engine.reasons import Personal
from recommendations.engine.selection import Reason

# The model pairs this many of the best games each with the nearest of this many favourites.
CANDIDATES, FAVOURITES = 150, 12
# The points between a strength of 0 and one of 1: from the model, times its trust; at least, from a verdict.
LESSON_POINTS, VERDICT_POINTS = 40, 20


class Advised:
    """A person's own scorer, with the experts' points added."""

    def __init__(self, personal: Personal, teaching: Teaching) -> None:
        self._personal, self._teaching = personal, teaching
        self._catalogue, history = personal.ranking.catalogue, personal.ranking.history
        self._liked = history[history.up]
        self._voted = history.games

    @cached_property
    def scores(self) -> Floats:
        scores = self._personal.scores.copy()
        for games, _, points in (self._from_lesson, self._from_verdicts):
            scores[games] = self._personal.scores[games] + points
        return scores

    def explain(self, games: Ints) -> list[list[Reason]]:
        explained, verdicts, name = (self._personal.explain(games), self._teaching.verdicts, self._catalogue.name)
        (rated, rows, said), (guessed, sources, guesses) = self._from_verdicts, self._from_lesson
        for game, reasons in zip(games, explained, strict=True):
            if (found := rated == game).any():
                row, points = rows[found][0], float(said[found][0])
                reason = Reason(verdicts.wording(row, name(verdicts.enjoyed[row])), points)
                reasons.insert(0 if points > 0 else len(reasons), reason)
            elif (found := guessed == game).any() and (points := float(guesses[found][0])):
                how = "tend to" if points > 0 else "seldom"
                reasons.append(Reason(f"Experts {how} suggest such a game after {name(sources[found][0])}", points))
        return explained

    @cached_property
    def _rivals(self) -> Mask:
        return self._catalogue.base_games & ~self._catalogue.mask(self._voted)

    @cached_property
    def _from_lesson(self) -> tuple[Ints, Ints, Floats]:
        """Candidates, the favourite that each is paired with, and their points."""
        lesson, rivals = self._teaching.lesson, np.flatnonzero(self._rivals)
        if not (lesson and len(rivals) and len(self._liked)):
            return rivals[:0], rivals[:0], np.empty(0)
        games = rivals[top(self._personal.scores[rivals], CANDIDATES)]
        favourites = self._liked.games[top(self._liked.ratings, FAVOURITES)]
        sources = favourites[self._catalogue.traits.likenesses(games, favourites).argmax(axis=1)]
        pairs = Pairs.of(self._catalogue, sources, games)
        # The feed has counted likeness already. Centred, so that the candidates as a whole keep their place.
        news = lesson.regressor.predict(pairs) - lesson.regressor.start.predict(pairs)
        return games, sources, LESSON_POINTS * lesson.trust * (news - news.mean())

    @cached_property
    def _from_verdicts(self) -> tuple[Ints, Ints, Floats]:
        """Games rated after a liked one, the verdict that speaks for each, and their points."""
        verdicts, own = self._teaching.verdicts, self._personal.scores
        if not len(rows := verdicts.after(self._liked.games)):
            return rows, rows, np.empty(0)
        games, places, counts = np.unique(verdicts.suggested[rows], return_inverse=True, return_counts=True)
        experts, leans = verdicts.experts[rows], verdicts.means[rows] - NEUTRAL
        lean = np.bincount(places, leans * experts) / np.bincount(places, experts)
        # The more else a person likes, the less a verdict about one of their games says about them.
        moves = (standing(NEUTRAL + lean, own[self._rivals]) - own[games]) * np.sqrt(counts / len(self._liked))
        # A verdict never moves a game against its own direction.
        sides = np.sign(lean)
        points = sides * np.maximum(sides * moves * np.minimum(4 * np.abs(lean), 1), VERDICT_POINTS * np.abs(lean))
        foremost = np.lexsort([-leans * experts * sides[places], places])[np.cumsum(counts) - counts]
        return games, rows[foremost], points
