"""The table of formats. To add one, write its module and give it a line in FORMATS.

A format is told from the file's content, and its module is imported only when a file needs it.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ledger.messages import Blank, Phrase, TakeAction
from ledger.readers.files.kinds import is_markup

HEAD = 100_000  # The characters that are looked at.
FIDE_HEADER = re.compile(r"(?im)^ *ID[ _]?Number +Name +.*\bFed\b")
OLD_FIDE_HEADER = re.compile(
    r"(?im)^[ \xa0]*+(?:ID[ _\xa0]?Number|ID_?No|Code)\s+Name\s+(?P<title>Tit)[le]*\s*(?:Fed|Country)\s*"
    r"[a-z]{3}(?P<year>[0-9]{2})"
)
READ_AS_PLAYERS = TakeAction(Phrase("Read it as a list of players"), "player import", Blank("FILE"))


class Holds(Enum):
    GAMES = auto()
    PLAYERS = auto()


class TextFormat(NamedTuple):
    """A format with a syntax of its own. `detect` is given the start of the file's text.

    For games, the module has `read(text, context)`, which gives reports. For players it has
    `read(pieces, context, file_names)`, which takes the text a piece at a time and gives batches of members.
    """

    holds: Holds
    module: str
    detect: Callable[[str], object]


class TableFormat(NamedTuple):
    """A way to lay out a table, in whichever kind of file `table_files.py` can cut into rows.

    The module has `detect(sheet, chosen_columns)`, which gives what it found or None, and `read(found, context)`,
    which takes a list of those and gives reports or batches of members.
    """

    holds: Holds
    module: str


def _has(pattern: str) -> Callable[[str], object]:
    return re.compile(pattern).search


_TRF = r"(?m)^[ \t]*001 [ 0-9]{3}[0-9] |\A\s*012 .*\n0[2-9]2\b|^001 +[0-9]{1,4} .{40}"

_PGN_TAG = r'(?i)\[ *(?:Event|White|Black|Site|Date|Result)[ \t]*"'


def _is_trf(text: str) -> bool:
    """A web page that shows a report has escaped its names, and so moved its columns."""
    return bool(re.search(_TRF, text)) and not is_markup(text)


def _is_pgn(text: str) -> bool:
    """A web page may show a game or two beside its table of all the results."""
    return bool(re.search(_PGN_TAG, text)) and not (is_markup(text) and re.search(r"(?i)<table\b", text))


# The first that fits is used.
FORMATS = [
    TextFormat(Holds.GAMES, "trf.report", _is_trf),
    TextFormat(Holds.GAMES, "pgn.games", _is_pgn),
    TextFormat(Holds.PLAYERS, "members.fide_xml", _has(r"(?s)\A\s*+(?=<).*?(?:<player(?:slist)?[\s>]|<!ENTITY)")),
    TextFormat(Holds.PLAYERS, "members.fide_old_txt", lambda text: OLD_FIDE_HEADER.search(text[:5_000])),
    TextFormat(Holds.PLAYERS, "members.fide_txt", lambda text: FIDE_HEADER.search(text[:5_000])),
    TableFormat(Holds.GAMES, "pairing_lists.tables"),
    TableFormat(Holds.GAMES, "game_list.tables"),
    TableFormat(Holds.GAMES, "crosstable.tables"),
    TableFormat(Holds.PLAYERS, "members.tables"),
]


def reader_of(format: TextFormat | TableFormat) -> ModuleType:
    return import_module(f"ledger.readers.{format.module}")


def text_format(text: str, wanted: Holds) -> TextFormat | None:
    """The text's format. It may be one that holds something else than is wanted."""
    start = text[:HEAD]
    formats = [format for format in FORMATS if isinstance(format, TextFormat)]
    formats.sort(key=lambda format: format.holds is not wanted)
    return next((format for format in formats if format.detect(start)), None)


def table_readers(wanted: Holds) -> Iterator[ModuleType]:
    for format in FORMATS:
        if isinstance(format, TableFormat) and format.holds is wanted:
            yield reader_of(format)
