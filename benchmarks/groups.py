"""How game night's pick treats the least happy of four players, beside simpler rules.

    python -m benchmarks.groups RATINGS [--design]

RATINGS has the columns user,game_id,rating, and the catalogue is that of BGREC_HOME. Half the people train a
model. A quarter form the groups of `--design`, on which the rule was chosen, and a quarter the reported ones.
A group's candidates are the games that all four rated and that play well with four. Those ratings are hidden,
and every rule chooses among the same candidates. People sit only with others of their own pool,
so pools are independent, and standard errors are taken over them.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.common import print_header, print_row, set_up
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Floats, Ints, Mask, Rows, row
from recommendations.engine.group import Person, Table
from recommendations.engine.history import DUD, History
from recommendations.engine.learning import Crowd, learn
from recommendations.engine.model import Model

PLAYERS, FEWEST_CANDIDATES = 4, 4
POOLS, ATTEMPTS_PER_POOL = 40, 200
OURS = "Game night"


def read_votes(path: Path, width: int) -> Rows:
    from recommendations.management.inputs import read_histories

    people = read_histories(path).values()
    ratings, games = (np.concatenate([getattr(p, part) for p in people]) for part in ("ratings", "games"))
    return Rows((ratings, games, np.cumsum([0, *map(len, people)])), (len(people), width))


def groups(pool: Rows, playable: Mask, random: np.random.Generator) -> Iterator[tuple[list[int], Ints]]:
    """Rows of `pool` and their candidates. Only who rated what decides, never how they rated it."""
    games = np.unique(pool.indices[playable[pool.indices]])
    rated = pool[:, games].toarray() > 0
    for first in random.integers(len(rated), size=ATTEMPTS_PER_POOL):
        group, shared = [int(first)], rated[first]
        while len(group) < PLAYERS:
            others = np.setdiff1d(np.flatnonzero(rated[:, shared].sum(axis=1) >= FEWEST_CANDIDATES), group)
            if not len(others):
                break
            group.append(int(random.choice(others)))
            shared = shared & rated[group[-1]]
        else:
            yield group, games[shared]


def picks(model: Model, advices: list[Advice], games: Ints) -> dict[str, int]:
    """By rule, a place in `games`."""
    assert model.learned
    taste, catalogue = model.learned.taste, model.catalogue
    predicted = np.array([advice.predictions(games).ratings for advice in advices])
    most_liked = int((taste.likes[taste.columns(games)] * (taste.columns(games) >= 0)).argmax())
    table = Table(catalogue, [Person("", advice) for advice in advices], PLAYERS, np.inf, catalogue.mask(games))
    ours = table.matches(1)
    return {
        # If bans rule out every candidate, the page offers none; the group still has to be counted.
        OURS: int(np.searchsorted(games, ours[0].game_id)) if ours else most_liked,
        "Most liked": most_liked,
        "Mean of feed scores": int(sum(advice.scorer.scores[games] for advice in advices).argmax()),
        "Mean of predicted ratings": int(predicted.mean(axis=0).argmax()),
        "The same, honouring bans": int((predicted.mean(axis=0) + 10 * table.allowed[games]).argmax()),
        "Lowest predicted rating, ignoring bans": int(predicted.min(axis=0).argmax()),
    }


def outcomes(model: Model, pool: Rows, playable: Mask, random: np.random.Generator) -> Iterator[dict[str, Floats]]:
    """For each group, by rule: the four real ratings of its pick."""
    for group, games in groups(pool, playable, random):
        histories = [History(*row(pool, person)) for person in group]
        advices = [Advice(model, history[~np.isin(history.games, games)]) for history in histories]
        truth = np.array([history.ratings[np.isin(history.games, games)] for history in histories])
        yield {rule: truth[:, place] for rule, place in picks(model, advices, games).items()}


def estimate(values: Floats, pools: Ints, sign: str = "") -> str:
    """The mean over groups, with its standard error when whole pools are what is drawn."""
    excess = np.bincount(pools, values - values.mean())
    error = np.sqrt((excess**2).sum() * POOLS / (POOLS - 1)) / len(values)
    return f"{values.mean():{sign}.3f} ± {error:.3f}"


def main(ratings: Path, design: bool) -> None:
    from recommendations.live import live_model

    catalogue, random = live_model().catalogue, np.random.default_rng(0)
    votes = read_votes(ratings, len(catalogue))
    first, second, designed, reported = np.array_split(random.permutation(votes.shape[0]), 4)
    model = Model(catalogue, learn(catalogue, Crowd(votes[np.r_[first, second]], 0), 0, lambda *_: None)[0])
    playable = Table(catalogue, [], PLAYERS, np.inf).playable
    found = [
        (pool, outcome)
        for pool, people in enumerate(np.array_split(designed if design else reported, POOLS))
        for outcome in outcomes(model, votes[people], playable, random)
    ]
    if not found:
        raise SystemExit(f"No {PLAYERS} held-out people have rated the same {FEWEST_CANDIDATES} games.")
    pools = np.array([pool for pool, _ in found])
    rated = {rule: np.array([outcome[rule] for _, outcome in found]) for rule in found[0][1]}
    print(f"{len(found):,} groups")
    print_header(["Rule", "Least happy player", "Game night’s lead", "Mean player", f"Someone gave {DUD} or less"])
    for rule, real in rated.items():
        lowest = real.min(axis=1)
        lead = "" if rule == OURS else estimate(rated[OURS].min(axis=1) - lowest, pools, "+")
        print_row(rule, estimate(lowest, pools), lead, f"{real.mean():.3f}", f"{(lowest <= DUD).mean():.1%}")


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("ratings", type=Path)
    parser.add_argument("--design", action="store_true")
    arguments = parser.parse_args()
    set_up()
    main(**vars(arguments))
