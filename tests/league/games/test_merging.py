"""How entries from several phones meet."""

import pytest

from league.clubs.players import players_named
from league.core.refusal import RefusalError
from league.games.actions import lineup, rulings
from league.games.actions.corrections import set_voided
from league.games.actions.hands import settle
from league.games.models import Game
from nertz_rules.game import Hold
from tests.league.tables import called, let_in, play, send, sheet_of, table, totals

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return table("Ann", "Bo")


def waiting(game):
    return list(game.submissions.filter(waiting=True).values_list("key", flat=True))


def test_a_known_key_gives_the_first_outcome_again(game):
    send(game, 1, (14, 4), 3, key="first")
    send(game, 1, (15, 4), key="mended", based_on={1: "first"})
    assert send(game, 1, (14, 4), 3, key="first").held is None
    assert totals(game) == {"Ann": 7, "Bo": 3}

    assert send(game, 1, 9, key="other").held == Hold.DISAGREES
    settle(game, "other", "keep", "Ann")
    assert send(game, 1, 9, key="other").held == Hold.DISAGREES
    assert waiting(game) == []


@pytest.mark.parametrize(("hand", "score"), [(1, (15, 4)), (2, (14, 4))])
def test_a_known_key_with_other_content_is_refused(game, hand, score):
    send(game, 1, (14, 4), key="k")
    with pytest.raises(RefusalError) as refusal:
        send(game, hand, score, key="k")
    assert refusal.value.problems[0].code == "key_reused"


def test_different_sides_both_apply_and_only_then_does_the_hand_count(game):
    send(game, 1, (14, 4))
    assert totals(game) == {"Ann": 0, "Bo": 0}
    send(game, 1, None, called(17))
    assert totals(game) == {"Ann": 6, "Bo": 17}


def test_points_agree_with_the_counts_that_make_them(game):
    send(game, 1, (14, 4), 0)
    assert send(game, 1, 6).held is None
    assert sheet_of(game).hands[1].entries[1].foundation == 14
    assert send(game, 1, (12, 3)).held == Hold.DISAGREES


def test_a_key_that_only_agreed_can_still_be_corrected(game):
    send(game, 1, (14, 4), 0, key="table")
    send(game, 1, (14, 4), key="own")
    assert send(game, 1, (16, 4), based_on={1: "own"}).held is None
    assert totals(game)["Ann"] == 8


def test_a_correction_of_an_old_revision_is_held(game):
    send(game, 1, 5, 0, key="first")
    send(game, 1, 6, based_on={1: "first"})
    assert send(game, 1, 7, based_on={1: "first"}).held == Hold.DISAGREES
    assert totals(game)["Ann"] == 6


@pytest.mark.parametrize(
    ("choice", "result"),
    [("keep", {"Ann": 5, "Bo": 2}), ("replace", {"Ann": 9, "Bo": 2})],
)
def test_settling_keeps_the_part_that_nobody_disputed(game, choice, result):
    send(game, 1, 5)
    send(game, 1, 9, 2, key="held")
    settle(game, "held", choice, "Ann")
    assert totals(game) == result


def test_a_held_hand_can_move_to_the_next(game):
    play(game, (5, 1))
    send(game, 1, 9, 2, key="held")
    with pytest.raises(RefusalError, match="Hand 1 has other scores"):
        settle(game, "held", "move", "Ann", to_hand=1)
    settle(game, "held", "move", "Ann")
    assert totals(game) == {"Ann": 14, "Bo": 3}
    with pytest.raises(RefusalError, match="settled that already"):
        settle(game, "held", "move", "Bo")


def test_a_correction_queued_behind_a_held_entry_follows_it(game):
    play(game, (5, 1))
    send(game, 1, 9, key="held")
    send(game, 1, 10, key="queued", based_on={1: "held"})
    settle(game, "held", "replace", "Ann")
    assert (totals(game)["Ann"], waiting(game)) == (10, [])


@pytest.mark.parametrize(
    ("choice", "result"),
    [
        ("keep", {"Ann": 5, "Bo": 3}),
        ("replace", {"Ann": 9, "Bo": 3}),
        ("move", {"Ann": 9, "Bo": 3}),
    ],
)
def test_a_correction_to_the_undisputed_part_of_a_held_hand_is_not_lost(game, choice, result):
    send(game, 1, 5)
    send(game, 1, 9, 2, key="held")
    send(game, 1, None, 3, based_on={2: "held"})
    settle(game, "held", choice, "Ann", to_hand=2)
    assert (totals(game), waiting(game)) == (result, [])


