"""Dates that are probably mistyped: far from the rest, far in the future, a year old, or too late to be rated."""

import numpy as np

from ledger import clock
from ledger.array_types import Games, Mask, Positions, Records
from ledger.dates import OWN_LIST, day_name, month_name, month_of_day, months_of
from ledger.messages import Phrase, Plural
from ledger.questions import Choice, Question
from ledger.records import CASUAL_GAMES
from ledger.rules.arrays import distinct
from ledger.rules.games import Mark, has, is_played
from ledger.rules.schedule import schedule
from ledger.services.events.save import name_list
from ledger.services.imports.questions.choices import RIGHT, SKIP
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.state import LedgerState
from ledger.store.results.games import lists_spanned

LONGEST_BREAK = 180  # Days without a game in one file, and days from today to an event's end.
LONGEST_EVENT = 365  # Days, the first and the last included.
MONTHS_BEFORE_THE_LEDGER = 12
LONGEST_BREAK_BETWEEN_FILES = 400  # Days. The reports of a yearly event may be sent together.
MONTHS_TO_LAST_YEAR = 11  # Back from the ledger's latest list. In January, that may still be December's.
RECENT_DAYS = 60

_RIGHT = Choice(RIGHT, Phrase("The dates are right"))
_SKIP = Choice(SKIP, Phrase("Leave these rows out until they are corrected"))


def rows_to_skip(state: LedgerState, asking: FileQuestions, is_new: Mask, is_restated: Mask) -> Mask:
    """Asks about the odd dates of each file, and returns the rows that the user leaves out."""
    rows = asking.rows
    skipped = np.zeros(len(rows), bool)

    def ask(kind: str, phrase: Phrase, positions: Positions) -> None:
        about = sorted(rows.as_read[["fingerprint", "end"]][positions].tolist())
        choices = [_RIGHT, _SKIP] if is_new[positions].all() else [_RIGHT]
        shown = map(asking.as_typed, positions.tolist())
        question = Question(kind, about, phrase, choices, shown, *rows.place(positions[0]))
        skipped[positions] = asking.questions.ask(question) == SKIP
        asking.with_odd_dates.update(positions.tolist())

    def ask_if_far(positions: Positions) -> None:
        if len(positions):
            phrase = Plural(
                "{count:,} row is dated far from the other games. Is a year or a month mistyped?",
                "{count:,} rows are dated far from the other games. Is a year or a month mistyped?",
                count=len(positions),
            )
            ask("odd-date", phrase, positions)
            asked[positions] = True

    asked = np.zeros(len(rows), bool)
    for report, part in zip(rows.reports, rows.of_report, strict=True):
        is_too_long = report.end - report.start >= LONGEST_EVENT
        ends_far_ahead = report.end > clock.today().toordinal() + LONGEST_BREAK
        if report.is_crosstable and (is_too_long or ends_far_ahead):
            asked[part] = True
            if (is_new[part] | is_restated[part]).any():
                dates = {"start": day_name(report.start), "end": day_name(report.end)}
                phrase = Phrase('"{event}" runs from {start} to {end}. Is a year mistyped?', event=report.name, **dates)
                ask("odd-span", phrase, np.arange(part.start, part.stop))

    first_list = 0 if state.opening else lists_spanned(state.connection).start
    for part in rows.of_file:
        if not is_new[part].any():
            continue
        is_far = _far_from_the_rest(rows.as_read["day"][part], first_list)
        ask_if_far(np.flatnonzero(is_far & is_new[part] & ~asked[part]) + part.start)
    if len(rows.of_file) > 1:
        others = np.flatnonzero(~asked)
        is_far = _before_the_last_break(rows.as_read["day"][others], LONGEST_BREAK_BETWEEN_FILES)
        ask_if_far(others[is_far & is_new[others]])
    return skipped


def _days_after_breaks(days: Positions, longest: int) -> Positions:
    """In order: the first day after each gap that is longer than this."""
    ordered = distinct(days)
    after_breaks: Positions = ordered[1:][np.diff(ordered) > longest]
    return after_breaks


def _before_the_last_break(days: Positions, longest: int) -> Mask:
    """The days before the last gap that is longer than this."""
    is_before: Mask = days < _days_after_breaks(days, longest).max(initial=0)
    return is_before


