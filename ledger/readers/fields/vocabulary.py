"""The headings that are known, in many languages, and the field that each stands for."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from ledger.readers.files.text import folded


class Meaning(NamedTuple):
    field: str
    rank: int  # Among that field's headings.


Vocabulary = Mapping[str, Meaning]  # By folded heading.

_FIDE_ID = "idfide fideno fidenumber fidenr fidecode fin fide番号"
_RATING = (
    "rtgnat elonat rtgn nationalrating rtg elo rtng rate twz рейтинг рейт эло 等级分 レーティング レイティング レート"
)
_RATING += " rtgi rtgint elofide fiderating"
# Words that head ratings only where the cells, or the columns beside them, bear it out.
MAY_BE_RATING = ("grade", "grading", "ecf", "uscf", "fide", "dwz", "nwz", "pre", "r")
_PERSON = {
    "id": "idno idnat locid localid playerid memberid nationalid memberno membernumber idnumber 会員番号 会員id 選手id",
    "name": "fullname playername player membername member 氏名 名前 選手名 選手 対局者 nombre nom nome naam spieler "
    "teilnehmer joueur jugador giocatore speler navn namn nimi jméno meno név isim имя фио імя име 姓名 username",
    "last_name": "surname familyname nachname apellidos apellido cognome achternaam nazwisko фамилия 姓",
    "first_name": "givenname forename vorname prénom voornaam imię 名",
    "fide_id": _FIDE_ID,
    "birth_year": "born yob yearofbirth birth birthday bday birthdate dateofbirth dob 生年 生年月日 誕生年 geburtsjahr "
    "geburtsdatum jahrgang néele datedenaissance fechadenacimiento datadinascita geboortedatum",
    "sex": "gender 性別 geschlecht sexe sexo sesso geslacht пол",
    "federation": "fed fede feder country nation land pays país фед 国 国籍 連盟",
    "title": "tit titel タイトル 称号",
    "rating": _RATING,
}
_RATED = {
    "rating": "rtg elo レーティング",
    "k": "kfactor kcoeff k係数",
    "career_games": "totalgames 通算対局数",
    "peak": "peakrating highestrating 最高レーティング",
    "last_played": "lastgame 最終対局日",
    "inactive": "休止",
}
_SPEEDS = {
    "standard": "standard std classical スタンダード",
    "rapid": "rapid rapide ラピッド",
    "blitz": "blitz ブリッツ",
}
_SIDES = {
    "white": "white 白 白番 先手 weiss wit blancas blancs bianco brancas białe белые",
    "black": "black 黒 黒番 後手 schwarz zwart negras noirs nero pretas czarne чёрные черные",
}
_SIDES_WITHOUT_COLOUR = {
    "player_1": "player1 playera p1 spieler1 speler1 jugador1 joueur1 対局者1 選手1 対局者a 選手a",
    "player_2": "player2 playerb p2 spieler2 speler2 jugador2 joueur2 対局者2 選手2 対局者b 選手b",
    "home": "home heim thuis local challenger ホーム",
    "away": "away visitor gast auswärts uit visitante defender アウェイ",
    "opponent": "opponent gegner tegenstander rival oponente adversaire 対戦相手 相手 "
    "whodidyouplay whodidyouplayagainst",
    "winner": "winner whowon whowonthegame wonby sieger gewinner winnaar ganador vainqueur gagnant "
    "vincitore vencedor 勝者",
    "loser": "loser wholost verlierer verliezer perdedor perdant perdente 敗者",
}
# Enough beside a word for a rating, as in "W Elo" and "elo_1". The second player is read into Black's place.
_SIDES_IN_SHORT = {
    "white": f"{_SIDES['white']} w",
    "black": f"{_SIDES['black']} b",
    "player_1": f"{_SIDES_WITHOUT_COLOUR['player_1']} a 1",
    "player_2": f"{_SIDES_WITHOUT_COLOUR['player_2']} 2",
    "opponent": f"{_SIDES_WITHOUT_COLOUR['opponent']} opp",
}
_SIDE_DETAILS = {
    "id": "id 会員番号",
    "fide_id": "fideid",
    "rating": "rating elo rtg dwz ecf uscf grade レーティング レート oldrating oldelo prerating ratingpre elopre "
    "ratingbefore elobefore startrating startelo",
    "title": "title",
    "last_name": "lastname surname last 姓",
    "first_name": "firstname forename first",
    "points": "points point pts score result punkte punten puntos 得点",
}
_NAMED = "name player playername spieler speler jugador joueur giocatore jogador nombre nom nome naam"
_NAMED += " 氏名 名前 選手 対局者 プレイヤー プレーヤー username"
_FIRST_PLAYERS = f"{_SIDES_WITHOUT_COLOUR['player_1']} {_SIDES_WITHOUT_COLOUR['home']}"
_SEATED = f"{_NAMED} player1 player2"  # As in "Player 1 (White)".


def _vocabulary(fields: Mapping[str, str]) -> Vocabulary:
    """Where a table has two headings for a field, the earlier one here is used."""
    vocabulary = {}
    for field, headings in fields.items():
        for rank, heading in enumerate([field, *headings.split()]):
            vocabulary[folded(heading)] = Meaning(field, rank)
    return vocabulary


def _joined(owners: str, details: str) -> str:
    """Each owner with each detail, either way round: "whiteelo elowhite"."""
    return " ".join(f"{owner}{detail} {detail}{owner}" for owner, detail in product(owners.split(), details.split()))


def _details_of(owners: Mapping[str, str], details: Mapping[str, str]) -> dict[str, str]:
    """Fields such as white_rating, with their headings."""
    return {f"{owner}_{detail}": _joined(owners[owner], details[detail]) for owner, detail in product(owners, details)}


def _rating_columns() -> dict[str, str]:
    """Fields such as rapid_k. A speed's name alone heads its ratings."""
    fields = _details_of(_SPEEDS, {detail: f"{detail} {headings}" for detail, headings in _RATED.items()})
    for speed, names in _SPEEDS.items():
        fields[f"{speed}_rating"] += f" {names}"
    return fields


