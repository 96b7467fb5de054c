"""The flags of the commands that import, made from the options' one declaration."""

import inspect
from typing import Annotated, Any, Literal

import typer

from ledger.errors import LedgerError
from ledger.messages import Phrase
from ledger.options import MOST_MATCH_GAMES, Form, ImportOptions, Option, Use, options_for
from ledger_cli.flag_groups import Decorator, with_flags
from ledger_cli.options import LIST_OR_OWN, wrong_usage
from ledger_cli.output.remedies import flag_of

_TYPES: dict[Form, Any] = {Form.SWITCH: bool, Form.NAMES: list[str], Form.PAIRS: list[str]}

# A flag's help is its option's label, unless it is here. A label stands beside a control, so it says less.
_HELP = {
    "date_order": "How to read a date like 03/04/2026.",
    "columns": "Which column is which, for unknown headers.",
    "ids": "What a report's id column holds. By default FIDE ids.",
    "season": "Rate the games month by month as they come.",
    "match_games": f"A match, planned for N games; at most {MOST_MATCH_GAMES}.",
    "ratings": "Use the report's ratings for those who have none here.",
    "answers": "Answer one question, as the refusal shows. Repeatable.",
    "match": "This name in the file is that player. Repeatable.",
    "new": "This name in the file is a new player. Repeatable.",
}
_HELP_BY_USE = {
    Use.RESULTS: {
        "speed": "The speed of every game.",
        "event": "The event of every game.",
        "date": "The date, where the file has none.",
        "list": "The rating list; own is the one they missed.",
    },
    Use.MEMBERS: {
        "speed": "Of a list with one rating.",
        "list": "The ratings are this month's list: the opening list, or a past one.",
    },
    Use.TYPED_GAMES: {
        "speed": "By default that of the time control or the event, or else standard.",
        "event": "A casual game if not given.",
        "date": "Today if not given.",
        "list": "The rating list; own is the one it missed.",
        "match": "This name is that player. Repeatable.",
        "new": "This name is a new player. Repeatable.",
        "not_duplicate": "A second game just like a stored one.",
    },
}


def with_import_flags(use: Use) -> Decorator:
    """Shows Typer a flag for each option, and gives the command their values as its parameter `options`."""
    declared = options_for(use)

    def import_options(**given: Any) -> ImportOptions:
        values = {name: _value(name, option, given[name]) for name, option in declared.items()}
        try:
            return ImportOptions.given(values, use)
        except LedgerError as error:
            raise wrong_usage(*error.problems) from None

    flags = [_parameter(name, option, use) for name, option in declared.items()]
    return with_flags("options", flags, import_options)


def _parameter(name: str, option: Option, use: Use) -> inspect.Parameter:
    kind = Literal[tuple(option.choices)] if option.choices else _TYPES.get(option.form, str)
    help_text = _HELP_BY_USE[use].get(name) or _HELP.get(name) or f"{option.label}."
    flag = typer.Option(flag_of(name), metavar=_metavar(name, option, use), case_sensitive=False, help=help_text)
    annotation = Annotated[kind | None, flag]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)


def _metavar(name: str, option: Option, use: Use) -> str | None:
    if name == "list" and use is not Use.MEMBERS:
        return LIST_OR_OWN
    if name == "match":
        return f'"{option.example}"'  # A name has spaces.
    return option.example or None


def _value(name: str, option: Option, given: Any) -> Any:
    if option.form is not Form.PAIRS:
        return given
    pairs = {}
    for text in given or []:
        key, _, value = text.rpartition("=")
        if not key.strip() or not value.strip():
            raise wrong_usage(
                Phrase(
                    '{flag} "{text}" must be written as "{form}"', flag=flag_of(name), text=text, form=option.example
                )
            )
        pairs[key] = value
    return pairs
