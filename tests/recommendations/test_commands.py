import csv
import io

import pytest
from django.core.management import call_command

from bgrec.shared.errors import Refused
from tests.games.factories import make_game
from tests.recommendations.engine.planted import PARTY, WAR, two_camps
from tests.recommendations.sites import plant_games, plant_ratings, ratings_csv, train

pytestmark = pytest.mark.django_db
WARGAMER = ratings_csv([{1: 9, 2: 9, 21: 3, 22: 3}])


@pytest.fixture
def run(tmp_path):
    """Runs a command. Keyword arguments are the contents of its files."""

    def run(*arguments, **files):
        for name, content in files.items():
            (tmp_path / name).write_text(content)
            arguments += (f"--{name}", tmp_path / name)
        call_command(*arguments, stdout=(out := io.StringIO()), stderr=io.StringIO())
        return list(csv.DictReader(out.getvalue().splitlines()))

    return run


def column(rows, name):
    return {int(row[name]) for row in rows}


def test_commands_answer_for_people_without_accounts(run):
    plant_games()
    plant_ratings(two_camps(60))
    train()
    feed = run("recommend", "--top", "5", ratings=WARGAMER)
    assert len(feed) == 5
    assert column(feed, "game_id") <= set(WAR[2:])
    assert column(run("recommend", ratings=WARGAMER, among="game_id\n1\n30\n45\n"), "game_id") == {45}
    assert column(run("recommend", "--hidden", ratings=WARGAMER), "game_id") == set(PARTY[2:])
    predicted = run("predict", ratings=WARGAMER, pairs="user,game_id\np0,9\np0,29\nstranger,9\n")
    assert [float(row["predicted_rating"]) for row in predicted] == pytest.approx([9, 3, 6], abs=1)
    assert column(run("similar", "--top", "3", games="game_id\n21\n"), "similar_id") <= set(PARTY)
    measures = {row["measure"]: float(row["value"]) for row in run("evaluate")}
    assert measures["nDCG@10"] > measures["nDCG@10 of most liked"]


def test_similar_counts_editions_as_one_and_keeps_expansions_apart(run):
    source, other = (make_game(f"Rails {n}", bgg_id=n, mechanics=["Rails"], ratings_count=900) for n in (1, 2))
    make_game("Rails 1, big box", bgg_id=3, edition_of=[source], ratings_count=50)
    make_game("Rails 2, big box", bgg_id=4, edition_of=[other], ratings_count=50)
    make_game("Rails 2: more rails", bgg_id=5, expands=[other], mechanics=["Rails"])
    assert column(run("similar", games="game_id\n1\n"), "similar_id") == {2}
    assert column(run("similar", "--all-editions", games="game_id\n1\n"), "similar_id") == {2, 3, 4}


def test_bad_input_is_refused_with_its_place(run):
    with pytest.raises(Refused, match=r"ratings: Line 3, rating: '11' is not from 1 to 10"):
        run("recommend", ratings="user,game_id,rating\na,1,5\na,2,11\n")
    with pytest.raises(Refused, match="Line 3, user: The cell is empty"):
        run("recommend", ratings="user,game_id,rating\na,1,5\n,2,9\n")
    with pytest.raises(Refused, match="at least 12 people"):
        run("evaluate")


def test_unknown_games_are_skipped_aloud(run, capsys):
    make_game("=Formula", bgg_id=1)
    assert [row["name"] for row in run("recommend", ratings="user,game_id,rating\na,404,9\n")] == ["'=Formula"]
    assert "404" in capsys.readouterr().err
