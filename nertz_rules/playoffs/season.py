"""A season's forecast, by the rules of `nertz_rules.ladders`."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from nertz_rules.playoffs.chances import Counts, Proofs
from nertz_rules.playoffs.clinching import MARGIN
from nertz_rules.playoffs.fixtures import Fixtures
from nertz_rules.playoffs.inputs import Contender, SeasonSoFar, Strength
from nertz_rules.playoffs.outlook import Goal, Outlook
from nertz_rules.playoffs.ranking import places_by
from nertz_rules.playoffs.runs import Effort, Flags, in_lots
from nertz_rules.playoffs.season_nights import OUTCOMES, Nights
from nertz_rules.simulation.style import Style
from nertz_rules.tournament.placing import WIN

_MOVES = ("promotion", "staying_up")


def forecast(
    season: SeasonSoFar,
    strengths: Mapping[int, Strength],
    effort: Effort,
    style: Style,
) -> Outlook:
    race = Race(season)
    if not season.contenders:
        return Outlook(race.goals, {}, {}, 0)
    counts, hands = Counts(len(race.goals), len(race.lines), len(OUTCOMES)), 0
    stand_ins = (key for fixture in season.fixtures or () for key in fixture.played_by)
    columns = list(dict.fromkeys([*season.contenders, *stand_ins]))
    for lot in in_lots([strengths.get(key, Strength()) for key in columns], effort, style):
        rest = Nights(season, lot) if season.fixtures is None else Fixtures(season, lot, columns)
        rest.play()
        reached = race.reached(rest)
        counts.add(rest.outcomes, reached)
        hands += lot.hands

    chances, finishes = {}, {}
    for column, entrant in enumerate(season.contenders):
        # With nothing left to play every run is the same, and is the final table.
        proofs = [bool(did[0, column]) for did in reached] if race.over else race.proofs(column)
        chances[entrant] = counts.chances(column, proofs)
        if None in proofs and counts.runs[column, 1:].any():
            finishes[entrant] = tuple(
                counts.finish(column, outcome, name, proofs)
                for outcome, name in enumerate(OUTCOMES, 1)
                if counts.runs[column, outcome]
            )
    return Outlook(race.goals, chances, finishes, counts.made, hands)


class Race:
    """The goals, the place that each takes in a contender's division, and what is certain."""

    def __init__(self, season: SeasonSoFar) -> None:
        self.season, self.lines = season, list(season.contenders.values())
        self.sizes = Counter(line.division for line in self.lines if not line.passed_over)
        moving = season.divisions > 1 and season.moves > 0
        self.goals = (
            *([Goal("staying_up", season.moves)] if moving else []),
            *([Goal("top", season.top)] if season.top > 1 else []),
            *([Goal("promotion", season.moves)] if moving else []),
            Goal("win", 1),
        )
        tonight = bool(season.under_way) or any(line.tonight for line in self.lines)
        open_nights = max(season.nights_left, season.most_nights_left or 0) + tonight
        if season.fixtures is None:
            to_play = [open_nights + line.unsettled_nights for line in self.lines]
            self.newcomer = self._points(Contender(), open_nights)
        else:
            left = Counter(entrant for each in season.fixtures for entrant in each.entrants)
            to_play = [left[entrant] for entrant in season.contenders]
            self.newcomer = -math.inf
        self.over = not any(to_play)
        self.least = np.array([self._points(_at_worst(line), 0) for line in self.lines])
        self.most = np.array(list(map(self._points, self.lines, to_play)))
        self.division = np.array([line.division for line in self.lines])
        self.movers = np.array([not line.passed_over for line in self.lines], bool)
        self.limits = [np.array([self._limit(g, line) for line in self.lines]) for g in self.goals]

    def reached(self, rest: Nights | Fixtures) -> list[Flags]:
        merits = rest.merits()
        # Those who are passed over keep a 1 here, which stays up and never goes up.
        places, among_movers = np.ones((2, *rest.shape), np.int64)
        for division in set(self.division):
            rivals = self.division == division
            places[:, rivals] = places_by([merit[:, rivals] for merit in merits])
            if (movers := rivals & self.movers).any():
                among_movers[:, movers] = places_by([merit[:, movers] for merit in merits])
        reached = {
            goal.kind: (among_movers if goal.kind in _MOVES else places) <= limit
            for goal, limit in zip(self.goals, self.limits, strict=True)
        }
        if "promotion" in reached:
            reached["promotion"] &= rest.have_played
            reached["staying_up"] |= reached["promotion"]
        return list(reached.values())

    def proofs(self, column: int) -> Proofs:
        """Anyone may stay away from here on, or win every game; so may any newcomers."""
        line = self.lines[column]
        lowest = line.division == self.season.divisions
        safe = not lowest or self.newcomer < self.least[column] - MARGIN
        proofs: list[bool | None] = []
        for goal, limits in zip(self.goals, self.limits, strict=True):
            if line.passed_over and goal.kind in _MOVES:
                proofs.append(goal.kind == "staying_up")
                continue
            rivals = self.division == line.division
            if goal.kind in _MOVES:
                rivals &= self.movers
            could_pass = int((self.most[rivals] >= self.least[column] - MARGIN).sum()) - 1
            have_passed = int((self.least[rivals] > self.most[column] + MARGIN).sum())
            sure = widest = limits[column]
            if goal.kind == "promotion" and line.division > 1:
                sure, widest = sure * bool(line.nights), goal.size  # newcomers can widen it
            if goal.kind == "staying_up" and (lowest or self.sizes[line.division] == 1):
                proofs.append(True if lowest or sure else None)
            else:
                proofs.append(
                    True if safe and could_pass < sure else False if have_passed >= widest else None
                )
        return proofs

    def _points(self, line: Contender, perfect_nights: int) -> float:
        if line.withdrawn:
            return -1.0
        nights = sorted([*line.nights, *[WIN] * perfect_nights], reverse=True)
        return line.carried + sum(nights[: self.season.best_nights])

    def _limit(self, goal: Goal, line: Contender) -> int:
        if line.passed_over and goal.kind in _MOVES:
            return int(goal.kind == "staying_up")
        size = self.sizes[line.division]
        moves = min(self.season.moves, size // 2 or line.division > 1)
        if goal.kind == "promotion":
            return moves * (line.division > 1)
        if goal.kind == "staying_up":
            return size - moves * (line.division < self.season.divisions)
        return goal.size


def _at_worst(line: Contender) -> Contender:
    """A game that is ended late can lower its night's average, so the best nights are left out."""
    return replace(line, nights=tuple(sorted(line.nights, reverse=True)[line.unsettled_nights :]))
