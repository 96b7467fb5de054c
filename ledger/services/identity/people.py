"""The people that a file names, on their way to being identified."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ledger.array_types import Mask
from ledger.dates import Day
from ledger.records import Array, Member
from ledger.services.identity.lookup import Person


@dataclass(frozen=True)
class Roll:
    """The people of one event, or of a member list."""

    file: str
    people: Sequence[Person]
    are_distinct: bool  # Each has a row of their own, so no two are one person.
    scope: str = ""  # Recognises this roll when it is imported again.
    days: tuple[Day, Day] = (0, 0)
    pairings: Array | None = None
    # By pairing: those that the ledger has not read before. Only their players need finding. None is all of them.
    is_new: Mask | None = None


class Case(NamedTuple):
    """A person who needs more than a look-up by id."""

    roll: Roll
    numbers: list[int]  # The roll's players so far.
    position: int
    person: Person
    keys: list[str]
    identity: str  # All that the file says of them.
    twin: int  # 1, 2 ... among the roll's people of the same name, or 0.


def has_id(person: Person) -> bool:
    return bool(person.id or person.fide_id)


def called(person: Person) -> str:
    return person.name or person.id or str(person.fide_id)


def marks_of(person: Person) -> str:
    """What else may tell two namesakes apart."""
    if isinstance(person, Member):
        return f"{person.federation}|{person.club}|{[each.rating for each in person.ratings]}"
    return f"{person.federation}|{person.rating}"
