"""A season of fixtures as its manual describes it. Nothing here comes from the product."""

from copy import copy
from dataclasses import dataclass, field, replace
from itertools import combinations

from tests.machines.club.division_model import Divisions, Standing
from tests.machines.club.model import Club


@dataclass
class Entrant:
    names: list[int]
    division: int
    status: str = "playing"

    @property
    def playing(self):
        return self.status == "playing"


@dataclass
class Fixture:
    #: Each side's entrant.
    sides: dict[int, int]
    result: dict[int, int] | None = None
    hands: list[dict[int, int]] = field(default_factory=list)
    conceded: set[int] = field(default_factory=set)
    #: Who had won it by walkover when they withdrew.
    walked_over: set[int] = field(default_factory=set)
    stand_ins: dict[int, int] = field(default_factory=dict)
    typed: dict[int, int] | None = None
    typed_by: int | None = None
    disputed: bool = False

    def settle(self, totals):
        self.result = (self.result or {}) | totals
        self.forget_typed()

    def forget_typed(self):
        self.typed, self.typed_by, self.disputed = None, None, False


class Office(Club):
    def __init__(self, today):
        super().__init__(today)
        self.entrants, self.fixtures, self.closed = {}, {}, False
        self.season, self.lowest, self.moves = None, 1, 2
        #: The table when the season was last closed.
        self.kept = {}

    @property
    def ever_seated(self):
        stand_ins = [name for each in self.fixtures.values() for name in each.stand_ins.values()]
        entered = [name for entrant in self.entrants.values() for name in entrant.names]
        return self.persons([*entered, *stand_ins])

    def are_two_people(self, one, other):
        return {one, other} <= self.persons(
            n for pk in self.listed for n in self.entrants[pk].names
        )

    @property
    def listed(self):
        return [pk for pk, entrant in self.entrants.items() if entrant.status != "struck_out"]

    def counting(self, fixture):
        return [side for side, pk in fixture.sides.items() if pk in self.listed]

    def present(self, fixture):
        """Once a game has begun, it is between those who began it."""
        begun = fixture.result or next(iter(fixture.hands), None) or fixture.typed
        coming = {side for side, pk in fixture.sides.items() if self.entrants[pk].playing}
        came = begun or coming - fixture.conceded or fixture.walked_over - fixture.conceded
        return [side for side in self.counting(fixture) if side in came]

    def withdraw(self, pk, status):
        """Their results stand, and a walkover that they were given is one."""
        for fixture in self.fixtures.values():
            if pk in fixture.sides.values():
                is_decided = self.status(fixture) == "walkover"
                fixture.walked_over = set(self.present(fixture)) if is_decided else set()
        self.entrants[pk].status = status

    def side_of(self, name, fixture):
        for side in self.present(fixture):
            names = self.entrants[fixture.sides[side]].names
            if self.person(name) in self.persons([*names, fixture.stand_ins.get(side, names[0])]):
                return side
        return None

    def status(self, fixture):
        if len(self.counting(fixture)) < 2:
            return "struck_out"
        if fixture.result or len(self.present(fixture)) < 2:
            return "played" if fixture.result else "walkover"
        if fixture.typed:
            return "disputed" if fixture.disputed else "to_confirm"
        return "in_play" if fixture.hands else "to_play"

    def earned(self, fixture):
        """By side: its points, whether it won, and its margin."""
        if self.status(fixture) not in ("played", "walkover"):
            return {}
        sides = self.counting(fixture)
        totals = {side: (fixture.result or {}).get(side, 0) for side in self.present(fixture)}
        earned = dict.fromkeys(sides, (0, False, 0))
        for side, total in totals.items():
            others = [theirs for other, theirs in totals.items() if other != side]
            beaten = len(sides) - len(totals) + sum((total > n) + (total == n) / 2 for n in others)
            margin = total - max(others, default=total)
            earned[side] = (12 * beaten / (len(sides) - 1), margin >= 0, margin)
        return earned

    def on_withdrawing(self, pk):
        own = [f for f in self.fixtures.values() if pk in f.sides.values()]
        own = [fixture for fixture in own if self.status(fixture) != "struck_out"]
        played = sum(pk in map(f.sides.get, f.result or ()) for f in own)
        return "withdrawn" if played and played >= len(own) / 2 else "struck_out"

    def everyone_meets(self):
        tables = [set(fixture.sides.values()) for fixture in self.fixtures.values()]
        return all(
            any({one, other} <= table for table in tables)
            == (self.entrants[one].division == self.entrants[other].division)
            for one, other in combinations(self.listed, 2)
        )

    def divisions(self, _season=None):
        lines = {pk: [] for pk in self.listed}
        for fixture in self.fixtures.values():
            for side, earned in self.earned(fixture).items():
                lines[fixture.sides[side]].append(earned)
        standings = {}
        for pk, own in lines.items():
            entrant, people = self.entrants[pk], self.persons(self.entrants[pk].names)
            merit = (entrant.playing, *(sum(each[at] for each in own) for at in range(3)))
            can_move = entrant.playing and not (self.is_guest(people) or self.has_retired(people))
            standings[people] = Standing(entrant.division, merit, len(own), can_move)
        return Divisions(standings, self.lowest, self.moves)

    def table(self):
        """By entrant's people: next division, division, place, games, points, wins and margin."""
        if self.closed:
            return {self.persons(people): line for people, line in self.kept.items()}
        divisions = self.divisions()
        return {
            people: (
                divisions.next_division(people),
                own.division,
                divisions.place(people),
                own.games,
                *own.merit[1:],
            )
            for people, own in divisions.standings.items()
        }

    @property
    def open_seasons(self):
        return [] if self.closed else [self.season]

    @property
    def open_fixtures(self):
        decided = ("played", "walkover", "struck_out")
        return [pk for pk, each in self.fixtures.items() if self.status(each) not in decided]

    def builds_on_an_open_season(self, _season):
        return False

    def premises(self, _season):
        """The people, who is entered, who has given a walkover, and the results."""
        facts = {repr(self.entrants)}
        for pk, fixture in self.fixtures.items():
            facts |= {("walkover", pk, side) for side in fixture.conceded}
            if earned := self.earned(fixture):
                facts.add((pk, frozenset(earned.items())))
        return facts | self.who_is_who

    def endings(self, _season):
        """Each entrant wins all that is left in some of these, and loses it all in others."""
        for first in range(len(self.listed)):
            order = self.listed[first:] + self.listed[:first]
            for lead in (500, 0, -500):
                ended = copy(self)
                ended.fixtures = dict(self.fixtures)
                for pk in self.open_fixtures:
                    fixture = self.fixtures[pk]
                    present = self.present(fixture)
                    totals = {side: lead * order.index(fixture.sides[side]) for side in present}
                    ended.fixtures[pk] = replace(fixture, result=totals)
                yield ended.divisions()
