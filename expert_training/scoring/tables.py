"""The scoring tables as one value, so that an edit can be previewed before it is saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models.functions import Coalesce

from bgrec.shared.prepared import Prepared
from expert_training.scoring.attributes import ATTRIBUTES
from expert_training.scoring.models import AttributeRow, Change, Gateway, TagRow
from games.models import Game, Tag


class Rule(NamedTuple):
    points: int
    curve: Sequence[int]
    offered: bool


class TagRule(NamedTuple):
    offered: bool | None = None
    points: int | None = None
    meaning: str = ""


STARTING_RULES = {
    key: Rule(attribute.points, list(attribute.curve.values()), attribute.offered is not False)
    for key, attribute in ATTRIBUTES.items()
}


@dataclass(frozen=True)
class Tables:
    rules: Mapping[str, Rule]
    tags: Mapping[int, TagRule]  # only those that experts have touched
    gateways: frozenset[int]

    @classmethod
    def read(cls) -> "Tables":
        rules = AttributeRow.objects.values_list("key", *Rule._fields)
        tags = TagRow.objects.values_list("tag", *TagRule._fields)
        return cls(
            STARTING_RULES | {key: Rule(*rule) for key, *rule in rules},
            {tag: TagRule(*rule) for tag, *rule in tags},
            frozenset(Gateway.objects.values_list("game", flat=True)),
        )

    def tag(self, tag: int) -> TagRule:
        return self.tags.get(tag, TagRule())

    def with_rule(self, key: str, rule: Rule) -> "Tables":
        return replace(self, rules={**self.rules, key: rule})

    def with_tag(self, tag: int, rule: TagRule) -> "Tables":
        tags = {**self.tags, tag: rule}
        return replace(self, tags={tag: rule for tag, rule in tags.items() if rule != TagRule()})

    def with_gateway(self, game: int, marked: bool) -> "Tables":
        return replace(self, gateways=self.gateways | {game} if marked else self.gateways - {game})

    def snapshot(self) -> dict[str, Any]:
        return {"rules": self.rules, "tags": list(self.tags.items()), "gateways": sorted(self.gateways)}

    @classmethod
    def before(cls, change: Change) -> "Tables":
        """As they were, less the tags deleted since. A merged game gives way to its survivor."""
        rules, tags = change.before["rules"], dict(change.before["tags"])
        games = Game.objects.filter(pk__in=change.before["gateways"])
        return cls(
            {key: Rule(*rule) for key, rule in rules.items()},
            {tag: TagRule(*tags[tag]) for tag in Tag.objects.filter(pk__in=tags).values_list("pk", flat=True)},
            frozenset(games.values_list(Coalesce("merged_into", "pk", output_field=Game._meta.pk), flat=True)),
        )


_LATEST_LABEL = Prepared(lambda: Change.objects.values_list("label")[:1])


def latest_label() -> UUID | None:
    return next((UUID(str(label)) for (label,) in _LATEST_LABEL.rows()), None)
