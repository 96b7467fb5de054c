"""Past a limit the refusal names it. Limits that only a huge file could reach are lowered."""

import struct

import pytest

from ledger.errors import LedgerError
from ledger.options import ImportOptions
from ledger.readers import limits, load, read_members
from ledger.readers.files import delimited, workbooks
from ledger.readers.members import fide_txt, fide_xml
from ledger.readers.pgn import games as pgn
from tests.readers.reading import attempt, games, member_refusal, ods, refusal, unzipped, xlsx, zipped
from tests.readers.test_fide_lists import COMBINED, XML
from tests.readers.test_pgn import TWO
from tests.readers.test_trf import pair

ROWS = [["date", "white", "black", "result"], ["2026-03-07", "Ann", "Bo", "1-0"], ["2026-03-07", "Cy", "Di", "1-0"]]
CSV = "".join(",".join(row) + "\n" for row in ROWS)
SHEET = "xl/worksheets/sheet1.xml"
LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(10))


def claiming(data, size):
    """The zip file with another unpacked size in its directory, for its last member."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def edited(workbook, member, old, new):
    files = unzipped(workbook)
    assert old in files[member]
    return zipped(files | {member: files[member].replace(old, new, 1)})


def test_the_limits_are_well_above_fide_s_full_list():
    assert limits.MOST_ROWS > 2 * 1_930_000
    assert limits.LARGEST_LIST > 2 * 856_000_000


def test_a_file_that_is_too_large(tmp_path):
    path = tmp_path / "games.csv"
    with path.open("wb") as file:
        file.truncate(501_000_000)
    with pytest.raises(LedgerError, match="the file is 501 MB, and the limit is 500 MB"):
        load(path)
    reading, batches = read_members(path, ImportOptions())
    assert list(batches) == []
    assert "the limit is 500 MB" in reading.problems[0].message


def test_what_cannot_be_opened(tmp_path):
    with pytest.raises(LedgerError, match="no such file"):
        load(tmp_path / "games.csv")
    with pytest.raises(LedgerError, match="this is a folder"):
        load(tmp_path)


def test_zip_bombs_are_refused_before_they_are_unpacked():
    assert "unpacks to 4,100 MB" in member_refusal(claiming(zipped({"list.txt": COMBINED}), 4_100_000_000))
    assert "the limit is 2,000 MB" in refusal(claiming(xlsx(Games=ROWS), 2_100_000_000))


def test_a_zip_file_that_understates_its_size():
    assert "damaged" in member_refusal(claiming(zipped({"list.txt": COMBINED + "\n" * 1_000_000}), 1000))
    files = unzipped(xlsx(Games=ROWS))
    files["xl/styles.xml"] = files.pop("xl/styles.xml") + b" " * 1_000_000
    assert "damaged" in refusal(claiming(zipped(files), 1000))


@pytest.mark.parametrize(
    ("reader", "refuse", "saved"),
    [
        (delimited, refusal, CSV),
        (workbooks, refusal, xlsx(Games=ROWS)),
        (pgn, refusal, TWO),
        (fide_txt, member_refusal, COMBINED),
        (fide_xml, member_refusal, XML),
    ],
    ids=["csv", "xlsx", "pgn", "txt", "xml"],
)
def test_too_many_rows(reader, refuse, saved, monkeypatch):
    monkeypatch.setattr(reader, "MOST_ROWS", 1)
    assert "rows, which is the limit" in refuse(saved)


def test_too_many_columns_or_rounds():
    assert "1,000 columns" in refusal(CSV + "x," * 1001)
    assert games(CSV + "," * 16_000) == games(CSV)
    assert "500 rounds" in refusal(pair("0000 - Z  " * 501, ""))


def test_a_stray_cell_in_the_far_corner_of_a_sheet():
    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert "far to the right" in refusal(edited(xlsx(Games=ROWS), SHEET, b"</sheetData>", stray))


def test_a_cell_repeated_over_a_whole_ods_sheet():
    repeated = b'<table:table-row table:number-rows-repeated="1000000">'
    repeated += b'<table:table-cell table:number-columns-repeated="1000" '
    saved = edited(ods(ROWS), "content.xml", b"<table:table-row><table:table-cell ", repeated)
    assert "cell ALO1000000" in refusal(saved)


@pytest.mark.parametrize("entities", [LAUGHS, '<!ENTITY a10 SYSTEM "members.csv">'], ids=["nested", "external"])
def test_xml_entities(entities):
    declared = f"<!DOCTYPE x [{entities}]>"
    listed = XML.replace("<playerslist>", f"{declared}<playerslist>").replace("Alder", "&a10;")
    assert "entities, which are refused" in member_refusal(listed)
    workbook = edited(xlsx(Games=ROWS), SHEET, b"<worksheet", f"{declared}<worksheet".encode())
    assert "entities, which are refused" in refusal(workbook)


def test_a_name_that_is_too_long():
    assert "longer than 200 characters" in refusal(CSV.replace("Ann", "n" * 201))
    assert "far too long" in refusal(CSV.replace("Ann", "n" * 200_000))


def test_reading_stops_after_a_thousand_problems():
    reading, _ = attempt(CSV + "never,Ann,Bo,1-0\n" * 2000)
    assert "at least" in reading.problems[-2].message
    assert "reading stopped" in reading.problems[-1].message


def test_a_report_of_many_players_has_fewer_rounds():
    rows = "".join(f"001 {number:4}      Player{'':65}0.0    1\n" for number in range(3, 5001))
    assert "more than 200 rounds" in refusal(pair("0000 - Z  " * 201, "") + rows)


def test_a_zip_file_that_unpacks_to_far_more_than_any_table_would():
    assert "200 times its size" in member_refusal(zipped({"list.txt": COMBINED + "\n" * 51_000_000}))


def test_running_out_of_memory_is_a_refusal(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(pgn, "games_in", exhausted)
    assert "too much memory" in refusal(TWO)
