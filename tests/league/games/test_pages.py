"""The pages, as plain forms with no scripts."""

import pytest
from django.template.loader import render_to_string
from django.test import Client

from league.access.models import Role
from league.games.actions import rulings
from league.games.actions.starting import game_links
from league.games.house_rules.forms import RulesForm
from league.games.models import Game
from league.games.queries import summaries
from league.tournaments.models import Tournament
from nertz_rules import PRESETS
from tests.league.tables import let_in, play, sheet_of, table, totals

pytestmark = pytest.mark.django_db


def filled(form, **changes):
    """What a browser would post for a form as it is shown."""
    values = {field.html_name: field.value() for field in form}
    return {k: v for k, v in (values | changes).items() if v is not None and v is not False}


def test_the_phone_remembers_its_games_names_and_house_rules(client):
    rules = filled(RulesForm(prefix="rules"), **{"rules-caller_bonus": 7})
    client.post("/", {"names": "Ann, Zoë", **rules})
    home = client.get("/").text
    assert 'data-name="Zoë"' in home
    assert "+7 for calling" in home
    client.post("/", {"names": "zoë, Bo", "preset": "ours"})
    first, second = Game.objects.order_by("id")
    assert (second.club, second.rules.caller_bonus) == (first.club, 7)
    assert first.club.players.count() == 3
    assert "Zoë" not in Client().get("/").text


def test_a_refused_start_keeps_what_was_typed(client):
    page = client.post("/", {"names": "Sam\nAnn\nSam", "preset": "quick"})
    assert page.status_code == 422
    assert "Sam is here twice" in page.text
    assert "Sam\nAnn\nSam" in page.text
    assert not Game.objects.exists()


@pytest.mark.parametrize("name", PRESETS)
def test_the_rules_form_gives_back_every_setting(name):
    rules = PRESETS[name].changed({"floor": -50, "handicap": "moving"})
    form = RulesForm(filled(RulesForm(rules=rules)))
    assert form.is_valid(), form.errors
    assert form.rules == rules


@pytest.mark.parametrize(
    ("name", "words"),
    [("river", ["Deal 11 cards as your <b>Nertz pile", "Lake"]), ("ligretto", ["5 face up", "99"])],
)
def test_how_to_play_uses_the_rule_sets_words_and_numbers(client, name, words):
    game = table("Ann", "Bo", preset=name)
    page = let_in(client, game, Role.VIEWER).get(f"/g/{game.slug}/how-to-play/").text
    assert [word for word in words if word not in page] == []


def test_a_hand_is_typed_refused_kept_and_saved_once(client):
    game = table("Ann", "Bo", "Cy")
    path = f"/g/{game.slug}/hands/1/type/"
    typed = {"key": "k", "foundation_1": 14, "left_1": 41, "foundation_2": 17, "caller": 2}
    typed |= {"points_3_sign": "-", "points_3": 6}
    page = let_in(client, game).post(path, typed)
    assert "Ann: 41 left is more than the pile of 13" in page.text
    assert 'value="41"' in page.text
    assert '<option value="-" selected>' in page.text
    for _ in range(2):
        assert client.post(path, typed | {"left_1": 4}).status_code == 302
    assert (totals(game), game.revisions.count()) == ({"Ann": 6, "Bo": 17, "Cy": -6}, 1)


def test_a_form_sent_again_with_other_values_comes_back_with_a_new_key(client):
    game = table("Ann", "Bo")
    path = f"/g/{game.slug}/hands/1/type/"
    let_in(client, game).post(path, {"key": "used", "points_1": 5})
    form = client.post(path, {"key": "used", "points_1": 6}).context["form"]
    assert form["key"].value() != "used"
    assert form["points_1"].value()[1] == "6"


def test_a_hands_page_shows_the_arithmetic(client):
    game = table("Ann", "Bo", preset="racing-demon")
    play(game, ({"foundation": 20, "left": 0, "called": True, "kings": 2}, (14, 4)))
    page = let_in(client, game, Role.VIEWER).get(f"/g/{game.slug}/hands/1/").text
    assert "20 played + 10 for calling + 5 × 2 kings" in page
    assert "14 played − 4 left" in page


