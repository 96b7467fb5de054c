"""A rating list as a spreadsheet: our own layout, and Swiss-Manager's."""

from typing import BinaryIO

from ledger.views.rating_list import FLAG_COLUMNS, RatingList
from ledger.writers.list_text import yes_or_blank
from ledger.writers.spreadsheet import write_sheets


def _title(listing: RatingList) -> str:
    return f"{listing.speed} unofficial" if listing.as_of else f"{listing.speed} {listing.month}"


def write_xlsx(listing: RatingList, stream: BinaryIO) -> None:
    flags = {name: yes_or_blank(listing.columns[name]) for name in FLAG_COLUMNS}
    write_sheets(stream, _title(listing), listing.columns | flags, listing.notes())


def write_swiss_manager(listing: RatingList, stream: BinaryIO) -> None:
    columns = listing.columns
    blank = [None] * len(listing)
    layout = {
        "ID_No": columns["id"],
        "Name": columns["name"],
        "Sex": ["f" if sex == "F" else "" for sex in columns["sex"]],
        "Fed": columns["federation"],
        "Clubnumber": blank,
        "ClubName": columns["club"],
        "Birthday": [f"00.00.{year}" if year else "" for year in listing.birth_years()],
        "Rtg_Nat": columns["rating"],
        "Fide_No": columns["fide_id"],
        "Rtg_Int": blank,
        "Title": columns["title"],
        "K": columns["k"],
    }
    write_sheets(stream, _title(listing), layout)
