from typing import Any

from django import forms

from games.curation import held_by_staff
from games.importing import values
from games.importing.records import BOUNDS, MAX_TITLE, RANGES
from games.lookup import MAX_ID

_NOT_IMPORTED = {"bgg_id", "status", "tags", "seen_revision", "give_back"}


class Lines(forms.CharField):
    """Browsers send CRLF, which would make every saved text look edited."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class GameForm(forms.ModelForm):
    description = Lines(required=False)
    titles = Lines(label="Other titles", required=False, help_text="One on each line.")
    give_back = forms.MultipleChoiceField(
        label="Give back to imports",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Imports leave alone what staff have edited. Tick what the next import may replace.",
    )
    seen_revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        game = self.instance
        if game.pk:
            self.initial["titles"] = "\n".join(game.titles.order_by("text").values_list("text", flat=True))
            self.initial["seen_revision"] = game.revision
        if isinstance(field := self.fields.get("give_back"), forms.MultipleChoiceField):
            field.choices = [(name, name.replace("_", " ").capitalize()) for name in held_by_staff(game)]

    def edited(self) -> set[str]:
        """What the save changes, by its name in `Game.origins`."""
        tags = set(self.initial.get("tags", ())).symmetric_difference(self.cleaned_data["tags"])
        return (set(self.changed_data) - _NOT_IMPORTED) | {tag.kind for tag in tags}

    def clean_titles(self) -> set[str]:
        titles = set(map(values.line, self.cleaned_data["titles"].splitlines())) - {""}
        if any(len(title) > MAX_TITLE for title in titles):
            raise forms.ValidationError(f"A title can have at most {MAX_TITLE} characters.")
        return titles

    def clean_player_poll(self) -> dict[str, list[int]]:
        poll = self.cleaned_data["player_poll"] or {}
        if not isinstance(poll, dict) or not all(
            values.PLAYER_COUNT.fullmatch(players) and isinstance(row, list) and len(row) == 3 and _counts(row)
            for players, row in poll.items()
        ):
            raise forms.ValidationError("Give three counts of votes for each number of players.")
        return poll

    def clean_age_poll(self) -> dict[str, int]:
        poll = self.cleaned_data["age_poll"] or {}
        if not (isinstance(poll, dict) and all(map(values.AGE.fullmatch, poll)) and _counts([*poll.values()])):
            raise forms.ValidationError("Give a count of votes for each age.")
        return poll

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("seen_revision") not in (None, self.instance.revision):
            raise forms.ValidationError(
                "This game has changed since you opened it, and saving would undo that. Open it again."
            )
        for name, (low, high) in (RANGES | {"bgg_id": (1, MAX_ID)}).items():
            if data.get(name) is not None and not low <= data[name] <= high:
                self.add_error(name, f"Give a number from {low} to {high}, or leave it blank if unknown.")
        for least, most in BOUNDS:
            if {least, most} & set(self.changed_data) and 0 < (data.get(most) or 0) < (data.get(least) or 0):
                self.add_error(most, "This is below the minimum.")
        for name in ("expands", "edition_of"):
            if self.instance in data.get(name, ()):
                self.add_error(name, "A game cannot be linked to itself.")
        return super().clean() or data


def _counts(votes: list[Any]) -> bool:
    return all(type(count) is int and 0 <= count <= MAX_ID for count in votes)
