"""A table of a night has no way round its organiser."""

import pytest

from league.games.actions.rulings import end_now
from league.games.models import Game
from league.nights.actions import drafts
from tests.league.nights.test_night import leave, night_of, start
from tests.league.site.clubs.cast import member, owner
from tests.league.tables import play, sheet_of, totals

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    night = night_of("Ann Bo Cy Di", max_hands=5)
    drafts.draw(night, "pairs")
    [game] = start(night)
    return play(game, (9, 4))


def post(client, game, path, **data):
    return client.post(game.get_absolute_url() + path, data)


def test_not_even_the_organiser_seats_a_nights_table_from_its_sheet(game):
    client, before = owner(game.club), sheet_of(game).seats
    assert post(client, game, "players/", names="Zed", start=0).status_code == 403
    for button in ("split", "leave", "come-back", "totals"):
        assert post(client, game, f"players/{button}/", side=1, by="player").status_code == 403
    post(client, game, "players/1/", names="Zed", pile=7)
    assert (sheet_of(game).seats, sheet_of(game).pile_for(1, 2)) == (before, 7)
    assert "Add to the table" not in client.get(game.get_absolute_url() + "players/").text


def test_a_leaving_is_not_undone_behind_the_nights_back(game):
    leave(game.night, "Ann")
    latest = game.revisions.latest("id")
    assert post(owner(game.club), game, "undo/", revision=latest.pk).status_code == 403


def test_only_the_organiser_swaps_scores_or_plays_on_and_nobody_starts_a_rematch(game):
    phone, organiser, before = member(game.club, "Ann"), owner(game.club), totals(game)
    assert post(phone, game, "players/swap-scores/", one=1, other=2).status_code == 403
    end_now(game, "Ann")
    assert post(phone, game, "ending/", end="on").status_code == 403
    assert post(phone, game, "undo/", revision=game.revisions.latest("id").pk).status_code == 403
    post(organiser, game, "rematch/")
    assert (totals(game), game.finished, Game.objects.count()) == (before, True, 1)
    post(organiser, game, "ending/", end="on")
    assert not sheet_of(game).finished
