"""Catalogue files about made-up games, and a way to import them."""

import io
import tarfile
import zipfile
from xml.sax.saxutils import quoteattr

from games.importing.sources import read_file
from games.importing.store import store_records


def item(bgg_id, name, *parts, kind="boardgame", **values):
    """An <item>. Each keyword becomes an element with that value."""
    elements = "".join(f'<{tag} value="{value}"/>' for tag, value in values.items())
    primary = f'<name type="primary" value={quoteattr(name)}/>'
    return f'<item type="{kind}" id="{bgg_id}">{primary}{elements}{"".join(parts)}</item>'


def tag(kind, name):
    return f'<link type="boardgame{kind}" id="1" value={quoteattr(name)}/>'


def link(kind, bgg_id, inbound=False):
    direction = 'inbound="true"' if inbound else ""
    return f'<link type="boardgame{kind}" id="{bgg_id}" value="Another" {direction}/>'


def alternate(name):
    return f'<name type="alternate" value={quoteattr(name)}/>'


def statistics(count=100, average=7.5, weight=2.5, rank=10, rankings=()):
    families = "".join(f'<rank type="family" name="{name}" value="3"/>' for name in rankings)
    return (
        f'<statistics><ratings><usersrated value="{count}"/><average value="{average}"/>'
        f'<bayesaverage value="0"/><ranks><rank type="subtype" name="boardgame" value="{rank}"/>{families}'
        f'</ranks><averageweight value="{weight}"/></ratings></statistics>'
    )


def reply(*items):
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?><items>', *items, "</items>"]).encode()


def tar_of(members, compression="xz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in members.items():
            header = tarfile.TarInfo(name)
            header.size = len(content)
            archive.addfile(header, io.BytesIO(content))
    return buffer.getvalue()


def zip_of(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read(content):
    return list(read_file(io.BytesIO(content.encode() if isinstance(content, str) else content), "file"))


def load(content):
    return store_records(read(content))


def load_items(*items):
    return load(reply(*items))


def tag_names(game, kind):
    return set(game.tags.filter(kind=kind).values_list("name", flat=True))
