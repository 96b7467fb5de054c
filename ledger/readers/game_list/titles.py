"""What a sheet's name, its titles and its subtitles say about the games below them."""

import re
from bisect import bisect_right
from collections.abc import Collection
from typing import NamedTuple

from ledger.dates import day_name
from ledger.messages import Phrase, Problem
from ledger.readers.context import quoted
from ledger.readers.fields.days import certain_day, dates_in, read_days
from ledger.readers.fields.people import TOTAL
from ledger.readers.fields.sections import is_section_title
from ledger.readers.fields.title_clocks import clock_in, keep_hint_of_speed
from ledger.readers.fields.title_dates import day_without_year, days_of_play
from ledger.readers.fields.titles import COMPETITION, event_title, is_detail, round_title
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable

# A cup's later rounds have no number, and are not the last one that had.
_STAGE = re.compile(r"^\W*(?:(?:quarter|semi|viertel|halb|kwart|halve).?)?finale?s?\b|play.?off|決勝")


class _Title(NamedTuple):
    line: int  # 0 for the sheet's name.
    text: str
    round: str
    dates: list[str]
    clock: str


def fill_from_titles(table: GameTable, subtitles: list[Row], remarks: Collection[int], games: GameCells) -> None:
    """A game's own cells come first. `remarks` are the rows among the games that are none, by their position."""
    above = [_title(row, games, is_above=True) for row in [(0, [table.sheet.context.sheet]), *table.rows_above]]
    between = [_title(row, games, is_above=False) for row in subtitles]
    between = [title for title in between if title.line < games.lines[-1] and not TOTAL.match(plain(title.text))]
    has_own_dates = any(text.strip() for row, text in enumerate(games.cells.get("date", ())) if row not in remarks)
    if "round" not in games.cells:
        rounds = [title for title in above + between if title.round or _STAGE.search(plain(title.text))]
        if any(title.round for title in rounds):
            _fill(games, "round", {title.line: title.round for title in rounds})
    if not has_own_dates:
        _fill_dates(games, above, between)
    _fill_clocks(games, above, between)
    # A running log of club games has a title too, but is no event.
    is_event = "round" in games.cells or any(COMPETITION.search(plain(title.text)) for title in above[1:])
    is_event |= any(title.clock or (title.dates and not has_own_dates) for title in above[1:])
    if is_event and "event" not in games.cells and not games.context.options.event:
        games.cells["event"] = [_event_name(table, above[1:])] * len(games.lines)
    for title in above:
        if not title.clock and title.text not in games.cells.get("event", ())[:1]:
            keep_hint_of_speed(title.text, title.line, games.context)


def _event_name(table: GameTable, titles: list[_Title]) -> str:
    """A row with a date, a clock or a section is the name only if no other is."""
    rows = [(row, title) for row, title in zip(table.rows_above, titles, strict=True) if not title.round]
    rows = [(row, title) for row, title in rows if not is_section_title(title.text)] or rows
    context = table.sheet.context
    name = event_title([row for row, _ in rows], context)
    others = [row for row, title in rows if not (title.dates or re.search("[0-9]", title.clock))]
    competitions = [row for row, title in rows if COMPETITION.search(plain(title.text))]
    return name or event_title(competitions, context) or event_title(others, context)


def is_title(text: str) -> bool:
    """Whether it gives a round, a date or a speed."""
    return bool(_round_in(text) or dates_in(text) or clock_in(text))


def _title(row: Row, games: GameCells, is_above: bool) -> _Title:
    line, cells = row
    text = " ".join(cell.strip() for cell in cells if cell.strip())[:300]
    number = _round_in(text)
    dates = list(dict.fromkeys(days_of_play(text)))
    if games.context.options.date and not number and is_above:
        # The user's date gives way only to one that is plainly the games' own.
        dates = [date for date in dates if is_detail(cells) and certain_day(date)]
    return _Title(line, text, number, dates, clock_in(text))


def _round_in(text: str) -> str:
    title = round_title(re.sub(r"^\W+", "", text))
    return title.round if title else ""


def _fill(games: GameCells, field: str, by_line: dict[int, str]) -> None:
    """Each value stands for the games below its line, as far as the next."""
    if not by_line:
        return
    starts = list(by_line)
    values = ["", *by_line.values()]  # The first is for games above every title.
    cells = zip(games.column(field), games.lines, strict=True)
    games.cells[field] = [text if text.strip() else values[bisect_right(starts, line)] for text, line in cells]


def _fill_dates(games: GameCells, above: list[_Title], between: list[_Title]) -> None:
    dated = [title for title in above if title.dates and (title.round or title is above[-1])]
    dated += [title for title in between if title.dates]
    of_event = list(dict.fromkeys(date for title in above if not title.round for date in title.dates))
    ranges = [title for title in above if len(title.dates) == 2]
    by_line = {title.line: title.dates[0] for title in dated if len(title.dates) == 1}
    if len(of_event) == 1 and not any(title.round for title in dated):
        by_line = {0: of_event[0]} | {line: date for line, date in by_line.items() if line}
    of_rounds = [title for title in above if title.round] + between
    if not any(title.dates for title in of_rounds):
        by_line |= _days_without_year(of_rounds)
    if by_line:
        games.context.assume("date-from-title", Phrase("dates from the titles"))
        _fill(games, "date", dict(sorted(by_line.items())))
    elif len(ranges) == 1 and len(of_event) == 2:
        days = read_days(of_event, games.context, line=ranges[0].line).values()
        for field, day in zip(("event_date", "event_end"), days, strict=True):
            if isinstance(day, Problem):
                games.context.refuse(day, ranges[0].line)
            else:
                games.cells[field] = [day_name(day)] * len(games.lines)


def _days_without_year(titles: list[_Title]) -> dict[int, str]:
    """By line, those of rounds and those that stand alone. Their year is settled later."""
    days = {}
    for title in titles:
        day = day_without_year(title.text)
        if day and (title.round or day == plain(title.text)):
            days[title.line] = day
    return days


def _fill_clocks(games: GameCells, above: list[_Title], between: list[_Title]) -> None:
    # Of "Club Blitz" and "Time control: 3+2", the one with numbers says more.
    clocks = sorted((title.clock for title in above if title.clock), key=lambda clock: any(map(str.isdigit, clock)))
    by_line = {0: clocks[-1]} if clocks else {}
    is_under_subtitle = False
    for title in between:
        if title.clock:
            by_line[title.line] = title.clock
            is_under_subtitle = True
        elif is_under_subtitle and not title.round:
            by_line[title.line] = title.text  # It may end the stretch of that speed, so it is asked about.
    if games.context.options.speed is not None:
        by_line = {line: clock for line, clock in by_line.items() if any(map(str.isdigit, clock))}
    if by_line:
        first = next(iter(by_line.values()))
        games.context.assume("clock-from-title", Phrase("{clock}, from the title", clock=quoted(first)))
        own = games.column("time_control")
        _fill(games, "time_control", by_line)
        for row, speed in enumerate(games.cells.get("speed", ())):
            if speed.strip():  # The title's clock may be that of other games.
                games.cells["time_control"][row] = own[row]
