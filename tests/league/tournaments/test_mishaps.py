"""What goes wrong at real tournaments, and what must then happen."""

import pytest

from league.core.refusal import RefusalError
from league.games.actions.hands import settle
from league.games.models import Game
from league.tournaments.actions import (
    entrants,
    penalties,
    results,
    rounds,
    rulings,
    seats,
    starting,
)
from league.tournaments.actions.previews import preview
from league.tournaments.correction_effects import changes_between
from league.tournaments.desk import questions
from nertz_rules.game import Hold
from nertz_rules.tournament.corrections import SeatChange
from tests.league.tables import correct, play, send, sheet_of, totals
from tests.league.tournaments.hall import KNOCKOUT, SWISS, Hall

pytestmark = pytest.mark.django_db
CUT_TO_FOUR = SWISS | {"rounds": 1, "cut": 4}


def previewed(hall, scores, round_):
    return preview(hall.tournament, lambda: hall.slip(scores, round_, reason="Misread"))


def test_a_missed_round_counts_by_a_rule_that_is_stated_beforehand():
    hall = Hall(3, SWISS | {"table_size": 2, "scoring": "total"})
    stated = hall.phone(1).get(hall.url("standings/")).text
    assert "A bye counts as that round&#x27;s average" in stated

    hall.draw().publish().slip({1: -10, 2: -20})
    hall.arrive()
    assert hall.scores() == {1: -10, 3: -15, 2: -20, 4: -20}


def test_nobody_gets_a_second_bye_before_everyone_has_had_one():
    hall = Hall(3, SWISS | {"table_size": 2, "rounds": 3})
    assert sorted(hall.play().seats()[-1] for _ in range(3)) == [[1], [2], [3]]


def test_a_latecomer_is_seated_and_the_others_stay_put():
    hall = Hall(7).draw().publish()
    play_began = hall.game_of(1)
    before = hall.seats()
    hall.arrive()
    assert "No seat yet" in hall.desk()

    seats.seat(hall.tournament, [8], hall.table_of(2).id)
    assert hall.seats() == [before[0], [*before[1], 8]]
    assert hall.game_of(1) == play_began
    assert "P8" in totals(hall.game_of(8))


def test_latecomers_can_have_a_table_of_their_own():
    hall = Hall(8).draw().publish()
    before = hall.seats()
    hall.arrive(3)
    seats.seat(hall.tournament, [9, 10, 11], None)
    assert hall.seats() == [*before, [9, 10, 11]]
    assert (hall.table_of(9).number, list(totals(hall.game_of(9)))) == (3, ["P9", "P10", "P11"])


def test_one_withdrawal_covers_every_later_round_and_keeps_the_results():
    hall = Hall(9, SWISS | {"rounds": 3}).play()
    before = {line.entrant: (line.score, line.opponents) for line in hall.state.standings(0)}
    entrants.withdraw(hall.tournament, 1)
    assert {
        line.entrant: (line.score, line.opponents) for line in hall.state.standings(0)
    } == before
    for _ in range(2):
        assert sorted(e for table in hall.play().seats() for e in table) == list(range(2, 10))


def test_someone_who_leaves_before_a_hand_is_played_gives_up_the_seat():
    hall = Hall(8).draw().publish()
    game = hall.game_of(1)
    entrants.withdraw(hall.tournament, 1)
    assert hall.seats()[0] == [4, 5, 8]
    assert list(totals(game)) == ["P4", "P5", "P8"]


def test_someone_who_leaves_in_the_middle_of_a_game_keeps_their_total():
    hall = Hall(3, SWISS | {"rules": {"target": None, "max_hands": 2}}).draw().publish()
    game = play(hall.game_of(1), (20, 5, 1))
    entrants.withdraw(hall.tournament, 1)
    play(game, (None, 20, 1))
    results.confirm_finished(hall.tournament)
    assert hall.scores() == {2: 12, 1: 6, 3: 0}


def test_a_table_that_is_not_confirmed_does_not_feed_the_draw_and_the_desk_lists_it():
    hall = Hall(12).draw().publish()
    play(hall.game_of(2), (4, 3, 2, 1))
    hall.slip({1: 4, 6: 3, 7: 2, 12: 1})
    with pytest.raises(RefusalError, match="no confirmed result yet: 2 and 3"):
        hall.draw()
    assert "Waiting for 2 tables:</b> 2, 3" in hall.desk()
    assert hall.scores()[2] is None


