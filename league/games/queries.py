"""What a phone remembers, and lists of games."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest

from league.access.models import Link, Role
from league.access.queries import grants_of
from league.clubs.models import Club, Player
from league.clubs.names import side_name
from league.games.models import Game


@dataclass(frozen=True)
class GameSummary:
    game: Game
    #: Each line of the standings as its name, total and place, best first.
    standings: list[tuple[str, int, int]]
    #: Who is on its first line.
    leaders: list[int]

    @property
    def has_winner(self) -> bool:
        """A table that was ended before its first hand has none."""
        return self.game.finished and bool(self.game.hands_played or self.game.totals_only)


def summaries(games: Iterable[Game]) -> list[GameSummary]:
    """Games as a list shows them, from their stored results, in one more query."""
    games = list(games)
    ids = {player for game in games for line in game.result for player in line["players"]}
    rows = Player.objects.filter(id__in=ids).values_list(
        "id", "name", "merged_into__name", "merged_into"
    )
    names = {pk: merged or name for pk, name, merged, _ in rows}
    people = {pk: person or pk for pk, *_, person in rows}
    return [
        GameSummary(
            game,
            [
                (side_name(names[pk] for pk in line["players"]), line["total"], line["place"])
                for line in game.result
            ],
            [people[pk] for line in game.result[:1] for pk in line["players"]],
        )
        for game in games
    ]


def family_club(request: HttpRequest) -> Club | None:
    """The club of the family that games started on this phone go into."""
    grants = grants_of(request).filter(
        link__role=Role.ORGANISER,
        link__kind=Link.Kind.CLUB,
        link__club__listed=False,
    )
    latest_first = grants.order_by(Coalesce("chosen_at", "created_at").desc(), "-id")
    grant = latest_first.select_related("link__club").first()
    return grant.link.club if grant else None


def recent_games(request: HttpRequest, family: Club | None) -> QuerySet[Game]:
    """The games that this phone started or was let into, latest first."""
    grants = grants_of(request).filter(link__kind=Link.Kind.GAME).order_by("-id")
    reached = Q(pk__in=list(grants.values_list("link__game", flat=True)[:200]))
    if family:
        reached |= Q(club=family)
    return Game.objects.filter(reached).select_related("club").order_by("-started_at", "-id")


def scoring(request: HttpRequest) -> dict[str, set[int]]:
    """The ids of the games and of the clubs to which this phone holds a link that can score."""
    grants = grants_of(request).filter(link__role__gte=Role.SCORER)
    rows = grants.values_list("link__kind", "link__club", "link__game")
    return {
        "games": {game for _kind, _club, game in rows if game},
        "clubs": {club for kind, club, _game in rows if kind == Link.Kind.CLUB},
    }


def usual_players(club: Club) -> list[str]:
    """The names that have played here, the most recent first."""
    last = Max("seats__game", filter=Q(seats__game__deleted_at=None))
    players = club.players.filter(merged_into=None, retired=False).annotate(last=last)
    return list(players.exclude(last=None).order_by("-last", "id").values_list("name", flat=True))
