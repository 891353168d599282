from typing import Any

from django import forms

from bgrec.shared.errors import Refused


class MarksForm(forms.Form):
    """Only parses; `votes.shelves.shelving.mark` holds the rules. What is not sent stays as it is."""

    owned = forms.BooleanField(required=False, widget=forms.NullBooleanSelect)
    wishlist = forms.BooleanField(required=False, widget=forms.NullBooleanSelect)
    plays = forms.IntegerField(required=False)
    known = forms.BooleanField(required=False, widget=forms.NullBooleanSelect)
    not_interested = forms.BooleanField(required=False, widget=forms.NullBooleanSelect)

    def changes(self) -> dict[str, Any]:
        if not self.is_valid():
            raise Refused("Plays are a whole number.")
        return {name: value for name, value in self.cleaned_data.items() if self.data.get(name, "") != ""}
