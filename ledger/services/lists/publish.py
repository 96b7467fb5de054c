"""The monthly job."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from ledger import clock
from ledger.array_types import Entries, Mask
from ledger.dates import Month, first_day, month_name, month_of
from ledger.errors import LedgerError, NotFound
from ledger.messages import Blank, Note, Phrase, Problem, SetOption, TakeAction
from ledger.progress import track
from ledger.rules.arithmetic import is_inactive
from ledger.rules.games import is_played
from ledger.rules.history import History
from ledger.rules.schedule import closing_date
from ledger.services.lists.diff import moves
from ledger.services.lists.load import digest, load_history
from ledger.services.lists.replay import Computed, Replay, store_list
from ledger.services.state import LedgerState
from ledger.store import games, log
from ledger.store.database import Database
from ledger.store.given import STARTS, has_given
from ledger.store.log_text import LogText
from ledger.views.records import ListSummary, Publication

EMPTY_LISTS = 3  # More than this at the end, and history is probably still being loaded.
MONTHS_AHEAD = 60  # Beyond this a month is surely mistyped.
_MOST_MOVERS = 10


@dataclass
class NextPublication:
    summary: ListSummary
    closes: date
    is_early: bool
    notes: list[Note]


def nobody_rated(state: LedgerState, month: Month, rated: int) -> list[Note]:
    """A note if nobody is rated on that list and, as things stand, nobody ever will be."""
    if rated or state.rulebook.on(month).start_rating or has_given(state.connection, STARTS):
        return []
    first = state.published[0] if state.published else month
    remedies = [
        TakeAction(Phrase("Load an opening list"), "player import", Blank("FILE"), list=Blank("YYYY-MM")),
        TakeAction(Phrase("Give starting ratings"), "player import", Blank("FILE"), starting=True),
        TakeAction(Phrase("Let everyone start with a rating"), "rules set", "club", since=month_name(first)),
    ]
    phrase = Phrase("Nobody is rated, so under these rules nobody can earn a rating.")
    return [Note("nobody-rated", phrase, remedies=remedies)]


def require_near(month: Month) -> None:
    if month > month_of(clock.today()) + MONTHS_AHEAD:
        phrase = Phrase(
            "List {list} is more than {years} years away: check the year",
            list=month_name(month),
            years=MONTHS_AHEAD // 12,
        )
        raise LedgerError(Problem("list-too-far", phrase))


def coming_list(state: LedgerState, month: Month | None) -> Month:
    """That unpublished list, or the next one."""
    if not state.coming:
        phrase = Phrase("There is no list to come yet: import some games, or an opening list")
        raise NotFound(Problem("no-coming-list", phrase))
    if month is not None and month < state.coming:
        phrase = Phrase("The coming list is {list}.", list=month_name(state.coming))
        remedy = TakeAction(Phrase("See a published list"), "list", Blank("YYYY-MM"))
        raise NotFound(Problem("list-not-coming", phrase, remedies=[remedy]))
    require_near(month or state.coming)
    return month or state.coming


def publish(
    database: Database, month: Month | None = None, early: bool = False, dry_run: bool = False, limit: int | None = 10
) -> Publication:
    """Publishes the lists up to that month, or those that are due."""
    with database.reading() as connection:
        state = LedgerState(connection)
        if not state.coming:
            phrase = Phrase("There is nothing to publish yet: import some games, or an opening list.")
            return Publication([], [Note("nothing-to-publish", phrase)], not dry_run)
        months, notes = _lists_due(state) if month is None else _lists_up_to(state, month, early)
        if not months:
            ratings = load_history(connection, state.last, state.last).whole(state.last)["rating"]
            notes += nobody_rated(state, state.coming, int(np.count_nonzero(ratings)))
            return Publication([], notes, not dry_run)
        if dry_run:
            summaries, _ = unpublished(state, months[-1], limit)
            return Publication(summaries, notes + nobody_rated(state, months[-1], summaries[-1].rated), False)
    summaries, last_notes = _publish_each(database, months, limit)
    return Publication(summaries, notes + last_notes, True)


def _lists_up_to(state: LedgerState, month: Month, early: bool) -> tuple[range, list[Note]]:
    require_near(month)
    first = state.published[0] if state.published else state.coming
    if month < first:
        phrase = Phrase("The first list of this ledger is {list}; nothing was published.", list=month_name(first))
        return range(0), [Note("before-first-list", phrase)]
    if month < state.coming:
        return range(0), [_already_published(month)]
    closes = closing_date(month, state.rulebook)
    if clock.today() < closes and not early:
        phrase = Phrase("List {list} takes games until {date}.", list=month_name(month), date=closes)
        raise LedgerError(
            Problem("list-still-open", phrase, remedies=[SetOption(Phrase("Publish it now"), early=True)])
        )
    return range(state.coming, month + 1), []


def _lists_due(state: LedgerState) -> tuple[range, list[Note]]:
    coming = state.coming
    due = month_of(clock.today())
    if due < coming:
        phrase = Phrase(
            "Nothing is due: list {list} is due on {date}.", list=month_name(coming), date=first_day(coming)
        )
        return range(0), [Note("nothing-due", phrase)]
    last_with_games = games.last_list_with_games(state.connection, coming, due) or coming - 1
    if due - last_with_games <= EMPTY_LISTS:
        return range(coming, due + 1), []
    phrase = Phrase(
        "Stopped before {first}: the {count} lists from there to {last} have no games. "
        "Import the rest of the results first.",
        first=month_name(last_with_games + 1),
        count=due - last_with_games,
        last=month_name(due),
    )
    remedy = TakeAction(Phrase("If there are none, publish the empty lists"), "publish", month_name(due))
    return range(coming, last_with_games + 1), [Note("empty-lists", phrase, remedies=[remedy])]


def _already_published(month: Month) -> Note:
    return Note("already-published", Phrase("List {list} is already published.", list=month_name(month)))


def _publish_each(database: Database, months: range, limit: int | None) -> tuple[list[ListSummary], list[Note]]:
    """Each list is its own transaction, so a run that is cut short keeps the lists that it finished."""
    summaries = []
    notes = [_already_published(months[-1])]
    for _ in track(months, Phrase("Publishing")):
        with database.writing() as connection:
            state = LedgerState(connection)
            if state.coming > months[-1]:  # Another run got there first.
                break
            summary = _publish_coming_list(state, database.who, limit)
            summaries.append(summary)
            notes = nobody_rated(state, state.coming, summary.rated)
    return summaries, notes


def _publish_coming_list(state: LedgerState, who: str, limit: int | None) -> ListSummary:
    month = state.coming
    replay = Replay(state, month, month)
    computed = replay.advance(month)
    whole = replay.history.whole(month)
    published = store_list(state, computed, whole, log.next_line(state.connection))
    log.append(state.connection, who, "publish", LogText("published", list=month_name(month), digest=published.digest))
    return _summary(state, computed, replay.history, whole, published.digest, limit)


def unpublished(state: LedgerState, last: Month, limit: int | None) -> tuple[list[ListSummary], History]:
    """The lists up to `last` as they would be published now."""
    replay = Replay(state, state.coming, last)
    summaries = []
    for month in track(replay.months, Phrase("Rating the games")):
        computed = replay.advance(month)
        whole = replay.history.whole(month)
        summaries.append(_summary(state, computed, replay.history, whole, digest(state, month, whole), limit))
    return summaries, replay.history


def next_publication(database: Database) -> NextPublication:
    with database.reading() as connection:
        state = LedgerState(connection)
        month = coming_list(state, None)
        (summary,), _ = unpublished(state, month, 20)
        closes = closing_date(month, state.rulebook)
        return NextPublication(summary, closes, clock.today() < closes, nobody_rated(state, month, summary.rated))


def _summary(
    state: LedgerState, computed: Computed, history: History, whole: Entries, its_digest: str, limit: int | None
) -> ListSummary:
    working = computed.working
    assert working
    month = computed.month
    new = computed.entries
    old = history.on(month - 1, new["card"])
    was_rated = old["rating"] > 0
    is_rated = new["rating"] > 0
    stays_rated = was_rated & is_rated
    on_the_list = whole["rating"] > 0
    most_movers = min(limit or _MOST_MOVERS, _MOST_MOVERS)
    return ListSummary(
        list=month_name(month),
        digest=its_digest,
        games=int(np.count_nonzero(is_played(working.games) & (working.objection == 0))),
        rated=int(np.count_nonzero(on_the_list)),
        new_ratings=moves(state, month, old, new, is_rated & ~was_rated, limit),
        drop_outs=moves(state, month, old, new, was_rated & ~is_rated, limit),
        k_changes=moves(state, month, old, new, stays_rated & (old["k"] != new["k"]), limit),
        newly_inactive=moves(state, month, whole, whole, on_the_list & _turns_inactive(state, whole, month), limit),
        movers=moves(state, month, old, new, stays_rated & (old["rating"] != new["rating"]), most_movers),
    )


def _turns_inactive(state: LedgerState, whole: Entries, month: Month) -> Mask:
    last_counted = whole["last_counted"].copy()  # Quicker to read twice than a column of records.
    now = is_inactive(last_counted, month, state.rulebook.on(month).inactive_lists)
    before = is_inactive(last_counted, month - 1, state.rulebook.on(month - 1).inactive_lists)
    turns: Mask = now & ~before
    return turns
