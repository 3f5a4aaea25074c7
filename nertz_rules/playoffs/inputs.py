"""What a forecast is told, besides the tournament itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from nertz_rules.presets import STANDARD
from nertz_rules.ratings.rating import SPREAD
from nertz_rules.ruleset import Rules


class Strength(NamedTuple):
    """In points a hand, with its standard deviation. The default is someone never seen."""

    mean: float = 0.0
    uncertainty: float = SPREAD


@dataclass(frozen=True, slots=True)
class UnderWay:
    """A game that has begun. Totals and calls are by side, in the table's order."""

    totals: tuple[int, ...]
    calls: tuple[int, ...]
    hands: int
    #: Where the table or the clock has set a last hand. It is 0 for a game that was ended.
    hands_left: int | None = None
    #: Under a handicap, the pile that each side deals next.
    piles: tuple[int, ...] = ()
    #: By side, the cards that it has dealt above the usual pile, over all the hands so far.
    extra_cards: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Contender:
    """One line of a season's table."""

    #: The placing points of each night that is over, and of each finished game tonight.
    nights: tuple[float, ...] = ()
    tonight: tuple[float, ...] = ()
    carried: float = 0.0
    wins: int = 0
    division: int = 1
    #: The chance of coming to any one night.
    attendance: float = 1.0
    #: A guest or a retired player, who takes none of the places that go up and down.
    passed_over: bool = False
    #: In a season of fixtures, whose `nights` are the points of each fixture.
    margin: int = 0
    withdrawn: bool = False
    #: On how many nights gone by they left a game unfinished, which could yet earn points.
    unsettled_nights: int = 0


@dataclass(frozen=True, slots=True)
class GameSoFar:
    """A game that has begun, and who plays it. A side of outsiders lists nobody."""

    rules: Rules
    sides: tuple[tuple[int, ...], ...]
    so_far: UnderWay


@dataclass(frozen=True, slots=True)
class FixtureToPlay:
    """Two or more contenders who have yet to finish a fixture."""

    entrants: tuple[int, ...]
    #: How many more were drawn at this table, and gave a walkover.
    absent: int = 0
    #: Where someone stands in: for each side, the key of the strength that it plays with.
    played_by: tuple[int, ...] = ()
    under_way: GameSoFar | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class SeasonSoFar:
    """A season's table, and how the rest of it is expected to be played."""

    contenders: Mapping[int, Contender]
    nights_left: int = 0
    #: In a season of fixtures, those that remain. They are played in place of any nights.
    fixtures: tuple[FixtureToPlay, ...] | None = None
    #: The most nights there could still be, for proofs. None means exactly `nights_left`.
    most_nights_left: int | None = None
    best_nights: int | None = None
    rules: Rules = STANDARD
    table_size: int = 4
    games_a_night: int = 1
    under_way: tuple[GameSoFar, ...] = ()
    #: The place to finish within, besides first.
    top: int = 4
    divisions: int = 1
    #: How many go up, and down, between two divisions.
    moves: int = 0
    #: Under a handicap, the pile that a contender or a stand-in carries into their next game.
    piles: Mapping[int, int] = field(default_factory=dict)
    #: Where nights start everyone level, a pile lasts for one game.
    carry_piles: bool = True
