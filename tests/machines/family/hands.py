"""Entering, correcting and voiding hands, and settling entries that are held."""

import itertools
from typing import NamedTuple

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.machines.family.evening import Evening, whens
from tests.machines.family.model import Score, refuse_if
from tests.machines.family.standings import is_over
from tests.machines.machine import pick, picks, presses

_keys = (f"key-{number}" for number in itertools.count())


class Sent(NamedTuple):
    key: str
    hand: int
    scores: dict
    #: When the sender last saw the sheet, and the sides whose scores they saw and mean to correct.
    seen: int
    corrects: tuple = ()


def score_for(seed, side, called=False):
    """Any pile that the family deals could end like this."""
    if (seed + side) % 13 == 12 and not called:
        return Score(sat_out=True)
    return Score(8 + (seed * 7 + side * 11) % 31, 0 if called else (seed + side) % 6, called)


def typed(scores):
    fields = {}
    for side, score in scores.items():
        counts = ("", "") if score.sat_out else (score.played, score.left)
        fields[f"foundation_{side}"], fields[f"left_{side}"] = counts
        fields[f"sat_out_{side}"] = score.sat_out
    return fields | {"caller": next((side for side in scores if scores[side].called), "")}


def as_json(scores):
    return [
        {"side": side, "sat_out": True}
        if score.sat_out
        else {"side": side, "foundation": score.played, "left": score.left, "called": score.called}
        for side, score in scores.items()
    ]


def sort_out(game, sent):
    """The scores that are new or corrected, and those that someone else has entered otherwise."""
    stored, new, disputed = game.scores(sent.hand), {}, {}
    for side, score in sent.scores.items():
        refuse_if(not game.people(side))
        unchanged = not game.changed_since(sent.seen, "scores", (sent.hand, side))
        if score != stored.get(side):
            fits = side not in stored or (side in sent.corrects and unchanged)
            (new if fits else disputed)[side] = score
    return new, disputed


def receive(game, sent):
    new, disputed = sort_out(game, sent)
    stored = game.scores(sent.hand)
    if sent.hand in game.paper.voided:
        hold = "voided"
    elif not (new or disputed):
        return
    elif game.paper.slip or (is_over(game) and sent.hand > game.highest):
        hold = "finished"
    elif disputed or sum(score.called for score in (stored | new).values()) > 1:
        hold = "clash"
    elif any(game.is_stale(sent.seen, side) for side in new.keys() - stored):
        hold = "new_players"
    else:
        game.write(sent.hand, new)
        return
    game.held[sent.key] = (sent, hold)


def settle(game, key, choice, to_hand):
    refuse_if(key not in game.held)
    sent, hold = game.held.pop(key)
    hand = to_hand if choice == "move" else sent.hand
    stored, voided = game.scores(hand), hand in game.paper.voided
    if choice == "keep":
        # What nobody else has entered is wanted, but not a second call.
        has_caller = any(score.called for score in stored.values())
        new = {
            side: score._replace(called=score.called and not has_caller)
            for side, score in sent.scores.items()
            if side not in stored
        }
        if hold != "clash" or voided or not stored or game.paper.slip:
            new = {}
        dealt = game.dealt(hand)
        if not all(side in dealt or _is_free(game, hand, side) for side in new):
            new = {}
    else:
        refuse_if(voided or not all(map(game.people, sent.scores)))
        new = {side: score for side, score in sent.scores.items() if score != stored.get(side)}
        refuse_if(choice == "move" and new.keys() & stored)
        if choice == "replace" and any(score.called for score in new.values()):
            new = {
                s: score._replace(called=False) for s, score in stored.items() if score.called
            } | new
    if new:
        game.write(hand, new)


def _is_free(game, hand, side):
    return game.people(side) and not game.any_dealt(hand, game.people(side))


