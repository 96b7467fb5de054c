"""A page's elements, and the text that a browser shows for them."""

import re
from collections.abc import Iterable

from lxml import etree

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.name_cells import BLACK_MARK, WHITE_MARK
from ledger.readers.limits import MEGABYTE, too_large

Element = etree._Element

LARGEST_PAGE = 20 * MEGABYTE  # Its elements take up to fifty times as much memory.
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = (*HEADINGS, "p", "div", "br", "li", "dt", "center", "table", "caption", "tr", "td", "th")
_NOT_SHOWN = ("script", "style", "template", "select", "textarea", "svg")
_WIDEST_LAYOUT = 5  # A row with more cells is one of data.
_BREAK = "\0"  # No page holds one, while its own line ends are mere spaces.
_COLOUR_PICTURES = {"white": WHITE_MARK, "black": BLACK_MARK}  # By the text that describes the picture.
_HIDDEN = re.compile(r"display: *none")
_HIDDEN_CLASSES = frozenset(("sr-only", "visually-hidden", "screen-reader-text"))
_TOO_DEEP = Problem(
    "page-too-deep", Phrase("the page is too tangled to read to its end: copy its table into a spreadsheet")
)


def parse_page(text: str, context: Context) -> Element:
    data = text.encode("utf-8", "replace")
    if len(data) > LARGEST_PAGE:
        raise UnreadableFile(too_large(len(data), LARGEST_PAGE))
    _ask_if_cut_short(text, context)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    page: Element | None = etree.fromstring(_mended(data), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise UnreadableFile(_TOO_DEEP)
    if page is None:
        return etree.Element("html")
    _drop_pop_ups(page)
    holders = ancestors_of(page.iter("table", "pre"))
    for element in list(page.iter("span", "div")):
        is_hidden = _HIDDEN.search(element.get("style", "")) or not _HIDDEN_CLASSES.isdisjoint(classes_of(element))
        if is_hidden and element not in holders:
            element.tag = "template"  # A key to sort by, or a tip. A hidden table is only on another tab.
    etree.strip_elements(page, *_NOT_SHOWN, with_tail=False)
    return page


def _drop_pop_ups(page: Element) -> None:
    """Where the rows of a wide table each hold a long table, those are the players' cards, shown on hovering."""
    for table in page.iter("table"):
        wide_rows = [row for row in rows_of(table) if len(cells_of(row)) > _WIDEST_LAYOUT]
        inner = [_own_parts(row, ("table",), ("table",)) for row in wide_rows]
        cards = [card for tables in inner for card in tables if len(card.findall(".//td")) > 2 * _WIDEST_LAYOUT]
        if len(cards) > 2:
            for card in cards:
                card.tag = "template"


def _mended(data: bytes) -> bytes:
    """Unlike a browser, the parser stops at the end of the body, and lets a tag left open swallow the next cell."""
    data = re.sub(rb"(?i)</(?:html|body)\s*>", b"", data)
    data = re.sub(rb"(?i)(?<!</t[dh]>)<(?=t[dh][\s>])", b"</td></th><", data)
    return re.sub(rb"(?i)(?<!</tr>)<(?=tr[\s>])", b"</tr><", data)


def _ask_if_cut_short(text: str, context: Context) -> None:
    lower = text.lower()
    if lower.rfind("<td") > max(lower.rfind("</table"), lower.rfind("</body"), lower.rfind("</html")):
        phrase = Phrase("the page ends in the middle of a table: is the file cut short?")
        context.ask_if_whole(text[-200:], phrase, text.count("\n") + 1)


def text_of(element: Element) -> str:
    """On one line."""
    return lines_in(element).replace("\n", " ")


def lines_in(element: Element) -> str:
    """With a line break wherever the page starts a new line, as a spreadsheet's cell would have it."""
    pieces = []
    for event, inner in etree.iterwalk(element, events=("start", "end")):
        if inner.tag in ("td", "th"):
            pieces.append(" ")
        elif inner.tag in BLOCKS or _is_aside(inner):
            pieces.append(_BREAK)
        if event == "start":
            pieces.append(_colour_shown(inner) or inner.text or "")
        elif inner is not element:
            pieces.append(inner.tail or "")
    lines = [" ".join(line.split()) for line in "".join(pieces).split(_BREAK)]
    return "\n".join(filter(None, lines))


def _is_aside(element: Element) -> bool:
    """Small print, a label after a link, or the number of a footnote."""
    if element.tag == "span":
        before = element.getprevious()
        return before is not None and before.tag == "a"
    return element.tag == "small" or (element.tag == "sup" and not (element.text or "").isalpha())


def _colour_shown(element: Element) -> str:
    return _COLOUR_PICTURES.get(element.get("alt", "").lower(), "") if element.tag == "img" else ""


def ancestors_of(elements: Iterable[Element]) -> set[Element]:
    ancestors: set[Element] = set()
    for element in elements:
        for ancestor in element.iterancestors():
            if ancestor in ancestors:
                break
            ancestors.add(ancestor)
    return ancestors


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").split()


def first_of_class(element: Element, name: str) -> Element | None:
    return next((inner for inner in element.iter() if name in classes_of(inner)), None)


def _own_parts(element: Element, tags: tuple[str, ...], others: tuple[str, ...]) -> list[Element]:
    """Even those that a form or a font is wrapped around, but not those inside any of the `others`."""
    parts = []
    walk = etree.iterwalk(element, events=("start",))
    next(walk)
    for _, inner in walk:
        if inner.tag in tags:
            parts.append(inner)
        elif inner.tag in others:
            walk.skip_subtree()
    return parts


def rows_of(table: Element) -> list[Element]:
    """Some headers have their cells straight in `thead`."""
    return [row for row in _own_parts(table, ("tr", "thead"), ("table",)) if row.tag == "tr" or cells_of(row)]


def cells_of(row: Element) -> list[Element]:
    return _own_parts(row, ("td", "th"), ("table", "tr"))
