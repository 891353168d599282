"""Reading pages of cards as a person would."""

import lxml.html

HTMX = {"HX-Request": "true"}


def read(client, url, **options):
    response = client.get(url, **options)
    assert response.status_code == 200
    return lxml.html.fromstring(response.text or "<p></p>")


def words(element):
    return " ".join(element.text_content().split())


def cards(client, url, within=""):
    """Each card's words by its game's name, in the order of the page."""
    found = read(client, url).cssselect(f"{within} .card")
    return {card.cssselect("h2 a")[0].text: words(card) for card in found}


def vote(client, games, **said):
    for game in games:
        assert client.post(f"/votes/{game.pk}/", said, headers=HTMX).status_code == 200


def names(games):
    return {game.name for game in games}
