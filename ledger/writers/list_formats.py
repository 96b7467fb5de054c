"""The formats that a rating list or a report can be written in."""

import codecs
from contextlib import nullcontext
from importlib import import_module
from typing import BinaryIO, NamedTuple

from ledger.progress import unreported
from ledger.views.rating_list import PlayerTable


class Format(NamedTuple):
    writer: str  # module.function, imported when it is used.
    ending: str  # Of a file's name.
    media_type: str
    is_text: bool = True
    file_prefix: bytes = b""
    holds_notes: bool = False  # The others have no room for them that programs would pass over.


_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMATS = {
    "table": Format("list_table.write_table", ".txt", "text/plain", holds_notes=True),
    # Without a byte order mark, Excel reads a CSV file in the computer's own code page.
    "csv": Format("list_text.write_csv", ".csv", "text/csv", file_prefix=codecs.BOM_UTF8),
    "json": Format("list_text.write_json", ".json", "application/json"),
    "xlsx": Format("list_sheets.write_xlsx", ".xlsx", _XLSX, is_text=False, holds_notes=True),
    "html": Format("list_page.write_html", ".html", "text/html", holds_notes=True),
    "fide-txt": Format("list_exchange.write_fide_txt", "-fide.txt", "text/plain"),
    "fide-xml": Format("list_exchange.write_fide_xml", ".xml", "application/xml", holds_notes=True),
    "swiss-manager": Format("list_sheets.write_swiss_manager", "-swiss-manager.xlsx", _XLSX, is_text=False),
    "vega": Format("list_exchange.write_vega", "-vega.csv", "text/csv"),
}
REPORT_FORMATS = {
    "table": FORMATS["table"]._replace(writer="report.write_table"),
    "csv": FORMATS["csv"],
    "json": FORMATS["json"],
    "xlsx": FORMATS["xlsx"]._replace(writer="report.write_xlsx"),
    "html": FORMATS["html"]._replace(writer="report.write_html"),
}


def write_list(
    listing: PlayerTable, name: str, stream: BinaryIO, is_file: bool = True, formats: dict[str, Format] = FORMATS
) -> None:
    module, function = formats[name].writer.split(".")
    write = getattr(import_module(f"ledger.writers.{module}"), function)
    if is_file:
        stream.write(formats[name].file_prefix)
    # A terminal or a pager shows the list itself, which a line of progress would spoil.
    is_watched = stream.isatty() or not stream.seekable()
    with unreported() if is_watched else nullcontext():
        write(listing, stream)
