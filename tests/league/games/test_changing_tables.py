"""Scores stay with the right people as players come, go and change partners."""

import pytest

from league.clubs.players import players_named
from league.core.refusal import RefusalError
from league.games import display
from league.games.actions import lineup, rulings
from league.games.actions.corrections import adjust, undo
from league.games.hand_form import HandForm
from league.games.history import changes
from league.games.phone_state import twin_state
from league.transfer.sheet_games import as_sheet_game
from tests.league.tables import OUT, called, play, send, sheet_of, table, totals

pytestmark = pytest.mark.django_db


def named(game, *names):
    return players_named(game.club, [names])[0]


def change_partners(game):
    lineup.set_players(game, 1, named(game, "Ann", "Cy"), "Ann")
    lineup.set_players(game, 2, named(game, "Bo", "Di"), "Ann")


@pytest.fixture
def pairs():
    return play(table("Ann & Bo", "Cy & Di"), (30, 20))


def test_a_penalty_goes_to_the_new_partners_and_stays_with_them(pairs):
    rulings.keep_totals_by_player(pairs, True, "Ann")
    adjust(pairs, 2, -1, "Before the change", "Ann")
    change_partners(pairs)
    adjust(pairs, 1, -10, "False call", "Ann")
    assert totals(pairs) == {"Ann": 20, "Bo": 30, "Cy": 9, "Di": 19}
    play(pairs, (0, 0))
    lineup.set_players(pairs, 1, named(pairs, "Ann", "Di"), "Ann")
    assert totals(pairs) == {"Ann": 20, "Bo": 30, "Cy": 9, "Di": 19}


def test_a_starting_total_stays_with_its_player_who_then_takes_a_partner():
    game = play(table("Ann", "Bo"), (30, 20))
    rulings.keep_totals_by_player(game, True, "Ann")
    lineup.add_side(game, named(game, "Cy"), "Ann", starting_total=20)
    play(game, (1, 1, 5))
    lineup.set_players(game, 1, named(game, "Ann", "Cy"), "Ann")
    assert totals(game) == {"Ann": 31, "Bo": 21, "Cy": 25}


def test_a_total_carried_from_a_pair_is_not_doubled_by_keeping_totals_by_player(pairs):
    lineup.split_side(pairs, 1, None, "Ann")
    assert totals(pairs) == {"Ann": 30, "Bo": 30, "Cy & Di": 20}
    rulings.keep_totals_by_player(pairs, True, "Ann")
    assert totals(pairs) == {"Ann": 30, "Bo": 30, "Cy": 20, "Di": 20}


def test_the_form_names_whoever_plays_that_hand(pairs):
    change_partners(pairs)
    sheet = sheet_of(pairs)
    assert HandForm(None, sheet, 1).names == {1: "Ann & Bo", 2: "Cy & Di"}
    assert HandForm(None, sheet, 2).names == {1: "Ann & Cy", 2: "Bo & Di"}


def test_undoing_a_latecomers_entry_in_an_earlier_hand_leaves_that_hand_counting():
    game = play(table("Ann", "Bo"), (30, 20))
    lineup.add_side(game, named(game, "Cy"), "Ann")
    send(game, 1, None, None, 5)
    [change] = changes(sheet_of(game), [game.revisions.latest("id")])
    assert change.details == ["Cy: 5 points"]
    undo(game, change.revision.pk, "Ann")
    assert totals(game) == {"Ann": 30, "Bo": 20, "Cy": 0}
    undo(game, game.revisions.latest("id").pk, "Ann")
    assert totals(game) == {"Ann": 30, "Bo": 20, "Cy": 5}


def test_a_starting_total_is_no_part_of_the_average():
    game = play(table("Ann", "Bo"), (30, 20))
    lineup.add_side(game, named(game, "Cy"), "Ann", starting_total=20)
    play(game, (1, 1, 5))
    facts = {row["name"]: row["facts"] for row in display.overview(sheet_of(game))["standings"]}
    assert facts["Cy"] == "75 to go · 5.0 a hand"


def test_a_phone_is_told_the_pile_that_a_moving_handicap_began_with():
    game = table("Ann", "Bo", handicap="moving")
    send(game, 1, called(14))
    send(game, 2, called(14), (0, 13))
    sheet = sheet_of(game)
    told = twin_state(sheet)
    assert (told["sides"][1]["pile"] or told["rules"]["pile"]) == sheet.pile_for(2, 1) == 13


