"""A club as its manual describes it. Nothing here comes from the product.

Names are the ids that the API gives them. An entrant is a frozenset of one person, or of partners.
A moment is (night, step), so the things of one evening keep their order.
"""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from fractions import Fraction
from math import inf

from tests.machines.club.division_model import Divisions, Standing

DAY = timedelta(days=1)


@dataclass
class Name:
    text: str
    guest: bool = False
    retired: bool = False
    into: int | None = None
    removed: bool = False


@dataclass
class Game:
    slug: str
    started: tuple[date, int]
    #: The names on each side now, and the sides that have left.
    seats: dict[int, list[int]]
    resting: set[int] = field(default_factory=set)
    #: Where it is a table of a club night.
    round: int | None = None
    table: int | None = None
    #: For each hand, each side's names and points.
    hands: dict[int, dict[int, tuple[list[int], int]]] = field(default_factory=dict)
    voided: set[int] = field(default_factory=set)
    #: The names and the points that a latecomer's side began with.
    head_starts: dict[int, tuple[list[int], int]] = field(default_factory=dict)
    finished: bool = False

    @property
    def night(self):
        return self.started[0]

    @property
    def playing(self):
        return {side: names for side, names in self.seats.items() if side not in self.resting}

    @property
    def counted(self):
        return [hand for number, hand in self.hands.items() if number not in self.voided]

    @property
    def totals(self):
        """Of the sides that have played a hand."""
        totals = {}
        for hand in self.counted:
            for side, (_, points) in hand.items():
                totals[side] = totals.get(side, self.head_starts.get(side, ((), 0))[1]) + points
        return totals


@dataclass
class Line:
    entrant: frozenset
    nights: list[Fraction]
    games: int = 0
    wins: int = 0
    carried: Fraction = Fraction(0)
    best_nights: int | None = None
    division: int = 1
    next_division: int = 1

    @property
    def points(self):
        return self.carried + sum(sorted(self.nights, reverse=True)[: self.best_nights])


@dataclass
class Season:
    id: int
    starts: date
    ends: date
    best_nights: int | None = None
    carry_over: int = 0
    divisions: int = 1
    moves: int = 2
    #: The divisions that names were put into, the latest last.
    placed: dict[int, int] = field(default_factory=dict)
    #: How often an organiser has saved its rules or its divisions.
    edits: int = 0
    #: The moment at which it was closed, if that was during its last night.
    cut: tuple[date, int] | None = None
    #: Once it is closed, its lines, and all that the API then said of their standing.
    kept: list[Line] | None = None
    kept_standing: list | None = None
    locked: set[str] = field(default_factory=set)

    @property
    def closed(self):
        return self.kept is not None

    @property
    def end(self):
        return self.cut or (self.ends + DAY, -1)


