"""PGN files, by their tags. The moves are looked at only for how they end."""

import re
from collections.abc import Iterator, Sequence

from ledger.readers.days import meanings
from ledger.readers.events import read_events
from ledger.readers.games import Games
from ledger.readers.limits import MOST_ROWS, TOO_MANY_ROWS
from ledger.readers.scores import parse_result, unplayed
from ledger.readers.source import Source, Unreadable, quoted
from ledger.records import Report
from ledger.results import Result

Tags = dict[str, str]

_FIELDS = {
    "event": "Event",
    "place": "Site",
    "date": "Date",
    "event_date": "EventDate",
    "round": "Round",
    "white": "White",
    "black": "Black",
    "result": "Result",
    "time_control": "TimeControl",
    "white_fide_id": "WhiteFideId",
    "black_fide_id": "BlackFideId",
    "white_rating": "WhiteElo",
    "black_rating": "BlackElo",
    "white_title": "WhiteTitle",
    "black_title": "BlackTitle",
}
_SPELLINGS = {name.lower(): name for name in (*_FIELDS.values(), "UTCDate", "Termination", "Variant")}
# A quotation mark that the writer did not escape is part of the value, unless the bracket follows it.
_VALUE = r'[^"\n]*+(?:"(?![ \t]*\])[^"\n]*+)*+'
_TAG = re.compile(rf'\[[ \t]*+(\w++)[ \t]*+"({_VALUE})"[ \t]*+\]')
_TAGS = rf'(?:\[[ \t]*+\w++[ \t]*+"{_VALUE}"[ \t]*+\][ \t]*+\n?+[ \t]*+)*+'
# A comment may hold anything, but one that runs over a tag and into another comment was never closed.
_COMMENT = r'\{[^{}]*+\}|\{(?:(?!\n\[\w+ ")[^}])*+\}|;[^\n]*+|(?<![^\n])%[^\n]*+'
_GAME = re.compile(rf"({_TAGS})((?:[^\[{{;%]++|{_COMMENT}|%|\[(?![ \t]*[A-Za-z]))*+)")
_NEXT_TAG = re.compile(r"\n[ \t]*(?=\[[A-Za-z])")
_ENDINGS = {result.text: result for result in (Result.WHITE_WON, Result.DRAW, Result.BLACK_WON)}
_FORFEIT = re.compile(r"(?<!time )forfeit(?!.* time)|unplayed|default|no.?show|walk.?over|kampflos|not played", re.I)
_CHESS = ("", "standard", "normal", "chess", "from position")


def read_pgn(text: str, source: Source) -> list[Report]:
    source.reading.format = "PGN"
    games, lines, moves = [], [], ""
    for tags, line, moves in _games(text, source):
        result = tags.get("Result")
        if result not in _ENDINGS or "Termination" in tags or not moves.endswith(result):
            _settle_result(tags, moves, source, line)
        games.append(tags)
        lines.append(line)
        if len(games) > MOST_ROWS:
            raise Unreadable(TOO_MANY_ROWS)
    if moves and not moves.endswith((*_ENDINGS, "*", "}")) and parse_result(moves.split()[-1]) is None:
        source.warn("the last game's moves do not end in a result: is the file cut short?", lines[-1])
    present = set().union(*games)
    for tags, line in zip(games, lines, strict=True):
        if "White" not in tags or "Black" not in tags:
            source.problem("this game lacks its White or Black tag: add it. Is the file cut short?", line)
        if "Variant" in tags and tags["Variant"].lower() not in _CHESS:
            source.warn(f"this game is {quoted(tags['Variant'])}, and will be rated as ordinary chess", line)
        if "UTCDate" in tags and not meanings(tags.get("Date", "")):
            tags["Date"] = tags["UTCDate"]
            present.add("Date")
    if source.reading.problems:
        lines = [line for tags, line in zip(games, lines, strict=True) if "White" in tags and "Black" in tags]
        games = [tags for tags in games if "White" in tags and "Black" in tags]
    cells = {field: _column(games, name) for field, name in _FIELDS.items() if name in present}
    if "date" in cells:
        partial = {each for each in set(cells["date"]) if "?" in each or each.endswith(".00") or len(each) == 4}
        cells["date"] = ["" if each in partial else each for each in cells["date"]]
    return read_events(Games(source, cells, lines, lambda row, field: (source, None), is_pgn=True))


def _column(games: list[Tags], name: str) -> Sequence[str]:
    values = [tags.get(name, "") for tags in games]
    return [re.sub(r'\\([\\"])', r"\1", each) for each in values] if "\\" in "".join(values) else values


