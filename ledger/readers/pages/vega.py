"""Vega's crosstables and pairings, which put several things in a cell, and show colours and forfeits only by style."""

from lxml import etree

from ledger.readers.crosstable.swiss_cells import squeezed
from ledger.readers.fields.people import is_dummy
from ledger.readers.pages.document import Element, cells_of, classes_of, first_of_class, rows_of, text_of

_NAME = "player-name-box2"
_PLAYER_PARTS = {"sort-num": "No.", "title-box": "Title", _NAME: "Name", "rating": "Rating"}  # Each class's heading.
_LETTERS = {"cw": "W", "cb": "B", "cf": "F"}
_SIGNS = {"1": "+", "½": "=", "=": "=", "0": "-"}
_FORFEITS = ("+", "-")


def is_vega(page: Element) -> bool:
    return first_of_class(page, _NAME) is not None


def spell_out(page: Element) -> None:
    """Rewrites the page's tables as Vega prints them in text, with one thing in each cell."""
    for table in list(page.iter("table")):
        rows = [cells_of(row) for row in rows_of(table)]
        columns = _player_columns(rows)
        if not columns:
            continue
        for cells in rows:
            for column, cell in enumerate(cells):
                if (score := first_of_class(cell, "res")) is not None:
                    _replace(cell, [_round_text(cell, score)])
                elif column in columns:
                    _replace(cell, _player_texts(cell, has_sides=len(columns) > 1))


def _player_columns(rows: list[list[Element]]) -> set[int]:
    """One in a crosstable, and two in pairings."""
    columns = set()
    for cells in rows:
        for column, cell in enumerate(cells):
            if cell.find(".//table") is None and first_of_class(cell, _NAME) is not None:
                columns.add(column)
    return columns


def _player_texts(cell: Element, has_sides: bool) -> list[str]:
    if first_of_class(cell, _NAME) is not None:
        parts = [first_of_class(cell, name) for name in _PLAYER_PARTS]
        return ["" if part is None else text_of(part) for part in parts]
    headings = _PLAYER_PARTS.values()
    text = text_of(cell)
    if not text or is_dummy(text):
        return [text if heading == "Name" else "" for heading in headings]
    return [text if has_sides and heading == "Name" else heading for heading in headings]


def _round_text(cell: Element, score_box: Element) -> str:
    """Such as "+W5". A style that is not known gives a text that no reader takes, as it could mean a forfeit."""
    score = squeezed(text_of(score_box))
    opponent = text_of(cell).replace(text_of(score_box), "", 1).strip()
    if not any(map(str.isdigit, opponent)) or opponent == "0":
        return score  # A bye, or not paired.
    letters = [_LETTERS[name] for inner in cell.iter() for name in classes_of(inner) if name in _LETTERS]
    if len(letters) != 1:
        return f"{score} ({opponent}?)"
    if score in _FORFEITS:
        return f"{score}F{opponent}"
    if score in _SIGNS:
        return f"{_SIGNS[score]}{letters[0]}{opponent}"
    return f"{opponent}{letters[0]}{score}"


def _replace(cell: Element, texts: list[str]) -> None:
    cell.clear()
    for text in reversed(texts[1:]):
        cell.addnext(_cell(text))
    cell.text = _storable(texts[0])


def _cell(text: str) -> Element:
    cell = etree.Element("td")
    cell.text = _storable(text)
    return cell


def _storable(text: str) -> str:
    """The parser lets control characters in, but an element cannot be given any."""
    return "".join(filter(str.isprintable, text))
