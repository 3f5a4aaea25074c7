"""Letting members and other organisers in, and shutting them out again."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.access.browsers import known_browser
from league.access.club_lookup import find_listed_club
from league.access.club_pages import check_owns, club_page, owns
from league.access.guards import needs
from league.access.links import replace_links
from league.access.models import Role
from league.access.name_claims import phones_by_person
from league.access.organisers import club_links, remove_organiser, tie_to_account
from league.access.queries import Access
from league.access.views import phones as phones_page
from league.access.views.name_claims import pick
from league.clubs import actions
from league.clubs.aliases import people, person
from league.clubs.models import Club
from league.clubs.roster import add_player
from league.core.pages import posted_number, refusal_as_message, refusal_on
from league.ladders.lookup import own_player
from league.ladders.names import People
from league.nights.lookup import tonights
from league.site.clubs.forms import NewMemberForm


@needs(Role.SCORER, find_listed_club)
def join(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    """Where the members' link lands: pick your name, unless this phone has one."""
    night = tonights(club)
    onward = (night if night and not night.ended else club).get_absolute_url()
    form = NewMemberForm(request.POST if "name" in request.POST else None)
    if form.is_valid():
        with refusal_on(form, "name"):
            return pick(request, club, access, add_player(club, form.cleaned_data["name"]), onward)
    elif "player" in request.POST:
        if player := club.players.filter(pk=posted_number(request, "player")).first():
            return pick(request, club, access, person(player), onward)
        messages.error(request, _("That name is no longer on the list."))
        return redirect(request.get_full_path())
    elif request.method == "POST" and not form.is_bound:
        return pick(request, club, access, None, onward)
    elif access.player_id and not form.is_bound and "change" not in request.GET:
        return redirect(onward)
    context = {
        "players": people(club).filter(retired=False),
        "taken": phones_by_person(club),
        "me": own_player(People(club), access),
        "form": form,
    }
    return club_page(request, club, access, "site/clubs/join.html", "home", **context)


@needs(Role.SCORER, find_listed_club)
def invite(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    links = club_links(club)
    context = {"members": links[Role.SCORER], "viewers": links[Role.VIEWER]}
    return club_page(request, club, access, "site/clubs/invite.html", "more", **context)


@needs(Role.ORGANISER, find_listed_club)
def revoke(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    role = posted_number(request, "role")
    if role == Role.ORGANISER:
        check_owns(request, club)
    if role in Role.values:
        replace_links(club, Role(role), keep_browser=known_browser(request))
        messages.success(request, _("The old link no longer works. This is the new one."))
    return redirect("clubs:organisers" if role == Role.ORGANISER else "clubs:invite", club.slug)


@needs(Role.ORGANISER, find_listed_club)
def phones(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    owner = owns(request, club)
    if request.method == "POST":
        return phones_page.press(request, club, access, over_organisers=owner)
    context = phones_page.context(request, club, over_organisers=owner)
    return club_page(request, club, access, "site/clubs/phones.html", "more", **context)


@needs(Role.ORGANISER, find_listed_club)
def organisers(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    if request.method == "POST":
        check_owns(request, club)
        with refusal_as_message(request):
            if "owner" in request.POST:
                actions.hand_over(club, posted_number(request, "owner"))
            else:
                remove_organiser(club, posted_number(request, "remove"))
                messages.success(request, _("Removed. The organisers' link is a new one too."))
        return redirect("clubs:organisers", club.slug)
    context = {
        "organisers": club.organisers.select_related("user").order_by("-owner", "id"),
        "link": club_links(club)[Role.ORGANISER],
        "owns": owns(request, club),
    }
    return club_page(request, club, access, "site/clubs/organisers.html", "more", **context)


@needs(Role.ORGANISER, find_listed_club)
def welcome(request: HttpRequest, club: Club, access: Access) -> HttpResponse:
    """Where the organisers' link lands. It is enough by itself; an account outlasts it."""
    if isinstance(user := request.user, User):
        if request.method == "POST":
            actions.add_organiser(club, user)
            tie_to_account(request, user)
        if club.organisers.filter(user=user).exists():
            return redirect(club)
    return club_page(request, club, access, "site/clubs/welcome.html", "home")