def test_the_tie_break_decides_a_tie_across_the_cut_and_says_so():
    hall = Hall(8, KNOCKOUT).draw().publish()
    hall.slip({1: 90, 4: 60, 5: 60, 8: 0}, calls={5: 1})
    assert hall.table_of(1).as_played.through == (1, 5)
    assert "P5 is ahead of P4 on calls." in hall.desk()


def test_a_table_still_level_across_the_cut_plays_one_more_hand():
    hall = Hall(8, KNOCKOUT).draw().publish()
    game, table = play(hall.game_of(1), (20, 6, 6, 0)), hall.table_of(1).id
    with pytest.raises(RefusalError, match="one more hand"):
        results.confirm(hall.tournament, table, "P1")
    assert results.confirm_finished(hall.tournament) == 0

    for _ in range(2):
        results.one_more_hand(hall.tournament, table, "P1")
    play(game, (0, 1, 2, 0))
    results.confirm(hall.tournament, table, "P1")
    assert hall.table_of(1).as_played.through == (1, 5)


def test_a_correction_that_keeps_the_qualifiers_is_allowed_on_a_locked_table():
    hall = Hall(8, KNOCKOUT).play().draw().publish()
    before, corrected = hall.seats(), {4: 90, 1: 80, 5: 9, 8: 0}
    assert "The same entrants go on." in previewed(hall, corrected, 1)
    hall.slip(corrected, round_=1, reason="Misread")
    assert hall.game_of(1, 1).locked
    assert (hall.seats(), questions(hall.state)) == (before, [])


def test_a_correction_to_hands_played_on_a_phone_keeps_them():
    hall = Hall(2, SWISS | {"rules": {"target": 20}}).draw().publish()
    game = play(hall.game_of(1), (21, 15))
    results.confirm_finished(hall.tournament)
    hall.slip({1: 12, 2: 15}, reason="21 was 12")
    assert totals(game) == {"P2": 15, "P1": 12}
    assert (game.finished, game.totals_only, len(sheet_of(game).counted)) == (True, False, 1)


def test_a_changed_qualifier_is_previewed_and_before_play_swaps_that_seat_alone():
    hall = Hall(16, KNOCKOUT).play().draw().publish()
    before, corrected = hall.seats(), {1: 90, 9: 80, 8: 70, 16: 0}
    assert "P9 goes on instead of P8." in previewed(hall, corrected, 1)

    hall.slip(corrected, round_=1, reason="Misread")
    assert hall.seats() == before
    assert "P9 qualifies instead of P8" in hall.desk()
    seats.decide_seat(hall.tournament, 2, SeatChange(8, 9), apply=True)
    assert hall.seats() == [sorted(9 if e == 8 else e for e in table) for table in before]
    assert "P9" in totals(hall.game_of(9))
    assert not questions(hall.state)


def test_a_changed_qualifier_after_play_needs_a_ruling_on_the_record():
    hall = Hall(8, KNOCKOUT).draw().publish()
    first = play(hall.game_of(1), (9, 8, 7, 6))
    results.confirm_finished(hall.tournament)
    hall.finish().draw().publish()
    send(hall.game_of(1), 1, 5)
    correct(first, 1, None, None, 20)
    settle(first, first.submissions.get(waiting=True).key, "replace", "The director")

    with pytest.raises(RefusalError, match="reason"):
        seats.decide_seat(hall.tournament, 2, SeatChange(4, 5), apply=False)
    seats.decide_seat(hall.tournament, 2, SeatChange(4, 5), apply=False, reason="Told too late")
    assert hall.seats() == [[1, 2, 3, 4]]
    assert "P4 kept the seat in round 2, despite the correction. Reason: Told" in hall.record()
    assert not questions(hall.state)


def test_in_double_elimination_a_correction_exchanges_the_two_seats():
    hall = Hall(8, KNOCKOUT | {"lives": 2}).play().draw().publish()
    hall.slip({1: 9, 5: 8, 4: 7, 8: 0}, round_=1, reason="Misread")
    (question,) = questions(hall.state)
    seats.decide_seat(hall.tournament, 2, question.change, apply=True)
    assert hall.seats() == [[1, 2, 3, 5], [4, 6, 7, 8]]