def _far_from_the_rest(days: Positions, first_list: int) -> Mask:
    """The rows outside the file's largest run of dates; all of them, if that run is long before the ledger's games."""
    if month_of_day(int(days.max())) < first_list - MONTHS_BEFORE_THE_LEDGER:
        return np.ones(len(days), bool)
    if days.max() - days.min() <= LONGEST_BREAK:
        return np.zeros(len(days), bool)
    runs = np.searchsorted(_days_after_breaks(days, LONGEST_BREAK), days, "right")
    sizes = np.bincount(runs)
    latest_largest = len(sizes) - 1 - sizes[::-1].argmax()
    is_far: Mask = runs != latest_largest
    return is_far


def settle_late_reports(
    state: LedgerState, asking: FileQuestions, games: Games, added: Positions, spans: Records
) -> None:
    """Asks about added games that are too late (9.1) or a year old, and names the lists that the user chooses."""
    rows = asking.rows
    unnamed = ~has(games.take(added), Mark.LIST_NAMED)
    if not unnamed.any():
        return
    is_late = np.zeros(len(rows), bool)
    if state.last:
        scheduled = games.take(added)
        scheduled["list"] = np.maximum(scheduled["list"], 0)
        schedule(scheduled, spans, state.rulebook, state.opening, state.last)
        is_late[added] = has(scheduled, Mark.LATE)
    is_game = is_played(rows.games)
    _ask_if_last_year(state, asking, added[unnamed & is_game[added] & ~is_late[added]])
    for part in rows.of_file:
        late = np.flatnonzero(is_late[part]) + part.start
        if not is_game[late].any():
            continue
        choice = _ask_if_late(state, asking, late)
        if choice in ("own", "next"):
            name_list(games, late, OWN_LIST if choice == "own" else state.coming)


def _ask_if_last_year(state: LedgerState, asking: FileQuestions, added: Positions) -> None:
    """The usual slip of January, where no late limit catches it. A season that runs on to the present is none."""
    rows = asking.rows
    days = rows.as_read["end"][added]
    latest_list = max(state.last, lists_spanned(state.connection).stop - 1)
    months = months_of(days)
    is_old = months <= latest_list - MONTHS_TO_LAST_YEAR
    if not is_old.all():
        is_old &= _before_the_last_break(days, LONGEST_BREAK)

    has_missed_its_list = (months >= state.opening) & (months < state.last)
    days_ago_a_year_on = clock.today().toordinal() - (days + 365)
    would_be_recent = (days_ago_a_year_on >= 0) & (days_ago_a_year_on <= RECENT_DAYS)
    doubtful = added[is_old & (has_missed_its_list | would_be_recent)].tolist()
    doubtful = [row for row in doubtful if row not in asking.with_odd_dates]
    if not doubtful:
        return
    phrase = Plural(
        "{count:,} game of {day} is far older than the ledger's latest. If the year is mistyped, correct the file",
        "{count:,} games up to {day} are far older than the ledger's latest. If the year is mistyped, correct the file",
        count=len(doubtful),
        day=day_name(int(rows.as_read["end"][doubtful].max())),
    )
    about = sorted(rows.as_read[["fingerprint", "end"]][doubtful].tolist())
    shown = map(asking.as_typed, doubtful)
    asking.questions.ask(Question("odd-date", about, phrase, [_RIGHT], shown, *rows.place(doubtful[0])))


def _ask_if_late(state: LedgerState, asking: FileQuestions, late: Positions) -> str:
    """One question for all the late rows of a file."""
    rows = asking.rows
    phrase = Plural(
        "{count:,} game of {day} is too late to be rated (rule 9.1). If the year is mistyped, correct the file",
        "{count:,} games up to {day} are too late to be rated (rule 9.1). If the year is mistyped, correct the file",
        count=int(is_played(rows.games[late]).sum()),
        day=day_name(int(rows.as_read["end"][late].max())),
    )
    choices = [
        Choice("history", Phrase("The dates are right: keep the games on record, unrated")),
        Choice("next", Phrase("The dates are right: rate the games on list {month}", month=month_name(state.coming))),
        Choice("own", Phrase("The dates are right: rate the games on the list that they missed")),
    ]
    about = []
    shown: list[Phrase] = []
    for number in rows.reports_of(late):
        report = rows.reports[number]
        of_report = late[rows.report_of_row[late] == number]
        start = int(rows.as_read["day"][of_report].min())
        about.append((report.name, start))
        if len(of_report) < len(report.pairings):
            shown += map(asking.as_typed, of_report.tolist())
        else:
            dates = {"start": day_name(report.start), "end": day_name(report.end)}
            shown.append(Phrase("{event}: {start} to {end}", event=report.name or CASUAL_GAMES, **dates))
    file, _ = rows.place(late[0])
    return asking.questions.ask(Question("late", sorted(about), phrase, choices, shown, file))
