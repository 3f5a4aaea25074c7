import datetime

import pytest

from nertz_rules.sheets import SheetError, player_totals
from tests.nertz_rules.sheets.keeping import (
    SAMPLE_TOTALS,
    SAMPLES,
    by_game,
    household_sheet,
    read,
    refusal,
    totals,
)


def lines(text):
    return text.replace(" / ", "\n")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_gives_the_same_game(sample):
    sheet = read(sample.read_bytes())
    assert by_game(sheet) == [SAMPLE_TOTALS]
    assert len(sheet.games[0].hands) == 3
    assert sheet.warnings == ()


def test_a_household_sheet_has_a_game_a_date_and_its_notes_are_not_players():
    data, sums = household_sheet()
    sheet = read(data)
    assert totals(sheet) == sums
    assert [game.date for game in sheet.games[:2]] == [
        datetime.date(2024, 1, 13),
        datetime.date(2024, 1, 16),
    ]
    assert [len(game.sides) for game in sheet.games] == [2, 3, 4, 2, 3, 4]
    assert sheet.left_out == ('the column "Sore Wrist"',)


def test_an_ordinary_sheet_with_occasional_guests_is_never_asked_about():
    for seed in range(100):
        data, sums = household_sheet(nights=3 + seed % 9, seed=seed)
        assert totals(read(data)) == sums
    text = "Ann,Bo,Cy,Di / 5,-5,, / 4,3,, / -2,2,, / 8,-8,, / 3,1,9,1 / 7,-7,,2"
    assert totals(read(lines(text))) == {"Ann": 25, "Bo": -14, "Cy": 9, "Di": 3}


def test_a_caller_a_draw_and_a_blank_are_three_endings():
    sheet = read(lines("Ann,Bo,Nertz / 9,3,ann / 4,2,Draw / 1,8, / 2,1,B"))
    hands = sheet.games[0].hands
    assert [hand.ending for hand in hands] == ["called", "nobody", "not_recorded", "called"]
    assert [hand.caller for hand in hands] == [1, None, None, 2]


def test_the_row_of_a_side_that_sat_out_can_name_the_caller():
    sheet = read(lines("hand,player,points,caller / 1,Cy,,Bo / 1,Ann,6, / 1,Bo,17,"))
    assert sheet.games[0].hands[0].caller == 2


def test_zero_is_a_score_and_blank_is_absent():
    sheet = read(lines("Round,Ann,Bo,Cy / 1,0,5, / 2,3,-,0 / 3,1,1,x"))
    assert {p.name: p.hands for p in player_totals(sheet.games)} == {"Ann": 3, "Bo": 2, "Cy": 1}


