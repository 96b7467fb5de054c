"""Which column of a table holds what."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from ledger.messages import Phrase, Problem, Series, SetOption
from ledger.readers.context import Context, UnreadableFile, quoted
from ledger.readers.fields.vocabulary import Meaning, Vocabulary
from ledger.readers.files.text import folded

_PLAINLY_UNNEEDED = ("", "rank", "no", "nr", "bo", "board", "pts", "change", "games", "provisional", "clubnumber")
_AFTER_WHOLE_HEADINGS = 100  # Added to the rank of a heading of which only a part is known.
_FILLER = re.compile(
    r"\b(?:who(?: played| had)?(?: as)?|what|which|was(?: it a)?|did(?: you (?:play|have)(?: as)?)?|is|the|of|your"
    r"|name of(?: the)?(?= player)|with|full|this|for|pieces|con(?: las)?|piezas|before|utc|game|played"
    r"|please|enter|select|choose|de la|della|d[ae]|der|des|van de|avec les|mit|parti(?:da|ta|e|j))\b"
    r"|['’]s\b|あなた|の|お(?=名前)|(?<=[者手ー])名$|を.*(?:ください|下さい)|は[?？]",
    re.IGNORECASE,
)


def chosen_columns(context: Context, *vocabularies: Vocabulary) -> dict[str, str]:
    """The columns that the user named: each field's heading or position."""
    chosen = {}
    for part in re.split(r"[,，、](?=[^,，、]*[=＝]|\s*$)", context.options.columns):
        if not part.strip():
            continue
        key, _, heading = part.replace("＝", "=").partition("=")
        fields = [vocabulary[folded(key)].field for vocabulary in vocabularies if folded(key) in vocabulary]
        if not fields or not heading.strip():
            phrase = Phrase(
                "{text} does not name a column: write FIELD=HEADING or FIELD=NUMBER, for any of {fields}",
                text=quoted(part),
                fields=Series(dict.fromkeys(meaning.field for meaning in vocabularies[0].values())),
            )
            raise UnreadableFile(Problem("bad-columns", phrase))
        chosen[fields[0]] = heading.strip()
    return chosen


def position(choice: str) -> int | None:
    """A column that the user chose by its number, counted from 0."""
    return int(choice) - 1 if choice.isdecimal() and len(choice) < 4 and int(choice) else None


def are_all_positions(chosen: Mapping[str, str]) -> bool:
    return bool(chosen) and all(position(choice) is not None for choice in chosen.values())


def find_columns(row: Sequence[str], vocabulary: Vocabulary, chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """Each field's columns, if this row is the header. More than one means that a heading stands twice."""
    columns = {field: _chosen_places(row, choice) for field, choice in chosen.items()}
    if not all(columns.values()):
        return {}
    taken = {column for places in columns.values() for column in places}
    by_rank: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for column, heading in enumerate(row):
        meaning = _meaning(heading, vocabulary)
        if meaning and column not in taken and meaning.field not in chosen:
            by_rank[meaning.field][meaning.rank].append(column)
    for field, places in by_rank.items():
        columns[field] = places[min(places)]
    return columns


def _chosen_places(row: Sequence[str], choice: str) -> list[int]:
    place = position(choice)
    if place is not None:
        return [place]
    return [column for column, heading in enumerate(row) if heading and folded(heading) == folded(choice)]


def _meaning(heading: str, vocabulary: Vocabulary) -> Meaning | None:
    if heading.strip().lower() == "played?":  # It heads yes or no, where "Played" heads dates.
        return None
    if meaning := vocabulary.get(folded(heading)):
        has_sign = re.search(r"[+±%#]", heading)  # "White +/-" gives way to "White".
        return Meaning(meaning.field, meaning.rank + _AFTER_WHOLE_HEADINGS) if has_sign else meaning
    start = re.split(r"[(（\n]| / ", heading)[0]  # "Date (dd/mm/yyyy)", "氏名 / Name"
    if meaning := vocabulary.get(folded(start)) or vocabulary.get(_without_filler(start)):
        return Meaning(meaning.field, meaning.rank + _AFTER_WHOLE_HEADINGS)
    return None


@lru_cache(maxsize=4096)
def _without_filler(heading: str) -> str:
    """Folded. A form's headings are questions, such as "Who played White?"."""
    return folded(_FILLER.sub(" ", heading[:80].replace("_", " ")))


def note_unread(row: Sequence[str], used: Collection[int], context: Context) -> None:
    unused = [heading for column, heading in enumerate(row) if column not in used]
    unread = [quoted(heading) for heading in unused if folded(heading) not in _PLAINLY_UNNEEDED]
    if unread:
        headings = Series(dict.fromkeys(unread[:10]))
        context.assume("columns-not-read", Phrase("columns not read: {headings}", headings=headings))


def single_columns(columns: Mapping[str, list[int]], context: Context, line: int) -> dict[str, int]:
    """Each field's column. A heading that stands twice is a problem."""
    for field, places in columns.items():
        if len(places) > 1:
            first = places[0] + 1
            phrase = Phrase(
                "columns {first} and {second} are both headed as {field}: remove one",
                first=first,
                second=places[1] + 1,
                field=field,
            )
            remedy = SetOption(Phrase("Or choose one by its number"), columns=f"{field}={first}")
            context.refuse(Problem("heading-twice", phrase, remedies=[remedy]), line)
    return {field: places[0] for field, places in columns.items()}
