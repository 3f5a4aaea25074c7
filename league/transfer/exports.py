"""What each kind of download holds, for pages, the API and the command alike."""

from django.http import Http404, HttpResponse

from league.clubs.models import Club
from league.games.actions.rulings import CALLED_OFF
from league.games.models import Game
from league.ladders.lookup import find_season
from league.ladders.order_of_play import night_of
from league.transfer import tables
from league.transfer.club_export import dump_club
from league.transfer.downloads import attachment, download


def game_file(game: Game, kind: str) -> HttpResponse:
    name = f"{game.title or 'nertz'} {night_of(game.club, game.started_at)}"
    return download(name, kind, tables.game_tables(Game.objects.filter(pk=game.pk)))


def club_file(club: Club, kind: str) -> HttpResponse:
    name = club.name or "nertz games"
    if kind == "json":
        return attachment(name, kind, dump_club(club), "application/json")
    games = club.games.exclude(CALLED_OFF)
    if kind == "csv":
        return download(name, kind, [tables.hands_table(games)])
    if kind == "xlsx":
        return download(name, kind, tables.game_tables(games))
    raise Http404


def ladder_file(club: Club, kind: str, *, pairs: bool) -> HttpResponse:
    return download(f"{club.name} ladder", kind, [tables.ladder_table(club, pairs=pairs)])


def challenge_file(club: Club, kind: str, *, pairs: bool) -> HttpResponse:
    return download(f"{club.name} challenges", kind, [tables.challenge_table(club, pairs=pairs)])


def season_file(club: Club, season_id: int, kind: str, *, pairs: bool) -> HttpResponse:
    season = find_season(club, season_id)
    table = tables.season_points_table(season, pairs=pairs)
    return download(f"{club.name} {season.name}", kind, [table])
