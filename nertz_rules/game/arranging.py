"""Makes any change to the table, and records it so that it can be undone."""

import dataclasses
from collections.abc import Mapping
from typing import assert_never

from nertz_rules.game import changes, piles_and_decks, seating, swapping
from nertz_rules.game.cells import difference
from nertz_rules.game.events import Event, Step
from nertz_rules.game.state import GameState
from nertz_rules.game.table_setup import TableStep


def arrange(state: GameState, change: changes.TableChange, stamp: changes.Stamp) -> Step:
    pinned = piles_and_decks.decks_pinned(state)
    after, code, facts = _arranged(pinned, change, stamp)
    after, events = recorded(pinned, after, code, facts, stamp)
    return (after if events else state), events


def recorded(
    state: GameState, after: GameState, code: str, facts: Mapping[str, object], stamp: changes.Stamp
) -> Step:
    was, now = difference(state, after)
    # Where two sides had each other's scores, those still on their way may be crossed too.
    changed = {int(name.split()[-1]) for name in now if name.startswith(("seat ", "entry "))}
    for number in changed:
        after = after.with_side(number, changed_in=stamp.version)
    return after, [Event("table", None, was, now, code, facts)] if now else []


def _arranged(state: GameState, change: changes.TableChange, stamp: changes.Stamp) -> TableStep:
    match change:
        case changes.Join():
            return seating.join(state, change, stamp)
        case changes.Leave():
            return seating.leave(state, change)
        case changes.ComeBack():
            return seating.come_back(state, change)
        case changes.Reseat():
            return seating.reseat(state, change)
        case changes.Split():
            return seating.split(state, change)
        case changes.SwapSeats():
            return swapping.swap_seats(state, change)
        case changes.SwapScores():
            return swapping.swap_scores(state, change, stamp)
        case changes.SetPile():
            return piles_and_decks.set_pile(state, change)
        case changes.SetDeck():
            return piles_and_decks.set_deck(state, change)
        case changes.KeepTotals(by_player):
            code = "totals_by_player" if by_player else "totals_by_side"
            return dataclasses.replace(state, totals_by_player=by_player), code, {}
    assert_never(change)
