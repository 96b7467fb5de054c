"""What a log line says, as a code and its values, so that it can be worded later and in any language."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Mention:
    """A player by number, so that the log holds no name to erase."""

    player: int


class LogText:
    """A value is text, a whole number, a Mention, another LogText, or a list of those."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code = code
        self.values = values

    def as_json(self) -> str:
        """The values."""
        return json.dumps(self.values, ensure_ascii=False, default=_encoded)

    @classmethod
    def from_json(cls, code: str, text: str) -> "LogText":
        values = json.loads(text)
        return cls(code, **{name: _decoded(value) for name, value in values.items()})

    def mentions(self) -> Iterator[int]:
        yield from _mentions(list(self.values.values()))

    def rewritten(self, rewrite: Callable[[str], str]) -> "LogText":
        """With every piece of text in its values passed through `rewrite`."""
        return LogText(self.code, **{name: _rewritten(value, rewrite) for name, value in self.values.items()})


def _encoded(value: object) -> dict[str, Any]:
    if isinstance(value, Mention):
        return {"player": int(value.player)}
    if isinstance(value, LogText):
        return {"code": value.code, "values": value.values}
    raise TypeError(f"The log cannot hold {value!r}")


def _decoded(value: Any) -> Any:
    if isinstance(value, list):
        return [_decoded(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "player" in value:
        return Mention(value["player"])
    return LogText(value["code"], **{name: _decoded(item) for name, item in value["values"].items()})


def _mentions(value: Any) -> Iterator[int]:
    if isinstance(value, Mention):
        yield value.player
    elif isinstance(value, LogText):
        yield from value.mentions()
    elif isinstance(value, list):
        for item in value:
            yield from _mentions(item)


def _rewritten(value: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return rewrite(value)
    if isinstance(value, LogText):
        return value.rewritten(rewrite)
    if isinstance(value, list):
        return [_rewritten(item, rewrite) for item in value]
    return value
