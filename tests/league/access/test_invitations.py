"""What a chat app sees of an invitation, and where an old one leads."""

import pytest
from django.test import Client
from lxml import html

from league.access.links import replace_links, shared_links
from league.access.models import Role
from league.games.actions.starting import rematch
from league.games.models import Game
from tests.league.tables import play, table

pytestmark = pytest.mark.django_db


def invitation(game, role=Role.SCORER):
    return shared_links(game)[role].get_absolute_url()


def finished(game):
    for _ in range(4):
        play(game, (27, 3))
    game.refresh_from_db()
    assert game.finished
    return game


def fetched_without_cookies(address):
    answer = Client().get(address)
    return fetched_without_cookies(answer["Location"]) if answer.status_code == 302 else answer


def preview(page):
    tags = html.fromstring(page.text).cssselect("meta[property]")
    return {tag.get("property"): tag.get("content") for tag in tags}


def lands_on(client, address):
    page = client.get(address, follow=True)
    assert page.status_code == 200
    return page.request["PATH_INFO"]


@pytest.mark.parametrize(
    ("role", "title"),
    [
        (Role.VIEWER, "Watch a game of Nertz"),
        (Role.SCORER, "Join a game of Nertz"),
        (Role.ORGANISER, "Your link to Nertz League"),
    ],
)
def test_a_preview_has_a_title_and_no_names_or_scores(role, title):
    game = finished(table("Annika", "Boris"))
    page = fetched_without_cookies(invitation(game, role))
    assert page.status_code == 200
    assert preview(page)["og:title"] == title
    assert preview(page)["og:image"].startswith("http://")
    assert "Annika" not in page.text
    assert "108" not in html.fromstring(page.text).text_content()


def test_a_chat_app_that_keeps_cookies_is_given_no_names_to_preview(client):
    page = client.get(invitation(table("Annika", "Boris")), follow=True)
    assert "Annika" in page.text
    assert preview(page).keys() == {"og:title", "og:description"}
    assert "Annika" not in str(preview(page))


@pytest.mark.parametrize(
    "to", ["https://example.com/", "//example.com/", "/\\example.com", "x", ""]
)
def test_the_way_in_leads_only_to_this_site(client, to):
    client.get(invitation(table("Ann", "Bo")))
    assert client.get("/invited/", {"to": to})["Location"] == "/"


def test_an_old_invitation_leads_to_the_game_being_played_with_the_same_role(client):
    first = finished(table("Ann", "Bo"))
    players, watchers = invitation(first), invitation(first, Role.VIEWER)
    second = finished(rematch(first))
    third = rematch(second)
    assert lands_on(Client(), players) == f"/g/{third.slug}/join/"
    assert lands_on(client, watchers) == f"/g/{third.slug}/"
    assert client.get(second.get_absolute_url()).status_code == 200
    assert client.get(f"/g/{third.slug}/invite/").status_code == 403


def test_once_the_rematch_is_over_an_old_invitation_opens_its_own_game(client):
    first = finished(table("Ann", "Bo"))
    second = finished(rematch(first))
    assert lands_on(client, invitation(first, Role.VIEWER)) == first.get_absolute_url()
    assert client.get(second.get_absolute_url()).status_code == 200


def test_an_old_invitation_is_no_way_round_revoking_the_rematchs_link(client):
    first = finished(table("Ann", "Bo"))
    second = rematch(first)
    invitation(second)
    replace_links(second, Role.SCORER)
    assert lands_on(client, invitation(first)) == f"/g/{first.slug}/join/"
    assert client.get(second.get_absolute_url()).status_code == 403


def test_replacing_an_invitation_shuts_its_phones_out_of_the_rematches_too():
    first = finished(table("Ann", "Bo"))
    early, late, other = Client(), Client(), Client()
    early.get(invitation(first))
    third = rematch(finished(rematch(first)))
    late.get(invitation(first))
    other.get(invitation(third))
    replace_links(Game.objects.get(pk=first.pk), Role.SCORER)
    sheet = third.get_absolute_url()
    assert [phone.get(sheet).status_code for phone in (early, late, other)] == [403, 403, 200]


def test_the_manifest_is_served_as_one(client):
    answer = client.get("/static/league/app.webmanifest")
    assert answer["Content-Type"] == "application/manifest+json"
