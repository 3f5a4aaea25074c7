"""After each step, the API, the screens and the exports all say what the model says."""

import csv
import io
from collections import Counter

import openpyxl
from hypothesis.stateful import invariant, precondition, rule

from tests.machines.family.evening import Evening
from tests.machines.family.model import Score
from tests.machines.family.standings import by_player, has_rivals, is_over, standings
from tests.machines.machine import pick, picks
from tests.machines.pages import text_of


def scores_written(game, counts=lambda side: True):
    """(hand, people, points) for each score, even under a slip."""
    return [
        (hand, game.dealt(hand)[side], game.worth(score))
        for hand in game.counted
        for side, score in game.played(hand).items()
        if counts(side)
    ]


def hands_played(game):
    return [] if game.paper.slip else scores_written(game)


def hands_exported(game):
    """A slip has its hands under it only where people moved, since it cannot say who did."""
    if not game.paper.slip:
        return hands_played(game)
    lines = standings(game)[0]
    lineups = {(side, frozenset(who)) for side in lines for who in lines[side].people.values()}
    people = [person for _side, who in lineups for person in who]
    moved = len(lineups) > len(lines) or len(set(people)) < len(people)
    return scores_written(game, lambda side: side in lines) if moved else []


def score_in(row):
    return Score(int(row["foundation"]), int(row["left"]), row["called"] == "yes")


