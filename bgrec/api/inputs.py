"""The pages' forms as the API's parameters and bodies. A form keeps the rules; its serializer gives types."""

from collections.abc import Mapping
from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from rest_framework import serializers

from games.lookup import MAX_ID
from recommendations.finder.fields import MOST_VALUES, Texts

F = TypeVar("F", bound=forms.BaseForm)
M = TypeVar("M", bound=forms.ModelForm)

MOST_IDS = 1000


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **options)


class Body(serializers.Serializer):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            refuse_unknown(data, self.fields)
        return super().to_internal_value(data)


def refuse_unknown(given: Mapping[str, Any], known: Mapping[str, Any]) -> None:
    """A misspelt name would otherwise do nothing, in silence."""
    if (name := next((name for name in given if name not in known), None)) is not None:
        choice = f"Choose from: {', '.join(known)}." if known else "Nothing is expected here."
        raise serializers.ValidationError({name[:100]: [f"Unknown. {choice}"]})


def valid(form: F) -> F:
    if not form.is_valid():
        raise serializers.ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return form


def changing(form: type[M], row: Model, changes: Mapping[str, Any]) -> M:
    """A valid form in which the fields that `changes` leaves out keep their values."""
    return valid(form({**form(instance=row).initial, **changes}, instance=row))


def body_of(form: type[forms.Form] | type[forms.ModelForm], **others: serializers.Field) -> type[Body]:
    """A field with a default in the form may be left out."""
    fields = {name: typed(field, nullable=not field.required) for name, field in form.base_fields.items()}
    return type(form.__name__.removesuffix("Form") + "Input", (Body,), fields | others)


def typed(field: forms.Field, *, nullable: bool = False, meaning: str = "") -> serializers.Field:
    options: dict[str, Any] = {
        "required": field.required and field.initial is None,
        "help_text": meaning or field.help_text or field.label,
    }
    match field:
        case forms.BooleanField():
            return serializers.BooleanField(**options)
        case forms.IntegerField():
            kind = serializers.FloatField if isinstance(field, forms.FloatField) else serializers.IntegerField
            bounds: dict[str, Any] = {"min_value": field.min_value, "max_value": field.max_value}
            return kind(allow_null=nullable, **bounds, **options)
        case forms.ModelMultipleChoiceField():
            return serializers.ListField(child=Id(), max_length=MOST_IDS, **options)
        case forms.ModelChoiceField(to_field_name="slug"):
            return serializers.CharField(allow_null=nullable, **options)
        case forms.ModelChoiceField():
            return Id(allow_null=nullable, **options)
        case forms.ChoiceField():
            choices: Any = field.choices
            return serializers.ChoiceField([value for value, _ in choices if value != ""], **options)
        case forms.FileField():
            return serializers.FileField(**options)
        case forms.CharField():
            return serializers.CharField(
                max_length=field.max_length, allow_blank=nullable, trim_whitespace=False, **options
            )
        case Texts():
            return serializers.ListField(child=serializers.CharField(), max_length=MOST_VALUES, **options)
    raise TypeError(f"The API has no type for {type(field).__name__}.")


class InvitationInput(Body):
    token = serializers.CharField(max_length=100, help_text="The last part of the link.")
