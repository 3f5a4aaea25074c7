"""The buttons of the players' pages: leaving, coming back, splitting, re-forming and swapping."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.access.guards import needs
from league.access.models import Role
from league.access.queries import Access
from league.core.pages import posted_number, posted_numbers, refusal_as_message
from league.games.actions import lineup, rulings
from league.games.lookup import find_game, may_overrule
from league.games.models import Game
from league.games.views.common import check_may_arrange, check_seats_itself


@needs(Role.SCORER, find_game)
@require_POST
def set_playing(request: HttpRequest, game: Game, access: Access, playing: bool) -> HttpResponse:
    check_may_arrange(game, access)
    check_seats_itself(game)
    with refusal_as_message(request):
        lineup.set_playing(game, posted_number(request, "side"), playing, access.who)
    return redirect("games:players", game.slug)


@needs(Role.SCORER, find_game)
@require_POST
def split(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    check_seats_itself(game)
    side, pile_keepers = posted_number(request, "side"), None
    if request.POST.get("pile_keeper") == "all":
        pile_keepers = tuple(game.seats.filter(side=side).values_list("player", flat=True))
    elif pile_keeper := posted_number(request, "pile_keeper"):
        pile_keepers = (pile_keeper,)
    keeper, seen = posted_number(request, "keeper") or None, posted_number(request, "seen") or None
    with refusal_as_message(request):
        lineup.split_side(game, side, keeper, access.who, pile_keepers=pile_keepers, seen=seen)
    return redirect("games:players", game.slug)


@needs(Role.SCORER, find_game)
@require_POST
def rejoin(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    check_seats_itself(game)
    side, seen = posted_number(request, "side"), posted_number(request, "seen")
    with refusal_as_message(request):
        lineup.rejoin(game, side, posted_numbers(request, "partners"), access.who, seen=seen)
    return redirect("games:players", game.slug)


@needs(Role.SCORER, find_game)
@require_POST
def swap_seats(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    one, other = posted_number(request, "one"), posted_number(request, "other")
    with refusal_as_message(request):
        lineup.swap_seats(game, one, other, access.who)
    return redirect("games:players", game.slug)


@needs(Role.SCORER, find_game)
@require_POST
def swap_scores(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    if not may_overrule(game, access):
        raise PermissionDenied(_("Ask the organiser to swap this table's scores."))
    one, other = posted_number(request, "one"), posted_number(request, "other")
    with refusal_as_message(request):
        lineup.swap_scores(game, one, other, access.who)
    return redirect("games:players", game.slug)


@needs(Role.SCORER, find_game)
@require_POST
def keep_totals(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    check_seats_itself(game)
    with refusal_as_message(request):
        rulings.keep_totals_by_player(game, request.POST.get("by") == "player", access.who)
    return redirect("games:players", game.slug)
