"""A stored game in memory: its state, its row, and the result that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import nertz_rules as nertz
from league.core.avatars import colours_at_table
from league.games.models import Game
from nertz_rules.game import Credit, GameState, Result, ResultLine, columns, credits_of, result_of
from nertz_rules.game.columns import adjustments_by_side

#: What a game's row and its state both hold, under the same name.
GAME_FIELDS = (
    "ending",
    "last_hand",
    "finished",
    "reopened_by",
    "totals_by_player",
    "totals_only",
    "decks_from",
)


@dataclass(frozen=True, kw_only=True)
class Sheet(GameState):
    game: Game
    #: By number, the id of each hand's row.
    hand_ids: Mapping[int, int] = field(default_factory=dict)

    @cached_property
    def result(self) -> Result:
        return result_of(self)

    @cached_property
    def colours(self) -> dict[int, str]:
        """The CSS class of each side's colour."""
        return colours_at_table({side: self.players_of(side) for side in self.sides})

    @property
    def outcome(self) -> nertz.Outcome:
        return self.result.outcome

    @property
    def lines(self) -> tuple[ResultLine, ...]:
        """The standings, best first."""
        return self.result.lines

    @property
    def credits(self) -> list[Credit]:
        return credits_of(self.lines)

    @property
    def known_sides(self) -> list[int]:
        """In seat order, without any that was given up before it played."""
        return [side for side in self.sides if self.is_known(side)]

    def scored_hands(self) -> list[nertz.Hand]:
        """The hands that count, with an entry for each line of the standings, under its key."""
        return columns.scored_hands(self, self.result.columns)

    def scored_adjustments(self) -> list[nertz.Adjustment]:
        return columns.scored_adjustments(self.result.columns)

    def carried_totals(self) -> dict[int, int]:
        """By side, the points that it has from the pair that it split from."""
        paid_by = {each.key: side for side, each in adjustments_by_side(self)}
        return {
            side: sum(nertz.score(self.rules, e) for e in column.entries.values() if e.side != side)
            + sum(each.points for each in column.adjustments if paid_by[each.key] != side)
            for side, column in self.result.columns.items()
            if not self.by_player and self.sides[side].carried_from
        }


def new_sheet(game: Game, **parts: Any) -> Sheet:
    """A game's row with its sides, seats, names, hands and adjustments."""
    own = {name: getattr(game, name) for name in GAME_FIELDS}
    conceded = None if game.conceded is None else tuple(game.conceded)
    return Sheet(game=game, rules=game.rules, conceded=conceded, locked=game.locked, **own, **parts)
