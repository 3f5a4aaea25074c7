"""Letting a browser use a link."""

from django.utils.translation import gettext as _

from league.access.link_targets import Thing, links_to, reach_of, thing_of
from league.access.links import shared_links, source_of
from league.access.models import Grant, Link, Removal, Role
from league.clubs.writing import committing
from league.core.refusal import RefusalError


def grant(
    browser: str, link: Link, organiser_id: int | None = None, *, cookie_unseen: bool = False
) -> Grant:
    """Let a browser use the link from now on, without its token.

    Name the organiser who is signed in there, so that signing out leaves nothing of theirs behind.
    """
    with committing():
        if _was_removed(browser, link):
            message = _("An organiser removed this phone. Ask them to let it back in.")
            raise RefusalError(message, "removed")
        # The link for members or for watching is everyone's, and owes nothing to the account.
        theirs = link.role == Role.ORGANISER or link.kind == Link.Kind.GAME
        tie = {"organiser_id": organiser_id if theirs else None, "untraced": False}
        tie["cookie_unseen"] = cookie_unseen
        return Grant.objects.update_or_create(
            browser=browser, link=link, defaults=tie, create_defaults=tie | {"player": link.player}
        )[0]


def note_cookie(browser: str) -> None:
    """This browser keeps its cookie, so its grants are never swept away."""
    with committing():
        Grant.objects.filter(browser=browser, cookie_unseen=True).update(cookie_unseen=False)


def _was_removed(browser: str, link: Link) -> bool:
    return any(
        removal.tournament_id in (None, reach_of(thing_of(link)).tournament_id)
        for removal in Removal.objects.filter(browser=browser, club=link.club_id)
    )


def grant_rematches(first: Grant) -> Link:
    """Let a latecomer into the game's rematches, as if they had opened its link before them.

    It stops at a rematch where that role's link was revoked. Returns the last link granted.
    """
    link, role = first.link, Role(first.link.role)
    while rematch := getattr(link.game, "rematch", None):
        if Link.objects.filter(game=rematch, role=role, revoked_at__isnull=False).exists():
            break
        link = shared_links(rematch, source_of(link), [role])[role]
        grant(first.browser, link, first.organiser_id, cookie_unseen=first.cookie_unseen)
    return link


def carry_grants(game: Thing, rematch: Thing) -> None:
    """Let a game's browsers into its rematch, on the same footing. Call it in a write."""
    carried = []
    for link in Link.objects.filter(links_to(game)).prefetch_related("grants"):
        if grants := link.grants.all():
            role = Role(link.role)
            new = shared_links(rematch, source_of(link), [role])[role]
            carried += [
                Grant(
                    link=new,
                    browser=old.browser,
                    organiser_id=old.organiser_id,
                    cookie_unseen=old.cookie_unseen,
                    player_id=old.player_id,
                    former_player_id=old.former_player_id,
                )
                for old in grants
            ]
    Grant.objects.bulk_create(carried, ignore_conflicts=True)
