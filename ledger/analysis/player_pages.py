"""Second opinions and estimates in words, tables and charts."""

from ledger.analysis.estimate import Estimates
from ledger.analysis.opinions import OVERRATED, UNDERRATED, VERDICT_POINTS, Opinions
from ledger.analysis.pages import Histogram, Page, Scatter, Section, titled
from ledger.views.figures import plural
from ledger.writers.text_table import signed


def _left_out(total: int, top: int | None) -> str:
    return f" The table has the first {top:,} of {total:,} players: --top 0 shows all." if top and top < total else ""


def opinions_page(found: Opinions, top: int | None = None) -> Page:
    dots: dict[str, list[tuple[int, int]]] = {"": [], UNDERRATED: [], OVERRATED: []}
    for each in found.players:
        if each.difference is not None:
            dots[each.verdict].append((each.rating, each.difference))
    finding = (
        f"Of {plural(found.judged, 'active player')} with enough games, the second opinion finds "
        f"{found.underrated:,} {UNDERRATED} and {found.overrated:,} {OVERRATED}."
    )
    series = {(name or "no clear difference").capitalize(): each for name, each in dots.items()}
    section = Section(
        "Second opinions",
        "The second opinion is the present strength that best explains all these games together. It is usually within "
        f"one deviation of the truth. A verdict needs a difference of that much, and of {VERDICT_POINTS} points."
        + _left_out(found.player_count, top),
        Scatter("Published rating", "Second opinion less rating", series) if found.judged else None,
        ["Id", "Name", ">Games", ">Rating", ">Second opinion", ">Deviation", ">Difference", ""],
        [
            (p.id, p.name, p.games, p.rating, p.second_opinion, p.deviation, signed(p.difference), p.verdict)
            for p in found.players[:top]
        ],
    )
    return Page(
        titled(found.ledger, f"Second opinions on the {found.speed} list {found.last_list}"),
        f"Lists {found.first_list} to {found.last_list}, {plural(found.games, 'game')}. Nothing is stored.",
        [finding if found.judged else "Not enough games: no active player has enough for a second opinion."],
        [section],
    )


def estimates_page(found: Estimates, top: int | None = None) -> Page:
    ratings = [each.rating for each in found.players if each.rating]
    is_split = found.group_count > 1
    section = Section(
        "Estimated ratings",
        "These ratings best explain all the results together. Each is usually within one deviation of the player's "
        "true place among the others." + _left_out(found.player_count, top),
        Histogram("Estimated rating", ratings) if ratings else None,
        ["Id", "Name", ">Rating", ">Deviation", ">Games", ">Score", ">Group", ""],
        [
            (p.id, p.name, p.rating, p.deviation, p.games, f"{p.score:.1f}", p.group if is_split else None, p.note)
            for p in found.players[:top]
        ],
    )
    return Page(
        titled(found.ledger, f"Estimated {found.speed} ratings"),
        f"From {plural(found.games, 'game')}. Nothing is stored.",
        [f"An estimate for {plural(found.rated, 'player')}.", *(f"Warning: {each}" for each in found.warnings)],
        [section],
        bool(found.warnings),
    )
