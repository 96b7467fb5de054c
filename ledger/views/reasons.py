"""Why a game did not count, where a rating came from, and why K is what it is, in a player's words."""

from functools import cache

from ledger.dates import Month, month_name
from ledger.messages import Note, Phrase, TakeAction
from ledger.results import Result
from ledger.rules.arithmetic import KLine
from ledger.rules.games import Verdict
from ledger.rules.seats import RatingOrigin
from ledger.rules.settings import Rules
from ledger.views.figures import decimal, term

_DAY_BEFORE = Phrase("rating of the day before")

WAIVABLE = (Verdict.SHORT_TIME, Verdict.SHORT_FIRST_PERIOD)


def why_not_counted(verdict: Verdict, result: Result, rules: Rules, officer_said: str = "") -> Phrase | None:
    if verdict == Verdict.COUNTED:
        return None
    needs = ", ".join(f"{rating}+: {minutes}" for rating, minutes in rules.minimum_minutes)
    reasons = {
        Verdict.POOLED: Phrase("goes towards a first rating"),
        Verdict.OPPONENT_UNRATED: Phrase("the opponent had no rating when the game began"),
        Verdict.GUEST: Phrase("a guest plays on a fixed rating"),
        Verdict.RATING_GAP: Phrase(
            "the ratings differ by {gap} or more and one is above {top} (rapid and blitz rule 7.3.1)",
            gap=rules.gap_points,
            top=rules.gap_above_rating,
        ),
        Verdict.SHORT_FIRST_PERIOD: Phrase(
            "the first period had fewer than {moves} moves (rule 1)", moves=rules.first_period_moves
        ),
        Verdict.SHORT_TIME: Phrase(
            "too little thinking time for these ratings (minutes needed: {needs}; rule 1)", needs=needs
        ),
        Verdict.MATCH_UNRATED: Phrase("a match with an unrated player is not rated (rule 6)"),
        Verdict.UNEQUAL_CLOCKS: Phrase("the players had unequal clocks (rapid and blitz rule 1.2)"),
        Verdict.TOO_FAST: Phrase("games of {minutes} minutes or less are not rated", minutes=rules.blitz_over_minutes),
        Verdict.SPEED_NOT_RATED: Phrase("this ledger keeps no ratings at this speed"),
        Verdict.MATCH_DECIDED: Phrase("the match was already decided (rule 6)"),
        Verdict.LATE: Phrase("reported too late to be rated (rule 9.1)"),
        Verdict.BEFORE_OPENING: Phrase("the opening ratings already hold it"),
        Verdict.EXCLUDED: Phrase("excluded by the rating officer: {reason}", reason=officer_said),
        Verdict.WITHDRAWN: Phrase("the event was withdrawn: {reason}", reason=officer_said),
        Verdict.UNPLAYED: _unplayed(result),
    }
    return reasons[verdict]


def time_waiver(event: int, title: Phrase | str) -> Note:
    """For an event with games that were not rated for their time control."""
    phrase = Phrase(
        "{event}: the rating officer can waive the minimum time, as FIDE does for approved events at 45+30 or 60+30.",
        event=title,
    )
    remedy = TakeAction(Phrase("Waive it, and rate these games"), "event correct", event, waive_time=True)
    return Note("time-can-be-waived", phrase, remedies=[remedy])


def _unplayed(result: Result) -> Phrase:
    if result == Result.NOT_YET:
        return Phrase("no result yet")
    if result in (Result.FULL_BYE, Result.HALF_BYE):
        return Phrase("a bye is not a game (rule 5.1)")
    return Phrase("a forfeit or unplayed game is never rated (rule 5.1)")


@cache
def origin_phrase(origin: int, basis: Month, month: Month) -> Phrase | None:
    """`origin` is a RatingOrigin."""
    return {
        RatingOrigin.BASIS: _on_list(month_name(basis)),
        RatingOrigin.STANDARD: Phrase("standard list {list}", list=month_name(basis)),
        RatingOrigin.PREVIOUS: Phrase("list {list}, rated since the game began", list=month_name(month - 1)),
        RatingOrigin.DAY_BEFORE: _DAY_BEFORE,
        RatingOrigin.STANDARD_DAY_BEFORE: Phrase("standard rating of the day before"),
        RatingOrigin.START: Phrase("starting rating"),
        RatingOrigin.GUEST: Phrase("guest's fixed rating"),
        RatingOrigin.EVENT: Phrase("guest's rating, as reported for this event"),
    }.get(RatingOrigin(origin))


