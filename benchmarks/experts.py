"""How well simulated experts are learned, and how long experts' work takes, on the catalogue in BGREC_HOME.

python -m benchmarks.experts [learning] [choosing] [speed]

`speed` adds an expert inside a transaction that it rolls back.
"""

import re
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.special import expit

from benchmarks.common import set_up
from recommendations.engine.advice import Advice
from recommendations.engine.arrays import Floats, Ints
from recommendations.engine.experts.asking import most_telling, possible_pairs
from recommendations.engine.experts.comparison import spearman
from recommendations.engine.experts.fitting import fit_linear
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.teaching import teach
from recommendations.engine.experts.verdicts import Verdicts
from recommendations.engine.feed import Wishes, feed
from recommendations.engine.history import History
from recommendations.engine.model import Model
from recommendations.engine.similar import Similar
from recommendations.engine.traits import KINDS

NOISE = 0.15
KNOWN = 400
SIZES = (50, 200, 300, 1000, 5000)
CHOOSING_SIZES, CHOOSING_RUNS = (25, 50, 75, 100, 150, 200, 300, 450, 600), 8
QUEUE = 100
Rule = Callable[[Pairs], Floats]


def shared(pairs: Pairs, kind: str) -> Floats:
    both = pairs.catalogue.facts.tags[pairs.enjoyed] * pairs.catalogue.facts.tags[pairs.suggested]
    return both @ (pairs.catalogue.tag_kinds[: both.shape[1]] == KINDS.index(kind))


def step(pairs: Pairs, values: Floats) -> Floats:
    return np.nan_to_num(values[pairs.suggested] - values[pairs.enjoyed])


# The rules read the catalogue's own figures, not the model's features.
def heavier(pairs: Pairs) -> Floats:
    a_step_up = np.exp(-(((step(pairs, pairs.catalogue.facts.weight) - 0.6) / 0.6) ** 2))
    return 0.1 + a_step_up * (0.5 + 0.2 * (same := shared(pairs, "designer") > 0)) + 0.2 * same


def shorter(pairs: Pairs) -> Floats:
    facts = pairs.catalogue.facts
    quicker = expit(-step(pairs, facts.max_minutes) / 20)
    return 0.1 + 0.85 * quicker * expit(1 + step(pairs, np.minimum(facts.max_players, 8)))


def newer(pairs: Pairs) -> Floats:
    theme, play = np.minimum(shared(pairs, "category"), 2), np.minimum(shared(pairs, "mechanic"), 4)
    return 0.25 + 0.2 * theme - 0.06 * play + 0.35 * expit(step(pairs, pairs.catalogue.facts.year) / 3)


RULES: dict[str, Rule] = {
    "A step heavier, by the same designer": heavier,
    "Shorter, and for more players": shorter,
    "Newer, same theme, other mechanics": newer,
}


