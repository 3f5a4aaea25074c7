"""What players do for themselves before play: signing up, cancelling and checking in."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from league.clubs.aliases import all_names
from league.clubs.models import Player
from league.clubs.roster import players_or_guests
from league.core.refusal import RefusalError
from league.games.actions.starting import check_side
from league.tournaments.actions import entrants
from league.tournaments.actions.common import directing, entrant_in, note
from league.tournaments.actions.partners import checked_pair_name, make_pair
from league.tournaments.actions.undo import undoable
from league.tournaments.models import Entrant, Tournament
from league.tournaments.state import TournamentState

Status = Entrant.Status


def sign_up(
    tournament: Tournament, names: Sequence[str], *, name: str = "", find_partner: bool = False
) -> Player:
    """Enter oneself, with a partner if there is one. Returns the first player.

    Either partner may be on the list already as someone who needs one.
    """
    with directing(tournament) as state:
        if not state.tournament.sign_up_open or state.over:
            raise RefusalError(_("Sign-up is closed. Ask the director."), "closed")
        check_side(len(names))
        if state.in_pairs and len(names) == 1 and not find_partner:
            message = _("This is played in pairs. Name your partner, or ask us to find you one.")
            raise RefusalError(message, "needs_partner")
        if state.tournament.pairs and len(names) > 2:
            raise RefusalError(_("This is played in pairs, so give two names."), "not_a_pair")
        (players,) = players_or_guests(state.tournament.club, [names])
        listed = [player for player in players if player.pk in state.entrant_of]
        for player in listed:
            if len(players) != 2 or state.entrant_of[player.pk] not in state.without_partner:
                message = _(
                    "%(name)s is on the list already. If that is you, tap your name. "
                    "If not, add an initial."
                )
                raise RefusalError(message % {"name": player.name}, "player_twice")
        own_name = checked_pair_name(state, name) if len(players) > 1 else ""
        if listed:
            row = make_pair(state, players)
        else:
            (row,) = entrants.enter(state, [players], in_pairs=state.in_pairs)
        Entrant.objects.filter(pk=row.pk).update(name=own_name)
        return players[0]


def cancel(tournament: Tournament, number: int, player: int, *, partner_stays: bool) -> None:
    """Take one's own entry off the list, or only oneself out of a pair. The desk can undo it."""
    with undoable(tournament) as state:
        row = _own_entry(state, number, player)
        if state.has_been_seated(number) or state.over:
            message = _("Play has begun. If you have to leave, tell the director.")
            raise RefusalError(message, "has_played")
        name = state.names[number]
        if partner_stays and len(state.players[number]) > 1:
            name = state.players[number][player]
            _leave_partner(state, row, player)
        else:
            entrants.strike_off(state, number)
        note(state, "cancelled_after_paying" if row.paid else "cancelled", name=name)


def _leave_partner(state: TournamentState, row: Entrant, player: int) -> None:
    entrants.leave_unplayed(state, row.number)
    row.players.filter(player__in=all_names([player])).delete()
    if len(state.players[row.number]) == 2:
        Entrant.objects.filter(pk=row.pk).update(name="", needs_partner=state.in_pairs)
        if state.in_pairs and row.status in (Status.SIGNED_UP, Status.PRESENT):
            entrants.call_up_reserves(state, 0.5)


def check_self_in(tournament: Tournament, number: int, player: int) -> None:
    """A reserve, or someone who went home, needs the director's word."""
    with directing(tournament) as state:
        row = _own_entry(state, number, player)
        if row.status == Status.PRESENT:
            return
        if not state.tournament.self_check_in or row.status != Status.SIGNED_UP or state.over:
            raise RefusalError(_("Please check in with the director."), "ask_director")
        entrants.check_in(tournament, [number])


def _own_entry(state: TournamentState, number: int, player: int) -> Entrant:
    if state.entrant_of.get(player) != number:
        message = _("Your entry has changed since you opened that page. Look again.")
        raise RefusalError(message, "moved_on")
    return entrant_in(state, number)
