"""A list's rows, filtered and best first, before any name is read."""

from dataclasses import dataclass

import numpy as np

from ledger.array_types import Mask, Records
from ledger.dates import Month, month_name
from ledger.errors import NotFound
from ledger.messages import Phrase, Problem, Verbatim
from ledger.names import words
from ledger.progress import announce
from ledger.records import Speed
from ledger.rules.arithmetic import is_inactive
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.diff import games_counted
from ledger.services.lists.load import VERIFY, load_history
from ledger.services.lists.publish import coming_list, unpublished
from ledger.services.state import LedgerState
from ledger.store import lists, players
from ledger.views.records import ListSummary

_ROW = np.dtype(
    [
        ("player", "i4"),
        ("games", "i4"),
        ("career_games", "i4"),
        ("rating", "i2"),
        ("before", "i2"),  # The rating on the list before.
        ("k", "i2"),
        ("peak", "i2"),
        ("inactive", "?"),
        ("provisional", "?"),
    ]
)
Rows = Records


@dataclass(frozen=True)
class Selection:
    speed: Speed = Speed.STANDARD
    active: bool = False
    top: int | None = None
    club: str = ""
    federation: str = ""
    women: bool = False
    under: int | None = None  # As FIDE counts: at most this age at the end of the list's year.
    over: int | None = None  # At least this age then.
    birth_years: bool = False
    original: bool = False

    def filters(self) -> tuple[Phrase, ...]:
        """Those that are applied, for a heading."""
        phrases: list[Phrase] = [Verbatim(name) for name in (self.club, self.federation) if name]
        if self.women:
            phrases.append(Phrase("women"))
        if self.under is not None:
            phrases.append(Phrase("under {age}", age=self.under))
        if self.over is not None:
            phrases.append(Phrase("over {age}", age=self.over))
        if self.active:
            phrases.append(Phrase("active players"))
        return tuple(phrases)


@dataclass(frozen=True)
class Ranking:
    """A list without its names, which is cheap to keep and to page through."""

    month: Month
    speed: Speed
    digest: str
    edition: str
    rows: Rows  # Best first.
    filters: tuple[Phrase, ...]
    has_ties_in_order: bool = False


def coming_ranking(
    state: LedgerState, month: Month | None, selection: Selection, limit: int | None
) -> tuple[Ranking, ListSummary]:
    month = coming_list(state, month)
    summaries, history = unpublished(state, month, limit)
    rules = state.rulebook.on(month)
    rows = _rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
    return _ranking(state, rows, month, selection, summaries[-1].digest, "unofficial"), summaries[-1]


def published_ranking(state: LedgerState, month: Month | None, selection: Selection) -> Ranking:
    connection = state.connection
    month = state.require_published(month)
    published = lists.published_list(connection, month)
    if published is None:
        phrase = Phrase("List {list} is missing from the ledger", list=month_name(month))
        raise NotFound(Problem("list-missing", phrase, remedies=[VERIFY]))
    announce(Phrase("Reading the list"))
    history = load_history(connection, month - 1, month)
    is_revised = bool(lists.list_revisions(connection, month))
    if selection.original and is_revised:
        rows = _original_rows(state, history, published, selection.speed)
        return _ranking(state, rows, month, selection, published.original_digest, "original")
    rules = state.rulebook.on(month)
    rows = _rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
    return _ranking(state, rows, month, selection, published.digest, "revised" if is_revised else "published")


def _original_rows(state: LedgerState, history: History, published: lists.Published, speed: Speed) -> Rows:
    """As first published: the players whom revisions have altered since get their old entries back."""
    months = range(state.published.start, published.month + 1)
    replaced = lists.read_superseded(state.connection, months)
    altered = distinct(replaced["card"][replaced["revision"] > published.published] // SPEEDS)
    replaced = replaced[np.isin(replaced["card"] // SPEEDS, altered)]
    current = lists.read_entries(state.connection, months, altered)
    then = History.of(lists.entries_before(current, replaced, published.published + 1), history.cards // SPEEDS)

    inactive_lists = published.original_inactive_lists
    provisional_games = published.original_provisional_games
    rows_now = _rows(history, published.month, speed, inactive_lists, provisional_games)
    rows_then = _rows(then, published.month, speed, inactive_lists, provisional_games)
    return np.concatenate([rows_now[~np.isin(rows_now["player"], altered)], rows_then])


def _rows(history: History, month: Month, speed: Speed, inactive_lists: int, provisional_games: int) -> Rows:
    """One for each rated player."""
    entries = history.whole(month, speed)
    entries = entries.compress(entries["rating"] > 0)
    rows = np.zeros(len(entries), _ROW)
    for field in ("rating", "k", "peak"):
        rows[field] = entries[field]
    rows["player"] = entries["card"] // SPEEDS
    rows["career_games"] = entries["career"]
    rows["games"] = games_counted(entries, month)
    rows["before"] = history.on(month - 1, entries["card"])["rating"]
    rows["inactive"] = is_inactive(entries["last_counted"], month, inactive_lists)
    rows["provisional"] = entries["career"] < provisional_games
    return rows


def _ranking(state: LedgerState, rows: Rows, month: Month, selection: Selection, digest: str, edition: str) -> Ranking:
    rows = rows.compress(_is_selected(state, rows, month, selection))
    best_first = rows.take(np.argsort(-rows["rating"], kind="stable"))
    return Ranking(month, selection.speed, digest, edition, best_first, selection.filters())


def _is_selected(state: LedgerState, rows: Rows, month: Month, selection: Selection) -> Mask:
    is_selected = ~np.isin(rows["player"], players.left_off(state.connection, month))
    if selection.active:
        is_selected &= ~rows["inactive"]
    spellings = _spellings(state, selection)
    born = _years_of_birth(selection, month // 12)
    if spellings or born:
        is_selected &= np.isin(rows["player"], players.matching(state.connection, spellings, born))
    return is_selected


def _spellings(state: LedgerState, selection: Selection) -> dict[str, list[str]]:
    """For each detail that is asked for, the stored values that match it."""
    spellings = {}
    for column, wanted in (("club", selection.club), ("federation", selection.federation)):
        if wanted:
            stored = players.distinct_values(state.connection, column)
            spellings[column] = [value for value in stored if words(value) == words(wanted)]
    if selection.women:
        spellings["sex"] = ["F"]
    return spellings


def _years_of_birth(selection: Selection, year: int) -> tuple[int, int] | None:
    """The earliest and the latest that the age filters allow. An unknown year, which is 0, never passes."""
    if selection.under is None and selection.over is None:
        return None
    earliest = 1 if selection.under is None else max(year - selection.under, 1)
    return earliest, year - (selection.over or 0)
