"""Time controls, coded or in prose, as thinking time."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ledger.array_types import Pairings
from ledger.messages import Blank, Phrase, Problem, SetOption
from ledger.readers.context import Context, quoted
from ledger.readers.files.text import plain
from ledger.records import NO_SPEED, Speed


class TimeControl(NamedTuple):
    """The fields of a pairing that describe its clock."""

    speed: int = NO_SPEED
    seconds: int = 0
    first_moves: int = 0
    unequal: bool = False

    def apply_to(self, pairings: Pairings) -> None:
        for name, value in zip(self._fields, self, strict=True):
            pairings[name] = value


class _Period(NamedTuple):
    moves: int  # 0 for the rest of the game.
    seconds: float
    increment: float


GIVE_SPEED = SetOption(Phrase("Say whether it is standard, rapid or blitz"), speed=Blank("SPEED"))
_SPEEDS = {
    Speed.STANDARD: re.compile(
        r"standar|estándar|\bstd\b|classi|cl[aá]sic|klassi|\bslow|long ?play|スタンダード|クラシ|標準"
    ),
    Speed.RAPID: re.compile(r"r[aá]pid|schnell|semi.?lampo|quick ?play(?! finish)|\bactive|ラピッド|快速"),
    Speed.BLITZ: re.compile(r"blitz|(?<!semi)(?<!semi.)lampo|snelschaak|ブリッツ|\bбл[иі]ц"),
}
# Too loose to set a speed by, but reason enough to ask.
_FAST_HINTS = re.compile(
    r"\b(?:lightning|bullet|allegro|armageddon|rel[aá]mpago|[eé]clair|speed ?chess)\b"
    r"|szybki|błyskawicz|blesk|blixt|snabb|\blyn(?:sjakk|skak)?\b|hurtig|pikashak|nopea|villám"
    r"|h[ıi]zl[ıi]|y[ıi]ld[ıi]r[ıi]m|snelschaken|brzopotez|ubrzan|fulger|\bbli[cț]\b|kilat|cepat"
    r"|рапид|рапід|быстры|швидк|μπλιτς|早指し|ライトニング|ブレット|快棋|속기|래피드|블리츠"
    r"|(?<![0-9.:])(?:[1-9]|[1-5][05])[ -]?(?:min(?:ute[ns]?|utos?|s)?\b|分)(?! ?(?:per|a|/) ?move)"
    r"|\b(?:three|five|ten|fifteen)[ -]minutes?\b|\bg/[1-5]?[05]\b"
    r"|(?<![0-9.:])(?:3|5|10|15|25) ?[+|] ?(?:0|2|3|5|10)(?![0-9])"
)
_SPEED_NAMES = frozenset(
    ("standard", "classical", "rapid", "rapidplay", "blitz", "スタンダード", "ラピッド", "ブリッツ")
)
_PLAIN_CLOCK = re.compile(r"(?<![0-9:.+-])[0-9]{1,4} ?(?:m\w*|分|')? ?[+|] ?[0-9]{1,2}(?![0-9:])|^g/[0-9]")
_NOT_GIVEN = ("", "?", "-", "*", "n/a", "none", "unknown")
_CODED = re.compile(r"(?:([0-9]{1,3})/)?([0-9]{1,6})(?:\+([0-9]{1,4}))?")
_UNITS = {
    "hours": r"h|hrs?|hours?|horas?|heures?|ore|std|stunden?|uur|時間",
    "moves": r"moves?|mvs?|mm|z[uü]gen?|jugadas|movimientos|mov|coups|mosse|zetten|lances|手|ход\w*",
    "seconds": r"s|se[ckg]\w*|\"|''|秒|сек\w*",
    "minutes": r"m|mn|min\w*|'|分|мин\w*",
}
_AMOUNT = re.compile(
    r" *+(?P<sign>\+|plus|,|;)?[^0-9+,;]*?(?P<number>[0-9]+(?:\.[0-9]+)?) ?-?(?:"
    + "|".join(rf"(?P<{unit}>{words})" for unit, words in _UNITS.items())
    + r"|)(?![a-zа-я])"
)
_FROM_MOVE = re.compile(
    r"(?:from|starting (?:at|on|with)|ab|desde|partir d[eu]|dalla|vanaf) (?:the |dem |la |el )?"
    r"(?:(?:move|zug|jugada|movimiento|coup|mossa|zet) ?(?:no\.? ?)?([0-9]+)|([0-9]+)"
    r"(?:st|th|er|\.)? (?:move|zug|coup))"
)


def named_speed(text: str) -> int:
    named = [speed for speed, words in _SPEEDS.items() if words.search(plain(text))]
    return named[0] if len(named) == 1 else NO_SPEED


def sounds_fast(event_name: str) -> bool:
    """Whether the name suggests rapid or blitz, even if it does not say which."""
    name = plain(event_name)
    return any(words.search(name) for words in (_SPEEDS[Speed.RAPID], _SPEEDS[Speed.BLITZ], _FAST_HINTS))


def is_surely_clock(text: str) -> bool:
    """Whether it is a time control or a speed, under whatever heading it stands."""
    text = plain(text)
    if text in _SPEED_NAMES:
        return True
    return _PLAIN_CLOCK.search(text) is not None and parse_time_control(text) is not None


def not_a_speed(shown: str) -> Problem:
    return Problem("not-a-speed", Phrase("{text} is not a speed: write standard, rapid or blitz", text=shown))


@lru_cache(maxsize=1024)
def parse_time_control(text: str, moves: int = 60, in_seconds: bool = False) -> TimeControl | None:
    """None if it cannot be read. `in_seconds` is for PGN and TRF's 222, where 60+0 is one minute and not an hour."""
    text = plain(text)
    if text in _NOT_GIVEN:
        return TimeControl()
    if len(text) > 300:
        return None
    sides = re.fullmatch(r"w([0-9/+:]+)-b([0-9/+:]+)", text) or re.search(r"white(.*[0-9].*)black(.*[0-9].*)", text)
    if sides:
        white = parse_time_control(sides[1], moves, in_seconds)
        black = parse_time_control(sides[2], moves, in_seconds)
        if white is None or black is None:
            return None
        return min(white, black)._replace(unequal=white != black)
    periods = _coded_periods(text)
    if periods and in_seconds:
        return None if _is_surely_minutes(periods[0]) else _clock(periods, moves, NO_SPEED)
    if periods and _is_surely_seconds(periods[0]):
        return _clock(periods, moves, NO_SPEED)
    return _parse_prose(text, moves)


