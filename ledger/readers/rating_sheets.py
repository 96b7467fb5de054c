"""A sheet of players beside the sheets of games. Its ratings may be from before those games, or from after them."""

from collections import defaultdict
from collections.abc import Iterable

from ledger.messages import Phrase
from ledger.names import name_key
from ledger.questions import Choice
from ledger.readers.context import column_letters, quoted
from ledger.readers.fields import people
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Sheet, cell_at
from ledger.readers.files.text import folded
from ledger.readers.game_list.layout import contents
from ledger.records import Report

_NAME_FIELDS = ("name", "last_name", "first_name")
_IGNORE = Choice("ignore", Phrase("No: leave them out"))
_Players = dict[str, list[str]]  # Each one's cells, by the key of their name.


def take_ratings(sheet: Sheet, reports: list[Report]) -> bool:
    """Gives its ratings to the players who have none, if the user agrees. Returns whether it did."""
    headings, players = _table_of_players(sheet)
    unrated = {name_key(player.name) for report in reports for player in report.entrants if not player.rating}
    players = {key: cells for key, cells in players.items() if key in unrated}
    columns = [at for at, heading in enumerate(headings) if _holds_ratings(heading, at, players.values())]
    column = _ask_which(sheet, headings, columns) if columns else None
    if column is None:
        return False
    ratings = {key: people.reported_rating(cell_at(cells, column)) for key, cells in players.items()}
    for report in reports:
        for at, player in enumerate(report.entrants):
            report.entrants[at] = player._replace(rating=player.rating or ratings.get(name_key(player.name), 0))
    return True


def _table_of_players(sheet: Sheet) -> tuple[list[str], _Players]:
    """Its headings and its players, apart from namesakes. Both are empty if it has no column of names."""
    for at, (_, headings) in enumerate(sheet.head):
        columns = find_columns(headings, ENTRANTS, {})
        if columns.keys().isdisjoint(_NAME_FIELDS) or len(contents.filled(headings)) < 2:
            continue
        rows = defaultdict(list)
        for _, cells in [*sheet.head[at + 1 :], *sheet.rest]:
            parts = [people.typed(cell_at(cells, columns[name][0])) if name in columns else "" for name in _NAME_FIELDS]
            rows[name_key(people.full_name(*parts))].append(cells)
        return headings, {key: its_rows[0] for key, its_rows in rows.items() if key and len(its_rows) == 1}
    return [], {}


def _holds_ratings(heading: str, column: int, rows: Iterable[list[str]]) -> bool:
    texts = contents.filled([cell_at(cells, column) for cells in rows])
    return contents.mostly(contents.is_rating, texts) and contents.may_head_ratings(heading, texts)


def _ask_which(sheet: Sheet, headings: list[str], columns: list[int]) -> int | None:
    by_id = {f"column-{column_letters(column).lower()}": column for column in columns}
    choices = [
        Choice(key, Phrase("Yes, those under {heading}", heading=quoted(headings[column])))
        for key, column in by_id.items()
    ]
    phrase = Phrase("it has ratings for players who have none beside their games. Are they from before these games?")
    about = (folded(sheet.context.sheet), [(column, folded(headings[column])) for column in columns])
    line, _ = sheet.head[0]
    return by_id.get(sheet.context.ask("ratings-on-sheet", about, phrase, [*choices, _IGNORE], line))
