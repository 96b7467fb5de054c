"""Printing, as text or as JSON."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterable
from typing import TypeVar

from ledger.messages import Message
from ledger.views.plain_data import plain
from ledger.writers.text_table import one_line
from ledger_cli.output.progress_line import hide_progress
from ledger_cli.output.remedies import as_flags

T = TypeVar("T")


def worded(line: object) -> str:
    """In the current language, with a message's remedies as flags and commands."""
    return line.worded(as_flags) if isinstance(line, Message) else str(line)


def indented(line: object, indent: str = "  ") -> str:
    return textwrap.indent(worded(line), indent)


def as_text(lines: Iterable[object]) -> str:
    """Each on lines of its own, with nothing that could move the cursor. None is left out."""
    text = "\n".join(worded(line) for line in lines if line is not None)
    return "\n".join(map(one_line, text.split("\n")))


def say(*lines: object, error: bool = False) -> None:
    hide_progress()
    print(as_text(lines), file=sys.stderr if error else sys.stdout)


def print_json(view: object) -> None:
    hide_progress()
    print(json.dumps(plain(view, as_flags), ensure_ascii=False))


def show(view: T, as_json: bool, lines: Callable[[T], Iterable[object]]) -> None:
    """Prints the view as one JSON document, or else the lines that `lines` makes of it."""
    if as_json:
        print_json(view)
    else:
        say(*lines(view))
