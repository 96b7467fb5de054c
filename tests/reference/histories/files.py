"""The text of the files that the officer imports."""

import csv
import io

from tests.reference.model.facts import SPEEDS

PREFIXES = dict(zip(SPEEDS, ("", "rapid_", "blitz_"), strict=True))
TRF_MARKS = {"1-0": "10", "0-1": "01", "1/2-1/2": "==", "0-0": "00", "1/2-0": "=0", "0-1/2": "0="}
TRF_MARKS |= {"+/-": "+-", "-/+": "-+"}


def table(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def rating_cells(given, speed):
    cells = {
        "rating": given.rating,
        "k": given.k,
        "career_games": given.games,
        "peak": given.peak,
        "last_played": given.last_played,
        "inactive": "yes" if given.inactive else "",
    }
    return {PREFIXES[speed] + column: value for column, value in cells.items()}


def member_list(players, ratings):
    rows = []
    for player in players:
        row = {"id": player.id, "name": player.name, "birth_year": player.born, "guest": "yes" if player.guest else ""}
        for speed in SPEEDS:
            if speed in player.fixed:
                row[PREFIXES[speed] + "rating"] = player.fixed[speed]
            elif (player.id, speed) in ratings:
                row |= rating_cells(ratings[player.id, speed], speed)
        rows.append(row)
    return table(rows)


def game_row(game):
    return {
        "event": game.event.name,
        "date": game.day,
        "round": game.round,
        "white": game.white,
        "black": game.black,
        "result": game.result,
        "time_control": game.clock and game.clock.text,
        "white_rating": game.ratings.get(game.white),
        "black_rating": game.ratings.get(game.black),
    }


def sheet(games, fixtures):
    rows = [game_row(game) for game in games]
    rows += [game_row(game) | {"result": ""} for game in fixtures]
    return table(rows)


def trf(players, games, days):
    field = sorted({who for game in games for who in game.players})
    cells = {}
    ratings = {}
    for game in games:
        white, black = TRF_MARKS[game.result]
        cells[game.white, game.round] = f"{field.index(game.black) + 1:4} w {white}"
        cells[game.black, game.round] = f"{field.index(game.white) + 1:4} b {black}"
        ratings |= game.ratings
    lines = [f"012 {games[0].event.name}", f"042 {days[0]:%Y/%m/%d}", f"052 {days[1]:%Y/%m/%d}"]
    for number, who in enumerate(field, 1):
        name = players[who].name
        own_id = "" if who == name else who
        rounds = "  ".join(cells.get((who, round_), "0000 - Z") for round_ in range(1, games[-1].round + 1))
        lines.append(f"001 {number:4}      {name:33} {ratings.get(who, ''):>4}{own_id:>16}".ljust(91) + rounds)
    return "\n".join(lines)
