"""Changing single seats in a round that is drawn. Everyone else stays put."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.refusal import RefusalError
from league.tournaments.actions import table_games
from league.tournaments.actions.common import entrant_in, need_reason, note, round_in, table_in
from league.tournaments.actions.undo import undoable
from league.tournaments.models import Tournament, TournamentSeat, TournamentTable
from league.tournaments.queries import has_started
from league.tournaments.state import RoundState, TableState, TournamentState
from nertz_rules.ruleset import MAX_SIDES
from nertz_rules.tournament.corrections import SeatChange
from nertz_rules.tournament.event import FINALS


def seat(tournament: Tournament, numbers: Sequence[int], table_id: int | None) -> None:
    """Seat latecomers, or move people, in the latest round: at a table, or with None a new one."""
    with undoable(tournament) as state:
        round_ = _latest(state)
        numbers = list(dict.fromkeys(numbers))
        target = table_in(state, table_id)[1] if table_id else None
        if not numbers or (target and target not in round_.tables):
            raise RefusalError(_("Choose someone to seat, and a table of this round."))
        sources = [round_.table_of[n] for n in numbers if n in round_.table_of]
        if target in sources:
            return
        for number in numbers:
            entrant_in(state, number)
            if number not in round_.table_of and number not in state.unseated:
                raise _not_in_round(state, number)
        _check_movable(sources, [target] if target else [])
        if target and target.over:
            raise RefusalError(_("Table %d has finished.") % (target.number or 0), "finished")

        sides = _as_sides(state, round_, numbers, new_table=target is None)
        if len(sides) + len(target.side_numbers if target else ()) > MAX_SIDES:
            raise RefusalError(_("A table takes %d sides at most.") % MAX_SIDES, "bad_sides")
        to = target.id if target else _new_table(state, round_, len(sides), sources)
        round_.row.seats.filter(entrant__number__in=numbers).delete()
        for source in {table.id for table in sources}:
            table_games.match_game(state.tournament, source)
        first = _lone_side(state, round_, target) if len(numbers) == 1 else None
        TournamentSeat.objects.bulk_create(
            TournamentSeat(round=round_.row, table_id=to, entrant=state.entrants[number], side=at)
            for at, side in enumerate(sides, first or table_games.free_side(to))
            for number in side
        )
        table_games.match_game(state.tournament, to)
        at_table = TournamentTable.objects.get(pk=to).number
        rests_in = round_.row.number if at_table is None else None
        state.tournament.entrants.filter(number__in=numbers).update(rests_in=rests_in)
        if round_.row.published:
            code = "given_bye" if at_table is None else "seated"
            names = [state.names[number] for number in numbers]
            note(state, code, names=names, table=at_table, round=round_.row.number)


def swap(tournament: Tournament, one: int, other: int) -> None:
    """Two entrants change seats in the latest round, before either table has started."""
    with undoable(tournament) as state:
        round_ = _latest(state)
        for number in (one, other):
            if entrant_in(state, number).number not in round_.table_of:
                raise _not_in_round(state, number)
        _check_movable([round_.table_of[one], round_.table_of[other]], [])
        _exchange(state, round_, one, other)
        for mover, to in ((one, round_.table_of[other]), (other, round_.table_of[one])):
            rests_in = round_.row.number if to.number is None else None
            state.tournament.entrants.filter(number=mover).update(rests_in=rests_in)
        if round_.row.published:
            names = {"one": state.names[one], "other": state.names[other]}
            note(state, "changed_seats", **names)


def decide_seat(
    tournament: Tournament, number: int, change: SeatChange, *, apply: bool, reason: str = ""
) -> None:
    """Settle a seat in question in round `number`: `apply` the change, or let the draw stand.

    Where the draw stands and the holder has gone home, the table plays short.
    """
    with undoable(tournament) as state:
        round_ = round_in(state, number)
        if not round_.row.published or change not in state.seat_changes(round_):
            raise RefusalError(_("That seat has been decided already."), "settled")
        out, into = change
        gone = out is not None and (state.entrants[out].out_from or number + 1) <= number
        affected = [round_.table_of[e] for e in change if e is not None and e in round_.table_of]
        if has_started(affected) or not (apply or gone):
            need_reason(reason)
        if apply and (number < len(state.rounds) or any(table.confirmed for table in affected)):
            raise RefusalError(_("That game is over, so its seats cannot change."), "finished")

        if apply and out is not None and into is not None:
            _exchange(state, round_, out, into)
            code = "took_seat"
        elif apply and into is not None:
            _add_to_smallest(state, round_, into)
            code = "given_seat"
        elif out is not None and (apply or gone):
            if has_started([round_.table_of[out]]) and gone:
                # The seat may have to stay theirs, as it does for one who leaves during the game.
                state.tournament.entrants.filter(number=out).update(out_from=number + 1)
                table_games.stop_playing(state, round_, out)
            else:
                table_games.unseat(state, round_, out)
            code = "plays_short"
        elif out is not None:
            code = "keeps_seat"
        else:
            code = "gets_no_seat"
        # An exchange that follows the scores is no ruling, so a later correction can reverse it.
        if gone or not apply or None in change:
            table_games.mark_ruled(round_, [entrant for entrant in change if entrant is not None])
        names = {
            "out": state.names.get(out or 0),
            "into": state.names.get(into or 0),
            "round": number,
        }
        note(state, code, reason, **names)


def _exchange(state: TournamentState, round_: RoundState, holder: int, other: int) -> None:
    """`other` takes the holder's seat. The holder takes theirs, unless there is none to take."""
    seats = {e: round_.row.seats.filter(entrant=state.entrants[e]).first() for e in (holder, other)}
    round_.row.seats.filter(entrant__number__in=seats).delete()
    for entrant, old in ((other, seats[holder]), (holder, seats[other])):
        if old and entrant not in state.event.withdrawn:
            TournamentSeat.objects.create(
                round=round_.row,
                table_id=old.table_id,
                entrant=state.entrants[entrant],
                side=old.side,
            )
    for table_id in {old.table_id for old in seats.values() if old}:
        table_games.match_game(state.tournament, table_id)


