"""Players' phones: whose they are, who agrees to that, and what they may do."""

import functools
import re
from dataclasses import dataclass

from tests.machines.pages import Page, text_of
from tests.machines.tournament.desk import Desk
from tests.machines.tournament.hall import action
from tests.machines.tournament.model import Person, name_of
from tests.machines.visitors import Visitor

_JOIN = "/t/*/join/"


@dataclass(eq=False)
class Phone:
    visitor: Visitor
    person: Person | None = None
    #: A name that it handed over. Any other then needs consent.
    gave_up: Person | None = None
    asks_for: Person | None = None
    #: Where it waits for the answer.
    waiting_page: Page | None = None
    revoked: bool = False


class Phones(Desk):
    def __init__(self):
        super().__init__()
        self.phones = []

    def new_phone(self):
        phone = Phone(self.visitor(f"Phone {len(self.phones) + 1}"))
        phone.visitor.open(self.players_link)
        self.phones.append(phone)
        return phone

    def live_phones(self):
        return [phone for phone in self.phones if not phone.revoked]

    def named_phone(self):
        """A phone that has picked a name. If there is none yet, someone gets theirs out."""
        if not any(phone.person for phone in self.live_phones()):
            self.pick(self.new_phone())
        return self.any_of(phone for phone in self.live_phones() if phone.person)

    def holders_of(self, person):
        return [phone for phone in self.live_phones() if phone.person is person]

    def pick(self, phone, held_share=0.4):
        """A new phone gets a free name with one tap. Any other tap only asks."""
        people = self.model.people(self.model.entrants)
        held = [person for person in people if self.holders_of(person)]
        person = self.dice.choice(held if held and self.chance(held_share) else people)
        page = phone.visitor.open(f"{self.home}join/")
        (button,) = (
            button
            for button in page.offers(f"{_JOIN} player=*")
            if text_of(button.element.cssselect("bdi")[0]) == person.name
        )

        def take_the_name():
            is_free = not self.holders_of(person) and phone.gave_up in (None, person)
            if phone.person is person or (is_free and not phone.person):
                phone.person, phone.gave_up, phone.asks_for = person, None, None
            else:
                phone.asks_for, phone.waiting_page = person, self.answer

        self.press(button, then=take_the_name, is_play=True, saves_unseen=True, at_once=True)
        self.check_the_phones()

    @action(f"{_JOIN} player=*")
    def pick_a_name(self):
        self.pick(self.dice.choice([None, *self.live_phones()]) or self.new_phone())

    def asking_phone(self):
        """A phone that waits for consent. If there is none, one asks for a name that is held."""
        if not any(phone.asks_for for phone in self.live_phones()):
            self.named_phone()
            self.pick(self.new_phone(), held_share=1)
        return self.any_of(phone for phone in self.live_phones() if phone.asks_for)

    @action("/names/answer/ answer=*")
    def answer_a_phone(self):
        """The director answers, or a phone that has the name. Nobody else is asked."""
        for phone in self.asking_phone():
            person, others = phone.asks_for, [p for p in self.live_phones() if p is not phone]
            by = self.dice.choice([None, None, *others, *self.holders_of(person)])
            page = (by.visitor if by else self.director).open(f"{self.home}standings/")
            number = phone.waiting_page.path.split("/")[-2]
            buttons = [b for b in page.offers("/names/answer/ *") if b.fields["phone"] == [number]]
            assert bool(buttons) == (by is None or by.person is person), "The wrong one is asked."
            for button in self.any_of(buttons):
                write_down = functools.partial(self._answer, phone, person, by, button.value)
                self.press(button, then=write_down, sure=True, is_play=True)
        self.check_the_phones()

    def _answer(self, phone, person, by, answer):
        assert phone.asks_for is person, "An answer was taken to what is no longer asked."
        assert by is None or by in self.holders_of(person), f"{by.visitor} had no say in it."
        phone.asks_for = None
        if answer == "move":
            for holder in [by] if by else self.holders_of(person):
                holder.person, holder.gave_up = None, person if by else None
        if answer != "refuse":
            phone.person, phone.gave_up = person, None

    @action("/names/asked/*/")
    def stop_asking(self):
        for phone in self.asking_phone():
            (button,) = phone.waiting_page.offers("/names/asked/*/")
            self.press(button, is_play=True, at_once=True, sure=True)
            phone.asks_for = None
        self.check_the_phones()

    @action(f"{_JOIN} do=sign_up")
    def sign_up(self):
        phone, people = self.new_phone(), self.new_side()

        def enter():
            self.enter(people, "signed_up")
            phone.person = people[0]

        for button in phone.visitor.open(f"{self.home}join/").offers(f"{_JOIN} do=sign_up"):
            self.press(button, {"names": name_of(people)}, then=enter, sure=True, at_once=True)
        self.check_the_phones()

    @action("/t/*/entrants/*/free/")
    def free_a_name(self):
        for phone in self.named_phone():
            number = self.model.entrant_of(phone.person)
            for _number, button in self.on_a_page("free/", [number] if number else []):

                def free(number=number):
                    for person in self.model.entrants[number].people:
                        for holder in self.holders_of(person):
                            holder.person = None

                self.press(button, then=free, sure=True, at_once=True)
        self.check_the_phones()

    def sits_at(self, phone, table):
        now = self.now.tables.get(table.id)
        entrants = now.entrants if now else ()
        return not phone.revoked and self.model.entrant_of(phone.person) in entrants

    @action()
    def score_from_a_phone(self):
        """Their own table's hand is taken, and no other's."""
        for phone in self.named_phone():
            own = self.chance(0.6)
            for table in self.any_table(lambda t, p=phone, own=own: self.sits_at(p, t) == own):
                step = self.next_hand(table, phone.visitor, whole=self.chance(0.7))
                here = self.model.entrant_of(phone.person) in self.model.with_status("present")
                step.sure = own and here and table.in_play
                self.offer(self._only_from_the_table(step, phone, table))

    def _only_from_the_table(self, step, phone, table):
        send, game = step.send, self.model.games[table.game]

        def send_if_allowed():
            taken = send()
            sides = [side for hand in game.hands.values() for side in hand.dealt.values()]
            played = any(phone.person in side for side in sides)
            allowed = self.sits_at(phone, table) or (played and not phone.revoked)
            assert allowed or not taken, f"{phone.visitor} scored a table that is not theirs."
            return taken

        step.send = send_if_allowed
        return step

    @action()
    def confirm_from_a_phone(self):
        for phone in self.named_phone():
            page = phone.visitor.open(f"{self.home}me/")
            for button in page.offers("/t/*/tables/*/finish/ *"):
                self.finish(button, then=lambda p=phone: self._check_is_let_in(p))

    def _check_is_let_in(self, phone):
        assert not phone.revoked, f"{phone.visitor} acted after its link was revoked."

    @action()
    def look_at_the_phones(self):
        self.named_phone()
        self.check_the_phones()

    def check_the_phones(self):
        """Each is who it should be, and is told its own table and place."""
        for phone in self.live_phones():
            page = phone.visitor.open(f"{self.home}me/")
            number = self.model.entrant_of(phone.person)
            if number is None:
                assert not page.path.endswith("/me/"), f"{phone.visitor} has a name not its own."
                continue
            assert page.texts("main .hint bdi")[:1] == [phone.person.name], (
                f"{phone.visitor} is no longer {phone.person.name}."
            )
            self._check_headline(number, *page.texts(".headline h2"))

    def _check_headline(self, number, headline):
        place = self.now.places.get(number)
        told = re.match(r"You came (\d+)", headline)
        assert (1 if "champion" in headline else told and int(told[1])) == place, headline
        if self.model.entrants[number].status == "present":
            for table in self.now.tables_in(self.now.round):
                if number in table.entrants and table.in_play and not self.is_settled(table):
                    assert headline == self.model.name_of_table(table.number)
