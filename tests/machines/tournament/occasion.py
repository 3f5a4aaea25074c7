"""All that is round the play. None of it may change a seat or a score that it does not name."""

import functools

from tests.machines.tournament.hall import action
from tests.machines.tournament.model import Person, name_of
from tests.machines.tournament.phones import Phones

_HOME = "/t/*/"


class Occasion(Phones):
    def aside(self, button, fields=None, **about):
        """Press a button that leaves the tournament's results as they are."""
        return self.press(button, fields, saves_unseen=True, is_play=True, **about)

    def on_a_phone(self, offer):
        for phone in self.named_phone():
            if number := self.model.entrant_of(phone.person):
                page = phone.visitor.open(f"{self.home}me/")
                for button in self.any_of(page.offers(offer)):
                    yield phone, number, button

    @action(f"{_HOME}announcements/", f"{_HOME}announcements/*/take-down/")
    def announce(self):
        text = self.unique("Lunch")
        button = self.open("announcements/").offers(f"{_HOME}announcements/")[0]
        self.aside(button, {"text": text}, sure=True, at_once=True)
        assert text in self.watch("tables/").text
        if self.chance(0.5):
            latest = self.open("announcements/").offers(f"{_HOME}announcements/*/take-down/")[0]
            self.aside(latest, sure=True, at_once=True)
            assert not self.watch("tables/").select(".announcement"), "Old news came back."

    @action(f"{_HOME}details/", f"{_HOME}table-names/")
    def describe_the_day(self):
        place = self.unique("Hall")
        button = self.open("details/").offers(f"{_HOME}details/")[0]
        fields = {"place": place, "date": "2027-03-06", "starts": "10:00"}
        self.aside(button, fields, sure=True, at_once=True)
        assert place in self.watch("about/").text
        button = self.open("table-names/").offers(f"{_HOME}table-names/")[0]
        names = self.dice.choice([["Oak", "", "Elm"], []])
        write_down = functools.partial(setattr, self.model, "table_names", names)
        self.aside(button, {"names": "\n".join(names)}, then=write_down, sure=True)
        self.check_the_phones()

    @action(f"{_HOME}entrants/*/paid/")
    def tick_paid(self):
        for button in self.any_of(self.open("entrants/").offers(f"{_HOME}entrants/*/paid/")):
            self.aside(button, sure=True)

    @action(f"{_HOME}entrants/*/name/")
    def name_a_pair_for_a_while(self):
        """The model knows pairs by their players, so the name is taken away again."""
        for number, button in self.on_a_page("name/"):
            name, before = self.unique("Aces"), self.read()
            button.press({"name": name})
            assert self.read().entrants[number]["name"] == name
            button.press({"name": ""})
            assert self.read() == before

    @action(f"{_HOME}tables/*/call/")
    def call_the_director(self):
        for _phone, _number, button in self.on_a_phone(f"{_HOME}tables/*/call/"):
            calls = "end" not in button.address
            if self.aside(button, sure=True) and calls:
                answers = self.open("desk/").offers(f"{_HOME}tables/*/call/")
                assert answers, "The desk has not heard the call."
                self.aside(self.dice.choice(answers), sure=True)

    @action(f"{_HOME}cancel/ entrant=*")
    def cancel_an_entry(self):
        if len(self.model.entrants) <= 3:
            return
        Phones.sign_up.act(self)
        for phone, number, button in self.on_a_phone(f"{_HOME}cancel/ entrant=*"):
            if "alone" not in button.address:
                strike_off = functools.partial(self.model.strike_off, number)
                self.press(button, then=strike_off, sure=True, at_once=True)
                assert phone.visitor.open(f"{self.home}me/").path.endswith("/join/")

    @action(f"{_HOME}door/", f"{_HOME}arrive/ entrant=*")
    def check_in_at_the_door(self):
        for allow in self.open("door/").offers(f"{_HOME}door/"):
            self.aside(allow, sure=True, at_once=True)
        Phones.sign_up.act(self)
        for phone, number, button in self.on_a_phone(f"{_HOME}arrive/ entrant=*"):
            phone.visitor.open(f"{self.players_link}/door")
            self.press(button, then=self.set_status(number, "present"), sure=True, at_once=True)

    @action(f"{_HOME}partners/", f"{_HOME}entrants/*/alone/")
    def find_partners(self):
        """Two come alone, and the director makes a pair of them. The model hears of the pair."""
        if self.side_size != 2 or self.model.places or self.now.finished:
            return
        people = Person(self.new_name()), Person(self.new_name())
        add = self.open("entrants/").offers(f"{_HOME}entrants/ do=add")[0]
        add.press({"names": "\n".join(name_of([person]) for person in people), "here": True})
        assert "Without a partner" in self.open("desk/").text
        button = self.open("partners/").offers(f"{_HOME}partners/")[0]
        self.press(button, then=lambda: self.enter(people, "present"), sure=True, at_once=True)

    @action(f"{_HOME}awards/", f"{_HOME}awards/*/take-back/")
    def give_an_award(self):
        page, title = self.open("awards/"), self.unique("Best hat")
        for button in self.any_of(page.offers(f"{_HOME}awards/*/take-back/")):
            self.aside(button, sure=True)
        fields = {"title": title, "number": self.dice.choice(sorted(self.model.entrants))}
        self.aside(page.offers(f"{_HOME}awards/")[0], fields, sure=True, at_once=True)
        assert (title in self.watch("standings/").text) == self.now.finished

    @action(f"{_HOME}copy/")
    def copy_for_next_year(self):
        self.aside(self.open("copy/").offers(f"{_HOME}copy/")[0], sure=True)
