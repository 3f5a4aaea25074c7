"""A held entry that the games API settles at a tournament's table."""

from league.games.models import Game
from league.tournaments.models import TournamentTable


def settle_as_correction(game: Game, key: str, choice: str, to_hand: int | None) -> bool:
    """False where no confirmed table's result would change, and the game settles it itself."""
    # This module is loaded as every command starts, and that one brings NumPy.
    from league.tournaments.actions.results import accept_held

    table = TournamentTable.objects.filter(game=game, confirmed=True).first()
    if table is None or choice == "keep":
        return False
    accept_held(table.round.tournament, table.pk, key, "", move=choice == "move", to_hand=to_hand)
    return True
