"""Who is at the table: joining, leaving, splitting, re-forming, swapping and renaming."""

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.machines.family.evening import NAMES, Evening, whens
from tests.machines.family.model import USUAL_PILE, Carried, refuse_if
from tests.machines.machine import pick, picks, presses

MOST_SIDES = 7
people = st.lists(st.integers(0, len(NAMES) - 1), min_size=1, max_size=2, unique=True).map(tuple)


def join(game, who, start):
    """People who were a side come back to it, unless others have taken it over."""
    paper = game.paper
    seatings = [paper.seats, *map(game.dealt, reversed(game.hands))]
    theirs = [side for each in seatings for side in each if set(each[side]) == set(who)]
    for side in theirs:
        sitting = set(paper.seats.get(side, ()))
        if sitting <= set(who):
            refuse_if(sitting == set(who) and side in paper.playing)
            if sitting != set(who):
                game.seat(side, who)
            paper.playing[side] = True
            return
    side = game.new_side(who)
    if start:
        game.give(side, start, is_start=True)


def come_back(game, side):
    refuse_if(side not in game.paper.seats)
    game.paper.playing[side] = True


def split(game, side, keeper, pile_keeper):
    who, pile = game.paper.seats.get(side, ()), game.pile(side)
    refuse_if(len(who) < 2 or game.paper.slip)
    for person in who:
        own = side
        if person != (who[0] if keeper is None else keeper):
            own = game.new_side((person,), side in game.paper.playing)
            if keeper is None:
                game.carried[own] = Carried(side, game.highest, game.moment)
        set_pile(game, own, pile if person == pile_keeper else USUAL_PILE)


def set_pile(game, side, pile):
    if pile != game.pile(side):
        game.paper.piles[side] = pile


def hand_over(game, side, who):
    """From the next hand. Newcomers to a side bring their own pile."""
    paper = game.paper
    if set(who) == set(paper.seats.get(side, ())):
        return
    refuse_if(paper.slip)
    playing = side in paper.playing or side not in paper.seats
    if set(who).isdisjoint(game.people(side)):
        own = [other for other, sitting in paper.seats.items() if set(sitting) == set(who)]
        set_pile(game, side, game.pile(own[0]) if own else USUAL_PILE)
    game.seat(side, who)
    paper.put("playing", side, playing)


def really_played(game, side, who):
    paper = game.paper
    for hand in game.hands:
        if paper.dealt.pop((hand, side), None):
            refuse_if(game.any_dealt(hand, who))
            paper.dealt[hand, side] = who
    for hand in [hand for hand, own in paper.dealt if own == side and hand > game.highest]:
        was = paper.dealt.pop((hand, side))
        paper.dealt[hand, side] = was if game.any_dealt(hand, who) else who
    for moment, given in paper.points.items():
        if given.side == side:
            paper.points[moment] = given._replace(people=who)
    game.seat(side, who)


def swap_scores(game, one, other):
    """Only the scores move. Piles and penalties stay with their people."""
    paper = game.paper
    refuse_if(not (game.people(one) and game.people(other)))
    people_then = {(h, side): game.people(side, h) for h in game.hands for side in (one, other)}
    for hand in game.hands:
        scores, dealt = game.scores(hand), game.dealt(hand)
        if len(present := [side for side in (one, other) if side in dealt]) == 1:
            [scorer] = present
            really = one + other - scorer
            if scorer not in scores or game.any_dealt(hand, people_then[hand, really]):
                continue
            del paper.dealt[hand, scorer]
            paper.dealt[hand, really] = people_then[hand, really]
        if scores.get(one) != scores.get(other):
            game.note_swap(one, other)
        paper.put("scores", (hand, one), scores.get(other))
        paper.put("scores", (hand, other), scores.get(one))
    totals = dict(paper.slip)
    paper.put("slip", one, totals.get(other))
    paper.put("slip", other, totals.get(one))
    refuse_if(not (game.people(one) and game.people(other)))


