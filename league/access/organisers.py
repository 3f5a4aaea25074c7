"""A club's organisers: their accounts, and the browsers in which those are signed in."""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access.browsers import IN_SESSION, known_browser, note_sign_in
from league.access.claim_history import Code, note
from league.access.link_targets import reach_of
from league.access.links import replace_links, shared_links
from league.access.models import Grant, Link, Role
from league.clubs.models import Club, Organiser
from league.clubs.writing import writing
from league.core.refusal import RefusalError


def club_links(club: Club) -> dict[Role, Link]:
    return shared_links(club)


def remove_organiser(club: Club, organiser_id: int) -> None:
    """The organisers' link is replaced too, or they could let themselves back in with it."""
    with writing(club.pk):
        if club.organisers.filter(pk=organiser_id, owner=True).exists():
            raise RefusalError(_("A club needs its owner. Hand it over to someone else first."))
        removed, _rows = club.organisers.filter(pk=organiser_id).delete()
        if not removed:
            raise RefusalError(_("They are no longer an organiser."))
        replace_links(club, Role.ORGANISER)


def tie_to_account(request: HttpRequest, user: User) -> None:
    """From now on, this browser runs the account's clubs only while it is signed in.

    If it had been removed, the account lets it in again, and the record says so.
    """
    browser = known_browser(request) or ""
    note_sign_in(request)
    for organiser in Organiser.objects.filter(user=user):
        with writing(organiser.club_id):
            held = Grant.objects.filter(browser=browser, link__club=organiser.club_id)
            theirs = held.filter(Q(link__role=Role.ORGANISER) | Q(link__kind=Link.Kind.GAME))
            theirs.update(organiser=organiser, untraced=False)
            made = Link.objects.filter(from_grant__in=theirs)
            made.update(from_grant=None, from_organiser=organiser)
            for removal in organiser.club.removals.filter(browser=browser):
                removal.delete()
                note(reach_of(removal.tournament or organiser.club), Code.LET_BACK, browser)


def signed_in_browsers(club: Club) -> set[str]:
    """Those in which one of its organisers is signed in now. It reads every session."""
    users = User.objects.filter(pk__in=club.organisers.values("user"), is_active=True)
    accounts = {(str(user.pk), user.get_session_auth_hash()) for user in users}
    sessions = Session.objects.filter(expire_date__gt=timezone.now())
    return {
        kept[IN_SESSION]
        for kept in map(Session.get_decoded, sessions)
        if IN_SESSION in kept and (kept.get(SESSION_KEY), kept.get(HASH_SESSION_KEY)) in accounts
    }


def shut_out_old_phones(user: User) -> None:
    """After a new password. The write also makes each club's live pages check their viewers."""
    for club_id in Organiser.objects.filter(user=user).values_list("club", flat=True):
        with writing(club_id):
            Grant.objects.filter(link__club=club_id, untraced=True).delete()
