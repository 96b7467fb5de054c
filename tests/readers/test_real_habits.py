"""Habits of real programs and secretaries, each of which once lost or changed something."""

import pytest

from ledger.dates import day_name
from ledger.records import Speed
from tests.imports.sheets import answering
from tests.readers.reading import NAMED, dates, games, refusal, report, reports
from tests.readers.test_club_questions import HEADER, answered, asked
from tests.readers.test_pgn import game

GRID = "No,Name,1,2\n1,{},x,1\n2,{},0,x\n"


def test_groups_share_the_titles_above_the_first():
    text = f"Club Rapid\nDate: 2026-03-07\nGroup A\n{GRID.format('Ann', 'Bo')}Group B\n{GRID.format('Cy', 'Di')}"
    _, second = reports(text)
    assert (second.shared_name, second.section, day_name(second.start)) == ("Club Rapid", "Group B", "2026-03-07")
    assert second.pairings["speed"].tolist() == [Speed.RAPID]


def test_sections_that_each_number_their_players():
    text = "Section,No,Name,R1\nOpen,1,Ann,W2\nOpen,2,Bo,L1\nMinor,1,Cy,L2\nMinor,2,Di,W1\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di"]
    assert [event.section for event in reports(text, **NAMED)] == ["Open", "Minor"]


def test_a_crosstable_whose_date_is_only_in_a_sentence():
    text = "Spring Cup\nFinal standings of the games of 7 March 2026\n" + GRID.format("Ann", "Bo")
    assert dates(text, answers=answered(text, "2026-03-07")) == ("2026-03-07", "2026-03-07")


def test_a_player_of_a_grid_who_has_only_a_name():
    assert games(",Ann,Bo,Cy\nAnn,,,1\nBo,,,\nCy,0,,\n", **NAMED) == ["Ann 1-0 Cy"]


def test_an_opponent_beside_one_score_may_be_a_bye():
    text = f"{HEADER}Ann Alder,Bo Birch,1-0\nDi Dale,Ed Elm,0-1\nCy Cedar,Please Wait,1\n"
    assert games(text, answers=answered(text, "bye", **NAMED), **NAMED)[2:] == ["Cy Cedar bye"]


def test_the_teams_of_the_next_match_are_no_players():
    text = "Bd,Quay,,Hill\n1,Ann,1-0,Bo\n2,Cy,0-1,Di\n,Mill,,Dale\n1,Ed,1-0,Fi\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di", "Ed 1-0 Fi"]


def test_halves_do_not_mislead_the_detector_of_encodings():
    assert games((HEADER + "René ,Bo, ½-½\n" * 4).encode("cp1252"), **NAMED) == ["René 1/2-1/2 Bo"] * 4


def test_a_form_s_headings_in_plain_words():
    text = "Date the game was played,Your full name,Opponent's name,Game type,Result\n2026-03-07,Ann,Bo,Blitz,I won\n"
    assert (games(text), report(text).pairings["speed"].tolist()) == (["Ann 1-0 Bo"], [Speed.BLITZ])


def test_a_month_and_a_day_with_no_year_and_names_with_honorifics():
    text = "2024年 例会\n月,日,白,黒,結果\n3,7,山田さん,佐藤くん,1-0\n"
    answers = answered(text, "2024")  # A season that began in that year may have run into the next.
    assert (games(text, answers=answers), dates(text, answers=answers)[0]) == (["山田 1-0 佐藤"], "2024-03-07")


def test_games_in_a_page_s_text_beside_a_table_of_standings():
    table = "<table><tr><th>Name<th>Points<tr><td>Ann<td>1<tr><td>Bo<td>0</table>"
    assert games(f"<html><body><p>Ann 1-0 Bo</p>{table}</body></html>", **NAMED) == ["Ann 1-0 Bo"]


def test_cards_that_pop_up_over_the_names():
    card = "<table>" + "<tr><td>1<td>½<td>Somebody<td>1500</tr>" * 3 + "</table>"
    players = [("Ann", "+ 2B"), ("Bo", "- 1N"), ("Cy", "EXE")]
    rows = [f"<tr><td><td>{name}{card}</td><td><td><td>{cell}<td></tr>" for name, cell in players]
    header = "<tr><td>Pl<td>Nom<td>Cat.<td>Ligue<td>R 1<td>Pts</tr>"
    assert games(f"<html><table>{header}{''.join(rows)}</table></html>", **NAMED) == ["Ann 1-0 Bo", "Cy bye"]


