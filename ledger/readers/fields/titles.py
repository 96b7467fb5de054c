"""What the rows above a table say about its event. chess-results translates their labels, but not their form."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ledger.dates import Day
from ledger.messages import Blank, Phrase, Problem, SetOption
from ledger.questions import Choice
from ledger.readers.context import Context, quoted
from ledger.readers.fields.days import GIVE_DATE, EventDates, are_ambiguous, event_dates, meanings, read_days
from ledger.readers.fields.time_controls import TimeControl, named_speed, parse_time_control, read_time_control
from ledger.readers.fields.title_clocks import CLOCK_LABELS, NOT_A_SPEED, clocks_in, keep_hint_of_speed, sure_clocks_in
from ledger.readers.fields.title_dates import begins_with_date, days_of_play, without_dates
from ledger.readers.files.sheets import Row
from ledger.readers.files.text import plain
from ledger.readers.limits import LONGEST_TEXT
from ledger.records import NO_SPEED, Speed

GIVE_EVENT = SetOption(Phrase("Name the event"), event=Blank("NAME"))
_BANNER = re.compile(
    r"^from |^aus der |^sep=|^#|https?:|www\.|last update|letzte aktual|[uú]ltima actual|derni[eè]re|cross.?table|"
    r"kreuztabelle|ranking|standings|endstand|endtabelle|clasificaci|classement|^results?$|after .*round|"
    r"aktualisiert|tabelle\b|grille |cuadro |tabellone|classifica|таблица|обновлен|pairings|wall chart|"
    r"^\w+/(?:r[eéi]sult|ergebnis|wynik|uitslag|результ)|"
    r"^updated|exported|generated|printed|created|順位表|成績表|星取表|^[^:]{2,30} ?: |= ?[0-9]"
)
CHESS_RESULTS_BANNER = "From the Tournament-Database of Chess-Results https://chess-results.com"
_EXPORTED = re.compile(r"chess-results.*https?://\S*chess-results\.com|https?://\S*chess-results\.com.*chess-results")
_UPDATED = re.compile(r"update|a[ck]tuali|atualiza|обновлен")
_TIME = r"[0-9]{2}\.[0-9]{2}\.[0-9]{4} [0-9]{2}:[0-9]{2}:[0-9]{2}"
# In any language, it goes on to say by whom. A time alone is the server's clock, among the menus.
_UPLOADED = re.compile(rf"{_TIME} ?[,/]|(?:{_UPDATED.pattern})\D{{0,20}}{_TIME}", re.IGNORECASE)
_DATE_LABELS = "dates?|d[aá]tum|fecha|data|dato|tarih|дата|日付|開催日|日時|日期|日程|期間|開催期間"
_DATED = re.compile(rf"(?:{_DATE_LABELS}|event dates?|date\(s\)|event date\(s\)) ?:? ?(.+)")
_UNTIL = re.compile(r" (?:-|[^\W\d]{1,5}\.?) (?=[0-9]+[-/.] ?[0-9])| (?:to|-|bis|al|au) |[~〜]")
_PLACE_AND_DATES = re.compile(r".{1,80} - ([0-9/.-]{8,10}), ([0-9/.-]{8,10})")  # Vega's second line.
_YEAR_FIRST = "[0-9]{4}/[0-9]{2}/[0-9]{2}"
_DATED_IN_ANY_LANGUAGE = re.compile(rf"\D{{1,40}} ({_YEAR_FIRST})(?:\D{{1,12}}({_YEAR_FIRST})\D{{0,8}})?")
_TIMED = re.compile(rf"(?:{CLOCK_LABELS}) ?:? ?(.+)")
_TIMED_LATER = re.compile(rf"(?:{CLOCK_LABELS})\D{{0,5}}?((?:g/)?[0-9][^,;|)。]*)")
_SPEED_IN_LABEL = re.compile(r"[^0-9:]{2,40}\((standard|rapid|blitz)\) ?:(.*)")
_CLOCK_IN_ANY_LANGUAGE = re.compile(r"[^0-9:]{2,40}: ?([0-9]+ ?(?:\+|'|min|мин|分).*)")
_BARE_CLOCK = re.compile(r"(?:(?:rapid|blitz|standard),? )?[0-9]{1,3} ?(?:min\w*|')? ?\+ ?[0-9]{1,2} ?(?:s\w*|''|\")?")
COMPETITION = re.compile(
    r"\b(?:cup|open|swiss|trophy|shield|congress|memorial|league|liga|copa|coupe|match)\b|champion|tourn|turnier|"
    r"meisterschaft|pokal|toernooi|kampioen|competiti|torneo|torneio|campeonato|大会|選手権|杯|リーグ|^event ?:"
)
_CLUB = re.compile(
    r"chess (?:club|society|association|federation)$|^(?:schach(?:[ck]lub|verein|freunde)|schaak(?:club|vereniging)"
    r"|club d[e'’] ?(?:ajedrez|[eé]checs)|circolo)|チェス(?:クラブ|サークル|部)$"
)
_AFTER_NAME = re.compile(
    rf"[-–:,( ]*(?:final )?(?:cross.?table|wall chart|standings|ranking|kreuztabelle|endstand|順位表|成績表|星取表"
    rf"|{CLOCK_LABELS})(?![a-z]).*",
    re.IGNORECASE,
)
_MOST_NAMES = 3  # More are the menus of a pasted page, which name other events.
_NAMED = re.compile(
    r"(?:(?:event|tournament(?: name)?|大会名?)(?:\s*[:：]| {2})|swisssys [\w ]+\.)\s*(.+)", re.IGNORECASE
)
_ROUND = "(?:round|runde|ronde|ronda|rodada|runda|turno|tur|kolo|forduló|тур|ラウンド|回戦)"
_KNOWN_ROUND = re.compile(rf"{_ROUND} ?([0-9]{{1,3}})|第?([0-9]{{1,3}})\.? ?{_ROUND}")
_NUMBERED_ROUND = re.compile(rf"{_ROUND} ?[0-9]{{1,2}}\b|[0-9]\. ?{_ROUND}")
_ROUND_AFTER = re.compile(rf"(?<=\S)[-–:,( ]+(?:{_ROUND} ?[0-9]{{1,2}}|[0-9]{{1,2}}\. ?{_ROUND})\b", re.IGNORECASE)
_ANY_ROUND = re.compile(r"[^0-9:]{0,20}([0-9]{1,3})[^0-9:]{0,20}")
_DATE_AND_AFTER = re.compile(r"([0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}).*")


class Title(NamedTuple):
    name: str
    dates: EventDates
    clock: TimeControl
    time_control: str


class Details(NamedTuple):
    days: list[Day]
    time_control: str
    line: int  # The time control's.


class RoundTitle(NamedTuple):
    """From a row such as "Round 2 on 2026/03/08 at 10:00", as typed."""

    round: str
    date: str


def _text(cells: Sequence[str]) -> str:
    return " ".join(cell.strip() for cell in cells if cell.strip()).replace("\n", " ")


def _with_colon(cells: Sequence[str]) -> str:
    """A row's text, with a colon after a label that has a cell of its own."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    is_label = len(filled) == 2 and not re.search("[0-9:：]", filled[0])
    return (" : " if is_label else " ").join(filled).replace("\n", " ")


