"""Putting back what an event changed. An undo never overwrites a later change."""

import dataclasses
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from nertz_rules.game import rulings
from nertz_rules.game.adjusting import with_adjustment
from nertz_rules.game.arranging import recorded
from nertz_rules.game.cells import cell, players_in, with_cell
from nertz_rules.game.changes import Stamp, Void
from nertz_rules.game.entering import snapshot, void, write_entries
from nertz_rules.game.events import Event, Step, adjustment_from, adjustment_values, entry_from
from nertz_rules.game.piles_and_decks import decks_pinned
from nertz_rules.game.refusals import RefusedError, refused
from nertz_rules.game.seating import stopped
from nertz_rules.game.state import GameState, Players
from nertz_rules.ruleset import KEYS, MAX_SIDES, Rules

_TRIAL = Stamp(datetime.fromtimestamp(0, UTC), 0, "undo")


def can_undo(state: GameState, event: Event) -> bool:
    try:
        undo(state, event, _TRIAL)
    except RefusedError:
        return False
    return True


def _stands(state: GameState, event: Event) -> bool:
    """Whether things are still as this event left them."""
    hand = state.hands.get(event.hand or 0)
    match event.kind:
        case "entries" if hand and not hand.voided:
            now = snapshot({int(side): hand.entries.get(int(side)) for side in event.after})
            return now == event.after
        case "void" if hand:
            return bool(hand.voided == event.after["voided"])
        case "adjustment":
            adjustment = adjustment_from(event.after or event.before)
            stands = any(each.key == adjustment.key for each in state.adjustments)
            known = stands or state.names.keys() >= set(adjustment.players)
            # A director's penalty is lifted where it was given.
            return known and stands == bool(event.after) and adjustment.kind != "penalty"
        case "rules":
            return state.rules == _rules(event.after)
        case "ending":
            return rulings.ending_values(state) == event.after
        case "totals":
            known = all(state.is_known(int(side)) for side in event.before)
            return known and rulings.totals_values(state) == event.after
        case "table":
            return True  # Its cells are compared as they are put back.
    return False


def undo(state: GameState, event: Event, stamp: Stamp) -> Step:
    if not _stands(state, event):
        raise refused("changed_since")
    before, number = event.before, event.hand or 0
    match event.kind:
        case "entries":
            return _undo_entries(state, event, stamp)
        case "void":
            return void(state, Void(number, before["voided"]))
        case "adjustment":
            key, adjustment = (event.after or before)["key"], before and adjustment_from(before)
            # Whose it is may have been corrected since it was given.
            now = (adjustment_values(each) for each in state.adjustments if each.key == key)
            back = Event("adjustment", None, next(now, {}), before)
            return with_adjustment(state, key, adjustment or None), [back]
        case "rules":
            return rulings.set_rules(state, _rules(before))
        case "ending":
            conceded = tuple(before["conceded"]) if "conceded" in before else None
            return rulings.set_ending(state, before["ending"], before["last_hand"], conceded)
        case "totals":
            totals = {int(side): total for side, (total, _calls) in before.items()}
            calls = {int(side): calls for side, (_total, calls) in before.items()}
            return rulings.set_totals(state, totals, calls)
    state = decks_pinned(state)
    after = _table_put_back(state, event, stamp.key)
    if after is None:
        raise refused("changed_since")
    if event.code == "undid":
        return recorded(state, after, event.facts["code"], event.facts["facts"], stamp)
    return recorded(state, after, "undid", {"code": event.code, "facts": event.facts}, stamp)


def _rules(settings: Mapping[str, Any]) -> Rules:
    return Rules().changed({key: value for key, value in settings.items() if key in KEYS})


def _undo_entries(state: GameState, event: Event, stamp: Stamp) -> Step:
    """A last hand that is taken back keeps its deal, so that it comes back to who played it."""
    before, hand = event.before, state.hands[event.hand or 0]
    entries = {
        int(side): entry_from(int(side), before[side]) if before.get(side) else None
        for side in event.after
    }
    as_dealt = None
    if hand.number > state.highest:
        wanted = {*entries, *state.playing}
        as_dealt = {side: players for side, players in hand.dealt.items() if side in wanted}
    stays = hand.number < state.highest or any({**hand.entries, **entries}.values())
    out = [int(side) for side in event.after if side not in before and stays]
    after, [written] = write_entries(
        state, hand.number, entries, stamp, as_dealt=as_dealt, deal_out=out
    )
    return after, [dataclasses.replace(written, code="undid")]


def _table_put_back(state: GameState, event: Event, key: str) -> GameState | None:
    """None where later changes are in the way. Hands played since stay with who played them."""
    if any(cell(state, name) != value for name, value in event.after.items()):
        return None
    if not players_in(event.before) <= state.names.keys():
        return None
    after = state
    for name, value in event.before.items():
        after = with_cell(after, name, value, key)
    for number in set(state.playing) - set(after.playing):
        after = stopped(after, number)
    # A handicap that came with this pile stays for those who have been given one since.
    if after.rules != state.rules and any(after.sides[n].pile for n in after.playing):
        after = dataclasses.replace(after, rules=after.rules.changed({"handicap": "fixed"}))

    seated = after.seats.keys() >= set(after.playing) and len(after.playing) <= MAX_SIDES
    if not (seated and _each_once(after.seats.values())):
        return None
    for number, hand in after.hands.items():
        if hand is not state.hands[number]:
            if not (hand.dealt.keys() >= hand.entries.keys() and _each_once(hand.dealt.values())):
                return None
            if sum(entry.called for entry in hand.entries.values()) > 1:
                return None
            after = after.with_hand(hand.changed())
    on_the_slip = [int(side) for side in rulings.totals_values(after)]
    return after if all(map(after.is_known, on_the_slip)) else None


def _each_once(sides: Iterable[Players]) -> bool:
    players = [player for side in sides for player in side]
    return len(players) == len(set(players))
