"""What a request may do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from league.access.browsers import known_browser
from league.access.link_targets import Reach, Thing, links_over, links_to, reach_of
from league.access.models import Grant, Link, Removal, Role
from league.clubs.aliases import person_name
from league.clubs.models import Organiser

_NARROWEST_FIRST = [Link.Kind.GAME, Link.Kind.TOURNAMENT, Link.Kind.CLUB]


@dataclass(frozen=True)
class Access:
    """A role, and what it rests on: a link, an organiser's account, or the club being public."""

    role: Role
    link_id: int | None = None
    #: With a link, unless its token was sent.
    grant_id: int | None = None
    organiser_id: int | None = None
    #: With an account.
    session_key: str | None = None
    public: bool = False
    player_id: int | None = None
    player_name: str = ""

    @property
    def scores(self) -> bool:
        return self.role >= Role.SCORER

    @property
    def organises(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def grounds(self) -> dict[str, Any]:
        """For `league.server.live.stream`, which ends a stream once these no longer hold."""
        names = ("link_id", "grant_id", "organiser_id", "session_key", "public")
        return {name: getattr(self, name) for name in names}

    @property
    def who(self) -> str:
        """How the history names whoever this is. `games/stored_words.py` translates it."""
        return self.player_name or ("The organiser" if self.organises else "A scorer")


class _Held(NamedTuple):
    link_id: int
    kind: Link.Kind
    role: int
    basis: Link.Basis
    player_id: int | None
    player_name: str | None
    makers_player_id: int | None
    grant_id: int | None = None
    organiser_id: int | None = None


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _space, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(token).strip() if scheme.lower() == "bearer" else None


def access_to(
    request: HttpRequest,
    thing: Thing,
    *,
    takes_part: Callable[[int], bool] = lambda player_id: False,
) -> Access | None:
    """The most that this request may do to a club, a tournament or a game.

    A link to something wider carries its role inward, except that its scorers only watch what
    their own player takes no part in.
    """
    reach = reach_of(thing)
    organiser_id = signed_in_organiser(request, reach.club.pk)
    held = _links_held(request, reach.club.pk, reach.tournament_id or 0, reach.game_id or 0)
    held = [link for link in held if link.organiser_id in (None, organiser_id)]
    held.sort(key=lambda link: (_NARROWEST_FIRST.index(link.kind), -link.link_id))
    claim = next((link for link in held if link.player_id), None)
    name: dict[str, Any] = {}
    if claim:
        name = {"player_id": claim.player_id, "player_name": claim.player_name}
    if organiser_id:
        session_key = request.session.session_key
        return Access(Role.ORGANISER, organiser_id=organiser_id, session_key=session_key, **name)

    def role_of(link: _Held) -> Role:
        if link.role != Role.SCORER:
            return Role(link.role)
        if link.kind == Link.Kind.CLUB and _removed_from_tournament(request, link, reach):
            return Role.VIEWER
        if link.kind != reach.kind:
            player = link.player_id
        elif link.basis == Link.Basis.SEAT:
            player = link.makers_player_id
        else:
            return Role.SCORER
        return Role.SCORER if player and takes_part(player) else Role.VIEWER

    if held:
        role, best = max(((role_of(link), link) for link in held), key=lambda pair: pair[0])
        return Access(role, best.link_id, best.grant_id, **name)
    return Access(Role.VIEWER, public=True) if reach.club.public else None


def organises(request: HttpRequest, thing: Thing) -> bool:
    access = access_to(request, thing)
    return bool(access and access.organises)


def _removed_from_tournament(request: HttpRequest, link: _Held, reach: Reach) -> bool:
    if not (link.grant_id and reach.tournament_id):
        return False
    removals = Removal.objects.filter(tournament=reach.tournament_id)
    return removals.filter(browser=known_browser(request) or "").exists()


def _links_held(request: HttpRequest, *ids: int) -> list[_Held]:
    if (token := bearer_token(request)) is not None:
        rows = list(_by_token(token, *ids)) if _could_be_token(token) else []
    else:
        browser = known_browser(request)
        rows = list(_by_browser(browser, *ids)) if browser else []
    return [_Held(*row) for row in rows]


def _by_token(token: str, club: int, tournament: int, game: int) -> QuerySet[Link, Any]:
    links = Link.objects.filter(links_over(club, tournament, game), token=token)
    maker = Coalesce("from_grant__player", "from_link__player")
    return links.values_list("id", "kind", "role", "basis", "player", person_name("player"), maker)


def _by_browser(browser: str, club: int, tournament: int, game: int) -> QuerySet[Grant, Any]:
    grants = Grant.objects.filter(links_over(club, tournament, game, "link__"), browser=browser)
    link = ("link", "link__kind", "link__role", "link__basis")
    maker = Coalesce("link__from_grant__player", "link__from_link__player")
    return grants.values_list(*link, "player", person_name("player"), maker, "id", "organiser")


def _could_be_token(text: str) -> bool:
    # PostgreSQL refuses even to compare a string that holds a NUL.
    return text.isascii() and text.isprintable()


def signed_in_organiser(request: HttpRequest, club_id: int) -> int | None:
    """The id of the club's `Organiser` whose account this request is signed in to."""
    if bearer_token(request) is not None or not request.user.is_authenticated:
        return None
    organisers = Organiser.objects.filter(club=club_id, user=request.user)
    return organisers.values_list("id", flat=True).first()


def live_link(token: str) -> QuerySet[Link]:
    """The link with this token, unless it was revoked."""
    if not _could_be_token(token):
        return Link.objects.none()
    return Link.objects.filter(token=token, revoked_at=None)


def grants_of(request: HttpRequest) -> QuerySet[Grant]:
    """This browser's grants that still hold."""
    browser = known_browser(request)
    if browser is None:
        return Grant.objects.none()
    counts = Q(organiser=None)
    if request.user.is_authenticated:
        counts |= Q(organiser__user=request.user)
    return Grant.objects.filter(counts, browser=browser, link__revoked_at=None)


def shared_link(thing: Thing, role: Role) -> Link | None:
    """The thing's own link for this role, if it has been made."""
    own = {"player": None, "from_link": None, "from_grant": None, "from_organiser": None}
    return Link.objects.filter(links_to(thing), role=role, **own).order_by("id").first()


def claims(thing: Thing) -> QuerySet[Grant]:
    """The browsers that have said who they are."""
    grants = Grant.objects.filter(links_to(thing, "link__"), player__isnull=False)
    return grants.select_related("player").order_by("player__key", "id")
