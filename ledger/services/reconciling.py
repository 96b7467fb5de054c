"""A report set against the stored event that it repeats, continues or corrects, so that each game lands once."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ledger.dates import Day, Month, day_name
from ledger.errors import Problem
from ledger.records import Array, Report, Speed
from ledger.reports.phrases import plural
from ledger.results import Result
from ledger.rules.games import GAME, Mark, has, is_played
from ledger.rules.history import joined
from ledger.services.books import Books
from ledger.services.drafts import Draft, is_settled, name_list
from ledger.services.pairing_up import Meeting, Pairs, conflict, meetings

SAME_EVENT_DAYS = 180  # After a longer gap, the same name is next year's event.
_ENOUGH_TO_RECOGNISE = 4
_CLOCK = ("speed", "seconds", "first_moves")
_OWN_MARKS = Mark.NO_COLOURS | Mark.UNEQUAL_CLOCKS  # What a file can say; the rest are the officer's.


@dataclass
class Incoming:
    report: Report
    games: Array  # GAME, with no event or number yet.
    lines: Array
    has_speed: bool  # False if standard is only assumed.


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


def describe(books: Books, games: Array) -> list[str]:
    games = books.merged(games)
    names = books.named([*games["white"].tolist(), *games["black"].tolist()])
    described = []
    for white, black, result, round_, day in games[["white", "black", "result", "round", "day"]].tolist():
        who = " - ".join(names[each].name or names[each].id for each in (white, black) if each)
        when = ", ".join(filter(None, (round_ and f"round {round_}", day_name(day))))
        described.append(f"{who} {Result(result).text}" + f" ({when})" * bool(when))
    return described


def _overlaps(draft: Draft, report: Report) -> bool:
    return draft.event.first_day <= report.end and report.start <= draft.event.last_day


def _gap(draft: Draft, first: Day, last: Day) -> int:
    return max(draft.event.first_day - last, first - draft.event.last_day, 0)


def _seats(games: list[Meeting]) -> set[tuple[int, int]]:
    return {(player, game.round) for game in games if game.round and not game.is_placeholder for player in game.pair}


class Reconciler:
    def __init__(self, books: Books, allowed: Permissions) -> None:
        self.books, self.allowed = books, allowed
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []

    def merge(self, incoming: Incoming, namesakes: list[Draft]) -> list[Draft]:
        """Applies the report to the events that it belongs to, and returns them; none if it is a new event."""
        report = incoming.report
        near = [draft for draft in namesakes if _gap(draft, report.start, report.end) <= SAME_EVENT_DAYS]
        if not near:
            return []
        new = meetings(self.books.merged(incoming.games))
        if not report.name:
            return self._apply(incoming, new, [draft for draft in near if _overlaps(draft, report)], False)
        kinds = [(draft, self._relation(incoming, new, draft)) for draft in near]
        for kind in ("repeats", "redates", "continues"):
            drafts = [draft for draft, relation in kinds if relation == kind]
            drafts = [draft for draft in drafts if not draft.event.withdrawn] or drafts[-1:]
            if drafts:
                nearest = min(drafts, key=lambda draft: _gap(draft, report.start, report.end))
                return self._apply(incoming, new, drafts if kind == "repeats" else [nearest], kind == "redates")
        return []

    def _relation(self, incoming: Incoming, new: list[Meeting], draft: Draft) -> str:
        """How a report stands to a stored event of its name; "" if it is another event."""
        report, old = incoming.report, meetings(self.books.merged(draft.games))
        overlaps = _overlaps(draft, report)
        ours: Counter[Any]
        theirs: Counter[Any]
        if overlaps:
            use_rounds = all(any(game.round for game in side) for side in (old, new))
            ours, theirs = (Counter((g.pair, use_rounds and g.round) for g in side if g.pair[0]) for side in (old, new))
            if 2 * (ours & theirs).total() >= max(min(ours.total(), theirs.total()), 1):
                is_other_speed = incoming.has_speed and not np.isin(incoming.games["speed"], draft.games["speed"]).any()
                return "" if is_other_speed and self.allowed.not_duplicate else "repeats"
        else:
            ours, theirs = (Counter(game[:4] for game in side if game.is_played) for side in (old, new))
            if ours.total() >= _ENOUGH_TO_RECOGNISE and not ours - theirs and not self.allowed.not_duplicate:
                return "redates"
        if draft.event.withdrawn:
            return ""
        if incoming.has_speed and not np.isin(incoming.games["speed"], draft.games["speed"]).any():
            return ""
        if not overlaps:
            restarts = any(game.round == 1 for game in old) and any(game.round == 1 for game in new)
            is_whole = report.is_crosstable and min(game.round for game in new) <= 1
            return "" if is_whole or (restarts and _seats(old) & _seats(new)) else "continues"
        if report.is_crosstable:  # Two sections of one event often share its name.
            ours, theirs = (Counter({player for game in side for player in game.pair} - {0}) for side in (old, new))
            if 2 * (ours & theirs).total() < min(len(ours), len(theirs)):
                return ""
            return "" if self.allowed.not_duplicate and _seats(old) & _seats(new) else "continues"
        return "continues"

    def _apply(self, incoming: Incoming, new: list[Meeting], drafts: list[Draft], redates: bool) -> list[Draft]:
        report, allowed = incoming.report, self.allowed
        stored = joined([draft.games for draft in drafts], GAME)
        old = meetings(self.books.merged(stored))
        by_number = {draft.event.number: draft for draft in drafts}
        if redates:
            new = [game._replace(day=0) for game in new]

        def is_in_time(was: Meeting, now: Meeting) -> bool:
            if redates or (was.round and was.round == now.round) or (was.day and now.day):
                return True
            event = by_number[was.event].event
            first, last = (now.day, now.day) if now.day else (report.start, report.end)
            return (was.day or event.first_day) <= last and first <= (was.day or event.last_day)

        pairs = Pairs(old, new, {})
        pairs.pair_unchanged(is_in_time)
        repeated, sizes = Counter(old[at].event for at in pairs.found.values()), Counter(game.event for game in old)

        def is_expected(game: Meeting) -> bool:
            if 2 * repeated[game.event] >= sizes[game.event] or (report.is_crosstable and game.round in rounds):
                return True
            return repeated[game.event] > 0 and report.start <= game.day <= report.end

        rounds = {game.round for game in new}
        unchanged = set(pairs.found)
        pairs.pair_changed(is_in_time, is_expected)
        if allowed.only_adds:
            unchanged = self._refuse_repeat(stored, pairs, unchanged)
        if allowed.only_adds or (allowed.not_duplicate and not allowed.replace):
            pairs.found = {at: was for at, was in pairs.found.items() if at in unchanged or old[was].is_placeholder}
        if not report.name:  # A sheet of casual games is known only by the games in it.
            by_number = {number: by_number[number] for number in sorted({old[at].event for at in pairs.found.values()})}
            if not by_number:
                return []
        drafts = list(by_number.values())
        self._revive(report, drafts)
        self._update(incoming, stored, pairs, unchanged, redates and report.has_own_dates)
        keep = self._missing(
            incoming, stored, pairs, [at for at in pairs.unpaired_stored() if old[at].event in by_number], is_expected
        )
        for draft in drafts:
            draft.games = stored[keep & (stored["event"] == draft.event.number)]
        fresh = np.array(pairs.unpaired_incoming(), int)
        days = [int(day) or report.start for day in incoming.games["day"][fresh]]
        homes = np.array([min(reversed(drafts), key=lambda draft: _gap(draft, day, day)).event.number for day in days])
        for draft in drafts:
            self._extend(incoming, draft, incoming.games[fresh[homes == draft.event.number]])
        kept_others = any(keep[at] and not old[at].is_placeholder for at in pairs.unpaired_stored())
        for draft in drafts:
            self._date(report, draft, len(drafts) == 1 and not kept_others, bool(len(fresh)))
        return drafts

    def _refuse_repeat(self, stored: Array, pairs: Pairs, unchanged: set[int]) -> set[int]:
        for game in stored[[pairs.found[at] for at in unchanged if not self.allowed.not_duplicate]]:
            text = f"This is stored already, as game {game['event']}.{game['number']}"
            self.problems.append(Problem(f"{text}. If it is a second game, add --not-duplicate"))
        return set()

    def _revive(self, report: Report, drafts: list[Draft]) -> None:
        for draft in (draft for draft in drafts if draft.event.withdrawn):
            if not self.allowed.replace:
                message = (
                    f'"{draft.event.title}" (event {draft.event.number}) was withdrawn. To bring it back, add --replace'
                )
                self.problems.append(Problem(message, report.file))
            draft.event = draft.event._replace(withdrawn=False)
            self.tallies[draft.event.number].changed.append("the event is no longer withdrawn")

    def _update(self, incoming: Incoming, stored: Array, pairs: Pairs, unchanged: set[int], redates: bool) -> None:
        """Rewrites the stored games that the file changes."""
        ours, theirs = np.array(list(pairs.found.values()), int), np.array(list(pairs.found), int)
        old, new = stored[ours], incoming.games[theirs]
        is_open = ~is_settled(self.books, old)
        is_restated = ~np.isin(theirs, list(unchanged)) | (redates & (old["day"] != new["day"]))
        other_clock = incoming.has_speed & (old["speed"] != new["speed"])
        other_clock |= (old["seconds"] > 0) & (new["seconds"] > 0) & (old["seconds"] != new["seconds"])
        other_list = has(new, Mark.LIST_NAMED) & (new["list"] != old["list"]) & is_played(new)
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
        before, after = describe(self.books, old[changes]), describe(self.books, games[changes])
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
        is_expected: Callable[[Meeting], bool],
    ) -> Array:
        """Which stored games stay."""
        keep, old, file = np.ones(len(stored), bool), pairs.stored, incoming.report.file
        fresh = {seat: at for at in pairs.unpaired_incoming() for seat in _occasions(pairs.incoming[at])}
        absent = [at for at in missing if not old[at].is_placeholder]
        for at in missing:
            is_superseded = any(seat in fresh for seat in _occasions(old[at]) if seat[1] == "round")
            keep[at] = not (old[at].is_placeholder and (is_superseded or self.allowed.remove_missing))
        if self.allowed.remove_missing:
            keep[absent] = False
            for at, text in zip(absent, describe(self.books, stored[absent]), strict=True):
                self.tallies[old[at].event].removed.append(text)
            return keep
        for at in absent if not self.allowed.not_duplicate else ():
            rivals = [(seat[1], fresh[seat]) for seat in _occasions(old[at]) if seat in fresh]
            for kind, rival in rivals:
                game = pairs.incoming[rival]
                same_sitting = kind == "round" and game.pair != old[at].pair and not conflict(game.day, old[at].day)
                if not game.is_placeholder and (is_expected(old[at]) or same_sitting):
                    was, now = describe(self.books, stored[[at]])[0], describe(self.books, incoming.games[[rival]])[0]
                    message = (
                        f"{now} seems to take the place of the stored game {was}, which this file lacks. "
                        "To remove that one, add --remove-missing; to keep both, --not-duplicate"
                    )
                    self.problems.append(Problem(message, file, int(incoming.lines[rival])))
                    break
        if expected := [at for at in absent if is_expected(old[at])]:
            examples = "; ".join(describe(self.books, stored[expected[:5]])) + "; ..." * (len(expected) > 5)
            text = f"kept {plural(len(expected), 'stored game')} that this file lacks: {examples}"
            self.warnings.append(Problem(f"{text}. --remove-missing removes them", file))
        return keep

    def _extend(self, incoming: Incoming, draft: Draft, added: Array) -> None:
        if not incoming.has_speed and len(draft.games) and len(set(draft.games["speed"].tolist())) == 1:
            for key in _CLOCK:
                added[key] = draft.games[key][-1]
        if not incoming.report.has_own_dates and not _overlaps(draft, incoming.report):
            added["day"] = incoming.report.start
        self.add(draft, added)
        has_gained = any(map(len, self.tallies[draft.event.number].added[:-1])) or is_played(added).any()
        if has_gained and is_settled(self.books, draft.stored).any():
            draft.event = draft.event._replace(season=True)

    def add(self, draft: Draft, added: Array) -> None:
        first = 1 + max((int(each["number"].max()) for each in (draft.games, draft.stored) if len(each)), default=0)
        numbers = np.arange(first, first + len(added))
        added["event"], added["number"] = draft.event.number, numbers
        draft.games = joined([draft.games, added], GAME) if len(draft.games) else added
        self.tallies[draft.event.number].added.append(numbers)

    def _date(self, report: Report, draft: Draft, is_whole: bool, has_grown: bool) -> None:
        """A file that holds the whole event gives its dates; any other can only widen them."""
        event, days = draft.event, draft.games["day"]
        if is_whole and (report.has_own_dates or not (has_grown or _overlaps(draft, report))):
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
            and _overlaps(draft, report)
            and not (tally.changed or tally.removed)
        ):
            first, last = (
                min(first, event.first_day),
                max(last, event.last_day),
            )  # Rows cannot tell an event's rest days.
        if (first, last) == (event.first_day, event.last_day):
            return
        draft.event = event._replace(first_day=first, last_day=last)
        draft.games["start"][~is_settled(self.books, draft.games) & (first != event.first_day)] = 0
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
