"""The tournaments API. Hands are entered through the games routes, with the same token."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Status
from ninja.errors import HttpError

from league.access.guards import ApiRequest, LinkToken, open_to_all
from league.access.links import shared_links
from league.access.models import Link, Role
from league.access.queries import organises
from league.clubs.writing import committing, writing
from league.core import limits
from league.core.api_problems import ApiRouter
from league.core.refusal import RefusalError
from league.games.api import link_url, started_game
from league.tournaments import api_answers, schemas
from league.tournaments.actions import (
    entrants,
    partners,
    penalties,
    results,
    rounds,
    rulings,
    seats,
    starting,
    substitutes,
)
from league.tournaments.actions.common import entrant_in
from league.tournaments.actions.previews import preview
from league.tournaments.desk import cut_by_seed
from league.tournaments.models import Tournament
from league.tournaments.queries import find_tournament, load, read, reload
from league.tournaments.schemas import TournamentOut
from nertz_rules.tournament import Plan, PlanError
from nertz_rules.tournament.corrections import SeatChange

router = ApiRouter(tags=["tournaments"])
Request = ApiRequest[Tournament]
_viewer = LinkToken(Role.VIEWER, find_tournament)
#: Every change answers with the whole tournament as it then stands.
_DIRECTOR: dict[str, Any] = {
    "auth": LinkToken(Role.ORGANISER, find_tournament),
    "response": TournamentOut,
}


def _as_it_stands(request: Request, remarks: Sequence[str] = ()) -> TournamentOut:
    state = reload(request.auth.thing)
    draft = request.auth.access.organises
    return api_answers.tournament_body(state, draft=draft, remarks=remarks)


def _plan(stages: list[dict[str, Any]]) -> Plan:
    try:
        return Plan.read(stages)
    except PlanError as error:
        raise RefusalError(error.message, "bad_plan") from error


@router.post("", response={201: schemas.StartedTournament})
@open_to_all
def start_tournament(request: HttpRequest, new: schemas.NewTournament) -> Any:
    """Start a tournament that has no club. Entrants are numbered from 1 in the order given."""
    if not settings.NERTZ_ANONYMOUS_GAMES:
        raise HttpError(403, _("This server keeps tournaments for its clubs only."))
    limits.count_new_game(request)
    with committing():
        tournament = starting.start_tournament(None, new.name, seeding=new.seeding)
        if remarks := entrants.add_entrants(tournament, new.entrants, here=True):
            raise RefusalError(remarks[0], "player_twice")
        if new.stages is not None:
            starting.choose_plan(tournament, _plan(new.stages))
    return Status(201, started_tournament(request, tournament, shared_links(tournament)))


def started_tournament(
    request: HttpRequest, tournament: Tournament, links: dict[Role, Link]
) -> schemas.StartedTournament:
    started = started_game(request, tournament.slug, links).model_dump()
    return schemas.StartedTournament(**started, player_url=link_url(request, links[Role.SCORER]))


@router.get("/{id}", auth=_viewer, response=TournamentOut)
def read_tournament(request: Request, id: str) -> TournamentOut:
    """The plan, the entrants, and every round's tables."""
    return _as_it_stands(request)


@router.get("/{id}/standings", auth=_viewer, response=schemas.StandingsOut)
def read_standings(request: Request, id: str) -> schemas.StandingsOut:
    """The standings of each stage that has begun, apart from a knockout."""
    return api_answers.standings_body(load(request.auth.thing))


@router.get("/{id}/bracket", auth=_viewer, response=schemas.BracketOut)
def read_bracket(request: Request, id: str) -> schemas.BracketOut:
    """The knockout to its final, with the seats that are not decided yet."""
    return api_answers.bracket_body(load(request.auth.thing))


@router.put("/{id}/plan", **_DIRECTOR)
def choose_plan(request: Request, id: str, plan: schemas.PlanIn) -> TournamentOut:
    """Set the plan, or change what has not been played of it."""
    starting.choose_plan(request.auth.thing, _plan(plan.stages))
    return _as_it_stands(request)


@router.post("/{id}/entrants", **_DIRECTOR)
def add_entrants(request: Request, id: str, new: schemas.EntrantsIn) -> TournamentOut:
    """Add entrants. One who is listed already is passed over, with a remark."""
    remarks = entrants.add_entrants(request.auth.thing, new.entrants, here=new.checked_in)
    return _as_it_stands(request, remarks)


@router.patch("/{id}/entrants/{number}", **_DIRECTOR)
def change_entrant(request: Request, id: str, number: int, change: schemas.EntrantChange) -> Any:
    """Check in, withdraw, rename, substitute, pair, seed or pin. The rest stays as it is."""
    tournament = request.auth.thing
    with writing(tournament.club_id):
        state = read(tournament)
        entrant_in(state, number)
        if change.names is not None:
            runs_club = organises(request, tournament.club)
            substitutes.rename_all(tournament, number, change.names, runs_club=runs_club)
        if change.players is not None:
            substitutes.substitute(tournament, number, change.players, change.reason)
        if change.plays_alone:
            partners.let_play_alone(tournament, number)
        if change.partner:
            partners.pair_up(tournament, number, change.partner)
            number = min(number, change.partner)
        if change.pair_name is not None:
            partners.name_pair(tournament, number, change.pair_name)
        if change.paid is not None:
            entrants.set_paid(tournament, number, change.paid)
        if change.status == "present":
            entrants.check_in(tournament, [number])
        elif change.status == "withdrawn":
            entrants.withdraw(tournament, number, change.reason)
        elif change.status:
            entrants.stand_down(tournament, number, reserve=change.status == "reserve")
        if change.seed:
            entrants.set_seed(tournament, number, change.seed)
        if "pinned_to" in change.model_fields_set:
            entrants.pin(tournament, number, change.pinned_to)
        if change.apart_from is not None:
            for other in state.kept_from(number) ^ set(change.apart_from):
                entrants.keep_apart(tournament, number, other, other in change.apart_from)
    return _as_it_stands(request)


