"""One line on the terminal that shows what a long command is doing."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.cells import cell_len

from ledger import progress
from ledger.language import current_language, speaking
from ledger.messages import Phrase

_PATIENCE_SECONDS = 1.0
_REDRAW_SECONDS = 0.2


class _ProgressLine:
    """A thread redraws it, so that it moves even while a step is long."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._step: tuple[object, int, int] | None = None
        self._width = 0
        self.since = time.monotonic()

    def note(self, task: object, done: int, total: int) -> None:
        """Called at every step, so the wording is left to the thread."""
        self._step = (task, done, total)

    def keep_drawing(self, stop: threading.Event, language: str) -> None:
        with speaking(language):  # A thread does not inherit it.
            while not stop.wait(_REDRAW_SECONDS):
                with self._lock:
                    seconds = time.monotonic() - self.since
                    if self._step and seconds > _PATIENCE_SECONDS:
                        self._draw(_progress_text(*self._step, seconds))

    def clear(self) -> None:
        with self._lock:
            self._step = None
            self._draw("")

    def _draw(self, text: str) -> None:
        width = cell_len(text)  # Kanji are two columns wide.
        if text or self._width:
            padding = " " * (self._width - width)
            sys.stderr.write(f"\r{text}{padding}\r")
            sys.stderr.flush()
        self._width = width


def _progress_text(task: object, done: int, total: int, seconds: float) -> str:
    if total > 1:
        task = Phrase("{task} {step:,} of {total:,}", task=task, step=done + 1, total=total)
    return str(Phrase("{task} ... {seconds} s", task=task, seconds=round(seconds)))


_line = _ProgressLine()


@contextmanager
def show_progress() -> Iterator[None]:
    stop = threading.Event()
    restart_progress()
    token = progress.listener.set(_line.note)
    threading.Thread(target=_line.keep_drawing, args=[stop, current_language()], daemon=True).start()
    try:
        yield
    finally:
        stop.set()
        _line.clear()
        progress.listener.reset(token)


def restart_progress() -> None:
    """Counts the seconds from now."""
    _line.since = time.monotonic()
    _line.note(Phrase("Working"), 0, 0)


def hide_progress() -> None:
    """Until the next step."""
    _line.clear()
