"""Reads a month's games and rates them in memory. It stores nothing."""

import csv
import sys
from pathlib import Path

from elote import EloCompetitor

players: dict[str, EloCompetitor] = {}


def player(who: str, rating: str) -> EloCompetitor:
    if who not in players:
        players[who] = EloCompetitor(int(rating), 20)
    return players[who]


with Path(sys.argv[1]).open(newline="") as file:
    rows = csv.reader(file)
    next(rows)
    for one, other, one_rating, other_rating, half_points in rows:
        white, black = player(one, one_rating), player(other, other_rating)
        if half_points == "2":
            white.beat(black)
        elif half_points == "1":
            white.tied(black)
        else:
            black.beat(white)