def test_points_given_before_a_sides_first_hand_had_not_already_ended_the_game():
    game = table("Ann", "Bo", "Cy", target=50)
    adjust(game, 3, 60, "Head start", "Ann")
    outcome = sheet_of(play(game, (5, 1, OUT), (5, 1, 1))).outcome
    assert (outcome.winners, outcome.over_after) == ((3,), None)


def test_a_penalty_from_before_a_split_stays_in_a_total_that_a_substitute_takes_over(pairs):
    adjust(pairs, 1, -5, "Ruling", "Ann")
    lineup.split_side(pairs, 1, None, "Ann")
    lineup.set_players(pairs, 3, named(pairs, "Eve"), "Ann")
    assert totals(pairs) == {"Ann": 25, "Eve": 25, "Cy & Di": 20}


def test_a_split_total_goes_to_whoever_carried_it_if_their_substitute_never_plays(pairs):
    lineup.split_side(pairs, 1, None, "Ann")
    lineup.set_players(pairs, 3, named(pairs, "Eve"), "Ann")
    adjust(pairs, 1, -15, "Ruling", "Ann")
    rulings.end_now(pairs, "Ann")
    sheet = sheet_of(pairs)
    assert totals(pairs) == {"Bo": 30, "Cy & Di": 20, "Ann": 15}
    assert [sheet.named(credit.players) for credit in sheet.credits] == ["Bo", "Cy & Di", "Ann"]


def test_a_penalty_is_undone_and_redone_for_whoever_really_had_it():
    game = play(table("Ann", "Bo"), (5, 1))
    adjust(game, 2, -10, "Ruling", "Ann")
    given = game.revisions.latest("id")
    lineup.set_players(game, 2, named(game, "Hal"), "Ann", from_start=True)
    undo(game, given.pk, "Ann")
    assert totals(game) == {"Ann": 5, "Hal": 1}
    undo(game, game.revisions.latest("id").pk, "Ann")
    rulings.keep_totals_by_player(game, True, "Ann")
    assert totals(game) == {"Ann": 5, "Hal": -9}


def test_points_that_were_undone_do_not_come_back_when_their_form_is_sent_again():
    game = play(table("Ann", "Bo"), (5, 1))
    adjust(game, 2, 60, "Bonus", "Ann", key="form")
    undo(game, game.revisions.latest("id").pk, "Ann")
    assert not adjust(game, 2, 60, "Bonus", "Ann", key="form")
    assert totals(game) == {"Ann": 5, "Bo": 1}


def test_a_slip_is_not_brought_back_once_one_of_its_sides_is_no_more():
    game = table("Ann", "Bo")
    lineup.add_side(game, named(game, "Cy"), "Ann")
    joined = game.revisions.latest("id")
    rulings.record_totals(game, {1: 20, 2: 30, 3: 100}, "Ann")
    undo(game, game.revisions.latest("id").pk, "Ann")
    took_the_slip_back = game.revisions.latest("id")
    undo(game, joined.pk, "Ann")
    with pytest.raises(RefusalError, match="changed again"):
        undo(game, took_the_slip_back.pk, "Ann")


def test_history_does_not_offer_a_call_back_once_another_side_has_called():
    game = table("Ann", "Bo", "Cy")
    send(game, 1, called(14))
    undo(game, game.revisions.latest("id").pk, "Ann")
    taken_back = game.revisions.latest("id")
    assert changes(sheet_of(game), [taken_back])[0].can_undo
    send(game, 1, None, called(13))
    assert not changes(sheet_of(game), [taken_back])[0].can_undo


def take_back(game, revision):
    undo(game, revision.pk, "Ann")
    return game.revisions.latest("id")


def dealt_in(game, hand):
    sheet = sheet_of(game)
    assert sheet.hands[hand].counts
    return [sheet.named(players) for _side, players in sorted(sheet.hands[hand].dealt.items())]


@pytest.mark.parametrize("undone_first", [True, False])
@pytest.mark.parametrize(
    "move",
    [
        change_partners,
        lambda game: lineup.add_side(game, named(game, "Bo", "Ed"), "Ann"),
        lambda game: lineup.set_players(game, 1, named(game, "Ed"), "Ann"),
        lambda game: lineup.set_playing(game, 2, False, "Ann"),
        lambda game: lineup.split_side(game, 1, None, "Ann"),
    ],
)
def test_a_hand_that_is_undone_comes_back_to_those_who_played_it(pairs, move, undone_first):
    last = pairs.revisions.latest("id")
    if undone_first:
        last = take_back(pairs, last)
    move(pairs)
    for _ in range(3 if undone_first else 4):
        last = take_back(pairs, last)
    assert dealt_in(pairs, 1) == ["Ann & Bo", "Cy & Di"]


