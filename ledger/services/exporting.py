"""Lists and events as files."""

from collections.abc import Iterable
from pathlib import Path

from ledger.dates import Month, month_name
from ledger.progress import track
from ledger.records import Speed
from ledger.reports.event_trf import Particulars, event_as_trf
from ledger.reports.files import whole_file
from ledger.reports.list_formats import FORMATS, write_list
from ledger.services.books import Books
from ledger.services.events import event_report, find_event
from ledger.services.listing import Selection, rating_list
from ledger.store import players
from ledger.store.database import Database


def write_month_files(database: Database, months: Iterable[Month | None], folder: Path) -> list[Path]:
    """Each speed that has ratings, in every format but the terminal's. None is the last list."""
    written = []
    for month in months:
        with database.reading() as connection:
            published = Books(connection).published
        month = month or max(published, default=0)
        for speed in Speed if month in published else ():
            listing = rating_list(database, month, Selection(speed))
            for name in track([each for each in FORMATS if each != "table" and len(listing)], "Writing files"):
                written.append(folder / f"{month_name(month)}-{speed.text}{FORMATS[name].ending}")
                with whole_file(written[-1]) as stream:
                    write_list(listing, name, stream)
    return written


def event_trf(database: Database, which: str, birth_years: bool = False) -> bytes:
    with database.reading() as connection:
        books = Books(connection)
        report = event_report(books, find_event(books, which))
        found = players.players_by(connection, "id", [row.player.id for row in report.players])
    particulars = {
        each.id: Particulars(
            each.sex,
            each.title,
            each.federation,
            each.fide_id,
            each.birth_year * (birth_years and not each.erased_from),
        )
        for each in found.values()
    }
    return event_as_trf(report, particulars)
