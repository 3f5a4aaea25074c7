"""What happens at one table: hands, slips, confirming, corrections and rulings."""

import functools

from tests.machines.tournament.hall import Hall, Step, action
from tests.machines.tournament.model import Entry

_PAGE = "/t/*/tables/*/"


def only(table):
    return lambda other: other.id == table.id


class Tables(Hall):
    def __init__(self):
        super().__init__()
        #: What was sent under each key: the hand's number, and the entries by side.
        self.sent = {}

    def any_table(self, wanted=lambda table: True):
        """Mostly one of the latest round."""
        tables = [table for table in self.now.games if wanted(table)]
        latest = [table for table in tables if table.round == self.now.round]
        return self.any_of(latest if latest and self.chance(0.7) else tables)

    def deal(self, sides, *, may_call=True):
        """Few values, so that ties are common."""
        caller = self.dice.choice([None, *sides]) if may_call else None
        return {
            side: Entry(
                self.dice.choice([14, 20] if side == caller else [-4, 8, 14]), side == caller
            )
            for side in sides
        }

    def next_hand(self, table, visitor, *, whole=True):
        """The step in which a pad sends what the hand being played still lacks, or one entry."""
        sheet = self.now.sheets[table.game]
        open_ = [hand for hand in sheet["hands"] if not (hand["complete"] or hand["voided"])]
        number = open_[0]["number"] if open_ else 1 + len(sheet["hands"])
        entered = {entry["side"] for hand in open_[:1] for entry in hand["entries"]}
        sides = [s["side"] for s in sheet["sides"] if s["playing"] and s["side"] not in entered]
        entries = self.deal(sides if whole else sides[:1], may_call=not entered)
        seen = self.director.api("GET", f"games/{table.game}").json()["version"]
        return self.hand_step(table, visitor, number, entries, {"seen": seen})

    def hand_step(self, table, visitor, number, entries, more, based_on=None):
        key, arrived = self.unique("Key"), []
        self.sent[key] = number, entries
        body = [
            {"side": side, "based_on": based_on, **entry._asdict()}
            for side, entry in entries.items()
        ]

        def send():
            path = f"games/{table.game}/hands/{number}"
            response = visitor.api("POST", path, {"entries": body} | more, key=key)
            self.answer = response.content
            return response.status_code == 200

        def write_down():
            if not arrived:
                arrived.append(key)
                self.model.games[table.game].enter(number, entries)

        words = f"{visitor}: hand {number} at {table}: {entries}"
        return Step(words, send, write_down, is_play=based_on is None)

    @action()
    def play_a_hand(self):
        for table in self.any_table(lambda table: table.in_play or self.chance(0.2)):
            self.offer(self.next_hand(table, self.director, whole=self.chance(0.7)))

    @action()
    def correct_a_hand(self):
        for table in self.any_table(lambda table: self.now.sheets[table.game]["hands"]):
            hand = self.dice.choice(self.now.sheets[table.game]["hands"])
            for old in self.any_of(entry for entry in hand["entries"] if not entry["sat_out"]):
                entries = {old["side"]: Entry(self.dice.choice([14, 20, 30]), old["called"])}
                self.offer(
                    self.hand_step(
                        table, self.director, hand["number"], entries, {}, old["revision"]
                    )
                )

    def type_slip(self, table, slip, **about):
        button = self.open(f"tables/{table.id}/").offers(_PAGE)[0]
        return self.send_slip(button, table, slip, corrects=only(table), **about)

    def send_slip(self, button, table, slip, **about):
        fields = {"reason": "Misread"} if "reason" in button.fields else {}
        for side, (total, calls) in slip.items():
            fields |= {f"total_{side}_sign": "-" if total < 0 else "+", f"total_{side}": abs(total)}
            fields[f"calls_{side}"] = calls

        def write_down():
            self.model.games[table.game].take_slip(slip, self.now.sheets[table.game])

        return self.press(button, fields, then=write_down, **about)

    def new_slip(self, table):
        return {side: (self.dice.choice([-6, 20, 20, 30, 40]), 0) for side in table.sides}

    @action(_PAGE)
    def type_a_slip(self):
        for table in self.any_table():
            self.type_slip(table, self.new_slip(table))

    @action()
    def correct_one_figure(self):
        """A total, or only the calls, or nothing at all."""
        for table in self.any_table(lambda table: table.finished):
            game, sheet = self.model.games[table.game], self.now.sheets[table.game]
            slip = {side: game.tally(side, sheet) for side in table.sides}
            side = self.dice.choice(list(slip))
            total, calls = slip[side]
            changes = [(total + 10, calls), (total - 10, calls), (total, int(not calls))]
            slip[side] = self.dice.choice([*changes, slip[side]])
            self.type_slip(table, slip)

    @action()
    def type_an_impossible_slip(self):
        for table in self.any_table(lambda table: not self.model.games[table.game].open_ended):
            slip = self.new_slip(table)
            slip[min(slip)] = self.dice.choice([(4000, 0), (30, 36)])
            assert not self.type_slip(table, slip, at_once=True), "An impossible slip was taken."

    @action(f"{_PAGE}reopen/")
    def open_a_table_again(self):
        for table in self.any_table(lambda table: table.confirmed):
            for button in self.open(f"tables/{table.id}/").offers(f"{_PAGE}reopen/"):
                self.press(button, corrects=only(table))

    @action(f"{_PAGE}swap/")
    def swap_scores(self):
        for table in self.any_table(lambda table: self.now.sheets[table.game]["hands"]):
            one, other = self.dice.sample(list(table.sides), 2)
            swap = functools.partial(self.model.games[table.game].swap_scores, one, other)
            for button in self.open(f"tables/{table.id}/").offers(f"{_PAGE}swap/"):
                fields = {"one": one, "other": other}
                self.press(button, fields, then=swap, corrects=only(table), at_once=True)

    def overrule(self, table):
        return functools.partial(self.model.overruled.add, table.id)

    def decide(self, table, **about):
        """Say who has won, or who wins a tie, if the table's page asks."""
        page = self.open(f"tables/{table.id}/")
        for button in self.any_of(page.offers(f"{_PAGE}winner/ winner=*")):
            self.press(button, then=self.overrule(table), corrects=only(table), at_once=True)
            return True
        for button in page.offers(f"{_PAGE}tie/"):
            clear, level = table.split
            offered = set(map(int, button.choices("tie-winners")))
            assert offered == level, f"More than the tie at {table} is open to choose."
            winners = self.dice.sample(sorted(level), table.advance - len(clear))
            fields = {"tie-winners": winners, "tie-reason": "Cut the deck"}
            self.press(button, fields, corrects=only(table), sure=True, at_once=True, **about)
            return True
        return False

    @action(f"{_PAGE}tie/", f"{_PAGE}winner/ winner=*")
    def decide_a_table(self):
        for table in self.any_table(lambda table: table.advance and table.finished):
            self.decide(table)

    @action(f"{_PAGE}ruling/", f"{_PAGE}drop-ruling/")
    def rule_on_a_table(self):
        for table in self.any_table(lambda table: table.advance):
            page = self.open(f"tables/{table.id}/")
            if undo := page.offers(f"{_PAGE}drop-ruling/"):
                forget = functools.partial(self.model.overruled.discard, table.id)
                self.press(undo[0], then=forget, corrects=only(table), saves_unseen=True)
            else:
                chosen = self.dice.sample(table.entrants, self.dice.randint(0, table.advance))
                self.press(
                    page.offers(f"{_PAGE}ruling/")[0],
                    {"ruling-through": chosen, "ruling-reason": "They left"},
                    then=self.overrule(table),
                    saves_unseen=True,
                    corrects=only(table),
                )
