"""The one lookup that finds a game and decides access to it."""

from django.db.models import Q
from django.http import Http404, HttpRequest

from league.access.queries import Access, access_to
from league.games.loading import load_game
from league.games.models import Game


def find_game(request: HttpRequest, slug: str) -> tuple[Game, Access | None]:
    game = load_game(slug)
    if game is None:
        raise Http404

    def is_seated(player: int) -> bool:
        same = Q(player=player) | Q(player__merged_into=player) | Q(player__aliases=player)
        return game.seats.filter(same).exists()

    return game, access_to(request, game, takes_part=is_seated)


def may_correct(game: Game, access: Access) -> bool:
    """Whether someone may settle, void and undo."""
    return access.organises or (access.scores and not game.locked)


def may_arrange(game: Game, access: Access) -> bool:
    """Whether someone may change the players and the totals, and end the game."""
    # A fixture's side could otherwise finish it from totals that nobody had confirmed.
    organisers_own = game.tournament_id or game.fixture_id or (game.is_table and game.finished)
    return access.organises or (may_correct(game, access) and not organisers_own)


def may_overrule(game: Game, access: Access) -> bool:
    """Whether someone may also change the rules, play on, swap scores and undo a ruling."""
    return may_arrange(game, access) and (access.organises or not game.is_table)
