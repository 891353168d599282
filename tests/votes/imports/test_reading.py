import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgrec.shared.errors import Refused
from tests.games.files import item, reply
from tests.votes.imports.files import export, file_of, owned, read, workbook
from votes.imports.reading import MAX_BYTES, read_collection
from votes.imports.reading.entries import MAX_ROWS

ROWS = [
    (1, {"objectname": "Reiher", "originalname": "Héron", "rating": 7.5, "numplays": 4, "comment": "a\nb"}),
    (2, {"own": 0, "wishlist": 1, "weight": 1, "avgweight": 3.25, "year": 2021, "yearpublished": 1999}),
]
LINK = "https://boardgamegeek.com"


def gist(entries):
    return [(entry.title, entry.bgg_id, entry.says, entry.facts) for entry in entries]


def named(content):
    return [(entry.title, entry.bgg_id) for entry in read(content)]


def test_an_export_is_read_by_bggs_meanings():
    assert gist(read(export(*ROWS))) == [
        ("Héron", 1, {"owned": True, "wishlist": False, "rating": 7.5, "plays": 4}, {}),
        ("Game 2", 2, {"owned": False, "wishlist": True, "plays": 0}, {"year": 1999, "weight": 3.25}),
    ]


@pytest.mark.parametrize(
    "content",
    [
        export(*ROWS, delimiter=";").replace("7.5", "7,5").encode("cp1252"),
        export(*ROWS, delimiter="\t").encode("utf-16"),
        f"My games\n\n{export(*ROWS)},,,\n".encode("utf-8-sig"),
        gzip.compress(export(*ROWS).encode()),
    ],
    ids=["semicolons", "utf-16", "title", "gzip"],
)
def test_an_export_saved_another_way_reads_the_same(content):
    assert gist(read(content)) == gist(read(export(*ROWS)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_xml_is_read_whatever_it_was_saved_as(encoding):
    items = [owned(1, "Reiher", 8, more="<originalname>Héron</originalname>"), owned(2, "Tome", subtype="rpgitem")]
    first, second = read(reply(*items).decode().encode(encoding))
    says = {"owned": True, "wishlist": False, "rating": 8, "plays": 3}
    assert gist([first]) == [("Héron", 1, says, {"year": 2020, "min_players": 2})]
    assert (second.refused, second.note) == (True, "It is a rpgitem, not a board game.")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [({"rating": 11}, "from 1 to 10"), ({"numplays": "lots"}, "'lots'"), ({"own": "maybe"}, "not yes or no")],
)
def test_a_bad_row_is_refused_with_its_cause_and_spares_the_rest(cells, cause):
    bad, good = read(export((1, cells), (2, {})))
    assert (bad.refused, bad.bgg_id, good.refused) == (True, 1, False)
    assert cause in bad.note


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Hey, Heron!", [("Hey, Heron!", None)]),
        ("3. Heron (2019)  # lent to Kim", [("Heron", None)]),
        ("Heron Expansion #2", [("Heron Expansion #2", None)]),
        ("1830", [("1830", None)]),
        (f"{LINK}/boardgame/7/grey-heron # reiher", [("Grey Heron", 7)]),
        (f"Reiher - {LINK}/boardgameexpansion/7", [("Reiher", 7)]),
        (f"{LINK}/boardgame/7/a {LINK}/boardgame/8/b", [("A", 7), ("B", 8)]),
        (f"{LINK}/boardgameversion/7/german-edition # Reiher", [("Reiher", None)]),
        ("Our club\nTitle\nHeron", [("Heron", None)]),
        ("# upstairs\nHeron", [("Heron", None)]),
    ],
)
def test_typed_lines(line, expected):
    assert named(line) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [["Spiel", "Wo"], ["Heron", f"{LINK}/boardgame/70"], ["Otter", ""]],
        [["ID", "Játék"], ["70", "Heron"], ["", "Otter"]],
        [["1", "Heron", f"{LINK}/boardgame/70"], ["2", "Otter", ""]],
    ],
    ids=["link under any heading", "id", "no header"],
)
def test_spreadsheets(rows):
    for content in [workbook(*rows), "\n".join(";".join(row) for row in rows)]:
        assert named(content) == [("Heron", 70), ("Otter", None)]


def test_a_running_number_is_not_a_bgg_id():
    collection = read_collection(file_of("ID,Name\n1,Heron\n2,Otter\n4,Moth"))
    assert [entry.bgg_id for entry in collection.entries] == [None] * 3
    assert "counts the rows" in collection.notice


def test_ratings_that_may_be_stars_are_asked_about():
    stars = "Title,Rating\nHeron,5\nOtter,3.5"
    with pytest.raises(Refused, match="out of 5 or out of 10"):
        read(stars)
    assert [entry.says["rating"] for entry in read(stars, "5")] == [10, 7]
    assert [entry.says["rating"] for entry in read(stars, "10")] == [5, 3.5]


def test_everyones_averages_are_not_taken_for_votes():
    collection = read_collection(file_of("Title,Rating\nHeron,7.2318\nOtter,6.87"))
    assert [entry.says for entry in collection.entries] == [{}, {}]
    assert "averages" in collection.notice


def test_comments_give_shelf_locations_only_where_most_are_shelf_codes():
    codes = read(export((1, {"comment": "04-2\nlid torn"}), (2, {"comment": "B7"}), (3, {"comment": "fun"})))
    assert [entry.says.get("location") for entry in codes] == ["04-2", "B7", None]
    prose = read(export((1, {"comment": "3-4"}), (2, {"comment": "fun"})))
    assert not any("location" in entry.says for entry in prose)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "", "no games"),
        (lambda: "Title,Rating\n", "no games"),
        (lambda: b"x" * (MAX_BYTES + 1), "32 MB"),
        (lambda: gzip.compress(b"x\n" * 5_000_000), "bomb"),
        (lambda: "Heron\n" * (MAX_ROWS + 1), "20,000 rows"),
        (lambda: "Title,Own\n" + "Heron,1\n" * (MAX_ROWS + 1), "20,000 rows"),
        (lambda: reply(*['<item objectid="1"/>'] * (MAX_ROWS + 1)), "20,000 rows"),
        (lambda: "\n" * 300_000, "lines"),
        (lambda: "<items>" + "<a>" * 5000, "broken or unsafe"),
        (lambda: f'<!DOCTYPE items [<!ENTITY a "b">]><items>{owned(1, "&a;")}</items>', "DOCTYPE"),
        (lambda: "<message>Try again later</message>", "Try again later"),
        (lambda: reply(item(1, "Heron")), "not a collection"),
        (lambda: "%PDF-1.7", "not a list of games"),
    ],
)
def test_refusals_name_their_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        read(make())


PIECES = ["title", "id", "rating", "own", ",", ";", "\t", "\n", '"', "#", "7", "1e99", "²", "é", "\0", " ", "<"]


@given(st.lists(st.sampled_from([*PIECES, f"{LINK}/boardgame/", "(2019)", "9" * 30]), max_size=40).map("".join))
def test_any_text_gives_storable_entries_or_a_refusal(text):
    with suppress(Refused):
        for entry in read(text):
            assert entry.refused or entry.title or entry.bgg_id
            assert "\0" not in entry.title + entry.note
            assert entry.bgg_id is None or 0 < entry.bgg_id < 2**31


def test_rows_passed_over_for_a_header_are_mentioned():
    assert "above line 4" in read_collection(file_of("Our games\n\nTitle,Own\nHeron,1")).notice
