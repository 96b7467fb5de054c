"""What the desk keeps between one request and the next. It is only in the server's memory, and for a day at most."""

import secrets
import threading
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from cachetools import TTLCache
from flask import current_app

T = TypeVar("T")
_SECONDS = 24 * 3600
_EXTENSION = "elobook memory"
_lock = threading.Lock()


def new_ticket() -> str:
    return secrets.token_urlsafe(12)


class Memory(Generic[T]):
    """Things of one kind, each under a ticket that cannot be guessed. When there is no more room, the stalest go."""

    def __init__(self, room: int, size_of: Callable[[T], int] = lambda _: 1) -> None:
        self._room = room
        self._size_of = size_of

    def _things(self) -> "TTLCache[str, T]":
        memories: dict[Any, TTLCache[str, T]] = current_app.extensions.setdefault(_EXTENSION, {})
        if self not in memories:
            memories[self] = TTLCache(self._room, _SECONDS, getsizeof=self._size_of)
        return memories[self]

    def keep(self, thing: T) -> str:
        ticket = new_ticket()
        self.first_under(ticket, thing)
        return ticket

    def first_under(self, ticket: str, thing: T) -> T:
        """What is kept under the ticket already, or else this."""
        with _lock:
            return self._things().setdefault(ticket, thing)

    def get(self, ticket: str) -> T | None:
        with _lock:
            return self._things().get(ticket)


def forget_everything() -> None:
    """After an erasure, as any of it may name the player."""
    with _lock:
        current_app.extensions.pop(_EXTENSION, None)
