import gzip
import io
from pathlib import Path

import numpy as np
import pytest
from django.core.management import call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from bgrec.shared.errors import Refused
from tests.games.factories import make_game
from votes.rating_sets import reading
from votes.rating_sets.columns import Columns, combine
from votes.rating_sets.models import PseudonymKey, RatingSet
from votes.rating_sets.sets import fingerprint, import_ratings, read_ratings

pytestmark = pytest.mark.django_db

HEADER = "user,game_id,rating\n"
PLAIN = HEADER + "Zoë Meeple,13,7.5\n007,13,4\nZoë Meeple,822,9\n"
RESAVED = {
    "reviews": ',user,rating,comment,ID,name\n0,Zoë Meeple,7.5,"Fine,\n""really""",13,A\n'
    "1,007,4.0,,13,A\n2,Zoë Meeple,9.0,,822,B\n",
    "user ratings": "BGGId,Rating,Username\n822,9,Zoë Meeple\n13,4,007\n13,7.5,Zoë Meeple\n",
    "spreadsheet": "Ratings\n\nUser;Game ID;Rating\nZOË MEEPLE ;13.0;7,5\n007;13;4\nZoë Meeple;822;9\n",
    "json lines": '{"bgg_user_name": "zo\\u00eb meeple", "bgg_id": 13, "bgg_user_rating": 7.5}\n\n'
    '{"bgg_user_name": "007", "bgg_id": 13, "bgg_user_rating": 4}\n'
    '{"bgg_user_name": "007", "bgg_id": 822}\n{"cut": \n[]\n'
    '{"bgg_user_name": "zoë meeple", "bgg_id": 822, "bgg_user_rating": 9}\n',
}


def add(text, encoding="utf-8"):
    return import_ratings(io.BytesIO(text.encode(encoding)), "ratings.csv")


def by_person():
    people = {}
    for person, bgg_id, rating in zip(*read_ratings(), strict=True):
        people.setdefault(person, {})[bgg_id] = rating
    assert list(people) == list(range(len(people)))
    return sorted(people.values(), key=len)


def stored(settings):
    return list(Path(settings.MEDIA_ROOT).rglob("*.npz"))


def test_a_site_without_sets_reads_as_empty_columns():
    assert [(len(column), column.dtype) for column in read_ratings()] == [(0, "i4"), (0, "i4"), (0, "f4")]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("layout", RESAVED)
def test_the_same_ratings_count_once_in_any_layout(layout, encoding, settings):
    add(PLAIN)
    before = fingerprint()
    assert "already here" in str(add(RESAVED[layout], encoding))
    assert by_person() == [{13: 4}, {13: 7.5, 822: 9}]
    assert (fingerprint(), len(stored(settings))) == (before, 1)


def test_every_dropped_row_is_reported_with_its_cause_and_the_last_duplicate_wins():
    report = add(HEADER + "a,13,2\n,13,5\na,x,5\na,0,5\na,1,\na,1,N/A\na,1,good\na,1,0.5\na,1,7,5\na,13,8\n")
    assert by_person() == [{13: 8}]
    assert report.dropped.counts.total() == 9
    for words in ["2: no rating (lines 6, 7)", "no user (line 3)", "1 to 10 (line 9)", "again further down"]:
        assert words in str(report)


def test_a_person_in_two_sets_is_one_person_and_the_later_set_wins_whatever_the_secret_key(settings):
    add(PLAIN)
    settings.SECRET_KEY = "changed"
    add(HEADER + "Zoë Meeple,13,3\nZoë Meeple,5,6\n")
    assert by_person() == [{13: 4}, {5: 6, 13: 3, 822: 9}]


@pytest.mark.parametrize(("changed", "people"), [(range(3), 30), (range(30), 60)])
def test_numbered_people_are_the_same_only_if_their_ratings_mostly_are(changed, people):
    add(HEADER + "".join(f"{n},13,7\n" for n in range(30)))
    report = add(HEADER + "".join(f"{n},13,{3 if n in changed else 7}\n" for n in range(30)))
    assert len(by_person()) == people
    assert ("other people" in str(report)) == (people == 60)


def test_names_are_not_stored_and_pseudonyms_differ_between_sites(settings):
    first = add(PLAIN).rating_set
    assert b"meeple" not in stored(settings)[0].read_bytes().lower()
    PseudonymKey.objects.all().delete()
    assert add(PLAIN).rating_set.digest != first.digest


def test_ratings_of_games_that_the_catalogue_lacks_are_kept_and_counted():
    make_game("Known", bgg_id=822)
    report = add(PLAIN)
    assert (report.unknown_games, report.their_ratings, report.rating_set.ratings) == (1, 2, 3)


@pytest.mark.parametrize(("text", "cause"), [(HEADER + "a,13,85\n", "1 to 10"), ("[\n{}]", "JSON array")])
def test_a_file_without_usable_ratings_adds_nothing(text, cause):
    with pytest.raises(Refused, match=cause):
        add(text)
    assert not RatingSet.objects.exists()


def test_too_many_ratings_are_refused(monkeypatch):
    monkeypatch.setattr(reading, "PROGRESS_EVERY", 1)
    monkeypatch.setattr(reading, "MAX_RATINGS", 1)
    with pytest.raises(Refused, match="limit of 1 ratings"):
        add(PLAIN)


def test_a_damaged_set_is_named(settings):
    add(PLAIN)
    [file] = stored(settings)
    file.write_bytes(file.read_bytes()[:-50])
    with pytest.raises(Refused, match=r"ratings\.csv.*damaged"):
        read_ratings()


@pytest.mark.parametrize("in_bulk", [False, True])
def test_staff_remove_a_set_with_its_file(in_bulk, admin_client, settings, django_capture_on_commit_callbacks):
    empty, pk = fingerprint(), add(PLAIN).rating_set.pk
    assert fingerprint() != empty
    listing = reverse("admin:rating_sets_ratingset_changelist")
    assert "ratings.csv" in admin_client.get(listing).text
    form = {"post": "yes", "action": "delete_selected", "_selected_action": pk}
    with django_capture_on_commit_callbacks(execute=True):
        admin_client.post(listing if in_bulk else f"{listing}{pk}/delete/", form)
    assert (fingerprint(), by_person(), stored(settings)) == (empty, [], [])


def test_the_command_reads_a_compressed_file_and_reports_on_standard_error(tmp_path, capsys):
    (file := tmp_path / "club.csv.gz").write_bytes(gzip.compress(PLAIN.encode()))
    call_command("import_ratings", file)
    assert "“club.csv.gz” (ratings: 3; people: 2; games: 2)" in capsys.readouterr().err
    with pytest.raises(Refused, match="No such file"):
        call_command("import_ratings", tmp_path / "absent.csv")


ROW = st.tuples(st.sampled_from([0, 5, 2**64 - 1]), st.sampled_from([1, 2, 2**31 - 1]), st.integers(1, 10))


@given(st.lists(st.lists(ROW, min_size=1)))
def test_combining_agrees_with_a_dictionary(parts):
    def columns(rows):
        pseudonyms, bgg_ids, ratings = zip(*rows, strict=True)
        return Columns(np.array(pseudonyms, "u8"), np.arange(len(rows)), np.array(bgg_ids), np.array(ratings))

    result = combine([columns(rows) for rows in parts])
    expected = {(person, game): rating for rows in parts for person, game, rating in rows}
    pairs = zip(result.pseudonym[result.person], result.bgg_id, strict=True)
    assert list(zip(pairs, result.rating, strict=True)) == sorted(expected.items())
