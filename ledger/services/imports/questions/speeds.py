"""The speed of the games that an import adds, settled for each event."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ledger.array_types import Games, Mask, Positions
from ledger.dates import day_name
from ledger.messages import Note, Phrase
from ledger.questions import Choice, Question
from ledger.readers import sounds_fast
from ledger.records import NO_SPEED, Report, Speed
from ledger.rules.arrays import pair_keys, unpaired
from ledger.rules.games import Mark, has, is_played
from ledger.services.events.describe import describe
from ledger.services.imports.loading.side_by_side import NOWHERE, SideBySide
from ledger.services.imports.questions.files import FileQuestions

MOST_GAMES_A_DAY = 4  # For one player. More, and the games are hardly standard.


class _Busy(NamedTuple):
    """The days on which a player has too many games for them to be standard."""

    is_added: Mask  # Which of the added games are on those days.
    others: Positions  # The games of those days that were there before, and that no row says are standard.


class Speeds:
    def __init__(self, asking: FileQuestions, both: SideBySide, games: Games, is_kept: Mask) -> None:
        """`games` are as in `both`, and are changed in place."""
        self._asking = asking
        self._rows = asking.rows
        self._both = both
        self._games = games
        self._is_kept = is_kept
        self._asked: dict[str, Positions] = {}  # By event name: the games that this import has asked about.
        self.notes: dict[str, list[Note]] = defaultdict(list)  # By file.

    def settle(self, number: int, added: Positions, game_of_row: Positions, in_event: Positions) -> None:
        """For one report. `in_event` are the games that its event holds already."""
        report = self._rows.reports[number]
        stated = self._rows.games["speed"][added]
        beside = in_event if report.name else np.union1d(in_event, self._stored_casual)
        if report.name in self._asked:
            beside = np.union1d(beside, self._asked[report.name])
        if self._asking.options.speed is None:
            slow = added[(stated == Speed.STANDARD) & (self._games["seconds"][added] > 0)]
            self._check_clock(report, slow, beside)
        blank = added[stated == NO_SPEED]
        if not len(blank):
            return
        earlier = self._earlier_speed(number, added, game_of_row, in_event)
        self._games["speed"][blank] = earlier or Speed.STANDARD
        if not is_played(self._games[blank]).any():
            return
        if report.name:
            answered = self._check_event(number, blank, earlier, beside)
        else:
            answered = self._check_casual(report, blank, earlier, beside)
        if not answered.all():
            self._note(report, earlier or Speed.STANDARD)

    @cached_property
    def _stored_casual(self) -> Positions:
        return np.flatnonzero(self._both.event_keys[len(self._rows) :] == 0) + len(self._rows)

    @cached_property
    def _said_to_be_standard(self) -> Positions:
        """The games of the rows that name this speed with no time control: the user's own word."""
        rows = self._rows.games
        is_said = (rows["speed"] == Speed.STANDARD) & (rows["seconds"] == 0)
        return np.append(np.flatnonzero(is_said), self._both.find(self._both.last_read[is_said]))

    @cached_property
    def _is_overruled(self) -> Mask:
        """The stored games that are faster than the slow time control of their rows."""
        rows = self._rows.games
        is_slow = (rows["speed"] == Speed.STANDARD) & (rows["seconds"] > 0)
        positions = self._both.find(self._both.last_read[is_slow])
        is_overruled = np.zeros(len(self._games), bool)
        is_overruled[positions[positions != NOWHERE]] = True
        is_overruled &= self._both.games["speed"] != Speed.STANDARD
        return is_overruled

    def _earlier_speed(
        self, number: int, added: Positions, game_of_row: Positions, in_event: Positions
    ) -> Speed | None:
        """The one speed that the report's other unmarked rows were given, or else that of its event so far."""
        part = self._rows.of_report[number]
        is_blank = self._rows.games["speed"][part] == NO_SPEED
        others = game_of_row[part][is_blank]
        others = others[(others >= 0) & ~np.isin(others, added)]
        if not len(others) and is_blank.all() and self._rows.reports[number].name:
            others = in_event
        games = self._games[others]
        speeds = set(games["speed"][is_played(games)].tolist()) - {NO_SPEED}
        return Speed(speeds.pop()) if len(speeds) == 1 else None

    def _check_clock(self, report: Report, slow: Positions, beside: Positions) -> None:
        """The time control may have been meant in seconds."""
        is_busy, others = self._on_busy_days(report, slow, beside)
        if is_busy.any():
            phrase = Phrase(
                "A player has more than {most} games in a day ({day}), each with {minutes:g} minutes a player",
                most=MOST_GAMES_A_DAY,
                day=self._day(report, slow[is_busy]),
                minutes=round(int(self._games["seconds"][slow[is_busy][0]]) / 60, 1),
            )
            self._ask(report, slow if report.name else slow[is_busy], phrase, others)

    def _check_event(self, number: int, blank: Positions, earlier: Speed | None, beside: Positions) -> Mask:
        """Returns the rows that were asked about."""
        report = self._rows.reports[number]
        part = self._rows.of_report[number]
        first_row = part.start + self._rows.as_read["day"][part].argmin()
        is_busy, others = self._on_busy_days(report, blank, beside[:0] if earlier else beside)
        phrase = None
        if earlier is None and sounds_fast(report.name):
            phrase = Phrase(
                '"{event}" gives no speed or time control, and by its name is not standard', event=report.name
            )
        elif earlier is None and self._rows.games["speed"][first_row] > Speed.STANDARD:
            speed = Speed(self._rows.games["speed"][first_row]).phrase
            phrase = Phrase('"{event}" begins as {speed}, but other rows give no speed', event=report.name, speed=speed)
        elif not earlier and is_busy.any():
            phrase = self._busy(report, blank[is_busy])
        if phrase:
            self._ask(report, blank, phrase, others)
        return np.full(len(blank), bool(phrase))

    def _check_casual(self, report: Report, blank: Positions, earlier: Speed | None, beside: Positions) -> Mask:
        """Casual games are no one event, so a busy day stands apart from the others."""
        is_busy, others = self._on_busy_days(report, blank, beside[:0] if earlier else beside)
        asked = ~is_busy if earlier else is_busy
        if not asked.any():
            return asked
        if earlier:
            phrase = Phrase("These casual games give no speed, and the earlier ones were {speed}", speed=earlier.phrase)
        else:
            phrase = self._busy(report, blank[asked])
        self._ask(report, blank[asked], phrase, others)
        return asked

    def _on_busy_days(self, report: Report, added: Positions, beside: Positions) -> _Busy:
        """Counts the standard games `beside` the added ones too. A day that was busy before has been settled.

        The date that the user gives for a whole file need not be the day of all its games.
        """
        if not len(added) or len(added) + len(beside) <= MOST_GAMES_A_DAY or not report.has_own_dates:
            return _Busy(np.zeros(len(added), bool), added[:0])
        if not len(beside):
            return _Busy(np.isin(self._games["day"][added], self._busy_days(report, added)), beside)

        games = self._games.take(beside)
        counts = self._is_kept[beside] & is_played(games) & ~has(games, Mark.EXCLUDED | Mark.WITHDRAWN)
        counts &= np.isin(games["day"], self._games["day"][added])
        is_doubted = np.isin(beside, self._asked.get(report.name, [])) | self._is_overruled[beside]
        standard = beside[counts & (games["speed"] == Speed.STANDARD) & ~is_doubted]
        days = self._busy_days(report, np.concatenate([added, standard, beside[counts & is_doubted]]))
        days = np.setdiff1d(days, self._busy_days(report, standard))
        days = np.union1d(days, self._busy_days(report, added))
        others = standard[np.isin(self._games["day"][standard], days)]
        return _Busy(np.isin(self._games["day"][added], days), np.setdiff1d(others, self._said_to_be_standard))

    def _busy_days(self, report: Report, positions: Positions) -> Positions:
        """Games with no dates of their own, day 0, are spread over their event's days."""
        games = self._games.take(positions)
        played = games.compress(is_played(games))
        player_days = pair_keys(played["day"], np.stack([played["white"], played["black"]]))
        player_days, counts = np.unique(player_days, return_counts=True)
        days, _ = unpaired(player_days)
        length = np.where(days > 0, 1, report.end - report.start + 1)
        busy: Positions = days[counts > MOST_GAMES_A_DAY * length]
        return busy

    def _busy(self, report: Report, busy: Positions) -> Phrase:
        return Phrase(
            "A player has more than {most} games in a day ({day}), and no speed or time control is given",
            most=MOST_GAMES_A_DAY,
            day=self._day(report, busy),
        )

    def _day(self, report: Report, positions: Positions) -> str:
        return day_name(int(self._games["day"][positions[0]]) or report.start)

    def _ask(self, report: Report, positions: Positions, phrase: Phrase, others: Positions) -> None:
        """The answer holds for the `others` of the same days too."""
        choices = [Choice(speed.text, Phrase("These games are {speed}", speed=speed.phrase)) for speed in Speed]
        about = report.name, report.start, phrase.template
        positions = np.append(positions, others)
        is_row = positions < len(self._rows)
        shown = [*map(self._asking.as_typed, positions[is_row].tolist()), *self._as_stored(positions[~is_row])]
        self._asked[report.name] = np.union1d(self._asked.get(report.name, positions), positions)
        question = Question("speed", about, phrase, choices, shown, *self._rows.place(positions[0]))
        if choice := self._asking.questions.ask(question):
            set_speed(self._games, positions, Speed.named(choice))

    def _as_stored(self, positions: Positions) -> list[Phrase]:
        games = self._both.games[positions]
        references = games[["event", "number"]].tolist()
        return [
            Phrase("already stored, as game {event}.{number}: {game}", event=event, number=number, game=game)
            for (event, number), game in zip(references, describe(self._both.state, games), strict=True)
        ]

    def _note(self, report: Report, speed: Speed) -> None:
        if speed is Speed.STANDARD:
            phrase = Phrase("no speed or time control is given, so the games are standard")
            note = Note("speed-assumed", phrase)
        else:
            phrase = Phrase(
                "no speed or time control is given, so the games are {speed}, as before", speed=speed.phrase
            )
            note = Note("speed-as-before", phrase)
        if note not in self.notes[report.file]:
            self.notes[report.file].append(note)


def set_speed(games: Games, positions: Positions, speed: Speed) -> None:
    """A time control that says otherwise is forgotten."""
    other = positions[games["speed"][positions] != speed]
    games["seconds"][other] = 0
    games["first_moves"][other] = 0
    games["speed"][other] = speed
