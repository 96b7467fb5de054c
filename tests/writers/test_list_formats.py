"""Each format of a list, read back by a reader that is not ours."""

import codecs
import csv
import io
import json
import re
import zipfile
from html.parser import HTMLParser

import openpyxl
import pytest

from ledger.views.rating_list import PlayerTable
from ledger.writers import spreadsheet
from ledger.writers.list_formats import FORMATS, write_list
from tests.libreoffice import converted

IDS = ["A2", "007", "A3", "A4", "12"]
NAMES = ["<script>alert(1)</script>", "=1+1", "Line Break", 'O"Neil, Åsa', "霧城 葵"]
RATINGS = [2350, 2100, 1814, 1686, 1650]  # 1800 beat 1700, both with K 40: 40 × 0.36.
IN_ASCII = {"Åsa": "Asa", "霧城": "WuCheng", "葵": "Kui"}
KS = [10, 20, 40, 40, 20]


def by_column(rows):
    return {name: values for name, *values in zip(*rows, strict=True)}


def csv_columns(path, encoding, **dialect):
    with path.open(encoding=encoding, newline="") as file:
        return by_column(csv.reader(file, **dialect))


def test_csv_opens_in_excel_with_no_formula(export):
    path = export("csv")
    columns = csv_columns(path, "utf-8-sig")
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    assert columns["name"] == [NAMES[0], "'=1+1", "Line\nBreak", *NAMES[3:]]
    assert columns["club"] == ["A & B; C", "'@SUM(A1)", "<r>x</r>", "'-5", ""]
    assert (columns["id"], columns["rating"]) == (IDS, list(map(str, RATINGS)))
    assert (columns["change"], columns["inactive"]) == (["0", "0", "14", "-14", "0"], ["", "yes", "", "", "yes"])


def test_a_long_table_is_written_as_the_standard_library_would():
    texts = ["", "a,b", 'a"b', '"', "a\rb", "a\nb", ",\n", "null", "%s", " 葵 "] * 450
    table = PlayerTable()
    table.columns = {"rank": list(range(4500)), "name": texts, "points": [None, -1, 2.0, 0.5, 0] * 900}
    expected = io.StringIO(newline="")
    csv.writer(expected).writerows([table.columns, *zip(*table.columns.values(), strict=True)])
    write_list(table, "csv", as_csv := io.BytesIO(), is_file=False)
    write_list(table, "json", as_json := io.BytesIO())
    assert as_csv.getvalue().decode() == expected.getvalue()
    assert json.loads(as_json.getvalue()) == list(table.rows())


def test_any_character_in_a_name_leaves_every_row_its_own(club):
    club.sql("UPDATE players SET name = 'Rowan\x1fÿ\x1f' WHERE id = 'A'")
    names = {row["id"]: row["name"] for row in club.json("list")}
    assert names == dict(club.sql("SELECT id, name FROM players"))


def test_json_has_the_keys_of_the_csv_and_the_text_as_typed(export):
    rows = json.loads(export("json").read_bytes())
    assert list(rows[0]) == list(csv_columns(export("csv"), "utf-8-sig"))
    assert [(row["id"], row["name"], row["rating"]) for row in rows[1:3]] == [
        ("007", "=1+1", 2100),
        ("A3", "Line\nBreak", 1814),
    ]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(export):
    sheet = openpyxl.load_workbook(export("xlsx")).active
    columns = by_column(sheet.values)
    assert (columns["id"], columns["name"], columns["rating"], columns["k"]) == (IDS, NAMES, RATINGS, KS)
    assert columns["club"][1:4] == ["@SUM(A1)", "<r>x</r>", "-5"]
    assert {cell.data_type for row in sheet for cell in row} == {"s", "n"}
    assert (sheet["B3"].number_format, sheet.freeze_panes) == ("@", "A2")


def test_a_list_too_long_for_a_sheet_goes_on_in_the_next(export, monkeypatch):
    monkeypatch.setattr(spreadsheet, "SHEET_ROWS", 2)
    sheets = openpyxl.load_workbook(export("xlsx")).worksheets
    assert [by_column(sheet.values)["id"] for sheet in sheets] == [IDS[:2], IDS[2:4], IDS[4:]]


def test_swiss_manager(export):
    columns = by_column(openpyxl.load_workbook(export("swiss-manager", "--birth-years")).active.values)
    assert " ".join(columns) == "ID_No Name Sex Fed Clubnumber ClubName Birthday Rtg_Nat Fide_No Rtg_Int Title K"
    assert (columns["ID_No"], columns["Name"], columns["Rtg_Nat"], columns["K"]) == (IDS, NAMES, RATINGS, KS)
    assert (columns["Birthday"][::4], columns["Sex"][:2]) == (["00.00.1987", None], [None, "f"])
    assert columns["Fide_No"][:2] == [9900012, None]


