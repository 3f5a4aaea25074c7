"""A table's game that goes on after it had finished."""

from league.games.models import Game
from league.tournaments.models import TournamentTable


def seat_who_is_here(game: Game) -> None:
    """A finished game is left as it was when someone goes home, comes back or is replaced."""
    # This module is loaded as every command starts, and that one brings NumPy.
    from league.tournaments.actions.table_games import match_game

    if game.tournament:
        for table in TournamentTable.objects.filter(game=game, confirmed=False):
            match_game(game.tournament, table.pk)
