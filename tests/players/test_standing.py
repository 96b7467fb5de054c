"""What an unrated player's page says that they start from is what their first game then uses."""

HEAD = "event,date,white,black,result\n"


def progress(desk, who):
    return {standing["speed"]: standing["progress"] for standing in desk.json("player show", who)["standings"]}


def first_game(desk, who):
    return desk.json("player games", who)[0]


def test_a_starting_rating(club):
    club("player add Elm --id E --rating 1500")
    assert progress(club, "E") == {"standard": "starts from 1500, and is listed once a game counts"}
    club.games(HEAD + "Cup,2026-01-10,E,A,1-0")
    assert first_game(club, "E")["own_rating"] == 1500


def test_a_starting_rating_in_an_empty_ledger(desk):
    desk("player add Elm --id E --rating 1500")
    assert progress(desk, "E") == {"standard": "starts from 1500, and is listed once a game counts"}


def test_the_standard_rating_comes_before_a_starting_rating_in_rapid(club):
    club("player edit A --speed rapid --rating 1500")
    assert progress(club, "A")["rapid"] == "starts from the standard rating, and is listed once a game counts"
    club.games(HEAD + "Cup,2026-01-10,A,B,1-0", "--speed rapid")
    assert first_game(club, "A")["own_rating"] == 1800


def test_a_guest_in_rapid_has_no_rating_in_standard(club):
    club("player add Elm --id E --guest --speed rapid --rating 2000")
    assert progress(club, "E") == {
        "standard": "a guest, with no fixed rating at this speed",
        "rapid": "a guest, on a fixed rating of 2000",
    }
    club.games(HEAD + "Cup,2026-01-10,A,E,1-0")
    assert first_game(club, "A")["opponent_rating"] is None


def test_a_guest_plays_rapid_on_their_standard_rating(club):
    club("player add Elm --id E --guest --rating 2000")
    club.games(HEAD + "Cup,2026-01-10,A,E,1-0", "--speed rapid")
    assert progress(club, "E")["rapid"] == "a guest, on a fixed rating of 2000"
    assert first_game(club, "A")["opponent_rating"] == 2000


def test_under_club_rules_everyone_has_a_rating_to_start_from(blank):
    blank("init --rules club")
    blank("player add Elm --id E")
    assert progress(blank, "E") == {"standard": "listed once a game counts"}


def test_without_one_the_page_counts_the_games(club):
    club("player add Elm --id E")
    club.games(HEAD + "Cup,2026-01-10,E,A,1-0\nCup,2026-01-11,B,E,1-0")
    assert "2 of 5" in progress(club, "E")["standard"]
