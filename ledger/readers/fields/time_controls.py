"""Time controls, coded or in prose, as thinking time."""

import re
from functools import lru_cache
from typing import NamedTuple

from ledger.readers.context import Context, quoted
from ledger.readers.files.text import plain
from ledger.records import NO_SPEED, Speed


class TimeControl(NamedTuple):
    """The fields of a pairing that describe its clock."""

    speed: int = NO_SPEED
    seconds: int = 0
    first_moves: int = 0
    unequal: bool = False


class _Period(NamedTuple):
    moves: int  # 0 for the rest of the game.
    seconds: float
    increment: float


_SPEEDS = {
    Speed.STANDARD: re.compile(
        r"standar|estándar|\bstd\b|classi|cl[aá]sic|klassi|\bslow|long ?play|スタンダード|クラシ|標準"
    ),
    Speed.RAPID: re.compile(r"r[aá]pid|schnell|quick ?play(?! finish)|\bactive|ラピッド|快速"),
    Speed.BLITZ: re.compile(r"blitz|lampo|snelschaak|ブリッツ"),
}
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


@lru_cache(maxsize=1024)
def parse_time_control(text: str, moves: int = 60, in_seconds: bool = False) -> TimeControl | None:
    """None if it cannot be read. `in_seconds` is for PGN and TRF's 222, where 60+0 is one minute and not an hour."""
    text = plain(text)
    if text in _NOT_GIVEN:
        return TimeControl()
    if len(text) > 300:
        return None
    if sides := re.fullmatch(r"w([0-9/+:]+)-b([0-9/+:]+)", text) or re.search(
        r"white(.*[0-9].*)black(.*[0-9].*)", text
    ):
        white, black = (parse_time_control(side, moves, in_seconds) for side in sides.groups())
        return white and black and min(white, black)._replace(unequal=white != black)
    periods = _coded(text)
    if periods and in_seconds:
        _, base, increment = periods[0]
        if 0 < base < 15 or (0 < base <= 120 and increment >= 10):
            return None  # 90+30: the standard says seconds, but nobody plays that, so the writer meant minutes.
    elif not periods or not (periods[0].seconds > 240 or (periods[0].seconds == 180 and 0 < periods[0].increment < 5)):
        return _prose(text, moves)
    return _clock(periods, moves, NO_SPEED)


def read_time_control(text: str, context: Context, in_seconds: bool = False) -> TimeControl | str:
    """The clock, or what is wrong with it. With --speed it need not be readable."""
    clock = parse_time_control(text, context.options.thinking_moves, in_seconds)
    if clock is None and context.options.speed is None:
        return f"the time control {quoted(text)} is not clear: add --speed standard, rapid or blitz"
    return clock or TimeControl()


def _coded(text: str) -> list[_Period]:
    parts = [_CODED.fullmatch(part) for part in text.replace(" ", "").split(":")]
    periods = [_Period(*map(int, part.groups("0"))) for part in parts if part]
    return periods if len(periods) == len(parts) and all(period.moves for period in periods[:-1]) else []


def _clock(periods: list[_Period], moves: int, speed: int, without_increment: int = 0) -> TimeControl | None:
    seconds, made = 0.0, 0
    for at, period in enumerate(periods, 1):
        end = min(made + period.moves, moves) if period.moves and at < len(periods) else moves
        seconds += period.seconds + period.increment * max(0, end - max(made, without_increment))
        if (made := end) >= moves:
            break
    return TimeControl(speed, round(seconds), periods[0].moves) if 0 < seconds <= 86_400 else None


