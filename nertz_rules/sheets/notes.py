"""What an export says of a game besides its scores, as rows whose reason is in square brackets.

They are read as adjustments. Only a carried total and the rest of a slip have points.
"""

import dataclasses
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from nertz_rules.hands import Adjustment

BY_PLAYER = "[totals by player]"
BY_SIDE = "[totals by side]"
HAD_LEFT = "[had left]"
NO_HANDS = "[played no hand]"
UNFINISHED = "[unfinished]"
NOT_RATED = "[not rated]"
PLAYOFF = "[playoff]"
#: What a side's final total on a slip adds to the hands that were entered before it.
REST_OF_SLIP = "[rest of the final total]"

_OF_THE_GAME = (UNFINISHED, NOT_RATED, PLAYOFF)
_CARRIED = re.compile(r"\[carried from side ([1-9][0-9]?)\]")
_CALLS = re.compile(r"\[calls ([+-][0-9]{1,3})\]")


def carried_from(side: int) -> str:
    return f"[carried from side {side}]"


def more_calls(calls: int) -> str:
    return f"[calls {calls:+}]"


def is_note(reason: str) -> bool:
    fixed = reason in (BY_PLAYER, BY_SIDE, HAD_LEFT, NO_HANDS, REST_OF_SLIP, *_OF_THE_GAME)
    return fixed or bool(_CARRIED.fullmatch(reason) or _CALLS.fullmatch(reason))


def as_typed(reason: str) -> str:
    """A reason that someone typed, changed if it would be taken for a note."""
    return f"({reason[1:-1]})" if is_note(reason) else reason


@dataclass(slots=True)
class Notes:
    """A game's adjustments, sorted by what they say."""

    #: Points and calls that were given or taken.
    given: list[Adjustment] = field(default_factory=list)
    #: By side, the side that it split from, and the row that says so.
    carried: dict[int, tuple[int, Adjustment]] = field(default_factory=dict)
    #: Whoever was placed below those who stayed to the end.
    left: list[Adjustment] = field(default_factory=list)
    #: None where the file does not say.
    by_player: bool | None = None
    #: Any of `UNFINISHED`, `NOT_RATED` and `PLAYOFF`.
    of_the_game: set[str] = field(default_factory=set)


def read_notes(adjustments: Iterable[Adjustment]) -> Notes:
    """A row that cannot be the note that it looks like keeps its points."""
    notes = Notes()
    for row in adjustments:
        split, calls = _CARRIED.fullmatch(row.reason), _CALLS.fullmatch(row.reason)
        if split and int(split[1]) < row.side and row.side not in notes.carried:
            notes.carried[row.side] = int(split[1]), row
        elif row.points or row.calls:
            notes.given.append(row)
        elif calls and int(calls[1]):
            notes.given.append(dataclasses.replace(row, reason="", calls=int(calls[1])))
        elif row.reason == HAD_LEFT:
            notes.left.append(row)
        elif row.reason in (BY_PLAYER, BY_SIDE):
            notes.by_player = row.reason == BY_PLAYER
        elif row.reason in _OF_THE_GAME:
            notes.of_the_game.add(row.reason)
    return notes
