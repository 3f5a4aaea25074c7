"""Who is at the table: joining, leaving, changing partners and splitting up."""

import dataclasses
from collections.abc import Sequence

from nertz_rules.game.adjusting import adjust
from nertz_rules.game.changes import Adjust, ComeBack, Join, Leave, Person, Reseat, Split, Stamp
from nertz_rules.game.columns import fresh_splits
from nertz_rules.game.piles_and_decks import with_pile
from nertz_rules.game.refusals import refused
from nertz_rules.game.state import GameState, Players, Side
from nertz_rules.game.table_setup import TableStep, check_side, known_side
from nertz_rules.ruleset import MAX_SIDES, MAX_SIDES_EVER


def join(state: GameState, change: Join, stamp: Stamp) -> TableStep:
    state, players = _met(state, change.people)
    facts = {"name": state.named(players)}
    if number := _side_to_return_to(state, players):
        if set(state.seats.get(number, ())) == set(players):
            if state.sides[number].playing:
                raise refused("already_playing", **facts)
            return come_back(state, ComeBack(number))
        return _playing(_seated(state, number, players), number), "came_back", facts
    state, number = _new_side(state)
    state = _playing(_seated(state, number, players), number)
    if change.starting_total:
        state, _ = adjust(state, Adjust(stamp.key, number, change.starting_total, "", kind="start"))
    return state, "joined", facts


def leave(state: GameState, change: Leave) -> TableStep:
    side = known_side(state, change.side)
    facts = {"name": state.name_of(side.number)}
    return (stopped(state, side.number) if side.playing else state), "left", facts


def come_back(state: GameState, change: ComeBack) -> TableStep:
    side = known_side(state, change.side)
    if side.number not in state.seats:
        raise refused("side_has_moved")
    return _playing(state, side.number), "came_back", {"name": state.name_of(side.number)}


def reseat(state: GameState, change: Reseat) -> TableStep:
    number = known_side(state, change.side).number
    state, players = _met(state, change.people)
    was = state.players_of(number)
    facts = {"was": state.named(was), "now": state.named(players)}
    if change.from_start:
        return _seated(_really(state, number, players), number, players), "really", facts
    if set(players) == set(state.seats.get(number, ())):
        return state, "became", facts
    if state.totals_only:
        raise refused("slip_players")
    playing = state.sides[number].playing or number not in state.seats
    # Partners who split and never played apart go back to the side that has their hands.
    source = state.sides[number].carried_from
    if source and number in fresh_splits(state) and set(state.players_of(source)) <= set(players):
        number = source if set(was) <= set(players) else number
    state = _seated(_with_their_pile(state, number, players), number, players)
    return (_playing(state, number) if playing else state), "became", facts


def split(state: GameState, change: Split) -> TableStep:
    number, players = change.side, state.seats.get(change.side, ())
    if len(players) < 2 or not {change.keeper, *(change.pile_keepers or ())} <= {None, *players}:
        raise refused("split_already")
    if state.totals_only:
        raise refused("slip_players")
    pile = state.pile_for(number, state.next_free([number]))
    if change.pile_keepers is None and pile != state.rules.pile:
        raise refused("whose_pile", pile=pile)
    stays, playing = change.keeper or players[0], state.sides[number].playing
    facts = {"name": state.named(players), "keeper": state.names.get(change.keeper or 0, "")}
    for player in players:
        own = number
        if player != stays:
            state, own = _new_side(state)
            state = _seated(state, own, (player,))
            state = _playing(state, own) if playing else state
            if change.keeper is None:
                state = _carrying(state, own, number)
        keeps_pile = player in (change.pile_keepers or ())
        state = with_pile(state, own, pile if keeps_pile else state.rules.pile)
    return state, "split_one_keeps" if change.keeper else "split", facts


def _carrying(state: GameState, number: int, source: int) -> GameState:
    hand = state.highest
    keys = [each.key for each in state.adjustments if each.after_hand == hand]
    return state.with_side(number, carried_from=source, carried_through=hand, carried_keys=keys)


