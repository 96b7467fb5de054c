"""A history from `init` to its last list."""

from tests.reference.histories import events, players
from tests.reference.histories.reports import report
from tests.reference.model import dates
from tests.reference.model.months import label


def rules_file(facts):
    is_ladder = facts.daily and facts.preset == "club"
    lines = [f'preset = "{"ladder" if is_ladder else facts.preset}"']
    if facts.daily and not is_ladder:
        lines.append("daily = true")
    if facts.logistic:
        lines.append('expectation = "logistic"')
    return "\n".join(lines)


def report_month(history, month):
    unfinished = history.unfinished
    history.unfinished = []
    for games in unfinished:
        report(history, games, (), month)
    for _ in range(history.pick(history.by_theme((2, 3, 4), pools=(0, 0, 1), mixed=(0, 1, 2, 3), ladder=(1, 2, 3)))):
        report(history, *events.new_event(history, month), month)


def move_in(history):
    """Enter the players and some old lists, in any order. Gives the months of the past lists that are loaded later."""
    history.desk("init --rules", history.desk.file(rules_file(history.facts), "rules.toml"))
    has_opening = history.chance(85)
    players.add_players(history, guest_percent=15 if has_opening else 40)
    ages = history.random.sample((1, 2, 3, 7, 12, 13, 60, 125), history.pick((0, 1, 2, 3)))
    past = [history.begin - months for months in ages]
    if not has_opening:
        return past
    at_once = history.random.randint(0, len(past))
    months = [history.begin, *past[:at_once]]
    history.random.shuffle(months)
    for month in months:
        players.load_list(history, month)
        if history.facts.opening < history.begin and history.chance(30):
            report_month(history, history.begin + 1)  # The newer list to come holds some of these games.
    return past[at_once:]


def keep_records(history, past):
    """What an officer does now and then, besides importing and publishing."""
    facts = history.facts
    percent = history.by_theme(25, pools=5)
    if history.chance(history.by_theme(4, mixed=40, ladder=40)):
        players.give_starting_rating(history)
    if history.correctable and history.chance(20):
        events.correct(history)
    if history.chance(percent):
        players.give_birth_year(history)
    if facts.published and history.chance(percent):
        players.adjust(history)
    if past and players.is_anybody_rated(history) and past[-1] < facts.first and history.chance(40):
        players.load_list(history, past.pop())


def play(history):
    """Pauses in each month when its games are in, before its list may be published."""
    facts = history.facts
    past = move_in(history)
    players.give_starting_rating(history)
    last = history.begin + history.length
    for month in range(history.begin + 1, last + 1):
        report_month(history, month)
        keep_records(history, past)
        yield month
        is_due = facts.published or any(dates.rating_list(facts, game) <= month for game in dates.waiting(facts))
        if is_due and (history.chance(75) or month == last):
            dates.publish(facts, month)
            history.desk(f"publish {label(month)}")
