"""Seconds that evalica takes to rate a month that is already in memory: the median of five."""

import statistics
import sys
import timeit

import evalica
import pandas as pd

games = pd.read_csv(sys.argv[1])
white, black = games["white"].tolist(), games["black"].tolist()
winners = [(evalica.Winner.Y, evalica.Winner.Draw, evalica.Winner.X)[each] for each in games["half_points"]]
print(statistics.median(timeit.repeat(lambda: evalica.elo(white, black, winners, k=20), number=1, repeat=5)))
