"""A phone keeps score alone for a weekend, and the server hears all of it, once."""

import json
import random
import re
import shutil
import sys
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.phones import (
    HOST,
    check_page,
    enter_hand,
    expect_totals,
    invite_link,
    join,
    mark,
    ready_to_be_alone,
    save,
    start_game,
    tap,
    tap_keys,
    tile,
)
from tests.migrated import ROOT
from tests.server import Server

STORED_GAMES = """
import json
from league.games.loading import load_sheets
from league.games.models import Game
print(json.dumps([
    {
        "club": sheet.game.club_id,
        "rematch": sheet.game.rematch_of_id is not None,
        "finished": sheet.finished,
        "totals": [[line.name, line.total] for line in sheet.lines],
        "played": [hand.played_at.isoformat() for hand in sheet.hands.values()],
        "changes": sheet.game.revisions.count(),
        "held": sheet.game.submissions.filter(waiting=True).count(),
    }
    for sheet in load_sheets(Game.objects.order_by("id"))
]))
"""
TWO_GAMES = [[["Ann", 56], ["Bo & Cy", 20]], [["Bo & Cy", 50], ["Ann", 50]]]


def stored_games(server):
    return json.loads(server.python(STORED_GAMES))


def play(page, *hands):
    for hand in hands:
        tap_keys(page, *hand)
        save(page)


def winner(page):
    return page.locator(".finish:visible h2")


def play_two_games(page):
    """Games to 50. The first has a correction, and its rematch ends level on points."""
    page.get_by_label("Who's playing?").fill("Ann\nBo & Cy")
    page.get_by_label("Rules", exact=True).select_option(label="Quick game")
    tap(page, "Start the game")
    play(page, (20, "Nerts!", 14, 2))
    tap(page, "Sheet")
    tap(page, "Hand 1")
    tap(page, re.compile("^Ann"))
    play(page, (26, "Nerts!"), (30, "Nerts!", 12, 1))
    expect(winner(page)).to_have_text("Ann wins")
    tap(page, "Rematch")
    play(page, (32, 1, 25, "Nerts!"), (22, 1, 25, "Nerts!"))
    expect(winner(page)).to_have_text("Bo & Cy win")
    expect(page.locator(".finish")).to_contain_text("most calls decided it, 2 to 0")


def everything_is_sent(page):
    for _ in range(450):
        # The home page reloads itself when the last of them has gone.
        stored = page.context.storage_state()["origins"][0]["localStorage"]
        changes = [json.loads(each["value"]) for each in stored if ".change." in each["name"]]
        if {change["state"] for change in changes} == {"sent"}:
            return
        page.wait_for_timeout(200)
    raise AssertionError(changes)


def assert_two_games_arrived_once(server):
    games = stored_games(server)
    assert [game["totals"] for game in games] == TWO_GAMES
    assert [(g["finished"], g["rematch"], g["changes"], g["held"]) for g in games] == [
        (True, False, 3, 0),
        (True, True, 2, 0),
    ]
    assert games[0]["club"] == games[1]["club"]
    return games


def visit_once_then_lose(server, phone, **options):
    """Browsers treat loopback as they treat HTTPS."""
    page = phone("/", base_url=server.url, **options)
    ready_to_be_alone(page)
    context = page.context
    page.close()
    server.stop()
    return context.new_page()


def test_after_one_visit_two_games_are_played_with_no_server_and_arrive_days_later(phone):
    with Server() as server:
        page = visit_once_then_lose(server, phone)
        context, saturday = page.context, datetime.now(UTC) - timedelta(days=3)
        context.clock.set_system_time(saturday)
        page.goto("/")
        check_page(page, both_schemes=True)
        play_two_games(page)
        check_page(page, both_schemes=True)
        own_sheet = page.locator("#own-sheet .sheet").inner_text()
        page.reload()
        expect(winner(page)).to_have_text("Bo & Cy win")
        address = page.url
        tap(page, "Home")
        expect(page.locator(".list li")).to_contain_text(
            ["Bo & Cy 50, Ann 50", "Ann 56, Bo & Cy 20"]
        )
        page.goto("/clubs/new/")
        expect(page.get_by_text("This page needs a connection")).to_be_visible()
        page.close()

        context.clock.set_system_time(datetime.now(UTC))
        server.start()
        page = context.new_page()
        page.goto("/")
        expect(page.get_by_role("button", name="Rematch")).to_have_count(2, timeout=90_000)
        for game in assert_two_games_arrived_once(server):
            for played in map(datetime.fromisoformat, game["played"]):
                assert abs(played - saturday) < timedelta(minutes=10)
        expect(page.locator(".list li").first).to_contain_text("Bo & Cy 50, Ann 50")
        page.goto(address)
        page.locator("#odds").evaluate("odds => odds.remove()")
        assert page.locator(".live .sheet").inner_text() == own_sheet


