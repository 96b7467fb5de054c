"""A PGN file cut into games, and each game's tags."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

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
    "termination": "Termination",
    "variant": "Variant",
}
Values = tuple[str, ...]  # In the order of FIELDS, "" for a tag that is left out.
Game = tuple[Values, int, str]  # Its tags, its line and its moves.
_Pairs = list[tuple[str, str]]

_NAMES = tuple(name.lower() for name in FIELDS.values())
_NEEDED = frozenset(("white", "black", "result"))
# A quotation mark that the writer did not escape is part of the value, unless the bracket follows it.
_VALUE = r'[^"\n]*+(?:"(?![ \t]*\])[^"\n]*+)*+'
_TAG = re.compile(rf'\[[ \t]*+(\w++)[ \t]*+"({_VALUE})"[ \t]*+\]')
_TAGS = rf'(?:\[[ \t]*+\w++[ \t]*+"{_VALUE}"[ \t]*+\][ \t]*+\n?+[ \t]*+)*+'
# A comment may hold anything, but one that runs over a tag and into another comment was never closed.
_COMMENT = r'\{[^{}]*+\}|\{(?:(?!\n\[\w+ ")[^}])*+\}|;[^\n]*+|(?<![^\n])%[^\n]*+'
_GAME = re.compile(rf"({_TAGS})((?:[^\[{{;%]++|{_COMMENT}|%|\[(?![ \t]*[A-Za-z]))*+)")
_NEXT_TAG = re.compile(r"\n[ \t]*(?=\[[A-Za-z])")
_EXPORT_FORM = re.compile(r'(?:\[\w+ "\]\n)+')
_MOST_QUOTES = 400
_LAST_CHARACTERS = frozenset("012*")  # Of the result that ends the moves.


def games_in(text: str, context: Context) -> Iterator[Game]:
    """Nearly every game is in the standard's export form, which can be cut at its quotation marks."""
    start, line, careful = 0, 1, _CarefulReader(text, context)
    while start < len(text):
        gap = text.find("\n\n", start) % (len(text) + 1)  # The end, if there is none.
        tags = text[start:gap]
        parts = tags.split('"', _MOST_QUOTES)
        layout = _layout('"'.join(parts[::2])) if len(parts) & 1 and len(parts) < _MOST_QUOTES else None
        if layout and tags.count("\n") == layout[1] and not careful.held:
            quote = text.find('"', gap)  # The next game's, unless a comment has one.
            end = text.rfind("\n[", gap, quote) + 1 if quote > 0 else len(text)
            moves = text[gap:end].strip()
            if moves[-1:] in _LAST_CHARACTERS and ("{" not in moves or moves.rfind("{") < moves.rfind("}")):
                parts.append("")
                yield layout[0](parts), line, moves
                start, line = end, line + layout[1] + text.count("\n", gap, end)
                continue
        start, line = yield from careful.games(start, max(gap, start + 1), line)
    yield from careful.release("")


@lru_cache(maxsize=1024)
def _layout(frame: str) -> tuple[Callable[[Sequence[str]], Any], int] | None:
    """From one game's tags without their values: what picks the values out, and the number of line ends."""
    names = re.findall(r"\w+", frame.lower())
    if not _EXPORT_FORM.fullmatch(frame + "\n") or len(set(names)) < len(names) or not _NEEDED.issubset(names):
        return None
    return itemgetter(*(2 * names.index(name) + 1 if name in names else -1 for name in _NAMES)), len(names) - 1


class _CarefulReader:
    """For games with no moves, odd spacing, quotation marks or faults."""

    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.held: _Pairs = []  # With no moves after them, more of a game's tags may follow a blank line.
        self.held_line = 0

    def games(self, start: int, stop: int, line: int) -> Generator[Game, None, tuple[int, int]]:
        """Reads at least as far as `stop`. Returns where it ended, and on which line."""
        while start < stop and (found := _GAME.match(self.text, start)):
            end = found.end() if found.end() > start else self._skip_fault(start, line)
            if pairs := [(name.lower(), value) for name, value in _TAG.findall(found[1])]:
                if _NEEDED.issubset(dict(self.held)) and not dict(pairs).keys().isdisjoint(("white", "black")):
                    yield from self.release("")
                self.held_line = self.held_line if self.held else line
                self.held += pairs
                moves = found[2].strip()
                if re.sub(r"(?m)^[%;].*", "", moves).strip() or len(self.held) > 100:
                    yield from self.release(moves)
            start, line = end, line + self.text.count("\n", start, end)
        return start, line

    def release(self, moves: str) -> Iterator[Game]:
        """With nothing between games, the next begins where a tag comes again."""
        pairs, self.held = self.held, []
        tags: dict[str, str] = {}
        line = self.held_line
        for at, (name, value) in enumerate(pairs):
            is_again = name in tags and name in _NAMES
            if (is_again and name in ("white", "black")) or (
                (is_again or name == "event") and _NEEDED.issubset(tags) and _leads(pairs, at)
            ):
                yield from self._game(tags, line, "")
                tags, line = {}, self.held_line + at
            tags[name] = value
        if not tags.keys().isdisjoint(_NAMES):
            yield from self._game(tags, line, moves)

    def _game(self, tags: dict[str, str], line: int, moves: str) -> Iterator[Game]:
        if "white" in tags and "black" in tags:
            yield tuple([tags.get(name, "") for name in _NAMES]), line, moves
        else:
            self.context.problem("this game lacks its White or Black tag: add it. Is the file cut short?", line)

    def _skip_fault(self, start: int, line: int) -> int:
        shown = quoted(self.text[start : start + 80].partition("\n")[0])
        if self.text[start] == "{":
            fault = f"the comment {shown} is never closed: add its }}"
        else:
            fault = f'{shown} is not a whole tag: write it like [White "Alder, Ann"]'
        self.context.problem(f"{fault}. Is the file cut short?", line)
        following = _NEXT_TAG.search(self.text, start)
        return following.end() if following else len(self.text)


def _leads(pairs: _Pairs, at: int) -> bool:
    """Whether this tag opens a game, and is not one added at the end of the game before."""
    following = pairs[at + 1][0] if at + 1 < len(pairs) else ""
    return pairs[at][0] != "event" or pairs[0][0] == "event" or following in ("site", "date", "round")
