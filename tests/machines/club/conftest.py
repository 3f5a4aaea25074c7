import pytest

from tests.league.forecasts.stand_in import StandIn


@pytest.fixture(autouse=True)
def quick_forecasts(monkeypatch):
    """What is certain is proved, so a few runs will do, with no other process to wait for."""
    monkeypatch.setattr("league.forecasts.chances.jobs.MOST_RUNS", 20)
    StandIn(monkeypatch)
