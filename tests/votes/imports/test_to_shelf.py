import pytest
from django.core import serializers

from bgrec.shared.errors import Refused
from games.models import Game
from tests.games.files import item, load_items
from tests.votes.imports.files import bring, export, outcomes
from votes.imports.models import Change, Import, Row
from votes.imports.reviewing import KEEP, LEAVE_OUT, choose, undo
from votes.shelves.shelving import Marks, mark, shelf_of
from votes.voting import Member, Opinion, cast


def held(member):
    return Member(member).opinions(), shelf_of(member).marks


def test_every_row_has_an_outcome(member, heron, otter):
    rows = [(1, {"numplays": 4}), (1, {"rating": 8, "own": 0}), (2, {"rating": 12}), (900, {"rating": 4})]
    job = bring(member, export(*rows, ("", {"originalname": "Otters"})))
    assert outcomes(job) == ["matched", "duplicate", "refused", "added", "choice"]
    added = Game.objects.get(status="unlisted", bgg_id=900, name="Game 900")
    assert held(member) == (
        {heron.pk: Opinion(1, 8), added.pk: Opinion(-1, 4)},
        {heron.pk: Marks(owned=True, plays=4), added.pk: Marks(owned=True)},
    )


def test_nothing_private_is_stored(member, heron, settings):
    secrets = dict.fromkeys(["comment", "privatecomment", "invlocation"], "SECRET") | {"pricepaid": "41.93"}
    bring(member, export((1, secrets), (900, secrets), (901, secrets | {"rating": "x"})))
    stored = serializers.serialize("json", [row for m in (Import, Row, Change, Game) for row in m.objects.all()])
    assert "SECRET" not in stored
    assert '41.93"' not in stored
    assert not list(settings.MEDIA_ROOT.iterdir())


def test_a_plain_list_means_what_the_member_says(member, heron):
    bring(member, "Heron", unmarked="wishlist")
    assert held(member) == ({}, {heron.pk: Marks(wishlist=True)})


def test_importing_again_adds_nothing_and_keeps_what_was_done_here(member, heron, otter):
    content = export((1, {"rating": 8}), (2, {"rating": 9}), (900, {"rating": 7}))
    bring(member, content)
    cast(Member(member), heron.pk, thumb=-1)
    Member(member).retract(otter.pk)
    mark(member, otter.pk, owned=False)
    before = held(member)
    again = bring(member, content)
    assert held(member) == before
    assert set(again.rows.values_list("outcome", "effect")) == {("matched", "Nothing new.")}


def test_a_changed_file_replaces_imported_votes_but_not_those_cast_here(member, heron, otter):
    bring(member, export((1, {"rating": 8}), (2, {"rating": 8})))
    cast(Member(member), otter.pk, rating=6)
    job = bring(member, export((1, {"rating": 3, "own": 0}), (2, {"rating": 9})))
    assert held(member) == ({heron.pk: Opinion(-1, 3), otter.pk: Opinion(None, 6)}, {otter.pk: Marks(owned=True)})
    assert "Kept your vote here" in job.rows.last().effect


def test_a_thumb_gains_only_a_rating_that_agrees(member, heron, otter):
    for game in (heron, otter):
        cast(Member(member), game.pk, thumb=1)
    bring(member, export((1, {"rating": 9}), (2, {"rating": 2})))
    assert held(member)[0] == {heron.pk: Opinion(1, 9), otter.pk: Opinion(1)}


def test_undoing_restores_what_was_there_except_where_the_member_has_acted_since(member, heron, otter):
    cast(Member(member), heron.pk, thumb=1)
    mark(member, heron.pk, plays=1)
    job = bring(member, export((1, {"rating": 9, "numplays": 5}), (2, {"rating": 8}), (900, {"rating": 7})))
    cast(Member(member), otter.pk, rating=2)
    undo(job)
    assert held(member) == ({heron.pk: Opinion(1), otter.pk: Opinion(-1, 2)}, {heron.pk: Marks(plays=1)})
    assert outcomes(bring(member, export((900, {})))) == ["added"]


def test_overlapping_imports_are_undone_newest_first(member, heron, otter):
    first, second = (bring(member, export((1, {"rating": rating}))) for rating in (8, 4))
    bring(member, "Otter")
    with pytest.raises(Refused, match="Undo that one first"):
        undo(first)
    undo(second)
    assert held(member)[0] == {heron.pk: Opinion(1, 8)}
    undo(first)
    assert held(member) == ({}, {otter.pk: Marks(owned=True)})


def test_undoing_follows_a_game_into_the_catalogue(member, keeper):
    bring(keeper, export((900, {"rating": 5})))
    job = bring(member, export((900, {"rating": 8})))
    load_items(item(900, "Heron"))
    undo(job)
    assert held(member) == ({}, {})
    assert Game.catalogued().get().votes.get().user == keeper


def test_choices_are_applied_and_remembered(member, heron):
    content = "Title,Rating\nHerno,8\nHome Brew,9\nUpstairs,"
    job = bring(member, content)
    assert held(member) == ({}, {})
    choose(job, dict(zip(job.rows.values_list("pk", flat=True), [heron.pk, KEEP, LEAVE_OUT], strict=True)))
    assert outcomes(job) == ["matched", "added", "left out"]
    assert held(member)[0] == {heron.pk: Opinion(1, 8), Game.objects.get(name="Home Brew").pk: Opinion(1, 9)}
    assert outcomes(bring(member, content)) == ["matched", "matched", "left out"]


def test_changing_a_match_moves_the_vote(member, heron, otter):
    job = bring(member, "Title,Rating\nHeron,8")
    choose(job, {job.rows.get().pk: otter.pk})
    assert held(member) == ({otter.pk: Opinion(1, 8)}, {otter.pk: Marks(owned=True)})


def test_a_chosen_duplicate_is_undone_with_the_rest(member, heron):
    job = bring(member, "Title,Rating\nHeron,7\nHerno,9")
    choose(job, {job.rows.last().pk: heron.pk})
    assert (outcomes(job), held(member)[0]) == (["matched", "duplicate"], {heron.pk: Opinion(1, 9)})
    undo(job)
    assert held(member) == ({}, {})


def test_someone_elses_unlisted_game_cannot_be_chosen(member, keeper):
    theirs = bring(keeper, export((900, {}))).rows.get().game_id
    job = bring(member, "Game 900")
    assert job.rows.get().candidates == []
    with pytest.raises(Refused, match="not in the catalogue"):
        choose(job, {job.rows.get().pk: theirs})
