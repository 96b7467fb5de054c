"""A report set against the stored event that it repeats, continues or corrects, so that each game lands once."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ledger.dates import Month, day_name
from ledger.errors import Problem
from ledger.records import Array, Report, Speed
from ledger.results import Result
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.services.events.describe import describe
from ledger.services.events.save import EventEdit, is_settled, name_list
from ledger.services.imports.coverage import Coverage
from ledger.services.imports.kinship import (
    SAME_EVENT_DAYS,
    Incoming,
    Kin,
    gap,
    is_redated,
    is_worth_comparing,
    kinship,
    overlaps,
    resemblance,
)
from ledger.services.imports.pairing_up import Meeting, Pairs, conflict, meetings
from ledger.services.state import LedgerState
from ledger.views.figures import plural

_CLOCK = ("speed", "seconds", "first_moves")
_OWN_MARKS = Mark.NO_COLOURS | Mark.UNEQUAL_CLOCKS  # What a file can say; the rest are the officer's.


@dataclass(frozen=True)
class Permissions:
    replace: bool = False
    remove_missing: bool = False
    not_duplicate: bool = False
    list: Month = 0
    only_adds: bool = False  # For a typed-in game, which is never a new version of a stored one.


@dataclass
class Tally:
    """What an import does to one event."""

    added: list[Array] = field(default_factory=list)  # Numbers of the games that are new or have their first result.
    already_stored: int = 0
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


class _Stored(NamedTuple):
    edit: EventEdit
    games: list[Meeting]
    days: int  # Between it and the report.


class Reconciler:
    def __init__(self, state: LedgerState, allowed: Permissions) -> None:
        self.state, self.allowed = state, allowed
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []

    def merge(self, incoming: Incoming, namesakes: list[EventEdit]) -> list[EventEdit]:
        """Applies the report to the events that it belongs to, and returns them; none if it is a new event."""
        report = incoming.report
        new = meetings(self.state.merged(incoming.games)) if namesakes else []
        stored = [
            _Stored(edit, meetings(self.state.merged(edit.games)), gap(edit.event, report.start, report.end))
            for edit in namesakes
            if is_worth_comparing(edit.event, report) or not len(edit.stored)
        ]
        near = [each for each in stored if each.days <= SAME_EVENT_DAYS]
        edits = self._merge_named(incoming, new, near) if report.name else self._merge_casual(incoming, new, near)
        for edit, old, days in stored if not edits and not self.allowed.not_duplicate else ():
            if not edit.event.withdrawn and (what := resemblance(report, old, new, days)):
                text = f"event {edit.event.number}, of {day_name(edit.event.first_day)}, has {what}"
                advice = "If they are one, `elobook event withdraw` takes the wrong one out"
                self.warnings.append(
                    Problem(f'"{edit.event.title}" is added as a new event, but {text}. {advice}', report.file)
                )
        return edits

    def _merge_named(self, incoming: Incoming, new: list[Meeting], near: list[_Stored]) -> list[EventEdit]:
        kinds = [kinship(incoming, new, each.edit, each.games, self.allowed.not_duplicate) for each in near]
        for kind in Kin:
            found = [each for each, its_kind in zip(near, kinds, strict=True) if its_kind == kind]
            found = [each for each in found if not each.edit.event.withdrawn] or found[-1:]
            if found:
                found = found if kind == Kin.REPEATS else [min(found, key=lambda each: each.days)]
                return self._apply(incoming, new, [each.edit for each in found], kind == Kin.REDATES)
        return []

    def _merge_casual(self, incoming: Incoming, new: list[Meeting], near: list[_Stored]) -> list[EventEdit]:
        """A sheet of casual games is known only by the games in it."""
        report, allowed = incoming.report, self.allowed
        meanwhile = [each.edit for each in near if not each.days]
        if meanwhile and (edits := self._apply(incoming, new, meanwhile, False)):
            return edits
        for edit, old, days in near if not (allowed.only_adds or allowed.not_duplicate) else ():
            if not edit.event.withdrawn and is_redated(report, old, new, days):
                return self._apply(incoming, new, [edit], True)
        if meanwhile and allowed.remove_missing:
            numbers = ", ".join(str(edit.event.number) for edit in meanwhile[:10])
            text = (
                f"no game here is among the casual games stored for these dates (event {numbers}), so none was removed"
            )
            self.warnings.append(Problem(f"{text}. `elobook event withdraw` takes a sheet out", report.file))
        return []

    def _apply(self, incoming: Incoming, new: list[Meeting], edits: list[EventEdit], redates: bool) -> list[EventEdit]:
        report, allowed = incoming.report, self.allowed
        stored = joined([edit.games for edit in edits], GAME)
        old = meetings(self.state.merged(stored))
        by_number = {edit.event.number: edit for edit in edits}
        if redates:
            new = [game._replace(day=0) for game in new]

        def is_in_time(was: Meeting, now: Meeting) -> bool:
            if redates or (was.round and was.round == now.round) or (was.day and now.day):
                return True
            event = by_number[was.event].event
            first, last = (now.day, now.day) if now.day else (report.start, report.end)
            return (was.day or event.first_day) <= last and first <= (was.day or event.last_day)

        pairs = Pairs(old, new, {})
        pairs.pair_unchanged(is_in_time, allowed.not_duplicate and not allowed.replace and incoming.has_speed)
        coverage = Coverage(report, pairs, {number: edit.event for number, edit in by_number.items()})
        unchanged, left = set(pairs.found), coverage.left_behind()
        pairs.pair_changed(is_in_time, lambda game: game.day not in left and coverage.is_expected(game))
        if allowed.only_adds:
            unchanged = self._refuse_repeat(stored, pairs, unchanged)
        if allowed.only_adds or (allowed.not_duplicate and not allowed.replace):
            pairs.found = {at: was for at, was in pairs.found.items() if at in unchanged or old[was].is_placeholder}
        if not report.name:
            by_number = {number: by_number[number] for number in sorted({old[at].event for at in pairs.found.values()})}
            if not by_number:
                return []
        edits = list(by_number.values())
        self._revive(report, edits)
        self._update(incoming, stored, pairs, unchanged, redates and report.has_own_dates)
        keep = self._missing(
            incoming, stored, pairs, [at for at in pairs.unpaired_stored() if old[at].event in by_number], coverage
        )
        for edit in edits:
            edit.games = stored[keep & (stored["event"] == edit.event.number)]
        fresh = np.array(pairs.unpaired_incoming(), int)
        days = [int(day) or report.start for day in incoming.games["day"][fresh]]
        homes = np.array(
            [min(reversed(edits), key=lambda edit: gap(edit.event, day, day)).event.number for day in days]
        )
        for edit in edits:
            self._extend(incoming, edit, incoming.games[fresh[homes == edit.event.number]])
        kept_others = any(keep[at] and not old[at].is_placeholder for at in pairs.unpaired_stored())
        if redates and len(fresh) and not report.has_own_dates and not any(game.round for game in new):
            text = f"the first {plural(len(unchanged), 'game')} are taken for those of event {edits[0].event.number}"
            self.warnings.append(
                Problem(f"{text}. If they were played again, add them with `elobook game add`", report.file)
            )
        for edit in edits:
            is_a_part = bool(len(fresh)) and not coverage.repeats_half(edit.event.number)
            edit.event = edit.event._replace(in_parts=kept_others and (edit.event.in_parts or is_a_part))
            self._date(report, edit, len(edits) == 1 and not kept_others, bool(len(fresh)))
        return edits

    def _refuse_repeat(self, stored: Array, pairs: Pairs, unchanged: set[int]) -> set[int]:
        for game in stored[[pairs.found[at] for at in unchanged if not self.allowed.not_duplicate]]:
            text = f"This is stored already, as game {game['event']}.{game['number']}"
            self.problems.append(Problem(f"{text}. If it is a second game, add --not-duplicate"))
        return set()

    def _revive(self, report: Report, edits: list[EventEdit]) -> None:
        for edit in (edit for edit in edits if edit.event.withdrawn):
            if not self.allowed.replace:
                message = (
                    f'"{edit.event.title}" (event {edit.event.number}) was withdrawn. To bring it back, add --replace'
                )
                self.problems.append(Problem(message, report.file))
            edit.event = edit.event._replace(withdrawn=False)
            self.tallies[edit.event.number].changed.append("the event is no longer withdrawn")

    def _update(self, incoming: Incoming, stored: Array, pairs: Pairs, unchanged: set[int], redates: bool) -> None:
        """Rewrites the stored games that the file changes."""
        ours, theirs = np.array(list(pairs.found.values()), int), np.array(list(pairs.found), int)
        old, new = stored[ours], incoming.games[theirs]
        is_open = ~is_settled(self.state, old)
        is_restated = ~np.isin(theirs, list(unchanged)) | (redates & (old["day"] != new["day"]))
        other_clock = incoming.has_speed & (old["speed"] != new["speed"])
        other_clock |= (old["seconds"] > 0) & (new["seconds"] > 0) & (old["seconds"] != new["seconds"])
        other_list = has(new, Mark.LIST_NAMED) & ((new["list"] != old["list"]) | has(old, Mark.LATE)) & is_played(new)
        if self.allowed.list:  # The flag is for the games that no list has rated; it does not move the others.
            other_list &= is_open

        games = old.copy()
        for key in ("white", "black", "result"):
            games[key][is_restated] = new[key][is_restated]
        games["marks"][is_restated] = (old["marks"] & ~_OWN_MARKS | new["marks"] & _OWN_MARKS)[is_restated]
        for key in ("round", "day"):
            games[key] = np.where(is_restated & (new[key] > 0), new[key], old[key])
        for key in _CLOCK:
            games[key][other_clock] = new[key][other_clock]
        first_result = (old["result"] >= int(Result.NOT_YET)) & is_restated
        games["start"][first_result | (is_open & ((games["day"] != old["day"]) | redates))] = 0
        games["marks"][first_result] &= ~Mark.LIST_NAMED
        name_list(games, other_list, new["list"][other_list])
        stored[ours] = games

        is_change = (is_restated | other_clock | (other_list & ~is_open)) & (old["result"] < int(Result.NOT_YET))
        for number in np.unique(old["event"]).tolist():
            tally, mine = self.tallies[number], old["event"] == number
            tally.added.append(old["number"][mine & first_result])
            tally.already_stored += int((mine & is_played(old) & ~is_change).sum())
            if moved := int((mine & other_list & is_open & is_played(old)).sum()):
                tally.changed.append(f"{plural(moved, 'game')} put on the list that was named")
        changes = np.flatnonzero(is_change)
        before, after = describe(self.state, old[changes]), describe(self.state, games[changes])
        for at, was, now in zip(changes.tolist(), before, after, strict=True):
            if other_clock[at]:
                was, now = f"{was}, {_clock(old[at])}", f"{now}, {_clock(games[at])}"
            now += " on another list" * bool(other_list[at])
            self.tallies[int(old["event"][at])].changed.append(f"{was} becomes {now}")
            if not self.allowed.replace:
                message = (
                    f"{now} is stored as {was} (game {old['event'][at]}.{old['number'][at]}). "
                    "To take this file's version, add --replace; if it is another game, --not-duplicate"
                )
                self.problems.append(Problem(message, incoming.report.file, int(incoming.lines[theirs[at]])))

    def _missing(
        self,
        incoming: Incoming,
        stored: Array,
        pairs: Pairs,
        missing: list[int],
        coverage: Coverage,
    ) -> Array:
        """Which stored games stay."""
        keep, old, file = np.ones(len(stored), bool), pairs.stored, incoming.report.file
        fresh = {seat: at for at in pairs.unpaired_incoming() for seat in _occasions(pairs.incoming[at])}
        absent = [at for at in missing if not old[at].is_placeholder]
        for at in missing:
            is_superseded = any(seat in fresh for seat in _occasions(old[at]) if seat[1] == "round")
            keep[at] = not (old[at].is_placeholder and (is_superseded or self.allowed.remove_missing))
        if self.allowed.remove_missing:
            if apart := [at for at in absent if not coverage.is_missing(old[at])]:
                text = f"kept {plural(len(apart), 'stored game')} from the event's other files"
                advice = "To remove any, import their own file with --remove-missing, or use `elobook game exclude`"
                self.warnings.append(Problem(f"{text}. {advice}", file))
            absent = [at for at in absent if coverage.is_missing(old[at])]
            keep[absent] = False
            for at, text in zip(absent, describe(self.state, stored[absent]), strict=True):
                self.tallies[old[at].event].removed.append(text)
            return keep
        for at in absent if not self.allowed.not_duplicate else ():
            rivals = [(seat[1], fresh[seat]) for seat in _occasions(old[at]) if seat in fresh]
            for kind, rival in rivals:
                game = pairs.incoming[rival]
                same_sitting = kind == "round" and game.pair != old[at].pair and not conflict(game.day, old[at].day)
                if not game.is_placeholder and (
                    (coverage.is_expected(old[at]) and coverage.is_missing(old[at])) or same_sitting
                ):
                    was, now = describe(self.state, stored[[at]])[0], describe(self.state, incoming.games[[rival]])[0]
                    message = (
                        f"{now} seems to take the place of the stored game {was}, which this file lacks. "
                        "To remove that one, add --remove-missing; to keep both, --not-duplicate"
                    )
                    self.problems.append(Problem(message, file, int(incoming.lines[rival])))
                    break
        if expected := [at for at in absent if coverage.is_expected(old[at]) and coverage.is_missing(old[at])]:
            examples = "; ".join(describe(self.state, stored[expected[:5]])) + "; ..." * (len(expected) > 5)
            text = f"kept {plural(len(expected), 'stored game')} that this file lacks: {examples}"
            self.warnings.append(Problem(f"{text}. If they were never played, --remove-missing removes them", file))
        return keep

    def _extend(self, incoming: Incoming, edit: EventEdit, added: Array) -> None:
        if not incoming.has_speed and len(edit.games) and len(set(edit.games["speed"].tolist())) == 1:
            for key in _CLOCK:
                added[key] = edit.games[key][-1]
        if not incoming.report.has_own_dates and not overlaps(edit.event, incoming.report):
            added["day"] = incoming.report.start
        self.add(edit, added)
        has_gained = any(map(len, self.tallies[edit.event.number].added[:-1])) or is_played(added).any()
        if has_gained and is_settled(self.state, edit.stored).any():
            edit.event = edit.event._replace(season=True)

    def add(self, edit: EventEdit, added: Array) -> None:
        first = 1 + max((int(each["number"].max()) for each in (edit.games, edit.stored) if len(each)), default=0)
        numbers = np.arange(first, first + len(added))
        added["event"], added["number"] = edit.event.number, numbers
        edit.games = joined([edit.games, added], GAME) if len(edit.games) else added
        self.tallies[edit.event.number].added.append(numbers)

    def _date(self, report: Report, edit: EventEdit, is_whole: bool, has_grown: bool) -> None:
        """A file that holds the whole event gives its dates; any other can only widen them."""
        event, days = edit.event, edit.games["day"]
        if is_whole and (report.has_own_dates or not (has_grown or overlaps(edit.event, report))):
            first, last = report.start, report.end
            if not report.has_own_dates:
                days[days > 0] = first
        elif has_grown and not days.all():
            first, last = min(event.first_day, report.start), max(event.last_day, report.end)
        else:
            first, last = event.first_day, event.last_day
        if days.any():
            first, last = min(first, int(days[days > 0].min())), max(last, int(days.max()))
        tally = self.tallies[event.number]
        is_narrower = first > event.first_day or last < event.last_day
        if (
            is_narrower
            and not report.is_crosstable
            and overlaps(edit.event, report)
            and not (tally.changed or tally.removed)
        ):
            first, last = (
                min(first, event.first_day),
                max(last, event.last_day),
            )  # Rows cannot tell an event's rest days.
        if (first, last) == (event.first_day, event.last_day):
            return
        edit.event = event._replace(first_day=first, last_day=last)
        edit.games["start"][~is_settled(self.state, edit.games) & (first != event.first_day)] = 0
        if first != event.first_day and not has_grown and not tally.removed and not tally.changed:
            began = f"began on {day_name(event.first_day)}, and here on {day_name(first)}"
            text = f'"{event.title}" (event {event.number}) {began}'
            tally.changed.append(text)
            if not self.allowed.replace:
                advice = "To take this file's dates, add --replace; if it is another event, --not-duplicate"
                self.problems.append(Problem(f"{text}. {advice}", report.file))


def _occasions(game: Meeting) -> list[tuple[int, str, int]]:
    kind, when = ("round", game.round) if game.round else ("day", game.day)
    return [(player, kind, when) for player in game.pair if player]


def _clock(game: np.void) -> str:
    return Speed(int(game["speed"])).text + f" ({game['seconds'] / 60:g} minutes)" * bool(game["seconds"])