class Table(Evening):
    def has_room(self):
        return len(self.game.sides) < MOST_SIDES

    def seated(self):
        return sorted(self.game.paper.seats)

    def pairs(self):
        return [side for side in self.seated() if len(self.game.paper.seats[side]) > 1]

    def about(self, side, effect):
        """A form about a side is no good once other people sit there."""
        game, opened_at, sitting = self.game, self.game.moment, self.game.people(side)

        def checked():
            refuse_if(game.changed_since(opened_at, "seats", side) and game.people(side) != sitting)
            effect()

        return checked

    @precondition(has_room)
    @rule(who=picks, joining=people, start=picks, when=whens)
    @presses("/g/*/players/")
    def someone_joins(self, who, joining, start, when):
        game, add = self.game, self.open("players/", who).button("Add to the table")
        start = int(pick(add.choices("start"), start))
        names = self.named(joining)
        self.send(
            add,
            lambda: join(game, self.people_called(names), start),
            when,
            names=names,
            start=start,
        )

    def people_called(self, names):
        """A name that nobody has any longer is a new person's."""
        known = {name.lower(): person for person, name in self.names.items()}
        for name in names.split(" & "):
            if name.lower() not in known:
                known[name.lower()] = len(self.names)
                self.names[len(self.names)] = name
        return tuple(known[name.lower()] for name in names.split(" & "))

    @rule(who=picks, side=picks, when=whens)
    @presses("/g/*/players/leave/ side=*", "/g/*/players/come-back/ side=*")
    def leave_or_come_back(self, who, side, when):
        game, side = self.game, pick(self.seated(), side)
        leaves = side in game.paper.playing
        offer = f"/g/*/players/{'leave' if leaves else 'come-back'}/ side=*"
        [button] = [b for b in self.open("players/", who).offers(offer) if b.value == str(side)]
        self.send(button, lambda: game.stop(side) if leaves else come_back(game, side), when)

    @precondition(lambda self: self.pairs() and self.has_room())
    @rule(who=picks, side=picks, keeper=picks, pile_keeper=picks, when=whens)
    @presses("/g/*/players/split/", "/g/*/players/split/ keeper=*")
    def a_pair_splits(self, who, side, keeper, pile_keeper, when):
        game, side = self.game, pick(self.pairs(), side)
        page, partners = self.open(f"players/{side}/", who), game.paper.seats[side]
        asked = page.offers("/g/*/players/split/ keeper=*")
        keeper = pick([None, None, None, *partners], keeper) if asked else None
        button = page.button("Each" if keeper is None else f"Only {self.names[keeper]}")
        pile_keeper, fields = pick(partners, pile_keeper), {}
        if game.pile(side) != USUAL_PILE:
            asked = button.choices("pile_keeper")
            assert asked, f"Nobody is asked who keeps the pile: {page}"
            fields["pile_keeper"] = next(v for v in asked if asked[v] == self.names[pile_keeper])
        effect = self.about(side, lambda: split(game, side, keeper, pile_keeper))
        self.send(button, effect, when, **fields)

    def change_side(self, who, side, effect, when, **fields):
        save = self.open(f"players/{side}/", who).button("Save")
        self.send(save, self.about(side, effect), when, **fields)

    def former_pairs(self):
        game = self.game
        sides = [each.side for each in game.carried.values()]
        had = [(side, game.dealt(hand).get(side, ())) for side in sides for hand in game.hands]
        return [(side, who) for side, who in had if len(who) > 1 and who != game.people(side)]

    @precondition(lambda self: self.former_pairs())
    @rule(who=picks, which=picks, when=whens)
    @presses("/g/*/players/*/")
    def a_pair_forms_again(self, who, which, when):
        self.other_people_take_a_side_over(who, *pick(self.former_pairs(), which), when)

    def parted(self):
        """Sides of one whose former partners all sit alone, less those that were split off."""
        game = self.game
        alone = {who[0]: side for side, who in game.paper.seats.items() if len(who) == 1}
        had = [who for hand in game.hands for who in game.dealt(hand).values() if len(who) > 1]
        sides = {alone[person] for who in had if set(who) <= set(alone) for person in who}
        return sorted(sides - set(game.carried))

    @precondition(parted)
    @rule(who=picks, side=picks, which=picks, when=whens)
    @presses("/g/*/players/rejoin/ partners=*")
    def a_pair_forms_again_in_one_tap(self, who, side, which, when):
        game, side = self.game, pick(self.parted(), side)
        page = self.open(f"players/{side}/", who)
        offered = page.offers("/g/*/players/rejoin/ partners=*")
        assert offered, f"The former partners are not offered: {page}"
        button = pick(offered, which)
        partners = self.people_called(button.text)
        self.send(button, self.about(side, lambda: hand_over(game, side, partners)), when)

    @rule(who=picks, side=picks, taking=people, when=whens)
    def others_take_a_side_over(self, who, side, taking, when):
        self.other_people_take_a_side_over(who, pick(self.seated(), side), taking, when)

    def other_people_take_a_side_over(self, who, side, taking, when):
        game, names = self.game, self.named(taking)

        def effect():
            sitting, typed = game.people(side), self.people_called(names)
            hand_over(game, side, typed)
            # Other capitals over a name that is there are a correction of it.
            spellings = zip(typed, names.split(" & "), strict=True)
            self.names |= {person: name for person, name in spellings if person in sitting}

        if taking != game.people(side):
            self.change_side(who, side, effect, when, names=names)

    @precondition(lambda self: self.game.highest)
    @rule(who=picks, side=picks, really=people)
    def the_wrong_people_were_written_down(self, who, side, really):
        game, side = self.game, pick(self.seated(), side)
        if really != game.people(side) and any(side in game.dealt(hand) for hand in game.hands):
            fields = {"names": self.named(really), "from_start": True}
            self.change_side(who, side, lambda: really_played(game, side, really), "now", **fields)

    @rule(who=picks, side=picks, person=picks, capitals=st.booleans())
    @presses("/g/*/players/*/rename/")
    def correct_a_name(self, who, side, person, capitals):
        side = pick(self.seated(), side)
        person = pick(self.game.people(side), person)
        self.note_a_deck(who, self.seated().index(side), "green", "later")
        old = self.names[person]
        new = old.swapcase() if capitals else f"{old}{len(self.changes)}"
        page = self.open(f"players/{side}/rename/", who)
        if old not in [box.get("value") for box in page.select("input[name^=name-]")]:
            assert page.visitor is not self.host, "Only a guest is kept from a name of the family."
            return
        save = page.button("Save")
        [box] = [name for name in save.fields if name[:5] == "name-" and old in save.fields[name]]
        page = save.press({box: new})
        assert page.good_news, page
        self.names[person] = new

    @rule(who=picks, side=picks, pile=st.sampled_from([7, 9, USUAL_PILE]), when=whens)
    def deal_another_pile(self, who, side, pile, when):
        game, side = self.game, pick(self.seated(), side)
        if pile != game.pile(side):
            self.change_side(who, side, lambda: set_pile(game, side, pile), when, pile=pile)

    @rule(who=picks, side=picks, deck=st.sampled_from(["red", "blue"]), when=whens)
    def note_a_deck(self, who, side, deck, when):
        self.change_side(who, pick(self.seated(), side), lambda: None, when, deck=deck)

    @precondition(lambda self: len(self.seated()) > 1)
    @rule(who=picks, one=picks, other=picks, scores=st.booleans(), when=whens)
    @presses("/g/*/players/rearrange/", "/g/*/players/swap-scores/")
    def swap_two_sides(self, who, one, other, scores, when):
        game, one = self.game, pick(self.seated(), one)
        other = pick([side for side in self.seated() if side != one], other)
        words = "They had each other's scores" if scores else "They changed seats"
        button = self.open("players/", who).button(words)
        self.send(
            button, lambda: scores and swap_scores(game, one, other), when, one=one, other=other
        )

    @rule(who=picks, when=whens)
    @presses("/g/*/players/totals/ by=*")
    def keep_totals_the_other_way(self, who, when):
        game, by_player = self.game, not self.game.paper.agreed.get("by_player")
        button = self.open("players/", who).button(
            f"Keep totals by {'player' if by_player else 'side'}"
        )
        self.send(button, lambda: game.paper.put("agreed", "by_player", by_player), when)
