"""The calculator gives what the ledger would."""

import random
from contextlib import closing
from datetime import date

import pytest

from ledger import clock
from ledger.store.database import Database
from ledger.web.app import create_app

RESULTS = {"1": "1-0", "0.5": "1/2-1/2", "0": "0-1"}


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2026, 1, 15))


def ask(desk, **query):
    with closing(Database(desk.db)) as database:
        response = create_app(database).test_client().get("/api/calculator", query_string=query)
    assert response.status_code == 200, response.text
    return response.json


def test_a_game_that_is_not_rated_says_why(bare):
    assert bare.json("calc 2700 2000:1 --speed rapid")["rating"] == 2700
    assert "not rated: the ratings differ by 600 or more" in bare("calc 2700 2000:1 --speed rapid")
    assert "not rated: the ratings differ by 600 or more" in bare("calc 2700 2000 --speed rapid")


def test_the_floor_holds(bare):
    bare("init --rules club")
    answer = ask(bare, rating=105, opponent=105, score=0)
    assert answer["rating"] == 100
    assert [prospect["opponent_rating"] for prospect in answer["prospects"]] == [100, 105, 115]


def test_later_rules_wait_for_their_date(bare):
    bare("init")
    bare.players("id,name,rating\nA,Ann Alder,1800")
    bare("rules set --from 2029-01", bare.file("k_other = 30\ncap = 0", "later.toml"))
    assert ask(bare, rating=1500, opponent=2000, score=1)["change"] == 18.4


def test_a_club_s_newcomer_has_a_starting_rating(bare):
    bare("init --rules club")
    assert ask(bare, opponent=[1500, 1500, 1500], score=[1, 1, 1])["rating"] == 1560  # 3 × 40 × 0.5


def test_a_standard_rating_stands_in(bare):
    bare("init")
    bare.players("id,name,rating\nA,Ann Alder,1800\nB,Bo Birch,1700")
    assert ask(bare, rating="A", opponent="B", score=1, speed="rapid")["rating"] == 1807


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("speed", ["standard", "rapid", "blitz"])
@pytest.mark.parametrize("preset", ["fide", "club", "classic"])
def test_it_agrees_with_importing_and_publishing(bare, preset, speed, seed):
    chance = random.Random(f"{preset} {speed} {seed}")
    floor = 1400 if preset == "fide" else 100
    rows = ["id,name,birth_year,rating,rapid_rating,blitz_rating", "N,Nia Newcomer,,,,"]
    for name in ("Alder", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Gorse"):
        rating = chance.choice([floor, 1500, 1900, 2295, 2650]) + chance.randrange(10)
        fast = chance.choice(["", rating + 40])
        rows.append(f"{name[0]},Jo {name},{chance.choice([1980, 2007, 2015])},{rating},{fast},{fast}")
    bare(f"init --rules {preset}")
    bare.players("\n".join(rows))
    player = "A" if seed else "N"
    opponents = chance.choices("BCDEFG", k=[7, 1, 4, 20][seed])
    scores = chance.choices(list(RESULTS), k=len(opponents))

    answer = ask(bare, rating="A" if seed else "", opponent=opponents, score=scores, speed=speed)

    games = ["event,date,round,white,black,result"]
    for number, (opponent, score) in enumerate(zip(opponents, scores, strict=True), 1):
        games.append(f"Cup,2026-01-{1 + number // 2:02},{number},{player},{opponent},{RESULTS[score]}")
    bare.games("\n".join(games), f"--speed {speed}")
    bare("publish 2026-02 --early")
    published = bare.ratings(f"--speed {speed}")
    assert answer["rating"] == published.get(player)
    if len(opponents) == 1:
        prospect = answer["prospects"][list(RESULTS).index(scores[0])]
        assert prospect["opponent_rating"] == published.get(opponents[0])
