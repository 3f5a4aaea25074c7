"""Tournaments for tests. Entrant 1 is called "P1", and is the top seed."""

from django.test import Client

from league.access.models import Role
from league.access.queries import shared_link
from league.games.loading import load_sheet
from league.games.models import Game
from league.tournaments.actions import entrants, results, rounds, starting
from league.tournaments.queries import read, tournaments
from league.tournaments.record import sentence
from nertz_rules.tournament import Plan

# The bonus makes a slip of 99 possible in one hand.
ONE_HAND = {"target": None, "max_hands": 1, "king_bonus": 25}
SWISS = {"format": "swiss", "rounds": 2, "rules": ONE_HAND}
KNOCKOUT = {"format": "knockout", "rules": ONE_HAND}


class Hall:
    def __init__(self, field, *stages, club=None):
        self.tournament = starting.start_tournament(club, "Spring Open", seeding="hand")
        self.arrive(field)
        starting.choose_plan(self.tournament, Plan.read(list(stages or [SWISS])))

    @property
    def state(self):
        return read(tournaments().get(pk=self.tournament.pk))

    def arrive(self, count=1):
        first = len(self.state.entrants) + 1
        names = [[f"P{number}"] for number in range(first, first + count)]
        entrants.add_entrants(self.tournament, names, here=True)

    def draw(self):
        rounds.draw(self.tournament, len(self.state.rounds) + 1)
        return self

    def publish(self):
        rounds.publish(self.tournament, len(self.state.rounds) + 1)
        return self

    def seats(self):
        """The latest round's entrants by table, byes last."""
        tables = sorted(self.state.latest.tables, key=lambda table: table.number or 999)
        return [sorted(table.as_played.entrants) for table in tables]

    def table_of(self, entrant, round_=0):
        return self.state.all_rounds[round_ - 1].table_of[entrant]

    def game_of(self, entrant, round_=0):
        return Game.objects.get(pk=self.table_of(entrant, round_).game_id)

    def dealt_in(self, entrant, round_=0):
        """The names on this entrant's score sheet for its next hand."""
        sheet = load_sheet(self.game_of(entrant, round_))
        return [sheet.name_of(side) for side in sheet.playing]

    def slip(self, totals, round_=0, calls=None, reason=""):
        """Type in {entrant: total} for one table."""
        table = self.table_of(next(iter(totals)), round_)
        sides = dict(zip(table.as_played.entrants, table.side_numbers, strict=True))
        by_side = [{sides[e]: n for e, n in each.items()} for each in (totals, calls or {})]
        return results.enter_slip(self.tournament, table.id, *by_side, reason)

    def finish(self, total=lambda entrant: 100 - entrant):
        """Type in every table that is still out. By default the better seed wins."""
        for table in self.state.rounds[-1].games:
            if not table.as_played.settled:
                sides = zip(table.side_numbers, table.as_played.sides, strict=True)
                results.enter_slip(
                    self.tournament, table.id, {n: total(s[0]) for n, s in sides}, {}, "-"
                )
        return self

    def play(self, count=1):
        for _ in range(count):
            self.draw().publish().finish()
        return self

    def scores(self, stage=0):
        return {line.entrant: line.score for line in self.state.standings(stage)}

    def record(self):
        return " ".join(map(sentence, self.tournament.notes.order_by("id")))

    def url(self, path=""):
        return self.tournament.get_absolute_url() + path

    def visitor(self, role=Role.ORGANISER):
        client = Client()
        client.get(shared_link(self.tournament, role).get_absolute_url())
        return client

    def phone(self, entrant):
        client = self.visitor(Role.SCORER)
        client.post(self.url("join/"), {"player": next(iter(self.state.players[entrant]))})
        return client

    def desk(self):
        return self.visitor().get(self.url("desk/")).text


def agree(client, asked):
    """Tap "Save the change" under a preview."""
    form = {"agreed": asked.context["tried"].token}
    for name, value in asked.context["again"]:
        form.setdefault(name, []).append(value)
    return client.post(asked.request["PATH_INFO"], form)
