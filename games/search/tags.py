from collections.abc import Iterable

from django.db.models import Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from games.lookup import tag_key
from games.models import Game, Tag

MAX_WORDS = 12


def search_tags(text: str, kinds: Iterable[str] = Tag.Kind.values, limit: int = 10) -> list[Tag]:
    return list(matching_tags(Tag.objects.filter(kind__in=list(kinds)), text)[:limit])


def matching_tags(tags: QuerySet[Tag], text: str) -> QuerySet[Tag]:
    """Those with words that start as the text's do: an exact name first, then the most used."""
    key = tag_key(text.replace("\0", "").strip())
    for word in key.split()[:MAX_WORDS]:
        tags = tags.filter(Q(key__startswith=word) | Q(key__contains=f" {word}"))
    count = Func("pk", function="COUNT", output_field=IntegerField())
    uses = Game.tags.through.objects.filter(tag=OuterRef("pk")).values_list(count)
    return tags.alias(exact=Q(key=key)).order_by("-exact", Subquery(uses).desc(), "key")
