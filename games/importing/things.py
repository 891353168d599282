"""Replies of the `thing` call of BGG's XML API."""

from collections.abc import Iterator
from typing import IO, Any

from lxml import etree
from lxml.etree import _Element as Element

from bgrec.shared.errors import Refused
from games.importing import values
from games.importing.records import GameRecord, Problem
from games.models import Origin, Tag

MAX_ITEM_BYTES = 4 * 2**20  # The largest real items have a twentieth of that.
_CHUNK = 2**16

_TAG_KINDS = {f"boardgame{kind}": kind for kind in Tag.Kind if kind != Tag.Kind.TYPE}
# By a link's type and whether it is inbound, as it is on the expansion, the remake and the big box.
_RELATIONS = {
    ("boardgameexpansion", True): "expands",
    ("boardgameexpansion", False): "expansions",
    ("boardgameimplementation", True): "edition_of",
    ("boardgameimplementation", False): "editions",
    ("boardgamecompilation", True): "edition_of",
    ("boardgamecompilation", False): "editions",
}
_WHOLE_NUMBERS = {
    "yearpublished": "year",
    "minplayers": "min_players",
    "maxplayers": "max_players",
    "minplaytime": "min_minutes",
    "maxplaytime": "max_minutes",
    "minage": "min_age",
}


def read_things(stream: IO[bytes], name: str) -> Iterator[GameRecord | Problem]:
    """One result for each <item>. Raises Refused where the XML is broken, unsafe or of another kind."""
    for item in _items(stream):
        place = f"{name}, line {item.sourceline}"
        try:
            yield _record(item, place)
        except Refused as refusal:
            yield Problem(place, str(refusal))


def _items(stream: IO[bytes]) -> Iterator[Element]:
    parser = etree.XMLPullParser(["end"], tag="item", resolve_entities=False, no_network=True)
    held = 0
    while True:
        chunk = stream.read(_CHUNK)
        held += len(chunk)
        if held > MAX_ITEM_BYTES:
            raise Refused(f"It has over {MAX_ITEM_BYTES >> 20} MB of XML without a complete <item>.")
        fault = None
        try:
            parser.feed(chunk) if chunk else _check_document(parser.close())
        except etree.XMLSyntaxError as error:
            fault = error
        # At a sudden end the parser closes the open item, which is not whole.
        for _, item in parser.read_events() if chunk or not fault else ():
            root = item.getroottree().getroot()
            _check_document(root)
            if item is root or item.getparent() is root:  # Deeper items are a game's printings.
                yield item
                held = 0
                item.clear()
                if (parent := item.getparent()) is not None:
                    del parent[: parent.index(item)]
        if fault:
            raise Refused(f"The XML is broken or unsafe, and was read no further: {fault.msg}.")
        if not chunk:
            return


def _check_document(root: Element) -> None:
    if root.getroottree().docinfo.doctype:
        raise Refused("The XML has a DOCTYPE, which could hide entity tricks. BGG's replies have none.")
    if root.tag not in ("items", "item"):
        said = values.line(" ".join(root.itertext()))[:200]
        raise Refused(f"This is not a reply with games in it. It says: <{root.tag!s}> {said}")
    if "totalitems" in root.attrib:
        raise Refused("This is somebody's collection, not a catalogue: import it on their shelf.")


def _record(item: Element, place: str) -> GameRecord:
    name = ""
    titles: list[str] = []
    fields: dict[str, Any] = {"is_expansion": item.get("type") == "boardgameexpansion"}
    tags: dict[Tag.Kind, list[str]] = {kind: [] for kind in _TAG_KINDS.values()}
    links: dict[str, list[int]] = {relation: [] for relation in _RELATIONS.values()}
    minutes = None
    for child in item:
        match child.tag:
            case "link":
                link_type = child.get("type", "")
                if kind := _TAG_KINDS.get(link_type):
                    tags[kind].append(values.line(child.get("value")))
                elif relation := _RELATIONS.get((link_type, child.get("inbound") == "true")):
                    links[relation].append(values.whole(child.get("id"), "id of a linked game") or 0)
            case "name" if child.get("type") == "alternate":
                titles.append(values.line(child.get("value")))
            case "name":
                name = values.line(child.get("value"))
            case "poll":
                fields |= _poll(child)
            case "description":
                fields["description"] = values.prose(child.text)
            case "image" | "thumbnail":
                fields[f"{child.tag}_url"] = values.image_url(child.text)
            case "playingtime":
                minutes = values.whole(child.get("value"), "playingtime")
            case "statistics":
                fields |= _ratings(child)
                rankings = [rank.get("name", "") for rank in child.iter("rank")]
                tags[Tag.Kind.TYPE] = [values.TYPES[each] for each in rankings if each in values.TYPES]
            case "error":
                raise Refused(f"BGG answered “{child.get('message', ''):.200}”.")
            case str(tag) if tag in _WHOLE_NUMBERS:
                fields[_WHOLE_NUMBERS[tag]] = values.whole(child.get("value"), tag)
    if item.get("type") not in ("boardgame", "boardgameexpansion"):
        raise Refused(f"The item's type is “{item.get('type', ''):.40}”, not a board game or an expansion.")
    if (bgg_id := values.whole(item.get("id"), "id")) is None:
        raise Refused("The item has no id.")
    for bound in ("min_minutes", "max_minutes"):
        fields[bound] = fields.get(bound) or minutes
    return GameRecord(bgg_id, name, Origin.API, place, fields, tags, titles, links)


def _poll(poll: Element) -> dict[str, Any]:
    if poll.get("totalvotes") == "0":
        return {}
    match poll.get("name"):
        case "suggested_numplayers":
            return {
                "player_poll": values.player_poll((row.get("numplayers", ""), _answers(row)) for row in poll)
            }
        case "suggested_playerage":
            return {"age_poll": values.age_poll(_answers(poll))}
        case "language_dependence":
            return {"text": values.text_level(_answers(poll))}
    return {}


def _answers(parent: Element) -> dict[str, int]:
    return {each.get("value", ""): values.votes(each.get("numvotes")) for each in parent.iter("result")}


def _ratings(statistics: Element) -> dict[str, Any]:
    found = {
        each.get("name", str(each.tag)): each.get("value")
        for each in statistics.iter("usersrated", "average", "bayesaverage", "averageweight", "rank")
    }
    return {
        "ratings_count": values.whole(found.get("usersrated"), "usersrated") or 0,
        "average": values.number(found.get("average"), "average"),
        "bayes_average": values.number(found.get("bayesaverage"), "bayesaverage"),
        "weight": values.number(found.get("averageweight"), "averageweight"),
        "rank": values.whole(found.get("boardgame"), "rank"),
    }
