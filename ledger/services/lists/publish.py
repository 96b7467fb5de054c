"""The monthly job."""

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
from ledger.services.lists.diff import moves
from ledger.services.lists.early import cost_of_publishing_early, early_notes, is_open, published_early
from ledger.services.lists.load import digest, load_history
from ledger.services.lists.replay import Computed, Replay, store_list
from ledger.services.lists.waiting_reports import report_notes, waiting_reports
from ledger.services.state import LedgerState
from ledger.store import log
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.ratings import lists
from ledger.store.ratings.given import STARTS, has_given
from ledger.store.results import games
from ledger.views.publication import ListSummary, Publication, PublishedBy

EMPTY_LISTS = 3  # More than this at the end, and history is probably still being loaded.
MONTHS_AHEAD = 60  # Beyond this a month is surely mistyped.
_MOST_MOVERS = 10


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
    publication = Publication([], [], stored=not dry_run)
    with database.reading() as connection:
        state = LedgerState(connection)
        months, publication.notes = _lists_to_publish(state, month, early)
        if months and dry_run:
            publication.lists, _ = unpublished(state, months[-1], limit)
            publication.notes += early_notes(state, months[-1])
    if not dry_run:
        publication.lists = _publish_each(database, months, limit)

    with database.reading() as connection:
        state = LedgerState(connection)
        if not publication.lists:
            _say_who_published(state, month or state.last, publication)
        if state.coming:
            publication.notes += nobody_rated(state, state.coming, _rated_now(state, publication))
        publication.waiting_reports = waiting_reports(state)
        publication.notes += published_early(state) + report_notes(publication.waiting_reports)
    return publication


def _rated_now(state: LedgerState, publication: Publication) -> int:
    if publication.lists:
        return publication.lists[-1].rated
    ratings = load_history(state.connection, state.last, state.last).whole(state.last)["rating"]
    return int(np.count_nonzero(ratings))


def _say_who_published(state: LedgerState, month: Month, publication: Publication) -> None:
    published = lists.published_list(state.connection, month)
    if not published:
        return
    line = log.lines(state.connection, [published.published])[published.published]
    publication.already_published = PublishedBy(month_name(month), line.who, line.at)
    phrase = Phrase(
        "List {list} is already published by {who}, on {day} at {time} UTC.",
        list=month_name(month),
        who=line.who,
        day=line.at[:10],
        time=line.at[11:16],
    )
    publication.notes.append(Note("already-published", phrase))


def _lists_to_publish(state: LedgerState, month: Month | None, early: bool) -> tuple[range, list[Note]]:
    if not state.coming:
        phrase = Phrase("There is nothing to publish yet: import some games, or an opening list.")
        return range(0), [Note("nothing-to-publish", phrase)]
    if month is None:
        return _lists_due(state)
    require_near(month)
    if month < state.first:
        phrase = Phrase("The first list of this ledger is {list}; nothing was published.", list=month_name(state.first))
        return range(0), [Note("before-first-list", phrase)]
    if month >= state.coming and is_open(state, month) and not early:
        remedy = SetOption(Phrase("Publish it now"), early=True)
        raise LedgerError(Problem("list-still-open", cost_of_publishing_early(state, month), remedies=[remedy]))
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


def _publish_each(database: Database, months: range, limit: int | None) -> list[ListSummary]:
    """Each list is its own transaction, so a run that is cut short keeps the lists that it finished."""
    summaries = []
    for _ in track(months, Phrase("Publishing")):
        with database.writing() as connection:
            state = LedgerState(connection)
            if state.coming > months[-1]:  # Another run got there first.
                break
            summaries.append(_publish_coming_list(state, database.who, limit))
    return summaries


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
