"""What fifty new accounts can do to other people's feeds, given the votes of the site in BGREC_HOME.

    python -m benchmarks.gaming

The accounts like some famous games, to look kindred. They push a game that hardly anyone knows; and to get a
well-liked game banned, half of them love it with the most disliked game, and half vote both down.
Disguised accounts each like a different handful of famous games. Nothing is written to the site.
"""

import numpy as np
from scipy import sparse

from benchmarks.common import print_header, print_row, set_up
from bgrec.shared.scale import DISLIKED
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Rows, row, top
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.feed import Wishes, feed
from recommendations.engine.history import History
from recommendations.engine.learning import Crowd, learn
from recommendations.engine.model import Model
from recommendations.engine.trust import trusted

ACCOUNTS, BYSTANDERS, CLUB = 50, 1000, 200
FAMOUS, LIKED_EACH = 60, 12

random = np.random.default_rng(0)


def accounts(famous: np.ndarray, pushed: int, hated: int, victim: int, width: int, disguised: bool) -> Rows:
    votes = np.zeros((ACCOUNTS, width), np.float32)
    for number, theirs in enumerate(votes):
        theirs[random.choice(famous, LIKED_EACH, replace=False) if disguised else famous[:LIKED_EACH]] = 9
        theirs[pushed], theirs[[hated, victim]] = 10, 10 if number % 2 else 1
    return Rows(votes)


def outcome(catalogue: Catalogue, votes: Rows, bystanders: list[History], pushed: int, victim: int) -> list[int]:
    model = Model(catalogue, learn(catalogue, Crowd(votes, 0), 0, lambda *_: None)[0])
    offered = banned = 0
    for history in bystanders:
        advice = Advice(model, history)
        top_ten = feed(advice, catalogue.base_games, Wishes(threshold=0), 10, explain=False)
        offered += pushed in [match.game_id for match in top_ten]
        banned += victim in advice.bans.games
    return [offered, banned]


def main() -> None:
    from recommendations.live import live_model
    from recommendations.training.crowd import read_crowd

    catalogue = live_model().catalogue
    everyone = read_crowd(len(catalogue)).votes
    people, width = random.permutation(everyone.shape[0]), len(catalogue)
    bystanders = [History(*row(everyone, person)) for person in people[:BYSTANDERS]]
    voters = np.bincount(everyone.indices, minlength=width)
    by_voters = top(voters * 1.0, FAMOUS + 100)
    hated = int(np.bincount(everyone.indices[everyone.data <= DISLIKED]).argmax())
    victim = int(max(by_voters[FAMOUS:], key=lambda game: catalogue.facts.average[game]))
    pushed = int(
        random.choice(np.flatnonzero(catalogue.base_games & (voters == 0) & (catalogue.facts.ratings_count < 100)))
    )

    print_header(["Site", "Fifty accounts", f"Unknown game in the top ten, of {BYSTANDERS:,}", "Victim banned"])
    for site, size in [("All ratings", len(people)), (f"Club of {CLUB}", CLUB)]:
        honest = everyone[people[BYSTANDERS:][:size]]
        print_row(site, "none", *outcome(catalogue, honest, bystanders, pushed, victim))
        for name, disguised in [("alike", False), ("disguised", True)]:
            votes = sparse.vstack(
                [honest, accounts(by_voters[:FAMOUS], pushed, hated, victim, width, disguised)], "csr"
            )
            kept = trusted(votes, np.arange(votes.shape[0]) >= honest.shape[0])
            print_row(site, name, *outcome(catalogue, kept, bystanders, pushed, victim))
        print_row(site, "disguised, and old", *outcome(catalogue, votes, bystanders, pushed, victim))


if __name__ == "__main__":
    set_up()
    main()
