from django import forms

from expert_training.familiarity import rateable
from expert_training.ratings import Pair

# The slider's steps between a strength of 0 and one of 1.
STEPS = 10


class PairForm(forms.Form):
    enjoyed = forms.ModelChoiceField(rateable())
    suggested = forms.ModelChoiceField(rateable())

    @property
    def pair(self) -> Pair:
        return Pair(self.cleaned_data["enjoyed"].pk, self.cleaned_data["suggested"].pk)


class AnswerForm(PairForm):
    """The slider rests between two steps, where no hand can put it, so an untouched one is no answer."""

    UNTOUCHED = STEPS / 2 + 0.01

    strength = forms.FloatField(min_value=0, max_value=STEPS, required=False)

    def clean_strength(self) -> float | None:
        steps = self.cleaned_data["strength"]
        return None if steps in (None, self.UNTOUCHED) else round(steps) / STEPS


class GridForm(forms.Form):
    shown = forms.ModelMultipleChoiceField(rateable())
    known = forms.ModelMultipleChoiceField(rateable(), required=False)

    @property
    def known_by_game(self) -> dict[int, bool]:
        return {game.pk: game in self.cleaned_data["known"] for game in self.cleaned_data["shown"]}
