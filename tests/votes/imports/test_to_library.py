import io

import pytest
from django.core.management import call_command

from bgrec.shared.errors import Refused
from games.libraries.models import Library
from tests.votes.imports.files import bring, export, outcomes
from votes.imports.reviewing import choose, remove_departed, undo
from votes.imports.to_library import departed


def boxes(library):
    return sorted(library.copies.values_list("game__name", "location", "language", "on_loan"))


def test_each_owned_row_is_a_copy(library, heron, otter):
    rows = [(1, {"invlocation": "A1", "rating": 9}), (1, {"version_languages": "German"}), (2, {"own": 0})]
    job = bring(library, export(*rows, (900, {"language": 2188})))
    assert outcomes(job) == ["matched", "duplicate", "left out", "added"]
    assert boxes(library) == [("Game 900", "", "", False), ("Heron", "", "German", False), ("Heron", "A1", "", False)]
    assert not heron.votes.exists()


def test_importing_again_keeps_a_keepers_edits_unless_the_file_has_news(library, heron):
    content = "Title,Shelf,Quantity\nHeron,A1,2"
    bring(library, content)
    library.copies.filter(pk=library.copies.first().pk).update(location="Desk", on_loan=True)
    assert not departed(bring(library, content))
    assert boxes(library) == [("Heron", "A1", "", False), ("Heron", "Desk", "", True)]
    moved = bring(library, content.replace("A1", "B2"))
    assert boxes(library) == [("Heron", "B2", "", False), ("Heron", "B2", "", True)]
    undo(moved)
    assert boxes(library) == [("Heron", "A1", "", False), ("Heron", "Desk", "", True)]


def test_what_has_left_is_removed_only_when_asked_and_comes_back_on_undo(library, heron, otter):
    first = bring(library, "Title,Shelf\nHeron,A1\nHeron,A2\nOtter,A3")
    library.copies.filter(game=otter).update(on_loan=True)
    before = boxes(library)
    job = bring(library, "Title,Shelf\nHeron,A2")
    assert sorted(copy.location for copy in departed(job)) == ["A1", "A3"]
    assert (boxes(library), remove_departed(first)) == (before, 0)
    assert remove_departed(job) == 2
    assert boxes(library) == [("Heron", "A2", "", False)]
    undo(job)
    assert boxes(library) == before
    undo(first)
    assert boxes(library) == []


def test_a_row_in_doubt_or_a_newer_copy_has_not_left(library, heron, otter):
    bring(library, "Heron\nOtter")
    job = bring(library, export((1, {"numplays": "?"}), ("", {"originalname": "Ottre"})))
    library.copies.create(game=heron)
    assert not departed(job)


def test_choosing_a_second_copy_leaves_the_first_as_it_is(library, heron):
    job = bring(library, "Heron\nHerno")
    library.copies.update(on_loan=True)
    for _ in range(2):
        choose(job, {job.rows.last().pk: heron.pk})
    assert boxes(library) == [("Heron", "", "", False), ("Heron", "", "", True)]


def test_the_command_makes_the_library_and_reports_each_row(heron, otter, tmp_path):
    path, out, messages = tmp_path / "games.txt", io.StringIO(), io.StringIO()
    path.write_text("Fischreiher\nOtter\n???")
    call_command("import_library", "Attic", path, stdout=out, stderr=messages)
    assert out.getvalue().splitlines()[1] == "1,Fischreiher,matched,1,Heron,,New copy."
    assert "3 rows; refused: 1, matched: 2." in messages.getvalue()
    path.write_text("Otter")
    call_command("import_library", "ATTIC", path, "--remove-missing", stdout=out, stderr=messages)
    assert Library.objects.get().game_ids() == {otter.pk}


def test_a_refused_file_makes_no_library(db, tmp_path):
    with pytest.raises(Refused, match="cannot be opened"):
        call_command("import_library", "Attic", tmp_path / "missing.csv")
    assert not Library.objects.exists()


def test_a_title_finds_the_librarys_own_game_before_its_namesake(library, heron):
    bring(library, export((900, {"originalname": "Heron"})))
    assert bring(library, "heron").rows.get().game.bgg_id == 900


def test_quantities_count_against_the_limit(library):
    with pytest.raises(Refused, match="20,000 copies"):
        bring(library, "Title,Quantity\n" + "Heron,50\n" * 401)
