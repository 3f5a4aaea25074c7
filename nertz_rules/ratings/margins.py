"""A game reduced to what the filter needs: each line-up's average points."""

from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from nertz_rules.hands import Hand
from nertz_rules.ratings.hand_model import FOUNDATION_A_CARD, hand_model
from nertz_rules.ruleset import Rules
from nertz_rules.scoring import net_points

#: Whoever plays one deck, sorted.
Side = tuple[str, ...]
#: By hand and side.
Rows = list[list[float]]


@dataclass(frozen=True, slots=True)
class Lineup:
    """The hands of a game that the same sides played, as if all had been dealt the same pile."""

    sides: tuple[Side, ...]
    hands: int
    #: Each side's net points a hand.
    points: tuple[float, ...]
    #: Each side's foundation cards a hand, where every side has counts.
    foundations: tuple[float, ...] = ()
    #: The sum of squares that is left once each hand's and each side's average is taken out.
    scatter: float = 0.0
    handicapped: bool = False
    #: The average pile that was dealt.
    pile: float | None = None


def lineups(rules: Rules, hands: Iterable[Hand]) -> list[Lineup]:
    """Bonuses are left out: they repeat what the counts say, with more luck in it."""
    card = hand_model(rules, 4, bonuses=False).card
    groups: dict[tuple[tuple[Side, ...], bool], tuple[Rows, Rows, Rows]] = {}
    handicapped = set()
    for hand in hands:
        played = sorted(hand.played, key=lambda entry: sorted(entry.players))
        if len(played) < 2:
            continue
        sides = tuple(tuple(sorted(entry.players)) for entry in played)
        if not all(sides):
            raise ValueError(f"An entry in hand {hand.number} names no players.")
        counted = rules.leftover_points < 0 and all(entry.points is None for entry in played)
        extra = [(entry, (entry.pile or rules.pile) - rules.pile) for entry in played]
        points, foundations, piles = groups.setdefault((sides, counted), ([], [], []))
        piles.append([entry.pile or rules.pile for entry in played])
        points.append([net_points(rules, entry) + card * cards for entry, cards in extra])
        if counted:
            foundations.append([(e.foundation or 0) + FOUNDATION_A_CARD * n for e, n in extra])
        if len({cards for _, cards in extra}) > 1:
            handicapped.add(sides)
    return [
        Lineup(
            sides,
            len(points),
            _averages(points),
            _averages(foundations),
            _scatter(points),
            sides in handicapped,
            round(fmean(_averages(piles)), 1),
        )
        for (sides, _), (points, foundations, piles) in groups.items()
    ]


def _averages(rows: Rows) -> tuple[float, ...]:
    return tuple(sum(column) / len(rows) for column in zip(*rows, strict=True))


def _scatter(rows: Rows) -> float:
    averages, scatter = _averages(rows), 0.0
    for row in rows:
        off = [points - average for points, average in zip(row, averages, strict=True)]
        scatter += sum(each * each for each in off) - sum(off) ** 2 / len(off)
    return scatter
