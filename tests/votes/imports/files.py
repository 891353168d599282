"""Collections of made-up games, and a way to import them."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

from votes.imports.reading import read_collection
from votes.imports.starting import import_file
from votes.imports.tasks import run_import

BLANK_ROW = {
    "objectname": "",
    "objectid": "",
    "rating": 0,
    "numplays": 0,
    "weight": 0,
    "own": 1,
    "wishlist": 0,
    "wishlistpriority": 3,
    "comment": "",
    "avgweight": 0,
    "originalname": "",
    "yearpublished": 0,
    "year": "",
    "language": "",
    "pricepaid": "",
    "privatecomment": "",
    "invlocation": "",
    "version_languages": "",
}


def export(*rows, delimiter=","):
    """BGG's CSV export. Each row is an id and the cells that are not as in BLANK_ROW."""
    text = io.StringIO()
    writer = csv.DictWriter(text, BLANK_ROW, delimiter=delimiter)
    writer.writeheader()
    for bgg_id, cells in rows:
        writer.writerow(BLANK_ROW | {"objectid": bgg_id, "originalname": f"Game {bgg_id}"} | cells)
    return text.getvalue()


def owned(bgg_id, name, rating="N/A", subtype="boardgame", more=""):
    """An <item> of a collection."""
    return (
        f'<item objecttype="thing" objectid="{bgg_id}" subtype="{subtype}"><name>{name}</name>'
        f'<yearpublished>2020</yearpublished><stats minplayers="2" maxplayers="0"><rating value="{rating}"/>'
        f'</stats><status own="1" wishlist="0"/><numplays>3</numplays>{more}</item>'
    )


def workbook(*rows):
    main, office = ("http://schemas.openxmlformats.org/spreadsheetml/2006/main", "officeDocument/2006/relationships")
    links = "http://schemas.openxmlformats.org"
    cells = "".join(
        f'<row r="{number}">'
        + "".join(
            f'<c r="{letter}{number}" t="inlineStr"><is><t>{escape(cell)}</t></is></c>'
            for letter, cell in zip("ABCDEF", row, strict=False)
        )
        + "</row>"
        for number, row in enumerate(rows, 1)
    )
    parts = {
        "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}/{office}">'
        '<sheets><sheet name="Games" sheetId="1" r:id="s"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="s" Type="{links}/{office}/worksheet"'
        ' Target="worksheets/sheet1.xml"/></Relationships>',
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{links}/{office}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/worksheets/sheet1.xml": f'<worksheet xmlns="{main}"><sheetData>{cells}</sheetData></worksheet>',
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def file_of(content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content)


def read(content, ratings=""):
    return read_collection(file_of(content), ratings).entries


def bring(holder, content, **options):
    job = import_file(holder, file_of(content), "games.csv", **options)
    run_import(job.pk)
    job.refresh_from_db()
    assert job.state == "done", job.error
    return job


def outcomes(job):
    return list(job.rows.values_list("outcome", flat=True))
