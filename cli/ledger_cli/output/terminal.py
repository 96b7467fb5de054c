"""Printing, progress and questions."""

import json
import sys
import textwrap
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from ledger import progress
from ledger.errors import LedgerError, Refused
from ledger.messages import Message
from ledger.views.plain_data import plain
from ledger.writers.text_table import one_line
from ledger_cli.output.remedies import as_flags

T = TypeVar("T")
_PATIENCE_SECONDS = 1.0


class _ProgressLine:
    """One line on the terminal, redrawn by a thread, so that it moves even while a step is long."""

    def __init__(self) -> None:
        self.lock, self.task, self.width = threading.Lock(), "", 0
        self.since = time.monotonic()

    def note(self, task: str, done: int, total: int) -> None:
        self.task = task + (f" {done + 1:,} of {total:,}" if total > 1 else "")

    def draw(self, text: str) -> None:
        if text or self.width:
            sys.stderr.write(f"\r{text.ljust(self.width)}\r")
            sys.stderr.flush()
        self.width = len(text)

    def keep_drawing(self, stop: threading.Event) -> None:
        while not stop.wait(0.2):
            with self.lock:
                if self.task and (seconds := time.monotonic() - self.since) > _PATIENCE_SECONDS:
                    self.draw(f"{self.task} ... {seconds:.0f} s")

    def clear(self) -> None:
        with self.lock:
            self.task = ""
            self.draw("")


_line = _ProgressLine()


@contextmanager
def show_progress() -> Iterator[None]:
    stop = threading.Event()
    _line.task, _line.since = "Working", time.monotonic()
    token = progress.listener.set(_line.note)
    threading.Thread(target=_line.keep_drawing, args=[stop], daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        _line.clear()
        progress.listener.reset(token)


def hide_progress() -> None:
    _line.clear()


def worded(line: object) -> str:
    return line.worded(as_flags) if isinstance(line, Message) else str(line)


def indented(line: object, indent: str = "  ") -> str:
    return textwrap.indent(worded(line), indent)


def say(*lines: object, error: bool = False) -> None:
    """Each argument is printed on lines of its own; None is left out."""
    hide_progress()
    text = "\n".join(one_line(each) for line in lines if line is not None for each in worded(line).split("\n"))
    print(text, file=sys.stderr if error else sys.stdout)


def show(report: T, as_json: bool, lines: Callable[[T], Iterator[object]]) -> None:
    if as_json:
        hide_progress()
        print(json.dumps(plain(report, as_flags), ensure_ascii=False))
    else:
        say(*lines(report))


def print_refusal(error: Exception) -> None:
    if outcome := getattr(error, "outcome", None):
        from ledger_cli.output.changes import revised_lines

        say(outcome.summary, *revised_lines(outcome.revised), "", error=True)
    if isinstance(error, OSError):
        say(f"{error.filename or 'Output'}: {error.strerror}", error=True)
    elif isinstance(error, UnicodeEncodeError):
        say("An argument is not valid text: set the terminal to UTF-8", error=True)
    elif isinstance(error, LedgerError):
        say(*error.problems, "Nothing was changed." if isinstance(error, Refused) else None, error=True)


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
