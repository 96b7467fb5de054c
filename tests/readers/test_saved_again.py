"""The sample club's files, saved as people save them, give the same lists."""

import csv
import io
import shutil
from datetime import date

import pytest

from ledger.rules.settings import PRESETS
from ledger.services.admin.create import create_ledger
from ledger.services.admin.demo import LAST, NAME, load_samples, sample_folder
from ledger.store.database import Database
from tests.readers.reading import ods, xlsx

JAPANESE = {"event": "大会", "date": "日付", "white": "白", "black": "黒", "result": "結果", "name": "氏名"}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def text(rows, separator=",", encoding="utf-8", **dialect):
    csv.writer(stream := io.StringIO(), delimiter=separator, **dialect).writerows(rows)
    return stream.getvalue().encode(encoding)


def respelt(rows, **changes):
    header, *body = rows
    return [
        header,
        *([changes.get(key, str)(cell) if cell else "" for key, cell in zip(header, row, strict=True)] for row in body),
    ]


def day(form):
    return lambda cell: form.format(date.fromisoformat(cell))


def german_excel(rows):
    rows = respelt(rows, date=day("{:%d.%m.%Y}"), result=lambda cell: cell.replace("1/2", "0,5").replace("0-", "0:"))
    return text(rows, ";", "utf-8-sig")


def japanese_typing(rows):
    header, *body = respelt(
        rows,
        date=day("{0.year}年{0.month}月{0.day}日"),
        **dict.fromkeys(("result", "rating", "round", "time_control"), lambda cell: cell.translate(FULL_WIDTH)),
    )
    return text([[JAPANESE.get(key, key) for key in header], *([f"　{cell}　" for cell in row] for row in body)])


def titled_and_untidy(rows):
    header, *body = respelt(
        rows, white=str.lower, black=str.lower, sex=str.lower, title=str.lower, date=day("{:%d %b %Y}")
    )
    rows = [[key.upper().replace("_", " ") for key in header], *(each for row in body for each in (row, [""] * 3))]
    return text([["Lantern Quay, season's results"], [], *(row[::-1] for row in rows)], quoting=csv.QUOTE_ALL)


def unicode_text(rows):
    points = {"1-0": "1", "0-1": "0", "1/2-1/2": "½"}
    return text(respelt(rows, result=lambda cell: points.get(cell, cell)), "\t", "utf-16")


def workbook(rows):
    numbers = dict.fromkeys(("round", "fide_id", "birth_year", "rating", "k"), int)
    return xlsx(Sheet1=[["Lantern Quay"], [], *respelt(rows, date=date.fromisoformat, **numbers)])


@pytest.mark.parametrize(
    ("save", "report_encoding"),
    [
        (german_excel, "cp1252"),
        (japanese_typing, "utf-8-sig"),
        (titled_and_untidy, "utf-8"),
        (unicode_text, "utf-16"),
        (workbook, "cp1252"),
        (ods, "utf-8"),
    ],
)
def test_the_same_lists(demo, tmp_path, save, report_encoding):
    with sample_folder() as source:
        samples = shutil.copytree(source, tmp_path / "samples")
    for path in samples.glob("*.csv"):
        path.write_bytes(save(list(csv.reader(path.read_text("utf-8").splitlines()))))
    for path in samples.glob("*.trf"):
        path.write_text(path.read_text("utf-8"), report_encoding, newline="\r\n")
    database = Database(tmp_path / "again.db")
    create_ledger(database, PRESETS["fide"], NAME)
    load_samples(database, samples)
    again = demo.at(tmp_path / "again.db")
    for which in ("2025-05", "2026-01", LAST, f"{LAST} --speed rapid", f"{LAST} --speed blitz"):
        assert again.rows(f"{which} --birth-years") == demo.rows(f"{which} --birth-years") != {}
    assert again("event list") == demo("event list")
