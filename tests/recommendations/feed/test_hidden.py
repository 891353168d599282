import re

from tests.recommendations.engine.planted import PARTY, WAR, camp
from tests.recommendations.pages import HTMX, cards, names, read, vote, words
from tests.recommendations.sites import plant_games, plant_ratings, train


def effect(client, game):
    return read(client, f"/games/{game.pk}/effect/", headers=HTMX)


def test_a_thumb_down_says_what_it_hid_and_undoing_it_brings_them_back(client, club):
    vote(client, club.war[:2], thumb=1)
    vote(client, club.party[:1], thumb=-1)
    said = effect(client, club.party[0])
    hidden = cards(client, said.cssselect("a")[0].get("href"))
    assert f"That hid {len(hidden)} other games" in words(said)
    assert set(hidden) <= names(club.party)
    assert all(f"Fans of {club.party[0].name} love this" in card for card in hidden.values())

    vote(client, club.party[1:2], thumb=-1)
    more = int(re.search(r"hid (\d+)", words(effect(client, club.party[1])))[1])
    assert len(cards(client, "/hidden/")) == len({*hidden} - {club.party[1].name}) + more

    vote(client, club.party[:2], undo=1)
    assert "Nothing is hidden" in words(read(client, "/hidden/"))


def test_show_it_anyway_lifts_one_ban_until_it_is_undone(anyone, club):
    vote(anyone, club.war[:2], thumb=1)
    vote(anyone, club.party[:2], thumb=-1)
    game = club.party[5]

    def in_feed():
        return {name for page in (1, 2) for name in cards(anyone, f"/feed/?page={page}")} & names(club.party)

    assert not in_feed()
    assert "Hidden from your lists" in words(read(anyone, game.get_absolute_url()))
    assert not names(club.party) & set(cards(anyone, game.get_absolute_url())) - names(club.party[:2])
    anyone.post(f"/games/{game.pk}/pardon/", {"choice": "show"})
    assert in_feed() == set(cards(anyone, "/hidden/?show=pardoned")) == {game.name}
    anyone.post(f"/games/{game.pk}/pardon/", {"choice": "undo"})
    assert not in_feed()


def test_a_thumb_up_shows_what_its_fans_love_with_or_without_scripts(signed_in, club):
    vote(signed_in, club.war[:1], thumb=1)
    flagged = {link.text for link in effect(signed_in, club.war[0]).cssselect("a")}
    assert len(flagged) == 3
    assert flagged <= names(club.war[1:])
    page = club.family[0].get_absolute_url()

    response = signed_in.post(f"/votes/{club.party[0].pk}/", {"thumb": -1, "next": page}, follow=True)
    assert response.redirect_chain[-1][0] == page
    assert re.search(r"That hid \d+ other games", response.text)
    assert 'name="undo"' in response.text


def test_a_bad_game_of_a_loved_kind_is_hidden_in_other_words(signed_in):
    games, good, bad = plant_games(), WAR[:14], WAR[14:]
    fans, picky = camp(60, (WAR, 9), (PARTY, 6)), camp(60, (good, 9), (bad, 3), (PARTY, 6))
    plant_ratings([*fans, *picky, *camp(120, (WAR, 3), (PARTY, 8))])
    train()
    vote(signed_in, [games[number] for number in good[:5]], rating=9)
    vote(signed_in, [games[number] for number in bad[:2]], rating=3)
    hidden = cards(signed_in, "/hidden/")
    assert hidden
    assert all("Your kind of game, but your fellow critics" in card for card in hidden.values())
