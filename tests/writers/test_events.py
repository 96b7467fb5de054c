"""An event's rating report, and the event as TRF."""

from tests.prepared import prepared_file

GAMES = """
    event,date,round,white,black,result,time_control
    Spring Swiss,2026-01-10,1,A,C,1-0,90+30
    Spring Swiss,2026-01-10,1,D,B,1/2-1/2,90+30
    Spring Swiss,2026-01-10,1,E,bye,1-0,90+30
    Spring Swiss,2026-01-11,2,B,A,0-0,90+30
    Spring Swiss,2026-01-11,2,C,E,0-1,90+30
    Spring Swiss,2026-01-12,3,A,D,+/-,90+30
    Spring Swiss,2026-01-12,3,E,B,0-1,90+30
"""


@prepared_file
def swiss(bare):
    bare("init")
    bare.players("""
        id,name,fide_id,birth_year,sex,federation,title,rating
        A,"Alder, Ann",9900012,1990,F,ENG,WFM,1800
        B,"Birch, Bo",9900021,1961,M,SWE,,1790
        C,"Cédar, Cy",,1985,,,,1700
        D,"Dogwood, Di",,1970,,,,1600
        E,"Elm, Ed",,2014,,,,
    """)
    bare.games(GAMES)


def test_the_report_has_points_performance_and_change(swiss):
    report = swiss.json("event show spring")
    standings = [(row["player"]["id"], row["points"], row["performance"], row["change"]) for row in report["players"]]
    assert standings == [
        ("A", 2, 1745, -3.0),  # 1 of 2 against 1700 and 1790; 20 × (1 - 0.64 - 0.51). The forfeit is no game.
        ("E", 2, 1745, None),
        ("B", 1.5, 1507, -14.8),  # 0.25 is dp -193; 20 × (0.5 - 0.75 - 0.49).
        ("D", 0.5, 1790, 5.0),
        ("C", 0, 1000, -7.2),
    ]
    assert not report["official"]
    swiss("publish 2026-02")
    assert swiss.json("event show 1")["official"]


def test_the_crosstable_and_the_games_that_were_not_rated(swiss):
    lines = [" ".join(line.split()) for line in swiss("event show 1").splitlines()]
    assert "1 A Alder, Ann 1800 5w1 3b0 4w+ 2 1745 -3.0" in lines
    assert "2 E Elm, Ed bye 1 5b1 3w0 2 1745" in lines
    assert "1.6 3 2026-01-12 Alder, Ann Dogwood, Di +/- a forfeit or unplayed game is never rated (rule 5.1)" in lines


def test_a_forfeit_stays_one_in_a_withdrawn_event(swiss):
    swiss("event withdraw 1")
    assert "4w+" in swiss("event show 1")


def player_rows(trf):
    """By the columns of FIDE's specification."""
    return {
        line[14:47].strip(): (
            line[4:8].strip(), line[9], line[10:13], line[48:52].strip(), line[57:68].strip(), line[69:79].strip(),
            line[80:84], [line[at : at + 8].strip() for at in range(91, len(line), 10)],
        )
        for line in trf.splitlines()
        if line.startswith("001")
    }  # fmt: skip


def test_trf_columns(swiss):
    trf = swiss("event show 1 --format trf")
    rows = player_rows(trf)
    assert rows["Alder, Ann"] == ("1", "w", "WFM", "1800", "9900012", "", " 2.0", ["3 w 1", "2 b 0", "4 w +"])
    assert rows["Dogwood, Di"] == ("4", " ", "   ", "1600", "", "", " 0.5", ["2 w =", "0000 - Z", "1 b -"])
    assert rows["Elm, Ed"][3:] == ("", "", "", " 2.0", ["0000 - F", "3 b 1", "2 w 0"])
    head = {line[:3]: line[4:] for line in trf.splitlines()}
    assert [head[code] for code in ("012", "042", "052", "062", "072", "122")] == [
        "Spring Swiss", "2026/01/10", "2026/01/12", "5", "4", "90+30",
    ]  # fmt: skip
    assert head["132"][91 - 4 :] == "26/01/10  26/01/11  26/01/12"


def test_trf_has_birth_years_only_when_asked_for(swiss):
    assert "2014" not in swiss("event show 1 --format trf")
    assert player_rows(swiss("event show 1 --format trf --birth-years"))["Elm, Ed"][5] == "2014/00/00"


def test_an_excluded_game_is_marked_as_not_to_be_rated(swiss):
    swiss("game exclude 1.1 --reason", "a phone rang")
    rows = player_rows(swiss("event show 1 --format trf"))
    assert (rows["Alder, Ann"][-1][0], rows["Cédar, Cy"][-1][0]) == ("3 w W", "1 b L")


def test_trf_rates_the_same_in_another_ledger(swiss):
    swiss("event show 1 --output swiss.trf")
    other = swiss.at(swiss.folder / "other.db")
    other("init")
    other("player import players.csv --list 2025-12")
    assert other.json("import swiss.trf")["players_added"] == 0
    for desk in (swiss, other):
        desk("publish 2026-02")
    assert other.ratings() == swiss.ratings() == {"A": 1797, "B": 1775, "C": 1693, "D": 1605}


def test_games_without_rounds_get_a_column_each_and_names_stay_on_their_line(awkward):
    awkward("game add A4 A3 1-0 --date 2025-12-11 --event Ladder")
    rows = player_rows(awkward("event show Ladder --format trf"))
    assert {name: row[-1] for name, row in rows.items()} == {
        "Line Break": ["2 w 1", "2 b 0"],
        'O"Neil, Åsa': ["1 b 0", "1 w 1"],
    }


def test_an_event_that_is_unknown_or_not_clear(demo):
    assert "See the events: elobook event list" in demo.refusal("event show Olympiad")
    assert "fits several events" in demo.refusal("event show Easter")
