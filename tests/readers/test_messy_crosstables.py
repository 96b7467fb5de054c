"""Two rounds of three players, in the shapes that pages and pasted text give it."""

import pytest

from tests.readers.reading import NAMED, attempt, dates, games, refusal, report

PLAYERS = "1\tAlder Ann\t2146\t2w1\t3b½\n2\tBirch Bo\t1980\t1b0\t-1\n3\tCedar Cy\t1700\t-1\t1w½\n"
TABLE = "No.\tName\tRtg\t1.Rd\t2.Rd\n" + PLAYERS
MENUS = "Chess-Results.com\nServertime 11.04.2026 09:12:44\nHome\tPictures\tFAQ\nMill Blitz 2025\n"
DETAILS = "Organizer(s)\tHarbour Club\nDate\t2026/03/07 to 2026/03/08\n"
UPLOAD = "Zuletzt aktualisiert am 09.04.2026 18:22:01, Ersteller: Harbour Club\n"


@pytest.mark.parametrize(
    "file",
    [
        pytest.param("Ном.\tИмя\tRtg\t1.Rd\t2.Rd\n" + PLAYERS + "Notes\n", id="a word for number that spells name"),
        pytest.param("No.\tName\tRtg\tRound\t\n\t\t\t1\t2\n" + PLAYERS, id="a header of two rows"),
        pytest.param("Pl\tNom\tRapide\tR 1\tR 2\n" + PLAYERS, id="ratings under a speed"),
        pytest.param(TABLE.replace("-1", "- - 1"), id="a dash for opponent and colour"),
        pytest.param(
            "".join(f"{number}\t{line}\n" for number, line in enumerate(TABLE.splitlines(), 1)),
            id="a spreadsheet's row numbers",
        ),
    ],
)
def test_the_shape_of_the_table_changes_no_game_or_rating(file):
    ratings = {player.name: player.rating for player in report(file, **NAMED).entrants}
    assert ratings == {"Alder Ann": 2146, "Birch Bo": 1980, "Cedar Cy": 1700}
    assert {"Alder Ann 1-0 Birch Bo", "Cedar Cy 1/2-1/2 Alder Ann"} <= set(games(file, **NAMED))
    assert games(file, **NAMED) == games(TABLE, **NAMED)


@pytest.mark.parametrize("below_name", [DETAILS + UPLOAD, UPLOAD + DETAILS])
def test_a_whole_pasted_page_names_its_event(below_name):
    file = MENUS + "Harbour Open 2026\n" + below_name + "Starting rank crosstable\n" + TABLE
    assert report(file).name == "Harbour Open 2026"
    assert report(file).time_control == ""
    assert dates(file) == ("2026-03-07", "2026-03-08")


def test_a_pasted_page_with_no_time_of_upload_leaves_the_name_in_doubt():
    assert "--event" in refusal(MENUS + "Harbour Open 2026\n" + DETAILS + TABLE)


def test_russian_pairings_are_between_names_and_not_start_numbers():
    file = (
        "Bo.\tНом.\tИмя\tРейт\tРезультат\tИмя\tРейт\tНом.\n"
        "1\t1\tAlder Ann\t2146\t1 - 0\tCedar Cy\t1700\t3\n"
        "2\t4\tDogwood Di\t1600\t0 - 1\tBirch Bo\t1980\t2\n"
    )
    page = MENUS + "Harbour Open 2026\n" + UPLOAD + "1. Тур on 2026/03/07 в 10:00\n" + file
    assert games(page) == ["Alder Ann 1-0 Cedar Cy", "Dogwood Di 0-1 Birch Bo"]


def test_a_double_round_robin_with_two_rows_for_each_player():
    text = "No,Name,1,2\n1,Ann,x,1\n,,x,½\n2,Bo,0,x\n,,½,x\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Ann 1/2-1/2 Bo"]


def test_which_of_two_titles_names_the_event_is_a_question():
    text = "Quay Library\nWinter Cup\nName,1,2\nAnn,x,1\nBo,0,x\n"
    (question,) = attempt(text, date=NAMED["date"])[0].problems
    assert report(text, date=NAMED["date"], answers={question.id: "title-2"}).name == "Winter Cup"
    assert report(text.replace("Library", "Chess Club"), date=NAMED["date"]).name == "Winter Cup"


def test_a_grid_whose_rows_and_columns_are_lettered():
    assert games(",,A,B\nA,Ann,,1\nB,Bo,0,\n", **NAMED) == ["Ann 1-0 Bo"]
