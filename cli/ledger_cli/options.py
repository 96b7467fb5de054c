"""Options that several commands share."""

import sys
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

import typer

from ledger.dates import Month, parse_day, parse_month
from ledger.errors import LedgerError
from ledger.records import Speed

if TYPE_CHECKING:
    from ledger.services.changes import Consent
    from ledger.store.database import Database

T = TypeVar("T")
SpeedName = Literal["standard", "rapid", "blitz"]

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and store nothing.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why; needed if a published list is touched.")]
Who = Annotated[str, typer.Argument(metavar="WHO", help="An id, or a name that fits one player.")]
ListMonth = Annotated[str | None, typer.Argument(metavar="[YYYY-MM]", help="The list.")]
SpeedOption = Annotated[SpeedName, typer.Option(case_sensitive=False, help="Which ratings.")]


def database(context: typer.Context) -> "Database":
    from ledger.store.database import Database
    from ledger_cli.output.terminal import show_progress

    opened = Database(context.obj)
    context.call_on_close(opened.close)
    if sys.stderr.isatty():
        context.with_resource(show_progress())
    return opened


def consent(reason: str, dry_run: bool) -> "Consent":
    from ledger.services.changes import Consent

    return Consent(reason, dry_run)


def _parsed(parse: Callable[[str], T], text: str | None) -> T | None:
    try:
        return parse(text) if text else None
    except LedgerError as error:
        raise typer.BadParameter(str(error)) from None


def month_or_none(text: str | None) -> Month | None:
    return _parsed(parse_month, text)


def named_list(text: str | None) -> Month | None:
    from ledger.dates import OWN_LIST

    return OWN_LIST if text == "own" else month_or_none(text)


def day_or_none(text: str | None) -> date | None:
    return _parsed(parse_day, text)


def speed_or_none(name: str | None) -> Speed | None:
    return Speed.named(name) if name else None
