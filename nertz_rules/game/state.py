"""A game as one immutable value. A player is an id, and a side is a number that never changes."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Self

from nertz_rules.handicap import next_pile
from nertz_rules.hands import Entry, Hand
from nertz_rules.ruleset import Rules

Players = tuple[int, ...]
HandEnding = Literal["called", "nobody", "not_recorded"]
Ending = Literal["rules", "play_on", "ended"]
#: Points from the table, a latecomer's starting total, an imported row, or a director's penalty.
AdjustmentKind = Literal["points", "start", "imported", "penalty", "slip"]


@dataclass(frozen=True, slots=True)
class Side:
    number: int
    seat: int
    playing: bool = True
    #: A handicap, from hand `pile_from` on. A moving one starts from it.
    pile: int | None = None
    pile_from: int = 1
    deck: str = ""
    #: The game's version when its players last changed, or it swapped scores with another.
    changed_in: int = 0
    #: From a paper slip.
    final_total: int | None = None
    final_calls: int = 0
    #: After a split: the side whose hands, up to `carried_through`, count for this one too.
    carried_from: int | None = None
    carried_through: int = 0
    #: The keys of the adjustments that were given between that hand and the split.
    carried_keys: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class DealtHand:
    """A hand with the people who were dealt into it. It waits for an entry from each side."""

    number: int
    played_at: datetime
    voided: bool = False
    ending: HandEnding = "not_recorded"
    dealt: Mapping[int, Players] = field(default_factory=dict)
    entries: Mapping[int, Entry] = field(default_factory=dict)
    #: By side, the key of the change that wrote its entry.
    revisions: Mapping[int, str] = field(default_factory=dict)

    @property
    def waiting_for(self) -> list[int]:
        return [side for side in self.dealt if side not in self.entries]

    @property
    def complete(self) -> bool:
        return bool(self.entries) and self.dealt.keys() <= self.entries.keys()

    @property
    def counts(self) -> bool:
        played = any(not entry.sat_out for entry in self.entries.values())
        return played and self.complete and not self.voided

    @property
    def caller(self) -> int | None:
        return next((side for side, entry in self.entries.items() if entry.called), None)

    @property
    def as_played(self) -> Hand:
        return Hand(self.number, tuple(self.entries.values()))

    def changed(self, **fields: Any) -> Self:
        """A copy with these fields, its entries in order, and the ending that they show."""
        hand = dataclasses.replace(self, **fields)
        ending: HandEnding = "not_recorded"
        # Counts are entered beside the call, so a hand of counts with no call had no caller.
        all_counts = all(entry.points is None for entry in hand.entries.values())
        if hand.caller is not None:
            ending = "called"
        elif hand.complete and (all_counts or hand.ending == "nobody"):
            ending = "nobody"
        return dataclasses.replace(hand, ending=ending, entries=dict(sorted(hand.entries.items())))


@dataclass(frozen=True, slots=True)
class GameAdjustment:
    """Points given or taken outside the cards."""

    #: The same key again adds nothing.
    key: str
    side: int
    points: int
    reason: str
    after_hand: int
    kind: AdjustmentKind = "points"
    #: Whom it was given to. Where that is not known, it is the side's players at `after_hand`.
    players: Players = ()
    calls: int = 0


@dataclass(frozen=True, kw_only=True)
class GameState:
    rules: Rules
    #: In seat order.
    sides: Mapping[int, Side] = field(default_factory=dict)
    #: Each side's players now. A side that all its players have moved from has none.
    seats: Mapping[int, Players] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)
    #: In order, voided and incomplete ones too.
    hands: Mapping[int, DealtHand] = field(default_factory=dict)
    adjustments: tuple[GameAdjustment, ...] = ()

    ending: Ending = "rules"
    last_hand: int | None = None
    #: Where the game was ended among those still playing: the sides that had left.
    conceded: tuple[int, ...] | None = None
    #: Whether the game was over after its last change.
    finished: bool = False
    #: The kind of change that took a finished game back into play, until play goes on.
    reopened_by: str = ""
    totals_by_player: bool = False
    #: A paper slip: the sides' final totals stand in for the hands.
    totals_only: bool = False
    #: The hand for which the sides' deck colours were last written down.
    decks_from: int = 1
    #: Entries that would change a locked game are held for its organiser.
    locked: bool = False

    @property
    def playing(self) -> list[int]:
        return [number for number, side in self.sides.items() if side.playing]

    @property
    def counted(self) -> list[DealtHand]:
        return [hand for hand in self.hands.values() if hand.counts]

    @property
    def highest(self) -> int:
        """The number of the last hand that has anything written in it."""
        written = (hand for hand in self._latest_first if hand.entries or hand.voided)
        return next((hand.number for hand in written), 0)

    @property
    def written(self) -> list[DealtHand]:
        """The hands that the sheet shows. A last one that was undone is as good as new."""
        highest = self.highest
        return [hand for hand in self.hands.values() if hand.number <= highest]

    @property
    def current(self) -> int:
        """The number of the hand being entered, or about to be."""
        last = self.hands.get(self.highest)
        return last.number if last and not (last.complete or last.voided) else self.highest + 1

    @property
    def by_player(self) -> bool:
        return self.totals_by_player and not self.totals_only

    @property
    def _latest_first(self) -> list[DealtHand]:
        return list(self.hands.values())[::-1]

    def next_free(self, sides: Iterable[int]) -> int:
        """The hand that these sides would enter next."""
        hand = self.hands.get(self.current)
        return self.current + bool(hand and any(side in hand.entries for side in sides))

    def players_of(self, side: int, hand: int | None = None) -> Players:
        """A side's players now, or as of a hand. One that all have left keeps its last players."""
        if hand and hand in self.hands and side in self.hands[hand].entries:
            return self.hands[hand].dealt[side]
        if (hand is None or hand > self.highest) and side in self.seats:
            return self.seats[side]
        dealt = [past for past in self.written if side in past.dealt]
        earlier = [past for past in dealt if hand is None or past.number <= hand]
        if earlier:
            return earlier[-1].dealt[side]
        return dealt[0].dealt[side] if dealt else self.seats.get(side, ())

    def name_of(self, side: int, hand: int | None = None) -> str:
        return self.named(self.players_of(side, hand))

    def named(self, players: Iterable[int]) -> str:
        return " & ".join(self.names[player] for player in players)

    def side_of(self, player: int) -> int | None:
        """Where someone sits now."""
        return next((side for side, players in self.seats.items() if player in players), None)

    def owners_of(self, adjustment: GameAdjustment) -> Players:
        return adjustment.players or self.players_of(adjustment.side, adjustment.after_hand)

    def keys_of(self, side: int) -> tuple[int, ...]:
        """The lines of the standings that a side's next points go to."""
        return self.players_of(side) if self.by_player else (side,)

    def is_known(self, side: int) -> bool:
        """Whether a side has anyone to be named for. One given up before it played does not."""
        return side in self.sides and bool(self.players_of(side))

    def with_side(self, number: int, **fields: Any) -> Self:
        side = dataclasses.replace(self.sides[number], **fields)
        in_order = sorted({**self.sides, number: side}.values(), key=lambda s: (s.seat, s.number))
        return dataclasses.replace(self, sides={side.number: side for side in in_order})

    def with_hand(self, hand: DealtHand) -> Self:
        hands = {**self.hands, hand.number: hand}
        return dataclasses.replace(self, hands=dict(sorted(hands.items())))

    def pile_for(self, number: int, hand: int) -> int:
        """The pile that a side deals in a hand that it has no entry for."""
        side = self.sides[number]
        if self.rules.handicap == "none":
            return self.rules.pile
        if self.rules.handicap == "moving":
            for past in self._latest_first:
                entry = past.entries.get(number)
                if entry and not past.voided and side.pile_from <= past.number < hand:
                    return next_pile(self.rules, entry)
        return min(side.pile or self.rules.pile, self.rules.largest_pile)

    def decks(self) -> dict[int, str]:
        """The colour that each side holds in the current hand."""
        decks = {number: side.deck for number, side in self.sides.items()}
        if self.rules.pass_decks and (playing := self.playing):
            passes = sum(hand.number >= self.decks_from for hand in self.counted)
            decks |= {
                side: decks[playing[(at - passes) % len(playing)]]
                for at, side in enumerate(playing)
            }
        return decks
