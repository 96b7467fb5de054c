"""Showing, changing and trying out a ledger's rules."""

import json
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ledger import clock
from ledger.dates import Month, first_day, month_name, month_of, parse_month
from ledger.errors import LedgerError
from ledger.messages import Note, Phrase, Problem, Series, SetOption
from ledger.rules.arithmetic import k_factors
from ledger.rules.history import SPEEDS, History
from ledger.rules.settings import PRESETS, Rulebook, Rules
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import load_waiting_events, save_events
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.load import load_history
from ledger.services.lists.publish import coming_list, require_near
from ledger.services.lists.replay import Replay, load_pools
from ledger.services.lists.revise import MOVES_SHOWN
from ledger.services.log.read import worded
from ledger.services.state import LedgerState
from ledger.store.database import Database
from ledger.store.log_text import LogText
from ledger.store.settings import write_rulebook
from ledger.views.records import Moves, Outcome, Status

_FROM_THE_START = 0  # The date of a ledger's first rule set.
_LARGEST_FILE = 1_000_000
_LONGEST_VALUE = 59  # Characters. A longer one is a table, which the log only names.
# The settings that reach a game through its basis list, and so are felt a list later than the others.
_OF_GAMES = re.compile(
    r"(?!k_games_limit)(k_|cap|gap_).*|expectation|logistic_scale|table_a|standard_stands_in"
    r"|speeds|blitz_over_minutes|needs_equal_clocks|minimum_minutes|first_period_moves"
)


@dataclass
class Trial:
    differences: list[Phrase]
    list: str
    at_once: Moves  # If the rules are set from the coming list.
    in_full: Moves  # If they had already governed the waiting games.


@dataclass(frozen=True)
class RulesText:
    """What a rules file holds."""

    file: str
    text: str


RulesSource = str | RulesText  # A string is a preset's name or a file's path.


def load_rules(source: RulesSource, base: Rules = PRESETS["fide"]) -> Rules:
    """The keys that a file leaves out come from `base`."""
    if isinstance(source, str) and source.lower() in PRESETS:
        return PRESETS[source.lower()]
    from ledger.readers import load, text_of
    from ledger.rules.settings_file import rules_from_toml

    if isinstance(source, RulesText):
        return rules_from_toml(source.text, source.file, base)
    path = Path(source)
    if not path.is_file():
        phrase = Phrase('"{name}" is neither a file nor a preset ({presets})', name=source, presets=Series(PRESETS))
        raise LedgerError(Problem("no-such-rules", phrase))
    if path.stat().st_size > _LARGEST_FILE:
        phrase = Phrase("{path} is over 1 MB, so it is no rules file", path=source)
        raise LedgerError(Problem("rules-file-too-large", phrase))
    return rules_from_toml(text_of(load(path)), source, base)


def rules_in_force(database: Database, month: Month | None = None) -> tuple[Rules, Phrase]:
    """On that list, or the latest that are set; and a line that says which."""
    with database.reading() as connection:
        rule_sets = LedgerState(connection).rulebook.rule_sets
    begun = [(since, rules) for since, rules in rule_sets if month is None or since <= month]
    since, rules = begun[-1]
    if since == _FROM_THE_START:
        title = Phrase("The rules from the first list on.")
    else:
        title = Phrase("The rules from list {list} on.", list=month_name(since))
    if len(rule_sets) > 1:
        dates = Series(month_name(changed) for changed, _ in rule_sets[1:])
        title = Phrase("{title} They change on {lists}: name a list to see its rules.", title=title, lists=dates)
    return rules, title


def set_rules(database: Database, source: RulesSource, month: Month | None, consent: Consent) -> Outcome:
    """From that list on, or from the coming one."""
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        is_dated = month is not None
        month = month or state.coming or month_of(clock.today())
        require_near(month)
        since = month if is_dated and not state.coming else _effective_from(state, month)
        rulebook = _amended(state.rulebook, since, month, source)
        if rulebook == state.rulebook:
            summary = Phrase("These are already the rules from {list}.", list=month_name(month))
            return Outcome("rules-unchanged", summary, Status.UNCHANGED)
        old = state.rulebook.on(month)
        new = rulebook.on(month)
        _require_adjustment_ahead(state, old, new, month)

        first = max(month, state.published[0]) if state.published else 0
        if first in state.published:
            # Mends any damaged pack now, while the rules that went into the lists' digests are still stored.
            load_history(connection, first, state.last)
        change = Change("rules set", _log_text(state.rulebook, rulebook, month), first)
        _install(state, rulebook)
        outcome = record(database, connection, change, consent)
        if since != _FROM_THE_START and _changed_for_games(old, new):
            phrase = Phrase(
                "Games begun before {date} keep the K and the rules of their own month.", date=first_day(month)
            )
            outcome.notes.append(Note("earlier-games-keep-rules", phrase))
        return outcome


