"""A director who changes their mind, acts late, or works from a page that is behind."""

import pytest
from django.utils import timezone

from league.core.refusal import RefusalError
from league.games.actions.rulings import play_on
from league.tournaments.actions import (
    entrants,
    penalties,
    results,
    rounds,
    seats,
    starting,
)
from league.tournaments.desk import questions
from league.tournaments.entrant_status import status_of
from league.tournaments.models import Penalty, TournamentRound
from league.tournaments.round_clock import call_overdue
from nertz_rules.tournament import Plan
from nertz_rules.tournament.corrections import SeatChange
from tests.league.tables import play, totals
from tests.league.tournaments.hall import KNOCKOUT, SWISS, Hall

pytestmark = pytest.mark.django_db


def test_a_penalty_follows_its_entrant_to_another_seat_and_back():
    hall = Hall(8, KNOCKOUT).draw().publish()
    penalties.penalise(hall.tournament, 1, 10, "Late")
    seats.swap(hall.tournament, 1, 2)
    assert (totals(hall.game_of(1))["P1"], totals(hall.game_of(2))["P2"]) == (-10, 0)
    seats.swap(hall.tournament, 1, 2)
    assert (totals(hall.game_of(1))["P1"], totals(hall.game_of(2))["P2"]) == (-10, 0)


def test_a_penalty_waits_out_a_bye_and_is_paid_once():
    hall = Hall(7, KNOCKOUT | {"table_size": 2, "advance": 1})
    penalties.penalise(hall.tournament, 1, 1, "Late")
    hall.play(3)
    assert hall.table_of(1, 1).game_id is None
    assert [totals(hall.game_of(1, number))["P1"] for number in (2, 3)] == [98, 99]

    penalties.lift_penalty(hall.tournament, Penalty.objects.get().pk)
    assert [totals(hall.game_of(1, number))["P1"] for number in (2, 3)] == [99, 99]


def test_a_correction_that_is_taken_back_offers_the_seat_back():
    hall = Hall(16, KNOCKOUT).play().draw().publish()
    before = hall.seats()
    for scores, change in (
        ({1: 90, 9: 80, 8: 70, 16: 0}, SeatChange(8, 9)),
        ({1: 90, 8: 80, 9: 70, 16: 0}, SeatChange(9, 8)),
    ):
        hall.slip(scores, round_=1, reason="Misread")
        assert [question.change for question in questions(hall.state)] == [change]
        seats.decide_seat(hall.tournament, 2, change, apply=True)
    assert (hall.seats(), questions(hall.state)) == (before, [])


def test_only_the_redraw_button_takes_back_a_published_round():
    hall = Hall(8).draw().publish()
    game, desk = hall.game_of(1), hall.visitor()
    answer = desk.post(hall.url("rounds/1/"), {"do": "draw"}, follow=True)
    assert "Round 1 is published already." in answer.text
    assert 'value="redraw"' in answer.text
    assert hall.game_of(1) == game

    desk.post(hall.url("rounds/1/"), {"do": "redraw"})
    assert hall.state.draft.row.number == 1


def test_time_called_late_gives_no_table_an_extra_hand():
    hall = Hall(8, SWISS | {"rules": {"target": 100}}).draw().publish()
    quick, slow = (play(hall.game_of(entrant), (4, 3, 2, 1)) for entrant in (1, 2))
    TournamentRound.objects.update(clock_ends_at=timezone.now())
    play(quick, (4, 3, 2, 1))
    call_overdue()
    assert (hall.table_of(1).finished, hall.table_of(2).finished) == (True, False)

    play(slow, (4, 3, 2, 1))
    assert [(table.finished, table.hands) for table in hall.state.latest.games] == [(True, 2)] * 2


def test_the_clock_calls_no_time_while_it_runs_or_once_every_table_is_in():
    hall = Hall(8).draw().publish()
    rounds.start_clock(hall.tournament, 1, 20)
    call_overdue()
    rounds.call_time_if_due(hall.tournament, 1)
    assert hall.state.rounds[0].row.clock_ends_at

    hall.finish().draw().publish()
    TournamentRound.objects.filter(number=1).update(clock_ends_at=timezone.now())
    call_overdue()
    clocks = TournamentRound.objects.values_list("clock_ends_at", "time_called")
    assert list(clocks) == [(None, False)] * 2
    assert hall.game_of(1).last_hand is None


def test_a_latecomer_to_a_knockout_is_told_to_wait_for_a_seat():
    hall = Hall(7, KNOCKOUT).draw().publish()
    hall.arrive()
    assert status_of(hall.state, 8).headline == "Waiting for a seat"
    assert "has lost this round" in hall.visitor().get(hall.url("seating/")).text


