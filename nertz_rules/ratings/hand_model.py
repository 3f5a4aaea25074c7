"""How the rule set and the table's size shape a hand.

The constants are smooth fits to simulated hands at 2 to 12 sides with piles of 3 to 24. Each count
is fitted apart, so that any point values can be put on them.
"""

import functools
import math
from dataclasses import dataclass
from statistics import NormalDist

from nertz_rules.ruleset import Rules

#: The length assumed of a game that nothing ends, until the club's own games show better.
OPEN_ENDED_HANDS = 8
LONGEST_HANDS = 40
#: The foundation cards that one card less in the pile gains.
FOUNDATION_A_CARD = 0.08


@dataclass(frozen=True, slots=True)
class HandModel:
    """One side's points in one hand."""

    mean: float
    #: What one point of strength gains on the others.
    slope: float
    #: The variance of the side's own luck, leaving out what the whole table shares.
    luck: float
    #: What one card less in the pile gains on the others.
    card: float
    #: The points that go with one foundation card where pace alone is the cause, and their luck.
    pace: float
    pace_luck: float


@functools.lru_cache(maxsize=512)
def hand_model(rules: Rules, sides: int, *, bonuses: bool, pile: float | None = None) -> HandModel:
    """`pile` is the table's average under a handicap. Small piles let less skill show."""
    crowd, length = 4 / sides, (pile or rules.pile) / 13
    played, left = rules.foundation_points, rules.leftover_points
    call = rules.caller_bonus if bonuses else 0
    # Kings are too rare to model apart: about one foundation card in a hundred is one.
    per_card = played + (rules.king_bonus / 100 if bonuses else 0)

    race = length**1.35 if length < 1 else math.sqrt(length)
    if sides == 2 and rules.work_piles_for(sides) < 5:
        # Two such sides are often stuck unless their piles are small, and speed is no help then.
        race = min(1.25 * race, 0.68)
    pace = per_card - 0.43 * left
    slope = race * 0.54 * pace + call * 0.026 * min(crowd, 1) ** 0.3

    foundation_luck = 3.12 * crowd**0.36 * length**0.72
    a = per_card * foundation_luck
    b = left * 3.63 * crowd**0.25 * length**0.68
    c = call / math.sqrt(sides)
    luck = a * a + b * b + c * c + 2 * (-0.45 * a * b + 0.33 * a * c - 0.75 * b * c)

    mean = (
        per_card * 15.2 * crowd**0.35 * min(length, 1.5) ** 1.35
        + left * (5.5 - 5.0 / sides) * length**0.7
        + call / sides
    )
    card = FOUNDATION_A_CARD * played - left + 0.07 * call
    return HandModel(mean, slope, luck, card, pace, (pace * foundation_luck) ** 2)


def likely_hands(rules: Rules, sides: int, lead: float = 0.0) -> float:
    """About how long a game lasts, where the best side is `lead` stronger than the average."""
    shape = hand_model(rules, sides, bonuses=True)
    gain = shape.slope * lead
    # The luckiest of the sides is about this far ahead after one hand, and √hands times later.
    spurt = math.sqrt(shape.luck) * NormalDist().inv_cdf(sides / (sides + 1))

    def hands_to(points: int, pace: float, luck: float) -> float:
        root = luck * luck + 4 * pace * points
        return (2 * points / (luck + math.sqrt(root))) ** 2 if root > 0 else LONGEST_HANDS

    ends: list[float] = []
    if rules.target:
        ends.append(hands_to(rules.target, shape.mean + gain, spurt) + 0.5)
    if rules.floor:
        ends.append(hands_to(-rules.floor, gain - shape.mean, spurt) + 0.5)
    if rules.lead_to_win:
        ends.append(hands_to(rules.lead_to_win, gain / 2, math.sqrt(shape.luck)) + 0.5)
    if rules.hands_to_win:
        ends.append(1 + (rules.hands_to_win - 1) * (1 + sides) / 2)
    hands = min(*ends, LONGEST_HANDS) if ends else rules.max_hands or OPEN_ENDED_HANDS
    return max(1.0, min(hands, rules.max_hands or hands))
