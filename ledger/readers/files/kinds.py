"""What kind of file some bytes are: a workbook, text, or something that is not read."""

import re

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.other_kinds import refuse_if_not_text
from ledger.readers.files.text import decode

ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
EMPTY_FILE = Problem("empty-file", Phrase("the file is empty"))


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, _OLD_OFFICE))


def is_markup(text: str) -> bool:
    return re.match(r"\s*<[?!a-zA-Z]", text) is not None


def kind_not_read(what_it_is: Phrase) -> Problem:
    phrase = Phrase("{what_it_is}: export a TRF or PGN file, or save the table as xlsx or CSV", what_it_is=what_it_is)
    return Problem("kind-not-read", phrase)


def text_of_file(data: bytes, context: Context) -> str:
    """The file's text, unless it is plainly of a kind that is not read."""
    refuse_if_not_text(data, context.reading.file, has_given_encoding=bool(context.options.encoding))
    text = decode(data, context)
    if not text or text.isspace():
        raise UnreadableFile(EMPTY_FILE)
    return text