def test_a_champion_who_leaves_during_the_consolation_leaves_no_seat_to_fill():
    hall = Hall(8, KNOCKOUT | {"consolation": True}).play().draw().publish()
    hall.slip({1: 4, 2: 3, 3: 2, 4: 1})
    entrants.withdraw(hall.tournament, 1)
    assert hall.state.vacancies == []
    assert hall.finish().state.places[1] == 1


def test_a_table_opened_again_under_a_draft_is_not_called_a_tie():
    hall = Hall(8).play().draw()
    results.reopen(hall.tournament, hall.table_of(1, 1).id)
    assert "Round 1, table 1 has no confirmed result any more." in hall.desk()


def test_the_desk_is_warned_before_withdrawing_someone_whose_slip_is_not_in():
    hall = Hall(8).draw().publish()
    desk = hall.visitor()
    assert "Nothing has come in from table 1" in desk.get(hall.url("entrants/1/")).text
    hall.finish()
    assert "Nothing has come in" not in desk.get(hall.url("entrants/1/")).text


def test_a_tied_slip_from_a_dead_phone_is_not_offered_a_hand_that_it_cannot_play():
    hall = Hall(8, KNOCKOUT | {"rules": {"target": 100}}).draw().publish()
    play(hall.game_of(1), (4, 3, 2, 1))
    hall.slip({1: 100, 4: 60, 5: 60, 8: 0})
    desk = hall.desk()
    assert "P4 and P5 are tied" in desk
    assert "One more hand" not in desk
    assert "Ask the director how to break the tie." in hall.phone(4).get(hall.url("me/")).text


def test_a_tied_final_is_a_tie_for_first_place():
    hall = Hall(4, KNOCKOUT | {"rules": {"target": 100}}).draw().publish()
    hall.slip({1: 100, 2: 100, 3: 60, 4: 0})
    assert "P1 and P2 are tied for first place." in hall.desk()


def test_a_penalty_given_before_play_survives_a_change_of_format():
    hall = Hall(8, SWISS)
    penalties.penalise(hall.tournament, 1, 10, "Late")
    starting.choose_plan(hall.tournament, Plan.read([KNOCKOUT]))
    assert totals(hall.draw().publish().game_of(1))["P1"] == -10


GROUP = SWISS | {"rounds": 1, "cut": 4}


def penalised_and_taken_back(second):
    hall = Hall(8, GROUP, second).play().draw().publish()
    penalties.penalise(hall.tournament, 1, 10, "Late")
    rounds.draw(hall.tournament, 2)
    return hall


@pytest.mark.parametrize(
    ("second", "plan"),
    [
        (KNOCKOUT, [GROUP, SWISS]),
        (KNOCKOUT, [GROUP, GROUP, KNOCKOUT]),
        (KNOCKOUT, [SWISS]),
        (SWISS, [GROUP, KNOCKOUT]),
        (SWISS, [GROUP, GROUP, SWISS]),
    ],
)
def test_a_new_plan_neither_moves_nor_loses_a_penalty(second, plan):
    hall = penalised_and_taken_back(second)
    with pytest.raises(RefusalError, match="P1 has a penalty in stage 2"):
        starting.choose_plan(hall.tournament, Plan.read(plan))
    penalties.lift_penalty(hall.tournament, Penalty.objects.get().pk)
    starting.choose_plan(hall.tournament, Plan.read(plan))
    assert hall.state.event.plan == Plan.read(plan)


def test_a_knockouts_penalty_waits_for_a_round_that_is_added_before_it():
    hall = penalised_and_taken_back(KNOCKOUT)
    starting.choose_plan(hall.tournament, Plan.read([GROUP | {"rounds": 2}, KNOCKOUT]))
    hall.play().draw().publish()
    assert [totals(hall.game_of(1, number))["P1"] for number in (2, 3)] == [99, -10]


def test_a_slip_for_a_table_that_was_opened_again_says_the_calls_whatever_was_corrected_before():
    hall = Hall(2).draw().publish()
    play(hall.game_of(1), (21, 15))
    hall.slip({1: 21, 2: 15}, calls={1: 1})
    results.reopen(hall.tournament, hall.table_of(1).id)
    play_on(hall.game_of(1), "P1")
    hall.slip({1: 30, 2: 15}, calls={2: 1})
    assert [(score.total, score.calls) for score in hall.table_of(1).scores] == [(30, 0), (15, 1)]


def test_a_table_of_rotating_partners_has_its_slip_at_the_desk():
    hall = Hall(4, SWISS | {"format": "partners", "table_size": 2}).draw().publish()
    page = hall.visitor().get(hall.url(f"tables/{hall.table_of(1).id}/"))
    assert "Save and confirm" in page.text
