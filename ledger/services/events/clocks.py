"""Correcting the speed or the time control of stored games."""

from ledger.array_types import Games
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem
from ledger.records import NO_SPEED, Speed
from ledger.rules.games import Mark, set_mark, speeds_of
from ledger.rules.settings import Rules


def set_clock(rules: Rules, games: Games, speed: Speed | None, time_control: str | None) -> None:
    """None leaves a thing as it is. As in an import, a speed that is given overrides that of the time control."""
    if time_control is not None:
        _set_time_control(rules, games, time_control)
    elif speed is not None:
        _drop_time_controls(games, speed)
    if speed is not None:
        games["speed"] = speed


def _set_time_control(rules: Rules, games: Games, text: str) -> None:
    from ledger.readers import parse_time_control

    clock = parse_time_control(text, rules.thinking_moves)
    if clock is None:
        phrase = Phrase('"{text}" is not a time control: write minutes and increment, such as 90+30', text=text)
        raise LedgerError(Problem("not-a-time-control", phrase))
    games["seconds"] = clock.seconds
    games["first_moves"] = clock.first_moves
    set_mark(games, Mark.UNEQUAL_CLOCKS, clock.unequal)
    if clock.speed != NO_SPEED:
        games["speed"] = clock.speed
    elif clock.seconds:
        games["speed"] = speeds_of(games["seconds"], rules)


def _drop_time_controls(games: Games, speed: Speed) -> None:
    """Those that said another speed."""
    differs = games["speed"] != speed
    games["seconds"][differs] = 0
    games["first_moves"][differs] = 0
