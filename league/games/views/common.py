"""What a game's pages share."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from league.access.queries import Access
from league.core.pages import render_page
from league.games.lookup import may_arrange, may_correct, may_overrule
from league.games.models import Game


def game_page(
    request: HttpRequest, game: Game, access: Access, name: str, /, **context: Any
) -> HttpResponse:
    context = {
        "game": game,
        "access": access,
        "may_correct": may_correct(game, access),
        "may_arrange": may_arrange(game, access),
        "may_overrule": may_overrule(game, access),
        "tab": "more",
        **context,
    }
    return render_page(request, f"games/{name}.html", context)


def check_may_correct(game: Game, access: Access) -> None:
    if not may_correct(game, access):
        raise PermissionDenied(_("This game is locked. Ask the organiser to change it."))


def check_may_arrange(game: Game, access: Access) -> None:
    check_may_correct(game, access)
    if not may_arrange(game, access):
        raise PermissionDenied(_("The organiser sets this game's rules, players and end."))


def check_may_overrule(game: Game, access: Access) -> None:
    check_may_correct(game, access)
    if not may_overrule(game, access):
        raise PermissionDenied(_("The organiser sets this game's rules, players and end."))


def check_seats_itself(game: Game) -> None:
    if game.is_table:
        raise PermissionDenied(_("The organiser seats this table, from its night or tournament."))
