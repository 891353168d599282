"""From the names that the outside world uses to rows of the catalogue."""

from collections.abc import Iterable

from django.db.models.functions import Coalesce

from bgrec.shared.text import normalise
from games.models import Game

MAX_ID = 2**31 - 1
_MOST_IN_A_QUERY = 20_000


def game_ids_by_bgg_id(bgg_ids: Iterable[int] | None = None) -> dict[int, int]:
    """The game that each BGG id (by default, every one) stands for today. Unknown ids are left out.

    The id of a merged duplicate gives the game that it was merged into.
    """
    pairs = (
        Game.catalogued()
        .filter(bgg_id__isnull=False)
        .values_list("bgg_id", Coalesce("merged_into_id", "pk", output_field=Game._meta.pk))
    )
    if bgg_ids is None:
        return dict(pairs)
    wanted = {int(bgg_id) for bgg_id in bgg_ids if 0 < bgg_id <= MAX_ID}
    if len(wanted) <= _MOST_IN_A_QUERY:
        pairs = pairs.filter(bgg_id__in=wanted)
    return {bgg_id: game_id for bgg_id, game_id in pairs if bgg_id in wanted}


def tag_key(name: str) -> str:
    """`Tag.key` for a name. One that is all punctuation is its own key."""
    return (normalise(name) or name)[:300]
