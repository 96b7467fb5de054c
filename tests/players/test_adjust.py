"""Adjusting one rating. Ann and Bo open on 1800, with K 20."""

from tests.prepared import prepared

ADJUST = "player adjust A --rating 2050 --reason 'back from abroad'"


@prepared
def played(club):
    club("game add A B 1-0 --date 2025-12-10")
    club("publish 2026-01")


def test_only_the_coming_list_changes(played):
    played("game add A B 1/2-1/2 --date 2026-01-10")
    assert played.json(ADJUST)["revised"] == []
    played("game add A B 0-1 --date 2026-02-10")
    played("publish 2026-03")

    # The draw is on 1810 and 1790, and moves only Bo: +0.6. The loss is on 2050 and 1791: 20 × 0.82.
    assert [played.ratings(month)["A"] for month in ("2026-01", "2026-02", "2026-03")] == [1810, 2050, 2034]
    assert [played.ratings(month)["B"] for month in ("2026-01", "2026-02", "2026-03")] == [1790, 1791, 1807]
    assert "The rating officer set the rating to 2050: back from abroad" in played("player explain A 2026-02")
    played("verify")


def test_it_counts_towards_the_peak_but_the_rating_that_it_replaces_does_not(played):
    played("game add A B 1-0 --date 2026-01-10")
    played("player adjust A --rating 1700 --reason sandbagged")
    played("player adjust B --rating 2400 --reason titled")
    played("publish 2026-02")
    rows = played.rows()
    assert (rows["A"]["rating"], rows["A"]["peak"]) == ("1700", "1810")
    assert (rows["B"]["peak"], rows["B"]["k"], rows["B"]["games"]) == ("2400", "10", "1")


def test_it_comes_before_the_floor(played):
    assert "now unrated" in played("player adjust A --rating 1300 --reason test")
    played("publish 2026-02")
    assert "A" not in played.ratings()


def test_it_is_replaced_removed_and_corrected(played):
    played(ADJUST)
    assert not played.json(ADJUST)["stored"]
    played("player adjust A --rating 2000 --reason typo")
    played("publish 2026-02")
    assert played.ratings()["A"] == 2000

    assert "--reason" in played.attempt("player adjust A --remove --list 2026-02").err
    played("player adjust A --remove --list 2026-02 --reason 'wrong player'")
    assert played.ratings()["A"] == 1810
    played("verify")


def test_it_follows_a_merge_and_loses_its_reason_in_an_erasure(played):
    played("player adjust C --rating 2050 --reason 'lived in Oslo'")
    played("publish 2026-02")
    played("player merge D C --reason same")
    assert played.ratings()["D"] == 2050
    played("player erase D --yes")
    assert "Oslo" not in played("player explain erased-4 2026-02")
    played("verify")


def test_refusals(played):
    played("player add 'Gil Gannet' --guest --rating 1800")
    assert "needs a reason" in played.refusal("player adjust A --rating 2050")
    assert "not a rating" in played.refusal("player adjust A --rating 20500 --reason x")
    assert "is a guest" in played.refusal("player adjust 'Gil Gannet' --rating 1900 --reason x")
    assert "2026-01 to 2026-02" in played.refusal(f"{ADJUST} --list 2025-12")


def test_editing_a_rating_that_lists_have_used_points_to_it(played):
    refused = played.attempt("player edit A --rating 2050")
    assert "elobook player adjust A --rating 2050" in refused.out + refused.err
