from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.http import QueryDict

from games.libraries.access import Person, may_see
from games.models import Game
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.closeness import ATTRIBUTES, MEASURED
from recommendations.engine.constraints import Constraints
from recommendations.finder.constraints import ConstraintsForm
from recommendations.finder.fields import Number, Texts

MOST_GAMES = 10
VARIETY_STEPS = 4
IMPORTANCES = ["No", "A little", "Fairly", "Very"]


class Importance(NamedTuple):
    """One row of the sidebar."""

    name: str
    label: str
    value: int


def _importances(prefix: str, attributes: tuple[str, ...]) -> dict[str, forms.Field]:
    return {f"{prefix}_{name}": Number(name.capitalize(), 0, len(IMPORTANCES) - 1) for name in attributes}


class LikenessForm(ConstraintsForm):
    """Also has `matters_<attribute>` and `close_<attribute>`, each an importance from 0 to 3."""

    game = Texts("Games")
    variety = Number("Very alike or varied", 0, VARIETY_STEPS)

    def __init__(self, query: QueryDict, catalogue: Catalogue, user: Person) -> None:
        self.user = user
        super().__init__(query, catalogue, user)

    def clean_game(self) -> list[int]:
        texts = self.cleaned_data["game"]
        if len(texts) > MOST_GAMES:
            raise forms.ValidationError(f"Choose at most {MOST_GAMES}.")
        ids = [int(text) for text in texts if text.isdecimal() and int(text) < len(self.catalogue)]
        found = Game.objects.only("status", "merged_into").in_bulk(ids)
        games = [found[pk] for pk in ids if pk in found and may_see(self.user, found[pk])]
        if len(games) < len(texts):
            raise forms.ValidationError("One of those games is not in the catalogue.")
        return list(dict.fromkeys(game.merged_into_id or game.pk for game in games))

    @cached_property
    def constraints(self) -> Constraints:
        asked = super().constraints
        all_expansions = self.games and self.catalogue.facts.is_expansion[self.games].all()
        return replace(asked, expansions=True) if all_expansions else asked

    @property
    def games(self) -> list[int]:
        return self.cleaned_data["game"] or []

    @cached_property
    def matters(self) -> dict[str, int]:
        return self._given("matters", ATTRIBUTES)

    @cached_property
    def close(self) -> dict[str, int]:
        return self._given("close", tuple(MEASURED))

    @property
    def rows(self) -> dict[str, list[Importance]]:
        return {
            prefix: [Importance(f"{prefix}_{name}", name.capitalize(), given.get(name, 0)) for name in names]
            for prefix, names, given in [("matters", ATTRIBUTES, self.matters), ("close", MEASURED, self.close)]
        }

    def _given(self, prefix: str, attributes: tuple[str, ...]) -> dict[str, int]:
        """The attributes that have an importance, the most important first."""
        given = [(name, value) for name in attributes if (value := self.cleaned_data[f"{prefix}_{name}"])]
        return dict(sorted(given, key=lambda pair: -pair[1]))


LikenessForm.base_fields |= _importances("matters", ATTRIBUTES) | _importances("close", tuple(MEASURED))