def _labelled(cells: Sequence[str]) -> str:
    return plain(_with_colon(cells)[: 2 * LONGEST_TEXT])


def is_from_chess_results(rows: Sequence[Row]) -> bool:
    texts = [_labelled(cells) for _, cells in rows]
    return any("chess-results" in text or _SPEED_IN_LABEL.fullmatch(text) for text in texts)


def is_detail(cells: Sequence[str]) -> bool:
    """Whether the row plainly gives an event's name, dates or time control."""
    text = _labelled(cells)
    if ":" in text and (_NAMED.fullmatch(text) or _labelled_time_control(text)):
        return True
    return bool(_dates_in(text, is_chess_results=False))


def is_place_and_dates(text: str) -> bool:
    return _PLACE_AND_DATES.fullmatch(plain(text)) is not None


def has_clock(text: str) -> bool:
    """As "Rapid 10+5" has, and "Five rounds, time control 10+5"."""
    return bool(_BARE_CLOCK.fullmatch(plain(text)) or _TIMED_LATER.search(plain(text)))


def round_title(text: str, is_expected: bool = False) -> RoundTitle | None:
    """Where one `is_expected`, or a date follows, its word for "round" may be in any language."""
    text = plain(text[:LONGEST_TEXT])
    dated = _DATE_AND_AFTER.search(text)
    date = dated[1] if dated else ""
    start = text[: dated.start()] if dated else text
    if known := _KNOWN_ROUND.match(start):
        return None if start[known.end() :][:1].isalnum() else RoundTitle(known[1] or known[2], date)
    other = _ANY_ROUND.fullmatch(start)
    if other and (is_expected or re.fullmatch(_YEAR_FIRST, date)):
        return RoundTitle(other[1], date)
    return None


