from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bgrec.shared.errors import Refused
from games.libraries.models import Library
from recommendations.nights import hosting
from recommendations.nights.models import MAX_PLAYERS, GuestVote, Night
from recommendations.nights.tasks import delete_expired_nights
from tests.games.factories import make_game
from votes.models import Vote
from votes.shelves.shelving import mark
from votes.voting import Member, cast

HTMX = {"HX-Request": "true"}


def picks(client, night):
    return {card.name: pick for card, pick in client.get(night.get_absolute_url()).context["picks"]}


def post(client, night, path, **data):
    response = client.post(f"{night.get_absolute_url()}{path}/", data)
    night.refresh_from_db()
    return response


def test_only_players_see_a_night_and_the_invitation_shows_no_games(client, night, guest):
    assert client.get(night.get_absolute_url()).status_code == 404
    assert {client.get(url).status_code for url in ("/join/guessed/", f"/nights/{10**30}/")} == {404}
    invitation = client.get(f"/join/{night.invitation}/").text
    assert "What the table will see" in invitation
    assert not any(secret in invitation for secret in ("Harbour", "Gus", "Attic"))
    assert set(picks(guest, night)) == {"Harbour", "Orchard"}


def test_a_guests_thumb_down_holds_for_all_and_stays_with_the_night(night, host, guest, games):
    post(guest, night, f"thumbs/{games['Orchard'].pk}", thumb=-1)
    assert "Orchard" not in host.get(night.get_absolute_url()).text
    assert not Vote.objects.exists()
    post(guest, night, f"thumbs/{games['Orchard'].pk}", undo=1)
    assert "Orchard" in picks(host, night)


def test_a_visitor_brings_the_votes_in_their_browser(client, night, games):
    client.post(f"/votes/{games['Orchard'].pk}/", {"thumb": -1})
    client.post(f"/join/{night.invitation}/", {"name": "Vi"})
    assert set(picks(client, night)) == {"Harbour"}


def test_a_guest_cannot_vote_on_a_game_that_is_somebody_elses(night, guest):
    secret = make_game("Secret Prototype", status="unlisted")
    response = guest.post(f"/nights/{night.pk}/thumbs/{secret.pk}/", {"thumb": 1}, headers=HTMX)
    assert "Secret" not in response.text
    assert not GuestVote.objects.exists()


@pytest.mark.parametrize("name", ["", " ", "\u200b", "ADA", "gús", "x" * 31, "a\0b"])
def test_a_guest_needs_a_name_of_their_own(client, night, guest, name):
    assert client.post(f"/join/{night.invitation}/", {"name": name}).status_code == 200
    assert night.players.count() == 2


def test_joining_twice_takes_one_seat_and_a_table_fills_up(night, guest, member):
    guest.post(f"/join/{night.invitation}/", {"name": "Gus again"})
    hosting.join(night, member)
    for number in range(MAX_PLAYERS - 2):
        hosting.join_as_guest(night, f"Guest {number}")
    with pytest.raises(Refused, match="full"):
        hosting.join_as_guest(night, "Late")


def test_copies_on_loan_are_neither_offered_nor_chosen(night, host, library, games):
    library.copies.filter(game=games["Orchard"]).update(on_loan=True)
    assert picks(host, night).keys() == {"Harbour"}
    assert picks(host, night)["Harbour"].particulars.whereabouts == "Shelf B3"
    for game in (games["Orchard"].pk, games["Summit"].pk, 10**30, "x"):
        post(host, night, "choice", game=game)
        assert night.chosen is None


def test_a_library_closes_to_a_night_when_it_closes_to_its_host(night, guest, library):
    library.members.clear()
    assert not picks(guest, night)


def test_a_host_cannot_draw_on_a_library_that_they_may_not_see(host, night):
    Library.objects.create(name="Vault", slug="vault")
    assert "library" in host.post("/nights/", {"source": "library", "library": "vault"}).context["form"].errors
    assert "library" in post(host, night, "settings", library="vault").context["form"].errors


