"""Flags that are declared once, and reach a command as one value."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def with_flags(name: str, flags: list[inspect.Parameter], combine: Callable[..., object]) -> Decorator:
    """Shows Typer the flags in place of the command's parameter `name`, which gets what `combine` makes of them."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_combined(**given: Any) -> None:
            values = {flag.name: given.pop(flag.name) for flag in flags}
            given[name] = combine(**values)
            command(**given)

        parameters = []
        for parameter in inspect.signature(command).parameters.values():
            if parameter.name == name:
                parameters += flags
            else:
                parameters.append(parameter)
        with_combined.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_combined.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_combined

    return decorate


def with_flags_of(name: str, function: Callable[..., object]) -> Decorator:
    """The same, where the flags are the parameters of the function that combines them."""
    flags = list(inspect.signature(function).parameters.values())
    return with_flags(name, flags, function)
