"""Making a tournament, and choosing its plan."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.access.links import shared_links
from league.clubs.models import Club
from league.clubs.names import clean_text
from league.clubs.writing import committing, writing
from league.core import limits
from league.core.refusal import RefusalError
from league.tournaments.actions.common import directing, note
from league.tournaments.models import Penalty, Tournament
from league.tournaments.state import TournamentState
from nertz_rules.tournament import Plan


def start_tournament(
    club: Club | None, name: str, *, time_zone: str = "UTC", seeding: str = Tournament.Seeding.LOT
) -> Tournament:
    """With no club, it gets an unlisted one of its own."""
    with committing():
        club = club or Club.objects.create(time_zone=time_zone)
        with writing(club.pk) as version:
            tournament = Tournament.objects.create(
                club=club, name=_name(name), seeding=seeding, changed_in=version
            )
            shared_links(tournament)
    return tournament


def change_settings(
    tournament: Tournament,
    *,
    name: str,
    seeding: str,
    sign_up_open: bool,
    capacity: int | None,
    rated: bool,
) -> bool:
    """Returns whether anything changed."""
    with directing(tournament) as state:
        if capacity is not None and not 2 <= capacity <= limits.MAX_ENTRANTS:
            raise RefusalError(
                _("There can be 2 to %d places.") % limits.MAX_ENTRANTS, "bad_capacity"
            )
        if state.rounds and (seeding, rated) != (state.tournament.seeding, state.tournament.rated):
            message = _("Seeding, and whether games are rated, are fixed once play has begun.")
            raise RefusalError(message, "under_way")
        settings = {
            "name": _name(name),
            "seeding": seeding,
            "sign_up_open": sign_up_open,
            "capacity": capacity,
            "rated": rated,
        }
        Tournament.objects.filter(pk=tournament.pk).update(**settings)
        return any(getattr(state.tournament, key) != value for key, value in settings.items())


def choose_plan(tournament: Tournament, plan: Plan) -> None:
    """Set the plan, or change the part of it that has not been played. A draft is dropped."""
    with directing(tournament) as state:
        if state.planned and plan == state.event.plan:
            return
        _check_played_part(state, plan)
        _check_penalised_stages(state, plan)
        partners = any(stage.format == "partners" for stage in plan.stages)
        check_sides_for_partners(partners, [*state.side_sizes, 1 + state.tournament.pairs])
        Tournament.objects.filter(pk=tournament.pk).update(stages=plan.settings())
        if state.draft:
            state.draft.row.delete()
        if state.rounds:
            note(state, "plan_changed", round=len(state.rounds))
        else:
            # A knockout takes a penalty off a game, and any other stage off the standings.
            early = Penalty.objects.filter(entrant__tournament=tournament)
            early.update(round=1 if plan.stages[0].knockout else None)


def check_sides_for_partners(partners_rotate: bool, sizes: Sequence[int]) -> None:
    if partners_rotate and max(sizes, default=1) > 1:
        raise RefusalError(_("With rotating partners, everyone enters alone."), "pairs")


def _check_played_part(state: TournamentState, plan: Plan) -> None:
    current = state.rounds[-1].row.stage if state.rounds else -1
    for index, old in enumerate(state.event.plan.stages[: current + 1]):
        facts = {"stage": index + 1, "rounds": len(state.event.rounds_of(index))}
        new = plan.stages[index] if index < len(plan.stages) else None
        if index < current and new != old:
            message = _("Stage %(stage)d is over, so it cannot be changed.")
        elif new is None or new.format != old.format:
            message = _("Stage %(stage)d has begun, so it keeps its format.")
        elif old.knockout and (new.lives, new.consolation) != (old.lives, old.consolation):
            message = _("The knockout has begun, so it keeps its brackets.")
        elif not old.knockout and new.rounds < facts["rounds"]:
            message = _("Stage %(stage)d has had %(rounds)d rounds already.")
        else:
            continue
        raise RefusalError(message % facts, "under_way")


def _check_penalised_stages(state: TournamentState, plan: Plan) -> None:
    """A stage whose first round was taken back has not begun, but may have penalties."""
    stages = state.event.plan.stages
    for penalty in state.event.penalties if state.rounds else ():
        if penalty.stage <= state.rounds[-1].row.stage or penalty.stage >= len(stages):
            continue
        old = stages[penalty.stage]
        new = plan.stages[penalty.stage] if penalty.stage < len(plan.stages) else None
        same_outline = [each.format for each in plan.stages] == [each.format for each in stages]
        if new != old and not same_outline:
            message = ngettext(
                "%(name)s has a penalty in stage %(stage)d. Lift it first.",
                "%(name)s have a penalty in stage %(stage)d. Lift it first.",
                state.size_of(penalty.entrant),
            )
            facts = {"name": state.names[penalty.entrant], "stage": penalty.stage + 1}
            raise RefusalError(message % facts, "penalised")


def _name(name: str) -> str:
    return clean_text(name)[:80] or _("Nertz tournament")
