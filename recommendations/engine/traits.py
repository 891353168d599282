"""Tags and description words as TF-IDF vectors, each kind of unit length."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommendations.engine.arrays import Floats, Ints, Rows, cells, refilled, row_numbers, spliced, strongest, widened
from recommendations.engine.facts import Change

KINDS = ("mechanic", "category", "family", "designer", "publisher", "type", "description")
WORDS_KEPT = 40


@dataclass(frozen=True)
class Vocabulary:
    """What it takes to give one more game its traits."""

    tag_rarity: Floats  # by id. The last is for any newer tag
    word_rarity: Floats  # by hash
    words: Ints  # the hashes that have a column


@dataclass(frozen=True)
class Traits:
    """The columns are tags, by id, and then the words in use, whose places change with the catalogue."""

    by_game: Rows
    # Traits × (kind, game): each trait's cells lie in its kind's block, so one product gives every cosine.
    by_trait: Rows
    kinds: Ints
    vocabulary: Vocabulary | None = None  # A stored build may have none, and then cannot be patched.

    @classmethod
    def of(cls, tags: Rows, tag_kinds: Ints, words: Rows) -> "Traits":
        word_rarity = _rarity(words, fewest_games=2)
        telling = _telling(words, word_rarity)
        used = np.flatnonzero(np.bincount(telling.indices))
        vocabulary = Vocabulary(_rarity(widened(tags, tags.shape[1] + 1)), word_rarity, used)
        return cls._indexed(*_vectors(vocabulary, tags, tag_kinds, telling), vocabulary)

    def patched(self, change: Change, tag_kinds: Ints) -> "Traits":
        assert self.vocabulary
        telling = _telling(change.facts.words, self.vocabulary.word_rarity)
        new, kinds = _vectors(self.vocabulary, widened(change.facts.tags, len(tag_kinds)), tag_kinds, telling)
        old = widened(self.by_game, len(kinds))
        if new_tags := len(kinds) - len(self.kinds):
            are_words = old.indices >= len(self.kinds) - len(self.vocabulary.words)
            old.indices = old.indices + np.int32(new_tags) * are_words
        return self._indexed(spliced(old, new, change.ids, max(old.shape[0], change.size)), kinds, self.vocabulary)

    @classmethod
    def _indexed(cls, by_game: Rows, kinds: Ints, vocabulary: Vocabulary) -> "Traits":
        games = by_game.shape[0]
        by_trait = widened(Rows(by_game.T), len(KINDS) * games)
        # A tag can be deleted a moment before its games are read again.
        by_trait.indices += np.repeat(np.maximum(kinds, 0).astype(np.int32) * games, np.diff(by_trait.indptr))
        return cls(by_game, by_trait, kinds, vocabulary)

    def profile(self, games: Ints, weights: Floats) -> tuple[Ints, Floats]:
        """The weighted sum of the games' vectors, as its traits and their values."""
        summed = weights.astype(np.float32) @ self.by_game[games]
        used = np.flatnonzero(summed != 0)
        return used, summed[used]

    def products(self, traits: Ints, values: Floats) -> Floats:
        """Kinds × games: a profile's dot product with every game; for one game's profile, the cosine."""
        return (values @ self.by_trait[traits]).reshape(len(KINDS), -1)

    def likenesses(self, games: Ints, others: Ints, weigh: Callable[[Ints, Ints], Floats] | None = None) -> Floats:
        """Games × others: their mean cosine over the kinds. Quickest with few `others`.

        `weigh` makes it a weighted sum instead: it gets traits, and the places in `others` that have them.
        """
        owners, traits, values = cells(self.by_game, others)
        used, places = np.unique(traits, return_inverse=True)
        dense = np.zeros((len(used), len(others)), np.float32)
        dense[places, owners] = values * (weigh(traits, owners) if weigh else 1 / len(KINDS))
        return self.by_game[games][:, used] @ dense

    def pair_cosines(self, firsts: Ints, seconds: Ints) -> Floats:
        """Kinds × pairs."""
        shared = self.by_game[firsts].multiply(self.by_game[seconds]).tocoo()
        cosines = np.zeros((len(KINDS), len(firsts)), np.float32)
        np.add.at(cosines, (self.kinds[shared.col], shared.row), shared.data)
        return cosines


def _vectors(vocabulary: Vocabulary, tags: Rows, tag_kinds: Ints, telling: Rows) -> tuple[Rows, Ints]:
    """Games × traits, and the kind of each trait."""
    kinds = np.concatenate([tag_kinds, np.full(len(vocabulary.words), KINDS.index("description"), np.int8)])
    weighted = sparse.hstack([_tf_idf(tags, vocabulary.tag_rarity), telling[:, vocabulary.words]], "csr")
    weighted = refilled(weighted, weighted.data * (kinds[weighted.indices] >= 0))
    slots = row_numbers(weighted) * len(KINDS) + kinds[weighted.indices]
    return refilled(weighted, weighted.data / np.sqrt(np.bincount(slots, weighted.data**2))[slots]), kinds


def _telling(words: Rows, rarity: Floats) -> Rows:
    return strongest(_tf_idf(words, rarity), WORDS_KEPT)


def _tf_idf(counts: Rows, rarity: Floats) -> Rows:
    return refilled(counts, (1 + np.log(counts.data)) * rarity.take(counts.indices, mode="clip"))


def _rarity(counts: Rows, fewest_games: int = 0) -> Floats:
    """By column, the inverse document frequency; 0 if too few games have it."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    described = max(int(np.count_nonzero(np.diff(counts.indptr))), 1)
    return (np.log((described + 1) / np.maximum(holders, 1)) * (holders >= fewest_games)).astype(np.float32)
