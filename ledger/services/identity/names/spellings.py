"""How a name is spelt, and whether a spelling can be a player's.

A spelling may lose information: case, accents, the comma, or the end at which the family name stands. It may not
contradict what is known. What is known of a player's spellings is a set of facts, each a short text. That lets the
ledger keep an alias's facts as salted hashes, which leave nothing to erase.
"""

import re
import unicodedata
from collections.abc import Callable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from ledger.names import is_ideographic, typed_words, words

_COMMA = re.compile("[,，、]")
_VIETNAMESE_LETTER = re.compile("[ơư\u1ea0-\u1ef9]")


class Fit(IntEnum):
    """How a spelling stands to a player's, where both have the same words. The nearest comes first."""

    EXACT = auto()  # But for case, width and punctuation other than the comma.
    SAME_ORDER = auto()  # One of them lacks the accents, the comma or the space.
    FAMILY_FIRST = auto()  # "Alder Ann" and "Alder, Ann".
    FAMILY_LAST = auto()  # "Ann Alder" and "Alder, Ann".
    TURNED = auto()  # "Yang Li" and "Li Yang": neither says which is the family name.
    CONTRADICTS = auto()


class Spelling(NamedTuple):
    key: str  # As `name_key` gives it.
    words: tuple[str, ...]  # Without case and accents, in their order.
    comma: int  # The number of words before it; 0 if there is none.
    accents: str  # The words with their accents, in the key's order; "" if none has any.

    @property
    def order(self) -> str:
        if not self.comma:
            return self.turned(0)
        return " ".join(self.words[: self.comma]) + ", " + " ".join(self.words[self.comma :])

    @property
    def text(self) -> str:
        return f"{self.order}|{self.accents}"

    @property
    def is_vietnamese(self) -> bool:
        return bool(_VIETNAMESE_LETTER.search(self.accents))

    def turned(self, count: int) -> str:
        """Without the comma, and with this many words moved from the front to the end."""
        return " ".join(self.words[count:] + self.words[:count])


@lru_cache(maxsize=65536)
def spelling_of(name: str) -> Spelling:
    plain = words(name)
    before_comma = len(words(_COMMA.split(name, maxsplit=1)[0]))
    comma = before_comma if before_comma < len(plain) else 0
    typed = plain if name.isascii() else typed_words(name)
    accents = ""
    if typed != plain:
        accents = " ".join(sorted(typed, key=words))
    return Spelling(" ".join(sorted(plain)), tuple(plain), comma, unicodedata.normalize("NFC", accents))


def facts_of(spelling: Spelling) -> set[str]:
    """What this spelling tells of its player. Ledgers store hashes of these texts, so they never change."""
    facts = {f"spelt {spelling.key}", f"exactly {spelling.text}", f"order {spelling.order}"}
    if spelling.comma:
        facts.add(f"comma {spelling.key}")
        facts.add(f"family first {spelling.turned(0)}")
        facts.add(f"family last {spelling.turned(spelling.comma)}")
    if spelling.accents:
        facts.add(f"accented {spelling.key}")
        facts.add(f"accents {spelling.accents}")
    if is_ideographic(spelling.key):
        facts.add(f"unspaced {''.join(spelling.words)}")
    return facts


Knows = Callable[[str], bool]  # Whether a fact holds of a player.


def fit_of(spelling: Spelling, knows: Knows) -> Fit:
    if knows(f"exactly {spelling.text}"):
        return Fit.EXACT
    if spelling.accents and knows(f"accented {spelling.key}") and not knows(f"accents {spelling.accents}"):
        return Fit.CONTRADICTS
    if knows(f"order {spelling.order}") or _lacks_only_a_space(spelling, knows):
        return Fit.SAME_ORDER
    if not knows(f"spelt {spelling.key}"):
        return Fit.SAME_ORDER  # An alias that was filed without its spelling.
    if spelling.comma:
        return _fit_with_comma(spelling, knows)
    return _fit_without_comma(spelling, knows)


def _lacks_only_a_space(spelling: Spelling, knows: Knows) -> bool:
    return is_ideographic(spelling.key) and knows(f"unspaced {''.join(spelling.words)}")


def _fit_with_comma(spelling: Spelling, knows: Knows) -> Fit:
    if knows(f"comma {spelling.key}"):
        return Fit.CONTRADICTS
    if knows(f"order {spelling.turned(0)}"):
        return Fit.FAMILY_FIRST
    if knows(f"order {spelling.turned(spelling.comma)}"):
        return Fit.FAMILY_LAST
    return Fit.CONTRADICTS


def _fit_without_comma(spelling: Spelling, knows: Knows) -> Fit:
    if knows(f"family first {spelling.order}"):
        return Fit.FAMILY_FIRST
    if knows(f"family last {spelling.order}"):
        return Fit.FAMILY_LAST
    if knows(f"comma {spelling.key}"):
        return Fit.CONTRADICTS
    turns = range(1, len(spelling.words))
    if any(knows(f"order {spelling.turned(count)}") for count in turns):
        return Fit.TURNED
    return Fit.CONTRADICTS


def differs_in_having_accents(spelling: Spelling, knows: Knows) -> bool:
    return bool(spelling.accents) != knows(f"accented {spelling.key}")


def tells_more(spelling: Spelling, knows: Knows) -> bool:
    """Whether it has a comma or accents that no known spelling has. Later spellings must not contradict those."""
    adds_comma = bool(spelling.comma) and not knows(f"comma {spelling.key}")
    adds_accents = bool(spelling.accents) and not knows(f"accented {spelling.key}")
    return knows(f"spelt {spelling.key}") and (adds_comma or adds_accents)
