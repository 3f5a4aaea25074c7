"""How entries from several phones meet: each is new, a correction, agreed, or held for a person."""

import dataclasses
import enum
from dataclasses import dataclass, field

from nertz_rules.game.changes import Sent, Stamp
from nertz_rules.game.entering import write_entries
from nertz_rules.game.events import Step
from nertz_rules.game.limits import MAX_HAND_NUMBER, MAX_KEY_LENGTH
from nertz_rules.game.refusals import RefusedError, problem, refused
from nertz_rules.game.state import GameState
from nertz_rules.hands import Entry
from nertz_rules.ruleset import Rules
from nertz_rules.scoring import net_points
from nertz_rules.validation import validate_hand

#: A phone sends its hands in order, so a larger jump means that it holds some other sheet.
FAR_AHEAD = 10


class Hold(enum.StrEnum):
    """Why a person has to look at a submission."""

    DISAGREES = "disagrees"
    SECOND_CALLER = "second_caller"
    FINISHED = "finished"
    VOIDED = "voided"
    FAR_AHEAD = "far_ahead"
    NEW_PLAYERS = "new_players"
    LOCKED = "locked"


@dataclass(frozen=True, slots=True)
class Merge:
    #: The entries that are new or corrected, and those that disagree with what is stored.
    changes: dict[int, Entry] = field(default_factory=dict)
    disputed: dict[int, Entry] = field(default_factory=dict)
    #: By side, the revision that already says the same.
    agreed: dict[int, str] = field(default_factory=dict)
    hold: Hold | None = None


def merge(state: GameState, sent: Sent) -> Merge:
    """Sort the entries into new, corrected, agreed and disputed, or refuse them all."""
    check_address(sent.key, sent.hand)
    hand = state.hands.get(sent.hand)
    stored, revisions = (hand.entries, hand.revisions) if hand else ({}, {})
    found = Merge()
    for entry in _checked(state, sent):
        side = entry.side
        if side not in stored:
            found.changes[side] = entry
        elif entry == stored[side]:
            found.agreed[side] = revisions[side]
        elif revisions[side] in (sent.based_on.get(side), sent.stands_for.get(side)):
            found.changes[side] = entry
        elif _same_score(state.rules, entry, stored[side]):
            found.agreed[side] = revisions[side]
        else:
            found.disputed[side] = entry
    return dataclasses.replace(found, hold=_hold(state, sent, found))


def write_sent(state: GameState, sent: Sent, entries: dict[int, Entry], stamp: Stamp) -> Step:
    """Write these of a submission's entries, under its key."""
    if not entries:
        return state, []
    stamp = dataclasses.replace(stamp, key=sent.key)
    return write_entries(state, sent.hand, entries, stamp, centre_total=sent.centre_total)


def check_address(key: str, hand: int) -> None:
    if not (0 < len(key) <= MAX_KEY_LENGTH and key.isascii() and key.isprintable()):
        raise refused("bad_key", most=MAX_KEY_LENGTH)
    if not 1 <= hand <= MAX_HAND_NUMBER:
        raise refused("bad_hand", most=MAX_HAND_NUMBER)


def _checked(state: GameState, sent: Sent) -> list[Entry]:
    hand = state.hands.get(sent.hand)
    faults, entries = [], []
    for entry in sent.entries:
        if not state.is_known(entry.side):
            faults.append(problem("no_such_side", entry.side, side=entry.side))
        elif entry.pile is not None:
            entries.append(entry)
        else:
            # A correction keeps the pile that was really dealt.
            stored = hand.entries.get(entry.side) if hand else None
            pile = stored.pile if stored else state.pile_for(entry.side, sent.hand)
            entries.append(dataclasses.replace(entry, pile=pile))
    names = {entry.side: state.name_of(entry.side, sent.hand) for entry in entries}
    expected = hand.dealt if hand and hand.entries else state.playing
    complete = not faults and names.keys() >= set(expected)
    faults += validate_hand(
        state.rules, entries, names=names, complete=complete, centre_total=sent.centre_total
    )
    if not sent.entries:
        faults.append(problem("no_entries", None))
    if faults:
        raise RefusedError(*faults)
    # Counts say more than the points that they make, so only they are kept.
    return [dataclasses.replace(e, points=None) if e.left is not None else e for e in entries]


def _same_score(rules: Rules, one: Entry, other: Entry) -> bool:
    if (one.called, one.kings, one.sat_out) != (other.called, other.kings, other.sat_out):
        return False
    if one.points is None and other.points is None:
        return (one.foundation, one.left) == (other.foundation, other.left)
    return net_points(rules, one) == net_points(rules, other)


def _hold(state: GameState, sent: Sent, found: Merge) -> Hold | None:
    hand = state.hands.get(sent.hand)
    if hand and hand.voided:
        return Hold.VOIDED
    if not (found.changes or found.disputed):
        return None
    stored = hand.entries if hand else {}
    if state.locked:
        return Hold.LOCKED
    if state.totals_only or (state.finished and not stored and sent.hand > state.highest):
        return Hold.FINISHED
    if sent.hand > state.highest + FAR_AHEAD:
        return Hold.FAR_AHEAD
    if found.disputed:
        return Hold.DISAGREES
    if sum(entry.called for entry in {**stored, **found.changes}.values()) > 1:
        return Hold.SECOND_CALLER
    new_sides = [state.sides[side] for side in found.changes if side not in stored]
    if sent.seen is not None and any(side.changed_in > sent.seen for side in new_sides):
        return Hold.NEW_PLAYERS
    return Hold.DISAGREES if sent.corrects_held else None
