"""A month's lists as files."""

from collections.abc import Iterable
from pathlib import Path

from ledger.dates import Month
from ledger.messages import Phrase
from ledger.progress import track
from ledger.records import Speed
from ledger.services.lists.read import rating_list
from ledger.services.lists.selection import Selection
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.views.rating_list import RatingList
from ledger.writers.files import whole_file
from ledger.writers.list_formats import FORMATS, write_list


def write_month_files(database: Database, months: Iterable[Month | None], folder: Path) -> list[Path]:
    """Each speed that has ratings, in every format but the terminal's. None is the last list."""
    with database.reading() as connection:
        stored = LedgerState(connection).all_lists
    written = []
    for wanted in months:
        month = wanted or max(stored, default=0)
        if month not in stored:
            continue
        for speed in Speed:
            listing = rating_list(database, month, Selection(speed))
            if len(listing):
                written += _write_formats(listing, folder)
    return written


def _write_formats(listing: RatingList, folder: Path) -> list[Path]:
    names = [name for name in FORMATS if name != "table"]
    written = []
    for name in track(names, Phrase("Writing files")):
        path = folder / f"{listing.month}-{listing.speed}{FORMATS[name].ending}"
        with whole_file(path) as stream:
            write_list(listing, name, stream)
        written.append(path)
    return written
