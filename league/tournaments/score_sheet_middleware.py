"""What a director does on a table's score sheet, where it has to go through the desk.

A game knows nothing of tournaments, so its routes are met here, before its own views.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from league.access.queries import Access
from league.core.pages import posted_number, refusal_as_message
from league.games.hand_form import HandForm
from league.games.loading import hands_after, load_sheet
from league.games.lookup import find_game
from league.games.models import Game
from league.tournaments.actions import results
from league.tournaments.models import TournamentTable
from league.tournaments.queries import load, tournaments
from league.tournaments.views.previews import save_or_ask

#: Who sits at a table is the desk's to say, at any time.
_SEATS = {
    "games:players",
    "games:side",
    "games:leave",
    "games:come_back",
    "games:split",
    "games:rejoin",
    "games:swap_scores",
    "games:keep_totals",
}
#: On a confirmed table these are corrections, with a preview.
_HANDS = {"games:type_hand", "games:void", "games:restore", "games:void_later", "games:held"}
#: On a confirmed table the desk's slip stands in for these.
_RESULT = {"games:adjust", "games:slip", "games:ending", "games:undo", "games:house_rules"}


class ScoreSheetMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: object, args: object, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        assert request.resolver_match
        route = request.resolver_match.view_name
        if route not in _SEATS | _RESULT and not (route in _HANDS and request.method == "POST"):
            return None
        game, access = find_game(request, kwargs["slug"])
        if not (game.tournament_id and access and access.organises):
            return None
        table = TournamentTable.objects.select_related("round").filter(game=game).first()
        if table is None:
            return None
        if route in _SEATS:
            return _seats(request, route, game, access, table)
        if table.confirmed and route in _HANDS:
            change = _correction(request, route, game, kwargs.get("number", 0))
            return _correct(request, game, access, table, change) if change else None
        if table.confirmed and route in _RESULT:
            messages.info(request, _("This table is confirmed, so its result is corrected here."))
            return redirect(_at_the_desk(game, table))
        return None


def _seats(
    request: HttpRequest, route: str, game: Game, access: Access, table: TournamentTable
) -> HttpResponse:
    if route == "games:swap_scores" and request.method == "POST":
        one, other = posted_number(request, "one"), posted_number(request, "other")
        swap = partial(results.swap_scores, one=one, other=other)
        return _correct(request, game, access, table, swap)
    if request.method == "POST":
        messages.error(request, _("Who plays at a tournament's table is changed at the desk."))
    return redirect(_at_the_desk(game, table) + "?players")


def _correction(
    request: HttpRequest, route: str, game: Game, hand: int
) -> Callable[..., bool] | None:
    """None where the sheet's own view has the answer, since no result would change."""
    data = request.POST
    if route in ("games:void", "games:restore"):
        return partial(results.void_hands, hands=[hand], voided=route == "games:void")
    if route == "games:void_later":
        return partial(results.void_hands, hands=hands_after(game, hand), voided=True)
    if route == "games:held":
        choice = next((each for each in ("replace", "move") if each == data.get("choice")), None)
        to_hand = posted_number(request, "hand") or None
        accept = partial(results.accept_held, key=data.get("key", ""), to_hand=to_hand)
        return partial(accept, move=choice == "move") if choice else None
    form = HandForm(data, load_sheet(game), hand) if hand else None
    return partial(results.correct_hand, sent=form.sent()) if form and form.is_valid() else None


def _correct(
    request: HttpRequest,
    game: Game,
    access: Access,
    table: TournamentTable,
    change: Callable[..., bool],
) -> HttpResponse:
    state = load(tournaments().get(pk=table.round.tournament_id))
    action = partial(change, state.tournament, table.pk, reason=request.POST.get("reason", ""))
    sheet = game.get_absolute_url() + "#sheet"
    with refusal_as_message(request):
        return save_or_ask(request, state, access, action, sheet, ask_reason=True)
    return redirect(sheet)


def _at_the_desk(game: Game, table: TournamentTable) -> str:
    assert game.tournament
    return reverse("tournaments:table", args=[game.tournament.slug, table.pk])
