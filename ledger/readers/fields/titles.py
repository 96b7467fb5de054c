"""What the rows above a crosstable say about its event."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.dates import Day
from ledger.messages import Blank, Phrase, Problem, SetOption
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import GIVE_DATE, EventDates, event_dates, meanings, read_days
from ledger.readers.fields.time_controls import TimeControl, read_time_control
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT

GIVE_EVENT = SetOption(Phrase("Name the event"), event=Blank("NAME"))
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
    dates: EventDates
    clock: TimeControl
    time_control: str


def _text(cells: Sequence[str]) -> str:
    return " ".join(cell.strip() for cell in cells if cell.strip())


def event_title(rows: Sequence[Row], context: Context) -> str:
    """The row labelled as the event's name, or else the only one that could be it. "" if that leaves a doubt."""
    texts = [_text(cells) for _, cells in rows]
    texts = [text for text in texts if len(text) <= LONGEST_TEXT]
    names: list[str] = [match[1] for match in map(_NAMED.fullmatch, texts) if match]
    if not names:
        names = [text for text in texts if _may_be_name(text)]
    if len(names) != 1:
        return ""
    context.assume("event-from-title", Phrase("event {name}, from the title", name=quoted(names[0])))
    return names[0]


def _may_be_name(text: str) -> bool:
    if not re.search(r"[^\W\d年月日]", text):
        return False
    text = plain(text)
    if _BANNER.search(text) or _TIMED.fullmatch(text):
        return False
    dated = _DATED.fullmatch(text)
    return not (dated and all(map(meanings, _UNTIL.split(dated[1]))))


def read_title(rows: Sequence[Row], context: Context, header_line: int) -> Title | None:
    """None if the event's name or date is missing, which is a problem."""
    days = []
    clock = TimeControl()
    time_control = ""
    for line, cells in rows:
        text = plain(_text(cells))
        if row_days := _days_in(text, context, line):
            days += row_days
        elif timed := _TIMED.fullmatch(text):
            time_control = timed[1][:LONGEST_TEXT]
            read = read_time_control(timed[1], context)
            if isinstance(read, Problem):
                context.refuse(read, line)
            else:
                clock = read
    name = context.options.event or event_title(rows, context)
    if not name:
        phrase = Phrase("the crosstable has no plain title to name its event")
        context.refuse(Problem("no-event-name", phrase, remedies=[GIVE_EVENT]), header_line)
    dates = event_dates(days, context)
    if not dates:
        context.refuse(Problem("no-date", Phrase("the crosstable has no date"), remedies=[GIVE_DATE]), header_line)
    return Title(name, dates, clock, time_control) if name and dates else None


def _days_in(text: str, context: Context, line: int) -> list[Day]:
    """The days of "Date: 2026/03/07 to 2026/03/08", or of a row that is a date and nothing else."""
    if labelled := _DATED.fullmatch(text):
        text = labelled[1]
    elif not re.fullmatch(r"[-0-9 ./~〜年月日]+", text):
        return []
    parts = _UNTIL.split(text)
    if not all(map(meanings, parts)):
        return []
    days = []
    for day in read_days(parts, context).values():
        if not isinstance(day, Problem):
            days.append(day)
        elif not context.options.date:
            context.refuse(day, line)
    return days
