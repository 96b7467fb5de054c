"""Long work reports its steps here; whoever has a terminal may show them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from ledger.messages import Phrase

T = TypeVar("T")

# Called with the task, the steps done, and the steps in all or 0 if that is unknown.
Listener = Callable[[Phrase, int, int], None]


def _ignore(task: Phrase, done: int, total: int) -> None:
    pass


listener: ContextVar[Listener] = ContextVar("listener", default=_ignore)


@contextmanager
def unreported() -> Iterator[None]:
    token = listener.set(_ignore)
    try:
        yield
    finally:
        listener.reset(token)


def announce(task: Phrase) -> None:
    """Reports the start of work whose steps cannot be counted."""
    listener.get()(task, 0, 0)


def track(steps: Iterable[T], task: Phrase) -> Iterator[T]:
    """Yields the steps, and reports each one as it begins."""
    report = listener.get()
    total = len(steps) if isinstance(steps, Collection) else 0
    for done, step in enumerate(steps):
        report(task, done, total)
        yield step
