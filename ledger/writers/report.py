"""A report as a table, a spreadsheet or a page to print."""

from typing import BinaryIO

from ledger.language import speaking
from ledger.messages import Phrase, Series, Verbatim
from ledger.records import Speed
from ledger.views.figures import score_text
from ledger.views.report import Report
from ledger.writers.list_table import Column, first_columns, full_heading, write_columns
from ledger.writers.text_table import signed


def _heading(report: Report) -> Phrase:
    speed = Speed.named(report.speed).title
    title = Phrase("{speed} games on lists {first} to {last}", speed=speed, first=report.first, last=report.last)
    if not report.official:
        title = Phrase("{title} (unofficial)", title=title)
    return full_heading(report.ledger, title, report.filters)


def _shown_columns(report: Report) -> list[Column]:
    columns = report.columns
    return [
        *first_columns(report),
        Column("club", Phrase("Club"), columns["club"]),
        Column("birth_year", Phrase("Born"), report.birth_years(), is_number=True),
        Column("games", Phrase("Games"), columns["games"], is_number=True),
        Column("wins", Phrase("Won"), columns["wins"], is_number=True),
        Column("draws", Phrase("Drawn"), columns["draws"], is_number=True),
        Column("losses", Phrase("Lost"), columns["losses"], is_number=True),
        Column("points", Phrase("Points"), list(map(score_text, columns["points"])), is_number=True),
        Column("performance", Phrase("Perf."), columns["performance"], is_number=True),
        Column("before", Phrase("At start"), columns["before"], is_number=True),
        Column("after", Phrase("At end"), columns["after"], is_number=True),
        Column("change", Phrase("Change"), list(map(signed, columns["change"])), is_number=True),
        Column("adjusted", Phrase("Adjusted"), list(map(signed, columns["adjusted"])), is_number=True),
    ]


def _footer(report: Report) -> Phrase:
    return Series([*report.notes(), report.count()], Verbatim("\n"))


def write_table(report: Report, stream: BinaryIO) -> None:
    write_columns(stream, _heading(report), _shown_columns(report), _footer(report))


def write_html(report: Report, stream: BinaryIO) -> None:
    from ledger.writers.list_page import write_page

    with speaking("en"):  # An exported file is the same whoever writes it.
        write_page(stream, _heading(report), _shown_columns(report), _footer(report), report.order)


def write_xlsx(report: Report, stream: BinaryIO) -> None:
    from ledger.writers.spreadsheet import write_sheets

    write_sheets(stream, f"{report.speed} {report.first} {report.last}", report.columns, report.notes())
