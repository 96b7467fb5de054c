"""Showing, changing and trying out a ledger's rules."""

import json
import re
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from ledger import clock
from ledger.dates import Month, first_day, month_name, month_of, parse_month
from ledger.errors import LedgerError
from ledger.messages import Verbatim
from ledger.rules.arithmetic import k_factors
from ledger.rules.history import SPEEDS, History
from ledger.rules.settings import PRESETS, Rulebook, Rules
from ledger.services.changes import Change, Consent, record
from ledger.services.events.save import load_events, save_events
from ledger.services.lists.diff import revised_moves
from ledger.services.lists.publish import coming_list, require_near
from ledger.services.lists.replay import Replay
from ledger.services.lists.revise import MOVES_SHOWN
from ledger.services.state import LedgerState
from ledger.store import games
from ledger.store.database import Database
from ledger.store.settings import write_rulebook
from ledger.views.records import Moves, Outcome, Status

_LARGEST_FILE = 1_000_000
# The settings that reach a game through its basis list, and so are felt a list later than the others.
_OF_GAMES = re.compile(
    r"(?!k_games_limit)(k_|cap|gap_).*|expectation|logistic_scale|table_a|standard_stands_in"
    r"|speeds|blitz_over_minutes|needs_equal_clocks|minimum_minutes|first_period_moves"
)


@dataclass
class Trial:
    differences: list[str]
    list: str
    at_once: Moves  # If the rules are set from the coming list.
    in_full: Moves  # If they had already governed the waiting games.


def load_rules(source: str, base: Rules = PRESETS["fide"]) -> Rules:
    """A preset's name, or a TOML file whose missing keys come from `base`."""
    if source.lower() in PRESETS:
        return PRESETS[source.lower()]
    from ledger.readers import load, text_of
    from ledger.rules.settings_file import rules_from_toml

    path = Path(source)
    if not path.is_file():
        raise LedgerError(f'"{source}" is neither a file nor a preset ({", ".join(PRESETS)})')
    if path.stat().st_size > _LARGEST_FILE:
        raise LedgerError(f"{source} is over 1 MB, so it is no rules file")
    return rules_from_toml(text_of(load(path)), source, base)


def rules_in_force(database: Database, month: Month | None = None) -> tuple[Rules, str]:
    """On that list, or the latest that are set; and a line that says which."""
    with database.reading() as connection:
        rule_sets = LedgerState(connection).rulebook.rule_sets
    since, rules = [rule_set for rule_set in rule_sets if month is None or rule_set[0] <= month][-1]
    title = f"The rules from list {month_name(since)} on." if since else "The rules from the first list on."
    if len(rule_sets) > 1:
        dates = ", ".join(month_name(each) for each, _ in rule_sets[1:])
        title += f" They change on {dates}: `elobook rules show YYYY-MM` shows another list's."
    return rules, title


def _changed(old: Rules, new: Rules) -> dict[str, Any]:
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}


def _differences(old: Rules, new: Rules) -> list[str]:
    """With the values as a rules file has them; a table is only named."""
    pairs = ((name, json.dumps(getattr(old, name)), json.dumps(now)) for name, now in _changed(old, new).items())
    return [f"{name} {was} to {now}" if len(now) < 60 else name for name, was, now in pairs]


def _install(state: LedgerState, rulebook: Rulebook) -> LedgerState:
    """Stores the rules, and gives the waiting games their lists under them."""
    write_rulebook(state.connection, rulebook)
    state = LedgerState(state.connection)
    waiting = games.events_after(state.connection, state.last)
    save_events(state, list(load_events(state, games.events_by(state.connection, "number", waiting)).values()))
    return LedgerState(state.connection)


def _from(state: LedgerState, month: Month) -> Month:
    """Rules set from the first list govern its games too, which began before it."""
    return 0 if month <= (state.published[0] if state.published else state.coming or month) else month


def _amended(rulebook: Rulebook, since: Month, month: Month, source: str) -> Rulebook:
    """What the source names holds from `since` on. A later change to anything else keeps its date."""
    amended = rulebook.changed(since, load_rules(source, rulebook.on(month)))
    for later, rules in rulebook.rule_sets:
        if later > month:
            amended = amended.changed(later, load_rules(source, rules))
    return Rulebook(tuple(next(same) for _, same in groupby(amended.rule_sets, key=lambda rule_set: rule_set[1])))


def _of_games(old: Rules, new: Rules) -> dict[str, Any]:
    return {name: value for name, value in _changed(old, new).items() if _OF_GAMES.fullmatch(name)}


def set_rules(database: Database, source: str, month: Month | None, consent: Consent) -> Outcome:
    with database.writing(consent.dry_run) as connection:
        state = LedgerState(connection)
        is_dated = month is not None
        month = month or state.coming or month_of(clock.today())
        require_near(month)
        since = month if is_dated and not state.coming else _from(state, month)
        rulebook = _amended(state.rulebook, since, month, source)
        if rulebook == state.rulebook:
            return Outcome(
                "unworded", Verbatim(f"These are already the rules from {month_name(month)}."), Status.UNCHANGED
            )
        old, new = state.rulebook.on(month), rulebook.on(month)
        if new.adjust_list not in ("", old.adjust_list) and parse_month(new.adjust_list) < max(
            month, state.opening + 1
        ):
            way_out = "Use an earlier --from" if parse_month(new.adjust_list) > state.opening else "Name a later list"
            raise LedgerError(f'adjust_list = "{new.adjust_list}" comes before these rules take effect. {way_out}')
        parts = [f"Rules from {month_name(month)}: {'; '.join(_differences(old, new)) or 'no setting differs'}"]
        for later, rules in state.rulebook.rule_sets:
            scheduled = _changed(state.rulebook.on(later - 1), rules) if later > month else {}
            if undone := [name for name, value in scheduled.items() if getattr(rulebook.on(later), name) != value]:
                parts.append(f"This replaces the change to {', '.join(undone)} from {month_name(later)}")
        _install(state, rulebook)
        first = max(month, state.published[0]) if state.published else 0
        outcome = record(database, connection, Change("rules set", ". ".join(parts), first), consent)
        if since and _of_games(old, new):
            outcome.notes.append(f"Games begun before {first_day(month)} keep the K and the rules of their own month.")
        return outcome


def try_rules(database: Database, source: str, month: Month | None = None) -> Trial:
    with database.writing(dry_run=True) as connection:
        state = LedgerState(connection)
        month, first = coming_list(state, month), state.coming
        rulebook = _amended(state.rulebook, _from(state, first), first, source)
        old, new = state.rulebook.on(month), rulebook.on(month)
        backdated = tuple((since, replace(rules, **_of_games(old, new))) for since, rules in rulebook.rule_sets)
        today = _history(state, month)
        at_once = _history(_install(state, rulebook), month)
        in_full = _history(_install(state, Rulebook(backdated)), month, with_new_k=True)
        cards = np.arange(today.cards)
        found = (revised_moves(state, month, cards, today, each, MOVES_SHOWN) for each in (at_once, in_full))
        return Trial(_differences(old, new), month_name(month), *found)


def _history(state: LedgerState, last: Month, with_new_k: bool = False) -> History:
    replay = Replay(state, min(state.coming, last), last)
    if with_new_k:
        entries = replay.history.entries
        born = replay.facts.born.take(entries["card"] // SPEEDS)
        entries["k"] = k_factors(entries, born, (state.coming - 1) // 12, state.rulebook.on(state.coming - 1))
    for month in replay.months:
        replay.advance(month)
    return replay.history
