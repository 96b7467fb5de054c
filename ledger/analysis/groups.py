"""Groups of players who never or barely meet the rest."""

import numpy as np
from graspologic_native import leiden_csr
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from ledger.array_types import Floats, Mask, Numbers, Positions

BARELY = 0.05  # The share of a group's games that are against outsiders.


def meetings(pairs: Positions, size: int) -> csr_matrix:
    """How often each two met. `pairs` is [colour, game]."""
    return csr_matrix((np.ones(pairs.size), (pairs.ravel(), pairs[::-1].ravel())), (size, size))


def connected(pairs: Positions, size: int) -> Numbers:
    """A label for each player, shared by all whom a chain of games links."""
    links = csr_matrix((np.ones(pairs.shape[1], bool), tuple(pairs)), (size, size))
    labels: Numbers = connected_components(links, directed=False)[1]
    return labels


def means(labels: Numbers, values: Floats, counts: Mask) -> Floats:
    """By player: the mean of `values` over those of their group who count, or 0 if none does."""
    totals = np.bincount(labels, np.where(counts, values, 0))
    by_group: Floats = totals / np.maximum(np.bincount(labels, counts), 1)
    return by_group[labels]


def circles(met: csr_matrix) -> Numbers:
    """A label for each player, shared by those who meet each other more than they meet the rest."""
    _, by_player = leiden_csr(met.indptr.astype(np.int64), met.indices.astype(np.int32), met.data, met.shape[0], seed=0)
    return np.array([by_player[player] for player in range(met.shape[0])])


def game_counts(pairs: Positions, labels: Numbers) -> tuple[Numbers, Numbers]:
    """By label: the group's games, and those of them against outsiders."""
    sides = labels.take(pairs)
    size = int(labels.max()) + 1
    outside = np.bincount(sides[:, sides[0] != sides[1]].ravel(), minlength=size)
    # A game within the group has two of its sides, and one against an outsider has one.
    games = (np.bincount(sides.ravel(), minlength=size) + outside) // 2
    return games, outside


def secluded(pairs: Positions, size: int) -> Numbers:
    """A label for each player, such that every group barely meets the others.

    The Leiden method finds circles even in a pool that mixes well. So each that plays outside often enough joins
    the circle that it meets most, until none is left to join.
    """
    labels = circles(meetings(pairs, size))
    while True:
        games, outside = game_counts(pairs, labels)
        mixing = np.flatnonzero((outside > 0) & (outside >= BARELY * games))
        if not len(mixing):
            return labels
        sides = labels.take(pairs)
        between = meetings(sides[:, sides[0] != sides[1]], len(games))
        partner = np.asarray(between[mixing].argmax(axis=1)).ravel()
        labels = connected(np.stack([mixing, partner]), len(games)).take(labels)