def former_partnerships(state: GameState, number: int) -> list[Players]:
    """Whom a side's one player has partnered in this game, where each of them now sits alone."""
    alone = {players[0] for players in state.seats.values() if len(players) == 1}
    own = set(state.seats.get(number, ()))
    latest = {
        frozenset(players): players
        for hand in state.written
        for players in hand.dealt.values()
        if own and own < set(players) <= alone
    }
    return list(latest.values())


def stopped(state: GameState, number: int) -> GameState:
    """The table may have gone on for several hands before anyone said that the side had left."""
    for hand in reversed(state.written):
        if hand.voided:
            continue
        if number not in hand.waiting_for:
            break
        dealt = {side: players for side, players in hand.dealt.items() if side != number}
        state = state.with_hand(hand.changed(dealt=dealt))
    return state.with_side(number, playing=False)


def _met(state: GameState, people: Sequence[Person]) -> tuple[GameState, Players]:
    names = {person.id: person.name for person in people}
    check_side(len(people))
    if len(names) < len(people):
        raise refused("named_twice")
    return dataclasses.replace(state, names={**state.names, **names}), tuple(names)


def _side_to_return_to(state: GameState, players: Players) -> int | None:
    """A side that these people are, or once were, where nobody else has taken it over."""
    wanted = set(players)
    for seating in (state.seats, *(hand.dealt for hand in reversed(state.written))):
        for number, seated in seating.items():
            if set(seated) == wanted and wanted.issuperset(state.seats.get(number, ())):
                return number
    return None


def _new_side(state: GameState) -> tuple[GameState, int]:
    if len(state.sides) >= MAX_SIDES_EVER:
        raise refused("too_many_sides", most=MAX_SIDES_EVER)
    number, seat = max(state.sides) + 1, max(side.seat for side in state.sides.values()) + 1
    sides = {**state.sides, number: Side(number, seat, playing=False)}
    return dataclasses.replace(state, sides=sides), number


def _playing(state: GameState, number: int) -> GameState:
    if not state.sides[number].playing and len(state.playing) >= MAX_SIDES:
        raise refused("table_full", most=MAX_SIDES)
    return state.with_side(number, playing=True)


def _seated(state: GameState, number: int, players: Players) -> GameState:
    """They leave their own sides, and a side that is left with nobody stops playing."""
    seats = {number: players}
    for side, seated in state.seats.items():
        if side == number:
            continue
        if staying := tuple(player for player in seated if player not in players):
            seats[side] = staying
        elif state.totals_only and state.sides[side].final_total is not None:
            raise refused("slip_players")
        else:
            state = state.with_side(side, playing=False)
    return dataclasses.replace(state, seats=seats)


def _with_their_pile(state: GameState, number: int, players: Players) -> GameState:
    """People who take a side over bring their own pile, and not a child's who sat there."""
    if not set(players).isdisjoint(state.players_of(number)):
        return state
    own = next((side for side, seated in state.seats.items() if set(seated) == set(players)), None)
    pile = state.pile_for(own, state.next_free([own])) if own else state.rules.pile
    return with_pile(state, number, pile)


def _really(state: GameState, number: int, players: Players) -> GameState:
    """These people played all of a side's hands, and had its adjustments."""
    # A last hand that was undone may come back, so it follows too where it can.
    for hand in state.hands.values():
        if hand.dealt.get(number, players) != players:
            others = {p for side, theirs in hand.dealt.items() if side != number for p in theirs}
            if not (twice := [player for player in players if player in others]):
                state = state.with_hand(hand.changed(dealt={**hand.dealt, number: players}))
            elif hand.number <= state.highest:
                raise refused("played_elsewhere", name=state.names[twice[0]], hand=hand.number)
    adjustments = (
        dataclasses.replace(each, players=players) if each.side == number and each.players else each
        for each in state.adjustments
    )
    return dataclasses.replace(state, adjustments=tuple(adjustments))