@pytest.mark.parametrize(
    ("promote", "final", "said"),
    [(True, [1, 3, 4, 5], "P5 took the seat of P2"), (False, [1, 3, 4], "has an empty seat")],
)
def test_a_qualifier_who_goes_home_is_replaced_by_the_next_or_not(promote, final, said):
    hall = Hall(5, CUT_TO_FOUR | {"table_size": 5}, KNOCKOUT).play().draw().publish()
    entrants.withdraw(hall.tournament, 2, "Last bus")
    assert "P2 has gone home, and P5 is next in line" in hall.desk()
    assert hall.dealt_in(1) == ["P1", "P3", "P4"]
    seats.decide_seat(hall.tournament, 2, SeatChange(2, 5), apply=promote)
    assert hall.seats() == [final]
    assert sorted(hall.dealt_in(1)) == [f"P{number}" for number in final]
    assert said in hall.record()
    assert "Last bus" in hall.record()
    assert hall.finish().state.over


@pytest.mark.parametrize("size", [2, 4])
def test_a_qualifier_who_comes_back_before_the_seat_is_given_away_is_dealt_in_again(size):
    stages = CUT_TO_FOUR | {"table_size": 5}, KNOCKOUT | {"table_size": size}
    hall = Hall(5, *stages).play().draw().publish()
    before = hall.dealt_in(2)
    entrants.withdraw(hall.tournament, 2)
    entrants.check_in(hall.tournament, [2])
    assert hall.dealt_in(2) == before


def test_a_seat_left_empty_after_the_game_began_is_asked_about_no_more():
    hall = Hall(5, CUT_TO_FOUR | {"table_size": 5, "cut": 2}, KNOCKOUT).play().draw().publish()
    entrants.withdraw(hall.tournament, 2)
    hall.slip({1: 100, 2: 0})
    seats.decide_seat(hall.tournament, 2, SeatChange(2, 3), apply=False, reason="Too late")
    assert questions(hall.state) == []
    assert hall.state.places[1] == 1


def test_a_penalty_that_was_lifted_does_not_come_back_when_its_form_is_sent_again():
    hall = Hall(4).play()
    penalties.penalise(hall.tournament, 1, 5, "Talking", key="7")
    penalties.lift_penalty(hall.tournament, hall.state.entrants[1].penalties.get().pk)
    assert not penalties.penalise(hall.tournament, 1, 5, "Talking", key="7")
    assert penalties.penalise(hall.tournament, 1, 5, "Talking", key="8")


def test_a_knockout_qualifier_who_leaves_between_rounds_can_be_replaced_too():
    hall = Hall(8, KNOCKOUT).play()
    entrants.withdraw(hall.tournament, 4)
    assert "P4 has gone home, and P5 is next in line" in hall.desk()
    rulings.promote(hall.tournament, 4)
    assert hall.draw().seats() == [[1, 2, 3, 5]]


def test_a_table_that_has_all_gone_home_sends_on_nobody():
    hall = Hall(8, KNOCKOUT).draw().publish()
    rulings.rule(hall.tournament, hall.table_of(2).id, [], "All left")
    assert hall.finish().draw().seats() == [[1, 4]]
    assert "sends on nobody" in hall.record()


def test_when_too_few_are_left_to_put_anyone_out_they_go_on_unplayed():
    hall = Hall(8, KNOCKOUT).draw().publish()
    for number in (2, 3):
        entrants.withdraw(hall.tournament, number)
    assert hall.finish().draw().seats() == [[1, 4, 6, 7]]


def test_seven_entrants_play_double_elimination_to_its_end():
    hall = Hall(7, KNOCKOUT | {"lives": 2, "table_size": 2, "advance": 1}).play(6)
    assert list(hall.state.places.values()) == [1, 2, 3, 4, 5, 5, 7]


