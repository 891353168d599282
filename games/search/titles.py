"""Title search. Each process keeps a large index, and a small one of the games changed since."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db import connection
from django.db.models import F, Max, Q, QuerySet

from games.models import Game, Revision, Title
from games.search.index import Entry, Index

MAX_QUERY = 500  # characters, as many as a title can have
# With more changes than this, as after an import, the large index is rebuilt on a thread.
MAX_RECENT = 300
# Shares of a game's fame. The second is the smaller, so any title of a base game precedes its expansions'.
OTHER_TITLE, EXPANSION = 0.25, 0.2


@dataclass(frozen=True)
class TitleIndex:
    series: object
    built_at: int
    main: Index
    revision: int
    recent: Index | None  # None while there are too many changes
    recent_ids: frozenset[int]


_latest: TitleIndex | None = None
_updating = threading.Lock()
_rebuilding = threading.Lock()


def search_titles(text: str, limit: int = 10) -> list[int]:
    """Ids of listed games: exact titles, then titles with all the words, then near misses.

    Within each, the better-known game comes first.
    """
    index, text = title_index(), text[:MAX_QUERY].replace("\0", "").strip()
    hits = index.main.search(text, limit, index.recent_ids)
    if index.recent is None:
        hits = _stopgap(text, [hit.game_id for hit in hits]).search(text, limit)
    else:
        hits += index.recent.search(text, limit)
    return list(dict.fromkeys(hit.game_id for hit in sorted(hits)))[:limit]


def _stopgap(text: str, known_ids: list[int]) -> Index:
    """For the moment while the large index is rebuilt: its games as they are now, and plain matches."""
    titled = Title.objects.filter(text__icontains=text).values("game_id")
    matching = Game.objects.filter(Q(name__icontains=text) | Q(pk__in=titled), status=Game.Status.LISTED)
    best = matching.order_by(F("ratings_count").desc(nulls_last=True)).values_list("pk", flat=True)[:MAX_RECENT]
    return Index(_entries(Game.objects.filter(pk__in=[*known_ids, *best])))


def title_index() -> TitleIndex:
    """The index, up to date. A server calls this as it starts, to spare its first visitor the wait."""
    global _latest
    with _updating:
        series, revision = Revision.version()
        if _latest is None or series is None or series != _latest.series or revision < _latest.revision:
            _latest = _build()
        elif revision > _latest.revision:
            _latest = _catch_up(_latest, revision)
        return _latest


def _build() -> TitleIndex:
    series, revision = Revision.version()  # First, so that a change made meanwhile is fetched again.
    return TitleIndex(series, revision, Index(_entries(Game.objects.all())), revision, Index([]), frozenset())


def _catch_up(index: TitleIndex, revision: int) -> TitleIndex:
    changed = Game.catalogued().filter(revision__gt=index.built_at)
    ids = frozenset(changed.values_list("pk", flat=True)[: MAX_RECENT + 1])
    if len(ids) > MAX_RECENT:
        if connection.in_atomic_block:
            return _build()  # Another thread would not see this transaction's changes.
        if _rebuilding.acquire(blocking=False):
            threading.Thread(target=_rebuild, name="title-index", daemon=True).start()
        return replace(index, revision=revision, recent=None, recent_ids=frozenset())
    recent = Index(_entries(Game.objects.filter(pk__in=ids)))
    return replace(index, revision=revision, recent=recent, recent_ids=ids)


def _rebuild() -> None:
    global _latest
    try:
        index = _build()
        with _updating:
            _latest = index
    finally:
        connection.close()
        _rebuilding.release()


def _entries(games: QuerySet[Game]) -> Iterator[Entry]:
    games = games.filter(status=Game.Status.LISTED)
    links = Game.expands.through.objects.filter(from_game__in=games)
    base_counts = dict(links.values_list("from_game_id").annotate(Max("to_game__ratings_count")))
    fame = {}
    for pk, name, count, is_expansion in games.values_list("pk", "name", "ratings_count", "is_expansion"):
        fame[pk] = 1.0 + min(count or 0, base_counts.get(pk, count) or 0)
        fame[pk] *= EXPANSION if is_expansion else 1
        yield Entry(fame[pk], pk, name)
    titles = Title.objects.filter(game__in=games).values_list("game_id", "text")
    duplicates = Game.objects.filter(merged_into__in=games).values_list("merged_into_id", "name")
    for pk, text in [*titles, *duplicates]:
        if pk in fame:
            yield Entry(fame[pk] * OTHER_TITLE, pk, text)
