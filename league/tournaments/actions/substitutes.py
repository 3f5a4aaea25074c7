"""Who plays as an entrant. A substitute is another person; a corrected name is the same one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs import players as club_players
from league.clubs.aliases import all_names
from league.clubs.models import Player
from league.core.refusal import RefusalError
from league.games.actions.starting import check_side
from league.games.models import Seat
from league.tournaments.actions import table_games
from league.tournaments.actions.common import directing, entrant_in, note
from league.tournaments.actions.entrants import check_sizes
from league.tournaments.actions.undo import undoable
from league.tournaments.models import EntrantPlayer, Tournament
from league.tournaments.state import TournamentState
from nertz_rules.names import side_name


def substitute(tournament: Tournament, number: int, names: Sequence[str], reason: str = "") -> bool:
    """Let other players carry on an entrant's results and seat. Old games keep who played them."""
    with undoable(tournament) as state:
        row = entrant_in(state, number)
        check_side(len(names))
        (players,) = club_players.players_named(state.tournament.club, [names])
        check_sizes(state, [players])
        if {player.pk for player in players} == state.players[number].keys():
            return False
        if state.has_been_seated(number) and not state.still_in(number):
            message = ngettext(
                "%s has no game left to play, so nobody can take their place.",
                "%s have no game left to play, so nobody can take their place.",
                state.size_of(number),
            )
            raise RefusalError(message % state.names[number], "out")
        stand_ins = {state.entrant_of.get(player.pk, number) for player in players} - {number}
        for other in stand_ins:
            if other in state.event.entrants and not state.came_too_late(other):
                raise RefusalError(_("Already playing: %s.") % state.names[other], "player_twice")
            state.entrants[other].delete()

        table = state.rounds[-1].table_of.get(number) if state.rounds else None
        in_play = bool(table and table.game_id and not table.over)
        # A pair's name lasts while one of the pair does.
        if len(players) < 2 or state.players[number].keys().isdisjoint(p.pk for p in players):
            row.name = next((state.entrants[n].name for n in stand_ins if len(players) > 1), "")
        row.needs_partner = row.needs_partner and len(players) == 1
        row.save(update_fields=["name", "needs_partner"])
        row.players.all().delete()
        EntrantPlayer.objects.bulk_create(
            EntrantPlayer(tournament=state.tournament, entrant=row, player=p) for p in players
        )
        new = side_name(player.name for player in players)
        # A bye has no game to say whose it was, so the record does.
        playing_on = any(not t.finished for round_ in state.rounds[-1:] for t in round_.games)
        replaced = {
            "entrant": number,
            "players": list(state.players[number]),
            "rounds_over": len(state.rounds) - playing_on,
        }
        note(state, "substituted", reason, new=new, old=state.player_names[number], **replaced)
        if table and in_play:
            table_games.match_game(state.tournament, table.id)
        return True


def rename_all(
    tournament: Tournament, number: int, names: Sequence[str], *, runs_club: bool
) -> bool:
    """Correct the names of an entrant's players, who keep their games and their phones."""
    with directing(tournament) as state:
        entrant_in(state, number)
        if len(names) != len(state.players[number]):
            raise RefusalError(_("Give one name for each of the entrant's players."), "bad_names")
        pairs = zip(state.players[number].items(), names, strict=True)
        changed = [_rename(state, pk, new, runs_club) for (pk, old), new in pairs if new != old]
        return any(changed)


def _rename(state: TournamentState, player_id: int, name: str, runs_club: bool) -> bool:
    player = Player.objects.get(pk=player_id)
    old = player.name
    if state.tournament.club.listed and not (runs_club or _plays_only_here(state, player)):
        message = _("%s is a player of the club. Ask the club's organiser to correct the name.")
        raise RefusalError(message % old, "not_yours")
    if not club_players.rename(player, name):
        return False
    player.refresh_from_db()
    note(state, "renamed", old=old, new=player.name)
    return True


def _plays_only_here(state: TournamentState, player: Player) -> bool:
    """A name belongs to the whole club, so a director alone may change only such a guest's."""
    names = all_names([player.pk])
    elsewhere = [
        Seat.objects.filter(player__in=names).exclude(game__tournament=state.tournament),
        EntrantPlayer.objects.filter(player__in=names).exclude(tournament=state.tournament),
    ]
    return player.guest and not any(rows.exists() for rows in elsewhere)
