"""The menu of a game, and the decisions behind it: rules, adjustments, the end, the history."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from league.access.guards import needs
from league.access.models import Role
from league.access.queries import Access
from league.core.pages import posted, posted_number, refusal_as_message, refusal_on
from league.games import history
from league.games.actions import corrections, rulings
from league.games.forms import AdjustmentForm, SlipForm
from league.games.house_rules.forms import GameRulesForm, made_quicker
from league.games.house_rules.wording import rules_line
from league.games.loading import load_sheet
from league.games.lookup import find_game
from league.games.models import Game, Revision
from league.games.views.common import (
    check_may_arrange,
    check_may_correct,
    check_may_overrule,
    game_page,
)
from league.games.wording import listed
from nertz_rules.game.result import leaders_who_left
from nertz_rules.vocabulary import WORDS

_CHANGES_A_PAGE = 50


@needs(Role.VIEWER, find_game)
def more(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    sheet = load_sheet(game)
    return game_page(request, game, access, "more", sheet=sheet, rules_line=rules_line(sheet.rules))


@needs(Role.VIEWER, find_game)
def how_to_play(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    rules = game.rules
    context = {
        "rules": rules,
        "words": WORDS[rules.words],
        "work_piles": rules.work_piles_for(game.sides.filter(playing=True).count()),
        "lost": -rules.leftover_points,
        "example": 14 * rules.foundation_points + rules.leftover_points * min(4, rules.pile),
        "example_left": min(4, rules.pile),
    }
    return game_page(request, game, access, "how_to_play", **context)


@needs(Role.SCORER, find_game)
def house_rules(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_overrule(game, access)
    form = GameRulesForm(posted(request), game.rules)
    if form.is_valid():
        with refusal_on(form):
            rules = made_quicker(form.rules, request)
            if rulings.change_rules(game, rules, access.who):
                messages.success(request, _("Now playing: %s.") % rules_line(rules))
            else:
                messages.info(request, _("Nothing changed: those are the rules already."))
            return redirect(game)
    sides = game.sides.filter(playing=True).count()
    return game_page(request, game, access, "house_rules", form=form, sides=sides)


@needs(Role.SCORER, find_game)
def adjust(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    form = AdjustmentForm(posted(request), load_sheet(game))
    if form.is_valid():
        with refusal_on(form):
            corrections.adjust(game, who=access.who, **form.cleaned_data)
            return redirect(game.get_absolute_url() + "#sheet")
    return game_page(request, game, access, "adjust", form=form)


@needs(Role.SCORER, find_game)
def slip(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    check_may_arrange(game, access)
    form = SlipForm(posted(request), load_sheet(game))
    if form.is_valid():
        with refusal_on(form):
            rulings.record_totals(game, form.column("total"), access.who, form.column("calls"))
            return redirect(game.parent_url or game)
    return game_page(request, game, access, "slip", form=form)


@needs(Role.SCORER, find_game)
@require_POST
def ending(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    choice = request.POST.get("end")
    (check_may_overrule if choice == "on" else check_may_arrange)(game, access)
    if choice == "now" and (gone := leaders_who_left(load_sheet(game).result)):
        return game_page(request, game, access, "end", gone=listed(line.name for line in gone))
    with refusal_as_message(request):
        match choice:
            case "now" | "as_it_stands" | "concede":
                rulings.end_now(game, access.who, concede=choice == "concede")
            case "last":
                rulings.call_last_hand(game, access.who)
            case "on":
                rulings.play_on(game, access.who)
    return redirect(game)


@needs(Role.VIEWER, find_game)
def changes(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    pages = Paginator(game.revisions.order_by("-id"), _CHANGES_A_PAGE)
    page = pages.get_page(request.GET.get("page"))
    told = history.changes(load_sheet(game), page)
    return game_page(request, game, access, "history", page=page, changes=told)


@needs(Role.SCORER, find_game)
@require_POST
def undo(request: HttpRequest, game: Game, access: Access) -> HttpResponse:
    pk = posted_number(request, "revision")
    revision = game.revisions.filter(pk=pk).first()
    of_a_hand = revision and revision.kind in (Revision.Kind.ENTRIES, Revision.Kind.VOID)
    (check_may_correct if of_a_hand else check_may_overrule)(game, access)
    if revision and not history.undone_here(game, revision):
        raise PermissionDenied(_("The organiser seats this table, from its night or tournament."))
    with refusal_as_message(request):
        corrections.undo(game, pk, access.who)
        messages.success(request, _("Undone."))
    return redirect(game.get_absolute_url() + "#sheet")
