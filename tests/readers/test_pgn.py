from datetime import date

import pytest

from ledger.records import Entrant
from tests.readers.reading import dates, games, refusal, remarks, report, reports


def game(white="Ann", black="Bo", result="1-0", moves="1. e4 e5", **more):
    tags = {"Event": "Open", "Date": "2026.03.07", "White": white, "Black": black, "Result": result} | more
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


TWO = game() + game("Cy", "Di", "1/2-1/2")
TAGS_ONLY = TWO.replace("1. e4 e5 1-0\n\n", "").replace("1. e4 e5 1/2-1/2\n\n", "")


def test_a_game():
    text = game(Round="3.12", WhiteElo="1800", BlackElo="0", WhiteFideId="9900012", BlackTitle="FM", Site="Quay")
    event = report(text + game("Bo", "Cy", TimeControl="40/7200:1800+30"))
    assert event.entrants == [Entrant("Ann", 1, "", 9900012, 0, 1800), Entrant("Bo", 1, title="FM"), Entrant("Cy", 15)]
    assert event.pairings[["round", "seconds", "first_moves"]].tolist() == [(3, 0, 0), (0, 9600, 40)]
    assert (event.name, event.place) == ("Open", "Quay")


@pytest.mark.parametrize(
    "saved",
    [
        TWO.replace("\n", "\r\n").encode("utf-8-sig"),
        TWO.replace("\n\n", "\n"),
        TWO.replace("\n", "\n\n"),
        TWO.replace("\n", " "),
        TWO.replace("]\n", "] \n"),
        TWO.replace("[White", "[WHITE").replace("[Result", "[ result"),
        TWO.replace("1/2-1/2", "½-½"),
        "% exported\n\n" + TWO,
        TWO.replace("e4", "e4 {\n[%clk 1:30:00] }"),
        TWO.replace("e4", 'e4 {see\n\n[White "Ed"]\n[Black "Fi"]\n[Result "0-1"]\n\n0-1}'),
        TWO.replace("e4", 'e4 {the "best" 0-1}'),
        TWO.replace("e4", "e4 ; a { here opens nothing\n"),
        TAGS_ONLY,
        TAGS_ONLY.replace("\n\n", "\n"),
    ],
)
def test_layouts_and_comments_give_the_same_games(saved):
    assert games(saved) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di"]


@pytest.mark.parametrize(
    "broken", ['[Annotator "Ed]', '[Opening "Sicilian"', "[ECO B20]", '[White-Team "Quay"]', '[Source "two\nlines"]']
)
@pytest.mark.parametrize("before", ["[Event", "[Black", "\n1. e4"])
def test_a_broken_tag_that_is_not_read_does_no_harm(broken, before):
    saved = TWO.replace(before, f"{broken}\n{before}")
    assert games(saved) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di"]
    assert "the moves end in 0-1" in refusal(saved.replace("e5 1-0", "e5 0-1"))


def test_quotation_marks_in_a_name():
    assert games(game(r"Ann \"Ace\" Alder", 'Bo "B" Birch')) == ['Ann "Ace" Alder 1-0 Bo "B" Birch']


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (game(moves=""), "Ann 1-0 Bo"),
        (game(moves="", Termination="forfeit"), "Ann +/- Bo"),
        (game(moves="", Termination="Abandoned"), "Ann +/- Bo"),
        (game(moves="{ book } 1. e4 { [%clk 0:03:00] } e5 { gone }", Termination="Abandoned"), "Ann 1-0 Bo"),
        (game(Termination="Time forfeit"), "Ann 1-0 Bo"),
        (game(result="*"), "Ann * Bo"),
        (game(result="0-0", moves=""), "Ann -/- Bo"),
        (game(black="BYE", moves=""), "Ann bye"),
        (game("BYE", "Bo", "0-1", moves=""), "Bo bye"),
        (game(black="", moves=""), "Ann bye"),
        (game("", "Bo", "1/2-1/2", moves="", WhiteFideId="0"), "Bo half bye"),
    ],
)
def test_played_and_unplayed(text, expected):
    assert games(text) == [expected]


def test_a_bye_in_black_s_place_keeps_its_player_s_rating():
    assert report(game("BYE", "Bo", "0-1", moves="", BlackElo="1700")).entrants[0].rating == 1700


def test_dates():
    assert dates(game(Date="????.??.??", UTCDate="2026.03.08")) == ("2026-03-08", "2026-03-08")
    assert dates(game(Date="2026.??.??", EventDate="2026.03.01")) == ("2026-03-01", "2026-03-01")
    assert dates(game(EventDate="2026.03.01")) == ("2026-03-01", "2026-03-07")
    assert "--date" in refusal(game(Date="2026.??.??"))
    assert dates(game(Date="?"), date=date(2026, 1, 2))[0] == "2026-01-02"


def test_several_events_at_several_speeds():
    text = game(TimeControl="5400+30") + game(Event="Blitz", TimeControl="180+2") + game("Cy", TimeControl="5400+30")
    found = [(each.name, each.pairings["seconds"].tolist(), len(each.entrants)) for each in reports(text)]
    assert found == [("Open", [7200, 7200], 3), ("Blitz", [300], 2)]
    assert report(text, event="Festival").name == "Festival"


def test_a_game_pasted_twice_counts_once_but_two_short_draws_are_two_games():
    long = game(moves="1. Nf3 Nf6 2. Ng1 Ng8 " * 6)
    assert games(long + long) == ["Ann 1-0 Bo"]
    assert "copy of the one on line 1" in remarks(long + long)
    assert len(games(game(result="1/2-1/2") * 2)) == 2


def test_variants_among_ordinary_games_are_left_out():
    text = game(Variant="Standard") + game("Cy", Variant="Crazyhouse")
    assert games(text) == ["Ann 1-0 Bo"]
    assert '"Crazyhouse", and was left out' in remarks(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (game() + game().replace("e5 1-0", "e5 0-1"), 'file:9: the Result tag says "1-0", but the moves end in 0-1'),
        (game(moves="1. e4 {oops") + game(moves="1. d4 {fine}"), "file:7: the comment"),
        (TWO.replace('[Black "Di"]\n', ""), "file:9: this game lacks its White or Black tag"),
        (TWO[: TWO.index("Di")], "file:12: "),
        (game(black=""), "lacks a player's name"),
        (game().replace('07"]', "07]"), "is not a whole tag"),
        (game() + '[Annotator "A', "is not a whole tag"),
        (game(result="2-0"), '"2-0" is not a result'),
        (game(TimeControl="90+30"), "--speed"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(text)


def test_a_file_cut_short_in_the_moves():
    assert "cut short" in refusal(TWO.removesuffix(" 1/2-1/2\n\n"))


def test_the_stand_in_of_an_exported_list_is_no_fide_id():
    assert report(game(WhiteFideId="1234567890")).entrants[0].fide_id == 0
