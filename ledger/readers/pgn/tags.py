"""A PGN file cut into games, and each game's tags."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ledger.messages import Phrase, Problem
from ledger.readers.context import Context, quoted

FIELDS = {
    "white": "White",
    "black": "Black",
    "result": "Result",
    "event": "Event",
    "place": "Site",
    "date": "Date",
    "event_date": "EventDate",
    "round": "Round",
    "time_control": "TimeControl",
    "white_fide_id": "WhiteFideId",
    "black_fide_id": "BlackFideId",
    "white_rating": "WhiteElo",
    "black_rating": "BlackElo",
    "white_title": "WhiteTitle",
    "black_title": "BlackTitle",
    "utc_date": "UTCDate",
    "utc_time": "UTCTime",
    "termination": "Termination",
    "variant": "Variant",
}
Values = tuple[str, ...]  # In the order of FIELDS, "" for a tag that is left out.
Game = tuple[Values, int, str]  # Its tags, its line and its moves.
_Pairs = list[tuple[str, str]]

_NAMES = tuple(name.lower() for name in FIELDS.values())
_PLAYERS = ("white", "black")
_NEEDED = frozenset(("white", "black", "result"))
# A quotation mark that the writer did not escape is part of the value, unless the bracket follows it.
_VALUE = r'[^"\n]*+(?:"(?![ \t]*\])[^"\n]*+)*+'
_TAG = re.compile(rf'\[[ \t]*+(\w++)[ \t]*+"({_VALUE})"[ \t]*+\]')
# A broken tag that is not read does no harm, unless the file ends in it. Its value may run over a line end.
_UNUSED_TAG = (
    rf"\[[ \t]*+(?!(?i:{'|'.join(_NAMES)})(?![-_.]?[A-Za-z]))[A-Za-z]"
    r'(?:(?!\[\w+ *")[^\n])*+(?:(?<!\])\n[^\n\[]*"\])?(?!\Z)'
)
_TAGS = rf'(?:(?:\[[ \t]*+\w++[ \t]*+"{_VALUE}"[ \t]*+\]|{_UNUSED_TAG})[ \t]*+\n?+[ \t]*+)*+'
# A comment may hold anything, but one that runs over a tag and into another comment was never closed.
_COMMENT = r'\{[^{}]*+\}|\{(?:(?!\n\[\w+ ")[^}])*+\}|;[^\n]*+|(?<![^\n])%[^\n]*+'
_GAME = re.compile(rf"({_TAGS})((?:[^\[{{;%]++|{_COMMENT}|%|\[(?![ \t]*[A-Za-z]))*+)")
_NEXT_TAG = re.compile(r"\n[ \t]*(?=\[[A-Za-z])")
_EXPORT_FORM = re.compile(r'(?:\[\w+ "\]\n)+')
_MOST_QUOTES = 400
_MOST_HELD = 100  # Tags.
_LAST_CHARACTERS = frozenset("012*")  # Of the result that ends the moves.


class _Layout(NamedTuple):
    """Which tags a game has, and in what order."""

    pick: Callable[[Sequence[str]], Any]  # The values, from the tags cut at their quotation marks with "" added.
    line_ends: int


def games_in(text: str, context: Context) -> Iterator[Game]:
    """Nearly every game is in the standard's export form, which can be cut at its quotation marks."""
    careful = _CarefulReader(text, context)
    start = 0
    line = 1
    while start < len(text):
        gap = text.find("\n\n", start)  # Between the tags and the moves.
        if gap < 0:
            gap = len(text)
        tags = text[start:gap]
        parts = tags.split('"', _MOST_QUOTES)
        layout = _layout('"'.join(parts[::2])) if len(parts) % 2 and len(parts) < _MOST_QUOTES else None
        if layout and tags.count("\n") == layout.line_ends and not careful.held:
            quote = text.find('"', gap)  # The next game's, unless a comment has one.
            end = text.rfind("\n[", gap, quote) + 1 if quote > 0 else len(text)
            moves = text[gap:end].strip()
            if moves[-1:] in _LAST_CHARACTERS and ("{" not in moves or moves.rfind("{") < moves.rfind("}")):
                parts.append("")
                yield layout.pick(parts), line, moves
                line += layout.line_ends + text.count("\n", gap, end)
                start = end
                continue
        start, line = yield from careful.games(start, max(gap, start + 1), line)
    yield from careful.release("")


