from django import forms

from votes.models import Vote


class VoteForm(forms.Form):
    """Only parses; `votes.voting.cast` holds the rules."""

    thumb = forms.TypedChoiceField(choices=Vote.Thumb.choices, coerce=int, empty_value=None, required=False)
    rating = forms.FloatField(required=False)
    undo = forms.BooleanField(required=False)
