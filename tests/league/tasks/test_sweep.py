"""The sweep takes what holds nothing, and never a score."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from league.access.models import Grant, Role
from league.clubs.models import Club
from league.core import limits
from league.core.refusal import RefusalError
from league.games.actions.corrections import adjust
from league.games.actions.hands import submit
from league.games.actions.starting import game_links, rematch
from league.games.actions.whole_club import list_club
from league.games.models import Game
from league.site import sweep
from league.tasks.running import take_step, wait_for
from league.transfer.actions.clubs import start_club_import
from league.transfer.club_export import dump_club
from nertz_rules import STANDARD, Entry
from nertz_rules.game import Sent
from tests.league.tables import play, table, totals

pytestmark = pytest.mark.django_db


def half_a_year_passes():
    long_ago = timezone.now() - sweep.EMPTY_FOR - timedelta(days=1)
    Game.objects.update(changed_at=long_ago, started_at=long_ago)
    Club.objects.update(created_at=long_ago)
    Grant.objects.update(created_at=long_ago)
    return long_ago


def sweep_all():
    for step in sweep.STEPS:
        while not step():
            pass


def test_only_what_is_old_and_empty_is_swept():
    _empty, begun, adjusted, noted, named = (table("Ann", "Bo") for _ in range(5))
    submit(begun, Sent("one", 1, (Entry(1, 10, 3),)), "Ann")
    adjust(adjusted, 1, 5, "A head start", "Ann")
    Game.objects.filter(pk=noted.pk).update(note="Bo won, on paper")
    Club.objects.filter(pk=named.club_id).update(name="The Parks")
    long_ago = half_a_year_passes()
    fresh = table("Ann", "Bo")
    Session.objects.create(session_key="old", expire_date=long_ago)
    Session.objects.create(session_key="new", expire_date=timezone.now() + timedelta(days=1))
    sweep_all()
    assert set(Game.with_deleted.all()) == {begun, adjusted, noted, fresh}
    assert set(Club.objects.all()) == {g.club for g in (begun, adjusted, noted, named, fresh)}
    assert Session.objects.get().session_key == "new"


@pytest.mark.parametrize("right", ["the game's link", "the family's link", "an account"])
def test_a_hand_that_waited_on_a_phone_for_half_a_year_still_has_its_game(client, right):
    game = table("Ann", "Bo")
    if right == "an account":
        owner = User.objects.create(username="ann")
        list_club(game.club, owner, "Friday", "UTC", STANDARD)
        client.force_login(owner)
    else:
        link = game_links(game)[Role.SCORER] if "game" in right else game.club.links.get()
        client.get(link.get_absolute_url(), follow=True)
    half_a_year_passes()
    sweep_all()
    answer = client.post(
        f"/api/v1/games/{game.slug}/hands/1",
        {"entries": [{"side": 1, "points": 9}, {"side": 2, "points": 4}]},
        content_type="application/json",
        headers={"Idempotency-Key": "last summer"},
    )
    assert answer.status_code == 200
    assert totals(game) == {"Ann": 9, "Bo": 4}


def test_neither_a_viewer_nor_a_link_s_preview_keeps_an_empty_game():
    game = table("Ann", "Bo")
    links = game_links(game)
    Client().get(links[Role.VIEWER].get_absolute_url(), follow=True)
    Client().get(links[Role.SCORER].get_absolute_url())
    half_a_year_passes()
    sweep_all()
    assert not Game.with_deleted.exists()


def test_the_game_before_a_swept_rematch_is_drawn_again():
    game = play(table("Ann", "Bo", target=10), (12, 3))
    rematch(game)
    half_a_year_passes()
    before = Game.objects.get(pk=game.pk).version
    sweep_all()
    assert Game.objects.get().version > before


def test_a_club_that_is_coming_from_a_file_loses_no_game_before_its_hands_arrive():
    game = play(table("Ann", "Bo"), (12, 3))
    half_a_year_passes()
    task = start_club_import(dump_club(game.club), None)
    while not take_step(task.pk):
        sweep_all()
    assert wait_for(task)
    assert totals(Game.objects.get(club=task.facts["club"])) == {"Ann": 12, "Bo": 3}


def test_a_visit_is_swept_only_if_its_cookie_never_came_back():
    game = table("Ann", "Bo")
    link = game_links(game)[Role.SCORER].get_absolute_url()
    phone, tried_again, took_a_name, preview = (Client() for _ in range(4))
    phone.get(link, follow=True)
    for client in (tried_again, tried_again, took_a_name, preview):
        client.get(link)
    Grant.objects.filter(pk=Grant.objects.order_by("id")[2].pk).update(
        player=game.club.players.first()
    )
    assert sweep.grants_without_a_browser()
    Grant.objects.update(created_at=timezone.now() - sweep.EMPTY_FOR - timedelta(days=1))
    while not sweep.grants_without_a_browser():
        pass
    clients = (phone, tried_again, took_a_name, preview)
    assert [each.get(game.get_absolute_url()).status_code for each in clients] == [
        200,
        200,
        200,
        403,
    ]


def test_one_hand_cannot_be_sent_under_new_keys_for_ever(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SUBMISSIONS_A_HAND", 2)
    game, entries = table("Ann", "Bo"), (Entry(1, 10, 3),)
    for key in "aba":
        submit(game, Sent(key, 1, entries), "Ann")
    with pytest.raises(RefusalError, match="too many times"):
        submit(game, Sent("c", 1, entries), "Ann")
    assert game.submissions.count() == 2
