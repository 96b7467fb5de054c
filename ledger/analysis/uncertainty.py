"""The standard error of a sum over games, when one player's games are not independent of each other."""

import numpy as np

from ledger.array_types import Floats, PlayerNumbers

Z_95 = 1.96


def standard_error(values: Floats, players: PlayerNumbers) -> float:
    """Of the mean of `values`. `players` is [side, game]; games that share a player may err together."""
    centred = values - values.mean()
    independent = float(centred @ centred)
    by_player = np.bincount(players.ravel(), np.tile(centred, len(players)))
    shared = float(by_player @ by_player) - (len(players) - 1) * independent
    # Ratings correct themselves, which makes `shared` too small at times. Caution takes the larger.
    return float(np.sqrt(max(independent, shared)) / len(values))
