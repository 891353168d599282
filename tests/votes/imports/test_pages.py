import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.votes.imports.files import bring, export, outcomes
from votes.imports.models import Import
from votes.imports.tasks import run_import

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(client, member):
    client.force_login(member)
    return client


def test_an_upload_shows_progress_and_then_every_row(client, heron):
    file = SimpleUploadedFile("mine.csv", export((1, {"rating": 8}), (900, {"originalname": "<b>"})).encode())
    address = client.post(reverse("imports"), {"file": file}).url
    assert "<progress" in client.get(address, headers=HTMX).text
    run_import(Import.objects.get().pk)
    assert client.get(address, headers=HTMX)["HX-Refresh"] == "true"
    page = client.get(address).text
    assert "Rated 8, owned." in page
    assert "&lt;b&gt;" in page


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"text": " "}, "one of the three"),
        ({"text": "Heron", "bgg_username": "ada"}, "one of the three"),
        ({"bgg_username": "ada"}, "BGG_TOKEN"),
        ({"text": "<html></html>"}, "not a reply with games"),
    ],
)
def test_a_refusal_is_told_on_the_form(client, data, cause, settings):
    settings.BGG_TOKEN = ""
    assert cause in client.post(reverse("imports"), data).text
    assert not Import.objects.exists()


def test_other_peoples_imports_are_not_found(client, member, keeper, library):
    library.members.add(member)
    for job in (bring(keeper, "Heron"), bring(library, "Heron")):
        assert client.get(job.get_absolute_url()).status_code == 404
        for route in ["import_choices", "import_departures", "undo_import"]:
            assert client.post(reverse(route, args=[job.pk])).status_code == 404


def test_one_title_is_chosen_and_the_rest_are_kept(client, member, heron):
    job = bring(member, "Herno\nHome Brew")
    address, field = reverse("import_choices", args=[job.pk]), f"row-{job.rows.first().pk}"
    assert f'name="{field}" value="{heron.pk}"' in client.get(address).text
    assert "not one of the choices" in client.post(address, {field: "x"}, follow=True).text
    client.post(address, {field: heron.pk, "keep_rest": "1"})
    assert outcomes(job) == ["matched", "added"]


def test_a_row_can_be_searched_by_another_title(client, member, otter):
    job = bring(member, "Loutre")
    address = reverse("import_choice", args=[job.pk, job.rows.get().pk])
    assert "Otter" not in client.get(address).text
    assert "Otter" in client.get(address, {"title": "ott"}).text


def test_a_keeper_removes_only_the_ticked_departures(client, keeper, library, heron, otter):
    client.force_login(keeper)
    bring(library, "Heron\nOtter")
    job = bring(library, export((900, {})))
    assert "2 copies in the library are not" in client.get(job.get_absolute_url()).text
    ticked = library.copies.exclude(game=otter).values_list("pk", flat=True)
    client.post(reverse("import_departures", args=[job.pk]), {"copy": list(ticked)})
    assert sorted(copy.game.name for copy in library.copies.all()) == ["Game 900", "Otter"]
