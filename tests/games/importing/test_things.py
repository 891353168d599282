import contextlib
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgrec.shared.errors import Refused
from games.importing.values import prose
from tests.games.files import alternate, item, link, read, reply, statistics, tag


def record(*parts, **values):
    [only] = read(reply(item(7, "Heron", *parts, **values)))
    return only


def results(answers, attribute=""):
    rows = "".join(f'<result level="16" value="{value}" numvotes="{n}"/>' for value, n in answers.items())
    return f"<results {attribute}>{rows}</results>"


def test_an_item_gives_its_facts_tags_and_titles():
    heron = record(
        alternate("Reiher"),
        tag("mechanic", "Drafting"),
        tag("designer", "(Uncredited)"),
        tag("artist", "A Painter"),
        "<thumbnail>//example.org/small.png</thumbnail><image>javascript:alert(1)</image>",
        statistics(rankings=["familygames", "cgs", "amiga"]),
        yearpublished=-2200,
        minplayers=2,
        playingtime=55,
    )
    assert (heron.bgg_id, heron.name, heron.titles) == (7, "Heron", ["Reiher"])
    assert {kind: names for kind, names in heron.tags.items() if names} == {
        "mechanic": ["Drafting"],
        "type": ["Family", "Customizable"],
    }
    assert heron.values == {
        "is_expansion": False,
        "thumbnail_url": "https://example.org/small.png",
        "year": -2200,
        "min_players": 2,
        "min_minutes": 55,
        "max_minutes": 55,
        "ratings_count": 100,
        "average": 7.5,
        "weight": 2.5,
        "rank": 10,
    }


def test_zero_and_words_mean_unknown():
    heron = record(statistics(0, "N/A", 0, "Not Ranked"), yearpublished=0, minplayers=0, playingtime=0, minage=0)
    assert heron.values == {"is_expansion": False, "ratings_count": 0}


def test_an_unranked_game_keeps_its_weight_and_mechanics():
    heron = record(tag("mechanic", "Drafting"), statistics(rank="Not Ranked", weight=3.1))
    assert (heron.values["weight"], heron.tags["mechanic"]) == (3.1, ["Drafting"])


def test_times_the_wrong_way_round_are_swapped():
    values = record(minplaytime=90, maxplaytime=30).values
    assert (values["min_minutes"], values["max_minutes"]) == (30, 90)


def test_polls_keep_the_rows_that_have_votes():
    players = (
        results({"Best": 0}, 'numplayers="1"')
        + results({"Best": 8, "Recommended": 3, "Not Recommended": 1}, 'numplayers="4"')
        + results({"Not Recommended": 9}, 'numplayers="4+"')
    )
    text = results({"No necessary in-game text": 3, "Moderate in-game text": 2, "Unplayable in another": 2})
    values = record(
        f'<poll name="suggested_numplayers">{players}</poll>',
        f'<poll name="suggested_playerage">{results({"6": 0, "8": 2, "21 and up": 1})}</poll>',
        f'<poll name="language_dependence">{text}</poll>',
    ).values
    assert values["player_poll"] == {"4": [8, 3, 1], "4+": [0, 0, 9]}
    assert values["age_poll"] == {"8": 2, "21": 1}
    assert values["text"] == 3


def test_links_keep_their_direction():
    links = record(
        link("expansion", 1, inbound=True),
        link("expansion", 2),
        link("implementation", 3, inbound=True),
        link("compilation", 4, inbound=True),
        link("implementation", 5),
        link("integration", 6),
    ).links
    assert links == {"expands": [1], "expansions": [2], "edition_of": [3, 4], "editions": [5]}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Gl&amp;#195;&amp;#188;ck", "Glück"),
        ("a&amp;#226;&amp;#128;&amp;#148;b", "a—b"),
        ("caf&amp;eacute; caf&amp;#233;&amp;#10;&amp;#10;&amp;#10;two", "café café\n\ntwo"),
        ("R&amp;D, cut&amp;copy, &lt;3", "R&D, cut&copy, <3"),
    ],
)
def test_descriptions_are_unescaped(written, meant):
    assert record(f"<description>{written}</description>").values["description"] == meant


@given(st.text(st.characters(categories=["L"]), min_size=1))
def test_any_text_survives_being_escaped_byte_by_byte(text):
    assert prose("".join(f"&#{byte};" for byte in text.encode())) == text


@given(st.text(st.sampled_from("0123456789.-+einfa_ ²"), max_size=14))
def test_any_number_gives_a_record_or_a_problem(text):
    assert len(read(reply(item(7, "Heron", statistics(weight=escape(text)), minage=text)))) == 1


@given(st.data())
def test_damaged_xml_is_read_or_refused(data):
    content = bytearray(reply(item(7, "Heron", tag("mechanic", "Dice"), link("expansion", 2), statistics())))
    content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    with contextlib.suppress(Refused):
        assert len(read(bytes(content))) <= 1


def test_printings_inside_an_item_are_not_games():
    assert record(f"<versions>{item(9, 'First printing', kind='boardgameversion')}</versions>").bgg_id == 7


def test_bad_items_are_placed_and_spare_the_rest():
    *problems, good = read(
        reply(
            item(1, "Heron", minplayers="two"),
            "<item><error message='Invalid Item'/></item>",
            item(3, "Sleeves", kind="boardgameaccessory"),
            item(4, "Stork", statistics(weight=9)),
            item(5, "Crane"),
        )
    )
    assert good.name == "Crane"
    assert [problem.place for problem in problems] == [f"file, line {line}" for line in (2, 3, 4, 5)]
    for problem, cause in zip(problems, ["two", "Invalid Item", "accessory", "weight is 9"], strict=True):
        assert cause in problem.cause


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<error><message>Rate limit exceeded.</message></error>", "Rate limit"),
        ('<items totalitems="1"><item objectid="1"/></items>', "collection"),
        ("<items><item>" + "<a/>" * 1_200_000, "without a complete"),
        ("<items>" + "<a>" * 5000, "broken"),
    ],
    ids=["error", "collection", "endless", "deep"],
)
def test_other_xml_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        read(content)


def test_entities_that_multiply_are_refused():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(Refused, match=r"unsafe|DOCTYPE"):
        read(f'<!DOCTYPE items [<!ENTITY e0 "ha">{entities}]><items>{item(1, "A", minage="&e9;")}</items>')


def test_an_entity_cannot_read_a_file(tmp_path):
    (private := tmp_path / "private").write_text("private")
    game = item(1, "Heron", "<description>&file;</description>")
    with pytest.raises(Refused, match="DOCTYPE"):
        read(f'<!DOCTYPE items [<!ENTITY file SYSTEM "{private.as_uri()}">]><items>{game}</items>')
