"""The kinds of file that are not read. Each is named, with the way to a file that is."""

import re
import zipfile
from collections.abc import Callable
from pathlib import PurePath

from ledger.messages import Phrase, Problem
from ledger.readers.context import UnreadableFile

_PDF = Phrase("this is a PDF: ask for the file that it was made from, or copy its table into a spreadsheet")
_PICTURE = Phrase("this is a photo or a picture: type what it shows into a spreadsheet, or ask for the original file")
_WORD = Phrase(
    "this is a Word document, or another word processor's: copy its table into a spreadsheet, and save that as xlsx"
)
_SLIDES = Phrase("this is a presentation: copy its table into a spreadsheet, and save that as xlsx")
_APPLE = Phrase("this is a file of Apple's Numbers or Pages: in Numbers, choose File, Export To, Excel")
_PACKED = Phrase("this is a packed file: unpack it, and name the files in it")
_SHORTCUT = Phrase("this is a shortcut, and not the file itself: open it, and save or download what it leads to")
_DBASE = Phrase(
    "this is a dBase file, as US Chess reports and Swiss Perfect use: export a TRF file or a crosstable "
    "from the pairing program, or open a list of players in a spreadsheet and save it as xlsx"
)
_PAPI = Phrase(
    "this is a Papi tournament or another Access database: export a TRF file from Papi, or the table as xlsx"
)
_DATABASE = Phrase("this is a database: export a TRF or PGN file, or save the table as xlsx or CSV")
_ECF = Phrase(
    "this is an ECF results file: export a TRF file or a crosstable from the program that made it, "
    "or list its games or players in a spreadsheet"
)
_SWISS_PERFECT = Phrase(
    "this is one of Swiss Perfect's own files: open the tournament there, "
    "and export its crosstable or its list of players as text"
)
_SWISS_MANAGER = Phrase(
    "this is Swiss-Manager's own file: open the tournament there, and export a TRF file, or its players to Excel"
)
_CHESS_DATABASE = Phrase("this is a ChessBase or Scid database: open it there, and export the games as PGN")
_UNKNOWN = Phrase(
    "this is neither text nor a spreadsheet: open it in the program that made it, "
    "and export a TRF or PGN file, or a table as xlsx or CSV"
)

_BY_START = {
    rb"\s*%PDF": _PDF,
    rb"\{\\rtf|\xffWPC": _WORD,
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|\0.{3}ftyp(?:he|mif|msf|avi)": _PICTURE,
    rb"\x1f\x8b|Rar!|7z\xbc\xaf|\xfd7zXZ|BZh[1-9]1AY": _PACKED,
    rb'L\0\0\0\x01\x14\x02|\[InternetShortcut\]|\{[^\n]*"doc_id"': _SHORTCUT,
    rb"\0\x01\0\0Standard (?:Jet|ACE) DB": _PAPI,
    rb"SQLite format": _DATABASE,
    # A version, the day of the last change, and after the header the name and type of the first field.
    rb"[\x02-\x05\x30-\x32\x83\x8b\xf5].[\0-\x0c][\0-\x1f].{8}\0\0.{18}[A-Za-z_].{10}[CDFILMN]": _DBASE,
    rb'(?i:(?:\xef\xbb\xbf)?[\s"]*#\s*EVENT DETAILS)': _ECF,
    rb"(?i:\s*\[Tournament Info\])": _SWISS_PERFECT,
}
# These have no mark of their own at the start.
_BY_ENDING = {
    r"\.(?:trn|sco)": _SWISS_PERFECT,
    r"\.tu[nrtm]x?": _SWISS_MANAGER,
    r"\.(?:cb[hgvf]|2cb[hg]|s[ign][45])": _CHESS_DATABASE,
}
_BY_PACKED_FILE = {
    "word/document.xml": _WORD,
    "ppt/presentation.xml": _SLIDES,
    "Index/Document.iwa": _APPLE,
    "Index.zip": _APPLE,
}
_BY_OPEN_DOCUMENT_TYPE = {b"opendocument.text": _WORD, b"opendocument.presentation": _SLIDES}
_BY_OLD_OFFICE_STREAM = {"WordDocument": _WORD, "PowerPoint Document": _SLIDES}

_LOOKED_AT = 4_000  # Bytes.
_CONTROL_CHARACTER = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MOST_STRAY_CONTROLS = 4  # Distinct ones. Old programs leave a few in their text, for the printer.
_UTF_16 = (b"\xff\xfe", b"\xfe\xff")


def _refusal(phrase: Phrase) -> UnreadableFile:
    return UnreadableFile(Problem("kind-not-read", phrase))


def refuse_if_not_text(data: bytes, file_name: str, has_given_encoding: bool) -> None:
    start = data[:_LOOKED_AT]
    controls = set() if start.startswith(_UTF_16) else set(_CONTROL_CHARACTER.findall(start))
    for ending, phrase in _BY_ENDING.items():
        if controls and re.fullmatch(ending, PurePath(file_name).suffix.lower()):
            raise _refusal(phrase)
    for pattern, phrase in _BY_START.items():
        if re.match(pattern, start, re.DOTALL):
            raise _refusal(phrase)
    if len(controls) > _MOST_STRAY_CONTROLS and not has_given_encoding:
        raise _refusal(_UNKNOWN)


def refuse_packed_document(archive: zipfile.ZipFile) -> None:
    """Many documents are zip files, as a workbook is."""
    names = archive.namelist()
    for packed_file, phrase in _BY_PACKED_FILE.items():
        if any(name.endswith(packed_file) for name in names):
            raise _refusal(phrase)
    if "mimetype" in names:
        with archive.open("mimetype") as stream:
            media_type = stream.read(_LOOKED_AT)
        for document_type, phrase in _BY_OPEN_DOCUMENT_TYPE.items():
            if document_type in media_type:
                raise _refusal(phrase)


def refuse_old_document(has_stream: Callable[[str], bool]) -> None:
    """Office's old documents have the same container as an xls file."""
    for stream, phrase in _BY_OLD_OFFICE_STREAM.items():
        if has_stream(stream):
            raise _refusal(phrase)
