"""The players of a crosstable, from the cells beside their results."""

from ledger.readers.context import Context
from ledger.readers.crosstable.headers import Header
from ledger.readers.fields import people
from ledger.readers.fields.columns import holds_ratings, holds_titles
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.sheets import Row, cell_at
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import Entrant

PERSON_FIELDS = frozenset(meaning.field for meaning in ENTRANTS.values())


def _field(cells: list[str], header: Header, field: str) -> str:
    return people.typed(cell_at(cells, header.columns[field])) if field in header.columns else ""


def name_in(cells: list[str], header: Header) -> str:
    return people.full_name(*(_field(cells, header, field) for field in ("name", "last_name", "first_name")))


def read_entrants(players: list[Row], header: Header, is_chess_results: bool, context: Context) -> list[Entrant]:
    if "name" in header.columns:
        header = header._replace(columns=_beside_names(players, header, is_chess_results) | header.columns)
    return [_entrant(row, header, context) for row in players]


def _beside_names(players: list[Row], header: Header, is_chess_results: bool) -> dict[str, int]:
    """Titles stand before the names with no heading. chess-results has the ratings after them, in any language."""
    taken = set(header.columns.values()).union(*header.results)
    before = header.columns["name"] - 1
    after = header.columns["name"] + 1
    columns = {}
    if before >= 0 and before not in taken and holds_titles(cell_at(cells, before) for _, cells in players):
        columns["title"] = before
    if is_chess_results and after not in taken and holds_ratings(cell_at(cells, after) for _, cells in players):
        columns["rating"] = after
    return columns


def _entrant(row: Row, header: Header, context: Context) -> Entrant:
    line, cells = row
    title, name = people.split_title(name_in(cells, header))
    fields = {field: _field(cells, header, field) for field in PERSON_FIELDS}
    longest = max(name, *fields.values(), key=len)
    if len(longest) > LONGEST_TEXT:
        context.refuse(people.too_long(longest), line)
    if context.options.ids == "none":
        fields["id"] = fields["fide_id"] = ""
    return Entrant(
        name,
        line,
        people.own_id(fields["id"]),
        people.fide_id_or_warning(fields["fide_id"], context, line, header.columns.get("fide_id")),
        people.birth_year(fields["birth_year"]) or 0,
        people.rating(fields["rating"]) or people.rating(_field(cells, header, "second_rating")) or 0,
        people.sex(fields["sex"]),
        people.federation(fields["federation"]),
        people.title(fields["title"]) or title,
    )
