"""The officer imports an event's report."""

import json

from tests.reference.histories import files
from tests.reference.histories.events import VISITORS
from tests.reference.histories.players import last_list
from tests.reference.model import dates
from tests.reference.model.facts import SCORES, SPEEDS, Given
from tests.reference.model.months import first_day, label, month_of

AS_IT_STANDS = ("history", "add", "right")


def declarations(game):
    event = game.event
    switches = {"--season": event.season, "--waive-time": event.waive_time, "--waive-match": event.waive_match}
    flags = ["--not-duplicate", *(flag for flag, is_set in switches.items() if is_set)]
    if event.match_games:
        flags.append(f"--match-games {event.match_games}")
    if not game.clock:
        flags.append(f"--speed {event.speed}")
    return flags


def name_a_list(history, games, last_day, month):
    earliest = max(month_of(last_day), history.facts.first or 0) + 1
    named = history.random.randint(earliest, max(earliest, month + 1))
    for game in games:
        game.named = named
    return f"--list {label(named)} --reason Delayed"


def write_ratings(history, games):
    """Most reports rate their guests, anew for each batch of rounds. Some first reports rate members too."""
    member_percent = 60 if not games[0].event.games and history.chance(30) else 0
    ratings = {}
    for who in sorted({who for game in games for who in game.players}):
        if history.chance(65 if history.facts.players[who].guest else member_percent):
            ratings[who] = history.rating()
    for game in games:
        game.ratings = {who: ratings[who] for who in game.players if who in ratings}
    return {who: rating for who, rating in ratings.items() if not history.facts.players[who].guest}


def take_starting_ratings(history, ratings, speed):
    for who, rating in ratings.items():
        if not last_list(history)[who, speed].seen:
            history.facts.players[who].starting.setdefault(speed, Given(rating, since=history.coming()))


def take_first_reports_ratings(history, ratings):
    facts = history.facts
    opening = facts.loaded.get(facts.opening, {})
    for who, rating in ratings.items():
        if who not in history.reported and not any((who, speed) in opening for speed in SPEEDS):
            facts.players[who].reported = Given(rating, since=history.coming())


def import_as_it_stands(desk, file, flags, speed):
    """To every question, the answer is that the file is right."""
    while (done := desk.attempt(f"import {' '.join(flags)} --json", file)).code:
        questions = json.loads(done.out)["questions"]
        assert questions, done.err
        for question in questions:
            choices = [choice["id"] for choice in question["choices"] if choice["id"] in (*AS_IT_STANDS, speed)]
            assert choices, done.err
            answer = f"--answer {question['id']}={choices[0]}"
            assert answer not in flags, done.err
            flags = [*flags, answer]


def choose_ratings(history, games, field):
    """Write ratings beside some names, and give the flags that say what to do with them and with visitors."""
    members_ratings = write_ratings(history, games)
    take_first_reports_ratings(history, members_ratings)
    new_visitors = field & (set(VISITORS) - history.reported)
    history.reported |= field
    if new_visitors or history.chance(15):
        return ["--members-only"]
    if members_ratings and history.facts.fide and history.chance(40):
        take_starting_ratings(history, members_ratings, games[0].event.speed)
        return ["--ratings start"]
    return []


def send(history, games, fixtures, days, flags):
    """A sheet repeats the event's earlier rows. Games with no dates of their own come as a TRF."""
    facts = history.facts
    event = games[0].event
    if games[0].day:
        file = history.desk.file(files.sheet(event.games + games, fixtures), "games.csv")
        import_as_it_stands(history.desk, file, flags, event.speed)
        dates.report(facts, games, [game.day for game in fixtures])
    else:
        file = history.desk.file(files.trf(facts.players, games, days), "games.trf")
        import_as_it_stands(history.desk, file, [*flags, "--ids own"], event.speed)
        dates.report(facts, games, days)
    if facts.published:
        dates.publish(facts, facts.published)  # A named list may be a published one.


def report(history, games, days, month):
    """Import the games that were played before this month's list."""
    event = games[0].event
    played = [game for game in games if game.day is None or game.day < first_day(month)]
    if not any(game.result in SCORES for game in played):
        return
    to_come = games[len(played) :] if event.name else []
    fixtures = to_come if event.fixtures else []
    flags = declarations(played[0])
    if played == games and not event.games and history.chance(15):
        flags.append(name_a_list(history, played, days[1], month))
    flags += choose_ratings(history, played, field={who for game in played + fixtures for who in game.players})
    send(history, played, fixtures, days, flags)
    if to_come:
        history.unfinished.append(to_come)
    if event.name and played[0].day:
        history.correctable[event.name] = event