def test_b_may_stand_for_white():
    text = "Bianco,Elo B,Nero,Elo N,Risultato\nAnn,1850,Bo,1700,1-0\n"
    players = report(text, answers=answered(text, "white-rating", "black-rating", **NAMED), **NAMED).entrants
    assert [player.rating for player in players] == [1850, 1700]


def test_a_form_s_list_of_numbered_names():
    assert games(f"{HEADER}1 - Ann Alder,2 - Bo Birch,1-0\n", **NAMED) == ["Ann Alder 1-0 Bo Birch"]


def test_results_in_a_form_s_sentences():
    text = f"{HEADER}Ann,Bo,It was a draw\nCy,Di,Black Victory\nEd,Fi,Stalemate/Draw\n"
    assert games(text, **NAMED) == ["Ann 1/2-1/2 Bo", "Cy 0-1 Di", "Ed 1/2-1/2 Fi"]


def test_a_form_s_own_question_names_the_player_and_not_the_sender_s_account():
    text = "Name,Your name,Who did you play?,Result\nA Parent,Ann,Bo,I won\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo"]


def test_a_us_clock_in_a_title():
    for table in (f"{HEADER}Ann,Bo,1-0\n", GRID.format("Ann", "Bo")):
        text = f'"Tuesday Swiss G/25;d5"\nDate: 2026-03-07\n{table}'
        assert report(text).pairings["seconds"].tolist() == [30 * 60]


def test_formulas_copied_down_below_the_games():
    text = "White,White points,Black points,Black\nAnn,1,0,Bo\n#N/A,,1,#N/A\n,,1,\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo"]


def test_members_numbers_are_no_ratings():
    text = "Brett,Pass-Nr.,Weiß,Ergebnis,Pass-Nr.,Schwarz\n1,1712,Ann,1-0,1450,Bo\n2,2011,Cy,0-1,1833,Di\n"
    assert [player.rating for player in report(text, **NAMED).entrants] == [0, 0, 0, 0]


def test_r_beside_each_name_heads_ratings():
    text = "White,R,Result,Black,R\nAnn,1712,1-0,Bo,1450\n"
    assert [player.rating for player in report(text, **NAMED).entrants] == [1712, 1450]


@pytest.mark.parametrize(
    "headings", ["Player,Opponent,W,D,L", "Name,Opponent,Win,Draw,Loss", "White,Black,1-0,½-½,0-1", "White,Black,W,D,B"]
)
def test_a_column_of_ticks_for_each_result(headings):
    text = f"{headings}\nAnn,Bo,x,,\nCy,Di,0,1,0\nEd,Fi,,,✓\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 1/2-1/2 Di", "Ed 0-1 Fi"]


@pytest.mark.parametrize(
    "text",
    [
        "白番のプレイヤー名,黒番のプレイヤー名,対局結果\nAnn,Bo,黒の勝ち\n",
        "Joueur Blancs,Joueur Noirs,Résultat de la partie\nAnn,Bo,Les noirs gagnent\n",
        "Jugador con blancas,Jugador con negras,Resultado de la partida\nAnn,Bo,Ganan negras\n",
    ],
)
def test_a_form_in_another_language(text):
    assert games(text, **NAMED) == ["Ann 0-1 Bo"]


def test_changes_of_rating_are_no_players_and_no_rounds():
    text = "White,,Black,,White +/-,Black +/-\nAnn,1,Bo,0,12,13\nCy,0,Di,1,-12,-13\nEd,1,Fi,0,-11,-14\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di", "Ed 1-0 Fi"]


@pytest.mark.parametrize("titles", ["Junior Swiss,,Date:,2026-03-07", "Junior Swiss\nVenue,Town Hall\nDate,2026-03-07"])
def test_details_beside_or_below_the_name(titles):
    text = f"{titles}\n{GRID.format('Ann', 'Bo')}"
    assert (report(text).name, dates(text)) == ("Junior Swiss", ("2026-03-07", "2026-03-07"))


def test_start_numbers_after_the_names():
    assert games(GRID.format("Ann Alder (2)", "Bo Birch (1)"), **NAMED) == ["Ann Alder 1-0 Bo Birch"]


@pytest.mark.parametrize(("title", "day"), [("Cup 2026", "Thu 3rd Sept"), ("Cup 2026/27\nDivision 1", "3 Sept")])
def test_the_year_from_the_weekday_or_the_season(title, day):
    text = f"{title}\nDate,{HEADER}{day},Ann,Bo,1-0\n"
    assert (report(text).name[:8], dates(text)) == ("Cup 2026", ("2026-09-03", "2026-09-03"))


