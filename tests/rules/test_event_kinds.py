"""What the officer declares about an event: a season, a match or a waiver."""

import pytest

MATCH = """
    event,date,round,white,black,result,time_control
    Final,2026-01-26,1,A,B,1-0,60+0
    Final,2026-01-27,2,B,A,0-1,60+0
    Final,2026-02-02,3,A,B,1-0,60+0
"""


@pytest.mark.parametrize(
    ("flags", "games"),
    [
        ("", [0, 0]),  # An hour is too little at 1800.
        ("--waive-time", [0, 3]),
        ("--waive-time --season", [2, 1]),
        ("--waive-time --match-games 4", [0, 3]),  # 2-0 does not decide a match of four,
        ("--waive-time --match-games 3", [0, 2]),  # but does one of three.
        ("--waive-time --match-games 3 --waive-match", [0, 3]),
    ],
)
def test_the_games_counted_in_february_and_march(bare, flags, games):
    bare("init")
    bare.players("id,name,rating\nA,Ann Alder,1800\nB,Bo Birch,1800")
    bare.games(MATCH, flags)
    assert [each["games"] for each in bare.json("publish 2026-03")["lists"][1:]] == games