ONE_GAME = {
    "no label column": "Ann,Bo / 6,17 / 19,0",
    "an empty corner": ",Ann,Bo / 1,6,17 / 2,19,0 / Total,25,17",
    "labels in words": ",Ann,Bo / Round 1,6,17 / Round 2,19,0",
    "Player in the corner": "Player,Ann,Bo / R1,6,17 / R2,19,0",
    "newest hand first": "Hand,Ann,Bo / 2,19,0 / 1,6,17",
    "a title with commas": "Nertz, at home, with cake / Round,Ann,Bo / 1,6,17 / 2,19,0",
    "settings above": "Target,100 / Pile,13 / Round,Ann,Bo / 1,6,17 / 2,19,0",
    "every column summed": "Date,Hand,Ann,Bo / 2026-03-06,1,6,17 / ,2,19,0 / Total,3,25,17",
    "a total above": "Round,Ann,Bo / Total,25,17 / 1,6,17 / 2,19,0",
    "summaries below": "Round,Ann,Bo / 1,6,17 / 2,19,0 / TOTAL:,25,17 / Avg,12.5,8.5 / Rank,1,2",
    "a remark below": "Round,Ann,Bo / 1,6,17 / 2,19,0 / Ann won again",
    "unplayed hands": "Round,Ann,Bo / 1,6,17 / 2,19,0 / 3,, / 4,,",
    "a subtotal": "Round,Ann,Bo / 1,6,17 / Total,6,17 / 2,19,0 / Total,25,17",
    "a total after each hand": ",Ann,Bo / ,6,17 / Total,6,17 / ,19,0 / Total,25,17",
    "a sum of each row": "Round,Ann,Bo,Total / 1,6,17,23 / 2,19,0,19",
    "a total beside each name": "Round,Ann,Total,Bo,Total / 1,6,6,17,17 / 2,19,25,0,17",
    "named totals": "Round,Ann,Ann total,Bo,Bo total / 1,6,6,17,17 / 2,19,25,0,17",
    "counts under merged names": ",Ann,,Bo, / Hand,Lake,Left,Lake,Left / 1,14,4,17,0 / 2,19,0,10,5",
    "scores under merged names": "Hand,Ann,,Bo, / ,Score,Total,Score,Total / "
    "1,6,6,17,17 / 2,19,25,0,17",
    "named counts": "Ann played,Ann left,Bo played,Bo left / 14,4,17,0 / 19,0,10,5",
    "notes and times": "Time,Ann,Bo,Mood / 19:30,6,17,loud / 19:36,19,0,",
    "typed sums": "Ann,Bo / =14-8,10+7 / +19,0 pts",
    "the header again": "Round,Ann,Bo / 1,6,17 / Round,Ann,Bo / 2,19,0",
    "a Markdown table": "| Round | Ann | Bo | / |---|--:|---| / | 1 | 6 | 17 | / | 2 | 19 | 0 |",
    "spaces": "Ann  Bo / 6  17 / 19  0",
    "a note typed on a phone": "Ann: 6, 19 / Bo: 17, 0",
    "names then spaces": "Ann Lee 6 19 / Bo 17 0",
    "hands numbered across": "Round,1,2,Total / Ann,6,19,25 / Bo,17,0,17",
    "numbers across an empty corner": ",1,2 / Ann,6,19 / Bo,17,0",
    "a rank before the names": "Rank,Player,Total,Hand 1,Hand 2 / 1,Ann,25,6,19 / 2,Bo,17,17,0",
    "a sum below the players": "Player,R1,R2 / Ann,6,19 / Bo,17,0 / Total,23,19",
    "hands in words across": "Name,First,Second / Ann,6,19 / Bo,17,0",
    "a title and no header": "Friday,Nertz / Ann,6,19 / Bo,17,0",
    "only players and points": "player,points / Ann,6 / Bo,17 / Ann,19 / Bo,0",
    "sorted by player": "player,points / Ann,6 / Ann,19 / Bo,17 / Bo,0",
    "rows in any order": "hand,player,points / 10,Bo,0 / 9,Ann,6 / 10,Ann,19 / 9,Bo,17",
    "labels written once": "game,hand,player,points / A,1,Ann,6 / ,,Bo,17 / ,2,Ann,19 / ,,Bo,0",
    "counts and points mixed": "hand,player,foundation,left,points / 1,Ann,14,4, / 1,Bo,,,17 / "
    "2,Ann,19,0,19 / 2,Bo,10,5,",
    "totals by player below": "hand,player,points / 1,Ann,6 / 1,Bo,17 / 2,Ann,19 / 2,Bo,0 / "
    "Total,Ann,25 / Total,Bo,17",
    "one sum below": "hand,player,points / 1,Ann,6 / 1,Bo,17 / 2,Ann,19 / 2,Bo,0 / ,Total,42",
    "a game past midnight": "game,date,hand,player,points / 1,2026-03-06,1,Ann,6 / "
    "1,2026-03-06,1,Bo,17 / 1,2026-03-07,2,Ann,19 / 1,2026-03-07,2,Bo,0",
    "a time with each date": "Date,Ann,Bo / 2026-03-06 19:30,6,17 / 2026-03-06 19:36,19,0",
    "running totals in the title": "Running totals / Round,Ann,Bo / 1,6,17 / 2,25,17",
    "names beside scores": "Player 1,Score 1,Player 2,Score 2 / Ann,6,Bo,17 / Bo,0,Ann,19",
    "counts in rows": ",R1,R2 / Ann played,14,19 / Ann left,4,0 / Bo played,17,10 / Bo left,0,5",
    "counts across": "Name,R1 played,R1 left,R2 played,R2 left / Ann,14,4,19,0 / Bo,17,0,10,5",
    "a caller below": "Player,R1,R2 / Ann,6,19 / Bo,17,0 / Nertz,Bo,Ann",
    "a summary below": "Round,Ann,Bo / 1,6,17 / 2,19,0 / Player,Total / Ann,25 / Bo,17",
    "hands out of order": "Name,R2,Total,R1 / Ann,19,25,6 / Bo,0,17,17",
    "a table number": "Ann,Bo,Table / 6,17,3 / 19,0,3",
    "numbered rows": "#,player,points / 1,Ann,6 / 2,Bo,17 / 3,Ann,19 / 4,Bo,0",
    "names, then scores": "Player 1,Player 2,Score 1,Score 2 / Ann,Bo,6,17 / Bo,Ann,0,19",
    "names in any case": "hand,player,points / 1,ANN,6 / 1,Bo,17 / 2,Ann,19 / 2, bo ,0",
}


