import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgrec.shared.errors import Refused
from games.models import Origin
from tests.games.files import read


def table(*rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, dict.fromkeys(column for row in rows for column in row))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def test_the_dump_of_ranks():
    heron, nest = read(
        "id,name,yearpublished,rank,bayesaverage,average,usersrated,is_expansion,cgs_rank,wargames_rank\n"
        "7,Heron,2018,1,8.4,8.5,538,0,,2\n8,Heron: Nest,0,0,0,0,0,1,,\n"
    )
    assert heron.origin == Origin.RANKING
    assert heron.tags == {"type": ["Wargame"]}
    assert [heron.values[name] for name in ("year", "rank", "bayes_average", "average")] == [2018, 1, 8.4, 8.5]
    assert nest.values == {"is_expansion": True, "ratings_count": 0}


def test_semicolons_decimal_commas_and_commas_in_a_mechanic():
    [heron] = read(
        "\ufeffID;Name;Year Published;Min Players;Play Time;Rating Average;"
        "Complexity Average;Mechanics;Domains\n"
        "7;Heron;2017;1;110;8,79;3,86;I Cut, You Choose, Worker Placement, "
        "Worker Placement, Different Worker Types;Children's Games, Wargames\n"
    )
    assert [heron.values[name] for name in ("average", "weight", "max_minutes")] == [8.79, 3.86, 110]
    assert heron.tags == {
        "mechanic": ["I Cut, You Choose", "Worker Placement", "Worker Placement, Different Worker Types"],
        "type": ["Children's", "Wargame"],
    }


@pytest.mark.parametrize(
    "poll",
    [
        "[{'@numplayers': '2', 'result': [{'@value': 'Best', '@numvotes': '5'}]}, {'@numplayers': '2+'}]",
        "[OrderedDict([('@numplayers', '2'), ('result', [OrderedDict([('@value', 'Best'), ('@numvotes', '5')])])])]",
    ],
)
def test_details_with_python_literals(poll):
    row = {
        "": 0,
        "type": "boardgameexpansion",
        "id": 7,
        "primary": "Heron",
        "alternate": "['Reiher', \"L'Héron\"]",
        "description": "Wade.&#10;Fish.",
        "boardgamedesigner": "['Ann Bird, Jr.']",
        "boardgamefamily": "NA",
        "suggested_num_players": poll,
        "Board Game Rank": "Not Ranked",
        "War Game Rank": "12.0",
    }
    [heron] = read(table(row))
    assert heron.titles == ["Reiher", "L'Héron"]
    assert heron.tags == {"designer": ["Ann Bird, Jr."], "family": [], "type": ["Wargame"]}
    assert heron.values == {"is_expansion": True, "description": "Wade.\nFish.", "player_poll": {"2": [5, 0, 0]}}


def test_ratings_for_each_game():
    [heron] = read(
        "num,id,name,year,rank,average,bayes_average,users_rated,url,thumbnail\n"
        "105,7,Heron,2008,106,7.59,7.487,1089,/boardgame/7,https://example.org/7.png\n"
    )
    assert (heron.bgg_id, heron.values["ratings_count"], heron.values["bayes_average"]) == (7, 1089, 7.487)
    assert heron.values["thumbnail_url"] == "https://example.org/7.png"


def test_reimplementations_named_at_both_ends_lead_from_the_later_game():
    games = [(1, "Heron", 2020, ["Stork"]), (2, "Stork", 1990, ["Heron"]), (3, "Stork", 1950, [])]
    columns = ["id", "primary", "yearpublished", "boardgameimplementation"]
    records = read(table(*(dict(zip(columns, game, strict=True)) for game in games)))
    assert [record.links for record in records] == [{"edition_of": [2]}, {}, {}]


def test_bad_rows_are_placed_and_spare_the_rest():
    *problems, good = read(
        "id,name,year,boardgamemechanic\n1,Heron,soon,\n2,,2000,\n3,Stork,2000,[oops\n4,A,1,b,c\n5,Crane,2001,\n"
    )
    assert good.name == "Crane"
    assert [problem.place for problem in problems] == [f"file, line {line}" for line in (2, 3, 4, 5)]
    for problem, cause in zip(problems, ["year: 'soon'", "no name", "not a list", "more cells"], strict=True):
        assert cause in problem.cause


def test_a_file_of_peoples_ratings_is_refused():
    with pytest.raises(Refused, match="import_ratings"):
        read(",user,rating,comment,ID,name\n0,ada,9,,7,Heron\n")


@given(st.lists(st.from_regex(r"[A-Zé][a-z,'\"\[\]]{0,8}", fullmatch=True), min_size=1))
def test_any_list_of_names_is_read_back(names):
    [heron] = read(table({"id": 7, "name": "Heron", "boardgamedesigner": repr(names)}))
    assert heron.tags["designer"] == names


@given(st.lists(st.sampled_from([*"[]{}(),:1", "'result'", "'@numplayers'", "None"]), max_size=12))
def test_any_literal_gives_a_record_or_a_problem(parts):
    cell = "[" + "".join(parts) + "]"
    assert len(read(table({"id": 7, "name": "Heron", "suggested_num_players": cell}))) == 1
    assert len(read(table({"id": 7, "name": "Heron", "alternate": cell}))) == 1
