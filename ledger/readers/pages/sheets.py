"""Tells whose page it is, and has it cut into sheets."""

from ledger.messages import Phrase
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.kinds import kind_not_read
from ledger.readers.files.sheets import Sheet
from ledger.readers.pages import vega
from ledger.readers.pages.chess_results import chess_results_sheet, is_chess_results
from ledger.readers.pages.document import HEADINGS, Element, parse_page, text_of
from ledger.readers.pages.outline import Outline, TextReader


def page_sheets(text: str, context: Context, read_text: TextReader) -> list[Sheet]:
    """`read_text` is for a table that is printed in the page as text."""
    page = parse_page(text, context)
    if is_chess_results(page):
        sheets = [chess_results_sheet(page, context)]
    elif vega.is_vega(page):
        vega.spell_out(page)
        sheets = Outline(context, read_text, _heading_in_title(page)).sheets(page)
    else:
        sheets = Outline(context, read_text).sheets(page)
    if not sheets:
        raise UnreadableFile(kind_not_read(Phrase("this is a web page or XML with no table in it")))
    context.reading.format = Phrase("web page")
    return sheets


def _heading_in_title(page: Element) -> str:
    """A pairing program names its pages after the event. A club's own site may name them after the club."""
    title = " ".join(map(text_of, page.iter("title")))
    return next((text for text in map(text_of, page.iter(*HEADINGS)) if text and text == title), "")
