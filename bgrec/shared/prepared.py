"""Queries that nearly every page makes. Building a queryset's SQL takes longer than running it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import QuerySet

_STAND_IN = 2_147_483_629  # an id that no query mentions otherwise


class Prepared:
    """A queryset that depends only on one id, compiled once."""

    def __init__(self, build: Callable[[int], QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, pk: Any) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and text. Nothing is converted, so SQLite gives a boolean as 0 or 1."""
        with connection.cursor() as cursor:
            cursor.execute(*self._bound(pk))
            return cursor.fetchall()

    def objects(self, pk: Any) -> list[Any]:
        return list(self._queryset.model._default_manager.raw(*self._bound(pk)))

    @cached_property
    def _queryset(self) -> QuerySet[Any, Any]:
        return self._build(_STAND_IN)

    @cached_property
    def _compiled(self) -> tuple[str, tuple[Any, ...]]:
        return self._queryset.query.sql_with_params()

    def _bound(self, pk: Any) -> tuple[str, list[Any]]:
        sql, parameters = self._compiled
        return sql, [pk if parameter == _STAND_IN else parameter for parameter in parameters]
