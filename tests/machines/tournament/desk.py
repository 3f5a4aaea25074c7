"""The desk: rounds, the clock, seats, the questions that it asks, and getting to the end."""

import functools

from tests.machines.tournament.entrants import Entrants
from tests.machines.tournament.hall import action
from tests.machines.tournament.tables import Tables, only

_ROUND = "/t/*/rounds/*/"
_RULINGS = ("/t/*/tables/*/keep-ruling/", "/t/*/tables/*/drop-ruling/")
_QUESTIONS = (f"{_ROUND}decide/ *", "/t/*/promote/ gone=*", "/t/*/held/ game=*", *_RULINGS)
_FINISH = "/t/*/tables/*/finish/"


class Desk(Entrants, Tables):
    def at_the_desk(self, *offers, page=None):
        page = page or self.open("desk/")
        return self.any_of(button for offer in offers for button in page.offers(offer))

    @action(f"{_ROUND} do=draw", f"{_ROUND} do=discard", f"{_ROUND} do=publish")
    def draw_or_publish(self):
        offers = (f"{_ROUND} do={what}" for what in ("draw", "discard", "publish"))
        for button in self.at_the_desk(*offers):
            self.press(button, is_play=True)

    @action(f"{_ROUND} do=redraw")
    def take_the_round_back(self):
        for button in self.at_the_desk(f"{_ROUND} do=redraw"):
            self.press(button, then=self._check_nothing_was_lost, reseats=True)

    def _check_nothing_was_lost(self):
        for game in self.now.sheets.keys() - self.after.sheets.keys():
            assert not self.now.sheets[game]["hands"], "A round with hands in it was taken back."

    @action(*(f"{_ROUND} do={what}" for what in ("start", "pause", "time")), f"{_ROUND}clock/")
    def work_the_clock(self):
        page = self.open("desk/")
        if "Set the clock" in page.text and self.chance(0.5):
            self.press(page.follow("Set the clock").button("Start"), {"minutes": 20}, is_play=True)
            page = self.open("desk/")
        offers = (f"{_ROUND} do={what}" for what in ("start", "pause", "time"))
        for button in self.at_the_desk(*offers, page=page):
            self.press(button, is_play=True)

    @action(f"{_ROUND} do=confirm", f"{_FINISH} seen=*", f"{_FINISH} extra")
    def confirm_or_play_off(self):
        for button in self.at_the_desk(f"{_ROUND} do=confirm", f"{_FINISH} *"):
            self.finish(button)

    def finish(self, button, then=lambda: None, **about):
        """Only a table that is tied can be opened for one more hand."""

        def gets_one_more_hand(table):
            return button.name == "extra" and f"/{table.id}/" in button.address

        def is_played_off(table):
            return table.tied and gets_one_more_hand(table)

        def write_down():
            for table in filter(gets_one_more_hand, self.now.games):
                self.model.games[table.game].open_ended = True
            then()

        return self.press(button, then=write_down, corrects=is_played_off, is_play=True, **about)

    @action(*_QUESTIONS)
    def answer_a_question(self):
        for button in self.at_the_desk(*_QUESTIONS):
            self.answer_with(button)

    def answer_with(self, button, **about):
        if button.name == "gone":
            table = self.now.tables_of(int(button.value))[-1]
            about |= {"then": self.overrule(table), "corrects": only(table)}
        elif any(map(button.is_like, _RULINGS)):
            table = self.now.tables[int(button.address.split("/")[-3])]
            drop = functools.partial(self.model.overruled.discard, table.id)
            about["then"] = self.overrule(table) if "/keep-" in button.address else drop
            about |= {"corrects": only(table), "saves_unseen": True}
        return self.press(button, reseats=True, recuts=True, **about)

    @action("/t/*/seating/", "/t/*/seating/ table=*", "/t/*/seating/ swap=*")
    def move_or_seat_someone(self):
        if self.now.tables:
            mover = f"?entrant={self.dice.choice(list(self.model.entrants))}" * self.chance(0.7)
            for button in self.any_of(self.open(f"seating/{mover}").offers("/t/*/seating/*")):
                self.press(button, reseats=True, then=self._check_nothing_was_lost)

    @action()
    def play_on(self):
        for _ in range(self.dice.randint(1, 4)):
            self.carry_on()

    def carry_on(self):
        """Do the next thing that the day needs. False once it needs nothing."""
        page = self.open("desk/")
        for button in self.at_the_desk(*_QUESTIONS, page=page):
            self.answer_with(button, at_once=True)
            return True
        out = [table for table in self.now.games if not self.is_settled(table)]
        for table in self.any_of(out):
            self._bring_in(table, page)
            return True
        if self.now.finished:
            return False
        if len(self.model.with_status("present")) < 2 and not self.now.round:
            self.add(here=True)
            return True
        offers = page.offers(f"{_ROUND} do=draw") or page.offers(f"{_ROUND} do=publish")
        assert offers, f"The desk offers no way on: {page}"
        return self.press(offers[0], is_play=True, at_once=True, sure=True)

    def is_settled(self, table):
        by_scores = table.counts and (table.through or not table.advance)
        return by_scores or table.id in self.model.overruled

    def _bring_in(self, table, page):
        buttons = [b for b in page.offers(f"{_FINISH} *") if f"/{table.id}/" in b.address]
        if buttons and self.chance(0.7):
            self.finish(buttons[0], at_once=True)
        elif table.finished and table.advance and self.decide(table, is_play=True):
            return
        elif table.in_play and self.chance(0.6):
            self.take(self.next_hand(table, self.director))
        else:
            self.type_slip(table, self.new_slip(table), is_play=table.in_play, at_once=True)
