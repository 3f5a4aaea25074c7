"""A club, run at random through its pages.

Each part is a class of rules. To add one, write its class and list it in `ClubMachine`: a rule
opens a page and passes the pressing to `when`, and each `compare_…` method runs after a step.
"""

import sys

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import initialize

from tests.machines.club.base import MEMBER, ORGANISER, How
from tests.machines.club.challenges import Challenges
from tests.machines.club.chances import Chances
from tests.machines.club.checks import Checks
from tests.machines.club.dates import Dates
from tests.machines.club.games import Games, scores
from tests.machines.club.imports import Imports
from tests.machines.club.model import DAY
from tests.machines.club.nights import Nights
from tests.machines.club.people import People
from tests.machines.club.phones import Phones
from tests.machines.club.rights import Rights
from tests.machines.club.seasons import Seasons, season_rules
from tests.machines.club.teams import Teams
from tests.machines.machine import picks

NOW = How()


class ClubMachine(
    Dates,
    Nights,
    Games,
    Seasons,
    People,
    Imports,
    Rights,
    Phones,
    Challenges,
    Teams,
    Chances,
    Checks,
):
    @initialize(rules=season_rules, pairs=st.booleans(), points=scores, first=picks)
    def a_night_is_under_way(self, rules, pairs, points, first):
        self.found_the_club()
        self.add_players(NOW, ["Ann", "Bo", "Cy", "Dot", "Eve", "Flo", "Lou"], guests=False)
        self.start_a_season(NOW, rules, earlier=2, nights=3)
        self.import_a_sheet(NOW, first=first, days_ago=1, points=0, beers=False)
        self.make_or_change_a_team(NOW, which=0, who={0, 1, 2}, new=True)
        self.make_or_change_a_team(NOW, which=1, who={3}, new=True)
        self.a_phone_opens_a_link(MEMBER, who=0)
        self.a_phone_opens_a_link(ORGANISER, who=0)
        self.plan_nights(NOW, ahead=1, weeks=2, room=2)
        self.answer_for_members(NOW, which=0, what=[0, 2, 4])
        self.tick_who_is_here(NOW, toggled={6}, guest=None)
        self.start_a_round(NOW, hands="2", pairs=pairs)
        self.every_table_plays_a_hand(points)
        self.first_rules = rules

    def see_the_season_out(self):
        """Its chances are at their surest on its last nights, and the next shows who went up."""
        model = self.model
        if not model.open_seasons:
            return
        season = min(self.seasons(closed=False), key=lambda season: season.starts)
        # Little is certain while a game is unfinished.
        self.end_tonights_games(NOW)
        for night in (season.ends, season.ends + DAY):
            model.today = max(model.today, night)
            self.look_at_the_chances()
        self.forget_the_answers()
        self.close_a_season(NOW, self.seasons(closed=False).index(season), end_the_games=False)
        assert season.closed
        self.start_a_season(NOW, self.first_rules, earlier=0, nights=1)
        self.compare_the_seasons()
        self.compare_the_chances()

    def teardown(self):
        try:
            if self.model.seasons and sys.exception() is None:
                self.see_the_season_out()
        finally:
            super().teardown()


@pytest.fixture(autouse=True)
def quick_passwords(db, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def test_a_club_agrees_with_its_model():
    ClubMachine.run(examples=6, steps=25)
