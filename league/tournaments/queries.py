"""Reads a tournament, with the same few queries whatever its size."""

import dataclasses
import threading
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple, cast

from django.db.models import Count, Max, Q, QuerySet
from django.forms import model_to_dict
from django.http import Http404, HttpRequest

from league.access.models import Link
from league.access.queries import Access, access_to, grants_of
from league.clubs.aliases import person_id, person_name, persons
from league.core import cache
from league.games.models import Adjustment, Game, Submission
from league.rounds.tables import anything_sent
from league.tournaments import models
from league.tournaments.models import Entrant, Tournament
from league.tournaments.state import Replaced, RoundState, TableState, TournamentState
from nertz_rules.tournament import Event, Penalty, Plan, Result, Stage, Table
from nertz_rules.tournament.event import Bracket

# Stands in until a plan is chosen, so that there is always an event.
_NO_PLAN = Plan((Stage(format="mixer"),))
_PROGRESS = ("version", "finished", "hands_played", "result", "totals_only")
#: About what a state takes for each entrant, and again for each round that they are in.
_SEAT_BYTES = 1_000
_ANNOUNCEMENTS_SHOWN = 50
_reading = threading.Lock()


def find_tournament(request: HttpRequest, slug: str) -> tuple[Tournament, Access | None]:
    tournament = fetch(slug)
    if tournament is None:
        raise Http404
    # A club's member has a player already, and so needs no second link for its tournaments.
    access = access_to(request, tournament, takes_part=lambda player: True)
    return tournament, access


def tournaments() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("club")


def fetch(slug: str) -> Tournament | None:
    """A tournament with its club."""
    return tournaments().filter(slug=slug).first() if slug.isalnum() else None


def load(tournament: Tournament) -> TournamentState:
    """The state, shared by all who ask until something changes. Never call it inside a write."""
    state = _latest(tournament)
    if state and state.tournament.version == tournament.version:
        return state
    # After a save every live page asks at once. One reads, and the rest take that.
    with _reading:
        state = _latest(tournament)
        if state and state.tournament.version > tournament.version:
            tournament = fetch(tournament.slug) or tournament
        if state is None or state.tournament.version != tournament.version:
            state = (state and _after_hands(state, tournament)) or read(tournament)
            size = _SEAT_BYTES * (1 + len(state.entrants)) * (1 + len(state.rounds))
            cache.keep(("tournament", tournament.slug), tournament.version, state, size)
        return state


def reload(tournament: Tournament) -> TournamentState:
    """After an action, when the row in hand is behind."""
    return load(tournaments().get(pk=tournament.pk))


def _latest(tournament: Tournament) -> TournamentState | None:
    kept = cache.newest(("tournament", tournament.slug))
    return kept.value if kept else None


def _after_hands(state: TournamentState, tournament: Tournament) -> TournamentState | None:
    """The state brought up to date, where only games in progress have changed, as most often."""
    if tournament.version < state.tournament.version or _facts(tournament) != _facts(
        state.tournament
    ):
        return None
    tables = {t.game_id: t for round_ in state.rounds for t in round_.tables if t.game_id}
    versions = dict(games_of(tournament).values_list("id", "version"))
    if versions.keys() != tables.keys() or _players(tournament) != state.players:
        return None
    changed = [game for game, table in tables.items() if table.game_version != versions[game]]
    if any(tables[game].confirmed for game in changed):
        return None
    newer = {}
    for game, *row in Game.objects.filter(pk__in=changed).values_list("id", *_PROGRESS):
        table = tables[game]
        newer[table.id] = dataclasses.replace(table, **_progress(table.side_numbers, *row))
    if not _named_at(newer.values()) <= state.people.keys():
        return None
    return state.after_hands(tournament, newer)


def _facts(tournament: Tournament) -> list[object]:
    """Both rows, which includes `changed_in`, but for the version."""
    return [model_to_dict(tournament.club, exclude=["version"]), model_to_dict(tournament)]