_GAMES = _vocabulary(
    {
        "date": "gamedate dateplayed played playedon 日付 対局日 年月日 日時 開催日 datum fecha data дата датум "
        "matchdate spieldatum speeldatum when dategame datematch playedat utcdate datetime 月日",
        "white": f"{_joined(_SIDES['white'], _SEATED)} {_SIDES['white']}",
        "black": f"{_joined(_SIDES['black'], _SEATED)} {_SIDES['black']}",
        "result": "results res outcome 結果 勝敗 対局結果 ergebnis uitslag resultado resultat risultato wynik "
        "результат резултат rezultat resultgame gameresult score erg wl wld wdl",
        "event": "eventname tournament tournamentname competition 大会 大会名 イベント 棋戦 turnier torneo tournoi "
        "toernooi competitie wettbewerb evento",
        "round": "rd rnd roundno ラウンド 回戦 runde ronde ronda turno runda tur тур рунда rodada jornada",
        "speed": "ratingtype timeclass 種別 種目",
        "time_control": "tc clock 持ち時間 持時間 bedenkzeit bedenktijd speeltempo cadence ritmo rateofplay timelimit",
        "time": "zeit tijd tiempo tempo temps 時間 minutes mins minuten minutos base basetime starttime endtime",
        "increment": "inc inkrement incremento 加算",
        "list": "ratinglist リスト",
        "place": "site venue 会場",
        "note": "termination notes remark remarks comment comments 備考 メモ bemerkung bemerkungen opmerking "
        "opmerkingen observaciones",
        "forfeit": "walkover default kampflos 不戦",
        "rated": "israted graded gewertet レート対象",
        "white_won": "whitewin whitewins didyouwin 白勝ち",
        "black_won": "blackwin blackwins 黒勝ち",
        "draw": "drawn isdraw tie remis remise tablas empate 引き分け 引分",
        "colour": "color whiteorblack farbe kleur couleur 手番 色 先後 " + _joined(_FIRST_PLAYERS, "colour color"),
    }
    | {side: f"{_joined(names, _NAMED)} {names}" for side, names in _SIDES_WITHOUT_COLOUR.items()}
    | _details_of(_SIDES | _SIDES_WITHOUT_COLOUR, _SIDE_DETAILS)
    | _details_of(_SIDES_IN_SHORT, {"rating": _SIDE_DETAILS["rating"]})
)
# When a row was typed in, which may be days after the game. Any other heading of a date comes first.
_STAMPS = "timestamp タイムスタンプ zeitstempel marcatemporal horodateur tijdstempel createdat created completiontime"
STAMPS = tuple(map(folded, _STAMPS.split()))
GAMES: Vocabulary = {**_GAMES, **{stamp: Meaning("date", rank) for rank, stamp in enumerate(STAMPS, 1000)}}
DATE_IN_PARTS = _vocabulary(
    {"year": "年 jahr jaar año année", "month": "月 monat maand mes mois", "day": "日 tag dag día jour"}
)
ENTRANTS = _vocabulary(_PERSON)
MEMBERS = _vocabulary(
    _RATED
    | _PERSON
    | {
        "name": f"{_PERSON['name']} latinname romaji ローマ字 ローマ字氏名 英字氏名",
        "native_name": "kanji kanjiname namekanji japanesename localname 漢字 漢字氏名 氏名漢字",
        "club": "clubname clubcity team verein vereinort 所属 クラブ 所属クラブ",
        "member_until": "membershipuntil memberto membershipexpiry membershipexpirydate membershipexpires "
        "membershipexpiration membershipend membershipends membershipenddate memberexpiry paiduntil paidupuntil paidto "
        "paidupto paidthrough validuntil validto validthrough expiry expirydate expires expireson expiration "
        "expirationdate expdate 会員期限 会員有効期限 会員資格期限 会費期限 有効期限 有効期限日 期限 満了日 会員満了日 "
        "mitgliedbis gültigbis lidtot geldigtot findadhésion findelicence válidohasta caducidad scadenza",
        "guest": "ゲスト",
        "list": "ratinglist listmonth listdate ratingperiod period month リスト 年月 月 monat maand mes mois date 日付",
        "speed": "種別",
    }
    | _rating_columns()
)
