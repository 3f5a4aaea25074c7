"""Which phone has which name, in a club and in a tournament."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from league.access.accounts.actions import new_password
from league.access.links import shared_links
from league.access.models import Grant, Role
from league.clubs.merging import merge
from league.games.actions.starting import game_links, start_family_game, start_game
from league.tournaments.actions import entrants, starting
from nertz_rules import STANDARD
from tests.league.site.clubs.cast import club_of, linked, member, owner, player
from tests.league.tournaments.hall import Hall

pytestmark = pytest.mark.django_db


class Place:
    """A club or its tournament, with Ann, Bo and Cy on the list."""

    def __init__(self, kind):
        self.thing = self.club = club_of()
        if kind == "tournament":
            self.thing = starting.start_tournament(self.club, "Spring Open")
            entrants.add_entrants(self.thing, [["Ann"], ["Bo"], ["Cy"]], here=True)
        self.home, self.organiser = self.thing.get_absolute_url(), owner(self.club)

    @property
    def link(self):
        return shared_links(self.thing, roles=[Role.SCORER])[Role.SCORER].get_absolute_url()

    def phone(self, name=None):
        client = Client()
        client.get(self.link)
        if name:
            self.pick(client, name)
        return client

    def pick(self, client, name):
        form = {"player": player(self.club, name).pk}
        return client.post(self.home + "join/", form, follow=True)

    def name_of(self, client):
        return client.get(self.home + "more/").context["access"].player_name

    def request(self, client):
        """The form of the request that this visitor is shown, if any."""
        page = client.get(self.home + "more/").text
        return dict(re.findall(r'type="hidden" name="(phone|player)" value="(\d+)"', page))

    def answer(self, client, answer, form=None):
        form = (form or self.request(client)) | {"answer": answer, "next": self.home + "more/"}
        return client.post("/names/answer/", form, follow=True)

    def phones(self, **press):
        if press:
            self.organiser.post(self.home + "phones/", press)
        return re.sub(r"Phone \w{4}|phone [0-9A-F]{4}", "PHONE", self._page())

    def _page(self):
        return self.organiser.get(self.home + "phones/").text

    def remove(self, name):
        return self.phones(remove=player(self.club, name).claims.get().pk)


@pytest.fixture(params=["club", "tournament"])
def place(request, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    return Place(request.param)


def test_a_free_name_takes_one_tap_and_is_on_the_record(place):
    assert place.name_of(place.phone("Ann")) == "Ann"
    assert "PHONE picked the name Ann." in place.phones()


@pytest.mark.parametrize("who", ["Ann", "An organiser"])
@pytest.mark.parametrize(
    ("answer", "names", "record"),
    [
        ("move", ("", "Ann"), "moved the name Ann to PHONE."),
        ("share", ("Ann", "Ann"), "let PHONE have the name Ann."),
        ("refuse", ("Ann", ""), "refused PHONE the name Ann."),
    ],
)
def test_a_held_name_waits_for_its_phone_or_an_organiser(place, who, answer, names, record):
    old, new = place.phone("Ann"), place.phone()
    assert "You have asked to be" in place.pick(new, "Ann").text
    assert place.name_of(new) == ""
    place.answer(old if who == "Ann" else place.organiser, answer)
    assert (place.name_of(old), place.name_of(new)) == names
    assert f"{who} {record}" in place.phones()
    assert not place.request(place.organiser)


def test_nobody_else_is_asked_or_can_answer(place):
    _old, bo, new = place.phone("Ann"), place.phone("Bo"), place.phone("Ann")
    form = place.request(place.organiser)
    for client in (bo, new, Client(), owner(club_of())):
        assert "asks to be" not in client.get(f"/names/requests/{place.club.slug}/").text
        place.answer(client, "share", form)
    assert place.name_of(new) == ""
    assert place.request(place.organiser) == form != {}


def test_changing_to_a_free_name_waits_for_an_organiser(place):
    ann = place.phone("Ann")
    place.pick(ann, "Bo")
    assert (place.name_of(ann), place.request(ann)) == ("Ann", {})
    place.answer(place.organiser, "share")
    assert place.name_of(ann) == "Bo"
    assert "have the name Bo. It had the name Ann." in place.phones()


def test_giving_a_name_up_is_no_way_round_asking():
    place = Place("club")
    ann = place.phone("Ann")
    ann.post(place.home + "join/")
    place.pick(ann, "Bo")
    assert place.name_of(ann) == ""
    place.pick(ann, "Ann")
    assert place.name_of(ann) == "Ann"


def test_an_answer_counts_only_for_the_name_that_was_shown(place):
    place.phone("Ann"), place.phone("Bo")
    new = place.phone("Ann")
    stale = place.request(place.organiser)
    place.pick(new, "Bo")
    assert "no longer waiting" in place.answer(place.organiser, "share", stale).text
    assert place.name_of(new) == ""


def test_a_request_lapses_overnight(place):
    old, new = place.phone("Ann"), place.phone()
    [(waiting, _status)] = place.pick(new, "Ann").redirect_chain
    form = place.request(old)
    Grant.objects.update(asked_at=F("asked_at") - timedelta(hours=13))
    place.answer(old, "move", form)
    assert "Nobody answered" in new.get(waiting).text
    assert place.name_of(old) == "Ann"


def test_a_merged_name_is_held_by_the_phone_of_either():
    place = Place("club")
    bo = place.phone("Bo")
    merge(player(place.club, "Bo"), player(place.club, "Ann"))
    assert (place.name_of(bo), place.name_of(place.phone("Ann"))) == ("Ann", "")


def test_a_members_name_is_held_in_the_clubs_tournaments_and_games():
    place = Place("tournament")
    ann = member(place.club, "Ann")
    assert place.name_of(place.phone("Ann")) == ""

    sides = [[player(place.club, name)] for name in ("Ann", "Bo")]
    home, guest = start_game(place.club, sides, STANDARD).get_absolute_url(), Client()
    guest.get(re.search(r"/j/[\w-]+", ann.get(home + "invite/").text)[0])
    page = guest.post(home + "join/", {"player": sides[0][0].pk}, follow=True)
    assert "You have asked to be" in page.text


def test_a_family_takes_any_name_at_once():
    game = start_family_game(None, [["Ann"], ["Bo"]], STANDARD)
    home = game.get_absolute_url()
    for client in (Client(), Client()):
        client.get(game_links(game)[Role.SCORER].get_absolute_url())
        for name in ("Ann", "Bo"):
            page = client.post(home + "join/", {"player": player(game.club, name).pk}, follow=True)
            assert page.context["access"].player_name == name


def test_a_removed_phone_stays_out_until_it_is_let_back(place):
    ann, bo = place.phone("Ann"), place.phone("Bo")
    assert "An organiser removed PHONE. It had the name Ann." in place.remove("Ann")
    assert [ann.get(path).status_code for path in (place.link, place.home)] == [403, 403]
    assert (place.name_of(bo), place.name_of(place.phone("Ann"))) == ("Bo", "Ann")
    place.phones(let_back=place.club.removals.get().pk)
    assert ann.get(place.link, follow=True).status_code == 200
    assert place.name_of(ann) == ""


def test_new_links_keep_the_phones_that_are_in(place):
    ann, old = place.phone("Ann"), place.link
    place.phones(renew="")
    assert (place.name_of(ann), Client().get(old).status_code) == ("Ann", 404)


def test_a_member_removed_from_a_tournament_does_not_score_there_by_the_clubs_link():
    hall = Hall(4, club=club_of("P1 P2 P3 P4")).draw().publish()
    club, table = hall.tournament.club, hall.game_of(1).get_absolute_url()
    phone = member(club, "P1")
    phone.get(shared_links(hall.tournament)[Role.SCORER].get_absolute_url())
    invitation = phone.get(table + "invite/").context["links"]["scorer"].get_absolute_url()

    def reaches():
        pages = (hall.url("standings/"), hall.url("me/"), table + "hands/1/type/")
        return [phone.get(page).status_code for page in pages]

    held = Grant.objects.get(link__tournament=hall.tournament)
    owner(club).post(hall.url("phones/"), {"remove": held.pk})
    assert reaches() == [200, 403, 403]
    assert Client().get(invitation).status_code == 404
    owner(club).post(hall.url("phones/"), {"let_back": club.removals.get().pk})
    assert reaches() == [200, 200, 200]


def test_a_tournament_does_not_claim_to_remove_a_phone_that_runs_its_club():
    place = Place("tournament")
    place.pick(linked(place.club, Role.ORGANISER), "Ann")
    assert "Removed" not in place.remove("Ann")


def sign_in(client, place):
    user = place.club.organisers.get().user
    client.post("/account/sign-in/", {"login": user.email, "password": new_password(user.email)})
    place.organiser = owner(place.club)
    return user


@pytest.mark.parametrize("first", ["link", "account"])
def test_a_signed_in_phone_is_removed_only_once_a_new_password_has_signed_it_out(place, first):
    phone = Client()
    if first == "link":
        phone.get(place.link)
    user = sign_in(phone, place)
    phone.get(place.link)
    remove = Grant.objects.get().pk
    assert "That phone gets in by an account" in place.phones(remove=remove)
    assert not place.club.removals.exists()

    place.pick(phone, "Ann")
    phone.post(f"/clubs/{place.club.slug}/games/new/", {"names": "Ann\nBo"})
    new_password(user.email)
    place.organiser = owner(place.club)
    assert "An organiser removed PHONE" in place.phones(remove=remove)
    assert phone.get(place.home).status_code == 403


def test_signing_in_on_a_removed_phone_lets_it_back_on_the_record(place):
    phone = place.phone("Ann")
    place.remove("Ann")
    sign_in(phone, place)
    assert "An organiser let PHONE back in." in place.phones()
    assert not place.club.removals.exists()
