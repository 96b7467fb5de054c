"""Member lists and rating lists: tells which kind a file is, and has it read."""

import io
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO

import webencodings

from ledger.readers import formats
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.files.archives import holds_workbook, unpacked
from ledger.readers.files.opening import opened
from ledger.readers.files.text import encoding_of, tidy, undecodable
from ledger.readers.limits import LARGEST_FILE, LARGEST_LIST, too_large
from ledger.readers.members.fide_lists import read_fide_txt, read_fide_xml
from ledger.readers.members.tables import read_member_tables
from ledger.records import Member

_PIECE = 1_000_000


def read_member_file(path: Path, context: Context) -> Iterator[list[Member]]:
    with opened(path, LARGEST_LIST) as file:
        stream = file if file.seekable() else io.BytesIO(file.read(LARGEST_FILE + 1))
        if _start(stream).startswith(formats.ZIP):
            with unpacked(stream, LARGEST_LIST) as archive:
                if not holds_workbook(archive):
                    files = [each for each in archive.infolist() if each.file_size and "__MACOSX" not in each.filename]
                    if len(files) != 1:
                        raise UnreadableFile(f"the zip file holds {len(files)} files: unpack it, and name the list")
                    with archive.open(files[0]) as packed:
                        names = [PurePosixPath(files[0].filename).name, path.name]
                        yield from _read(packed, files[0].file_size, context, names)
                    return
        yield from _read(stream, stream.seek(0, io.SEEK_END), context, [path.name])


def _start(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(formats.HEAD)
    stream.seek(0)
    return start


def _read(stream: IO[bytes], size: int, context: Context, names: list[str]) -> Iterator[list[Member]]:
    data = _start(stream)
    start = "" if formats.is_workbook(data) else tidy(webencodings.decode(data, "utf-8")[0])
    if formats.is_fide_xml(start):
        return read_fide_xml(_text(stream, context), context, names)
    if formats.fide_header(start):
        return read_fide_txt(_text(stream, context), context, names)
    if formats.is_trf(start) or formats.is_pgn(start):
        raise UnreadableFile("this file holds games, not a list of players: read it with `elobook import`")
    if size > LARGEST_FILE:
        raise UnreadableFile(too_large(size, LARGEST_FILE))
    return read_member_tables(stream.read(), context)


def _text(stream: IO[bytes], context: Context) -> Iterator[str]:
    pieces = iter(partial(stream.read, _PIECE), b"")
    # Whole lines only, so that the detector sees no half character.
    lines = chain.from_iterable((each + stream.readline(_PIECE)).splitlines() for each in pieces if not each.isascii())
    encoding = encoding_of(lines, context.options.encoding)
    stream.seek(0)
    line = 1
    try:
        texts, encoding = webencodings.iter_decode(iter(partial(stream.read, _PIECE), b""), encoding, errors="strict")
        context.reading.encoding = encoding.name
        held = ""
        for text in texts:
            text, held = held + text.removesuffix("\r"), "\r" * text.endswith("\r")  # Its "\n" may be in the next.
            yield (text := tidy(text))
            line += text.count("\n")
    except UnicodeDecodeError as error:
        raise undecodable(error, line + error.object.count(b"\n", 0, error.start)) from None
