"""Dates such as "7 Mar", in a sheet whose title has the year."""

import re

from ledger.dates import Day, day_name
from ledger.messages import Phrase, Remedy
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.days import certain_day, meanings
from ledger.readers.files.text import plain
from ledger.readers.game_list.cells import GameCells
from ledger.readers.game_list.layout.header import GameTable

_YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
_NEW_YEAR = 120  # A date this many days before the one above it is in the next year.


def add_years(table: GameTable, games: GameCells) -> None:
    """Asks for the first date's year. The rows are taken to be in the order of their dates."""
    texts = [text for text in dict.fromkeys(games.cells.get("date", ())) if text.strip()]
    if not texts or any(map(meanings, texts)) or not all(_in_year(text, 2000) for text in texts):
        return
    titles = [games.context.sheet, *(cell for _, cells in table.rows_above for cell in cells)]
    years = sorted({int(year) for year in _YEAR.findall(plain(" ".join(titles)))})
    if not years:
        return
    choices = {}
    for year in sorted({*years[:3], years[-1] + 1}):
        days = _days_from(year, texts)
        if all(days):
            first = day_name(days[0])
            last = day_name(days[-1])
            phrase = Phrase("The first is {first}, and the last is {last}", first=first, last=last)
            choices[Choice(str(year), phrase)] = days
    if not choices:
        return
    phrase = Phrase("the dates, such as {text}, have no year. Which is it?", text=quoted(texts[0]))
    rows = games.rows_with("date", texts[0])
    otherwise = Remedy(Phrase("If it is another, write the dates as YYYY-MM-DD"), {})
    answer = games.ask("which-year", (years, games.identify(rows[:1])), phrase, choices, rows, [otherwise])
    # While the question is open, any year serves to check the rest of the sheet.
    days = next((days for choice, days in choices.items() if choice.id == answer), next(iter(choices.values())))
    written = dict(zip(texts, map(day_name, days), strict=True))
    games.cells["date"] = [written.get(text, text) for text in games.cells["date"]]


def _in_year(text: str, year: int) -> Day:
    """0 unless the month is named, and so cannot be taken for the day."""
    return certain_day(f"{year}年{text}" if "月" in text else f"{text} {year}")


def _days_from(year: int, texts: list[str]) -> list[Day]:
    days: list[Day] = []
    for text in texts:
        if days and 0 < _in_year(text, year) < days[-1] - _NEW_YEAR:
            year += 1
        days.append(_in_year(text, year))
    return days
