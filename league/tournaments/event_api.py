"""The API for all that is round a tournament's play."""

from typing import Any

from django.http import HttpResponse
from ninja import Status

from league.access.guards import ApiRequest, LinkToken
from league.access.links import links_to_share, shared_links
from league.access.models import Role
from league.access.queries import access_to
from league.clubs.calendar_entries import ICALENDAR, calendar_response
from league.clubs.looks import set_colour
from league.clubs.writing import writing
from league.core.api_problems import ApiRouter
from league.tournaments import event_schemas as shapes
from league.tournaments import honours
from league.tournaments.actions import announcements, awards, details, signing_up
from league.tournaments.actions.common import entrant_in
from league.tournaments.api import started_tournament
from league.tournaments.calendar import entries_for
from league.tournaments.models import Announcement, SpecialAward, Tournament
from league.tournaments.own_day import own_day
from league.tournaments.queries import find_tournament, reload
from league.tournaments.schemas import StartedTournament
from league.tournaments.state import TournamentState
from league.tournaments.views.event import copy_for
from league.tournaments.views.player_phone import check_sits_at

router = ApiRouter(tags=["tournaments"])
Request = ApiRequest[Tournament]


_viewer, _player, _director = (LinkToken(role, find_tournament) for role in Role)


@router.get("/{id}/event", auth=_viewer, response=shapes.EventOut)
def read_event(request: Request, id: str) -> shapes.EventOut:
    """Its date and place, how people enter, and what its tables are called."""
    event = reload(request.auth.thing).tournament
    own = {"starts": event.starts_at, "ends": event.ends_at, "time_zone": event.club.time_zone}
    same = {key: getattr(event, key) for key in shapes.EventOut.model_fields.keys() - own.keys()}
    return shapes.EventOut.model_validate(
        same | own | {"table_names": event.table_names.splitlines()}
    )


@router.patch("/{id}/event", auth=_director, response=shapes.EventOut)
def change_event(request: Request, id: str, change: shapes.EventChange) -> Any:
    """Change what is given. The rest stays as it is."""
    tournament, given = request.auth.thing, change.model_dump(exclude_unset=True)
    for key in given.keys() & {"starts", "ends"}:
        time = given.pop(key)
        given[f"{key}_at"] = time and tournament.club.aware(time)
    with writing(tournament.club_id):
        if "colour" in given:
            set_colour(tournament, tournament.club_id, given.pop("colour"))
        if "pairs" in given:
            details.set_pairs(tournament, given.pop("pairs"))
        if "table_names" in given:
            details.name_tables(tournament, given.pop("table_names"))
        details.change_details(tournament, **given)
    return read_event(request, id)


@router.get("/{id}/calendar.ics", auth=_viewer, response=None, openapi_extra=ICALENDAR)
def read_tournament_calendar(request: Request, id: str) -> HttpResponse:
    """The tournament as iCalendar. It has no entry until it has a date."""
    return calendar_response(request, request.auth.thing.name, entries_for(request.auth.thing))


@router.post("/{id}/copies", auth=_director, response={201: StartedTournament})
def copy_tournament(request: Request, id: str, new: shapes.CopyIn) -> Any:
    """Start the same event 52 weeks later, with nobody entered."""
    old = request.auth.thing
    copy = copy_for(request, old, new.name or details.next_years_name(old.name))
    in_club = access_to(request, copy.club)
    links = links_to_share(copy, in_club) if in_club else shared_links(copy)
    return Status(201, started_tournament(request, copy, links))


@router.post("/{id}/sign-ups", auth=_player, response={201: shapes.SignedUp})
def sign_up(request: Request, id: str, new: shapes.SignUpIn) -> Any:
    """Sign up as a player does on the event's page."""
    player = signing_up.sign_up(
        request.auth.thing, new.players, name=new.pair_name, find_partner=new.find_partner
    )
    state = reload(request.auth.thing)
    row = entrant_in(state, state.entrant_of.get(player.pk, 0))
    return Status(201, shapes.SignedUp.model_validate(row))