def test_rounds_headed_by_their_dates():
    text = "League\nName,2026-03-07,,2026-03-14,,Total\n,Opponent,Result,Opponent,Result\n"
    text += "Ann,Bo,1,Cy,0,1\nBo,Ann,0,,,0\nCy,,,Ann,1,1\n"
    assert games(text) == ["Ann 1-0 Bo", "Ann 0-1 Cy"]
    assert list(map(day_name, report(text).pairings["day"].tolist())) == ["2026-03-07", "2026-03-14"]


def test_messages_pasted_from_discord():
    text = "di — 10/13/2026 8:14 PM\n@ann 1-0 @bo\ngg\ned — 10/20/2026 9:02 PM\nCy 0-1 Di\n"
    answers = answered(text, "games", "same-day")
    assert games(text, answers=answers) == ["ann 1-0 bo", "Cy 0-1 Di"]
    assert (report(text, answers=answers).name, dates(text, answers=answers)) == ("", ("2026-10-13", "2026-10-20"))


def test_a_player_who_is_typed_unlike_the_others_is_no_bye():
    assert games(f"{HEADER}Ann,Tom B,1-0\nCy,Di,0-1\n", **NAMED) == ["Ann 1-0 Tom B", "Cy 0-1 Di"]
    assert len(games(f"{HEADER}cy cedar,Ann Alder,0-1\nCy Cedar,Bo Birch,1-0\n", **NAMED)) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,White,Winner\nAnn,Bo,Bo,Ann\nCy,Di,Cy,Cy\n",
        "Player 1,Player 2,White,Result\nAnn,Bo,2,Ann\nCy,Di,1,Cy\n",
        "Player A,Colour,Player B,Result\nAnn,B,Bo,Ann won\nCy,W,Di,Cy won\n",
    ],
)
def test_a_named_winner_is_one_whatever_the_colours(text):
    assert games(text, **NAMED) == ["Bo 0-1 Ann", "Cy 1-0 Di"]


def test_a_stranger_under_white():
    assert "neither player" in refusal("Player 1,Player 2,White,Result\nAnn,Bo,Cy,1-0\n", **NAMED)


def test_a_cup_whose_finalists_are_not_known_yet():
    text = f"Summer Cup\nSemi-finals\n{HEADER}Ann,Bo,1-0\nFinal\nAnn,Winner SF2,\n"
    cup = report(text, date=NAMED["date"])
    assert (cup.name, [player.name for player in cup.entrants]) == ("Summer Cup", ["Ann", "Bo"])


def test_an_opponent_and_a_score_for_each_round():
    text = "No,Name,R1 vs,R1 score,R2 vs,R2 score\n1,Ann,2,1,3,0\n2,Bo,1,0,BYE,1\n3,Cy,BYE,1,1,1\n"
    assert sorted(games(text, **NAMED)) == ["Ann 0-1 Cy", "Ann 1-0 Bo", "Bo bye", "Cy bye"]


@pytest.mark.parametrize(("loser", "likeliest"), [("Di Dogwood", "player"), ("Pauza", "bye")])
def test_the_likelier_answer_comes_first_for_one_who_always_loses(loser, likeliest):
    lost = "".join(f"{winner},{loser},1-0\n" for winner in ("Ann Alder", "Bo Birch", "Cy Cedar"))
    (question,) = asked(f"{HEADER}Ann Alder,Bo Birch,0-1\n{lost}", **NAMED)
    assert question.choices[0].id == likeliest


@pytest.mark.parametrize("word", ["draw", "ドロー", "=", "remis"])
def test_a_word_for_a_draw_between_two_players(word):
    assert games(f"Ann 1-0 Bo\nCy 0-1 Di\nBo {word} Cy\n", **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di", "Bo 1/2-1/2 Cy"]


@pytest.mark.parametrize(
    "line", ["Bo Birch 投了 Cy Cedar", "Bo Birch resigned against Cy Cedar", "Agreed: Bo Birch, Cy Cedar"]
)
def test_no_line_with_two_players_is_dropped_unasked(line):
    (question,) = asked(f"Ann Alder 1-0 Bo Birch\nCy Cedar 0-1 Di Dale\n{line}\n", **NAMED)
    assert (question.kind, question.line) == ("unclear-line", 3)


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        ("{Forfeit}", "+/-"),
        ("{kampflos}", "+/-"),
        ("{+/-}", "+/-"),
        ("{no scoresheet}", "1-0"),
        ("{default} 1. e4", "1-0"),
    ],
)
def test_a_comment_in_place_of_the_moves(moves, result):
    assert games(game(moves=moves)) == [f"Ann {result} Bo"]


