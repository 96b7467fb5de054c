"""The pages of chess-results.com, whose results stand among many other tables, in any language."""

from ledger.readers.context import Context
from ledger.readers.fields.name_cells import BLACK_MARK, WHITE_MARK
from ledger.readers.fields.titles import CHESS_RESULTS_BANNER
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.pages.document import Element, cells_of, classes_of, text_of
from ledger.readers.pages.player_card import card_as_pairings
from ledger.readers.pages.rows import RowMaker

_COLOUR_MARKS = {"FarbewT": WHITE_MARK, "FarbesT": BLACK_MARK}


def is_chess_results(page: Element) -> bool:
    return any(map(_holds_results, page.iter("table")))


def _holds_results(element: Element) -> bool:
    return element.tag == "table" and "CRs1" in classes_of(element)


def chess_results_sheet(page: Element, context: Context) -> Sheet:
    """The page, laid out as the site's own spreadsheet export is."""
    _write_colours(page)
    maker = RowMaker()
    rows = [maker.row(page, [CHESS_RESULTS_BANNER])]
    name = next(filter(text_of, page.iter("h2")), None)
    if name is not None:
        rows.append(maker.row(name, [text_of(name)]))
    rows += _details(page, maker)
    tables = []
    results = []
    heading = None
    inside_results: set[Element] = set()
    for element in page.iter("h2", "h3", "h4", "table"):
        if element in inside_results:
            continue
        if _holds_results(element):
            if heading is not None and heading is not name:
                results.append(maker.row(heading, [text_of(heading)]))
            tables.append(maker.table(element).rows)
            results += tables[-1]
            heading = None
            inside_results = set(element.iter("h2", "h3", "h4", "table"))
        elif element.tag != "table" and text_of(element):
            heading = element
    rows += card_as_pairings(tables) or results
    if name is None:
        del rows[0]  # The row after it would be taken for the event's name.
    return Sheet(context, iter(rows))


def _write_colours(page: Element) -> None:
    """In a team match, only a small coloured square shows who had White."""
    for square in page.iter("div"):
        for name in classes_of(square):
            if name in _COLOUR_MARKS:
                square.text = _COLOUR_MARKS[name]


def _details(page: Element, maker: RowMaker) -> list[Row]:
    """The rows of a label and a value above the results. Those with links speak of other sections and lists."""
    details = []
    for element in page.iter("tr", "table"):
        if _holds_results(element):
            break
        cells = cells_of(element) if element.tag == "tr" else []
        if len(cells) == 2 and next(element.iter("a", "table", "h2"), None) is None:
            label, value = map(text_of, cells)
            details.append(maker.row(element, [f"{label.rstrip(' :')} : {value}"]))
    return details
