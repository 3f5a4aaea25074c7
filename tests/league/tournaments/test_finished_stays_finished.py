"""What is finished changes only by a correction that says what it will change."""

import re

import pytest

from league.core.refusal import RefusalError
from league.forecasts.tournaments.questions import question
from league.tournaments import display, exports
from league.tournaments.actions import entrants, penalties, results, rulings
from league.tournaments.api_answers import standings_body
from tests.league.tables import play, send, totals
from tests.league.tournaments.hall import KNOCKOUT, SWISS, Hall, agree

pytestmark = pytest.mark.django_db
CUT_TO_FOUR = SWISS | {"rounds": 1, "cut": 4}
TWO_HANDS = {"rules": {"target": None, "max_hands": 2}}


def qualifiers(hall):
    lines = standings_body(hall.state).model_dump()["stages"][0]["lines"]
    return [line["entrant"] for line in lines if line["qualifies"]]


def tied_table():
    hall = Hall(8, KNOCKOUT).draw().publish()
    hall.slip({1: 50, 4: 30, 5: 30, 8: -20})
    return hall, hall.visitor(), hall.url(f"tables/{hall.table_of(1).id}/")


def test_a_beaten_semi_finalist_who_goes_home_does_not_move_the_cut():
    hall = Hall(8, CUT_TO_FOUR, KNOCKOUT | {"table_size": 2, "advance": 1}).play(2)
    before = qualifiers(hall)
    entrants.withdraw(hall.tournament, before[-1])
    assert qualifiers(hall) == before == [1, 2, 3, 4]


@pytest.mark.parametrize("winner", [1, 2])
def test_the_director_says_who_has_won_a_final_whose_leader_went_home(winner):
    hall = Hall(3, KNOCKOUT | TWO_HANDS).draw().publish()
    game = play(hall.game_of(1), (40, 5, 1))
    entrants.withdraw(hall.tournament, 1)
    play(game, (None, 5, 1))
    table = hall.table_of(1)
    assert results.confirm_finished(hall.tournament) == 0
    with pytest.raises(RefusalError, match="the director says who has won"):
        results.confirm(hall.tournament, table.id, "P2")
    assert "Say who has won" in hall.desk()

    director, path = hall.visitor(), hall.url(f"tables/{table.id}/")
    assert re.findall(r"(P\d) has won", director.get(path).text) == ["P1", "P2"]
    director.post(f"{path}winner/", {"winner": winner})
    assert display.champions(hall.state) == f"P{winner}"
    assert f"The director named P{winner} the winner." in hall.record()


def test_decide_opens_only_the_tie():
    hall, director, path = tied_table()
    assert director.get(path).context["tie"].fields["winners"].choices == [(4, "P4"), (5, "P5")]
    both = director.post(f"{path}tie/", {"tie-winners": [4, 5], "tie-reason": "Cut"})
    assert "Choose 1 of those who are tied." in both.text
    director.post(f"{path}tie/", {"tie-winners": [5], "tie-reason": "Cut"})
    assert hall.table_of(1).as_played.through == (1, 5)


def test_a_short_table_is_a_step_of_its_own():
    hall, director, path = tied_table()
    asked = director.post(f"{path}ruling/", {"ruling-through": [5], "ruling-reason": "Cut"})
    assert "P1 came 1st at the table, and does not go on." in asked.text
    assert hall.table_of(1).as_played.ruling is None
    agree(director, asked)
    assert hall.table_of(1).as_played.through == (5,)


@pytest.mark.parametrize(("answer", "through"), [("keep", (1, 5)), ("drop", (1, 4))])
def test_a_ruling_is_asked_about_once_its_tie_is_corrected_away(answer, through):
    hall, director, path = tied_table()
    rulings.break_tie(hall.tournament, hall.table_of(1).id, [5], "Cut")
    slip = {"total_1": 50, "total_2": 31, "total_3": 30, "total_4": 0, "reason": "31"}
    shown = director.post(path, slip)
    assert "Your ruling was made on other scores." in shown.text
    director.post(path, slip | {"previewed": shown.context["previewed"]})
    assert "Does your ruling stand?" in hall.desk()

    answered = director.post(f"{path}{answer}-ruling/")
    if answer == "drop":
        assert "P4 goes on instead of P5." in answered.text
        agree(director, answered)
    assert hall.table_of(1).as_played.through == through
    assert "Does your ruling stand?" not in hall.desk()


def test_seeds_deciding_a_cut_is_said_before_the_draw():
    hall = Hall(4, SWISS | {"rounds": 1, "cut": 2}, KNOCKOUT).draw().publish()
    hall.slip({1: 50, 2: 30, 3: 30, 4: 0})
    assert "The place goes to the better seed, P2." in hall.desk()
    hall.draw().publish()
    assert "to the better seed" not in hall.desk()
    assert "P2 and P3 were tied, and the better seed went on." in hall.record()


def test_a_non_qualifiers_penalty_comes_off_their_last_stage_after_a_preview():
    hall = Hall(8, CUT_TO_FOUR, KNOCKOUT).play().draw().publish()
    director, before = hall.visitor(), hall.scores()[5]
    form = {"penalty-points": 2, "penalty-reason": "Rude", "penalty-key": "k"}
    asked = director.post(hall.url("entrants/5/penalty/"), form)
    assert "in the standings of stage 1" in asked.text
    assert hall.scores()[5] == before
    agree(director, asked)
    assert hall.scores()[5] == before - 2