def test_two_tabs_on_a_connection_that_is_cut_at_random_send_everything_once(phone):
    with Server() as server:
        page = phone("/", base_url=f"http://{HOST}:{server.port}")
        ready_to_be_alone(page)
        server.stop()
        play_two_games(page)
        context, lot, fates = page.context, random.Random(5), []
        page.close()

        def bad_wifi(route):
            # The first answer is the one that would have given the phone its cookie.
            fates.append(lot.choice(["request", "answer", "nothing"]) if fates else "answer")
            if fates[-1] == "nothing":
                return route.continue_()
            if fates[-1] == "answer":
                request = route.request
                cookies = "; ".join(f"{c['name']}={c['value']}" for c in context.cookies())
                headers = {k: v for k, v in request.headers.items() if k != "origin"}
                with server.client() as client:
                    path = request.url.partition(str(server.port))[2]
                    headers["Cookie"] = cookies
                    answer = client.request("POST", path, body=request.post_data, headers=headers)
                assert answer.status == 200, answer.text
            return route.abort()

        context.route(re.compile("/phone/changes/|/api/v1/games/.*/hands/"), bad_wifi)
        server.start()
        tabs = [context.new_page(), context.new_page()]
        for tab in tabs:
            tab.goto("/clubs/new/")
        everything_is_sent(tabs[1])
        assert_two_games_arrived_once(server)
        assert min(fates.count("request"), fates.count("answer")) >= 2
        tabs[0].goto("/")
        expect(tabs[0].get_by_role("button", name="Rematch")).to_have_count(2)


def test_games_wait_through_an_upgrade_and_the_phone_then_keeps_the_new_release(phone, tmp_path):
    for part in ("league", "nertz_rules", "templates"):
        shutil.copytree(ROOT / part, tmp_path / part)
    with Server() as server:
        page = visit_once_then_lose(server, phone)
        page.goto("/")
        play_two_games(page)
        home = tmp_path / "templates/site/phone/home.html"
        home.write_text(home.read_text().replace("New game", "Next game"))
        server.command = (sys.executable, "-c", "from league.cli import main; main()")
        server.cwd = tmp_path
        server.start()
        everything_is_sent(page)
        assert_two_games_arrived_once(server)
        [before] = page.evaluate("caches.keys()")
        page.goto("/")
        page.evaluate(
            "navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => 0)"
        )
        for _ in range(300):
            if before not in page.evaluate("caches.keys()"):
                break
            page.wait_for_timeout(100)
        server.stop()
        page.goto("/")
        expect(page.get_by_role("heading", name="Next game")).to_be_visible()
        expect(page.get_by_role("button", name="Rematch")).to_have_count(2)


def test_a_page_that_loads_without_the_worker_is_taken_over(phone, server):
    page = phone(base_url=server.url)
    start_game(page, "Ann, Bo")
    ready_to_be_alone(page)
    # A forced reload goes round the worker, as a page does that is loading when the worker starts.
    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    page.wait_for_function("() => navigator.serviceWorker.controller")


