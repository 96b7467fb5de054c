"""What a report says, laid out once for both the terminal and the web page."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import BinaryIO

from ledger.writers.text_table import one_line, table


@dataclass(frozen=True)
class Lines:
    """Figures list by list."""

    axis: str
    lists: Sequence[str]
    series: Mapping[str, Sequence[int | None]]
    from_zero: bool = False


@dataclass(frozen=True)
class Intervals:
    """Figures on either side of zero."""

    axis: str
    rows: Sequence[tuple[str, float, float | None]]  # Label, value and margin; bars if it is None.


@dataclass(frozen=True)
class Scatter:
    x_axis: str
    y_axis: str
    series: Mapping[str, Sequence[tuple[int, int]]]


@dataclass(frozen=True)
class Histogram:
    axis: str
    ratings: Sequence[int]


Chart = Lines | Intervals | Scatter | Histogram


@dataclass(frozen=True)
class Section:
    heading: str
    meaning: str
    chart: Chart | None = None
    headings: Sequence[str] = ()  # One that begins with > is aligned right.
    rows: Sequence[Sequence[object]] = ()

    def columns(self) -> list[int]:
        """Those with something in them."""
        return [at for at in range(len(self.headings)) if any(row[at] not in (None, "") for row in self.rows)]


@dataclass(frozen=True)
class Page:
    title: str
    scope: str
    findings: Sequence[str]
    sections: Sequence[Section]
    is_warning: bool = False


def text_lines(page: Page) -> Iterator[str]:
    yield from (one_line(page.title), page.scope, "")
    yield from (fill(one_line(each), 100, subsequent_indent="  ") for each in page.findings)
    for section in page.sections:
        yield f"\n{section.heading}"
        if section.rows:
            yield table(section.headings, section.rows, "  ") + "\n"
        yield fill(section.meaning, 100, initial_indent="  ", subsequent_indent="  ")


def write_html(page: Page, stream: BinaryIO) -> None:
    from jinja2 import Environment, PackageLoader

    from ledger.analysis.charts import svg

    loader = PackageLoader("ledger.analysis")
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    stream.write(environment.get_template("report.html").render(page=page, svg=svg).encode())


def titled(ledger: str, title: str) -> str:
    return f"{ledger}: {title}" if ledger else title
