"""Member lists and rating lists: tells which format a file is in, and has it read."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

import webencodings

from ledger.messages import Blank, Phrase, Problem, SetOption, TakeAction
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.fields.headings import chosen_columns
from ledger.readers.fields.vocabulary import MEMBERS
from ledger.readers.files.archives import holds_workbook, unpacked
from ledger.readers.files.kinds import ZIP, is_workbook
from ledger.readers.files.opening import opened
from ledger.readers.files.other_kinds import refuse_packed_document
from ledger.readers.files.sheets import Sheet
from ledger.readers.files.text import decode_in_pieces, folded, tidy
from ledger.readers.formats import HEAD, Holds, reader_of, table_readers, text_format
from ledger.readers.game_list.layout.header import game_columns, missing_fields
from ledger.readers.limits import LARGEST_FILE, LARGEST_LIST, too_large
from ledger.readers.members.batches import BATCH, Batch, gathered
from ledger.readers.pages.saved import text_as_declared
from ledger.readers.table_files import text_sheets, workbook_sheets
from ledger.records import LONG_LIST, HeldFile

Batches = Iterator[Batch]

_HOLDS_GAMES = Problem(
    "not-members",
    Phrase("this file holds games, not a list of players"),
    remedies=[TakeAction(Phrase("Read it as results"), "import", Blank("FILE"))],
)


def read_member_file(path: Path | HeldFile, context: Context) -> Batches:
    is_empty = True
    for batch in _read_file(path, context):
        if batch.members:
            is_empty = False
            yield batch
    if is_empty and not context.reading.problems:
        raise UnreadableFile(_no_players(context.options.federation))


def _no_players(federation: str) -> Problem:
    if not federation:
        return Problem("no-players", Phrase("the list has no players"))
    phrase = Phrase("the list has no players of {federation}", federation=federation)
    remedy = SetOption(Phrase("Check the federation's code"), federation=Blank("XXX"))
    return Problem("no-players", phrase, remedies=[remedy])


def _read_file(path: Path | HeldFile, context: Context) -> Batches:
    with opened(path, LARGEST_LIST) as file:
        stream = file if file.seekable() else io.BytesIO(file.read(LARGEST_FILE + 1))
        if _start(stream).startswith(ZIP):
            with unpacked(stream, LARGEST_LIST) as archive:
                refuse_packed_document(archive)
                if not holds_workbook(archive):
                    yield from _read_packed(archive, context, path.name)
                    return
        size = stream.seek(0, io.SEEK_END)
        yield from _read_stream(stream, size, context, [path.name])


def _read_packed(archive: zipfile.ZipFile, context: Context, archive_name: str) -> Batches:
    files = [file for file in archive.infolist() if file.file_size and "__MACOSX" not in file.filename]
    if len(files) != 1:
        phrase = Phrase("the zip file holds {count} files: unpack it, and name the list", count=len(files))
        raise UnreadableFile(Problem("several-packed-files", phrase))
    (file,) = files
    with archive.open(file) as stream:
        yield from _read_stream(stream, file.file_size, context, [PurePosixPath(file.filename).name, archive_name])


def _start(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(HEAD)
    stream.seek(0)
    return start


def _read_stream(stream: IO[bytes], size: int, context: Context, file_names: list[str]) -> Batches:
    start = _start(stream)
    format = None
    if not is_workbook(start):
        text, _ = webencodings.decode(start, "utf-8")
        format = text_format(tidy(text), Holds.PLAYERS)
    if format is None:
        if size > LARGEST_FILE:
            raise UnreadableFile(too_large(size, LARGEST_FILE))
        yield from _read_tables(stream.read(), context)
    elif format.holds is Holds.GAMES:
        raise UnreadableFile(_HOLDS_GAMES)
    else:
        batches = reader_of(format).read(decode_in_pieces(stream, context), context, file_names)
        # One federation's players may be in the ledger already, so their names are compared with like ones.
        yield from gathered(batches, LONG_LIST if context.options.federation else BATCH)


def _read_tables(data: bytes, context: Context) -> Batches:
    chosen = chosen_columns(context, MEMBERS)
    if is_workbook(data):
        sheets = workbook_sheets(data, context)
    else:
        sheets = text_sheets(text_as_declared(data, context), context, {*MEMBERS, *map(folded, chosen.values())})
    has_players = False
    has_games = False
    for sheet in sheets:
        if _lists_games(sheet):
            has_games = True
        elif batches := _read_sheet(sheet, chosen):
            has_players = True
            yield from batches
            continue
        if sheet.head and sheet.context.sheet:
            sheet.context.note_skipped_sheet()
    if not has_players:
        raise UnreadableFile(_HOLDS_GAMES if has_games else _no_header(chosen))


def _lists_games(sheet: Sheet) -> bool:
    return any(not missing_fields(game_columns(cells, {})) for _, cells in sheet.head)


def _read_sheet(sheet: Sheet, chosen: dict[str, str]) -> Batches | None:
    for reader in table_readers(Holds.PLAYERS):
        if table := reader.detect(sheet, chosen):
            batches: Batches = reader.read([table], sheet.context)
            return batches
    return None


def _no_header(chosen: dict[str, str]) -> Problem:
    if chosen:
        phrase = Phrase("no header row with the headings that were given: add one")
    else:
        phrase = Phrase("no header row with a name or an id column: add one")
    remedy = SetOption(
        Phrase("Or name the columns, by heading or by number"), columns=Blank("name=HEADING,rating=NUMBER")
    )
    return Problem("no-header", phrase, remedies=[remedy])
