import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgrec.shared.text import normalise
from games.curation import set_status, stamp
from games.models import Game
from games.search import search_tags, search_titles, title_index, titles
from games.search.index import EXACT, Entry, Index
from tests.games.factories import make_game


def found(text, limit=10):
    return [Game.objects.get(pk=pk).name for pk in search_titles(text, limit)]


@pytest.fixture
def catalogue(db):
    wingspan = make_game("Wingspan", ratings_count=800, titles=["Flügelschlag", "Na skrzydłach", "展翅翱翔"])
    make_game("Wingspan: Oceania", ratings_count=900, expands=[wingspan], titles=["Flügelschlag: Ozeanien"])
    catan = make_game("CATAN", ratings_count=1000, titles=["Die Siedler von Catan"])
    make_game("Siedler von Catan: Seefahrer", ratings_count=990, expands=[catan])
    make_game("Memoir '44", ratings_count=300)
    make_game("Éclipse", ratings_count=2)
    make_game("Eclipse: Second Dawn", ratings_count=500)
    make_game("Axis & Allies")
    make_game("Ticket to Ride", ratings_count=700)
    make_game("???")


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Flügelschlag", "Wingspan"),
        ("FLUGELSCHLAG", "Wingspan"),
        ("fluegelschlag", "Wingspan"),
        ("skrzydlach", "Wingspan"),
        ("翱翔", "Wingspan"),
        ("wingspna", "Wingspan"),
        ("wingsap", "Wingspan"),
        ("wing span", "Wingspan"),
        ("span", "Wingspan"),
        ("siedler von catan", "CATAN"),
        ("katan", "CATAN"),
        ("memoir 44", "Memoir '44"),
        ("eclipse", "Éclipse"),
        ("eclip", "Eclipse: Second Dawn"),
        ("dawn second", "Eclipse: Second Dawn"),
        ("axis and allies", "Axis & Allies"),
        ("tickt to rid", "Ticket to Ride"),
        ("ticket tojride", "Ticket to Ride"),
        ("???", "???"),
    ],
)
def test_the_right_game_comes_first(catalogue, text, first):
    assert found(text)[0] == first


def test_a_base_game_precedes_its_expansions_and_appears_once(catalogue):
    assert found("flügel") == ["Wingspan", "Wingspan: Oceania"]
    assert found("wing", limit=1) == ["Wingspan"]


@pytest.mark.parametrize("text", ["", "  ", "%", "\0", "zzzzzz", "q " * 5000])
def test_nonsense_finds_nothing(catalogue, text):
    assert found(text) == []


def test_edits_show_at_once_without_a_rebuild(catalogue):
    main = title_index().main
    stamp(Game.objects.filter(name="Éclipse"), name="Corona")
    set_status(Game.objects.filter(name="Memoir '44"), Game.Status.RETIRED)
    make_game("Ticket to Walk", ratings_count=5000)
    assert (found("corona"), found("eclipse"), found("memoir")) == (["Corona"], ["Eclipse: Second Dawn"], [])
    assert found("ticket") == ["Ticket to Walk", "Ticket to Ride"]
    assert title_index().main is main


def test_many_changes_show_at_once_while_a_thread_rebuilds(transactional_db, monkeypatch):
    monkeypatch.setattr(titles, "MAX_RECENT", 1)
    make_game("Heron")
    title_index()
    set_status(Game.objects.all(), Game.Status.RETIRED)
    make_game("Heron Pond")
    assert found("heron") == ["Heron Pond"]
    for thread in threading.enumerate():
        if thread.name == "title-index":
            thread.join()
    assert title_index().built_at == title_index().revision
    assert found("herno pond") == ["Heron Pond"]


@given(st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=8))
def test_any_title_finds_itself_exactly(names):
    index = Index(Entry(1, number, name) for number, name in enumerate(names))
    for number, name in enumerate(names):
        assert (EXACT, -1, number) in index.search(name, len(names))


@given(st.text("abcxyzж", min_size=5, max_size=14), st.data())
def test_any_one_typo_is_forgiven(title, data):
    at = data.draw(st.integers(0, len(title) - 2))
    slip = data.draw(st.sampled_from([title[at + 1], "q" + title[at + 1], title[at + 1] + title[at]]))
    assert Index([Entry(1, 7, title)]).search(title[:at] + slip + title[at + 2 :], 1)


@pytest.mark.parametrize(
    ("text", "plain"),
    [("Memoir ’44", "memoir 44"), ("Łódź™: Große Øre", "lodz grosse ore"), ("ドミニオン", "ドミニオン")],
)
def test_normalising_drops_case_accents_and_punctuation(text, plain):
    assert normalise(text) == plain


def test_tags_come_exact_first_then_most_used(db):
    make_game("Heron", mechanics=["Rolling Dice", "Dice", "Dice Drafting"], designers=["Zoë Dicey"])
    make_game("Stork", mechanics=["Rolling Dice", "Prejudice"])
    assert [tag.name for tag in search_tags("DICE", ["mechanic"], 5)] == ["Dice", "Rolling Dice", "Dice Drafting"]
    assert [tag.name for tag in search_tags("zoe di")] == ["Zoë Dicey"]
