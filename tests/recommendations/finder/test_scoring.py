import pytest
from django.urls import reverse

from expert_training.models import Expert
from expert_training.scoring.models import Change
from expert_training.scoring.tables import Tables
from recommendations.finder.scoring import LISTED_TAGS
from tests.games.factories import make_game, make_tag

pytestmark = pytest.mark.django_db

WEIGHT = "/scoring/attributes/weight/"
UPSIDE_DOWN = {"points": 50, "step0": 0, "step1": 10, "step2": 20, "step3": 30, "step4": 100, "offered": "on"}


@pytest.fixture
def expert(client, member):
    Expert.objects.create(user=member)
    client.force_login(member)
    return client


@pytest.fixture
def games():
    return [
        make_game(name, weight=weight, min_players=2, max_players=4, mechanics=[f"{name} play"])
        for name, weight in {"Feather": 1, "Anvil": 5}.items()
    ]


def edit_tag(expert, name, **values):
    expert.post(reverse("scoring_tag", args=[make_tag("mechanic", name).pk]), {**values, "save": ""})


def test_only_experts_reach_the_tables(client, member, games):
    client.force_login(member)
    pages = ["", "tags/", "gateways/", "history/", "history/1/", "tags/1/", "attributes/weight/"]
    assert {client.get(f"/scoring/{page}").status_code for page in pages} == {403}
    assert client.post(WEIGHT, {**UPSIDE_DOWN, "save": ""}).status_code == 403
    assert client.post(reverse("mark_gateway", args=[games[0].pk]), {"mark": ""}).status_code == 403
    assert not Change.objects.exists()


def test_every_attribute_has_a_page(expert, games):
    for key in Tables.read().rules:
        assert "Feather" in expert.get(reverse("scoring_attribute", args=[key])).text
    assert expert.get("/scoring/attributes/colour/").status_code == 404


def test_a_preview_shows_the_moves_and_changes_nothing(expert, games, find):
    samples = {sample.label: sample for sample in expert.post(WEIGHT, UPSIDE_DOWN).context["samples"]}
    assert [(place.name, place.was) for place in samples["Light, for four"].places] == [("Anvil", 2), ("Feather", 1)]
    assert list(find("weight=1")) == ["Feather", "Anvil"]


def test_a_saved_curve_applies_at_once_and_there_is_a_way_back(expert, games, find):
    find("weight=1")
    expert.post(WEIGHT, {**UPSIDE_DOWN, "save": ""})
    assert find("weight=1&quality=off")["Anvil"].score == 50
    assert "Weight: 30 points → 50 points" in expert.get("/scoring/history/").text
    back = reverse("scoring_go_back", args=[Change.objects.get().pk])
    assert "Weight: 50 points → 30 points" in expert.get(back).text
    expert.post(back, {"save": ""})
    assert list(find("weight=1")) == ["Feather", "Anvil"]
    assert Change.objects.count() == 2


def test_a_value_out_of_range_saves_nothing(expert, games):
    assert "less than or equal to 100" in expert.post(WEIGHT, {**UPSIDE_DOWN, "step1": 101, "save": ""}).text
    assert not Change.objects.exists()


def test_an_attribute_that_is_not_put_forward_shows_only_when_in_use(expert, games):
    expert.post(WEIGHT, {**UPSIDE_DOWN, "offered": "", "save": ""})
    assert 'name="weight"' not in expert.get("/").text
    assert 'name="weight"' in expert.get("/?weight=2").text


def test_a_tag_has_its_own_points_and_meaning(expert, games, find):
    edit_tag(expert, "Anvil play", points=7, meaning="Hit <it>\nhard.")
    assert find("like=anvil play&quality=off")["Anvil"].score == 7
    assert find("dislike=anvil play&quality=off")["Anvil"].score == -7
    for address in ("/", "/scoring/tags/", make_tag("mechanic", "Anvil play").get_absolute_url()):
        assert "Hit &lt;it&gt; hard." in expert.get(address).text


def test_experts_choose_which_tags_are_put_forward(expert, search):
    make_game("Hit", ratings_count=999, mechanics=[f"Common {number}" for number in range(LISTED_TAGS)])
    make_game("Obscure", mechanics=["Rare"])

    def listed():
        return {tag.name for tag in search().form.scoring.lists["mechanic"]}

    assert "Rare" not in listed()
    edit_tag(expert, "Rare", offered="True")
    edit_tag(expert, "Common 0", offered="False")
    assert listed() == {"Rare", *(f"Common {number}" for number in range(1, LISTED_TAGS))}


def test_a_gateway_game_is_the_easiest_to_teach(expert, games, find):
    assert [game.name for game in expert.get("/scoring/gateways/?name=anv").context["found"]] == ["Anvil"]
    mark = reverse("mark_gateway", args=[games[1].pk])
    expert.post(mark, {"mark": ""})
    assert list(find("easy=on")) == ["Anvil", "Feather"]
    expert.post(mark, {"unmark": ""})
    assert list(find("easy=on")) == ["Feather", "Anvil"]
