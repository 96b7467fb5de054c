"""A typed night as a report. A game's line is its place in the form, and line 0 is the night as a whole."""

import unicodedata

import numpy as np

from ledger import clock
from ledger.dates import FIRST_YEAR, Day, month_of_day, parse_day
from ledger.errors import LedgerError, Refused
from ledger.messages import Phrase, Problem
from ledger.names import name_key
from ledger.readers import TimeControl, parse_time_control
from ledger.readers.fields.people import is_dummy
from ledger.records import PAIRING, Entrant, Report, Speed
from ledger.results import Result
from ledger.rules.games import speeds_of
from ledger.services.desk.night.form import Night, NightGame, Seat
from ledger.services.identity.find import player_with_id, split_label
from ledger.services.state import LedgerState

_RESULTS = {result.text: result for result in Result}
_MOST_ROUNDS = 999


class NightReport:
    """Raises all the night's problems at once."""

    def __init__(self, state: LedgerState, night: Night) -> None:
        self._state = state
        self._problems: list[Problem] = []
        self._positions: dict[tuple[str, str], int] = {}
        self._entrants: list[Entrant] = []
        self._newcomers: set[int] = set()

        day = self._day(night)
        pairings = np.zeros(len(night.games), PAIRING)
        pairings["day"] = day
        pairings["colours"] = True
        self._clock(night, day).apply_to(pairings)
        for line, game in enumerate(night.games, 1):
            self._fill_in(pairings[line - 1], game, line)
        if self._problems:
            raise Refused(self._problems)
        self.report = Report("", night.event, day, day, self._entrants, pairings, time_control=night.time_control)

    @property
    def said_to_be_new(self) -> tuple[str, ...]:
        """Each with its line, as a member of the same name may play that night too."""
        newcomers = [self._entrants[position] for position in sorted(self._newcomers)]
        return tuple(f"{entrant.name}@{entrant.line}" for entrant in newcomers)

    def _refuse(self, code: str, phrase: Phrase, line: int = 0) -> None:
        self._problems.append(Problem(code, phrase, line=line))

    def _day(self, night: Night) -> Day:
        try:
            return parse_day(night.date).toordinal()
        except LedgerError:
            self._refuse("not-a-date", Phrase("Give the date on which the games were played."))
            return clock.today().toordinal()

    def _clock(self, night: Night, day: Day) -> TimeControl:
        rules = self._state.rulebook.on(month_of_day(day))
        time_control = parse_time_control(night.time_control, rules.thinking_moves)
        if time_control is None:
            phrase = Phrase("Write the minutes and the increment, such as 15+10, or leave it empty.")
            self._refuse("unclear-time-control", phrase)
            return TimeControl()
        if not night.speed:
            return time_control
        speed = Speed.named(night.speed)
        by_the_clock = Speed(int(speeds_of(np.array([time_control.seconds]), rules)[0]))
        if time_control.seconds and by_the_clock != speed:
            phrase = Phrase(
                "That time control is {by_the_clock}, but {chosen} is chosen. Change one of the two.",
                by_the_clock=by_the_clock.phrase,
                chosen=speed.phrase,
            )
            self._refuse("speed-against-clock", phrase)
        return time_control._replace(speed=speed)

    def _fill_in(self, pairing: np.void, game: NightGame, line: int) -> None:
        pairing["line"] = line
        pairing["white"] = self._position(game.white, line, Phrase("Who had White?"))
        pairing["black"] = self._position(game.black, line, Phrase("Who had Black?"))
        if game.result in _RESULTS:
            pairing["result"] = _RESULTS[game.result]
        else:
            self._refuse("no-result", Phrase("Choose the result."), line)
        round_ = _number_from(game.round, 0, _MOST_ROUNDS)
        if round_ is None:
            self._refuse("bad-round", Phrase("Write the round as a number, or leave it empty."), line)
        pairing["round"] = round_ or 0

    def _position(self, seat: Seat, line: int, if_empty: Phrase) -> int:
        """Among the entrants. What is said of a newcomer in one game holds for all their games."""
        if not name_key(seat.who) and not player_with_id(self._state, seat.who):
            self._refuse("no-player", if_empty, line)
        elif is_dummy(seat.who):
            self._refuse("bye-typed", Phrase("A bye is not rated, so it need not be entered. Remove this game."), line)
        entrant = self._entrant(seat, line)
        position = self._positions.setdefault((entrant.name.casefold(), entrant.id), len(self._entrants))
        if position == len(self._entrants):
            self._entrants.append(entrant)
        if not entrant.id and (seat.is_new or seat.birth_year):
            self._newcomers.add(position)
            self._give_birth_year(position, seat.birth_year, line)
        return position

    def _entrant(self, seat: Seat, line: int) -> Entrant:
        name, player = split_label(self._state, seat.who)
        if player:
            return Entrant(player.name if name == player.native_name else name, line, player.id)
        return Entrant(name, line, may_be_id=True)

    def _give_birth_year(self, position: int, text: str, line: int) -> None:
        entrant = self._entrants[position]
        year = _number_from(text, FIRST_YEAR, clock.today().year)
        if year is None:
            self._refuse("bad-birth-year", Phrase("Write the year of birth in full, such as 2012."), line)
        elif year and entrant.birth_year not in (0, year):
            phrase = Phrase("{name} was given another year of birth in an earlier game.", name=entrant.name)
            self._refuse("two-birth-years", phrase, line)
        elif year:
            self._entrants[position] = entrant._replace(birth_year=year)


def _number_from(text: str, least: int, most: int) -> int | None:
    """0 for an empty text, and None for a wrong one."""
    digits = unicodedata.normalize("NFKC", text)
    if not digits:
        return 0
    if digits.isdecimal() and least <= int(digits) <= most:
        return int(digits)
    return None
