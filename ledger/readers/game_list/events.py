"""Listed games gathered into events, each with its own entrants."""

from itertools import pairwise

import numpy as np

from ledger.readers.context import quoted
from ledger.readers.fields import people as particulars
from ledger.readers.fields.days import NO_DATE, meanings, span
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import Games, numbered, read_dates, read_event_names, read_pairings
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import NOBODY, Array, Entrant, Report
from ledger.results import HALF_POINTS, LAST_PLAYED, Result

_LONGEST_BREAK = 180  # Days. After a longer one, the same name is a new event.
_UNNAMED = -2
_NO_NAMES = frozenset(("", "?", "-", "nn", "n.n.", "n.n", "#n/a", "#ref!", "#name?", "#value!"))
_SIDES = ("white", "black")


def read_events(games: Games) -> list[Report]:
    if not games.lines:
        return []
    pairings = read_pairings(games)
    days = read_dates(games, pairings["result"])
    pairings["day"] = np.maximum(days, 0)
    people = _read_people(games, pairings)
    is_moved = pairings["white"] < 0  # The player with a bye stands as White, whatever the file has.
    is_kept = _settle_byes(games, pairings)
    events, names = read_event_names(games)
    if (days < 0).any():
        return []
    announced = games.read("event_date", lambda text: meanings(text).get("", 0))
    days = np.where(days > 0, days, announced)
    if games.context.options.date and days.any():
        days[(days == 0) & (pairings["result"] <= LAST_PLAYED)] = games.context.options.date.toordinal()

    event_numbers = _split_at_breaks(events, days, np.array([bool(name) for name in names]))
    order = np.argsort(event_numbers, kind="stable")
    _warn_of_copies(games, pairings, event_numbers)
    entrants = _entrants(games, people, pairings, order[is_kept.take(order)], event_numbers, is_moved)
    reports = []
    for rows, players in zip(
        np.split(order, np.diff(event_numbers.take(order)).nonzero()[0] + 1), entrants, strict=True
    ):
        kept, name = rows[is_kept.take(rows)], names[events[rows[0]]]
        if not len(kept):
            continue
        own, first = pairings.take(kept), int(kept[0])
        dates = span(set(days.take(rows).tolist()), games.context)
        if not dates:
            if (own["result"] <= LAST_PLAYED).any() or not days.any():
                games.problem(first, "date", f"the games{f' of {quoted(name)}' * bool(name)} have no date: {NO_DATE}")
            continue
        start, end, has_own_dates = dates
        if name and 0 < start - announced[first] <= _LONGEST_BREAK:
            start = int(announced[first])  # The file holds only the later rounds.
            games.context.assume("start taken from EventDate")
        report = Report(games.context.reading.file, name, start, end, players, own)
        report.has_own_dates = has_own_dates
        if name:
            report.time_control, report.place = (_shown(games.cell(first, key)) for key in ("time_control", "place"))
        reports.append(report)
    return reports


def _shown(text: str) -> str:
    return text.strip(" ?-")[:LONGEST_TEXT]


def _split_at_breaks(events: Array, days: Array, is_named: Array) -> Array:
    """Numbers the events anew, with a name that comes back after a long break as another. Undated games go last."""
    order = np.lexsort((days, days == 0, events))
    events, days = events.take(order), days.take(order)
    is_new = (np.diff(events) != 0) | ((np.diff(days) > _LONGEST_BREAK) & is_named.take(events[1:]))
    event_numbers = np.zeros(len(order), np.intp)
    event_numbers[order[1:]] = is_new.cumsum()
    return event_numbers


