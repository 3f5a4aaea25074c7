"""Exports credit people as the ladder does: with the hands that they were dealt into."""

import pytest

from league.fixtures.actions.scores import clear_result
from league.games.actions.corrections import adjust
from league.games.actions.lineup import set_players
from league.games.actions.rulings import end_now
from league.transfer.exports import club_file
from league.transfer.tables import game_tables, ladder_table
from nertz_rules.sheets import player_totals, read_sheet
from tests.league.fixtures.office import Office
from tests.league.tables import play, table


def by_name(exported):
    rows = [dict(zip(exported.header, row, strict=True)) for row in exported.rows]
    return {row["name"]: row for row in rows}


def seat(game, side, *names):
    players = [game.club.players.get_or_create(name=n, key=n.lower())[0] for n in names]
    set_players(game, side, players, "Ann")


def test_a_substitute_and_a_partner_with_no_hand_get_only_what_is_theirs(club):
    game = play(table("Ann", "Bob", club=club), (12, 5))
    adjust(game, 2, -10, "False call", "Ann")
    adjust(game, 1, 2, "Bonus", "Ann")
    seat(game, 2, "Zed")
    play(game, (1, 8))
    seat(game, 1, "Ann", "Kit")
    end_now(game, "Ann")

    hands, standings, players = game_tables(club.games.all())
    assert "Kit" not in str(list(hands.rows))
    assert [row["counts for"] for row in by_name(standings).values()] == ["Ann", "Bob & Zed"]
    exported = {n: (x["total"], x["hands"], x["wins"]) for n, x in by_name(players).items()}
    assert exported == {"Ann": (15, 2, 1), "Zed": (8, 1, 0), "Bob": (-5, 1, 0)}
    ladder = by_name(ladder_table(club))
    assert exported == {n: (x["total points"], x["hands"], x["wins"]) for n, x in ladder.items()}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_result_that_was_cleared_is_not_exported(club, kind):
    office = Office("Ann", "Bo", club=club)
    clear_result(office.score(Ann=100, Bo=60).row, "The organiser")
    office.score(Ann=60, Bo=100)
    games = read_sheet(club_file(club, kind).content).games
    assert {each.name: each.total for each in player_totals(games)} == {"Bo": 100, "Ann": 60}
