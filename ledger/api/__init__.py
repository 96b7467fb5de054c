"""elobook from Python, with pandas DataFrames. docs/python.md is its manual."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import pandas as pd

from ledger.api.correcting import Correcting
from ledger.api.reading import Reading
from ledger.api.values import AnyMonth, consent, import_options, month_or_none, parsed, switch, text
from ledger.errors import LedgerError, NotFound, Refused
from ledger.options import Use
from ledger.readers import load
from ledger.services.admin.create import change_settings, create_ledger, ledger_settings
from ledger.services.admin.rules import load_rules
from ledger.services.admin.unpublish import unpublish
from ledger.services.imports.members import import_members
from ledger.services.imports.results import import_results
from ledger.services.lists.publish import publish
from ledger.store.database import Database
from ledger.views.plain_data import in_words
from ledger.views.publication import Publication
from ledger.views.receipts import MemberReceipt, Receipt
from ledger.views.records import Outcome

__all__ = ["Ledger", "LedgerError", "NotFound", "Refused"]

FileOrFrame = str | Path | pd.DataFrame


def _as_csv(frame: pd.DataFrame) -> bytes:
    has_column_as_index = any(name and name not in frame for name in frame.index.names)
    return frame.convert_dtypes().to_csv(index=has_column_as_index).encode("utf-8-sig")


def _name_and_contents(source: FileOrFrame) -> tuple[str, bytes]:
    if isinstance(source, pd.DataFrame):
        return "DataFrame", _as_csv(source)
    return str(source), load(Path(source))


@contextmanager
def _as_path(source: FileOrFrame) -> Iterator[Path]:
    if not isinstance(source, pd.DataFrame):
        yield Path(source)
        return
    with TemporaryDirectory() as folder:
        path = Path(folder, "DataFrame.csv")
        path.write_bytes(_as_csv(source))
        yield path


class Ledger(Reading, Correcting):
    """An existing ledger, at a path or a PostgreSQL URL. Each call is its own transaction."""

    def __init__(self, address: str | Path = "elobook.db") -> None:
        self._database = Database(address)
        self.name = ledger_settings(self._database).name

    def __repr__(self) -> str:
        return f"Ledger({self._database.shown!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of PostgreSQL's connections. A file is open only during a call."""
        self._database.close()

    @classmethod
    def create(cls, address: str | Path = "elobook.db", rules: str | Path = "fide", name: str = "") -> Self:
        with closing(Database(address)) as database:
            create_ledger(database, load_rules(str(rules)), name)
        return cls(address)

    def import_players(
        self, source: FileOrFrame, *more: FileOrFrame, reason: str = "", dry_run: bool = False, **keywords: Any
    ) -> MemberReceipt:
        """Adds and updates players from member lists and rating lists: all of them or none."""
        options = import_options(keywords, Use.MEMBERS)
        if options.list and options.starting:
            raise TypeError("Give list or starting, not both")
        with ExitStack() as stack:
            paths = [stack.enter_context(_as_path(file)) for file in (source, *more)]
            return in_words(import_members(self._database, paths, options, consent(reason, dry_run)))

    def import_results(
        self, source: FileOrFrame, *more: FileOrFrame, reason: str = "", dry_run: bool = False, **keywords: Any
    ) -> Receipt:
        """Imports all the files or none."""
        options = import_options(keywords, Use.RESULTS)
        files = [_name_and_contents(file) for file in (source, *more)]
        return in_words(import_results(self._database, files, options, consent(reason, dry_run)))

    def publish(self, month: AnyMonth | None = None, *, early: bool = False, dry_run: bool = False) -> Publication:
        return in_words(publish(self._database, month_or_none(month), switch(early), switch(dry_run), limit=None))

    def unpublish(self, month: AnyMonth | None = None, *, reason: str = "", dry_run: bool = False) -> Outcome:
        """Takes back a list that was published early, until its date."""
        return in_words(unpublish(self._database, month_or_none(month), consent(reason, dry_run)))

    def change_settings(self, *, dry_run: bool = False, **settings: Any) -> Outcome:
        given = parsed(settings, {"name": text, "show_birth_years": switch, "members_only": switch})
        if not given:
            raise TypeError("Give a setting to change")
        outcome = change_settings(self._database, consent("", dry_run), **given)
        self.name = ledger_settings(self._database).name
        return in_words(outcome)