def try_rules(database: Database, source: RulesSource, month: Month | None = None) -> Trial:
    """What these rules would do to a coming list. Nothing is stored."""
    with database.writing(dry_run=True) as connection:
        state = LedgerState(connection)
        month = coming_list(state, month)
        rulebook = _amended(state.rulebook, _effective_from(state, state.coming), state.coming, source)
        old = state.rulebook.on(month)
        new = rulebook.on(month)
        for_games = _changed_for_games(old, new)
        backdated = Rulebook(tuple((since, replace(rules, **for_games)) for since, rules in rulebook.rule_sets))

        # Mends any damaged pack now, while the rules that gave the published lists are still stored.
        load_pools(connection, state.coming, rulebook)
        today = _history(state, month)
        at_once = _history(_install(state, rulebook), month)
        in_full = _history(_install(state, backdated), month, with_new_k=True)
        cards = np.arange(today.cards)
        return Trial(
            differences=worded(state, _differences(old, new)),
            list=month_name(month),
            at_once=revised_moves(state, month, cards, today, at_once, MOVES_SHOWN),
            in_full=revised_moves(state, month, cards, today, in_full, MOVES_SHOWN),
        )


def _effective_from(state: LedgerState, month: Month) -> Month:
    """Rules set from the first list govern its games too, which began before it."""
    return month if 0 < state.first < month else _FROM_THE_START


def _amended(rulebook: Rulebook, since: Month, month: Month, source: RulesSource) -> Rulebook:
    """What the preset or file names holds from `since` on. A later change to anything else keeps its date."""
    amended = rulebook.changed(since, load_rules(source, rulebook.on(month)))
    for later, rules in rulebook.rule_sets:
        if later > month:
            amended = amended.changed(later, load_rules(source, rules))

    without_repeats = [amended.rule_sets[0]]
    for later, rules in amended.rule_sets[1:]:
        if rules != amended.on(later - 1):
            without_repeats.append((later, rules))
    return Rulebook(tuple(without_repeats))


def _require_adjustment_ahead(state: LedgerState, old: Rules, new: Rules, month: Month) -> None:
    """A new adjustment must fall on a list that these rules govern, or it would never be made."""
    if new.adjust_list in ("", old.adjust_list):
        return
    adjusted = parse_month(new.adjust_list)
    if adjusted <= state.opening:
        phrase = Phrase(
            'adjust_list = "{list}" comes before these rules take effect. Name a later list', list=new.adjust_list
        )
        raise LedgerError(Problem("adjustment-too-early", phrase))
    if adjusted < month:
        phrase = Phrase('adjust_list = "{list}" comes before these rules take effect.', list=new.adjust_list)
        remedy = SetOption(Phrase("Set the rules from that list"), since=month_name(adjusted))
        raise LedgerError(Problem("adjustment-too-early", phrase, remedies=[remedy]))


def _changed(old: Rules, new: Rules) -> dict[str, Any]:
    """The settings that differ, with their new values."""
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}


def _changed_for_games(old: Rules, new: Rules) -> dict[str, Any]:
    return {name: value for name, value in _changed(old, new).items() if _OF_GAMES.fullmatch(name)}


def _differences(old: Rules, new: Rules) -> list[LogText]:
    """With the values as a rules file has them."""
    differences = []
    for name, value in _changed(old, new).items():
        was = json.dumps(getattr(old, name))
        now = json.dumps(value)
        if len(now) > _LONGEST_VALUE:
            differences.append(LogText("rule-table-changed", setting=name))
        else:
            differences.append(LogText("rule-changed", setting=name, old=was, new=now))
    return differences


def _log_text(old: Rulebook, new: Rulebook, month: Month) -> LogText:
    changes = _differences(old.on(month), new.on(month)) or [LogText("no-rule-differs")]
    replaced = _replaced_changes(old, new, month)
    if replaced:
        return LogText("rules-set-replacing", list=month_name(month), changes=changes, replaced=replaced)
    return LogText("rules-set", list=month_name(month), changes=changes)


def _replaced_changes(old: Rulebook, new: Rulebook, month: Month) -> list[LogText]:
    """The changes that were dated after this month, and that the new rules undo."""
    replaced = []
    for later, rules in old.rule_sets:
        if later <= month:
            continue
        scheduled = _changed(old.on(later - 1), rules)
        undone = [name for name, value in scheduled.items() if getattr(new.on(later), name) != value]
        if undone:
            replaced.append(LogText("later-rules-replaced", settings=", ".join(undone), list=month_name(later)))
    return replaced


def _install(state: LedgerState, rulebook: Rulebook) -> LedgerState:
    """Stores the rules, and gives the waiting games their lists under them."""
    connection = state.connection
    write_rulebook(connection, rulebook)
    state = LedgerState(connection)
    save_events(state, load_waiting_events(state))
    return LedgerState(connection)


def _history(state: LedgerState, last: Month, with_new_k: bool = False) -> History:
    """Up to an unpublished list. `with_new_k` first gives everyone the K that the stored rules would have."""
    replay = Replay(state, min(state.coming, last), last)
    if with_new_k:
        previous = state.coming - 1
        entries = replay.history.entries
        born = replay.facts.born.take(entries["card"] // SPEEDS)
        entries["k"] = k_factors(entries, born, previous // 12, state.rulebook.on(previous))
    for month in replay.months:
        replay.advance(month)
    return replay.history
