"""The one way to write the scoring tables, which keeps their history."""

from collections.abc import Callable, Iterator

from django.db import transaction

from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.models import AttributeRow, Change, Gateway, TagRow
from expert_training.scoring.tables import Rule, Tables, TagRule
from games.models import Game, Revision, Tag

Edit = Callable[[Tables], Tables]

OFFERED = {None: "put forward if much played", True: "put forward", False: "not put forward"}


@transaction.atomic
def save(edit: Edit, author_id: int | None) -> Change | None:
    """Apply `edit` to the tables as they are now. None if it changes nothing."""
    Revision.lock()  # Edits take turns with each other, and with merges of games and deletions of tags.
    old = Tables.read()
    new = edit(old)
    if new == old:
        return None
    for key, rule in new.rules.items():
        if rule != old.rules[key]:
            AttributeRow.objects.update_or_create(key=key, defaults=rule._asdict())
    tags = _changed_tags(old, new)
    TagRow.objects.filter(tag__in=tags).delete()
    TagRow.objects.bulk_create(TagRow(tag_id=tag, **new.tags[tag]._asdict()) for tag in tags & set(new.tags))
    Gateway.objects.filter(game__in=old.gateways - new.gateways).delete()
    Gateway.objects.bulk_create(Gateway(game_id=game) for game in new.gateways - old.gateways)
    summary = "\n".join(differences(old, new))
    return Change.objects.create(author_id=author_id, summary=summary, before=old.snapshot())


def differences(old: Tables, new: Tables) -> Iterator[str]:
    """A line for each value that differs."""
    for key, attribute in ATTRIBUTES.items():
        yield from _lines(attribute.label, _rule_words(key, old.rules[key]), _rule_words(key, new.rules[key]))
    for tag in Tag.objects.filter(pk__in=_changed_tags(old, new)).order_by("key"):
        yield from _lines(tag.name, _tag_words(old.tag(tag.pk)), _tag_words(new.tag(tag.pk)))
    for game in Game.objects.filter(pk__in=old.gateways ^ new.gateways).order_by("name"):
        yield f"{game}: {'now' if game.pk in new.gateways else 'no longer'} a gateway game"


def _changed_tags(old: Tables, new: Tables) -> set[int]:
    return {tag for tag in {*old.tags, *new.tags} if old.tag(tag) != new.tag(tag)}


def _lines(subject: str, old: list[str], new: list[str]) -> Iterator[str]:
    return (f"{subject}: {was} → {now}" for was, now in zip(old, new, strict=True) if was != now)


def _rule_words(key: str, rule: Rule) -> list[str]:
    steps = zip(ATTRIBUTES[key].curve, rule.curve, strict=True)
    return [f"{rule.points} points", OFFERED[rule.offered], *(f"“{step}” {share}%" for step, share in steps)]


def _tag_words(rule: TagRule) -> list[str]:
    points = "the points of its kind" if rule.points is None else f"{rule.points} points"
    return [points, OFFERED[rule.offered], f"“{rule.meaning}”" if rule.meaning else "no meaning"]
