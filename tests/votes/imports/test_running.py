from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import CatalogueRefresh, Game
from games.tasks import refresh_catalogue
from tests.games.bgg.server import finish
from tests.games.files import item
from tests.votes.imports.files import bring, export, file_of, outcomes, owned
from votes.imports import running, settling
from votes.imports.models import Import
from votes.imports.reviewing import undo
from votes.imports.starting import import_file, import_from_bgg
from votes.imports.tasks import run_import

QUEUED = (202, b"<message>Come back later</message>", {})
LIST = "Heron\nOtter\nHeron\nboardgamegeek.com/boardgame/900/moth"


class Killed(BaseException):
    pass


@pytest.mark.parametrize(("module", "survives"), [(running, 0), (running, 2), (settling, 0)])
def test_a_killed_job_resumes_with_no_row_lost_or_doubled(library, heron, otter, monkeypatch, module, survives):
    monkeypatch.setattr(running, "BATCH", 1)
    job, saves, save_rows = import_file(library, file_of(LIST), "list"), [], module.save_rows

    def save_and_die(rows):
        saves.append(save_rows(rows))
        if len(saves) > survives:
            raise Killed

    with monkeypatch.context() as patch:
        patch.setattr(module, "save_rows", save_and_die)
        with pytest.raises(Killed):
            run_import(job.pk)
    assert not library.copies.exists()
    Import.objects.update(heard_at=timezone.now() - timedelta(minutes=2))
    run_import(job.pk)
    running.run(job)  # as would a worker that was only taken for dead
    assert outcomes(job) == ["matched", "matched", "duplicate", "added"]
    assert (library.copies.count(), Game.objects.count()) == (4, 3)


def test_a_cancelled_import_changes_nothing(member, heron):
    job = import_file(member, file_of("Heron"), "list")
    undo(job)
    run_import(job.pk)
    assert not member.shelf.exists()


def test_queries_do_not_grow_with_the_rows(member, keeper, heron):
    counts = []
    for person, size in [(member, 2), (keeper, 20)]:
        with CaptureQueriesContext(connection) as queries:
            bring(person, export(*((900 + each, {"rating": 8}) for each in range(size))))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_user_name_brings_games_and_expansions_through_every_delay(bgg, member, heron):
    bgg.collections["ada l"] = ([owned(1, "Heron", 9)], [owned(900, "Nests", subtype="boardgameexpansion")])
    bgg.mishaps = [QUEUED, QUEUED, None, (429, b"", {}), QUEUED]
    job = import_from_bgg(member, "ada l")
    run_import(job.pk)
    job.refresh_from_db()
    assert (job.state, job.step) == ("waiting", "BoardGameGeek is preparing the collection")
    assert outcomes(finish(job, run_import)) == ["matched", "added"]
    assert member.votes.get().rating == 9
    assert Game.objects.get(bgg_id=900).is_expansion
    assert len(bgg.calls) == 6


@pytest.mark.parametrize(("name", "age", "cause"), [("bo", 0, "No such user"), ("al", 0, "empty"), ("al", 3, "hours")])
def test_a_user_name_fails_with_its_cause(bgg, member, name, age, cause):
    bgg.collections["al"] = ([], [])
    job = import_from_bgg(member, name)
    Import.objects.update(created_at=timezone.now() - timedelta(hours=age))
    assert cause in finish(job, run_import).error


def test_with_a_token_an_unknown_game_is_filled_in_from_bgg(bgg, member):
    bgg.things[900] = item(900, "Moth", minplayers=2)
    bring(member, export((900, {"rating": 8, "originalname": "My words"}), (901, {})))
    finish(CatalogueRefresh.objects.get(), refresh_catalogue)
    game = member.votes.get().game
    assert (game.name, game.min_players, game.status) == ("Moth", 2, "listed")
    assert Game.objects.get(bgg_id=901).status == "unlisted"
