"""What waited on a phone arrives after others have changed the game, or at another server."""

import pytest
from django.test import Client

from league.clubs.models import Player
from league.clubs.players import rename
from league.games.actions import lineup, rulings
from league.games.models import Game
from nertz_rules import STANDARD
from tests.league.site.test_phone import (
    FIRST,
    SECOND,
    as_file,
    hand,
    made,
    send,
    start,
    totals,
    upload,
)
from tests.league.tables import play, sheet_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(client):
    send(client, start(sides=[["Gran", "Kit"], ["Bo"]]))
    return play(Game.objects.get(), (10, 5))


def person(name, *, with_id_of):
    return {"name": name, "id": Player.objects.get(name=with_id_of).pk}


def this_server(client):
    return client.get("/phone/games/").json()["server"]


def test_a_file_from_another_server_is_not_credited_to_whoever_has_those_ids_here(client):
    client.post("/", {"names": "Cy, Di"})
    sides = [[person("Ann", with_id_of="Cy")], [person("Bo", with_id_of="Di")]]
    upload(client, as_file(start(sides=sides), hand(1, 10, 5)).encode())
    assert totals() == {"Ann": 10, "Bo": 5}


def test_ids_that_a_restored_server_gave_out_again_do_not_swap_two_people(client):
    send(client, start())
    sides = [[person("Ann", with_id_of="Bo")], [person("Bo", with_id_of="Ann")]]
    send(client, start(SECOND, sides, rematch_of=FIRST, server=this_server(client)))
    send(client, hand(1, 10, 5, game=SECOND))
    assert totals(SECOND) == {"Ann": 10, "Bo": 5}


def test_a_game_stays_with_someone_who_has_since_been_told_apart_from_a_namesake(client):
    client.post("/", {"names": "Sam, Bo"})
    sides = [[person("Sam", with_id_of="Sam")], ["Bo"]]
    rename(Player.objects.get(name="Sam"), "Sam K")
    client.post("/", {"names": "Sam, Sam K"})
    send(client, start(sides=sides, server=this_server(client)))
    assert set(totals()) == {"Sam K", "Bo"}


def test_a_change_of_one_rule_takes_back_nobody_elses(client, game):
    rulings.change_rules(game, STANDARD.changed({"target": 50}), "Bo")
    send(client, made("rules", rules={"caller_bonus": 10}))
    assert sheet_of(game).rules == STANDARD.changed({"target": 50, "caller_bonus": 10})


@pytest.mark.parametrize(
    "ruling",
    [
        {"kind": "adjust", "points": -10, "reason": "False call"},
        {"kind": "leave"},
        {"kind": "pile", "pile": 7},
    ],
    ids=lambda ruling: ruling["kind"],
)
def test_what_was_meant_for_a_pair_does_not_fall_on_one_of_them_after_a_split(client, game, ruling):
    seen = game.version
    lineup.split_side(game, 1, None, "Kit")
    before = sheet_of(game).game.version
    assert "players have changed" in send(client, made(side=1, seen=seen, **ruling)).text
    assert sheet_of(game).game.version == before
    assert send(client, made(side=2, seen=seen, **ruling)).status_code == 200


def test_a_hand_that_was_typed_before_two_sides_swapped_scores_is_held(client, game):
    seen = game.version
    lineup.swap_scores(game, 1, 2, "Bo")
    assert send(client, hand(2, 20, 1, seen=seen)).status_code == 409
    assert totals() == {"Bo": 10, "Gran & Kit": 5}


def test_crossing_out_a_hand_that_is_held_does_not_cross_out_anothers(client, game):
    seen = game.version
    play(game, (7, 3))
    assert send(client, hand(2, 1, 1, seen=seen)).status_code == 409
    assert send(client, made("void", hand=2, voided=True)).status_code == 422
    assert totals() == {"Gran & Kit": 17, "Bo": 8}


@pytest.mark.parametrize(
    "ruling", [{"kind": "end", "after_hand": 1}, {"kind": "last_hand", "hand": 2}]
)
def test_an_end_does_not_stop_a_game_that_others_have_taken_further(client, game, ruling):
    play(game, (1, 20), (1, 20))
    assert "More hands have been played" in send(client, made(**ruling)).text
    assert not sheet_of(game).finished


def test_playing_on_does_not_reopen_a_game_that_others_have_played_on_and_ended(client, game):
    rulings.end_now(game, "Bo")
    rulings.play_on(game, "Bo")
    play(game, (1, 20))
    rulings.end_now(game, "Bo")
    assert send(client, made("end", after_hand=1)).status_code == 200
    assert send(client, made("play_on", after_hand=1)).status_code == 422
    assert sheet_of(game).finished
    assert send(client, made("play_on", after_hand=2)).status_code == 200
    assert not sheet_of(game).finished


@pytest.mark.parametrize(("splits", "status"), [(True, 409), (False, 200)])
def test_seating_someone_whom_another_phone_seated_has_seen_that_alone(
    client, game, splits, status
):
    seen = game.version
    lineup.add_side(game, [game.club.players.create(name="Cy", key="cy")], "Bo")
    if splits:
        lineup.split_side(game, 1, None, "Kit")
    else:
        lineup.set_pile(game, 2, 7, "Bo")
    joining = made("join", people=[{"name": "Cy"}])
    send(client, joining)
    sent = hand(2, 1, 2, 3, seen=seen, joined={joining["key"]: 3})
    assert send(client, sent).status_code == status


def test_a_game_that_the_server_never_had_is_told_apart_from_one_that_is_shut(client, game):
    have = f"/phone/games/?have={FIRST}.1,{SECOND}.1"
    assert Client().get(have).json()["lost"] == [SECOND]
    Game.objects.update(deleted_at=game.started_at)
    assert client.get(have).json()["lost"] == [SECOND]
