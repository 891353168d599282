import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from games.curation import held_by_staff
from games.models import CatalogueUpload, Game, Revision, Tag
from games.tasks import import_upload
from tests.games.factories import make_game, make_tag
from tests.games.files import alternate, item, link, load_items, reply, statistics, tag, tag_names

GAMES = "/admin/games/game/"
ITEMS = [
    item(
        1,
        "Heron",
        alternate("Reiher"),
        "<description>Wade.\n\nFish.</description>",
        tag("mechanic", "Dice"),
        tag("category", "Animals"),
        link("implementation", 2, inbound=True),
        statistics(),
        minage=8,
    ),
    item(2, "Stork", link("implementation", 1)),
]


@pytest.fixture
def heron(db):
    load_items(*ITEMS)
    return Game.objects.get(bgg_id=1)


def page_of(row):
    return reverse(f"admin:games_{row._meta.model_name}_change", args=[row.pk])


def filled_in(client, url):
    """What a browser would send from the page's form."""
    data = {}
    for name, value in html.fromstring(client.get(url).text).xpath("//main//form")[0].form_values():
        data.setdefault(name, []).append(value.replace("\n", "\r\n"))
    return data


def save(client, url, **changes):
    return client.post(url, filled_in(client, url) | changes)


def act(client, action, games, **more):
    return client.post(GAMES, {"action": action, "_selected_action": [game.pk for game in games], **more})


def test_saving_without_a_change_holds_nothing(admin_client, heron):
    assert save(admin_client, page_of(heron)).status_code == 302
    heron.refresh_from_db()
    assert held_by_staff(heron) == []


def test_edits_survive_an_import_until_they_are_given_back(admin_client, heron):
    tags = [make_tag("mechanic", "Cards").pk, make_tag("category", "Animals").pk]
    save(admin_client, page_of(heron), name="Grey Heron", min_age="", tags=tags, titles="Héron", edition_of=[])
    assert Game.objects.filter(revision=Revision.current()).count() == 2
    load_items(ITEMS[0].replace("Animals", "Birds").replace("Wade", "Stalk"), ITEMS[1])
    heron.refresh_from_db()
    assert (heron.name, heron.min_age, heron.titles.get().text) == ("Grey Heron", None, "Héron")
    assert {tag.name for tag in heron.tags.all()} == {"Cards", "Birds"}
    assert heron.description.startswith("Stalk")
    assert not heron.edition_of.exists()

    save(admin_client, page_of(heron), give_back=["min_age", "mechanic", "edition_of"])
    load_items(*ITEMS)
    heron.refresh_from_db()
    assert (heron.name, heron.min_age, heron.edition_of.get().name) == ("Grey Heron", 8, "Stork")
    assert tag_names(heron, "mechanic") == {"Dice"}


def test_a_stale_form_does_not_undo_a_later_change(admin_client, heron):
    stale = filled_in(admin_client, page_of(heron))
    load_items(item(1, "Heron", minage=14))
    assert "changed since you opened it" in admin_client.post(page_of(heron), stale).text


@pytest.mark.parametrize(
    "changes", [{"weight": 7}, {"player_poll": '{"2": [1]}'}, {"age_poll": "[3]"}, {"min_players": 5, "max_players": 2}]
)
def test_impossible_values_are_turned_down(admin_client, heron, changes):
    assert save(admin_client, page_of(heron), **changes).context["errors"]


def test_a_game_that_bgg_lacks_is_added_by_hand_and_found(admin_client, heron):
    save(admin_client, f"{GAMES}add/", name="Our Prototype")
    assert Game.objects.get(name="Our Prototype").bgg_id is None
    assert "Our Prototype" in admin_client.get(GAMES, {"q": "prototpye"}).text


