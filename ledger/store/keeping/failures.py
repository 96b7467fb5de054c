"""What a database's own errors mean to the user."""

from ledger.errors import LedgerError
from ledger.messages import Blank, Phrase, Problem, SetOption, TakeAction

NAME_YOURS = SetOption(Phrase("Name your ledger"), address=Blank("FILE"))
START_ONE = TakeAction(Phrase("Start a ledger"), "init")
RESTORE = TakeAction(Phrase("Bring back a backup"), "restore", Blank("FILE"))

_SIGNS_OF_DAMAGE = ("no such table", "no such column", "Could not decode")  # SQLite has no code for these.
_ADVICE = {
    "SQLITE_FULL": Phrase("The disk is full: free some space and run the command again"),
    "SQLITE_IOERR": Phrase("The disk may be full or faulty: check it and run the command again"),
    "SQLITE_BUSY": Phrase("Another program is holding it: close that and run the command again"),
    "SQLITE_READONLY": Phrase("You need permission to write to the file and its folder"),
    "SQLITE_CANTOPEN": Phrase("Check that the folder exists, that this is a file and that you may use it"),
}


class Unusable(LedgerError):
    """The database failed, whatever was asked of it."""


class CannotOpen(Unusable):
    """The database is missing, damaged, too new or no ledger."""


class ReadOnly(Unusable):
    """The ledger's file may be read, but not written."""


def no_ledger(place: str) -> CannotOpen:
    phrase = Phrase("There is no ledger at {place}", place=place)
    return CannotOpen(Problem("no-ledger", phrase, remedies=[START_ONE, NAME_YOURS]))


def not_a_ledger(place: str) -> CannotOpen:
    phrase = Phrase("{place} is not an elobook ledger", place=place)
    return CannotOpen(Problem("not-a-ledger", phrase, remedies=[START_ONE, NAME_YOURS]))


def explained(place: str, sqlite_code: str, error: str) -> Unusable:
    """The refusal for a driver's error. PostgreSQL's errors have no `sqlite_code`."""
    family = "_".join(sqlite_code.split("_")[:2])  # SQLITE_IOERR_WRITE is a kind of SQLITE_IOERR.
    if family == "SQLITE_NOTADB":
        phrase = Phrase("{place} is not an elobook ledger, or is damaged", place=place)
        return CannotOpen(Problem("not-a-ledger", phrase, remedies=[NAME_YOURS, RESTORE]))
    if family == "SQLITE_CORRUPT" or error.startswith(_SIGNS_OF_DAMAGE):
        phrase = Phrase("{place} is damaged ({error})", place=place, error=error)
        return CannotOpen(Problem("ledger-damaged", phrase, remedies=[RESTORE]))

    phrase = Phrase("The ledger at {place} could not be used: {error}.", place=place, error=error)
    if family in _ADVICE:
        phrase = Phrase("{fault} {advice}", fault=phrase, advice=_ADVICE[family])
    if family == "SQLITE_READONLY":
        return ReadOnly(Problem("ledger-read-only", phrase))
    return Unusable(Problem("ledger-unusable", phrase))
