"""The phones that a club or a tournament has let in, and removing one."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from league.access.browsers import phone_tag
from league.access.claim_history import Code, note
from league.access.link_targets import Reach, Thing, links_to, reach_of
from league.access.links import replace_link
from league.access.models import Grant, Link, Removal, Role
from league.access.organisers import signed_in_browsers
from league.access.queries import Access
from league.clubs.aliases import person
from league.clubs.writing import writing
from league.core.refusal import RefusalError


@dataclass(frozen=True)
class Phone:
    browser: str
    #: One of its grants, by which a page names it.
    grant_id: int
    #: None if it was only let into single games, or into a club's tournament.
    role: Role | None
    names: list[str]
    #: Whether it holds the organisers' link of the club that this tournament is in.
    runs_club: bool
    since: datetime

    @property
    def tag(self) -> str:
        return phone_tag(self.browser)


def _grants_within(reach: Reach) -> QuerySet[Grant]:
    grants = Grant.objects.filter(link__club=reach.club, link__revoked_at=None)
    if tournament := reach.tournament_id:
        return grants.filter(Q(link__tournament=tournament) | Q(link__game__tournament=tournament))
    return grants


def phones_in(thing: Thing) -> list[Phone]:
    """Those with a name first, by name."""
    reach = reach_of(thing)
    by_browser: dict[str, list[Grant]] = defaultdict(list)
    for held in _grants_within(reach).select_related("link", "player__merged_into").order_by("id"):
        by_browser[held.browser].append(held)
    above = Grant.objects.filter(links_to(reach.club, "link__"), link__role=Role.ORGANISER)
    above = above.filter(organiser=None) if reach.tournament_id else above.none()
    run_club = set(above.values_list("browser", flat=True))
    phones = [
        Phone(
            browser,
            grants[0].pk,
            max((Role(g.link.role) for g in grants if g.link.kind == reach.kind), default=None),
            sorted({person(g.player).name for g in grants if g.player}),
            browser in run_club,
            grants[0].created_at,
        )
        for browser, grants in by_browser.items()
    ]
    return sorted(phones, key=lambda p: (not p.names, [name.casefold() for name in p.names]))


def removals(thing: Thing) -> QuerySet[Removal]:
    reach = reach_of(thing)
    return reach.club.removals.filter(tournament=reach.tournament_id).order_by("-id")


def why_it_stays(
    phone: Phone, own_browser: str | None, signed_in: Collection[str], *, over_organisers: bool
) -> str:
    """Why this visitor cannot remove the phone, or nothing if they can."""
    if phone.browser == own_browser:
        return _("This is the phone that you are using.")
    if phone.browser in signed_in:
        return _("That phone gets in by an account. A new password signs it out.")
    if phone.runs_club or (phone.role == Role.ORGANISER and not over_organisers):
        return _("Only the club's owner can remove an organiser's phone.")
    return ""


def remove_phone(
    thing: Thing, grant_id: int, access: Access, own_browser: str | None, *, over_organisers: bool
) -> Phone:
    """Shut a browser out, with the invitations that it made. No link here opens in it again."""
    reach = reach_of(thing)
    signed_in = signed_in_browsers(reach.club)
    with writing(reach.club.pk):
        browsers = set(_grants_within(reach).filter(pk=grant_id).values_list("browser", flat=True))
        phone = next((each for each in phones_in(thing) if each.browser in browsers), None)
        if phone is None:
            raise RefusalError(_("That phone has gone already."))
        if cause := why_it_stays(phone, own_browser, signed_in, over_organisers=over_organisers):
            raise RefusalError(cause)
        _grants_within(reach).filter(browser=phone.browser).delete()
        if reach.tournament_id:
            # A member keeps the club's link, and may have made invitations to tables with it.
            made = Link.objects.filter(from_grant__browser=phone.browser)
            made.filter(game__tournament=reach.tournament_id).delete()
        reach.club.removals.create(browser=phone.browser, tournament_id=reach.tournament_id)
        note(reach, Code.REMOVED, phone.browser, by=access.player_name, was=", ".join(phone.names))
        return phone


def let_back(thing: Thing, removal_id: int, access: Access) -> None:
    """The browser may open a link again, as a new phone."""
    reach = reach_of(thing)
    with writing(reach.club.pk):
        removal = removals(thing).filter(pk=removal_id).first()
        if removal is None:
            raise RefusalError(_("That phone has been let back in already."))
        removal.delete()
        note(reach, Code.LET_BACK, removal.browser, by=access.player_name)


def renew_links(thing: Thing, *, over_organisers: bool) -> None:
    """Replace the thing's links, so that copies stop working. The phones that are in stay in."""
    with writing(reach_of(thing).club.pk):
        most = Role.ORGANISER if over_organisers else Role.SCORER
        for link in Link.objects.filter(links_to(thing), player=None, role__lte=most):
            replace_link(link, keep_all=True)
