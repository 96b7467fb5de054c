"""What a column holds, told from its cells where its heading is missing or in a language that is not known."""

import re
from collections.abc import Iterable, Sequence

from ledger.names import is_ideographic
from ledger.readers.fields.headings import find_columns
from ledger.readers.fields.people import rating, reported_rating
from ledger.readers.fields.vocabulary import ENTRANTS
from ledger.readers.files.text import folded

_TITLE = re.compile(r"(?:W?[GIFCN]M|A[GIFC]M)?")
_LOWEST_RATING = 400  # Start numbers begin far below it.
_TEAMS = (
    "team teams mannschaft equipo équipe equipa equipe squadra drużyna družstvo csapat takım команда チーム チーム名"
)
_TEAM_HEADINGS = frozenset(map(folded, _TEAMS.split()))


def is_wordy(text: str) -> bool:
    """Whether it is long enough for a name, and so not a title or a federation."""
    letters = re.findall(r"[^\W\d]", text)
    return len(letters) > (1 if is_ideographic("".join(letters)) else 3)


def holds_titles(texts: Iterable[str]) -> bool:
    """Most players have none."""
    return all(_TITLE.fullmatch(text.strip()) for text in texts)


def holds_ratings(texts: Iterable[str]) -> bool:
    ratings = [reported_rating(text) or rating(text) for text in texts]
    return any(ratings) and all(value is not None and not 0 < value < _LOWEST_RATING for value in ratings)


def second_ratings(headings: Sequence[str]) -> list[int]:
    """Beside national ratings, the columns of FIDE's. They are read for a player who has no national one."""
    firsts = find_columns(headings, ENTRANTS, {}).get("rating", [])
    others = ["" if column in firsts or "+" in heading else heading for column, heading in enumerate(headings)]
    return find_columns(others, ENTRANTS, {}).get("rating", [])


def is_team_heading(heading: str) -> bool:
    return folded(heading) in _TEAM_HEADINGS
