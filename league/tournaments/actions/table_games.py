"""Keeps each table's game in step with its seats. These run inside another action's write."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Max

from league.clubs.aliases import person
from league.clubs.models import Player
from league.games.actions.corrections import adjust
from league.games.actions.rulings import call_off
from league.games.models import Entry, Game
from league.rounds.tables import reseat, start_table
from league.tournaments.actions.common import director
from league.tournaments.models import (
    EntrantPlayer,
    Penalty,
    Tournament,
    TournamentSeat,
    TournamentTable,
)
from league.tournaments.queries import adjustments
from league.tournaments.state import RoundState, TournamentState
from nertz_rules.tournament import Stage


def match_game(tournament: Tournament, table_id: int) -> None:
    """Start, change or retire a table's game, after its seats have changed."""
    table = TournamentTable.objects.select_related("round", "game").get(pk=table_id)
    sides = _players_by_side(table)
    if len(sides) <= max(table.advance, 1):
        retire_games(tournament, [table])
        if sides:
            TournamentTable.objects.filter(pk=table_id).update(number=None, confirmed=False)
        else:
            table.delete()
        return
    if table.number is None:
        last = table.round.tables.aggregate(last=Max("number"))["last"]
        table.number = (last or 0) + 1
        table.save(update_fields=["number"])
    if not table.round.published:
        return
    stage = Stage.read(tournament.stages[table.round.stage])
    if table.game:
        for number, side in reseat(table.game, sides, director()).items():
            table.seats.filter(side=number).update(side=side)
    else:
        _start(tournament, table, stage, sides)
    if stage.knockout:
        apply_penalties(table)


def match_earlier_games(state: TournamentState) -> None:
    """A game of an earlier round goes on after a ruling or a correction, with whoever is here."""
    for round_ in state.rounds[:-1]:
        for table in round_.games:
            if not table.over:
                match_game(state.tournament, table.id)


def apply_penalties(table: TournamentTable) -> None:
    """Bring a knockout game's penalties in line with what those who sit there now owe.

    A penalty is paid in its round, or after a bye in the next game.
    """
    if table.game is None:
        return
    taken, number = adjustments(table.game.pk, penalties=True), table.round.number
    # The stage before may have been given more rounds, after this one's draw was taken back.
    in_stage = Penalty.objects.filter(stage=table.round.stage).order_by("id")
    due = in_stage.filter(round__lte=number, entrant__seats__table=table)
    played = TournamentSeat.objects.filter(
        round__stage=table.round.stage, round__number__lt=number, table__game__isnull=False
    )
    unpaid = [
        penalty
        for penalty in due
        if not played.filter(entrant=penalty.entrant_id, round__number__gte=penalty.round).exists()
    ]
    for entrant, side in table.seats.values_list("entrant", "side"):
        own = [penalty for penalty in unpaid if penalty.entrant_id == entrant]
        if change := -sum(penalty.points for penalty in own) - taken.get(side, 0):
            reason = own[-1].reason if own and change < 0 else ""
            adjust(table.game, side, change, reason, director(), kind="penalty")


def retire_games(tournament: Tournament, tables: Iterable[TournamentTable]) -> None:
    ids = [table.game_id for table in tables if table.game_id]
    call_off(Game.objects.filter(pk__in=ids), tournament.name, director())
    TournamentTable.objects.filter(game__in=ids).update(game=None)


def unseat(state: TournamentState, round_: RoundState, number: int) -> None:
    if table := round_.table_of.get(number):
        round_.row.seats.filter(entrant=state.entrants[number]).delete()
        match_game(state.tournament, table.id)


def stop_playing(state: TournamentState, round_: RoundState, number: int) -> None:
    """Someone leaves in the middle of a game. They keep their total, if they have one."""
    table = round_.table_of[number]
    side = round_.row.seats.get(entrant=state.entrants[number]).side
    scored = Entry.objects.filter(hand__game=table.game_id, side=side).exists()
    # Giving up the seat must not leave so few that the game they have begun is called off.
    if scored or len(table.side_numbers) - 1 <= max(table.as_played.advance, 1):
        match_game(state.tournament, table.id)
    else:
        unseat(state, round_, number)


def free_side(table_id: int) -> int:
    """A side number that neither the table nor its game has ever used."""
    used = TournamentTable.objects.filter(pk=table_id).aggregate(
        seat=Max("seats__side"), game=Max("game__sides__number")
    )
    return int(1 + max(used["seat"] or 0, used["game"] or 0))


def mark_ruled(round_: RoundState, numbers: Iterable[int]) -> None:
    round_.row.ruled_on = sorted({*round_.row.ruled_on, *numbers})
    round_.row.save(update_fields=["ruled_on"])


def _players_by_side(table: TournamentTable) -> dict[int, list[Player]]:
    """Those who have gone home are left out, which can leave a side with nobody."""
    side_of = dict(table.seats.order_by("side").values_list("entrant", "side"))
    rows = EntrantPlayer.objects.filter(entrant__in=side_of, entrant__out_from=None)
    sides: dict[int, list[Player]] = defaultdict(list, {side: [] for side in side_of.values()})
    for row in rows.select_related("player__merged_into").order_by("id"):
        sides[side_of[row.entrant_id]].append(person(row.player))
    return sides


def _start(
    tournament: Tournament, table: TournamentTable, stage: Stage, sides: dict[int, list[Player]]
) -> None:
    table.game = start_table(
        tournament.club,
        list(sides.values()),
        stage.rules,
        round_number=table.round.number,
        table_number=table.number or 0,
        table_name=tournament.room_name(table.number),
        event_name=tournament.name,
        tournament=tournament,
        rated=tournament.rated,
        playoff=tournament.playoff,
    )
    table.save(update_fields=["game"])
    for number, side in enumerate(sides, 1):
        if number != side:
            table.seats.filter(side=side).update(side=number)
