"""The officer enters players, their old lists, starting ratings and adjustments."""

from dataclasses import replace
from datetime import timedelta

from tests.reference.histories.files import member_list
from tests.reference.model import past_lists
from tests.reference.model.facts import SPEEDS, Given, Player
from tests.reference.model.lists import replay
from tests.reference.model.months import first_day, label, year_of

SURNAMES = "Alder Birch Cypress Dogwood Elm Fuchsia Ginkgo Hawthorn Ivy Juniper Kapok Larch Magnolia Nutmeg Olive Pine"
AGES = (None, None, None, 10, 11, 16, 17, 18, 19, 40, 40)
OLD_PEAKS = (2299, 2300, 2399, 2400)


def new_player(history):
    surname = next(surname for surname in SURNAMES.split() if surname[0] not in history.facts.players)
    age = history.pick(history.by_theme(AGES, ladder=(*AGES, 18, 18, 18, 18)))
    player = Player(surname[0], f"{surname}, Jo", born=age and year_of(history.begin) - age)
    history.facts.players[player.id] = player
    return player


def make_guest(history, player):
    player.guest = True
    for speed in SPEEDS:
        if history.chance(70 if speed == "standard" else 30):
            player.fixed[speed] = history.rating()


def add_players(history, guest_percent):
    """Three members, and some more who may be guests."""
    players = [new_player(history) for _ in range(history.random.randint(5, 12))]
    for player in players[3:]:
        if history.chance(guest_percent):
            make_guest(history, player)
    history.desk("player import --starting", history.desk.file(member_list(players, {}), "players.csv"))


def listed_rating(history, player, month):
    given = history.given(player)
    if month < history.begin and history.chance(20):
        given = replace(given, rating=history.pick(OLD_PEAKS), peak=None)
    if history.chance(25):
        return replace(given, last_played=first_day(month) - timedelta(history.random.randint(1, 420)))
    return replace(given, inactive=history.chance(15))


def load_list(history, month):
    """An opening or a past list. It may bring a new player."""
    players = history.members()
    if history.chance(25):
        players.append(new_player(history))
    percent = history.by_theme(65, pools=50, thresholds=90) if month == history.begin else 45
    ratings = {}
    for player in players:
        for speed in SPEEDS:
            is_needed = player is players[-1] and speed == "standard"
            if is_needed or history.chance(percent if speed == "standard" else 30):
                ratings[player.id, speed] = listed_rating(history, player, month)
    listed = [player for player in players if any((player.id, speed) in ratings for speed in SPEEDS)]
    file = history.desk.file(member_list(listed, ratings), "players.csv")
    history.desk(f"player import --list {label(month)} --reason Archive", file)
    past_lists.load(history.facts, month, ratings)


def last_list(history):
    return replay(history.facts).entries(history.facts.published)


def is_anybody_rated(history):
    return any(entry.rating for entry in last_list(history).values())


def give_starting_rating(history):
    player = history.pick(history.members())
    speed = history.pick(history.speeds)
    if speed in player.starting or last_list(history)[player.id, speed].seen:
        return
    given = history.given(player) if history.chance(50) else Given(history.rating())
    player.starting[speed] = replace(given, since=history.coming())
    values = {"rating": given.rating, "k": given.k, "career-games": given.games, "peak": given.peak}
    flags = " ".join(f"--{name} {value}" for name, value in values.items() if value is not None)
    history.desk(f"player edit {player.id} --speed {speed} {flags}")


def give_birth_year(history):
    """Mostly to somebody who had none, and who turns out to be a junior."""
    unknown = [player for player in history.members() if player.born is None]
    player = history.pick(unknown if unknown and history.chance(80) else history.members())
    player.born = year_of(history.begin) - history.pick((11, 17, 18, 30))
    history.desk(f"player edit {player.id} --birth-year {player.born} --reason Passport")


def adjust(history):
    speed = history.pick(history.speeds)
    player = history.pick(history.members())
    rating = history.pick((history.rating(), history.rating(), 1399, 2300, 2400))
    history.desk(f"player adjust {player.id} --rating {rating} --speed {speed} --reason Returned")
    history.facts.adjustments.setdefault(history.coming(), {})[player.id, speed] = rating