def test_pooled_shelves_say_who_owns_and_who_could_teach(night, host, member, games, django_user_model):
    ben = django_user_model.objects.create_user("ben")
    hosting.join(night, ben)
    mark(ben, games["Summit"].pk, owned=True)
    mark(ben, games["Orchard"].pk, owned=True, plays=3)
    mark(member, games["Orchard"].pk, not_interested=True)
    cast(Member(member), games["Summit"].pk, rating=9)
    post(host, night, "settings", source="shelves")
    ((name, pick),) = picks(host, night).items()
    assert (name, pick.particulars.owners, pick.particulars.teachers) == ("Summit", ["ben"], ["ada"])
    assert [(suit.player, suit.level) for suit in pick.suits] == [("ada", 4), ("ben", 2)]


def test_an_empty_result_offers_steps_that_bring_what_they_promise(night, host):
    post(host, night, "settings", minutes=30)
    ((label, changes, count),) = host.get(night.get_absolute_url()).context["loosenings"]
    assert label == "Allow 60 minutes"
    post(host, night, "settings", **changes)
    assert len(picks(host, night)) == count == 2


def test_people_with_no_phone_count_as_players(night, host):
    post(host, night, "settings", phoneless=4)
    assert not picks(host, night)
    assert "open a night for 3" in host.get(night.get_absolute_url()).text


@pytest.mark.parametrize("path", ["settings", "choice", "draw", "end", "players/1/remove"])
def test_only_the_host_runs_the_night(client, night, guest, path, django_user_model):
    ben = django_user_model.objects.create_user("ben")
    hosting.join(night, ben)
    client.force_login(ben)
    assert {post(each, night, path).status_code for each in (client, guest)} == {404}


def test_everyone_sees_the_chosen_game(night, host, guest, games):
    post(host, night, "choice", game=games["Harbour"].pk)
    assert guest.get(night.get_absolute_url()).context["chosen"].name == "Harbour"
    post(host, night, "choice")
    assert len(picks(guest, night)) == 2


def test_someone_removed_loses_their_seat_their_votes_and_the_way_back(night, host, guest, games):
    old_link = f"/join/{night.invitation}/"
    post(guest, night, f"thumbs/{games['Orchard'].pk}", thumb=1)
    post(host, night, f"players/{night.players.last().pk}/remove")
    assert guest.get(night.get_absolute_url()).status_code == 404
    assert guest.post(old_link, {"name": "Gus"}).status_code == 404
    assert not GuestVote.objects.exists()


def test_a_guest_can_leave_and_the_host_cannot(night, host, guest):
    for client in (host, guest):
        post(client, night, "leave")
    assert [str(player) for player in night.players.all()] == ["ada"]


def test_an_open_page_is_sent_again_only_after_a_change(night, host):
    url = f"{night.get_absolute_url()}?revision={night.revision}"
    assert host.get(url, headers=HTMX).status_code == 204
    hosting.join_as_guest(night, "<b>Gus</b>")
    assert "&lt;b&gt;Gus" in host.get(url, headers=HTMX).text


def test_an_old_night_closes_and_takes_its_guests_votes_along(night, guest, games, member):
    post(guest, night, f"thumbs/{games['Orchard'].pk}", thumb=1)
    Night.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    fresh = hosting.open_night(member)
    assert guest.get(night.get_absolute_url()).status_code == 404
    assert guest.get(f"/join/{night.invitation}/").status_code == 404
    delete_expired_nights()
    assert (list(Night.objects.all()), GuestVote.objects.count()) == ([fresh], 0)
    assert delete_expired_nights.name in settings.CELERY_BEAT_SCHEDULE


def test_more_players_cost_no_more_queries(night, host, guest, django_user_model):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert picks(host, night)
        return len(captured)

    queries()
    before = queries()
    hosting.join(night, django_user_model.objects.create_user("ben"))
    hosting.join_as_guest(night, "Hal")
    assert queries() == before


def test_an_unlisted_game_is_offered_with_no_link_to_its_closed_page(night, guest, library, games):
    prototype = make_game("Prototype", status="unlisted", min_players=1, max_players=4, max_minutes=60)
    library.copies.create(game=prototype)
    page = guest.get(night.get_absolute_url()).text
    assert "Prototype" in page
    assert f'"{prototype.get_absolute_url()}"' not in page
    assert f'"{games["Harbour"].get_absolute_url()}"' in page
