"""The monthly job."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ledger import clock
from ledger.dates import Month, first_day, month_name, month_of
from ledger.errors import LedgerError, NotFound
from ledger.progress import track
from ledger.records import Array
from ledger.rules.arithmetic import is_inactive
from ledger.rules.games import is_played
from ledger.rules.history import History
from ledger.rules.schedule import closing_date
from ledger.services.lists.diff import moves
from ledger.services.lists.replay import Computed, Replay, digest, store_list
from ledger.services.state import LedgerState
from ledger.store import games, lists, log
from ledger.store.database import Database
from ledger.store.given import STARTS, has_given
from ledger.views.records import ListSummary, Publication

EMPTY_LISTS = 3  # More than this at the end, and history is probably still being loaded.
MONTHS_AHEAD = 60  # Beyond this a month is surely mistyped.
NOBODY_RATED = (
    "Nobody is rated, so under these rules nobody can earn a rating. Load an opening list with `elobook player import "
    "FILE --list YYYY-MM`, give starting ratings with `elobook player import FILE --starting`, or let everyone start "
    "with one: `elobook rules set club --from {month}`."
)


def nobody_rated(state: LedgerState, month: Month, rated: int) -> list[str]:
    if rated or state.rulebook.on(month).start_rating or has_given(state.connection, STARTS):
        return []
    return [NOBODY_RATED.format(month=month_name(state.published[0] if state.published else month))]


def require_near(month: Month) -> None:
    if month > month_of(clock.today()) + MONTHS_AHEAD:
        raise LedgerError(f"List {month_name(month)} is more than {MONTHS_AHEAD // 12} years away: check the year")


def _last_to_publish(state: LedgerState, month: Month | None, early: bool) -> tuple[Month, list[str]]:
    today = clock.today()
    if not state.coming:
        return -1, ["There is nothing to publish yet: import some games, or an opening list."]
    if month is not None:
        require_near(month)
        if month < state.coming:
            first = state.published[0] if state.published else state.coming
            early_note = f"The first list of this ledger is {month_name(first)}; nothing was published."
            return -1, [f"List {month_name(month)} is already published." if month >= first else early_note]
        closes = closing_date(month, state.rulebook)
        if today < closes and not early:
            raise LedgerError(f"List {month_name(month)} takes games until {closes}. To publish it now, add --early")
        return month, []
    due = month_of(today)
    if due < state.coming:
        return -1, [f"Nothing is due: list {month_name(state.coming)} is due on {first_day(state.coming)}."]
    with_games = games.last_list_with_games(state.connection, state.coming, due) or state.coming - 1
    if due - with_games <= EMPTY_LISTS:
        return due, []
    return with_games, [
        f"Stopped before {month_name(with_games + 1)}: the {due - with_games} lists from there to {month_name(due)} "
        f"have no games. Import the rest of the results first or, if there are none, run "
        f"`elobook publish {month_name(due)}`."
    ]


def publish(
    database: Database, month: Month | None = None, early: bool = False, dry_run: bool = False, limit: int | None = 10
) -> Publication:
    """Each list is its own transaction, so a run that is cut short keeps the lists that it finished."""
    with database.reading() as connection:
        state = LedgerState(connection)
        last, notes = _last_to_publish(state, month, early)
        months = range(state.coming, last + 1)
        if dry_run and months:
            summaries = unpublished(state, last, limit)[0]
            return Publication(summaries, notes + nobody_rated(state, last, summaries[-1].rated), False)
        if not months and state.coming:
            notes += nobody_rated(state, state.coming, lists.has_ratings(connection, state.last))
    summaries, warning = [], []
    for _ in track(months, "Publishing"):
        with database.writing() as connection:
            state = LedgerState(connection)
            if state.coming > last:  # Another run got there first.
                break
            replay = Replay(state, state.coming, state.coming)
            computed = replay.advance(state.coming)
            whole = replay.history.whole(computed.month)
            published = store_list(state, computed, whole, log.next_line(connection))
            log.append(connection, database.who, "publish", f"list {month_name(computed.month)}, {published.digest}")
            summaries.append(_summary(state, computed, replay.history, whole, published.digest, limit))
            warning = nobody_rated(state, computed.month, summaries[-1].rated)
    if months and not summaries:
        notes.append(f"List {month_name(last)} is already published.")
    return Publication(summaries, notes + warning, not dry_run)


def unpublished(state: LedgerState, last: Month, limit: int | None) -> tuple[list[ListSummary], History]:
    """The lists up to `last` as they would be published now."""
    replay, summaries = Replay(state, state.coming, last), []
    for month in track(replay.months, "Rating"):
        computed, whole = replay.advance(month), replay.history.whole(month)
        summaries.append(_summary(state, computed, replay.history, whole, digest(state, month, whole), limit))
    return summaries, replay.history


def _summary(
    state: LedgerState, computed: Computed, history: History, whole: Array, mark: str, limit: int | None
) -> ListSummary:
    assert computed.working
    month, new = computed.month, computed.entries
    old = history.on(month - 1, new["card"])
    was, now = old["rating"] > 0, new["rating"] > 0
    rated, last_counted = whole["rating"] > 0, whole["last_counted"].copy()
    inactive, inactive_before = (
        is_inactive(last_counted, each, state.rulebook.on(each).inactive_lists) for each in (month, month - 1)
    )
    return ListSummary(
        list=month_name(month),
        digest=mark,
        games=int(np.count_nonzero(is_played(computed.working.games) & (computed.working.objection == 0))),
        rated=int(np.count_nonzero(rated)),
        new_ratings=moves(state, month, old, new, now & ~was, limit),
        drop_outs=moves(state, month, old, new, was & ~now, limit),
        k_changes=moves(state, month, old, new, was & now & (old["k"] != new["k"]), limit),
        newly_inactive=moves(state, month, whole, whole, rated & inactive & ~inactive_before, limit),
        movers=moves(state, month, old, new, was & now & (old["rating"] != new["rating"]), min(limit or 10, 10)),
    )


def coming_list(state: LedgerState, month: Month | None) -> Month:
    """That unpublished list, or the next one."""
    if not state.coming:
        raise NotFound("There is no list to come yet: import some games, or an opening list")
    if month is not None and month < state.coming:
        raise NotFound(f"The coming list is {month_name(state.coming)}. For a published one, use `elobook list`")
    require_near(month or state.coming)
    return month or state.coming


@dataclass
class NextPublication:
    summary: ListSummary
    closes: date
    is_early: bool
    notes: list[str]


def next_publication(database: Database) -> NextPublication:
    with database.reading() as connection:
        state = LedgerState(connection)
        month = coming_list(state, None)
        (summary,), closes = unpublished(state, month, 20)[0], closing_date(month, state.rulebook)
        return NextPublication(summary, closes, clock.today() < closes, nobody_rated(state, month, summary.rated))
