"""Which of two sources to believe. `Game.origins` remembers where each value came from."""

from collections.abc import Sized

from games.importing.records import GameRecord
from games.models import Game, Origin

RATINGS = ("ratings_count", "average", "bayes_average", "rank")
# Counts of ratings only grow, but for closed accounts. A file with fewer than this share is an older one.
_SHRINKAGE = 0.98


def take_values(game: Game, record: GameRecord) -> None:
    """Set the fields of `game` on which `record` is to be believed."""
    offered = {"name": record.name} | record.values
    newer = _has_newer_ratings(game, record)
    if game.estimated and "ratings_count" in offered:
        offered.setdefault("average", None)  # A guessed average must not pass for a real one.
    for name, value in offered.items():
        origin = game.origins.get(name, 0)
        # Ratings go together: an old rank does not belong beside a new count.
        believed = newer if name in RATINGS else record.origin >= origin or getattr(game, name) is None
        if believed and origin != Origin.STAFF:
            setattr(game, name, value)
            game.origins[name] = record.origin.value
    if "ratings_count" in offered and newer:
        game.estimated = record.origin == Origin.ESTIMATE


def _has_newer_ratings(game: Game, record: GameRecord) -> bool:
    origin = game.origins.get("ratings_count", 0)
    count = record.values.get("ratings_count")
    if game.estimated or origin in (Origin.ESTIMATE, Origin.STAFF) or game.ratings_count is None:
        return True  # There is no real count to compare with.
    if count is None or record.origin == Origin.ESTIMATE:
        return record.origin >= origin
    if record.origin >= origin:
        return count >= _SHRINKAGE * game.ratings_count
    # BGG renews its dump of ranks daily. The other tables are old snapshots, and must be clearly ahead.
    return count * (1 if record.origin == Origin.RANKING else _SHRINKAGE) > game.ratings_count


def takes_list(game: Game, name: str, offered: Sized, origin: Origin) -> bool:
    """Whether the offered tags, titles or links replace the game's. If so, their origin is noted.

    An empty list clears only an estimate.
    """
    present = game.origins.get(name, 0)
    if offered and origin >= present:
        game.origins[name] = origin.value
        return True
    if present == Origin.ESTIMATE < origin:
        del game.origins[name]
        return True
    return False
