from django.core.files.uploadedfile import SimpleUploadedFile

from expert_training.models import Expert
from games.libraries.keeping import library_named
from tests.bgrec.api.conftest import Program
from tests.games.factories import make_game
from votes.imports.tasks import run_import


def test_votes_and_marks_are_set_changed_and_taken_back(api):
    game = make_game("Heron").pk
    assert api.put(f"votes/{game}/", {"rating": 8.5}).json() == {"thumb": 1, "rating": 8.5}
    assert api.put(f"votes/{game}/", {"thumb": -1}).json() == {"thumb": -1, "rating": None}
    assert api.ids("votes/") == [game]
    assert api.delete(f"votes/{game}/").status_code == 204
    assert api.get(f"votes/{game}/").status_code == 404

    api.patch(f"shelf/{game}/", {"wishlist": True, "plays": 2})
    marks = api.patch(f"shelf/{game}/", {"not_interested": True}).json()
    assert (marks["wishlist"], marks["plays"]) == (False, 2)
    assert (api.ids("shelf/", mark="plays"), api.ids("shelf/", mark="owned")) == ([game], [])
    assert api.patch(f"shelf/{game}/", {"plays": -1}).status_code == 400


def test_a_keeper_looks_after_copies_and_members(api, member, django_user_model):
    heron, library = make_game("Heron", bgg_id=7), library_named("Club")
    library.keepers.add(member)
    copy = api.post("libraries/club/copies/", {"game_id": heron.pk, "location": "B3"}).json()["id"]
    lent = api.patch(f"libraries/club/copies/{copy}/", {"on_loan": True}).json()
    assert (lent["on_loan"], lent["location"]) == (True, "B3")
    own = api.post("libraries/club/games/", {"name": "Home-made", "min_players": 2}).json()["game"]["id"]
    assert api.ids("libraries/club/copies/", only="unlisted") == [own]
    filled = api.patch(f"libraries/club/games/{own}/", {"max_players": 5}).json()
    assert (filled["name"], filled["min_players"], filled["max_players"]) == ("Home-made", 2, 5)
    assert api.patch(f"libraries/club/games/{own}/", {"weight": 9}).status_code == 400
    assert api.patch(f"libraries/club/games/{own}/", {"bgg_id": 7}).json()["id"] == heron.pk

    guest, old = Program(django_user_model.objects.create_user("bo")), api.read("libraries/club/invitation/")
    new = api.post("libraries/club/invitation/").json()
    assert guest.post("memberships/", {"token": old["token"]}).status_code == 404
    joined = guest.post("memberships/", {"token": new["token"]}).json()
    assert (joined["games"], joined["you_belong"], joined["you_keep"]) == (1, True, False)
    api.delete("libraries/club/members/bo/")
    assert guest.read("libraries/")["results"] == []


def test_an_upload_is_reviewed_and_undone(api):
    heron, otter = make_game("Heron", bgg_id=7), make_game("Otter")
    file = SimpleUploadedFile("mine.csv", b"bgg id;title;rating\n7;;8\n;Something else;9\n")
    job = api.post("imports/", {"file": file}, format="multipart").json()["id"]
    run_import(job)
    assert api.read(f"imports/{job}/")["counts"] == {"choice": 1, "matched": 1}
    (row,) = api.read(f"imports/{job}/rows/", outcome="choice")["results"]
    api.post(f"imports/{job}/choices/", {"choices": [{"row_id": row["id"], "game_id": otter.pk}]})
    assert set(api.ids("votes/")) == {heron.pk, otter.pk}
    assert api.post(f"imports/{job}/undo/").json()["undone"]
    assert api.ids("votes/") == []
    assert "Give one of the three" in api.post("imports/", {}).json()["message"]


def test_an_expert_plays_a_round(api, member):
    Expert.objects.create(user=member)
    games = [make_game(name).pk for name in ("Heron", "Otter", "Stoat")]
    assert api.read("experts/question/") == {"pair": None}
    shown = [game["id"] for game in api.read("experts/grid/")["games"]]
    api.post("experts/grid/", {"shown": shown, "known": games[:2]})
    pair = {side: game["id"] for side, game in api.read("experts/question/")["pair"].items()}
    assert sorted(pair.values()) == api.ids("experts/games/") == games[:2]
    answers = [api.post("experts/answers/", {**pair, "strength": each}).json()["strength"] for each in (0.7, 0.1)]
    assert answers == [0.7, 0.7]
    address = "experts/answers/{enjoyed}/{suggested}/".format(**pair)
    assert api.put(address, {"strength": 7}).status_code == 400
    assert api.put(address, {"strength": 0.2}).json()["strength"] == 0.2
    api.delete(address)
    assert api.read("experts/answers/")["count"] == 0


def test_friends_see_votes_only_while_they_are_shared(api, django_user_model):
    bo, heron = Program(django_user_model.objects.create_user("bo")), make_game("Heron")
    bo.put(f"votes/{heron.pk}/", {"thumb": 1})
    asked = bo.post("friends/requests/", {"token": api.read("friends/link/")["token"]}).json()["request"]["id"]
    assert bo.post(f"friends/requests/{asked}/").status_code == 400
    api.post(f"friends/requests/{asked}/")
    assert api.read("friends/games/")["favourites"] == []
    (side,) = bo.ids("friends/")
    bo.put(f"friends/{side}/", {"shares_votes": True})
    assert api.read("friends/games/")["favourites"][0]["note"] == "Your friend bo likes this"
    assert api.read("friends/")["results"][0]["shared_back"]
    bo.delete(f"friends/{side}/")
    assert api.ids("friends/") == []


def test_a_table_picks_a_game(api, django_user_model):
    bo = Program(django_user_model.objects.create_user("bo"))
    numbers = {"min_players": 2, "max_players": 4, "min_minutes": 30, "max_minutes": 30}
    heron, otter = make_game("Heron", **numbers), make_game("Otter", **numbers)
    opened = api.post("nights/", {"title": "Friday"}).json()
    night = f"nights/{opened['night']['id']}/"
    seat = bo.post("nights/join/", {"token": opened["invitation"]["token"]}).json()
    assert [player["name"] for player in seat["players"]] == ["ada", "bo"]
    bo.put(f"{night}thumbs/{otter.pk}/", {"thumb": -1})
    (pick,) = api.read(f"{night}picks/")["results"]
    assert (pick["game"]["id"], [suit["player"] for suit in pick["suits"]]) == (heron.pk, ["ada", "bo"])

    assert api.patch(night, {"minutes": 5}).json()["night"]["title"] == "Friday"
    api.patch(night, api.read(f"{night}picks/")["loosenings"][0]["settings"])
    assert api.ids(f"{night}picks/") == [heron.pk]
    api.put(f"{night}choice/", {"game_id": heron.pk})
    assert bo.read(night)["night"]["chosen"]["name"] == "Heron"
    bo.delete(f"{night}players/{seat['player_id']}/")
    assert bo.ids("nights/") == []
