"""Settings as TOML text: written with their notes, and checked by name when read back."""

import json
import re
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import Field, asdict, fields
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from ledger.dates import parse_month
from ledger.errors import LedgerError, Refused
from ledger.messages import Phrase, Problem, Series, TakeAction
from ledger.rules.settings import PRESETS, Rules


def rules_to_toml(rules: Rules, title: str) -> str:
    lines = [
        textwrap.indent(title, "# "),
        "# Clause numbers are those of FIDE's Rating Regulations; RB is its rapid and blitz chapter.",
    ]
    for setting in fields(rules):
        if setting.metadata["heading"]:
            lines += ["", f"# ---- {setting.metadata['heading']} ----"]
        # JSON's numbers, booleans, strings and arrays are TOML's too.
        assignment = f"{setting.name} = {json.dumps(getattr(rules, setting.name))}"
        lines += [f"# {setting.metadata['note']}", textwrap.fill(assignment, 100, subsequent_indent="    ")]
    return "\n".join(lines) + "\n"


class _Fault(NamedTuple):
    key: str
    problem: Problem


_SEE_ALL = TakeAction(Phrase("See every setting"), "rules show")
_WRITE_A_MONTH = Phrase('write a month as "YYYY-MM"')
_WRITE_AGES = Phrase("write each pair as [age, rating]")
_WRITE_MINUTES = Phrase("write each as [rating, minutes]")
_MONTHS = ("gap_from", "cap_exempt_from", "adjust_list")
_TABLE_LENGTHS = {"table_a": 50, "table_b": 51}
_SETTINGS = {setting.name: setting for setting in fields(Rules)}


def rules_from_toml(text: str, file: str, base: Rules) -> Rules:
    """A key that the file leaves out keeps its value in `base`, or in the preset that the file names."""
    values = _parse(text, file)
    faults = []
    if "preset" in values:
        preset = str(values.pop("preset"))
        base = PRESETS.get(preset, base)
        if preset not in PRESETS:
            faults.append(_bad_value("preset", preset, _use_one_of(*PRESETS)))
    known = asdict(base)
    for key in list(values):
        if key not in known:
            faults.append(_Fault(key, _unknown(key, values.pop(key))))
    for key in _of_the_wrong_type(known | values):
        faults.append(_bad_value(key, values.pop(key), _how_to_write(_SETTINGS[key])))
    rules = Rules.stored(known | values)
    for key, advice in (*_out_of_range(rules), *_contradictions(rules)):
        faults.append(_bad_value(key, getattr(rules, key), advice))
    if not faults:
        return rules
    lines = {line.partition("=")[0].strip(" \t[]"): number for number, line in enumerate(text.splitlines(), 1)}
    for key, problem in faults:
        problem.file = file
        problem.line = lines.get(key, 0)
    raise Refused(sorted((fault.problem for fault in faults), key=lambda problem: problem.line))


def _parse(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))  # Only Python 3.14 gives it as a number.
        line = int(place[1]) if place else 0
        phrase = Phrase("this is not valid TOML: write each setting once, as name = value")
        raise Refused([Problem("not-toml", phrase, file, line, remedies=[_SEE_ALL])]) from None


def _unknown(key: str, value: object) -> Problem:
    guesses = get_close_matches(key.lower(), _SETTINGS, 1)
    if isinstance(value, dict):
        phrase = Phrase("{key} is not a setting: a rules file has no [sections], so remove this line", key=key)
    elif guesses:
        phrase = Phrase("{key} is not a setting: did you mean {guess}?", key=key, guess=guesses[0])
    else:
        return Problem("unknown-setting", Phrase("{key} is not a setting", key=key), remedies=[_SEE_ALL])
    return Problem("unknown-setting", phrase)


def _bad_value(key: str, value: object, advice: Phrase) -> _Fault:
    written = json.dumps(value, default=str, ensure_ascii=False)
    return _Fault(
        key, Problem("bad-setting", Phrase("{key} = {value}: {advice}", key=key, value=written, advice=advice))
    )