def _spelled_out(text: str) -> str:
    """Shorthand rewritten so that its numbers have units."""

    def moves_and_time(found: re.Match[str]) -> str:
        moves, time = int(found[1]), float(found[2])
        if moves >= 60 and 20 <= time < 60:  # 90/40
            return f"{time:g} moves {moves} min "
        return f"{moves} moves {time:g} {'h' if time <= 3 else 'min'} "

    text = re.sub(r"(?<=[0-9]),(?=5 ?(?:h|std))", ".", text)
    text = re.sub(r"\b(?:19|20)[0-9]{2}\b|\b2 ?[x×] ?(?=[0-9])|(?<![0-9])1 ?(?:手|move\b)", " ", text)
    text = re.sub(
        r"\b([0-4])(?::|h ?| ?(?:hours?|hrs?) (?:and )?(?=[0-9]+ ?min))([0-5][0-9])(?::00)?(?![0-9])(?! ?(?:s|\"|''))"
        r"(?: ?(?:min\w*|hours?|hrs?|h\b))?",
        lambda at: f"{int(at[1]) * 60 + int(at[2])} min ",
        text,
    )
    text = re.sub(r"([0-9])時間([0-9]+)分", lambda at: f"{int(at[1]) * 60 + int(at[2])} min ", text)
    text = re.sub(
        r"(?:move|zug|jugada|coup) ([2-6][0-9])\b(?! ?(?:min|se|'|\"))|([2-6][0-9])th move", r"\1\2 moves", text
    )
    text = re.sub(r"\b(?:d|delay|inc|increment)[ /:]*([0-9]+)\b(?! ?[a-z'\"])", r"+\1 s", text)
    text = re.sub(
        r"\b(?:sd|g|rest)/? ?([0-9]+)\b(?! ?[mh'])", lambda at: f"{at[1]} {'h' if at[1] == '1' else 'min'} ", text
    )
    text = re.sub(r"(min\w*|'|h) ?[/x] ?([2-6][0-9])\b(?! ?(?:min|s|\"|'|mo|mv|z|j|c))", r"\1 \2 moves", text)
    text = re.sub(r"\b([2-6][0-9]) ?(?:/|in) ?(?=[0-9.]+ ?(?:min|h|'))", r"\1 moves ", text)
    text = re.sub(r"\b([0-9]{2,3}) ?/ ?([2-6][0-9]) ?(?=mo|mv|z)", r"\1 min \2 ", text)
    text = re.sub(r"\b([2-9][0-9]|1[0-9]{2})(?:/| in )([0-9]+(?:\.5)?)\b", moves_and_time, text)
    return re.sub(r"(?<=['a-z])x(?=[0-9])", " ", text).replace("|", "+")


def _prose(text: str, moves: int) -> TimeControl | None:
    speed, since = named_speed(re.sub(r"[0-9] ?std", "", text)), _FROM_MOVE.search(text)
    found: dict[str, list[float]] = {"minutes": [], "seconds": [], "moves": []}
    times, increments, counts = found.values()
    is_exact = True
    amounts = list(_AMOUNT.finditer(_spelled_out(_FROM_MOVE.sub(" ", text))))
    for amount in amounts:
        number, unit = float(amount["number"]), amount.lastgroup or ""
        if unit == "hours":
            times.append(number * 60)
        elif unit in found:
            found[unit].append(number)
        elif not times or (len(counts) >= len(times) and (amount["sign"] in (",", ";") or amount is not amounts[-1])):
            times.append(number)
            # A number without a unit is a time only among other numbers: not in "Group 2".
            is_exact &= len(amounts) > 1 or not re.search(r"[^\W\d]", _without_speed(text))
            if not is_exact:
                times.pop()
        elif amount["sign"] in ("+", "plus") and not increments:
            increments.append(number)
        else:
            is_exact = False
    is_exact &= len(times) == len(counts) + 1 and len(set(increments)) <= 1
    is_exact &= all(0 < count < 200 for count in counts) and max(times + increments, default=0) <= 300
    if is_exact:
        increment = max(increments, default=0)
        periods = [_Period(int(count), time * 60, increment) for count, time in zip([*counts, 0], times, strict=True)]
        if clock := _clock(periods, moves, speed, int(since[1] or since[2]) - 1 if since else 0):
            return clock
    if speed == NO_SPEED and times and 60 <= times[0] <= 240:
        speed = Speed.STANDARD
    return None if speed == NO_SPEED else TimeControl(speed)


def _without_speed(text: str) -> str:
    return " ".join(word for word in text.split() if named_speed(word) == NO_SPEED)
