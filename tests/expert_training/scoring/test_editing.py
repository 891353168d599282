from importlib import import_module

import pytest
from django.apps import apps

from expert_training.scoring.editing import save
from expert_training.scoring.models import AttributeRow, Change
from expert_training.scoring.tables import STARTING_RULES, Tables, TagRule
from games.curation import delete_tags
from games.merging import merge_games
from games.models import Tag
from tests.games.factories import make_game, make_tag

pytestmark = pytest.mark.django_db


def test_a_migration_seeds_a_row_for_every_attribute():
    AttributeRow.objects.all().delete()
    import_module("expert_training.scoring.migrations.0002_starting_rules").seed(apps, None)
    assert set(AttributeRow.objects.values_list("key", flat=True)) == set(STARTING_RULES)
    assert AttributeRow.objects.get(key="weight").curve == [100, 75, 45, 10, 0]


def test_saving_the_same_twice_makes_one_change():
    tag = make_tag("mechanic", "Dice")
    for _ in range(2):
        save(lambda tables: tables.with_tag(tag.pk, TagRule(points=0)), None)
    assert Change.objects.get().summary == "Dice: the points of its kind → 0 points"


def test_merged_gateways_become_one():
    survivor, duplicate = make_game("Survivor"), make_game("Duplicate")
    save(lambda tables: tables.with_gateway(survivor.pk, True).with_gateway(duplicate.pk, True), None)
    merge_games(survivor, [duplicate])
    assert Tables.read().gateways == {survivor.pk}


def test_going_back_follows_merged_games_and_skips_deleted_tags():
    survivor, duplicate = make_game("Survivor"), make_game("Duplicate")
    kept, deleted = make_tag("mechanic", "Kept"), make_tag("mechanic", "Deleted")
    rule = TagRule(True, 5, "Words")
    start = save(
        lambda now: now.with_gateway(duplicate.pk, True).with_tag(kept.pk, rule).with_tag(deleted.pk, rule), None
    )
    undoing = save(lambda _: Tables.before(start), None)
    assert Tables.read() == Tables(STARTING_RULES, {}, frozenset())

    merge_games(survivor, [duplicate])
    delete_tags(Tag.objects.filter(pk=deleted.pk))
    undoing.refresh_from_db()
    save(lambda _: Tables.before(undoing), None)
    assert Tables.read() == Tables(STARTING_RULES, {kept.pk: rule}, frozenset({survivor.pk}))
