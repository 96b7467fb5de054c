"""Which lists show a change to a club, federation, title or membership, and correcting those that are published."""

from collections.abc import Sequence

from ledger import clock
from ledger.dates import FOR_EVER, Month, month_name, month_of
from ledger.errors import LedgerError, NotFound
from ledger.messages import Note, Phrase, Problem, Series, TakeAction
from ledger.services.changes import Change, Consent, record
from ledger.services.lists.selection import spellings
from ledger.services.players.editing.checks import Edit, checked
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.people.former_details import all_values, ever_having, read_timelines, write_timelines
from ledger.store.people.players import FirstLists, Player
from ledger.store.people.timeline import Span
from ledger.views.records import Outcome, Status

_MOST_CLUBS_NAMED = 20
_NAMES = {
    "federation": Phrase("federation"),
    "club": Phrase("club"),
    "title": Phrase("title"),
    "member_until": Phrase("membership"),
}


def set_on_lists(
    state: LedgerState, player: Player, details: Sequence[str], edit: Edit
) -> tuple[list[LogText], list[Note]]:
    """Puts these details of the edited player on the lists that the edit names, and on no others."""
    if not details:
        phrase = Phrase("Only a club, a federation, a title or a membership can be set for certain lists")
        raise LedgerError(Problem("no-detail-for-lists", phrase))
    _require_possible(state, edit.since, edit.to)
    changes = []
    notes = []
    for detail in details:
        new = Span(edit.since, edit.to or FOR_EVER, getattr(player, detail))
        timelines = read_timelines(state.connection, detail, [player.number])
        timeline = timelines[player.number]
        replaced = [old for old in timeline.within(new.first, new.last) if old.value != new.value]
        timeline.put(new)
        write_timelines(state.connection, detail, timelines)
        changes += [_logged(detail, old, new.value) for old in replaced]
        if published := [old for old in replaced if old.first <= state.last]:
            phrase = Phrase("The {detail} is corrected on published lists.", detail=_NAMES[detail])
            remedies = [_put_back(state, player, detail, old) for old in published]
            notes.append(Note("lists-show-detail", phrase, remedies=remedies))
    return changes, notes


def _put_back(state: LedgerState, player: Player, detail: str, old: Span) -> TakeAction:
    options = {detail: old.value}
    if old.first:
        options["since"] = month_name(old.first)
    options["to"] = month_name(min(old.last, state.last))
    return TakeAction(Phrase("To keep what was published"), "player edit", player.id, **options)


def _require_possible(state: LedgerState, since: Month, to: Month = 0) -> None:
    if to and to < since:
        phrase = Phrase("List {last} comes before list {first}", last=month_name(to), first=month_name(since))
        raise LedgerError(Problem("lists-out-of-order", phrase))
    if max(since, to) > max(state.coming, month_of(clock.today()) + 1):
        phrase = Phrase("List {list} is too far ahead: make the change when it is due", list=month_name(max(since, to)))
        raise LedgerError(Problem("list-too-far", phrase))


def _logged(detail: str, old: Span, value: str) -> LogText:
    change = LogText(f"changed-{detail.replace('_', '-')}", before=old.value, after=value)
    return _with_lists(change, old.first, old.last)


def _with_lists(change: LogText, first: Month, last: Month = FOR_EVER) -> LogText:
    if last == FOR_EVER:
        if first:
            return LogText("on-lists-from", change=change, first=month_name(first))
        return LogText("on-all-lists", change=change)
    if first:
        return LogText("on-lists-between", change=change, first=month_name(first), last=month_name(last))
    return LogText("on-lists-up-to", change=change, last=month_name(last))


def notes_on_lists(state: LedgerState, old: Player, new: Player, first_lists: FirstLists) -> list[Note]:
    """Says what an edit that named no list did to the published ones, and how to have it the other way."""
    if not state.last:
        return []
    notes = []
    for (_, detail), first in first_lists.items():
        if first > state.last:
            notes += _lists_keep(state, new, detail)
        elif first or state.last != state.opening:  # A gap in a list that is still being put together needs no word.
            notes.append(_lists_changed(state, new, detail, Span(first, FOR_EVER, getattr(old, detail))))
    return notes


def _lists_keep(state: LedgerState, player: Player, detail: str) -> list[Note]:
    timeline = read_timelines(state.connection, detail, [player.number])[player.number]
    shown = timeline.on(state.last)
    if shown.value == timeline.today:
        return []
    phrase = Phrase(
        "The new {detail} holds from list {list}. The published lists keep the old one.",
        detail=_NAMES[detail],
        list=month_name(state.coming),
    )
    options = {detail: timeline.today, "since": month_name(max(shown.first, state.all_lists[0]))}
    remedy = TakeAction(Phrase("If it was a mistake, correct them too"), "player edit", player.id, **options)
    return [Note("lists-keep-detail", phrase, remedies=[remedy])]


def _lists_changed(state: LedgerState, player: Player, detail: str, old: Span) -> Note:
    if old.first:
        phrase = Phrase("The opening list shows the new {detail} too, as no list follows it.", detail=_NAMES[detail])
    else:
        phrase = Phrase("The {detail} was blank, so it is filled in on the published lists too.", detail=_NAMES[detail])
    return Note("lists-show-detail", phrase, remedies=[_put_back(state, player, detail, old)])


def rename_club(database: Database, old: str, new: str, since: Month, consent: Consent) -> Outcome:
    """For everybody who is or was in it, on every list from `since` on; with 0, on all."""
    new = checked({"club": new})["club"]
    if not new:
        raise LedgerError(Problem("club-needs-name", Phrase("A club needs a name")))
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        _require_possible(state, since)
        old_names = _spellings_of_club(state, old)
        timelines = read_timelines(connection, "club", ever_having(connection, "club", old_names))
        changed = {}
        for number, timeline in timelines.items():
            before = list(timeline.spans)
            for old_name in old_names:
                timeline.replace(old_name, new, since)
            if timeline.spans != before:
                changed[number] = timeline
        if not changed:
            return Outcome("nothing-to-change", Phrase("Nothing to change for {player}.", player=old), Status.UNCHANGED)
        write_timelines(connection, "club", changed)
        change = _with_lists(LogText("changed-club", before=old.strip(), after=new), since)
        detail = LogText("club-renamed", change=change, count=len(changed))
        return record(database, connection, Change("player rename-club", detail), consent)


def _spellings_of_club(state: LedgerState, club: str) -> list[str]:
    names = spellings(state, "club", club)
    if not names:
        clubs = Series(all_values(state.connection, "club") or [Phrase("none")], most=_MOST_CLUBS_NAMED)
        phrase = Phrase('Nobody is or was in a club "{club}". The clubs are: {clubs}', club=club[:200], clubs=clubs)
        raise NotFound(Problem("no-such-club", phrase))
    return names
