"""Results stay with those who played them, through renames, substitutions and changed seats."""

import pytest

from league.clubs.models import Club, Player
from league.clubs.players import rename
from league.core.refusal import RefusalError
from league.games.actions.rulings import end_now
from league.tournaments import display, exports
from league.tournaments.actions import entrants, results, seats, substitutes, undo
from league.tournaments.api_answers import standings_body, tournament_body
from league.tournaments.models import TournamentNote
from league.tournaments.own_day import own_day
from league.tournaments.queries import read
from league.tournaments.undo_snapshots import last_undoable
from league.transfer.actions.clubs import import_club
from league.transfer.club_export import dump_club
from tests.league.tables import play, totals
from tests.league.tournaments.hall import KNOCKOUT, SWISS, Hall, agree

pytestmark = pytest.mark.django_db


def test_a_substitute_is_not_shown_in_the_rounds_before():
    hall = Hall(2, SWISS | {"rounds": 3}).play(2)
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    state = hall.play().state
    exported = [row[3] for row in exports.seats_table(state).rows if row[3] != "P2"]
    shown = [display.cards_of(state, round_)[0].seats[0].name for round_ in state.rounds]
    sides = [
        s
        for r in tournament_body(state, draft=False).model_dump()["rounds"]
        for s in r["tables"][0]["sides"]
    ]
    answered = [side["name"] for side in sides if side["entrants"] == [1]]
    assert exported == shown == answered == ["P1", "P1", "Zed"]


def byes(state):
    return [row[3] for row in exports.seats_table(state).rows if row[1] is None]


def with_a_bye(club=None):
    """The top seed of seven has a bye in the first round."""
    return Hall(7, KNOCKOUT | {"table_size": 2, "advance": 1}, club=club).draw().publish()


def test_a_past_bye_stays_with_whoever_had_it():
    club = Club.objects.create(name="Club", listed=True)
    hall = with_a_bye(club).finish()
    [first] = hall.state.players[1]
    for name in ("Zed", "Yan"):
        substitutes.substitute(hall.tournament, 1, [name])
    state = hall.play().state
    assert byes(state) == ["P1"]
    assert display.cards_of(state, state.rounds[0])[-1].seats[0].name == "P1"
    assert [game.played_by for game in own_day(state, 1).games] == ["P1", ""]

    rename(Player.objects.get(pk=first), "Pat")
    copy = import_club(dump_club(club), None)
    assert byes(hall.state) == byes(read(copy.tournaments.get())) == ["Pat"]
    Player.objects.filter(pk=first).delete()
    assert byes(hall.state) == ["P1"]


def test_a_substitute_takes_over_a_bye_in_a_round_that_is_still_being_played():
    hall = with_a_bye()
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    assert byes(hall.finish().play().state) == ["Zed"]


def test_a_substitution_that_was_undone_leaves_no_mark_on_a_bye():
    hall = with_a_bye().finish()
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    undo.undo(hall.tournament, last_undoable(hall.state).note_id)
    assert (byes(hall.state), hall.state.replaced) == (["P1"], [])


def test_a_game_that_ended_with_no_hand_stays_with_those_who_sat_there():
    hall = Hall(4, SWISS).draw().publish()
    end_now(hall.game_of(1), "Ann")
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    assert sorted(hall.state.names_at(hall.table_of(1)).values()) == ["P1", "P2", "P3", "P4"]


def test_a_finished_stage_keeps_the_name_of_whoever_played_it():
    hall = Hall(4, SWISS | {"rounds": 1, "cut": 2}, KNOCKOUT).play()
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    with pytest.raises(RefusalError, match="P4 has no game left"):
        substitutes.substitute(hall.tournament, 4, ["Yan"])
    state = hall.play().state
    assert standings_body(state).stages[0].lines[0].name == "P1"
    assert display.champions(state) == "Zed"


def test_a_substitution_in_the_middle_of_a_game_names_both():
    hall = Hall(2, SWISS | {"rules": {"target": None, "max_hands": 2}}).draw().publish()
    game = play(hall.game_of(1), (9, 5))
    substitutes.substitute(hall.tournament, 1, ["Zed"])
    play(game, (9, 5))
    assert display.card_of(hall.state, hall.table_of(1)).seats[0].name == "P1, then Zed"


def test_a_corrected_name_is_one_person_who_keeps_their_phone():
    hall = Hall(2).play().draw().publish()
    phone, (player,) = hall.phone(1), hall.state.players[1]
    hall.visitor().post(hall.url("entrants/1/rename/"), {f"rename-{player}": "Bob"})
    assert hall.state.players[1] == {player: "Bob"}
    assert "Bob" in totals(hall.game_of(1, 1))
    assert "Enter scores" in phone.get(hall.url("me/")).text
    assert "The name P1 was corrected to Bob." in hall.record()


