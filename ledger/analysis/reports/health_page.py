"""The pool's health in words, tables and charts."""

from dataclasses import astuple

from ledger.analysis.calibration import JUNIORS, Drift, Scoring, group_name
from ledger.analysis.flows import PoolMonth
from ledger.analysis.groups import BARELY
from ledger.analysis.health import Group, Health
from ledger.analysis.periods import RECENT_LISTS
from ledger.analysis.reports.pages import Intervals, Lines, Page, Section, titled
from ledger.language import current_language
from ledger.messages import SEMICOLON, Blank, Phrase, Plural, Series, TakeAction
from ledger.records import Speed
from ledger.writers.text_table import right

# In the order of the fields of Flows.
_FLOWS = (
    Phrase("Newcomers"),
    Phrase("Came back"),
    Phrase("Inactive"),
    Phrase("Dropped"),
    Phrase("Unequal K"),
    Phrase("One-sided"),
    Phrase("Adjusted"),
    Phrase("Floor"),
    Phrase("Rounding"),
)
_LIST = Phrase("List")
_PLAYERS = Phrase("Players")
_GAMES = Phrase("Games")
_LOWEST = Phrase("Lowest tenth")
_MEDIAN = Phrase("Median")
_HIGHEST = Phrase("Highest tenth")


def _right(*headings: Phrase) -> list[str]:
    return list(map(right, headings))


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
        str(_HIGHEST): [month.ninetieth for month in months],
        str(_MEDIAN): [month.median for month in months],
        str(_LOWEST): [month.tenth for month in months],
    }
    size = Section(
        Phrase("Active players"),
        Phrase(
            "The pool is everyone who is rated and active: {then:,} on {first}, and {now:,} on {last}.",
            then=first.players,
            first=first.list,
            now=last.players,
            last=last.list,
        ),
        Lines(str(_PLAYERS), lists, {str(_PLAYERS): [month.players for month in months]}, from_zero=True),
    )
    ratings = Section(
        Phrase("Their ratings"),
        Phrase(
            "Eight players in ten are rated between the lowest and the highest tenth. These figures move whenever "
            "players join and leave, so a change in them is not yet inflation or deflation."
        ),
        Lines(str(Phrase("Rating")), lists, spread),
        [str(_LIST), *_right(_PLAYERS, Phrase("Mean"), _LOWEST, _MEDIAN, _HIGHEST, Phrase("Total"))],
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
    bars = [(str(name), float(points), None) for name, points in zip(_FLOWS, sums, strict=True) if points]
    axis = Phrase("Rating points, {first} to {last}", first=later[0].list, last=later[-1].list)
    return Section(
        Phrase("Points in and out"),
        Phrase(
            "Players bring their points when they join or return, and take them away when they go inactive or drop "
            "below the floor. A game makes or destroys points when the two K differ, or when it counts for one side "
            "only. Each list's figures add up exactly to the change in the pool's total."
        ),
        Intervals(str(axis), bars) if bars else None,
        [str(_LIST), *_right(*_FLOWS, Phrase("Change"))],
        [_flows_row(month) for month in months],
    )


def _drift(drift: Drift) -> Section:
    heading = Phrase("Inflation and deflation")
    if drift.points_a_year is None:
        meaning = Phrase(
            "Not enough games between established adults and juniors or newcomers to tell. "
            "A player with no birth year is taken as an adult."
        )
        return Section(heading, meaning)
    verdict = Phrase("This is too small or too unsure for an alarm.")
    if drift.alarm:
        verdict = Phrase("This is large, and beyond chance.")
    meaning = Phrase(
        "Established adults' ratings move by {points:+.1f} ± {margin} points a year. As a group their strength is "
        "steady, so a clear loss is deflation and a clear gain is inflation. {verdict}",
        points=drift.points_a_year,
        margin=drift.margin,
        verdict=verdict,
    )
    return Section(heading, meaning)


def _scorings(heading: Phrase, meaning: Phrase, column: Phrase, scorings: list[Scoring]) -> Section:
    rows: list[tuple[object, ...]] = []
    dots = []
    for scoring in scorings:
        if scoring.actual is None or scoring.expected is None or scoring.margin is None:
            lack = Phrase("not enough players") if scoring.games is None else Phrase("not enough games")
            rows.append((group_name(scoring), scoring.games, None, None, None, str(lack)))
        else:
            surplus = scoring.actual - scoring.expected
            dots.append((group_name(scoring), surplus, scoring.margin))
            figures = (f"{scoring.expected}%", f"{scoring.actual}%", f"{surplus:+.1f} ± {scoring.margin}")
            remark = str(Phrase("large, and beyond chance")) if scoring.alarm else ""
            rows.append((group_name(scoring), f"{scoring.games:,}", *figures, remark))
    axis = Phrase("Actual less expected score, in percentage points, with 95% intervals")
    headings = [str(column), *_right(_GAMES, Phrase("Expected"), Phrase("Actual"), Phrase("Difference")), ""]
    return Section(heading, meaning, Intervals(str(axis), dots) if dots else None, headings, rows)


def _ages(by_age: list[Scoring]) -> Section:
    heading = Phrase("Age groups, against the other groups")
    if not by_age:
        remedy = TakeAction(Phrase("Add birth years from a member list"), "player import", Blank("FILE"))
        return Section(heading, Phrase("Not enough games between players of different age groups."), remedies=[remedy])
    meaning = Phrase("A group that scores more than expected is underrated, and takes points from the others.")
    return _scorings(heading, meaning, Phrase("Age"), by_age)


def _group_row(group: Group) -> tuple[str, ...]:
    return f"{group.players:,}", f"{group.games:,}", f"{group.games_outside:,}", "; ".join(group.busiest)


def _groups(health: Health) -> Section:
    heading = Phrase("Who meets whom")
    if not health.group_count:
        meaning = Phrase("On the last {lists} lists there are not enough games to tell.", lists=RECENT_LISTS)
        return Section(heading, meaning)
    if health.group_count == 1:
        meaning = Phrase(
            "On the last {lists} lists no sizeable group keeps to itself, so ratings can be compared across the pool.",
            lists=RECENT_LISTS,
        )
        return Section(heading, meaning)
    meaning = Phrase(
        "On the last {lists} lists, {count:,} groups played under {share:.0%} of their games against outsiders. "
        "The same rating may mean a different strength in each: events that mix them put that right.",
        lists=RECENT_LISTS,
        count=health.group_count,
        share=BARELY,
    )
    headings = [*_right(_PLAYERS, _GAMES, Phrase("Against outsiders")), str(Phrase("Busiest players"))]
    return Section(heading, meaning, None, headings, [_group_row(group) for group in health.groups])


def _findings(health: Health) -> list[str]:
    """A check that could not be made must not pass for a clean one."""
    checks = {
        Phrase("inflation and deflation"): health.drift.points_a_year is not None,
        Phrase("rating gaps"): health.favourites.actual is not None,
        Phrase("juniors"): any(scoring.group == JUNIORS and scoring.actual is not None for scoring in health.by_age),
        Phrase("separate groups"): health.group_count > 0,
    }
    unmade = [name for name, is_made in checks.items() if not is_made]
    findings = [alarm.text for alarm in health.alarms] or [str(Phrase("No alarm."))]
    if unmade:
        lack = Phrase("Not enough games or players to check: {checks}.", checks=Series(unmade, SEMICOLON))
        findings.append(str(lack))
    return findings


def health_page(health: Health) -> Page:
    by_gap = _scorings(
        Phrase("Favourites, by rating gap"),
        Phrase(
            "If favourites score less than expected, ratings are further apart than strengths are; if more, closer."
        ),
        Phrase("Gap"),
        [*health.by_gap, health.favourites],
    )
    title = Phrase("Health of the {speed} ratings", speed=Speed.named(health.speed).phrase)
    scope = Plural(
        "Lists {first} to {last}, {count:,} game between rated players.",
        "Lists {first} to {last}, {count:,} games between rated players.",
        count=health.games,
        first=health.first_list,
        last=health.last_list,
    )
    return Page(
        titled(health.ledger, str(title)),
        str(scope),
        _findings(health),
        [*_pool(health), _flows(health), _drift(health.drift), by_gap, _ages(health.by_age), _groups(health)],
        is_warning=bool(health.alarms),
        language=current_language(),
    )
