"""Settings as TOML text: written with their notes, and checked by name when read back."""

import json
import textwrap
import tomllib
from collections.abc import Iterator
from dataclasses import asdict, fields
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ledger.dates import parse_month
from ledger.errors import LedgerError, Problem, Refused
from ledger.rules.settings import PRESETS, Rules


def rules_to_toml(rules: Rules, title: str) -> str:
    lines = [
        f"# {title}",
        "# Clause numbers are those of FIDE's Rating Regulations; RB is its rapid and blitz chapter.",
    ]
    for setting in fields(rules):
        if setting.metadata["heading"]:
            lines += ["", f"# ---- {setting.metadata['heading']} ----"]
        # JSON's numbers, booleans, strings and arrays are TOML's too.
        assignment = f"{setting.name} = {json.dumps(getattr(rules, setting.name))}"
        lines += [f"# {setting.metadata['note']}", textwrap.fill(assignment, 100, subsequent_indent="    ")]
    return "\n".join(lines) + "\n"


def rules_from_toml(text: str, file: str, base: Rules) -> Rules:
    """A key that the file leaves out keeps its value in `base`, or in the preset that the file names."""
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refused([Problem(f"this is not valid TOML: {error}. Start from `elobook rules show`", file)]) from None
    faults: list[tuple[str, str]] = []
    if "preset" in values:
        preset = str(values.pop("preset"))
        base = PRESETS.get(preset, base)
        if preset not in PRESETS:
            faults.append(("preset", f'preset = "{preset}": use one of {", ".join(PRESETS)}'))
    known = asdict(base)
    for key in [key for key in values if key not in known]:
        guess = get_close_matches(key.lower(), known, 1)
        advice = f"did you mean {guess[0]}?" if guess else "`elobook rules show` lists them all"
        if isinstance(values[key], dict):
            advice = "a rules file has no [sections], so remove this line"
        faults.append((key, f"{key} is not a setting: {advice}"))
        del values[key]
    try:
        TypeAdapter(Rules).validate_json(json.dumps(known | values, default=lambda _: None), strict=True)
    except ValidationError as error:
        for key, message in {str(each["loc"][0]): each["msg"] for each in error.errors()}.items():
            faults.append((key, f"{key} = {json.dumps(values.pop(key), default=str)}: {message.lower()}"))
    rules = Rules.stored(known | values)
    faults += [(key, f"{key} = {json.dumps(getattr(rules, key))}: {why}") for key, why in _senseless(rules)]
    if faults:
        lines = {line.partition("=")[0].strip(" \t[]"): number for number, line in enumerate(text.splitlines(), 1)}
        problems = (Problem(message, file, lines.get(key, 0)) for key, message in faults)
        raise Refused(sorted(problems, key=lambda problem: problem.line))
    return rules


def _numbers(value: Any) -> list[int]:
    if isinstance(value, tuple):
        return [number for part in value for number in _numbers(part)]
    return [value] if type(value) is int else []


def _senseless(rules: Rules) -> Iterator[tuple[str, str]]:
    for setting in fields(rules):
        least, most = setting.metadata["least"], setting.metadata["most"]
        if not all(least <= number <= most for number in _numbers(getattr(rules, setting.name))):
            yield setting.name, f"use a whole number from {least} to {most}"
    for key in ("gap_from", "cap_exempt_from", "adjust_list"):
        try:
            parse_month(getattr(rules, key) or "2000-01")
        except LedgerError:
            yield key, 'write a month as "YYYY-MM"'
    for key, length in (("table_a", 50), ("table_b", 51)):
        table = getattr(rules, key)
        if len(table) != length or any(later <= earlier for earlier, later in pairwise(table)):
            yield key, f"give {length} rising numbers"
    adjusts = bool(rules.adjust_percent or rules.adjust_points)
    checks = [
        ("speeds", bool(rules.speeds), "name at least one"),
        ("rapid_over_minutes", rules.rapid_over_minutes >= rules.blitz_over_minutes, "is under blitz_over_minutes"),
        (
            "standard_from_minutes",
            rules.standard_from_minutes >= rules.rapid_over_minutes,
            "is under rapid_over_minutes",
        ),
        ("floor", rules.floor <= rules.first_ceiling, "is above first_ceiling, so nobody could get a first rating"),
        ("k_games_limit", not 0 < rules.k_games_limit < rules.k_other, "is under K itself; 0 means no limit"),
        ("start_rating", not 0 < rules.start_rating < rules.floor, "is below the floor"),
        ("start_by_age", all(rating >= rules.floor for _, rating in rules.start_by_age), "is below the floor"),
        ("start_by_age", all(age < 100 for age, _ in rules.start_by_age), "write each pair as [age, rating]"),
        ("start_by_age", rules.start_rating or not rules.start_by_age, "needs a start_rating for everyone else"),
        ("minimum_minutes", all(time <= 500 for _, time in rules.minimum_minutes), "write each as [rating, minutes]"),
        ("adjust_list", rules.adjust_list or not adjusts, 'name the list to adjust, as "YYYY-MM"'),
        ("adjust_list", adjusts or not rules.adjust_list, "needs adjust_percent or adjust_points"),
    ]
    yield from ((key, why) for key, holds, why in checks if not holds)
