"""What a file is, told from its content."""

import re

from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.text import decode

ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
HEAD = 100_000
_SAVE_AS = "export a TRF or PGN file, or save the table as xlsx or CSV"
_FOREIGN = {
    b"%PDF": "a PDF",
    b"{\\rtf": "a word processor's file",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a packed file",
    b"Rar!": "a packed file",
    b"7z\xbc\xaf": "a packed file",
    b"SQLite format": "a database",
}
_TRF = re.compile(r"^[ \t]*001 [ 0-9]{3}[0-9] |\A\s*012 .*\n0[2-9]2\b|^001 +[0-9]{1,4} .{40}", re.MULTILINE)
_PGN = re.compile(r'\[ *(?:Event|White|Black|Site|Date|Result)[ \t]*"', re.IGNORECASE)
_FIDE_HEADER = re.compile(r"^ *ID[ _]?Number +Name +.*\bFed\b.*", re.IGNORECASE | re.MULTILINE)
_FIDE_XML = re.compile(r"<(?:playerslist|player)[\s>]")


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, _OLD_OFFICE))


def is_trf(text: str) -> bool:
    return _TRF.search(text, 0, HEAD) is not None


def is_pgn(text: str) -> bool:
    return _PGN.search(text, 0, HEAD) is not None


def fide_header(text: str) -> re.Match[str] | None:
    return _FIDE_HEADER.search(text, 0, 5_000)


def is_fide_xml(text: str) -> bool:
    return text.lstrip().startswith("<") and bool(_FIDE_XML.search(text, 0, HEAD) or "<!ENTITY" in text[:HEAD])


def text_of_file(data: bytes, context: Context) -> str:
    """The file's text, unless it is plainly of a kind that is not read."""
    if data.startswith(tuple(_FOREIGN)):
        kind = next(kind for start, kind in _FOREIGN.items() if data.startswith(start))
        raise UnreadableFile(f"this is {kind}: {_SAVE_AS}")
    text = decode(data, context)
    if not text or text.isspace():
        raise UnreadableFile("the file is empty")
    if re.match(r"\s*<[?!a-zA-Z]", text) and not is_fide_xml(text) and not is_pgn(text):
        raise UnreadableFile(f"this is a web page or XML, whatever its name says: {_SAVE_AS}")
    return text