@router.delete("/{id}/entrants/{number}", **_DIRECTOR)
def remove_entrant(request: Request, id: str, number: int) -> TournamentOut:
    """Strike off an entrant who has not been seated."""
    entrants.remove(request.auth.thing, number)
    return _as_it_stands(request)


@router.post("/{id}/entrants/{number}/penalties", **_DIRECTOR)
def give_penalty(request: Request, id: str, number: int, penalty: schemas.PenaltyIn) -> Any:
    """Take points off a standing, or in a knockout off the game's total."""
    penalties.penalise(request.auth.thing, number, penalty.points, penalty.reason, penalty.key)
    return _as_it_stands(request)


@router.post("/{id}/rounds/{number}/draw", **_DIRECTOR)
def draw_round(request: Request, id: str, number: int, take_back: bool = False) -> TournamentOut:
    """Draft the next round. With `take_back`, redraw a published one that has not started."""
    rounds.draw(request.auth.thing, number, take_back=take_back)
    state = reload(request.auth.thing)
    alone = _("%(name)s has no partner, and so was left out of the draw.")
    remarks = [
        cut_by_seed(state),
        *(alone % {"name": state.names[n]} for n in state.without_partner),
    ]
    return _as_it_stands(request, [remark for remark in remarks if remark])


@router.post("/{id}/rounds/{number}/publish", **_DIRECTOR)
def publish_round(request: Request, id: str, number: int) -> TournamentOut:
    """Publish the draft, which starts a game at each table."""
    rounds.publish(request.auth.thing, number)
    return _as_it_stands(request)


@router.post("/{id}/rounds/{number}/clock", **_DIRECTOR)
def run_clock(request: Request, id: str, number: int, clock: schemas.ClockIn) -> TournamentOut:
    """Start or pause the clock, or call time, which makes each table's hand its last."""
    if clock.action == "start":
        rounds.start_clock(request.auth.thing, number, clock.minutes)
    elif clock.action == "pause":
        rounds.pause_clock(request.auth.thing, number)
    else:
        rounds.call_time(request.auth.thing, number)
    return _as_it_stands(request)


@router.post("/{id}/rounds/{number}/decisions", **_DIRECTOR)
def decide_seat(request: Request, id: str, number: int, decision: schemas.DecisionIn) -> Any:
    """Answer one of the round's `seats_in_question`."""
    change = SeatChange(decision.out, decision.into)
    seats.decide_seat(
        request.auth.thing, number, change, apply=decision.apply, reason=decision.reason
    )
    return _as_it_stands(request)


@router.post("/{id}/seats", **_DIRECTOR)
def seat_entrants(request: Request, id: str, seating: schemas.SeatsIn) -> TournamentOut:
    """Seat latecomers, or move entrants, in the latest round. Everyone else stays put."""
    seats.seat(request.auth.thing, seating.entrants, seating.table)
    return _as_it_stands(request)


@router.post("/{id}/tables/{table}/confirm", **_DIRECTOR)
def confirm_table(request: Request, id: str, table: int) -> TournamentOut:
    """Accept a finished game's result, and lock it."""
    results.confirm(request.auth.thing, table, request.auth.access.who)
    return _as_it_stands(request)


@router.post("/{id}/tables/{table}/extra-hand", **_DIRECTOR)
def play_one_more_hand(request: Request, id: str, table: int) -> TournamentOut:
    """Play off a tie for the last place that goes on."""
    results.one_more_hand(request.auth.thing, table, request.auth.access.who)
    return _as_it_stands(request)


@router.put("/{id}/tables/{table}/slip", **_DIRECTOR)
def enter_slip(request: Request, id: str, table: int, slip: schemas.SlipIn) -> TournamentOut:
    """Set or correct a table's final totals. With `preview`, `remarks` says what would change."""
    totals = {line.side: line.total for line in slip.sides}
    calls = {line.side: line.calls for line in slip.sides}
    enter = partial(results.enter_slip, request.auth.thing, table, totals, calls)
    if slip.preview:
        # A preview is taken back, so it needs no reason of its own.
        return _as_it_stands(request, preview(request.auth.thing, partial(enter, "preview")))
    enter(slip.reason)
    return _as_it_stands(request)


@router.put("/{id}/tables/{table}/ruling", **_DIRECTOR)
def rule_on_table(request: Request, id: str, table: int, ruling: schemas.RulingIn) -> TournamentOut:
    """Say who goes on from a knockout table."""
    if ruling.through is None:
        rulings.drop_ruling(request.auth.thing, table, ruling.reason)
    else:
        rulings.rule(request.auth.thing, table, ruling.through, ruling.reason)
    return _as_it_stands(request)
