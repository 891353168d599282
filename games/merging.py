"""Folding a duplicate into the game that it repeats. Other apps' rows are found through their relations."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime
from typing import Any, TypeAlias

from django.db import models, transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from bgrec.shared.errors import Refused
from games.curation import linked_ids, stamp
from games.importing.precedence import RATINGS
from games.models import Game, Origin, Revision

Reference: TypeAlias = "models.ForeignKey[Any, Any]"


@transaction.atomic
def merge_games(survivor: Game, duplicates: Collection[Game]) -> None:
    """Move everything that points at the duplicates to the survivor, and retire them.

    Where two rows cannot both stay, such as one person's votes on both games, the newer does.
    """
    Revision.lock()
    for duplicate in duplicates:
        survivor.refresh_from_db()
        duplicate.refresh_from_db()
        if duplicate == survivor or duplicate.merged_into_id or survivor.merged_into_id:
            raise Refused("A game cannot be merged with itself, or with one that is already merged.")
        affected = {survivor.pk} | linked_ids(duplicate)
        move_references({duplicate.pk: survivor.pk})
        _fill_blanks(survivor, duplicate)
        stamp(Game.objects.filter(pk=duplicate.pk), merged_into=survivor, status=Game.Status.RETIRED)
        stamp(Game.objects.filter(pk__in=affected))


def references() -> list[Reference]:
    """Every foreign key to a game in any app, those of many-to-many tables included."""
    relations = Game._meta.get_fields(include_hidden=True)
    return [relation.field for relation in relations if isinstance(relation, models.ManyToOneRel)]


def move_references(survivors: Mapping[int, int]) -> None:
    """Point whatever points at each duplicate, given by id, at its survivor."""
    for reference in references():
        rows = reference.model._base_manager.filter(**{f"{reference.name}__in": survivors})
        for duplicate in set(rows.values_list(reference.attname, flat=True)):
            _move(reference, duplicate, survivors[duplicate])


def _move(reference: Reference, duplicate: int, survivor: int) -> None:
    model, name = reference.model, reference.name
    moving = model._base_manager.filter(**{name: duplicate})
    for other in references():
        if other.model is model and other is not reference:
            moving.filter(**{other.name: survivor}).delete()  # It would pair the survivor with itself.
    for columns, condition in _unique_sets(reference):
        staying = model._base_manager.filter(condition, **{name: survivor})
        _drop_older_twins(moving.filter(condition), staying, columns)
    moving.update(**{name: survivor})


def _unique_sets(reference: Reference) -> Iterator[tuple[set[str], Q]]:
    """The other columns of each unique constraint on the reference, and the rows that it covers."""
    meta = reference.model._meta
    sets: list[tuple[Collection[str], Q | None]] = [(columns, None) for columns in meta.unique_together]
    sets += [(c.fields, c.condition) for c in meta.constraints if isinstance(c, models.UniqueConstraint)]
    if reference.unique:
        sets.append(([reference.name], None))
    own = {reference.name, reference.attname}
    return ((set(columns) - own, condition or Q()) for columns, condition in sets if own.intersection(columns))


def _drop_older_twins(moving: QuerySet[Any], staying: QuerySet[Any], columns: set[str]) -> None:
    twins = staying.filter(**{column: OuterRef(column) for column in columns})
    clashing = list(moving.annotate(twin=Subquery(twins.values("pk")[:1])).filter(twin__isnull=False))
    stayers = staying.in_bulk([row.twin for row in clashing])
    older = [row.twin if _times(row) > _times(stayers[row.twin]) else row.pk for row in clashing]
    moving.model._base_manager.filter(pk__in=older).delete()


def _times(row: models.Model) -> list[datetime]:
    """A row's timestamps, latest first."""
    return sorted((value for value in vars(row).values() if isinstance(value, datetime)), reverse=True)


def _fill_blanks(survivor: Game, duplicate: Game) -> None:
    if survivor.bgg_id is None:
        survivor.bgg_id = duplicate.bgg_id
        Game.objects.filter(pk=duplicate.pk).update(bgg_id=None)
    for field in Game._meta.concrete_fields:
        name = field.name
        blank = getattr(survivor, field.attname) in (None, "", {}) and survivor.origins.get(name) != Origin.STAFF
        if blank and field.editable and name != "bgg_id" and not (name in RATINGS and duplicate.estimated):
            setattr(survivor, name, getattr(duplicate, name))
            if name in duplicate.origins:
                survivor.origins[name] = duplicate.origins[name]
    survivor.save()
