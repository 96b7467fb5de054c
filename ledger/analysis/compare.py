"""Which way of rating would have predicted the ledger's games best."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ledger.analysis import periods
from ledger.analysis.bradley_terry import BradleyTerry
from ledger.analysis.glicko import Glicko, Glicko2
from ledger.analysis.periods import ENOUGH_GAMES, NotEnoughGames, Period
from ledger.analysis.trueskill import TrueSkill
from ledger.analysis.uncertainty import Z_95, standard_error
from ledger.dates import Month
from ledger.errors import LedgerError
from ledger.progress import track
from ledger.records import Array, Speed
from ledger.rules.settings import PRESETS, Rulebook
from ledger.services.admin.rules import load_rules
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database

OWN = "This ledger"


class Model(Protocol):
    def predict(self, period: Period) -> Array:
        """White's expected scores, from the periods learnt so far."""

    def learn(self, period: Period) -> None: ...


# By the name that is typed: the name that is shown, and the model, given the birth years by player.
MODELS: Mapping[str, tuple[str, Callable[[Array], Model]]] = {
    "glicko": ("Glicko", lambda born: Glicko(len(born))),
    "glicko2": ("Glicko-2", lambda born: Glicko2(len(born))),
    "trueskill": ("TrueSkill-style", lambda _: TrueSkill()),
    "bradley-terry": ("Bradley–Terry", BradleyTerry),
}


@dataclass(frozen=True)
class Predictions:
    """The games that every method predicted."""

    ledger: str
    months: range
    played: int  # Predicted or not.
    players: Array  # [colour, game]
    score: Array
    expected: dict[str, Array]  # By method.


@dataclass(frozen=True)
class Method:
    name: str
    error: float  # The mean of (score - expected score)².
    difference: float  # From the ledger's error.
    margin: float  # Half the 95% interval of the difference.
    verdict: str


@dataclass(frozen=True)
class Comparison:
    ledger: str
    speed: str
    first_list: str
    last_list: str
    games: int
    games_scored: int
    error_of_guessing: float  # Of expecting half a point from every game.
    methods: list[Method]  # Best first.


def _rivals(state: LedgerState, sources: Iterable[str]) -> dict[str, LedgerState]:
    base = state.rulebook.on(state.last)
    rules = {"Classic Elo": PRESETS["classic"]} | {f"Rules: {each}": load_rules(each, base) for each in sources}
    rivals = {name: LedgerState(state.connection) for name in rules}
    for name, rival in rivals.items():
        rival.rulebook = Rulebook(((0, rules[name]),))
    return rivals


def _replayed(
    state: LedgerState, sources: Iterable[str], speed: Speed, scored: range
) -> tuple[list[tuple[Period, Array]], dict[str, list[Array]]]:
    """Each period with the games of it that are scored, and what each set of rules expected of those."""
    months, rivals = state.published, {OWN: state} | _rivals(state, sources)
    speeds = periods.speeds_behind(speed, *(each.rulebook for each in rivals.values()))
    replays = {name: Replay(each, months[0], months[-1], speeds=speeds) for name, each in rivals.items()}
    found, expected = [], {name: list[Array]() for name in replays}
    for month in track(months, "Replaying list"):
        stored = replays[OWN].stored_games(month)
        workings = {name: each for name, replay in replays.items() if (each := replay.advance(month, stored).working)}
        if not workings or not (usable := periods.is_usable(workings[OWN], speed)).any():
            continue
        is_scored = usable & periods.is_ahead(workings[OWN]) & (month in scored)
        for working in workings.values():
            is_scored &= periods.is_rated_game(working)
        found.append((periods.period_of(workings[OWN], speed), is_scored[usable]))
        for name, working in workings.items():
            expected[name].append(periods.white_expects(working)[is_scored])
    return found, expected


def predictions(
    database: Database, speed: Speed, first: Month | None = None, rules: Iterable[str] = (), without: Iterable[str] = ()
) -> Predictions:
    if unknown := set(without) - set(MODELS):
        raise LedgerError(f'"{min(unknown)}" is not a model: --without takes {", ".join(MODELS)}')
    with database.reading() as connection:
        state = LedgerState(connection)
        months, ledger, born = periods.lists_from(state, first), state.settings.name, periods.birth_years(state)
        found, expected = _replayed(state, rules, speed, months)
    if (count := sum(int(is_scored.sum()) for _, is_scored in found)) < ENOUGH_GAMES:
        raise NotEnoughGames(count, f"{speed.text} games between players whom every set of rules had rated")
    for name, build in (MODELS[key] for key in MODELS if key not in without):
        model, expected[name] = build(born), []
        for period, is_scored in track(found, f"{name}: list"):
            if is_scored.any():
                expected[name].append(model.predict(period)[is_scored])
            if period is not found[-1][0]:
                model.learn(period)
    return Predictions(
        ledger,
        months,
        sum(len(period.score) for period, _ in found if period.month in months),
        np.concatenate([period.players[:, is_scored] for period, is_scored in found], axis=1),
        np.concatenate([period.score[is_scored] for period, is_scored in found]),
        {name: np.concatenate(parts) for name, parts in expected.items()},
    )


def compare(
    database: Database, speed: Speed, first: Month | None = None, rules: Iterable[str] = (), without: Iterable[str] = ()
) -> Comparison:
    found = predictions(database, speed, first, rules, without)
    own, methods = (found.score - found.expected[OWN]) ** 2, []
    for name, expected in found.expected.items():
        errors = (found.score - expected) ** 2
        difference, margin = float((errors - own).mean()), Z_95 * standard_error(errors - own, found.players)
        verdict = "no clear difference" if abs(difference) <= margin else "worse" if difference > 0 else "better"
        error = round(float(errors.mean()), 6)
        methods.append(Method(name, error, round(difference, 6), round(margin, 6), verdict * (name != OWN)))
    guessing = round(float(((found.score - 0.5) ** 2).mean()), 6)
    methods.sort(key=lambda each: each.error)
    return Comparison(found.ledger, speed.text, *periods.span(found.months), found.played, len(own), guessing, methods)
