"""A rating list as one HTML page that needs no other file and prints on A4."""

from typing import Any, BinaryIO

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ledger.views.rating_list import RatingList
from ledger.writers.list_text import heading, shown_columns
from ledger.writers.text_table import one_lines


def _escaped(values: list[Any]) -> list[str]:
    """A column at once is several times quicker than a cell at a time in the template."""
    return str(Markup.escape("\n".join(one_lines(["" if each is None else str(each) for each in values])))).split("\n")


def write_html(listing: RatingList, stream: BinaryIO) -> None:
    shown = shown_columns(listing).items()
    columns = {name: values for name, values in shown if any(each not in (None, "") for each in values)}
    # What every row shares is said once, which leaves room for the names.
    shared = [columns.pop(name)[0] for name in ("Club", "Fed") if len(set(columns.get(name, ()))) == 1]
    row = f"<tr>{'<td>%s</td>' * len(columns)}</tr>"
    rows = map(Markup, map(row.__mod__, zip(*map(_escaped, columns.values()), strict=True)))
    environment = Environment(
        loader=PackageLoader("ledger.writers"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("list.html").stream(
        listing=listing, title=heading(listing), shared=shared, headings=list(columns), rows=rows
    )
    page.enable_buffering(1000)
    page.dump(stream, "utf-8")
