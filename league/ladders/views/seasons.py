"""A season's table, and running seasons."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from league.access.club_lookup import find_listed_club
from league.access.guards import needs
from league.access.models import Role
from league.access.queries import Access
from league.clubs.models import Club
from league.core.pages import (
    form_page,
    posted,
    posted_number,
    refusal_as_message,
    refusal_on,
    render_page,
)
from league.core.refusal import RefusalError
from league.ladders.actions import seasons as actions
from league.ladders.forms import SeasonForm, next_season
from league.ladders.lookup import find_season, own_player
from league.ladders.names import People
from league.ladders.order_of_play import tonight
from league.ladders.queries import current_season, season_table
from league.ladders.queries.season_corrections import correction_of
from league.ladders.queries.season_dates import left_unfinished, season_after
from league.ladders.queries.seasons import awaited_season, builds_on
from league.ladders.views.caching import remembered, rendered_part, shown_table

ROWS_A_PAGE, MOST_UNFINISHED = 40, 5


@needs(Role.VIEWER, find_listed_club)
@require_safe
def current(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    if season := current_season(club):
        return redirect(season.get_absolute_url() + "?pairs=1" * ("pairs" in request.GET))
    return redirect("ladders:seasons", club.slug)


@needs(Role.VIEWER, find_listed_club)
@require_safe
def index(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    context = {"seasons": club.seasons.order_by("-starts"), "tonight": tonight(club)}
    return render(request, "ladders/seasons.html", _frame(club, access) | context)


@needs(Role.VIEWER, find_listed_club)
@require_safe
def table(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    context = remembered(request, club, access, lambda: _table(request, club, access, pk))
    return render(request, "ladders/season.html", context)


def _table(request: HttpRequest, club: Club, access: Access, pk: int) -> dict[str, Any]:
    season = get_object_or_404(club.seasons.select_related("round_robin"), pk=pk)
    pairs, people = season.pairs if season.by_fixtures else "pairs" in request.GET, People(club)
    rows = shown_table(season, pairs=pairs, people=people)
    me = own_player(people, access)
    own_row = next((at for at, row in enumerate(rows) if me in row.players), 0)
    number = request.GET.get("page", own_row // ROWS_A_PAGE + 1)
    page = Paginator(rows, ROWS_A_PAGE).get_page(number)
    context = _frame(club, access) | {
        "season": season,
        "pairs": pairs,
        "rows": rows,
        "page": page,
        "me": me,
        "divided": season.divisions > 1 and (season.by_fixtures or not pairs),
        "begun": any(row.games for row in rows),
        "all_in_top_four": all(size <= 4 for size in Counter(r.division for r in rows).values()),
        "over": season.ends < tonight(club),
    }
    shown = (page.number, len(rows), page.object_list, model_to_dict(season), context["begun"], me)
    context["places"] = rendered_part(request, "ladders/season_rows.html", context, shown)
    if season.closed_at:
        context["last"] = not club.seasons.filter(starts__gt=season.starts).exists()
        context["merged"] = [row for row in rows if row.merged_as]
        context["correction"] = correction_of(season) if access.organises else None
    else:
        context["awaited"] = awaited_season(season)
        context["unfinished"] = (
            left_unfinished(season)[:MOST_UNFINISHED] if access.organises else ()
        )
    body = render_to_string("ladders/season_body.html", context, request)
    return {"title": season.name, "body": body}


@needs(Role.ORGANISER, find_listed_club)
@form_page
def edit(request: HttpRequest, club: Club, access: Access, pk: int | None = None) -> HttpResponse:
    season = next_season(club) if pk is None else find_season(club, pk)
    form = SeasonForm(posted(request), instance=season)
    if form.is_valid():
        with refusal_on(form):
            return redirect(actions.save_season(season))
    context = _frame(club, access) | {"form": form, "season": season}
    return render_page(request, "ladders/edit_season.html", context)


@needs(Role.ORGANISER, find_listed_club)
@form_page
def divisions(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    season, people = find_season(club, pk), People(club)
    if season.by_fixtures:
        return redirect("fixtures:entrants", club.slug, pk)
    now = {player: season.divisions for player in people.everyone if people.active((player,))}
    now |= {row.players[0]: row.division for row in season_table(season)}
    if request.method == "POST":
        chosen = {player: posted_number(request, f"player-{player}") for player in now}
        with refusal_as_message(request):
            actions.place_players(season, {p: d for p, d in chosen.items() if d and d != now[p]})
        return redirect(season)
    lines = sorted((division, people.name((p,)), p) for p, division in now.items())
    context = {"season": season, "lines": lines, "numbers": range(1, season.divisions + 1)}
    return render(request, "ladders/divisions.html", _frame(club, access) | context)


@needs(Role.ORGANISER, find_listed_club)
@require_POST
def close(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    season = find_season(club, pk)
    with refusal_as_message(request):
        actions.close_season(season, access.who)
        messages.success(request, _("The table is kept, and the season's games are locked."))
    return redirect(season)


@needs(Role.ORGANISER, find_listed_club)
@form_page
def correct(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    season = find_season(club, pk)
    if not season.closed_at:
        return redirect(season)
    if request.method == "POST":
        with refusal_as_message(request):
            if actions.correct_season(season, access.who, request.POST.get("seen", "")):
                messages.success(request, _("The final table is corrected."))
            return redirect(season)
        return redirect("ladders:correct_season", club.slug, pk)
    after = season_after(season)
    context = {
        "season": season,
        "correction": correction_of(season),
        "carries_into": after if after and builds_on(after, season) else None,
    }
    return render(request, "ladders/correct_season.html", _frame(club, access) | context)


@needs(Role.ORGANISER, find_listed_club)
@require_POST
def reopen(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    season = find_season(club, pk)
    try:
        actions.reopen_season(season, access.who, request.POST.get("seen", ""))
    except RefusalError as refusal:
        messages.error(request, str(refusal))
        if refusal.problems[0].code == actions.UNSEEN:
            return redirect("ladders:correct_season", club.slug, pk)
        return redirect(season)
    # Closing early moved its last night, which is easy to miss after a slip of the thumb.
    message = _("The season is open again. Its last night is %s: Dates and rules changes that.")
    messages.success(request, message % date_format(season.ends, "DAY_YEAR_FORMAT"))
    return redirect(season)


@needs(Role.ORGANISER, find_listed_club)
@require_POST
def delete(request: HttpRequest, club: Club, access: Access, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        actions.delete_season(find_season(club, pk))
    return redirect("ladders:seasons", club.slug)


def _frame(club: Club, access: Access) -> dict[str, object]:
    return {"club": club, "access": access, "tab": "ladder", "kind": "season"}