def _read_people(games: Games, pairings: Array) -> list[Entrant]:
    """Everyone in the file, and each pairing's places in that list."""
    size, context = len(pairings), games.context
    details = [key for key in ("_id", "_fide_id") if any(side + key in games.cells for side in _SIDES)]
    columns = {key: _both_sides(games, key) for key in ("", *details)}
    numbers, _, firsts = numbered(zip(*columns.values(), strict=True) if details else columns[""])
    people: dict[tuple[str, str, int], int] = {}
    places = []
    for at in firsts.tolist():
        row, side = at % size, _SIDES[at // size]
        name, own, fide = particulars.typed(columns[""][at]), "", 0
        if games.is_pgn and details:
            own, fide = particulars.report_id(columns["_fide_id"][at].strip(), context, games.lines[row])
        elif details and context.options.ids != "none":
            own, text = (
                particulars.own_id(particulars.typed(games.cell(row, f"{side}_id"))),
                games.cell(row, f"{side}_fide_id"),
            )
            fide = particulars.fide_id(text) or 0
            if particulars.fide_id(text) is None:
                games.warn(row, f"{side}_fide_id", f"{quoted(text)} is not a FIDE id, and was ignored")
        if len(name) > LONGEST_TEXT or len(own) > LONGEST_TEXT:
            games.problem(row, side, particulars.too_long(max(name, own, key=len)))
        if len(name) < 8 and plain(name) in _NO_NAMES:
            name = ""
        if particulars.is_dummy(name) and not fide:
            places.append(NOBODY)
        else:
            places.append(people.setdefault((name, own, fide), len(people)) if name or own or fide else _UNNAMED)
    pairings["white"], pairings["black"] = np.array(places).take(numbers).reshape(2, size)
    return [Entrant(name, 0, own, fide, may_be_id=not (games.is_pgn or own)) for name, own, fide in people]


def _settle_byes(games: Games, pairings: Array) -> Array:
    """Makes byes of the rows with one player. Returns the rows that are a pairing or a bye with points."""
    whites, blacks, results = pairings["white"], pairings["black"], pairings["result"]
    is_kept = np.ones(len(pairings), bool)
    for row in ((whites < 0) | (blacks < 0) | (results >= Result.FULL_BYE)).nonzero()[0].tolist():
        sides, result = (int(whites[row]), int(blacks[row])), Result(results[row])
        is_bye, colour = result >= Result.FULL_BYE, int(sides[0] < 0)
        points = HALF_POINTS[0 if is_bye else colour, result]
        if NOBODY in sides and not games.is_pgn and plain(games.cell(row, "result")) == "1":
            points = 2  # Beside a bye it is the player's point, whichever column they stand in.
        if min(sides) >= 0:
            games.problem(row, "result", "a bye has no opponent: remove one player, or write +/- for a forfeit")
        elif result.is_played and NOBODY not in sides:
            side = _SIDES[sides.index(_UNNAMED)]
            games.problem(row, side, f'this game has no {side} player: add the name, or write "bye" in its place')
        is_kept[row] = min(sides) < 0 <= max(sides) and points > 0
        whites[row], blacks[row], pairings["colours"][row] = max(sides), NOBODY, False
        results[row] = Result.FULL_BYE if points == 2 else Result.HALF_BYE
    return is_kept


def _warn_of_copies(games: Games, pairings: Array, event_numbers: Array) -> None:
    """A pair may play twice in a night, but hardly twice in one round with the same colours and result."""
    rows = np.flatnonzero((pairings["round"] > 0) & (pairings["result"] <= LAST_PLAYED))
    if games.is_pgn or not len(rows):  # There the moves tell.
        return
    keys = np.array([event_numbers, *(pairings[key] for key in ("round", "day", "white", "black", "result"))])[:, rows]
    order = np.lexsort(keys)
    for at in np.flatnonzero(~np.diff(keys[:, order]).any(axis=0)).tolist():
        first, copy = rows[order[at : at + 2]].tolist()
        message = f"this game is the same as the one on line {games.lines[first]}, round and all, and both count"
        games.warn(copy, "result", f"{message}. If it is a copy, delete the row and add --remove-missing")


def _entrants(
    games: Games, people: list[Entrant], pairings: Array, rows: Array, event_numbers: Array, is_moved: Array
) -> list[list[Entrant]]:
    """Each event's players, with what their first game says of them. `rows` are in order, and renumbered to match."""
    sides = np.column_stack((pairings["white"].take(rows), pairings["black"].take(rows))).ravel()
    seats = np.flatnonzero(sides != NOBODY)
    owners = event_numbers.take(rows).take(seats // 2)
    _, firsts, found = np.unique(owners * len(people) + sides.take(seats), return_index=True, return_inverse=True)
    places, firsts = firsts.argsort().argsort(), np.sort(firsts)
    edges = np.searchsorted(owners.take(firsts), np.arange(event_numbers.max() + 2))
    firsts = seats.take(firsts)
    known = list(map(people.__getitem__, sides.take(firsts).tolist()))
    sides[seats] = places.take(found) - edges.take(owners)
    pairings["white"][rows], pairings["black"][rows] = sides.reshape(-1, 2).T
    first_rows = rows.take(firsts // 2)
    cells = (first_rows + len(pairings) * (firsts % 2 | is_moved.take(first_rows))).tolist()
    ratings, titles = (map(_both_sides(games, detail).__getitem__, cells) for detail in ("_rating", "_title"))
    lines = map(games.lines.__getitem__, first_rows.tolist())
    entrants = [
        tuple.__new__(Entrant, (who.name, line, who.id, who.fide_id, 0, rating or 0, "", "", title[:10], who.may_be_id))
        for who, line, rating, title in zip(
            known, lines, map(particulars.rating, ratings), map(particulars.title, titles), strict=True
        )
    ]
    return [entrants[start:end] for start, end in pairwise(edges.tolist())]


def _both_sides(games: Games, detail: str) -> list[str]:
    """White's cells, then Black's."""
    blank = [""] * len(games.lines)
    return [*games.cells.get(f"white{detail}", blank), *games.cells.get(f"black{detail}", blank)]
