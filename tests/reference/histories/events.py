"""Events are played, and later corrected."""

from datetime import timedelta

from tests.reference.model.facts import SCORES, Clock, Event, Game, Player
from tests.reference.model.months import first_day

KINDS = ("short",) * 5 + ("long", "season", "casual", "match", "undated")
RESULTS = ("1-0", "0-1", "1/2-1/2") * 8 + ("0-0", "1/2-0", "0-1/2", "+/-", "-/+")
VISITORS = ("Quince, Kim", "Rowan, Lee", "Sumac, Max")  # They have no id, and come only with reports.
UNEQUAL = Clock("White 5 min, Black 4 min", 4, equal=False)
CLOCKS = {
    "standard": (
        Clock("90+30", 120),
        Clock("89+30", 119),
        Clock("60+30", 90),
        Clock("59+30", 89),
        Clock("30+30", 60),
        Clock("40/90, 30", 120, 40),
        Clock("30/60, 30", 90, 30),
        Clock("20/60, 60", 120, 20),
    ),
    "rapid": (Clock("15+10", 25), Clock("10+1", 11), Clock("59+0", 59)),
    "blitz": (Clock("3+2", 5), Clock("10+0", 10), Clock("5+5", 10), Clock("3+0", 3), Clock("2+1", 3), UNEQUAL),
}


def round_days(history, kind, month):
    """Mostly in the month before this list, but some are months late, and some run into the future."""
    pick = history.pick
    span = pick((0, 0, 1, 2, 5, 9, 28, 29) if kind in ("short", "match") else (10, 29, 30, 31, 45, 80))
    months_late = pick((0,) * 8 + (1, 1, 2, 3, 4))
    end = first_day(month - months_late) - timedelta(pick((1, 2, 3, 3, 4, 10, 20, 27, 30)))
    if kind != "undated" and history.chance(25):
        end += timedelta(span)
    many = (1, 2, 3, 5, 5, 7, 9, 19, 36)
    rounds = pick(history.by_theme((1, 2, 3, 5), pools=(1, 1, 2), mixed=many, ladder=many))
    days = sorted(end - timedelta(history.random.randint(0, span)) for _ in range(rounds))
    days[0] = end - timedelta(span)
    days[-1] = end
    return days


def choose_field(history, size):
    """In an event abroad, up to half of the players are visitors."""
    players = history.facts.players
    field = history.random.sample([who for who in players if who not in VISITORS], size)
    if history.chance(25):
        for place, name in enumerate(history.random.sample(VISITORS, size // 2)):
            players.setdefault(name, Player(name, name, guest=True))
            field[place] = name
    return field


def choose_result(history, white, black, loser):
    if loser in (white, black):
        return "0-1" if white == loser else "1-0"
    return history.pick(RESULTS)


def new_event(history, month):
    """Its games, and its first and last day."""
    history.events += 1
    kind = history.pick(history.by_theme(KINDS, ladder=(*KINDS, "undated", "casual")))
    name = "" if kind == "casual" else f"Cup {history.events}"
    event = Event(name, history.pick(history.speeds), season=kind == "season", fixtures=history.chance(40))
    is_timed = kind != "undated" and history.chance(history.by_theme(0, thresholds=70, mixed=40, ladder=20))
    clock = history.pick(CLOCKS[event.speed]) if is_timed else None
    event.waive_time = bool(clock and name) and history.chance(20)
    days = round_days(history, kind, month)
    if kind == "match":
        event.match_games = len(days)
        event.waive_match = history.chance(25)
    field = choose_field(history, 2 if kind == "match" else history.pick((2, 3, 4, 5)))
    loser = history.pick(field) if history.chance(35) else None
    games = []
    for number, day in enumerate(days, 1):
        history.random.shuffle(field)
        for white, black in zip(field[::2], field[1::2], strict=False):
            result = choose_result(history, white, black, loser)
            games.append(Game(event, None if kind == "undated" else day, number, white, black, result, clock))
    return games, (days[0], days[-1])


def game_number(desk, game):
    crosstable = desk.json("event show", game.event.name)["players"]
    white = next(row for row in crosstable if game.white in (row["player"]["id"], row["player"]["name"]))
    return next(cell["game"] for cell in white["games"] if cell["round"] == game.round)


def correct(history):
    """Withdraw an event, exclude a game or change a result."""
    desk = history.desk
    event = history.pick(list(history.correctable.values()))
    game = history.pick(event.games)
    if game.excluded or event.withdrawn or any(games[0].event is event for games in history.unfinished):
        return
    number = game_number(desk, game)
    if history.chance(15):
        event.withdrawn = True
        desk("event withdraw --reason Appeal", event.name)
    elif game.result in SCORES and history.chance(50):
        game.excluded = True
        desk(f"game exclude {number} --reason Appeal")
    else:
        game.result = history.pick([result for result in SCORES if result != game.result])
        desk(f"game correct {number} --result {game.result} --reason Appeal")
