"""Lists, a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from bgrec.api.inputs import valid
from bgrec.shared.pages import CARDS_A_PAGE
from recommendations.finder.fields import Number

MAX_PAGE_SIZE = 100


class PageForm(forms.Form):
    page = Number("The page, from 1. One past the end is empty.", 1, 1_000_000)
    page_size = Number(f"{CARDS_A_PAGE} by default.", 1, MAX_PAGE_SIZE)


@dataclass(frozen=True)
class Listing:
    """Only the page that is asked for is ever made."""

    count: int
    fetch: Callable[[int, int], Iterable[Any]]  # takes how many, and from which place
    extras: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, items: Sequence[Any] | QuerySet[Any], dress: Callable[[Any], Iterable[Any]] = list) -> "Listing":
        count = items.count() if isinstance(items, QuerySet) else len(items)
        return cls(count, lambda size, start: dress(items[start : start + size]))

    def page(self, request: Request) -> dict[str, Any]:
        asked = valid(PageForm(request.query_params)).cleaned_data
        number, size = asked["page"] or 1, asked["page_size"] or CARDS_A_PAGE
        start, here = (number - 1) * size, request.build_absolute_uri()
        return {
            "count": self.count,
            "next": replace_query_param(here, "page", number + 1) if start + size < self.count else None,
            "previous": replace_query_param(here, "page", number - 1) if start else None,
            "results": self.fetch(size, start) if start < self.count else [],
            **self.extras,
        }


class Page(serializers.Serializer):
    count = serializers.IntegerField(help_text="On all pages together.")
    next = serializers.CharField(allow_null=True)
    previous = serializers.CharField(allow_null=True)


def page_of(item: type[serializers.Serializer], **extras: serializers.Field) -> type[Page]:
    """Call it once for each kind of item, since the schema names the page after that."""
    name = item.__name__.removesuffix("Serializer") + "Page"
    return type(name, (Page,), {"results": item(many=True), **extras})
