"""How much a file may hold. FIDE's full list has about 2 million rows, and 860 MB as XML."""

MEGABYTE = 1_000_000
LARGEST_FILE = 500 * MEGABYTE  # Of those that are read whole.
LARGEST_WORKBOOK = 2_000 * MEGABYTE  # Unpacked.
LARGEST_LIST = 4_000 * MEGABYTE  # FIDE's lists are streamed. Unpacked.
MOST_ROWS = 5_000_000
MOST_CELLS = 50_000_000  # In a sheet, from A1 to its last row and column.
MOST_COLUMNS = 1_000
MOST_ROUNDS = 500
LONGEST_TEXT = 200  # A name, an id or a club.
MOST_PROBLEMS = 1_000

ENTITIES = "the XML has a DOCTYPE or entities, which are refused: download or save the file again"
TOO_MANY_ROWS = f"the file has more than {MOST_ROWS:,} rows, which is the limit: split it"


def too_large(size: int, limit: int, verb: str = "is") -> str:
    return f"the file {verb} {-(-size // MEGABYTE):,} MB, and the limit is {limit // MEGABYTE:,} MB: split it"
