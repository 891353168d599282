import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommendations.engine import archive
from recommendations.engine.facts import Entry
from recommendations.engine.feed import Wishes
from recommendations.engine.model import Model
from tests.recommendations.engine.planted import (
    FAMILY,
    PARTY,
    SIZE,
    WAR,
    advice,
    camp,
    catalogue_of,
    matches,
    offered,
    trained,
    two_camps,
)  # fmt: skip

HEXES, WORDS, TILES = 1, 2, 3
TAGS = [(HEXES, "mechanic", "Hexes"), (WORDS, "mechanic", "Words"), (TILES, "mechanic", "Tiles")]
histories = st.dictionaries(st.integers(1, SIZE + 5), st.integers(1, 10), max_size=40)


def tagged_entries():
    for games, tag, weight in [(WAR, HEXES, 4), (PARTY, WORDS, 1), (FAMILY, TILES, 2)]:
        for game in games:
            yield Entry(game, f"Game {game}", tags=[tag], weight=weight, ratings_count=2000, average=7, year=2015)


@pytest.fixture(scope="module")
def club():
    return trained(two_camps())


@pytest.fixture(scope="module")
def day_one():
    return Model(catalogue_of(tagged_entries(), TAGS))


@pytest.fixture(scope="module")
def tagged_club(day_one):
    return trained(two_camps(), day_one.catalogue)


@pytest.fixture(params=["club", "day_one", "tagged_club"], scope="module")
def model(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("kind", [WAR, PARTY])
def test_three_votes_bring_the_rest_of_their_kind(model, kind):
    assert set(offered(model, dict.fromkeys(kind[:3], 9))) <= set(kind[3:])


@given(votes=histories, discovery=st.sampled_from([0, 0.5, 1]))
def test_reasons_add_up_and_scores_descend_for_any_history(model, votes, discovery):
    found = matches(model, votes, discovery=discovery)
    assert not {match.game_id for match in found} & set(votes)
    for match in found:
        assert sum(reason.points for reason in match.reasons) == pytest.approx(match.score, abs=0.01)
    assert (np.diff([match.score for match in found]) <= 1e-4).all()


def test_the_votes_named_in_a_reason_are_those_that_moved_the_game_most(model):
    votes = {WAR[0]: 9, WAR[1]: 9, FAMILY[0]: 8, FAMILY[1]: 8, PARTY[0]: 8}
    wargames = [match for match in matches(model, votes, 30) if match.game_id in WAR][:5]
    assert wargames
    for match in wargames:
        named = {game for game in votes if f"Game {game} " in f"{match.reasons[0].text} "}
        assert named
        assert named <= set(WAR)

        def score_without(games, target=match.game_id):
            rest = {game: rating for game, rating in votes.items() if game not in games}
            return advice(model, rest).ranking.scores[target]

        assert score_without(named) < score_without(set()) - 1
        assert score_without(named) < score_without(set(FAMILY[: len(named)]))


def test_a_thumb_down_sinks_games_like_it_and_says_so(day_one):
    before = advice(day_one, {FAMILY[0]: 8}).ranking.scores
    person = advice(day_one, {FAMILY[0]: 8, WAR[0]: 4})
    after = person.ranking.scores
    assert after[WAR[1]] - after[PARTY[1]] < before[WAR[1]] - before[PARTY[1]] - 0.5
    assert "Like Game 1, which you voted down" in [reason.text for reason in person.scorer.explain(np.array([2]))[0]]


def test_a_new_release_that_nobody_has_rated_reaches_the_right_feed(tagged_club):
    wargame = Entry(SIZE, "New wargame", tags=[HEXES], weight=4, year=2016, ratings_count=0)
    party_game = Entry(SIZE + 1, "New party game", tags=[WORDS], weight=1, year=2016, ratings_count=0)
    model = replace(tagged_club, catalogue=tagged_club.catalogue.updated(2, [wargame, party_game], TAGS))
    for kind, theirs in [(WAR, wargame), (PARTY, party_game)]:
        assert set(offered(model, dict.fromkeys(kind[:14], 9), 7)) == {*kind[14:], theirs.id}


@pytest.mark.parametrize("rating", [7, 8, 10])
def test_ratings_that_are_all_the_same_still_teach(rating):
    people = [*camp(30, (WAR, rating), noise=0), *camp(30, (PARTY, rating), noise=0)]
    assert set(offered(trained(people), dict.fromkeys(PARTY[:3], rating))) <= set(PARTY)


@pytest.mark.parametrize("people", [[{1: 8}], [{1: 4}], [{1: 8, 2: 9}, {2: 6}], [{1: 4, 2: 4, 3: 4}] * 20])
def test_a_site_with_hardly_any_votes_still_fills_a_feed(people):
    found = matches(trained(people), {1: 8, 5: 3})
    assert len(found) == 10
    assert np.isfinite([match.score for match in found]).all()


def test_the_same_votes_train_the_same_model_which_survives_saving(club, tmp_path):
    first, second = io.BytesIO(), io.BytesIO()
    archive.save(club, first)
    archive.save(trained(two_camps()), second)
    assert first.getvalue() == second.getvalue()
    (path := tmp_path / "build").write_bytes(first.getvalue())
    assert matches(archive.load(Model, path), {1: 9, 21: 3}) == matches(club, {1: 9, 21: 3})


def test_predictions_follow_taste_and_grow_surer_with_votes(club):
    games = np.array([WAR[-1], PARTY[-1]])
    few, many = (
        advice(club, dict.fromkeys(WAR[:n], 9) | dict.fromkeys(PARTY[:n], 3)).predictions(games) for n in (1, 8)
    )
    assert many.ratings == pytest.approx([9, 3], abs=0.7)
    assert (many.deviations < few.deviations).all()


@pytest.fixture(scope="module")
def shop():
    """Game n has 10 × n ratings, and all are alike otherwise."""
    return Model(catalogue_of(Entry(n, f"Game {n}", ratings_count=10 * n, average=7.5) for n in range(1, 401)))


def test_discovery_trades_fame_for_hidden_gems(shop):
    votes = dict.fromkeys(range(200, 212), 8)
    assert max(offered(shop, votes, discovery=1)) < min(offered(shop, votes))


def test_a_newcomer_gets_classics_and_a_seasoned_voter_everything(shop):
    assert shop.positive_votes[offered(shop, {400: 8}, 400)].min() >= 500
    assert 1 in offered(shop, dict.fromkeys(range(390, 400), 8), 400)


def test_a_chosen_threshold_holds_either_way(shop):
    assert shop.positive_votes[offered(shop, {}, 400, Wishes(threshold=15))].min() == 15
    assert len(offered(shop, {}, 400, Wishes(threshold=0))) == 400
    assert offered(shop, {}, 400, Wishes(untested=True)) == [1]


def test_the_automatic_threshold_never_empties_a_feed():
    assert offered(Model(catalogue_of([Entry(1, ratings_count=0), Entry(2)])), {2: 8}) == [1]


def test_other_editions_of_a_voted_game_stay_out_and_play_again_brings_the_liked():
    model = Model(catalogue_of([Entry(1), Entry(2, edition_of=[1]), Entry(3), Entry(4)]))
    assert offered(model, {1: 9, 4: 3}) == [3]
    assert set(offered(model, {1: 9, 4: 3}, wishes=Wishes(all_editions=True))) == {2, 3}
    assert offered(model, {1: 9, 4: 3}, wishes=Wishes(again=True)) == [1]
