"""What an imported K says of a junior, and which corrections revise a list."""

import pytest

from tests.prepared import prepared_file

AGELESS = "id,name,rating,k\nJ,Juniper,1719,20\nN,Nutmeg,1500,40\nT,Teak,2450,"


@prepared_file
def ledger(bare):
    bare("init")
    bare.players(AGELESS)
    bare("publish 2026-02")


def test_a_k_given_with_no_age_says_nothing_of_a_junior(ledger):
    ledger("player edit J --birth-year 2012 --reason late")
    ledger("player edit N --birth-year 2008 --reason late")
    assert ledger.players(AGELESS)["outcome"]["code"] == "nothing-new"
    ledger("publish 2027-01")
    rows = ledger.rows()
    assert (rows["J"]["k"], rows["N"]["k"]) == ("40", "20")  # Nutmeg is 19 now, and not taken for a newcomer.


def test_a_k_given_with_the_age_known_still_does(ledger):
    ledger("player edit J --birth-year 2012 --k 20")
    assert ledger.rows()["J"]["k"] == "20"


def test_the_same_holds_for_a_starting_rating(ledger):
    ledger("player add Sapling --id S --rating 1719 --k 20")
    ledger("player edit S --birth-year 2012")
    ledger.games("date,white,black,result\n2026-02-03,S,J,1-0")
    ledger("publish 2026-03")
    assert ledger.ratings()["S"] == 1739


def test_a_list_that_reads_the_same_is_not_revised(ledger):
    before = ledger("list")
    assert ledger.json("player edit T --k 10")["revised"] == []  # The peak gave that K already.
    assert (ledger("list"), ledger("list --original"), ledger.json("changes")) == (before, before, [])
    assert ledger.json("verify")["ok"]


def test_only_the_lists_on_which_a_hidden_change_shows_are_revised(ledger):
    ledger("publish 2026-12")
    outcome = ledger.players("id,name,rating,last_played\nT,Teak,2450,2025-10-15", "--list 2025-12 --reason dated")
    assert [revised["list"] for revised in outcome["outcome"]["revised"]] == ["2026-11"]
    assert (ledger.rows("2026-11")["T"]["inactive"], ledger.rows("2026-11 --original")["T"]["inactive"]) == ("yes", "")


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_a_birth_year_from_a_past_list_counts_as_known_in_either_order(bare, step):
    bare("init")
    lists = [("id,born,rating\nJ,2012,1500", "--list 2024-01"), ("id,rating,k\nJ,2250,20", "--list 2025-12")]
    for sheet, flags in lists[::step]:
        bare.players(sheet, flags)
    assert bare.rows()["J"]["k"] == "20"
