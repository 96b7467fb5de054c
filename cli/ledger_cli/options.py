"""Options that several commands share."""

import glob
import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import typer

from ledger.dates import OWN_LIST, Month, parse_day, parse_month
from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.records import Speed
from ledger_cli.output.progress_line import show_progress
from ledger_cli.output.terminal import as_text

if TYPE_CHECKING:
    from ledger.services.changes import Consent
    from ledger.store.database import Database

T = TypeVar("T")
SpeedName = Literal["standard", "rapid", "blitz"]
LIST_OR_OWN = "YYYY-MM|own"
_DOCUMENT_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".xls", ".xlsx", ".ods")


def _note_json(context: typer.Context, as_json: bool) -> bool:
    """A refusal is printed after the command has ended, and must know."""
    context.meta["as_json"] = as_json
    return as_json


Json = Annotated[bool, typer.Option("--json", callback=_note_json, help="Print one JSON document.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first on a terminal.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and store nothing.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why; needed if a published list is touched.")]
Who = Annotated[str, typer.Argument(metavar="WHO", help="An id, or a name that fits one player.")]
ListMonth = Annotated[str | None, typer.Argument(metavar="YYYY-MM", help="The list.")]
FirstList = Annotated[
    str | None, typer.Option("--from", metavar="YYYY-MM", help="The first list; by default there are twelve.")
]
LastList = Annotated[
    str | None, typer.Option("--to", metavar="YYYY-MM", help="The last list; by default the coming one.")
]
SpeedOption = Annotated[SpeedName, typer.Option(case_sensitive=False, help="Which ratings.")]


def database(context: typer.Context) -> "Database":
    """The ledger that --db names. It is closed when the command ends."""
    from ledger.store.database import Database

    opened = Database(context.obj)
    context.call_on_close(opened.close)
    context.meta["database"] = opened
    if sys.stderr.isatty():
        context.with_resource(show_progress())
    return opened


def consent(reason: str, dry_run: bool) -> "Consent":
    from ledger.services.changes import Consent

    return Consent(reason, dry_run)


def wrong_usage(*messages: object) -> typer.BadParameter:
    """To be raised. Typer prints it under the command's usage, and exits with 2."""
    return typer.BadParameter(as_text(messages))


def require_no_document(output: Path | None) -> None:
    """For a file that is about to get plain text, which no program would open under such a name."""
    if output and output.suffix.lower() in _DOCUMENT_ENDINGS:
        raise wrong_usage(
            Phrase("This command cannot write a {ending} file. Its --help lists the formats.", ending=output.suffix)
        )


def without_none(**values: Any) -> dict[str, Any]:
    """The flags that were given."""
    return {name: value for name, value in values.items() if value is not None}


def _parsed(parse: Callable[[str], T], text: str | None) -> T | None:
    try:
        return parse(text) if text else None
    except LedgerError as error:
        raise wrong_usage(*error.problems) from None


def month_or_none(text: str | None) -> Month | None:
    return _parsed(parse_month, text)


def named_list(text: str | None) -> Month | None:
    return OWN_LIST if text == "own" else month_or_none(text)


def day_or_none(text: str | None) -> date | None:
    return _parsed(parse_day, text)


def speed_or_none(name: str | None) -> Speed | None:
    return Speed.named(name) if name else None


def expanded(names: list[str]) -> list[str]:
    """Windows leaves *.trf for the program to expand."""
    files = []
    for name in names:
        matches = [] if Path(name).exists() else sorted(glob.glob(name))  # noqa: PTH207
        files += matches or [name]
    return files
