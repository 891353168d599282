"""Replies of the `collection` call of BGG's XML API, which is also the site's XML export."""

import io
from contextlib import suppress

from lxml.etree import _Element as Element

from bgrec.shared.errors import Refused
from games.importing import values
from games.importing.items import read_items
from votes.imports.reading.entries import Entry, check_rows, limited

_FLAGS = {"own": "owned", "wishlist": "wishlist", "prevowned": "known"}
_STATS = {
    "minplayers": "min_players",
    "maxplayers": "max_players",
    "minplaytime": "min_minutes",
    "maxplaytime": "max_minutes",
}


def read_reply(reply: bytes, encoding: str | None = None) -> list[Entry]:
    """Entries are numbered by item, since a reply may be all on one line."""
    check_rows(reply.count(b"objectid="))
    items = read_items(io.BytesIO(reply), encoding)
    return limited(_entry(number, item) for number, item in enumerate(items, 1))


def _entry(number: int, item: Element) -> Entry:
    if "objectid" not in item.attrib:
        raise Refused("This XML is not a collection: its items have no objectid.")
    entry = Entry(number, item.findtext("originalname") or item.findtext("name") or "")
    subtype = item.get("subtype", "boardgame")
    try:
        if subtype not in ("boardgame", "boardgameexpansion"):
            raise Refused(f"It is a {values.line(subtype):.40}, not a board game.")
        entry.bgg_id = values.whole(item.get("objectid"), "id")
        status = _attributes(item, "status")
        entry.says = {mark: status[flag] == "1" for flag, mark in _FLAGS.items() if flag in status} | {
            "rating": values.number(_attributes(item, "stats/rating").get("value"), "rating"),
            "plays": values.whole(item.findtext("numplays"), "number of plays"),
            "location": _attributes(item, "privateinfo").get("inventorylocation"),
        }
        entry.facts = _facts(item) | {"is_expansion": subtype == "boardgameexpansion"}
        return entry.checked()
    except Refused as refusal:
        return entry.refuse(str(refusal))


def _facts(item: Element) -> dict[str, object]:
    stats = _attributes(item, "stats")
    facts: dict[str, object] = {f"{tag}_url": values.image_url(item.findtext(tag)) for tag in ("image", "thumbnail")}
    numbers = {name: stats.get(key) for key, name in _STATS.items()} | {"year": item.findtext("yearpublished")}
    for name, text in numbers.items():
        with suppress(Refused):
            facts[name] = values.whole(text, name)
    return facts


def _attributes(item: Element, path: str) -> dict[str, str]:
    element = item.find(path)
    return {} if element is None else dict(element.items())