class Club:
    def __init__(self, today):
        self.today, self.step = today, 0
        self.names, self.games, self.seasons = {}, {}, {}

    def now(self):
        self.step += 1
        return self.today, self.step

    def person(self, name):
        into = self.names[name].into
        return self.person(into) if into else name

    def persons(self, names):
        return frozenset(map(self.person, names))

    @property
    def people(self):
        return [pk for pk, name in self.names.items() if not (name.into or name.removed)]

    def called(self, name):
        return self.names[self.person(name)].text

    def holder(self, text):
        """The name that is spelt like this, whatever the capitals."""
        names = ((pk, name) for pk, name in self.names.items() if not name.removed)
        return next((pk for pk, name in names if name.text.lower() == text.lower()), None)

    def tables(self, night, number=None):
        games = (game for game in self.games.values() if game.round and game.night == night)
        return [game for game in games if number in (None, game.round)]

    def last_round(self, night):
        return max((game.round for game in self.tables(night)), default=0)

    def in_play(self, night):
        return [game for game in self.tables(night, self.last_round(night)) if not game.finished]

    def dealt(self, game):
        return [self.persons(names) for hand in game.counted for names, _ in hand.values()]

    @property
    def ever_seated(self):
        sides = [side for game in self.games.values() for side in game.seats.values()]
        hands = [hand for game in self.games.values() for hand in game.hands.values()]
        sides += [names for hand in hands for names, _ in hand.values()]
        return self.persons(name for side in sides for name in side)

    def are_two_people(self, one, other):
        """Whether they were dealt one hand, or played at two tables of one round."""
        tables = defaultdict(lambda: defaultdict(set))
        for game in self.games.values():
            for hand in game.counted:
                present = self.persons(name for names, _ in hand.values() for name in names)
                if {one, other} <= present:
                    return True
                for person in present if game.round else ():
                    tables[game.night, game.round][person].add(game.slug)
        return any(at[one] and at[other] - at[one] for at in tables.values())

    def record(self, person):
        """Their total points and hands."""
        points = hands = 0
        for game in self.games.values():
            scores = [score for hand in game.counted for score in hand.values()]
            own = [points for names, points in scores if person in self.persons(names)]
            starts = [n for names, n in game.head_starts.values() if person in self.persons(names)]
            points, hands = points + sum(own + starts if own else ()), hands + len(own)
        return points, hands

    def results(self, game):
        """(entrant, points out of 12, whether they won) for all whom a finished game counts for."""
        totals, lineups = game.totals, defaultdict(list)
        for hand in game.counted:
            for side, (names, _) in hand.items():
                lineups[side].append(self.persons(names))
        # Someone who changed sides has the best that they stayed on, or else the best they left.
        home = {}
        for which in (slice(-1, None), slice(None)):
            for side in sorted(totals, key=lambda side: (-totals[side], side)):
                for person in frozenset().union(*lineups[side][which]):
                    home.setdefault(person, side)
        sides = set(home.values())
        for side in sides if game.finished and len(sides) > 1 else ():
            others = [totals[other] for other in sides - {side}]
            halves = sum((totals[side] > total) + (totals[side] >= total) for total in others)
            own = {person for person in home if home[person] == side}
            pairs = {lineup for lineup in lineups[side] if len(lineup) > 1 and lineup <= own}
            for entrant in pairs | {frozenset([person]) for person in own}:
                won = totals[side] == max(totals.values())
                yield entrant, Fraction(6 * halves, len(others)), won

    def lines(self, games, best_nights=None, imagined=()):
        """`imagined` are further results: an entrant, a night, and first place or last."""
        earned = defaultdict(lambda: defaultdict(list))
        for entrant, night, won in imagined:
            earned[entrant][night].append((Fraction(12 * won), won))
        for game in games:
            for entrant, points, won in self.results(game):
                earned[entrant][game.night].append((points, won))
        return {
            entrant: Line(
                entrant,
                [sum(points for points, _ in night) / len(night) for night in nights.values()],
                games=sum(map(len, nights.values())),
                wins=sum(won for night in nights.values() for _, won in night),
                best_nights=best_nights,
            )
            for entrant, nights in earned.items()
        }

    def before(self, season):
        earlier = [other for other in self.seasons.values() if other.starts < season.starts]
        return max(earlier, key=lambda other: other.starts, default=None)

    def start_of(self, season):
        before = self.before(season)
        follows = before and season.starts <= before.ends + DAY
        return before.end if follows else (season.starts, -1)

    def games_in(self, season):
        start = self.start_of(season)
        return [game for game in self.games.values() if start <= game.started < season.end]

    def take_back_evenings(self):
        """An open season has all of its last night, unless another has taken the rest."""
        taken = {self.start_of(season) for season in self.seasons.values()}
        for season in self.seasons.values():
            if not season.closed and season.cut not in taken:
                season.cut = None

    def is_guest(self, entrant):
        return any(self.names[person].guest for person in entrant if person in self.names)

    def has_retired(self, entrant):
        return any(self.names[person].retired for person in entrant if person in self.names)

    def last_lines(self, season):
        """The final lines of the season before, with each person's made one."""
        before, last = self.before(season), {}
        for line in before.kept if before and before.closed else ():
            entrant = self.persons(line.entrant)
            whole = last.setdefault(entrant, replace(line, nights=[], carried=Fraction(0)))
            whole.nights += line.nights
            whole.carried += line.carried
            whole.next_division = min(whole.next_division, line.next_division)
        return last

    def table_from_games(self, season, games=None, imagined=()):
        games = self.games_in(season) if games is None else games
        lines, last = self.lines(games, season.best_nights, imagined), self.last_lines(season)
        listed = {*lines, *(self.persons(line.entrant) for line in season.kept or ())}
        shares = {e: round(line.points * season.carry_over / 100, 1) for e, line in last.items()}
        earned, placed = {}, {}
        if season.divisions > 1:
            placed = {self.persons([name]): number for name, number in season.placed.items()}
            if last and self.before(season).divisions > 1:
                earned = {e: line.next_division for e, line in last.items() if len(e) == 1}
        members = [entrant for entrant in earned if not self.is_guest(entrant)]
        for entrant in (*filter(shares.get, shares), *members, *placed):
            if entrant in listed or not self.has_retired(entrant):
                lines.setdefault(entrant, Line(entrant, [], best_nights=season.best_nights))
                lines[entrant].carried = shares.get(entrant, Fraction(0))
        singles = [line for line in lines.values() if len(line.entrant) == 1]
        for line in singles:
            line.division = min((earned | placed).get(line.entrant, inf), season.divisions)
        divisions = self.in_divisions(season, singles)
        for line in singles:
            line.next_division = divisions.next_division(line.entrant)
        return list(lines.values())

    def table(self, season):
        return season.kept if season.closed else self.table_from_games(season)

    def in_divisions(self, season, lines):
        standings = {
            line.entrant: Standing(
                line.division,
                (line.points, line.wins),
                line.games,
                can_move=not (self.is_guest(line.entrant) or self.has_retired(line.entrant)),
            )
            for line in lines
            if len(line.entrant) == 1
        }
        return Divisions(standings, season.divisions, season.moves)

    @property
    def open_seasons(self):
        return [pk for pk, season in self.seasons.items() if not season.closed]

    def builds_on_an_open_season(self, pk):
        season = self.seasons[pk]
        before = self.before(season)
        if before is None or before.closed:
            return False
        return season.carry_over or min(season.divisions, before.divisions) > 1

    def divisions(self, pk):
        return self.in_divisions(self.seasons[pk], self.table(self.seasons[pk]))

    @property
    def who_is_who(self):
        return {(pk, name.guest, name.retired, name.into) for pk, name in self.names.items()}

    def premises(self, pk):
        """The people, the rules, the last season, the results, and the games of nights gone by."""
        if not (season := self.seasons.get(pk)):
            return set()
        before, games = self.before(season), self.games_in(season)
        facts = {("rules", season.edits), ("start", self.start_of(season), before and before.id)}
        if before:
            facts.add(("last rules", before.edits))
        if before and before.closed:
            facts.add(("last table", repr(before.kept)))
        facts |= {(game.slug, frozenset(self.results(game))) for game in games if game.finished}
        for days in range((self.today - season.starts).days + 1):
            night = self.today - (days + 1) * DAY
            begun = frozenset(game.slug for game in games if game.night == night and game.counted)
            facts.add((night, begun))
        return facts | self.who_is_who

    def endings(self, pk):
        """Extreme ways for the season to go on. Visitors can be found to win or lose any game."""
        season = self.seasons[pk]
        days = [self.today + ahead * DAY for ahead in range((season.ends - self.today).days + 1)]
        nights = [day for day in days if self.start_of(season) <= (day, inf) < season.end]
        # Many games tonight outweigh those that have been played.
        to_come = nights + [night for night in nights if night == self.today] * 9

        def ending(games=None, winners=(), losers=()):
            imagined = [(e, night, e in winners) for e in (*winners, *losers) for night in to_come]
            return self.in_divisions(season, self.table_from_games(season, games, imagined))

        everyone = set(self.divisions(pk).standings)
        yield ending()
        yield ending([replace(game, finished=True) for game in self.games_in(season)])
        yield ending(winners=[frozenset([-newcomer]) for newcomer in range(1, 5)])
        for entrant in everyone:
            yield ending(winners=[entrant], losers=everyone - {entrant})
            yield ending(winners=everyone - {entrant}, losers=[entrant])
