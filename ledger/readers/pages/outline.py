"""Any page's tables, each as a sheet that starts with the headings and the details that stand over it."""

from collections.abc import Callable
from typing import cast

from lxml import etree

from ledger.readers.context import Context
from ledger.readers.fields.days import dates_in
from ledger.readers.fields.scores import HOLDS_RESULT
from ledger.readers.fields.titles import has_clock, is_detail, is_place_and_dates, round_title
from ledger.readers.files.sheets import Row, Sheet
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT
from ledger.readers.pages.document import BLOCKS, HEADINGS, Element, ancestors_of, cells_of, rows_of, text_of
from ledger.readers.pages.rows import RowMaker, Table

TextReader = Callable[[str, Context], list[Sheet]]

_MOST_TITLES = 8  # Under one heading.
_MOST_LINES = 4  # In one cell.
_MOST_PARAGRAPHS = 20
_LONGEST_PARAGRAPH = 1_000
_ROUND_LEVEL = len(HEADINGS) + 1  # A line such as "Round 2" is a heading below all the others.
_FURNITURE = ("head", "nav")


class Outline:
    """Follows a page from top to bottom. `read_text` is for a table that is printed in it as text."""

    def __init__(self, context: Context, read_text: TextReader, event: str = "") -> None:
        self._context = context
        self._read_text = read_text
        self._event = event
        self._maker = RowMaker()
        self._titles: dict[int, list[Row]] = {0: []}  # By level: the heading in force, and the details below it.
        self._header: list[Row] = []  # One in a table of its own, which stays in view as the rows scroll.
        self._tables: list[Table] = []
        self._names: list[str] = []
        self._texts: list[str] = []
        self._line: list[str] = []

    def sheets(self, page: Element) -> list[Sheet]:
        if self._event:
            self._titles[0].append(self._maker.row(page, [f"Event: {self._event}"]))
        self._follow(page)
        has_several = len(self._tables) + len(self._texts) > 1
        sheets = []
        for name, table in zip(self._names, self._tables, strict=True):
            context = self._context.on_sheet(name) if has_several else self._context
            sheets.append(Sheet(context, iter(table.rows), table.merged))
        for number, text in enumerate(self._texts, len(sheets) + 1):
            sheets += self._read_text(text, self._context.on_sheet(str(number)) if has_several else self._context)
        return sheets

    def _follow(self, page: Element) -> None:
        frames = _frames(page)
        walk = etree.iterwalk(page, events=("start", "end"))
        for event, element in walk:
            if element.tag in BLOCKS:
                self._end_line(element)
            if event == "end":
                self._line.append(element.tail or "")
            elif element not in frames and self._take(element):
                walk.skip_subtree()
            else:
                self._line.append(element.text or "")

    def _take(self, element: Element) -> bool:
        """Whether the element was dealt with whole."""
        if element.tag in HEADINGS and is_place_and_dates(text_of(element)):
            self._add_detail(self._maker.row(element, [text_of(element)]))
        elif element.tag in HEADINGS:
            self._add_heading(element, text_of(element), HEADINGS.index(element.tag) + 1)
        elif element.tag == "pre":
            self._add_text(element)
        elif element.tag == "table":
            return self._take_table(element)
        else:
            return element.tag in _FURNITURE
        return True

    def _end_line(self, element: Element) -> None:
        """Of running text, only the event's details and the titles of rounds are kept."""
        text = " ".join("".join(self._line).split())
        self._line = []
        if text and element.tag == "p":
            self._add_paragraph(element, text)
        if not text or len(text) > LONGEST_TEXT:
            return
        # Outside a paragraph, a clock with no label may be a link to another event.
        if is_detail([text]) or (element.tag == "p" and (has_clock(text) or self._is_date_of_round(text))):
            self._add_detail(self._maker.row(element, [text]))
        elif element.tag not in ("li", "td") and round_title(text):
            self._add_heading(element, text, _ROUND_LEVEL)

    def _add_paragraph(self, element: Element, text: str) -> None:
        """A report's first words may say when and how fast the games were played."""
        paragraphs = self._context.paragraphs
        is_of_site = next(element.iterancestors("header", "aside", "footer"), None) is not None
        if not (is_of_site or self._tables) and len(paragraphs) < _MOST_PARAGRAPHS:
            paragraphs.setdefault(text[:_LONGEST_PARAGRAPH], cast(int | None, element.sourceline) or 0)

    def _is_date_of_round(self, text: str) -> bool:
        """Under any other heading, "Tuesday 13 October 2026" may be the day that the page was written."""
        return len(text.split()) <= 4 and bool(dates_in(text)) and round_title(self._last_heading()) is not None

    def _add_heading(self, element: Element, text: str, level: int) -> None:
        if text:
            self._titles = {above: rows for above, rows in self._titles.items() if above < level}
            self._titles[level] = [self._maker.row(element, [text])]

    def _add_detail(self, row: Row) -> None:
        """A detail under a lesser heading, such as "Information", is the whole event's."""
        level = max(level for level in self._titles if level <= 2)
        if round_title(self._last_heading()):
            level = max(self._titles)
        if len(self._titles[level]) < _MOST_TITLES:
            self._titles[level].append(row)

    def _last_heading(self) -> str:
        level = max(self._titles)
        return self._titles[level][0][1][0] if level else ""

    def _title_rows(self) -> list[Row]:
        return sorted(row for rows in self._titles.values() for row in rows)

    def _add_text(self, element: Element) -> None:
        for line_break in element.iter("br"):
            line_break.text = "\n"
        text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
        if text.strip().count("\n") > 1:
            titles = [" ".join(cells) for _, cells in self._title_rows()]
            self._texts.append("\n".join([*titles, text.replace("\xa0", " "), ""]))

    def _take_table(self, element: Element) -> bool:
        """False for a table that only lays out text."""
        rows = rows_of(element)
        widths = [len(cells_of(row)) for row in rows]
        if len(rows) == 1 and widths[0] > 2 and element.find(".//td") is None:
            self._header = self._maker.table(element).rows
            return True
        is_layout = sum(width > 1 for width in widths) < 2 or _is_menu(element)
        if is_layout and not any(map(_shows_game, rows)):
            return False
        captions = [self._maker.row(caption, [text_of(caption)]) for caption in element.findall("caption")]
        table = self._maker.table(element)
        details = [row for row in table.rows if max(widths) == 2 and is_detail(row[1])]
        for row in details:
            self._add_detail(row)
        if table.rows and not details:
            self._names.append(self._last_heading() or str(len(self._tables) + 1))
            header = self._header if element.find(".//th") is None else []
            self._tables.append(Table(sorted(self._title_rows() + captions + header) + table.rows, table.merged))
        self._header = []
        return True


def _frames(page: Element) -> set[Element]:
    """The elements that hold a table or a printed text, and so are no table or heading themselves."""
    tables = [table for table in page.iter("table") if not _lays_out_cell(table)]
    return ancestors_of([*tables, *page.iter("pre")])


def _lays_out_cell(table: Element) -> bool:
    """Whether it only arranges what one cell holds, such as a flag, a name and a club."""
    rows = rows_of(table)
    if len(rows) < 2:
        return True
    outer_row = next(table.iterancestors("tr"), None)
    is_small = len(rows) <= _MOST_LINES and all(len(cells_of(row)) <= 2 for row in rows)
    return is_small and outer_row is not None and len(cells_of(outer_row)) > 2


def _shows_game(row: Element) -> bool:
    cells = cells_of(row)
    return len(cells) > 2 and any(HOLDS_RESULT.fullmatch(plain(text_of(cell))) for cell in cells)


def _is_menu(table: Element) -> bool:
    in_links = sum(map(str.isalnum, "".join(map(text_of, table.iter("a")))))
    return in_links >= sum(map(str.isalnum, text_of(table)))
