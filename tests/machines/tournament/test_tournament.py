"""Whatever is done in a hall, in whatever order, the right people get the right results."""

import random
import secrets

import pytest
from django.urls import get_resolver

from tests.league.forecasts.stand_in import StandIn
from tests.machines.tournament.chances import Chances
from tests.machines.tournament.occasion import Occasion
from tests.machines.tournament.plans import Plans
from tests.machines.tournament.revoking import Revoking
from tests.machines.tournament.undoing import Undoing


class Tournament(Occasion, Chances, Revoking, Plans, Undoing):
    pass


@pytest.fixture(autouse=True)
def repeatable_and_quick(db, monkeypatch):
    # The lot comes from the system. Hypothesis seeds `random`, so that an example can be repeated.
    monkeypatch.setattr(secrets, "randbelow", random.randrange)
    # "Certain" and "out" are proved, so a few runs will do, with no other process to wait for.
    monkeypatch.setattr("league.forecasts.chances.jobs.MOST_RUNS", 20)
    StandIn(monkeypatch)
    get_resolver().reverse_dict  # noqa: B018 (reading it registers the real likely_hands)
    monkeypatch.setattr(
        "league.tournaments.plan_outline.likely_hands", lambda club, rules, sides: 5
    )


def test_a_tournament_stays_right_whatever_is_done_to_it():
    Tournament.run(examples=4, steps=16)
