"""An export, imported into another club, gives the same totals, winners and players' records."""

import contextlib
import random

import pytest

from league.clubs.models import Club
from league.core.refusal import RefusalError
from league.games.actions.corrections import adjust, set_voided
from league.games.actions.lineup import add_side, set_players, set_playing, split_side
from league.games.actions.rulings import end_now, keep_totals_by_player, record_totals
from league.transfer.actions.undoing import undo_import
from league.transfer.tables import game_tables
from nertz_rules.sheets import player_totals, read_sheet, write_csv, write_xlsx
from tests.league.tables import OUT, called, play, sheet_of, table
from tests.league.transfer.bringing import bring

NAMES = ("Ann", "Bo", "Cy", "Di", "Eve", "Flo")


def named(club, *names):
    return [club.players.get_or_create(name=name, key=name.lower())[0] for name in names]


def results(club):
    """Each game's lines that have played, and each player's points, hands, calls and wins."""
    _hands, standings, players = game_tables(club.games.all())
    lines = [
        (game, place, total, hands, calls, sorted(counts_for.split(" & ")))
        for game, _date, place, _name, total, hands, calls, counts_for in standings.rows
        if counts_for
    ]
    return sorted(lines), players.rows


def exported(club, kind="csv"):
    tables = game_tables(club.games.all())
    return write_csv(tables[0]) if kind == "csv" else write_xlsx(tables)


def read_back(club, kind="csv"):
    copy = Club.objects.create(name="Copy", listed=True)
    bring(copy, exported(club, kind))
    assert results(copy) == results(club)
    return copy


def points_in(club):
    return {name: total for name, total, *_rest in results(club)[1]}


def winners_in(club):
    return [line[-1] for line in results(club)[0] if line[1] == 1]


def split_game(club):
    game = play(table("Ann & Bo", "Cy", club=club), (20, 5))
    split_side(game, 1, None, "Ann")
    return play(game, (3, 6, 9))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_total_carried_from_a_pair_counts_once(club, kind):
    end_now(split_game(club), "Ann")
    copy = read_back(club, kind)
    assert points_in(copy) == {"Bo": 29, "Ann": 23, "Cy": 11}
    assert winners_in(copy) == [["Bo"]]
    file = read_sheet(exported(club, kind), club.rules)
    assert {each.name: each.total for each in player_totals(file.games)} == points_in(club)
    assert [each.total for each in file.games[0].outcome().standings] == [29, 23, 11]


def test_a_pair_that_splits_and_forms_again(club):
    game = split_game(club)
    set_players(game, 1, named(club, "Ann", "Bo"), "Ann")
    end_now(play(game, (10, 1)), "Ann")
    copy = read_back(club)
    assert points_in(copy) == {"Bo": 39, "Ann": 33, "Cy": 12}
    assert winners_in(copy) == [["Ann", "Bo"]]


def test_an_export_is_known_again_in_its_own_club_and_in_the_copy(club):
    end_now(split_game(club), "Ann")
    for each in (club, read_back(club)):
        assert bring(each, exported(club))[0] is None


def test_a_split_is_never_added_to_the_hands_that_were_imported_before_it(club):
    game = play(table("Ann & Bo", "Cy", club=club), (20, 5), (1, 1))
    copy = Club.objects.create(name="Copy", listed=True)
    bring(copy, exported(club))
    split_side(game, 1, None, "Ann")
    play(game, (3, 6, 9))
    made, plan = bring(copy, exported(club))
    assert (made, [planned.status for planned in plan.games]) == (None, ["changed"])


def test_a_leader_who_had_left_does_not_win_the_copy(club):
    game = play(table(club=club), (30, 5, 4))
    set_playing(game, 1, False, "Ann")
    end_now(play(game, (None, 2, 1)), "Ann", concede=True)
    assert winners_in(read_back(club)) == [["Bo"]]


def test_partners_who_rotate_keep_their_own_totals(club):
    game = table("Ann & Bo", "Cy & Di", club=club)
    keep_totals_by_player(game, True, "Ann")
    play(game, (20, 5))
    set_players(game, 1, named(club, "Ann", "Cy"), "Ann")
    set_players(game, 2, named(club, "Bo", "Di"), "Ann")
    end_now(play(game, (1, 9)), "Ann")
    assert winners_in(read_back(club)) == [["Bo"]]