def event_title(rows: Sequence[Row], context: Context) -> str:
    """The row labelled as the event's name, or else the only one that could be it. "" if that leaves a doubt."""
    names = _names(rows)
    if len(set(names)) != 1:
        return ""
    context.assume("event-from-title", Phrase("event {name}, from the title", name=quoted(names[0])))
    return names[0]


def _names(rows: Sequence[Row]) -> list[str]:
    rows = [
        (line, _without_caption(cells)) for line, cells in _one_detail_each(rows) if len(_text(cells)) <= LONGEST_TEXT
    ]
    texts = [_text(cells) for _, cells in rows]
    names = [name for banner, name in pairwise(texts) if _EXPORTED.search(plain(banner))]
    if not names:
        labelled = [_NAMED.fullmatch(_with_colon(cells)) for _, cells in rows]
        names = [match[1] for match in labelled if match]
    if not names:
        names = _name_in_pasted_page(rows)
    if not names:
        names = _names_among([cells for _, cells in rows])
    return names


def _one_detail_each(rows: Sequence[Row]) -> list[Row]:
    """A row is cut before each label that has a cell of its own: "Junior Swiss", then "Date:" and its date."""
    parts: list[Row] = []
    for line, cells in rows:
        labels = [at for at, cell in enumerate(cells) if cell.rstrip().endswith((":", "：")) and len(cell.strip()) > 1]
        starts = [at for at in labels if _text(cells[:at]) and _text(cells[at + 1 :])]
        parts += [(line, cells[start:end]) for start, end in pairwise([0, *starts, len(cells)])]
    return parts


def _without_caption(cells: list[str]) -> list[str]:
    """One cell may have the event's name, and under it what the table shows."""
    name, _, caption = cells[0].partition("\n") if cells else ("", "", "")
    is_caption = _BANNER.search(plain(caption)) or _NUMBERED_ROUND.search(plain(caption))
    return [name] if is_caption else cells


def _names_among(rows: list[list[str]]) -> list[str]:
    """The plain titles, or else what stands before a word such as "Crosstable". The club's own name comes last."""
    rows = [cells for cells in rows if not _is_label_and_value(cells)] or rows
    titles = [_text(cells) for cells in rows if _may_be_name(cells)]
    shortened = [_AFTER_NAME.sub("", _text(cells)) for cells in rows]
    shortened = [title for title in shortened if _may_be_name([title]) and _sounds_like_event(title)]
    shortened = [title for title in shortened if not _is_when_and_how(title)]
    without_rounds = [title for title in titles if not _NUMBERED_ROUND.search(plain(title))]
    titles = without_rounds or [_without_round(title) for title in titles]
    names = [title for title in titles if not _is_when_and_how(title)]
    others = [title for title in names if not _CLUB.search(plain(title)) or COMPETITION.search(plain(title))]
    return _without_remarks(others) or shortened or names or titles


def _without_remarks(titles: list[str]) -> list[str]:
    """Beside a title that sounds like an event, "5 minutes each" or a sentence is none."""
    events = list(filter(_sounds_like_event, titles))
    rest = [title for title in titles if title not in events]
    are_remarks = all(clocks_in(plain(title)) or title.endswith((".", "。")) for title in rest)
    return events if events and are_remarks else titles


def _without_round(title: str) -> str:
    """From "Harper Cup - Round 2", perhaps with that round's date, the name that all the rounds share."""
    name, *rest = _ROUND_AFTER.split(title, maxsplit=1)
    return title if any(map(str.isalnum, without_dates("".join(rest)))) else name


