"""Writing entries into a hand, and striking a hand out."""

import dataclasses
from collections.abc import Collection, Iterable, Mapping

from nertz_rules.game.changes import Stamp, Void
from nertz_rules.game.events import Event, Step, entry_values
from nertz_rules.game.limits import MAX_HANDS
from nertz_rules.game.refusals import RefusedError, problem, refused
from nertz_rules.game.state import DealtHand, GameState, Players
from nertz_rules.hands import Entry
from nertz_rules.messages import Message, Problem
from nertz_rules.validation import REFUSALS, validate_hand


def write_entries(
    state: GameState,
    number: int,
    changes: Mapping[int, Entry | None],
    stamp: Stamp,
    *,
    as_dealt: Mapping[int, Players] | None = None,
    deal_out: Collection[int] = (),
    centre_total: int | None = None,
) -> Step:
    """Put entries that are sound alone into their hand, or refuse them. None removes one.

    A new hand is dealt to those who are playing, and one that comes back `as_dealt` before. It
    stops waiting for the sides in `deal_out`.
    """
    if number not in state.hands:
        check_room_for(len(state.hands) + 1)
    hand = state.hands.get(number) or DealtHand(number, stamp.at)
    written = {side: entry for side, entry in changes.items() if entry}
    expected = as_dealt or _expected(state, number)
    dealt = _with_sides(state, expected, written)
    # A side that its entry deals in has no "before", so that an undo knows to deal it out again.
    before = {side: hand.entries.get(side) for side in changes if side in expected}
    kept = [side for side in hand.entries if side not in changes]
    hand = hand.changed(
        dealt={side: players for side, players in dealt.items() if side not in deal_out},
        entries={side: hand.entries[side] for side in kept} | written,
        revisions={side: hand.revisions[side] for side in kept} | dict.fromkeys(written, stamp.key),
    )
    check_hand(state, hand, centre_total)
    event = Event("entries", number, snapshot(before), snapshot(changes))
    return (state if as_dealt else _dealt_afresh(state, number)).with_hand(hand), [event]


def void(state: GameState, change: Void) -> Step:
    hand = state.hands.get(change.hand)
    if hand is None:
        raise refused("no_such_hand", hand=change.hand)
    if hand.voided == change.voided:
        return state, []
    if not change.voided:
        # The rules may have changed while it was out of the game.
        check_hand(state, hand)
    event = Event("void", hand.number, {"voided": hand.voided}, {"voided": change.voided})
    return state.with_hand(dataclasses.replace(hand, voided=change.voided)), [event]


def check_hand(state: GameState, hand: DealtHand, centre_total: int | None = None) -> None:
    """Refuse a hand whose entries cannot all have happened."""
    named = [
        dataclasses.replace(entry, players=tuple(state.names[p] for p in hand.dealt[side]))
        for side, entry in hand.entries.items()
    ]
    complete = not hand.waiting_for
    if faults := validate_hand(state.rules, named, complete=complete, centre_total=centre_total):
        raise RefusedError(*faults)


def check_room_for(hands: int) -> None:
    if hands > MAX_HANDS:
        raise refused("too_many_hands", most=MAX_HANDS)


def snapshot(entries: Mapping[int, Entry | None]) -> dict[str, object]:
    return {str(side): entry and entry_values(entry) for side, entry in sorted(entries.items())}


def _expected(state: GameState, number: int) -> Mapping[int, Players]:
    hand = state.hands.get(number)
    if hand and hand.dealt and (hand.entries or number < state.highest):
        return hand.dealt
    return {side: state.seats[side] for side in state.playing}


def _with_sides(
    state: GameState, dealt: Mapping[int, Players], sides: Iterable[int]
) -> dict[int, Players]:
    """An entry deals in a side that was out."""
    dealt = dict(dealt)
    for side in sides:
        if side not in dealt:
            players = state.players_of(side)
            if not players:
                raise RefusedError(problem("no_such_side", side, side=side))
            taken = {player for others in dealt.values() for player in others}
            if twice := [state.names[player] for player in players if player in taken]:
                message = Message("player_twice", REFUSALS["player_twice"], player=twice[0])
                raise RefusedError(Problem(message.code, side, message))
            dealt[side] = players
    return dealt


def _dealt_afresh(state: GameState, number: int) -> GameState:
    """A pair's last hand may have been undone. Entered again, it is from after their split."""
    highest = state.highest
    for side in state.sides.values():
        if highest < number <= side.carried_through:
            state = state.with_side(side.number, carried_through=number - 1)
    return state
