"""Tags and description words as TF-IDF vectors, each kind of unit length."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from recommendations.engine.arrays import Floats, Ints, Rows, cells, refilled, row_numbers, strongest

KINDS = ("mechanic", "category", "family", "designer", "publisher", "type", "description")
WORDS_KEPT = 40


@dataclass(frozen=True)
class Traits:
    """The columns are tags, by id, and then the words in use, whose places change with the catalogue."""

    by_game: Rows
    # Traits × (kind, game): each trait's cells lie in its kind's block, so one product gives every cosine.
    by_trait: Rows
    kinds: Ints

    @classmethod
    def of(cls, tags: Rows, tag_kinds: Ints, words: Rows) -> "Traits":
        games = tags.shape[0]
        shared = refilled(words, words.data * (np.bincount(words.indices)[words.indices] > 1))
        telling = strongest(_tf_idf(shared), WORDS_KEPT)
        telling = telling[:, np.flatnonzero(np.bincount(telling.indices))]
        word_kinds = np.full(telling.shape[1], KINDS.index("description"), np.int8)
        kinds = np.concatenate([tag_kinds[: tags.shape[1]], word_kinds])
        weighted = sparse.hstack([_tf_idf(tags), telling], "csr")
        weighted = refilled(weighted, weighted.data * (kinds[weighted.indices] >= 0))
        slots = kinds[weighted.indices].astype(np.int32) * games + row_numbers(weighted)
        by_game = refilled(weighted, weighted.data / np.sqrt(np.bincount(slots, weighted.data**2))[slots])
        by_trait = Rows((by_game.data, (by_game.indices, slots)), (len(kinds), len(KINDS) * games))
        return cls(by_game, by_trait, kinds)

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


def _tf_idf(counts: Rows) -> Rows:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])[counts.indices]
    described = np.count_nonzero(np.diff(counts.indptr))
    return refilled(counts, (1 + np.log(counts.data)) * np.log((described + 1) / holders))
