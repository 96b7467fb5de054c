"""An event as a FIDE tournament report (TRF16)."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from ledger.errors import LedgerError
from ledger.views.crosstable import is_played
from ledger.views.records import EventResults, GameLine
from ledger.writers.text_table import one_line

_MOST_PLAYERS = 9999


class Particulars(NamedTuple):
    sex: str
    title: str
    federation: str
    fide_id: int
    birth_year: int  # 0 unless birth years were asked for.


def _rounds(report: EventResults) -> dict[str, int]:
    """Each game's column: its round or, if it has none or a player is busy then, the next that is free for both."""
    games: dict[str, tuple[GameLine, list[str]]] = {}
    for row in report.players:
        for line in row.games:
            games.setdefault(line.game, (line, []))[1].append(row.player.id)
    last: dict[str, int] = defaultdict(int)
    columns = {}
    for line, players in sorted(
        games.values(), key=lambda each: (each[0].round or 0, each[0].date, int(each[0].game.split(".")[1]))
    ):
        columns[line.game] = max(line.round or 1, *(last[each] + 1 for each in players))
        last.update(dict.fromkeys(players, columns[line.game]))
    return columns


def _cell(line: GameLine, numbers: Mapping[str, int]) -> str:
    points = int(line.score * 2)
    if not line.opponent:
        return f"  0000 - {'ZHF'[points]}"
    if line.result == "*":
        result = " "
    elif line.result in ("+/-", "-/+", "-/-"):
        result = "-=+"[points]
    else:  # W, D and L are results that are not to be rated.
        result = ("0=1" if is_played(line) and line.verdict != "excluded" else "LDW")[points]
    return f"  {numbers[line.opponent.id]:4} {line.colour[:1] or '-'} {result}"


def event_as_trf(report: EventResults, particulars: Mapping[str, Particulars]) -> bytes:
    if len(report.players) > _MOST_PLAYERS:
        raise LedgerError(f"A TRF file holds at most {_MOST_PLAYERS} players, and this event has {len(report.players)}")
    seeded = sorted(report.players, key=lambda row: (-(row.rating or 0), row.player.name, row.player.id))
    numbers, columns = {row.player.id: number for number, row in enumerate(seeded, 1)}, _rounds(report)
    rounds = range(1, max(columns.values(), default=0) + 1)
    days: dict[int, set[str]] = defaultdict(set)
    for line in (line for row in seeded for line in row.games):
        days[columns[line.game]].add(line.date if line.has_own_date else "")
    head = {
        "012": report.name,
        "022": report.place,
        "042": report.start.replace("-", "/"),
        "052": report.end.replace("-", "/"),
        "062": str(len(seeded)),
        "072": str(sum(bool(row.rating) for row in seeded)),
        "122": report.time_control or report.speed.capitalize(),
    }
    lines = [f"{code} {one_line(text)}" for code, text in head.items() if text]
    dates = [min(days[each])[2:].replace("-", "/") if len(days[each]) == 1 else "" for each in rounds]
    if any(dates):
        lines.append("132".ljust(89) + "".join(f"  {each:8}" for each in dates))
    for row in seeded:
        who, cells = particulars[row.player.id], {columns[line.game]: _cell(line, numbers) for line in row.games}
        sex, name = {"M": "m", "F": "w"}.get(who.sex, " "), one_line(row.player.name or row.player.id)
        born = f"{who.birth_year}/00/00" if who.birth_year else ""
        lines.append(
            f"001 {numbers[row.player.id]:4} {sex}{one_line(who.title):>3.3} {name:33.33} {row.rating or '':>4} "
            f"{one_line(who.federation):3.3} {who.fide_id or '':>11} {born:10} "
            f"{row.points:4.{int(row.points < 100)}f} {row.rank:4}"
            + "".join(cells.get(each, "  0000 - Z") for each in rounds)
        )
    return "".join(f"{line}\r\n" for line in lines).encode()
