"""What a list holds about one player at one speed, and the K and flags that follow from it."""

from dataclasses import dataclass

from tests.reference.model.months import month_of, year_of


@dataclass(frozen=True)
class Entry:
    rating: int | None = None
    peak: int = 0
    reached: int = 0  # What an imported K proves, beyond the peak.
    career: int = 0
    last: int | None = None  # The last list that counted a game.
    games: int = 0
    seen: bool = False  # One of the ledger's own lists has rated them or counted a game.


def is_junior(player, month):
    return player.born is not None and year_of(month) - player.born <= 18


def k_factor(facts, who, entry, month):
    """The first line of 8.3.3 that holds."""
    if facts.classic:
        return 32
    peak = max(entry.peak, entry.reached)
    if peak >= 2400:
        return 10
    if is_junior(facts.players[who], month) and peak < 2300:
        return 40
    return 40 if entry.career < 30 else 20


def is_inactive(entry, month):
    """None of the last 12 lists counted a game (7.2.2)."""
    return entry.last is None or month - entry.last >= 12


def is_provisional(facts, entry):
    return not facts.fide and entry.career < 10


def proved_by_k(player, given, month):
    """The rating that an imported K shows was reached. A K of 20 says nothing if the age was then unknown."""
    if given.k == 10:
        return 2400
    if given.k == 20 and given.age_known and is_junior(player, month):
        return 2300
    return 0


def career_games(player, given, month):
    if given.games is not None:
        return given.games
    return 5 if given.k == 40 and not is_junior(player, month) else 30


def last_counted(given, month):
    if given.last_played:
        return month_of(given.last_played) + 1
    return None if given.inactive else month


def imported(player, given, month):
    """An opening rating, or one from elsewhere, with what the file lacks inferred."""
    return Entry(
        rating=given.rating,
        peak=max(given.peak or 0, given.rating),
        reached=proved_by_k(player, given, month),
        career=career_games(player, given, month),
        last=last_counted(given, month),
        seen=True,
    )
