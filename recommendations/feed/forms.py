from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from games.libraries.access import Person
from recommendations.choices import MAX_THRESHOLD, VotesNeeded
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.constraints import Constraints
from recommendations.engine.feed import TESTED_POSITIVE_VOTES
from recommendations.feed.sources import SHELF_MARKS, Source
from recommendations.finder.constraints import ConstraintsForm
from recommendations.finder.fields import Number, Word
from votes.shelves.shelving import Shelf

DISCOVERY_STEPS = 4


class FeedForm(ConstraintsForm):
    show = Word("Show", *Source.values)
    discovery = Number("Safe bets or hidden gems", 0, DISCOVERY_STEPS)
    owned = forms.BooleanField(required=False)

    def __init__(self, query: QueryDict, catalogue: Catalogue, user: Person, shelf: Shelf) -> None:
        super().__init__(query, catalogue, user)
        self.shelf = shelf

    @property
    def source(self) -> Source:
        return Source(self.cleaned_data["show"] or Source.NEW)

    @property
    def boldness(self) -> float:
        """From 0, for safe bets, to 1, for hidden gems."""
        return (self.cleaned_data["discovery"] or 0) / DISCOVERY_STEPS

    @cached_property
    def constraints(self) -> Constraints:
        asked = super().constraints
        if self.source in SHELF_MARKS:
            # Like a library, a shelf can hold games that the catalogue lacks.
            mine = self.catalogue.mask(self.shelf.having(SHELF_MARKS[self.source]))
            return replace(asked, at_hand=mine if asked.at_hand is None else mine & asked.at_hand)
        return replace(asked, expansions=True) if self.source == Source.EXPANSIONS else asked


class ThresholdForm(forms.Form):
    rule = forms.ChoiceField(choices=[(rule, rule) for rule in ("automatic", "number", "untested")])
    votes = Number("Positive votes", 0, MAX_THRESHOLD)

    @classmethod
    def showing(cls, needed: VotesNeeded) -> "ThresholdForm":
        if isinstance(needed, int):
            return cls(initial={"rule": "number", "votes": needed})
        return cls(initial={"rule": needed or "automatic", "votes": TESTED_POSITIVE_VOTES})

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("rule") == "number" and values.get("votes", 0) is None:
            self.add_error("votes", "Say how many positive votes a game needs. Zero lets every game in.")
        return values

    @property
    def needed(self) -> VotesNeeded:
        rules: dict[str, VotesNeeded] = {
            "automatic": None,
            "number": self.cleaned_data["votes"],
            "untested": "untested",
        }
        return rules[self.cleaned_data["rule"]]
