import numpy as np
import pytest

from recommendations.engine.history import History
from recommendations.engine.kindred import fit_panel
from tests.recommendations.engine.planted import (
    FAMILY,
    PARTY,
    WAR,
    advice,
    banned,
    camp,
    matches,
    matrix,
    offered,
    trained,
    two_camps,
)  # fmt: skip

GOOD, BAD = WAR[:14], WAR[14:]
SUB_GENRE, THE_REST = WAR[:7], WAR[7:]


@pytest.fixture(scope="module")
def club():
    return trained(two_camps(60))


def test_thumbs_down_clear_away_a_kind_and_leave_neutral_games(club):
    votes = {PARTY[0]: 4, PARTY[1]: 4, WAR[0]: 8, WAR[1]: 8}
    assert banned(club, votes) == set(PARTY[2:])
    assert set(offered(club, votes, 60)) == {*WAR[2:], *FAMILY}
    bans = advice(club, votes).bans
    assert set(bans.causes) <= set(PARTY[:2])
    assert not bans.for_quality.any()


def test_thumbs_alone_ban_too():
    thumbs = [{game: 8 if rating >= 7 else 4 for game, rating in votes.items()} for votes in two_camps(60)]
    assert banned(trained(thumbs), {PARTY[0]: 4, PARTY[1]: 4, WAR[0]: 8, WAR[1]: 8}) == set(PARTY[2:])


def test_nothing_is_banned_without_a_thumb_down_or_against_a_pardon(club):
    assert not banned(club, {WAR[0]: 9, PARTY[0]: 6})
    assert banned(club, {PARTY[0]: 4, PARTY[1]: 4, WAR[0]: 8}, pardoned=[PARTY[5]]) == set(PARTY[2:]) - {PARTY[5]}


def test_an_unlucky_first_vote_leaves_most_of_the_genre(club):
    assert 0 < len(banned(club, {WAR[0]: 4})) <= len(WAR) / 2


def test_a_ban_lifts_once_my_likes_match_the_fans(club):
    votes = {PARTY[0]: 4}
    assert banned(club, votes)
    assert not banned(club, votes | dict.fromkeys(PARTY[1:5], 9))


def test_a_ban_lifts_once_people_like_me_come_to_like_the_game():
    votes, crossover = {PARTY[0]: 4, PARTY[1]: 4, **dict.fromkeys(WAR[:4], 9)}, PARTY[-1]
    people = two_camps(60)
    assert crossover in banned(trained(people), votes)
    converted = [theirs | {crossover: 7} for theirs in people[:60]]
    assert banned(trained(converted + people[60:]), votes) == set(PARTY[2:-1])


def test_a_bad_game_in_a_kind_that_i_love_takes_only_the_other_bad_ones():
    model = trained(
        [*camp(60, (WAR, 9), (PARTY, 6)), *camp(60, (GOOD, 9), (BAD, 3), (PARTY, 6)), *camp(120, (WAR, 3), (PARTY, 8))]
    )
    votes = {**dict.fromkeys(GOOD[:4], 9), BAD[0]: 3}
    assert banned(model, votes) == set(BAD[1:])
    assert advice(model, votes).bans.for_quality.all()


def test_a_sub_genre_that_i_love_survives_inside_a_genre_that_i_hate():
    model = trained(
        [
            *camp(60, (WAR, 9), (PARTY, 6)),
            *camp(60, (SUB_GENRE, 9), (THE_REST, 3), (PARTY, 7)),
            *camp(120, (WAR, 3), (PARTY, 8)),
        ]
    )
    votes = dict.fromkeys(THE_REST[:3], 3) | dict.fromkeys(SUB_GENRE[:3], 9)
    assert banned(model, votes) == set(THE_REST[3:])
    assert set(SUB_GENRE[3:]) <= set(offered(model, votes))


def test_a_thumb_up_flags_its_fans_distinctive_favourites(club):
    person = advice(club, {WAR[0]: 8})
    assert set(person.flagged_by(WAR[0])) == set(WAR[1:])
    assert person.flaggers(np.array([WAR[1], FAMILY[0]])).tolist() == [WAR[0], 0]


def verdicts(people, votes):
    history = History.of(votes)
    return fit_panel(matrix(people), 0).verdicts(history.games, history.ratings)


def test_a_reversed_twin_counts_negatively():
    mine = {1: 9, 2: 9, 3: 2, 4: 2}
    said = verdicts([{1: 2, 2: 2, 3: 9, 4: 9, 5: 9, 6: 2}], mine)
    assert said.scores[5] < 0 < said.scores[6]
    assert not said.votes.any()


def test_clashes_and_little_overlap_discount_a_person():
    mine = dict.fromkeys(range(1, 7), 9)
    twin, clasher, stranger = mine | {11: 9}, mine | {1: 2, 12: 9}, {1: 9, 13: 9}
    scores = verdicts([twin, clasher, stranger], mine).scores
    assert scores[11] > scores[12] > scores[13] > 0


def test_someone_who_shares_part_of_my_taste_counts_for_that_part_only():
    crowd = [*camp(30, (WAR, 9)), *camp(30, (PARTY, 9)), *camp(30, (FAMILY, 9))]
    wide = camp(10, (WAR, 9), (PARTY, 9), share=0.9)
    said = verdicts(crowd + wide, dict.fromkeys(WAR[:10], 9))
    assert said.scores[list(WAR[10:])].mean() > 0.1
    assert not said.scores[list(PARTY)].any()


def test_kindred_players_are_counted_only_in_fives(club):
    def told(model):
        return [
            r.text
            for match in matches(model, dict.fromkeys(WAR[:8], 9))
            for r in match.reasons
            if "like you" in r.text.removeprefix("Not much like")
        ]

    assert told(club)
    assert not told(trained(camp(4, (WAR, 9), share=1)))
