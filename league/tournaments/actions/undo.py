"""Taking back the latest change to who sits where."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from league.clubs.aliases import persons
from league.core.refusal import RefusalError
from league.tournaments.actions import table_games
from league.tournaments.actions.common import directing, note
from league.tournaments.models import (
    Entrant,
    EntrantPlayer,
    Tournament,
    TournamentSeat,
    TournamentTable,
    UndoStep,
)
from league.tournaments.queries import read
from league.tournaments.state import TournamentState
from league.tournaments.undo_snapshots import (
    State,
    last_undoable,
    state_of,
    touched_between,
    with_play,
)


@contextmanager
def undoable(tournament: Tournament) -> Iterator[TournamentState]:
    """As `directing`. If the change adds to the record, what it replaced is kept for `undo`."""
    with directing(tournament) as state:
        notes = state.tournament.notes.order_by("-id")
        last_note, before = notes.first(), _whole_state(state)
        yield state
        if (line := notes.first()) is None or line == last_note:
            return
        table_games.match_earlier_games(state)
        now = read(state.tournament)
        entrants, touched = touched_between(before, _whole_state(now))
        ruled_on = list(now.rounds[-1].row.ruled_on) if now.rounds else []
        if not (entrants or touched or ruled_on != before["ruled_on"]):
            return
        before["entrants"] = {str(n): before["entrants"].get(str(n)) for n in entrants}
        before["tables"] = {str(pk): before["tables"].get(str(pk)) for pk in touched}
        UndoStep.objects.create(note=line, before=before, after=with_play(now, entrants, touched))


def undo(tournament: Tournament, note_id: int) -> None:
    """Take back the change that this line of the record tells of."""
    with directing(tournament) as state:
        step = last_undoable(state)
        if step is None or step.note_id != note_id:
            raise RefusalError(
                _("Too much has changed since then, so that cannot be undone."), "moved_on"
            )
        _restore_entrants(state, step.before["entrants"])
        if state.rounds:
            _restore_tables(state, step.before, step.after)
        table_games.match_earlier_games(state)
        note(state, "undone", line={"code": step.note.code, "facts": step.note.facts})
        step.delete()


def forget_steps(state: TournamentState) -> None:
    """Steps are for the round being played, so they go when another takes its place."""
    UndoStep.objects.filter(note__tournament=state.tournament).delete()


def _whole_state(state: TournamentState) -> State:
    return state_of(
        state, state.entrants, [t.id for round_ in state.rounds[-1:] for t in round_.tables]
    )


def _restore_entrants(state: TournamentState, entrants: dict[str, State]) -> None:
    tournament, numbers = state.tournament, [int(number) for number in entrants]
    tournament.players.filter(entrant__number__in=numbers).delete()
    for number, was in zip(numbers, entrants.values(), strict=True):
        row, _made = Entrant.objects.update_or_create(
            tournament=tournament, number=number, defaults=was["row"]
        )
        people = persons(was["players"])
        for player in (people[pk] for pk in was["players"]):
            if state.entrant_of.get(player.pk, number) not in numbers:
                raise RefusalError(_("Already playing: %s.") % player.name, "player_twice")
            EntrantPlayer.objects.create(tournament=tournament, entrant=row, player=player)
        if state.draft and was["row"]["status"] != Entrant.Status.PRESENT:
            table_games.unseat(state, state.draft, number)


def _restore_tables(state: TournamentState, before: State, after: State) -> None:
    round_ = state.rounds[-1].row
    round_.ruled_on = before["ruled_on"]
    round_.save(update_fields=["ruled_on"])
    entrants = dict(state.tournament.entrants.values_list("number", "id"))
    round_.seats.filter(table__in=before["tables"]).delete()
    round_.tables.filter(pk__in=before["tables"]).update(number=None)
    for key, was in before["tables"].items():
        if was:
            TournamentTable.objects.update_or_create(pk=key, round=round_, defaults=was["row"])
            TournamentSeat.objects.bulk_create(
                TournamentSeat(
                    round=round_,
                    table_id=int(key),
                    entrant_id=entrants[number],
                    side=side,
                    ruled_through=through,
                )
                for number, side, through in was["seats"]
            )
    for key, was in before["tables"].items():
        # A game that was over before the change kept its players through it.
        left = after["tables"][key]
        if not (was and left and was["finished"] and was["seats"] == left["seats"]):
            table_games.match_game(state.tournament, int(key))
