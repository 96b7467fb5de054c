"""A "Time" column, which may hold times of day or time controls, and a club's codes for speeds."""

import re
from collections.abc import Collection

from ledger.messages import Note, Phrase
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.days import meanings
from ledger.readers.fields.people import NOTHING
from ledger.readers.fields.time_controls import GIVE_SPEED, is_surely_clock, named_speed, parse_time_control
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout import contents
from ledger.readers.game_list.layout.header import GameTable
from ledger.readers.game_list.scoring.remarks import left_out_for
from ledger.readers.game_list.scoring.results import LEAVE_OUT
from ledger.records import NO_SPEED, Speed

_TIME_OF_DAY = re.compile(
    r"(?:午[前後] ?)?[0-2]?[0-9](?:[:.][0-5][0-9](?::[0-9.]+)?|(?= ?(?:[ap]\.?m|uhr|uur|時(?!間))))"
    r" ?(?:[ap]\.?m\.?|uhr|uur|h|時半?(?:[0-9]+分)?)?(?: ?[-~〜].*)?|(?:1[0-9]|2[0-3]|0?[6-9])h(?:[0-5][0-9])?"
    r"|(?:0[6-9]|1[0-9]|2[0-3])[0-5][05]|0\.[0-9]+|[ap]m|morning|afternoon|evening|午前|午後"
)
_MAY_BE_EITHER = re.compile(r"[0-9]{1,3}|0?[0-5]:[0-5][05](?::00)?")
_USUAL_MINUTES = re.compile(r"(?:3|5|10|15|20|25|30|45|60|90) ?(?:min\w*\.?|m|分|')")
_NO_SPEED = Choice("nothing", Phrase("It says nothing about the speed"))
_SPEEDS = [Choice(speed.text, speed.title) for speed in Speed]
_MOST_CODES = 20


def with_speeds_taught(games: GameCells) -> GameCells:
    """Leaves only speeds and time controls. A code that the user rules out takes its games with it."""
    notes: dict[int, Note] = {}
    for field in ("speed", "time_control"):
        codes = sorted(text for text in set(games.cells.get(field, ())) if _is_code(text, field))
        if len(codes) <= _MOST_CODES:
            for code in codes:
                notes |= _read_code(games, field, code)
    if "speed" in games.cells:
        _move_time_controls(games)
    return games.leave_out(notes)


def read_time_column(table: GameTable, games: GameCells, remarks: Collection[int]) -> None:
    """Whatever in it is no time of day becomes the time control."""
    cells = games.cells.pop("time", [])
    if "increment" in games.cells and "time_control" in games.cells:
        games.cells["time_control"] = list(map(_with_increment, games.cells["time_control"], games.cells["increment"]))
    if not cells or "time_control" in games.cells:
        return
    if "increment" in games.cells:
        cells = list(map(_with_increment, cells, games.cells["increment"]))
    texts = contents.filled([text for row, text in enumerate(cells) if row not in remarks] if remarks else cells)
    if any(_is_time_of_day(text) and not _MAY_BE_EITHER.fullmatch(plain(text)) for text in texts):
        texts = [text for text in texts if not (_is_time_of_day(text) or _MAY_BE_EITHER.fullmatch(plain(text)))]
    unsure = [text for text in texts if re.search("[0-9]", plain(text)) and not _is_usual_clock(text)]
    if unsure:
        unsure += [text for text in texts if _USUAL_MINUTES.fullmatch(plain(text))]
    clocks = set(texts).difference(unsure)
    if unsure and (any(map(is_surely_clock, clocks)) or _is_said_to_hold_clocks(table, unsure)):
        clocks.update(unsure)
    if clocks:
        table.columns["time_control"] = table.columns["time"]
        games.cells["time_control"] = [text if text.strip() in clocks else "" for text in cells]


def _with_increment(time: str, increment: str) -> str:
    has_both = time.strip() and re.search("[0-9]", plain(increment)) and "+" not in time
    return f"{time.strip()}+{increment.strip(' +')}" if has_both else time


def _is_usual_clock(text: str) -> bool:
    return is_surely_clock(text) or named_speed(text) != NO_SPEED or bool(_USUAL_MINUTES.fullmatch(plain(text)))


def _is_said_to_hold_clocks(table: GameTable, texts: list[str]) -> bool:
    """Other numbers may be how long the games took."""
    if table.header is None:
        return True
    answer = contents.ask_what_it_holds(table.sheet, table.header, table.columns["time"], texts, ["time_control"])
    return answer == "time_control"


def _is_time_of_day(text: str) -> bool:
    return _TIME_OF_DAY.fullmatch(plain(text)) is not None or (bool(meanings(text)) and not is_surely_clock(text))


def _is_code(text: str, field: str) -> bool:
    if plain(text) in NOTHING or named_speed(text) != NO_SPEED or len(text) > 30:
        return False
    if field == "speed":
        return not is_surely_clock(text)
    return parse_time_control(text) is None and (not re.search(r"[0-9]", plain(text)) or bool(meanings(text)))


def _read_code(games: GameCells, field: str, code: str) -> dict[int, Note]:
    """Puts the speed in the code's place. Returns the games to leave out."""
    rows = games.rows_with(field, code)
    if field == "time_control":
        rows = [row for row in rows if named_speed(games.cell(row, "speed")) == NO_SPEED]
    if not rows or games.context.options.speed is not None:
        return {}
    phrase = Phrase("which speed does {text} stand for?", text=quoted(code))
    answer = games.ask("unknown-speed", plain(code), phrase, [*_SPEEDS, _NO_SPEED, LEAVE_OUT], rows, [GIVE_SPEED])
    for row in rows:
        games.cells[field][row] = answer if named_speed(answer) != NO_SPEED else ""
    return dict.fromkeys(rows, left_out_for(code)) if answer == LEAVE_OUT.id else {}


def _move_time_controls(games: GameCells) -> None:
    """A speed column may hold "15+10"."""
    speeds = games.cells["speed"]
    for text in set(speeds):
        if named_speed(text) == NO_SPEED and is_surely_clock(text):
            time_controls = games.own_column("time_control")
            for row in games.rows_with("speed", text):
                time_controls[row] = time_controls[row] or text
                speeds[row] = ""
