import pytest
from django.urls import reverse

from expert_training.agreement import agreements
from expert_training.models import Expert, PairRating
from expert_training.ratings import Pair, answer
from tests.expert_training.factories import make_expert, make_games

RATINGS = reverse("admin:expert_training_pairrating_changelist")


@pytest.fixture
def experts(db):
    a, b = make_games(2)
    ada, bob = make_expert("ada", [a, b]), make_expert("bob")
    for expert, there, back in [(ada, 0.7, 0.2), (bob, 0.3, 0.2)]:
        answer(expert, Pair(a, b), there)
        answer(expert, Pair(b, a), back)
    return ada, bob


def test_staff_see_agreement_and_disputed_pairs(experts, admin_client):
    assert "80% (pairs in common: 2)" in admin_client.get(reverse("admin:expert_training_expert_changelist")).text
    listed = admin_client.get(RATINGS, {"agreement": "disputed"}).context["cl"].result_list
    assert [rating.strength for rating in listed] == [0.3, 0.7]


def test_an_expert_left_out_is_neither_trained_on_nor_a_measure_for_others(experts):
    ada, bob = experts
    Expert.objects.filter(pk=bob.pk).update(in_training=False)
    assert {rating.expert for rating in PairRating.counted()} == {ada}
    assert list(agreements()) == [bob.pk]


def test_staff_export_the_chosen_ratings(experts, admin_client):
    chosen = PairRating.objects.get(strength=0.7).pk
    response = admin_client.post(RATINGS, {"action": "export", "_selected_action": chosen})
    assert response.text.splitlines()[1:] == ["ada,1,2,0.7,Game 1,Game 2"]


def test_staff_make_a_member_an_expert_under_a_name_of_their_own(member, admin_client):
    add = reverse("admin:expert_training_expert_add")
    Expert.objects.create(name="Ada")
    assert "There is an expert called ada" in admin_client.post(add, {"user": member.pk}).text
    assert "Choose an account, or give a name" in admin_client.post(add, {}).text
    admin_client.post(add, {"user": member.pk, "name": "Ada L"})
    assert Expert.objects.get(user=member).name == "Ada L"
