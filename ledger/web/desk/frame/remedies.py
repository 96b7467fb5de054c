"""Remedies as the desk's buttons, fields and links. desk/forms.html draws them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import urlencode

from ledger.messages import Blank, Phrase, Remedy
from ledger.options import Use, options_for
from ledger.services.desk.options import ANSWER_FORMS, Offered, offered_options
from ledger.store.desk import User
from ledger.web.desk.frame.destinations import officers_page
from ledger.web.desk.frame.option_fields import as_fields, pair_field
from ledger.web.serving import link


@dataclass(frozen=True)
class Control:
    kind: Literal["phrase", "link", "button", "fields", "player-id", "ask-officer"]
    target: str = ""  # A link's address, or the fields that a button sets, as a query.
    fields: Mapping[str, Phrase | str] = field(default_factory=dict)  # Those to fill in, with their labels.


_ONLY_PHRASE = Control("phrase")


def control_for(remedy: Remedy, user: User | None, offered: Offered | None = None) -> Control:
    """`offered` are the options that the page's form can set."""
    if user and remedy.action:
        address = officers_page(remedy) if user.is_officer else ""
        address = address or _public_page(remedy)
        return Control("link", address) if address else _ONLY_PHRASE
    if not user or not remedy.options or not offered:
        return _ONLY_PHRASE
    if remedy.options.keys() <= offered.keys():
        return _option_control(remedy.options, offered)
    if remedy.options.keys() & (options_for(Use.RESULTS).keys() - offered_options(user).keys()):
        return Control("ask-officer")
    return _ONLY_PHRASE


def _option_control(values: Mapping[str, object], offered: Offered) -> Control:
    if not _has_blank(values):
        return Control("button", urlencode(as_fields(values)))
    if not any(offered[name].form in ANSWER_FORMS for name in values):
        return Control("fields", fields={name: offered[name].label for name in values})
    matches = values.get("match")
    if isinstance(matches, Mapping) and not _has_blank(list(matches)):
        return Control("player-id", fields={pair_field("match", name): name for name in matches})
    return _ONLY_PHRASE


def _has_blank(value: object) -> bool:
    if isinstance(value, Mapping):
        return _has_blank([*value, *value.values()])
    if isinstance(value, list | tuple):
        return any(map(_has_blank, value))
    return isinstance(value, Blank)


def _subject(remedy: Remedy) -> str:
    """Nothing, where the user has to supply it."""
    if not remedy.subject or isinstance(remedy.subject[0], Blank):
        return ""
    return remedy.subject[0]


def _public_page(remedy: Remedy) -> str:
    subject = _subject(remedy)
    match remedy.action:
        case "event list":
            return link("events")
        case "event show" if subject.isdecimal():
            return link("event", subject)
        case "player find":
            return link("search", q=subject)
        case "player show" if subject:
            return link("player", subject)
    return ""
