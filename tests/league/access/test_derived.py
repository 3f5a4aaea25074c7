"""No right exceeds or outlives the one that it came from."""

import datetime
import re

import pytest
from django.core.cache import cache
from django.test import Client

from league.access.accounts.actions import new_password
from league.access.models import Role
from league.access.organisers import club_links
from league.families.actions.joining import join_families
from league.games.actions.starting import start_family_game
from league.games.actions.whole_club import list_club
from league.games.models import Game
from league.ladders.actions import seasons
from league.ladders.models import Season
from league.ladders.order_of_play import tonight
from league.tournaments.actions.starting import start_tournament
from league.tournaments.models import Tournament
from nertz_rules import STANDARD
from tests.league.site.clubs.cast import account, club_of, linked, member, owner, player, signed_in
from tests.league.tables import called, play, send

pytestmark = pytest.mark.django_db

PASSWORD = "thirteen in the pile"


@pytest.fixture
def club(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    cache.clear()
    return club_of()


def start(club, client):
    """A finished game, with an entry held."""
    client.post(f"/clubs/{club.slug}/games/new/", {"names": "Ann\nBo"})
    game = play(club.games.latest("id"), (40, 2), (40, 7), (called(30), 8))
    send(game, 1, None, 9, key="held")
    return game


def invitations(client, thing, page="invite/"):
    return set(re.findall(r"/j/([\w-]+)", client.get(thing.get_absolute_url() + page).text))


def opened(token):
    client = Client()
    client.get(f"/j/{token}")
    return client


def reads(game, token):
    headers = {"Authorization": f"Bearer {token}"}
    return Client().get(f"/api/v1/games/{game.slug}", headers=headers).status_code


def sees(client, thing):
    return client.get(thing.get_absolute_url()).status_code == 200


def changes(client, game):
    """Whether any try at voiding, adding points, accepting a held entry or a rematch takes."""
    before = game.revisions.count(), Game.objects.count()
    points = {"side": 1, "points": 50, "reason": "Because", "key": "tried"}
    for page, form in [
        ("hands/2/void/", {}),
        ("adjust/", points),
        ("held/", {"key": "held", "choice": "replace"}),
        ("rematch/", {}),
    ]:
        client.post(game.get_absolute_url() + page, form)
    return (game.revisions.count(), Game.objects.count()) != before


def revoke(club, role):
    owner(club).post(f"/clubs/{club.slug}/revoke/", {"role": role})


def co_organiser(club):
    user = account()
    user.set_password(PASSWORD)
    user.save()
    client = linked(club, Role.ORGANISER)
    client.post("/account/sign-in/", {"login": user.email, "password": PASSWORD})
    client.post(f"/clubs/{club.slug}/welcome/")
    return client, club.organisers.get(user=user)


def test_a_member_who_starts_a_game_is_a_member_there(club):
    ann = member(club, "Ann")
    game = start(club, ann)
    assert changes(ann, game)
    assert game.revisions.latest("id").who == "Ann"
    assert ann.post(game.get_absolute_url() + "revoke/").status_code == 403
    assert not game.links.filter(role=Role.ORGANISER).exists()


def test_a_closed_season_binds_the_member_who_started_its_game(club):
    today = tonight(club)
    dates = {"starts": today - datetime.timedelta(7), "ends": today + datetime.timedelta(7)}
    season = seasons.save_season(Season(club=club, name="Spring", **dates))
    ann = member(club, "Ann")
    game = start(club, ann)
    seasons.close_season(season, "The organiser")
    assert sees(ann, game)
    assert not changes(ann, game)


def test_revoking_the_members_link_ends_their_games_invitations_and_rematches(club):
    ann = member(club, "Ann")
    game = start(club, ann)
    tokens = invitations(ann, game)
    guests = [opened(token) for token in tokens]
    ann.post(game.get_absolute_url() + "rematch/")
    again = Game.objects.get(rematch_of=game)
    assert [sees(client, again) for client in (ann, *guests)] == [True] * 3

    revoke(club, Role.SCORER)
    for client in (ann, *guests):
        assert not any([sees(client, game), sees(client, again), changes(client, game)])
    assert {reads(game, token) for token in tokens} == {401}


def test_an_organisers_invitation_outlasts_the_members_link(club):
    boss = owner(club)
    game = start(club, boss)
    tokens = invitations(boss, game)
    revoke(club, Role.SCORER)
    assert {reads(game, token) for token in tokens} == {200}


def test_a_removed_organiser_keeps_nothing_that_they_started(club):
    helper, organiser = co_organiser(club)
    game = start(club, helper)
    tokens = invitations(helper, game)
    assert len(tokens) == 3
    owner(club).post(f"/clubs/{club.slug}/organisers/", {"remove": organiser.pk})
    assert not any([sees(helper, club), sees(helper, game), changes(helper, game)])
    assert {reads(game, token) for token in tokens} == {401}


@pytest.mark.parametrize("role", [Role.SCORER, Role.ORGANISER])
def test_the_apis_token_for_a_game_has_the_callers_role_for_as_long_as_they_do(club, role):
    def post(path, body, token):
        headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "first"}
        return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)

    sides = {"sides": [["Ann"], ["Bo"]]}
    started = post(f"clubs/{club.slug}/games", sides, club_links(club)[role].token).json()
    game, token = Game.objects.get(slug=started["id"]), started["token"]
    hand = {"entries": [{"side": 1, "points": 5}, {"side": 2, "points": 3}]}
    assert post(f"games/{game.slug}/hands/1", hand, token).status_code == 200
    assert max(link.role for link in game.links.all()) == game.links.get(token=token).role == role
    revoke(club, role)
    assert reads(game, token) == 401


