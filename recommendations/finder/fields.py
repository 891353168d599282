"""Form fields for what a query string can say."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from recommendations.engine.constraints import Interval

MOST_VALUES = 30
LONGEST_VALUE = 300
_INTERVAL = re.compile(r"(\d{0,6}) *[-–] *(\d{0,6})|(\d{1,6})")


class Number(forms.IntegerField):
    def __init__(self, label: str, low: int, high: int) -> None:
        message = f"Give a whole number from {low} to {high}."
        messages = dict.fromkeys(["invalid", "min_value", "max_value"], message)
        super().__init__(label=label, min_value=low, max_value=high, required=False, error_messages=messages)


class Word(forms.ChoiceField):
    def __init__(self, label: str, *words: str) -> None:
        message = f"Choose {' or '.join(f'“{word}”' for word in words)}, or leave it out."
        choices = [(word, word) for word in words]
        super().__init__(label=label, choices=choices, required=False, error_messages={"invalid_choice": message})


class Texts(forms.Field):
    """A parameter that may come several times. Blanks and repeats are dropped."""

    widget = forms.MultipleHiddenInput

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False)

    def to_python(self, value: Sequence[str] | None) -> list[Any]:
        texts = [text for each in value or () if (text := each.replace("\0", "").strip()[:LONGEST_VALUE])]
        texts = list(dict.fromkeys(texts))
        if len(texts) > MOST_VALUES:
            raise ValidationError(f"Choose at most {MOST_VALUES}.")
        return texts


class Intervals(Texts):
    def to_python(self, value: Sequence[str] | None) -> list[Any]:
        return [interval(text) for text in super().to_python(value)]


def interval(text: str) -> Interval:
    """Either end may be left out. One number alone is the most."""
    match = _INTERVAL.fullmatch(text)
    if not match or not any(match.groups()):
        raise ValidationError(f"“{text}” is not a range of minutes, such as 30-60, 0-45 or 120-.")
    low, high = int(match[1] or 0), int(most) if (most := match[2] or match[3]) else None
    if high is not None and high < low:
        raise ValidationError(f"“{text}” ends before it starts.")
    return Interval(low, high)
