"""The admin's autocomplete, with labels that tell namesakes apart."""

from typing import Any

from django import forms
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.contrib.admin.widgets import AutocompleteSelectMultiple
from django.db.models import Model

from games.models import Game, Tag


def label(choice: Model) -> str:
    if isinstance(choice, Tag):
        return f"{choice.name} ({choice.kind})"
    return f"{choice} ({choice.year})" if isinstance(choice, Game) and choice.year else str(choice)


class PickerView(AutocompleteJsonView):
    def serialize_result(self, obj: Model, to_field_name: str) -> dict[str, str]:
        return {"id": str(obj.pk), "text": label(obj)}


class Picker(AutocompleteSelectMultiple):
    url_name = "%s:games_game_choices"


class PickerField(forms.ModelMultipleChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return label(obj)
