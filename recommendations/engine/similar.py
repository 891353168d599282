"""Games like these: likeness from the catalogue, plus what their fans and experts say."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.special import expit, logit

from recommendations.engine import likeness
from recommendations.engine.arrays import Floats, Ints, Mask, row, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.defaults import POINTS
from recommendations.engine.experts.similar import taught_scores, with_experts
from recommendations.engine.kindred import FEWEST_SHOWN
from recommendations.engine.model import Model
from recommendations.engine.scales import axis_word
from recommendations.engine.selection import Reason
from recommendations.engine.traits import KINDS

FANS_WEIGHT = 2.2
TAGS_NAMED = 3
# Every tag counts in the score, but shared publishers are mostly translators, and some families are clerical.
_NAMED = np.isin(KINDS, ["mechanic", "category", "designer", "family"])
_BOOKKEEPING = ("Admin:", "Category:", "Components:", "Crowdfunding:", "Digital Implementations:", "Misc:", "Players:")
_GAPS = slice(len(KINDS), len(KINDS) + likeness.FEATURES[len(KINDS) :].index("renown gap"))


def similarity(scores: Floats) -> Floats:
    """Points as a number from 0 to 1."""
    return expit(scores.astype(np.float64) / POINTS)


def points(similarities: Floats) -> Floats:
    return POINTS * logit(similarities)


def comparable(catalogue: Catalogue, games: Sequence[int], *, all_editions: bool = False) -> Mask:
    """What may be similar to `games`: not they or their editions, and expansions only to expansions."""
    facts = catalogue.facts
    same = catalogue.mask(games) if all_editions else catalogue.with_editions(games)
    return facts.listed & ~same & (facts.is_expansion == facts.is_expansion[list(games)].all())


def fans_also_like(model: Model, game: int) -> tuple[Ints, Floats]:
    """Games and how strongly they go with `game`, strongest first. None whose few fans would stand out."""
    if not model.learned or (column := int(model.learned.taste.columns(np.array(game)))) < 0:
        return np.empty(0, int), np.empty(0)
    taste = model.learned.taste
    columns, strengths = row(taste.neighbours, column)
    # Much of the correlation is who plays both games; the factors say whether people also rate them alike.
    vectors = taste.factors.unit_vectors(np.r_[column, columns])
    strengths = strengths * (1 + vectors[1:] @ vectors[0])
    order = top(strengths, len(columns))
    order = order[np.minimum(taste.likes[columns[order]], taste.likes[column]) >= FEWEST_SHOWN]
    return taste.games[columns[order]], strengths[order]


class Similar:
    """The scorer of similar games. With several `games`, it is the mean of their scores."""

    def __init__(self, model: Model, games: Sequence[int]) -> None:
        self._catalogue, self._teaching, self._games = model.catalogue, model.teaching, np.array(games)
        self._fans = np.zeros(len(model.catalogue), np.float32)
        for game in games:
            others, strengths = fans_also_like(model, game)
            self._fans[others] += POINTS * FANS_WEIGHT * strengths / len(games)

    @cached_property
    def scores(self) -> Floats:
        return np.mean([self._scores_after(game) for game in self._games], axis=0)

    def _scores_after(self, game: int) -> Floats:
        features = likeness.features_from(self._catalogue, game)
        scores = POINTS * (likeness.WEIGHTS @ features) + self._fans
        if not self._teaching:
            return scores
        rivals = comparable(self._catalogue, [game], all_editions=True)
        return taught_scores(self._teaching, self._catalogue, game, features, scores, rivals)

    def explain(self, games: Ints) -> list[list[Reason]]:
        firsts, seconds = self._games.repeat(len(games)), np.tile(games, len(self._games))
        features = likeness.features_of_pairs(self._catalogue, firsts, seconds)
        means = features.reshape(len(features), len(self._games), len(games)).mean(axis=1)
        parts = POINTS * likeness.WEIGHTS[:, None] * means
        profile = np.zeros(len(self._catalogue.traits.kinds), np.float32)
        traits, values = self._catalogue.traits.profile(self._games, np.ones(len(self._games)))
        profile[traits] = values * likeness.WEIGHTS[self._catalogue.traits.kinds[traits]]
        return [self._reasons(game, parts[:, index], profile) for index, game in enumerate(games)]

    def _reasons(self, game: int, parts: Floats, profile: Floats) -> list[Reason]:
        gap = likeness.FEATURES[_GAPS][parts[_GAPS].argmin()].removesuffix(" gap")
        shared = self._shared_tags(game, profile)
        reasons = [
            Reason(f"Shares {shared}" if shared else "Described in similar words", float(parts[: len(KINDS)].sum())),
            Reason("Its fans overlap", float(self._fans[game])),
            Reason(f"Differs most in {axis_word(gap)}", float(parts[_GAPS].sum())),
            Reason("How well known and well rated it is, by comparison", float(parts[_GAPS.stop :].sum())),
        ]
        reasons = [reason for reason in reasons if reason.points]
        if not self._teaching:
            return reasons
        return with_experts(self._teaching, self._catalogue, self._games, game, float(self.scores[game]), reasons)

    def _shared_tags(self, game: int, profile: Floats) -> str:
        traits, values = row(self._catalogue.traits.by_game, game)
        worth = values * profile[traits] * _NAMED[self._catalogue.traits.kinds[traits]]
        names = (self._catalogue.tag_name(traits[place]) for place in top(worth, int(np.sum(worth > 0))))
        told = dict.fromkeys(name for name in names if not name.startswith(_BOOKKEEPING))
        return ", ".join(list(told)[:TAGS_NAMED])
