"""The settings of the rules in plain words, for somebody who will never see a rules file."""

import copy
import json

from ledger.messages import Phrase, Series
from ledger.records import Speed

_NEW_PLAYERS = {
    "start_rating": Phrase("Everyone's starting rating (0: they earn a first rating)"),
    "start_by_age": Phrase("Children's starting ratings (up to age: rating)"),
    "provisional_games": Phrase("A rating is provisional under this many games"),
    "first_games": Phrase("Games needed for a first rating"),
    "first_lists": Phrase("Lists over which those games may be spread"),
    "first_draws": Phrase("Imaginary draws added for a first rating"),
    "first_draw_rating": Phrase("The imaginary opponent's rating"),
    "first_ceiling": Phrase("The highest first rating"),
    "assumed_games_new": Phrase("Games assumed for an imported adult with a new player's K"),
    "assumed_games": Phrase("Games assumed for any other imported rating"),
}
_K = {
    "k_other": Phrase("K for most players"),
    "k_new": Phrase("K for a new player"),
    "k_new_games": Phrase("A player is new under this many games"),
    "k_junior": Phrase("K for a junior"),
    "k_junior_age": Phrase("A junior's highest age"),
    "k_junior_peak": Phrase("The rating that ends a junior's K"),
    "k_top": Phrase("K for a top player"),
    "k_top_peak": Phrase("The rating that makes a top player"),
    "k_games_limit": Phrase("The most that K times a list's games may be (0: no limit)"),
}
_CHANGE = {
    "daily": Phrase("Ratings move after each day of play"),
    "floor": Phrase("The lowest rating"),
    "floor_holds": Phrase("A rating stops at the lowest, and is not lost below it"),
    "expectation": Phrase("How the expected score is found"),
    "logistic_scale": Phrase("The scale of the classic formula"),
    "cap": Phrase("The largest rating difference that is used (0: any)"),
    "cap_exempt_rating": Phrase("From this standard rating, any difference is used (0: never)"),
    "cap_exempt_from": Phrase("The month from which that exception holds"),
    "standard_stands_in": Phrase("The standard rating stands in for a missing rapid or blitz one"),
}
_LISTS = {
    "closing_days": Phrase("Days before its date that a list closes"),
    "long_event_days": Phrase("An event longer than this many days is rated game by game"),
    "late_lists": Phrase("A report is too late after this many lists (0: never)"),
    "inactive_lists": Phrase("Inactive after this many lists without a game (0: never)"),
}
_GAMES = {
    "speeds": Phrase("The speeds that are rated"),
    "thinking_moves": Phrase("Moves over which thinking time is counted"),
    "blitz_over_minutes": Phrase("Blitz needs more than this many minutes"),
    "rapid_over_minutes": Phrase("Rapid needs more than this many minutes"),
    "standard_from_minutes": Phrase("Standard needs at least this many minutes"),
    "needs_equal_clocks": Phrase("Rapid and blitz need equal clocks"),
    "minimum_minutes": Phrase("Time needed by strong players (rating: minutes)"),
    "first_period_moves": Phrase("Moves needed in a standard game's first period"),
    "gap_points": Phrase("Rapid and blitz do not count with this rating gap (0: always count)"),
    "gap_above_rating": Phrase("The gap matters only above this rating"),
    "gap_from": Phrase("The month from which the gap matters"),
}
_ADJUSTMENT = {
    "adjust_list": Phrase("The list on which everyone is adjusted"),
    "adjust_below": Phrase("Only ratings below this are adjusted"),
    "adjust_percent": Phrase("Percentage of the way that they move towards it"),
    "adjust_points": Phrase("Points that are added to them"),
}
TABLES = {
    "table_a": Phrase("The table of expected scores"),
    "table_b": Phrase("The table of rating differences"),
}

GROUPS = {
    Phrase("New players"): _NEW_PLAYERS,
    Phrase("K: how far one game moves a rating"): _K,
    Phrase("How ratings change"): _CHANGE,
    Phrase("Lists"): _LISTS,
    Phrase("Games that count"): _GAMES,
    Phrase("A one-off adjustment of all ratings"): _ADJUSTMENT,
}
LABELS = _NEW_PLAYERS | _K | _CHANGE | _LISTS | _GAMES | _ADJUSTMENT | TABLES
_VALUES = {
    "true": Phrase("yes"),
    "false": Phrase("no"),
    "[]": Phrase("none"),
    '""': Phrase("none"),
    '"table"': Phrase("FIDE's table"),
    '"logistic"': Phrase("The classic formula"),
}


def with_labels(part: object) -> object:
    """A phrase again, with a label wherever it names a setting."""
    if isinstance(part, Series):
        series = copy.copy(part)
        series.items = [with_labels(item) for item in part.items]
        return series
    if not isinstance(part, Phrase):
        return part
    values = {name: with_labels(value) for name, value in part.values.items()}
    if "settings" in values:
        values["settings"] = Series(LABELS.get(name, name) for name in str(values["settings"]).split(", "))
    label = LABELS.get(str(values.get("setting")))
    if label and "new" in values:
        return Phrase("{label}: {old} → {new}", label=label, old=_value(values["old"]), new=_value(values["new"]))
    if label:
        values["setting"] = label
    return part.filled(**values)


def _value(written: object) -> object:
    """From how a rules file writes it."""
    text = str(written)
    if text in _VALUES:
        return _VALUES[text]
    value = json.loads(text)
    if not isinstance(value, list):
        return value
    return Series(Speed.named(item).title if isinstance(item, str) else "{}: {}".format(*item) for item in value)
