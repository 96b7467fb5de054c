"""How much a file may hold. FIDE's full list has about 2 million rows, and 860 MB as XML."""

import math

from ledger.messages import Phrase, Problem

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE  # Of those that are read whole.
LARGEST_WORKBOOK = 2_000 * MEGABYTE  # Unpacked.
LARGEST_LIST = 4_000 * MEGABYTE  # FIDE's lists are streamed. Unpacked.
MOST_ROWS = 5_000_000
MOST_PACKING = 200  # How many times its own size a zip file may unpack to, once it is large.
LARGE_UNPACKED = 50 * MEGABYTE
MOST_CELLS = 50_000_000  # In a workbook, from each sheet's A1 to its last row and column.
SPAN_PER_FILLED_CELL = 20  # Of those, so many are allowed for each that holds something,
SPARE_CELLS = 2_000_000  # and so many besides.
MOST_COLUMNS = 1_000
MOST_ROUNDS = 500
MOST_ROUND_CELLS = 1_000_000  # A report's players times its rounds.
LONGEST_TEXT = 200  # A name, an id or a club.
MOST_PROBLEMS = 1_000
# In FIDE's layouts, our exports give one of these to a player with no other number. FIDE's ids have up to nine digits.
STAND_IN_IDS = range(1_000_000_000, 2_000_000_000)

ENTITIES = Problem(
    "xml-entities", Phrase("the XML has a DOCTYPE or entities, which are refused: download or save the file again")
)
OUT_OF_MEMORY = Problem(
    "out-of-memory",
    Phrase("reading the file takes too much memory: split it, or copy its table alone into a new file"),
)
TOO_MANY_ROWS = Problem(
    "too-many-rows", Phrase("the file has more than {most:,} rows, which is the limit: split it", most=MOST_ROWS)
)


def megabytes(size: int) -> int:
    return math.ceil(size / MEGABYTE)


def too_large(size: int, limit: int) -> Problem:
    phrase = Phrase(
        "the file is {size:,} MB, and the limit is {limit:,} MB: split it", size=megabytes(size), limit=megabytes(limit)
    )
    return Problem("file-too-large", phrase)