@pytest.mark.parametrize(("choice", "caller"), [("keep", 1), ("replace", 2)])
def test_a_second_caller_is_held_and_either_choice_keeps_both_counts(game, choice, caller):
    send(game, 1, called(14))
    assert send(game, 1, None, called(12), key="held").held == Hold.SECOND_CALLER
    settle(game, "held", choice, "Ann")
    assert (sheet_of(game).hands[1].caller, totals(game)) == (caller, {"Ann": 14, "Bo": 12})


def test_a_new_hand_in_a_finished_game_is_held_unless_they_play_on(game):
    play(game, (50, 1), (52, 1))
    assert send(game, 3, 1, 1).held == Hold.FINISHED
    rulings.play_on(game, "Ann")
    assert send(game, 3, 1, 1).held is None
    assert not sheet_of(game).outcome.finished


def test_hands_from_a_phone_that_wakes_after_the_slip_are_held(game):
    rulings.record_totals(game, {1: 101, 2: 40}, "Desk")
    assert send(game, 1, 5, 5).held == Hold.FINISHED
    assert totals(game) == {"Ann": 101, "Bo": 40}


def test_a_voided_hand_a_far_hand_and_a_locked_game_all_hold(game):
    play(game, (5, 1))
    assert send(game, 40, 1, 1).held == Hold.FAR_AHEAD
    set_voided(game, [1], True, "Ann")
    assert send(game, 1, 5, 1).held == Hold.VOIDED
    rulings.set_locked(game.club_id, Game.objects.filter(pk=game.pk), True, "Desk", by="table")
    assert send(game, 2, 5, 1).held == Hold.LOCKED
    assert sheet_of(game).counted == []


def test_an_entry_is_held_when_its_sides_players_changed_since_the_phone_looked(game):
    seen = game.version
    lineup.set_players(game, 2, players_named(game.club, [["Cy"]])[0], "Ann")
    assert send(game, 1, 5, seen=seen).held is None
    assert send(game, 1, None, 5, seen=seen).held == Hold.NEW_PLAYERS


def test_a_refusal_stores_nothing_and_names_every_fault(game):
    with pytest.raises(RefusalError) as refusal:
        send(game, 1, (5, 14), 99, 3)
    assert sorted(p.side for p in refusal.value.problems) == [1, 2, 3]
    assert not game.hands.exists()
    assert not game.submissions.exists()


def test_the_last_entry_is_checked_against_the_whole_hand(game):
    send(game, 1, {"foundation": 9, "left": 2, "kings": 2})
    with pytest.raises(RefusalError, match="2 kings need 26 cards"):
        send(game, 1, None, (9, 2))


def test_a_correction_follows_its_held_entry_to_another_hand(game):
    play(game, (5, 1))
    send(game, 1, 9, 2, key="held")
    send(game, 1, 10, key="queued", based_on={1: "held"})
    send(game, 1, 11, key="again", based_on={1: "queued"})
    settle(game, "held", "move", "Ann")
    assert (totals(game), waiting(game)) == ({"Ann": 16, "Bo": 3}, [])


@pytest.mark.parametrize(("choice", "ann", "left"), [("replace", 109, []), ("keep", 102, ["mend"])])
def test_a_correction_follows_a_hand_that_was_added_after_the_end(game, choice, ann, left):
    play(game, (50, 1), (52, 1))
    send(game, 3, 1, 1, key="late")
    send(game, 3, 7, key="mend", based_on={1: "late"})
    settle(game, "late", choice, "Ann")
    assert (totals(game)["Ann"], waiting(game)) == (ann, left)


def test_keeping_the_sheet_saves_the_rest_once_the_disputed_score_was_mended(game):
    send(game, 1, 5, key="first")
    send(game, 1, 9, 2, key="held")
    send(game, 1, 9, based_on={1: "first"})
    settle(game, "held", "keep", "Ann")
    assert totals(game) == {"Ann": 9, "Bo": 2}


def test_a_held_entry_is_offered_to_the_hand_that_is_waiting_for_it(game, client):
    play(game, (5, 1))
    send(game, 2, None, 4)
    send(game, 1, 9)
    page = let_in(client, game).get(f"{game.get_absolute_url()}held/")
    assert 'name="hand" min="1" value="2"' in page.text
