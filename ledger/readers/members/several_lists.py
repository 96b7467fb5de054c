"""A table that holds several lists: with a column for each month, or with a column that names each row's month."""

import re
from collections.abc import Collection

from ledger.dates import Month, month_name
from ledger.messages import Phrase, Problem
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.fields import people
from ledger.readers.fields.time_controls import named_speed
from ledger.readers.files.sheets import Sheet, cell_at
from ledger.readers.files.text import plain
from ledger.readers.members.cells import ListColumn, MemberCells
from ledger.readers.members.months import is_month, may_be_a_first, month_in_name, not_a_month, read_months

_LOWEST_RATING = 100  # A column of smaller numbers counts something else, such as games.
_BESIDE_THE_MONTH = re.compile(
    r"(?<![a-z])(?:ratings?|rtg|elo|list|standard|std|classical|rapide?|blitz)(?![a-z])"
    r"|レーティング|レート|リスト|スタンダード|ラピッド|ブリッツ|の|[()\[\]_]"
)
_ANY_DATE = re.compile(r"^(?:game |played )?date|^日付")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}(?:年度?)?")
_SEASON = re.compile(r"[0-9]{2}([0-9]{2})[-/](?:19|20)?([0-9]{2})")


def find_list_columns(
    sheet: Sheet, header: int, columns: dict[str, list[int]], chosen: Collection[str]
) -> list[ListColumn]:
    """The columns of ratings that are headed by a month or a year, the oldest first. It takes them out of `columns`."""
    context = sheet.context
    line, row = sheet.head[header]
    taken = {place for field in chosen for place in columns[field]}
    texts = {place: _bare(heading) for place, heading in enumerate(row) if place not in taken}
    headings = _month_headings(sheet, header, texts)
    years = _year_headings(sheet, header, {place: text for place, text in texts.items() if place not in headings})
    dated = headings.keys() | years.keys()
    rating_places = {place for field, places in columns.items() if field.endswith("rating") for place in places}
    if context.options.starting or (context.options.list and len(dated) == 1 and dated == rating_places):
        return []  # One list, headed "Rating (April 2026)".
    has_list_beside = context.options.list and rating_places - dated
    if headings and has_list_beside and not _are_lists(context, headings.values(), line):
        return []
    headings |= _months_of_years(context, years, line)
    if not headings:
        return []

    for field, places in list(columns.items()):
        columns[field] = [place for place in places if place not in headings]
        if not columns[field]:
            del columns[field]
    _refuse_unread_among(sheet, header, headings, columns)
    return _list_columns(sheet, header, headings)


def _bare(heading: str) -> str:
    """Without a word such as "Rating" or "Blitz"."""
    return _BESIDE_THE_MONTH.sub(" ", plain(heading)).strip(" -:")


def _month_headings(sheet: Sheet, header: int, texts: dict[int, str]) -> dict[int, str]:
    """By place: each heading that is a month, if those columns hold ratings."""
    seasons = {text for text in texts.values() if _may_be_season(text)}
    months = {place: text for place, text in texts.items() if text and is_month(text)}
    if seasons.issuperset(months.values()) and (len(seasons) > 1 or "/" in "".join(seasons)):
        return {}
    return months if _hold_ratings(sheet, header, months) else {}


def _year_headings(sheet: Sheet, header: int, texts: dict[int, str]) -> dict[int, str]:
    """By place: each heading that is only a year or a season, if those columns hold ratings."""
    years = {place: text for place, text in texts.items() if _YEAR.fullmatch(text) or _may_be_season(text)}
    return years if _first_cells(sheet, header, years) and _hold_ratings(sheet, header, years) else {}


def _months_of_years(context: Context, years: dict[int, str], line: int) -> dict[int, str]:
    """By place: the month that each year or season stands for. Such columns may as well hold each year's fees."""
    if not years:
        return {}
    first = min(years.values())
    phrase = Phrase("which list is the column for {year}? The other years will be read alike", year=first)
    months = range(6, 21) if _may_be_season(first) else range(12)  # Counted from the January of its first year.
    choices = {f"{month + 1:02}": month for month in months}
    lists = [Choice(key, Phrase("List {list}", list=_month_after(first, month))) for key, month in choices.items()]
    none = Choice("none", Phrase("These columns hold no ratings"))
    answer = context.ask("month-of-year", sorted(years.values()), phrase, [*lists, none], line)
    if answer == none.id:
        return {}
    return {place: _month_after(year, choices.get(answer, 0)) for place, year in years.items()}


def _month_after(year: str, months: int) -> str:
    return month_name(int(year[:4]) * 12 + months)


