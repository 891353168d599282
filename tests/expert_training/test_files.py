import io

import pytest
from django.core.management import call_command

from bgrec.shared.errors import Refused
from expert_training import files
from expert_training.models import Expert, PairRating
from expert_training.ratings import Pair, answer
from tests.expert_training.factories import make_expert, make_games

HEADER = "expert,enjoyed_id,suggested_id,strength\n"


@pytest.fixture(autouse=True)
def games(db):
    return make_games(3)


def read(text):
    return files.import_pairs(io.BytesIO(text.encode()))


def stored():
    return {(str(r.expert), r.enjoyed.bgg_id, r.suggested.bgg_id, r.strength) for r in PairRating.answered()}


def test_importing_twice_changes_nothing():
    text = HEADER + "Ada,1,2,0.8\nBob,1,2,0\nada,2,1,0.1\nAda,2,1,0.3\n"
    assert read(text).added == 3
    before = list(PairRating.objects.values())
    assert read(text) == files.Report(unchanged=3)
    assert list(PairRating.objects.values()) == before
    assert stored() == {("Ada", 1, 2, 0.8), ("Bob", 1, 2, 0), ("Ada", 2, 1, 0.3)}
    assert read(HEADER + "Bob,1,2,1\n") == files.Report(changed=1)


def test_bad_rows_are_reported_and_spare_the_rest():
    report = read(HEADER + "a,1,2,8\na,1,1,1\na,1,99,1\n,1,2,1\na,1,2,\na,1,2,0,5\na,3,2,1\n")
    assert [problem[:6] for problem in report.problems] == [f"Line {line}" for line in range(2, 8)]
    assert stored() == {("a", 3, 2, 1)}


def test_a_name_in_a_file_makes_no_member_an_expert(member):
    read(HEADER + f"{member.username},1,2,1\n")
    assert Expert.objects.get().user is None


def test_a_spreadsheets_file_reads_like_a_clean_one():
    read("Our pairs\r\n\r\nExpert;Enjoyed ID;Suggested ID;Strength\r\nZoë;1;2;0,75\r\n;;;\r\n")
    assert stored() == {("Zoë", 1, 2, 0.75)}


def test_the_export_imports_again_here_and_elsewhere(games):
    expert = make_expert("@ada")
    answer(expert, Pair(games[0], games[1]), 0.7)
    answer(expert, Pair(games[1], games[0]), None)
    call_command("export_pairs", stdout=(out := io.StringIO()))
    assert "'@ada" in out.getvalue()
    assert read(out.getvalue()) == files.Report(unchanged=1)
    expert.delete()
    read(out.getvalue())
    assert stored() == {("@ada", 1, 2, 0.7)}


def test_a_file_past_the_limit_stores_nothing(monkeypatch):
    monkeypatch.setattr(files, "MAX_ROWS", 1)
    with pytest.raises(Refused, match="limit of 1 rows"):
        read(HEADER + "a,1,2,1\na,2,1,1\n")
    assert not Expert.objects.exists()


def test_the_command_fails_if_no_row_is_good(tmp_path):
    (path := tmp_path / "pairs.csv").write_text(HEADER + "a,1,2,7\n")
    with pytest.raises(Refused, match="from 0 to 1"):
        call_command("import_pairs", path)
