"""`ledger.api`: the whole ledger's tables, and corrections."""

from datetime import date

import pandas as pd
import pytest

from ledger.api import Ledger, LedgerError


@pytest.mark.parametrize("rules", [None, "ladder"])
def test_workings_are_each_players_games(demo, rules):
    ledger = Ledger(demo.db)
    if rules:
        demo(f"rules set {rules} --from 2026-01 --reason trial")
    ledger.import_results(pd.DataFrame({"date": ["2020-05-05"], "white": ["L01"], "black": ["L02"], "result": ["1-0"]}))
    ledger.add_player("Vi Visitor", id="G", guest=True, rating=2000)
    ledger.import_results(pd.DataFrame({"date": ["2026-12-05"], "white": ["G"], "black": ["L02"], "result": ["1-0"]}))
    ledger.exclude_game("5.1", reason="a phone rang")
    ledger.withdraw_event(4, reason="never played")
    workings = ledger.workings()
    shared = workings.columns.drop(["id", "name"])
    for player in ("L01", "L02", "L06", "L16", "L21", "G"):
        theirs = workings[workings["id"] == player][shared].sort_values("game", ignore_index=True)
        one_by_one = ledger.player_games(player)[shared].sort_values("game", ignore_index=True)
        assert theirs.to_csv() == one_by_one.to_csv()
    assert {"before_opening", "guest", "excluded", "withdrawn", "unplayed"} <= set(workings["verdict"])
    assert ledger.workings("2026-12").to_csv(index=False) == workings[workings["list"] == "2026-12"].to_csv(index=False)


def test_everybodys_history_and_ratings_are_the_lists(demo):
    ledger = Ledger(demo.db)
    history = ledger.history().query("speed == 'standard'").dropna(subset="rating")
    columns = ["rating", "games", "k", "change"]
    for month in ("2025-03", "2026-01", "2026-06"):
        listed = ledger.rating_list(month).set_index("id")[columns].sort_index()
        assert history[history["list"] == month].set_index("id")[columns].sort_index().to_csv() == listed.to_csv()
    assert ledger.players().set_index("id")["rating"].dropna().to_dict() == demo.ratings()


def test_a_guest_is_corrected_for_one_event_and_made_a_member(demo):
    ledger = Ledger(demo.db)
    ledger.add_player("Vi Visitor", id="G", guest=True, rating=2000)
    demo("game add G L02 1-0 --date 2026-12-05 --event Friendly")
    ledger.edit_player("G", event="Friendly", rating=2100)
    assert ledger.player_games("G")["own_rating"].tolist() == [2100]
    ledger.edit_player("G", member=True)
    assert not ledger.players().set_index("id")["guest"]["G"]


def test_dates_have_one_type_and_a_month_has_many(demo):
    ledger = Ledger(demo.db)
    ledger.edit_player("L01", member_until=pd.Timestamp("2027-08-31"), reason="paid")
    columns = [ledger.games()["date"], ledger.workings()["date"], ledger.player_games("L01")["date"]]
    columns += [ledger.events()["start"], ledger.events()["end"], ledger.players()["member_until"]]
    assert {str(column.dtype) for column in columns} == {"datetime64[s]"}
    assert ledger.players()["member_until"].dropna().tolist() == [pd.Timestamp("2027-08-31")]
    for month in (pd.Period("2026-06"), pd.Period("2026-06-15"), pd.Timestamp("2026-06-30 12:00"), date(2026, 6, 1)):
        assert ledger.rating_list(month).attrs["list"] == "2026-06"


def test_corrections_take_values_from_the_frames(club):
    with Ledger(club.db) as ledger:
        ledger.import_results(
            pd.DataFrame({"date": ["2026-01-10"], "white": ["A"], "black": ["B"], "result": ["1-0"]}), event="Cup"
        )
        ledger.publish("2026-02")
        game = ledger.games().iloc[0]
        ledger.correct_game(game["game"], black="C", date=game["date"], reason="misread")
        ledger.correct_event(game["event_id"], name="Winter Cup", reason="misnamed")
        ledger.adjust("D", 1650.0, reason="abroad")
        ledger.merge_players("C", ledger.add_player("Cyrus Sidar", namesake=True).id)
        assert ledger.workings()[["id", "event", "change"]].values.tolist() == [
            ["A", "Winter Cup", 7.2],
            ["C", "Winter Cup", -7.2],
        ]
        assert ledger.rating_list(coming=True)["rating"].tolist() == [1807, 1800, 1693, 1650]
        assert ledger.players()["id"].tolist() == ["A", "B", "C", "D"]
        assert ledger.verify().ok


ONE_GAME = pd.DataFrame([{"date": date.today(), "white": "L01", "black": "L02", "result": "1-0"}])


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda ledger: ledger.correct_game(5.1, result="0-1", reason="5.10 was meant"), LedgerError),
        (lambda ledger: ledger.correct_game("5.1", result="0-0"), LedgerError),
        (lambda ledger: ledger.correct_game("5.1", winner="L01"), TypeError),
        (lambda ledger: ledger.edit_player("L01", club=float("nan")), LedgerError),
        (lambda ledger: ledger.edit_player("L01", unlisted=float("nan")), LedgerError),
        (lambda ledger: ledger.change_settings(show_birth_years="no"), LedgerError),
        (lambda ledger: ledger.import_results(ONE_GAME, remove_missing="no"), LedgerError),
        (lambda ledger: ledger.rating_list(birth_years="no"), LedgerError),
        (lambda ledger: ledger.players(birth_years="no"), LedgerError),
        (lambda ledger: ledger.adjust("L01", 2000.5, reason="abroad"), LedgerError),
        (lambda ledger: ledger.report(sort="age"), LedgerError),
        (lambda ledger: ledger.report(pd.Period("2026Q1")), LedgerError),
        (lambda ledger: ledger.workings(pd.NaT), LedgerError),
    ],
)
def test_mistakes_are_refused_and_store_nothing(demo, call, error):
    before = demo("log")
    with pytest.raises(error):
        call(Ledger(demo.db))
    assert demo("log") == before


def test_an_empty_ledger_has_empty_tables(bare):
    ledger = Ledger.create(bare.db)
    assert [(len(frame), "id" in frame) for frame in (ledger.players(), ledger.history(), ledger.workings())] == [
        (0, True)
    ] * 3
