"""Names that may be the same person's. Likeness only ever raises a question."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ledger.names import abbreviates, is_ideographic, rotations

_BLOCK = 300  # Names compared with each, so that the work grows in step with the input.
_FEW = 30
_DIGITS = re.compile(r"\D")
_KANJI = (
    "高髙 崎﨑嵜 斉斎齊齋 辺邊邉 沢澤 浜濱 島嶋嶌 桜櫻 広廣 国國 徳德 吉𠮷 柳栁 富冨 滝瀧 竜龍 関關 黒黑 浅淺 亀龜 "
    "蔵藏 真眞 恵惠 栄榮 峰峯 館舘 薮藪 槙槇 桧檜 曽曾 与與 万萬 横橫 条條 塩鹽 児兒 稲稻 豊豐 宝寶 寿壽 内內 瀬瀨"
)
_VARIANTS = {kanji: group.replace(kanji, "") for group in _KANJI.split() for kanji in group}


def forms(key: str) -> list[str]:
    """The key with each word in front, and with each other way of writing its first kanji."""
    rotated = rotations(key)
    return rotated + [other + each[1:] for each in rotated for other in _VARIANTS.get(each[:1], "")]


def stem(key: str) -> str:
    """How a misspelt name is still likely to begin, in at least one of its words."""
    return key[: 1 if is_ideographic(key) else 2]


def _slips(key: str) -> int:
    if is_ideographic(key):
        return int(len(key) >= 3)
    return (len(key) >= 5) + (len(key) >= 9) + (len(key) >= 20)


def are_alike(one: str, other: str) -> bool:
    near = any(OSA.distance(mine, theirs) <= _slips(mine) for mine in rotations(one) for theirs in rotations(other))
    return near or abbreviates(one, other)


class NameIndex:
    def __init__(self, filed: Iterable[tuple[str, int]]) -> None:
        """Rotations of name keys, each with its player."""
        rows = sorted(filed)
        self._keys, self._players = [key for key, _ in rows], [player for _, player in rows]

    def _beginning(self, prefix: str) -> range:
        start = bisect_left(self._keys, prefix)
        return range(start, bisect_left(self._keys, prefix + "\U0010ffff", start))

    def exactly(self, key: str) -> list[int]:
        return self._players[bisect_left(self._keys, key) : bisect_right(self._keys, key)]

    def alike(self, key: str) -> list[int]:
        """Players with this name but for a slip or two of the keyboard, or with a longer or shorter form of it."""
        found: set[int] = set()
        for rotation in forms(key):
            length = len(stem(rotation))
            while len(block := self._beginning(rotation[:length])) > _BLOCK and length < len(rotation):
                length += 1
            choices = self._keys[block.start : block.stop][:_BLOCK]
            near = process.extract(rotation, choices, scorer=OSA.distance, score_cutoff=_slips(rotation), limit=None)
            found.update(block.start + at for _, _, at in near)

            word, _, rest = rotation.partition(" ")
            sharing = self._beginning(f"{word} ")
            if len(sharing) > _FEW and rest:
                initial = self._beginning(f"{word} {rest[0]}")
                sharing = initial if len(initial) <= _FEW else self._beginning(f"{word} {rest[:3]}")
                found.update(at for at in initial[:3] if abbreviates(key, self._keys[at]))
            alone = self._beginning(word)[:1]
            found.update(at for at in (*sharing[:_FEW], *alone) if abbreviates(key, self._keys[at]))
        digits = _DIGITS.sub("", key)  # "Player 12" and "Player 13" are two people.
        same = (at for at in sorted(found) if sorted(_DIGITS.sub("", self._keys[at])) == sorted(digits))
        return list(dict.fromkeys(self._players[at] for at in same))
