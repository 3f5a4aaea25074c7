"""Everything that can be done to a game, each as a plain value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from nertz_rules.game.events import Event
from nertz_rules.game.state import AdjustmentKind, Players
from nertz_rules.hands import Entry
from nertz_rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class Stamp:
    """All that a change needs from the world, so that applying it reads no clock and no dice."""

    at: datetime
    #: The game's version once the change is made.
    version: int
    #: Unique to this change. It marks what the change writes.
    key: str


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Sent:
    """Entries for one hand, as a phone, a form or a program sends them."""

    key: str
    hand: int
    entries: tuple[Entry, ...]
    #: By side, the revision that an entry corrects.
    based_on: Mapping[int, str] = field(default_factory=dict)
    #: The game's version as the sender last saw it.
    seen: int | None = None
    centre_total: int | None = None
    #: By side, the revision that `based_on` only agreed with, and so stands for.
    stands_for: Mapping[int, str] = field(default_factory=dict)
    #: Whether it corrects a submission that is held, and so has to go wherever that one does.
    corrects_held: bool = False


@dataclass(frozen=True, slots=True)
class Void:
    """Strike a hand out, or restore it. It keeps its number."""

    hand: int
    voided: bool = True


@dataclass(frozen=True, slots=True)
class Adjust:
    """Give or take points, or calls. The same `key` again changes nothing."""

    key: str
    side: int
    points: int
    reason: str
    calls: int = 0
    kind: AdjustmentKind = "points"


@dataclass(frozen=True, slots=True)
class Join:
    """Seat a side from the next hand. People who were a side before come back to its total."""

    people: tuple[Person, ...]
    starting_total: int = 0


@dataclass(frozen=True, slots=True)
class Leave:
    """A side stops playing. It keeps its total, and gets no score while it is out."""

    side: int


@dataclass(frozen=True, slots=True)
class ComeBack:
    side: int


@dataclass(frozen=True, slots=True)
class Reseat:
    """Give a side and its total to these people: a new partner, a substitute or a re-formed pair.

    That holds from the next hand, or `from_start` where the wrong people were written down.
    """

    side: int
    people: tuple[Person, ...]
    from_start: bool = False


@dataclass(frozen=True, slots=True)
class Split:
    """Give each partner a side. The keeper carries the total on; with no keeper, they all do."""

    side: int
    keeper: int | None = None
    #: Who goes on dealing the side's pile. It must be said where that is not the usual one.
    pile_keepers: Players | None = None


@dataclass(frozen=True, slots=True)
class SwapSeats:
    """Two sides change places at the table, taking their totals with them."""

    one: int
    other: int


@dataclass(frozen=True, slots=True)
class SwapScores:
    """Two sides had each other's scores. Those move; piles, decks and adjustments stay."""

    one: int
    other: int


@dataclass(frozen=True, slots=True)
class SetPile:
    """Deal a side this pile from its next entry on. A game with no handicap gets a fixed one."""

    side: int
    pile: int


@dataclass(frozen=True, slots=True)
class SetDeck:
    side: int
    deck: str


@dataclass(frozen=True, slots=True)
class KeepTotals:
    by_player: bool


@dataclass(frozen=True, slots=True)
class Expect:
    """Changes nothing, and is refused if a side's players have changed since version `seen`."""

    side: int
    seen: int


@dataclass(frozen=True, slots=True)
class SetRules:
    """Rescore the whole game. The piles that were dealt stay as recorded."""

    rules: Rules


@dataclass(frozen=True, slots=True)
class End:
    """End the game as it stands. With `concede`, those who have left are placed below the rest."""

    concede: bool = False


@dataclass(frozen=True, slots=True)
class LastHand:
    """End the game once a hand is complete: by default, the one being played or entered."""

    hand: int | None = None


@dataclass(frozen=True, slots=True)
class PlayOn:
    """Take back an ending by hand; where the rules ended the game, play until told to stop."""


@dataclass(frozen=True, slots=True)
class Slip:
    """Finish a game from its totals on paper, by side. No totals goes back to its hands."""

    totals: Mapping[int, int]
    calls: Mapping[int, int] = field(default_factory=dict)
    #: How many hands may have been played after the end, to break a tie.
    extra_hands: int = 0


@dataclass(frozen=True, slots=True)
class Undo:
    """Put back what an event changed. That is an event too, so it can be undone in turn."""

    event: Event


TableChange = (
    Join
    | Leave
    | ComeBack
    | Reseat
    | Split
    | SwapSeats
    | SwapScores
    | SetPile
    | SetDeck
    | KeepTotals
)
Ruling = SetRules | End | LastHand | PlayOn | Slip
Change = Sent | Void | Adjust | TableChange | Expect | Ruling | Undo
