"""Players, for the terminal."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ledger.dates import month_name, parse_month
from ledger.messages import Blank, Note, Phrase, Plural, Series, TakeAction
from ledger.records import Speed
from ledger.views.players import HistoryLine, OfficersProfile, PlayerLine, Standing
from ledger.writers.text_table import signed
from ledger_cli.output.changes import UNRATED
from ledger_cli.output.tables import Headings, right, table
from ledger_cli.output.terminal import indented

if TYPE_CHECKING:
    from ledger.services.players.duplicates import Suggestion

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 60


def search_lines(players: list[PlayerLine]) -> Iterator[object]:
    headings: Headings = [
        Phrase("Id"),
        Phrase("Name"),
        Phrase("Native name"),
        Phrase("Fed"),
        Phrase("Club"),
        right(Speed.STANDARD.title),
    ]
    rows = [
        (player.id, player.name, player.native_name, player.federation, player.club, player.rating)
        for player in players
    ]
    yield table(headings, rows) or Phrase("Nobody found.")


def duplicate_lines(pairs: list["Suggestion"]) -> Iterator[object]:
    if not pairs:
        yield Phrase("No likely duplicates.")
        return
    rows = [(pair.keep.id, pair.keep.name, pair.drop.id, pair.drop.name, pair.why) for pair in pairs]
    yield table([Phrase("Id"), Phrase("Name"), Phrase("Id"), Phrase("Name"), Phrase("Why")], rows)
    yield ""
    merge = TakeAction(Phrase("Join a pair"), "player merge", Blank("KEEP"), Blank("DROP"))
    yield Note("likely-duplicates", Phrase("Each pair may be one person."), remedies=[merge])


def profile_lines(profile: OfficersProfile) -> Iterator[object]:
    yield " ".join(filter(None, (profile.title, profile.name, profile.native_name, f"({profile.id})")))
    if details := _details(profile):
        yield Series(details)
    for standing in profile.standings:
        history = [line for line in profile.history if line.speed == standing.speed]
        yield ""
        yield from _standing_lines(standing)
        yield from _history_lines(history)
    if profile.waiting_games:
        yield ""
        yield Plural(
            "{count:,} game waiting for a coming list.",
            "{count:,} games waiting for a coming list.",
            count=profile.waiting_games,
        )
    if profile.revisions:
        months = sorted({alteration.list for alteration in profile.revisions})
        explain = TakeAction(Phrase("See how"), "player explain", profile.id, months[0])
        yield ""
        yield Note("player-revised", Phrase("Revised on {lists}.", lists=Series(months)), remedies=[explain])


def _details(profile: OfficersProfile) -> list[object]:
    details: list[object] = list(filter(None, (profile.club, profile.federation)))
    if profile.fide_id:
        details.append(Phrase("FIDE id {id}", id=profile.fide_id))
    if profile.member_until:
        details.append(Phrase("member until {date}", date=profile.member_until))
    if not profile.is_public:
        details.append(Phrase("unlisted"))
    if profile.list:
        details.append(Phrase("as of list {list}", list=profile.list))
    return details


def _standing_lines(standing: Standing) -> Iterator[object]:
    facts: list[object] = [standing.rating or UNRATED]
    if standing.provisional:
        facts.append(Phrase("provisional"))
    if standing.inactive:
        facts.append(Phrase("inactive"))
    if standing.peak:
        facts.append(Phrase("peak {rating}", rating=standing.peak))
    yield f"{Speed.named(standing.speed).title}: {Series(facts)}"

    if not standing.rating:
        yield indented(standing.progress)
        return
    yield indented(f"K {standing.k}: {standing.k_reason}")
    career: Phrase = Plural("{count:,} career game", "{count:,} career games", count=standing.career_games)
    if standing.last_counted:
        career = Phrase("{career}; last counted on list {list}", career=career, list=standing.last_counted)
    yield indented(career)


def _history_lines(history: list[HistoryLine]) -> Iterator[object]:
    ratings = {line.rating for line in history if line.rating}
    if len(ratings) > 1:
        yield indented(_chart(history))
    rows = []
    previous = None
    for line in history:
        if line.games or (line.rating, line.k) != previous:
            rows.append((line.list, line.rating or UNRATED, signed(line.change), line.shown_games, line.k))
        previous = (line.rating, line.k)
    if rows:
        figures = map(right, (Phrase("Rating"), Phrase("Change"), Phrase("Games"), "K"))
        yield table([Phrase("List"), *figures], rows, "  ")


def _chart(history: list[HistoryLine]) -> Phrase:
    """A bar for each list, or for every few in a long history, and a gap where there is no rating."""
    rating_on = {parse_month(line.list): line.rating for line in history if line.rating}
    months = range(min(rating_on), max(rating_on) + 1)
    step = math.ceil(len(months) / _MOST_BARS)
    ratings = [max(rating_on.get(month, 0) for month in range(first, first + step)) for first in months[::step]]
    low = min(rating_on.values())
    high = max(rating_on.values())
    return Phrase(
        "{first} {bars} {last}  (low {low}, high {high})",
        first=month_name(months[0]),
        bars="".join(_bar(rating, low, high) for rating in ratings),
        last=month_name(months[-1]),
        low=low,
        high=high,
    )


def _bar(rating: int, low: int, high: int) -> str:
    if not rating:
        return " "
    return _BARS[(rating - low) * (len(_BARS) - 1) // max(high - low, 1)]