def test_a_removed_phone_takes_its_invitations_with_it_and_no_others(club):
    ann, bo = member(club, "Ann"), member(club, "Bo")
    game = start(club, ann)
    anns, bos = invitations(ann, game), invitations(bo, game)
    grant = player(club, "Ann").claims.get(link__kind="club")
    owner(club).post(f"/clubs/{club.slug}/phones/", {"remove": grant.pk})
    assert {reads(game, token) for token in anns} == {401}
    assert {reads(game, token) for token in bos} == {200}


def test_signing_out_leaves_nothing_on_an_organisers_phone(club):
    helper, organiser = co_organiser(club)
    game = start(club, helper)
    helper.post("/account/sign-out/")
    assert not any([sees(helper, club), sees(helper, game), changes(helper, game)])
    helper.post("/account/sign-in/", {"login": organiser.user.email, "password": PASSWORD})
    assert changes(helper, game)


@pytest.mark.parametrize("by", ["page", "command"])
def test_a_new_password_shuts_the_old_phone_out(club, by):
    old, organiser = co_organiser(club)
    game = start(club, old)
    if by == "page":
        new = signed_in(organiser.user)
        form = {"oldpassword": PASSWORD, "password1": "a longer one", "password2": "a longer one"}
        new.post("/account/password/", form)
        assert sees(new, club)
    else:
        new_password(organiser.user.email)
    assert not any([sees(old, club), sees(old, game), changes(old, game)])


def test_a_directors_link_lasts_as_long_as_the_organiser_who_handed_it_on(club):
    tournament, helper = start_tournament(club, "Spring Open"), linked(club, Role.ORGANISER)
    tokens = invitations(helper, tournament, "share/")
    director = opened(tournament.links.get(token__in=tokens, role=Role.ORGANISER).token)
    page = tournament.get_absolute_url() + "share/"
    assert director.get(page).status_code == 200
    revoke(club, Role.ORGANISER)
    assert [client.get(page).status_code for client in (helper, director)] == [403, 403]


def test_the_apis_token_for_a_copied_tournament_ends_with_the_callers(club):
    def copy(slug, token):
        path, headers = f"/api/v1/tournaments/{slug}/copies", {"Authorization": f"Bearer {token}"}
        return Client().post(path, {}, "application/json", headers=headers)

    first = start_tournament(club, "Spring Open")
    second = copy(first.slug, club_links(club)[Role.ORGANISER].token).json()
    assert copy(second["id"], second["token"]).status_code == 201
    revoke(club, Role.ORGANISER)
    assert copy(second["id"], second["token"]).status_code == 401


@pytest.mark.parametrize("by", ["replacing the link", "removing an organiser"])
def test_a_club_made_of_two_families_ends_the_links_of_both(by):
    club, other = (start_family_game(None, [["Ann"], ["Bo"]], STANDARD).club for _ in range(2))
    tokens = [each.links.get().token for each in (club, other)]
    phones = [opened(token) for token in tokens]
    join_families(club.family, other.family)
    list_club(club, account(), "Friday Club", "UTC", STANDARD)
    if by == "replacing the link":
        revoke(club, Role.ORGANISER)
    else:
        helper = club.organisers.create(user=account())
        owner(club).post(f"/clubs/{club.slug}/organisers/", {"remove": helper.pk})
    assert [sees(phone, club) for phone in (*phones, *map(opened, tokens))] == [False] * 4


def test_whoever_is_invited_to_a_game_or_a_tournament_adds_only_guests_to_the_club(club):
    game = start(club, owner(club))
    invitations(owner(club), game)
    visitor, sheet = opened(game.links.get(role=Role.SCORER).token), game.get_absolute_url()
    visitor.post(sheet + "ending/", {"end": "on"})
    visitor.post(sheet + "players/", {"names": "Di", "start": 0})
    visitor.post(sheet + "players/1/", {"names": "Ed", "initial-names": "Ann", "pile": 13})
    for slug, change in [
        (game.slug, {"kind": "join", "people": [{"name": "Flo"}]}),
        ("a" * 12, {"kind": "start", "sides": [[{"name": "Gus"}], [{"name": "Bo"}]], "rules": {}}),
    ]:
        change |= {"rematch_of": game.slug} if change["kind"] == "start" else {}
        sent = {"game": slug, "key": change["kind"], "at": 0, "seconds_ago": 0, "change": change}
        assert visitor.post("/phone/changes/", sent, "application/json").status_code == 200

    tournament = start_tournament(club, "Spring Open")
    Tournament.objects.update(sign_up_open=True)
    headers = {"Authorization": f"Bearer {tournament.links.get(role=Role.SCORER).token}"}
    path = f"/api/v1/tournaments/{tournament.slug}/sign-ups"
    Client().post(path, {"players": ["Hal"]}, "application/json", headers=headers)
    guests = club.players.filter(guest=True).values_list("name", flat=True)
    assert sorted(guests) == ["Di", "Ed", "Flo", "Gus", "Hal"]
