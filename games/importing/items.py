"""The <item> elements of BGG's XML, read one at a time and within limits."""

from collections.abc import Iterator
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from bgrec.shared.errors import Refused
from games.importing import values

MAX_ITEM_BYTES = 4 * 2**20  # The largest real items have a twentieth of that.
_CHUNK = 2**16


def read_items(stream: IO[bytes], encoding: str | None = None) -> Iterator[Element]:
    """Each is emptied once the next is asked for. `encoding` overrides what the document declares."""
    parser = etree.XMLPullParser(["end"], tag="item", resolve_entities=False, no_network=True, encoding=encoding)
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
