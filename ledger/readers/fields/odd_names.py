"""Names that are shaped unlike the others in their file. No list of words is needed to notice them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ledger.names import is_ideographic
from ledger.readers.fields.columns import is_wordy
from ledger.readers.fields.people import is_dummy, split_title
from ledger.readers.limits import LONGEST_TEXT

_REMARK = re.compile(
    r"""[(\[（【](?!(?i:jr|sr|jun|sen)\b)[^)\]）】]*[)\]）】]?  # In brackets, but for father and son.
      | ^[0-9]+(?:[.)]|\ [-–]|)(?=\ )    # A number before the name.
      | \ [-–—/|]\ .*                    # After a dash.
      | \ [^\s(\[（【]*[0-9/]\S*$         # A last word such as "U12" or "w/d".
    """,
    re.VERBOSE,
)
_ONLY_IN_NAMES = re.compile(r"[0-9,]")  # An id, or a surname and its comma.
_SIGNS = "*?#!†‡※＊\ufe0f\u200d"
_SIGN_CATEGORIES = ("So", "Sm", "No")  # Symbols, emoji and raised numbers.
_FORMULA_OR_MARKUP = re.compile(r"^[-+@=]|</?[a-z]+>")  # It is kept as typed: there is no name to pick out of it.


class MarkedName(NamedTuple):
    name: str
    mark: str


def marked_name(text: str) -> MarkedName | None:
    """The name and the rest of "Ann Alder (sub)" or "Ann Alder ¹". None if it is all name, or none of it is."""
    title, text = split_title(text.strip()[:LONGEST_TEXT])
    rest = _REMARK.sub(" ", text)
    signs = "".join(filter(_is_sign, rest))
    name = " ".join(rest.strip(f"{signs} ").split())
    if name == " ".join(text.split()) or not any(map(str.isalpha, name)) or is_dummy(text) or _is_error(text):
        return None
    if _FORMULA_OR_MARKUP.search(text):
        return None
    mark = " ".join([*_REMARK.findall(text), signs])
    return MarkedName(f"({title}) {name}" if title else name.rstrip(","), " ".join(mark.split()))


def _is_error(text: str) -> bool:
    """A spreadsheet's, such as #REF!."""
    return text.startswith("#") and text.isupper()


def _is_sign(character: str) -> bool:
    return character in _SIGNS or unicodedata.category(character) in _SIGN_CATEGORIES


def names_by_mark(
    names: Collection[str], strangers: Callable[[Collection[str]], set[str]]
) -> dict[str, dict[str, str]]:
    """For each mark, the strangers who have it, and each one's name. Marks that tell namesakes apart are not listed."""
    marked = {text: parts for text in _not_only_letters(names) if (parts := marked_name(text))}
    spellings = Counter(parts.name for parts in marked.values())
    by_mark: dict[str, dict[str, str]] = defaultdict(dict)
    unknown = strangers(marked)
    for text, parts in marked.items():
        if text in unknown and (spellings[parts.name] == 1 or parts.name in names):
            by_mark[parts.mark][text] = parts.name
    return by_mark


def _not_only_letters(names: Iterable[str]) -> list[str]:
    return [name for name in names if not name.replace(",", "").replace(" ", "").isalpha()]


def may_be_a_word(name: str) -> bool:
    return is_wordy(name) and not _ONLY_IN_NAMES.search(name) and not marked_name(name)


def unlike_players(names: Iterable[str], players: Collection[str]) -> set[str]:
    """The words that are written as none of these players' names is, such as "Pauza" among whole names."""
    usual_shapes = {*map(_shape, players), _shape("Ann Alder")}  # A whole name is one among given names too.
    unlike = {name for name in names if may_be_a_word(name) and _shape(name) not in usual_shapes}
    return unlike if len(unlike) <= len(players) else set()  # Or it is the players' names that are odd.


def _shape(name: str) -> tuple[bool, bool]:
    """Whether it is a whole name, and whether it ends in a word of small letters, as "Berg, Piet van" does not."""
    words = name.replace(",", " ").split()
    return len(words) > 1 or is_ideographic(name), "," not in name and "".join(words[-1:]).islower()
