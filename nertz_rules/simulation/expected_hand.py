"""What the model expects of one hand with given piles, against which a real hand is weighed."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nertz_rules.ruleset import Rules
from nertz_rules.simulation.kernel import play
from nertz_rules.simulation.pool import pool_for
from nertz_rules.simulation.strength import speeds_for
from nertz_rules.simulation.table import Table

Floats = NDArray[np.float64]

_TRIAL_SEATS, _NUDGED_SEATS = 8192, 4096
#: The slope is measured with every other side this much stronger, and then this much weaker.
_NUDGE = 4.0
_LEAST_SLOPE = 0.05


class ExpectedHand(NamedTuple):
    means: Floats
    #: The variance of a score about the table's mean, and of that mean.
    apart: float
    together: float
    #: Points on the others, for a point of strength. Small piles end a hand before skill can
    #: show: at piles of four it is a fifth of what it is at thirteen.
    slope: float


def expected_hand(
    rules: Rules, piles: tuple[int, ...], strengths: tuple[float, ...] = ()
) -> ExpectedHand:
    """For sides of these strengths, or else for equal ones."""
    # Seats make no difference, so one trial serves every order of the same sides.
    sides = list(zip(piles, strengths or (0.0,) * len(piles), strict=True))
    in_order = sorted(sides)
    expected = _by_trial(rules, tuple(in_order))
    return expected._replace(means=expected.means[[in_order.index(side) for side in sides]])


@functools.lru_cache(maxsize=4096)
def _by_trial(rules: Rules, sides: tuple[tuple[int, float], ...]) -> ExpectedHand:
    piles = tuple(pile for pile, _ in sides)
    strengths = np.array([strength for _, strength in sides])

    def trial(strengths: Floats, seats: int) -> Floats:
        table = Table.of(rules, len(piles), speeds=speeds_for(strengths).tolist(), piles=piles)
        return play(table, seats // len(piles)).scores.astype(float)

    if set(sides) == {(rules.pile, 0.0)}:
        pool = pool_for(rules, piles)
        scores, slope = pool.scores.astype(float), pool.response.slope
    else:
        nudges = _NUDGE * (-1.0) ** np.arange(len(piles))
        nudges -= nudges.mean()
        change = trial(strengths + nudges, _NUDGED_SEATS) - trial(strengths - nudges, _NUDGED_SEATS)
        slope = float(change.mean(axis=0) @ nudges / (2 * nudges @ nudges))
        scores = trial(strengths, _TRIAL_SEATS)
    alike = np.array([[one == other for other in sides] for one in sides])
    means = alike @ scores.mean(axis=0) / alike.sum(axis=1)
    return ExpectedHand(
        means,
        apart=max(float((scores - means).var(axis=1, ddof=1).mean()), 1.0),
        together=max(float(scores.mean(axis=1).var()), 0.25),
        slope=max(slope, _LEAST_SLOPE),
    )
