"""A club from its making to its end, and its settings in between."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.access.club_lookup import find_listed_club
from league.access.club_pages import check_owns, club_page, owns
from league.access.guards import needs, open_to_all
from league.access.models import Role
from league.access.organisers import tie_to_account
from league.access.queries import Access
from league.clubs import actions
from league.clubs.models import Club
from league.core.pages import posted, refusal_on, render_page
from league.games.actions.whole_club import delete_club, list_club
from league.games.house_rules.forms import RulesForm
from league.games.house_rules.wording import rules_line
from league.games.queries import family_club
from league.ladders.lookup import own_player
from league.ladders.names import People
from league.site.clubs import forms
from nertz_rules import STANDARD


@open_to_all
def new(request: HttpRequest) -> HttpResponse:
    if not isinstance(user := request.user, User):
        first = "account_signup" if settings.NERTZ_SIGN_UP else "account_login"
        return redirect_to_login(request.get_full_path(), first)
    family = family_club(request)
    last = family.games.order_by("-started_at").first() if family else None
    usual = last.rules if last else STANDARD
    bring = "games" in request.GET
    form = forms.NewClubForm(posted(request), usual, has_games=bool(last), bring=bring)
    if form.is_valid():
        with refusal_on(form, "name"):
            details = form.cleaned_data["name"], form.cleaned_data["time_zone"], form.rules
            if family and form.cleaned_data.get("bring_games"):
                list_club(family, user, *details)
                tie_to_account(request, user)
                return redirect(family)
            return redirect(actions.make_club(user, *details))
    return render_page(request, "site/clubs/new.html", {"form": form})


@needs(Role.VIEWER, find_listed_club)
def more(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    people = People(club)
    me = own_player(people, access)
    context = {
        "rules_line": rules_line(club.rules),
        "my_name": people.name((me,)) if me else "",
        "owns": owns(request, club),
    }
    return club_page(request, club, access, "site/clubs/more.html", "more", **context)


@needs(Role.ORGANISER, find_listed_club)
def club_settings(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    form = forms.SettingsForm(posted(request), club)
    if form.is_valid():
        with refusal_on(form, "name"):
            if actions.change_club(club, **form.cleaned_data):
                messages.success(request, _("Saved the settings."))
            return redirect("clubs:more", club.slug)
    return club_page(request, club, access, "site/clubs/settings.html", "more", form=form)


@needs(Role.ORGANISER, find_listed_club)
def house_rules(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    form = RulesForm(posted(request), rules=club.rules)
    if form.is_valid():
        actions.set_house_rules(club, form.rules)
        messages.success(request, _("New games will use these rules."))
        return redirect("clubs:more", club.slug)
    return club_page(request, club, access, "site/clubs/house_rules.html", "more", form=form)


@needs(Role.ORGANISER, find_listed_club)
def delete(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    check_owns(request, club)
    form = forms.DeleteForm(posted(request), club)
    if form.is_valid():
        delete_club(club)
        messages.success(request, _("Deleted %s.") % club.name)
        return redirect("/")
    return club_page(request, club, access, "site/clubs/delete.html", "more", form=form)
