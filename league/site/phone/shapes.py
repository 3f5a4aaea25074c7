"""The changes that a phone makes alone, as it sends them and as it saves them in a file.

A phone or a file may hold these across an upgrade, so they only ever gain fields with defaults.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from league import ids
from league.core import limits
from league.games.schemas import EntryIn
from nertz_rules.ruleset import MAX_SIDES, Setting

Key = Annotated[str, Field(min_length=1, max_length=limits.MAX_KEY_LENGTH, pattern=r"^[ -~]*$")]
GameId = Annotated[str, Field(pattern=rf"^[{ids.SLUG_LETTERS}]{{{ids.SLUG_LENGTH}}}$")]
SideNumber = Annotated[int, Field(ge=1, le=limits.MAX_SIDES_EVER)]
HandNumber = Annotated[int, Field(ge=1, le=limits.MAX_HAND_NUMBER)]
Points = Annotated[int, Field(ge=-limits.MAX_POINTS, le=limits.MAX_POINTS)]
Settings = Annotated[dict[str, Setting], Field(max_length=limits.MAX_SETTINGS)]

_YEAR_3000 = 32_503_680_000_000


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Person(Shape):
    name: str
    #: Where the phone knew them already. It holds though they have been renamed since.
    id: int | None = None


People = Annotated[list[Person], Field(min_length=1, max_length=limits.MAX_PLAYERS_A_SIDE)]


class WithPeople(Shape):
    #: The mark of the server that gave the people their ids.
    server: str = Field("", max_length=64)


class ForSide(Shape):
    side: SideNumber
    #: The game's version as the phone last saw it.
    seen: int | None = None


class AboutTheEnd(Shape):
    #: The last hand on the phone's sheet then.
    after_hand: int | None = None


class Start(WithPeople):
    kind: Literal["start"]
    rules: Settings
    sides: list[People] = Field(max_length=MAX_SIDES)
    piles: list[int | None] = Field([], max_length=MAX_SIDES)
    decks: list[Annotated[str, Field(pattern=r"^[a-z]{0,12}$")]] = Field([], max_length=MAX_SIDES)
    by_player: bool = False
    rematch_of: GameId | None = None
    time_zone: str = Field("UTC", max_length=64)


class Hand(Shape):
    kind: Literal["hand"]
    hand: HandNumber
    entries: list[EntryIn] = Field(max_length=limits.MAX_SIDES_EVER)
    seen: int | None = None


class Void(Shape):
    kind: Literal["void"]
    hand: HandNumber
    voided: bool


class Adjust(ForSide):
    kind: Literal["adjust"]
    points: Points
    reason: str


class Join(WithPeople):
    kind: Literal["join"]
    people: People
    starting_total: Points = 0


class Rest(ForSide):
    kind: Literal["leave", "come_back"]


class Pile(ForSide):
    kind: Literal["pile"]
    pile: int


class HouseRules(Shape):
    kind: Literal["rules"]
    #: Only those that were changed.
    rules: Settings


class End(AboutTheEnd):
    kind: Literal["end"]
    concede: bool = False


class LastHand(Shape):
    kind: Literal["last_hand"]
    hand: HandNumber


class PlayOn(AboutTheEnd):
    kind: Literal["play_on"]


Ruling = Void | Adjust | Join | Rest | Pile | HouseRules | End | LastHand | PlayOn


class Made(Shape):
    """One change to one game."""

    key: Key
    game: GameId
    #: When it was made, in milliseconds, by the phone's clock.
    at: int = Field(ge=0, le=_YEAR_3000)
    #: By the key of each joining that the phone had made, the number that it gave the side.
    joined: dict[Key, SideNumber] = Field({}, max_length=limits.MAX_HANDS)
    change: Start | Hand | Ruling = Field(discriminator="kind")


class Posted(Made):
    seconds_ago: int = Field(ge=0)
    #: A secret, from which a browser with no cookie gets the same one however often it asks.
    seed: str | None = Field(None, min_length=32, max_length=128, pattern=r"^[0-9a-f]*$")


class SavedGames(Shape):
    format: Literal["nertz-league-phone"]
    version: Literal[1]
    changes: list[Made] = Field(max_length=limits.MAX_PHONE_FILE_CHANGES, fail_fast=True)
