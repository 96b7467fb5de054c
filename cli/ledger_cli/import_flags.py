"""The flags of the commands that import, made from the options' one declaration."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

import typer

from ledger.errors import LedgerError
from ledger.options import Form, ImportOptions, Option, Use, options_for
from ledger_cli.output.remedies import flag_of

Command = Callable[..., None]
_TYPES: dict[Form, Any] = {Form.SWITCH: bool, Form.NAMES: list[str], Form.PAIRS: list[str]}


def with_import_flags(use: Use) -> Callable[[Command], Command]:
    """Shows Typer a flag for each option, and gives the command their values as its parameter `options`."""
    declared = options_for(use)

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**given: Any) -> None:
            values = {name: _value(name, option, given.pop(name)) for name, option in declared.items()}
            try:
                options = ImportOptions.given(values, use)
            except LedgerError as error:
                raise typer.BadParameter(str(error)) from None
            command(**given, options=options)

        parameters = []
        for parameter in inspect.signature(command).parameters.values():
            if parameter.name == "options":
                parameters += [_parameter(name, option) for name, option in declared.items()]
            else:
                parameters.append(parameter)
        with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_options

    return decorate


def _parameter(name: str, option: Option) -> inspect.Parameter:
    kind = Literal[tuple(option.choices)] if option.choices else _TYPES.get(option.form, str)
    flag = typer.Option(flag_of(name), metavar=option.example or None, case_sensitive=False, help=f"{option.label}.")
    annotation = Annotated[kind | None, flag]  # type: ignore[valid-type]
    return inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=annotation)


def _value(name: str, option: Option, given: Any) -> Any:
    if option.form is not Form.PAIRS:
        return given
    pairs = {}
    for text in given or []:
        key, _, value = text.rpartition("=")
        if not key.strip() or not value.strip():
            raise typer.BadParameter(f'{flag_of(name)} "{text}" must be written as "{option.example}"')
        pairs[key] = value
    return pairs
