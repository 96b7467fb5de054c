"""elobook from Python, with pandas DataFrames. docs/python.md is its manual."""

import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import pandas as pd

from ledger.dates import Month, parse_month
from ledger.errors import LedgerError, NotFound, Refused
from ledger.options import ImportOptions, Use
from ledger.readers import load
from ledger.records import Speed
from ledger.services.admin.create import create_ledger, ledger_settings
from ledger.services.admin.rules import load_rules
from ledger.services.changes import Consent
from ledger.services.events.show import list_events
from ledger.services.events.table import game_table
from ledger.services.explain.statement import explain
from ledger.services.imports.members import import_members
from ledger.services.imports.results import import_results
from ledger.services.lists.publish import publish
from ledger.services.lists.read import Selection, preview, rating_list
from ledger.services.players.profile import player_games, show_player
from ledger.store.database import Database
from ledger.views.plain_data import plain
from ledger.views.rating_list import RatingList
from ledger.views.receipts import MemberReceipt, Receipt
from ledger.views.records import EventLine, GameLine, HistoryLine, Named, Publication, Statement

__all__ = ["Ledger", "LedgerError", "NotFound", "Refused"]

FileOrFrame = str | Path | pd.DataFrame
# Columns of whole numbers that may be missing.
_WHOLE = re.compile("(own_|opponent_)?rating|change|fide_id|birth_year|k|round|difference|capped")
_COUNTS = {"top": (1, 10**9), "under": (0, 150), "over": (0, 150)}


def _checked(flags: dict[str, Any], *known: str) -> dict[str, Any]:
    """What the command line's parser does for its flags. None is as good as leaving one out."""
    if unknown := [key for key in flags if key not in known]:
        raise TypeError(f"{', '.join(unknown)}: not among the keywords, which are {', '.join(known)}")
    flags = {key: value for key, value in flags.items() if value is not None}
    for key, value in flags.items():
        if key in _COUNTS and not _COUNTS[key][0] <= value <= _COUNTS[key][1]:
            raise LedgerError(f"{key}={value!r}: use a whole number from {_COUNTS[key][0]} to {_COUNTS[key][1]}")
    return flags


def _month(text: str | None) -> Month | None:
    return parse_month(text) if text else None


def _frame(data: Any, columns: Iterable[str], fractional: str = "") -> pd.DataFrame:
    """A whole number that may be missing stays a whole number."""
    frame = pd.DataFrame(data, columns=[*columns])
    whole = filter(_WHOLE.fullmatch, frame.columns)
    return frame.astype({name: "float64" if name == fractional else "Int64" for name in whole})


def _records(kind: type, records: Iterable[Any], fractional: str = "") -> pd.DataFrame:
    return _frame(plain(records), (each.name for each in fields(kind)), fractional)


def _list_frame(found: RatingList) -> pd.DataFrame:
    frame = _frame(found.columns, found.columns)
    frame.attrs = {"list": found.month, "digest": found.digest, "edition": found.edition}
    return frame


def _as_file(source: FileOrFrame) -> tuple[str, bytes]:
    if isinstance(source, pd.DataFrame):
        has_column_as_index = any(name and name not in source for name in source.index.names)
        return "DataFrame", source.convert_dtypes().to_csv(index=has_column_as_index).encode("utf-8-sig")
    return str(source), load(Path(source))


def _selection(speed: str, filters: dict[str, Any]) -> Selection:
    known = (each.name for each in fields(Selection))
    return Selection(Speed.named(speed), **_checked(filters, *known))


class Ledger:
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
        self, source: FileOrFrame, *, reason: str = "", dry_run: bool = False, **keywords: Any
    ) -> MemberReceipt:
        options = ImportOptions.given(keywords, Use.MEMBERS)
        if options.list and options.starting:
            raise TypeError("Give list or starting, not both")
        with TemporaryDirectory() as folder:
            path = Path(folder, "DataFrame.csv") if isinstance(source, pd.DataFrame) else Path(source)
            if isinstance(source, pd.DataFrame):
                path.write_bytes(_as_file(source)[1])
            return import_members(self._database, path, options, Consent(reason or "", dry_run))

    def import_results(
        self, source: FileOrFrame, *more: FileOrFrame, reason: str = "", dry_run: bool = False, **keywords: Any
    ) -> Receipt:
        options = ImportOptions.given(keywords, Use.RESULTS)
        files = [_as_file(each) for each in (source, *more)]
        return import_results(self._database, files, options, Consent(reason or "", dry_run))

    def publish(self, month: str | None = None, *, early: bool = False, dry_run: bool = False) -> Publication:
        return publish(self._database, _month(month), early, dry_run, limit=None)

    def rating_list(self, month: str | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        """As `elobook list`, with its filters as keywords."""
        return _list_frame(rating_list(self._database, _month(month), _selection(speed, filters)))

    def preview(self, month: str | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        return _list_frame(preview(self._database, _month(month), _selection(speed, filters))[0])

    def history(self, who: str) -> pd.DataFrame:
        return _records(HistoryLine, show_player(self._database, who).history)

    def explain(self, who: str, month: str | None = None) -> Statement:
        return explain(self._database, who, _month(month))

    def events(self) -> pd.DataFrame:
        return _records(EventLine, reversed(list_events(self._database)))

    def games(self, month: str | None = None) -> pd.DataFrame:
        """Every pairing, or those of one rating list."""
        table = game_table(self._database, _month(month))
        return _frame(table, table)

    def player_games(self, who: str) -> pd.DataFrame:
        """From this player's side, with each game's working."""
        lines = player_games(self._database, who)
        frame = _records(GameLine, lines, fractional="change").drop(columns=["is_first", "has_own_date"])
        opponents = pd.DataFrame([line.opponent or (None,) * 3 for line in lines], columns=Named._fields)
        return frame.assign(opponent=opponents["name"], opponent_id=opponents["id"])
