"""Which way of rating would have predicted the ledger's games best."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ledger.analysis import periods
from ledger.analysis.bradley_terry import BradleyTerry
from ledger.analysis.glicko import Glicko, Glicko2
from ledger.analysis.periods import ENOUGH_GAMES, Period, not_enough_games
from ledger.analysis.trueskill import TrueSkill
from ledger.analysis.uncertainty import Z_95, standard_error
from ledger.array_types import Floats, Mask, Numbers, PlayerNumbers
from ledger.dates import Month, month_name
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem, Series
from ledger.progress import track
from ledger.records import Speed
from ledger.rules.engine import RatedList
from ledger.rules.settings import PRESETS, Rulebook
from ledger.services.admin.rules import load_rules
from ledger.services.lists.replay import Replay
from ledger.services.state import LedgerState
from ledger.store.database import Database

OWN = "This ledger"
BETTER = "better"


class Model(Protocol):
    def predict(self, period: Period) -> Floats:
        """White's expected scores, from the periods learnt so far."""

    def learn(self, period: Period) -> None: ...


# By the name that is typed: the name that is shown, and the model, given the birth years by player.
MODELS: Mapping[str, tuple[str, Callable[[Numbers], Model]]] = {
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
    players: PlayerNumbers  # [colour, game]
    score: Floats
    expected: dict[str, Floats]  # By method.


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


class _ScoredPeriod(NamedTuple):
    period: Period
    is_scored: Mask  # By game of the period: every method is judged on it.


def _rivals(state: LedgerState, rule_files: Iterable[str]) -> dict[str, LedgerState]:
    """The ledger as it would be under each other set of rules."""
    rule_sets = {"Classic Elo": PRESETS["classic"]}
    for file in rule_files:
        rule_sets[f"Rules: {file}"] = load_rules(file, state.rulebook.on(state.last))
    rivals = {}
    for name, rules in rule_sets.items():
        rivals[name] = LedgerState(state.connection)
        rivals[name].rulebook = Rulebook(((0, rules),))
    return rivals


def _advance_all(replays: dict[str, Replay], month: Month) -> dict[str, RatedList]:
    """Rates that list under each set of rules. The opening list has no working."""
    stored = replays[OWN].stored_games(month)
    workings = {}
    for name, replay in replays.items():
        if working := replay.advance(month, stored).working:
            workings[name] = working
    return workings


def _replayed(
    state: LedgerState, rule_files: Iterable[str], speed: Speed, scored_months: range
) -> tuple[list[_ScoredPeriod], dict[str, list[Floats]]]:
    """Each period, and what each set of rules expected of its scored games."""
    months = state.published
    ledgers = {OWN: state} | _rivals(state, rule_files)
    speeds = periods.speeds_behind(speed, *(ledger.rulebook for ledger in ledgers.values()))
    replays = {name: Replay(ledger, months[0], months[-1], speeds=speeds) for name, ledger in ledgers.items()}
    history = []
    expected: dict[str, list[Floats]] = {name: [] for name in replays}
    for month in track(months, periods.REPLAYING):
        workings = _advance_all(replays, month)
        if not workings:
            continue
        is_usable = periods.is_usable(workings[OWN], speed)
        if not is_usable.any():
            continue
        is_scored = is_usable & periods.is_ahead(workings[OWN]) & (month in scored_months)
        for working in workings.values():
            is_scored &= periods.is_rated_game(working)
        history.append(_ScoredPeriod(periods.period_of(workings[OWN], speed), is_scored[is_usable]))
        for name, working in workings.items():
            expected[name].append(periods.white_expects(working)[is_scored])
    return history, expected


def _predicted_by(model: Model, name: str, history: list[_ScoredPeriod]) -> list[Floats]:
    expected = []
    for period, is_scored in track(history, Phrase("{model}: list", model=name)):
        if is_scored.any():
            expected.append(model.predict(period)[is_scored])
        if period is not history[-1].period:
            model.learn(period)
    return expected


def predictions(
    database: Database, speed: Speed, first: Month | None = None, rules: Iterable[str] = (), without: Iterable[str] = ()
) -> Predictions:
    left_out = set(without)
    if unknown := left_out - MODELS.keys():
        phrase = Phrase('"{name}" is not a model: the models are {models}', name=min(unknown), models=Series(MODELS))
        raise LedgerError(Problem("no-such-model", phrase))
    with database.reading() as connection:
        state = LedgerState(connection)
        ledger = state.settings.name
        months = periods.lists_from(state, first)
        born = periods.birth_years(state)
        history, expected = _replayed(state, rules, speed, months)
    count = sum(int(is_scored.sum()) for _, is_scored in history)
    if count < ENOUGH_GAMES:
        wanted = Phrase("{speed} games between players whom every set of rules had rated", speed=speed.phrase)
        raise not_enough_games(count, wanted)
    for key, (name, new_model) in MODELS.items():
        if key not in left_out:
            expected[name] = _predicted_by(new_model(born), name, history)
    return Predictions(
        ledger=ledger,
        months=months,
        played=sum(len(period.score) for period, _ in history if period.month in months),
        players=np.concatenate([period.players[:, is_scored] for period, is_scored in history], axis=1),
        score=np.concatenate([period.score[is_scored] for period, is_scored in history]),
        expected={name: np.concatenate(parts) for name, parts in expected.items()},
    )


def _method(name: str, predicted: Predictions) -> Method:
    errors = (predicted.score - predicted.expected[name]) ** 2
    excess = errors - (predicted.score - predicted.expected[OWN]) ** 2
    difference = float(excess.mean())
    margin = Z_95 * standard_error(excess, predicted.players)
    if name == OWN:
        verdict = ""
    elif abs(difference) <= margin:
        verdict = "no clear difference"
    else:
        verdict = "worse" if difference > 0 else BETTER
    return Method(name, round(float(errors.mean()), 6), round(difference, 6), round(margin, 6), verdict)


def compare(
    database: Database, speed: Speed, first: Month | None = None, rules: Iterable[str] = (), without: Iterable[str] = ()
) -> Comparison:
    predicted = predictions(database, speed, first, rules, without)
    methods = [_method(name, predicted) for name in predicted.expected]
    return Comparison(
        ledger=predicted.ledger,
        speed=speed.text,
        first_list=month_name(predicted.months[0]),
        last_list=month_name(predicted.months[-1]),
        games=predicted.played,
        games_scored=len(predicted.score),
        error_of_guessing=round(float(((predicted.score - 0.5) ** 2).mean()), 6),
        methods=sorted(methods, key=lambda method: method.error),
    )
