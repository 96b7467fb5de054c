"""The players of a crosstable, from the cells beside their results."""

from ledger.readers.context import Context
from ledger.readers.crosstable.headers import Header
from ledger.readers.fields import people
from ledger.readers.fields.columns import holds_ratings, holds_titles
from ledger.readers.fields.name_cells import NameCell, read_name_cells
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, Sheet, cell_at
from ledger.readers.game_list.layout import contents
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import Entrant

PERSON_FIELDS = frozenset(meaning.field for meaning in ENTRANTS.values())
_NAME_FIELDS = ("name", "last_name", "first_name")


def _field(cells: list[str], header: Header, field: str) -> str:
    return people.typed(cell_at(cells, header.columns[field])) if field in header.columns else ""


def name_in(cells: list[str], header: Header) -> str:
    return people.full_name(*(_field(cells, header, field) for field in _NAME_FIELDS))


def read_entrants(players: list[Row], header: Header, is_chess_results: bool, context: Context) -> list[Entrant]:
    header = header._replace(columns=_beside_names(players, header, is_chess_results) | header.columns)
    texts = [name_in(cells, header) for _, cells in players]
    known = read_name_cells(texts, [line for line, _ in players], context)
    name_cells = [known.get(text) or NameCell(text) for text in texts]
    return [_entrant(row, cell, header, context) for row, cell in zip(players, name_cells, strict=True)]


def with_ratings_taught(header: Header, headings: Row, players: list[Row], context: Context) -> Header:
    """Where no column is known to hold the ratings, asks about those that look like it."""
    if "rating" in header.columns:
        return header
    taken = set(header.columns.values()).union(*header.results)
    for column, heading in enumerate(headings[1]):
        texts = contents.filled([cell_at(cells, column) for _, cells in players])
        if column in taken or not contents.mostly(contents.is_rating, texts):
            continue
        sheet = Sheet(context, iter([headings]))
        may_be_ratings = contents.may_head_ratings(heading, texts)
        if may_be_ratings and contents.ask_what_it_holds(sheet, 0, column, texts, ["rating"]) == "rating":
            return header._replace(columns=header.columns | {"rating": column})
    return header


def _beside_names(players: list[Row], header: Header, is_chess_results: bool) -> dict[str, int]:
    """Titles stand before the names with no heading. chess-results has the ratings after them, in any language."""
    taken = set(header.columns.values()).union(*header.results)
    names = [header.columns[field] for field in _NAME_FIELDS if field in header.columns]
    before = min(names) - 1
    after = max(names) + 1
    columns = {}
    if before >= 0 and before not in taken and holds_titles(cell_at(cells, before) for _, cells in players):
        columns["title"] = before
    if is_chess_results and after not in taken and holds_ratings(cell_at(cells, after) for _, cells in players):
        columns["rating"] = after
    return columns


def _entrant(row: Row, name_cell: NameCell, header: Header, context: Context) -> Entrant:
    line, cells = row
    title, name = people.split_title(name_cell.name)
    fields = {field: _field(cells, header, field) for field in PERSON_FIELDS}
    longest = max(name, *fields.values(), key=len)
    if len(longest) > LONGEST_TEXT:
        context.refuse(people.too_long(longest), line)
    if context.options.ids == "none":
        fields["id"] = fields["fide_id"] = ""
    ratings = map(people.reported_rating, (fields["rating"], _field(cells, header, "second_rating"), name_cell.rating))
    return Entrant(
        name,
        line,
        people.own_id(fields["id"]),
        people.fide_id_or_warning(fields["fide_id"], context, line, header.columns.get("fide_id")),
        people.birth_year(fields["birth_year"]) or 0,
        next(filter(None, ratings), 0),
        people.sex(fields["sex"]),
        people.federation(fields["federation"]),
        people.title(fields["title"]) or title,
    )
