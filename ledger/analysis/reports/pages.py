"""What a report says, laid out once for both the terminal and the web page."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import fill

from ledger.messages import Note, Phrase, Remedy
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
    heading: Phrase | str
    meaning: Phrase | str
    chart: Chart | None = None
    headings: Sequence[str] = ()  # One that begins with > is aligned right.
    rows: Sequence[Sequence[object]] = ()
    remedies: Sequence[Remedy] = ()

    def columns(self) -> list[int]:
        """Those with something in them."""
        return [at for at in range(len(self.headings)) if self._is_used(at)]

    def _is_used(self, column: int) -> bool:
        return any(row[column] not in (None, "") for row in self.rows)


@dataclass(frozen=True)
class Page:
    title: str
    scope: str
    findings: Sequence[str]
    sections: Sequence[Section]
    is_warning: bool = False
    warnings: Sequence[Note] = ()  # After the findings.
    language: str = "en"


def text_lines(page: Page, how_to: Callable[[Remedy], str]) -> Iterator[str]:
    """`how_to` says how this interface applies a remedy."""
    yield one_line(page.title)
    yield page.scope
    yield ""
    for finding in page.findings:
        yield _wrapped(finding)
    for warning in page.warnings:
        yield _wrapped(f"Warning: {warning.phrase}")
        yield from _remedy_lines(warning.remedies, how_to)
    for section in page.sections:
        yield f"\n{section.heading}"
        if section.rows:
            yield table(section.headings, section.rows, "  ") + "\n"
        yield _wrapped(str(section.meaning), "  ")
        yield from _remedy_lines(section.remedies, how_to)


def _wrapped(text: str, indent: str = "") -> str:
    return fill(one_line(text), 100, initial_indent=indent, subsequent_indent="  ")


def _remedy_lines(remedies: Sequence[Remedy], how_to: Callable[[Remedy], str]) -> Iterator[str]:
    for remedy in remedies:
        yield f"    {remedy.worded(how_to)}"


def counted(count: int, noun: str) -> str:
    """For the prose of the reports that are only in English."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def titled(ledger: str, title: str) -> str:
    return f"{ledger}: {title}" if ledger else title