def test_someone_joins_a_table_through_the_desk():
    hall = Hall(2).draw().publish()
    game = hall.game_of(1)
    form = {"names": "Zed", "start": 0}
    answer = hall.visitor().post(game.get_absolute_url() + "players/", form, follow=True)
    assert answer.request["PATH_INFO"] == hall.url(f"tables/{hall.table_of(1).id}/")
    assert "Check them in, then seat them" in answer.text
    assert game.sides.count() == 2


def test_a_bye_given_in_a_draft_survives_a_redraw():
    hall = Hall(5).draw()
    seats.seat(hall.tournament, [2], None)
    assert hall.draw().seats() == [[1, 3, 4, 5], [2]]


@pytest.mark.parametrize("field", [4, 8])
@pytest.mark.parametrize(
    "change",
    [
        lambda hall: entrants.withdraw(hall.tournament, 1),
        lambda hall: substitutes.substitute(hall.tournament, 1, ["Zed"]),
        lambda hall: seats.swap(hall.tournament, 1, 2),
        lambda hall: seats.seat(hall.tournament, [1], hall.table_of(2).id),
    ],
)
def test_a_change_of_seats_is_undone_at_the_desk(change, field):
    hall = Hall(field, SWISS | {"table_size": field // 2}).draw().publish()

    def standing():
        games = [hall.game_of(table.as_played.entrants[0]) for table in hall.state.rounds[-1].games]
        playing = [game.sides.filter(playing=True).count() for game in games]
        return hall.seats(), hall.state.names, hall.state.event.withdrawn, playing

    before = standing()
    change(hall)
    assert standing() != before
    hall.visitor().post(hall.url("desk/"), {"undo": last_undoable(hall.state).note_id})
    assert standing() == before
    assert "This was undone: " in hall.record()


def test_a_change_cannot_be_undone_once_its_table_has_played_on():
    hall = Hall(3).draw().publish()
    entrants.withdraw(hall.tournament, 3)
    step = last_undoable(hall.state)
    play(hall.game_of(1), (9, 5))
    with pytest.raises(RefusalError, match="Too much has changed"):
        undo.undo(hall.tournament, step.note_id)


def test_the_record_is_codes_and_keeps_the_sentences_of_version_1():
    hall = Hall(2)
    TournamentNote.objects.create(tournament=hall.tournament, text="100% as written.")
    entrants.withdraw(hall.tournament, 2, "Ill")
    note = hall.tournament.notes.latest("id")
    assert (note.code, note.facts, note.text) == ("withdrew", {"name": "P2"}, "")
    assert hall.record() == "100% as written. P2 withdrew. Reason: Ill"


@pytest.mark.parametrize("confirmed", [False, True])
def test_swapped_scores_agree_on_the_sheet_the_desk_and_the_standings(confirmed):
    hall = Hall(2).draw().publish()
    game, director = play(hall.game_of(1), (20, 5)), hall.visitor()
    if confirmed:
        results.confirm_finished(hall.tournament)
    swap = {"one": 1, "other": 2}
    answer = director.post(game.get_absolute_url() + "players/swap-scores/", swap)
    if confirmed:
        assert "P2 moves from 2nd to 1st" in answer.text
        agree(director, answer)
    results.confirm_finished(hall.tournament)
    state = hall.state
    assert totals(game) == {"P2": 20, "P1": 5}
    assert {row[3]: row[5] for row in exports.seats_table(state).rows} == totals(game)
    assert [(line.entrant, line.total) for line in state.standings(0)] == [(2, 20), (1, 5)]


def test_a_latecomer_is_seated_in_the_last_round_while_it_is_played():
    hall = Hall(3).play().draw().publish()
    hall.arrive()
    seats.seat(hall.tournament, [4], hall.table_of(1).id)
    assert hall.finish().state.places[4] == 4


def test_the_sheets_history_cannot_undo_a_withdrawal_behind_the_desk():
    hall = Hall(3, SWISS | {"rules": {"target": 100}}).draw().publish()
    game = play(hall.game_of(1), (9, 5, 1))
    entrants.withdraw(hall.tournament, 3)
    revision = game.revisions.latest("id").pk
    hall.visitor().post(game.get_absolute_url() + "undo/", {"revision": revision})
    assert game.sides.filter(playing=True).count() == 2
