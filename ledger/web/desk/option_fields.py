"""An import's options as the fields of a form, and back.

A field has its option's name. An option that holds pairs has a field for each, named OPTION:KEY.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from ledger.messages import Phrase
from ledger.options import Form, ImportOptions, Option, Use, options_for
from ledger.services.desk.options import ANSWER_FORMS, OptionValues, offered_options
from ledger.store.desk import User

_LONGEST_VALUE = 500


class Field(NamedTuple):
    name: str
    option: Option
    value: Any
    choices: list[tuple[str, Phrase]]


def option_fields(user: User, values: OptionValues) -> list[Field]:
    """The form of options. Answers are not in it, as each is given beside its question."""
    defaults = ImportOptions()
    fields = []
    for name, option in offered_options(user).items():
        if option.form in ANSWER_FORMS:
            continue
        choices = list(option.choices.items())
        default = getattr(defaults, name)
        if default is None:
            choices.insert(0, ("", Phrase("Automatic")))
        fields.append(Field(name, option, values.get(name) or default or "", choices))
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


def read_fields(form: MultiDict[str, str]) -> OptionValues:
    """The options that the form has a field for."""
    values: OptionValues = {}
    for name, option in options_for(Use.RESULTS).items():
        if option.form is Form.PAIRS:
            values[name] = _pairs(form, name)
        elif name not in form:
            continue
        elif option.form is Form.NAMES:
            values[name] = form.getlist(name)
        elif option.form is Form.SWITCH:
            values[name] = bool(form[name])
        else:
            values[name] = form[name].strip()[:_LONGEST_VALUE]
    return values


def read_options_form(form: MultiDict[str, str]) -> OptionValues:
    """A browser leaves out a box that is not ticked, so here a missing switch is off."""
    switches = [name for name, option in options_for(Use.RESULTS).items() if option.form is Form.SWITCH]
    return dict.fromkeys(switches, False) | read_fields(form)


def _pairs(form: MultiDict[str, str], option: str) -> dict[str, str]:
    prefix = pair_field(option, "")
    pairs = {}
    for field, value in form.items(multi=True):
        if field.startswith(prefix) and value.strip():
            pairs[field.removeprefix(prefix)] = value.strip()[:_LONGEST_VALUE]
    return pairs
