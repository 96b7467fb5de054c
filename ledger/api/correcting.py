"""The calls that correct games, events and players. Each takes its command's flags as keywords."""

from functools import partial
from typing import Any

from ledger.api.values import AnyMonth, Parsers, consent, month_or_none, parsed, switch, text, whole, within
from ledger.dates import as_day, as_month
from ledger.options import MOST_MATCH_GAMES, parse_list
from ledger.records import Speed
from ledger.services.events.correct import EventFix, GameFix, correct_event, correct_game
from ledger.services.events.exclude import exclude_game, withdraw_event
from ledger.services.events.merge import merge_events
from ledger.services.imports.undo import undo_import
from ledger.services.players.editing.add import add_player
from ledger.services.players.editing.adjust import adjust_rating, remove_adjustment
from ledger.services.players.editing.checks import Edit
from ledger.services.players.editing.edit import edit_player
from ledger.services.players.editing.on_lists import rename_club
from ledger.services.players.erase import erase_player
from ledger.services.players.merge import merge_players, unmerge_player
from ledger.store.database import Database
from ledger.views.list_limits import Limits
from ledger.views.plain_data import in_words
from ledger.views.records import Outcome


def _end_of_membership(value: object) -> str:
    """A Timestamp's time of day is cut off. The service reads the rest, which may also be "none"."""
    return str(value).strip()[:10]


_GAME: Parsers = {
    "result": str, "white": text, "black": text, "swap_colours": switch, "date": as_day, "round": whole,
    "speed": Speed.named, "time_control": text, "list": parse_list,
}  # fmt: skip
_EVENT: Parsers = {
    "name": text, "section": text, "place": text, "start": as_day, "end": as_day, "speed": Speed.named,
    "time_control": text, "list": parse_list, "season": switch, "waive_time": switch, "waive_match": switch,
    "match_games": partial(within, "match_games", limits=Limits(0, MOST_MATCH_GAMES)),
}  # fmt: skip
_DETAILS: Parsers = {
    "name": text, "id": text, "native_name": text, "fide_id": whole, "birth_year": whole, "sex": text,
    "federation": text, "club": text, "title": text, "member_until": _end_of_membership,
}  # fmt: skip
_FIGURES = {"rating": "rating", "k": "k", "career_games": "career", "peak": "peak"}  # As the service names them.
_PLAYER: Parsers = {**_DETAILS, **dict.fromkeys(_FIGURES, whole), "speed": Speed.named, "guest": switch}
_NEW_PLAYER: Parsers = {**_PLAYER, "list": as_month, "namesake": switch}
_STORED_PLAYER: Parsers = {
    **_PLAYER, "opening": switch, "member": switch, "event": text, "unlisted": switch, "alias": text,
    "drop_alias": text, "since": as_month, "to": as_month,
}  # fmt: skip


def _edit(given: dict[str, Any]) -> Edit:
    return Edit(
        details={name: given[name] for name in (*_DETAILS, "unlisted") if name in given},
        speed=given.get("speed", Speed.STANDARD),
        rating={field: given[name] for name, field in _FIGURES.items() if name in given},
        on_opening_list=given.get("opening", False),
        guest=not given["member"] if "member" in given else given.get("guest"),
        add_alias=given.get("alias", ""),
        drop_alias=given.get("drop_alias", ""),
        since=given.get("since", 0),
        to=given.get("to", 0),
        event=given.get("event", ""),
    )


class Correcting:
    _database: Database

    def correct_game(self, game: str, *, reason: str = "", dry_run: bool = False, **changes: Any) -> Outcome:
        """`game` is EVENT.NUMBER, as in the column `game`."""
        given = parsed(changes, _GAME)
        fix = GameFix(day=given.pop("date", None), **given)
        return in_words(correct_game(self._database, text(game), fix, consent(reason, dry_run)))

    def exclude_game(self, game: str, *, undo: bool = False, reason: str = "", dry_run: bool = False) -> Outcome:
        return in_words(exclude_game(self._database, text(game), consent(reason, dry_run), switch(undo)))

    def correct_event(self, event: int | str, *, reason: str = "", dry_run: bool = False, **changes: Any) -> Outcome:
        fix = EventFix(**parsed(changes, _EVENT))
        return in_words(correct_event(self._database, text(event), fix, consent(reason, dry_run)))

    def withdraw_event(
        self, event: int | str, *, undo: bool = False, reason: str = "", dry_run: bool = False
    ) -> Outcome:
        return in_words(withdraw_event(self._database, text(event), consent(reason, dry_run), switch(undo)))

    def merge_events(
        self, keep: int | str, drop: int | str, *, not_duplicate: bool = False, reason: str = "", dry_run: bool = False
    ) -> Outcome:
        agreed = consent(reason, dry_run)
        return in_words(merge_events(self._database, text(keep), text(drop), agreed, switch(not_duplicate)))

    def undo(self, number: int | None = None, *, reason: str = "", dry_run: bool = False) -> Outcome:
        """Takes back an import; by default the last."""
        line = None if number is None else within("number", number, Limits(1, 10**9))
        return in_words(undo_import(self._database, line, consent(reason, dry_run)))

    def add_player(self, name: str, *, reason: str = "", dry_run: bool = False, **details: Any) -> Outcome:
        given = parsed(details | {"name": name}, _NEW_PLAYER)
        opening = given.get("list", 0)
        is_namesake = given.get("namesake", False)
        return in_words(add_player(self._database, _edit(given), opening, is_namesake, consent(reason, dry_run)))

    def edit_player(self, who: str, *, reason: str = "", dry_run: bool = False, **changes: Any) -> Outcome:
        edit = _edit(parsed(changes, _STORED_PLAYER))
        return in_words(edit_player(self._database, text(who), edit, consent(reason, dry_run)))

    def adjust(
        self,
        who: str,
        rating: int | None = None,
        speed: str = "standard",
        *,
        remove: bool = False,
        list: AnyMonth | None = None,
        reason: str = "",
        dry_run: bool = False,
    ) -> Outcome:
        """Sets a player's rating on the coming list, or with `remove` takes that back."""
        if switch(remove) == (rating is not None):
            raise TypeError("Give either a rating or remove")
        agreed = consent(reason, dry_run)
        month = month_or_none(list)
        if remove:
            return in_words(remove_adjustment(self._database, text(who), Speed.named(speed), agreed, month))
        return in_words(adjust_rating(self._database, text(who), whole(rating), Speed.named(speed), agreed, month))

    def merge_players(self, keep: str, drop: str, *, reason: str = "", dry_run: bool = False) -> Outcome:
        return in_words(merge_players(self._database, text(keep), text(drop), consent(reason, dry_run)))

    def unmerge_player(self, dropped: str, *, reason: str = "", dry_run: bool = False) -> Outcome:
        return in_words(unmerge_player(self._database, text(dropped), consent(reason, dry_run)))

    def erase_player(self, who: str, *, reason: str = "", dry_run: bool = False) -> Outcome:
        """Removes a person's name, ids and details for good."""
        return in_words(erase_player(self._database, text(who), consent(reason, dry_run)))

    def rename_club(
        self, old: str, new: str, *, since: AnyMonth | None = None, reason: str = "", dry_run: bool = False
    ) -> Outcome:
        first = month_or_none(since) or 0
        return in_words(rename_club(self._database, text(old), text(new), first, consent(reason, dry_run)))
