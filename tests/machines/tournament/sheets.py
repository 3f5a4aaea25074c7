"""A table's own score sheet. Whatever it still offers must keep the desk in step."""

from tests.machines.tournament.hall import action
from tests.machines.tournament.tables import Tables, only


class Sheets(Tables):
    def on_a_sheet(self, path, offer, wanted=lambda table: True):
        """Some table, with a button of this kind on one of its sheet's pages."""
        for table in self.any_table(wanted):
            page = self.director.open(f"/g/{table.game}/{path}")
            for button in self.any_of(page.offers(offer)):
                yield table, self.model.games[table.game], button

    def has_hands(self, table):
        return bool(self.now.sheets[table.game]["hands"])

    @action("/g/*/ending/ end=*")
    def change_the_ending(self):
        for table, _game, button in self.on_a_sheet("more/", "/g/*/ending/ *"):

            def write_down(table=table):
                self.model.games[table.game].open_ended = True

            self.press(button, then=write_down)

    @action("/g/*/adjust/")
    def add_points(self):
        for table, _game, button in self.on_a_sheet("adjust/", "/g/*/adjust/"):
            side, added = int(self.dice.choice(list(button.choices("side")))), []

            def write_down(table=table, side=side, added=added):
                self.model.games[table.game].points[side] += 0 if added else 6
                added.append(side)

            fields = {"side": side, "points_sign": "+", "points": 6, "reason": "Miscount"}
            self.press(button, fields, then=write_down)

    @action("/g/*/hands/*/void/", "/g/*/hands/*/restore/")
    def void_or_restore(self):
        offer = "/g/*/hands/*/*/"
        for table, _game, button in self.on_a_sheet("hands/1/", offer, self.has_hands):
            voids = button.is_like("/g/*/hands/*/void/")

            def write_down(table=table, voided=voids):
                self.model.games[table.game].hands[1].voided = voided

            self.press(button, then=write_down, corrects=only(table))

    @action("/g/*/hands/*/void-later/")
    def void_the_hands_after_the_end(self):
        def ran_over(table):
            sheet = self.now.sheets[table.game]
            return len(self.model.games[table.game].counted(sheet)) > 1

        for table, game, button in self.on_a_sheet("", "/g/*/hands/*/void-later/", ran_over):
            last = int(button.address.split("/")[-3])

            def write_down(game=game, last=last):
                for number, hand in game.hands.items():
                    hand.voided |= number > last

            self.press(button, then=write_down, corrects=only(table), at_once=True)

    @action("/g/*/slip/")
    def type_totals_on_the_sheet(self):
        for table, game, button in self.on_a_sheet("slip/", "/g/*/slip/", lambda t: t.in_play):
            if not game.points:
                self.send_slip(button, table, self.new_slip(table), at_once=True)

    @action("/g/*/rules/", "/g/*/rules/ *")
    def change_the_rules(self):
        for _table, _game, button in self.on_a_sheet("rules/", "/g/*/rules/"):
            self.press(button, {"max_hands": self.dice.choice([1, 3])})

    @action()
    def look_for_a_way_round_the_desk(self):
        """No rule presses a button that changes a sheet's players, so to offer one is to fail."""
        for table in self.any_table():
            self.open(f"/g/{table.game}/{self.dice.choice(['players/', 'players/1/'])}")

    @action("/g/*/held/ choice=*", "/g/*/held/")
    def settle_a_held_entry(self):
        def has_held(table):
            return self.now.sheets[table.game]["held"]

        for table, game, button in self.on_a_sheet("held/", "/g/*/held/ choice=*", has_held):
            number, entries = self.sent[button.fields["key"][0]]
            if button.value == "move":
                number = int(button.fields["hand"][0])

            def write_down(game=game, button=button, number=number, entries=entries):
                if button.value != "keep":
                    game.enter(number, entries)

            self.press(button, then=write_down, at_once=True, corrects=only(table))
