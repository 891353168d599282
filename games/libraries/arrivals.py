"""When the catalogue gains an unlisted game, votes and copies follow it. Its holders' words do not."""

from collections.abc import Collection

from games.importing.rows import overwrite_games
from games.libraries.models import Holder
from games.merging import move_references
from games.models import Game, Origin, Revision

# Staff appoint keepers, so what a library knows of these stands in where a thin catalogue file is silent.
_NUMBERS = [("min_players", "max_players"), ("min_minutes", "max_minutes"), ("min_age",), ("weight",)]


def take_over_rows(new: Collection[Game]) -> list[Game]:
    """Give unsaved games the ids of unlisted rows that stood for them. Returns those that got one."""
    arriving = {game.bgg_id: game for game in new if game.bgg_id}
    for row in _standing_for(arriving):
        game = arriving[row.bgg_id or 0]
        game.pk = game.pk or row.pk
        if hasattr(row, "holder") and row.holder.library_id:
            _fill_numbers(game, row)
    taken = [game for game in new if game.pk]
    Holder.objects.filter(game__in=taken).delete()
    return taken


def absorb_unlisted(games: Collection[Game]) -> None:
    """Merge the unlisted rows that have these games' BGG ids into them. Call it inside a transaction."""
    real = {game.bgg_id: game for game in games if game.bgg_id}
    if not (rows := _standing_for(real)):
        return
    revision = Revision.advance()
    # Title search and old links still read a merged row, so it keeps nothing that its holder wrote.
    emptied = [_pointer(row.pk, real[row.bgg_id or 0], revision) for row in rows]
    Holder.objects.filter(game__in=rows).delete()
    move_references({game.pk: game.merged_into_id or 0 for game in emptied})
    overwrite_games(emptied)


def _pointer(pk: int, real: Game, revision: int) -> Game:
    survivor = real.merged_into_id or real.pk
    return Game(pk=pk, name=real.name, status=Game.Status.UNLISTED, merged_into_id=survivor, revision=revision)


def _standing_for(bgg_ids: Collection[int]) -> list[Game]:
    rows = Game.objects.filter(status=Game.Status.UNLISTED, bgg_id__in=bgg_ids)
    return list(rows.select_related("holder").order_by("pk"))


def _fill_numbers(game: Game, row: Game) -> None:
    for names in _NUMBERS:
        if all(getattr(game, name) is None for name in names):
            known = {name: getattr(row, name) for name in names if getattr(row, name) is not None}
            vars(game).update(known)
            game.origins |= dict.fromkeys(known, Origin.ESTIMATE.value)
