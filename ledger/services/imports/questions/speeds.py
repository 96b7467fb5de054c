"""The speed of the games that an import adds, settled for each event."""

from collections import defaultdict

import numpy as np

from ledger.array_types import Games, Mask, Positions
from ledger.dates import day_name
from ledger.messages import Note, Phrase
from ledger.questions import Choice, Question
from ledger.readers import named_speed
from ledger.records import NO_SPEED, Report, Speed
from ledger.rules.games import is_played
from ledger.services.imports.questions.files import FileQuestions

MOST_GAMES_A_DAY = 4  # For one player. More, and the games are hardly standard.


class Speeds:
    def __init__(self, asking: FileQuestions, games: Games) -> None:
        """`games` begin with the import's rows, and are changed in place."""
        self._asking = asking
        self._rows = asking.rows
        self._games = games
        self.notes: dict[str, list[Note]] = defaultdict(list)  # By file.

    def settle(self, number: int, added: Positions, game_of_row: Positions, in_event: Positions) -> None:
        """For one report. `in_event` are the games that its event holds already."""
        report = self._rows.reports[number]
        stated = self._rows.games["speed"][added]
        if self._asking.options.speed is None:
            self._check_clock(report, added[(stated == Speed.STANDARD) & (self._games["seconds"][added] > 0)])
        blank = added[stated == NO_SPEED]
        if not len(blank):
            return
        earlier = self._earlier_speed(number, added, game_of_row, in_event)
        self._games["speed"][blank] = earlier or Speed.STANDARD
        if not is_played(self._games[blank]).any():
            return
        if report.name:
            answered = self._check_event(number, blank, earlier)
        else:
            answered = self._check_casual(report, blank, earlier)
        if not answered.all():
            self._note(report, earlier or Speed.STANDARD)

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

    def _check_clock(self, report: Report, slow: Positions) -> None:
        """The time control may have been meant in seconds."""
        is_busy = self._on_busy_days(report, slow)
        if is_busy.any():
            phrase = Phrase(
                "A player has more than {most} games in a day ({day}), each with {minutes:g} minutes a player",
                most=MOST_GAMES_A_DAY,
                day=self._day(report, slow[is_busy]),
                minutes=round(int(self._games["seconds"][slow[is_busy][0]]) / 60, 1),
            )
            self._ask(report, slow if report.name else slow[is_busy], phrase)

    def _check_event(self, number: int, blank: Positions, earlier: Speed | None) -> Mask:
        """Returns the rows that were asked about."""
        report = self._rows.reports[number]
        part = self._rows.of_report[number]
        first_row = part.start + self._rows.as_read["day"][part].argmin()
        is_busy = self._on_busy_days(report, blank)
        phrase = None
        if earlier is None and named_speed(report.name) > Speed.STANDARD:
            phrase = Phrase(
                '"{event}" gives no speed or time control, and by its name is not standard', event=report.name
            )
        elif earlier is None and self._rows.games["speed"][first_row] > Speed.STANDARD:
            speed = Speed(self._rows.games["speed"][first_row]).phrase
            phrase = Phrase('"{event}" begins as {speed}, but other rows give no speed', event=report.name, speed=speed)
        elif not earlier and is_busy.any():
            phrase = self._busy(report, blank[is_busy])
        if phrase:
            self._ask(report, blank, phrase)
        return np.full(len(blank), bool(phrase))

    def _check_casual(self, report: Report, blank: Positions, earlier: Speed | None) -> Mask:
        """Casual games are no one event, so a busy day stands apart from the others."""
        is_busy = self._on_busy_days(report, blank)
        asked = ~is_busy if earlier else is_busy
        if not asked.any():
            return asked
        if earlier:
            phrase = Phrase("These casual games give no speed, and the earlier ones were {speed}", speed=earlier.phrase)
        else:
            phrase = self._busy(report, blank[asked])
        self._ask(report, blank[asked], phrase)
        return asked

    def _on_busy_days(self, report: Report, positions: Positions) -> Mask:
        """Games with no dates of their own are spread over their event's days."""
        if len(positions) <= MOST_GAMES_A_DAY or not report.has_own_dates:
            return np.zeros(len(positions), bool)
        games = self._games.take(positions)
        played = games.compress(is_played(games))
        player_days = np.stack([played["white"], played["black"]]) | played["day"].astype(np.int64) << 32
        player_days, counts = np.unique(player_days, return_counts=True)
        days = player_days >> 32
        length = np.where(days > 0, 1, report.end - report.start + 1)
        return np.isin(games["day"], days[counts > MOST_GAMES_A_DAY * length])

    def _busy(self, report: Report, busy: Positions) -> Phrase:
        return Phrase(
            "A player has more than {most} games in a day ({day}), and no speed or time control is given",
            most=MOST_GAMES_A_DAY,
            day=self._day(report, busy),
        )

    def _day(self, report: Report, positions: Positions) -> str:
        return day_name(int(self._games["day"][positions[0]]) or report.start)

    def _ask(self, report: Report, positions: Positions, phrase: Phrase) -> None:
        choices = [Choice(speed.text, Phrase("These games are {speed}", speed=speed.phrase)) for speed in Speed]
        about = report.name, report.start, phrase.template
        shown = map(self._asking.as_typed, positions.tolist())
        question = Question("speed", about, phrase, choices, shown, *self._rows.place(positions[0]))
        if choice := self._asking.questions.ask(question):
            set_speed(self._games, positions, Speed.named(choice))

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