@pytest.mark.parametrize("text", ONE_GAME.values(), ids=ONE_GAME)
def test_one_game_as_people_lay_it_out(text):
    sheet = read(lines(text))
    [game] = sheet.games
    assert [(s.total, s.hands) for s in game.outcome().standings] == [(25, 2), (17, 2)]
    assert [game.name(side).removesuffix(" Lee") for side in (1, 2)] in (
        ["Ann", "Bo"],
        ["Bo", "Ann"],
    )
    assert [len(hand.entries) for hand in game.hands] == [2, 2]
    assert sheet.warnings == ()


TWO_GAMES = {
    "a game column": "Game,Ann,Bo / 1,6,17 / ,19,0 / 2,4,-2",
    "hands that start again": "Round,Ann,Bo / 1,6,17 / 2,19,0 / 1,4,-2",
    "titles": "Game 1 / Ann,Bo / 6,17 / 19,0 / Game 2 / 4,-2",
    "dates as titles": "6 March 2026 / Ann,Bo / 6,17 / 19,0 /  / 13 March 2026 / Ann,Bo / 4,-2",
    "a header each": "Round,Ann,Bo / 1,6,17 / 2,19,0 /  / Round,Bo,Ann / 1,-2,4",
    "a title in each corner": "Game 1,Ann,Bo / 1,6,17 / 2,19,0 / Game 2,Ann,Bo / 1,4,-2",
    "a total each, and one for all": ",Ann,Bo / ,6,17 / ,19,0 / Total,25,17 / ,4,-2 / Total,4,-2 / "
    "Grand total,29,15",
    "players across, twice": "Player,R1,R2 / Ann,6,19 / Bo,17,0 / Player,R1 / Ann,4 / Bo,-2",
    "players across, by game": "Game,Player,R1,R2 / 1,Ann,6,19 / 1,Bo,17,0 / 2,Ann,4 / 2,Bo,-2",
    "no header": "Ann,6,19 / Bo,17,0 /  / Bo,-2 / Ann,4",
    "game 1 on two dates": "game,date,hand,player,points / 1,2026-03-06,1,Ann,6 / "
    "1,2026-03-06,1,Bo,17 / 1,2026-03-06,2,Ann,19 / 1,2026-03-06,2,Bo,0 / "
    "1,2026-03-13,1,Ann,4 / 1,2026-03-13,1,Bo,-2",
    "tables": "table,hand,player,points / 1,1,Ann,25 / 1,1,Bo,17 / 2,1,Ann,4 / ,1,Bo,-2",
    "rounds of hands": "round,hand,name,score / 1,1,Ann,25 / 1,1,Bo,17 / 2,1,Ann,4 / 2,1,Bo,-2",
    "dated rows": "player,points / 2026-03-06 / Ann,25 / Bo,17 / 2026-03-07 / Ann,4 / Bo,-2",
    "final totals": "game,player,total / 1,Ann,25 / 1,Bo,17 / 2,Ann,4 / 2,Bo,-2",
}


@pytest.mark.parametrize("text", TWO_GAMES.values(), ids=TWO_GAMES)
def test_several_games_in_one_sheet(text):
    sheet = read(lines(text))
    assert by_game(sheet) == [{"Ann": 25, "Bo": 17}, {"Ann": 4, "Bo": -2}]
    assert len({game.label for game in sheet.games}) == 2
    assert sheet.warnings == ()


