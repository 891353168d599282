from games.importing.rows import replace_rows
from games.lookup import tag_key
from games.models import LETTERS, FormerTag, Game, Tag


def store_tags(wanted: dict[tuple[int, str], list[str]]) -> set[int]:
    """Give each (game id, kind) these tags and no others. Returns the ids of the games that changed."""
    tag_ids = _tag_ids([(kind, name) for (_, kind), names in wanted.items() for name in names])
    stored = Game.tags.through.objects.filter(game_id__in={game_id for game_id, _ in wanted})
    old = {
        (game_id, tag_id): pk
        for pk, game_id, tag_id, kind in stored.values_list("pk", "game_id", "tag_id", "tag__kind")
        if (game_id, kind) in wanted
    }
    new = {
        (game_id, tag_id)
        for (game_id, kind), names in wanted.items()
        for name in names
        if (tag_id := tag_ids[kind, name])
    }
    return replace_rows(Game.tags.through, ("game_id", "tag_id"), old, new)


def _tag_ids(names: list[tuple[str, str]]) -> dict[tuple[str, str], int | None]:
    """The tag for each (kind, name), made if need be; None if staff deleted it."""
    # Spaces are ignored too, so that "Set-up" is "Setup".
    spellings = {(kind, name): (kind, tag_key(name).replace(" ", "")) for kind, name in dict.fromkeys(names)}
    letters = {letters for _, letters in spellings.values()}
    known: dict[tuple[str, str], int | None] = {}
    for model, column in ((FormerTag, "tag_id"), (Tag, "pk")):
        rows = model._default_manager.annotate(letters=LETTERS).filter(letters__in=letters)
        known |= {(kind, found): tag_id for kind, found, tag_id in rows.values_list("kind", "letters", column)}
    new: dict[tuple[str, str], Tag] = {}
    for (kind, name), spelling in spellings.items():
        if spelling not in known and spelling not in new:
            new[spelling] = Tag(kind=kind, name=name, key=tag_key(name))
    Tag.objects.bulk_create(new.values())
    known |= {spelling: tag.pk for spelling, tag in new.items()}
    return {name: known[spelling] for name, spelling in spellings.items()}