def test_games_are_retired_for_good_but_never_deleted(admin_client, heron):
    assert admin_client.post(f"{GAMES}{heron.pk}/delete/", {"post": "yes"}).status_code == 403
    act(admin_client, "retire", [heron])
    load_items(*ITEMS)
    assert Game.objects.get(status="retired", revision=Revision.current()) == heron
    assert list(admin_client.get(GAMES, {"q": "heron"}).context["cl"].result_list) == [heron]
    act(admin_client, "relist", [heron])
    assert not Game.objects.filter(status="retired").exists()


def test_merging_asks_first(admin_client, heron, member):
    twin = make_game("Herron")
    twin.votes.create(user=member, thumb=1)
    assert "votes: 1" in act(admin_client, "merge", [heron, twin]).text
    assert not heron.votes.exists()
    act(admin_client, "merge", [heron, twin], chosen=heron.pk)
    assert heron.votes.count() == 1
    assert "Merged into" in admin_client.get(page_of(twin)).text


def test_marking_an_edition_can_turn_a_link_round_for_good(admin_client, heron):
    stork = heron.edition_of.get()
    act(admin_client, "mark_editions", [heron, stork], chosen=heron.pk)
    load_items(*ITEMS)
    assert (list(stork.edition_of.all()), list(heron.edition_of.all())) == ([heron], [])


def test_a_renamed_or_deleted_tag_does_not_come_back(admin_client, heron):
    save(admin_client, page_of(Tag.objects.get(name="Dice")), name="Dice Rolling")
    renamed = Game.objects.get(pk=heron.pk).revision
    save(admin_client, reverse("admin:games_tag_delete", args=[Tag.objects.get(name="Animals").pk]))
    assert heron.revision < renamed < Game.objects.get(pk=heron.pk).revision
    assert load_items(*ITEMS).unchanged == 2
    assert heron.tags.get() == Tag.objects.get(key="dice rolling") == Tag.objects.get()


def test_a_tag_cannot_be_added_twice(admin_client, heron):
    assert "already" in save(admin_client, "/admin/games/tag/add/", kind="mechanic", name="DICE!").text


def test_pickers_label_choices_and_are_for_staff_only(admin_client, client, heron):
    query = {"app_label": "games", "model_name": "game", "field_name": "tags", "term": "dic"}
    assert admin_client.get(f"{GAMES}choices/", query).json()["results"][0]["text"] == "Dice (mechanic)"
    assert client.get(f"{GAMES}choices/", query).status_code == 302


def test_queries_do_not_grow_with_the_catalogue(admin_client, heron):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for url in (GAMES, page_of(heron), "/admin/games/tag/"):
                assert admin_client.get(url).status_code == 200
        return len(captured)

    heron.expands.add(make_game("First"))
    queries()
    few = queries()
    for n in range(10):
        heron.expands.add(make_game(f"Game {n}"))
        heron.tags.add(make_tag("family", f"Family {n}"))
    assert queries() == few


@pytest.mark.parametrize(
    ("content", "shown"),
    [(reply(*ITEMS, item(3, "")), "2 added, 0 updated, 0 unchanged, 1 skipped"), (b"Dear all", "No header")],
    ids=["good", "bad"],
)
def test_an_upload_runs_as_a_job_and_leaves_its_report(admin_client, settings, content, shown):
    file = SimpleUploadedFile("games.xml", content)
    page = admin_client.post("/admin/games/catalogueupload/add/", {"file": file}).url
    assert "Refresh" in admin_client.get(page)
    for _ in range(2):
        import_upload(CatalogueUpload.objects.get().pk)
    assert shown in admin_client.get(page).text
    assert "Refresh" not in admin_client.get(page)
    assert not any(path.is_file() for path in settings.MEDIA_ROOT.rglob("*"))


def test_an_upload_keeps_its_file_when_the_database_fails(db, monkeypatch):
    def fail(*args):
        raise OperationalError

    upload = CatalogueUpload.objects.create(name="games.csv", file=SimpleUploadedFile("games.csv", b"id,name"))
    monkeypatch.setattr("games.importing.uploads.import_records", fail)
    with pytest.raises(OperationalError):
        import_upload(upload.pk)
    upload.refresh_from_db()
    assert upload.file.storage.exists(upload.file.name)
