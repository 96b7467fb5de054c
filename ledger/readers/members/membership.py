"""When each membership ends: a date or a month as it stands, and a year or a season once the user says which day."""

import calendar
import re
from datetime import date

from ledger.dates import Day, Month, day_name, first_day, month_of_day
from ledger.messages import Phrase, Problem, Remedy
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields.days import certain_day, day_in_order, is_blank_date, meanings, read_days
from ledger.readers.files.text import plain
from ledger.readers.members.cells import MemberCells

_FIELD = "member_until"
_FOR_LIFE = re.compile(r"(life|lifetime|honorary)( member)?|(終身|永久|名誉)(会員)?|無期限|9999.12.31|31.12.9999")
_YEAR = re.compile(r"((?:19|20)[0-9]{2})(?:\.0|年度?)?")
_SEASON = re.compile(r"((?:19|20)[0-9]{2}) ?[-/] ?(?:19|20)?([0-9]{2})(?:年度)?")
_MONTH_FIRST = re.compile(r"[0-9]{1,2}[-/.][0-9]{4}")
# The months in which it may end, counted from January of the year that is named, or of a season's second year.
_SEASON_ENDS = {f"{month + 1:02}": month for month in range(12)}
_YEAR_ENDS = _SEASON_ENDS | {"next-03": 14}  # A Japanese 年度 runs from April.


def read_member_until(table: MemberCells) -> list[str]:
    """YYYY-MM-DD for each row; empty where the cell is."""
    cells = table.text(_FIELD)
    if not any(cells):
        return cells
    texts = [text for text in dict.fromkeys(cells) if not is_blank_date(text)]
    ends = _ends(table, cells, texts)
    for row, text in enumerate(cells):
        end = ends.get(text)
        if isinstance(end, Problem):
            table.refuse(end, row, _FIELD)
            ends[text] = 0  # Once is enough.
    names = {text: day_name(end) for text, end in ends.items() if isinstance(end, int)}
    return [names.get(text, "") for text in cells]


def _ends(table: MemberCells, cells: list[str], texts: list[str]) -> dict[str, Day | Problem]:
    """Each text's last day, or what is wrong with it. It is 0 while a question is open."""
    ends: dict[str, Day | Problem] = {}
    years = {}
    seasons = {}
    dates = []
    for text in texts:
        if _FOR_LIFE.fullmatch(plain(text)):
            ends[text] = date.max.toordinal()  # An empty cell would leave an earlier date standing.
        elif year := _YEAR.fullmatch(plain(text)):
            years[text] = int(year[1])
        elif second_year := _second_year_of_season(text):
            seasons[text] = second_year
        elif month := _whole_month(text):
            ends[text] = _last_day(month)
        else:
            dates.append(text)
    ends |= _ask_for_ends(table, cells, "membership-year", years, _YEAR_ENDS)
    ends |= _ask_for_ends(table, cells, "membership-season", seasons, _SEASON_ENDS)
    return ends | read_days(dates, table.context)


def _second_year_of_season(text: str) -> int:
    """2027 for "2026/27"; 0 if it is no season."""
    season = _SEASON.fullmatch(plain(text))
    if season and (int(season[1]) + 1) % 100 == int(season[2]):
        return int(season[1]) + 1
    return 0


def _whole_month(text: str) -> Month:
    """For "2027-03", "03/2027" or "March 2027"; 0 for anything else."""
    if meanings(text):
        return 0
    day = day_in_order(f"1 {text}", "dmy") if _MONTH_FIRST.fullmatch(plain(text)) else certain_day(f"{text} 1")
    return month_of_day(day) if day else 0


def _last_day(month: Month) -> Day:
    first = first_day(month)
    _, days = calendar.monthrange(first.year, first.month)
    return first.replace(day=days).toordinal()


def _ask_for_ends(
    table: MemberCells, cells: list[str], kind: str, years: dict[str, int], endings: dict[str, int]
) -> dict[str, Day]:
    """One answer serves for all the years, and for next year's file too."""
    if not years:
        return {}
    example, its_year = next(iter(years.items()))
    choices = []
    for choice, month in endings.items():
        choices.append(Choice(choice, Phrase("On {date}", date=day_name(_last_day(its_year * 12 + month)))))
    phrase = Phrase("when does a membership of {text} end? The others will be read alike", text=quoted(example))
    write_dates = Remedy(Phrase("If on another day, write each date as YYYY-MM-DD"), {})
    line = table.lines[cells.index(example)]
    answer = table.context.ask(kind, _FIELD, phrase, choices, line, remedies=[write_dates])
    if not answer:
        return dict.fromkeys(years, 0)
    return {text: _last_day(year * 12 + endings[answer]) for text, year in years.items()}
