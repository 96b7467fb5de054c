"""The pool's health in words, tables and charts."""

from dataclasses import astuple

from ledger.analysis.calibration import JUNIORS, Drift, Scoring
from ledger.analysis.flows import PoolMonth
from ledger.analysis.groups import BARELY
from ledger.analysis.health import Group, Health
from ledger.analysis.pages import Intervals, Lines, Page, Section, counted, titled
from ledger.analysis.periods import RECENT_LISTS
from ledger.messages import Blank, Phrase, TakeAction

# In the order of the fields of Flows.
_FLOWS = ("Newcomers", "Returned", "Inactive", "Dropped", "Unequal K", "One-sided", "Adjusted", "Floor", "Rounding")


def _points(points: int) -> str | None:
    return f"{points:+,}" if points else None


def _ratings_row(month: PoolMonth) -> tuple[object, ...]:
    return month.list, f"{month.players:,}", month.mean, month.tenth, month.median, month.ninetieth, f"{month.total:,}"


def _pool(health: Health) -> list[Section]:
    months = health.months
    lists = [month.list for month in months]
    first = next(month for month in months if month.players)
    last = months[-1]
    spread = {
        "Highest tenth": [month.ninetieth for month in months],
        "Median": [month.median for month in months],
        "Lowest tenth": [month.tenth for month in months],
    }
    size = Section(
        "Active players",
        f"The pool is everyone who is rated and active: {first.players:,} on {first.list}, "
        f"and {last.players:,} on {last.list}.",
        Lines("Players", lists, {"Players": [month.players for month in months]}, from_zero=True),
    )
    ratings = Section(
        "Their ratings",
        "Eight players in ten are rated between the lowest and the highest tenth. These figures move whenever players "
        "join and leave, so a change in them is not yet inflation or deflation.",
        Lines("Rating", lists, spread),
        ["List", ">Players", ">Mean", ">Lowest tenth", ">Median", ">Highest tenth", ">Total"],
        [_ratings_row(month) for month in months],
    )
    return [size, ratings]


def _flows_row(month: PoolMonth) -> tuple[object, ...]:
    return month.list, *map(_points, astuple(month.flows)), _points(month.change) or "0"


def _flows(health: Health) -> Section:
    months = health.months
    # The players whom a ledger begins with would dwarf everything else in the chart.
    begins_the_pool = months[0].total == months[0].change
    later = months[1:] if begins_the_pool and len(months) > 1 else months
    flows = [astuple(month.flows) for month in later]
    sums = [sum(column) for column in zip(*flows, strict=True)]
    bars = [(name, float(points), None) for name, points in zip(_FLOWS, sums, strict=True) if points]
    return Section(
        "Points in and out",
        "Players bring their points when they join or return, and take them away when they go inactive or drop below "
        "the floor. A game makes or destroys points when the two K differ, or when it counts for one side only. "
        "Each list's figures add up exactly to the change in the pool's total.",
        Intervals(f"Rating points, {later[0].list} to {later[-1].list}", bars) if bars else None,
        ["List", *(f">{name}" for name in _FLOWS), ">Change"],
        [_flows_row(month) for month in months],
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
    for scoring in scorings:
        if scoring.actual is None or scoring.expected is None or scoring.margin is None:
            remark = "not enough players" if scoring.games is None else "not enough games"
            rows.append((scoring.group, scoring.games, None, None, None, remark))
        else:
            surplus = scoring.actual - scoring.expected
            dots.append((scoring.group, surplus, scoring.margin))
            figures = (f"{scoring.expected}%", f"{scoring.actual}%", f"{surplus:+.1f} ± {scoring.margin}")
            remark = "large, and beyond chance" if scoring.alarm else ""
            rows.append((scoring.group, f"{scoring.games:,}", *figures, remark))
    chart = Intervals("Actual less expected score, in percentage points, with 95% intervals", dots) if dots else None
    return Section(heading, meaning, chart, [column, ">Games", ">Expected", ">Actual", ">Difference", ""], rows)


def _ages(by_age: list[Scoring]) -> Section:
    heading = "Age groups, against the other groups"
    if not by_age:
        remedy = TakeAction(Phrase("Add birth years from a member list"), "player import", Blank("FILE"))
        return Section(heading, "Not enough games between players of different age groups.", remedies=[remedy])
    meaning = "A group that scores more than expected is underrated, and takes points from the others."
    return _scorings(heading, meaning, "Age", by_age)


def _group_row(group: Group) -> tuple[str, ...]:
    return f"{group.players:,}", f"{group.games:,}", f"{group.games_outside:,}", "; ".join(group.busiest)


def _groups(health: Health) -> Section:
    heading = "Who meets whom"
    lately = f"On the last {RECENT_LISTS} lists"
    if not health.group_count:
        return Section(heading, f"{lately} there are not enough games to tell.")
    if health.group_count == 1:
        return Section(
            heading, f"{lately} no sizeable group keeps to itself, so ratings can be compared across the pool."
        )
    return Section(
        heading,
        f"{lately}, {health.group_count:,} groups played under {BARELY:.0%} of their games against outsiders. "
        "The same rating may mean a different strength in each: events that mix them put that right.",
        None,
        [">Players", ">Games", ">Against outsiders", "Busiest players"],
        [_group_row(group) for group in health.groups],
    )


def _findings(health: Health) -> list[str]:
    """A check that could not be made must not pass for a clean one."""
    checks = {
        "inflation and deflation": health.drift.points_a_year is not None,
        "rating gaps": health.favourites.actual is not None,
        "juniors": any(scoring.group == JUNIORS and scoring.actual is not None for scoring in health.by_age),
        "separate groups": health.group_count > 0,
    }
    unmade = "; ".join(name for name, is_made in checks.items() if not is_made)
    findings = [alarm.text for alarm in health.alarms] or ["No alarm."]
    if unmade:
        findings.append(f"Not enough games or players to check: {unmade}.")
    return findings


def health_page(health: Health) -> Page:
    by_gap = _scorings(
        "Favourites, by rating gap",
        "If favourites score less than expected, ratings are further apart than strengths are; if more, closer.",
        "Gap",
        [*health.by_gap, health.favourites],
    )
    return Page(
        titled(health.ledger, f"Health of the {health.speed} ratings"),
        f"Lists {health.first_list} to {health.last_list}, {counted(health.games, 'game')} between rated players.",
        _findings(health),
        [*_pool(health), _flows(health), _drift(health.drift), by_gap, _ages(health.by_age), _groups(health)],
        is_warning=bool(health.alarms),
    )
