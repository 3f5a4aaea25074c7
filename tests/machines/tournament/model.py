"""What a director with a pencil would have written down, and the sums that follow from it.

The draw is the site's own, so the model is handed each table with its seats.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from tests.machines.tournament.reading import Score


@dataclass(eq=False)
class Person:
    name: str


def name_of(people):
    return " & ".join(person.name for person in people)


@dataclass
class Entrant:
    people: tuple[Person, ...]
    status: str


class Entry(NamedTuple):
    points: int
    called: bool


@dataclass
class Hand:
    #: Who was dealt in, by side.
    dealt: dict[int, tuple[Person, ...]] = field(default_factory=dict)
    entries: dict[int, Entry] = field(default_factory=dict)
    voided: bool = False


@dataclass
class Game:
    #: Who sits on each side, or did when the game ended.
    seats: dict[int, tuple[Person, ...]] = field(default_factory=dict)
    hands: dict[int, Hand] = field(default_factory=dict)
    #: By side, what adjustments add.
    points: Counter = field(default_factory=Counter)
    calls: Counter = field(default_factory=Counter)
    #: By side, the total and calls of a slip that stands in place of the hands.
    slip: dict[int, tuple[int, int]] = field(default_factory=dict)
    #: Someone changed how it ends, so it may have any number of hands.
    open_ended: bool = False

    def copy(self):
        hands = {n: Hand(dict(h.dealt), dict(h.entries), h.voided) for n, h in self.hands.items()}
        sums = self.points.copy(), self.calls.copy()
        return Game(dict(self.seats), hands, *sums, dict(self.slip), self.open_ended)

    def enter(self, number, entries):
        hand = self.hands.setdefault(number, Hand(dict(self.seats)))
        hand.entries |= entries
        hand.dealt = self.seats | hand.dealt

    def counted(self, sheet):
        """The hands that count. Which are complete is taken from the site's `sheet`."""
        complete = {hand["number"] for hand in sheet["hands"] if hand["complete"]}
        hands = {} if self.slip else self.hands
        return {n: hand for n, hand in hands.items() if n in complete and not hand.voided}

    def exported(self, sheet):
        """The hands in a file. A slip has its hands under it only where people moved."""
        entered = replace(self, slip={}).counted(sheet)
        sat = {(side, frozenset(people)) for side, people in self.seats.items()}
        sat |= {(side, frozenset(h.dealt[side])) for h in entered.values() for side in h.entries}
        people = [person for _side, lineup in sat for person in lineup]
        moved = len(sat) > len(self.seats) or len(set(people)) < len(people)
        return entered if moved or not self.slip else {}

    def entries_of(self, side, sheet):
        return [hand.entries[side] for hand in self.counted(sheet).values() if side in hand.entries]

    def tally(self, side, sheet):
        """A side's total before penalties, and its calls."""
        if side in self.slip:
            total, calls = self.slip[side]
            return total + self.points[side], calls
        entries = self.entries_of(side, sheet)
        total = self.points[side] + sum(entry.points for entry in entries)
        return total, self.calls[side] + sum(entry.called for entry in entries)

    def take_slip(self, slip, sheet):
        """A game that was played out on a phone keeps its hands."""
        if not (sheet["finished"] and self.counted(sheet)):
            self.slip = {
                side: (total - self.points[side], calls) for side, (total, calls) in slip.items()
            }
            return
        for side, (total, calls) in slip.items():
            had_total, had_calls = self.tally(side, sheet)
            self.points[side] += total - had_total
            self.calls[side] += calls - had_calls

    def swap_scores(self, one, other):
        change = {one: other, other: one}
        self.slip = {change.get(side, side): line for side, line in self.slip.items()}
        for hand in self.hands.values():
            hand.entries = {change.get(side, side): entry for side, entry in hand.entries.items()}

    def played_by(self, side, sheet):
        """Everyone whom a side's result belongs to. A slip covers the hands entered before it."""
        entered = replace(self, slip={}).counted(sheet)
        hands = [hand for hand in entered.values() if side in hand.entries]
        people = {person for hand in hands for person in hand.dealt[side]}
        is_all = people and sheet["finished"] and not self.slip
        return people if is_all else people | set(self.seats[side])


class Penalty(NamedTuple):
    entrant: int
    points: int
    stage: int
    #: In a knockout: it comes off their first game from this round on.
    round: int | None = None


