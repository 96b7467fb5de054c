"""What an officer types about a player, and the checks on it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from ledger import clock
from ledger.dates import FIRST_YEAR, Month, parse_day
from ledger.errors import LedgerError, Refused
from ledger.messages import Phrase, Problem
from ledger.records import MAX_RATING, Speed
from ledger.services.state import LedgerState
from ledger.store.people import players
from ledger.store.people.players import Player

_LONGEST = 200
_HIGHEST = {"fide_id": 10**12, "rating": MAX_RATING, "peak": MAX_RATING, "k": 200, "career": 10**6}
_IN_CAPITALS = ("sex", "federation", "title")
_NO_DATE = ("", "0", "none")
_LABELS = {
    "id": Phrase("id"),
    "name": Phrase("name"),
    "native_name": Phrase("native name"),
    "alias": Phrase("alias"),
    "fide_id": Phrase("fide id"),
    "birth_year": Phrase("birth year"),
    "sex": Phrase("sex"),
    "federation": Phrase("federation"),
    "club": Phrase("club"),
    "title": Phrase("title"),
    "rating": Phrase("rating"),
    "peak": Phrase("peak"),
    "k": Phrase("k"),
    "career": Phrase("career"),
}


@dataclass(frozen=True)
class Edit:
    """A new player, or the changes to one."""

    details: Mapping[str, Any] = field(default_factory=dict)  # Player's fields; "" or 0 clears one.
    speed: Speed = Speed.STANDARD
    rating: Mapping[str, int] = field(default_factory=dict)  # rating, k, career and peak.
    on_opening_list: bool = False  # Even if the player is not on it yet.
    guest: bool | None = None
    add_alias: str = ""
    drop_alias: str = ""
    # The first and the last list to show the club, federation, title or membership. By default, those still to come.
    since: Month = 0
    to: Month = 0
    event: str = ""  # The rating is a guest's, for this event alone.


def checked(values: Mapping[str, Any]) -> dict[str, Any]:
    """The values as they are stored. Refuses any that cannot be."""
    tidied = {name: _tidied(name, value) for name, value in values.items()}
    problems = []
    for name, value in tidied.items():
        if phrase := _fault(name, value):
            problems.append(Problem("bad-player-value", phrase))
    if problems:
        raise Refused(problems)
    return tidied


def _tidied(name: str, value: Any) -> Any:
    if name == "member_until":
        return "" if str(value or "").strip().lower() in _NO_DATE else _end_date(str(value))
    if not isinstance(value, str):
        return value
    if name in _IN_CAPITALS:
        return value.strip().upper()
    return value.strip()


def _end_date(text: str) -> str:
    """A life member's, as a member list gives it, lies beyond every date that could be meant."""
    return text if text == date.max.isoformat() else parse_day(text).isoformat()


def _fault(name: str, value: Any) -> Phrase | None:
    subject = Phrase('{field} "{value}"', field=_LABELS.get(name, name), value=str(value)[:40])
    if name in _HIGHEST and not 0 <= value <= _HIGHEST[name]:
        return Phrase("{subject} must be from 0 to {most:,}", subject=subject, most=_HIGHEST[name])
    if name == "birth_year" and value and not FIRST_YEAR <= value <= clock.today().year:
        return Phrase(
            "{subject} must be a year from {first} to this one, or 0 if unknown", subject=subject, first=FIRST_YEAR
        )
    if name == "sex" and value not in ("", "M", "F"):
        return Phrase("{subject} must be M or F", subject=subject)
    if isinstance(value, str) and (len(value) > _LONGEST or "\0" in value):
        return Phrase("{subject} must be plain text of at most {most} characters", subject=subject, most=_LONGEST)
    return None


def require_free_ids(state: LedgerState, player: Player) -> None:
    """Refuses an id or a FIDE id that is another player's."""
    holder = players.players_by(state.connection, "id", [player.id]).get(player.id) if player.id else None
    if holder and holder.number != player.number:
        phrase = Phrase(
            "The id {id} belongs to {player}. If they are one person, merge them", id=player.id, player=holder.label
        )
        raise LedgerError(Problem("id-taken", phrase))

    if not player.fide_id:
        return
    holder = players.players_by(state.connection, "fide_id", [player.fide_id]).get(player.fide_id)
    # A record that was merged into the player may have lent them its FIDE id.
    if holder and player.number not in (holder.number, state.merges.get(holder.number)):
        phrase = Phrase(
            "The FIDE id {id} belongs to {player}. If they are one person, merge them",
            id=player.fide_id,
            player=holder.label,
        )
        raise LedgerError(Problem("fide-id-taken", phrase))


def require_not_erased(player: Player) -> None:
    if player.erased_from:
        raise LedgerError(Problem("player-erased", Phrase("{id} was erased, and stays as it is", id=player.id)))
