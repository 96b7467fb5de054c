"""What an import taught the ledger about its players can be taken back."""

from ledger.records import Entrant
from ledger.store.people.players import RETIRED, Player
from tests.identity.files import game
from tests.identity.rolls import crosstable, sheet


def knowledge(desk):
    tables = ("name_keys", "recognitions", "players WHERE erased_from = 0")
    return [sorted(desk.sql(f"SELECT * FROM {table}")) for table in tables]


def test_aliases_answers_and_details_go(people, club):
    before = knowledge(club)
    roll = sheet(("Ann Adler", Entrant("Cy Cedar", fide_id=9900077)), ("Bó Birch", "Eva Elm"), ("Di Dogwod", "Eva Elm"))
    result = people.identify(
        roll, match={"Ann Adler": "A"}, new=("Di Dogwod",), prepare=lambda register: register.rename(4, "Rowan, Di")
    )
    assert (people.player(3).fide_id, people.player(4).name) == (9900077, "Rowan, Di")
    assert people.identify(sheet(("Di Dogwood", "Ann Adler"))).numbers == {"Di Dogwood": 4, "Ann Adler": 1}

    assert people.take_back(result) == []
    assert knowledge(club) == before
    assert people.player(5) == Player(5, "undone-5", "", unlisted=True, erased_from=RETIRED)
    assert people.identify(sheet(("Eva Elm", "Ann Alder"))).numbers["Eva Elm"] == 7


def test_a_replaced_answer_comes_back(people):
    one, other = people.add(Entrant("John Smith", id="J1"), Entrant("John Smith", id="J2"))
    report = crosstable(["John Smith", "Yu Yew"])
    people.identify(report, match={"John Smith": "J1"})
    result = people.identify(report, match={"John Smith": "J2"})
    assert people.identify(report).numbers["John Smith"] == other
    people.take_back(result)
    assert people.identify(report).numbers["John Smith"] == one


def test_a_detail_that_was_changed_again_stays(people, club):
    result = people.identify(sheet((Entrant("Cy Cedar", fide_id=9900077), "Ann Alder")))
    club("player edit C --fide-id 9900078")
    people.take_back(result)
    assert people.player(3).fide_id == 9900078


def test_an_erased_player_gets_no_name_back(people, club):
    result = people.identify(sheet(("Cy Cedar", "Ann Alder")), prepare=lambda register: register.rename(3, "Rowan, Cy"))
    club("player erase C --yes")
    before = people.player(3)
    people.take_back(result)
    assert people.player(3) == before


def test_new_players_whom_something_refers_to_stay(people, club):
    result = people.identify(crosstable(["Eva Elm", "Flo Fir", "Gus Gum", "Hal Hazel", "Ida Ironwood", "Jo Juniper"]))
    club.games(game("Eva Elm"))
    club.players("name,rating\nFlo Fir,1500", "--starting")
    club("player merge A 'Gus Gum'")
    club("player edit 'Hal Hazel' --club North")
    (note,) = people.take_back(result)
    assert str(note).endswith("Eva Elm (EB5); Flo Fir (EB6); Gus Gum (EB7); Hal Hazel (EB8)")
    assert [people.player(number).erased_from for number in result.new] == [0, 0, 0, 0, RETIRED, RETIRED]
    assert club.json("verify")["ok"]
