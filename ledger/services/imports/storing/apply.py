"""A plan carried out in memory: the events and their games as they will be stored."""

from collections import defaultdict

import numpy as np

from ledger.array_types import Games, Mask, Numbers, Positions
from ledger.dates import OWN_LIST, month_of_day
from ledger.records import NO_SPEED, Report
from ledger.rules.arrays import copied
from ledger.rules.games import Mark, has, is_played, set_mark
from ledger.rules.schedule import SPAN
from ledger.services.events.save import EventEdit, name_list
from ledger.services.imports.loading.games import Match
from ledger.services.imports.loading.side_by_side import NOWHERE, SideBySide
from ledger.services.imports.matching.plan import Plan
from ledger.services.imports.questions.dates import settle_late_reports
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.imports.questions.games import changes_month
from ledger.services.imports.questions.speeds import Speeds
from ledger.services.imports.storing.events import Placing, narrowed
from ledger.store.results.games import Event, game_ids

# The marks that an event gives its games, which do not move with a game to another one.
_OF_THE_EVENT = Mark.TIME_WAIVED | Mark.IN_MATCH | Mark.MATCH_DECIDED | Mark.WITHDRAWN
# What a user declares of an event. Each is an import's option too.
DECLARED = ("season", "waive_time", "match_games", "waive_match")


