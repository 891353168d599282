"""The one way for outside data into the catalogue."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import Q

from bgrec.shared.errors import Refused
from games.importing.links import OWNED, store_links
from games.importing.precedence import take_values, takes_list
from games.importing.records import GameRecord, Problem
from games.importing.report import Report
from games.importing.rows import GAME_COLUMNS, overwrite_games, replace_rows, stored_rows
from games.importing.tags import store_tags
from games.libraries.arrivals import absorb_unlisted, take_over_rows
from games.models import Game, Revision, Title

# A batch is a transaction. SQLite has one writer, so members' votes wait for it.
BATCH_GAMES = 500
BATCH_NAMES = 15_000  # Keeps a query's parameters within what databases take.

_TITLES = ("game_id", "text")


def store_records(records: Iterable[GameRecord | Problem], report: Report | None = None) -> Report:
    """Add or update each record's game, counting in `report`. What was read before an error is kept."""
    report = report or Report()
    for batch in _batches(_distinct(records, report)):
        with transaction.atomic():
            Revision.lock()
            _store(batch, report)
    return report


def import_records(records: Iterable[GameRecord | Problem], report: Report) -> None:
    """`store_records` for a whole file, which is refused if it gives no game."""
    if store_records(records, report).rows == report.skipped:
        raise Refused("No game could be taken from it.")


def _distinct(records: Iterable[GameRecord | Problem], report: Report) -> Iterator[GameRecord]:
    places: dict[object, str] = {}
    for record in records:
        if isinstance(record, Problem):
            report.skip(record)
        elif (key := record.bgg_id or _name_and_year(record)) in places:
            report.skip(Problem(record.place, f"{record.name} came before, at {places[key]}."))
        else:
            places[key] = record.place
            yield record


def _batches(records: Iterator[GameRecord]) -> Iterator[list[GameRecord]]:
    batch: list[GameRecord] = []
    names = 0
    try:
        for record in records:
            batch.append(record)
            names += sum(map(len, record.tags.values())) + sum(map(len, record.links.values()))
            if len(batch) == BATCH_GAMES or names >= BATCH_NAMES:
                yield batch
                batch, names = [], 0
    except Exception:
        yield batch
        raise
    yield batch


def _store(batch: list[GameRecord], report: Report) -> None:
    pairs = _pair_with_games(batch, report)
    before = {game.pk: _state(game) for game, _ in pairs if game.pk}
    arrived = [record.bgg_id for game, record in pairs if record.bgg_id and not game.bgg_id]
    lists = [(game, _take(game, record)) for game, record in pairs]

    edited = [game for game, _ in pairs if game.pk and _state(game) != before[game.pk]]
    new = [game for game, _ in pairs if not game.pk]
    revision = Revision.advance() if edited or new else None
    for game in edited + new:
        game.revision = revision or 0
    overwrite_games(edited + take_over_rows(new))
    Game.objects.bulk_create([game for game in new if not game.pk])
    absorb_unlisted(edited + new)

    titles = {game.pk: taken.titles for game, taken in lists if taken.titles is not None}
    changed = replace_rows(
        Title,
        _TITLES,
        stored_rows(Title, _TITLES, titles),
        {(game_id, text) for game_id, texts in titles.items() for text in texts if text},
    )
    changed |= store_tags({(game.pk, k): names for game, taken in lists for k, names in taken.tags.items()})
    changed |= store_links(
        {(game.pk, name): ids for game, taken in lists for name, ids in taken.links.items()}, arrived
    )
    stamped = {game.pk for game in edited + new}
    if changed - stamped:
        Game.objects.filter(pk__in=changed - stamped).update(revision=revision or Revision.advance())

    updated = len((changed | stamped) & before.keys())
    report.added += len(new)
    report.updated += updated
    report.unchanged += len(before) - updated


def _take(game: Game, record: GameRecord) -> GameRecord:
    """Set the game's fields from the record, and trim a copy of the record to the lists to store."""
    game.bgg_id = game.bgg_id or record.bgg_id
    take_values(game, record)
    taken = copy(record)
    taken.tags = {k: names for k, names in record.tags.items() if takes_list(game, k, names, record.origin)}
    taken.links = {
        name: ids
        for name, ids in record.links.items()
        if name not in OWNED or takes_list(game, name, ids, record.origin)
    }
    if record.titles is not None and not takes_list(game, "titles", record.titles, record.origin):
        taken.titles = None
    return taken


def _pair_with_games(batch: list[GameRecord], report: Report) -> list[tuple[Game, GameRecord]]:
    """Each record with its game, which may be new. Where one lacks a BGG id, name and year must agree."""
    by_id = {game.bgg_id: game for game in Game.catalogued().filter(bgg_id__in=[r.bgg_id for r in batch if r.bgg_id])}
    strangers = [record for record in batch if record.bgg_id not in by_id]
    namesakes = Game.catalogued().filter(
        Q(name__in=[record.name for record in strangers if record.bgg_id], bgg_id=None, year__isnull=False)
        | Q(name__in=[record.name for record in strangers if not record.bgg_id])
    )
    by_name: dict[tuple[str, int | None], list[Game]] = {}
    for namesake in namesakes:
        by_name.setdefault((namesake.name, namesake.year), []).append(namesake)

    pairs = []
    paired: set[int] = set()
    for record in batch:
        if record.bgg_id in by_id:
            games = [by_id[record.bgg_id]]
        else:
            games = by_name.get(_name_and_year(record), [])
            if record.bgg_id:
                games = [g for g in games if not (g.bgg_id or g.merged_into_id or g.pk in paired)][:1]
        game = games[0] if games else Game()
        if len(games) > 1:
            report.skip(Problem(record.place, f"{record.name} has no BGG id, and several games match it."))
        elif game.merged_into_id:
            report.skip(Problem(record.place, f"{record.name} is a duplicate that staff have merged."))
        elif game.pk and game.pk in paired:
            report.skip(Problem(record.place, f"{record.name} came before."))
        else:
            paired.add(game.pk)
            pairs.append((game, record))
    return pairs


def _name_and_year(record: GameRecord) -> tuple[str, int | None]:
    return record.name, record.values.get("year")


def _state(game: Game) -> dict[str, Any]:
    return {column: getattr(game, column) for column in GAME_COLUMNS} | {"origins": dict(game.origins)}
