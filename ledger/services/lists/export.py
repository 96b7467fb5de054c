"""A month's lists as files."""

from collections.abc import Iterable
from pathlib import Path

from ledger.dates import Month, month_name
from ledger.progress import track
from ledger.records import Speed
from ledger.services.lists.read import Selection, rating_list
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.writers.files import whole_file
from ledger.writers.list_formats import FORMATS, write_list


def write_month_files(database: Database, months: Iterable[Month | None], folder: Path) -> list[Path]:
    """Each speed that has ratings, in every format but the terminal's. None is the last list."""
    written = []
    for month in months:
        with database.reading() as connection:
            published = LedgerState(connection).published
        month = month or max(published, default=0)
        for speed in Speed if month in published else ():
            listing = rating_list(database, month, Selection(speed))
            for name in track([each for each in FORMATS if each != "table" and len(listing)], "Writing files"):
                written.append(folder / f"{month_name(month)}-{speed.text}{FORMATS[name].ending}")
                with whole_file(written[-1]) as stream:
                    write_list(listing, name, stream)
    return written
