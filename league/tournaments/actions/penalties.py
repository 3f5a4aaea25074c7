"""Giving and lifting penalties."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core import limits
from league.core.refusal import RefusalError
from league.ids import new_token
from league.tournaments.actions import table_games
from league.tournaments.actions.common import directing, entrant_in, need_reason, note
from league.tournaments.models import Entrant, Penalty, Tournament, TournamentTable
from league.tournaments.state import TournamentState
from nertz_rules.names import clean_text
from nertz_rules.tournament.standings import field_of


def penalise(tournament: Tournament, number: int, points: int, reason: str, key: str = "") -> bool:
    """Take points off a standing, or in a knockout off the game. The same `key` adds nothing."""
    with directing(tournament) as state:
        row, key = entrant_in(state, number), key[:64]
        if key and _was_given(state, row, key):
            return False
        need_reason(reason)
        if not 1 <= points <= limits.MAX_POINTS:
            raise RefusalError(_("A penalty is 1 to %d points.") % limits.MAX_POINTS, "bad_points")
        stage = stage_to_penalise(state, number)
        table = state.rounds[-1].table_of.get(number) if state.rounds else None
        in_play = bool(table and table.game_id and not table.confirmed)
        knockout = state.event.plan.stages[stage].knockout
        this_round = in_play or number in state.unseated
        Penalty.objects.create(
            entrant=row,
            key=key or new_token(),
            stage=stage,
            round=len(state.rounds) + (not (state.rounds and this_round)) if knockout else None,
            points=points,
            reason=clean_text(reason)[: limits.MAX_REASON_LENGTH],
        )
        if table and in_play and knockout:
            table_games.apply_penalties(TournamentTable.objects.get(pk=table.id))
        note(state, "penalised", reason, name=state.names[number], points=points)
        return True


def _was_given(state: TournamentState, row: Entrant, key: str) -> bool:
    """It may have been lifted since."""
    lifted = state.tournament.notes.filter(code="penalty_lifted", facts__entrant=row.number)
    lifted_keys = [facts.get("key") for facts in lifted.values_list("facts", flat=True)]
    return key in lifted_keys or row.penalties.filter(key=key).exists()


def stage_to_penalise(state: TournamentState, number: int) -> int:
    """The last stage that an entrant is in. It is refused where a penalty would change nothing."""
    if not state.rounds:
        return 0
    for index in range(state.rounds[-1].row.stage, -1, -1):
        if number not in field_of(state.event, index):
            continue
        if state.event.plan.stages[index].knockout and not state.still_in(number):
            if state.over:
                raise RefusalError(_("The last game is over. Correct its result instead."), "over")
            message = ngettext(
                "%s has no game left to play. Correct their last result instead.",
                "%s have no game left to play. Correct their last result instead.",
                state.size_of(number),
            )
            raise RefusalError(message % state.names[number], "out")
        return index
    message = ngettext(
        "%s has not played, so there is no score to take a penalty from.",
        "%s have not played, so there is no score to take a penalty from.",
        state.size_of(number),
    )
    raise RefusalError(message % state.names[number], "not_here")


def lift_penalty(tournament: Tournament, penalty_id: int) -> bool:
    with directing(tournament) as state:
        penalty = Penalty.objects.filter(pk=penalty_id, entrant__tournament=tournament).first()
        if penalty is None:
            return False
        number = penalty.entrant.number
        # The record keeps the key, so that the same form sent again does not bring it back.
        given = {"entrant": number, "key": penalty.key, "points": penalty.points}
        note(state, "penalty_lifted", name=state.names[number], **given)
        penalty.delete()
        if penalty.round is not None:
            since = TournamentTable.objects.filter(round__number__gte=penalty.round)
            for table in since.filter(seats__entrant=penalty.entrant_id):
                table_games.apply_penalties(table)
        return True
