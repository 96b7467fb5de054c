"""Which column of a table holds what."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from ledger.names import words
from ledger.readers.context import Context, UnreadableFile, quoted

Vocabulary = Mapping[str, tuple[str, int]]  # A folded heading, its field, and its rank among that field's headings.


@lru_cache(maxsize=4096)
def folded(heading: str) -> str:
    return "".join(words(heading[:80]))


def _vocabulary(fields: Mapping[str, str]) -> Vocabulary:
    """Where a table has two headings for a field, the earlier one here is used."""
    return {
        folded(heading): (field, rank)
        for field, headings in fields.items()
        for rank, heading in enumerate([field, *headings.split()])
    }


def _joined(owners: str, details: str) -> str:
    return " ".join(f"{owner}{detail} {detail}{owner}" for owner in owners.split() for detail in details.split())


_FIDE_ID = "idfide fideno fidenumber fidenr fidecode fin fide番号"
_RATING = "rtgnat elonat rtgn nationalrating rtg elo rtng rate twz рейтинг рейт レーティング レイティング レート"
_RATING += " rtgi rtgint elofide fiderating"
_PERSON = {
    "id": "idno idnat locid localid playerid memberid nationalid memberno membernumber idnumber 会員番号 会員id 選手id",
    "name": "fullname playername player membername member 氏名 名前 選手名 選手 nombre nom nome naam spieler "
    "teilnehmer joueur jugador giocatore speler navn namn nimi jméno meno név isim имя фио 姓名 username",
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
_SIDES = {"white": "white 白 白番", "black": "black 黒 黒番"}
_SIDE_DETAILS = {"id": "id 会員番号", "fide_id": "fideid", "rating": "rating elo rtg レーティング", "title": "title"}
_SIDE_DETAILS["points"] = "points point pts score result 得点"
_PLAINLY_UNNEEDED = ("", "rank", "no", "nr", "bo", "board", "pts", "change", "games", "provisional", "clubnumber")
_NAMED = "name player 氏名 名前"

GAMES = _vocabulary(
    {
        "date": "gamedate dateplayed played playedon 日付 対局日 年月日 日時 開催日 datum fecha data дата",
        "white": f"{_joined(_SIDES['white'], _NAMED)} 白 白番 先手 weiss wit blancas blancs bianco brancas białe белые",
        "black": f"{_joined(_SIDES['black'], _NAMED)} 黒 黒番 後手 schwarz zwart negras noirs nero pretas "
        "czarne чёрные черные",
        "result": "results res outcome 結果 勝敗 対局結果 ergebnis uitslag resultado resultat risultato wynik "
        "результат score winner 勝者",
        "event": "eventname tournament tournamentname competition 大会 大会名 イベント 棋戦 turnier torneo tournoi",
        "round": "rd rnd roundno ラウンド 回戦 runde ronde ronda turno runda тур",
        "speed": "ratingtype 種別 種目",
        "time_control": "tc clock 持ち時間 持時間 bedenkzeit",
        "list": "ratinglist リスト",
        "place": "site venue 会場",
        "note": "termination notes remark remarks comment comments 備考 メモ bemerkung",
        "forfeit": "walkover 不戦",
        "rated": "israted レート対象",
        "player_1": "playera 対局者1 選手1",
        "player_2": "playerb 対局者2 選手2",
    }
    | {
        f"{side}_{detail}": _joined(names, headings)
        for side, names in _SIDES.items()
        for detail, headings in _SIDE_DETAILS.items()
    }
)
ENTRANTS = _vocabulary(_PERSON)
MEMBERS = _vocabulary(
    _RATED
    | _PERSON
    | {
        "name": f"{_PERSON['name']} latinname romaji ローマ字 ローマ字氏名 英字氏名",
        "native_name": "kanji kanjiname namekanji japanesename localname 漢字 漢字氏名 氏名漢字",
        "club": "clubname clubcity team verein vereinort 所属 クラブ 所属クラブ",
        "guest": "ゲスト",
        "speed": "種別",
    }
    | {
        f"{speed}_{detail}": _joined(names, f"{detail} {headings}") + f" {names}" * (detail == "rating")
        for speed, names in _SPEEDS.items()
        for detail, headings in _RATED.items()
    }
)


def chosen_columns(context: Context, *vocabularies: Vocabulary) -> dict[str, str]:
    """--columns, as each field's heading or position."""
    chosen = {}
    for part in filter(str.strip, re.split(r"[,，、](?=[^,，、]*[=＝]|\s*$)", context.options.columns)):
        key, _, heading = part.replace("＝", "=").partition("=")
        field = next((each[folded(key)][0] for each in vocabularies if folded(key) in each), None)
        if not field or not heading.strip():
            fields = ", ".join(dict.fromkeys(field for field, _ in vocabularies[0].values()))
            raise UnreadableFile(
                f"--columns has {quoted(part)}: write FIELD=HEADING or FIELD=NUMBER, for any of {fields}"
            )
        chosen[field] = heading.strip()
    return chosen


def position(choice: str) -> int | None:
    return int(choice) - 1 if choice.isdecimal() and len(choice) < 4 and int(choice) else None


def find_columns(row: Sequence[str], vocabulary: Vocabulary, chosen: Mapping[str, str]) -> dict[str, list[int]]:
    """Each field's columns, if this row is the header. More than one means that a heading stands twice."""
    keys, columns = list(map(folded, row)), {}
    for field, choice in chosen.items():
        at = position(choice)
        columns[field] = [n for n, key in enumerate(keys) if key == folded(choice) and row[n]] if at is None else [at]
        if not columns[field]:
            return {}
    taken = {at for each in columns.values() for at in each}
    ranked: dict[str, dict[int, list[int]]] = {}
    for at, key in enumerate(keys):
        # "Date (dd/mm/yyyy)", "氏名 / Name"
        known = vocabulary.get(key) or vocabulary.get(folded(re.split(r"[(（\n]| / ", row[at])[0]))
        if known and at not in taken and known[0] not in chosen:
            ranked.setdefault(known[0], {}).setdefault(known[1] + 100 * (key not in vocabulary), []).append(at)
    return columns | {field: ranks[min(ranks)] for field, ranks in ranked.items()}


def note_unread(row: Sequence[str], used: Collection[int], context: Context) -> None:
    if unread := [cell for at, cell in enumerate(row) if at not in used and folded(cell) not in _PLAINLY_UNNEEDED]:
        context.assume(f"columns not read: {', '.join(map(quoted, dict.fromkeys(unread[:10])))}")


def single_columns(columns: Mapping[str, list[int]], context: Context, line: int) -> dict[str, int]:
    for field, places in columns.items():
        if len(places) > 1:
            fix = f'remove one, or choose with --columns "{field}={places[0] + 1}"'
            context.problem(f"columns {places[0] + 1} and {places[1] + 1} are both headed as {field}: {fix}", line)
    return {field: places[0] for field, places in columns.items()}
