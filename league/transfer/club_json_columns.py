"""The shapes of a club's JSON columns, which a file must keep to since no database checks them."""

from collections.abc import Callable, Mapping
from datetime import time
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from league.core import limits
from league.core.pictures import check_small_png
from league.games.models import Adjustment, Game, Revision
from league.stored_rules import load_rules
from nertz_rules.fixtures.schedule import LARGEST_TABLE, MOST_LEGS
from nertz_rules.game import Hold
from nertz_rules.tournament import Plan

Reader = Callable[[Any], object]

_Count = Annotated[int, Field(ge=0, lt=2**15)]
_Points = Annotated[int, Field(ge=-limits.MAX_POINTS, le=limits.MAX_POINTS)]
_HandNumber = Annotated[int, Field(ge=0, le=limits.MAX_HAND_NUMBER + 1)]
_SideKey = Annotated[str, Field(pattern=r"^[1-9][0-9]{0,3}$")]
_Fraction = Annotated[str, Field(pattern=r"^[0-9]{1,99}(/[1-9][0-9]{0,99})?$")]


class _Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class _Entry(_Shape):
    foundation: _Count | None
    left: _Count | None
    points: _Points | None
    kings: _Count
    called: bool
    sat_out: bool
    pile: _Count | None


class _SentEntry(_Shape):
    """What a phone sent is kept even where it could not be scored, so nothing is bounded."""

    side: int
    foundation: int | None
    left: int | None
    points: int | None
    kings: int
    called: bool
    sat_out: bool
    pile: int | None
    based_on: str | None


class _Sent(_Shape):
    entries: list[_SentEntry]
    centre_total: int | None


class _Warning(_Shape):
    code: str
    side: int | None
    message: str


class _Voided(_Shape):
    voided: bool


class _Adjustment(_Shape):
    key: str = Field(max_length=limits.MAX_KEY_LENGTH)
    side: _Count
    points: _Points
    reason: str = Field(max_length=120)
    after_hand: _HandNumber
    kind: Literal[*Adjustment.Kind.values] = "points"  # type: ignore[valid-type]
    #: None stands for someone who has been deleted since.
    players: list[int | None] = []
    calls: _Points = 0


class _Ending(_Shape):
    ending: Literal[*Game.Ending.values]  # type: ignore[valid-type]
    last_hand: _HandNumber | None
    conceded: list[_Count] = []


class _NoteFacts(BaseModel):
    """Those that are read back, and not just put into a sentence."""

    entrant: int = 0
    players: list[int | None] = []
    rounds_over: int = 0


def _shaped(shape: Any) -> Reader:
    adapter = TypeAdapter(shape)
    return lambda value: adapter.validate_python(value, strict=True)


def _between(least: int, most: int) -> Reader:
    return _shaped(Annotated[int, Field(ge=least, le=most)])


def _on_a_clock(value: time) -> None:
    if value.tzinfo or value.second or value.microsecond:
        raise ValueError


# Far below the column's limit, since every write adds one.
_version = _between(0, 2**53)

#: By table and field, what raises on a value that the pages could not read.
READERS: Mapping[str, Reader] = {
    "club.settings": load_rules,
    "club.time_zone": ZoneInfo,
    "club.version": _version,
    "date.time": _on_a_clock,
    "date.first_time": _on_a_clock,
    "date.sequence": _between(0, 2**30),
    "date.series": _between(1, 2**30),
    "picture.png": check_small_png,
    "game.settings": load_rules,
    "game.version": _version,
    "game.conceded": _shaped(list[_Count]),
    "side.carried_keys": _shaped(list[str]),
    "revision.facts": _shaped(dict[str, Any]),
    "adjustment.given_to": _shaped(dict[Literal["players"], list[int | None]]),
    "submission.content": _shaped(_Sent),
    "submission.agreed": _shaped(dict[_SideKey, str]),
    "submission.warnings": _shaped(list[_Warning]),
    "submission.held_for": lambda reason: reason == "" or Hold(reason),
    "season.divisions": _between(1, limits.MAX_DIVISIONS),
    "season.carry_over": _between(0, 100),
    "finalline.points": _shaped(_Fraction),
    "awardwinner.figure": _shaped(_Fraction),
    "teamlist.last_number": _between(0, 10**9),
    "finalline.carried": _shaped(_Fraction),
    "finalline.nights": _shaped(list[_Fraction]),
    "roundrobin.table_size": _between(2, LARGEST_TABLE),
    "roundrobin.legs": _between(1, MOST_LEGS),
    "fixtureevent.totals": _shaped(list[int]),
    "nightround.basis": _shaped(dict[str, list[int]]),
    "tournament.stages": lambda stages: stages == [] or Plan.read(stages),
    "tournamentnote.facts": _shaped(_NoteFacts),
    "tournamenttable.ruled_over": _shaped(list[list[int]] | None),
    "tournamentround.ruled_on": _shaped(list[int]),
}

_entries = _shaped(dict[_SideKey, _Entry | None])
_adjustment = _shaped(_Adjustment)
_totals = _shaped(dict[_SideKey, Annotated[list[_Points], Field(min_length=2, max_length=2)]])
_STATES: Mapping[str, Reader] = {
    Revision.Kind.ENTRIES: _entries,
    Revision.Kind.VOID: _shaped(_Voided),
    Revision.Kind.RULES: load_rules,
    Revision.Kind.ENDING: _shaped(_Ending),
    Revision.Kind.TOTALS: _totals,
}


def sides_in_revision(kind: str, hand: int | None, before: Any, after: Any) -> set[int]:
    """The sides that a revision names. It raises where the history could not tell or undo it."""
    if reader := _STATES.get(kind):
        reader(before)
        reader(after)
    if hand is None and kind in (Revision.Kind.ENTRIES, Revision.Kind.VOID):
        raise ValueError
    match kind:
        case Revision.Kind.ENTRIES if not before.keys() <= after.keys():
            raise ValueError
        case Revision.Kind.ENTRIES | Revision.Kind.TOTALS:
            return {int(side) for side in (*before, *after)}
        case Revision.Kind.ADJUSTMENT:
            [row] = filter(None, (before, after))
            _adjustment(row)
            return {row["side"]}
    return set()
