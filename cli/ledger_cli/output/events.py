"""An event's rating report, for the terminal."""

from collections.abc import Iterator

from ledger.views.crosstable import pairings, round_cells
from ledger.views.figures import score_text, short_change
from ledger.views.records import EventResults
from ledger.writers.text_table import table


def report_lines(report: EventResults) -> Iterator[str]:
    yield f"{report.name} (event {report.id}){', withdrawn' * report.withdrawn}"
    lists = f"list {', '.join(report.lists)}{' (not all published: unofficial)' * (not report.official)}"
    dates = f"{report.start} to {report.end}"
    yield ", ".join(filter(None, (report.place, dates, report.speed, report.time_control, lists)))
    rounds, cells = round_cells(report)
    standings = [
        (row.rank, *row.player[:2], row.rating, *own, score_text(row.points), row.performance, short_change(row.change))
        for row, own in zip(report.players, cells, strict=True)
    ]
    headings = [">#", "Id", "Name", ">Rating", *(f">{each}" for each in rounds), ">Points", ">Perf", ">Change"]
    yield "\n" + table(headings, standings)
    games = [
        (
            line.game, line.round, line.date if line.has_own_date else None, first.name or first.id,
            line.opponent and (line.opponent.name or line.opponent.id), line.result, not_rated,
        )
        for line, first, not_rated in pairings(report)
    ]  # fmt: skip
    yield "\n" + table(["Game", ">Rd", "Date", "White", "Black", "Result", "Not rated"], games)
