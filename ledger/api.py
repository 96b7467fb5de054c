"""elobook from Python, with pandas DataFrames. docs/python.md is its manual."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import pandas as pd

from ledger.dates import Month, parse_day, parse_month
from ledger.errors import LedgerError, NotFound, Refused
from ledger.readers import load, read_members
from ledger.records import ReadOptions, Speed
from ledger.reports.plain_data import plain
from ledger.reports.rating_list import RatingList
from ledger.reports.receipts import MemberReceipt, Receipt
from ledger.reports.records import EventLine, GameLine, HistoryLine, Named, Publication, Statement
from ledger.services import events, listing, profiles, publishing, statements
from ledger.services.drafts import OWN_LIST
from ledger.services.game_table import game_table
from ledger.services.importing import ImportOptions, import_results
from ledger.services.ledgers import create_ledger, ledger_settings
from ledger.services.members import MemberOptions, import_members
from ledger.services.questions import Answers
from ledger.services.reconciling import Permissions
from ledger.services.revising import Consent
from ledger.services.rulebook import load_rules
from ledger.store.database import Database

__all__ = ["Ledger", "LedgerError", "NotFound", "Refused"]

Source = str | Path | pd.DataFrame
_WHOLE = (
    "rating",
    "change",
    "fide_id",
    "birth_year",
    "k",
    "round",
    "opponent_rating",
    "own_rating",
    "difference",
    "capped",
)


def _month(text: str | None) -> Month | None:
    return parse_month(text) if text else None


def _frame(data: Any, columns: Iterable[str], fractional: str = "") -> pd.DataFrame:
    """A whole number that may be missing stays a whole number."""
    frame = pd.DataFrame(data, columns=[*columns])
    return frame.astype({name: "float64" if name == fractional else "Int64" for name in _WHOLE if name in frame})


def _records(kind: type, records: Iterable[Any], fractional: str = "") -> pd.DataFrame:
    return _frame(plain(records), (each.name for each in fields(kind)), fractional)


def _list_frame(found: RatingList) -> pd.DataFrame:
    frame = _frame(found.columns, found.columns)
    frame.attrs = {"list": found.month, "digest": found.digest, "edition": found.edition}
    return frame


def _as_file(source: Source) -> tuple[str, bytes]:
    if isinstance(source, pd.DataFrame):
        return "DataFrame", source.convert_dtypes().to_csv(index=False).encode("utf-8-sig")
    return str(source), load(Path(source))


def _options(flags: dict[str, Any]) -> tuple[ReadOptions, Answers, Consent]:
    """Takes out of `flags` those that both imports share."""
    read: dict[str, Any] = {
        key: flags.pop(key)
        for key in ("event", "date_order", "encoding", "columns", "ids", "federation")
        if key in flags
    }
    if day := flags.pop("date", None):
        read["date"] = parse_day(str(day)[:10])
    if speed := flags.pop("speed", None):
        read["speed"] = Speed.named(speed)
    match: Mapping[str, str] = flags.pop("match", {})
    new = flags.pop("new", ())
    answers = Answers(match, (new,) if isinstance(new, str) else tuple(new), flags.pop("all_new", False))
    return ReadOptions(**read), answers, Consent(flags.pop("reason", ""), flags.pop("dry_run", False))


class Ledger:
    """An existing ledger, at a path or a PostgreSQL URL. Each call is its own transaction."""

    def __init__(self, address: str | Path = "elobook.db") -> None:
        self._database = Database(address)
        self.name = ledger_settings(self._database).name

    @classmethod
    def create(cls, address: str | Path = "elobook.db", rules: str | Path = "fide", name: str = "") -> "Ledger":
        create_ledger(Database(address), load_rules(str(rules)), name)
        return cls(address)

    def import_players(
        self, source: Source, *, list: str | None = None, starting: bool = False, **flags: Any
    ) -> MemberReceipt:
        """As `elobook player import`, with its flags as keywords."""
        read, answers, consent = _options(flags)
        if flags or (list and starting):
            raise TypeError(f"import_players does not take {', '.join(flags) or 'both list and starting'}")
        options = MemberOptions(_month(list) or 0, starting, answers)
        with TemporaryDirectory() as folder:
            path = Path(folder, "DataFrame.csv") if isinstance(source, pd.DataFrame) else Path(source)
            if isinstance(source, pd.DataFrame):
                path.write_bytes(_as_file(source)[1])
            return import_members(self._database, *read_members(path, read), options, consent)

    def import_results(
        self, *sources: Source, list: str | None = None, ratings: Literal["guest", "start"] | None = None, **flags: Any
    ) -> Receipt:
        """As `elobook import`, with its flags as keywords."""
        read, answers, consent = _options(flags)
        permitted = {key: flags.pop(key) for key in ("replace", "remove_missing", "not_duplicate") if key in flags}
        allowed = Permissions(**permitted, list=OWN_LIST if list == "own" else _month(list) or 0)
        options = ImportOptions(read, answers, allowed, ratings=ratings, limit=None, **flags)
        return import_results(self._database, [_as_file(each) for each in sources], options, consent)

    def publish(self, month: str | None = None, *, early: bool = False, dry_run: bool = False) -> Publication:
        return publishing.publish(self._database, _month(month), early, dry_run, limit=None)

    def rating_list(self, month: str | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        """As `elobook list`, with its filters as keywords."""
        return _list_frame(
            listing.rating_list(self._database, _month(month), listing.Selection(Speed.named(speed), **filters))
        )

    def preview(self, month: str | None = None, speed: str = "standard", **filters: Any) -> pd.DataFrame:
        selection = listing.Selection(Speed.named(speed), **filters)
        return _list_frame(listing.preview(self._database, _month(month), selection)[0])

    def history(self, who: str) -> pd.DataFrame:
        return _records(HistoryLine, profiles.show_player(self._database, who).history)

    def explain(self, who: str, month: str | None = None) -> Statement:
        return statements.explain(self._database, who, _month(month))

    def events(self) -> pd.DataFrame:
        return _records(EventLine, reversed(events.list_events(self._database)))

    def games(self, month: str | None = None) -> pd.DataFrame:
        """Every pairing, or those of one rating list."""
        table = game_table(self._database, _month(month))
        return _frame(table, table)

    def player_games(self, who: str) -> pd.DataFrame:
        """From this player's side, with each game's working."""
        lines = profiles.player_games(self._database, who)
        frame = _records(GameLine, lines, fractional="change").drop(columns=["is_first", "has_own_date"])
        opponents = pd.DataFrame([line.opponent or (None,) * 3 for line in lines], columns=Named._fields)
        return frame.assign(opponent=opponents["name"], opponent_id=opponents["id"])