@pytest.mark.parametrize("games", ["Game 1,Game 2", "2026-03-06,2026-03-13"])
@pytest.mark.parametrize(
    "layout",
    [
        "Player,{},Total / Ann,25,4,{} / Bo,17,-2,15 / Cy,3,,3",
        "Player,Total,{} / Ann,{},25,4 / Bo,15,17,-2 / Cy,3,3,",
    ],
)
def test_a_total_beside_a_column_for_each_game_is_checked_and_is_no_game(layout, games):
    sheet = read(lines(layout.format(games, 29)))
    assert by_game(sheet) == [{"Ann": 25, "Bo": 17, "Cy": 3}, {"Ann": 4, "Bo": -2}]
    assert "the total for Ann is written as 30" in refusal(lines(layout.format(games, 30)))


def test_a_total_column_is_checked_after_the_last_hand_wherever_it_stands():
    text = "Total,Player,R1,R2 / 6,Ann,6,19 / 17,Bo,17,0"
    assert "written as 6, but the hands add up to 25" in refusal(lines(text))


NAMED_LAYOUTS = [
    "Round,Ann,{0} / 1,6,17 / 2,19,0",
    "Player,R1,R2 / Ann,6,19 / {0},17,0",
    "hand,player,points / 1,Ann,6 / 1,{0},17 / 2,Ann,19 / 2,{0},0",
]


@pytest.mark.parametrize(
    "name",
    [
        *("May", "Ronda", "Sun", "April 2", "=1+1", "R&B", "X", "Total Recall", "ignore"),
        *("Bo King", "Card Kings", "Team Nertz", "Ballroom Blitz", "Cy Lake", "Far Out"),
    ],
)
@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
def test_a_name_that_looks_like_something_else_is_a_player(layout, name):
    assert totals(read(lines(layout.format(name)))) == {"Ann": 25, name: 17}


@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
@pytest.mark.parametrize("name", ["Total", "King", "Nertz", "Best"])
def test_a_name_that_is_also_a_heading_is_a_player_once_that_is_said(layout, name):
    said = {"columns": {name: "score"}} if layout[:5] == "Round" else {"players": {name: name}}
    assert totals(read(lines(layout.format(name)), **said)) == {"Ann": 25, name: 17}


def test_someone_who_plays_only_in_the_final_is_a_player():
    text = "Game,Ann,Bo,Cy / Heat,6,17, / Final,19,,4"
    assert by_game(read(lines(text))) == [{"Ann": 6, "Bo": 17}, {"Ann": 19, "Cy": 4}]


@pytest.mark.parametrize(
    "names", [("Team Nertz", "Team Kings"), ("Team Nertz", "Team Blitz"), ("Bo", "Bo King")]
)
def test_names_that_begin_alike_are_not_one_side(names):
    sheet = read(lines("Round,{},{} / 1,6,17 / 2,19,8".format(*names)))
    assert totals(sheet) == dict.fromkeys(names, 25)


def test_kings_and_calls_belong_to_a_name_that_has_a_score():
    text = "Ann,Ann kings,Ann called,Bo King,Bo King kings / 16,1,yes,14,2"
    sheet = read(lines(text), {"king_bonus": 5, "caller_bonus": 10}, bonus="excluded")
    assert totals(sheet) == {"Ann": 31, "Bo King": 24}


def test_a_penalty_column_takes_points_off():
    sheet = read(lines("player,points,penalty / Ann,10,-5 / Bo,1,0"))
    assert totals(sheet) == {"Ann": 5, "Bo": 1}


@pytest.mark.parametrize(
    "text",
    [
        "hand,player,points,total / 1,Ann,6,6 / 1,Bo,1,1 / 1,Cy,,0 / 2,Ann,,6 / 2,Bo,2,3 / "
        "2,Cy,4,4",
        "Round,Ann,Total,Bo,Total,Cy,Total / 1,6,6,1,1,,0 / 2,,6,2,3,4,4 / 3,,6,,3,,4",
    ],
)
def test_a_total_stands_still_for_a_side_that_sat_out(text):
    assert totals(read(lines(text))) == {"Ann": 6, "Bo": 3, "Cy": 4}


@pytest.mark.parametrize("key", ["dates", "numbers", "bonus"])
def test_an_answer_that_is_not_a_choice_is_refused(key):
    assert f"{key}: Use one of" in refusal("Ann,Bo\n1,2", **{key: "month_first"})


