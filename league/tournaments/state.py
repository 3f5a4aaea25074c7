"""A tournament in memory, and all that follows from it. Nothing here touches the database."""

import copy
import dataclasses
import hashlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext as _

from league.clubs.names import side_name
from league.tournaments.models import Announcement, Entrant, Tournament, TournamentRound
from nertz_rules.tournament import Event, Line, Result, Round, Stage, Table, final_places, standings
from nertz_rules.tournament.corrections import SeatChange, seat_changes, seating_basis
from nertz_rules.tournament.event import FINALS
from nertz_rules.tournament.progress import is_over, next_stage, present
from nertz_rules.tournament.rounds_ahead import Route, route
from nertz_rules.tournament.standings import decided_by_seed, field_of


@dataclass(slots=True)
class TableState:
    id: int
    number: int | None
    #: It has results only once they are confirmed.
    as_played: Table
    #: Each side's number in the game.
    side_numbers: tuple[int, ...]
    #: How the sides stand, confirmed or not, once there is a score.
    scores: tuple[Result, ...] | None
    confirmed: bool
    game_id: int | None
    game_slug: str | None
    game_version: int
    finished: bool
    #: The hands behind the scores: none for a slip, whatever a phone had sent before it.
    hands: int
    #: By side number, the players who were dealt into its hands, in the order that they played.
    lineups: Mapping[int, list[list[int]]]
    #: By side number, who sat at a side that had played no hand when the game ended.
    sat_idle: Mapping[int, list[int]]
    round_number: int
    #: `cut_by_scores` as it was when the director ruled.
    ruled_over: list[list[int]] | None
    #: Since when it has been waiting for the director.
    called_at: datetime | None = None

    @property
    def over(self) -> bool:
        """Its game has ended, or the director has settled it without an end."""
        return self.finished or self.confirmed

    @property
    def where(self) -> dict[str, int | None]:
        """For a line of the record."""
        return {"round": self.round_number, "table": self.number}

    @property
    def cut_by_scores(self) -> list[list[int]]:
        """Those whom the scores alone send on, and those whom they leave level."""
        unruled = dataclasses.replace(self.if_confirmed, ruling=None)
        return [sorted(unruled.clear), sorted(unruled.tied)]

    @property
    def ruling_in_question(self) -> bool:
        """Whether the scores say something else now than they did when the director ruled."""
        return self.ruled_over is not None and self.ruled_over != self.cut_by_scores

    @property
    def if_confirmed(self) -> Table:
        return dataclasses.replace(self.as_played, results=self.scores if self.finished else None)


@dataclass
class RoundState:
    row: TournamentRound
    tables: list[TableState]

    @cached_property
    def as_played(self) -> Round:
        return Round(self.row.stage, tuple(table.as_played for table in self.tables))

    @cached_property
    def table_of(self) -> dict[int, TableState]:
        return {entrant: table for table in self.tables for entrant in table.as_played.entrants}

    @property
    def games(self) -> list[TableState]:
        """The tables that play, as numbered in the room."""
        playing = (table for table in self.tables if table.as_played.needs_game)
        return sorted(playing, key=lambda table: table.number or 0)

    @property
    def as_listed(self) -> list[TableState]:
        """The games, and then the byes."""
        return [*self.games, *(table for table in self.tables if not table.as_played.needs_game)]


@dataclass(frozen=True, slots=True)
class Replaced:
    """Those who made way for a substitute."""

    entrant: int
    #: None stands for someone who has been deleted since.
    players: list[int | None]
    #: What they were called then.
    name: str
    rounds_over: int


