"""Cells that hold more than a name: a rating, a start number, a score in brackets, or a club on a second line."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ledger.messages import Phrase, Plural, Remedy, Verbatim
from ledger.questions import Choice
from ledger.readers.context import Context, printable, quoted
from ledger.readers.fields.columns import holds_ratings, holds_titles
from ledger.readers.fields.odd_names import marked_name, names_by_mark
from ledger.readers.fields.people import is_dummy, rating, split_title
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT

# Beside a name, where a page shows the player's colour.
WHITE_MARK = "□"
BLACK_MARK = "■"

_SAMPLE = 100  # The cells that show how a file writes its names.
_NUMBER = r"[0-9]{3,4}[a-z*?]?|0|-+|unr\.?|unrated|ug|nnnn"
# In brackets, perhaps with the player's points, or on a line of its own.
_RATING = re.compile(
    rf"(?<=\S)\s*(?:[(\[（](?:[0-9]\.[05], ?)?({_NUMBER})(?: [0-9.½]+)?[)\]）]|\n *({_NUMBER})) *$", re.I | re.M
)
_BEFORE_NAME = re.compile(r"^(?:[0-9]{1,3}(?:[.)]| [-–]) |[🇦-🇿]{2})\s*")  # A start number or a flag.
_BRACKETS_AFTER = re.compile(r"(?<=\S) *([(\[（][^()\[\]（]+[)\]）]) *$")
_NUMBER_AFTER = re.compile(r"(?<=[^\W\d]) +([0-9]{3,4}) *$")
_WRAPPED_SURNAME = re.compile(r"^(\S+,)\s*\n", re.MULTILINE)
_FOOTNOTE = re.compile(r"(?<=[^\s*(]) *[*†‡※＊]+\)?(?= *(?:$|[(\[（]))")
_FOOTNOTE_OR_CAPTAIN = re.compile(rf"{_FOOTNOTE.pattern}|(?<=\S) *\((?:c|capt\.?|captain)\)", re.IGNORECASE)
_HONORIFIC = re.compile(r"(?<=[一-鿿])\s?(?:さん|くん|ちゃん|様)$")
_ENDINGS = (*")]）*†‡※＊様", "さん", "くん", "ちゃん")
_BIRTH_YEARS = range(1920, 2030)
_FIRST = Choice("first", Phrase("The first part is the name: leave the rest out"))
_WHOLE = Choice("whole", Phrase("It is all part of the name"))
_LAST = Choice("last", Phrase("The last part is the name: leave the rest out"))
_NAME_ONLY = Choice("name-only", Phrase("It is a mark or a remark: leave it out of the name"))
_IF_MIXED = Remedy(Phrase("If the cells differ in this, put each name alone in its cell"), {})


class NameCell(NamedTuple):
    name: str
    rating: str = ""
    left_out: str = ""


def read_name_cells(
    cells: Sequence[str], lines: Sequence[int], context: Context, may_have_ratings: bool = True
) -> dict[str, NameCell]:
    """What is in each cell that holds more than a name. `lines` says where in the file each cell stands."""
    known = _split_cells(cells, lines, context, may_have_ratings)
    return known | _without_marks(cells, known, lines, context)


def _without_marks(
    cells: Sequence[str], known: dict[str, NameCell], lines: Sequence[int], context: Context
) -> dict[str, NameCell]:
    """Asks about whatever still stands beside a few names, as it would make a second player of each."""
    sample = [known[cell].name if cell in known else cell for cell in _sample(cells)]
    if 2 * sum(marked_name(name) is not None for name in sample) > len(sample):
        return {}
    cells_by_name = defaultdict(list)
    for cell in dict.fromkeys(cells):
        cells_by_name[known[cell].name if cell in known else cell].append(cell)
    tidied = {}
    for mark, names in names_by_mark(cells_by_name, context.questions.strangers).items():
        first_cell = cells_by_name[next(iter(names))][0]
        if _ask_about_mark(mark, names, lines[cells.index(first_cell)], context) == _WHOLE.id:
            continue
        for text, name in names.items():
            for cell in cells_by_name[text]:
                before = known.get(cell, NameCell(cell))
                tidied[cell] = NameCell(name, before.rating, f"{before.left_out} {mark}".strip())
    return tidied


def _ask_about_mark(mark: str, texts: Collection[str], line: int, context: Context) -> str:
    phrase = Phrase("{mark} stands beside a name. Is it part of the name?", mark=quoted(mark))
    shown = [Verbatim(printable(text)) for text in texts]
    # A word is taught once, but a number may tell namesakes apart in one file and be a footnote in the next.
    about = sorted(map(plain, texts)) if re.search(r"[0-9]", mark) else plain(mark)
    return context.ask("mark-in-name", about, phrase, [_NAME_ONLY, _WHOLE], line, shown, [_IF_MIXED])


def _split_cells(
    cells: Sequence[str], lines: Sequence[int], context: Context, may_have_ratings: bool
) -> dict[str, NameCell]:
    texts = _untidy_cells(cells)
    if not texts:
        return {}
    ratings = _take_ratings(texts, context) if may_have_ratings else {}
    sample = [texts.get(cell, cell) for cell in _sample(cells)]
    ending = _usual_ending(sample)
    parts = {cell: _parts(text, ending) for cell, text in texts.items()}
    names = {cell: NameCell(" ".join(_parts(text)), ratings.get(cell, "")) for cell, text in texts.items()}
    tidy_cells = set(cells).difference(texts)  # A name that also stands on one line was only wrapped.
    doubtful = [cell for cell in texts if len(parts[cell]) > 1 and names[cell].name not in tidy_cells]
    if not doubtful:
        return names
    split = [parts[cell] for cell in doubtful]
    if _end_in_start_numbers(split) and not any(its_parts[0] in tidy_cells for its_parts in split):
        answer = _FIRST.id
    else:
        answer = _ask_which_part(split, lines[cells.index(doubtful[0])], context)
    if answer != _WHOLE.id:
        for cell in doubtful:
            name = parts[cell].pop(-1 if answer == _LAST.id else 0)
            left_out = " ".join(parts[cell])
            its_rating = left_out if ending is _NUMBER_AFTER else names[cell].rating
            names[cell] = NameCell(name.rstrip(","), its_rating, left_out)
    return names


def _end_in_start_numbers(cells: list[list[str]]) -> bool:
    """Each name has a number of its own, from (1) up, so they tell no namesakes apart."""
    numbers = {f"({number})" for number in range(1, len(cells) + 1)}
    return {" ".join(parts[1:]) for parts in cells} == numbers and len({parts[0] for parts in cells}) == len(cells)


def _sample(cells: Sequence[str]) -> list[str]:
    distinct = dict.fromkeys(cell[:LONGEST_TEXT] for cell in cells[:_SAMPLE])
    return [cell for cell in distinct if cell.strip() and not is_dummy(cell)]


def _is_usual(pattern: re.Pattern[str], sample: list[str]) -> bool:
    """What stands beside only a few names may tell namesakes apart."""
    count = sum(pattern.search(text) is not None for text in sample)
    return count > max(1, len(sample) / 2)


def _untidy_cells(cells: Sequence[str]) -> dict[str, str]:
    """Those that may hold more than a name, each with its text from where the name begins."""
    sample = _sample(cells)
    all_text = "".join(cells)
    if _is_usual(_BEFORE_NAME, sample) or _has_ratings_after(sample):
        untidy = list(cells)
    elif any(sign in all_text for sign in ("\n", *_ENDINGS)):
        untidy = [cell for cell in cells if "\n" in cell or cell.rstrip().endswith(_ENDINGS)]
    else:
        return {}
    texts = {cell: _BEFORE_NAME.sub("", cell.strip()) for cell in dict.fromkeys(untidy) if len(cell) <= LONGEST_TEXT}
    marks = _FOOTNOTE if "(b)" in all_text.lower() else _FOOTNOTE_OR_CAPTAIN  # Beside (B), (C) is a team or a class.
    return {cell: _HONORIFIC.sub("", marks.sub("", text)) for cell, text in texts.items()}


def _take_ratings(texts: dict[str, str], context: Context) -> dict[str, str]:
    """Each cell's rating, which is taken out of its text."""
    ratings = {cell: match[1] or match[2] for cell, text in texts.items() if (match := _RATING.search(text))}
    if _may_be_years(number for number in ratings.values() if number.strip("0-")):  # "(0)" alone may be a score.
        return {}
    context.assume("ratings-in-names", Phrase("a number after a name is a rating"))
    for cell in ratings:
        texts[cell] = _RATING.sub("", texts[cell], count=1)
    return ratings