class Applied:
    """`games` has the positions of `both`. It may ask questions, so look at those before saving `edits`."""

    def __init__(self, both: SideBySide, plan: Plan, asking: FileQuestions) -> None:
        self.both = both
        self.plan = plan
        self.games = copied(both.games)
        self.game_of_row = _followed(plan.game_of_row)
        self._asking = asking
        self._placing = Placing(both, self.games, asking)
        self._files: dict[int, str] = {}  # The events that are touched, and the file that does so.

        self.is_kept: Mask = np.ones(len(self.games), bool)
        self.is_kept[: len(both.rows)] = plan.game_of_row == np.arange(len(both.rows))
        self.is_kept[list(plan.removals)] = False
        self.added = np.flatnonzero(self.is_kept[: len(both.rows)])

        self.speeds = Speeds(asking, both, self.games, self.is_kept)
        changes = defaultdict(list)
        for match in plan.changes:
            self._replace(match)
            changes[both.rows.report_of_row[match.row.position]].append(match)
        self._fill_in(plan.restated)
        reports = both.rows.reports
        for number in sorted(range(len(reports)), key=lambda number: reports[number].start):
            self._place(number, changes[number])
        self._narrow_dates()
        settle_late_reports(both.state, asking, self.games, self.added, self._spans(self.added))
        self.edits = self._edits()

    @property
    def events(self) -> dict[int, Event]:
        return self._placing.events

    def ids_by_row(self) -> Numbers:
        """The game that each row stands for."""
        is_loaded = self.game_of_row != NOWHERE
        ids: Numbers = self.both.last_read["game"].copy()
        ids[is_loaded] = game_ids(self.games)[self.game_of_row[is_loaded]]
        return ids

    def _replace(self, match: Match) -> None:
        """Takes from the row what differs, and leaves the rest of the game as it is."""
        row = self.both.games[match.row.position]
        game = self.games[match.game.position : match.game.position + 1]
        differences = match.differences
        columns = []
        if differences & {"players", "opponent", "result", "colours"}:
            columns += ["white", "black", "result"]
            set_mark(game, Mark.NO_COLOURS, bool(row["marks"] & Mark.NO_COLOURS))
        if differences & {"speed", "clock"}:
            columns += ["speed", "seconds", "first_moves"]
            set_mark(game, Mark.UNEQUAL_CLOCKS, bool(row["marks"] & Mark.UNEQUAL_CLOCKS))
        if differences & {"round", "event"}:
            columns.append("round")
        if "date" in differences:
            columns.append("day")
        for column in columns:
            game[column] = row[column]
        if "event" in differences:
            game["marks"] &= ~_OF_THE_EVENT
        self._reschedule(match, game)

    def _reschedule(self, match: Match, game: Games) -> None:
        """A game that a list has rated stays on it, unless the user asks, or it would be rated before it was played."""
        differences = match.differences
        if not match.game.list and differences & {"date", "event"}:
            game["start"] = 0
        if "list" in differences:
            name_list(game, slice(None), match.row.list)
        elif match.game.list and changes_month(match):
            is_after_its_list = month_of_day(match.row.last) >= match.game.list
            if is_after_its_list or match.game.position in self.plan.relisted:
                name_list(game, slice(None), OWN_LIST)

    def _fill_in(self, restated: list[Match]) -> None:
        """A game that no list has rated takes what only the row knows."""
        pairs = [(match.row.position, match.game.position) for match in restated if not match.game.list]
        rows, positions = np.array(pairs, np.intp).reshape(-1, 2).T
        new = self.both.games[rows]
        for column in ("round", "day", "seconds", "first_moves"):
            is_lacking = self.games[column][positions] == 0
            if column in ("seconds", "first_moves"):
                is_lacking &= self.games["speed"][positions] == new["speed"]
            self.games[column][positions[is_lacking]] = new[column][is_lacking]
        is_named = has(new, Mark.LIST_NAMED)
        name_list(self.games, positions[is_named], new["list"][is_named])

    def _place(self, number: int, changes: list[Match]) -> None:
        """Puts a report's added games in an event, with those that it moves from another."""
        rows = self.both.rows
        report = rows.reports[number]
        part = rows.of_report[number]
        added = np.flatnonzero(self.is_kept[part]) + part.start
        moved = np.array([match.game.position for match in changes if "event" in match.differences], np.intp)
        joining = np.append(moved, added)

        key = int(self.both.event_keys[part.start])
        event = self._placing.home_of(report, key, self._linked(part, joining), joining)
        # A sheet of many events is sent again for the sake of the others, but a report of one is meant to count.
        is_withdrawn = event and event.withdrawn
        is_sent_to_count = is_withdrawn and self._asking.options.replace and part in rows.of_file
        if event and is_withdrawn and (len(joining) or changes or is_sent_to_count):
            event = self._placing.if_withdrawn(event, report)
        if not event and not len(joining):
            return
        if event:
            event = self._with_dates(event, number, added, changes)
            event = self._as_season(event, added)
        else:
            event = self._begin(report, part, joining, moved)

        if len(added):
            self.speeds.settle(number, added, self.game_of_row, self._placing.games_in(event))
        event = self._placing.join(event, joining)
        if len(joining) or any(match.differences & {"speed", "clock"} for match in changes):
            event = event._replace(time_control=report.time_control or event.time_control)
        self.events[event.number] = self._as_declared(event)
        self._files[event.number] = report.file

    def _linked(self, part: slice, joining: Positions) -> Positions:
        """The games elsewhere that a report's rows stand for, or take the place of."""
        linked = self.game_of_row[part]
        linked = linked[(linked != NOWHERE) & ((linked < part.start) | (linked >= part.stop))]
        if len(linked):
            linked = linked[~np.isin(linked, joining)]
        successors = self.plan.successors
        replaced = [successors[row] for row in range(part.start, part.stop) if row in successors] if successors else []
        return np.append(linked, np.array(replaced, np.intp))

    def _begin(self, report: Report, part: slice, joining: Positions, moved: Positions) -> Event:
        first = report.start
        last = report.end
        days = self.games["day"][joining]
        if not report.is_crosstable and len(joining) < part.stop - part.start and days.all():
            first = int(days.min())
            last = int(days.max())
        event = self._placing.begin(report, first, last)
        if not len(moved) or not self.games["event"][moved[0]]:
            return event
        # An event that the file has renamed keeps what the officer declared of it.
        former = self.events[int(self.games["event"][moved[0]])]
        if not np.isin(self._placing.games_in(former), moved).all():
            return event
        event = event._replace(withdrawn=former.withdrawn, section=event.section or former.section)
        return event._replace(**{name: getattr(former, name) for name in DECLARED})

    def _with_dates(self, event: Event, number: int, added: Positions, changes: list[Match]) -> Event:
        """A crosstable of the whole event gives its dates. Any other report can only widen them."""
        rows = self.both.rows
        report = rows.reports[number]
        part = rows.of_report[number]
        redated = np.array([match.row.position for match in changes if "date" in match.differences], np.intp)
        if report.is_crosstable and report.has_own_dates:
            if (self.both.last_read["end"][part] == report.end).any() and not len(redated):
                return event  # As last read, so a difference is the officer's.
            in_event = self._placing.games_in(event)
            in_event = in_event[self.is_kept[in_event]]
            if np.isin(in_event, self.game_of_row[part]).all():
                return self._with_whole_dates(event, report, in_event, bool(len(added)), bool(len(redated)))
        elif report.is_crosstable and not len(redated) and not event.first_day <= report.start <= event.last_day:
            self.games["day"][added] = report.start

        gained = np.append(added, redated)
        if not len(gained):
            return event
        if len(redated) == len(self._placing.games_in(event)):
            return event._replace(first_day=report.start, last_day=report.end)
        first = min(event.first_day, int(self.both.first[gained].min()))
        last = max(event.last_day, int(self.both.last[gained].max()))
        return event._replace(first_day=first, last_day=last)

    def _with_whole_dates(
        self, event: Event, report: Report, in_event: Positions, has_grown: bool, is_redated: bool
    ) -> Event:
        if (event.first_day, event.last_day) == (report.start, report.end):
            return event
        if len(in_event) and not is_redated and not self._placing.takes_dates(event, report, has_grown):
            return event
        self.games["start"][in_event[~self.both.is_settled[in_event]]] = 0
        return event._replace(first_day=report.start, last_day=report.end)

    def _as_season(self, event: Event, added: Positions) -> Event:
        """An event that gains games after some were published is rated month by month from then on."""
        if is_played(self.games[added]).any() and self.both.is_settled[self._placing.games_in(event)].any():
            return event._replace(season=True)
        return event

    def _as_declared(self, event: Event) -> Event:
        options = self._asking.options
        return event._replace(**{name: getattr(options, name) for name in DECLARED if getattr(options, name)})

    def _narrow_dates(self) -> None:
        before = self.both.games
        is_stored = np.arange(len(before)) >= len(self.both.rows)
        has_left = ~self.is_kept | (before["day"] != self.games["day"]) | (before["event"] != self.games["event"])
        vacated = before[is_stored & has_left]
        for number in np.unique(vacated["event"]).tolist():
            event = self.events[number]
            positions = self._placing.games_in(event)
            games = self.games[positions[self.is_kept[positions]]]
            self.events[number] = narrowed(event, games, vacated[vacated["event"] == number])

    def _spans(self, positions: Positions) -> Games:
        events = sorted(self.events.values())
        spans = np.array([(event.first_day, event.last_day, event.season, not event.name) for event in events], SPAN)
        return spans.take(np.searchsorted([event.number for event in events], self.games["event"][positions]))

    def _edits(self) -> list[EventEdit]:
        """One for each event that differs from what is stored."""
        rows = len(self.both.rows)
        stored = self.both.stored
        differs = (self.games[rows:] != stored) | ~self.is_kept[rows:]
        numbers = {*stored["event"][differs].tolist()}
        numbers |= {number for number in self._files if self.events[number] != self.both.events.get(number)}
        edits = []
        for number in sorted(numbers):
            event = self._placing.join(self.events[number], np.zeros(0, np.intp))
            positions = self._placing.games_in(event)
            games = self.games.take(positions[self.is_kept[positions]])
            games["speed"][games["speed"] == NO_SPEED] = 0
            as_stored = stored.take(self.both.positions_in(event) - rows)
            edits.append(EventEdit(event, games, as_stored, self._files.get(number, "")))
        return edits


def _followed(game_of_row: Positions) -> Positions:
    """A row may stand for another row, which in turn stands for a game."""
    followed = game_of_row.copy()
    while True:
        at_row = np.flatnonzero((followed != NOWHERE) & (followed < len(followed)))
        onward = followed[followed[at_row]]
        if np.array_equal(onward, followed[at_row]):
            return followed
        followed[at_row] = onward