def read(tournament: Tournament) -> TournamentState:
    """The state as the database has it now."""
    rounds = [RoundState(row, []) for row in tournament.rounds.order_by("number")]
    seats = _seats(tournament)
    _add_tables(tournament, {round_.row.pk: round_ for round_ in rounds}, seats)

    entrants = {row.number: row for row in tournament.entrants.order_by("seed", "number")}
    players = _players(tournament)
    penalties = models.Penalty.objects.filter(entrant__tournament=tournament)
    apart = models.KeptApart.objects.filter(one__tournament=tournament).order_by("id")

    draft = rounds.pop() if rounds and not rounds[-1].row.published else None
    seated = {seat.entrant for table in seats.values() for seat in table}
    here = (Entrant.Status.PRESENT, Entrant.Status.WITHDRAWN)
    ready = {n for n, row in entrants.items() if row.status in here and not row.needs_partner}
    event = Event(
        Plan.read(tournament.stages) if tournament.stages else _NO_PLAN,
        entrants=tuple(n for n in entrants if n in ready or n in seated),
        rounds=tuple(round_.as_played for round_ in rounds),
        withdrawn=frozenset(n for n, row in entrants.items() if row.out_from),
        penalties=tuple(
            Penalty(*row) for row in penalties.values_list("entrant__number", "stage", "points")
        ),
        pins={number: row.pinned_to for number, row in entrants.items() if row.pinned_to},
        apart=tuple(apart.values_list("one__number", "other__number")),
        seed=tournament.seed,
        rests={number: row.rests_in for number, row in entrants.items() if row.rests_in},
    )
    people = {pk: (pk, name) for side in players.values() for pk, name in side.items()}
    played = _named_at(table for round_ in rounds for table in round_.tables)
    replaced = _replaced(tournament)
    played.update(pk for each in replaced for pk in each.players if pk)
    others = persons(played - people.keys())
    people |= {pk: (person.pk, person.name) for pk, person in others.items()}
    announced = list(tournament.announcements.order_by("-id")[:_ANNOUNCEMENTS_SHOWN])
    return TournamentState(
        tournament, entrants, players, rounds, draft, event, people, announced, replaced
    )


def _replaced(tournament: Tournament) -> list[Replaced]:
    """From the record's substitutions, less those that were undone."""
    notes = tournament.notes.filter(code__in=("substituted", "undone")).order_by("id")
    standing: list[dict[str, Any]] = []
    for code, facts in notes.values_list("code", "facts"):
        if code == "substituted":
            standing.append(facts)
        elif standing and facts["line"]["facts"] == standing[-1]:
            standing.pop()
    return [
        Replaced(facts["entrant"], facts["players"], facts["old"], facts["rounds_over"])
        for facts in standing
        if facts.keys() >= {"entrant", "players", "rounds_over"}
    ]


def _named_at(tables: Iterable[TableState]) -> set[int]:
    players: set[int] = set()
    for table in tables:
        for lineups in table.lineups.values():
            players.update(*lineups)
        players.update(*table.sat_idle.values())
    return players


def _players(tournament: Tournament) -> dict[int, dict[int, str]]:
    players: dict[int, dict[int, str]] = defaultdict(dict)
    rows = tournament.players.order_by("id")
    for number, player, name in rows.values_list(
        "entrant__number", person_id("player"), person_name("player")
    ):
        players[number][player] = name
    return players


class _Seat(NamedTuple):
    side: int
    entrant: int
    ruled_through: bool


def _seats(tournament: Tournament) -> dict[int, list[_Seat]]:
    seats = defaultdict(list)
    rows = models.TournamentSeat.objects.filter(round__tournament=tournament).order_by("side", "id")
    for table, side, entrant, through in rows.values_list(
        "table", "side", "entrant__number", "ruled_through"
    ):
        seats[table].append(_Seat(side, entrant, through))
    return seats


