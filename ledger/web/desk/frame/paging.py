"""Long tables, a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from ledger.web.serving import asked_page

T = TypeVar("T")
PAGE_SIZE = 50


@dataclass
class Paged(Generic[T]):
    rows: list[T]
    at: int = 1
    has_more: bool = False


def paged(fetch: Callable[[int, int], list[T]], size: int = PAGE_SIZE) -> Paged[T]:
    """The page that is asked for. `fetch` takes an offset and a limit."""
    at = asked_page()
    rows = fetch((at - 1) * size, size + 1)
    return Paged(rows[:size], at, len(rows) > size)
