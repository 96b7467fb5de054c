"""Reports turned into the ledger's games, and the checks that need today's date or the ledger's rules."""

from collections import defaultdict

import numpy as np

from ledger import clock
from ledger.dates import Month, day_name, months_of
from ledger.errors import Problem
from ledger.records import NO_SPEED, PAIRING, Array, Report, Speed
from ledger.rules.arrays import joined
from ledger.rules.games import GAME, Mark, is_played, speeds_of
from ledger.services.events.save import name_list
from ledger.services.imports.kinship import Incoming
from ledger.services.state import LedgerState

MOST_GAMES_A_DAY = 4  # More, and the games are hardly standard.


def to_games(
    state: LedgerState, reports: list[Report], numbers: list[list[int]], speed: Speed | None, month: Month
) -> tuple[list[Incoming], list[Problem], dict[str, list[str]]]:
    """With the problems, and what was assumed for each file. One pass for all, as reports are many and small."""
    pairings = joined([report.pairings for report in reports], PAIRING)
    sizes = [len(report.pairings) for report in reports]
    owner = np.arange(len(reports)).repeat(sizes)
    # Each report's players stand behind a 0, which is where a bye's opponent, -1, points.
    players = np.array([number for found in numbers for number in (0, *found)], np.int32)
    offsets = np.cumsum([1, *(len(found) + 1 for found in numbers)])[:-1].repeat(sizes)
    games = np.zeros(len(pairings), GAME)
    games["white"], games["black"] = (
        players.take(offsets + pairings["white"]),
        players.take(offsets + pairings["black"]),
    )
    for key in ("result", "round", "day", "seconds", "first_moves"):
        games[key] = pairings[key]
    games["marks"] = ~pairings["colours"] * Mark.NO_COLOURS + pairings["unequal"] * Mark.UNEQUAL_CLOCKS
    is_named = pairings["list"] > 0
    name_list(games, is_named, pairings["list"][is_named])
    if month:
        name_list(games, slice(None), month)

    starts = np.array([report.start for report in reports], np.int32)
    is_undated = np.array([not report.has_own_dates for report in reports], bool)
    if is_undated.any():
        rows_only = np.array([not report.is_crosstable for report in reports], bool)
        games["day"] = np.where(is_undated[owner], (starts * rows_only)[owner], games["day"])
    stated = _stated_speeds(state, pairings, months_of(starts).repeat(sizes))
    games["speed"] = np.maximum(stated, 0) if speed is None else speed
    is_assumed = (stated == NO_SPEED) & (speed is None)

    problems = _problems(state, games, starts[owner], is_assumed & ~is_undated[owner], owner, reports, pairings["line"])
    notes: dict[str, list[str]] = defaultdict(list)
    for which, note in (
        (is_assumed, "no speed or time control is given, so the games are standard (--speed changes that)"),
        ((stated != NO_SPEED) & (stated != games["speed"]), "--speed overrides the speed or time control in the file"),
    ):
        for file in {reports[at].file for at in np.flatnonzero(np.bincount(owner[which & is_played(games)]))}:
            notes[file].append(note)
    has_speed = (np.bincount(owner[~is_assumed], minlength=len(reports)) > 0).tolist()
    edges = np.cumsum([0, *sizes]).tolist()
    lines = pairings["line"]
    incoming = [
        Incoming(report, games[start:end], lines[start:end], known)
        for report, start, end, known in zip(reports, edges, edges[1:], has_speed, strict=False)
    ]
    return incoming, problems, notes


def _stated_speeds(state: LedgerState, pairings: Array, months: Array) -> Array:
    speeds = pairings["speed"].copy()
    timed = (speeds == NO_SPEED) & (pairings["seconds"] > 0)
    for since, rules in state.rulebook.rule_sets:
        which = timed & (months >= since)
        speeds[which] = speeds_of(pairings["seconds"][which], rules)
    return speeds


def _problems(
    state: LedgerState,
    games: Array,
    starts: Array,
    is_assumed: Array,
    owner: Array,
    reports: list[Report],
    lines: Array,
) -> list[Problem]:
    def problem(at: int, message: str) -> Problem:
        return Problem(message, reports[owner[at]].file, int(lines[at]))

    problems, played = [], is_played(games)
    days = np.where(games["day"] > 0, games["day"], starts)
    for at in np.flatnonzero(played & (days > clock.today().toordinal())).tolist():
        problems.append(problem(at, f"a played game is dated {day_name(int(days[at]))}, after today. Correct the date"))
    white, black = state.kept(games["white"]), state.kept(games["black"])
    for at in np.flatnonzero(white == black).tolist():
        rolled = reports[owner[at]]
        pairing = rolled.pairings[at - np.searchsorted(owner, owner[at])]
        names = " and ".join(f'"{rolled.entrants[pairing[side]].name}"' for side in ("white", "black"))
        problems.append(problem(at, f"{names} are the same player, who cannot play both sides. Correct the name or id"))

    unsure = np.flatnonzero(is_assumed & played)
    if len(unsure):
        # With no dates of their own, an event's games are spread over its days.
        ends = np.array([report.end for report in reports])[owner[unsure]]
        length = np.tile(np.where(games["day"][unsure] > 0, 1, ends - starts[unsure] + 1), 2)
        files = np.unique([report.file for report in reports], return_inverse=True)[1][owner[unsure]]
        player_days = np.append(white[unsure], black[unsure]).astype(np.int64) << 20 | np.tile(days[unsure], 2)
        keys = player_days * (len(reports) + 1) + np.tile(files, 2)
        _, first, counts = np.unique(keys, return_index=True, return_counts=True)
        busy = unsure[first[counts > MOST_GAMES_A_DAY * length[first]] % len(unsure)]
        for at in {reports[owner[at]].file: at for at in sorted(busy.tolist(), reverse=True)}.values():
            message = (
                f"a player has more than {MOST_GAMES_A_DAY} games in a day ({day_name(int(days[at]))}), and no "
                "speed or time control is given. Add --speed standard, rapid or blitz"
            )
            problems.append(problem(at, message))
    return list(dict.fromkeys(problems))
