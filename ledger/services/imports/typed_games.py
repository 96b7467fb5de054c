"""Games that are typed in, not sent as a file."""

import csv
import io
from dataclasses import astuple, dataclass, fields

from ledger.options import ImportOptions, Use
from ledger.services.changes import Consent
from ledger.services.imports.results import import_results
from ledger.store.database import Database
from ledger.views.receipts import Receipt


@dataclass(frozen=True)
class TypedGame:
    white: str
    black: str
    result: str
    date: str
    event: str = ""
    round: str = ""
    time_control: str = ""


def as_csv(games: list[TypedGame]) -> bytes:
    """Typed games take the same road as a file."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(column.name for column in fields(TypedGame))
    writer.writerows(map(astuple, games))
    return text.getvalue().encode("utf-8-sig")


def add_game(database: Database, game: TypedGame, options: ImportOptions, consent: Consent) -> Receipt:
    receipt = import_results(database, [("", as_csv([game]))], options, consent, use=Use.TYPED_GAMES)
    receipt.files = []
    return receipt
