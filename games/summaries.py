"""The few facts of a game that every list shows."""

from collections.abc import Iterable
from typing import NamedTuple

from bgrec.shared.prepared import Prepared
from games.models import Game


class Summary(NamedTuple):
    """None means unknown."""

    id: int
    bgg_id: int | None
    name: str
    status: str
    year: int | None
    is_expansion: int  # 0 or 1
    min_players: int | None
    max_players: int | None
    min_minutes: int | None
    max_minutes: int | None
    weight: float | None
    thumbnail_url: str


_SUMMARIES = Prepared(lambda *ids: Game.objects.filter(pk__in=ids).values_list(*Summary._fields))


def summaries(game_ids: Iterable[int]) -> dict[int, Summary]:
    """By id, in the order given, less unknown ids. Whoever calls has made sure that the person may see them."""
    wanted = [int(pk) for pk in game_ids]
    found = {row[0]: Summary(*row) for row in _SUMMARIES.rows(*wanted)} if wanted else {}
    return {pk: found[pk] for pk in wanted if pk in found}
