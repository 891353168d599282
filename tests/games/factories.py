from games.lookup import tag_key
from games.models import Game, Revision, Tag


def make_tag(kind, name):
    return Tag.objects.get_or_create(kind=kind, key=tag_key(name), defaults={"name": name})[0]


def make_game(
    name,
    *,
    mechanics=(),
    categories=(),
    families=(),
    designers=(),
    publishers=(),
    types=(),
    titles=(),
    expands=(),
    edition_of=(),
    **fields,
):
    """A saved game. Tags and titles are given by name, `expands` and `edition_of` as games."""
    fields.setdefault("is_expansion", bool(expands))
    game = Game.objects.create(name=name, revision=Revision.advance(), **fields)
    tags = {
        Tag.Kind.MECHANIC: mechanics,
        Tag.Kind.CATEGORY: categories,
        Tag.Kind.FAMILY: families,
        Tag.Kind.DESIGNER: designers,
        Tag.Kind.PUBLISHER: publishers,
        Tag.Kind.TYPE: types,
    }
    game.tags.add(*(make_tag(kind, tag) for kind, names in tags.items() for tag in names))
    game.expands.add(*expands)
    game.edition_of.add(*edition_of)
    for text in titles:
        game.titles.create(text=text)
    return game
