"""What a column seems to hold, going by its cells, and the question that settles it."""

import re
from collections.abc import Callable, Collection, Sequence

from ledger.messages import Blank, Phrase, Series, SetOption
from ledger.questions import Choice
from ledger.readers.context import quoted
from ledger.readers.fields import people
from ledger.readers.fields.days import meanings
from ledger.readers.fields.scores import parse_points, parse_result
from ledger.readers.files.sheets import Sheet
from ledger.readers.files.text import folded, plain
from ledger.results import Result

IGNORE = "ignore"
NAME_COLUMNS = SetOption(
    Phrase("Name the columns of the games, by heading or by number"), columns=Blank("FIELD=HEADING,...")
)
WHITE_WORDS = frozenset(("w", "white", "weiss", "wit", "blancas", "blancs", "bianco", "白", "白番", "先手"))
BLACK_WORDS = frozenset(("b", "s", "z", "black", "schwarz", "zwart", "negras", "noirs", "nero", "黒", "黒番", "後手"))
_BOARD_AND_COLOUR = re.compile(r"[0-9]+ ?\(?[WB]\)?")
_NO_RATING_BEFORE = re.compile(
    r"new|after|(?<![a-z])end|post|neu|nieuw|nuevo|perf|season|year|後|新|年|\b(?:nr|no|id)\b|nummer|number|番号"
)
_HOLDS = {
    "white": Phrase("The player with White"),
    "black": Phrase("The player with Black"),
    "player_1": Phrase("The first player, whatever the colour"),
    "player_2": Phrase("The second player, whatever the colour"),
    "result": Phrase("The result"),
    "winner": Phrase("The winner"),
    "loser": Phrase("The loser"),
    "white_points": Phrase("The score of White, or of the first player"),
    "black_points": Phrase("The score of Black, or of the second player"),
    "second_game": Phrase("The result of a second game, with the players in the same order"),
    "colour": Phrase("The colour that the first player had"),
    "date": Phrase("The date of the game"),
    "time_control": Phrase("The time control or the speed"),
    "rating": Phrase("The player's rating before the event"),
    "white_rating": Phrase("The rating of White, or of the first player"),
    "black_rating": Phrase("The rating of Black, or of the second player"),
    "white_last_name": Phrase("The rest of the name of White, or of the first player"),
    "black_last_name": Phrase("The rest of the name of Black, or of the second player"),
    "rated": Phrase("Whether the game is to be rated"),
    "forfeit": Phrase("Whether the game was forfeited"),
    "white_won": Phrase("Whether White, or the first player, won"),
    "black_won": Phrase("Whether Black, or the second player, won"),
    "draw": Phrase("Whether the game was drawn"),
    IGNORE: Phrase("Nothing that matters to ratings"),
}


def filled(cells: Collection[str]) -> list[str]:
    """The distinct texts that say something."""
    return [text for text in dict.fromkeys(map(str.strip, cells)) if text.strip("-–—－") not in ("", "?")]


def mostly(fits: Callable[[str], object], texts: Sequence[str]) -> bool:
    return 2 * sum(bool(fits(text)) for text in texts) > len(texts)


def is_whole_result(text: str) -> bool:
    """Whether it gives both sides, as "1-0" does. "1" could be anything."""
    is_result = parse_result(text) not in (None, Result.NOT_YET)
    return is_result and re.search(r".[-:/].", plain(text)) is not None and plain(text) != "1/2"


def is_two_scores(text: str) -> bool:
    """A game's result, or that of a match of two."""
    return is_whole_result(text) or sum(parse_points(text) or ()) == 2


def is_name(text: str) -> bool:
    has_letters = re.search(r"[^\W\d]", text) is not None and not _BOARD_AND_COLOUR.fullmatch(text)
    return has_letters and parse_result(text) is None and not meanings(text)


def is_short_name(text: str) -> bool:
    """A name is told from other words by its capitals."""
    words = text.partition(" (")[0].split()
    return people.is_dummy(text) or (0 < len(words) <= 4 and not words[0].islower() and not words[-1].islower())


def is_colour(text: str) -> bool:
    return colour_word(text) in WHITE_WORDS or colour_word(text) in BLACK_WORDS


def colour_word(text: str) -> str:
    """A match card has it after the board's number: "1 (W)"."""
    return folded(text.lstrip("0123456789 "))


def is_date(text: str) -> bool:
    """A number of five digits is a spreadsheet's date only under a heading that says so."""
    return not re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text) and bool(meanings(text))


def is_day_number(text: str) -> bool:
    """What is left of a spreadsheet's date when it loses its format: from 2000 to 2050. It could be an id too."""
    return re.fullmatch(r"[0-9]{5}(\.[0-9]+)?", text) is not None and 36_526 <= float(text) < 55_153


def is_total(cells: Sequence[str]) -> bool:
    """Whether the row's first word makes it one of totals."""
    label = next(filter(is_name, cells), "")
    return people.TOTAL.match(plain(label)) is not None


def is_first_board(cells: Sequence[str]) -> bool:
    return re.fullmatch(r"1\b\D*", cells[0].strip()) is not None


def is_rating(text: str) -> bool:
    return 400 <= people.reported_rating(text) <= 3000


def may_head_ratings(heading: str, texts: list[str]) -> bool:
    """Not a rating after the game or a member's number, and not numbers that run on, as those of games and years do."""
    if _NO_RATING_BEFORE.search(plain(heading)):
        return False
    numbers = sorted(int(text) for text in texts if text.isdecimal() and len(text) < 5)
    return len(numbers) < 3 or numbers[-1] - numbers[0] >= len(numbers)


def ask_what_it_holds(sheet: Sheet, header: int, column: int, texts: Sequence[str], fields: Sequence[str]) -> str:
    """One of the fields, or IGNORE, or "" while the question is open."""
    line, headings = sheet.head[header]
    heading = headings[column] if column < len(headings) else ""
    examples = Series(map(quoted, texts[:3]))
    if folded(heading):
        phrase = Phrase(
            "what does the column {heading} hold? It has {examples}", heading=quoted(heading), examples=examples
        )
    else:
        phrase = Phrase("what does column {number} hold? It has {examples}", number=column + 1, examples=examples)
    # A heading that is missing, or stands twice, has a meaning only in this header, or else in this table.
    all_folded = list(map(folded, headings))
    is_own = folded(heading) and all_folded.count(folded(heading)) == 1
    about = folded(heading) if is_own else (column, all_folded if any(headings) else texts[0])
    choices = [Choice(field.replace("_", "-"), _HOLDS[field]) for field in (*fields, IGNORE)]
    answer = sheet.context.ask("unknown-heading", about, phrase, choices, line, remedies=[NAME_COLUMNS])
    return answer.replace("-", "_")