def _may_be_years(numbers: Iterable[str]) -> bool:
    """Years of birth may be there to tell namesakes apart."""
    return all(rating(number) in _BIRTH_YEARS for number in numbers)


def _has_ratings_after(sample: list[str]) -> bool:
    """As in "Ann Alder 1850". In "Player 1001" and "Player 1002" the number is the name."""
    if not _is_usual(_NUMBER_AFTER, sample):
        return False
    matches = [match for text in sample if (match := _NUMBER_AFTER.search(text))]
    names = {match.string[: match.start()] for match in matches}
    return holds_ratings(match[1] for match in matches) and 2 * len(names) > len(matches)


def _usual_ending(sample: list[str]) -> re.Pattern[str] | None:
    if _has_ratings_after(sample):
        return _NUMBER_AFTER
    names = [split_title(text)[1] for text in sample]
    in_brackets = [match[1][1:-1] for match in map(_BRACKETS_AFTER.search, names) if match]
    return _BRACKETS_AFTER if _is_usual(_BRACKETS_AFTER, names) and not _may_be_years(in_brackets) else None


def _parts(text: str, ending: re.Pattern[str] | None = None) -> list[str]:
    """The lines and the ending. A title is put before the name, and a surname with its comma runs on."""
    if ending:
        text = ending.sub(r"\n\1", text)
    lines = [line.strip() for line in _WRAPPED_SURNAME.sub(r"\1 ", text).split("\n") if line.strip()]
    if len(lines) < 2:
        return lines
    titles = [line for line in lines if holds_titles([line.strip("()")])]
    parts = [line for line in lines if line not in titles and any(map(str.isalnum, line))]
    if titles and parts:
        parts[0] = f"({titles[0].strip('()')}) {parts[0]}"
    return parts or lines


def _ask_which_part(cells: Collection[list[str]], line: int, context: Context) -> str:
    phrase = Plural(
        "{count:,} cell may hold more than a name, such as a club on a second line. Which part is the name?",
        "{count:,} cells may hold more than a name, such as a club on a second line. Which part is the name?",
        count=len(cells),
    )
    shown = [Verbatim(" / ".join(map(printable, parts))) for parts in sorted(cells)]
    # A new player of a known club is no new question, and nor is a new score.
    about = sorted({re.sub(r"[0-9][0-9.,/ ]*", "0", plain(parts[-1])) for parts in cells})
    return context.ask("more-than-name", about, phrase, [_FIRST, _WHOLE, _LAST], line, shown, [_IF_MIXED])
