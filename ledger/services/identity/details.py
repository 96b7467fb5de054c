"""A player's details, and how two versions of them differ."""

from ledger.store.players import Player

DETAILS = ("name", "native_name", "fide_id", "birth_year", "sex", "federation", "club", "title")


def differences(old: Player, new: Player) -> str:
    """A birth year is never spelt out."""
    changed = [key for key in Player._fields if getattr(old, key) != getattr(new, key)]
    values = {key: f' "{getattr(old, key) or ""}" to "{getattr(new, key) or ""}"' for key in changed}
    return ", ".join(key.replace("_", " ") + values[key] * (key != "birth_year") for key in changed)