def test_calls_on_a_slip_still_settle_a_tie(club):
    game = table("Ann", "Bo", club=club, tie_break="calls")
    record_totals(game, {1: 100, 2: 100}, "Ann", {1: 2, 2: 3})
    assert winners_in(read_back(club)) == [["Bo"]]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_slip_typed_over_a_substitution_counts_for_everyone_who_played(club, kind):
    game = play(table("Ann & Bo", "Cy", club=club), (20, 5))
    set_players(game, 1, named(club, "Ann", "Di"), "Ann")
    adjust(game, 1, -5, "Ruling", "Ann")
    record_totals(game, {1: 110, 2: 5}, "Ann", {1: 4, 2: 1})
    copy = read_back(club, kind)
    assert winners_in(copy) == [["Ann", "Bo", "Di"]]
    [read] = read_sheet(exported(club, kind), club.rules).games
    assert [(each.total, each.calls) for each in read.outcome().standings] == [(105, 4), (5, 1)]
    assert exported(copy) == exported(club)
    for each in (club, copy):
        assert bring(each, exported(club))[0] is None
    undo_import(copy.imports.get(), "Ann")
    assert not copy.players.exists()


def test_a_slip_with_a_total_for_a_side_that_has_joined_another(club):
    game = split_game(club)
    set_players(game, 1, named(club, "Ann", "Bo"), "Ann")
    record_totals(game, {1: 100, 2: 50, 3: 29}, "Ann")
    assert winners_in(read_back(club)) == [["Ann", "Bo"]]


def test_a_typed_reason_is_never_taken_for_a_note(club):
    game = play(table("Ann", "Bo", club=club), (20, 5))
    adjust(game, 2, 3, "[carried from side 1]", "Ann")
    end_now(game, "Ann")
    assert points_in(read_back(club)) == {"Ann": 20, "Bo": 8}


def test_a_game_that_only_one_side_played_does_not_spoil_the_file(club):
    end_now(play(table("Ann", "Bo", club=club), (20, OUT)), "Ann")
    assert points_in(read_back(club)) == {"Ann": 20}


def change_something(game, lot):
    sheet = sheet_of(game)
    side, people = lot.choice(sheet.known_sides), lot.sample(NAMES, lot.randint(1, 2))
    changes = [
        lambda: split_side(game, side, None, "Ann"),
        lambda: split_side(game, side, None, "Ann"),
        lambda: split_side(game, side, sheet.players_of(side)[-1], "Ann"),
        lambda: set_players(game, side, named(game.club, *people), "Ann"),
        lambda: add_side(game, named(game.club, *people), "Ann", lot.choice([0, 7])),
        lambda: set_playing(game, side, not sheet.sides[side].playing, "Ann"),
        lambda: adjust(game, side, lot.choice([-5, 3]), "Ruling", "Ann"),
        lambda: set_voided(game, [lot.randint(1, sheet.highest)], True, "Ann"),
    ]
    with contextlib.suppress(RefusalError):
        lot.choice(changes)()


def play_a_hand(game, lot):
    sheet = sheet_of(game)
    if len(sheet.playing) > 1:
        scores = {side: (lot.randint(5, 15), lot.randint(1, 6)) for side in sheet.playing}
        scores[lot.choice(sheet.playing)] = called(lot.randint(13, 18))
        play(game, [scores.get(side) for side in range(1, max(sheet.sides) + 1)])


def play_with_changes(club, lot):
    game = table("Ann & Bo", "Cy & Di", "Eve", club=club, target=500)
    keep_totals_by_player(game, lot.random() < 0.25, "Ann")
    for _hand in range(5):
        play_a_hand(game, lot)
        for _change in range(lot.randint(0, 2)):
            change_something(game, lot)
    return game


@pytest.mark.parametrize("seed", range(20))
def test_whatever_happens_at_the_table(club, seed):
    lot = random.Random(seed)
    end_now(play_with_changes(club, lot), "Ann", concede=lot.random() < 0.5)
    read_back(club)


@pytest.mark.parametrize("seed", range(10))
def test_whatever_happens_before_a_slip_is_typed(club, seed):
    game = play_with_changes(club, random.Random(seed))
    sides = sheet_of(game).known_sides if seed % 2 else sheet_of(game).seats
    record_totals(game, {side: 30 + 7 * (side * seed % 5) for side in sides}, "Ann")
    read_back(club)
