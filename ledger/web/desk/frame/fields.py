"""Reading the fields of a form. A refusal stands beside its field."""

from collections.abc import Callable
from datetime import date
from typing import TypeVar

from flask import request

from ledger.dates import Month, parse_day, parse_month
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.records import Speed
from ledger.services.players.register import player_meant
from ledger.store.people.players import Player
from ledger.web.desk.frame.access import database
from ledger.web.desk.frame.forms import about, wrong
from ledger.web.serving import one_of, text
from ledger.writers.text_table import one_line

T = TypeVar("T")
_LONGEST_FILE_NAME = 120


def parsed(name: str, parse: Callable[[str], T]) -> T | None:
    """None if the field is empty."""
    with about(name):
        return parse(text(name)) if text(name) else None


def empty(name: str) -> LedgerError:
    return wrong(name, "field-empty", Phrase("Fill this in."))


def no_file(name: str) -> LedgerError:
    return wrong(name, "no-file", Phrase("Choose a file first."))


def required(name: str) -> str:
    if not text(name):
        raise empty(name)
    return text(name)


def whole_number(name: str) -> int | None:
    typed = text(name)
    if not typed:
        return None
    if not typed.isdecimal() or len(typed) > 12:
        raise wrong(name, "bad-number", Phrase("Write a whole number, in digits."))
    return int(typed)


def day(name: str) -> date | None:
    return parsed(name, parse_day)


def month(name: str) -> Month | None:
    return parsed(name, parse_month)


def player(name: str) -> Player:
    typed = required(name)
    with about(name):
        return player_meant(database(), typed[:300])


def is_changed(name: str) -> bool:
    """Whether the user altered a field that the macro `as_it_was` remembers.

    Only such fields are stored, so that a form which was left open undoes nobody else's work.
    """
    return name in request.form and text(name) != text(f"was-{name}")


def if_changed(name: str, read: Callable[[str], T]) -> T | None:
    return read(name) if is_changed(name) else None


def is_ticked(name: str) -> bool:
    return bool(text(name))


def speed(name: str) -> Speed | None:
    chosen = one_of(name, *(offered.text for offered in Speed))
    return Speed.named(chosen) if chosen else None


def uploads(name: str) -> list[tuple[str, bytes]]:
    """Each file's name, which is only ever a label, and its contents."""
    chosen = [file for file in request.files.getlist(name) if file.filename]
    return [(one_line(str(file.filename))[-_LONGEST_FILE_NAME:], file.read()) for file in chosen]