def _is_when_and_how(title: str) -> bool:
    """Such as "Double round, 3 min + 2 sec", or "Friday 2 October 2026, town hall"."""
    return bool(sure_clocks_in(title) or begins_with_date(title)) and not _sounds_like_event(without_dates(title))


def _is_label_and_value(cells: list[str]) -> bool:
    """Such as "Venue" and "Town Hall", in a cell each."""
    label = next(filter(str.strip, cells), "")
    is_labelled = _with_colon(cells) != _text(cells) and len(label.split()) == 1
    return is_labelled and not _sounds_like_event(without_dates(_text(cells)))


def _sounds_like_event(title: str) -> bool:
    is_dated = re.search("20[0-9]{2}|月例会", title)
    return bool(is_dated or COMPETITION.search(plain(title))) or named_speed(title) != NO_SPEED


def _name_in_pasted_page(rows: Sequence[Row]) -> list[str]:
    """Below its menus, chess-results has the name, perhaps a table of details, and the time of the last upload."""
    headings: list[str] = []
    for _, cells in rows:
        if _UPLOADED.search(_text(cells)):
            is_only_title = len(headings) == 1 and _may_be_name(headings)  # Pasted without the menus.
            return headings[-1:] if is_only_title or is_from_chess_results(rows) else []
        if sum(bool(cell.strip()) for cell in cells) == 1 and not is_detail(cells):
            headings.append(_text(cells))
    return []


def _may_be_name(cells: Sequence[str]) -> bool:
    text = plain(_text(cells))
    if not re.search(r"[^\W\d年月日]", without_dates(text)):
        return False
    if len(text.split()) < 4 and _text(cells).endswith(","):  # A letter's greeting.
        return False
    return not (_BANNER.search(text) or _labelled_time_control(text) or is_detail(cells))


def read_details(rows: Sequence[Row], context: Context) -> Details:
    is_chess_results = is_from_chess_results(rows)
    texts = [(line, _labelled(cells)) for line, cells in _one_detail_each(rows)]
    days = []
    for line, text in texts:
        days += days_in(_dates_in(text, is_chess_results), context, line)
    for line, text in reversed(texts):
        if time_control := _labelled_time_control(text):
            return Details(days, time_control[:LONGEST_TEXT], line)
    for line, text in texts:
        unlabelled = _CLOCK_IN_ANY_LANGUAGE.fullmatch(text)
        if unlabelled and (is_chess_results or "+" in text) and parse_time_control(unlabelled[1]):
            return Details(days, unlabelled[1][:LONGEST_TEXT], line)
    if context.options.speed is not None:
        return Details(days, "", 0)
    return Details(days, *_clock_among_words(rows, context))


def _clock_among_words(rows: Sequence[Row], context: Context) -> tuple[str, int]:
    """With its line. Of "Rapid and Blitz" both are given, which is no clear speed."""
    names = _names(rows)
    titles = {_text(cells)[: 2 * LONGEST_TEXT]: line for line, cells in rows}
    if is_from_chess_results(rows):  # Its other rows are menus, or have labels.
        titles = dict.fromkeys(names, rows[0][0])
    clocks = {clock: line for title, line in titles.items() for clock in sure_clocks_in(title)}
    if len(clocks) == 1 and len(names) <= _MOST_NAMES:
        clock, line = clocks.popitem()
        context.assume("clock-from-title", Phrase("{clock}, from the title", clock=quoted(clock)))
        return clock, line
    for title, line in titles.items():
        if [title] != names:  # The event's own name is asked about later, if it has no earlier games.
            keep_hint_of_speed(title, line, context)
    speeds = _speeds_in(names, context) if len(names) <= _MOST_NAMES else ""
    return speeds, rows[0][0] if speeds else 0


def _speeds_in(names: list[str], context: Context) -> str:
    """That of "Harbour Rapid 2026"."""
    words = re.findall(r"\w+", NOT_A_SPEED.sub("", plain(" ".join(names))))
    speeds = sorted({Speed(speed) for speed in map(named_speed, words) if speed != NO_SPEED})
    if speeds in ([], [Speed.STANDARD]):
        return ""
    if len(speeds) == 1:
        context.assume("speed-from-title", Phrase("{clock}, from the title", clock=speeds[0].phrase))
    return ", ".join(speed.text for speed in speeds)


