"""The pool's health in words, tables and charts."""

from dataclasses import astuple

from ledger.analysis.calibration import JUNIORS, Drift, Scoring
from ledger.analysis.groups import BARELY
from ledger.analysis.health import Health
from ledger.analysis.pages import Intervals, Lines, Page, Section, titled
from ledger.analysis.periods import RECENT_LISTS
from ledger.views.figures import plural

# In the order of the fields of Flows.
_FLOWS = ("Newcomers", "Returned", "Inactive", "Dropped", "Unequal K", "One-sided", "Adjusted", "Floor", "Rounding")


def _points(points: int) -> str | None:
    return f"{points:+,}" if points else None


def _pool(found: Health) -> list[Section]:
    months, lists = found.months, [each.list for each in found.months]
    last, first = months[-1], next(each for each in months if each.players)
    spread = {
        "Highest tenth": [each.ninetieth for each in months],
        "Median": [each.median for each in months],
        "Lowest tenth": [each.tenth for each in months],
    }
    size = Section(
        "Active players",
        f"The pool is everyone who is rated and active: {first.players:,} on {first.list}, "
        f"and {last.players:,} on {last.list}.",
        Lines("Players", lists, {"Players": [each.players for each in months]}, from_zero=True),
    )
    ratings = Section(
        "Their ratings",
        "Eight players in ten are rated between the lowest and the highest tenth. These figures move whenever players "
        "join and leave, so a change in them is not yet inflation or deflation.",
        Lines("Rating", lists, spread),
        ["List", ">Players", ">Mean", ">Lowest tenth", ">Median", ">Highest tenth", ">Total"],
        [(m.list, f"{m.players:,}", m.mean, m.tenth, m.median, m.ninetieth, f"{m.total:,}") for m in months],
    )
    return [size, ratings]


def _flows(found: Health) -> Section:
    months = found.months
    # The players whom a ledger begins with would dwarf everything else in the chart.
    later = months[months[0].total == months[0].change :] or months
    sums = [sum(each) for each in zip(*(astuple(each.flows) for each in later), strict=True)]
    bars = [(name, float(points), None) for name, points in zip(_FLOWS, sums, strict=True) if points]
    return Section(
        "Points in and out",
        "Players bring their points when they join or return, and take them away when they go inactive or drop below "
        "the floor. A game makes or destroys points when the two K differ, or when it counts for one side only. "
        "Each list's figures add up exactly to the change in the pool's total.",
        Intervals(f"Rating points, {later[0].list} to {later[-1].list}", bars) if bars else None,
        ["List", *(f">{name}" for name in _FLOWS), ">Change"],
        [(each.list, *map(_points, astuple(each.flows)), _points(each.change) or "0") for each in months],
    )


def _drift(drift: Drift) -> Section:
    heading = "Inflation and deflation"
    if drift.points_a_year is None:
        return Section(
            heading,
            "Not enough games between established adults and juniors or newcomers to tell. "
            "A player with no birth year is taken as an adult.",
        )
    return Section(
        heading,
        f"Established adults' ratings move by {drift.points_a_year:+.1f} ± {drift.margin} points a year. As a group "
        "their strength is steady, so a clear loss is deflation and a clear gain is inflation. "
        + ("This is large, and beyond chance." if drift.alarm else "This is too small or too unsure for an alarm."),
    )


def _scorings(heading: str, meaning: str, column: str, scorings: list[Scoring]) -> Section:
    rows: list[tuple[object, ...]] = []
    dots = []
    for each in scorings:
        if each.actual is None or each.expected is None or each.margin is None:
            lacking = "players" if each.games is None else "games"
            rows.append((each.group, each.games, None, None, None, f"not enough {lacking}"))
        else:
            surplus = each.actual - each.expected
            dots.append((each.group, surplus, each.margin))
            figures = f"{each.expected}%", f"{each.actual}%", f"{surplus:+.1f} ± {each.margin}"
            rows.append((each.group, f"{each.games:,}", *figures, "large, and beyond chance" * each.alarm))
    chart = Intervals("Actual less expected score, in percentage points, with 95% intervals", dots) if dots else None
    return Section(heading, meaning, chart, [column, ">Games", ">Expected", ">Actual", ">Difference", ""], rows)


def _groups(found: Health) -> Section:
    heading, lately = "Who meets whom", f"On the last {RECENT_LISTS} lists"
    if not found.group_count:
        return Section(heading, f"{lately} there are not enough games to tell.")
    if found.group_count == 1:
        return Section(
            heading, f"{lately} no sizeable group keeps to itself, so ratings can be compared across the pool."
        )
    return Section(
        heading,
        f"{lately}, {found.group_count:,} groups played under {BARELY:.0%} of their games against outsiders. "
        "The same rating may mean a different strength in each: events that mix them put that right.",
        None,
        [">Players", ">Games", ">Against outsiders", "Busiest players"],
        [(f"{g.players:,}", f"{g.games:,}", f"{g.games_outside:,}", "; ".join(g.busiest)) for g in found.groups],
    )


def _findings(found: Health) -> list[str]:
    """A check that could not be made must not pass for a clean one."""
    checks = {
        "inflation and deflation": found.drift.points_a_year is not None,
        "rating gaps": found.favourites.actual is not None,
        "juniors": any(each.group == JUNIORS and each.actual is not None for each in found.by_age),
        "separate groups": found.group_count > 0,
    }
    unmade = "; ".join(name for name, is_made in checks.items() if not is_made)
    alarms = [each.text for each in found.alarms] or ["No alarm."]
    return alarms + [f"Not enough games or players to check: {unmade}."] * bool(unmade)


def health_page(found: Health) -> Page:
    by_gap = _scorings(
        "Favourites, by rating gap",
        "If favourites score less than expected, ratings are further apart than strengths are; if more, closer.",
        "Gap",
        [*found.by_gap, found.favourites],
    )
    by_age = _scorings(
        "Age groups, against the other groups",
        "A group that scores more than expected is underrated, and takes points from the others."
        if found.by_age
        else "Not enough games between players of different age groups. `elobook player import` adds birth years.",
        "Age",
        found.by_age,
    )
    return Page(
        titled(found.ledger, f"Health of the {found.speed} ratings"),
        f"Lists {found.first_list} to {found.last_list}, {plural(found.games, 'game')} between rated players.",
        _findings(found),
        [*_pool(found), _flows(found), _drift(found.drift), by_gap, by_age, _groups(found)],
        bool(found.alarms),
    )