class Simulation:
    """An expert who knows some of the well-known games, and a test on pairs of the others."""

    def __init__(self, model: Model, seed: int) -> None:
        self.catalogue, self.random = model.catalogue, np.random.default_rng(seed)
        games = self.random.permutation(self.catalogue.well_known)
        self.known, others = np.split(games, [min(KNOWN, len(games) // 2)])
        others = others[~self.catalogue.with_editions(self.known)[others]]
        self.test = possible_pairs(self.catalogue, others, self.random)

    def answers(self, rule: Rule, pairs: Pairs) -> Floats:
        return np.clip(rule(pairs) + self.random.normal(0, NOISE, len(pairs)), 0, 1)

    def at_random(self, count: int) -> Pairs:
        enjoyed, suggested = np.divmod(self.random.permutation(len(self.known) ** 2), len(self.known))
        places = np.flatnonzero(enjoyed != suggested)[:count]
        return Pairs.of(self.catalogue, self.known[enjoyed[places]], self.known[suggested[places]])

    def chosen(self, count: int) -> Pairs:
        asked = self.at_random(0)
        while len(asked) < count:
            possible = possible_pairs(self.catalogue, self.known, self.random)
            possible = possible[~np.isin(self._keys(possible), self._keys(asked))]
            queue = possible[most_telling(possible, asked, min(QUEUE, count - len(asked)))]
            enjoyed, suggested = np.r_[asked.enjoyed, queue.enjoyed], np.r_[asked.suggested, queue.suggested]
            asked = Pairs.of(self.catalogue, enjoyed, suggested)
        return asked

    def taught(self, rule: Rule, pairs: Pairs) -> Model:
        verdicts = Verdicts.of(pairs.enjoyed, pairs.suggested, self.answers(rule, pairs))
        return Model(self.catalogue, teaching=teach(self.catalogue, verdicts))

    def served(self, model: Model) -> Floats:
        """The test pairs' scores, as lists of similar games have them."""
        scores = np.empty(len(self.test))
        for game in np.unique(self.test.enjoyed):
            after = self.test.enjoyed == game
            scores[after] = Similar(model, [game]).scores[self.test.suggested[after]]
        return scores

    def _keys(self, pairs: Pairs) -> Ints:
        return pairs.enjoyed * len(self.catalogue) + pairs.suggested


def learning(model: Model) -> None:
    print("Spearman correlation with the rule, on games never rated: as served (the regressor alone)")
    simulation = Simulation(model, 0)
    asked = simulation.chosen(max(SIZES))
    for name, rule in RULES.items():
        truth = rule(simulation.test)
        print(f"{name}: default {spearman(simulation.test.default, truth):.2f}")
        for size in SIZES:
            started = time.process_time()
            taught = simulation.taught(rule, asked[np.arange(size)])
            seconds = time.process_time() - started
            lesson, report = taught.teaching.lesson, taught.teaching.report
            alone = spearman(lesson.regressor.predict(simulation.test), truth) if lesson else np.nan
            served = spearman(simulation.served(taught), truth)
            print(
                f"{size:>7}  {served:.2f} ({alone:.2f})  trust {report['trust']:.2f}  {report['best']}, "
                f"{seconds:.1f} s of CPU",
                flush=True,
            )


def choosing(model: Model) -> None:
    print(f"The linear model's Spearman correlation, as a mean over the rules and {CHOOSING_RUNS} runs")
    results = np.zeros((2, len(CHOOSING_SIZES)))
    for seed in range(CHOOSING_RUNS):
        simulation = Simulation(model, seed)
        for result, ask in zip(results, (simulation.chosen, simulation.at_random), strict=True):
            asked = ask(max(CHOOSING_SIZES))
            for rule in RULES.values():
                answers, truth = simulation.answers(rule, asked), rule(simulation.test)
                for place, size in enumerate(CHOOSING_SIZES):
                    linear = fit_linear(asked[np.arange(size)], answers[:size])
                    result[place] += spearman(linear.predict(simulation.test), truth)
    chosen, random = results / CHOOSING_RUNS / len(RULES)
    equal = np.interp(chosen, np.maximum.accumulate(random), CHOOSING_SIZES, right=np.inf)
    for row in zip(CHOOSING_SIZES, chosen, random, equal, strict=True):
        print("{:>7}  chosen {:.2f}  random {:.2f}  random pairs that do as well: {:.0f}".format(*row))


def speed(model: Model) -> None:
    from recommendations.similar import similar_games

    simulation = Simulation(model, 0)
    rated = simulation.at_random(5000)
    taught = replace(model, teaching=simulation.taught(heavier, rated).teaching)
    print(f"With the {taught.teaching.report['best'].lower()}:")
    for name, each in {"no experts": replace(model, teaching=None), "experts": taught}.items():

        def similar(turn: int, each: Model = each) -> None:
            similar_games(each, simulation.known[turn], 12)

        def page(turn: int, each: Model = each) -> None:
            history = History.of(dict.fromkeys(simulation.known[turn : turn + 30].tolist(), 8))
            feed(Advice(each, history), each.catalogue.base_games, Wishes(), 24)

        timed(f"Similar games, {name}", similar)
        timed(f"Feed, {name}", page)
    next_pair(taught, simulation, rated)


def next_pair(model: Model, simulation: Simulation, rated: Pairs) -> None:
    from django.contrib.auth import get_user_model
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from expert_training.familiarity import mark
    from expert_training.models import Expert, PairRating
    from recommendations.experts.training import write_queues

    with transaction.atomic():
        expert = Expert.objects.create(user=get_user_model().objects.create_user("simulated expert"))
        mark(expert, dict.fromkeys(simulation.known.tolist(), True))
        PairRating.objects.bulk_create(
            PairRating(expert=expert, enjoyed_id=enjoyed, suggested_id=suggested, strength=0.5)
            for enjoyed, suggested in zip(rated.enjoyed.tolist(), rated.suggested.tolist(), strict=True)
        )
        started = time.process_time()
        write_queues(model)
        print(f"Writing their queue: {time.process_time() - started:.2f} s of CPU")
        client, url = Client(headers={"host": "localhost", "hx-request": "true"}), reverse("expert_pairs")
        client.force_login(expert.user)
        pages = [client.get(url).text]

        def answer(turn: int) -> None:
            fields = dict(re.findall(r'name="(enjoyed|suggested)" value="(\d+)"', pages[-1])[:2])
            pages.append(client.post(url, {**fields, "strength": 7}, follow=True).text)

        timed("Saving an answer and showing the next pair, after 5,000", answer)
        assert expert.ratings.count() == len(rated) + len(pages) - 1
        transaction.set_rollback(True)


def timed(name: str, work: Callable[[int], None]) -> None:
    times = []
    for turn in range(150):
        started = time.perf_counter(), time.process_time()
        work(turn)
        times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
    (median, _), (slow, slow_cpu) = 1000 * np.percentile(times, [50, 95], axis=0)
    cpu = 1000 * np.median(times, axis=0)[1]
    print(f"{name}: median {median:.1f} ms ({cpu:.1f} of CPU), 95% {slow:.1f} ms ({slow_cpu:.1f} of CPU)")


def main() -> None:
    set_up()
    from recommendations.live import live_model

    parts = {part.__name__: part for part in (learning, choosing, speed)}
    for name in sys.argv[1:] or parts:
        parts[name](live_model())


if __name__ == "__main__":
    main()
