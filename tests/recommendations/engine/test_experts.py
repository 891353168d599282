from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.kernel_approximation import Nystroem
from sklearn.neural_network import MLPRegressor
from sklearn.svm import LinearSVR

from recommendations import similar_sets
from recommendations.engine import archive
from recommendations.engine.experts import fitting
from recommendations.engine.experts.asking import most_telling, possible_pairs
from recommendations.engine.experts.comparison import folds, spearman
from recommendations.engine.experts.pairs import Pairs
from recommendations.engine.experts.teaching import teach
from recommendations.engine.experts.verdicts import Verdicts, standing
from recommendations.engine.facts import Entry
from recommendations.engine.model import Model
from recommendations.engine.similar import Similar
from recommendations.similar import similar_games
from tests.recommendations.engine.planted import catalogue_of, matches

GAMES, RATED = 200, 100
MECHANICS, DESIGNERS = range(1, 11), range(11, 15)


def planted_catalogue():
    random = np.random.default_rng(0)
    entries = [
        Entry(
            game,
            f"Game {game}",
            weight=random.uniform(1, 4),
            max_minutes=random.integers(20, 150),
            year=random.integers(1995, 2023),
            tags=[*random.choice(MECHANICS, 3, replace=False), DESIGNERS[game % 4]],
        )
        for game in range(1, GAMES)
    ]
    tags = [(tag, "designer" if tag in DESIGNERS else "mechanic", f"Tag {tag}") for tag in range(1, 15)]
    return catalogue_of(entries, tags)


CATALOGUE = planted_catalogue()
PLAIN, FACTS = Model(CATALOGUE), CATALOGUE.facts


def pairs_among(low, high, count):
    enjoyed, suggested = np.random.default_rng(low).integers(low, high, (2, count))
    return Pairs.of(CATALOGUE, enjoyed[enjoyed != suggested], suggested[enjoyed != suggested])


TAUGHT, UNSEEN = pairs_among(1, RATED, 300), pairs_among(RATED, GAMES, 500)


def step(pairs, values):
    return values[pairs.suggested] - values[pairs.enjoyed]


def heavier(pairs):
    same_designer = pairs.enjoyed % 4 == pairs.suggested % 4
    return 0.1 + 0.6 * np.exp(-((step(pairs, FACTS.weight) - 0.6) ** 2) / 0.5) + 0.3 * same_designer


def shorter(pairs):
    return expit(-step(pairs, FACTS.max_minutes) / 30)


def newer(pairs):
    return 0.2 + 0.6 * (step(pairs, FACTS.year) > 0)


def taught_by(rule):
    strengths = np.clip(rule(TAUGHT) + np.random.default_rng(1).normal(0, 0.15, len(TAUGHT)), 0, 1)
    return Model(CATALOGUE, teaching=teach(CATALOGUE, Verdicts.of(TAUGHT.enjoyed, TAUGHT.suggested, strengths)))


def told(*ratings):
    return Model(CATALOGUE, teaching=teach(CATALOGUE, Verdicts.of(*map(np.array, zip(*ratings, strict=True)))))


def ids(found):
    return [match.game_id for match in found]


@pytest.fixture(scope="module")
def stepping():
    return taught_by(heavier)


@pytest.mark.parametrize("rule", [heavier, shorter, newer])
def test_300_noisy_ratings_teach_a_rule_for_games_never_rated(rule):
    lesson = taught_by(rule).teaching.lesson
    served = UNSEEN.default + lesson.shift(UNSEEN.default, lesson.regressor.predict(UNSEEN))
    assert spearman(served, rule(UNSEEN)) > 0.7 > spearman(UNSEEN.default, rule(UNSEEN))


@pytest.mark.parametrize("rule", [lambda pairs: expit(pairs.default / 2), lambda pairs: 0.5])
def test_experts_who_agree_with_the_default_or_guess_change_nothing(rule):
    model = taught_by(rule)
    assert model.teaching.report["trust"] == 0
    assert similar_games(model, 150, 10) == similar_games(PLAIN, 150, 10)


def test_similar_games_and_the_feed_follow_the_lesson(stepping):
    game = RATED + int(FACTS.weight[RATED:].argmin())
    for find in (lambda model: similar_games(model, game, 10), lambda model: matches(model, {game: 9})):
        before, after = (
            heavier(Pairs.of(CATALOGUE, np.full(10, game), np.array(ids(find(model))))).mean()
            for model in (PLAIN, stepping)
        )
        assert after > before + 0.05
        assert any("Experts" in match.explanation for match in find(stepping))


def test_reasons_add_up(stepping):
    for found in (similar_games(stepping, 5, GAMES), matches(stepping, {5: 9, 6: 8, 7: 2, 150: 9}, GAMES)):
        for match in found:
            assert sum(reason.points for reason in match.reasons) == pytest.approx(match.score, abs=0.01)
    scorer, games = Similar(stepping, [5, 6]), np.arange(7, GAMES)
    sums = [sum(reason.points for reason in reasons) for reasons in scorer.explain(games)]
    assert sums == pytest.approx(scorer.scores[games], abs=0.01)


