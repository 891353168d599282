"""Bring the engine's copy of the catalogue up to date with the database."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from django.db.models import Model, QuerySet

from games.models import Game, Revision, Tag
from recommendations.engine.catalogue import Catalogue, TagEntry
from recommendations.engine.facts import Entry

_LINKS = {
    "tags": (Game.tags.through, "game", "tag"),
    "expands": (Game.expands.through, "from_game", "to_game"),
    "edition_of": (Game.edition_of.through, "from_game", "to_game"),
}
_COLUMNS = [part.name for part in fields(Entry) if part.name not in {"listed", *_LINKS}]


# Once this share of the games has changed, what is rare may have changed too.
PATCHED_SHARE = 0.05


def refreshed(catalogue: Catalogue) -> Catalogue:
    """`catalogue` with the games that have changed since it was made."""
    return _brought_up(catalogue, catalogue.updated)


def followed(whole: Catalogue, patched: Catalogue) -> tuple[Catalogue, Catalogue]:
    """For a web process: the last catalogue that was derived whole, and that one patched up to date."""
    if whole.traits.vocabulary and not changed_since(whole.revision)[int(PATCHED_SHARE * len(whole)) :].exists():
        return whole, _brought_up(patched, patched.patched)
    whole = refreshed(whole)
    return whole, whole


def changed_since(revision: int) -> QuerySet[Game]:
    return Game.objects.filter(revision__gt=revision)


def _brought_up(catalogue: Catalogue, apply: Callable[[int, list[Entry], list[TagEntry]], Catalogue]) -> Catalogue:
    # Read first: what is written during the queries below has a later revision, and is read next time.
    revision = Revision.current()
    if revision == catalogue.revision:
        return catalogue
    since = catalogue.revision
    links: dict[str, Any] = {name: _linked(*link, since) for name, link in _LINKS.items()}
    entries = [
        Entry(
            listed=values.pop("status") == Game.Status.LISTED,
            **{name: linked[values["id"]] for name, linked in links.items()},
            **values,
        )
        for values in changed_since(since).values("status", *_COLUMNS)
    ]
    return apply(revision, entries, list(Tag.objects.values_list("id", "kind", "name")))


def _linked(table: type[Model], source: str, target: str, since: int) -> dict[int, list[int]]:
    linked = defaultdict(list)
    rows = table._default_manager.filter(**{f"{source}__in": changed_since(since)})
    for game, other in rows.order_by(source, target).values_list(source, target):
        linked[game].append(other)
    return linked
