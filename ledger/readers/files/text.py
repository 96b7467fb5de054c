"""Bytes as text, and text with the differences of typing taken out."""

import io
import unicodedata
from collections.abc import Iterable
from itertools import chain, filterfalse, islice

import rs_chardet
import webencodings

from ledger.readers.context import Context, UnreadableFile

# Names that Windows and Python use, and the web does not.
_LABELS = {"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5", "latin-1": "latin1"}
_LABELS |= {"utf-8-sig": "utf-8", "utf16": "utf-16", "shift-jis": "shift_jis"}
_PLAIN = {ord(dash): "-" for dash in "‐‑‒–—―−"} | {ord(quote): "'" for quote in "‘’′´`"}
_PLAIN |= (
    {ord(quote): '"' for quote in "“”"} | {ord("⁄"): "/"} | dict.fromkeys(map(ord, "\u200b\u200e\u200f\ufeff"), "")
)


def encoding_of(lines: Iterable[bytes], given: str) -> webencodings.Encoding:
    # The detector reads 5 MB a second, so it is shown only the words that can tell it anything.
    words = filterfalse(bytes.isascii, chain.from_iterable(map(bytes.split, filterfalse(bytes.isascii, lines))))
    label = given.lower() or rs_chardet.detect_rs_enc_name(b" ".join(islice(words, 5_000)) + b" ")
    encoding = webencodings.lookup(_LABELS.get(label, label))
    if encoding is None:
        raise UnreadableFile(f'"{given}" is not an encoding: give --encoding a name such as utf-8, cp1252 or shift_jis')
    return encoding


def undecodable(error: UnicodeError, line: int = 0) -> UnreadableFile:
    name = getattr(error, "encoding", "").replace("charmap", "") or "the expected"
    return UnreadableFile(
        f"this is not {name} text: name the encoding with --encoding, or save the file as UTF-8", line
    )


def decode(data: bytes, context: Context) -> str:
    encoding = encoding_of(() if data.isascii() else io.BytesIO(data), context.options.encoding)
    try:
        text, encoding = webencodings.decode(data, encoding, errors="strict")
    except UnicodeError as error:
        raise undecodable(error, data.count(b"\n", 0, getattr(error, "start", 0)) + 1) from None
    context.reading.encoding = encoding.name
    return tidy(text)


def tidy(text: str) -> str:
    """One kind of line end, and none of the marks left by DOS or by joining files."""
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    return text.replace("\r", "\n").replace("\0", "").replace("\x1a", "").replace("\ufeff", "")


def plain(text: str) -> str:
    """Lower case, half width and single spaces. ½ becomes 1/2."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_PLAIN)
    return " ".join(text.casefold().split())
