"""One player's page on chess-results: their details, and then a row for each of their games."""

from ledger.readers.fields.columns import holds_ratings, is_wordy
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.name_cells import BLACK_MARK, WHITE_MARK
from ledger.readers.fields.scores import parse_result
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.files.text import plain
from ledger.results import SWAPPED, Result

_HEADER = ["Bo.", "White", "Rtg", "Result", "Black", "Rtg"]
_MARKS = (WHITE_MARK, BLACK_MARK)
_FORFEITS = {"1k": "+/-", "0k": "-/+", "-": "-/+"}


def card_as_pairings(tables: list[list[Row]]) -> list[Row]:
    """The games as the site lists a round's pairings. Empty if the tables are not those of one player."""
    if len(tables) != 2 or not tables[0] or any(len(cells) > 2 for _, cells in tables[0]):
        return []
    details = [cells for _, cells in tables[0] if len(cells) == 2]
    games = tables[1][1:]
    marked = [cells for _, cells in games if any(cell.startswith(_MARKS) for cell in cells)]
    if not details or not marked or not any(map(is_wordy, marked[0])):
        return []
    name_column = next(column for column, cell in enumerate(marked[0]) if is_wordy(cell))
    score_column = next(column for column, cell in enumerate(marked[0]) if cell.startswith(_MARKS))
    has_ratings = holds_ratings(cell_at(cells, name_column + 1) for cells in marked)
    player = [details[0][1], _own_rating(details)]
    rows = []
    for line, cells in games:
        opponent = [cell_at(cells, name_column), cell_at(cells, name_column + 1) if has_ratings else ""]
        rows.append((line, [f"Round {cells[0]}"]))
        rows.append((line, _HEADER))
        rows.append((line, ["1", *_board(player, opponent, cell_at(cells, score_column))]))
    return rows


def _own_rating(details: list[list[str]]) -> str:
    """The first that they have, of those labelled like "Rating national"."""
    for label, value in details:
        is_rating = "rating" in find_columns(label.split()[:1], ENTRANTS, {}) and "perf" not in plain(label)
        if is_rating and holds_ratings([value]):
            return value
    return ""


def _board(player: list[str], opponent: list[str], text: str) -> list[str]:
    """White, the result and Black. A bye has a dash in place of the colour."""
    if not text.startswith(_MARKS):
        return [*player, text.lstrip("- "), *opponent]
    score = text[1:].strip()
    result = parse_result(_FORFEITS.get(plain(score), score))
    if result is None:
        return [*player, text, *opponent]
    if text.startswith(WHITE_MARK):
        return [*player, result.text, *opponent]
    return [*opponent, Result(SWAPPED[result]).text, *player]
