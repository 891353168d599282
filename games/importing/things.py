"""Replies of the `thing` call of BGG's XML API."""

from collections.abc import Iterator
from typing import IO, Any

from lxml.etree import _Element as Element

from bgrec.shared.errors import Refused
from games.importing import values
from games.importing.items import read_items
from games.importing.records import GameRecord, Problem
from games.models import Origin, Tag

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
    for item in read_items(stream):
        if "objectid" in item.attrib:
            raise Refused("This is somebody's collection, not a catalogue: import it on their shelf.")
        place = f"{name}, line {item.sourceline}"
        try:
            yield _record(item, place)
        except Refused as refusal:
            yield Problem(place, str(refusal))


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
            return {"player_poll": values.player_poll((row.get("numplayers", ""), _answers(row)) for row in poll)}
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
