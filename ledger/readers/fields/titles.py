"""What the rows above a crosstable say about its event."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.dates import Day
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import NO_DATE, meanings, read_days, span
from ledger.readers.fields.time_controls import TimeControl, read_time_control
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT

_BANNER = re.compile(
    r"^from |^aus der |^sep=|^#|https?:|www\.|last update|letzte aktual|[uú]ltima actual|derni[eè]re|cross.?table|"
    r"kreuztabelle|ranking|standings|endstand|endtabelle|clasificaci|classement|^results?$|after .*round|"
    r"aktualisiert|tabelle\b|grille |cuadro |tabellone|classifica|таблица|обновлен|pairings|"
    r"exported|generated|printed|created|順位表|成績表|星取表|^[^:]{2,30} ?: "
)
_DATED = re.compile(r"(?:dates?|datum|fecha|日付|開催日|日時) ?:? ?(.+)")
_UNTIL = re.compile(r" (?:to|-|bis|al|au) |[~〜]")
_TIMED = re.compile(r"(?:time control|rate of play|bedenkzeit|ritmo de juego|cadence|持ち時間) ?:? ?(.+)")
_NAMED = re.compile(r"(?:event|tournament(?: name)?|大会名?)\s*[:：]\s*(.+)", re.IGNORECASE)


class Title(NamedTuple):
    name: str
    start: Day
    end: Day
    has_own_dates: bool
    clock: TimeControl
    time_control: str


def _text(cells: Sequence[str]) -> str:
    return " ".join(cell.strip() for cell in cells if cell.strip())


def event_title(rows: Sequence[Row], context: Context) -> str:
    """The row labelled as the event's name, or else the only one that is no banner. "" if that leaves a doubt."""
    texts = [text for _, cells in rows if len(text := _text(cells)) <= LONGEST_TEXT]
    names = [named[1] for text in texts if (named := _NAMED.fullmatch(text))] or [
        text
        for text in texts
        if re.search(r"[^\W\d年月日]", text)
        and not (_BANNER.search(plain(text)) or _TIMED.fullmatch(plain(text)))
        and not ((dated := _DATED.fullmatch(plain(text))) and all(map(meanings, _UNTIL.split(dated[1]))))
    ]
    if len(names) != 1:
        return ""
    context.assume(f"event {quoted(names[0])}, from the title")
    return str(names[0])


def read_title(rows: Sequence[Row], context: Context, header_line: int) -> Title | None:
    days, clock, time_control = [], TimeControl(), ""
    for line, cells in rows:
        text = _text(cells)
        dated, timed = _DATED.fullmatch(plain(text)), _TIMED.fullmatch(plain(text))
        if found := _days(dated[1] if dated else plain(text), bool(dated), context, line):
            days += found
        elif timed:
            read, time_control = read_time_control(timed[1], context), timed[1][:LONGEST_TEXT]
            if isinstance(read, str):
                context.problem(read, line)
            else:
                clock = read
    name, dates = context.options.event or event_title(rows, context), span(days, context)
    if not name:
        context.problem("the crosstable has no plain title to name its event: add --event NAME", header_line)
    if not dates:
        context.problem(f"the crosstable has no date: {NO_DATE}", header_line)
    return Title(name, *dates, clock, time_control) if name and dates else None


def _days(text: str, is_labelled: bool, context: Context, line: int) -> list[Day]:
    """The days of "Date: 2026/03/07 to 2026/03/08", or of a row that is a date and nothing else."""
    texts = _UNTIL.split(text)
    if not all(map(meanings, texts)) or not (is_labelled or re.fullmatch(r"[-0-9 ./~〜年月日]+", text)):
        return []
    days = list(read_days(texts, context).values())
    for fault in days:
        if isinstance(fault, str) and not context.options.date:
            context.problem(fault, line)
    return [day for day in days if not isinstance(day, str)]