@pytest.mark.parametrize("comment", ["{Black did not turn up}", "{Forfeit, Black did not appear}"])
def test_a_comment_that_may_mean_a_forfeit(comment):
    text = game(moves=comment)
    assert games(text, answers=answered(text, "forfeit")) == ["Ann +/- Bo"]


@pytest.mark.parametrize(
    "text",
    [
        game("Ann", "Bo", UTCTime="19:45:00", WhiteElo=1710, BlackElo=1590)
        + game("Bo", "Ann", UTCTime="19:00:00", WhiteElo=1600, BlackElo=1700),
        "Date,White,White Elo,Black,Black Elo,Result\n2026-03-14,Ann,1720,Bo,1580,1-0\n"
        "2026-03-07,Ann,1710,Bo,1590,1-0\n2026-03-07,Bo,1600,Ann,1700,0-1\n",
        "Date,White,White Elo,Black,Black Elo,Result\n2026-03-07,Bo,1600,Ann,1700,0-1\n"
        "2026-03-07,Ann,1710,Bo,1590,1-0\n2026-03-14,Ann,1720,Bo,1580,1-0\n",
        "Date,White,White Elo,Black,Black Elo,Result\n2026-03-14,Ann,1700,Bo,1600,1-0\n2026-03-07,Bo,,Ann,,0-1\n",
    ],
    ids=["a download", "newest first", "oldest first", "only at the top"],
)
def test_a_rating_is_that_of_the_earliest_game(text):
    assert {player.name: player.rating for player in report(text).entrants} == {"Ann": 1700, "Bo": 1600}


def test_a_forfeit_in_two_columns_of_points():
    text = "Board,White,Pts,Black,Pts\n1,Ann Alder,1,Bo Birch,0\n2,Cy Cedar,1F,Di Dale,0F\n"
    assert games(text, **NAMED) == ["Ann Alder 1-0 Bo Birch", "Cy Cedar +/- Di Dale"]


def test_a_column_of_long_dashes_between_the_players():
    assert games("Wit,,Zwart,Uitslag\nAnn,–,Bo,1-0\nCy,–,Di,0-1\n", **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di"]


def test_a_dash_for_the_opponent_of_a_bye():
    text = (
        "番号,氏名,1回戦,,2回戦,\n,,相手,勝敗,相手,勝敗\n1,佐伯,－,不戦勝,2,○\n2,森川,3,△,1,●\n3,高梨,2,△,－,不戦勝\n"
    )
    assert sorted(games(text, **NAMED)) == ["佐伯 1-0 森川", "佐伯 bye", "森川 1/2-1/2 高梨", "高梨 bye"]


def test_standings_below_with_their_names_in_a_column_that_games_do_not_use():
    text = "Wit,,Zwart,Uitslag\nAnn,-,Bo,1-0\nCy,-,Di,0-1\nNr,Naam,Punten,Gespeeld\n1,Ann,300,1\n2,Di,279,1\n"
    assert games(text, **NAMED) == ["Ann 1-0 Bo", "Cy 0-1 Di"]


@pytest.mark.parametrize("board", ["{}番ボード", "ボード{}", "第{}局", "{}番"])
def test_japanese_board_numbers(board):
    text = f"{board.format(1)}　高橋 健一　1-0　藤原 翔\n{board.format(2)}　森田 彩　0-1　中島 浩二\n"
    assert games(text, **NAMED) == ["高橋 健一 1-0 藤原 翔", "森田 彩 0-1 中島 浩二"]


def test_two_words_for_a_forfeit():
    assert games("White,Black,Result,Notes\nAnn,Bo,1-0,default - no show\n", **NAMED) == ["Ann +/- Bo"]


@pytest.mark.parametrize(("choice", "winner"), [("members", "Alder, Ann"), ("usernames", "knightowl")])
def test_a_new_username_beside_a_members_name(club, choice, winner):
    text = "Number,Username,Name,Rating,RND1\n1,knightowl,Ann Alder,1900,W2W\n2,zugzwang7,Zed Zelkova,1700,L1B"
    answering(club, text, "--event Tuesday --date 2026-01-06 --speed blitz", username_or_name=choice)
    assert club.json("player versus", winner, "zugzwang7")["wins"] == 1
