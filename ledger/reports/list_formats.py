"""The formats that a rating list can be written in."""

import codecs
from importlib import import_module
from typing import BinaryIO, NamedTuple

from ledger.reports.rating_list import RatingList


class Format(NamedTuple):
    writer: str  # module.function, imported when it is used.
    ending: str  # Of a file's name.
    media_type: str
    is_text: bool = True
    file_prefix: bytes = b""


FORMATS = {
    "table": Format("list_text.write_table", ".txt", "text/plain"),
    # Without the mark, Excel reads a CSV file in the computer's own code page.
    "csv": Format("list_text.write_csv", ".csv", "text/csv", file_prefix=codecs.BOM_UTF8),
    "json": Format("list_text.write_json", ".json", "application/json"),
}


def write_list(listing: RatingList, name: str, stream: BinaryIO, is_file: bool = True) -> None:
    module, function = FORMATS[name].writer.split(".")
    stream.write(FORMATS[name].file_prefix * is_file)
    getattr(import_module(f"ledger.reports.{module}"), function)(listing, stream)
