"""What the hands so far say about a table: who is stronger, and how far it is from the model.

Three things are learnt. Each side has a strength. The whole table has a level, the points a hand
that it scores above simple players, and a luck, how widely its scores vary beside theirs. How far
apart strangers are, and how far real tables stray, is itself unsure, so a few answers to each are
weighed by how well they explain the hands.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nertz_rules.hands import Hand
from nertz_rules.ruleset import MAX_SIDES, MIN_SIDES, Rules
from nertz_rules.scoring import score
from nertz_rules.simulation.expected_hand import Floats, expected_hand
from nertz_rules.simulation.strength import WIDEST_GAP
from nertz_rules.simulation.style import UNKNOWN, Style

#: By side: a strength and its standard deviation.
Priors = Mapping[int, tuple[float, float]]

# Each maps an answer to the weight that it has before any hand is played. The first two are
# fitted by benchmarks/odds_fit.py.
SPREADS = {2.0: 0.39, 4.0: 0.27, 8.0: 0.34}
LUCKS = {0.6: 0.02, 0.8: 0.11, 1.0: 0.81, 1.25: 0.02, 1.6: 0.02, 2.2: 0.02}
#: As a share of the spread of one side's score, about 10 points under standard rules.
LEVEL_SPREADS = {0.1: 0.25, 0.45: 0.55, 1.5: 0.2}
REMEMBERED_HANDS = 100


@dataclass(frozen=True, slots=True, eq=False)
class Beliefs:
    """A mixture of normal distributions over the strengths of `sides`."""

    sides: tuple[int, ...]
    weights: Floats
    lucks: Floats
    means: Floats
    covariances: Floats
    #: The table's mean score above the model, and that mean's precision at a luck of 1.
    level_seen: float
    level_precision: float
    score_spread: float
    #: The level that was expected before any hand.
    usual_level: float

    @property
    def strengths(self) -> dict[int, float]:
        return dict(zip(self.sides, (self.weights @ self.means).tolist(), strict=True))

    def draw(
        self, playing: Sequence[int], drag: float, runs: int, random: np.random.Generator
    ) -> tuple[Floats, Floats, Floats]:
        """For each run: the strengths of those playing, the level and the luck."""
        seats = [self.sides.index(side) for side in playing]
        counts = random.multinomial(runs, self.weights)
        roots = np.linalg.cholesky(self.covariances[:, seats][:, :, seats])
        strengths = np.concatenate(
            [
                mean[seats] + random.standard_normal((count, len(seats))) @ root.T
                for mean, root, count in zip(self.means, roots, counts, strict=True)
            ]
        ).clip(-100, 100)
        lucks = self.lucks.repeat(counts)

        # Uneven tables score less, and the pool allows for that, so it is no part of the level.
        narrowing = WIDEST_GAP / np.maximum(np.ptp(strengths, axis=1), WIDEST_GAP)
        seen = self.level_seen - self.usual_level + drag * strengths.var(axis=1) * narrowing**2
        precision = self.level_precision / lucks**2
        priors = (np.array(list(LEVEL_SPREADS))[:, None] * self.score_spread) ** 2
        widening = 1 + priors * precision
        fits = np.log(list(LEVEL_SPREADS.values()))[:, None] - np.log(widening) / 2
        fits -= seen**2 * precision / widening / 2
        chosen = priors[(fits + random.gumbel(size=fits.shape)).argmax(axis=0), 0]
        variance = chosen / (1 + chosen * precision)
        levels = random.normal(self.usual_level + seen * precision * variance, np.sqrt(variance))
        return strengths, levels, lucks


def learn(
    rules: Rules,
    hands: Sequence[Hand],
    piles: Mapping[int, int],
    priors: Priors,
    around: Mapping[int, float] | None = None,
    style: Style = UNKNOWN,
) -> Beliefs:
    """Weigh complete `hands`. `piles` are those of the next hand, by side.

    Points are taken to be in step with strength. That is truest near `around`, or else near equal.
    """
    hands = [h for h in hands[-REMEMBERED_HANDS:] if MIN_SIDES <= len(h.played) <= MAX_SIDES]
    sides = tuple(sorted({*piles, *(entry.side for hand in hands for entry in hand.played)}))
    coming = tuple(piles.values())
    # Sums over the hands, at a luck of 1: precision, its product with the mean, and the residue.
    precision, pulls = np.zeros((len(sides), len(sides))), np.zeros(len(sides))
    squares = freedom = level_sum = level_precision = 0.0
    for hand in hands:
        played = sorted(hand.played, key=lambda entry: entry.side)
        seats = [sides.index(entry.side) for entry in played]
        dealt = tuple(entry.pile or rules.pile for entry in played)
        near = tuple(around[entry.side] for entry in played) if around else ()
        model = expected_hand(rules, dealt, near)
        slope = model.slope
        above = np.array([score(rules, entry) for entry in played]) - model.means
        level_sum += above.mean() / model.together
        level_precision += 1 / model.together
        centring = np.eye(len(seats)) - 1 / len(seats)
        leads = centring @ (above + slope * np.array(near or 0.0))
        precision[np.ix_(seats, seats)] += centring * slope**2 / model.apart
        pulls[seats] += leads * slope / model.apart
        squares += leads @ leads / model.apart
        freedom += len(seats) - 1

    first_piles = {e.side: e.pile or rules.pile for h in reversed(hands) for e in h.played}
    guesses = _from_handicap(rules, {side: first_piles.get(side, piles[side]) for side in piles})
    start = np.array([priors[s][0] if s in priors else guesses.get(s, 0.0) for s in sides])
    spreads, lucks = np.array(list(itertools.product(SPREADS, LUCKS))).T
    known = np.array([max(priors[s][1], 0.01) if s in priors else 0.0 for s in sides])
    variances = np.where(known > 0, known**2, spreads[:, None] ** 2 + (start / 2) ** 2)

    lucks = lucks * style.luck
    noise = lucks**2
    inverses = precision / noise[:, None, None] + np.eye(len(sides)) / variances[:, None]
    covariances = np.linalg.inv(inverses)
    surprises = (pulls - precision @ start) / noise[:, None]
    moves = np.einsum("kij,kj->ki", covariances, surprises)
    misfit = (squares - 2 * pulls @ start + start @ precision @ start) / noise
    misfit += np.linalg.slogdet(inverses)[1] + np.log(variances).sum(axis=1)
    misfit += freedom * np.log(noise) - (moves * surprises).sum(axis=1)
    weights = np.outer(list(SPREADS.values()), list(LUCKS.values())).ravel()
    weights *= np.exp((misfit.min() - misfit) / 2)
    return Beliefs(
        sides,
        weights / weights.sum(),
        lucks,
        start + moves,
        covariances,
        level_seen=level_sum / level_precision if hands else 0.0,
        level_precision=level_precision,
        score_spread=expected_hand(rules, coming).apart ** 0.5,
        usual_level=style.level,
    )


def _from_handicap(rules: Rules, piles: Mapping[int, int]) -> dict[int, float]:
    """A stranger who is dealt a small pile was given it for a reason: it is about fair."""
    dealt = tuple(piles.values())
    if len(set(dealt)) == 1:
        return {}
    means = expected_hand(rules, dealt).means
    guesses = (np.median(means) - means) / expected_hand(rules, (rules.pile,) * len(dealt)).slope
    return dict(zip(piles, guesses.clip(-WIDEST_GAP, WIDEST_GAP).tolist(), strict=True))
