"""Tells whose page it is, and has it cut into sheets."""

from lxml import etree

from ledger.messages import Phrase
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.scores import HOLDS_RESULT
from ledger.readers.files.kinds import kind_not_read
from ledger.readers.files.sheets import Sheet
from ledger.readers.files.text import plain
from ledger.readers.game_list.lines import text_as_games
from ledger.readers.pages import vega
from ledger.readers.pages.chess_results import chess_results_sheet, is_chess_results
from ledger.readers.pages.document import HEADINGS, Element, lines_in, parse_page, text_of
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
        _empty_sidebars(page)
        sheets = Outline(context, read_text).sheets(page)
    sheets = sheets or _games_in_running_text(page, context)
    if not sheets:
        raise UnreadableFile(kind_not_read(Phrase("this is a web page or XML with no table of games or players in it")))
    context.reading.format = Phrase("web page")
    return sheets


def _empty_sidebars(page: Element) -> None:
    """A calendar beside an article is a table too."""
    for sidebar in list(page.iter("aside")):
        if not HOLDS_RESULT.search(plain(lines_in(sidebar))):
            del sidebar[:]


def games_beside_tables(text: str, context: Context) -> list[Sheet]:
    """For a page whose tables hold no games, but only standings or the like."""
    page = parse_page(text, context)
    etree.strip_elements(page, "table", "pre", with_tail=False)
    return _games_in_running_text(page, context)


def _games_in_running_text(page: Element, context: Context) -> list[Sheet]:
    """A club's news may have a game a line, and no table."""
    etree.strip_elements(page, "head", "nav", "aside", "footer", with_tail=False)
    sheet = text_as_games(lines_in(page), context)
    return [sheet] if sheet else []


def _heading_in_title(page: Element) -> str:
    """A pairing program names its pages after the event. A club's own site may name them after the club."""
    title = " ".join(map(text_of, page.iter("title")))
    return next((text for text in map(text_of, page.iter(*HEADINGS)) if text and text == title), "")
