"""What a season's chances call "clinched" or "out" comes true, so long as people only play.

A promise is tried at once against the extreme ways in which the model's season could go on. It is
then held against the real season after every step, since a season can be closed at any time.
"""

from typing import NamedTuple

from hypothesis.stateful import rule

from tests.machines.club.base import Base


class Promise(NamedTuple):
    player: int
    goal: str
    size: int
    clinched: bool


class Forecast(NamedTuple):
    season: int
    #: What it may take for granted. Playing only adds to these.
    premises: set
    promises: list[Promise]

    def holds_in(self, divisions):
        for player, goal, size, clinched in self.promises:
            said = "had clinched" if clinched else "was out of"
            assert divisions.has_reached(player, goal, size) == clinched, (
                f"The chances said that player {player} {said} {goal} {size}, but: {divisions}"
            )


class Chances(Base):
    def __init__(self):
        super().__init__()
        self.forecasts = []

    @rule()
    def look_at_the_chances(self):
        model = self.model
        for season in model.open_seasons:
            answer = self.owner.api("GET", f"clubs/{self.slug}/seasons/{season}/forecast")
            if answer.status_code == 422:
                assert model.builds_on_an_open_season(season) or not any(
                    standing.games for standing in model.divisions(season).standings.values()
                ), answer.content
                continue
            assert answer.status_code == 200, answer.content
            assert answer.json()["current"]
            promises = [
                Promise(entrant["id"], goal["goal"], goal["size"], goal["status"] == "clinched")
                for entrant in answer.json()["entrants"]
                for goal in entrant["chances"]
                if goal["status"] != "open"
            ]
            forecast = Forecast(season, model.premises(season), promises)
            for ending in model.endings(season) if promises else ():
                forecast.holds_in(ending)
            self.forecasts.append(forecast)

    def compare_the_chances(self):
        model = self.model
        self.forecasts = [f for f in self.forecasts if f.premises <= model.premises(f.season)]
        for forecast in self.forecasts:
            forecast.holds_in(model.divisions(forecast.season))
