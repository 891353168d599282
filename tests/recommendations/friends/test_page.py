from tests.games.factories import make_game
from tests.votes.friends.factories import make_friend
from votes.voting import Member, cast


def test_shared_likes_lead_to_games_and_their_designers(client, member):
    harbour, known, private = (make_game("Harbour", designers=["Ines Wood"]), make_game("Known"), make_game("Private"))
    prototype = make_game("Prototype", status="unlisted")
    make_game("Orchard", designers=["Ines Wood"])
    cast(Member(member), known.pk, thumb=1)
    make_friend(member, "cy", {harbour: 9, known: 9, prototype: 9})
    make_friend(member, "di", {private: 9, known: 9}, shares=False)
    client.force_login(member)
    page = client.get("/friends/").context
    assert [(card.name, card.note) for card in page["favourites"]] == [("Harbour", "Your friend cy likes this")]
    assert [(c.name, c.note) for c in page["same_designers"]] == [("Orchard", "By Ines Wood, who made Harbour")]
    assert [comparison.shared for _, comparison in page["friends"]] == [1, 0]


def test_the_feed_and_a_games_page_say_that_friends_like_it(client, member):
    harbour = make_game("Harbour")
    cast(Member(member), make_game("Known").pk, thumb=1)
    for name in ("cy", "di"):
        make_friend(member, name, {harbour: 9})
    client.force_login(member)
    for url in ("/feed/", f"/games/{harbour.pk}/"):
        assert "Both of your friends like this" in client.get(url).text
