"""From a name, as someone typed it, to the tags that go by it."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rapidfuzz import fuzz, process

from games.lookup import tag_key
from games.models import LETTERS, FormerTag, Tag
from games.search import search_tags
from recommendations.engine.constraints import Named

NEAR_MATCHES = 5
LEAST_LIKENESS = 75


def tags_named(names: Collection[str]) -> dict[str, Named]:
    """By each name that is known, whatever its case and punctuation. A renamed tag keeps its old names."""
    keys = {name: tag_key(name) for name in names}
    found: dict[str, list[Tag]] = defaultdict(list)
    for look_up in (_present, _former, _run_together):
        if missing := set(keys.values()) - set(found):
            for key, tag in look_up(missing):
                found[key].append(tag)
    return {
        name: Named(found[key][0].name, tuple(tag.pk for tag in found[key]))
        for name, key in keys.items()
        if key in found
    }


def _present(keys: set[str]) -> Iterator[tuple[str, Tag]]:
    return ((tag.key, tag) for tag in Tag.objects.filter(key__in=keys).order_by("pk"))


def _former(keys: set[str]) -> Iterator[tuple[str, Tag]]:
    formers = FormerTag.objects.filter(key__in=keys).select_related("tag").order_by("tag")
    return ((former.key, former.tag) for former in formers if former.tag)


def _run_together(keys: set[str]) -> Iterator[tuple[str, Tag]]:
    """Names such as "co-operative" and "cooperative" differ only in where their words break."""
    joined = {key: key.replace(" ", "") for key in keys}
    tags = Tag.objects.annotate(joined=LETTERS).filter(joined__in=joined.values())
    return ((key, tag) for tag in tags.order_by("pk") for key in keys if joined[key] == tag.joined)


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
