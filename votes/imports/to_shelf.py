"""A member's rows become votes and marks.

Only what is new since the member's last import of a game is applied, so whatever they have changed here
in between stays as it is.
"""

from datetime import datetime
from typing import Any

from votes.imports.models import Change, Import, Row
from votes.models import Vote
from votes.shelves.shelving import Marks, shelf_of, store_marks
from votes.voting import DOWN, UP, Opinion

State = dict[str, Any]  # the fields of Marks, and "vote": [thumb, rating, when] or None

_WORDS = {
    "owned": ("no longer owned", "owned"),
    "wishlist": ("off the wishlist", "on the wishlist"),
    "known": ("", "known"),
    "not_interested": ("", "not interested"),
}
_THUMBS = {UP: "thumb up", DOWN: "thumb down"}


def apply(job: Import, rows_by_game: dict[int, list[Row]], earlier: dict[int, State]) -> list[Change]:
    """Write the games, and set each one's first row's `effect`. `earlier` is what imports last said."""
    states = _states(job, list(rows_by_game))
    # An imported vote bears its import's time, which is how it is told from one cast here.
    imported_at = {time.isoformat() for time in job.siblings().values_list("created_at", flat=True)}
    changes = []
    for game_id, rows in rows_by_game.items():
        now, last = states[game_id], earlier.get(game_id, {})
        said = _said(job, rows)
        news = {name: value for name, value in said.items() if value != last.get(name, False)}
        wanted, remark = _marks(news, now), ""
        if rating := news.get("rating"):
            vote = [Opinion(rating=rating).leaning or None, rating, job.created_at.isoformat()]
            wanted["vote"] = _vote(now["vote"], vote, imported_at)
            if wanted["vote"][1] != rating:
                remark = f"kept your vote here instead of the file's {rating:g}"
        elif thumb := news.get("thumb"):
            wanted["vote"] = _vote(now["vote"], [thumb, None, job.created_at.isoformat()], imported_at)
            if wanted["vote"][0] != thumb:
                remark = f"kept your vote here instead of the file's {_THUMBS[thumb]}"
        after = {name: value for name, value in wanted.items() if value != now[name]}
        changes.append(
            Change(job=job, game_id=game_id, said=said, before={name: now[name] for name in after}, after=after)
        )
        rows[0].effect = _describe(after, remark)
    _store(job, states, {change.game_id: change.after for change in changes})
    return changes


def revert(job: Import, changes: list[Change]) -> None:
    """Put back whatever the member has not changed since. The changes come newest first."""
    states = _states(job, [change.game_id for change in changes])
    restored: dict[int, State] = {}
    for change in changes:
        update = restored.setdefault(change.game_id, {})
        now = states[change.game_id] | update
        update |= {name: change.before[name] for name, value in change.after.items() if now[name] == value}
    _store(job, states, restored)


def _said(job: Import, rows: list[Row]) -> State:
    """All of a game's rows as one: of two copies, only one may be rated, or still owned."""
    said: State = {}
    for row in rows:
        says = row.says
        if "owned" not in says and not says.get("wishlist") and job.unmarked not in says:
            says = says | {job.unmarked: True}
        for name in says.keys() & {"rating", "thumb", *Marks._fields}:
            said[name] = max(says[name], said.get(name, says[name]))
    return said


def _marks(news: State, now: State) -> State:
    wanted = {name: news[name] for name in news.keys() & {"owned", "wishlist"}}
    wanted["plays"] = max(news.get("plays", 0), now["plays"])
    wanted["known"] = news.get("known") or now["known"]
    if now["not_interested"]:
        wanted.pop("wishlist", None)
    elif news.get("not_interested") and not wanted.get("wishlist", now["wishlist"]):
        wanted["not_interested"] = True
    return wanted


def _vote(present: list[Any] | None, given: list[Any], imported_at: set[str]) -> list[Any]:
    """A file does not say when a vote was given, so one cast here counts as the newer."""
    if present is None:
        return given
    (thumb, rating, time), (present_thumb, present_rating, present_time) = given, present
    differs = present_rating != rating if rating else present_thumb != thumb
    if present_time in imported_at and present_time <= time and differs:
        return given
    # A bare thumb gains a rating that agrees with it.
    return [thumb, rating, present_time] if present_rating is None and present_thumb == thumb else present


def _describe(after: State, remark: str) -> str:
    thumb, rating, _ = after.get("vote", [None] * 3)
    parts = [f"rated {rating:g}" if rating else _THUMBS.get(thumb, "")]
    parts += [words[after[name]] for name, words in _WORDS.items() if name in after]
    parts += [f"plays: {after['plays']:,}" if "plays" in after else "", remark]
    return f"{', '.join(filter(None, parts)).capitalize() or 'Nothing new'}."


def _states(job: Import, game_ids: list[int]) -> dict[int, State]:
    shelf = shelf_of(job.holder)
    rows = Vote.objects.select_for_update().filter(user=job.holder, game__in=game_ids)
    votes = {
        game_id: [thumb, rating, when.isoformat()]
        for game_id, thumb, rating, when in rows.values_list("game_id", "thumb", "rating", "cast_at")
    }
    return {game_id: shelf.of(game_id)._asdict() | {"vote": votes.get(game_id)} for game_id in game_ids}


def _store(job: Import, states: dict[int, State], updates: dict[int, State]) -> None:
    marks = {
        game_id: Marks._make(update.get(name, states[game_id][name]) for name in Marks._fields)
        for game_id, update in updates.items()
        if update.keys() - {"vote"}
    }
    store_marks(job.user_id, marks)
    votes = {game_id: update["vote"] for game_id, update in updates.items() if "vote" in update}
    Vote.objects.filter(user=job.holder, game__in=votes).delete()
    Vote.objects.bulk_create(
        [
            Vote(user=job.holder, game_id=pk, thumb=vote[0], rating=vote[1], cast_at=datetime.fromisoformat(vote[2]))
            for pk, vote in votes.items()
            if vote
        ],
        ignore_conflicts=True,  # A vote cast this very moment is the newer.
    )
