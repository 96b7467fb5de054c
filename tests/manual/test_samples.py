"""What the samples' README says happens to whom, row for row."""

import re

import pytest

from tests.manual.pages import page

# Words from the player's working. One that begins with ! must not be there.
STORIES = {
    "L01 2025-02": ["+725 as +400", "-2.50, which is rounded once, to -3"],
    "L01 2025-11": ["cap does not apply", "2657 + 0 = 2657"],
    "L02 2025-02": ["2392 -> 2408", "K on this list is 10"],
    "L02 2025-11": ["2408 -> 2399", "K on this list is 10"],
    "L04 2025-07": ["Rapid: unrated -> ", "starts from 1891 (standard list 2025-06)"],
    "L04 2026-01": ["0.66 40 -26.40", "No game counted on this list. K on this list is 20", "!junior"],
    "L05 2025-06": ["2285 -> 2313", "K on this list is 20"],
    "L07 2025-10": ["K 40 × 20 games is over 700, so K is 700 / 20, rounded down: 35"],
    "L07 2026-11": [" 40 -", "K on this list is 20: 30 or more career games"],
    "L10 2024-09": ["K on this list is 20"],
    "L21 2025-02": ["starts from 2250 (starting rating)", "K on this list is 10"],
    "G01 2026-05": ["a guest plays on a fixed rating"],
    "L15 2025-05": ["unrated -> 1779", "5 of 5 games"],
    "L15 2025-06": ["Own rating 1779: list 2025-05, rated since the game began"],
    "L16 2025-06": ["disregarded: played before the first event with a score"],
    "L16 2025-08": ["5 of 5 games", "!Beginners Day"],
    "L17 2025-09": ["rounds to 2401", "unrated -> 2200"],
    "L18 2025-08": ["7 games against rated opponents", "stays unrated and the games carry on"],
    "L19 2026-10": ["3 of 5 games against rated opponents; 1 point"],
    "L20 2026-12": ["3 of 5 games", "the last 26 lists", "Other lists with games: 2024-10"],
    "L06 2025-03": ["1408 -> unrated"],
    "L06 2026-06": ["unrated -> 1629"],
    "L08 2026-03": ["Inactive until a game counts"],
    "L08 2026-08": ["1772 -> ", "!Inactive"],
    "L09 2024-09": ["Inactive until a game counts"],
    "L14 2026-04": ["2026-03-29 Easter Weekend A"],
    "L10 2026-05": ["2026-03-29 Easter Weekend B", "list 2026-03, in force when the games began: Easter Weekend B"],
    "L11 2026-03": ["list 2026-02, in force when the games began: Winter League", "!2026-01-15"],
    "L03 2026-02": ["list 2025-11, in force when the games began: Pier Cup"],
    "L04 2026-02": ["Lighthouse Cup", "reported too late"],
    "L08 2025-03": ["a forfeit"],
    "L21 2026-12": ["a bye is not a game"],
    "L01 2025-07": ["differ by 600 or more"],
    "L11 2025-12": ["too little thinking time", "already decided"],
    "L10 2025-12": ["Hour Glass 2 B Estrevan, Nuno 1719 1635 +84 0 0.62 20 -12.40"],
    "L03 2026-01": ["3 minutes or less"],
    "L08 2026-12": ["first period had fewer than 30 moves"],
    "L07 2026-12": ["unequal clocks"],
    "L13 2026-12": ["a match with an unrated player"],
}


def test_every_row_of_the_readme_is_tested():
    rows = re.findall(r"^\| (\w\d\d) \| (\S+) \|", page("sample_data/README.md"), re.MULTILINE)
    assert list(map(" ".join, rows)) == list(STORIES)


@pytest.mark.parametrize("story", STORIES)
def test_it_happens(demo, story):
    working = " ".join(demo(f"player explain {story}").split())
    assert [words for words in STORIES[story] if (words.lstrip("!") in working) == words.startswith("!")] == []


def test_the_chart_has_a_place_for_each_list(demo):
    assert f"2024-09 {'▁' * 6}{' ' * 15}{'█' * 7} 2026-12" in demo("player show L06")


def test_head_to_head_leaves_a_forfeit_out_of_the_score(demo):
    met = demo.json("player versus L10 L08")
    assert (len(met["games"]), met["wins"], met["draws"], met["losses"]) == (1, 0, 0, 0)
    assert "won 4, drew 3, lost 3" in demo("player versus L03 L11")


def test_the_demo_shows_a_list_and_a_player_and_never_overwrites(bare):
    shown = bare("demo here")
    assert all(each in shown for each in ("Standard list 2026-12", "Lindqvarn, Priya (L07)", "player explain L07"))
    assert "no differences" in bare.at("here/elobook.db")("verify")
    done = bare.attempt("demo here")
    assert (done.code, "left as it is" in done.err) == (1, True)