def test_the_spreadsheets_open_in_libreoffice(export, tmp_path):
    files = {f"{name}.xlsx": export(name, "--birth-years").read_bytes() for name in ("xlsx", "swiss-manager")}
    files["csv.csv"] = export("csv").read_bytes()
    own, swiss_manager, from_csv = (
        by_column(openpyxl.load_workbook(io.BytesIO(saved)).active.values)
        for saved in converted(tmp_path, files, "xlsx").values()
    )
    assert [own[name] for name in ("id", "name", "rating", "k")] == [IDS, NAMES, RATINGS, KS]
    assert [swiss_manager[name] for name in ("ID_No", "Name", "Rtg_Nat", "K")] == [IDS, NAMES, RATINGS, KS]
    assert swiss_manager["Birthday"][0] == "00.00.1987"
    assert (from_csv["rating"], from_csv["name"][1]) == (RATINGS, "'=1+1")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.rows = set(), []
        self.feed(path.read_text(encoding="utf-8").replace("\n", ""))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")

    def handle_data(self, data):
        if self.rows:
            self.rows[-1][-1] += data


def test_html_is_self_contained_and_names_are_text(export):
    path = export("html")
    page = Page(path)
    columns = by_column(page.rows)
    assert (columns["Id"], columns["Name"], columns["Rating"]) == (IDS, NAMES, list(map(str, RATINGS)))
    assert " ".join(sorted(page.tags)) == "body h1 head html meta p style table tbody td th thead title tr"
    assert not re.search("url\\(|@import|https?:", path.read_text(encoding="utf-8"))


def test_html_says_once_what_every_row_shares(export):
    path = export("html", "--federation SWE")
    assert "Fed" not in Page(path).rows[0]
    assert "SWE. Players: 1." in path.read_text(encoding="utf-8")


def all_text(path):
    if not zipfile.is_zipfile(path):
        return path.read_text(encoding="utf-8")
    return str(list(openpyxl.load_workbook(path).active.values))


@pytest.mark.parametrize("name", FORMATS)
def test_birth_years_only_when_asked_for(export, name):
    years = r"(?<![-\w])(1987|2013|1961|2012)(?:0000)?(?![-\w])"  # Not as part of a digest.
    assert not re.search(years, all_text(export(name)))
    assert len(re.findall(years, all_text(export(name, "--birth-years")))) == 4


@pytest.mark.parametrize("name", FORMATS)
def test_an_empty_list_is_still_a_file_of_its_format(export, name):
    text = all_text(export(name, "--speed blitz"))
    expected = {"table": "No players", "json": "[]", "html": "Players: 0", "fide-xml": "<playerslist>\n</playerslist>"}
    expected |= {"fide-txt": "ID Number", "swiss-manager": "ID_No", "vega": "IDNAT"}
    assert expected.get(name, "rank") in text


@pytest.mark.parametrize("name", ["csv", "xlsx", "fide-txt", "fide-xml"])
@pytest.mark.parametrize("speed", ["standard", "rapid"])
def test_it_imports_back_as_an_opening_list(awkward, export, name, speed):
    again = awkward.at(awkward.folder / "again.db")
    again("init")
    # Only this one keeps a name on two lines.
    answers = {"more_than_name": "whole"} if (name, speed) == ("csv", "standard") else {}
    again.answering("player import --list 2026-01", export(name, f"--birth-years --speed {speed}"), **answers)

    def listed(desk):
        rows = desk.rows(f"--speed {speed}").values()
        return [(row["name"].split(), row["rating"], row["k"], row["inactive"], row["sex"]) for row in rows]

    expected = listed(awkward)
    if name == "fide-txt":
        expected = [([IN_ASCII.get(word, word) for word in words], *rest) for words, *rest in expected]
    assert listed(again) == expected != []


@pytest.mark.parametrize("name", ["fide-txt", "fide-xml"])
def test_an_own_id_never_passes_for_another_row_s_fide_id(awkward, export, name):
    awkward("player edit A3 --id 9900012")
    awkward("player edit A4 --id 7")
    awkward("player edit 12 --name", "A name longer than the sixty-one characters that FIDE's layout allows for")
    again = awkward.at(awkward.folder / "again.db")
    again("init")
    again("player import --list 2026-01", export(name))
    assert list(again.ratings().values()) == RATINGS