def _may_be_season(text: str) -> bool:
    """Such as "2010/11" or "2010-2011"."""
    match = _SEASON.fullmatch(text)
    return bool(match and int(match[2]) == (int(match[1]) + 1) % 100)


def _first_cells(sheet: Sheet, header: int, places: Collection[int]) -> list[str]:
    """Those below the header that hold something."""
    cells = [cell_at(row, place) for _, row in sheet.head[header + 1 :] for place in places]
    return [text for text in cells if people.rating(text) != 0]


def _hold_ratings(sheet: Sheet, header: int, places: Collection[int]) -> bool:
    """A member list may have a column a month for who came, or who paid."""
    cells = _first_cells(sheet, header, places)
    ratings = [text for text in cells if (people.rating(text) or 0) >= _LOWEST_RATING]
    return 2 * len(ratings) >= len(cells)


def _are_lists(context: Context, texts: Collection[str], line: int) -> bool:
    """For a file that has months of its own, though the user has named its list."""
    first = next(iter(texts))
    phrase = Phrase("the file has months of its own, such as {month}: are they rating lists?", month=quoted(first))
    choices = [
        Choice("lists", Phrase("Yes, load each of them")),
        Choice("one", Phrase("No, load only list {list}", list=month_name(context.options.list))),
    ]
    return context.ask("own-months", sorted(set(texts)), phrase, choices, line) != "one"


def _refuse_unread_among(sheet: Sheet, header: int, headings: Collection[int], columns: dict[str, list[int]]) -> None:
    """A mistyped heading between two months must not lose its list."""
    line, row = sheet.head[header]
    known = {place for places in columns.values() for place in places}
    for place in range(min(headings), max(headings)):
        is_unread = place not in headings and place not in known
        if is_unread and _first_cells(sheet, header, [place]) and _hold_ratings(sheet, header, [place]):
            sheet.context.refuse(not_a_month(row[place]), line, place)


def _list_columns(sheet: Sheet, header: int, headings: dict[int, str]) -> list[ListColumn]:
    context = sheet.context
    line, row = sheet.head[header]
    months = read_months(list(dict.fromkeys(headings.values())), context, line)
    places: dict[ListColumn, int] = {}
    for place, text in headings.items():
        month = months[text]
        if isinstance(month, Problem):
            context.refuse(month, line, place)
            continue
        column = ListColumn(month, named_speed(row[place]), place)
        first = places.setdefault(column._replace(place=0), place)
        if first != place:
            phrase = Phrase(
                "columns {first} and {second} are both for list {list}: correct a heading, or remove a column",
                first=first + 1,
                second=place + 1,
                list=month_name(month),
            )
            context.refuse(Problem("month-twice", phrase), line, place)
    columns = sorted(column._replace(place=place) for column, place in places.items())
    return [column for column in columns if is_wanted(column.month, context)]


def is_wanted(month: Month, context: Context) -> bool:
    """Of a table's several lists, the one that the user names is the last to be loaded."""
    last = context.options.list
    if last and month > last:
        context.assume("later-lists-left-out", Phrase("lists after {list} left out", list=month_name(last)))
    return not last or month <= last


def names_each_rows_list(sheet: Sheet, header: int, place: int, is_chosen: bool) -> bool:
    """For a column headed "List", "Month" or "Date", which may hold something else."""
    context = sheet.context
    line, headings = sheet.head[header]
    texts = [text for _, row in sheet.head[header + 1 :] if (text := cell_at(row, place).strip())]
    if context.options.starting or not any(map(is_month, texts)):
        return False
    if _ANY_DATE.search(plain(headings[place])) and not is_chosen:  # It may be when each player joined.
        return not context.options.list and all(map(may_be_a_first, texts))
    if not context.options.list:
        return True
    months = read_months(set(texts), context, line)
    return set(months.values()) == {context.options.list} or _are_lists(context, texts, line)


def months_of_rows(table: MemberCells) -> list[Month]:
    """From the column that names them, or else from the name of the sheet. 0 where the table does not say."""
    context = table.context
    if "list" not in table.cells:
        is_left_to_the_file = not context.options.list and not context.options.starting
        return [month_in_name(context.sheet) if is_left_to_the_file else 0] * len(table.lines)
    texts = table.cells["list"]
    known = read_months([text for text in dict.fromkeys(texts) if text.strip()], context, min(table.lines, default=0))
    months = []
    for row, text in enumerate(texts):
        month = known.get(text, _NO_MONTH)
        if isinstance(month, Problem):
            table.refuse(month, row, "list")
            month = 0
        months.append(month)
    return months


_NO_MONTH = Problem("no-month", Phrase("this row does not name its list: write the month as YYYY-MM"))
