"""Searching for players."""

from ledger.services.players.search import search
from ledger.store.database import Database


def test_unlisted_namesakes_do_not_crowd_a_player_out_of_a_public_search(bare):
    bare("init")
    bare.players("id,name\nA,Ann Alder\nB,Bo Alder\nC,Cyprian Alder", "")
    bare("player edit A --unlisted")
    bare("player edit B --unlisted")
    assert [player.id for player in search(Database(bare.db), "Alder", 1, public=True)] == ["C"]
