import pytest

from bgrec.shared.errors import Refused
from tests.games.factories import make_game
from tests.votes.friends.factories import make_friend
from votes.friends import befriending
from votes.friends.models import FriendRequest, Friendship
from votes.friends.notes import friends_notes


@pytest.fixture
def ben(django_user_model):
    return django_user_model.objects.create_user("ben")


def test_a_friendship_takes_a_link_and_both_peoples_word(client, member, ben):
    client.force_login(ben)
    client.post(f"/friends/add/{befriending.link_of(member).token}/")
    answer = f"/friends/requests/{FriendRequest.objects.get().pk}/"
    client.post(answer, {"accept": ""})
    assert not Friendship.objects.exists()
    client.force_login(member)
    client.post(answer, {"accept": ""})
    assert list(Friendship.objects.values_list("shares_votes", flat=True)) == [False, False]
    assert not FriendRequest.objects.exists()


def test_asking_each_other_is_agreeing_and_asking_again_does_nothing(member, ben):
    for asker, asked in [(ben, member), (ben, member), (member, ben), (ben, member)]:
        befriending.ask(asker, befriending.link_of(asked))
    assert (Friendship.objects.count(), FriendRequest.objects.count()) == (2, 0)
    with pytest.raises(Refused, match="your own"):
        befriending.ask(ben, befriending.link_of(ben))


def test_neither_a_name_nor_a_replaced_link_leads_to_a_member(client, member, ben):
    old = befriending.link_of(member).token
    befriending.renew_link(member)
    client.force_login(ben)
    assert {client.get(f"/friends/add/{token}/").status_code for token in (old, "ada", member.pk)} == {404}


def test_other_peoples_friendships_and_requests_are_not_found(client, member, ben):
    theirs = make_friend(member, "cy", shares=False)
    asked = befriending.ask(theirs.user, befriending.link_of(ben))
    client.force_login(member)
    assert client.post(f"/friends/{theirs.pk}/", {"share": "true"}).status_code == 404
    assert client.post(f"/friends/requests/{asked.pk}/", {"accept": ""}).status_code == 404


@pytest.mark.parametrize("change", [{"share": "false"}, {"remove": ""}])
def test_votes_are_private_again_at_once(client, member, change):
    game = make_game("Harbour")
    theirs = make_friend(member, "cy", {game: 8})
    assert friends_notes(member, [game.pk]) == {game.pk: "Your friend cy likes this"}
    client.force_login(theirs.user)
    client.post(f"/friends/{theirs.pk}/", change)
    assert friends_notes(member, [game.pk]) == {}


def test_notes_count_only_shared_likes(member):
    game = make_game("Harbour")
    make_friend(member, "cy", {game: 8})
    make_friend(member, "di", {game: 7})
    assert friends_notes(member, [game.pk])[game.pk] == "Both of your friends like this"
    make_friend(member, "ed", {game: 9}, shares=False)
    make_friend(member, "flo", {game: 6})
    assert friends_notes(member, [game.pk])[game.pk] == "Your friends cy and di like this"
