"""Names that may be the same person's. Likeness only ever raises a question, so it is generous."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA, Prefix

from ledger.names import abbreviates, is_ideographic, name_key, rotations
from ledger.services.identity.names.name_forms import KANJI_VARIANTS, PET_NAMES
from ledger.services.identity.names.readings import beginnings_in_other_script, begins_as_read

_BLOCK = 300  # Names compared with each, so that the work grows in step with the input.
_FEW = 30  # The same, where they are compared word by word.
_LAST_CHARACTER = "\U0010ffff"
_NOT_DIGIT = re.compile(r"\D")
_KANA = re.compile("[\u30a1-\u30fc]+")  # Keys have katakana for hiragana.
_KANJI = re.compile("[\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = re.compile("(?<=.)[aeiouyhw]")
# Cyrillic as German and French spell it, and as English does: Jussupow and Yusupov, Kortschnoj and Korchnoi.
_TRANSCRIPTIONS = (("tsch", "ch"), ("tch", "ch"), ("sch", "sh"), ("j", "y"), ("off", "ov"), ("eff", "ev"))
_OTHER_INITIAL = {"j": "y", "y": "j", "w": "v", "v": "w"}
_SOUNDS = (("ph", "f"), ("ck", "k"), ("c", "k"), ("q", "k"), ("x", "ks"), ("z", "s"), ("w", "v"))
_PET_ENDINGS = ("y", "ie", "i", "ey", "e")
_SHORTEST_STEM = 3  # Of a pet name.
_FEWEST_CONSONANTS = 4  # For two words to sound alike.


def forms(key: str) -> list[str]:
    """The key with each word in front, with each other way of writing its first kanji, and its kana as letters."""
    rotated = rotations(key)
    others = [variant + form[1:] for form in rotated for variant in KANJI_VARIANTS.get(form[:1], "")]
    if _KANA.fullmatch(key.replace(" ", "")):
        others += rotations(name_key(anyascii(key)))
    return rotated + others


def stem(key: str) -> str:
    """How a misspelt name is still likely to begin, in at least one of its words."""
    return key[: 1 if is_ideographic(key) else 2]


def beginnings(key: str) -> set[str]:
    """How the names that are like this one may begin."""
    stems = {stem(form) for form in forms(key)}
    if is_ideographic(key):
        stems.update(*map(beginnings_in_other_script, rotations(key)))
    return stems


def closeness(one: str, other: str) -> float:
    """Of two names, from 0 to 100."""
    return fuzz.ratio(name_key(one), name_key(other))


def _slips(key: str) -> int:
    """How many slips of the keyboard a name of this length may have."""
    lengths = (3,) if is_ideographic(key) else (5, 9, 20)
    return sum(len(key) >= length for length in lengths)


def is_slip_or_short_form(one: str, other: str) -> bool:
    pairs = [(mine, theirs) for mine in rotations(one) for theirs in rotations(other)]
    return any(OSA.distance(mine, theirs) <= _slips(mine) for mine, theirs in pairs) or abbreviates(one, other)


@lru_cache(maxsize=65536)
def _consonants(word: str) -> str:
    for letters, sound in _TRANSCRIPTIONS + _SOUNDS:
        word = word.replace(letters, sound)
    return _VOWELS.sub("", _DOUBLED.sub(r"\1", word))


def _sound_alike(one: str, other: str) -> bool:
    consonants = _consonants(one)
    return len(consonants) >= _FEWEST_CONSONANTS and consonants == _consonants(other)


def _is_pet_name(pet: str, name: str) -> bool:
    """Toby for Tobias, by its ending, or Bill for William, by the table."""
    if name in PET_NAMES.get(pet, ()):
        return True
    for ending in _PET_ENDINGS:
        if pet.endswith(ending):
            root = _DOUBLED.sub(r"\1", pet.removesuffix(ending))
            if len(root) >= _SHORTEST_STEM and len(name) > len(pet) and name.startswith(root):
                return True
    return False


def _is_kana_for(kana: str, kanji: str) -> bool:
    """Nothing says how kanji are read, so any kana may stand for them."""
    return bool(_KANA.fullmatch(kana) and _KANJI.search(kanji))


@lru_cache(maxsize=65536)
def _are_like_words(one: str, other: str) -> bool:
    if is_ideographic(one):
        return _is_kana_for(one, other) or _is_kana_for(other, one)
    return _sound_alike(one, other) or _is_pet_name(one, other) or _is_pet_name(other, one)


def _has_like_words(key: str, other: str) -> bool:
    """Whether two keys that share a word are the same but for words left out, cut short, or written another way."""
    if abbreviates(key, other):
        return True
    mine = set(key.split()) - set(other.split())
    theirs = set(other.split()) - set(key.split())
    if len(mine) != 1 or not 1 <= len(theirs) <= 2:
        return False
    (word,) = mine
    return any(_are_like_words(word, their_word) for their_word in theirs)


def _differ_in_script(key: str, other: str) -> bool:
    """For Japanese with no space: the same family name, and the rest in kana for one and in kanji for the other."""
    shared = Prefix.similarity(key, other)
    return shared > 0 and _are_like_words(key[shared:], other[shared:])


def _is_read_as(key: str, other: str) -> bool:
    """For a name that is wholly in kana, and one in kanji."""
    kana, kanji = (other, key) if _KANJI.match(key) else (key, other)
    return bool(_KANA.fullmatch(kana.replace(" ", ""))) and begins_as_read(kana, kanji)


def _digits(key: str) -> list[str]:
    return sorted(_NOT_DIGIT.sub("", key))


class NameIndex:
    def __init__(self, filed: Iterable[tuple[str, int]]) -> None:
        """Rotations of name keys, each with its player."""
        rows = sorted(filed)
        self._keys = [key for key, _ in rows]
        self._players = [player for _, player in rows]

    def alike(self, key: str) -> list[int]:
        """Players with this name but for a slip or two of the keyboard, or with another form of it."""
        if not self._keys:
            return []
        rows: set[int] = set()
        for form in forms(key):
            rows.update(self._with_slips(form))
            rows.update(row for row in self._with_first_word(form) if _has_like_words(form, self._keys[row]))
            if is_ideographic(form) and " " not in form:
                rows.update(row for row in self._block(form) if _differ_in_script(form, self._keys[row]))
            if is_ideographic(form):
                rows.update(self._in_other_script(form))
        digits = _digits(key)  # "Player 12" and "Player 13" are two people.
        return list(dict.fromkeys(self._players[row] for row in sorted(rows) if _digits(self._keys[row]) == digits))

    def _beginning(self, prefix: str) -> range:
        start = bisect_left(self._keys, prefix)
        return range(start, bisect_left(self._keys, prefix + _LAST_CHARACTER, start))

    def _block(self, form: str) -> range:
        """The rows that begin as this does, over as few characters as keeps them to a block."""
        length = len(stem(form))
        while len(block := self._beginning(form[:length])) > _BLOCK and length < len(form):
            length += 1
        return block[:_BLOCK]

    def _with_slips(self, form: str) -> Iterator[int]:
        block = self._block(form)
        keys = self._keys[block.start : block.stop]
        for _, _, position in process.extract(form, keys, scorer=OSA.distance, score_cutoff=_slips(form), limit=None):
            yield block.start + position

    def _in_other_script(self, form: str) -> Iterator[int]:
        for beginning in beginnings_in_other_script(form):
            yield from (row for row in self._beginning(beginning)[:_BLOCK] if _is_read_as(form, self._keys[row]))

    def _with_first_word(self, form: str) -> list[int]:
        """The rows with the same first word. Of a common word, only those that go on alike."""
        word, _, rest = form.partition(" ")
        rows = list(self._beginning(word)[:1])  # The word alone.
        sharing = self._beginning(f"{word} ")
        if is_ideographic(form):  # Kana and kanji for one name begin differently.
            return [*rows, *sharing[:_BLOCK]]
        if len(sharing) <= _FEW or not rest:
            return [*rows, *sharing[:_FEW]]
        for initial in rest[0] + _OTHER_INITIAL.get(rest[0], ""):
            sharing = self._beginning(f"{word} {initial}")
            rows += sharing[:3]  # The initial alone.
            if len(sharing) > _FEW:
                sharing = self._beginning(f"{word} {initial}{rest[1:3]}")
            rows += sharing[:_FEW]
        return rows
