"""A game that was begun on a phone becomes an ordinary one, at the address that the phone chose."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from league.access.grants import grant
from league.access.models import Role
from league.clubs.roster import players_or_guests
from league.clubs.writing import writing
from league.core import limits
from league.core.refusal import RefusalError
from league.games import queries
from league.games.actions.starting import game_links, start_again
from league.games.loading import load_sheet
from league.games.lookup import find_game, may_arrange
from league.games.models import Game
from league.games.phone_state import server_mark
from league.games.start_form import known_time_zone
from league.site.phone import shapes
from league.site.starting import start_for_family
from nertz_rules import make_rules


def start(request: HttpRequest, browser: str, slug: str, table: shapes.Start, at: datetime) -> Game:
    if Game.with_deleted.filter(slug=slug).exists():
        raise RefusalError(_("Another game has this game's address."))
    if any(len(each) not in (0, len(table.sides)) for each in (table.piles, table.decks)):
        raise RefusalError(_("This game does not have a pile and a deck for each side."))
    rules = make_rules(table.rules)
    dealt: dict[str, Any] = {"piles": table.piles, "decks": table.decks, "slug": slug}
    dealt["totals_by_player"] = table.by_player
    if before := _game_before(request, table):
        limits.count_new_game(request)
        with writing(before.club_id):
            known = load_sheet(before).names
            names = [names_now(side, table.server, known) for side in table.sides]
            sides = players_or_guests(before.club, names)
            return start_again(before, sides, rules, started_at=max(at, before.started_at), **dealt)
    family = queries.family_club(request)
    known = dict(family.players.values_list("id", "name")) if family else {}
    names = [names_now(side, table.server, known) for side in table.sides]
    zone = known_time_zone(table.time_zone)
    return start_for_family(request, browser, names, rules, started_at=at, time_zone=zone, **dealt)


def let_maker_in(browser: str, game: Game) -> None:
    """A phone keeps a family game that its file brought first, unless links were revoked since."""
    if not (game.club.listed or game.club.links.exclude(revoked_at=None).exists()):
        grant(browser, game_links(game)[Role.ORGANISER])


def names_now(people: Iterable[shapes.Person], server: str, known: Mapping[int, str]) -> list[str]:
    """An id is taken only from among those `known` to this phone, so it discloses no name."""
    return [_name_now(person, known if server == server_mark() else {}) for person in people]


def _name_now(person: shapes.Person, known: Mapping[int, str]) -> str:
    """A restored server gives its latest ids out again, so whoever has the name comes first.

    The exception is a name that was added to, to tell two people apart.
    """
    now = known.get(person.id or 0, person.name)
    is_anothers = person.name in known.values() and not now.startswith(f"{person.name} ")
    return person.name if is_anothers else now


def _game_before(request: HttpRequest, table: shapes.Start) -> Game | None:
    """A rematch of a game that has gone, or is no longer this phone's, is a game of its own."""
    with suppress(Http404):
        game, access = find_game(request, table.rematch_of or "")
        if access and may_arrange(game, access) and not game.is_table:
            return game
    return None
