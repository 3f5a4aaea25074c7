"""What a club's and a tournament's pages of phones share."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from league.access import claim_history, phones
from league.access.browsers import known_browser, phone_tag
from league.access.link_targets import Thing, reach_of
from league.access.models import Role
from league.access.organisers import signed_in_browsers
from league.access.queries import Access
from league.core.pages import posted_number, refusal_as_message

_EVENTS_A_PAGE = 50


def press(
    request: HttpRequest, thing: Thing, access: Access, *, over_organisers: bool
) -> HttpResponse:
    with refusal_as_message(request):
        if "remove" in request.POST:
            grant_id, own = posted_number(request, "remove"), known_browser(request)
            gone = phones.remove_phone(
                thing, grant_id, access, own, over_organisers=over_organisers
            )
            messages.success(request, _("Removed phone %s.") % gone.tag)
        elif "let_back" in request.POST:
            phones.let_back(thing, posted_number(request, "let_back"), access)
            messages.success(request, _("That phone can open a link again."))
        elif "renew" in request.POST:
            phones.renew_links(thing, over_organisers=over_organisers)
            messages.success(request, _("The links are new. The phones below are still in."))
    return redirect(request.path)


def context(request: HttpRequest, thing: Thing, *, over_organisers: bool) -> dict[str, Any]:
    reach, own = reach_of(thing), known_browser(request)
    signed_in = signed_in_browsers(reach.club)
    taking_part, others = [], []
    for phone in phones.phones_in(thing):
        stays = phones.why_it_stays(phone, own, signed_in, over_organisers=over_organisers)
        row = {"phone": phone, "own": phone.browser == own, "removable": not stays}
        row["signed_in"] = phone.browser in signed_in
        if phone.names or (phone.role or 0) >= Role.SCORER:
            taking_part.append(row)
        else:
            others.append(row)
    page = Paginator(claim_history.events(reach), _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    return {
        "taking_part": taking_part,
        "others": others,
        "removed": [(phone_tag(each.browser), each) for each in phones.removals(thing)],
        "events": [(event, claim_history.in_words(event)) for event in page],
        "page": page,
        "zone": reach.club.time_zone,
    }
