"""Making links, each with the right that it comes from, and revoking them."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from league.access.link_targets import Thing, links_to, reach_of, thing_of
from league.access.models import Grant, Link, Role
from league.access.queries import Access
from league.clubs.models import Club, Organiser
from league.clubs.writing import writing


@dataclass(frozen=True)
class Source:
    """The columns of a link that say where it came from."""

    basis: str = Link.Basis.OWN
    from_link_id: int | None = None
    from_grant_id: int | None = None
    from_organiser_id: int | None = None


OWN = Source()


def source_of(link: Link) -> Source:
    return Source(link.basis, link.from_link_id, link.from_grant_id, link.from_organiser_id)


def made_with(access: Access, basis: Link.Basis = Link.Basis.ROLE) -> Source:
    """The source of a link that is made with this right over something wider."""
    if access.organiser_id:
        return Source(basis, from_organiser_id=access.organiser_id)
    if access.grant_id:
        return Source(basis, from_grant_id=access.grant_id)
    return Source(basis, from_link_id=access.link_id)


def shared_links(
    thing: Thing, source: Source = OWN, roles: Collection[Role] = tuple(Role)
) -> dict[Role, Link]:
    """The links that are handed round, one for each role, made when they are first wanted."""
    reach = reach_of(thing)

    def stored() -> dict[Role, Link]:
        links = Link.objects.filter(links_to(thing), player=None, role__in=roles, **asdict(source))
        return {Role(link.role): link for link in links.order_by("-id")}

    if len(links := stored()) == len(roles):
        return links
    with writing(reach.club.pk):
        check_stands(source)
        links = stored()
        missing = [role for role in roles if role not in links]
        made = {role: Link(role=role, **reach.columns, **asdict(source)) for role in missing}
        Link.objects.bulk_create(made.values())
        return links | made


def check_stands(source: Source) -> None:
    """The right may have been revoked since this request was let in."""
    rights = [
        (source.from_link_id, Link.objects.filter(revoked_at=None)),
        (source.from_grant_id, Grant.objects.all()),
        (source.from_organiser_id, Organiser.objects.all()),
    ]
    if any(pk and not rows.filter(pk=pk).exists() for pk, rows in rights):
        raise PermissionDenied(_("Your link has just stopped working."))


def links_to_share(thing: Thing, access: Access) -> dict[Role, Link]:
    """The links that someone may hand on. None gives more than they have, or lasts longer.

    A tournament's links for players and for watching are its own, as a club's are, since they
    are printed for everyone.
    """
    reach, roles = reach_of(thing), [role for role in Role if role <= access.role]
    if reach.stands_alone:
        return shared_links(thing, OWN, roles)
    if held := Link.objects.filter(links_to(thing), pk=access.link_id or 0).first():
        source = source_of(held)
    else:
        source = made_with(access, Link.Basis.ROLE if access.organises else Link.Basis.SEAT)
    if reach.kind == Link.Kind.GAME:
        return shared_links(thing, source, roles)
    links = shared_links(thing, OWN, [role for role in roles if role < Role.ORGANISER])
    return links | shared_links(thing, source, [Role.ORGANISER] if access.organises else [])


def shared_link_held(thing: Thing, access: Access) -> Link | None:
    """The link that gives this access, unless it is to something wider or is one player's own."""
    return Link.objects.filter(links_to(thing), pk=access.link_id or 0, player=None).first()


def starters_links(game: Thing, access: Access) -> dict[Role, Link]:
    """For whoever starts a game in a club: their role in the club, for as long as they have it."""
    return shared_links(game, made_with(access), [role for role in Role if role <= access.role])


def landing(link: Link) -> str:
    """The page on which a link opens."""
    if link.game:
        page = "games:join" if link.role == Role.SCORER else "games:sheet"
        return reverse(page, args=[link.game.slug])
    if link.tournament:
        page = "tournaments:me" if link.role == Role.SCORER else "tournaments:home"
        return reverse(page, args=[link.tournament.slug])
    if link.club.listed and link.role != Role.VIEWER:
        page = "clubs:join" if link.role == Role.SCORER else "clubs:welcome"
        return reverse(page, args=[link.club.slug])
    if not link.club.listed and link.role == Role.ORGANISER:
        return reverse("families:home", args=[link.club.slug])
    return link.club.get_absolute_url()


def replace_link(link: Link, *, keep_browser: str | None = None, keep_all: bool = False) -> Link:
    """Revoke a link and all that came from it, and make a new one in its place.

    Browsers that are kept move to the new link, as do those that rest on an account.
    """
    with writing(link.club_id):
        if not Link.objects.filter(pk=link.pk, revoked_at=None).update(revoked_at=timezone.now()):
            return link
        columns = reach_of(thing_of(link)).columns | asdict(source_of(link))
        new = Link.objects.create(role=link.role, player_id=link.player_id, **columns)
        kept = Q() if keep_all else Q(browser=keep_browser or "") | Q(organiser__isnull=False)
        link.grants.filter(kept).update(link=new)
        _grants_that_followed(link).delete()
        link.grants.all().delete()
        link.made_links.all().delete()
        _untraced_under(link).delete()
        return new


def replace_links(thing: Thing, role: Role, *, keep_browser: str | None = None) -> None:
    """Revoke the thing's links of one role, whoever handed them on."""
    with writing(reach_of(thing).club.pk):
        for link in Link.objects.filter(links_to(thing), role=role, player=None):
            replace_link(link, keep_browser=keep_browser)


def _grants_that_followed(link: Link) -> QuerySet[Grant]:
    """What its browsers got through it: a game's rematches, or the games of a family."""
    theirs = Grant.objects.filter(browser__in=link.grants.values("browser"))
    if link.kind == Link.Kind.CLUB and not link.club.listed:
        return theirs.filter(link__club=link.club_id)
    game, rematches = link.game, []
    while game := getattr(game, "rematch", None):
        rematches.append(game)
    return theirs.filter(link__game__in=rematches, link__role=link.role)


def _untraced_under(link: Link) -> QuerySet[Link]:
    """The links of unknown making that this one's holders could have made."""
    untraced = Link.objects.filter(club=link.club_id, basis=Link.Basis.UNTRACED)
    if link.kind == Link.Kind.GAME or link.role == Role.VIEWER or link.player_id:
        return untraced.none()
    if link.kind == Link.Kind.TOURNAMENT:
        return untraced.filter(game__tournament=link.tournament_id)
    return untraced.filter(role__lte=link.role)


def bring_under_club(club: Club) -> None:
    """A family's games have become a club's, so their links now come from its organisers' link."""
    with writing(club.pk):
        organisers = shared_links(club, roles=[Role.ORGANISER])[Role.ORGANISER]
        inside = Q(kind=Link.Kind.GAME) | Q(kind=Link.Kind.TOURNAMENT, role=Role.ORGANISER)
        links = club.links.filter(inside, basis=Link.Basis.OWN)
        links.update(basis=Link.Basis.ROLE, from_link=organisers)
