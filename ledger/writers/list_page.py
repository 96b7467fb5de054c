"""A rating list as one HTML page that needs no other file and prints on A4."""

from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from ledger.language import speaking
from ledger.messages import Phrase
from ledger.views.rating_list import RatingList
from ledger.writers.list_table import Column, footer, heading, shown_columns
from ledger.writers.parts import in_parts
from ledger.writers.text_table import as_cells


def write_html(listing: RatingList, stream: BinaryIO) -> None:
    with speaking("en"):  # An exported file is the same whoever writes it.
        write_page(stream, heading(listing), shown_columns(listing), footer(listing), "rating")


def write_page(stream: BinaryIO, title: Phrase, columns: list[Column], summary: Phrase, bold_column: str) -> None:
    columns, shared = _columns_and_shared(columns)
    environment = Environment(
        loader=PackageLoader("ledger.writers"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    page = environment.get_template("list.html").stream(
        title=title, shared=shared, summary=summary, columns=columns, bold_column=bold_column, parts=_parts(columns)
    )
    page.dump(stream, "utf-8")


def _columns_and_shared(all_columns: list[Column]) -> tuple[list[Column], list[str]]:
    """The columns that are not blank. A club or federation that every row shares is said once, to leave room."""
    columns = {}
    for column in all_columns:
        if any(value not in (None, "") for value in column.values):
            columns[column.name] = column
    shared = []
    for name in ("club", "federation"):
        if name in columns and len(set(columns[name].values)) == 1:
            shared.append(columns.pop(name).values[0])
    return list(columns.values()), shared


def _parts(columns: list[Column]) -> Iterator[Markup]:
    """The table's rows, many at a time."""
    for part in in_parts([column.values for column in columns]):
        rows = zip(*map(_escaped, part), strict=True)
        lines = [f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows]
        yield Markup("\n".join(lines))


def _escaped(values: Sequence[Any]) -> list[str]:
    """A column at once is several times quicker than a cell at a time in the template."""
    lines = "\n".join(as_cells(values))
    return str(Markup.escape(lines)).split("\n")
