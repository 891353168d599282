from collections.abc import Iterable

from django.db.models import Count, OuterRef, Q, Subquery

from games.lookup import tag_key
from games.models import Game, Tag

MAX_WORDS = 12


def search_tags(text: str, kinds: Iterable[str] = Tag.Kind.values, limit: int = 10) -> list[Tag]:
    """Tags with words that start as the text's do: an exact name first, then the most used."""
    key = tag_key(text.replace("\0", "").strip())
    tags = Tag.objects.filter(kind__in=list(kinds))
    for word in key.split()[:MAX_WORDS]:
        tags = tags.filter(Q(key__startswith=word) | Q(key__contains=f" {word}"))
    uses = (
        Game.tags.through.objects.filter(tag=OuterRef("pk")).values("tag").annotate(n=Count("*")).values("n")
    )
    ranked = tags.alias(exact=Q(key=key)).order_by("-exact", Subquery(uses).desc(nulls_last=True), "key")
    return list(ranked[:limit])
