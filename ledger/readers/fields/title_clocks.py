"""Time controls and speeds that stand among the words of a title."""

import re

from ledger.readers.context import Context
from ledger.readers.fields.time_controls import named_speed, parse_time_control, sounds_fast
from ledger.readers.fields.title_dates import without_dates
from ledger.readers.files.text import plain
from ledger.records import NO_SPEED, Speed

CLOCK_LABELS = "time controls?|rate of play|bedenkzeit|ritmo de juego|ritmo de jogo|control de tiempo|cadence"
CLOCK_LABELS += "|tempo de reflexão|tempo di riflessione|speeltempo|tempo gry|контроль времени"
CLOCK_LABELS += "|bedenktijd|持ち?時間"
NOT_A_SPEED = re.compile(r"rapid city|rapids|active|classic\b")
_OF_FEW_GAMES = re.compile("play.?off|tie.?break|stichkampf")
_LABELLED_CLOCK = re.compile(rf"(?:{CLOCK_LABELS}) ?:? ?(.+)")
_US_CLOCK = re.compile(r"\bg/[0-9]{1,3}(?:[ ;,]*(?:d/?|\+|inc ?)[0-9]{1,2})?\b")
_FIRST_PERIOD = re.compile(
    r"\b[2-6][0-9] ?(?:moves|züge|zetten|coups|jugadas|mosse|手|(?:/|in) ?[0-9])|min\w* ?/ ?[2-6]0"
)
_SEASON = re.compile(r"\b20[0-9]{2} ?[-/] ?(?:20)?[0-9]{2}\b")
_CLOCK = re.compile(
    r"(?<![0-9.:/+-])[0-9]{1,3} ?(?:(?:min\w*|分|')(?: ?\+ ?[0-9]{1,2} ?(?:s\w*|秒|''|\")?)?|\+ ?[0-9]{1,2}(?![0-9+]))"
)
_NO_CLOCK = re.compile(r"[0-9]+時[0-9]+分|[56][05]\+ ")  # A time of day, and the age of seniors.
_TWO_OF_A_KIND = re.compile(
    r"(?:r[ou]+nd[ea]?|gro[ue]p|grupp?[eo]|board|brett|division|day|under|\bu)[ns]? ?([0-9]+) ?\+ ?([0-9]+)"
)
_MOST_WORDS = 12  # More make a sentence, which may speak of other games.


def sure_clocks_in(title: str) -> list[str]:
    """Those that need no label, such as "G/25 d5" and "3 min + 2 sek". A bare "30 minutes" may be a lunch break."""
    text = plain(title)
    if len(text.split()) > _MOST_WORDS or _OF_FEW_GAMES.search(text):
        return []
    clocks = clocks_in(text)
    return clocks if all(map(_needs_no_label, clocks)) else []


def clock_in(title: str) -> str:
    """Its time control, its speed or both. "" if it plainly gives neither."""
    text = plain(title)
    if labelled := _LABELLED_CLOCK.search(text):
        return labelled[1]
    if len(text.split()) > _MOST_WORDS or _OF_FEW_GAMES.search(text):
        return ""
    speed = NO_SPEED if NOT_A_SPEED.search(text) else named_speed(text)
    named = "" if speed == NO_SPEED else Speed(speed).text
    clocks = clocks_in(text)
    if len(clocks) == 1 and (named or _needs_no_label(clocks[0])):
        return f"{named} {clocks[0]}".strip()
    return named


def clocks_in(text: str) -> list[str]:
    text = _SEASON.sub("", without_dates(text))
    text = _NO_CLOCK.sub("", text)
    text = _TWO_OF_A_KIND.sub(_unless_rising, text)
    clocks = _US_CLOCK.findall(text) or _CLOCK.findall(text)
    if clocks and _FIRST_PERIOD.search(text):  # In "40/90, G/30", the last period alone would look fast.
        clocks = re.findall("[0-9].*", text)
    return list(filter(parse_time_control, clocks))


def _unless_rising(pair: re.Match[str]) -> str:
    """The numbers rise in "Rounds 3+4", but not in "5 rounds 15+10"."""
    return "" if int(pair[1]) < int(pair[2]) else pair[0]


def _needs_no_label(clock: str) -> bool:
    return "+" in clock or "/" in clock


def keep_hint_of_speed(title: str, line: int, context: Context) -> None:
    """A title that speaks of fast games, but sets no clock, leads to a question if nothing else sets one."""
    text = plain(title)
    if sounds_fast(NOT_A_SPEED.sub("", text)) and not _OF_FEW_GAMES.search(text):
        context.paragraphs.setdefault(title, line)