def _games(text: str, source: Source) -> Iterator[tuple[Tags, int, str]]:
    """Each game's tags, its line and its moves."""
    start, line, known = 0, 1, set(_SPELLINGS.values())
    held: list[tuple[str, str]] = []
    held_line = 0
    while start < len(text) and (found := _GAME.match(text, start)):
        if found.end() == start:
            end = _skip_fault(text, start, source, line)
        else:
            end, pairs, moves = found.end(), _TAG.findall(found[1]), found[2].rstrip()
            tags = dict(pairs)
            if not known.issuperset(tags):
                known.update(name for name in tags if name.lower() not in _SPELLINGS)
                pairs = [(_SPELLINGS.get(name.lower(), name), value) for name, value in pairs]
                tags = dict(pairs)
            if held and (_is_whole(dict(held)) and not tags.keys().isdisjoint(("White", "Black"))):
                yield from _separate(held, held_line, "")
                held = []
            if not held and moves and len(tags) == len(pairs) > 0 and "White" in tags:
                yield tags, line, moves
            elif pairs:
                # With no moves after them, more of the game's tags may follow a blank line.
                held_line = held_line if held else line
                held += pairs
                if (moves and not moves.lstrip().startswith(("%", ";"))) or len(held) > 100:
                    yield from _separate(held, held_line, moves)
                    held = []
        line += text.count("\n", start, end)
        start = end
    yield from _separate(held, held_line, "")


def _is_whole(tags: Tags) -> bool:
    return "White" in tags and "Black" in tags and "Result" in tags


def _separate(pairs: list[tuple[str, str]], line: int, moves: str) -> Iterator[tuple[Tags, int, str]]:
    """With nothing between games, the next begins where a tag comes again."""
    tags: Tags = {}
    first = line
    for at, (name, value) in enumerate(pairs, line):
        is_again = name in tags and name in _FIELDS.values()
        if (is_again and name in ("White", "Black")) or (
            (is_again or name == "Event") and _is_whole(tags) and _leads(pairs, at - line)
        ):
            yield tags, first, ""
            tags, first = {}, at
        tags[name] = value
    if not tags.keys().isdisjoint(_FIELDS.values()):
        yield tags, first, moves


def _leads(pairs: list[tuple[str, str]], at: int) -> bool:
    """Whether this tag opens a game, and is not one added at the end of the game before."""
    return (
        pairs[at][0] != "Event"
        or pairs[0][0] == "Event"
        or (at + 1 < len(pairs)
        and pairs[at + 1][0] in ("Site", "Date", "Round"))
    )


def _skip_fault(text: str, start: int, source: Source, line: int) -> int:
    shown = quoted(text[start : start + 80].partition("\n")[0])
    if text[start] == "{":
        source.problem(f"the comment {shown} is never closed: add its }}. Is the file cut short?", line)
    else:
        source.problem(f'{shown} is not a whole tag: write it like [White "Alder, Ann"]. Is the file cut short?', line)
    following = _NEXT_TAG.search(text, start)
    return following.end() if following else len(text)


def _settle_result(tags: Tags, moves: str, source: Source, line: int) -> None:
    ending = next(
        (each for each in _ENDINGS if moves.endswith(each) and not moves[: -len(each)][-1:].strip(" \n})")), ""
    )
    if ";" in moves.rpartition("\n")[2].rpartition("}")[2]:
        ending = ""  # It stands in a comment.
    if "Result" not in tags and not ending and not moves.endswith("*") and "White" in tags and "Black" in tags:
        source.problem('this game has no Result tag: add it, as [Result "*"] if it is not played yet', line)
    result = parse_result(tags.setdefault("Result", ending))
    if result is None:
        return
    if ending and unplayed(result) != unplayed(_ENDINGS[ending]) and result != Result.BOTH_LOST:
        source.problem(
            f"the Result tag says {quoted(tags['Result'])}, but the moves end in {ending}: make them agree", line
        )
    termination, has_moves = (
        tags.get("Termination", ""),
        "1." in moves.rpartition("}")[2] or moves.lstrip().startswith("1."),
    )
    is_forfeit = _FORFEIT.search(termination) or termination.lower() == "abandoned"
    if result == Result.BOTH_LOST or (is_forfeit and not has_moves):
        tags["Result"] = unplayed(result).text
    elif is_forfeit and termination.lower() != "abandoned":
        source.warn(f"this game has moves, so it counts as played, though it ended by {quoted(termination)}", line)
