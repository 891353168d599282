"""Bring the engine's copy of the catalogue up to date with the database."""

from collections import defaultdict
from dataclasses import fields
from typing import Any

from django.db.models import Model

from games.models import Game, Revision, Tag
from recommendations.engine.catalogue import Catalogue
from recommendations.engine.facts import Entry

_LINKS = {
    "tags": (Game.tags.through, "game", "tag"),
    "expands": (Game.expands.through, "from_game", "to_game"),
    "edition_of": (Game.edition_of.through, "from_game", "to_game"),
}
_COLUMNS = [part.name for part in fields(Entry) if part.name not in {"listed", *_LINKS}]


def refreshed(catalogue: Catalogue) -> Catalogue:
    """`catalogue` with the games that have changed since it was made."""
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
        for values in Game.objects.filter(revision__gt=since).values("status", *_COLUMNS)
    ]
    return catalogue.updated(revision, entries, list(Tag.objects.values_list("id", "kind", "name")))


def _linked(table: type[Model], source: str, target: str, since: int) -> dict[int, list[int]]:
    linked = defaultdict(list)
    rows = table._default_manager.filter(**{f"{source}__revision__gt": since})
    for game, other in rows.order_by(source, target).values_list(source, target):
        linked[game].append(other)
    return linked
