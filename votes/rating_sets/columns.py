"""Ratings as parallel arrays."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

# A person's ratings mostly stay as they were; strangers give a game the same one about one time in five.
ENOUGH_SHARED, SAME_PEOPLE_AGREE = 20, 0.5


class Ratings(NamedTuple):
    """One rating for each pair of person and game, sorted by person and then game."""

    person: np.ndarray  # int32, from 0 to the number of people less 1, in the order of their pseudonyms
    bgg_id: np.ndarray  # int32
    rating: np.ndarray  # float32, from 1 to 10


class Columns(NamedTuple):
    """The content of a rating set's file."""

    pseudonym: np.ndarray  # uint64, one for each person, ascending
    person: np.ndarray
    bgg_id: np.ndarray
    rating: np.ndarray

    def digest(self) -> str:
        digest = hashlib.sha256()
        for column in self:
            digest.update(column.data)
        return digest.hexdigest()


def combine(parts: Sequence[Columns]) -> Columns:
    """Sort, and keep a person's last rating of each game. The parts may be in any order and have repeats."""
    pseudonyms = np.unique(_joined([part.pseudonym for part in parts], np.uint64))
    renumbered = [np.searchsorted(pseudonyms, part.pseudonym).astype(np.int32)[part.person] for part in parts]
    pairs = _joined(renumbered, np.int64) << 32 | _joined([part.bgg_id for part in parts], np.int32)
    order = np.argsort(pairs, kind="stable")
    pairs = pairs[order]
    last = np.ones(len(pairs), bool)
    last[:-1] = pairs[1:] != pairs[:-1]
    ratings = _joined([part.rating for part in parts], np.float32)[order][last]
    pairs = pairs[last]
    return Columns(pseudonyms, (pairs >> 32).astype(np.int32), pairs.astype(np.int32), ratings)


def contradict(old: Columns, new: Columns) -> bool:
    """Whether the names that both have stand for different people, as when two files each count from 1."""
    places = np.searchsorted(old.pseudonym, new.pseudonym)
    shared = np.isin(new.pseudonym, old.pseudonym)[new.person]
    theirs, ours = old.person.astype(np.int64) << 32 | old.bgg_id, places[new.person] << 32 | new.bgg_id
    _, in_old, in_new = np.intersect1d(theirs, ours[shared], assume_unique=True, return_indices=True)
    agreeing = old.rating[in_old] == new.rating[shared][in_new]
    return len(agreeing) >= ENOUGH_SHARED and agreeing.mean() < SAME_PEOPLE_AGREE


def _joined(arrays: list[np.ndarray], dtype: type) -> np.ndarray:
    return np.concatenate([np.empty(0, dtype), *arrays], dtype=dtype)
