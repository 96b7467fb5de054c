"""Players, their games and their workings, for the terminal."""

from collections.abc import Iterator

from ledger.dates import month_name, parse_month
from ledger.views.figures import decimal, plural, score_text
from ledger.views.records import Alteration, GameLine, HeadToHead, HistoryLine, Profile, Standing, Statement
from ledger.writers.text_table import signed, table
from ledger_cli.output.changes import shift, when

_BARS = "▁▂▃▄▅▆▇█"
_CHART_LISTS = 60


def _chart(history: list[HistoryLine]) -> str:
    """A bar a list, and a gap while unrated."""
    rated = {parse_month(line.list): line.rating for line in history if line.rating}
    months = range(min(rated), max(rated) + 1)[-_CHART_LISTS:]
    ratings = [rated.get(month) for month in months]
    low, high = min(filter(None, ratings)), max(filter(None, ratings))
    bars = "".join(_BARS[(rating - low) * 7 // max(high - low, 1)] if rating else " " for rating in ratings)
    return f"{month_name(months[0])} {bars} {month_name(months[-1])}  (low {low}, high {high})"


def _standing_lines(standing: Standing, history: list[HistoryLine]) -> Iterator[str]:
    speed = standing.speed.capitalize()
    if standing.rating:
        flags = ", provisional" * standing.provisional + ", inactive" * standing.inactive
        yield f"\n{speed}: {standing.rating}{flags}, peak {standing.peak}"
        yield f"  K {standing.k}: {standing.k_reason}"
        last = f"; last counted on list {standing.last_counted}" * bool(standing.last_counted)
        yield f"  {plural(standing.career_games, 'career game')}{last}"
    else:
        yield f"\n{speed}: unrated{f', peak {standing.peak}' * bool(standing.peak)}"
        yield f"  {standing.progress}"
    if len({line.rating for line in history} - {None}) > 1:
        yield f"  {_chart(history)}"
    rows = [
        (line.list, line.rating or "unrated", signed(line.change), line.games, line.k)
        for before, line in zip([None, *history], history, strict=False)
        if not before or line.games or (line.rating, line.k) != (before.rating, before.k)
    ]
    if rows:
        yield table(["List", ">Rating", ">Change", ">Games", ">K"], rows, "  ")


def profile_lines(profile: Profile) -> Iterator[str | None]:
    yield " ".join(filter(None, (profile.title, profile.name, profile.native_name, f"({profile.id})")))
    details = (
        profile.club,
        profile.federation,
        profile.fide_id and f"FIDE id {profile.fide_id}",
        not profile.is_public and "unlisted",
    )
    yield ", ".join(str(each) for each in (*details, profile.list and f"as of list {profile.list}") if each) or None
    for standing in profile.standings:
        yield from _standing_lines(standing, [line for line in profile.history if line.speed == standing.speed])
    if profile.waiting_games:
        yield f"\n{plural(profile.waiting_games, 'game')} waiting for a coming list."
    if profile.revisions:
        revised = ", ".join(sorted({each.list for each in profile.revisions}))
        yield f"\nRevised on {revised}: `elobook player explain` says how."


def _number(value: float | None, is_signed: bool = False) -> str | None:
    return None if value is None else decimal(value, is_signed)


def _difference(line: GameLine) -> str | None:
    if line.difference is None:
        return None
    return f"{line.difference:+}" + f" as {line.capped:+}" * (line.capped != line.difference)


def _note(line: GameLine) -> str | None:
    return f"{'not counted: ' * (line.verdict != 'pooled')}{line.reason}" if line.reason else None


def games_table(games: list[GameLine], with_lists: bool = False) -> str:
    rows = [
        (
            line.game, line.list if with_lists else None, line.speed if with_lists else None,
            line.date if line.has_own_date else f"from {line.date}",
            line.event[:28], line.round, line.colour[:1].upper(),
            line.opponent.name or line.opponent.id if line.opponent else "(bye)",
            line.own_rating, line.opponent_rating, _difference(line),
            score_text(line.score) if line.result != "*" else None,
            _number(line.expected), line.k, _number(line.change, True), _note(line),
        )
        for line in games
    ]  # fmt: skip
    headings = "Game,List,Speed,Date,Event,>Rd,,Opponent,>Own,>Opp,>Diff,>Score,>Expected,>K,>Change,Note"
    return table(headings.split(","), rows, "  ")


def _sources(games: list[GameLine]) -> Iterator[str]:
    """Where the ratings came from: once for each basis list, then each exception."""
    used = [line for line in games if line.verdict in ("counted", "pooled")]
    for basis in dict.fromkeys(line.basis for line in used):
        theirs = [line for line in used if line.basis == basis]
        if any(f"list {basis}" in (str(line.own_source), str(line.opponent_source)) for line in theirs):
            what = "Ratings and K" if any(line.k for line in theirs) else "Ratings"
            events = ", ".join(dict.fromkeys(line.event for line in theirs))
            yield f"  {what} from list {basis}, in force when the games began: {events}."
    exceptions = [(f"Own rating {line.own_rating}", line.own_source, line.basis) for line in used]
    exceptions += [
        (f"{line.opponent.name} {line.opponent_rating}", line.opponent_source, line.basis)
        for line in used
        if line.opponent
    ]
    yield from dict.fromkeys(
        f"  {who}: {source}." for who, source, basis in exceptions if source and str(source) != f"list {basis}"
    )


def _alteration_lines(alterations: list[Alteration]) -> Iterator[str]:
    for each in alterations:
        move = each.move
        parts = [f"rating {shift(move.before, move.after)}"]
        parts += [f"K {shift(move.k_before, move.k_after, '-')}"] * (move.k_before != move.k_after)
        parts += [f"games {shift(move.games_before, move.games_after, '0')}"] * (move.games_before != move.games_after)
        yield f"Revision {each.revision}, {when(each.at)}: {move.speed} {', '.join(parts)}. Reason: {each.reason}"


def statement_lines(statement: Statement) -> Iterator[str]:
    yield f"{statement.name} ({statement.id}), list {statement.list}"
    for working in sorted(statement.workings, key=lambda each: not each.games):
        yield f"\n{working.speed.capitalize()}: {shift(working.before, working.after)}"
        if working.pool:
            yield "  From earlier lists:"
            yield games_table(working.pool, with_lists=True)
            yield "  On this list:"
        if working.games:
            yield games_table(working.games)
        yield from _sources(working.pool + working.games)
        if working.total is not None:
            yield "  Each game's change is K × (score - expected)."
        yield from (f"  {step}" for step in working.steps)
    if statement.revisions or statement.notes:
        yield ""
    yield from _alteration_lines(statement.revisions)
    yield from map(str, statement.notes)
    if others := statement.other_lists:
        yield f"\nOther lists with games: {'..., ' * (len(others) > 12)}{', '.join(others[-12:])}"


def versus_lines(meeting: HeadToHead) -> Iterator[str]:
    score = f"won {meeting.wins}, drew {meeting.draws}, lost {meeting.losses}"
    player, opponent = (f"{each.name} ({each.id})" for each in (meeting.player, meeting.opponent))
    yield f"{player} against {opponent}: {score}"
    yield games_table(meeting.games, with_lists=True) or "They have not met."
