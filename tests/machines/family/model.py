"""A game as someone would keep it on paper. A person is a number, and so is a side."""

from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import NamedTuple

USUAL_PILE = 13


class RefusedError(Exception):
    """The site must say no, and change nothing."""


def refuse_if(wrong):
    if wrong:
        raise RefusedError


class Score(NamedTuple):
    played: int = 0
    left: int = 0
    called: bool = False
    sat_out: bool = False


class Points(NamedTuple):
    side: int
    people: tuple
    points: int
    is_start: bool = False


class Carried(NamedTuple):
    """After "Each of them": the pair's side, its last hand, and the moment of the split."""

    side: int
    hand: int
    moment: int


@dataclass
class Paper:
    """All that an undo can put back."""

    #: By side.
    seats: dict = field(default_factory=dict)
    playing: dict = field(default_factory=dict)
    piles: dict = field(default_factory=dict)
    slip: dict = field(default_factory=dict)
    #: By hand and side.
    dealt: dict = field(default_factory=dict)
    scores: dict = field(default_factory=dict)
    #: By hand.
    voided: dict = field(default_factory=dict)
    #: By the moment at which they were given.
    points: dict = field(default_factory=dict)
    #: The target and the bonus, and what the table has said about the end.
    agreed: dict = field(default_factory=dict)
    #: How often an undo has brought a last hand back. It is no field, as no undo changes it back.
    hands_brought_back = 0

    def differences(self, other):
        """(part, key) for each thing that differs."""
        parts = [
            (each.name, vars(self)[each.name], vars(other)[each.name]) for each in fields(self)
        ]
        return [
            (part, key)
            for part, ours, theirs in parts
            for key in {**ours, **theirs}
            if ours.get(key) != theirs.get(key)
        ]

    def put(self, part, key, value):
        if value:
            vars(self)[part][key] = value
        else:
            vars(self)[part].pop(key, None)


