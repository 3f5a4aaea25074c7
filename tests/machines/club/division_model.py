"""Places, promotion and relegation as the manual describes them. Nothing here is the product's."""

from dataclasses import dataclass
from typing import NamedTuple


class Standing(NamedTuple):
    division: int
    #: Points and then the tie-breaks. More is better.
    merit: tuple
    games: int
    #: Guests, and those who have retired or withdrawn, do not.
    can_move: bool


@dataclass
class Divisions:
    standings: dict[frozenset, Standing]
    lowest: int
    moves: int

    def rivals(self, entrant):
        """Their division, with themselves in it."""
        division = self.standings[entrant].division
        return [each for each in self.standings.values() if each.division == division]

    def place(self, entrant):
        return 1 + sum(each.merit > self.standings[entrant].merit for each in self.rivals(entrant))

    def next_division(self, entrant):
        own = self.standings[entrant]
        movers = [each for each in self.rivals(entrant) if each.can_move]
        ahead = sum(each.merit > own.merit for each in movers)
        moving = min(self.moves, len(movers) // 2)
        if len(movers) == 1 and own.division > 1:
            moving = min(self.moves, 1)
        if own.can_move and own.division > 1 and own.games and ahead < moving:
            return own.division - 1
        if own.can_move and own.division < self.lowest and len(movers) - ahead <= moving:
            return own.division + 1
        return own.division

    def has_reached(self, player, goal, size):
        """A goal of the forecasts, for the entrant that has this player."""
        entrant = next((each for each in self.standings if player in each), None)
        if entrant is None:
            return goal == "staying_up"
        if goal in ("top", "win"):
            return self.place(entrant) <= size
        fall = self.next_division(entrant) - self.standings[entrant].division
        return fall < 0 if goal == "promotion" else fall <= 0
