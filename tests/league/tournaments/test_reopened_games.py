"""A game that goes on after it had finished is played by those who are here now."""

import pytest

from league.games.actions.corrections import set_voided
from league.games.actions.rulings import play_on
from league.games.loading import load_sheet
from league.tournaments.actions import entrants, results, rulings, undo
from league.tournaments.actions.substitutes import substitute
from league.tournaments.undo_snapshots import last_undoable
from tests.league.tables import play
from tests.league.tournaments.hall import KNOCKOUT, SWISS, Hall

pytestmark = pytest.mark.django_db

TWO_HANDS = {"rules": {"target": None, "max_hands": 2}}


def finished_table(stage=SWISS, hand=(20, 10, 5, 0)):
    hall = Hall(8, stage | TWO_HANDS).draw().publish()
    play(hall.game_of(1), hand)
    play(hall.game_of(1), hand)
    return hall, [side[0] for side in hall.table_of(1).as_played.sides]


def credited(hall):
    sheet = load_sheet(hall.game_of(1))
    return {sheet.names[player] for credit in sheet.credits for player in credit.players}


def cross_out_a_hand(hall):
    set_voided(hall.game_of(1), [1], True, "Ann")


def play_further(hall):
    play_on(hall.game_of(1), "Ann")


def confirm_and_open_again(hall):
    table = hall.table_of(1).id
    results.confirm(hall.tournament, table, "Ann")
    results.reopen(hall.tournament, table)
    cross_out_a_hand(hall)


@pytest.mark.parametrize("reopen", [cross_out_a_hand, play_further, confirm_and_open_again])
def test_the_stand_in_plays_on_and_nobody_waits_for_someone_who_went_home(reopen):
    hall, (first, second, third, fourth) = finished_table()
    substitute(hall.tournament, second, ["Fay"])
    entrants.withdraw(hall.tournament, fourth)
    reopen(hall)
    assert hall.dealt_in(1) == [f"P{first}", "Fay", f"P{third}"]


def test_a_stand_in_gets_nothing_from_a_game_that_ends_again_without_a_hand():
    hall, seated = finished_table()
    substitute(hall.tournament, 1, ["Fay"])
    cross_out_a_hand(hall)
    set_voided(hall.game_of(1), [1], False, "Ann")
    assert hall.game_of(1).finished
    assert credited(hall) == {f"P{number}" for number in seated}
    assert "Fay" not in hall.visitor().get(hall.url("tables/")).text


def test_a_tie_is_played_off_by_the_stand_in_and_without_someone_who_went_home():
    hall, (first, second, third, fourth) = finished_table(KNOCKOUT, (20, 10, 10, 0))
    substitute(hall.tournament, second, ["Fay"])
    entrants.withdraw(hall.tournament, fourth)
    results.one_more_hand(hall.tournament, hall.table_of(1).id, "Ann")
    assert hall.dealt_in(1) == [f"P{first}", "Fay", f"P{third}"]
    play(hall.game_of(1), (0, 9, 3))
    assert hall.table_of(1).if_confirmed.through == (first, second)


def test_a_game_left_unfinished_in_an_earlier_round_follows_who_is_here():
    hall = Hall(8, KNOCKOUT).draw().publish()
    table = hall.table_of(1)
    first, second, third, fourth = table.as_played.entrants
    rulings.rule(hall.tournament, table.id, [first, second], "They left")
    hall.slip({entrant: 10 * entrant for entrant in hall.table_of(2).as_played.entrants})
    hall.draw().publish()

    substitute(hall.tournament, second, ["Fay"])
    assert hall.dealt_in(first, round_=1) == [f"P{first}", "Fay", f"P{third}", f"P{fourth}"]
    undo.undo(hall.tournament, last_undoable(hall.state).note_id)
    entrants.withdraw(hall.tournament, fourth)
    assert hall.dealt_in(first, round_=1) == [f"P{first}", f"P{second}", f"P{third}"]
    entrants.check_in(hall.tournament, [fourth])
    assert len(hall.dealt_in(first, round_=1)) == 4
