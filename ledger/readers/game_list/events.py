"""Listed games gathered into a report for each event."""

import numpy as np

from ledger.array_types import Days, Mask, Numbers, Pairings, Positions
from ledger.dates import Day
from ledger.messages import Phrase, Problem
from ledger.readers.context import quoted
from ledger.readers.fields import people
from ledger.readers.fields.days import GIVE_DATE, certain_day, event_dates
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells, numbered
from ledger.readers.game_list.pairings import note_double_losses, read_dates, read_pairings
from ledger.readers.game_list.players import entrants_by_event, read_players, settle_byes
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import Report
from ledger.results import LAST_PLAYED

_LONGEST_BREAK = 180  # Days. After a longer one, the same name is a new event.


def read_events(games: GameCells) -> list[Report]:
    if not games.lines:
        return []
    pairings = read_pairings(games)
    own_days = read_dates(games, pairings["result"])
    players = read_players(games, pairings)
    is_swapped = pairings["white"] < 0
    is_kept = settle_byes(games, pairings)
    note_double_losses(games, pairings)
    name_numbers, names = _read_event_names(games)
    if own_days is None:
        return []
    pairings["day"] = own_days
    announced_days = games.read("event_date", certain_day)
    days = _filled_days(games, pairings, announced_days)

    events = _split_at_breaks(name_numbers, days, is_named=np.array([bool(name) for name in names]))
    order = np.argsort(events, kind="stable")
    entrants = entrants_by_event(games, players, pairings, order[is_kept.take(order)], events, is_swapped)
    rows_by_event = np.split(order, np.flatnonzero(np.diff(events.take(order))) + 1)
    reports = []
    for rows, event_entrants in zip(rows_by_event, entrants, strict=True):
        kept = rows[is_kept.take(rows)]
        if not len(kept):
            continue
        first = int(kept[0])
        name = names[name_numbers[first]]
        announced_end = certain_day(games.cell(first, "event_end"))
        dates = event_dates({*days.take(rows).tolist(), announced_end}, games.context)
        if dates:
            file = games.context.reading.file
            report = Report(file, name, dates.start, dates.end, event_entrants, pairings.take(kept))
            report.has_own_dates = dates.are_own
            if "sheet" in games.cells:
                report.sheets = [games.cell(row, "sheet") for row in kept.tolist()]
            _add_details(report, games, first, int(announced_days[first]))
            reports.append(report)
        elif (pairings["result"].take(kept) <= LAST_PLAYED).any() or not days.any():
            games.refuse(_no_date(name), first, "date")
    games.context.reading.left_out += len(pairings) - sum(len(report.pairings) for report in reports)
    return reports


def _read_event_names(games: GameCells) -> tuple[Positions, list[str]]:
    """Each game's position in the names. Only case, width and spaces are ignored: "1700+" is not "1700-"."""
    if games.context.options.event:
        return np.zeros(len(games.lines), np.intp), [games.context.options.event]
    spelling_numbers, texts, first_rows = games.distinct("event")
    spellings = ["" if text.strip() in ("?", "-") else people.typed(text).replace("\n", " ") for text in texts]
    for spelling, row in zip(spellings, first_rows.tolist(), strict=True):
        if len(spelling) > LONGEST_TEXT:
            games.refuse(people.too_long(spelling), row, "event")
    name_numbers, _, first_spellings = numbered(plain(spelling).replace(" ", "") for spelling in spellings)
    return name_numbers.take(spelling_numbers), [spellings[first] for first in first_spellings.tolist()]


def _filled_days(games: GameCells, pairings: Pairings, announced_days: Days) -> Days:
    """A game with no date counts on its event's, or else on the one that the user gave."""
    days = np.where(pairings["day"] > 0, pairings["day"], announced_days)
    given = games.context.options.date
    if given and days.any():
        days[(days == 0) & (pairings["result"] <= LAST_PLAYED)] = given.toordinal()
    return days


def _split_at_breaks(name_numbers: Positions, days: Days, is_named: Mask) -> Numbers:
    """Each game's event. A name that comes back after a long break is another, and undated games join the last."""
    order = np.lexsort((days, days == 0, name_numbers))
    sorted_names = name_numbers.take(order)
    has_new_name = np.diff(sorted_names) != 0
    follows_break = (np.diff(days.take(order)) > _LONGEST_BREAK) & is_named.take(sorted_names[1:])
    events = np.zeros(len(order), np.intp)
    events[order[1:]] = (has_new_name | follows_break).cumsum()
    return events


def _add_details(report: Report, games: GameCells, first_row: int, announced_start: Day) -> None:
    """What an event's first game says about it. Casual games share nothing."""
    if not report.name:
        return
    if 0 < report.start - announced_start <= _LONGEST_BREAK:
        report.start = announced_start  # The file holds only the later rounds.
        games.context.assume("start-from-event-date", Phrase("start taken from EventDate"))
    report.time_control = games.cell(first_row, "time_control").strip(" ?-")[:LONGEST_TEXT]
    report.place = games.cell(first_row, "place").strip(" ?-")[:LONGEST_TEXT]


def _no_date(event: str) -> Problem:
    if event:
        phrase = Phrase("the games of {event} have no date", event=quoted(event))
    else:
        phrase = Phrase("the games have no date")
    return Problem("no-date", phrase, remedies=[GIVE_DATE])