class Hands(Evening):
    last_sent = None

    def type_hand(self, who, hand, scores, when):
        game, save = self.game, self.open(f"hands/{hand}/type/", who).button("Save")
        sent = Sent(save.fields["key"][0], hand, scores, game.moment, tuple(game.scores(hand)))
        self.send(save, lambda: receive(game, sent), when, **typed(scores))

    def post(self, who, sent):
        """As the pad does."""
        body = {"entries": as_json(sent.scores)}
        request = (pick(self.scorers, who), f"games/{self.slug}/hands/{sent.hand}", body, sent.key)
        status = self.post_again(*request)
        allowed = self.change(lambda: receive(self.game, sent))
        assert status == (409 if sent.key in self.game.held else 200 if allowed else 422)
        if allowed:
            self.last_sent = request

    def post_again(self, phone, path, body, key):
        status = phone.api("POST", path, body, key=key).status_code
        note(f"# {phone}: {path} {body} {status}")
        return status

    def still_to_score(self):
        return self.game.waiting_for(self.game.current) if self.is_begun() else self.at_the_table()

    def is_begun(self):
        return self.game.current == self.game.highest

    def at_the_table(self):
        return sorted(self.game.paper.playing)

    def live_hands(self):
        game = self.game
        return [hand for hand in game.hands if game.scores(hand) and hand not in game.paper.voided]

    @precondition(lambda self: self.still_to_score())
    @rule(who=picks, seed=picks, when=whens)
    @presses("/g/*/hands/*/type/")
    def play_a_hand(self, who, seed, when):
        hand, sides = self.game.current, self.still_to_score()
        stored = self.game.scores(hand)
        caller = None if any(s.called for s in stored.values()) else pick([*sides, None], seed)
        scores = {side: score_for(seed, side, side == caller) for side in sides}
        self.type_hand(who, hand, stored | scores, when)

    @precondition(lambda self: self.still_to_score() and not is_over(self.game))
    @rule(who=picks, seed=picks)
    def tap_in_a_hand(self, who, seed):
        """Hands are most of an evening, so a second rule plays them."""
        sides = self.still_to_score()
        scores = {side: score_for(seed, side, side == pick(sides, seed)) for side in sides}
        self.post(who, Sent(next(_keys), self.game.current, scores, self.game.moment))

    @precondition(lambda self: self.still_to_score())
    @rule(who=picks, side=picks, seed=picks, called=st.booleans())
    def enter_one_score(self, who, side, seed, called):
        side = pick(self.still_to_score(), side)
        scores = {side: score_for(seed, side, called)}
        self.post(who, Sent(next(_keys), self.game.current, scores, self.game.moment))

    @precondition(lambda self: self.live_hands())
    @rule(who=picks, hand=picks, seed=picks)
    def enter_a_hand_that_is_already_in(self, who, hand, seed):
        hand = pick(self.live_hands(), hand)
        scores = {side: score_for(seed, side) for side in self.game.dealt(hand)}
        self.post(who, Sent(next(_keys), hand, scores, self.game.moment))

    @precondition(lambda self: self.last_sent)
    @rule()
    def send_an_entry_again(self):
        """Its answer was lost. Whatever has happened since, it changes nothing."""
        allowed = (200, 409) if self.last_sent[0] in self.scorers else (200, 401, 403, 409)
        assert self.post_again(*self.last_sent) in allowed

    @precondition(lambda self: self.live_hands())
    @rule(who=picks, hand=picks, side=picks, seed=picks, when=whens)
    def correct_a_score(self, who, hand, side, seed, when):
        hand = pick(self.live_hands(), hand)
        stored = self.game.scores(hand)
        side = pick(sorted(stored), side)
        self.type_hand(who, hand, stored | {side: score_for(seed, side, stored[side].called)}, when)

    @precondition(lambda self: self.game.highest)
    @rule(who=picks, hand=picks, when=whens)
    @presses("/g/*/hands/*/void/", "/g/*/hands/*/restore/")
    def void_or_restore(self, who, hand, when):
        game, hand = self.game, pick(self.game.hands, hand)
        void = hand not in game.paper.voided
        button = self.open(f"hands/{hand}/", who).button("Cross out" if void else "Restore")
        self.send(button, lambda: game.paper.put("voided", hand, void), when)

    @precondition(lambda self: len(self.game.counted) > 1 and is_over(self.game))
    @rule(who=picks)
    @presses("/g/*/hands/*/void-later/")
    def void_the_hands_after_the_end(self, who):
        game = self.game
        for button in self.open("", who).offers("/g/*/hands/*/void-later/"):
            later = dict.fromkeys(game.hands[int(button.address.split("/")[-3]) :], True)
            self.send(button, lambda later=later: game.paper.voided.update(later))
            # A penalty that was given after the end is no hand, so it stays.
            assert is_over(game) or any(each.points < 0 for each in game.paper.points.values())

    @precondition(lambda self: self.game.held)
    @rule(who=picks, which=picks, choice=st.sampled_from(["keep", "replace", "move"]), when=whens)
    @presses("/g/*/held/ choice=*")
    def settle_a_held_entry(self, who, which, choice, when):
        game, key = self.game, pick(self.game.held, which)
        buttons = self.open("held/", who).offers(f"/g/*/held/ choice={choice}")
        for button in (button for button in buttons if button.fields["key"] == [key]):
            to_hand = int(button.fields["hand"][0])
            self.send(button, lambda to_hand=to_hand: self.settle(game, key, choice, to_hand), when)

    def settle(self, game, key, choice, to_hand):
        """Other clashes in that hand go in once they fit."""
        hand = game.held[key][0].hand if key in game.held else None
        settle(game, key, choice, to_hand)
        for other, (sent, hold) in list(game.held.items()):
            if sent.hand == hand and hold == "clash":
                waiting = dict(game.held)
                del game.held[other]
                if not self.fits(game, sent) or other in game.held:
                    game.held = waiting

    def fits(self, game, sent):
        dealt = game.dealt(sent.hand)
        if not all(side in dealt or _is_free(game, sent.hand, side) for side in sent.scores):
            return False
        receive(game, sent)
        return True
