"""Bytes as text, and text with the differences of typing taken out."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, filterfalse, islice
from typing import IO

import rs_chardet
import webencodings

from ledger.messages import Blank, Phrase, Problem, SetOption
from ledger.names import typed_words, words
from ledger.readers.context import Context, UnreadableFile, quoted

_PIECE = 1_000_000
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’′´`", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("⁄", "/")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff", "")
)
_CYRILLIC = re.compile("[\u0400-\u052f]")
_NAME_ENCODING = SetOption(Phrase("Name the encoding, such as utf-8, cp1252 or shift_jis"), encoding=Blank("NAME"))


def decode(data: bytes, context: Context) -> str:
    lines = () if data.isascii() else io.BytesIO(data)
    encoding = _encoding_of(lines, context.options.encoding)
    try:
        text, encoding = webencodings.decode(data, encoding, errors="strict")
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UnreadableFile(_undecodable(error), line) from None
    context.reading.encoding = encoding.name
    return tidy(text)


def decode_in_pieces(stream: IO[bytes], context: Context) -> Iterator[str]:
    """For a file too large to hold whole."""
    encoding = _encoding_of(_lines_beyond_ascii(stream), context.options.encoding)
    stream.seek(0)
    line = 1
    try:
        pieces, encoding = webencodings.iter_decode(_pieces(stream), encoding, errors="strict")
        context.reading.encoding = encoding.name
        held = ""
        for piece in pieces:
            text = tidy(held + piece.removesuffix("\r"))
            held = "\r" if piece.endswith("\r") else ""  # Its "\n" may be in the next piece.
            yield text
            line += text.count("\n")
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise UnreadableFile(_undecodable(error), line) from None


def _pieces(stream: IO[bytes]) -> Iterator[bytes]:
    while piece := stream.read(_PIECE):
        yield piece


def _lines_beyond_ascii(stream: IO[bytes]) -> Iterator[bytes]:
    for piece in _pieces(stream):
        if not piece.isascii():
            # Whole lines only, so that the detector sees no half character.
            yield from (piece + stream.readline(_PIECE)).splitlines()


def _encoding_of(lines: Iterable[bytes], given: str) -> webencodings.Encoding:
    """The web's meaning of a name comes first, as it takes in what Windows added: Shift_JIS is cp932."""
    label = given or _detected_label(lines)
    return webencodings.lookup(label) or _python_encoding(label)


def _python_encoding(name: str) -> webencodings.Encoding:
    try:
        "a".encode(name)  # Some codecs, such as zlib, are not for text.
    except (LookupError, ValueError):
        phrase = Phrase("{name} is not an encoding", name=quoted(name))
        raise UnreadableFile(Problem("not-an-encoding", phrase, remedies=[_NAME_ENCODING])) from None
    codec = codecs.lookup(name)
    return webencodings.lookup(codec.name) or webencodings.Encoding(codec.name, codec)


def _detected_label(lines: Iterable[bytes]) -> str:
    """The detector reads 5 MB a second, so it is shown only the words that can tell it anything."""
    telling_lines = filterfalse(bytes.isascii, lines)
    their_words = chain.from_iterable(map(bytes.split, telling_lines))
    telling_words = islice(filterfalse(bytes.isascii, their_words), 5_000)
    sample = b" ".join(telling_words) + b" "
    label: str = rs_chardet.detect_rs_enc_name(sample)
    # The detector does not expect ½, whose byte is only a loose accent in Central European text.
    return "windows-1252" if label.lower() in ("windows-1250", "iso-8859-2") and b"\xbd" in sample else label


def _undecodable(error: UnicodeError) -> Problem:
    name = getattr(error, "encoding", "")
    if name in ("", "charmap"):
        phrase = Phrase("this is not the expected text: save the file as UTF-8")
    else:
        phrase = Phrase("this is not {encoding} text: save the file as UTF-8", encoding=name)
    return Problem("wrong-encoding", phrase, remedies=[_NAME_ENCODING])


def tidy(text: str) -> str:
    """One kind of line end, and none of the characters left by DOS or by joining files."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for leftover in "\0\x1a\ufeff":
        if leftover in text:  # Looking is far quicker than replacing.
            text = text.replace(leftover, "")
    return text


def plain(text: str) -> str:
    """Lower case, half width and single spaces. ½ becomes 1/2."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("´", "'")).translate(_PLAIN)
    return " ".join(text.casefold().split())


@lru_cache(maxsize=4096)
def folded(heading: str) -> str:
    """A heading without its case, accents, spaces and punctuation.

    It stays in its own script: in Latin letters, the Russian for "No." would be the French for "Name".
    """
    heading = heading[:80]
    return "".join(typed_words(heading) if _CYRILLIC.search(heading) else words(heading))
