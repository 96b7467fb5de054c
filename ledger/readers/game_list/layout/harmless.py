"""The headings of columns that cannot change a rating, and so ask nothing."""

from ledger.readers.files.text import folded

_HARMLESS = """
    mesa table tisch tafel ボード テーブル 卓 席
    no nr n ном tnr snr sno number game gameno gameid id match 番号
    opening openingname eco variation eroffnung apertura ouverture 戦型 オープニング
    moves movecount plycount plies zuge zetten jugadas 手数 pgn fen link url duration length
    rank club team hometeam awayteam whiteteam blackteam whiteclub blackclub fed
    location room ort arbiter season year saison paid email emailaddress weekday 曜日
"""
BOARD = frozenset(("board", "bo", "bd", "brett", "br", "bord", "tablero", "echiquier", "ech"))
POINTS = frozenset(("pts", "points", "punkte", "pkt", "punten", "puntos"))
HARMLESS = frozenset(map(folded, _HARMLESS.split())) | BOARD | POINTS