def _is_surely_minutes(period: _Period) -> bool:
    """90+30: PGN's standard says seconds, but nobody plays that."""
    return 0 < period.seconds < 15 or (0 < period.seconds <= 120 and period.increment >= 10)


def _is_surely_seconds(period: _Period) -> bool:
    """5400+30, or 180+2."""
    return period.seconds > 240 or (period.seconds == 180 and 0 < period.increment < 5)


def read_time_control(text: str, context: Context, in_seconds: bool = False) -> TimeControl | Problem:
    """The clock, or what is wrong with it. If the user gave the speed, it need not be readable."""
    clock = parse_time_control(text, context.options.thinking_moves, in_seconds)
    if clock is None and context.options.speed is None:
        phrase = Phrase("the time control {text} is not clear", text=quoted(text))
        return Problem("unclear-time-control", phrase, remedies=[GIVE_SPEED])
    return clock or TimeControl()


def _coded_periods(text: str) -> list[_Period]:
    """From "40/5400+30:1800+30". Empty if the text is not in that form."""
    periods = []
    for part in text.replace(" ", "").split(":"):
        match = _CODED.fullmatch(part)
        if not match:
            return []
        moves, seconds, increment = map(int, match.groups("0"))
        periods.append(_Period(moves, seconds, increment))
    return periods if all(period.moves for period in periods[:-1]) else []


def _clock(periods: list[_Period], moves: int, speed: int, moves_without_increment: int = 0) -> TimeControl | None:
    """Adds up the time that a player gets for this many moves."""
    seconds = 0.0
    moves_made = 0
    for number, period in enumerate(periods, 1):
        end = moves
        if period.moves and number < len(periods):
            end = min(moves_made + period.moves, moves)
        moves_with_increment = max(0, end - max(moves_made, moves_without_increment))
        seconds += period.seconds + period.increment * moves_with_increment
        moves_made = end
        if moves_made >= moves:
            break
    return TimeControl(speed, round(seconds), periods[0].moves) if 0 < seconds <= 86_400 else None


def _moves_and_time(match: re.Match[str]) -> str:
    moves = int(match[1])
    time = float(match[2])
    if moves >= 60 and 20 <= time < 60:  # 90/40
        return f"{time:g} moves {moves} min "
    return f"{moves} moves {time:g} {'h' if time <= 3 else 'min'} "


def _hours_and_minutes(match: re.Match[str]) -> str:
    return f"{int(match[1]) * 60 + int(match[2])} min "


def _rest_of_game(match: re.Match[str]) -> str:
    return f"{match[1]} {'h' if match[1] == '1' else 'min'} "