@dataclass
class TournamentState:
    """Entrants are keyed by their numbers, best seed first."""

    tournament: Tournament
    entrants: dict[int, Entrant]
    #: Each entrant's players: their names by id.
    players: dict[int, dict[int, str]]
    #: The published rounds, in step with the event's.
    rounds: list[RoundState]
    draft: RoundState | None
    event: Event
    #: For everyone whom a game names, the id and name of the person that they are now.
    people: dict[int, tuple[int, str]]
    #: The latest announcements, newest first, with those that were taken down.
    announced: list[Announcement] = field(default_factory=list)
    #: The earliest first.
    replaced: list[Replaced] = field(default_factory=list)
    #: The same object in the states that follow from this one by hands alone.
    edition: object = field(default_factory=object, compare=False)
    _standings: dict[int, list[Line]] = field(default_factory=dict)

    def after_hands(
        self, tournament: Tournament, tables: Mapping[int, TableState]
    ) -> "TournamentState":
        """The same state with these unconfirmed tables, by id, further on in their games.

        The event holds only confirmed results, so all that was worked out from it is kept.
        """
        later = copy.copy(self)
        later.tournament = tournament
        later.rounds = [
            RoundState(round_.row, [tables.get(table.id, table) for table in round_.tables])
            if any(table.id in tables for table in round_.tables)
            else round_
            for round_ in self.rounds
        ]
        return later

    @cached_property
    def names(self) -> dict[int, str]:
        """A pair's own name where it has one, and otherwise its players'."""
        return {n: row.name or self.player_names[n] for n, row in self.entrants.items()}

    @cached_property
    def player_names(self) -> dict[int, str]:
        return {number: side_name(self.players[number].values()) for number in self.entrants}

    @cached_property
    def in_pairs(self) -> bool:
        """Whether the director has said so, or most of those on the list are pairs."""
        return self.tournament.pairs or mostly_pairs(self.side_sizes)

    @property
    def side_sizes(self) -> list[int]:
        """How many people each entrant is, leaving out those who wait for a partner."""
        return [len(self.players[n]) for n, row in self.entrants.items() if not row.needs_partner]

    @property
    def without_partner(self) -> list[int]:
        """In the order that they signed up."""
        return sorted(n for n, e in self.entrants.items() if e.needs_partner and not e.out_from)

    @property
    def places_left(self) -> float | None:
        """None where there is no limit. Someone who needs a partner holds half a place."""
        holding = (Entrant.Status.SIGNED_UP, Entrant.Status.PRESENT)
        taken = sum(e.places_held for e in self.entrants.values() if e.status in holding)
        return self.tournament.capacity - taken if self.tournament.capacity else None

    def room_name(self, table: int | None) -> str:
        return self.tournament.room_name(table)

    def table_name(self, table: int | None) -> str:
        """Such as "Table 3" or "Oak"."""
        name = self.room_name(table) or str(table or 0)
        return _("Table %(number)s") % {"number": name} if name.isdecimal() else name

    @property
    def announcement(self) -> Announcement | None:
        """The latest, until it is taken down or another round is published."""
        latest = (each for each in self.announced[:1] if not each.taken_down)
        return next((each for each in latest if each.after_round >= len(self.rounds)), None)

    @property
    def announcements(self) -> list[Announcement]:
        return [each for each in self.announced if not each.taken_down]

    @property
    def calling(self) -> list[TableState]:
        """The tables of the round in play that want the director, the longest wait first."""
        tables = [table for round_ in self.rounds[-1:] for table in round_.games]
        calls = sorted((table.called_at, at) for at, table in enumerate(tables) if table.called_at)
        return [tables[at] for _since, at in calls]

    @cached_property
    def entrant_of(self) -> dict[int, int]:
        """The entrant that each player belongs to."""
        return {player: number for number, players in self.players.items() for player in players}

    def size_of(self, *entrants: int) -> int:
        """How many people they are, since a pair takes a plural verb."""
        return sum(len(self.players[entrant]) for entrant in entrants)

    def name_of(self, side: Iterable[int]) -> str:
        return side_name(self.names[entrant] for entrant in side)

    def name_at(self, table: TableState, side: tuple[int, ...]) -> str:
        """Who played a finished game, whoever has taken their place since."""
        names = self.played_as(table, side) or [self.name_of(side)]
        if len(names) == 1:
            return names[0]
        return _("%(first)s, then %(last)s") % {"first": ", ".join(names[:-1]), "last": names[-1]}

    def names_at(self, table: TableState) -> dict[int, str]:
        """By side number."""
        sides = zip(table.side_numbers, table.as_played.sides, strict=True)
        return {number: self.name_at(table, side) for number, side in sides}

    def played_as(self, table: TableState, side: tuple[int, ...]) -> list[str]:
        """Each line-up of a side in a finished game or a bye. Empty where nothing has changed."""
        if table.game_id is None:
            then = side_name(self._name_in_round(entrant, table.round_number) for entrant in side)
            return [] if then == self.name_of(side) else [then]
        number = table.side_numbers[table.as_played.sides.index(side)]
        lineups = table.lineups.get(number, []) if table.finished else []
        if number in table.sat_idle:
            lineups = [table.sat_idle[number]]
        played = [dict(self.people[player] for player in lineup) for lineup in lineups]
        now = {player for entrant in side for player in self.players[entrant]}
        if all(lineup.keys() <= now for lineup in played):
            return []
        return [side_name(lineup.values()) for lineup in played]

    def _name_in_round(self, entrant: int, number: int) -> str:
        since = (x for x in self.replaced if x.entrant == entrant and x.rounds_over >= number)
        if (replaced := next(since, None)) is None:
            return self.names[entrant]
        people = dict(self.people[pk] for pk in replaced.players if pk and pk in self.people)
        if len(people) < len(replaced.players):
            return replaced.name
        is_back = people.keys() == self.players[entrant].keys()
        return self.names[entrant] if is_back else side_name(people.values())

    def name_in_stage(self, entrant: int, stage: int) -> str:
        """A finished stage's standings keep the name of whoever finished it."""
        for round_ in reversed(self.rounds) if self.stage_is_over(stage) else ():
            table = round_.table_of.get(entrant)
            alone = table and (entrant,) in table.as_played.sides
            if (
                round_.row.stage == stage
                and table
                and alone
                and (table.finished or not table.game_id)
            ):
                return (self.played_as(table, (entrant,)) or [self.names[entrant]])[-1]
        return self.names[entrant]

    def stage_is_over(self, stage: int) -> bool:
        return self._stage_in_play is None or self._stage_in_play > stage

    @cached_property
    def _stage_in_play(self) -> int | None:
        if not self.rounds:
            return 0
        last = self.event.rounds[-1]
        return next_stage(self.event) if last.settled else last.stage

    def has_been_seated(self, number: int) -> bool:
        return any(number in round_.table_of for round_ in self.rounds)

    def still_in(self, number: int) -> bool:
        """Whether an entrant has a game to play, or would if they had not gone home."""
        if not self.rounds or number in self.unseated:
            return True
        if self._stage_in_play is None:
            return False
        table = self.rounds[-1].table_of.get(number)
        if not self.stage_of(self.rounds[-1]).knockout:
            return number in field_of(self._with_back(number), self._stage_in_play)
        if table is None:
            return any(number in round_.entrants for round_ in self.route.rounds)
        if not table.as_played.settled:
            return True
        return any(number in r.entrants for r in route(self._with_back(number)).rounds)

    def _with_back(self, number: int) -> Event:
        return dataclasses.replace(self.event, withdrawn=self.event.withdrawn - {number})

    def came_too_late(self, number: int) -> bool:
        """Whether they have had no seat, and there is none left to be had."""
        if self.has_been_seated(number) or number in self.unseated or not self.rounds:
            return False
        return self.stage_of(self.rounds[-1]).knockout or not self.still_in(number)

    def leaders_gone(self, table: TableState) -> list[int]:
        """Those with the best score in a final that is still to be confirmed, who went home."""
        played, gone = table.if_confirmed, self.event.withdrawn
        if table.confirmed or not table.finished or played.ruling is not None:
            return []
        if played.bracket not in FINALS or gone.issuperset(played.entrants):
            return []
        return [e for e, place in played.places.items() if place == 1 and e in gone]

    def claimants(self, table: TableState) -> list[int]:
        """Those leaders, and the best of those who stayed."""
        if not (leaders := self.leaders_gone(table)):
            return []
        places = table.if_confirmed.places
        stayed = [entrant for entrant in places if entrant not in self.event.withdrawn]
        return [*leaders, *(e for e in stayed if places[e] == places[stayed[0]])]

    def can_confirm(self, table: TableState) -> bool:
        open_questions = table.if_confirmed.tied or self.leaders_gone(table)
        return table.finished and not (table.confirmed or open_questions)

    @property
    def cut_by_seed(self) -> dict[str, str] | None:
        """The names of the last in and the first out, where seeds alone decide the next draw."""
        if not self.rounds or self._stage_in_play in (None, self.rounds[-1].row.stage):
            return None
        level = decided_by_seed(self.event, self.rounds[-1].row.stage)
        return {"into": self.names[level[0]], "out": self.names[level[1]]} if level else None

    def gone_by(self, round_number: int) -> set[int]:
        return {n for n, e in self.entrants.items() if e.out_from and e.out_from <= round_number}

    def by_name(self, numbers: Iterable[int]) -> list[int]:
        """In the order of their names, whatever the case and the accents."""
        return sorted(numbers, key=lambda number: plain(self.names[number]))

    @property
    def planned(self) -> bool:
        return bool(self.tournament.stages)

    @property
    def all_rounds(self) -> list[RoundState]:
        return [*self.rounds, self.draft] if self.draft else self.rounds

    @property
    def latest(self) -> RoundState | None:
        """The draft, or else the round being played."""
        return self.all_rounds[-1] if self.all_rounds else None

    def kept_from(self, number: int) -> set[int]:
        return {entrant for pair in self.event.apart if number in pair for entrant in pair} - {
            number
        }

    def stage_of(self, round_: RoundState) -> Stage:
        return self.event.plan.stages[round_.row.stage]

    def find_table(self, table_id: int) -> tuple[RoundState, TableState] | None:
        tables = ((round_, table) for round_ in self.all_rounds for table in round_.tables)
        return next((found for found in tables if found[1].id == table_id), None)

    def standings(self, stage: int) -> list[Line]:
        if stage not in self._standings:
            self._standings[stage] = standings(self.event, stage)
        return self._standings[stage]

    @cached_property
    def over(self) -> bool:
        return is_over(self.event)

    @cached_property
    def places(self) -> dict[int, int]:
        """The final places, once there are any."""
        return final_places(self.event) if self.over else {}

    @property
    def champions(self) -> list[int]:
        return [entrant for entrant, place in self.places.items() if place == 1]

    @cached_property
    def route(self) -> Route:
        return route(self.event) if self.planned else Route((), {})

    @cached_property
    def settled_version(self) -> int:
        """A version that the hands of games in progress do not change."""
        tables = (table for round_ in self.rounds for table in round_.tables if table.confirmed)
        return max([self.tournament.changed_in, *(table.game_version for table in tables)])

    @cached_property
    def unseated(self) -> list[int]:
        """Latecomers who could still be given a seat in the latest round."""
        latest = self.latest
        if latest is None or (latest.row.published and latest.as_played.settled):
            return []
        if self.stage_of(latest).knockout and latest.row.number > 1:
            return []
        # The first stage is open to all until its last round is in. A later one is its seats.
        event = self.event.before(latest.row.number - 1)
        if latest.row.stage:
            event = event.with_round(latest.as_played)
        return [e for e in present(event, latest.row.stage) if e not in latest.table_of]

    def seat_changes(self, round_: RoundState) -> list[SeatChange]:
        """The seats of a published round that are in question."""
        number = round_.row.number
        then = dataclasses.replace(self.event, withdrawn=frozenset(self.gone_by(number)))
        return seat_changes(then, number - 1, round_.row.ruled_on)

    @property
    def vacancies(self) -> list[tuple[int, int]]:
        """Each who went home after coming through the last round, and the next at their table."""
        found: list[tuple[int, int]] = []
        for table in self.rounds[-1].as_played.tables if self.rounds and not self.over else ():
            through = () if table.bracket in FINALS else table.through
            rest = (e for e in table.places if e not in through and e not in self.event.withdrawn)
            found += zip((e for e in through if e in self.event.withdrawn), rest, strict=False)
        return found

    def results_basis(self, number: int, stage: int) -> str:
        return digest(seating_basis(self.event.before(number - 1), stage))

    def wishes_basis(self) -> str:
        event, tournament = self.event, self.tournament
        seeding = None if self.rounds else (tournament.seeding, event.entrants)
        pins = sorted(event.pins.items())
        return digest([tournament.stages, seeding, pins, event.apart, sorted(event.withdrawn)])

    def out_of_date(self, round_: RoundState) -> bool:
        """Whether the round would be drawn from other facts now."""
        row = round_.row
        if not row.published and row.wishes_basis != self.wishes_basis():
            return True
        return row.results_basis != self.results_basis(row.number, row.stage)


def mostly_pairs(sizes: list[int]) -> bool:
    """One pair alone proves nothing: it may be a child with a helper."""
    return sizes.count(2) > max(1, len(sizes) / 2)


def plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def digest(facts: object) -> str:
    """It is stored, so it is made of plain data and never of how a class prints."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
