"""A library's rows become copies. A Change holds each copy's labels by its id; None is no copy."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games.libraries.models import Copy
from games.lookup import game_ids_by_bgg_id
from votes.imports.models import Change, Import, Outcome, Row

LABELS = ("location", "language")
State = dict[str, Any]


def apply(job: Import, rows_by_game: dict[int, list[Row]], earlier: dict[int, State]) -> list[Change]:
    """Give each row a copy, made if need be, and set its `effect`. `earlier` is what imports last said."""
    held = defaultdict(list)
    for copy in job.holder.copies.select_for_update().filter(game__in=rows_by_game).order_by("pk"):
        held[copy.game_id].append(copy)
    boxes: dict[int, list[tuple[Copy, State | None]]] = defaultdict(list)
    for game_id, rows in rows_by_game.items():
        for row, copy in _pair(rows, held[game_id]):
            before = _labels(copy) if copy else None
            copy = copy or Copy(library=job.holder, game_id=game_id, added_at=job.created_at)
            for label in LABELS:
                # What the last file said too is no news, and must not replace a keeper's edit.
                repeated = before and row.says.get(label) in earlier.get(game_id, {}).get(label, ())
                if label in row.says and not repeated:
                    setattr(copy, label, row.says[label])
            row.effect = _describe(before, copy)
            boxes[game_id].append((copy, before))
    pairs = [pair for each in boxes.values() for pair in each]
    Copy.objects.bulk_update([copy for copy, before in pairs if before and before != _labels(copy)], LABELS)
    Copy.objects.bulk_create([copy for copy, before in pairs if not before])
    return [
        Change(
            job=job,
            game_id=game_id,
            said={label: [row.says[label] for row in rows if label in row.says] for label in LABELS},
            before={copy.pk: before for copy, before in boxes[game_id]},
            after={copy.pk: _labels(copy) for copy, _ in boxes[game_id]},
        )
        for game_id, rows in rows_by_game.items()
    ]


def revert(job: Import, changes: list[Change]) -> None:
    """Take out the copies it made, bring back those removed through it, and restore unedited labels."""
    copies = {str(copy.pk): copy for copy in job.holder.copies.select_for_update()}
    made, removed, relabelled = [], [], []
    for change in changes:
        for pk, before in change.before.items():
            after = change.after[pk]
            if before is None:
                made.append(int(pk))
            elif after is None:
                removed.append(Copy(pk=int(pk), library=job.holder, game_id=change.game_id, **before))
            elif before != after and pk in copies and _labels(copies[pk]) == after:
                vars(copies[pk]).update(before)
                relabelled.append(copies[pk])
    Copy.objects.bulk_update(relabelled, LABELS)
    Copy.objects.bulk_create(removed)
    job.holder.copies.filter(pk__in=made).delete()


def departed(job: Import) -> QuerySet[Copy]:
    """The copies that the library had and its latest import lacks. A row in doubt keeps its games out."""
    if not job.library or job.state != job.State.DONE or job != job.siblings().filter(undone=False).last():
        return Copy.objects.none()
    listed = [int(pk) for after in job.changes.values_list("after", flat=True) for pk in after]
    doubts = job.rows.filter(outcome__in=[Outcome.CHOICE, Outcome.REFUSED]).values_list("bgg_id", "candidates")
    bgg_ids = [bgg_id for bgg_id, _ in doubts if bgg_id]
    maybe = {pk for _, candidates in doubts for pk in candidates}.union(game_ids_by_bgg_id(bgg_ids).values())
    older = job.library.copies.filter(added_at__lt=job.created_at)
    return older.exclude(pk__in=listed).exclude(game__in=maybe).exclude(game__bgg_id__in=bgg_ids)


def remove(job: Import, copies: Iterable[Copy]) -> int:
    """Delete them so that undoing the import brings them back. Returns how many."""
    gone = list(copies)
    Change.objects.bulk_create(
        Change(
            job=job,
            game_id=copy.game_id,
            before={copy.pk: _labels(copy) | {"on_loan": copy.on_loan, "added_at": copy.added_at.isoformat()}},
            after={copy.pk: None},
        )
        for copy in gone
    )
    Copy.objects.filter(pk__in=[copy.pk for copy in gone]).delete()
    return len(gone)


def _pair(rows: list[Row], copies: list[Copy]) -> list[tuple[Row, Copy | None]]:
    """Each box of the file with a copy: one that it describes if possible, or else any that is left."""
    boxes = [row for row in rows for _ in range(row.says.get("copies", 1))]
    by_labels = defaultdict(list)
    for copy in reversed(copies):
        by_labels[copy.location, copy.language].append(copy)
    keys = [(row.says.get("location", ""), row.says.get("language", "")) for row in boxes]
    described = [by_labels[key].pop() if by_labels[key] else None for key in keys]
    left = iter(sorted((copy for each in by_labels.values() for copy in each), key=lambda copy: copy.pk))
    return [(row, copy or next(left, None)) for row, copy in zip(boxes, described, strict=True)]


def _labels(copy: Copy) -> State:
    return {label: getattr(copy, label) for label in LABELS}


def _describe(before: State | None, copy: Copy) -> str:
    labels = ", ".join(filter(None, _labels(copy).values()))
    if before is None:
        return f"New copy: {labels}." if labels else "New copy."
    return "Nothing new." if before == _labels(copy) else f"Now: {labels}."
