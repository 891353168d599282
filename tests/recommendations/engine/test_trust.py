import numpy as np

from recommendations.engine.trust import trusted
from tests.recommendations.engine.planted import FAMILY, PARTY, WAR, camp, matrix, two_camps

UNKNOWN = 60


def kept(established, new):
    votes = trusted(matrix(established + new), np.arange(len(established) + len(new)) >= len(established))
    return votes.toarray()[: len(established)], votes.toarray()[len(established) :]


def test_new_accounts_voting_alike_teach_as_one():
    script = dict.fromkeys([*WAR[:8], UNKNOWN], 10)
    _, new = kept(two_camps(10), [script | {PARTY[n % 20]: 8} for n in range(50)])
    assert np.count_nonzero(new[:, UNKNOWN]) == 1


def test_beside_a_large_crowd_disguised_accounts_get_two_votes_on_an_unknown_game():
    disguised = [votes | {UNKNOWN: 10} for votes in camp(50, (WAR, 7), (PARTY, 7), share=0.3, noise=3)]
    crowd = camp(1000, (WAR, 8), (PARTY, 7))
    established, new = kept(crowd, disguised)
    assert np.count_nonzero(new[:, UNKNOWN]) == 2
    assert np.count_nonzero(new[:, WAR[0]]) == sum(WAR[0] in votes for votes in disguised)
    assert (established == matrix(crowd).toarray()).all()


def test_a_new_club_of_different_people_keeps_its_votes():
    people = camp(50, (WAR, 8), (PARTY, 6), (FAMILY, 7), share=0.3, noise=2)
    assert (kept([], people)[1] == matrix(people).toarray()).all()
