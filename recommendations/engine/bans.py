"""What a person's thumbs down hide. Bans are derived from current votes and never stored."""

from dataclasses import dataclass

import numpy as np

from recommendations.engine.arrays import Ints, Mask, Rows, cells, spans
from recommendations.engine.favourites import LONGEST_LIST
from recommendations.engine.kindred import FEWEST_SHOWN
from recommendations.engine.taste import Reading

# A ban needs the person's predicted rating to fall this many deviations short of a fond one.
FOND, SHORT_BY = 7.5, 0.72
# About one vote in seven is down, so fellow critics who reach this share do dislike a game.
CRITICS_SHARE = 0.3
# A ban lifts when this share of kindred players like the game.
LIFTING_SHARE = 0.8
# A person's only thumb down hides at most this share of its list.
LONE_VOTE_SHARE = 1 / 3


@dataclass(frozen=True)
class Bans:
    games: Ints
    causes: Ints  # for each, the game voted down whose fans favour it most
    for_quality: Mask  # true where the person likes that kind of game, and their fellow critics dislike this one

    @classmethod
    def none(cls) -> "Bans":
        return cls(np.empty(0, int), np.empty(0, int), np.empty(0, bool))


def derive_bans(reading: Reading | None) -> Bans:
    if not reading or not reading.history.down.any():
        return Bans.none()
    taste, downs = reading.taste, reading.columns[reading.history.down]
    # One entry for each game on the list of each game voted down.
    owners, listed, strengths = cells(taste.favourites.lists, downs)
    places = np.arange(len(owners)) - np.searchsorted(owners, owners)
    liked = np.isin(listed, reading.columns[reading.history.up], kind="table")
    favourites = np.zeros(len(downs), np.uint64)
    np.add.at(favourites, owners[liked], np.uint64(1) << places[liked].astype(np.uint64))

    doubtful = np.zeros(len(taste.games), bool)
    doubtful[listed] = True
    doubtful[reading.columns] = False
    doubtful[doubtful] = _unlikely_to_please(reading, np.flatnonzero(doubtful))
    for_quality, banned = favourites[owners] > 0, doubtful[listed]
    asked = banned & for_quality
    banned[asked] = _critics_dislike(reading, downs, favourites, owners[asked], places[asked])

    entries = np.flatnonzero(banned)
    if len(downs) == 1:
        entries = entries[np.argsort(taste.factors.predict(reading.posterior, listed[entries]), kind="stable")]
        entries = entries[: int(np.ceil(LONE_VOTE_SHARE * len(listed)))]
    entries = entries[np.argsort(-strengths[entries], kind="stable")]
    entries = entries[np.unique(listed[entries], return_index=True)[1]]
    return Bans(taste.games[listed[entries]], taste.games[downs[owners[entries]]], for_quality[entries])


def _unlikely_to_please(reading: Reading, columns: Ints) -> Mask:
    likes, votes = reading.verdicts.likes[columns], reading.verdicts.votes[columns]
    lifted = (votes >= FEWEST_SHOWN) & (likes >= LIFTING_SHARE * votes)
    factors, person = reading.taste.factors, reading.posterior
    return ~lifted & (factors.predict(person, columns) + SHORT_BY * factors.deviation(person, columns) < FOND)


def _critics_dislike(reading: Reading, downs: Ints, favourites: Ints, owners: Ints, places: Ints) -> Mask:
    """For entries of the lists: do the other critics dislike it, each weighted by how kindred they are?"""
    lists = reading.taste.favourites
    asked, of_entry = np.unique(owners, return_inverse=True)
    of_critic, critics = spans(lists.critics, downs[asked])
    likes, dislikes, mine = (lists.critic_likes[critics], lists.critic_dislikes[critics], favourites[asked][of_critic])
    weights = np.bitwise_count(likes & mine).astype(np.float32) - np.bitwise_count(dislikes & mine)
    fellows = np.flatnonzero(weights > 0)
    starts = np.searchsorted(of_critic[fellows], np.arange(len(asked) + 1))
    weighing = Rows((weights[fellows], np.arange(len(fellows)), starts), (len(asked), len(fellows)))
    up, down = ((weighing @ _bits(words[fellows]))[of_entry, places] for words in (likes, dislikes))
    return down > CRITICS_SHARE * (up + down)


def _bits(words: Ints) -> Ints:
    return np.unpackbits(words.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, LONGEST_LIST)
