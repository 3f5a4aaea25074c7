"""A club whose season is played by fixtures, with the same roster, links and phones as any."""

import sys
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import initialize

from tests.machines.club.base import MEMBER, ORGANISER, How
from tests.machines.club.fixtures import Fixtures
from tests.machines.club.people import People
from tests.machines.club.phones import Phones
from tests.machines.club.rights import Rights

SINGLES = ["Ann", "Bo", "Cy", "Dot"]
PAIRS = ["Ann & Eve", "Bo & Flo", "Cy & Lou"]
#: Who joins them where there are two divisions.
MORE_SINGLES = ["Eve", "Flo"]
MORE_PAIRS = ["Dot & Max", "Ned & Oz"]


class FixturesMachine(Fixtures, People, Rights, Phones):
    @initialize(
        pairs=st.booleans(),
        table_size=st.sampled_from([2, 3, 2, 4]),
        divisions=st.sampled_from([2, 1]),
    )
    def the_fixtures_are_drawn(self, pairs, table_size, divisions):
        self.found_the_club()
        self.pairs = pairs
        entrants, more = (PAIRS, MORE_PAIRS) if pairs else (SINGLES, MORE_SINGLES)
        self.draw_the_fixtures(entrants + more * (divisions - 1), table_size, divisions)
        for who in range(3):
            self.a_phone_opens_a_link(MEMBER, who)
        self.a_phone_opens_a_link(ORGANISER, who=0)

    def see_the_season_out(self):
        """The organiser types what is left, and the next season shows who went up."""
        model, scores = self.model, [100, 60, 80, -5]
        for turn, pk in enumerate([] if model.closed else model.open_fixtures):
            self.type_totals(How(), self.owner, pk, scores if turn % 3 else [60, 100, 80, -5])
            self.compare_the_chances()
            self.look_at_the_chances()
        if not model.closed:
            self.close_or_reopen(How(), now=True)
        assert model.closed
        self.compare_the_table()
        if model.lowest > 1:
            self.draw_the_next_season()

    def draw_the_next_season(self):
        """Where that would leave a division with fewer than two, they are cut again by rating."""
        earned = {people: line[0] for people, line in self.model.table().items()}
        sizes = Counter(earned.values())
        if min(sizes[1], sizes[2]) > 1:
            typed = "\n".join(" & ".join(map(self.model.called, people)) for people in earned)
            form = self.open(How(), "seasons/new/fixtures/")
            page = form.press("Draw the fixtures", entrants=typed)
            rows = self.listed(f"seasons/{page.path.split('/')[-3]}/entrants")
            assert {frozenset(row["players"]): row["division"] for row in rows} == earned

    def teardown(self):
        try:
            if self.model.season and sys.exception() is None:
                self.see_the_season_out()
        finally:
            super().teardown()


def test_a_season_of_fixtures_agrees_with_its_model(db):
    FixturesMachine.run(examples=4, steps=25)