@cache
def _on_list(name: str) -> Phrase:
    return Phrase("list {list}", list=name)


@cache
def usual_origins(basis: str) -> tuple[Phrase | None, ...]:
    """Where most ratings come from, which a table of games says only once."""
    return None, _on_list(basis), _DAY_BEFORE


def why_k(line: KLine, career_games: int, rules: Rules) -> Phrase:
    if rules.k_top == rules.k_junior == rules.k_new == rules.k_other:
        return Phrase("the same for everyone")
    return [
        Phrase("a published rating has reached {peak}", peak=rules.k_top_peak),
        Phrase("a junior who has never reached {peak}", peak=rules.k_junior_peak),
        Phrase("fewer than {needed} career games ({games} so far)", games=career_games, needed=rules.k_new_games),
        Phrase(
            "{needed} or more career games, and a peak under {peak}", needed=rules.k_new_games, peak=rules.k_top_peak
        ),
    ][line]


def how_expected(differences: list[tuple[int, int]], rules: Rules) -> list[Phrase]:
    """From each game's rating difference, as it was and as it was used, to its expected score."""
    steps = [Phrase("The expected score for each difference is read from the table of rule 8.1.2.")]
    if rules.expectation == "logistic":
        steps = [Phrase("The expected score is 1 / (1 + 10^(-difference / {scale})).", scale=rules.logistic_scale)]
    if capped := [abs(used) for whole, used in differences if used != whole]:
        steps.append(Phrase("A difference of more than {cap} counts as {cap} (rule 8.3.1).", cap=max(capped)))
    if rules.cap_exempt_rating and any(0 < rules.cap < abs(used) for _, used in differences):
        values = {"cap": rules.cap, "rating": rules.cap_exempt_rating}
        steps.append(Phrase("The {cap}-point cap does not apply to a player rated {rating} or more.", **values))
    return steps


def k_limited(full: int, games: int, k: int, rules: Rules) -> Phrase:
    values = {"full": full, "games": games, "limit": rules.k_games_limit, "k": k}
    return Phrase(
        "K {full} × {games} games is over {limit}, so K is {limit} / {games}, rounded down: {k} (rule 8.3.3).", **values
    )


def summed(total: float, change: int) -> Phrase:
    values = {"total": decimal(total, signed=True), "change": f"{change:+}"}
    return Phrase("The changes add up to {total}, which is rounded once, to {change} (rule 8.3.4).", **values)


def adjusted(rating: int, lift: int, rules: Rules) -> Phrase:
    terms = []
    if rules.adjust_percent:
        terms.append(f"{rules.adjust_percent}% × ({rules.adjust_below} - {rating})")
    if rules.adjust_points:
        terms.append(term(rules.adjust_points))
    values = {"working": " ".join(terms).removeprefix("+ "), "lift": f"{lift:+}", "rating": rating + lift}
    return Phrase("This list's one-off adjustment is {working}, or {lift} in whole points: {rating}.", **values)


def set_by_officer(rating: int, reason: str) -> Phrase:
    return Phrase("The rating officer set the rating to {rating}: {reason}", rating=rating, reason=reason)


def day_step(day: str, total: float, base: int, change: int) -> Phrase:
    values = {"day": day, "total": decimal(total, signed=True), "change": f"{change:+}", "sum": added(base, change)}
    return Phrase("{day}: {total} rounds to {change}, and {sum}", **values)


def at_the_floor(rules: Rules) -> Phrase:
    if rules.floor_holds:
        return Phrase("The floor holds the rating at {floor}.", floor=rules.floor)
    return Phrase("That is below {floor}, so the player is now unrated (rule 7.2.1).", floor=rules.floor)


def added(base: int, change: int) -> Phrase:
    return Phrase(
        "{base} {sign} {size} = {rating}",
        base=base,
        sign="-" if change < 0 else "+",
        size=abs(change),
        rating=base + change,
    )