def test_a_split_pairs_last_hand_comes_back_for_each_of_them(pairs):
    entered = pairs.revisions.latest("id")
    lineup.split_side(pairs, 1, None, "Ann")
    take_back(pairs, take_back(pairs, entered))
    assert totals(pairs) == {"Ann": 30, "Bo": 30, "Cy & Di": 20}


def test_a_hand_comes_back_under_a_name_that_was_corrected_while_it_was_undone(pairs):
    taken_back = take_back(pairs, pairs.revisions.latest("id"))
    lineup.set_players(pairs, 1, named(pairs, "Ann", "Ed"), "Ann", from_start=True)
    take_back(pairs, taken_back)
    assert dealt_in(pairs, 1) == ["Ann & Ed", "Cy & Di"]


def test_a_hand_comes_back_to_a_side_whose_joining_was_undone():
    game = table("Ann", "Bo")
    lineup.add_side(game, named(game, "Cy"), "Ann")
    joined = game.revisions.latest("id")
    taken_back = take_back(game, play(game, (1, 2, 3)).revisions.latest("id"))
    take_back(game, joined)
    take_back(game, taken_back)
    assert totals(game) == {"Cy": 3, "Bo": 2, "Ann": 1}


def test_hands_played_on_are_not_past_the_end_once_the_table_stops():
    game = play(table("Ann", "Bo", target=50), (50, 1))
    rulings.play_on(game, "Ann")
    play(game, (-10, 1))
    rulings.end_now(game, "Ann")
    outcome = sheet_of(game).outcome
    assert (outcome.winners, outcome.reason, outcome.over_after) == ((1,), "by_hand", None)
    rulings.play_on(game, "Ann")
    outcome = sheet_of(game).outcome
    assert (outcome.finished, outcome.over_after) == (False, None)


def test_every_hand_played_since_someone_left_counts_once_the_table_says_so():
    game = play(table("Ann", "Bo", "Cy"), (1, 1, 1))
    send(game, 2, 10, 5)
    send(game, 3, 10, 5)
    lineup.set_playing(game, 3, False, "Ann")
    assert totals(game) == {"Ann": 21, "Bo": 11, "Cy": 1}


@pytest.mark.parametrize("between", [["Ann"], ["Hal", "Gus"]])
def test_a_split_carries_points_that_were_given_to_an_earlier_line_up(between):
    game = play(table("Ann", "Cy"), (30, 20))
    lineup.set_players(game, 1, named(game, *between), "Ann")
    adjust(game, 1, -10, "False call", "Ann")
    lineup.set_players(game, 1, named(game, "Ann", "Bo"), "Ann")
    lineup.split_side(game, 1, None, "Ann")
    adjust(game, 1, 5, "After the split", "Ann")
    assert totals(play(game, (1, 2, 3))) == {"Ann": 26, "Bo": 23, "Cy": 22}


def test_a_penalty_that_follows_its_player_to_a_split_side_is_exported_once():
    game = play(table("Ann & Bo", "Cy"), (30, 20))
    lineup.split_side(game, 1, None, "Ann")
    play(game, (1, 2, 3))
    adjust(game, lineup.add_side(game, named(game, "Di"), "Ann"), -10, "False call", "Ann")
    lineup.set_players(game, 3, named(game, "Bo", "Di"), "Ann")
    exported = as_sheet_game(game.club, sheet_of(game), "1").outcome()
    assert {each.side: each.total for each in exported.standings} == {1: 31, 2: 22, 3: 23}
    assert sorted(totals(game).values()) == [22, 23, 31]


def test_an_export_has_a_penalty_where_the_sheet_does_once_its_side_is_given_up():
    game = table("Ann", "Bo", "Cy")
    adjust(game, 3, -10, "False call", "Ann")
    lineup.set_players(game, 2, named(game, "Bo", "Cy"), "Ann")
    play(game, (30, 20))
    assert totals(game) == {"Ann": 30, "Bo & Cy": 10}
    exported = as_sheet_game(game.club, sheet_of(game), "1")
    rows = [(each.side, each.points, each.reason) for each in exported.adjustments]
    assert rows == [(2, -10, "False call"), (1, 0, "[unfinished]")]
