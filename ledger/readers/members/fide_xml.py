"""FIDE's rating lists in XML, read a piece at a time."""

import io
from collections.abc import Iterator, Sequence
from itertools import chain
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, UnreadableFile
from ledger.readers.limits import ENTITIES, MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.members.batches import Batch
from ledger.readers.members.cells import Column
from ledger.readers.members.fide import fide_members, note_month, single_speed
from ledger.records import Speed

_TAGS = {"id": "fideid", "name": "name", "federation": "country", "sex": "sex", "title": "title"}
_TAGS |= {"birth_year": "birthday", "flag": "flag"}


def read(pieces: Iterator[str], context: Context, file_names: Sequence[str]) -> Iterator[Batch]:
    context.reading.format = Phrase("FIDE list (XML)")
    note_month(context, "", file_names)
    tags: dict[str, str] = {}
    count = 0
    for players in filter(None, _players(pieces)):
        count += len(players)
        if count > MOST_ROWS:
            raise UnreadableFile(TOO_MANY_ROWS)
        tags = tags or _tags_by_field(players, context, file_names)
        cells: dict[str, Column] = {}
        for field, tag in tags.items():
            cells[field] = [player.findtext(tag, "") for player in players]
        yield fide_members(cells, [0] * len(players), context)


def _tags_by_field(players: list[Element], context: Context, file_names: Sequence[str]) -> dict[str, str]:
    if any(player.find("rapid_rating") is not None or player.find("blitz_rating") is not None for player in players):
        prefixes = {Speed.STANDARD: "", Speed.RAPID: "rapid_", Speed.BLITZ: "blitz_"}
    else:
        prefixes = {single_speed(context, file_names): ""}
    tags = dict(_TAGS)
    for speed, prefix in prefixes.items():
        tags[f"{speed.text}_rating"] = f"{prefix}rating"
        tags[f"{speed.text}_k"] = f"{prefix}k"
        tags[f"{speed.text}_games"] = f"{prefix}games"
    return tags


def _players(pieces: Iterator[str]) -> Iterator[list[Element]]:
    first = next(pieces, "").lstrip()
    try:
        # Entities are declared before the root element. defusedxml reads that far, and the faster parser the rest.
        next(iterparse(io.StringIO(first), events=("start",), forbid_dtd=True))
        yield from _parse(chain([first], pieces))
    except DefusedXmlException:
        raise UnreadableFile(ENTITIES) from None
    except ParseError as error:
        reason = str(error).partition(":")[0]
        phrase = Phrase("the XML is damaged or cut short ({reason}): download it again", reason=reason)
        raise UnreadableFile(Problem("damaged-file", phrase), error.position[0]) from None


def _parse(pieces: Iterator[str]) -> Iterator[list[Element]]:
    """The players that each piece completes. They are taken out of the tree, so that it stays small."""
    builder = TreeBuilder()
    holder = builder.start("holder", {})  # Gives a way to the root element before that is closed.
    parser = XMLParser(target=builder)
    pieces_without_element = 0
    for piece in pieces:
        parser.feed(piece)
        finished = []
        for root in holder:
            finished += root[:-1]
            del root[:-1]
        pieces_without_element = 0 if finished else pieces_without_element + 1
        if pieces_without_element > 2:
            phrase = Phrase("this XML is not a list of <player> elements: download FIDE's list again")
            raise UnreadableFile(Problem("not-a-fide-list", phrase))
        yield [element for element in finished if element.tag == "player"]
    parser.close()
    yield holder.findall("*/player")
