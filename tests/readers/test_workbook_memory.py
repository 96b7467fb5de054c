"""No workbook ends the process that reads it. These are read under a cap on memory, in a process of their own."""

import io
import os
import struct
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from openpyxl import load_workbook

from ledger.dates import day_name
from ledger.readers.files import workbook_process
from tests.libreoffice import converted
from tests.readers.reading import games, member_refusal, ods, refusal, report, unzipped, xlsx, zipped
from tests.readers.test_limits import ROWS, SHEET, edited

GAMES = ["Ann 1-0 Bo", "Cy 1-0 Di"]
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (800 * 2**20, 800 * 2**20))
from tests.readers.reading import attempt
for path in sys.argv[1:]:
    reading, reports = attempt(pathlib.Path(path).read_bytes())
    print(reading.problems[0].message if reading.problems else f"{len(reports[0].pairings)} games")
"""
WITHOUT_LINUX = """
import runpy, sys
sys.platform = sys.platform.replace("linux", "freebsd")
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def with_cell(workbook, cell):
    book = load_workbook(io.BytesIO(workbook))
    book.worksheets[-1][cell] = "x"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def xlsb_record(kind, data=b""):
    assert len(data) < 128
    start = [kind] if kind < 128 else [kind & 0x7F | 0x80, kind >> 7]
    return bytes([*start, len(data)]) + data


def xlsb_text(text):
    return struct.pack("<I", len(text)) + text.encode("utf-16-le")


def xlsb(cells, last_row=2, last_column=3):
    """Texts by row and column, from 0, and the size that the sheet declares. The records are those of [MS-XLSB]."""
    sheet = xlsb_record(129) + xlsb_record(148, struct.pack("<4I", 0, last_row, 0, last_column)) + xlsb_record(145)
    for (row, column), text in cells.items():
        sheet += xlsb_record(0, struct.pack("<I", row) + bytes(13))
        sheet += xlsb_record(6, struct.pack("<II", column, 0) + xlsb_text(text))
    entry = xlsb_record(156, struct.pack("<II", 0, 1) + xlsb_text("rId1") + xlsb_text("Games"))
    files = unzipped(xlsx(Games=ROWS))
    return zipped(
        {
            "_rels/.rels": files["_rels/.rels"].replace(b".xml", b".bin"),
            "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin" '
            f'Type="{RELATIONS}/worksheet"/></Relationships>',
            "xl/workbook.bin": xlsb_record(131) + entry + xlsb_record(144) + xlsb_record(157) + xlsb_record(132),
            "xl/worksheets/sheet1.bin": sheet + xlsb_record(146) + xlsb_record(130),
        }
    )


CELLS = {(row, column): text for row, texts in enumerate(ROWS) for column, text in enumerate(texts)}


def ods_with(more):
    return edited(ods(ROWS), "content.xml", b"</table:table>", more.encode() + b"</table:table>")


def ods_block(rows, columns, text=""):
    filled = f' office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"{filled}</table:table-row>'
    )


def xlsx_with(more):
    return edited(xlsx(Games=ROWS), SHEET, b"</sheetData>", more.encode() + b"</sheetData>")


def with_shared_text(text, uses, declared_count=1):
    cells = "".join(f'<row r="{row}"><c r="E{row}" t="s"><v>0</v></c></row>' for row in range(4, 4 + uses))
    files = unzipped(xlsx_with(cells))
    texts = f'<sst count="{declared_count}" uniqueCount="{declared_count}"><si><t>{text}</t></si></sst>'
    relation = b'<Relationship Id="texts" Target="sharedStrings.xml" Type="%s/sharedStrings"/>' % RELATIONS.encode()
    relations = files["xl/_rels/workbook.xml.rels"].replace(b"</Relationships>", relation + b"</Relationships>")
    return zipped(files | {"xl/sharedStrings.xml": texts, "xl/_rels/workbook.xml.rels": relations})


