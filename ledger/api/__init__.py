"""elobook from Python, with pandas DataFrames. docs/python.md is its manual."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import pandas as pd

from ledger.dates import Month, parse_month
from ledger.errors import LedgerError, NotFound, Refused
from ledger.messages import Phrase, Problem
from ledger.options import ImportOptions, Use
from ledger.readers import load
from ledger.records import Speed
from ledger.services.admin.create import create_ledger, ledger_settings
from ledger.services.admin.rules import load_rules
from ledger.services.changes import Consent
from ledger.services.events.show import list_events
from ledger.services.explain.statement import explain
from ledger.services.imports.members import import_members
from ledger.services.imports.results import import_results
from ledger.services.lists.publish import publish
from ledger.services.lists.read import Selection, preview, rating_list, todays_list
from ledger.services.players.profile import player_games, show_player
from ledger.services.tables.games import game_table
from ledger.store.database import Database
from ledger.views.list_limits import FILTER_LIMITS
from ledger.views.plain_data import in_words, plain
from ledger.views.rating_list import RatingList
from ledger.views.receipts import MemberReceipt, Receipt
from ledger.views.records import EventLine, GameLine, HistoryLine, Named, Publication, Statement

__all__ = ["Ledger", "LedgerError", "NotFound", "Refused"]

FileOrFrame = str | Path | pd.DataFrame
# Columns of whole numbers that may be missing.
_WHOLE = re.compile("(own_|opponent_)?rating|change|fide_id|birth_year|k|round|difference|capped")


def _month(text: str | None) -> Month | None:
    return parse_month(str(text)) if text else None


def _frame(data: Any, columns: Iterable[str], fractional: str = "") -> pd.DataFrame:
    """A whole number that may be missing stays a whole number."""
    frame = pd.DataFrame(data, columns=[*columns])
    whole = filter(_WHOLE.fullmatch, frame.columns)
    return frame.astype({name: "float64" if name == fractional else "Int64" for name in whole})


def _records(kind: type, records: Iterable[Any], fractional: str = "") -> pd.DataFrame:
    return _frame(plain(records), [field.name for field in fields(kind)], fractional)


def _list_frame(listing: RatingList) -> pd.DataFrame:
    frame = _frame(listing.columns, listing.columns)
    frame.attrs = {"list": listing.month, "digest": listing.digest, "edition": listing.edition}
    if listing.notes():
        frame.attrs["notes"] = plain(listing.notes())
    return frame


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


def _selection(speed: str, filters: dict[str, Any]) -> Selection:
    """None is as good as leaving a filter out."""
    known = [field.name for field in fields(Selection)]
    if unknown := [name for name in filters if name not in known]:
        raise TypeError(f"{', '.join(unknown)}: not among the keywords, which are {', '.join(known)}")
    given = {name: value for name, value in filters.items() if value is not None}
    for name, (least, most) in FILTER_LIMITS.items():
        if name in given and not least <= given[name] <= most:
            phrase = Phrase(
                "{keyword}={value}: use a whole number from {least} to {most}",
                keyword=name,
                value=given[name],
                least=least,
                most=most,
            )
            raise LedgerError(Problem("filter-out-of-range", phrase))
    return Selection(Speed.named(speed), **given)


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
        """Adds and updates players from a member list."""
        options = ImportOptions.given(keywords, Use.MEMBERS)
        if options.list and options.starting:
            raise TypeError("Give list or starting, not both")
        with _as_path(source) as path:
            return in_words(import_members(self._database, path, options, Consent(reason or "", dry_run)))

    def import_results(
        self, source: FileOrFrame, *more: FileOrFrame, reason: str = "", dry_run: bool = False, **keywords: Any
    ) -> Receipt:
        """Imports all the files or none."""
        options = ImportOptions.given(keywords, Use.RESULTS)
        files = [_name_and_contents(file) for file in (source, *more)]
        return in_words(import_results(self._database, files, options, Consent(reason or "", dry_run)))

    def publish(self, month: str | None = None, *, early: bool = False, dry_run: bool = False) -> Publication:
        return in_words(publish(self._database, _month(month), early, dry_run, limit=None))

    def rating_list(
        self, month: str | None = None, speed: str = "standard", *, coming: bool = False, **filters: Any
    ) -> pd.DataFrame:
        """A published list, by default the last; or with `coming`, the ratings as they stand today."""
        if coming and (month or filters.get("original")):
            raise TypeError("coming is for today's ratings, so give no month and no original")
        if coming:
            return _list_frame(todays_list(self._database, _selection(speed, filters)))
        return _list_frame(rating_list(self._database, _month(month), _selection(speed, filters)))

    def preview(self, month: str | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        """A coming list, as it would be published."""
        listing, _, _ = preview(self._database, _month(month), _selection(speed, filters))
        return _list_frame(listing)

    def history(self, who: str) -> pd.DataFrame:
        return _records(HistoryLine, show_player(self._database, who).history)

    def explain(self, who: str, month: str | None = None) -> Statement:
        return in_words(explain(self._database, who, _month(month)))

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
        nobody = (None, None, None)
        opponents = pd.DataFrame([line.opponent or nobody for line in lines], columns=Named._fields)
        return frame.assign(opponent=opponents["name"], opponent_id=opponents["id"])