def _add_to_smallest(state: TournamentState, round_: RoundState, number: int) -> None:
    open_ = [t for t in round_.tables if not t.confirmed and "consol" not in t.as_played.bracket]
    if not open_:
        raise RefusalError(_("That game is over, so its seats cannot change."), "finished")
    table = min(open_, key=lambda t: (t.as_played.bracket == "second_chance", len(t.side_numbers)))
    if round_.table_of.get(number) is not table:
        table_games.unseat(state, round_, number)
        side = table_games.free_side(table.id)
        round_.row.seats.create(table_id=table.id, entrant=state.entrants[number], side=side)
        table_games.match_game(state.tournament, table.id)


def _not_in_round(state: TournamentState, number: int) -> RefusalError:
    people = state.size_of(number)
    sentence = ngettext("%s is not in this round.", "%s are not in this round.", people)
    return RefusalError(sentence % state.names[number], "not_in_round")


def _latest(state: TournamentState) -> RoundState:
    if state.latest is None:
        raise RefusalError(_("No round has been drawn."), "no_such_round")
    return state.latest


def _check_movable(sources: Sequence[TableState], targets: Sequence[TableState]) -> None:
    if has_started(sources):
        raise RefusalError(_("Nobody can be moved from a table that has started."), "started")
    if len({table.as_played.bracket for table in (*sources, *targets)}) > 1:
        raise RefusalError(_("Those seats are in different brackets."), "other_bracket")


def _as_sides(
    state: TournamentState, round_: RoundState, numbers: list[int], new_table: bool
) -> list[list[int]]:
    pairs = state.stage_of(round_).format == "partners" and len(numbers) >= (4 if new_table else 2)
    each = 2 if pairs else 1
    return [numbers[at : at + each] for at in range(0, len(numbers), each)]


def _lone_side(state: TournamentState, round_: RoundState, table: TableState | None) -> int | None:
    """With rotating partners, one who plays alone is the first to be joined."""
    if table is None or table.number is None or state.stage_of(round_).format != "partners":
        return None
    sides = zip(table.side_numbers, table.as_played.sides, strict=True)
    return next((number for number, side in sides if len(side) == 1), None)


def _new_table(
    state: TournamentState, round_: RoundState, sides: int, sources: Sequence[TableState]
) -> int:
    stage = state.stage_of(round_)
    bracket = (sources or round_.tables)[0].as_played.bracket if round_.tables else "main"
    if bracket in FINALS:
        raise RefusalError(_("A final has only one table."), "final")
    advance = max(1, min(stage.advance, sides - 1)) if stage.knockout else 0
    return TournamentTable.objects.create(round=round_.row, bracket=bracket, advance=advance).pk
