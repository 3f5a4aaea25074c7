"""What a phone is told of its family, to have when there is no connection."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest

from league.games import queries
from league.games.loading import load_sheets
from league.games.lookup import find_game
from league.games.models import Game
from league.games.phone_state import phone_rights, phone_state, server_mark
from league.site.home import usual_rules

_RECENT_GAMES, _RECENT_NAMES = 20, 60


def family_games(request: HttpRequest, have: Mapping[str, int]) -> dict[str, Any]:
    """`have` is the version of each game that the phone keeps, so as to send only news."""
    family = queries.family_club(request)
    reached = queries.recent_games(request, family)
    versions = dict(reached.values_list("slug", "version")[:_RECENT_GAMES])
    versions |= dict(reached.filter(slug__in=have).values_list("slug", "version"))
    wanted = [slug for slug, version in versions.items() if have.get(slug) != version]
    rights, games = {}, []
    for slug in (*wanted, *(have.keys() - versions.keys())):
        with suppress(Http404):
            game, access = find_game(request, slug)
            if access:
                rights[slug] = phone_rights(game, access)
                games += [game] if have.get(slug) != game.version else []
    rematches = dict(Game.objects.filter(rematch_of__in=games).values_list("rematch_of", "slug"))
    names = queries.usual_players(family)[:_RECENT_NAMES] if family else []
    ids = dict(family.players.filter(name__in=names).values_list("name", "id")) if family else {}
    gone = have.keys() - versions.keys() - rights.keys()
    shut = Game.with_deleted.filter(slug__in=gone).values_list("slug", flat=True)
    return {
        "server": server_mark(),
        "may_start": settings.NERTZ_ANONYMOUS_GAMES,
        "rules": usual_rules(family).settings(),
        "players": [{"id": ids[name], "name": name} for name in names if name in ids],
        "games": [
            {
                "state": phone_state(sheet, rematches.get(sheet.game.pk)),
                "rights": rights[sheet.game.slug],
            }
            for sheet in load_sheets(games)
        ],
        "gone": sorted(gone),
        # Those of them that the server has no trace of, as after a restore.
        "lost": sorted(gone.difference(shut)),
    }
