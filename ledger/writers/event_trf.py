"""An event as a FIDE tournament report (TRF16)."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ledger.errors import LedgerError
from ledger.language import speaking
from ledger.messages import Phrase, Problem
from ledger.views.crosstable import is_played
from ledger.views.records import CrosstableRow, EventResults, GameLine
from ledger.writers.text_table import one_line

_MOST_PLAYERS = 9999
_FIRST_ROUND_AT = 89  # Characters before the first round's cell.
_ABSENT = "  0000 - Z"

# TRF's letters for a loss, a draw and a win.
_RATED = "0=1"
_NOT_RATED = "LDW"
_FORFEIT = "-=+"
_BYE = "ZHF"


class Particulars(NamedTuple):
    sex: str
    title: str
    federation: str
    fide_id: int
    birth_year: int  # 0 unless birth years were asked for.


def event_as_trf(event: EventResults, particulars: Mapping[str, Particulars]) -> bytes:
    if len(event.players) > _MOST_PLAYERS:
        phrase = Phrase(
            "A TRF file holds at most {most} players, and this event has {count}",
            most=_MOST_PLAYERS,
            count=len(event.players),
        )
        raise LedgerError(Problem("too-many-for-trf", phrase))
    seeded = sorted(event.players, key=lambda row: (-(row.rating or 0), row.player.name, row.player.id))
    start_numbers = {row.player.id: number for number, row in enumerate(seeded, 1)}
    round_of = _rounds(event)
    rounds = range(1, max(round_of.values(), default=0) + 1)

    lines = _header_lines(event)
    dates = _round_dates(event, round_of, rounds)
    if any(dates):
        lines.append("132".ljust(_FIRST_ROUND_AT) + "".join(f"  {date:8}" for date in dates))
    for row in seeded:
        cells = {round_of[game.game]: _cell(game, start_numbers) for game in row.games}
        games = "".join(cells.get(number, _ABSENT) for number in rounds)
        lines.append(_player_part(row, start_numbers[row.player.id], particulars[row.player.id]) + games)
    return "".join(f"{line}\r\n" for line in lines).encode()


def _rounds(event: EventResults) -> dict[str, int]:
    """Each game's column: its round or, if it has none or a player is busy then, the next that is free for both."""
    games: dict[str, GameLine] = {}
    players_of: dict[str, list[str]] = defaultdict(list)
    for row in event.players:
        for game in row.games:
            games.setdefault(game.game, game)
            players_of[game.game].append(row.player.id)

    last_round: dict[str, int] = defaultdict(int)
    round_of = {}
    for game in sorted(games.values(), key=_order_of_play):
        players = players_of[game.game]
        first_free = max(last_round[player] for player in players) + 1
        round_of[game.game] = max(game.round or 1, first_free)
        for player in players:
            last_round[player] = round_of[game.game]
    return round_of


def _order_of_play(game: GameLine) -> tuple[int, str, int]:
    _, number = game.game.split(".")
    return game.round or 0, game.date, int(number)


def _header_lines(event: EventResults) -> list[str]:
    rated = [row for row in event.players if row.rating]
    with speaking("en"):  # An exported file is the same whoever writes it.
        name = str(event.name)
    fields = {
        "012": name,
        "022": event.place,
        "042": event.start.replace("-", "/"),
        "052": event.end.replace("-", "/"),
        "062": str(len(event.players)),
        "072": str(len(rated)),
        "122": event.time_control or event.speed.capitalize(),
    }
    return [f"{code} {one_line(text)}" for code, text in fields.items() if text]


def _round_dates(event: EventResults, round_of: Mapping[str, int], rounds: range) -> list[str]:
    """YY/MM/DD for a round whose games all have the same date of their own, and otherwise blank."""
    dates: dict[int, set[str]] = defaultdict(set)
    for row in event.players:
        for game in row.games:
            dates[round_of[game.game]].add(game.date[2:].replace("-", "/") if game.has_own_date else "")
    return [min(dates[number]) if len(dates[number]) == 1 else "" for number in rounds]


def _player_part(row: CrosstableRow, start_number: int, player: Particulars) -> str:
    """A player's line, up to the rounds."""
    sex = {"M": "m", "F": "w"}.get(player.sex, " ")
    name = one_line(row.player.name or row.player.id)
    born = f"{player.birth_year}/00/00" if player.birth_year else ""
    points = f"{row.points:4.1f}" if row.points < 100 else f"{row.points:4.0f}"
    return (
        f"001 {start_number:4} {sex}{one_line(player.title):>3.3} {name:33.33} {row.rating or '':>4} "
        f"{one_line(player.federation):3.3} {player.fide_id or '':>11} {born:10} {points} {row.rank:4}"
    )


def _cell(game: GameLine, start_numbers: Mapping[str, int]) -> str:
    half_points = int(game.score * 2)
    if not game.opponent:
        return f"  0000 - {_BYE[half_points]}"
    if game.result == "*":
        result = " "
    elif game.result in ("+/-", "-/+", "-/-"):
        result = _FORFEIT[half_points]
    elif is_played(game) and game.verdict != "excluded":
        result = _RATED[half_points]
    else:
        result = _NOT_RATED[half_points]
    return f"  {start_numbers[game.opponent.id]:4} {game.colour[:1] or '-'} {result}"
