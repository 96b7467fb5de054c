"""Files written in the user's own format, and what the readers make of them, as lines of text."""

import io
import tempfile
import zipfile
from collections import namedtuple
from datetime import date
from pathlib import Path
from textwrap import dedent
from xml.sax.saxutils import escape

from openpyxl import Workbook

from ledger.dates import day_name
from ledger.options import ImportOptions
from ledger.readers import read_members, read_results
from ledger.records import NOBODY, Member, Speed
from ledger.results import Result
from ledger_cli.output.remedies import as_flags

NAMED = {"event": "Open", "date": date(2026, 3, 7)}


def _bytes(file):
    return file if isinstance(file, bytes) else dedent(file).removeprefix("\n").encode()


def _worded(messages):
    return "\n".join(message.worded(as_flags) for message in messages)


def attempt(file, **options):
    return read_results("file", _bytes(file), ImportOptions(**options))


def reports(file, **options):
    reading, found = attempt(file, **options)
    assert reading.problems == []
    return found


def report(file, **options):
    (only,) = reports(file, **options)
    return only


def dates(file, **options):
    found = report(file, **options)
    return day_name(found.start), day_name(found.end)


def games(file, **options):
    """ "Ann 1-0 Bo" for each pairing, White first."""
    return [
        f"{each.entrants[white].name} {Result(result).text}" + f" {each.entrants[black].name}" * (black != NOBODY)
        for each in reports(file, **options)
        for white, black, result in each.pairings[["white", "black", "result"]].tolist()
    ]


def refusal(file, **options):
    reading, found = attempt(file, **options)
    assert reading.problems
    assert found == []
    return _worded(reading.problems)


def remarks(file, **options):
    reading, _ = attempt(file, **options)
    assert reading.problems == []
    return _worded(reading.assumptions + reading.warnings)


Rating = namedtuple(
    "Rating", "speed rating k career_games peak last_played inactive games list", defaults=(0, None, 0, 0, False, 0, 0)
)
Row = namedtuple(  # A member, with their ratings.
    "Row", [field.replace("rated_at", "ratings") for field in Member._fields], defaults=Member._field_defaults.values()
)


def _rows(batch):
    ratings = [[] for _ in batch.members]
    fields = ["card", "rating", "k", "career", "peak", "last_played", "inactive", "games", "since"]
    for card, rating, k, career, *rest in batch.ratings[fields].tolist():
        row, speed = divmod(card, len(Speed))
        ratings[row].append(Rating(Speed(speed), rating, k, None if career < 0 else career, *rest))
    return [Row(*member)._replace(ratings=tuple(own)) for member, own in zip(batch.members, ratings, strict=True)]


def attempt_members(file, name="members.csv", **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(_bytes(file))
        reading, batches = read_members(path, ImportOptions(**options))
        return reading, [row for batch in batches for row in _rows(batch)]


def members(file, name="members.csv", **options):
    reading, found = attempt_members(file, name, **options)
    assert reading.problems == []
    return found


def member_refusal(file, name="members.csv", **options):
    reading, _ = attempt_members(file, name, **options)
    assert reading.problems
    return "\n".join(f"{each.line}: {each.worded(as_flags, with_place=False)}" for each in reading.problems)


def xlsx(merged="", **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        if merged:
            sheet.merge_cells(merged)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(cell.format(escape(text)) for text in row)}</table:table-row>" for row in rows
    )
    spaces = " ".join(
        f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"' for each in ("office", "table", "text")
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Sheet1">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