class Checks(Evening):
    checked = None

    def stored(self, slug=None):
        return self.ask(self.host, f"games/{slug or self.slug}")

    @invariant()
    def everything_agrees(self):
        stored = self.stored()
        self.check_table(self.game, stored)
        self.check_hands(self.game, stored)
        self.check_standings(self.game, stored)
        if stored != self.checked or self.last_change:
            self.checked = stored
            self.check_screens(stored)
            self.check_csv()
            self.note_history()

    def check_table(self, game, stored):
        shown = {side["side"]: side for side in stored["sides"]}
        for side in shown.values():
            assert side["players"], f"Side {side['side']} has no name."
        assert {side for side in shown if shown[side]["playing"]} == set(game.paper.playing)
        for side, people in game.paper.seats.items():
            assert set(shown[side]["players"]) == {self.names[person] for person in people}
            assert shown[side]["pile"] == game.pile(side), f"The pile of side {side}"
        assert [held["key"] for held in stored["held"]] == list(game.held)

    def check_hands(self, game, stored):
        scores = {
            (hand["number"], entry["side"]): (entry["score"], entry["called"])
            for hand in stored["hands"]
            for entry in hand["entries"]
        }
        assert scores == {
            where: (None if score.sat_out else game.worth(score), score.called)
            for where, score in game.paper.scores.items()
        }
        for hand in stored["hands"]:
            number = hand["number"]
            assert hand["voided"] == (number in game.paper.voided)
            assert hand["complete"] == bool(game.scores(number) and not game.waiting_for(number))

    def check_standings(self, game, stored):
        lines, over = standings(game)
        people = {name: person for person, name in self.names.items()}
        shown = {
            people[line["name"]] if by_player(game) else line["side"]: line
            for line in stored["standings"]
        }
        assert len(shown) == len(stored["standings"]), "A line is there twice."
        played = {key: line for key, line in shown.items() if line["hands"] or game.paper.slip}
        assert {
            key: (line["place"], line["total"], line["hands"], line["calls"])
            for key, line in played.items()
        } == {
            key: (line.place, line.total, len(line.scores), line.calls)
            for key, line in lines.items()
        }
        assert stored["finished"] == over
        for key, line in shown.items():
            assert line["name"], f"Line {key} has no name."
            if key not in lines:
                assert line["place"] > len(lines), f"{line} is placed without a hand."
            elif over:
                named = self.people_in(line["name"])
                assert named <= lines[key].everyone, f"{line} names someone who played none of it."

    def check_screens(self, stored):
        lines = [(line["name"], str(line["total"])) for line in stored["standings"]]
        sheet, game = self.open(), self.game
        for page in (sheet, self.open("board/")):
            shown = zip(
                page.texts(".standings .name"), page.texts(".standings .total"), strict=True
            )
            assert list(shown) == lines, page
        assert bool(sheet.select(".finish")) == stored["finished"]
        if stored["finished"] and game.counted:
            for line in stored["standings"]:
                assert line["place"] > 1 or line["name"] in sheet.texts(".finish h2")[0]
        self.check_rows(sheet)

    def people_in(self, name):
        known = {name: person for person, name in self.names.items()}
        return frozenset(known[each] for each in name.split(" & "))

    def check_rows(self, sheet):
        """Each score on the sheet is headed by the people who were dealt it."""
        game, found, heads = self.game, set(), []
        for first, *cells in sheet.table(".hands"):
            if hand := first.partition(" ")[2].removesuffix(" crossed out"):
                scores = zip(heads, cells, strict=True)
                found |= {
                    (int(hand), self.people_in(h), int(c)) for h, c in scores if c[-1:].isdigit()
                }
            else:
                heads = cells
        assert found == {
            (hand, frozenset(game.dealt(hand)[side]), game.worth(score))
            for hand in game.hands
            for side, score in game.played(hand).items()
        }

    def check_csv(self):
        """Each score is under the names of those who were dealt it, and the totals add up."""
        text = self.open("sheet.csv").content.decode("utf-8-sig")
        game, found, totals = self.game, Counter(), Counter()
        for row in csv.DictReader(io.StringIO(text)):
            points = int(row["adjustment"] or row["final total"] or 0)
            if row["foundation"]:
                points = game.worth(score_in(row))
                found[int(row["hand"]), self.people_in(row["player"]), points] += 1
            totals[row["side"]] += points
        assert found == Counter((hand, frozenset(who), n) for hand, who, n in hands_exported(game))
        if not by_player(game):
            lines = standings(game)[0].values()
            assert Counter(line.total for line in lines) <= Counter([0, *totals.values()]), text

    @precondition(lambda self: self.game.counted)
    @rule()
    def download_the_workbook(self):
        book = openpyxl.load_workbook(io.BytesIO(self.open("sheet.xlsx").content), read_only=True)
        lines = [
            (s["place"], s["name"], s["total"], s["hands"]) for s in self.stored()["standings"]
        ]
        assert [row[2:6] for row in list(book["Standings"].values)[1:]] == lines
        hands = Counter(self.names[p] for _, people, _ in hands_played(self.game) for p in people)
        assert +Counter({row[0]: row[2] for row in list(book["Players"].values)[1:]}) == hands

    @precondition(lambda self: self.earlier)
    @rule(which=picks)
    def look_at_an_earlier_game(self, which):
        slug, game = pick(self.earlier, which)
        stored = self.stored(slug)
        self.check_hands(game, stored)
        self.check_standings(game, stored)

    @precondition(lambda self: self.earlier or is_over(self.game))
    @rule()
    def see_who_is_best(self):
        """A game counts for those who played a hand of it, and a win for those on its top line."""
        games, sure_wins, possible_wins = Counter(), Counter(), Counter()
        for game in filter(is_over, [*(game for _, game in self.earlier), self.game]):
            lines = standings(game)[0].values()
            top = {person for line in lines if line.place == 1 for person in line.everyone}
            rest = {person for line in lines if line.place > 1 for person in line.everyone}
            if has_rivals(game):
                games.update(top | rest)
                possible_wins.update(top)
                sure_wins.update(top - rest)
        best = self.host.open("/").follow("Who is best?")
        rows = zip(best.texts(".wins .name"), best.texts(".wins small"), strict=True)
        shown = {name: words.split()[1::2] for name, words in rows}
        won_most_first = [int(wins) for wins, _games in shown.values()]
        assert won_most_first == sorted(won_most_first, reverse=True)
        for person, name in self.names.items():
            won, played = map(int, shown.get(name, (0, 0)))
            assert played == games[person], (name, best)
            assert sure_wins[person] <= won <= possible_wins[person], (name, best)

    @precondition(lambda self: self.earlier or is_over(self.game))
    @rule(which=picks)
    def open_a_players_page(self, which):
        """It has the hands that they were dealt in finished games, whichever side they were on."""
        best = self.host.open("/").follow("Who is best?")
        if links := best.select(".wins a"):
            link = pick(links, which)
            [person] = [p for p, name in self.names.items() if name == text_of(link.find(".//b"))]
            page = self.host.open(link.get("href"))
            figures = dict(zip(page.texts("dl dt"), page.texts("dl dd"), strict=True))
            games = [*filter(is_over, [*(game for _, game in self.earlier), self.game])]
            scores = [points for g in games for _, who, points in hands_played(g) if person in who]
            assert int(figures["hand" if len(scores) == 1 else "hands"]) == len(scores), page
            if not any(game.paper.points or game.paper.slip for game in games):
                assert int(figures["total points"]) == sum(scores), page