def _add_tables(
    tournament: Tournament, rounds: Mapping[int, RoundState], seats: Mapping[int, list[_Seat]]
) -> None:
    rows = models.TournamentTable.objects.filter(round__tournament=tournament).order_by("id")
    for row in rows.values_list(
        *(
            "id",
            "round",
            "number",
            "bracket",
            "advance",
            "confirmed",
            "ruled",
            "ruled_over",
            "game",
        ),
        *(f"game__{name}" for name in ("slug", *_PROGRESS)),
        "called_at",
    ):
        pk, round_, number, bracket, advance, confirmed, ruled, ruled_over, game, slug, *rest = row
        # A draw can be committed between two of these queries.
        if round_ not in rounds or pk not in seats:
            continue
        sides: dict[int, tuple[int, ...]] = {}
        for seat in seats[pk]:
            sides[seat.side] = (*sides.get(seat.side, ()), seat.entrant)
        *of_game, called_at = rest
        progress = _progress(list(sides), *of_game)
        table = Table(
            tuple(sides.values()),
            progress["scores"] if confirmed else None,
            cast(Bracket, bracket),
            advance,
            tuple(seat.entrant for seat in seats[pk] if seat.ruled_through) if ruled else None,
        )
        facts = {"confirmed": confirmed, "game_id": game, "game_slug": slug} | progress
        facts |= {"round_number": rounds[round_].row.number, "ruled_over": ruled_over}
        facts |= {"called_at": called_at}
        rounds[round_].tables.append(TableState(pk, number, table, tuple(sides), **facts))


def _progress(sides: Sequence[int], *game: Any) -> dict[str, Any]:
    """What a table knows of its game, from the columns in `_PROGRESS`. A bye's are all None."""
    version, finished, hands, result, slip = game
    return {
        "scores": results_of(sides, result) if finished or hands else None,
        "game_version": version or 0,
        "finished": bool(finished),
        "hands": 0 if slip else hands or 0,
        "lineups": {
            line["side"]: line.get("lineups", [line["players"]])
            for line in result or ()
            if line["hands"] or slip
        },
        "sat_idle": {
            line["side"]: line["players"]
            for line in result or ()
            if finished and not (line["hands"] or slip)
        },
    }


def results_of(sides: Sequence[int], lines: Sequence[Mapping[str, Any]]) -> tuple[Result, ...]:
    """A game's stored result for these sides. One that never scored comes last."""
    found = {line["side"]: Result(line["place"], line["total"], line["calls"]) for line in lines}
    if len(lines) == len(sides) and all(side in found for side in sides):
        return tuple([found[side] for side in sides])
    last = Result(len(lines) + 1, min((result.total for result in found.values()), default=0))
    results = [found.get(side, last) for side in sides]
    places = sorted(result.place for result in results)
    return tuple(result._replace(place=places.index(result.place) + 1) for result in results)


class Activity(NamedTuple):
    last_heard: datetime
    held: int


def activity(tournament: Tournament) -> dict[int, Activity]:
    """By game, when a phone last sent something, and how many entries wait to be settled."""
    sent = Submission.objects.filter(game__tournament=tournament).values_list("game")
    rows = sent.annotate(last=Max("sent_at"), held=Count("id", filter=Q(waiting=True)))
    return {game: Activity(last, held) for game, last, held in rows}


def has_started(tables: Sequence[TableState]) -> bool:
    """Whether anything has been entered at any of these tables."""
    games = [table.game_id for table in tables if table.game_id]
    return any(t.scores for t in tables) or anything_sent(games)


def adjustments(game_id: int, *, penalties: bool) -> dict[int, int]:
    """By side, the sum of a game's penalties, or of its other adjustments."""
    sums: dict[int, int] = {}
    for row in Adjustment.objects.filter(game=game_id):
        if (row.kind == Adjustment.Kind.PENALTY) == penalties:
            sums[row.side] = sums.get(row.side, 0) + row.points
    return sums


def games_of(tournament: Tournament) -> QuerySet[Game]:
    """Every table's game, leaving out those that a redraw replaced."""
    return Game.objects.filter(tournament_table__round__tournament=tournament)


def reached_by(request: HttpRequest) -> QuerySet[Tournament]:
    """The latest tournaments whose links this browser has opened."""
    grants = grants_of(request).filter(link__kind=Link.Kind.TOURNAMENT).order_by("-id")
    ids = list(grants.values_list("link__tournament", flat=True)[:30])
    return tournaments().filter(pk__in=ids).order_by("-id")
