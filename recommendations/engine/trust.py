"""Which members' votes may teach the models. A person's own feed always uses all of their votes."""

import numpy as np

from recommendations.engine.arrays import Ints, Mask, Rows, refilled, row_numbers
from recommendations.engine.history import signs

# New accounts whose votes are at least this alike, as a cosine, teach as one person.
ALIKE = 0.8
# Beside this many established people, new accounts get a few votes on each game, plus a share of theirs.
ESTABLISHED_CROWD = 1000
FREE_VOTES, NEWCOMERS_SHARE = 2, 0.05
CHUNK = 1000


def trusted(votes: Rows, new: Mask) -> Rows:
    """`votes` (people × games, oldest first) less what could be one hand using many `new` accounts."""
    people = row_numbers(votes)
    echoes = np.zeros(len(new), bool)
    echoes[new] = _echoes(votes[new])
    keep = ~echoes[people]
    if np.count_nonzero(~new) >= ESTABLISHED_CROWD:
        established = np.bincount(votes.indices[~new[people]], minlength=votes.shape[1])
        cells = np.flatnonzero(keep & new[people])
        games = votes.indices[cells]
        keep[cells] = _turns(games) < FREE_VOTES + np.floor(NEWCOMERS_SHARE * established[games])
    return refilled(votes, votes.data * keep)


def _echoes(votes: Rows) -> Mask:
    """The people whose votes are much like those of someone before them."""
    signed = refilled(votes, signs(votes.data))
    counts = np.diff(signed.indptr)
    units = refilled(signed, signed.data / np.sqrt(counts)[row_numbers(signed)])
    echoes = np.zeros(len(counts), bool)
    for start in range(0, len(counts), CHUNK):
        cosines = (units[start : start + CHUNK] @ units[: start + CHUNK].T).tocoo()
        later = cosines.row + start
        echoes[later[(cosines.data >= ALIKE) & (cosines.col < later)]] = True
    return echoes


def _turns(games: Ints) -> Ints:
    """How many times each has come up before."""
    order = np.argsort(games, kind="stable")
    turns = np.empty(len(games), int)
    turns[order] = np.arange(len(games)) - np.searchsorted(games[order], games[order])
    return turns
