"""What must hold after every step: the pages, the API and the exports agree with the model."""

import csv
import io
from collections import Counter
from operator import attrgetter

from hypothesis.stateful import invariant

from tests.machines.club.base import NOBODY, Base
from tests.machines.machine import pick
from tests.machines.pages import text_of

_FIGURES = ("games", "wins", "division", "next_division")
_figures = attrgetter(*_FIGURES)


def rows_of(download):
    assert download.status == 200, download
    return list(csv.DictReader(io.StringIO(download.content.decode("utf-8-sig"))))


def standing(rows):
    keys = ("division", "next_division", "place", "points", "carried", "games", "wins")
    return sorted(tuple(row[key] for key in keys) for row in rows)


class Checks(Base):
    turn = 0

    @invariant()
    def all_agrees(self):
        """The API is read whole. Pages and exports take turns, to keep a step quick."""
        if self.changed:
            self.changed, self.turn = False, self.turn + 1
            for name in dir(self):
                if name.startswith("compare_"):
                    getattr(self, name)()

    def compare_the_roster(self):
        model = self.model
        others = [(model.person(pk), name.text) for pk, name in model.names.items() if name.into]
        expected = {
            pk: (name.text, name.guest, name.retired, sorted(t for p, t in others if p == pk))
            for pk, name in model.names.items()
            if pk in model.people
        }
        shown = {
            row["id"]: (row["name"], row["guest"], row["retired"], row["other_names"])
            for row in self.listed("players")
        }
        assert shown == expected

    def compare_the_games(self):
        shown = {
            row["id"]: (
                row["finished"],
                {line["side"]: line["total"] for line in row["standings"] if line["hands"]},
            )
            for row in self.listed("games")
        }
        assert shown == {slug: (g.finished, g.totals) for slug, g in self.model.games.items()}

    def compare_the_seats(self):
        if games := [game for game in self.model.games.values() if not game.finished]:
            game = pick(games, self.turn)
            sides = self.read(f"games/{game.slug}")["sides"]
            shown = {side["side"]: sorted(side["players"]) for side in sides if side["playing"]}
            called = self.model.called
            assert shown == {s: sorted(map(called, names)) for s, names in game.playing.items()}

    def compare_the_ladders_export(self):
        model = self.model
        over = [game for game in model.games.values() if game.finished or game.night < model.today]
        lines = model.lines(over)
        shown = {
            row["name"]: row for row in rows_of(self.owner.open(f"{self.home}files/ladder.csv"))
        }
        for person in model.people:
            row, name = shown.pop(model.called(person), None), model.names[person]
            points, hands = model.record(person)
            line = lines.get(frozenset([person]))
            assert row or name.retired or not line, f"{name} is not on the ladder."
            if row:
                assert not name.retired
                played = [game for game in over if any(person in s for s in model.dealt(game))]
                assert int(row["games"]) == len(played), name
                assert int(row["wins"]) == (line.wins if line else 0), name
                if self.is_settled(person):
                    assert (int(row["total points"]), int(row["hands"])) == (points, hands), name
        assert not shown

    def is_settled(self, person):
        """Tonight's unfinished games are not in a player's record yet."""
        model = self.model
        live = [g for g in model.games.values() if not g.finished and g.night >= model.today]
        return not any(person in side for game in live for side in model.dealt(game))

    def compare_a_players_page(self):
        person = pick(self.model.people, self.turn)
        page = self.owner.open(f"{self.home}ladder/{person}/")
        figures = dict(zip(page.texts(".stats dt"), page.texts(".stats dd"), strict=True))
        hands_shown = figures.get("hands") or figures.get("hand", 0)
        shown = int(figures.get("total points", 0)), int(hands_shown)
        assert shown == self.model.record(person) or not self.is_settled(person), page

    def season_rows(self, season):
        path = f"seasons/{season.id}/table"
        return self.listed(path), self.listed(f"{path}?pairs=true")

    def compare_the_seasons(self):
        model = self.model
        shown = {
            row["id"]: (row["starts"], row["ends"], bool(row["closed_at"]))
            for row in self.listed("seasons")
        }
        assert shown == {
            pk: (str(s.starts), str(s.ends), s.closed) for pk, s in model.seasons.items()
        }
        for season in model.seasons.values():
            singles, pairs = self.season_rows(season)
            assert Counter(
                (frozenset(row["players"]), round(row["points"], 6), *map(row.get, _FIGURES))
                for row in singles + [pair for pair in pairs if pair["games"] or pair["points"]]
            ) == Counter(
                (model.persons(line.entrant), round(float(line.points), 6), *_figures(line))
                for line in model.table(season)
            ), season
            if season.closed:
                assert standing(singles + pairs) == season.kept_standing, "A final table moved."
            else:
                self.places_follow_from_points(singles)
                self.places_follow_from_points(pairs)
            if season is pick(model.seasons.values(), self.turn):
                self.page_and_export_agree(season, singles)

    def places_follow_from_points(self, rows):
        for row in rows:
            rivals = [other for other in rows if other["division"] == row["division"]]
            ahead = [r for r in rivals if (r["points"], r["wins"]) > (row["points"], row["wins"])]
            assert row["place"] == len(ahead) + 1

    def page_and_export_agree(self, season, rows):
        page = self.owner.open(f"{self.home}seasons/{season.id}/")
        export = rows_of(self.owner.open(f"{self.home}files/season-{season.id}.csv"))
        names = [row["name"] for row in rows]
        assert len(set(names)) == len(names), f"Someone stands twice in {names}."
        assert page.texts(".rungs b bdi") == [line["name"] for line in export] == names
        for row, line, value in zip(rows, export, page.texts(".rungs .value"), strict=True):
            assert max(abs(float(x) - row["points"]) for x in (value, line["points"])) < 0.051

    def compare_a_night(self):
        if self.nights:
            night, path = pick(self.nights.items(), self.turn)
            lines = self.model.lines(self.model.tables(night))
            expected = {self.model.called(*e): line for e, line in lines.items() if len(e) == 1}
            page = self.owner.open(path)
            rows = [[*map(text_of, row)] for row in page.select("table.standings tbody tr")]
            shown = {name: (won, points) for place, name, won, points, *_ in rows if place}
            assert shown.keys() == expected.keys(), page
            for name, (won, points) in shown.items():
                assert won == f"{expected[name].wins} of {expected[name].games}", page
                assert abs(float(points) - expected[name].points) < 0.051, page

    def compare_what_a_revoked_phone_sees(self):
        if phones := [phone for phone, role in self.roles.items() if role == NOBODY]:
            phone = pick(phones, self.turn)
            games = [f"/g/{slug}/" for slug in self.model.games]
            for path in (pick([self.home, *self.nights.values()], self.turn), *games[-2:]):
                assert phone.open(path).status == (200 if self.public else 403), (phone, path)
