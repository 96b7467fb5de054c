import pytest

from tests.readers.reading import NAMED, attempt, dates, games, refusal, report

NAMES = ["Ann Alder", "Bo Birch", "Cy Cedar", "Di Dogwood"]
GAMES = [
    "Ann Alder 1-0 Cy Cedar",
    "Bo Birch 1/2-1/2 Di Dogwood",
    "Ann Alder 1-0 Bo Birch",
    "Cy Cedar +/- Di Dogwood",
]


def chart(rounds, rows):
    lines = [f"{number},{name},{row}" for number, (name, row) in enumerate(zip(NAMES, rows.split("|"), strict=True), 1)]
    return "\n".join([f"No,Name,{rounds}", *lines])


@pytest.mark.parametrize(
    ("rounds", "rows"),
    [
        ("R1,,R2,\n,,Opp,Res,Opp,Res", "3,1,2,1|4,0.5,1,0|1,0,4,+|2,0.5,3,-"),
        ("R1 Opp,R1 Res,R2 Opp,R2 Res", "3,W,2,W|4,D,1,L|1,L,4,+|2,D,3,-"),
        ("R1,,R2,", "3,+,2,+|4,=,1,-|1,-,4,+F|2,=,3,-F"),
        ("1,2", "W 1 3,W 1 2|W ½ 4,B 0 1|B 0 1,W + 4|B ½ 2,B - 3"),
        ("1,2", "W3 1,W2 2|W4 ½,B1 ½|B1 0,W4 X1|B2 ½,B3 F½"),
        ("1,2", "○Cedar,○Birch|△Dogwood,●Alder|●Alder,□Dogwood|△B Birch,■Cy"),
        ("1,2", "3○,2○|4△,1●|1●,4□|2△,3■"),
        ("1,2", "w3+,w2+|w4=,b1-|b1-,w4+d|b2=,b3-d"),
    ],
)
def test_a_round_may_have_its_parts_in_any_order(rounds, rows):
    assert games(chart(rounds, rows), **NAMED) == GAMES


def test_the_rounds_may_stand_above_the_other_headings():
    rows = "W,3,1,W,2,1|W,4,½,B,1,0|B,1,0,W,4,+|B,2,½,B,3,-"
    assert games(",,Round 1,,,Round 2,,,Round 3,,\n" + chart("Col,Opp,Score,Col,Opp,Score", rows), **NAMED) == GAMES


def test_a_second_row_may_have_the_rating_and_the_total_so_far():
    text = """
        #,Name/Rtng/ID,Rd 1,Rd 2
        1,Ann Alder,W 3,W 2
        ,1800 90000011,1.0,2.0
        2,Bo Birch,W 4,B 1
        ,1700 90000012,0.5,0.5
        3,Cy Cedar,B 1,W 4
        ,unr. 90000013,0.0,X1.0
        4,Di Dogwood,B 2,B 3
        ,1500 90000014,0.5,F0.5
    """
    assert games(text, **NAMED) == GAMES
    assert [player.rating for player in report(text, **NAMED).entrants] == [1800, 1700, 0, 1500]


def test_a_name_that_fits_two_players_is_no_opponent():
    text = chart("1,2", "○Cedar,○Birch|△Di,●Alder|●Alder,□Di|△Bo,■Cy")
    assert '"○Birch" is not a round' in refusal(text.replace("Di Dogwood", "Di Birch"), **NAMED)


def test_three_points_for_a_win_need_a_draw_to_show_it():
    grid = "Name,1,2,3,Pts\nAnn,x,3,1\nBo,0,x,3\nCy,1,0,x\nTotal games,,,,3\n"
    assert games(grid, **NAMED) == ["Ann 1-0 Bo", "Ann 1/2-1/2 Cy", "Bo 1-0 Cy"]
    assert '"3" is not a score' in refusal(grid.replace("Cy,1", "Cy,0"), **NAMED)


def test_a_title_may_have_more_than_the_name():
    grid = "Name,1,2\nAnn,x,1\nBo,0,x\n"
    assert dates(f"Winter Cup 7 March 2026\n{grid}") == ("2026-03-07", "2026-03-07")
    assert report(f"Winter Cup - Cross Table\n{grid}", date=NAMED["date"]).name == "Winter Cup"


def test_an_unknown_column_that_looks_like_ratings_is_a_question():
    grid = "Name,Loc,1,2\nAnn,1800,x,1\nBo,1650,0,x\n"
    (question,) = attempt(grid, **NAMED)[0].problems
    assert report(grid, answers={question.id: "rating"}, **NAMED).entrants[0].rating == 1800


def test_two_rounds_headed_above_the_row_with_name():
    text = ",,R1,,R2,\nNo,Name,Opp,Res,Opp,Res\n1,Ann,2,1,3,½\n2,Bo,1,0,4,1\n3,Cy,4,0,1,½\n4,Di,3,1,2,0\n"
    assert sorted(games(text, **NAMED)) == ["Ann 1-0 Bo", "Ann 1/2-1/2 Cy", "Bo 1-0 Di", "Cy 0-1 Di"]
