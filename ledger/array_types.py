"""What an array holds. A federation has millions of games, so they are kept in NumPy arrays, not in objects."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Records = NDArray[np.void]
Games = Records  # rules.games.GAME
Entries = Records  # rules.history.ENTRY
GivenRatings = Records  # rules.given.GIVEN
Peaks = Records  # rules.given.PEAK
Adjustments = Records  # rules.given.ADJUSTMENT
EventRatings = Records  # rules.given.EVENT_RATING
PoolGroups = Records  # rules.pools.GROUP
Pairings = Records  # records.PAIRING

Numbers = NDArray[np.integer[Any]]
Positions = Numbers  # In another array.
PlayerNumbers = Numbers
Cards = Numbers
Ratings = Numbers
Days = Numbers
Months = Numbers

Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
