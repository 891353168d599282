import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bgrec.shared.errors import Refused
from bgrec.shared.exports import write_table
from bgrec.shared.numbers import decimal_number, whole_number
from bgrec.shared.tables import MAX_LINE, open_table, read_table

GAME = {"game_id": ["id"]}
NAME = {"name": ["title"]}
quick = settings(derandomize=True, deadline=None, max_examples=60)


def rows(content):
    file = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return [(row.line, row["game_id"], row["name"]) for row in read_table(file, GAME, NAME)]


def workbook(cells):
    """A minimal .xlsx file from {"A1": value}."""
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="r1" Type="{}/{}" Target="{}"/></Relationships>'.format
    xml = "".join(
        f'<row r="{place.lstrip("ABCDFX")}"><c r="{place}"'
        + (f' t="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f"><v>{value}</v>")
        + "</c></row>"
        for place, value in cells.items()
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("_rels/.rels", link(relation, "officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", link(relation, "worksheet", "worksheets/sheet1.xml"))
        sheets = '<sheets><sheet name="Games" sheetId="1" r:id="r1"/></sheets>'
        archive.writestr("xl/workbook.xml", f'<workbook xmlns:r="{relation}">{sheets}</workbook>')
        archive.writestr("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{xml}</sheetData></worksheet>")
    return file.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_header_is_found_under_a_title_and_rows_keep_their_lines(separator, ending):
    text = 'sep=~\nOur games, 2024\n\n TITLE ~Notes~Game ID\nGo~"two\nlines"~188\n~~\n\n"A~B"~~7\n'
    assert rows(text.replace("~", separator).replace("\n", ending)) == [(5, "188", "Go"), (9, "7", f"A{separator}B")]


def test_a_single_column_keeps_its_commas():
    file = io.BytesIO(b"Title\nHey, you\n")
    assert [row["name"] for row in read_table(file, NAME)] == ["Hey, you"]


def test_a_stray_nul_is_dropped():
    assert rows("id,name\n188,Gô\0\n") == [(2, "188", "Gô")]


def test_the_likelier_heading_wins():
    assert rows("id,game_id\n1,13\n") == [(2, "13", "")]


def test_a_table_knows_which_optional_columns_it_has():
    with open_table(io.BytesIO(b"id\n13\n"), {}, GAME | NAME) as table:
        assert (table.has("game_id"), table.has("name")) == (True, False)


def test_a_row_with_too_many_cells_is_refused_alone():
    bad, short = read_table(io.BytesIO(b"name,id\nHey, you,5\nGo\n"), GAME, NAME)
    assert (short["name"], short["game_id"]) == ("Go", "")
    with pytest.raises(Refused, match=r"Line 2: .* more cells"):
        bad["name"]


def test_a_bad_cell_is_refused_with_its_place():
    [row] = read_table(io.BytesIO(b"id\nGo\n"), GAME)
    with pytest.raises(Refused, match="Line 2, game_id: 'Go' is not a whole number"):
        row.parse("game_id", whole_number)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("name\nGo\n", "game_id or id"),
        ('id,name\n1,"Go\n2,Chess\n', "Line 2: .*quotes"),
        ("id\n" + "," * MAX_LINE, "longer than"),
        (workbook({"A1": "id", "XFD1048576": 1}), "spans more than"),
        (workbook({"A1": "name"}), "game_id or id"),
    ],
    ids=["empty", "no column", "open quote", "long line", "far cell", "no column in any sheet"],
)
def test_an_unreadable_table_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refused, match=cause):
        rows(content)


def test_a_workbook_reads_like_text():
    cells = {"A2": "Our games", "B3": "ID", "C3": "Title", "B5": 188, "C5": "Gô"}
    assert rows(workbook(cells)) == [(5, "188", "Gô")]


@pytest.mark.parametrize(
    ("cell", "number"), [("13", 13), (" 13.0", 13), ("13,00", 13), ("-2200", -2200), ("174,430", 174430)]
)
def test_whole_numbers(cell, number):
    assert whole_number(cell) == number


@pytest.mark.parametrize("cell", ["", "13.5", "1.000", "1_0", "1.7E+05", "9" * 5000])
def test_doubtful_whole_numbers_are_refused(cell):
    with pytest.raises(Refused):
        whole_number(cell)


@pytest.mark.parametrize("cell", ["", "nan", "inf", "1e999", "1,234.5", "7/10"])
def test_doubtful_decimals_are_refused(cell):
    with pytest.raises(Refused):
        decimal_number(cell)


@quick
@given(st.floats(-1e9, 1e9, width=32), st.sampled_from(".,"))
def test_decimals_read_back_with_either_mark(number, mark):
    assert decimal_number(repr(number).replace(".", mark)) == number


@quick
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r\0"))), st.sampled_from(",;\t|"))
def test_any_text_reads_back(names, separator):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("id", "name"), *enumerate(names)])
    assert [name for _, _, name in rows(out.getvalue())] == [name.strip() for name in names]


@quick
@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused(noise):
    try:
        assert all(line > 1 for line, _, _ in rows(b"id,name\n" + noise))
    except Refused as refusal:
        assert str(refusal)  # noqa: PT017


def test_written_text_never_runs_as_a_formula():
    out = io.StringIO()
    write_table(out, ["name", "score"], [("=1+1", -0.5), ("\t@SUM(A1)", None), ("Go\r=1", 2)])
    assert out.getvalue() == "name,score\n'=1+1,-0.5\n'\t@SUM(A1),\n\"Go\n=1\",2\n"