def _spelled_out(text: str) -> str:
    """Shorthand rewritten so that its numbers have units."""
    text = re.sub(r"(?<=[0-9]),(?=5 ?(?:h|std))", ".", text)
    text = re.sub(r"\b(?:19|20)[0-9]{2}\b|\b2 ?[x×] ?(?=[0-9])|(?<![0-9])1 ?(?:手|move\b)", " ", text)
    text = re.sub(
        r"\b([0-4])(?::|h ?| ?(?:hours?|hrs?) (?:and )?(?=[0-9]+ ?min))([0-5][0-9])(?::00)?(?![0-9])(?! ?(?:s|\"|''))"
        r"(?: ?(?:min\w*|hours?|hrs?|h\b))?",
        _hours_and_minutes,
        text,
    )
    text = re.sub(r"([0-9])時間([0-9]+)分", _hours_and_minutes, text)
    text = re.sub(
        r"(?:move|zug|jugada|coup) ([2-6][0-9])\b(?! ?(?:min|se|'|\"))|([2-6][0-9])th move", r"\1\2 moves", text
    )
    text = re.sub(r"\b(?:d|delay|inc|increment)[ /:]*([0-9]+)\b(?! ?[a-z'\"])", r"+\1 s", text)
    text = re.sub(r"\b(?:sd|g|rest)/? ?([0-9]+)\b(?! ?[mh'])", _rest_of_game, text)
    text = re.sub(r"(min\w*|'|h) ?[/x] ?([2-6][0-9])\b(?! ?(?:min|s|\"|'|mo|mv|z|j|c))", r"\1 \2 moves", text)
    text = re.sub(r"\b([2-6][0-9]) ?(?:/|in) ?(?=[0-9.]+ ?(?:min|h|'))", r"\1 moves ", text)
    text = re.sub(r"\b([0-9]{2,3}) ?/ ?([2-6][0-9]) ?(?=mo|mv|z)", r"\1 min \2 ", text)
    text = re.sub(r"\b([2-9][0-9]|1[0-9]{2})(?:/| in )([0-9]+(?:\.5)?)\b", _moves_and_time, text)
    return re.sub(r"(?<=['a-z])x(?=[0-9])", " ", text).replace("|", "+")


@dataclass
class _Amounts:
    """The numbers in a time control, by what they count."""

    minutes: list[float] = field(default_factory=list)
    increments: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    has_stray_number: bool = False

    def periods(self) -> list[_Period]:
        """Empty unless the numbers make exactly one time control."""
        if self.has_stray_number or len(self.minutes) != len(self.moves) + 1 or len(set(self.increments)) > 1:
            return []
        if not all(0 < count < 200 for count in self.moves) or max(self.minutes + self.increments) > 300:
            return []
        increment = max(self.increments, default=0)
        pairs = zip([*self.moves, 0], self.minutes, strict=True)
        return [_Period(int(count), minutes * 60, increment) for count, minutes in pairs]


def _amounts_in(text: str) -> _Amounts:
    amounts = _Amounts()
    by_unit = {"minutes": amounts.minutes, "seconds": amounts.increments, "moves": amounts.moves}
    matches = list(_AMOUNT.finditer(_spelled_out(_FROM_MOVE.sub(" ", text))))
    # A number without a unit is a time only among other numbers, or with no other words: not in "Group 2".
    may_be_time = len(matches) > 1 or not re.search(r"[^\W\d]", _without_speed(text))
    for match in matches:
        number = float(match["number"])
        unit = match.lastgroup or ""
        opens_period = len(amounts.moves) >= len(amounts.minutes)
        opens_period &= match["sign"] in (",", ";") or match is not matches[-1]
        if unit == "hours":
            amounts.minutes.append(number * 60)
        elif unit in by_unit:
            by_unit[unit].append(number)
        elif not amounts.minutes or opens_period:
            if may_be_time and not amounts.has_stray_number:
                amounts.minutes.append(number)
            else:
                amounts.has_stray_number = True
        elif match["sign"] in ("+", "plus") and not amounts.increments:
            amounts.increments.append(number)
        else:
            amounts.has_stray_number = True
    return amounts


def _parse_prose(text: str, moves: int) -> TimeControl | None:
    """If the numbers do not add up, the words or the first period may still show the speed."""
    speed = named_speed(re.sub(r"[0-9] ?std", "", text))  # German hours.
    amounts = _amounts_in(text)
    if periods := amounts.periods():
        from_move = _FROM_MOVE.search(text)
        moves_without_increment = int(from_move[1] or from_move[2]) - 1 if from_move else 0
        if clock := _clock(periods, moves, speed, moves_without_increment):
            return clock
    if speed == NO_SPEED and amounts.minutes and 60 <= amounts.minutes[0] <= 240:
        speed = Speed.STANDARD
    return None if speed == NO_SPEED else TimeControl(speed)


def _without_speed(text: str) -> str:
    return " ".join(word for word in text.split() if named_speed(word) == NO_SPEED)
