"""Second opinions and estimates in words, tables and charts."""

from dataclasses import replace

from ledger.analysis.estimate import Estimate, Estimates
from ledger.analysis.opinions import OVERRATED, UNDERRATED, VERDICT_POINTS, Opinion, Opinions
from ledger.analysis.reports.pages import Histogram, Page, Scatter, Section, counted, titled
from ledger.messages import Phrase, SetOption
from ledger.writers.text_table import signed


def _noting_those_left_out(section: Section, total: int, top: int | None) -> Section:
    if not top or top >= total:
        return section
    meaning = f"{section.meaning} The table has the first {top:,} of {total:,} players."
    return replace(section, meaning=meaning, remedies=[SetOption(Phrase("Show all the players"), top=0)])


def _differences(players: list[Opinion]) -> Scatter:
    dots: dict[str, list[tuple[int, int]]] = {"": [], UNDERRATED: [], OVERRATED: []}
    for player in players:
        if player.difference is not None:
            dots[player.verdict].append((player.rating, player.difference))
    series = {(verdict or "no clear difference").capitalize(): points for verdict, points in dots.items()}
    return Scatter("Published rating", "Second opinion less rating", series)


def _opinion_row(player: Opinion) -> tuple[object, ...]:
    figures = (player.games, player.rating, player.second_opinion, player.deviation, signed(player.difference))
    return player.id, player.name, *figures, player.verdict


def _finding(opinions: Opinions) -> str:
    if not opinions.judged:
        return "Not enough games: no active player has enough for a second opinion."
    return (
        f"Of {counted(opinions.judged, 'active player')} with enough games, the second opinion finds "
        f"{opinions.underrated:,} {UNDERRATED} and {opinions.overrated:,} {OVERRATED}."
    )


def opinions_page(opinions: Opinions, top: int | None = None) -> Page:
    section = Section(
        "Second opinions",
        "The second opinion is the present strength that best explains all these games together. It is usually within "
        f"one deviation of the truth. A verdict needs a difference of that much, and of {VERDICT_POINTS} points.",
        _differences(opinions.players) if opinions.judged else None,
        ["Id", "Name", ">Games", ">Rating", ">Second opinion", ">Deviation", ">Difference", ""],
        [_opinion_row(player) for player in opinions.players[:top]],
    )
    return Page(
        titled(opinions.ledger, f"Second opinions on the {opinions.speed} list {opinions.last_list}"),
        f"Lists {opinions.first_list} to {opinions.last_list}, {counted(opinions.games, 'game')}. Nothing is stored.",
        [_finding(opinions)],
        [_noting_those_left_out(section, opinions.player_count, top)],
    )


def _estimate_row(player: Estimate, has_groups: bool) -> tuple[object, ...]:
    figures = (player.rating, player.deviation, player.games, f"{player.score:.1f}")
    return player.id, player.name, *figures, player.group if has_groups else None, player.note


def estimates_page(estimates: Estimates, top: int | None = None) -> Page:
    ratings = [player.rating for player in estimates.players if player.rating]
    section = Section(
        "Estimated ratings",
        "These ratings best explain all the results together. Each is usually within one deviation of the player's "
        "true place among the others.",
        Histogram("Estimated rating", ratings) if ratings else None,
        ["Id", "Name", ">Rating", ">Deviation", ">Games", ">Score", ">Group", ""],
        [_estimate_row(player, estimates.group_count > 1) for player in estimates.players[:top]],
    )
    return Page(
        titled(estimates.ledger, f"Estimated {estimates.speed} ratings"),
        f"From {counted(estimates.games, 'game')}. Nothing is stored.",
        [f"An estimate for {counted(estimates.rated, 'player')}."],
        [_noting_those_left_out(section, estimates.player_count, top)],
        is_warning=bool(estimates.warnings),
        warnings=estimates.warnings,
    )
