import re

import pytest
from django.utils.html import strip_tags

from league.access.models import Role
from league.core import cache
from league.forecasts.games import feeds, jobs
from league.forecasts.games.positions import position_of, with_ratings
from league.forecasts.games.wording import duration
from league.games.actions import rulings
from league.games.actions.starting import game_links
from league.games.models import Game
from tests.league.tables import called, let_in, play, send, sheet_of, table

pytestmark = pytest.mark.django_db

ANN_WINS = (called(22), (6, 9), (9, 7))


def text(response):
    assert response.status_code == 200
    return " ".join(strip_tags(response.text.replace("<", " <")).split())


def odds_of(game):
    sheet = sheet_of(game)
    return jobs.odds(with_ratings(position_of(sheet), sheet))


def test_a_save_by_api_asks_about_a_slip_and_keeps_it(client):
    game = table("Ann", "Bo", "Cy", "Di")
    headers = {"Authorization": f"Bearer {game_links(game)[Role.SCORER].token}"}
    for _ in range(2):
        answer = client.post(
            f"/api/v1/games/{game.slug}/hands/1",
            {"entries": [{"side": 2, "foundation": 41, "left": 4}]},
            "application/json",
            headers=headers | {"Idempotency-Key": "once"},
        )
        [warning] = answer.json()["warnings"]
        assert (answer.status_code, warning["code"], warning["side"]) == (200, "unlikely_count", 2)
        assert warning["message"].startswith("Bo: 41 played")
    assert sheet_of(game).hands[1].entries[2].foundation == 41
    assert send(game, 1, (14, 4)).warnings == []


def test_the_entry_that_completes_a_repeated_hand_is_asked_about_it():
    game = play(table(), ANN_WINS)
    assert send(game, 2, *ANN_WINS[:2]).warnings == []
    assert [w.code for w in send(game, 2, None, None, ANN_WINS[2]).warnings] == ["same_as_last"]


def test_the_odds_page_shows_chances_that_are_never_certain(client):
    game = play(table("<Ann>", "Bo", "Cy"), *[ANN_WINS] * 4)
    page = text(let_in(client, game, Role.VIEWER).get(f"/g/{game.slug}/odds/"))
    assert re.search(r"&lt;Ann&gt; &gt;99% \w+ &lt;1% \w+ &lt;1%", page)
    assert "The next hand will probably end it." in page
    assert "How the chances changed" in page


def test_the_last_of_a_set_number_of_hands_is_not_called_probable():
    game = play(table(max_hands=2), ANN_WINS)
    feeds.ON_SHEET.versions([game.slug])
    assert "This is the last hand." in feeds.ON_SHEET.render(game.slug)


def test_the_sheet_calls_a_tiny_chance_a_long_shot():
    game = play(table("Ann", "Bo", "Cy"), *[ANN_WINS] * 4)
    feeds.ON_SHEET.versions([game.slug])
    card = feeds.ON_SHEET.render(game.slug)
    assert (card.count("long shot"), card.count("&lt;1%</b>")) == (2, 0)


def test_a_page_whose_odds_are_not_ready_gets_them_on_its_stream(client, runner):
    game, runner.busy = table(), True
    page = let_in(client, game).get(f"/g/{game.slug}/odds/").text
    assert "Working it out" in page
    assert "hx-trigger" not in page
    runner.busy = False
    assert "Ann 33%" in text(client.get(re.search(r'data-live="(.*?)"', page)[1]))


def test_an_entry_in_an_open_hand_is_no_news_to_the_odds(runner):
    game = play(table(), ANN_WINS)
    before = feeds.ON_SHEET.versions([game.slug])
    send(game, 2, ANN_WINS[0])
    assert feeds.ON_SHEET.versions([game.slug]) == before
    assert runner.simulated == [jobs.odds]
    send(game, 2, None, *ANN_WINS[1:])
    assert feeds.ON_SHEET.versions([game.slug]) != before


