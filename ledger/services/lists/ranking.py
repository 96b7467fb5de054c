"""A list's rows, filtered and best first, before any name is read."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ledger.dates import Month, month_name
from ledger.errors import NotFound
from ledger.messages import Phrase, Problem
from ledger.progress import announce
from ledger.records import Speed
from ledger.rules.arrays import distinct
from ledger.rules.history import SPEEDS, History
from ledger.services.lists.load import VERIFY, load_history
from ledger.services.lists.publish import coming_list, unpublished
from ledger.services.lists.rows import Rows, list_rows, past_rows
from ledger.services.lists.selection import Selection, is_of_age, shown_of
from ledger.services.state import LedgerState
from ledger.store.checksums import past_list_digest
from ledger.store.ratings import lists
from ledger.views.publication import ListSummary
from ledger.views.rating_list import LeftOut


@dataclass(frozen=True)
class Ranking:
    """A list without its names, which is cheap to keep and to page through."""

    month: Month
    speed: Speed
    digest: str
    edition: str
    rows: Rows  # Best first.
    filters: tuple[Phrase, ...]
    left_out: LeftOut
    has_ties_in_order: bool = False
    today: date | None = None  # If these are the ratings as they stand on it.


def coming_ranking(
    state: LedgerState, month: Month | None, selection: Selection, limit: int | None
) -> tuple[Ranking, ListSummary]:
    month = coming_list(state, month)
    summaries, history = unpublished(state, month, limit)
    rules = state.rulebook.on(month)
    rows = list_rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
    return ranked(state, rows, month, selection, summaries[-1].digest, "unofficial"), summaries[-1]


def published_ranking(
    state: LedgerState, month: Month | None, selection: Selection, history: History | None = None
) -> Ranking:
    """`history` is everybody's, if it is at hand."""
    if month in state.past_lists:
        rows = past_rows(state, month, selection.speed)
        return ranked(state, rows, month, selection, past_list_digest(state.past_lists[month]), "past")
    connection = state.connection
    month = state.require_published(month)
    published = lists.published_list(connection, month)
    if published is None:
        phrase = Phrase("List {list} is missing from the ledger", list=month_name(month))
        raise NotFound(Problem("list-missing", phrase, remedies=[VERIFY]))
    announce(Phrase("Reading the list"))
    history = history or load_history(connection, month - 1, month)
    is_revised = lists.is_revised(connection, month)
    if selection.original and is_revised:
        rows = _original_rows(state, history, published, selection.speed)
        return ranked(state, rows, month, selection, published.original_digest, "original")
    rules = state.rulebook.on(month)
    rows = list_rows(history, month, selection.speed, rules.inactive_lists, rules.provisional_games)
    digest = lists.shown_digest(connection, published)
    return ranked(state, rows, month, selection, digest, "revised" if is_revised else "published")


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
    rows_now = list_rows(history, published.month, speed, inactive_lists, provisional_games)
    rows_then = list_rows(then, published.month, speed, inactive_lists, provisional_games)
    return np.concatenate([rows_now[~np.isin(rows_now["player"], altered)], rows_then])


def ranked(
    state: LedgerState,
    rows: Rows,
    month: Month,
    selection: Selection,
    digest: str,
    edition: str,
    today: date | None = None,
) -> Ranking:
    passes = is_of_age(state, rows["player"], rows["k"], rows["career_games"], month // 12, selection)
    if selection.active:
        passes &= ~rows["inactive"]
    is_shown, left_out = shown_of(state, rows["player"], month, selection, passes, today)
    rows = rows.compress(is_shown)
    best_first = rows.take(np.argsort(-rows["rating"], kind="stable"))
    filters = selection.filters(state.settings.members_only)
    return Ranking(month, selection.speed, digest, edition, best_first, filters, left_out, today=today)