def test_a_penalty_for_someone_knocked_out_is_refused():
    hall = Hall(8, KNOCKOUT).play()
    with pytest.raises(RefusalError, match="P8 has no game left"):
        penalties.penalise(hall.tournament, 8, 2, "Rude")


def test_someone_checked_in_during_the_final_has_no_place():
    hall = Hall(8, CUT_TO_FOUR, KNOCKOUT).play().draw().publish()
    hall.arrive()
    assert "without a place: P9." in hall.desk()
    hall.finish()
    assert 9 not in hall.state.places.keys() | hall.scores().keys()
    assert "There is no seat left" in hall.phone(9).get(hall.url("me/")).text


@pytest.mark.parametrize(("total", "calls"), [(4000, 0), (20, 36)])
@pytest.mark.parametrize("on_a_phone", [False, True])
def test_a_slip_that_cannot_have_happened_is_refused(total, calls, on_a_phone):
    hall = Hall(2, SWISS | TWO_HANDS).draw().publish()
    if on_a_phone:
        play(hall.game_of(1), (9, 5), (9, 5))
    with pytest.raises(RefusalError, match="at most"):
        hall.slip({1: total, 2: 10}, calls={1: calls})
    assert not hall.table_of(1).confirmed


def test_a_drawn_bye_is_not_a_missed_round():
    hall = Hall(3, SWISS | {"table_size": 2}).play()
    remarks = {row.name: row.remark for row in display.standings_rows(hall.state, 0)}
    assert remarks["P3"] == "had 1 bye"
    standings = exports.results_tables(hall.state)[0]
    (row,) = (dict(zip(standings.header, r, strict=True)) for r in standings.rows if "P3" in r)
    assert (row["Missed"], row["Byes"]) == (0, 1)


def test_the_directors_own_correction_to_a_hand_is_previewed_and_not_held():
    hall = Hall(2).draw().publish()
    game = play(hall.game_of(1), (21, 15))
    results.confirm_finished(hall.tournament)
    director, path = hall.visitor(), game.get_absolute_url() + "hands/1/type/"
    form = director.get(path).context["form"]
    typed = {field.html_name: field.value() for field in form if field.value() not in (None, False)}
    asked = director.post(path, {name: 12 if v == 21 else v for name, v in typed.items()})
    assert "P1 has a total of 12, not 21." in asked.text
    assert totals(game)["P1"] == 21
    agree(director, asked)
    assert totals(game) == {"P2": 15, "P1": 12}
    assert game.locked
    assert not game.submissions.filter(waiting=True).exists()


def test_an_entry_that_the_api_accepts_for_a_confirmed_table_is_a_correction():
    hall = Hall(2, SWISS | {"rules": {"target": 50}}).draw().publish()
    game = play(hall.game_of(1), (30, 5), (25, 5))
    results.confirm_finished(hall.tournament)
    send(game, 2, 12, None, key="late")
    path, settlement = (
        f"/api/v1/games/{game.slug}/settlements",
        {"key": "late", "choice": "replace"},
    )
    answer = hall.visitor().post(path, settlement, "application/json").json()
    assert ([line["total"] for line in answer["standings"]], answer["finished"]) == ([42, 10], True)
    assert hall.tournament.notes.latest("id").code == "corrected"


@pytest.mark.parametrize("door", ["adjust/", "slip/", "ending/", "undo/", "rules/"])
def test_a_confirmed_table_has_no_back_door_on_its_sheet(door):
    hall = Hall(2).play()
    answer = hall.visitor().post(hall.game_of(1).get_absolute_url() + door, {"end": "on"})
    assert answer.url == hall.url(f"tables/{hall.table_of(1).id}/")


def test_saved_is_said_only_when_something_changed():
    hall = Hall(2).play()
    director, record = hall.visitor(), hall.record()
    forms = [
        ("entrants/1/substitute/", {"substitute-names": "P1"}),
        ("entrants/1/rename/", {f"rename-{next(iter(hall.state.players[1]))}": "P1"}),
        ("entrants/1/wishes/", {}),
        (
            f"tables/{hall.table_of(1).id}/",
            {"total_1": 99, "total_2": 98, "reason": "-"},
        ),
    ]
    for path, form in forms:
        said = director.post(hall.url(path), form, follow=True).context["messages"]
        assert [str(message) for message in said] == ["Nothing was changed."]
    assert hall.record() == record


def test_correcting_only_the_calls_keeps_the_hands_in_the_export():
    hall = Hall(2).draw().publish()
    game = play(hall.game_of(1), (21, 15))
    results.confirm_finished(hall.tournament)
    director, path = hall.visitor(), hall.url("export/hands.csv")
    before = director.get(path).getvalue().splitlines()
    assert len(before) > 1
    hall.slip({1: 21, 2: 15}, calls={1: 1}, reason="P1 called")
    game.refresh_from_db()
    assert (game.totals_only, hall.state.standings(0)[0].calls) == (False, 1)
    assert set(before) <= set(director.get(path).getvalue().splitlines())


def test_the_chances_leave_a_final_open_while_its_absent_leader_may_yet_win():
    hall = Hall(3, KNOCKOUT | TWO_HANDS).draw().publish()
    game = play(hall.game_of(1), (40, 5, 1))
    entrants.withdraw(hall.tournament, 1)
    for _before_and_after_the_last_hand in range(2):
        asked = question(hall.state)
        chances = asked.function(*asked.arguments).chances
        assert all(0 < chances[entrant][-1] < 1 for entrant in (1, 2))
        if not hall.table_of(1).finished:
            play(game, (None, 5, 1))
