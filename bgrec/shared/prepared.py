"""Queries that nearly every page makes. Building a queryset's SQL takes longer than running it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

_STAND_IN = 2_000_000_000  # The keys from here up are ones that no query mentions otherwise.


class Prepared:
    """A queryset that depends only on some keys, numbers or text. It is compiled once for each number of keys."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, *keys: Any) -> list[tuple[Any, ...]]:
        """For a `values_list` of numbers and text. Nothing is converted, so SQLite gives a boolean as 0 or 1."""
        _, sql, parameters = self._bound(keys)
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            return cursor.fetchall()

    def objects(self, *keys: Any) -> list[Any]:
        model, sql, parameters = self._bound(keys)
        return list(model._default_manager.raw(sql, parameters))

    def first(self, *keys: Any) -> Any:
        return next(iter(self.objects(*keys)), None)

    def _bound(self, keys: tuple[Any, ...]) -> tuple[type[Model], str, list[Any]]:
        model, sql, parameters = _compiled(self._build, len(keys))
        given = {str(_STAND_IN + place): key for place, key in enumerate(keys)}
        return model, sql, [given.get(str(parameter), parameter) for parameter in parameters]


@lru_cache(1024)
def _compiled(build: Callable[..., QuerySet[Any, Any]], keys: int) -> tuple[type[Model], str, tuple[Any, ...]]:
    queryset = build(*range(_STAND_IN, _STAND_IN + keys))
    return queryset.model, *queryset.query.sql_with_params()
