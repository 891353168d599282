import csv
import io

import pytest
from django.apps import apps
from django.db.models import ManyToOneRel

from bgrec.accounts.models import User
from bgrec.privacy.exporting import SECTIONS
from games.importing.records import GameRecord
from games.libraries.unlisted import find_or_keep
from games.models import Origin
from tests.games.factories import make_game
from tests.votes.imports.files import bring, outcomes
from tests.world import PRIVATE, make_world
from votes.imports.reviewing import undo
from votes.shelves.shelving import Marks, mark, shelf_of
from votes.voting import Member, Opinion, cast

LEFT_OUT = {
    ("friends.FriendLink", "user"): "A secret, and nothing else.",
    ("accounts.Session", "user"): "Likewise.",
    ("account.EmailConfirmation", "email_address__user"): "Likewise.",
    ("friends.Friendship", "friend"): "The friend's side, with their choice of what to share.",
    ("imports.Change", "job__user"): "Bookkeeping for undo, which repeats the rows.",
    ("expert_training.QueuedPair", "expert__user"): "Questions that training has drawn up.",
    ("nights.Player", "night__host"): "Other people's seats.",
    ("nights.GuestVote", "player__night__host"): "Guests' votes.",
    ("nights.GuestVote", "player__user"): "A member's seat has none.",
}


def ways_to(model, lookup=()):
    """Every model that leads to this one, however indirectly, with its lookup."""
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            path = (relation.field.name, *lookup)
            yield relation.related_model._meta.label, "__".join(path)
            yield from ways_to(relation.related_model, path)


def test_whatever_points_at_a_member_is_exported_or_left_out_for_a_reason():
    exported = {(section.model, section.owner) for section in SECTIONS.values()}
    assert set(ways_to(User)) == exported | LEFT_OUT.keys()


def test_the_export_has_the_members_rows_and_no_secret(db, client):
    world = make_world()
    client.force_login(world.owner)
    response = client.get("/accounts/export/everything.json")
    data = response.json()
    for name, section in SECTIONS.items():
        assert len(data[name]) == apps.get_model(section.model).objects.filter(**{section.owner: world.owner}).count()
    assert PRIVATE["owner"] in data["unlisted_games"][0]["game_name"]
    assert (data["votes"][0]["game_bgg_id"], data["votes"][0]["rating"]) == (1, 9)
    for secret in (world.owner.password, world.token.digest, world.night.invitation, world.library.invitation):
        assert secret not in response.text


def collection_of(client, member):
    client.force_login(member)
    return client.get("/accounts/export/collection.csv").content


def held(member):
    """By name, since each holder has their own row for an unlisted game."""
    games = apps.get_model("games.Game").objects.in_bulk()
    return [
        {(games[pk].name, games[pk].status, games[pk].max_players): said for pk, said in part.items()}
        for part in (Member(member).opinions(), shelf_of(member).marks)
    ]


@pytest.fixture
def newcomer(db):
    return User.objects.create_user("bo")


def test_votes_and_marks_come_back_whole_through_the_importer(client, member, newcomer):
    games = [make_game(f"Game {number}", bgg_id=number).pk for number in range(1, 8)]
    games.append(make_game("Only on this site", year=2001).pk)
    own = [(None, '=HYPERLINK("x")'), (None, "Game 1"), (900, '-Glück, "zu"; zweit')]
    games += find_or_keep(member, [GameRecord(*each, Origin.ESTIMATE, values={"max_players": 5}) for each in own])
    votes = [{"thumb": 1}, {"thumb": -1}, {"rating": 6}, {"rating": 7.125}, {"rating": 1}, None]
    marks = [None, {"owned": True, "plays": 12}, {"wishlist": True}, {"known": True}, {"not_interested": True}]
    for place, game in enumerate(games):
        if vote := votes[place % len(votes)]:
            cast(Member(member), game, **vote)
        mark(member, game, **marks[(place + 1) % len(marks)] or {})
    content, before = collection_of(client, member), held(member)
    cells = [cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]

    job = bring(newcomer, content)
    assert set(outcomes(job)) == {"matched", "added"}
    assert held(newcomer) == before
    undo(job)
    assert held(newcomer) == [{}, {}]
    bring(member, content)
    assert held(member) == before


def test_low_ratings_are_not_taken_for_stars(client, member, newcomer):
    cast(Member(member), game := make_game("Heron", bgg_id=1).pk, rating=4)
    bring(newcomer, collection_of(client, member))
    assert Member(newcomer).opinions() == {game: Opinion(-1, 4)}


def test_what_was_said_here_outlasts_an_imported_thumb_or_dismissal(client, member, newcomer):
    game = make_game("Heron", bgg_id=1).pk
    cast(Member(member), game, thumb=-1)
    mark(member, game, not_interested=True)
    cast(Member(newcomer), game, rating=9)
    mark(newcomer, game, wishlist=True)
    job = bring(newcomer, collection_of(client, member))
    assert (Member(newcomer).opinion(game), shelf_of(newcomer).of(game)) == (Opinion(1, 9), Marks(wishlist=True))
    assert "instead of the file's thumb down" in job.rows.get().effect
