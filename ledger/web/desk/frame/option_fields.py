"""An import's options as the fields of a form, and back. desk/asking.html draws them.

A field has its option's name. An option that holds pairs has a field for each, named OPTION:KEY.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from werkzeug.datastructures import MultiDict

from ledger.messages import Blank, Message, Phrase
from ledger.options import Form, ImportOptions, Option, Use
from ledger.services.desk.options import ANSWER_FORMS, Offered, OptionValues

_LONGEST_VALUE = 500
_COLUMNS = "columns"
_GAME_COLUMNS = {
    "white": Phrase("White"),
    "black": Phrase("Black"),
    "result": Phrase("Result"),
    "date": Phrase("Date"),
    "event": Phrase("Event"),
    "round": Phrase("Round"),
}
_MEMBER_COLUMNS = {
    "name": Phrase("Name"),
    "rating": Phrase("Rating"),
    "id": Phrase("Id"),
    "birth_year": Phrase("Year of birth"),
    "club": Phrase("Club"),
}


class Field(NamedTuple):
    name: str
    option: Option
    value: Any  # For the columns: the heading that each is given.
    choices: list[tuple[str, Phrase]]  # For the columns: those that have a field.
    is_wanted: bool  # A remedy asks for it to be filled in.


def option_fields(
    offered: Offered, values: OptionValues, messages: Iterable[Message] = (), use: Use = Use.RESULTS
) -> list[Field]:
    """The form of options. Answers are not in it, as each is given beside its question."""
    wanted = {
        name
        for message in messages
        for remedy in message.remedies
        for name, value in remedy.options.items()
        if isinstance(value, Blank) and not remedy.action
    }
    defaults = ImportOptions()
    fields = []
    for name, option in offered.items():
        if option.form in ANSWER_FORMS:
            continue
        default = getattr(defaults, name)
        value = values.get(name) or default or ""
        choices = list(option.choices.items())
        if default is None:
            choices.insert(0, ("", Phrase("Automatic")))
        if name == _COLUMNS:
            value = _headings(value)
            choices = list((_GAME_COLUMNS if use is Use.RESULTS else _MEMBER_COLUMNS).items())
        fields.append(Field(name, option, value, choices, name in wanted))
    return fields


def pair_field(option: str, key: object) -> str:
    return f"{option}:{key}"


def as_fields(values: Mapping[str, object]) -> list[tuple[str, str]]:
    """The names and values of the fields that would set these options."""
    fields = []
    for name, value in values.items():
        if isinstance(value, Mapping):
            fields += [(pair_field(name, key), str(item)) for key, item in value.items()]
        elif isinstance(value, list | tuple):
            fields += [(name, str(item)) for item in value]
        elif isinstance(value, bool) or value is None:
            fields.append((name, "1" if value else ""))
        else:
            fields.append((name, str(value)))
    return fields


def read_options(form: MultiDict[str, str], offered: Offered) -> OptionValues:
    """The options that the form has a field for. A remedy's button holds fields too, and they have the last word."""
    fields = MultiDict(parse_qsl(form.get("set", ""), keep_blank_values=True))
    fields.update(form)
    values: OptionValues = {}
    for name, option in offered.items():
        if option.form is Form.PAIRS:
            values[name] = read_pairs(fields, name)
        elif name not in fields:
            continue
        elif option.form is Form.NAMES:
            values[name] = fields.getlist(name)
        elif option.form is Form.SWITCH:
            values[name] = bool(fields[name])
        else:
            values[name] = fields[name].strip()[:_LONGEST_VALUE]
    if _COLUMNS in values:
        headings = read_pairs(fields, _COLUMNS) | _headings(values[_COLUMNS])
        values[_COLUMNS] = ",".join(f"{column}={heading}" for column, heading in headings.items())
    return values


def read_pairs(form: MultiDict[str, str], option: str) -> dict[str, str]:
    prefix = pair_field(option, "")
    pairs: dict[str, str] = {}
    for field, value in form.items(multi=True):
        if field.startswith(prefix) and value.strip():
            pairs.setdefault(field.removeprefix(prefix), value.strip()[:_LONGEST_VALUE])
    return pairs


def _headings(columns: str) -> dict[str, str]:
    """From "white=A,black=B". A heading may have a comma of its own."""
    return dict(re.findall(r"(\w+)=(.*?)(?:,(?=\w+=)|$)", columns))