def test_a_pair_is_one_side_in_either_order_and_each_partner_gets_its_score():
    sheet = read(lines("hand,player,points / 1,Ann & Bo,6 / 1,Cy,1 / 2,Bo&Ann,4 / 2,Cy,2"))
    assert by_game(sheet) == [{"Ann & Bo": 10, "Cy": 3}]
    assert totals(sheet) == {"Ann": 10, "Bo": 10, "Cy": 3}


def test_a_partner_may_have_a_column_of_their_own():
    sheet = read(lines("player,partner,points / Ann,Bo,6 / Cy,,1"))
    assert by_game(sheet) == [{"Ann & Bo": 6, "Cy": 1}]


def test_a_star_marks_the_caller_and_a_penalty_row_is_an_adjustment():
    sheet = read(lines("Round,Ann,Bo / 1,6,17* / Penalty,-10, / 2,19,0 / Total,15,17"))
    assert totals(sheet) == {"Ann": 15, "Bo": 17}
    assert [hand.caller for hand in sheet.games[0].hands] == [2, None]
    assert sheet.warnings == ()


def test_hands_past_the_end_count_with_a_warning():
    sheet = read(lines("Ann,Bo / 30,17 / 25,0 / 1,4"), {"target": 50})
    assert totals(sheet)["Ann"] == 56
    assert sheet.warnings == (
        "Row 4: game 1 was over after hand 2. The later hands are counted too.",
    )


REFUSALS = {
    "Round,Ann,Bo / 1,1O,17 / 2,19,0": 'Row 2, column B: "1O" for Ann is not a whole number',
    "Round,Ann,Bo / 1,6.5,17": '"6.5" for Ann is not a whole number',
    "Round,Ann,Bo,Cy / 1,6,17,14-4": '"14-4" for Cy',
    "Round,Ann,Bo / 1,6,17 / 2,six,ten / 3,1,1": 'Row 3, column B: "six"',
    "Round,Ann,Bo / 1,6,17 / 2,140,0 / 3,4,4": "Row 3, column B: Ann: no counts give 140 points",
    "Ann,Bo,Nertz / 6,17,Cy": 'Row 2: "Cy" is down as the caller',
    "Ann,Bo,Nertz / -6,17,Ann": "Row 2, column A: Ann called",
    "Round,Ann,Bo / 1,6,17 / Penalty,10,": "Row 3: write a penalty with a minus sign",
    "player,points,penalty / Ann,10,5 / Bo,1,": (
        "Row 2, column C: write a penalty with a minus sign"
    ),
    "player,points,Penalties / Ann,10, / Bo,1, / Bo,,5": "Row 4, column C: write a",
    "Player,R1,R2 / Ann,6,19 / Bo,17,zero": 'Row 3, column C: "zero" for R2',
    "player,foundation,left / Ann,14,14 / Bo,1,1": "Row 2: Ann: 14 left is more than the pile",
    "player,foundation,left / Ann,14, / Bo,1,1": "Row 2: Ann: give the cards",
    "hand,player,points / 1,Ann,6 / 1,Bo,1 / 1,Ann,6": "Row 4: There are two entries for Ann",
    "hand,player,points / 1,Ann & Bo,6 / 1,Bo,1": "Row 3: Bo is in two sides",
    "player,points,called / Ann,6,yes / Bo,1,yes": "Row 3: Bo and Ann both called",
    "player,points,called / Ann,6,maybe / Bo,1,": 'Row 2: "maybe" is down as the caller',
    "player,points / Ann,six / Bo,1 / Cy,2": 'Row 2, column B: "six" for points',
    "player,points / Ann,6": "Row 2: a game has 2 to 16 sides",
    'player,points,note / Ann,6,"oops / Bo,1, / Cy,2,': "Row 2: a quotation mark",
    "player,points": "There are no scores below the header",
    "Dear Ann, how are you?": "No table of scores was found",
    "": "The sheet is empty",
}


@pytest.mark.parametrize(("text", "message"), REFUSALS.items())
def test_a_fault_is_refused_with_its_row_and_cause(text, message):
    with pytest.raises(SheetError) as caught:
        read(lines(text))
    assert (type(caught.value), message in str(caught.value)) == (SheetError, True), caught.value


def test_many_faults_are_reported_together_up_to_a_screenful():
    message = refusal("Ann,Bo\n" + "1,2\n3,4.5\n" * 500)
    assert message.count("is not a whole number") == 20
    assert message.endswith("There are more faults after these.")
