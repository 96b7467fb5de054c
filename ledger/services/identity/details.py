"""A player's details, and how two versions of them differ."""

from ledger.store.log_text import LogText
from ledger.store.people.players import Player

DETAILS = ("name", "native_name", "fide_id", "birth_year", "sex", "federation", "club", "title", "member_until")


def differences(old: Player, new: Player) -> LogText | None:
    """Of the id and the details. A birth year is never spelt out."""
    text = None
    for field in ("id", *DETAILS):
        before = getattr(old, field)
        after = getattr(new, field)
        if before == after:
            continue
        code = f"changed-{field.replace('_', '-')}"
        change = LogText(code)
        if field != "birth_year":
            change = LogText(code, before=str(before or ""), after=str(after or ""))
        text = LogText("changed-also", first=text, second=change) if text else change
    return text
