"""Long work reports its steps here; whoever has a terminal may show them."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Called with the task, the steps done, and the steps in all or 0 if that is unknown.
listener: ContextVar[Callable[[str, int, int], None]] = ContextVar("listener", default=lambda task, done, total: None)


def announce(task: str) -> None:
    listener.get()(task, 0, 0)


def track(steps: Iterable[T], task: str) -> Iterator[T]:
    report, total = listener.get(), len(steps) if isinstance(steps, Collection) else 0
    for done, step in enumerate(steps):
        report(task, done, total)
        yield step
