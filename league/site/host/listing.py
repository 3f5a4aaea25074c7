"""Every family, club and tournament that is stored here, each with its organiser's link."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Count, Max, Q
from django.db.models.functions import Coalesce

from league.access.links import Source, shared_links
from league.access.models import Link, Role
from league.clubs.models import HIDDEN, Club
from league.clubs.names import name_key
from league.families.queries import title_of
from league.tournaments.models import Tournament


@dataclass(frozen=True)
class Stored:
    kind: Literal["family", "club", "tournament"]
    thing: Club | Tournament
    games: int
    last_played: datetime

    @property
    def name(self) -> str:
        if isinstance(self.thing, Club) and self.kind == "family":
            return title_of(self.thing.family)
        return self.thing.name

    @property
    def path(self) -> str:
        """Opening it makes a browser the organiser. The link is made if there is none yet."""
        source = Source()
        if isinstance(self.thing, Tournament) and self.thing.club.listed:
            # In a club, no right outlives the one that it came from.
            source = Source(Link.Basis.ROLE, from_link_id=_link(self.thing.club, Source()).pk)
        return _link(self.thing, source).get_absolute_url()


def _link(thing: Club | Tournament, source: Source) -> Link:
    return shared_links(thing, source, [Role.ORGANISER])[Role.ORGANISER]


def everything(wanted: str = "") -> list[Stored]:
    """The last played first. `wanted` is part of its name, or of a player's."""
    kept = Q(games__deleted_at=None)
    count = Count("games", filter=kept)
    last = Coalesce(Max("games__started_at", filter=kept), "created_at")
    clubs = Club.objects.filter(Q(listed=True) | Q(family__isnull=False))
    clubs = clubs.exclude(slug__startswith=HIDDEN)
    tournaments = Tournament.objects.exclude(club__slug__startswith=HIDDEN)
    if key := name_key(wanted):
        played = Club.objects.filter(players__key__contains=key)
        clubs = clubs.filter(Q(name__icontains=wanted) | Q(pk__in=played))
        tournaments = tournaments.filter(name__icontains=wanted)
    found = [
        Stored("club" if club.listed else "family", club, club.count, club.last)
        for club in clubs.select_related("family").annotate(count=count, last=last)
    ]
    found += (
        Stored("tournament", each, each.count, each.last)
        for each in tournaments.select_related("club").annotate(count=count, last=last)
    )
    return sorted(found, key=lambda each: each.last_played, reverse=True)