def test_a_penalty_outlives_a_redraw_and_counts_for_seating():
    hall = Hall(6, SWISS | {"table_size": 2}).play().draw().publish()
    old = hall.game_of(1)
    assert hall.table_of(1).number == 1
    penalties.penalise(hall.tournament, 1, 13, "Late back")
    assert "you can redraw it" in hall.desk()

    rounds.draw(hall.tournament, 2)
    hall.publish()
    assert hall.scores()[1] == -1
    assert hall.table_of(1).number == 3
    # The old table may only have been offline, so what it sends is kept.
    assert hall.game_of(1) != old
    assert send(old, 1, 5, 3).held == Hold.LOCKED


def test_a_penalty_in_a_knockout_follows_its_entrant_through_a_redraw():
    hall = Hall(4, KNOCKOUT).draw().publish()
    for _ in range(2):
        penalties.penalise(hall.tournament, 1, 10, "False call", key="tap")
    rounds.draw(hall.tournament, 1)
    hall.publish().slip({1: 50, 2: 45, 3: 1, 4: 0})
    assert totals(hall.game_of(1)) == {"P2": 45, "P1": 40, "P3": 1, "P4": 0}


def test_a_redraw_that_fails_leaves_the_round_as_it_was():
    hall = Hall(8).draw().publish()
    before, game = hall.seats(), hall.game_of(1)
    for number in range(1, 6):
        entrants.pin(hall.tournament, number, 1)
    with pytest.raises(RefusalError, match="5 are pinned to table 1"):
        rounds.draw(hall.tournament, 1)
    assert (hall.seats(), hall.game_of(1).locked, Game.objects.count()) == (before, False, 2)
    assert hall.game_of(1) == game


def test_a_correction_marks_a_draft_out_of_date_and_a_started_round_stands():
    hall = Hall(8).play().draw()
    hall.slip({8: 9, 5: 8, 4: 7, 1: 0}, round_=1, reason="Upside down")
    with pytest.raises(RefusalError, match="out of date"):
        hall.publish()

    send(hall.draw().publish().game_of(1), 1, 5)
    with pytest.raises(RefusalError, match="has started"):
        rounds.draw(hall.tournament, 2)


def test_the_desk_sees_when_each_table_was_last_heard_from():
    hall = Hall(8).draw().publish()
    send(hall.game_of(1), 1, 5)
    desk = hall.desk()
    assert (desk.count("Last heard from"), desk.count("Not heard from yet")) == (1, 1)


def test_old_hands_from_a_phone_that_wakes_do_not_change_a_typed_slip():
    hall = Hall(2).draw().publish()
    hall.slip({1: 30, 2: 10})
    game = hall.game_of(1)
    assert send(game, 1, 1, 20).held == Hold.LOCKED
    assert "after the table was closed" in hall.desk()

    results.put_away_held(hall.tournament, game.pk)
    assert totals(game) == {"P1": 30, "P2": 10}
    assert "after the table was closed" not in hall.desk()


@pytest.mark.parametrize("page", ["entrants/", "print/entrants/"])
def test_names_at_check_in_are_sorted_whatever_their_case_and_accents(page):
    hall = Hall(0)
    entrants.add_entrants(hall.tournament, [["zed"], ["Émile"], ["Flo"], ["dev"]])
    text = hall.visitor().get(hall.url(page)).text
    assert sorted(["zed", "Émile", "Flo", "dev"], key=text.index) == ["dev", "Émile", "Flo", "zed"]


def test_the_part_of_a_plan_that_was_played_cannot_change():
    hall = Hall(8, SWISS | {"rounds": 3}).play(2)
    plan = hall.state.event.plan
    with pytest.raises(RefusalError, match="has had 2 rounds"):
        starting.choose_plan(hall.tournament, plan.read([SWISS | {"rounds": 1}]))
    starting.choose_plan(hall.tournament, plan.read([SWISS]))
    assert hall.state.over


def test_a_pair_takes_a_plural_verb():
    hall = Hall(0)
    pairs = [["Tom", "Wei"], ["Ann", "Bo"]]
    entrants.add_entrants(hall.tournament, pairs, here=True)
    hall.draw().publish().slip({1: 40, 2: 30})
    before = hall.state
    hall.slip({1: 20, 2: 30}, reason="Misread")
    changes = changes_between(before, hall.state)
    assert "Tom & Wei have a total of 20, not 40." in changes
    assert "Ann & Bo are 1st at the table, not 2nd." in changes