def _of_the_wrong_type(values: dict[str, Any]) -> set[str]:
    try:
        TypeAdapter(Rules).validate_json(json.dumps(values, default=lambda _: None), strict=True)
    except ValidationError as error:
        return {str(detail["loc"][0]) for detail in error.errors()}
    return set()


def _use_one_of(*choices: str) -> Phrase:
    return Phrase("use one of {choices}", choices=Series(choices))


def _how_to_write(setting: Field[Any]) -> Phrase:
    if setting.name in _MONTHS:
        return _WRITE_A_MONTH
    if setting.name in _TABLE_LENGTHS:
        return Phrase("give {length} rising numbers", length=_TABLE_LENGTHS[setting.name])
    if setting.type is bool:
        return _use_one_of("true", "false")
    special = {
        "expectation": _use_one_of('"table"', '"logistic"'),
        "speeds": Phrase('list some of ["standard", "rapid", "blitz"]'),
        "start_by_age": _WRITE_AGES,
        "minimum_minutes": _WRITE_MINUTES,
    }
    return special.get(setting.name) or _use_a_number(setting)


def _use_a_number(setting: Field[Any]) -> Phrase:
    return Phrase(
        "use a whole number from {least} to {most}", least=setting.metadata["least"], most=setting.metadata["most"]
    )


def _numbers(value: Any) -> Iterator[int]:
    if isinstance(value, tuple):
        for part in value:
            yield from _numbers(part)
    elif type(value) is int:
        yield value


def _out_of_range(rules: Rules) -> Iterator[tuple[str, Phrase]]:
    for key, setting in _SETTINGS.items():
        allowed = range(setting.metadata["least"], setting.metadata["most"] + 1)
        if any(number not in allowed for number in _numbers(getattr(rules, key))):
            yield key, _use_a_number(setting)
    for key in _MONTHS:
        try:
            if getattr(rules, key):
                parse_month(getattr(rules, key))
        except LedgerError:
            yield key, _WRITE_A_MONTH
    for key, length in _TABLE_LENGTHS.items():
        table = getattr(rules, key)
        if len(table) != length or any(later <= earlier for earlier, later in pairwise(table)):
            yield key, _how_to_write(_SETTINGS[key])


def _contradictions(rules: Rules) -> list[tuple[str, Phrase]]:
    adjusts = rules.adjust_percent or rules.adjust_points
    below_the_floor = Phrase("is below the floor")
    checks = [
        ("speeds", not rules.speeds, Phrase("name at least one")),
        (
            "rapid_over_minutes",
            rules.rapid_over_minutes < rules.blitz_over_minutes,
            Phrase("is under {setting}", setting="blitz_over_minutes"),
        ),
        (
            "standard_from_minutes",
            rules.standard_from_minutes < rules.rapid_over_minutes,
            Phrase("is under {setting}", setting="rapid_over_minutes"),
        ),
        (
            "floor",
            rules.floor > rules.first_ceiling,
            Phrase("is above first_ceiling, so nobody could get a first rating"),
        ),
        ("k_games_limit", 0 < rules.k_games_limit < rules.k_other, Phrase("is under K itself; 0 means no limit")),
        ("start_rating", 0 < rules.start_rating < rules.floor, below_the_floor),
        ("start_by_age", any(rating < rules.floor for _, rating in rules.start_by_age), below_the_floor),
        ("start_by_age", any(age >= 100 for age, _ in rules.start_by_age), _WRITE_AGES),
        (
            "start_by_age",
            rules.start_by_age and not rules.start_rating,
            Phrase("needs a start_rating for everyone else"),
        ),
        (
            "daily",
            rules.daily and not rules.start_rating,
            Phrase("needs a start_rating, so that everyone has a rating"),
        ),
        ("minimum_minutes", any(minutes > 500 for _, minutes in rules.minimum_minutes), _WRITE_MINUTES),
        ("adjust_list", adjusts and not rules.adjust_list, Phrase('name the list to adjust, as "YYYY-MM"')),
        ("adjust_list", rules.adjust_list and not adjusts, Phrase("needs adjust_percent or adjust_points")),
    ]
    return [(key, advice) for key, is_wrong, advice in checks if is_wrong]
