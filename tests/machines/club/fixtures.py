"""A season of fixtures: times, scores, the organiser's rulings, and entrants who come and go.

The draw is the product's to make, so it is read from it. What is done with it is the model's.
"""

from datetime import timedelta

from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule

from tests.machines.club.base import MEMBER, NOBODY, ORGANISER, Base, How, hows, refused
from tests.machines.club.chances import Chances
from tests.machines.club.checks import rows_of
from tests.machines.club.fixture_model import Entrant, Fixture, Office
from tests.machines.machine import pick, picks, presses

_FIXTURE, _SEASON = "/clubs/*/fixtures/*", "/clubs/*/seasons/*"
totals = st.lists(st.sampled_from([100, 60, 100, 80, -5]), min_size=4, max_size=4)
has_fixtures = precondition(lambda self: self.model.fixtures)


class Fixtures(Chances):
    left_out = Base.left_out | {
        f"{_SEASON}/delete/": "It would end the example.",
        f"{_SEASON}/correct/": "No game is corrected here while its season is closed.",
    }

    def __init__(self):
        super().__init__()
        self.model = Office(self.model.today)

    @presses("/clubs/*/seasons/new/fixtures/")
    def draw_the_fixtures(self, entrants, table_size, divisions):
        page = self.open(How(), "seasons/new/fixtures/").press(
            "Draw the fixtures",
            entrants="\n".join(entrants),
            table_size=table_size,
            divisions=divisions,
            ends=self.model.today + timedelta(days=8),
        )
        self.model.season, self.model.lowest = int(page.path.split("/")[-3]), divisions
        self.season = f"seasons/{self.model.season}"
        self.meet_new_names([name for side in entrants for name in side.split(" & ")], guest=False)
        self.read_the_draw()

    def read_the_draw(self):
        model, drawn = self.model, self.listed(f"{self.season}/fixtures")
        model.entrants = {
            row["id"]: model.entrants.get(row["id"], Entrant(row["players"], row["division"]))
            for row in self.listed(f"{self.season}/entrants")
        }
        gone = model.fixtures.keys() - {row["id"] for row in drawn}
        assert all(model.fixtures[pk] == Fixture(model.fixtures[pk].sides) for pk in gone)
        model.fixtures = {
            row["id"]: model.fixtures.get(row["id"])
            or Fixture({side["side"]: side["entrant"] for side in row["results"]})
            for row in drawn
        }

    def visit(self, how, which, role=MEMBER):
        """A fixture and its page. Mostly it is one that the phone's player has yet to play."""
        phone, fixtures = self.phone(how, role), self.model.fixtures
        own = [pk for pk, each in fixtures.items() if self.side_of(phone, each) and not each.result]
        pk = pick((which % 4 and own[:2]) or fixtures, which)
        return pk, phone.open(f"{self.home}fixtures/{pk}/")

    def side_of(self, phone, fixture):
        if self.roles[phone] < MEMBER:
            return None
        names = phone.open(f"{self.home}players/").texts("li.mine bdi")
        return names and self.model.side_of(self.model.holder(names[0]), fixture)

    def is_dealt_in(self, sheet):
        [name] = sheet.visitor.open(f"{self.home}players/").texts("li.mine bdi")
        sides = self.ask(self.owner, f"games/{sheet.path.split('/')[2]}")["sides"]
        return any(name in side["players"] for side in sides)

    def attempt(self, how, pk, button, fields=None, role=MEMBER):
        """Decorates what a button does to its fixture, where the site has not refused it."""

        def decorate(effect):
            @self.when(how)
            def _():
                phone, fixture = button.page.visitor, self.model.fixtures.get(pk)
                side = fixture and self.side_of(phone, fixture)
                if not refused(page := self.press(button, fields, role)):
                    assert side or self.roles[phone] == ORGANISER, f"{phone} does not play in it."
                    assert not self.model.closed, f"{button} works in a closed season."
                    effect(fixture, None if self.roles[phone] == ORGANISER else side, page)

        return decorate

    @has_fixtures
    @rule(how=hows, which=picks, scores=totals)
    @presses(f"{_FIXTURE}/score/")
    def type_a_score(self, how, which, scores):
        pk, page = self.visit(how, which)
        self.type_totals(how, page.visitor, pk, scores)

    def type_totals(self, how, phone, pk, scores):
        button = phone.open(f"{self.home}fixtures/{pk}/score/").button("Save the score")
        sides = [int(name[-1]) for name in button.fields if name[:-1] == "total_"]
        typed = dict(zip(sides, scores, strict=False))
        # The form keeps the signs of the score that was typed before.
        signs = {name: "+" for name in button.fields if "sign" in name}

        @self.attempt(how, pk, button, signs | {f"total_{side}": n for side, n in typed.items()})
        def _(fixture, side, _page):
            typed_now = {number: typed[number] for number in self.model.present(fixture)}
            if fixture.result == typed_now:
                return
            assert side is None or not fixture.result, "A member changed a result."
            if side is None or (typed_now == fixture.typed and side != fixture.typed_by):
                fixture.settle(typed_now)
            elif fixture.typed and side != fixture.typed_by and not fixture.disputed:
                fixture.disputed = True
            elif typed_now != fixture.typed:
                fixture.typed, fixture.typed_by, fixture.disputed = typed_now, side, False

    @precondition(lambda self: any(each.typed for each in self.model.fixtures.values()))
    @rule(how=hows, which=picks, agree=st.booleans())
    @presses(f"{_FIXTURE}/score/confirm/ *", f"{_FIXTURE}/score/dispute/")
    def answer_a_score(self, how, which, agree):
        pk = pick([pk for pk, each in self.model.fixtures.items() if each.typed], which)
        page, shown = self.open(how, f"fixtures/{pk}/", MEMBER), self.model.fixtures[pk].typed
        if not agree:
            page = page.visitor.open(f"{page.path}score/dispute/")
        for button in page.offers(f"{_FIXTURE}/score/{'confirm/ *' if agree else 'dispute/'}"):

            @self.attempt(how, pk, button)
            def _(fixture, side, _page):
                if fixture.result != shown:
                    assert fixture.typed == shown, "A score was answered unseen."
                    assert side != fixture.typed_by, "A side answered its own score."
                    fixture.disputed = True
                    if agree:
                        fixture.settle(shown)

    @has_fixtures
    @rule(how=hows, which=picks, lead=picks)
    @presses(f"{_FIXTURE}/play/")
    def play_a_hand_on_the_sheet(self, how, which, lead):
        pk, page = self.visit(how, which)
        for button in page.offers(f"{_FIXTURE}/play/"):

            @self.attempt(how, pk, button)
            def _(fixture, side, sheet):
                if fixture.result:
                    return
                sides = self.model.present(fixture)
                hand = {side: 50 if side == pick(sides, lead) else side for side in sides}
                entries = [{"side": at, "points": n} for at, n in enumerate(hand.values(), 1)]
                path = f"games/{sheet.path.split('/')[2]}/hands/{len(fixture.hands) + 1}"
                key = f"key-{self.model.now()[1]}"
                answer = sheet.visitor.api("POST", path, {"entries": entries}, key=key)
                if side in fixture.stand_ins and not self.is_dealt_in(sheet):
                    assert answer.status_code == 403, "Someone who has a stand-in only watches."
                    return
                assert answer.status_code == 200, answer.content
                fixture.hands.append(hand)
                sums = {side: sum(each[side] for each in fixture.hands) for side in sides}
                fixture.result = sums if max(sums.values()) >= 100 else None

    @has_fixtures
    @rule(how=hows, which=picks, days=st.integers(0, 2), kind=picks)
    @presses(f"{_FIXTURE}/time/", f"{_FIXTURE}/time/*/ *", f"{_FIXTURE}/extend/*")
    def arrange_a_time(self, how, which, days, kind):
        pk, page = self.visit(how, which)
        day, form = self.model.today + timedelta(days), page.visitor.open(f"{page.path}time/")
        choices = [(form.offers(f"{_FIXTURE}/time/")[0], {"time": f"{day}T12:30"})]
        answers = page.offers(f"{_FIXTURE}/time/*/ *") * 3 + form.offers(f"{_FIXTURE}/time/*/ *")
        choices += [(button, None) for button in answers]
        if self.roles[page.visitor] == ORGANISER:
            choices.append((page.visitor.open(f"{page.path}extend/").buttons[0], {"due": day}))
        self.attempt(how, pk, *pick(choices, kind))(lambda *_: None)

    @rule(how=hows, which=picks)
    def give_one_more_week(self, how, which):
        if buttons := self.open(how, f"{self.season}/overdue/").offers(f"{_FIXTURE}/extend/*"):
            self.when(how)(lambda: self.press(pick(buttons, which)))

    @has_fixtures
    @rule(how=hows, which=picks, absent=st.sets(st.integers(1, 3), max_size=2))
    @presses(f"{_FIXTURE}/walkover/")
    def give_a_walkover(self, how, which, absent):
        pk, page = self.visit(how, which, ORGANISER)
        button = page.visitor.open(f"{page.path}walkover/").button("Save the walkover")
        absent = {side for side in absent if str(side) in button.choices("absent")}

        fields = {"absent": sorted(absent)} if button.choices("absent") else {}

        @self.attempt(how, pk, button, fields, ORGANISER)
        def _(fixture, _side, _page):
            playing = {n for n, pk in fixture.sides.items() if self.model.entrants[pk].playing}
            now = (fixture.conceded - playing) | (absent & playing)
            if now != fixture.conceded:
                assert not any([fixture.result, fixture.hands]), "A walkover lost a score."
                fixture.conceded = now
                fixture.forget_typed()

    @has_fixtures
    @rule(how=hows, which=picks)
    @presses(f"{_FIXTURE}/score/clear/ *")
    def clear_a_result(self, how, which):
        begun = [pk for pk, each in self.model.fixtures.items() if each.result or each.hands]
        pk = pick(begun or self.model.fixtures, which)
        for button in self.open(how, f"fixtures/{pk}/").offers(f"{_FIXTURE}/score/clear/ *"):
            shown = self.model.fixtures[pk].result

            @self.attempt(how, pk, button, role=ORGANISER)
            def _(fixture, _side, _page, shown=shown):
                assert fixture.result in (None, shown), "A result was cleared unseen."
                fixture.result, fixture.hands = None, []
                fixture.forget_typed()

    @has_fixtures
    @rule(how=hows, which=picks, who=picks)
    @presses(f"{_FIXTURE}/stand-in/", f"{_FIXTURE}/stand-in/remove/ *")
    def allow_or_take_back_a_stand_in(self, how, which, who):
        pk, page = self.visit(how, which, ORGANISER)
        form = page.visitor.open(f"{page.path}stand-in/").button("Allow it")
        if remove := page.offers(f"{_FIXTURE}/stand-in/remove/ *"):
            self.attempt(how, pk, remove[0], role=ORGANISER)(
                lambda fixture, *_: fixture.stand_ins.pop(int(remove[0].value), None)
            )
        elif form.choices("stands_for"):
            away, name = pick(form.choices("stands_for"), who), pick(["Zed", "Yan", "Ann"], who)

            @self.attempt(how, pk, form, {"stands_for": away, "name": name}, ORGANISER)
            def _(fixture, _side, _page):
                self.meet_new_names([name], guest=True)
                side = self.model.side_of(int(away), fixture)
                fixture.stand_ins[side] = self.model.holder(name)

    @rule(how=hows, name=st.sampled_from(["Uma", "Vic", "Ann"]))
    @presses(f"{_SEASON}/entrants/")
    def add_an_entrant(self, how, name):
        names = [name, f"{name}s partner"] if self.pairs else [name]
        for button in self.open(how, f"{self.season}/entrants/").offers(f"{_SEASON}/entrants/"):

            @self.when(how)
            def _(button=button):
                if not refused(self.press(button, {"names": " & ".join(names)})):
                    self.meet_new_names(names, guest=False)
                    self.read_the_draw()
                    assert (
                        self.model.entrants[max(self.model.entrants)].division == self.model.lowest
                    )

    @precondition(lambda self: self.model.lowest > 1)
    @rule(how=hows, which=picks)
    @presses(f"{_SEASON}/entrants/*/move/ *")
    def move_an_entrant(self, how, which):
        pk = pick(self.model.entrants, which)
        for button in self.open(how, f"{self.season}/entrants/{pk}/").offers(
            f"{_SEASON}/*/*/move/ *"
        ):

            @self.when(how)
            def _(button=button):
                if not refused(self.press(button)):
                    self.model.entrants[pk].division = int(button.value)
                    self.read_the_draw()

    @precondition(lambda self: len(self.model.entrants) > 2)
    @rule(how=hows, which=picks)
    @presses(f"{_SEASON}/entrants/*/withdraw/ *", f"{_SEASON}/entrants/*/reinstate/")
    def withdraw_or_reinstate(self, how, which):
        model, pk = self.model, pick(self.model.entrants, which)
        page = self.open(how, f"{self.season}/entrants/{pk}/")
        buttons = page.offers(f"{_SEASON}/*/*/withdraw/ *") + page.offers(
            f"{_SEASON}/*/*/reinstate/"
        )
        for button in buttons:

            @self.when(how)
            def _(button=button):
                if refused(self.press(button)):
                    return
                if not button.name:
                    model.entrants[pk].status = "playing"
                elif model.entrants[pk].playing:
                    assert button.value in ("removed", model.on_withdrawing(pk))
                    model.withdraw(pk, button.value)
                self.read_the_draw()

    @rule(how=hows, now=st.sampled_from([False, False, True]))
    @presses(f"{_SEASON}/close/", f"{_SEASON}/reopen/")
    def close_or_reopen(self, how, now):
        page = self.open(how, f"{self.season}/")
        for button in page.offers(f"{_SEASON}/reopen/") or page.offers(f"{_SEASON}/close/") * now:

            @self.when(how)
            def _(button=button):
                if self.press(button).good_news:
                    self.model.kept = self.model.table()
                    self.model.closed = button.is_like(f"{_SEASON}/close/")

    @invariant()
    def all_agrees(self):
        if self.changed:
            self.changed = False
            self.compare_the_fixtures()
            self.compare_the_table()
            self.compare_the_chances()
            for phone, role in self.roles.items():
                assert (phone.open(self.home).status == 200) == (role > NOBODY or self.public)

    def compare_the_fixtures(self):
        model = self.model
        for row in self.listed(f"{self.season}/fixtures"):
            fixture = model.fixtures[row["id"]]
            assert row["status"] == model.status(fixture), (row, fixture)
            points = {r["side"]: r["points"] for r in row["results"] if r["points"] is not None}
            assert points == {side: own[0] for side, own in model.earned(fixture).items()}, row
        assert model.everyone_meets()

    def compare_the_table(self):
        rows = self.listed(f"{self.season}/table")
        keys = ("next_division", "division", "place", "games", "points", "wins", "margin")
        shown = {frozenset(row["players"]): tuple(row[key] for key in keys) for row in rows}
        assert shown == self.model.table()
        page = self.owner.open(f"{self.home}{self.season}/")
        export = self.owner.open(f"{self.home}files/{self.season.replace('s/', '-')}.csv")
        names = [row["name"] for row in rows]
        assert page.texts(".rungs b bdi") == [line["name"] for line in rows_of(export)] == names
        if shown.keys() != self.model.divisions().standings.keys():
            # A merge was undone after closing. The fixtures follow it, and the table waits.
            assert "The games now give a different table." in page.texts(".notice span")
            return
        for division in {row["division"] for row in rows}:
            crossed = self.owner.open(f"{self.home}{self.season}/cross-table/?division={division}")
            own = [row["name"] for row in rows if row["division"] == division]
            assert crossed.texts("tbody th bdi") == own
