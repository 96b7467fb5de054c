"""A rating list as one HTML page that needs no other file and prints on A4."""

from typing import BinaryIO

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ledger.reports.list_text import heading, shown_columns
from ledger.reports.rating_list import RatingList


def write_html(listing: RatingList, stream: BinaryIO) -> None:
    columns = {
        name: values
        for name, values in shown_columns(listing).items()
        if any(each not in (None, "") for each in values)
    }
    environment = Environment(
        loader=PackageLoader("ledger.reports"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    # Escaping a column at once is several times quicker than a cell at a time in the template.
    cells = [
        str(Markup.escape("\0".join("" if each is None else str(each) for each in values))).split("\0")
        for values in columns.values()
    ]
    row = f"<tr>{'<td>%s</td>' * len(cells)}</tr>"
    rows = map(Markup, map(row.__mod__, zip(*cells, strict=True)))
    page = environment.get_template("list.html").stream(
        listing=listing, title=heading(listing), headings=list(columns), rows=rows
    )
    page.enable_buffering(1000)
    page.dump(stream, "utf-8")