def test_over_plain_http_an_open_page_does_all_that_a_table_needs(phone):
    with Server() as server:
        page = phone("/", base_url=f"http://{HOST}:{server.port}")
        ready_to_be_alone(page)
        server.stop()
        page.get_by_label("Who's playing?").fill("Ann\nBo\nann")
        tap(page, "House rules")
        page.get_by_label("Bonus for calling", exact=True).fill("5")
        page.get_by_label("Points to win", exact=True).fill("40")
        tap(page, "Start the game")
        expect(page.get_by_role("alert")).to_have_text("Ann is in two sides.")
        page.get_by_label("Who's playing?").fill("Ann\nBo\nKit")
        tap(page, "Start the game")
        tap(page, "More")
        check_page(page)
        tap(page, re.compile("^Players"))
        tap(page, "Change Kit")
        page.get_by_label("Cards in the pile").fill("7")
        tap(page, "Save")
        tap(page, "Back to the game")
        expect(tile(page, "Kit")).to_contain_text("pile 7")
        play(page, (15, "Nerts!", 10, 2, 9, 1), (9, 1, 9, 1, 9, 1))

        tap(page, "Sheet")
        tap(page, "Hand 2")
        tap(page, "Cross out this hand")
        expect(page.get_by_text("crossed out", exact=True)).to_be_visible()
        check_page(page)
        tap(page, "More")
        tap(page, re.compile("^Add or take points"))
        page.get_by_label("Bo", exact=True).check()
        page.get_by_label("What for?").fill("False call")
        check_page(page)
        tap(page, "Save the adjustment")
        expect_totals(page, {"Ann": 20, "Kit": 7, "Bo": -4}, alone=True)
        tap(page, "More")
        tap(page, re.compile("^Players"))
        tap(page, "Leave Bo")
        tap(page, "Someone joins")
        page.get_by_label("Name", exact=True).fill("Di")
        check_page(page)
        tap(page, "Add to the table")
        page.go_back()
        expect(page.get_by_role("button", name="End now")).to_be_visible()
        tap(page, "Score")
        play(page, (20, "Nerts!", 10, 1, 12, 0))
        expect(winner(page)).to_have_text("Ann wins")
        tap(page, "Play on")
        play(page, (4, 9, 30, "Nerts!", 12, 0))
        tap(page, "More")
        tap(page, "End now")
        expect(winner(page)).to_have_text("Kit wins")
        mark(page).click()
        expect(page.locator("#mark")).to_contain_text("Keep this page open")
        check_page(page, both_schemes=True)
        own_sheet = page.locator("#own-sheet .sheet").inner_text()

        server.start()
        expect_totals(page, {"Kit": 50, "Ann": 31, "Di": 24, "Bo": -4})
        expect(page.locator("#own-sheet")).to_be_empty()
        expect(mark(page)).to_have_count(0)
        page.locator("#odds").evaluate("odds => odds.remove()")
        assert page.locator(".live .sheet").inner_text() == own_sheet
        tap(page, "Invite")
        expect(page.get_by_label("Link for players", exact=True)).to_be_attached()


def test_unsent_games_are_saved_as_a_file_that_another_phone_brings_in(phone, tmp_path):
    with Server() as server:
        page = visit_once_then_lose(server, phone)
        page.goto("/")
        play_two_games(page)
        mark(page).click()
        expect(page.locator("#mark")).to_contain_text("Safari does after a week")
        with page.expect_download() as download:
            tap(page, "Save unsent games as a file")
        download.value.save_as(tmp_path / "games.json")
        context = page.context
        page.close()

        server.start()
        other = phone("/", base_url=f"http://{HOST}:{server.port}")
        tap(other, "Bring in games that a phone saved")
        other.get_by_label("The file that the phone saved").set_input_files(tmp_path / "games.json")
        tap(other, "Bring in the games")
        expect(other.get_by_text("2 games were brought in.")).to_be_visible()
        page = context.new_page()
        page.goto("/")
        everything_is_sent(page)
        assert_two_games_arrived_once(server)


def test_a_game_that_began_on_the_server_ends_offline_and_its_rematch_lets_the_others_in(phone):
    host = phone()
    start_game(host, "Ann, Bo", "Quick game")
    bo = join(phone(), invite_link(host), "Bo")
    enter_hand(host, 30, "Nerts!", 10, 2)
    ready_to_be_alone(host)
    host.context.set_offline(True)
    play(host, (32, "Nerts!", 10, 2))
    expect(winner(host)).to_have_text("Ann wins")
    tap(host, "Rematch")
    play(host, (10, 2, 21, "Nerts!"))
    host.context.set_offline(False)
    tap(bo, "Go to the rematch")
    expect_totals(bo, {"Bo": 21, "Ann": 6})
    tap_keys(bo, 9, 1)
    save(bo)
    tap(bo, "It's hand 2")
    expect(tile(host, "Bo")).to_contain_text("+7")


def test_a_key_that_is_held_down_through_a_live_update_still_counts(phone):
    host = phone()
    start_game(host, "Ann, Bo, Cy")
    bo = join(phone(), invite_link(host), "Bo")
    host.locator("#pad-keys").get_by_role("button", name="14", exact=True).hover()
    host.mouse.down()
    enter_hand(bo, 17, "Nerts!")
    expect(host.locator(".live")).to_contain_text("Hand 1 is waiting for Ann and Cy")
    host.mouse.up()
    expect(host.locator("#ask")).to_contain_text("Ann: 14 played")
    expect(tile(host, "Bo")).to_contain_text("+17")


def test_the_winner_is_named_without_waiting_for_a_server_that_does_not_answer(phone):
    page = phone()
    start_game(page, "Ann, Bo", "Quick game")
    ready_to_be_alone(page)
    unanswered = []
    page.route(re.compile("/api/|/phone/|/healthz"), lambda route: unanswered.append(route))
    play(page, (30, "Nerts!", 10, 2), (32, "Nerts!", 10, 2))
    assert winner(page).inner_text() == "Ann wins"
    tap(page, "Rematch")
    assert page.get_by_role("heading", name="Hand 1").is_visible()
    assert unanswered
