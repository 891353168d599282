from collections.abc import Mapping
from copy import copy
from typing import Any

from django import forms

from games.libraries.access import Person, libraries_visible_to
from games.libraries.models import Library
from recommendations.nights.models import Night, Player


class NightForm(forms.ModelForm):
    """The host's settings. Give its `cleaned_data` to `hosting.open_night` or `hosting.arrange`."""

    library = forms.ModelChoiceField(Library.objects.none(), to_field_name="slug", required=False, empty_label=None)

    class Meta:
        model = Night
        fields = ["title", "minutes", "source", "library", "mood", "phoneless"]
        labels = {
            "title": "Name, if you like",
            "minutes": "Minutes to play",
            "source": "Games from",
            "mood": "In the mood for",
            "phoneless": "Players with no phone",
        }
        widgets = {"source": forms.RadioSelect, "mood": forms.RadioSelect}

    def __init__(self, data: Any = None, *, host: Person, **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.fields["library"].queryset = libraries_visible_to(host)  # type: ignore[attr-defined]
        if self.instance.library:
            self.initial["library"] = self.instance.library.slug

    @classmethod
    def changing(cls, night: Night, changes: Mapping[str, Any] | None) -> "NightForm":
        """The fields that `changes` leaves out keep their values. With None, the form is unbound."""
        # Validation writes to the instance, even when it fails.
        form = cls(host=night.host, instance=copy(night))
        return form if changes is None else cls({**form.initial, **changes}, host=night.host, instance=form.instance)

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if values.get("source") != Night.Source.LIBRARY:
            values["library"] = None
        elif not values.get("library") and "library" not in self.errors:
            self.add_error("library", "Choose a library, or take the games from somewhere else.")
        return values


class GuestForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=Player._meta.get_field("guest_name").max_length)


class ChoiceForm(forms.Form):
    game = forms.IntegerField(required=False)
