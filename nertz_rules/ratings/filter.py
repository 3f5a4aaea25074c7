"""A Gaussian filter over the points margins of each hand."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from statistics import fmean

from nertz_rules.hands import Hand
from nertz_rules.ratings.changes import Change
from nertz_rules.ratings.habits import Habits
from nertz_rules.ratings.hand_model import HandModel, hand_model, likely_hands
from nertz_rules.ratings.kalman import Belief, observe
from nertz_rules.ratings.margins import Lineup, Side, lineups
from nertz_rules.ratings.rating import PILE_SHARE, Rating
from nertz_rules.ruleset import Rules

#: The variance of good and bad days, which no number of hands in one game points away.
FORM = 0.5
#: The variance that playing a hand adds, since people learn.
DRIFT_A_HAND = 0.002
#: What partners add to their average before anything is known of them together.
NEW_PARTNERSHIP = Rating(uncertainty=1.5, pile=(0.0, 0.5, 0.5))
#: What sharing a deck is worth against playing alone. It is kept under the empty side.
SHARING: Side = ()
NEW_SHARING = Rating(uncertainty=3.0, pile=(0.0, 1.0, 1.0))
#: A total hides the number of hands, the piles and who sat out, so it weighs this much.
SLIP_WEIGHT = 0.4
#: The share of a gap between two sides that a moving handicap closes each hand.
MOVING_PULL = 0.12


@dataclass(slots=True)
class Ratings:
    """A club's ratings. Give it games in the order of play.

    `known` and `habits` are its whole state, so a copy of them is a checkpoint. `known` is keyed
    by side: one name holds a player's rating, and several what those partners add together.
    A game changes only those who played it.
    """

    known: dict[Side, Rating] = field(default_factory=dict)
    habits: Habits = field(default_factory=Habits)

    def of(self, *players: str, on: date | None = None) -> Rating:
        """The rating of a player, or of partners who share a deck."""
        return self._side(players, on, mixed=False)

    def at_table(self, sides: Sequence[Sequence[str]], on: date | None = None) -> list[Rating]:
        """Each side's rating, with the worth of a partner where others play alone."""
        mixed = _mixed(sides)
        return [self._side(players, on, mixed) for players in sides]

    def ahead(
        self,
        rules: Rules,
        sides: Sequence[Sequence[str]],
        on: date | None = None,
        piles: Sequence[int | None] = (),
    ) -> list[list[float]]:
        """`[a][b]` is the chance that side `a` finishes a game ahead of side `b`."""
        if len(sides) < 2:
            return [[0.5] for _ in sides]
        dealt = [pile or rules.pile for pile in piles or [None] * len(sides)]
        shape = hand_model(rules, len(sides), bonuses=True, pile=fmean(dealt))
        ratings = self.at_table(sides, on)
        paces = [
            shape.slope * rating.strength - shape.card * pile
            for rating, pile in zip(ratings, dealt, strict=True)
        ]
        hands = self.habits.hands(_suggested(rules, [pace / shape.slope for pace in paces]))
        gains = draws = hands = min(hands, rules.max_hands or hands)
        if rules.handicap == "moving":
            kept = 1 - MOVING_PULL
            gains, draws = (1 - kept**hands) / (1 - kept), (1 - kept ** (2 * hands)) / (1 - kept**2)
        luck = shape.luck * self.habits.luck * draws / gains**2
        spreads = [shape.slope**2 * (rating.uncertainty**2 + FORM) + luck for rating in ratings]
        return [
            [
                _short_of_certain(0.5 * math.erfc((theirs - mine) / math.sqrt(2 * (one + other))))
                for theirs, other in zip(paces, spreads, strict=True)
            ]
            for mine, one in zip(paces, spreads, strict=True)
        ]

    def rate(
        self, rules: Rules, hands: Iterable[Hand], on: date | None = None
    ) -> dict[Side, Change]:
        """Learn from a game's complete hands, whose entries name their players.

        Returns the change for each player, as a side of one, and for each partnership.
        """
        return self.rate_lineups(rules, lineups(rules, hands), on)

    def rate_lineups(
        self, rules: Rules, played: Sequence[Lineup], on: date | None = None
    ) -> dict[Side, Change]:
        """`rate`, for a game that has been summed up already. It is not public."""
        if not played:
            return {}
        strengths = [self.of(*side).strength for side in played[0].sides]
        hands = sum(lineup.hands for lineup in played)
        self.habits = self.habits.with_game(hands, _suggested(rules, strengths))
        shapes = (hand_model(rules, len(x.sides), bonuses=False, pile=x.pile) for x in played)
        return self._learn(list(zip(played, shapes, strict=True)), on)

    def rate_totals(
        self, rules: Rules, totals: Mapping[Side, int], on: date | None = None
    ) -> dict[Side, Change]:
        """Learn, more weakly, from a game of which only each side's final total is known."""
        if len(totals) < 2:
            return {}
        sides = tuple(tuple(sorted(side)) for side in totals)
        shape = hand_model(rules, len(sides), bonuses=True)
        hands = _suggested(rules, [self.of(*side).strength for side in sides])
        # A game that ran far past its target was a longer one, not a more one-sided one.
        if rules.target and not rules.max_hands:
            hands *= max(1.0, max(totals.values()) / (1.2 * rules.target))
        points = tuple(total / hands for total in totals.values())
        return self._learn([(Lineup(sides, 0, points), shape)], on, hands * SLIP_WEIGHT)

    def pass_over(self, side: Side, on: date) -> Change:
        """Note a side's game that shows nothing of its strength. It is not public."""
        self.known[side] = replace(self._get(side).on(on), last_played=on)
        return Change(self.of(*side), self.of(*side), 0.0, 0.0)

    def _learn(
        self, played: Sequence[tuple[Lineup, HandModel]], on: date | None, slip_hands: float = 0.0
    ) -> dict[Side, Change]:
        sides = dict.fromkeys(side for lineup, _ in played for side in lineup.sides)
        before = {part: self.of(*part, on=on) for side in sides for part in _credited(side)}
        newcomers = [part for part in before if len(part) == 1 and part not in self.known]
        tallies = {part: _Tally() for part in before}
        for lineup, shape in played:
            hands, count = lineup.hands or slip_hands, len(lineup.sides)
            forecasts = self._update(lineup, shape, hands, on)
            scored, foreseen = sum(lineup.points), sum(forecasts)
            for side, points, forecast in zip(lineup.sides, lineup.points, forecasts, strict=True):
                for part in _credited(side):
                    tally = tallies[part]
                    tally.margin += hands * (count * points - scored) / (count - 1)
                    tally.expected += hands * (count * forecast - foreseen) / (count - 1)
                    tally.hands += hands
                    tally.handicapped |= lineup.handicapped
                    tally.counted |= bool(lineup.foundations)
        if newcomers and not all(rating.provisional for rating in before.values()):
            for part in newcomers:
                self.habits = self.habits.with_newcomer(before[part], self.known[part])
        return {
            part: Change(
                before[part],
                self.of(*part),
                tally.margin / tally.hands,
                tally.expected / tally.hands,
                tally.handicapped,
                tally.counted,
            )
            for part, tally in tallies.items()
        }

    def _update(
        self, lineup: Lineup, shape: HandModel, hands: float, on: date | None
    ) -> list[float]:
        """Learn from one line-up, and return the points that were forecast for each side."""
        mixed, slope = _mixed(lineup.sides), shape.slope
        parts = [_parts(side, mixed) for side in lineup.sides]
        old = {part: self._get(part).on(on) for side in parts for part, _ in side}
        beliefs = {part: Belief.of(rating) for part, rating in old.items()}
        sides = [[(beliefs[part], share) for part, share in side] for side in parts]
        forecasts = [slope * sum(it.strength * share for it, share in side) for side in sides]

        def learn(scores: Sequence[float], reveals: tuple[float, float], luck: float) -> float:
            noise = luck * self.habits.luck / hands + reveals[0] ** 2 * FORM
            return luck * self.habits.luck * observe(sides, scores, reveals, noise)

        if lineup.foundations:
            # The points split into what pace explains and the rest, which is mostly the deal.
            # Both count in full in the long run, but the second takes longer to be believed.
            pace = [shape.pace * cards for cards in lineup.foundations]
            rest = [points - own for points, own in zip(lineup.points, pace, strict=True)]
            misfit = learn(pace, (slope, -slope), shape.pace_luck)
            misfit += learn(rest, (0.0, slope), max(shape.luck - shape.pace_luck, shape.luck / 10))
        else:
            misfit = learn(lineup.points, (slope, 0.0), shape.luck)

        drift = DRIFT_A_HAND * lineup.hands
        for part, it in beliefs.items():
            was, pile_drift = old[part], PILE_SHARE * drift
            self.known[part] = Rating(
                it.strength,
                math.sqrt(it.variance + drift),
                was.hands + lineup.hands,
                was.slips + (not lineup.hands),
                max(on, was.last_played) if on and was.last_played else on or was.last_played,
                (it.pile, it.pile_variance + pile_drift, it.covariance + pile_drift),
            )
        if margins := lineup.hands * (len(sides) - 1):
            luck = (lineup.scatter + misfit) / shape.luck / margins
            self.habits = self.habits.with_luck(luck, margins)
        return forecasts

    def _get(self, part: Side) -> Rating:
        if (rating := self.known.get(part)) is not None:
            return rating
        return self.habits.newcomer if len(part) == 1 else NEW_PARTNERSHIP if part else NEW_SHARING

    def _side(self, players: Sequence[str], on: date | None, mixed: bool) -> Rating:
        side = tuple(sorted(players))
        own = self._get(side)
        if len(side) == 1:
            return own.on(on)
        strength = variance = 0.0
        for part, share in _parts(side, mixed):
            rating = self._get(part).on(on)
            strength += share * rating.strength
            variance += (share * rating.uncertainty) ** 2
        return Rating(strength, math.sqrt(variance), own.hands, own.slips, own.last_played)


@dataclass(slots=True)
class _Tally:
    margin: float = 0.0
    expected: float = 0.0
    hands: float = 0.0
    handicapped: bool = False
    counted: bool = False


def _parts(side: Side, mixed: bool) -> list[tuple[Side, float]]:
    """A side's strength as a weighted sum of what the filter tracks."""
    if len(side) == 1:
        return [(side, 1.0)]
    parts: list[tuple[Side, float]] = [((player,), 1 / len(side)) for player in side]
    return [*parts, (side, 1.0), (SHARING, 1.0)] if mixed else [*parts, (side, 1.0)]


def _credited(side: Side) -> list[Side]:
    return [part for part, _ in _parts(side, mixed=False)]


def _mixed(sides: Sequence[Sequence[str]]) -> bool:
    return len({len(side) == 1 for side in sides}) > 1


def _suggested(rules: Rules, strengths: Sequence[float]) -> float:
    return likely_hands(rules, len(strengths), max(strengths) - sum(strengths) / len(strengths))


def _short_of_certain(chance: float) -> float:
    """People fall ill and leave early more often than a bell curve allows."""
    return 0.001 + 0.998 * chance