def _labelled_time_control(text: str) -> str:
    if with_speed := _SPEED_IN_LABEL.fullmatch(text):
        return f"{with_speed[1]}:{with_speed[2]}".rstrip(":")
    if _BARE_CLOCK.fullmatch(text):
        return text
    timed = _TIMED.fullmatch(text) or _TIMED_LATER.search(text)
    return timed[1].strip(" :") if timed else ""


def read_title(rows: Sequence[Row], context: Context, header_line: int, of_rounds: Sequence[Day] = ()) -> Title | None:
    """None if the event's name or date is missing, which is a problem."""
    details = read_details(rows, context)
    clock = read_time_control(details.time_control, context)
    if isinstance(clock, Problem):
        context.refuse(clock, details.line)
        clock = TimeControl()
    name = context.options.event or event_title(rows, context) or _ask_for_name(rows, context, header_line)
    sentences = {_text(cells): line for line, cells in rows if days_of_play(_text(cells))}
    with_sentences = replace(context, paragraphs=context.paragraphs | sentences)
    dates = event_dates([*details.days, *of_rounds] or _days_among_words(rows, context), with_sentences)
    if not dates:
        context.refuse(Problem("no-date", Phrase("the crosstable has no date"), remedies=[GIVE_DATE]), header_line)
    return Title(name, dates, clock, details.time_control) if name and dates else None


def _days_among_words(rows: Sequence[Row], context: Context) -> list[Day]:
    """That of "Junior Swiss, 7 March 2026". The user's date comes first, and standings may be of any later day."""
    if context.options.date or len(_names(rows)) > _MOST_NAMES:
        return []
    titles = [(line, plain(_text(_without_caption(cells))[:LONGEST_TEXT])) for line, cells in rows]
    dated = [(line, days_of_play(title)) for line, title in titles if days_of_play(title) and not _BANNER.search(title)]
    if len(dated) != 1:
        return []
    line, dates = dated[0]
    context.assume("date-from-title", Phrase("dates from the titles"))
    return days_in(dates, context, line)


def _ask_for_name(rows: Sequence[Row], context: Context, line: int) -> str:
    """One of several titles. Empty while the question is open, or if there are none to choose from."""
    phrase = Phrase("the crosstable has no plain title to name its event")
    titles = list(dict.fromkeys(_names(rows)))
    if not 1 < len(titles) <= _MOST_NAMES:
        context.refuse(Problem("no-event-name", phrase, remedies=[GIVE_EVENT]), line)
        return ""
    names = {f"title-{number}": title for number, title in enumerate(titles, 1)}
    choices = [Choice(key, Phrase("Call it {name}", name=quoted(name))) for key, name in names.items()]
    return names.get(context.ask("no-event-name", titles, phrase, choices, line, remedies=[GIVE_EVENT]), "")


def _dates_in(text: str, is_chess_results: bool) -> list[str]:
    """Those of "Date: 2026/03/07 to 2026/03/08", or of a row that is a date and nothing else."""
    if is_chess_results and not _UPDATED.search(text) and (dated := _DATED_IN_ANY_LANGUAGE.fullmatch(text)):
        return [date for date in dated.groups() if date]
    if with_place := _PLACE_AND_DATES.fullmatch(text):
        text = " to ".join(with_place.groups())
    elif labelled := _DATED.fullmatch(text):
        text = labelled[1]
    elif not re.fullmatch(r"[-0-9 ./~〜年月日]+", text):
        return []
    parts = _UNTIL.split(text)
    return parts if all(map(meanings, parts)) else []


def days_in(texts: Sequence[str], context: Context, line: int) -> list[Day]:
    """A day for each text that can be read."""
    if context.options.date and not context.options.date_order and are_ambiguous(texts):
        return []
    days = []
    known = read_days(texts, context, line=line)
    for day in (known[text] for text in texts if text in known):
        if not isinstance(day, Problem):
            days.append(day)
        elif not context.options.date:
            context.refuse(day, line)
    return days
