"""An import's options, declared once. The flags, the Python keywords and the desk's form are all made from these."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from typing import Any, Literal, Self

from ledger.dates import OWN_LIST, Month, as_day, as_month
from ledger.errors import LedgerError
from ledger.messages import Phrase, Problem, Series, Verbatim
from ledger.records import Speed

MOST_MATCH_GAMES = 1000


class Use(Enum):
    RESULTS = auto()
    MEMBERS = auto()
    TYPED_GAMES = auto()


class Form(Enum):
    """How an option is given."""

    SWITCH = auto()
    TEXT = auto()
    DAY = auto()
    NUMBER = auto()
    CHOICE = auto()
    NAMES = auto()  # Any number of them.
    PAIRS = auto()  # Any number of keys, each with a value.


@dataclass(frozen=True)
class Option:
    form: Form
    label: Phrase
    uses: tuple[Use, ...]
    example: str = ""  # What a value looks like.
    choices: Mapping[str, Phrase] = field(default_factory=dict)
    parse: Callable[[Any], Any] = str
    is_officers: bool = False  # Not offered to an arbiter.


def _option(default: Any, form: Form, label: Phrase, *uses: Use, **more: Any) -> Any:
    return field(default_factory=lambda: default, metadata={"option": Option(form, label, uses, **more)})


def _stripped(text: object) -> str:
    return str(text).strip()


def _columns(value: str | Mapping[str, object]) -> str:
    if isinstance(value, str):
        return value
    return ",".join(f"{name}={heading}" for name, heading in value.items())


def _names(value: Any) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def _pairs(value: Mapping[object, object]) -> dict[str, str]:
    return {_stripped(key): _stripped(each) for key, each in value.items()}


def parse_list(value: object) -> Month:
    """A list's month, or "own"."""
    return OWN_LIST if value == "own" else as_month(value)


def _match_games(value: object) -> int:
    text = _stripped(value)
    if text.isdecimal() and len(text) < 9 and int(text) <= MOST_MATCH_GAMES:
        return int(text)
    phrase = Phrase('"{text}" is not a number of games from 0 to {most}', text=text[:40], most=MOST_MATCH_GAMES)
    raise LedgerError(Problem("bad-match-games", phrase))


_RESULTS, _MEMBERS, _TYPED = Use
_SPEEDS = {speed.text: speed.title for speed in Speed}
_DATE_ORDERS = {"dmy": Verbatim("31/12/2026"), "mdy": Verbatim("12/31/2026"), "ymd": Verbatim("2026/12/31")}
_IDS = {"fide": Phrase("FIDE ids"), "own": Phrase("Our own ids"), "none": Phrase("Nothing of use")}
_RATINGS = {"guest": Phrase("Are for guests"), "start": Phrase("Are starting ratings")}