class Game:
    def __init__(self, sides, piles, agreed):
        self.paper = Paper(agreed=agreed)
        self.sides, self.carried, self.held = [], {}, {}
        #: A count of what has happened, and the moment at which each thing last changed.
        self.moment, self.changed_at = 0, {}
        for people, pile in zip(sides, piles, strict=True):
            self.paper.piles[self.new_side(people)] = pile

    def change(self, effect):
        """Do all of it or none of it, and give the paper as it was."""
        was = deepcopy(vars(self))
        self.moment += 1
        try:
            effect()
        except RefusedError:
            vars(self).update(was)
            raise
        self.changed_at |= dict.fromkeys(self.paper.differences(was["paper"]), self.moment)
        return was["paper"]

    def changed_since(self, moment, part, key):
        return self.changed_at.get((part, key), 0) > moment

    def note_swap(self, *sides):
        self.changed_at |= {("swapped", side): self.moment for side in sides}

    def is_stale(self, moment, side):
        """Whether a score that was typed for this side then may be somebody else's."""
        return any(self.changed_since(moment, part, side) for part in ("seats", "swapped"))

    @property
    def highest(self):
        return max([0, *self.paper.voided, *(hand for hand, _ in self.paper.scores)])

    @property
    def hands(self):
        return range(1, self.highest + 1)

    @property
    def current(self):
        last = self.highest
        is_open = last and last not in self.paper.voided and self.waiting_for(last)
        return last if is_open else last + 1

    @property
    def counted(self):
        return [
            hand
            for hand in self.hands
            if hand not in self.paper.voided and not self.waiting_for(hand) and self.played(hand)
        ]

    def dealt(self, hand):
        return {side: who for (at, side), who in self.paper.dealt.items() if at == hand}

    def scores(self, hand):
        return {side: score for (at, side), score in self.paper.scores.items() if at == hand}

    def played(self, hand):
        return {side: score for side, score in self.scores(hand).items() if not score.sat_out}

    def waiting_for(self, hand):
        return [side for side in self.dealt(hand) if (hand, side) not in self.paper.scores]

    def worth(self, score):
        return score.played - 2 * score.left + score.called * self.paper.agreed.get("bonus", 0)

    def pile(self, side):
        return self.paper.piles.get(side, USUAL_PILE)

    def side_of(self, person):
        return next((side for side, who in self.paper.seats.items() if person in who), None)

    def people(self, side, hand=None):
        """Who sits there, or else who last did. With a hand: who had the side at that time."""
        had = [at for at in self.hands if (at, side) in self.paper.dealt]
        if not had or (hand is None and side in self.paper.seats):
            return self.paper.seats.get(side, ())
        earlier = [at for at in had if hand is None or at <= hand]
        return self.paper.dealt[earlier[-1] if earlier else had[0], side]

    def new_side(self, people, playing=True):
        side = len(self.sides) + 1
        self.sides.append(side)
        self.seat(side, people)
        self.paper.put("playing", side, playing)
        return side

    def seat(self, side, people):
        """Nobody has two seats, and a side that all have got up from is not playing."""
        paper = self.paper
        for other, who in list(paper.seats.items()):
            staying = tuple(person for person in who if person not in people)
            if other != side and not staying:
                refuse_if(other in paper.slip)
                paper.put("playing", other, False)
            paper.put("seats", other, staying)
        paper.seats[side] = tuple(people)

    def stop(self, side):
        """The latest hands stop waiting for a side that has gone."""
        self.paper.put("playing", side, False)
        for hand in reversed(self.hands):
            if hand not in self.paper.voided:
                if side not in self.waiting_for(hand):
                    break
                del self.paper.dealt[hand, side]

    def write(self, hand, scores):
        """The first score in a new hand deals in those who are playing. None rubs a score out."""
        paper = self.paper
        if not self.scores(hand) and (hand >= self.highest or not self.dealt(hand)):
            for side in self.sides:
                paper.put("dealt", (hand, side), side in paper.playing and paper.seats[side])
        for side, carried in self.carried.items():
            if self.highest < hand <= carried.hand:
                self.carried[side] = carried._replace(hand=hand - 1)
        self._put_scores(hand, scores)

    def bring_back(self, hand, scores):
        """A last hand that was undone is still theirs who were dealt it."""
        self.paper.hands_brought_back += 1
        for side in self.dealt(hand):
            if side not in scores and side not in self.paper.playing:
                del self.paper.dealt[hand, side]
        (self._put_scores if self.dealt(hand) else self.write)(hand, scores)

    def _put_scores(self, hand, scores):
        paper = self.paper
        for side, score in scores.items():
            if score and (hand, side) not in paper.dealt:
                refuse_if(not self.people(side) or self.any_dealt(hand, self.people(side)))
                paper.dealt[hand, side] = self.people(side)
            paper.put("scores", (hand, side), score)
        refuse_if(sum(score.called for score in self.scores(hand).values()) > 1)

    def any_dealt(self, hand, people):
        return any(person in who for who in self.dealt(hand).values() for person in people)

    def give(self, side, points, is_start=False):
        refuse_if(not self.people(side))
        self.paper.points[self.moment] = Points(side, self.people(side), points, is_start)

    def undo(self, before, after):
        """Put back what differs between two papers, and leave all that has happened since."""
        differences = before.differences(after)
        parts = {part for part, _ in differences}
        hands = {key[0] for part, key in differences if part in ("dealt", "scores")}
        was_playing = list(self.paper.playing)
        if "scores" in parts and len(hands) == 1 and not self._is_swap(before, after):
            [hand] = hands
            sides = [key[1] for part, key in differences if part == "scores"]
            put = self.bring_back if hand > self.highest else self.write
            put(hand, {side: before.scores.get((hand, side)) for side in sides})
            for side in sides:
                if hand <= self.highest and not _was_expected(before, after, hand, side):
                    del self.paper.dealt[hand, side]
            return
        self.note_swap(*(key[1] for part, key in differences if part == "scores"))
        for part, key in differences:
            self.paper.put(part, key, vars(before)[part].get(key))
        for side in was_playing:
            if side not in self.paper.playing:
                self.stop(side)

    @staticmethod
    def _is_swap(before, after):
        return sorted(before.scores.values()) == sorted(after.scores.values())


def _was_expected(paper, after, hand, side):
    if after.hands_brought_back > paper.hands_brought_back:
        return (hand, side) in paper.dealt
    begun = any(at >= hand for at in (*paper.voided, *(at for at, _ in paper.scores)))
    return (hand, side) in paper.dealt if begun else side in paper.playing
