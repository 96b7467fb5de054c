"""`ledger.api`, beyond the examples on its page."""

from dataclasses import is_dataclass
from datetime import date

import pandas as pd
import pytest

from ledger.api import Ledger, LedgerError, NotFound, Refused

MEMBER = pd.DataFrame({"name": ["Nell New"], "rating": [1500]})


@pytest.fixture
def ledger(club):
    with Ledger(club.db) as opened:
        yield opened


def game(**changes):
    return pd.DataFrame([{"date": "2026-01-10", "white": "A", "black": "B", "result": "1-0"} | changes])


def test_frames_as_pandas_makes_them(ledger):
    """Ids in the index, whole numbers turned to floats by a gap, timestamps, and scores as numbers."""
    members = pd.DataFrame({"id": ["007", "7"], "name": ["NA", "霧城 葵"], "rating": [1800, None]}).set_index("id")
    ledger.import_players(members, starting=True)
    times = pd.to_datetime(["2026-01-10 19:30", "2026-01-11 10:00"])
    ledger.import_results(pd.DataFrame({"date": times, "white": ["007", "A"], "black": ["B", "B"], "result": [1, 0.5]}))
    ledger.publish("2026-02")
    best = ledger.rating_list(top=1).iloc[0]
    assert (best["id"], best["name"], best["rating"], best["change"] is pd.NA) == ("007", "NA", 1820, True)


def test_flags_are_keywords(ledger):
    sheet = game(white="Alder, An").drop(columns="date").rename(columns={"result": "how it went"})
    flags = {"columns": {"result": "how it went"}, "match": {"Alder, An": "A"}, "date": date(2026, 1, 10)}
    assert ledger.import_results(sheet, **flags, dry_run=True).games == 1
    assert ledger.games().empty
    ledger.import_results(sheet, **flags, event="Cup", speed="rapid", list="2026-03")
    stored = ledger.games().iloc[0]
    assert list(stored[["event", "white", "speed", "list", "white_score"]]) == ["Cup", "A", "rapid", "2026-03", 1]
    assert ledger.preview("2026-03", "rapid")["rating"].tolist() == [1810, 1790]


def values_in(record):
    if is_dataclass(record):
        record = list(vars(record).values())
    if not isinstance(record, list | tuple):
        return [record]
    return [value for item in record for value in values_in(item)]


def test_what_is_returned_holds_only_plain_values(ledger):
    members = ledger.import_players(pd.DataFrame({"id": ["A"], "name": ["Alder, Ann"], "club": ["Riverside"]}))
    games = ledger.import_results(pd.concat([game(), game(black="C", result="+/-")]))
    publication = ledger.publish("2026-02")
    statement = ledger.explain("A", "2026-02")
    for value in values_in([members, games, publication, ledger.publish("2026-02"), statement]):
        assert value is None or isinstance(value, str | int | float), value
    assert "Riverside" in members.updates[0]
    assert "a forfeit" in statement.workings[0].games[1].reason
    assert "1800 + 10 = 1810" in statement.workings[0].steps
    assert statement.workings[0].games[0].opponent.name == "Birch, Bo"


@pytest.mark.parametrize(
    ("method", "frame"),
    [("import_results", game(white="Alder, An")), ("import_players", pd.DataFrame({"name": ["Alder, An"]}))],
)
def test_a_question_is_among_the_problems_and_takes_an_answer(ledger, method, frame):
    run_import = getattr(ledger, method)
    with pytest.raises(Refused) as refusal:
        run_import(frame)
    (question,) = refusal.value.problems
    assert refusal.value.questions == [question]
    assert ("DataFrame" in question.file, question.line) == (True, 2)
    assert f"answers={{'{question.id}': 'new'}}" in question.message
    assert "--" not in str(refusal.value)
    assert run_import(frame, answers={question.id: "new"}).players_added == 1


def test_a_published_result_changes_only_with_a_reason(ledger):
    ledger.import_results(game(event="Cup", round=1))
    ledger.publish("2026-02")
    with pytest.raises(LedgerError, match="reason"):
        ledger.import_results(game(event="Cup", round=1, result="0-1"), replace=True)
    ledger.import_results(game(event="Cup", round=1, result="0-1"), replace=True, reason="misread")
    assert [ledger.rating_list(original=each)["id"][0] for each in (True, False)] == ["A", "B"]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda ledger: ledger.import_results(game(), date_order="uk"), LedgerError),
        (lambda ledger: ledger.import_results(game(), ratings="guests"), LedgerError),
        (lambda ledger: ledger.import_results(game(), dryrun=True), TypeError),
        (lambda ledger: ledger.import_results("missing.csv"), LedgerError),
        (lambda ledger: ledger.import_results(game(), match_games=1001), LedgerError),
        (lambda ledger: ledger.import_results(game(), starting=True), TypeError),
        (lambda ledger: ledger.import_players(MEMBER, list="own"), LedgerError),
        (lambda ledger: ledger.import_players(MEMBER, list="2024-09", starting=True), TypeError),
        (lambda ledger: ledger.rating_list(top=-1), LedgerError),
        (lambda ledger: ledger.rating_list(under=151), LedgerError),
        (lambda ledger: ledger.preview(best=3), TypeError),
        (lambda ledger: ledger.rating_list("2019-01"), NotFound),
        (lambda ledger: ledger.history("Nobody Atall"), NotFound),
        (lambda ledger: Ledger("elobook.db.missing"), LedgerError),
        (lambda ledger: Ledger.create("elobook.db"), LedgerError),
    ],
)
def test_mistakes_are_refused_and_store_nothing(demo, call, error):
    before = demo("log")
    with pytest.raises(error):
        call(Ledger(demo.db))
    assert demo("log") == before
    assert [each.name for each in demo.folder.iterdir()] == ["elobook.db"]


def test_the_frames_agree_with_the_command_line(demo):
    ledger = Ledger(demo.db)
    listed = ledger.rating_list("2026-06")
    assert dict(zip(listed["id"], listed["rating"], strict=True)) == demo.ratings("2026-06")
    assert ("birth_year" in listed, "birth_year" in ledger.rating_list(birth_years=True)) == (False, True)
    games, events = ledger.games(), ledger.events().set_index("id")
    assert games[games["played"]].groupby("event_id").size().to_dict() == events["games"].to_dict()
    assert ledger.games("2025-09")["event"].unique().tolist() == ["Harbour Invitational"]
    theirs = ledger.player_games("L21")
    assert theirs["opponent_id"].fillna("bye").tolist() == ["L02", "L05", "L17", "bye", "L01", "L02"]
    assert theirs["change"].dropna().tolist() == [-3.1, -4.5, 4.2, -2.9]


def test_a_list_s_frame_opens_another_ledger(demo):
    listed, again = Ledger(demo.db).rating_list(birth_years=True), Ledger.create("again.db")
    again.import_players(listed, list="2026-12")
    kept = ["id", "name", "fide_id", "rating", "k", "peak", "career_games", "inactive"]
    pd.testing.assert_frame_equal(again.rating_list()[kept], listed[kept])


def test_an_empty_ledger_gives_empty_frames_with_their_columns(bare):
    ledger = Ledger.create(bare.db)
    ledger.import_players(pd.DataFrame({"name": ["Ann Alder"]}))
    frames = ledger.games(), ledger.events(), ledger.history("Ann"), ledger.player_games("Ann")
    assert [(frame.empty, "speed" in frame) for frame in frames] == [(True, True)] * 4
