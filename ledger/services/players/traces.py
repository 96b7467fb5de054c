"""Finding a person's names and ids in free text, so that an erasure can blank them."""

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any

from ledger.names import is_ideographic, name_key, words
from ledger.results import Result
from ledger.services.log.read import MENTION, mentioned
from ledger.services.state import LedgerState
from ledger.store.log import LogLine
from ledger.store.log_text import LogText, Mention
from ledger.store.people import players
from ledger.store.people.players import Player

BLANK = "(erased)"

_WORD = re.compile(r"[^\W_]+(?:['’][^\W\d_]{2,})?")
_DAY = r"(?:19|2[01])[0-9]{2}-[01][0-9]-[0-3][0-9]"
_MONTH = r"(?:19|2[01])[0-9]{2}-[01][0-9]"
_DIGEST = r"[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}"
_RESULT = "|".join(re.escape(result.text) for result in Result if result.is_played)
# A value in a log line that is wholly one of these names nobody, whatever it happens to spell.
_FIGURE = re.compile(f"{_DAY}|{_MONTH}|{_DIGEST}|{_RESULT}")
# Nor do these, inside any text.
_KEPT_IN_TEXT = re.compile(rf"{MENTION.pattern}|(?<![\w-]){_DAY}(?![\w-])")


class About(IntEnum):
    """Whom a text is about, which decides how little is enough to give the person away."""

    ANYONE = 0  # A single word of the name counts, if it is no other player's.
    OTHERS = 1  # Only the name, two of its words side by side, or an id that could be nothing else.
    THEM = 2  # Any word of the name, and any id.


class Traces:
    """One person's names and ids. Make it once their names are dropped, so that those left are other people's."""

    def __init__(self, state: LedgerState, records: list[Player], keys: set[str]) -> None:
        self._numbers = {player.number for player in records}
        games = state.games_of(map(state.holder, self._numbers))
        self._events = set(games["event"].tolist())
        self._games = set(games[["event", "number"]].tolist())

        self._words = {word for key in keys for word in key.split()}
        shared = {word for word in self._words if _is_in_a_name(state, word)}
        self._enough_alone: dict[int, set[str]] = {
            About.OTHERS: set(),
            About.ANYONE: {word for word in self._words - shared if len(word) > 2},
            About.THEM: {word for word in self._words if len(word) > 1},
        }

        self._ids = {player.id for player in records} | {str(player.fide_id) for player in records if player.fide_id}
        names = {name for player in records for name in (player.name, player.native_name) if name_key(name)}
        japanese = _japanese_words(names, self._words)
        telling = [_whole_id(text) for text in self._ids if _could_be_nothing_else(text)]
        telling += [_whole_name(name) for name in names if len(name.split()) > 1]
        telling += [re.escape(word) for word in japanese if len(word) > 1 and name_key(word) not in shared]
        self._telling = _any_of(telling, re.IGNORECASE)
        self._any_id = _any_of(map(_whole_id, self._ids))
        self._any_japanese_word = _any_of(map(re.escape, japanese))

    def cleaned(self, text: str, about: int = About.ANYONE) -> str:
        """The text with the person blanked out. Dates stay whole, even if an id is part of one."""
        pieces = []
        position = 0
        for kept in _KEPT_IN_TEXT.finditer(text):
            if kept[0] not in self._ids:
                pieces += [self._blanked(text[position : kept.start()], about), kept[0]]
                position = kept.end()
        pieces.append(self._blanked(text[position:], about))
        return "".join(pieces)

    def _blanked(self, text: str, about: int) -> str:
        text = self._telling.sub(BLANK, text)
        if about == About.THEM:
            text = self._any_id.sub(BLANK, text)
            text = self._any_japanese_word.sub(BLANK, text)
        return self._without_words(text, about)

    def _without_words(self, text: str, about: int) -> str:
        """Blanks a word of the name that is enough alone, or that stands beside another."""
        matches = list(_WORD.finditer(text))
        folded = ["".join(words(match[0])) for match in matches]
        # From the end, so that the earlier matches keep their places.
        for index in reversed(range(len(matches))):
            word = folded[index]
            neighbours = set(folded[max(index - 1, 0) : index + 2]) - {word}
            is_beside_another = word in self._words and bool(neighbours & self._words)
            if word in self._enough_alone[about] or is_beside_another:
                start, end = matches[index].span()
                text = text[:start] + BLANK + text[end:]
        return text

    def cleaned_cell(self, table: str, row: Mapping[Any, Any], text: str) -> str:
        """For free text outside the log."""
        if table == "events" and row["number"] not in self._events:
            return self.cleaned(text, About.OTHERS)
        if table == "exclusions" and (row["event"], row["game"]) in self._games:
            return self.cleaned(text, About.THEM)
        return self.cleaned(text)

    def cleaned_line(self, line: LogLine) -> tuple[LogText | str, str]:
        """A log line's text and reason. A line that holds the person's own details keeps nothing."""
        if line.player in self._numbers:
            return LogText("player-line-erased", player=Mention(line.player)), BLANK if line.reason else ""

        text = line.text
        mentions_them = not self._numbers.isdisjoint(mentioned(text))
        reason = self.cleaned(line.reason, About.THEM if mentions_them else About.ANYONE)
        if isinstance(text, LogText):
            return text.rewritten(self._cleaned_value), reason
        if line.action == "publish":  # In format 0001, a month and a digest.
            return text, reason
        return self.cleaned(text), reason

    def _cleaned_value(self, value: str) -> str:
        return value if _FIGURE.fullmatch(value) else self.cleaned(value)


def _is_in_a_name(state: LedgerState, word: str) -> bool:
    """Whether any player's name has this word."""
    return bool(players.named(state.connection, [word]) or players.names_beginning(state.connection, f"{word} ", 1))


def _japanese_words(names: set[str], key_words: set[str]) -> set[str]:
    """Japanese has no spaces to find words by, so these are looked for anywhere in a text."""
    parts = set(key_words)
    for name in names:
        parts.update(name.split())
        parts.add("".join(name.split()))
    return {word for word in parts if is_ideographic(word)}


def _could_be_nothing_else(id_: str) -> bool:
    """A short id could be something else: "A" is also a section, and "2026" a year."""
    if id_.isdecimal() or id_.isalpha():
        return len(id_) > 4
    return len(id_) > 2


def _whole_id(id_: str) -> str:
    return rf"(?<![A-Za-z0-9]){re.escape(id_)}(?![A-Za-z0-9])"


def _whole_name(name: str) -> str:
    return rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])"


def _any_of(patterns: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """The longest is tried first. With no patterns, it matches nothing."""
    longest_first = sorted(patterns, key=len, reverse=True)
    return re.compile("|".join(longest_first) or "(?!)", flags)
