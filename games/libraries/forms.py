from typing import Any

from django import forms

from games.importing.records import GameRecord
from games.libraries.models import Copy
from games.models import Game, Origin


class CopyForm(forms.ModelForm):
    class Meta:
        model = Copy
        fields = ["location", "language", "on_loan"]
        labels = {"on_loan": "Out on loan"}


class UnlistedGameForm(forms.ModelForm):
    class Meta:
        model = Game
        fields = [
            *("name", "min_players", "max_players", "min_minutes", "max_minutes", "year", "min_age"),
            *("weight", "bgg_id", "is_expansion", "description"),
        ]
        labels = {
            "min_players": "Fewest players",
            "max_players": "Most players",
            "min_minutes": "Shortest, in minutes",
            "max_minutes": "Longest, in minutes",
            "min_age": "From age",
            "is_expansion": "It is an expansion",
        }
        help_texts = {"bgg_id": "If it has one."}
        widgets = {"description": forms.Textarea({"rows": 3, "maxlength": 10_000})}

    def record(self) -> GameRecord:
        """Raises Refused for a value that cannot be true."""
        data: dict[str, Any] = dict(self.cleaned_data)
        return GameRecord(data.pop("bgg_id"), data.pop("name"), Origin.ESTIMATE, values=data)
