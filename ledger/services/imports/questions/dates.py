"""Dates that are probably mistyped: far from the rest, far in the future, or too late to be rated."""

import numpy as np

from ledger import clock
from ledger.array_types import Games, Mask, Positions, Records
from ledger.dates import OWN_LIST, day_name, month_name, month_of_day
from ledger.messages import Phrase, Plural
from ledger.questions import Choice, Question
from ledger.rules.games import Mark, has, is_played
from ledger.rules.schedule import schedule
from ledger.services.events.save import name_list
from ledger.services.imports.questions.choices import RIGHT, SKIP
from ledger.services.imports.questions.files import FileQuestions
from ledger.services.state import LedgerState
from ledger.store.games import lists_spanned

LONGEST_BREAK = 180  # Days without a game in one file, and days from today to an event's end.
LONGEST_EVENT = 365  # Days, the first and the last included.
MONTHS_BEFORE_THE_LEDGER = 12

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
        positions = np.flatnonzero(is_far & is_new[part] & ~asked[part]) + part.start
        if len(positions):
            phrase = Plural(
                "{count:,} row is dated far from the other games. Is a year or a month mistyped?",
                "{count:,} rows are dated far from the other games. Is a year or a month mistyped?",
                count=len(positions),
            )
            ask("odd-date", phrase, positions)
    return skipped


def _far_from_the_rest(days: Positions, first_list: int) -> Mask:
    """The rows outside the file's largest run of dates; all of them, if that run is long before the ledger's games."""
    if month_of_day(int(days.max())) < first_list - MONTHS_BEFORE_THE_LEDGER:
        return np.ones(len(days), bool)
    if days.max() - days.min() <= LONGEST_BREAK:
        return np.zeros(len(days), bool)
    ordered = np.sort(days)
    run_starts = ordered[1:][np.diff(ordered) > LONGEST_BREAK]
    runs = np.searchsorted(run_starts, days, "right")
    sizes = np.bincount(runs)
    latest_largest = len(sizes) - 1 - sizes[::-1].argmax()
    is_far: Mask = runs != latest_largest
    return is_far


def settle_late_reports(
    state: LedgerState, asking: FileQuestions, games: Games, added: Positions, spans: Records
) -> None:
    """Asks about the files that are wholly too late (9.1), and names the lists that the user chooses for them."""
    rows = asking.rows
    scheduled = games.take(added)
    if not state.last or not len(added) or has(scheduled, Mark.LIST_NAMED).all():
        return
    scheduled["list"] = np.maximum(scheduled["list"], 0)
    schedule(scheduled, spans, state.rulebook, state.opening, state.last)
    is_late = np.zeros(len(rows), bool)
    is_late[added] = has(scheduled, Mark.LATE)
    is_game = is_played(rows.games)
    for part in rows.of_file:
        late = np.flatnonzero(is_late[part]) + part.start
        if not is_game[late].any() or (is_game[part] & ~is_late[part]).any():
            continue
        choice = _ask_if_late(state, asking, late)
        if choice in ("own", "next"):
            name_list(games, late, OWN_LIST if choice == "own" else state.coming)


def _ask_if_late(state: LedgerState, asking: FileQuestions, late: Positions) -> str:
    rows = asking.rows
    reports = [rows.reports[report] for report in rows.reports_of(late)]
    count = int(is_played(rows.games[late]).sum())
    phrase = Plural(
        "{count:,} game of {day} is too late to be rated (rule 9.1). If the year is mistyped, correct the file",
        "{count:,} games up to {day} are too late to be rated (rule 9.1). If the year is mistyped, correct the file",
        count=count,
        day=day_name(max(report.end for report in reports)),
    )
    choices = [
        Choice("history", Phrase("The dates are right: keep the games on record, unrated")),
        Choice("next", Phrase("The dates are right: rate the games on list {month}", month=month_name(state.coming))),
        Choice("own", Phrase("The dates are right: rate the games on the list that they missed")),
    ]
    shown = [
        Phrase(
            "{event}: {start} to {end}",
            event=report.name or Phrase("Casual games"),
            start=day_name(report.start),
            end=day_name(report.end),
        )
        for report in reports
    ]
    about = sorted((report.name, report.start) for report in reports)
    return asking.questions.ask(Question("late", about, phrase, choices, shown, reports[0].file))
