"""Seasons: dates and rules, divisions, closing, correcting, reopening and deleting."""

from datetime import date

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.machines.club.base import Base, hows, refused
from tests.machines.club.checks import standing
from tests.machines.club.model import DAY, Season
from tests.machines.machine import pick, picks, presses

_SEASON = "/clubs/*/seasons/*"
season_rules = st.fixed_dictionaries(
    {
        "best_nights": st.sampled_from(["", 1]),
        "carry_over": st.sampled_from([50, 0]),
        "divisions": st.sampled_from([2, 1, 3]),
        "moves": st.sampled_from([2, 1]),
    }
)


def has_a_season(*, closed):
    return precondition(lambda self: self.seasons(closed=closed))


class Seasons(Base):
    def seasons(self, *, closed):
        return [season for season in self.model.seasons.values() if season.closed == closed]

    def keep(self, season):
        season.kept = self.model.table_from_games(season)
        season.locked |= {game.slug for game in self.model.games_in(season)}
        singles, pairs = self.season_rows(season)
        season.kept_standing = standing(singles + pairs)

    def end_tonights_games(self, how):
        model = self.model
        if model.in_play(model.today):
            self.press(self.open(how, self.nights[model.today]).button("End the night"))
            self.may_end_or_reopen(model.tables(model.today))

    def save_season(self, how, path, rules, earlier, nights):
        model, button = self.model, self.open(how, path).button("Save the season")
        starts = date.fromisoformat(button.fields["starts"][0]) - earlier * DAY
        ends = starts + nights * DAY

        @self.when(how)
        def _():
            page = self.press(button, rules | {"starts": starts, "ends": ends})
            if refused(page):
                assert how.later or "overlap" in page.text, page
                return
            pk = int(page.path.split("/")[-2])
            season = model.seasons.setdefault(pk, Season(pk, starts, ends))
            assert not season.closed
            season.cut = season.cut if season.ends == ends else None
            season.starts, season.ends, season.best_nights = (
                starts,
                ends,
                rules["best_nights"] or None,
            )
            season.carry_over, season.moves = rules["carry_over"], rules["moves"]
            season.edits += 1
            model.take_back_evenings()
            if season.divisions != rules["divisions"]:
                season.divisions = rules["divisions"]
                self.read_the_first_divisions(season)
            games = [game.slug for each in model.seasons.values() for game in model.games_in(each)]
            assert len(games) == len(set(games)), "A game is in two seasons."

    def read_the_first_divisions(self, season):
        """The model has no ratings, so it checks that the ladder was cut evenly, and takes that."""
        model, before, season.placed = self.model, self.model.before(season), {}
        if season.divisions == 1 or (before and before.divisions > 1):
            return
        rows = self.listed(f"seasons/{season.id}/table")
        shown = {row["players"][0]: row["division"] for row in rows}
        members = [p for p in model.people if not (model.is_guest([p]) or model.has_retired([p]))]
        # Of two names that are merged, the higher division counts.
        season.placed = {p: shown[p] for p in sorted(members, key=shown.get, reverse=True)}
        ladder = [row["players"][0] for row in self.listed("ladder")]
        in_order = [shown[person] for person in ladder if person in members]
        assert in_order == sorted(in_order)
        sizes = [[*season.placed.values()].count(at + 1) for at in range(season.divisions)]
        assert max(sizes) - min(sizes) <= 1

    @precondition(lambda self: len(self.model.seasons) < 3)
    @rule(
        how=hows, rules=season_rules, earlier=st.sampled_from([0, 0, 2]), nights=st.integers(0, 3)
    )
    @presses("/clubs/*/seasons/new/")
    def start_a_season(self, how, rules, earlier, nights):
        self.save_season(how, "seasons/new/", rules, earlier, nights)

    @has_a_season(closed=False)
    @rule(how=hows, which=picks, rules=season_rules, nights=st.integers(0, 4))
    @presses(f"{_SEASON}/edit/")
    def change_a_season(self, how, which, rules, nights):
        season = pick(self.seasons(closed=False), which)
        self.save_season(how, f"seasons/{season.id}/edit/", rules, 0, nights)

    @has_a_season(closed=False)
    @rule(how=hows, which=picks, who=picks, division=picks)
    @presses(f"{_SEASON}/divisions/")
    def move_someone_between_divisions(self, how, which, who, division):
        season = pick(self.seasons(closed=False), which)
        button = self.open(how, f"seasons/{season.id}/divisions/").button("Save")
        if fields := sorted(name for name in button.fields if name.startswith("player-")):
            field = pick(fields, who)
            chosen = pick(button.choices(field), division)

            @self.when(how)
            def _():
                page = self.press(button, {field: chosen})
                assert how.later or not refused(page), page
                if chosen and not refused(page):
                    self.place(season, int(field.removeprefix("player-")), int(chosen))

    def place(self, season, person, division):
        model, entrant = self.model, frozenset([person])
        standing = model.divisions(season.id).standings.get(entrant)
        listed = standing or (person in model.people and not model.has_retired(entrant))
        if listed and division != (standing.division if standing else season.divisions):
            season.placed.pop(person, None)
            season.placed[person] = division
            season.edits += 1

    @has_a_season(closed=False)
    @rule(how=hows, which=picks, end_the_games=st.booleans())
    @presses(f"{_SEASON}/close/")
    def close_a_season(self, how, which, end_the_games):
        model, season = self.model, pick(self.seasons(closed=False), which)
        if end_the_games:
            self.end_tonights_games(how)
        button = self.open(how, f"seasons/{season.id}/").button("Close the season")

        @self.when(how)
        def _():
            if self.press(button).good_news:
                assert not season.closed
                if season.ends >= model.today:
                    season.ends = max(model.today, season.starts)
                    season.cut = season.cut or model.now()
                self.keep(season)

    @has_a_season(closed=True)
    @rule(how=hows, which=picks, correct=st.booleans())
    @presses(f"{_SEASON}/correct/", f"{_SEASON}/reopen/")
    def correct_or_reopen_a_season(self, how, which, correct):
        model, season = self.model, pick(self.seasons(closed=True), which)
        page = self.open(how, f"seasons/{season.id}/")
        if not page.offers(f"{_SEASON}/reopen/"):
            page = page.follow("Correct or reopen")
        [button] = (correct and page.offers(f"{_SEASON}/correct/")) or page.offers(
            f"{_SEASON}/reopen/"
        )
        shown = page.texts(".corrections tbody tr")

        def figures(lines):
            return {(model.persons(line.entrant), line.points, line.wins) for line in lines}

        @self.when(how)
        def _():
            if self.press(button).good_news:
                moves = figures(season.kept) != figures(model.table_from_games(season))
                assert shown or not moves, "A final table changed with no word of what would."
                if button.is_like(f"{_SEASON}/correct/"):
                    self.keep(season)
                else:
                    season.kept, season.locked = None, set()
                    model.take_back_evenings()

    @has_a_season(closed=False)
    @rule(how=hows, which=picks)
    @presses(f"{_SEASON}/delete/")
    def delete_a_season(self, how, which):
        season = pick(self.seasons(closed=False), which)
        button = self.open(how, f"seasons/{season.id}/edit/").button("Delete")

        @self.when(how)
        def _():
            self.press(button)
            if not season.closed:
                self.model.seasons.pop(season.id, None)
                self.model.take_back_evenings()
