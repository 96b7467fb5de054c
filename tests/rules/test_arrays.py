"""The quick set operations give what Python's own sets do."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ledger.rules.arrays import is_among

NUMBERS = st.lists(st.integers(-3, 20)) | st.lists(st.integers(0, 20)) | st.lists(st.integers(-(2**63), 2**63 - 1))


@given(NUMBERS, NUMBERS)
def test_is_among(keys, others):
    others += keys[::3]
    answer = is_among(np.array(keys, np.int64), np.array(sorted(others), np.int64))
    assert answer.tolist() == [key in others for key in keys]
