"""Boils a game's sheet down to what ratings, seasons and players' pages need."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import nertz_rules as nertz
from league.clubs.aliases import resolve
from league.clubs.models import Club
from league.games.sheet import Sheet
from league.ladders.models import GameSummary
from league.ladders.names import Ids, filter_side, side_key
from league.ladders.order_of_play import night_of, position
from nertz_rules.game import Credit, DealtHand, merge_credits
from nertz_rules.game.columns import adjustments_by_side
from nertz_rules.game.credit import is_contest
from nertz_rules.ratings.margins import Lineup, lineups


@dataclass(slots=True)
class Figures:
    """One player's or partnership's hands in one game. It is stored as a list, in this order."""

    hands: int = 0
    points: int = 0
    best_hand: int | None = None
    calls: int = 0
    #: The calls that would be theirs if each hand's caller were drawn by lot.
    calls_by_chance: float = 0.0
    counted_hands: int = 0
    cards_left: int = 0
    longest_calling: int = 0
    #: Points that no hand gave: adjustments, or the total on a slip.
    other_points: int = 0

    def stored(self) -> list[Any]:
        return [getattr(self, name) for name in self.__slots__]


class Placed(NamedTuple):
    """A credited line of a finished game. It is stored as a list, with sides as their keys."""

    #: Everyone whom it counts for, who need not have played together.
    players: str
    place: int
    total: int
    #: The players or partnerships that played it, the latest last.
    lineups: list[str]

    @property
    def credited(self) -> set[str]:
        """Each player, and each partnership."""
        return {*self.players.split(","), *self.lineups}


def summarise(club: Club, sheet: Sheet, merged: Mapping[int, int]) -> GameSummary | None:
    """None where nothing was played. Every value is as JSON gives it back, so that two compare."""
    game = sheet.game
    dealt = [(hand, _sides(hand, merged)) for hand in sheet.counted if not game.totals_only]
    played = lineups(sheet.rules, [_named(hand, sides) for hand, sides in dealt])
    credits = merge_credits(sheet.credits, merged)
    lines = [_placed(credit) for credit in credits] if game.finished and is_contest(credits) else []
    figures = _figures(sheet.rules, dealt)
    for players, points in _other_points(sheet, credits, merged):
        for side in _each_and_together(players):
            if side in figures or game.totals_only:
                figures[side].other_points += points
    if not (dealt or lines):
        return None
    return GameSummary(
        club=club,
        game=game,
        position=position(game.started_at, game.pk),
        night=night_of(club, game.started_at),
        lines=[list(line) for line in lines],
        content={
            "rules": game.settings,
            "lineups": [_stored(lineup) for lineup in played],
            "figures": {side_key(side): own.stored() for side, own in figures.items()},
        },
    )


def lineups_of(stored: GameSummary) -> list[Lineup]:
    return [
        Lineup(tuple(map(tuple, sides)), hands, *rest)
        for sides, hands, *rest in stored.content["lineups"]
    ]


def _stored(lineup: Lineup) -> list[Any]:
    sides, points = [list(side) for side in lineup.sides], list(lineup.points)
    rest = [list(lineup.foundations), lineup.scatter, lineup.handicapped, lineup.pile]
    return [sides, lineup.hands, points, *rest]


def _sides(hand: DealtHand, merged: Mapping[int, int]) -> dict[int, Ids]:
    entries = hand.entries.items()
    return {n: resolve(merged, hand.dealt[n]) for n, entry in entries if not entry.sat_out}


def _named(hand: DealtHand, sides: Mapping[int, Ids]) -> nertz.Hand:
    entries = (
        nertz.Entry(
            n, e.foundation, e.left, points=e.points, pile=e.pile, players=filter_side(sides[n])
        )
        for n, e in hand.entries.items()
        if n in sides
    )
    return nertz.Hand(hand.number, tuple(entries))


def _placed(credit: Credit) -> Placed:
    lineups = [side_key(players) for players in credit.lineups]
    return Placed(side_key(credit.players), credit.place, credit.total, lineups)


def _other_points(
    sheet: Sheet, credits: list[Credit], merged: Mapping[int, int]
) -> list[tuple[Ids, int]]:
    if sheet.game.totals_only:
        return [(resolve(merged, x.lineups[-1]), x.total) for x in credits if x.lineups]
    counted = (each for _side, each in adjustments_by_side(sheet))
    return [(resolve(merged, sheet.owners_of(each)), each.points) for each in counted]


def _each_and_together(players: Ids) -> set[Ids]:
    return {players, *((player,) for player in players)}


def _figures(
    rules: nertz.Rules, dealt: list[tuple[DealtHand, dict[int, Ids]]]
) -> dict[Ids, Figures]:
    figures: dict[Ids, Figures] = defaultdict(Figures)
    calling: dict[Ids, int] = defaultdict(int)
    for hand, sides in dealt:
        chance = (hand.caller is not None) / len(sides)
        for number, players in sides.items():
            entry = hand.entries[number]
            points = nertz.score(rules, entry)
            for side in _each_and_together(players):
                own = figures[side]
                own.hands += 1
                own.points += points
                own.best_hand = points if own.best_hand is None else max(own.best_hand, points)
                own.calls += entry.called
                own.calls_by_chance += chance
                own.counted_hands += entry.left is not None
                own.cards_left += entry.left or 0
                calling[side] = calling[side] + 1 if entry.called else 0
                own.longest_calling = max(own.longest_calling, calling[side])
    return figures
