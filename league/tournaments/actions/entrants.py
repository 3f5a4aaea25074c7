"""Who takes part: signing up, checking in, withdrawing, seeds and wishes."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.clubs.models import Player
from league.clubs.names import clean_name, name_key, side_name
from league.clubs.players import players_named
from league.core import limits
from league.core.refusal import RefusalError
from league.games.actions.starting import check_side
from league.tournaments.actions import table_games
from league.tournaments.actions.common import directing, entrant_in, note
from league.tournaments.actions.starting import check_sides_for_partners
from league.tournaments.actions.undo import undoable
from league.tournaments.models import Entrant, EntrantPlayer, KeptApart, Tournament
from league.tournaments.queries import has_started, read
from league.tournaments.state import TournamentState, mostly_pairs

Status = Entrant.Status


def add_entrants(
    tournament: Tournament,
    names: Sequence[Sequence[str]],
    *,
    here: bool = False,
    spot_pairs: bool = False,
) -> list[str]:
    """Enter each side, checked in if it is `here`. Returns a remark on each that was in already.

    In an event for pairs a single name waits for a partner. With `spot_pairs`, so it does in any
    list that is mostly of pairs.
    """
    with directing(tournament) as state:
        if len(names) > limits.MAX_ENTRANTS:
            raise _too_many()
        cleaned = [_cleaned(row, side) for row, side in enumerate(names, 1)]
        keys = {name_key(name): name for side in reversed(cleaned) for name in side}
        found = players_named(state.tournament.club, [[name] for name in keys.values()])
        player_by_key = {key: player for key, (player,) in zip(keys, found, strict=True)}

        listed = {player: set(side) for side in state.players.values() for player in side}
        new, remarks = [], []
        for row, side in enumerate(cleaned, 1):
            players = [player_by_key[name_key(name)] for name in side]
            ids = {player.pk for player in players}
            facts = {"row": row, "name": side_name(side)}
            if listed.get(players[0].pk) == ids:
                remark = ngettext(
                    "Row %(row)d: %(name)s is on the list already, so was not added again. "
                    "If that is someone else, add them with an initial.",
                    "Row %(row)d: %(name)s are on the list already, so were not added again. "
                    "If those are other people, add them with an initial.",
                    len(players),
                )
                remarks.append(remark % facts)
            elif len(ids) < len(players) or ids & listed.keys():
                message = _("Row %(row)d: someone in %(name)s is on the list already.")
                raise RefusalError(message % facts, "player_twice")
            else:
                listed |= dict.fromkeys(ids, ids)
                new.append(players)
        sizes = [*state.side_sizes, *map(len, new)]
        in_pairs = state.tournament.pairs or (spot_pairs and mostly_pairs(sizes))
        enter(state, new, here=here, in_pairs=in_pairs)
        return remarks


def enter(
    state: TournamentState,
    sides: Sequence[Sequence[Player]],
    *,
    here: bool = False,
    in_pairs: bool = False,
) -> list[Entrant]:
    """Add sides at the end of the list, inside a write. Those beyond the places are reserves."""
    if len(state.entrants) + len(sides) > limits.MAX_ENTRANTS:
        raise _too_many()
    check_sizes(state, sides)
    room = limits.MAX_ENTRANTS if state.places_left is None else state.places_left
    used = [max(e.number, e.seed) for e in state.entrants.values()]
    first = 1 + max([state.tournament.last_entrant, *used])
    state.tournament.last_entrant = first + len(sides) - 1
    state.tournament.save(update_fields=["last_entrant"])
    rows = []
    for number, side in enumerate(sides, first):
        row = Entrant(tournament=state.tournament, number=number, seed=number)
        row.needs_partner = in_pairs and len(side) == 1
        if here or row.places_held <= room:
            row.status, room = Status.PRESENT if here else Status.SIGNED_UP, room - row.places_held
        else:
            row.status = Status.RESERVE
        rows.append(row)
    Entrant.objects.bulk_create(rows)
    EntrantPlayer.objects.bulk_create(
        EntrantPlayer(tournament=state.tournament, entrant=row, player=player)
        for row, side in zip(rows, sides, strict=True)
        for player in side
    )
    return rows


def check_in(tournament: Tournament, numbers: Collection[int]) -> None:
    """Mark entrants as here: arrivals, reserves who are called up, or someone who came back."""
    with directing(tournament) as state:
        rows = [entrant_in(state, number) for number in numbers]
        last_seed = max((row.seed for row in state.entrants.values()), default=0)
        for row in rows:
            if row.status == Status.WITHDRAWN:
                note(state, "came_back", name=state.names[row.number])
                _take_back(state, row)
            elif row.status != Status.PRESENT and state.rounds:
                row.seed = last_seed = last_seed + 1
                note(state, "arrived_late", name=state.names[row.number])
            row.status, row.out_from = Status.PRESENT, None
        Entrant.objects.bulk_update(rows, ["status", "out_from", "seed"])


def stand_down(tournament: Tournament, number: int, *, reserve: bool = False) -> None:
    """Take back a check-in, or make a reserve of someone who has not played."""
    with directing(tournament) as state:
        row = leave_unplayed(state, number)
        row.status, row.out_from = Status.RESERVE if reserve else Status.SIGNED_UP, None
        row.save(update_fields=["status", "out_from"])


def remove(tournament: Tournament, number: int) -> None:
    """Strike off someone who has not played. The first reserve gets the place."""
    with directing(tournament) as state:
        strike_off(state, number)


def strike_off(state: TournamentState, number: int) -> None:
    row = leave_unplayed(state, number)
    if row.status in (Status.SIGNED_UP, Status.PRESENT):
        call_up_reserves(state, row.places_held)
    row.delete()


def call_up_reserves(state: TournamentState, freed: float) -> None:
    """Give a place that was freed, or half of one, to the first reserves that it fits."""
    room = min(1, freed + (state.places_left or 0) % 1)
    for number, row in sorted(state.entrants.items()):
        if row.status == Status.RESERVE and row.places_held <= room:
            room -= row.places_held
            Entrant.objects.filter(pk=row.pk).update(status=Status.SIGNED_UP)
            note(state, "moved_up", name=state.names[number])


def set_paid(tournament: Tournament, number: int, paid: bool) -> None:
    with directing(tournament) as state:
        Entrant.objects.filter(pk=entrant_in(state, number).pk).update(paid=paid)


def withdraw(tournament: Tournament, number: int, reason: str = "") -> None:
    """Take someone out of every later round. Their results stay.

    A seat that had to be qualified for is kept until the director fills it or plays short.
    """
    with undoable(tournament) as state:
        row = entrant_in(state, number)
        if row.status == Status.WITHDRAWN:
            return
        if row.status != Status.PRESENT:
            raise RefusalError(
                ngettext("%s has not checked in.", "%s have not checked in.", state.size_of(number))
                % state.names[number],
                "not_here",
            )
        current = state.rounds[-1] if state.rounds else None
        table = current.table_of.get(number) if current else None
        unplayed = bool(
            current and table and not current.as_played.settled and not has_started([table])
        )
        row.status, row.out_from = Status.WITHDRAWN, len(state.rounds) + (not unplayed)
        row.save(update_fields=["status", "out_from"])
        note(state, "withdrew", reason, name=state.names[number])

        if state.draft:
            table_games.unseat(state, state.draft, number)
        if current and table and unplayed:
            changes = read(state.tournament).seat_changes(current)
            if any(change.out == number and change.into for change in changes):
                # The seat waits for the director's answer, but the table need not.
                table_games.match_game(state.tournament, table.id)
            else:
                table_games.unseat(state, current, number)
        elif current and table and not table.finished:
            table_games.stop_playing(state, current, number)


def set_seed(tournament: Tournament, number: int, seed: int) -> None:
    """Move an entrant in the list. The tournament is then seeded by hand."""
    with directing(tournament) as state:
        row = entrant_in(state, number)
        if state.rounds:
            raise RefusalError(_("Seeds are fixed once play has begun."), "under_way")
        order = [entrant for entrant in state.entrants.values() if entrant != row]
        order.insert(min(max(seed - 1, 0), len(order)), row)
        store_seeds(order)
        Tournament.objects.filter(pk=tournament.pk).update(seeding=Tournament.Seeding.HAND)


def store_seeds(order: Sequence[Entrant]) -> None:
    for seed, row in enumerate(order, 1):
        row.seed = seed
    Entrant.objects.bulk_update(order, ["seed"], batch_size=200)


def pin(tournament: Tournament, number: int, table: int | None) -> None:
    """Keep an entrant at one table from the next draw on, or free them."""
    with directing(tournament) as state:
        if table is not None and not 1 <= table <= limits.MAX_ENTRANTS:
            raise RefusalError(_("Tables are numbered 1 to %d.") % limits.MAX_ENTRANTS, "bad_table")
        Entrant.objects.filter(pk=entrant_in(state, number).pk).update(pinned_to=table)


def keep_apart(tournament: Tournament, number: int, other: int, apart: bool = True) -> None:
    with directing(tournament) as state:
        if number == other:
            raise RefusalError(_("Choose two different entrants."))
        one, two = (entrant_in(state, each) for each in sorted((number, other)))
        KeptApart.objects.filter(one=one, other=two).delete()
        if apart:
            KeptApart.objects.create(one=one, other=two)


def _take_back(state: TournamentState, row: Entrant) -> None:
    """The rounds that they missed stand, and a game that they left takes them in again."""
    for round_ in state.rounds:
        if table := round_.table_of.get(row.number):
            if not table.over:
                Entrant.objects.filter(pk=row.pk).update(out_from=None)
                table_games.match_game(state.tournament, table.id)
        elif round_.row.number >= (row.out_from or 0):
            table_games.mark_ruled(round_, [row.number])


def leave_unplayed(state: TournamentState, number: int) -> Entrant:
    row = entrant_in(state, number)
    if state.has_been_seated(number):
        message = ngettext(
            "%s has been seated. Withdraw them instead, which keeps their results.",
            "%s have been seated. Withdraw them instead, which keeps their results.",
            state.size_of(number),
        )
        raise RefusalError(message % state.names[number], "has_played")
    if state.draft:
        table_games.unseat(state, state.draft, number)
    return row


def _cleaned(row: int, side: Sequence[str]) -> list[str]:
    try:
        check_side(len(side))
        return [clean_name(name) for name in side]
    except RefusalError as error:
        message = _("Row %(row)d: %(cause)s") % {"row": row, "cause": error}
        raise RefusalError(message, error.problems[0].code) from error


def check_sizes(state: TournamentState, sides: Sequence[Sequence[Player]]) -> None:
    partners = any(stage.format == "partners" for stage in state.event.plan.stages)
    check_sides_for_partners(partners, [len(side) for side in sides])


def _too_many() -> RefusalError:
    message = _("A tournament takes %d entrants at most.") % limits.MAX_ENTRANTS
    return RefusalError(message, "too_many_entrants")
