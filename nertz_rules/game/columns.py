"""Which scores go to which line of the standings.

A line is a side, or a player where totals are kept by player. Its key is that number or id.
"""

import dataclasses
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from nertz_rules.game.state import DealtHand, GameAdjustment, GameState, Players, Side
from nertz_rules.hands import Adjustment, Entry, Hand


@dataclass(slots=True)
class Column:
    """All that counts for one line."""

    #: By hand, the score and who played it.
    entries: dict[int, Entry] = field(default_factory=dict)
    players: dict[int, Players] = field(default_factory=dict)
    adjustments: list[GameAdjustment] = field(default_factory=list)


def columns(state: GameState, *, unsplit: Collection[int] = ()) -> dict[int, Column]:
    """Each line's column, by key. The sides in `unsplit` are taken as never having split off."""
    if state.by_player:
        return _by_player(state)
    found = {side: Column() for side in state.sides}
    for hand in state.counted:
        for side, entry in hand.entries.items():
            if not entry.sat_out:
                found[side].entries[hand.number] = entry
                found[side].players[hand.number] = hand.dealt[side]
    played = {side for side, column in found.items() if column.entries}
    for adjustment in state.adjustments:
        if side_that_pays := _side_that_pays(state, adjustment, played):
            found[side_that_pays].adjustments.append(adjustment)
    # In the order of splitting, so that what was carried once can be carried again.
    carried = {
        number: _carry(state, side, found[side.carried_from], found[number])
        for number, side in sorted(state.sides.items())
        if side.carried_from
    }

    def stands(number: int) -> bool:
        has_score = found[number].entries or found[number].adjustments
        seated = number in state.seats and (state.sides[number].playing or has_score)
        return number in played or bool(seated and number not in unsplit)

    for number in filter(stands, carried):
        _take_credit(state, number, carried[number], found)
    return {number: column for number, column in found.items() if stands(number)}


def fresh_splits(state: GameState) -> list[int]:
    """The sides that split off with a total, where nothing has been scored on either part since."""
    if state.by_player:
        return []
    counted = state.counted
    return [
        number
        for number, side in state.sides.items()
        if side.carried_from
        and not any(_played_since(hand, side) for hand in counted)
        and not any(_adjusted_since(state, each, side) for each in state.adjustments)
    ]


def scored_hands(state: GameState, lines: Mapping[int, Column]) -> list[Hand]:
    """The hands that count, with an entry for each line, under its key."""
    entries: dict[int, list[Entry]] = {hand.number: [] for hand in state.counted}
    for key, column in lines.items():
        for number, entry in column.entries.items():
            entries[number].append(
                entry if entry.side == key else dataclasses.replace(entry, side=key)
            )
    return [Hand(number, tuple(own)) for number, own in entries.items()]


def scored_adjustments(lines: Mapping[int, Column]) -> list[Adjustment]:
    return [
        Adjustment(key, each.points, each.reason, each.after_hand, each.calls)
        for key, column in lines.items()
        for each in column.adjustments
    ]


def adjustments_by_side(state: GameState) -> list[tuple[int, GameAdjustment]]:
    """Each adjustment with the side whose total it goes to, which may not be where it was given."""
    if state.by_player or state.totals_only:
        return [(each.side, each) for each in state.adjustments]
    played = {entry.side for hand in state.counted for entry in hand.as_played.played}
    paying = ((_side_that_pays(state, each, played), each) for each in state.adjustments)
    return [(side, each) for side, each in paying if side]


def _by_player(state: GameState) -> dict[int, Column]:
    found: dict[int, Column] = defaultdict(Column)
    found |= {player: Column() for side in state.playing for player in state.seats[side]}
    for hand in state.counted:
        for entry in hand.as_played.played:
            for player in hand.dealt[entry.side]:
                found[player].entries[hand.number] = entry
                found[player].players[hand.number] = (player,)
    for adjustment in state.adjustments:
        for player in state.owners_of(adjustment):
            if player in found or state.side_of(player):
                found[player].adjustments.append(adjustment)
    return dict(found)


def _side_that_pays(
    state: GameState, adjustment: GameAdjustment, played: Collection[int]
) -> int | None:
    """Where a side was given up before it played, its penalties go with its people."""
    if adjustment.side in played or adjustment.side in state.seats:
        return adjustment.side
    if adjustment.kind == "start":
        return None
    return next(filter(None, map(state.side_of, state.owners_of(adjustment))), None)


def _carry(state: GameState, side: Side, source: Column, column: Column) -> list[int]:
    """Count the pair's hands and adjustments in `column` too, and return those hands' numbers."""
    numbers = [
        number
        for number in source.entries
        if number <= side.carried_through and side.number not in state.hands[number].dealt
    ]
    for number in numbers:
        column.entries[number] = source.entries[number]
        column.players[number] = source.players[number]
    column.adjustments[:0] = [
        each for each in source.adjustments if _before_the_split(state, each, side)
    ]
    return numbers


def _take_credit(
    state: GameState, number: int, hands: Collection[int], found: Mapping[int, Column]
) -> None:
    """Those who carried hands away have them on their own line, and not on their partner's too."""
    side = state.sides[number]
    carriers = _carriers(state, side)

    def keep(column: Column, *, carrying: bool) -> None:
        players = column.players | {
            hand: tuple(p for p in column.players[hand] if (p in carriers) == carrying)
            for hand in hands
            if hand in column.players
        }
        # A line that would be left with nobody stays with those who made its total.
        if any(players.values()):
            column.players = players

    keep(found[number], carrying=True)
    while source := side.carried_from:
        side = state.sides[source]
        keep(found[source], carrying=False)


def _carriers(state: GameState, side: Side) -> Players:
    """Who took a total to this side. They may have been replaced before they played on it."""
    source, hand = side.carried_from, side.carried_through
    assert source is not None
    own, pair = state.players_of(side.number, hand), state.players_of(source, hand)
    if not set(own).isdisjoint(pair):
        return own
    stayed = state.players_of(source, hand + 1)
    return (*own, *(player for player in pair if player not in stayed))


def _before_the_split(state: GameState, adjustment: GameAdjustment, side: Side) -> bool:
    if adjustment.after_hand != side.carried_through:
        return adjustment.after_hand < side.carried_through
    if adjustment.key in side.carried_keys:
        return True
    # A split from a file has no keys, so whose points they were has to tell.
    return not set(_carriers(state, side)).isdisjoint(state.owners_of(adjustment))


def _played_since(hand: DealtHand, side: Side) -> bool:
    later = hand.number > side.carried_through and side.carried_from in hand.entries
    return later or side.number in hand.entries


def _adjusted_since(state: GameState, adjustment: GameAdjustment, side: Side) -> bool:
    if adjustment.side == side.carried_from:
        return not _before_the_split(state, adjustment, side)
    return adjustment.side == side.number