class Model:
    def __init__(self, stages):
        self.stages = dict(enumerate(stages, 1))
        self.entrants = {}
        self.games = defaultdict(Game)
        #: By their reasons, which all differ.
        self.penalties = {}
        #: Those that were lifted too, since a form that is sent twice gives one penalty.
        self.reasons_given = set()
        #: Tables that send on whom the director chose, whatever the scores.
        self.overruled = set()
        #: Whoever signs up beyond this is a reserve.
        self.places = None
        #: From table 1 on. A table with an empty name goes by its number.
        self.table_names = []

    def name_of_table(self, number):
        return dict(enumerate(self.table_names, 1)).get(number) or f"Table {number}"

    def replan(self, stages, *, begun):
        """A penalty given before the first draw belongs to whichever stage is then first."""
        self.stages = dict(enumerate(stages, 1))
        for reason, penalty in () if begun else self.penalties.items():
            self.penalties[reason] = penalty._replace(round=1 if self.is_knockout(1) else None)

    def is_knockout(self, stage):
        return self.stages[stage]["format"] == "knockout"

    def enter(self, number, people, status):
        taken = len(self.with_status("signed_up") | self.with_status("present"))
        if status == "signed_up" and self.places and taken >= self.places:
            status = "reserve"
        self.entrants[number] = Entrant(tuple(people), status)

    def strike_off(self, number):
        """The first reserve gets the place."""
        reserves = self.with_status("reserve")
        if self.entrants.pop(number).status in ("signed_up", "present") and reserves:
            self.entrants[min(reserves)].status = "signed_up"

    def with_status(self, status):
        return {number for number, entrant in self.entrants.items() if entrant.status == status}

    def entrant_of(self, person):
        return next((n for n, entrant in self.entrants.items() if person in entrant.people), None)

    def people(self, numbers):
        return tuple(person for number in numbers for person in self.entrants[number].people)

    def take_seats(self, table):
        """Those who have gone home stay as they last sat."""
        game = self.games[table.game]
        for side, numbers in table.sides.items():
            here = [number for number in numbers if self.entrants[number].status == "present"]
            if here or side not in game.seats:
                game.seats[side] = self.people(here or numbers)

    def penalty_at(self, table, side, now):
        def paid_here(penalty):
            games = (t for t in now.tables_of(penalty.entrant) if t.game)
            return next((t for t in games if t.round >= penalty.round), None) == table

        own = (p for p in self.penalties.values() if p.round and p.entrant in table.sides[side])
        return sum(penalty.points for penalty in own if paid_here(penalty))

    def scores(self, table, now):
        """The sides that have a score: by total, and then by calls."""
        game, sheet = self.games[table.game], now.sheets[table.game]
        merits = {}
        for side in table.sides:
            total, calls = game.tally(side, sheet)
            penalty = self.penalty_at(table, side, now)
            if game.entries_of(side, sheet) or side in game.points or side in game.slip or penalty:
                merits[side] = (total - penalty, calls)
        return {
            side: Score(1 + sum(other > merit for other in merits.values()), *merit)
            for side, merit in merits.items()
        }

    def standings(self, stage, now):
        """Each entrant's figures in a stage that is scored by placing."""
        lines = {entrant: Counter() for entrant in now.standings[stage]}
        for number in {table.round for table in now.published if table.stage == stage}:
            _add_round(lines, now.tables_in(number))
        for penalty in self.penalties.values():
            if penalty.stage == stage and penalty.entrant in lines:
                lines[penalty.entrant].update(penalty=penalty.points, score=-penalty.points)
        return lines


def _add_round(lines, tables):
    """A bye counts as the round's average, and a round away as its lowest."""
    earned = []
    for table in (table for table in tables if table.counts):
        places = [score.place for score in table.scores.values()]
        for side, (place, total, calls) in table.scores.items():
            beaten = sum(other > place for other in places) + Fraction(places.count(place) - 1, 2)
            earned.append(12 * beaten / (len(places) - 1))
            for entrant in table.sides[side]:
                lines[entrant].update(
                    score=earned[-1], played=1, wins=int(place == 1), total=total, calls=calls
                )
    games = {entrant: table.game for table in tables for entrant in table.entrants}
    for entrant, line in lines.items() if earned else ():
        if entrant not in games:
            line.update(score=min(earned), away=1)
        elif games[entrant] is None:
            line.update(score=sum(earned) / len(earned))
