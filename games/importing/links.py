"""Expansions and editions. Either end may name a link, and either may arrive first."""

from games.importing.rows import replace_rows, stored_rows
from games.lookup import game_ids_by_bgg_id
from games.models import AwaitedLink, Game, Origin

# The expansion or the edition owns a link. Each relation that it owns, with its name at the other end:
OWNED = {"expands": "expansions", "edition_of": "editions"}
_ENDS = ("from_game_id", "to_game_id")
_AWAITED = ("game_id", "relation", "bgg_id")


def store_links(wanted: dict[tuple[int, str], list[int]], arrived: list[int]) -> set[int]:
    """Store the BGG ids that each (game id, relation) lists, and form the links that awaited `arrived` ids.

    Returns the ids of the games, at both ends, whose links changed.
    """
    game_ids = game_ids_by_bgg_id({bgg_id for bgg_ids in wanted.values() for bgg_id in bgg_ids}.union(arrived))
    claims = {(*owner, bgg_id) for owner, bgg_ids in wanted.items() for bgg_id in bgg_ids}
    waiting = stored_rows(AwaitedLink, _AWAITED, {game_id for game_id, _ in wanted})
    replace_rows(
        AwaitedLink,
        _AWAITED,
        {row: pk for row, pk in waiting.items() if row[:2] in wanted},
        {claim for claim in claims if claim[2] not in game_ids},
    )
    due = AwaitedLink.objects.filter(bgg_id__in=arrived)
    claims.update(due.values_list("game_id", "relation", "bgg_id"))
    due.delete()

    links = {(game, relation, game_ids[bgg_id]) for game, relation, bgg_id in claims if bgg_id in game_ids}
    changed: set[int] = set()
    for owned, reverse in OWNED.items():
        changed |= _store_relation(
            owned,
            replaced={game for game, relation in wanted if relation == owned},
            by_owner={(game, other) for game, relation, other in links if relation == owned and game != other},
            by_other={(other, game) for game, relation, other in links if relation == reverse and game != other},
        )
    return changed


def _store_relation(
    relation: str, replaced: set[int], by_owner: set[tuple[int, int]], by_other: set[tuple[int, int]]
) -> set[int]:
    owners = {owner for owner, _ in by_owner | by_other}
    origins = {
        pk: found.get(relation, 0) for pk, found in Game.objects.filter(pk__in=owners).values_list("pk", "origins")
    }
    # The other end is heard only until the owner has given its own, complete list.
    new = {pair for pair in by_other if origins[pair[0]] < Origin.API}
    new |= {pair for pair in by_owner if origins[pair[0]] < Origin.STAFF}
    through = getattr(Game, relation).through
    stored = stored_rows(through, _ENDS, owners | replaced)
    old = {pair: pk for pair, pk in stored.items() if pair[0] in replaced or pair in new}
    replace_rows(through, _ENDS, old, new)
    return {game_id for pair in old.keys() ^ new for game_id in pair}
