"""A game's odds and its fair handicap, and the lengths of games under different rules."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.access.guards import needs, open_to_all
from league.access.models import Role
from league.access.queries import Access
from league.clubs.models import Club
from league.clubs.names_field import typed_names
from league.core.pages import refusal_as_message
from league.core.refusal import RefusalError
from league.forecasts.club_style import style_of
from league.forecasts.games import actions, feeds, jobs, lengths, wording
from league.forecasts.games.forms import PilesForm, SidesForm
from league.forecasts.games.lengths import WAIT_SECONDS
from league.forecasts.games.odds import latest_odds
from league.forecasts.games.positions import hands_by_side, priors_of
from league.forecasts.runner import ready
from league.games.house_rules.forms import RulesForm
from league.games.house_rules.wording import rules_line, rules_title
from league.games.loading import load_sheet
from league.games.lookup import find_game, may_overrule
from league.games.models import Game
from league.games.queries import family_club
from league.games.views.common import check_may_arrange, check_may_correct
from league.server.live import live_context, stream, wants_stream
from nertz_rules import PRESETS, Rules, RulesError
from nertz_rules.name_lists import Listing
from nertz_rules.presets import preset_name
from nertz_rules.ruleset import MIN_SIDES, is_open_ended
from nertz_rules.simulation.percent import percent


@needs(Role.VIEWER, find_game)
@require_safe
def odds(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    if wants_stream(request):
        return stream(feeds.PAGE, game.slug, club_id=game.club_id, **access.grounds)
    latest_odds(game, wait=WAIT_SECONDS)
    context = _game_context(game, access) | live_context(request, feeds.PAGE, game.slug)
    return render(request, "forecasts/games/game.html", context)


@needs(Role.SCORER, find_game)
@require_POST
def hide(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_correct(game, access)
    hidden = request.POST.get("odds") == "hide"
    actions.set_odds_hidden(game, hidden, access.who)
    if hidden:
        messages.success(
            request,
            _(
                "The chances of winning are hidden for everyone. You can bring them back under "
                "More."
            ),
        )
    return redirect(f"{game.get_absolute_url()}#sheet")


@needs(Role.SCORER, find_game)
def handicap(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    sheet = load_sheet(game)
    if request.method == "POST":
        form = PilesForm(request.POST, sheet.playing)
        with refusal_as_message(request):
            if not form.is_valid():
                raise RefusalError(_("The players have changed. Look at the piles again."))
            actions.deal_piles(game, form.piles, access.who)
            return redirect("games:players", game.slug)
        return redirect("odds:handicap", game.slug)

    context, sides = _game_context(game, access), tuple(sheet.playing)
    hands = hands_by_side(sheet)
    priors = priors_of(sheet, {side: sheet.players_of(side) for side in sides})
    if len(sides) >= MIN_SIDES and (hands or priors):
        question = (sheet.rules, sides, hands, priors)
        fair = ready(
            jobs.fair_piles,
            *question,
            key=("fair piles", game.slug),
            wait=WAIT_SECONDS,
            allowed=lambda: lengths.may_forecast(request),
        )
        rows = [
            {
                "side": side,
                "name": sheet.name_of(side),
                "colour": sheet.colours[side],
                "pile": each.pile,
                "changes": each.pile != sheet.pile_for(side, sheet.current),
                "without": percent(each.win_without),
                "with": percent(each.win_with),
            }
            for side, each in (fair or {}).items()
        ]
        context |= {"waiting": fair is None, "rows": rows, "hands": len(hands), "rated": priors}
        context["changes"] = any(row["changes"] for row in rows)
    return render(request, "forecasts/games/handicap.html", context)


@open_to_all
@require_safe
def length(request: HttpRequest) -> HttpResponse:
    """The line under a form that chooses rules. It takes a query string, or the form's fields."""
    sides = SidesForm(request.GET).count()
    if "names" in request.GET:
        sides = len(typed_names(request.GET).read(Listing.TABLE).sides)
    if "form" in request.GET:
        form = RulesForm(request.GET, prefix=request.GET["form"] or None)
        if not form.is_valid():
            return HttpResponse()
        rules = form.rules
    else:
        rules = _rules_asked(request)
    game = _game_asked(request)
    club = game.club if game else family_club(request)
    context = lengths.length_note(request, rules, sides, club, game)
    return render(request, "forecasts/games/length.html", context)


@open_to_all
@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    own = _rules_asked(request)
    context = _comparison(request, own, SidesForm(request.GET).count(), family_club(request))
    context["kept"] = [(key, value) for key, value in request.GET.items() if key in own.settings()]
    return render(request, "forecasts/games/compare.html", context)


@needs(Role.VIEWER, find_game)
@require_safe
def compare_for_game(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    sides = SidesForm(request.GET or {"sides": game.sides.filter(playing=True).count()}).count()
    context = _game_context(game, access) | _comparison(request, game.rules, sides, game.club)
    return render(request, "forecasts/games/compare.html", context)


def _comparison(request: HttpRequest, own: Rules, sides: int, club: Club | None) -> dict[str, Any]:
    rule_sets = dict.fromkeys([*([] if preset_name(own) else [own]), *PRESETS.values()])
    found = ready(
        jobs.compare,
        tuple((rules, style_of(club, rules, sides)) for rules in rule_sets),
        sides,
        wait=WAIT_SECONDS,
        allowed=lambda: lengths.may_forecast(request),
    )
    found = sorted(found or [], key=lambda pair: (is_open_ended(pair[0]), pair[1].hands))
    longest = max((each.hands for _rules, each in found if not each.endless), default=1)
    rows = [
        {
            "title": rules_title(rules),
            "line": rules_line(rules),
            "preset": preset_name(rules),
            "own": rules == own,
            "open_ended": is_open_ended(rules),
            "length": wording.length_text(each),
            "range": None if each.endless else each.hands_range,
            "done": str(min(100, 100 * each.hands // longest)),
            "stronger": percent(each.stronger_wins),
        }
        for rules, each in found
    ]
    return {
        "form": SidesForm(initial={"sides": sides}),
        "rows": rows,
        "waiting": not rows,
        "even": percent(1 / sides),
    }


def _game_asked(request: HttpRequest) -> Game | None:
    """A club's style is told only to someone who may see one of its games."""
    try:
        game, access = find_game(request, request.GET.get("game", ""))
    except Http404:
        return None
    return game if access else None


def _rules_asked(request: HttpRequest) -> Rules:
    try:
        return lengths.rules_in(request.GET)
    except RulesError as error:
        raise BadRequest(str(error)) from error


def _game_context(game: Game, access: Access) -> dict[str, Any]:
    context = {"game": game, "access": access, "tab": "more"}
    return context | {"may_overrule": may_overrule(game, access)}
