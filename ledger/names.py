"""Names folded so that word order, case, accents and width do not matter. Stored names stay as typed."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

# Transliteration stops at Cyrillic: it would read kanji as Mandarin, and dropping marks turns ガ into カ.
_LATIN_OR_CYRILLIC = re.compile("[\u0080-\u036f\u0400-\u052f\u1e00-\u1eff]+")
_GREEK = re.compile("[\u0370-\u03ff\u1f00-\u1fff]+")
_HIRAGANA_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_JOINERS = "'`’‘ʼ´"


@lru_cache(maxsize=4096)
def _keep(character: str) -> str:
    """The character itself, a space if it parts words, or nothing."""
    kind = unicodedata.category(character)
    if character in _JOINERS or kind == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, ""):
        return ""
    return character if kind[0] in "LMN" else " "


_ASCII = bytes(ord(_keep(chr(code).lower()) or " ") for code in range(128)) + bytes(range(128, 256))


def _evened_out(name: str) -> str:
    """Without case, width and punctuation, and with one kind of kana."""
    name = unicodedata.normalize("NFKC", name.replace("´", "")).casefold()
    return "".join(map(_keep, name)).translate(_HIRAGANA_TO_KATAKANA)


def _without_marks(letters: re.Match[str]) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in letters[0])


def typed_words(name: str) -> list[str]:
    """The words of a name, with their accents and in their own script."""
    return _evened_out(name).split()


def words(name: str) -> list[str]:
    """The words of a name, without their accents. Ledgers store keys made of these, so they never change."""
    if not name.isascii():
        name = _LATIN_OR_CYRILLIC.sub(lambda letters: anyascii(letters[0]), _evened_out(name))
        name = _GREEK.sub(_without_marks, name)
    return name.encode().translate(_ASCII, b"'`").decode().split()


def name_key(name: str) -> str:
    """Equal for "Müller, Hans" and "hans muller"."""
    return " ".join(sorted(words(name)))


def name_keys(name: str) -> list[str]:
    """The keys that a name is filed under. Japanese is typed with or without a space, so it gets one of each."""
    parts = words(name)
    key = " ".join(sorted(parts))
    if len(parts) > 1 and is_ideographic(key):
        return [key, "".join(parts)]
    return [key] if key else []


def is_ideographic(key: str) -> bool:
    return key[:1] >= "\u3000"


def rotations(key: str) -> list[str]:
    """The key with each of its words in front."""
    parts = key.split()
    if len(parts) == 2 and parts[0] != parts[1]:
        return [key, f"{parts[1]} {parts[0]}"]
    return sorted({" ".join([word, *parts[:at], *parts[at + 1 :]]) for at, word in enumerate(parts)})


def abbreviates(one: str, other: str) -> bool:
    """Whether a key is the other with words left out or cut short: "a alder" and "alder ann marie"."""
    shorter, longer = sorted((one.split(), other.split()), key=len)
    shared = set(shorter) & set(longer)
    unmatched = [word for word in longer if word not in shared]
    cut_short = [word for word in shorter if word not in shared]
    for word in sorted(cut_short, key=len, reverse=True):
        fitting = [whole for whole in unmatched if whole.startswith(word) or word.startswith(whole)]
        if not fitting:
            return False
        unmatched.remove(fitting[0])
    return any(len(word) > 1 for word in shared)


def both_names(name: str, native_name: str) -> str:
    """Namesakes often differ only in their own script."""
    return f"{name} {native_name}".strip()


def player_label(player_id: str, name: str, native_name: str = "") -> str:
    """How a message names a player."""
    return f"{both_names(name, native_name)} ({player_id})" if name else player_id
