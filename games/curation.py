"""What staff do to the catalogue. Every change is stamped, and outlasts later imports."""

from collections.abc import Collection, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet

from games.importing.links import store_links
from games.lookup import tag_key
from games.models import FormerTag, Game, Origin, Revision, Tag


def held_by_staff(game: Game) -> list[str]:
    """The fields, kinds of tag and lists that imports leave alone."""
    return sorted(name for name, origin in game.origins.items() if origin == Origin.STAFF)


def linked_ids(game: Game) -> set[int]:
    """The games that it expands or is an edition of, and those that expand it or are its editions."""
    ids: set[int] = set()
    for through in (Game.expands.through, Game.edition_of.through):
        links = through.objects.filter(Q(from_game=game) | Q(to_game=game))
        ids.update(*links.values_list("from_game_id", "to_game_id"))
    return ids - {game.pk}


@transaction.atomic
def stamp(games: QuerySet[Game], **changes: object) -> int:
    """Apply the changes, if any, under a new revision. Returns the number of games."""
    return games.update(revision=Revision.advance(), **changes)


@transaction.atomic
def record_edit(
    game: Game, edited: Iterable[str], given_back: Iterable[str] = (), once_linked: Collection[int] = ()
) -> None:
    """Follow up a saved edit. `once_linked` is what `linked_ids` gave before it."""
    # What is given back counts as an estimate, which any import may replace or clear.
    game.origins |= dict.fromkeys(given_back, Origin.ESTIMATE.value) | dict.fromkeys(edited, Origin.STAFF.value)
    if Origin.ESTIMATE not in (game.origins.get("ratings_count"), game.origins.get("average")):
        game.estimated = False
    game.save(update_fields=["origins", "estimated"])
    if game.bgg_id:
        store_links({}, arrived=[game.bgg_id])
    stamp(Game.objects.filter(pk__in={game.pk} | linked_ids(game).symmetric_difference(once_linked)))


def set_status(games: QuerySet[Game], status: Game.Status) -> int:
    """Returns how many changed. Merged duplicates stay retired."""
    return stamp(games.filter(merged_into=None).exclude(status=status), status=status)


@transaction.atomic
def mark_editions(original: Game, editions: Iterable[Game]) -> None:
    Revision.lock()
    for game in Game.objects.filter(pk__in=[edition.pk for edition in editions]).exclude(pk=original.pk):
        if original.edition_of.contains(game):
            original.edition_of.remove(game)
            original.refresh_from_db()
            record_edit(original, ["edition_of"])
        game.edition_of.add(original)
        record_edit(game, ["edition_of"])


@transaction.atomic
def save_tag(tag: Tag) -> None:
    """Add or rename a tag. Imports read its old name as the new one."""
    Revision.lock()
    if tag.pk:
        FormerTag.objects.update_or_create(kind=tag.kind, key=tag.key, defaults={"tag": tag})
    tag.key = tag_key(tag.name)
    tag.save()
    FormerTag.objects.filter(kind=tag.kind, key=tag.key).delete()
    stamp(Game.objects.filter(tags=tag))


@transaction.atomic
def delete_tags(tags: QuerySet[Tag]) -> None:
    """Take these tags off every game. Imports will not bring them back."""
    stamp(Game.objects.filter(tags__in=tags))
    FormerTag.objects.bulk_create([FormerTag(kind=tag.kind, key=tag.key) for tag in tags], ignore_conflicts=True)
    tags.delete()
