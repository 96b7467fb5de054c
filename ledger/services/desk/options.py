"""A submission's options. They are stored as they were given, in the shape that `ImportOptions.given` takes."""

import json
from typing import Any

from ledger.options import Form, ImportOptions, Option, Use, options_for
from ledger.store.desk import Submission, User

OptionValues = dict[str, Any]
Offered = dict[str, Option]

# What answers a question about one name or one doubt. The other options apply to the whole submission.
ANSWER_FORMS = (Form.NAMES, Form.PAIRS)
_FOR_NIGHTS = ("list", "season", "waive_time", "members_only")


def offered_options(user: User, use: Use = Use.RESULTS) -> Offered:
    """Those that this user may set."""
    declared = options_for(use)
    return {name: option for name, option in declared.items() if user.is_officer or not option.is_officers}


def night_options(user: User) -> Offered:
    """The others are about reading a file, or are in the night's own form."""
    offered = offered_options(user)
    return {name: option for name, option in offered.items() if name in _FOR_NIGHTS or option.form in ANSWER_FORMS}


def stored_options(submission: Submission) -> OptionValues:
    values: OptionValues = json.loads(submission.options)
    return values


def import_options(values: OptionValues) -> ImportOptions:
    return ImportOptions.given(values, Use.RESULTS)


def with_changes(values: OptionValues, changes: OptionValues, offered: Offered, use: Use = Use.RESULTS) -> OptionValues:
    """Answers are added to the earlier ones, as questions come in rounds. A bad value is refused."""
    changed = dict(values)
    for name, option in offered.items():
        if name not in changes:
            continue
        if option.form is Form.PAIRS:
            changed[name] = values.get(name, {}) | changes[name]
        elif option.form is Form.NAMES:
            changed[name] = list(dict.fromkeys([*values.get(name, []), *changes[name]]))
        else:
            changed[name] = changes[name]
    ImportOptions.given(changed, use)
    return changed


def without_answers(values: OptionValues, use: Use = Use.RESULTS) -> OptionValues:
    declared = options_for(use)
    return {name: value for name, value in values.items() if declared[name].form not in ANSWER_FORMS}