def test_a_slip_finishes_the_game_and_can_be_undone(client):
    game = play(table("Ann", "Bo"), (5, 1))
    slip = {"total_1": 101, "total_2_sign": "-", "total_2": 4}
    let_in(client, game).post(f"/g/{game.slug}/slip/", slip)
    assert (totals(game), game.finished) == ({"Ann": 101, "Bo": -4}, True)
    client.post(f"/g/{game.slug}/undo/", {"revision": game.revisions.latest("id").pk})
    assert (totals(game), game.finished) == ({"Ann": 5, "Bo": 1}, False)


def test_the_history_names_whoever_claimed_the_phone(client):
    game = table("Ann", "Bo")
    bo = sheet_of(game).seats[2][0]
    let_in(client, game).post(f"/g/{game.slug}/join/", {"player": bo})
    client.post(f"/g/{game.slug}/hands/1/type/", {"key": "k", "points_2": 5})
    assert game.revisions.get().who == "Bo"
    let_in(Client(), game, Role.ORGANISER).post(f"/g/{game.slug}/free-name/", {"player": bo})
    assert "Who are you?" in client.get(f"/g/{game.slug}/join/").text


def test_a_revoked_link_shuts_out_those_who_opened_it_but_not_the_organiser(client):
    game = table()
    old = game_links(game)[Role.SCORER]
    let_in(client, game)
    organiser = let_in(Client(), game, Role.ORGANISER)
    for link in ("scorer", "organiser"):
        organiser.post(f"/g/{game.slug}/revoke/", {"link": link})
    assert client.get(game.get_absolute_url()).status_code == 403
    assert client.get(old.get_absolute_url()).status_code == 404
    assert organiser.get(f"/g/{game.slug}/invite/").status_code == 200
    assert let_in(client, game).get(game.get_absolute_url()).status_code == 200


def test_nobody_is_shown_a_link_above_their_own_role(client):
    game = table()
    links = game_links(game)
    invite = let_in(client, game).get(f"/g/{game.slug}/invite/").text
    assert links[Role.SCORER].token in invite
    assert links[Role.ORGANISER].token not in invite
    assert game.club.links.get(kind="club").token not in invite


@pytest.mark.parametrize("field", ["tournament", "locked_by_table", "locked_by_season"])
def test_scorers_cannot_rearrange_a_tournaments_or_locked_game(client, field):
    game = table()
    rulings.call_last_hand(game, "Desk")
    cup = Tournament.objects.create(club=game.club, name="Cup")
    Game.objects.update(**{field: cup if field == "tournament" else True})
    let_in(client, game)
    buttons = ("1", "leave", "come-back", "split", "rearrange", "swap-scores", "totals")
    for page in (
        "rules",
        "adjust",
        "slip",
        "ending",
        "players",
        *(f"players/{b}" for b in buttons),
    ):
        assert client.post(f"/g/{game.slug}/{page}/").status_code == 403
    undo = client.post(f"/g/{game.slug}/undo/", {"revision": game.revisions.get().pk})
    assert undo.status_code == 403


def test_a_buttons_address_opened_as_a_page_says_what_it_is(client):
    game = table()
    let_in(client, game)
    answer = client.get(f"/g/{game.slug}/undo/", headers={"Accept": "text/html"})
    assert (answer.status_code, answer["Allow"]) == (405, "POST")
    assert "There is no page at this address" in answer.text


@pytest.mark.parametrize(("hands", "bold"), [([], 0), ([(9, 4)], 1)])
def test_a_list_marks_no_winner_of_a_game_that_ended_before_its_first_hand(hands, bold):
    game = play(table("Ann", "Bo"), *hands)
    rulings.end_now(game, "Ann")
    listed = render_to_string("games/list.html", {"recent": summaries(Game.objects.all())})
    assert listed.count("<b>") == bold