@lru_cache(maxsize=1024)
def _layout(frame: str) -> _Layout | None:
    """`frame` is one game's tags without their values. None unless they are in the export form."""
    names = re.findall(r"\w+", frame.lower())
    if not _EXPORT_FORM.fullmatch(frame + "\n") or len(set(names)) < len(names) or not _NEEDED.issubset(names):
        return None
    places = {name: 2 * at + 1 for at, name in enumerate(names)}
    blank = 2 * len(names) + 1
    return _Layout(itemgetter(*(places.get(name, blank) for name in _NAMES)), len(names) - 1)


class _CarefulReader:
    """For games with no moves, odd spacing, quotation marks or faults."""

    def __init__(self, text: str, context: Context) -> None:
        self.text = text
        self.context = context
        self.held: _Pairs = []  # With no moves after them, more of a game's tags may follow a blank line.
        self.held_line = 0

    def games(self, start: int, stop: int, line: int) -> Generator[Game, None, tuple[int, int]]:
        """Reads at least as far as `stop`. Returns where it ended, and on which line."""
        while start < stop and (match := _GAME.match(self.text, start)):
            end = match.end() if match.end() > start else self._skip_fault(start, line)
            if pairs := [(name.lower(), value) for name, value in _TAG.findall(match[1])]:
                yield from self._add(pairs, match[2].strip(), line)
            elif match[1] and match[2].strip():  # A broken tag stood alone before the moves.
                yield from self.release(match[2].strip())
            line += self.text.count("\n", start, end)
            start = end
        return start, line

    def _add(self, pairs: _Pairs, moves: str, line: int) -> Iterator[Game]:
        if _NEEDED.issubset(dict(self.held)) and any(name in _PLAYERS for name, _ in pairs):
            yield from self.release("")
        if not self.held:
            self.held_line = line
        self.held += pairs
        has_moves = re.sub(r"(?m)^[%;].*", "", moves).strip()
        if has_moves or len(self.held) > _MOST_HELD:
            yield from self.release(moves)

    def release(self, moves: str) -> Iterator[Game]:
        """The games of the held tags. The moves are the last one's."""
        pairs = self.held
        self.held = []
        tags: dict[str, str] = {}
        line = self.held_line
        for at, (name, value) in enumerate(pairs):
            if _opens_game(pairs, at, tags):
                yield from self._game(tags, line, "")
                tags = {}
                line = self.held_line + at
            tags[name] = value
        if not tags.keys().isdisjoint(_NAMES):
            yield from self._game(tags, line, moves)

    def _game(self, tags: dict[str, str], line: int, moves: str) -> Iterator[Game]:
        if "white" in tags and "black" in tags:
            yield tuple([tags.get(name, "") for name in _NAMES]), line, moves
        else:
            phrase = Phrase("this game lacks its White or Black tag: add it. Is the file cut short?")
            self.context.refuse(Problem("no-player", phrase), line)

    def _skip_fault(self, start: int, line: int) -> int:
        """Refuses what stands here, and returns where the next tag is."""
        shown = quoted(self.text[start : start + 80].partition("\n")[0])
        if self.text[start] == "{":
            phrase = Phrase("the comment {text} is never closed: add its }}. Is the file cut short?", text=shown)
            self.context.refuse(Problem("open-comment", phrase), line)
        else:
            phrase = Phrase(
                '{text} is not a whole tag: write it like [White "Alder, Ann"]. Is the file cut short?', text=shown
            )
            self.context.refuse(Problem("broken-tag", phrase), line)
        following = _NEXT_TAG.search(self.text, start)
        return following.end() if following else len(self.text)


def _opens_game(pairs: _Pairs, at: int, tags_so_far: dict[str, str]) -> bool:
    """With nothing between games, the next begins where a tag comes again."""
    name, _ = pairs[at]
    is_again = name in tags_so_far and name in _NAMES
    if is_again and name in _PLAYERS:
        return True
    if not _NEEDED.issubset(tags_so_far):
        return False
    if name != "event":
        return is_again
    # An Event tag may also have been added at the end of the game before.
    following = pairs[at + 1][0] if at + 1 < len(pairs) else ""
    return pairs[0][0] == "event" or following in ("site", "date", "round")