def _announcement(state: TournamentState, row: Announcement) -> shapes.AnnouncementOut:
    return shapes.AnnouncementOut(
        id=row.pk, text=row.text, made_at=row.made_at, showing=row == state.announcement
    )


@router.get("/{id}/announcements", auth=_viewer, response=shapes.AnnouncementsOut)
def read_announcements(request: Request, id: str) -> shapes.AnnouncementsOut:
    """The latest announcements that have not been taken down."""
    state = reload(request.auth.thing)
    rows = [_announcement(state, row) for row in state.announcements]
    return shapes.AnnouncementsOut(announcements=rows)


@router.post("/{id}/announcements", auth=_director, response={201: shapes.AnnouncementOut})
def announce(request: Request, id: str, new: shapes.AnnouncementIn) -> Any:
    """Show a message on every phone and the projector, until the next round or announcement."""
    row = announcements.announce(request.auth.thing, new.text, new.key)
    return Status(201, _announcement(reload(request.auth.thing), row))


@router.delete("/{id}/announcements/{number}", auth=_director, response=shapes.AnnouncementsOut)
def take_down_announcement(request: Request, id: str, number: int) -> Any:
    """Take down the announcement whose `id` this is."""
    announcements.take_down(request.auth.thing, number)
    return read_announcements(request, id)


@router.post("/{id}/tables/{table}/call", auth=_player, response=shapes.CallOut)
def call_director(request: Request, id: str, table: int) -> shapes.CallOut:
    """Call the director to the table at which this link's player sits."""
    check_sits_at(reload(request.auth.thing), request.auth.access, table)
    announcements.call_director(request.auth.thing, table)
    return shapes.CallOut(calling=True)


@router.delete("/{id}/tables/{table}/call", auth=_player, response=shapes.CallOut)
def end_call(request: Request, id: str, table: int) -> shapes.CallOut:
    """End a table's call for the director."""
    check_sits_at(reload(request.auth.thing), request.auth.access, table)
    announcements.end_call(request.auth.thing, table)
    return shapes.CallOut(calling=False)


def _given(row: SpecialAward) -> shapes.GivenAward:
    return shapes.GivenAward(id=row.pk, title=row.title, entrant=row.entrant.number)


@router.get("/{id}/results", auth=_viewer, response=shapes.ResultsOut)
def read_results(request: Request, id: str) -> shapes.ResultsOut:
    """The podium and the awards, which are empty until the tournament is over."""
    state = reload(request.auth.thing)
    given = SpecialAward.objects.filter(entrant__tournament=state.tournament).order_by("id")
    own = given.select_related("entrant") if request.auth.access.organises else ()
    return shapes.ResultsOut(
        podium=[shapes.StepOut.model_validate(step) for step in honours.podium(state)],
        awards=[shapes.TournamentAward.model_validate(award) for award in honours.awards(state)],
        given=[_given(row) for row in own],
    )


@router.post("/{id}/awards", auth=_director, response={201: shapes.GivenAward})
def give_award(request: Request, id: str, new: shapes.AwardIn) -> Any:
    """Give an award of the director's own."""
    return Status(201, _given(awards.give_award(request.auth.thing, new.entrant, new.title)))


@router.delete("/{id}/awards/{number}", auth=_director, response=shapes.ResultsOut)
def take_back_award(request: Request, id: str, number: int) -> Any:
    """Take back the award whose `id` this is."""
    awards.take_back_award(request.auth.thing, number)
    return read_results(request, id)


@router.get("/{id}/entrants/{number}/day", auth=_viewer, response=shapes.DayOut)
def read_day(request: Request, id: str, number: int) -> shapes.DayOut:
    """One entrant's place, confirmed games, best hand and awards."""
    state = reload(request.auth.thing)
    entrant_in(state, number)
    return shapes.DayOut.model_validate(own_day(state, number))