@dataclass(frozen=True)
class ImportOptions:
    # What the file does not say.
    speed: Speed | None = _option(None, Form.CHOICE, Phrase("The speed"), *Use, choices=_SPEEDS, parse=Speed.named)
    event: str = _option("", Form.TEXT, Phrase("The event"), _RESULTS, _TYPED, example="NAME", parse=_stripped)
    date: datetime.date | None = _option(
        None, Form.DAY, Phrase("The date, where none is given"), _RESULTS, _TYPED, example="YYYY-MM-DD", parse=as_day
    )
    date_order: Literal["dmy", "mdy", "ymd"] | None = _option(
        None, Form.CHOICE, Phrase("How dates are written"), _RESULTS, _MEMBERS, choices=_DATE_ORDERS
    )
    encoding: str = _option(
        "", Form.TEXT, Phrase("The encoding, such as cp932, if it is misread"), _RESULTS, _MEMBERS, example="NAME"
    )
    columns: str = _option(
        "", Form.TEXT, Phrase("Which column is which"), _RESULTS, _MEMBERS, example="FIELD=HEADER,...", parse=_columns
    )
    ids: Literal["fide", "own", "none"] = _option(
        "fide", Form.CHOICE, Phrase("What a report's id column holds"), _RESULTS, choices=_IDS
    )
    federation: str = _option("", Form.TEXT, Phrase("Take only this federation's rows"), _MEMBERS, example="XXX")

    # How it is rated.
    list: Month = _option(
        0, Form.TEXT, Phrase("The rating list"), *Use, example="YYYY-MM", parse=parse_list, is_officers=True
    )
    starting: bool = _option(False, Form.SWITCH, Phrase("The ratings are starting ratings"), _MEMBERS, parse=bool)
    season: bool = _option(False, Form.SWITCH, Phrase("A season, rated month by month"), _RESULTS, parse=bool)
    match_games: int = _option(
        0, Form.NUMBER, Phrase("A match of this many games"), _RESULTS, example="N", parse=_match_games
    )
    waive_match: bool = _option(
        False, Form.SWITCH, Phrase("Rate games after the match was decided"), _RESULTS, parse=bool, is_officers=True
    )
    waive_time: bool = _option(
        False, Form.SWITCH, Phrase("Waive the minimum time for standard"), _RESULTS, parse=bool, is_officers=True
    )
    members_only: bool = _option(
        False,
        Form.SWITCH,
        Phrase("Rate only members; everyone else is a guest"),
        _RESULTS,
        parse=bool,
        is_officers=True,
    )
    ratings: Literal["guest", "start"] | None = _option(
        None, Form.CHOICE, Phrase("The report's ratings"), _RESULTS, choices=_RATINGS, is_officers=True
    )

    # Answers: to one question each, and then to all questions of a kind.
    answers: Mapping[str, str] = _option(
        {}, Form.PAIRS, Phrase("The answer to a question"), *Use, example="ID=CHOICE", parse=_pairs
    )
    match: Mapping[str, str] = _option(
        {}, Form.PAIRS, Phrase("This name in the file is that player"), *Use, example="NAME=ID", parse=_pairs
    )
    new: tuple[str, ...] = _option(
        (), Form.NAMES, Phrase("This name in the file is a new player"), *Use, example="NAME", parse=_names
    )
    all_new: bool = _option(False, Form.SWITCH, Phrase("Every doubtful name is a new player"), *Use, parse=bool)
    replace: bool = _option(False, Form.SWITCH, Phrase("Replace results that have changed"), _RESULTS, parse=bool)
    remove_missing: bool = _option(
        False, Form.SWITCH, Phrase("Remove stored games that the file lacks"), _RESULTS, parse=bool
    )
    not_duplicate: bool = _option(
        False, Form.SWITCH, Phrase("These only look like stored games"), _RESULTS, _TYPED, parse=bool
    )

    # From the ledger's rules, not from the user: thinking time is what a player gets for this many moves.
    thinking_moves: int = 60

    @classmethod
    def given(cls, values: Mapping[str, Any], use: Use) -> Self:
        """From what a user gave, as text or as Python's values. None or "" is as good as leaving one out."""
        declared = options_for(use)
        if unknown := [name for name in values if name not in declared]:
            raise TypeError(f"{', '.join(unknown)}: not among the keywords, which are {', '.join(declared)}")
        given = {name: value for name, value in values.items() if value is not None and value != ""}
        if use is Use.MEMBERS and "list" in given:
            as_month(given["list"])  # Only a game has a list of its own.
        return cls(**{name: _parsed(declared[name], value) for name, value in given.items()})


def options_for(use: Use) -> dict[str, Option]:
    declared = {each.name: each.metadata["option"] for each in fields(ImportOptions) if each.metadata}
    return {name: option for name, option in declared.items() if use in option.uses}


def _parsed(option: Option, value: Any) -> Any:
    if option.choices:
        value = str(value).lower()
        if value not in option.choices:
            phrase = Phrase(
                '{option}: "{value}" is not one of {choices}',
                option=option.label,
                value=value[:40],
                choices=Series(option.choices),
            )
            raise LedgerError(Problem("not-a-choice", phrase))
    return option.parse(value)
