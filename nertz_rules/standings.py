"""Totals, places, and whether a game is over."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from nertz_rules.hands import Adjustment, Hand
from nertz_rules.ruleset import Rules
from nertz_rules.scoring import score

EndCondition = Literal["hands_to_win", "target", "lead_to_win", "floor", "max_hands", "by_hand"]


@dataclass(frozen=True, slots=True)
class Standing:
    """One side's line. `total` includes bonuses and adjustments; shared places run 1, 1, 3."""

    side: int
    place: int
    total: int
    hands: int
    calls: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """A game as it stands after its last hand."""

    #: Best first.
    standings: tuple[Standing, ...]
    finished: bool
    #: The end condition that is met. It is set, with `finished` false, while a tie is played off.
    reason: EndCondition | None = None
    #: What settles, or has yet to settle, equal totals at the top.
    tie_break: Literal["calls", "extra_hand", "shared"] | None = None
    #: The hand that had already ended the game, where more were played after it.
    over_after: int | None = None

    @property
    def winners(self) -> tuple[int, ...]:
        """The sides in first place, once the game is finished."""
        return tuple(s.side for s in self.standings if self.finished and s.place == 1)


@dataclass(slots=True)
class _Tally:
    total: int = 0
    hands: int = 0
    calls: int = 0
    scored: bool = False
    conceded: bool = False


def judge(
    rules: Rules,
    hands: Sequence[Hand],
    *,
    sides: Iterable[int] = (),
    adjustments: Iterable[Adjustment] = (),
    last_hand: int | None = None,
    ended: bool = False,
    play_on: bool = False,
    conceded: Collection[int] = (),
) -> Outcome:
    """Score complete `hands`, in order, and judge the end after the last of them.

    `sides` adds any that have not played yet. The table can overrule the end conditions: stop
    after hand number `last_hand`, say that the game has `ended`, or `play_on` regardless.
    Sides that have `conceded` are placed below the rest, whatever their totals.
    """
    tallies = {side: _Tally(conceded=side in conceded) for side in (*sides, *conceded)}
    waiting = sorted(adjustments, key=lambda adjustment: adjustment.after_hand, reverse=True)

    def adjust(before: int | None) -> None:
        while waiting and (before is None or waiting[-1].after_hand < before):
            adjustment = waiting.pop()
            tally = tallies.setdefault(adjustment.side, _Tally())
            tally.total += adjustment.points
            tally.calls += adjustment.calls
            tally.scored = True

    reason: EndCondition | None = None
    over_after: int | None = None
    tied = played_off = False
    for count, hand in enumerate(hands, 1):
        for entry in hand.played:
            tally = tallies.setdefault(entry.side, _Tally())
            tally.total += score(rules, entry)
            tally.hands += 1
            tally.calls += entry.called
            tally.scored = True
        adjust(before=hands[count].number if count < len(hands) else None)

        played_off = tied
        # Points alone end nothing: a side is in the running from its first hand.
        running = {side: tally for side, tally in tallies.items() if tally.hands}
        met = None if play_on else _condition_met(rules, running, count)
        if met is None and last_hand is not None and hand.number >= last_hand:
            met = "by_hand"
        # A play-off hand decides the game even where it takes both sides back below the target.
        reason = met or (reason if played_off else None)
        tied = reason is not None and rules.tie_break == "extra_hand"
        tied = tied and sum(s.place == 1 for s in _rank(rules, tallies, reason)) > 1
        if reason and not tied and over_after is None and count < len(hands):
            over_after = hand.number
    adjust(before=None)

    if ended:
        reason = reason or "by_hand"
    standings = _rank(rules, tallies, reason)
    finished = ended or (reason is not None and not tied)
    return Outcome(
        standings, finished, reason, _tie_break(standings, reason, finished, played_off), over_after
    )


def judge_totals(
    rules: Rules, totals: Mapping[int, int], calls: Mapping[int, int] | None = None
) -> Outcome:
    """A finished game of which only the final totals are known, by side, and perhaps the calls."""
    tallies = {
        side: _Tally(total, calls=(calls or {}).get(side, 0), scored=True)
        for side, total in totals.items()
    }
    reason = _condition_met(rules, tallies, hands=0) or "by_hand"
    standings = _rank(rules, tallies, reason)
    return Outcome(standings, True, reason, _tie_break(standings, reason, True, played_off=False))


def _condition_met(rules: Rules, tallies: dict[int, _Tally], hands: int) -> EndCondition | None:
    totals = sorted((tally.total for tally in tallies.values() if tally.scored), reverse=True)
    if not totals:
        return None
    if rules.hands_to_win and any(t.calls >= rules.hands_to_win for t in tallies.values()):
        return "hands_to_win"
    if rules.target is not None and totals[0] >= rules.target:
        return "target"
    if rules.lead_to_win and len(totals) > 1 and totals[0] - totals[1] >= rules.lead_to_win:
        return "lead_to_win"
    if rules.floor is not None and totals[-1] <= rules.floor:
        return "floor"
    if rules.max_hands is not None and hands >= rules.max_hands:
        return "max_hands"
    return None


def _rank(
    rules: Rules, tallies: dict[int, _Tally], reason: EndCondition | None
) -> tuple[Standing, ...]:
    most_calls = max((tally.calls for tally in tallies.values()), default=0)

    def merit(tally: _Tally) -> tuple[bool, bool, bool, int, int]:
        # A side that has not played has no score, so it cannot beat a negative one.
        return (
            not tally.conceded,
            reason == "hands_to_win" and tally.calls == most_calls,
            tally.scored,
            tally.total,
            tally.calls if rules.tie_break == "calls" else 0,
        )

    merits = {side: merit(tally) for side, tally in tallies.items()}
    standings: list[Standing] = []
    for at, side in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        shares = bool(standings) and merits[standings[-1].side] == merits[side]
        tally = tallies[side]
        place = standings[-1].place if shares else at
        standings.append(Standing(side, place, tally.total, tally.hands, tally.calls))
    return tuple(standings)


def _tie_break(
    standings: Sequence[Standing], reason: EndCondition | None, finished: bool, played_off: bool
) -> Literal["calls", "extra_hand", "shared"] | None:
    if reason is None or len(standings) < 2:
        return None
    first, second = standings[:2]
    if second.place == 1:
        return "shared" if finished else "extra_hand"
    if played_off:
        return "extra_hand"
    if reason != "hands_to_win" and first.total == second.total and first.calls > second.calls:
        return "calls"
    return None
