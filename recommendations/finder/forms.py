"""A whole search: the constraints, and the preferences that score what they leave."""

from functools import cached_property, lru_cache
from html import escape
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.safestring import SafeString

from expert_training.scoring.attributes import ATTRIBUTES
from games.labels import WEIGHTS
from games.libraries.access import Person
from games.lookup import tag_key
from recommendations.finder.constraints import ConstraintsForm, Option
from recommendations.finder.fields import LONGEST_VALUE, Number, Texts, Word
from recommendations.finder.scoring import Listed, Scoring


class TagList(NamedTuple):
    kind: str
    label: str
    in_use: bool
    rows: SafeString


class FinderForm(ConstraintsForm):
    title = forms.CharField(label="Title", max_length=LONGEST_VALUE, required=False)
    like = Texts("Like")
    dislike = Texts("Dislike")
    weight = Number("Weight", 1, 5)
    easy = forms.BooleanField(required=False)
    quality = Word("Quality", "double", "off")
    taste = Word("My taste", "off")
    hidden = forms.BooleanField(required=False)
    editions = forms.BooleanField(required=False)

    tag_fields = [*ConstraintsForm.tag_fields, ("like", "dislike")]

    def __init__(self, query: QueryDict, scoring: Scoring, user: Person, **options: Any) -> None:
        self.scoring = scoring
        super().__init__(query, scoring.catalogue, user, **options)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        # To name an expansion or an edition is to ask for it.
        return values | dict.fromkeys(["expansions", "editions"] if values["title"] else [], True)

    @cached_property
    def offered(self) -> dict[str, bool]:
        """By attribute: do experts put it forward, or does the address use it anyway?"""
        return {key: rule.offered or bool(self.cleaned_data.get(key)) for key, rule in self.scoring.rules.items()}

    @cached_property
    def options(self) -> dict[str, list[Option]]:
        listed = {entry.key for entries in self.scoring.lists.values() for entry in entries}
        unlisted = {
            field: [named for named in self.cleaned_data[field] if tag_key(named.name) not in listed]
            for field in ("like", "dislike")
        }
        return super().options | {
            "weight": self._options("weight", {None: "Any"} | dict(enumerate(WEIGHTS, 1))),
            "quality": self._options("quality", {"off": "Don’t care", None: "Counts", "double": "Counts double"}),
            "taste": self._options("taste", {None: "Counts", "off": "Leave it out"}),
            **{field: self._picked(field, names) for field, names in unlisted.items()},
        }

    @property
    def meanings(self) -> list[tuple[str, str]]:
        """What the chosen tags mean, where experts have said."""
        chosen = {named for pair in self.tag_fields for field in pair for named in self.cleaned_data[field]}
        return [(named.name, meaning) for named in sorted(chosen) if (meaning := self.scoring.meaning(named))]

    @property
    def tag_lists(self) -> list[TagList]:
        liked, disliked = ({tag_key(n.name) for n in self.cleaned_data[field]} for field in ("like", "dislike"))
        return [
            TagList(
                kind,
                ATTRIBUTES[kind].label,
                any(entry.key in liked or entry.key in disliked for entry in entries),
                SafeString("".join(_row(each, each.key in liked, each.key in disliked) for each in entries)),
            )
            for kind, entries in self.scoring.lists.items()
        ]


@lru_cache(1024)
def _row(tag: Listed, liked: bool, disliked: bool) -> str:
    """In a template, these fifty rows would take a tenth of the page's time."""
    name = escape(tag.name)
    boxes = "".join(
        f'<label class="thumb {way}"><input type="checkbox" id="{field}-{tag.id}" name="{field}" '
        f'value="{name}" aria-label="{field.capitalize()} {name}"{" checked" * ticked}></label>'
        for field, way, ticked in (("like", "up", liked), ("dislike", "down", disliked))
    )
    meaning = tag.meaning and f"<small>{escape(tag.meaning)}</small>"
    return f'<div class="leaning"><span>{name}{meaning}</span>{boxes}</div>'
