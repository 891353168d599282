"""From a name, as someone typed it, to the tags that go by it."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Value
from django.db.models.functions import Replace
from rapidfuzz import fuzz, process

from games.lookup import tag_key
from games.models import FormerTag, Tag
from games.search import search_tags
from recommendations.engine.constraints import Named

NEAR_MATCHES = 5
LEAST_LIKENESS = 75


def tags_named(names: Collection[str]) -> dict[str, Named]:
    """By each name that is known, whatever its case and punctuation. A renamed tag keeps its old names."""
    keys = {name: tag_key(name) for name in names}
    found: dict[str, list[Tag]] = defaultdict(list)
    for tag in Tag.objects.filter(key__in=keys.values()).order_by("pk") if keys else ():
        found[tag.key].append(tag)
    for key in set(keys.values()) - set(found):
        found[key] = _otherwise_known(key)
    return {
        name: Named(found[key][0].name, tuple(tag.pk for tag in found[key]))
        for name, key in keys.items()
        if found[key]
    }


def _otherwise_known(key: str) -> list[Tag]:
    renamed = Tag.objects.filter(pk__in=FormerTag.objects.filter(key=key).values("tag"))
    # "Co-operative" and "cooperative" differ only in where their words break.
    joined = Tag.objects.alias(joined=Replace("key", Value(" "))).filter(joined=key.replace(" ", ""))
    return list(renamed.order_by("pk")) or list(joined.order_by("pk"))


def near_matches(name: str) -> list[str]:
    """Names that hold the words typed or, failing that, are spelt nearly the same."""
    near = [tag.name for tag in search_tags(name, limit=NEAR_MATCHES)]
    if not near:
        names = dict(Tag.objects.values_list("key", "name"))
        hits = process.extract(
            tag_key(name), list(names), scorer=fuzz.ratio, limit=NEAR_MATCHES, score_cutoff=LEAST_LIKENESS
        )
        near = [names[key] for key, _, _ in hits]
    return list(dict.fromkeys(near))