def test_a_rated_pair_follows_the_experts_mean_up_or_down_and_one_way_only():
    best, *_, worst = ids(similar_games(PLAIN, 1, GAMES))
    model = told((1, worst, 1), (1, worst, 1), (1, worst, 0.9), (1, best, 0.0), (1, best, 0), (1, best, 0.6))
    for found in (similar_games(model, 1, GAMES), matches(model, {1: 9}, GAMES)):
        assert worst in ids(found)[:3]
        assert ids(found).index(best) > GAMES / 2
        reasons = {match.game_id: match.explanation for match in found}
        assert reasons[worst].startswith("3 experts recommend this after Game 1 (+")
        assert "2 of 3 experts advise against this after Game 1 (-" in reasons[best]
    assert similar_games(model, worst, 10) == similar_games(PLAIN, worst, 10)
    assert matches(model, {1: 2}) == matches(PLAIN, {1: 2})


def test_redis_gives_the_answers_that_computing_gives(stepping, settings, redis_url):
    model, settings.REDIS_URL = replace(stepping, label="taught"), None
    computed = [similar_games(model, game, 10) for game in (5, 150)]
    settings.REDIS_URL = redis_url
    similar_sets.write(model)
    assert similar_sets.read(model, 5)
    for game, expected in zip((5, 150), computed, strict=True):
        stored = similar_games(model, game, 10)
        assert [(m.game_id, m.explanation) for m in stored] == [(m.game_id, m.explanation) for m in expected]


@pytest.mark.parametrize("kind", fitting.KINDS_OF_MODEL.values())
def test_every_kind_of_model_survives_saving_and_a_new_game(kind, stepping, tmp_path):
    lesson = stepping.teaching.lesson
    regressor = kind(fitting.fit_linear(TAUGHT, heavier(TAUGHT)), TAUGHT, heavier(TAUGHT))
    model = replace(stepping, teaching=replace(stepping.teaching, lesson=replace(lesson, regressor=regressor)))
    with (path := tmp_path / "build").open("wb") as file:
        archive.save(model, file)
    loaded = archive.load(Model, path)
    assert similar_games(loaded, 150, 10) == similar_games(model, 150, 10)
    grown = CATALOGUE.updated(2, [Entry(GAMES, "New", tags=[30])], [(30, "mechanic", "New")])
    assert len(similar_games(replace(loaded, catalogue=grown), GAMES, 10)) == 10


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_numpy_predicts_what_scikit_learn_does():
    linear, components = fitting.fit_linear(TAUGHT, heavier(TAUGHT)), fitting.fit_components(CATALOGUE)
    seen, unseen = (linear.inputs(pairs).astype(float) for pairs in (TAUGHT, UNSEEN))

    perceptron = MLPRegressor(hidden_layer_sizes=[5], max_iter=20, random_state=0)
    perceptron.fit(components.beside(TAUGHT, seen), heavier(TAUGHT))
    exported = fitting.export_network(components, perceptron).predict(UNSEEN, unseen)
    assert exported == pytest.approx(perceptron.predict(components.beside(UNSEEN, unseen)))

    kernel = Nystroem(gamma=1, n_components=30, random_state=0).fit(seen)
    svr = LinearSVR(random_state=0).fit(kernel.transform(seen), heavier(TAUGHT))
    exported = fitting.export_machine(kernel, svr).predict(UNSEEN, unseen)
    assert exported == pytest.approx(svr.predict(kernel.transform(unseen)))


def test_folds_test_every_pair_once_on_a_game_held_out_whole():
    assert (sum(tested for _, tested in folds(TAUGHT)) == 1).all()
    for trained, tested in folds(TAUGHT):
        assert not np.isin(TAUGHT.enjoyed[tested], [TAUGHT.enjoyed[trained], TAUGHT.suggested[trained]]).any()


def test_ratings_that_are_all_alike_or_all_after_one_game_teach_nothing():
    assert told(*((1, game, game % 2) for game in range(2, 60))).teaching.lesson is None
    assert told(*((game, game + 1, 1.0) for game in range(1, 60))).teaching.lesson is None


def test_chosen_pairs_pin_the_weights_down_better_than_random_ones():
    possible = possible_pairs(CATALOGUE, np.arange(1, RATED), np.random.default_rng(0))
    inputs = fitting.Scaling.of(possible.features).apply(possible.features)

    def doubt(places):
        return np.trace(np.linalg.solve(inputs[places].T @ inputs[places] + np.eye(len(inputs.T)), inputs.T @ inputs))

    chosen = most_telling(possible, possible[np.arange(0)], 40)
    assert len(set(chosen)) == 40
    assert doubt(chosen) < 0.8 * doubt(np.random.default_rng(0).permutation(len(possible))[:40])


@given(st.lists(st.floats(-200, 200), min_size=1, max_size=80))
def test_a_higher_mean_stands_higher_from_last_to_first(rivals):
    points = standing(np.linspace(0, 1, 11), np.array(rivals))
    assert (np.diff(points) > 0).all()
    assert points[0] < min(rivals) <= max(rivals) < points[-1]
