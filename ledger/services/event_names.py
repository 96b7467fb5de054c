"""When two event names are one."""

import re
import unicodedata
import zlib

from ledger.dates import Day
from ledger.names import words
from ledger.services.state import LedgerState
from ledger.store.results.games import Event

SAME_EVENT_DAYS = 180  # After a longer gap, the same name is next year's event.

# What tells "Open 1700+" from "Open 1700-", and is lost when a name is folded into words.
_SIGNS = re.compile(r"[+<>≤≥]|(?<=\d)[-−](?!\w)|(?<!\w)[-−](?=\d)")


def event_hash(state: LedgerState, name: str) -> int:
    """A hash of a name's words, so that an event is still recognised after a person's name is erased from its own."""
    if not name:
        return 0
    digits = state.hashed(" ".join(words(name)) or name)
    return int(digits[:15], 16)


def event_key(state: LedgerState, name: str) -> int:
    """Equal for names with the same words and signs; 0 for casual games."""
    return event_hash(state, name) + _signs(name)


def key_of(event: Event) -> int:
    return event.name_hash + _signs(event.name)


def days_between(event: Event, first: Day, last: Day) -> int:
    """0 if the event was on one of these days."""
    return max(event.first_day - last, first - event.last_day, 0)


def _signs(name: str) -> int:
    signs = _SIGNS.findall(unicodedata.normalize("NFKC", name))
    return zlib.crc32("".join(signs).replace("−", "-").encode())