def read_under_a_cap(folder, workbooks):
    if sys.platform != "linux":
        pytest.skip("the cap needs Linux")
    paths = [folder / str(number) for number in range(len(workbooks))]
    for path, workbook in zip(paths, workbooks, strict=True):
        path.write_bytes(workbook)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, *paths],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_small_workbooks_that_would_take_gigabytes(tmp_path):
    plain = xlsx(Games=ROWS)
    cases = [
        (with_cell(plain, "AU1048576"), "sheet 1 reaches to cell AU1048576"),
        (with_cell(xlsx(Games=ROWS, Notes=[]), "A1048576"), "2 games"),
        (with_cell(xlsx(Notes=[], Games=ROWS), "A1048576"), "sheet 2 reaches to cell A1048576"),
        (with_cell(plain, "XFD2"), "cell XFD2"),
        (edited(plain, SHEET, b'"A1:D3"', b'"A1:XFD1048576"'), "2 games"),
        (edited(with_cell(plain, "AU1048576"), SHEET, b'"A1:AU1048576"', b'"A1:D3"'), "cell AU1048576"),
        (xlsx_with('<row r="1048576"><c r="AU1048576" s="0"/></row>'), "2 games"),
        (xlsx_with(f'<row r="1048576">{"<c><v>1</v></c>" * 47}</row>'), "too much memory"),
        (xlsx_with(f'<row r="4">{"<c><v>1</v></c>" * 1001}</row>'), "cell ALM4"),
        (with_shared_text("x", 0, declared_count=4_000_000_000), "2 games"),
        (with_shared_text("x" * 1_000_000, 5000), "too much memory"),
        (xlsb(CELLS, 1_048_575, 16_383), "2 games"),
        (xlsb(CELLS | {(1_048_575, 46): "x"}), "cell AU1048576"),
        (ods_with(ods_block(1_048_573, 16_384)), "2 games"),
        (ods_with(ods_block(1_048_572, 1) + ods_block(1, 47, "x")), "cell AU1048576"),
        (ods_with(ods_block(1_000_000, 47, "x")), "cell AU1000003"),
        (ods_with(ods_block(1000, 1000, "x" * 30_000)), "too much memory"),
    ]
    answers = read_under_a_cap(tmp_path, [workbook for workbook, _ in cases])
    for answer, (_, expected) in zip(answers, cases, strict=True):
        assert expected in answer


def test_where_the_system_enforces_no_limit_the_reader_ends_itself(tmp_path):
    path = tmp_path / "gigabyte.xlsx"
    path.write_bytes(with_shared_text("x" * 1_000_000, 1000))
    with path.open("rb") as workbook:
        command = [sys.executable, "-c", WITHOUT_LINUX, workbook_process.__file__, "xlsx", "100000000"]
        done = subprocess.run(command, stdin=workbook, stdout=subprocess.DEVNULL)
    assert done.returncode == workbook_process.OUT_OF_MEMORY


@pytest.fixture(scope="module")
def xls(tmp_path_factory):
    typed = [ROWS[0], [date(2026, 3, 7), "Ånn", "山田", 1], [None, "007", 12, 0.5]]
    files = {
        "typed.xlsx": xlsx("A2:A3", Games=typed),
        "plain.xlsx": xlsx(Games=ROWS),
        "stray.xlsx": with_cell(xlsx(Notes=[["x"]], Games=ROWS), "IV65536"),
    }
    return converted(tmp_path_factory.mktemp("xls"), files, "xls")


def test_xls(xls):
    assert games(xls["typed.xlsx"]) == ["Ånn 1-0 山田", "007 1/2-1/2 12"]
    assert list(map(day_name, report(xls["typed.xlsx"]).pairings["day"])) == ["2026-03-07"] * 2
    assert "damaged or cut short" in refusal(xls["plain.xlsx"][:2000])


def test_xls_that_would_take_a_gigabyte(xls, tmp_path):
    declared = b"\0\x02\x0e\0" + struct.pack("<IIHH", 0, 3, 0, 4)
    assert declared in xls["plain.xlsx"]
    lying = xls["plain.xlsx"].replace(declared, declared[:4] + struct.pack("<IIHH", 0, 2**31, 0, 60_000))
    stray, read = read_under_a_cap(tmp_path, [xls["stray.xlsx"], lying])
    assert "sheet 2 reaches to cell IV65536" in stray
    assert read == "2 games"


def test_an_old_word_document_has_the_container_of_an_xls_file(xls):
    def entry(name):
        encoded = f"{name}\0".encode("utf-16-le")
        return encoded.ljust(64, b"\0") + struct.pack("<H", len(encoded))

    document = xls["plain.xlsx"].replace(entry("Workbook"), entry("WordDocument"))
    assert "Word document" in refusal(document)
    assert "Word document" in member_refusal(document)


def test_xlsb():
    assert games(xlsb(CELLS)) == GAMES


def test_a_table_that_does_not_start_in_the_corner():
    saved = xlsx(Games=[[], *[[None, None, *row] for row in ROWS], [None, None, "never", "Ed", "Fi", "1-0"]])
    assert "cell C5" in refusal(saved)
