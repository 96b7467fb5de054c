from ledger.records import Speed
from tests.readers.reading import attempt, dates, games, report


def table(*rows, attributes=""):
    body = "".join("<tr><td>" + row.replace("|", "</td><td>") + "</td></tr>" for row in rows)
    return f"<table {attributes}>{body}</table>"


def test_a_date_and_a_speed_in_running_text_are_questions():
    results = table("White|Black|Result", "Ann|Bo|1-0")
    page = f"<html><h2>Ann wins</h2><p>We met on 7 March 2026 for some blitz.</p>{results}</html>"
    day, speed = attempt(page)[0].problems
    answers = {day.id: "2026-03-07", speed.id: "blitz"}
    assert dates(page, answers=answers) == ("2026-03-07", "2026-03-07")
    assert report(page, answers=answers).pairings["speed"].tolist() == [Speed.BLITZ]


def test_a_players_card():
    details = table("Name|Alder, Ann", "Performance rating|2100", "Rating national|1800", attributes='class="CRs1"')
    rounds = table(
        "Rd.|SNo|Name|Rtg|Pts.|Res.",
        '1|7|Birch, Bo|1700|2|<div class="FarbewT"></div>1',
        '2|3|Cedar, Cy|1900|3|<div class="FarbesT"></div>1',
        '3|1|Dogwood, Di|2000|1|<div class="FarbesT"></div>0K',
        "4|-1|bye|||- 1",
        attributes='class="CRs1"',
    )
    page = f"<html><h2>Winter Cup</h2>{table('Date|2026/03/07')}<h2>Player info</h2>{details}{rounds}</html>"
    assert games(page) == [
        "Alder, Ann 1-0 Birch, Bo",
        "Cedar, Cy 0-1 Alder, Ann",
        "Dogwood, Di +/- Alder, Ann",
        "Alder, Ann bye",
    ]
    assert [player.rating for player in report(page).entrants] == [1800, 1700, 1900, 2000]
    assert report(page).pairings["round"].tolist() == [1, 2, 3, 4]