def test_each_change_replaces_what_was_kept_for_a_game(client):
    game = play(table(), ANN_WINS, (called(20), (5, 9), (9, 6)))
    let_in(client, game)
    kept = []
    for _ in range(4):
        for hidden in ("hide", "show"):
            client.post(f"/g/{game.slug}/odds/hide/", {"odds": hidden})
            for page in ("", "board/", "odds/"):
                client.get(f"/g/{game.slug}/{page}")
        kept.append(cache.bytes_kept())
    assert max(kept) - kept[0] < 500


def test_a_finished_game_tells_of_the_comeback(client):
    game = play(table("Ann", "Bo", target=50), (20, -5), (20, -5), (-10, 30), (-10, 35))
    page = text(let_in(client, game).get(f"/g/{game.slug}/odds/"))
    assert re.search(r"Bo came back from \S+% after hand 2", page)


def test_a_scorer_hides_the_odds_for_the_table_and_a_watcher_cannot(client):
    game = table()
    hide = f"/g/{game.slug}/odds/hide/"
    assert let_in(client, game, Role.VIEWER).post(hide, {"odds": "hide"}).status_code == 403
    let_in(client, game).post(hide, {"odds": "hide"})
    assert "Ann 33%" not in text(client.get(f"/g/{game.slug}/odds/"))
    client.post(hide, {"odds": "show"})
    assert "Ann 33% Bo 33% Cy 33%" in text(client.get(f"/g/{game.slug}/odds/"))


def test_last_weeks_games_set_this_weeks_odds():
    last_week = play(table(), *[ANN_WINS] * 5)
    assert odds_of(table(club=last_week.club)).win[1] > 0.6


def test_the_last_hand_and_playing_on_change_how_long_is_left():
    game = play(table(), ANN_WINS)
    rulings.call_last_hand(game, "Ann")
    assert odds_of(game).hands_left_range == (1, 1)
    play(game, ANN_WINS)
    rulings.play_on(game, "Ann")
    assert odds_of(game).hands_left > 1


def test_totals_kept_by_player_have_odds_by_player():
    game = table("Ann & Bo", "Cy & Di")
    rulings.keep_totals_by_player(game, True, "Ann")
    play(game, (20, 3))
    assert odds_of(game).win.keys() == {line.key for line in sheet_of(game).lines}


def test_a_paper_slip_has_no_odds():
    game = table()
    rulings.record_totals(game, {1: 100, 2: 50, 3: 20}, "Ann", {})
    assert position_of(sheet_of(game)) is None


def test_the_fair_piles_are_dealt_from_the_next_hand(client):
    game = table()
    address = f"/g/{game.slug}/handicap/"
    assert "Play a few hands first" in text(let_in(client, game).get(address))
    play(game, *[ANN_WINS] * 3)
    piles = dict(re.findall(r'name="(pile-\d)" value="(\d+)"', client.get(address).text))
    client.post(address, piles | {"pile-3": 99})
    assert sheet_of(game).rules.handicap == "none"
    client.post(address, piles)
    sheet = sheet_of(game)
    assert sheet.pile_for(1, 4) == int(piles["pile-1"]) > sheet.pile_for(2, 4)
    assert sheet.hands[3].entries[1].pile == 13


def test_a_long_game_is_offered_a_quicker_one_and_starts_with_it(client):
    assert "quicker" not in client.get("/chosen-rules/", {"names": "A,B,C,D"}).text
    names = {"names": "A,B,C,D,E,F", "preset": "standard"}
    page = client.get("/chosen-rules/", names)
    assert re.search(r"About \d\d hands, \S+ hours for 6", text(page))
    [offer] = re.findall(r'name="quicker" value="(.*?)"', page.text)
    client.post("/", names | {"quicker": offer})
    assert Game.objects.get().rules.caller_bonus == 10


def test_house_rules_are_compared_with_a_tables_own(client):
    page = text(client.get("/compare-rules/", {"sides": 4, "target": 300}))
    assert page.index("Quick game") < page.index("Standard Nertz") < page.index("Our house rules")
    assert client.get("/compare-rules/", {"target": "lots"}).status_code == 400


def test_times_are_rounded_as_people_say_them():
    said = ["5 minutes", "55 minutes", "1 hour", "1½ hours", "2 hours", "5 hours"]
    assert [duration(minutes) for minutes in (1, 54, 65, 85, 120, 275)] == said
