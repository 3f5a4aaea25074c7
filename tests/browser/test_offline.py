"""Bad wifi loses nothing."""

import json
import random
import re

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
    stored_game,
    tap,
    tap_keys,
    tile,
)
from tests.browser.test_cabin import (
    assert_two_games_arrived_once,
    everything_is_sent,
    play_two_games,
)
from tests.server import Server

COPIES_KEPT = """(count) =>
    Object.keys(localStorage).filter((key) => key.startsWith("nertz.game.")).length === count"""


def scores(page):
    return [[entry["score"] for entry in hand["entries"]] for hand in stored_game(page)["hands"]]


def test_three_hands_scored_offline_survive_a_closed_tab_and_arrive_once(phone):
    page = phone()
    start_game(page, "Ann, Bo")
    context, address = page.context, page.url
    ready_to_be_alone(page)
    context.set_offline(True)
    expect(mark(page)).to_have_accessible_name("No connection")
    for hand in [(14, 4, 17, "Nerts!"), (19, "Nerts!", 10, 5), (12, 3, 9, 2)]:
        tap_keys(page, *hand)
        save(page)
    expect(mark(page)).to_have_accessible_name("3 hands on this phone, not sent")
    expect(tile(page, "Ann").locator(".total")).to_have_text("31")
    expect(page.locator(".notice:visible")).to_have_count(0)
    check_page(page)

    # The same refusals apply, an earlier hand can be corrected, and no tap leaves the page.
    tap_keys(page, "34+ Higher numbers", 50, 9)
    save(page)
    expect(page.locator("#pad-notes")).to_contain_text("more than a deck of 52")
    tap(page, "Earlier hand")
    tile(page, "Bo").click()
    tap_keys(page, 10, 2)
    save(page)
    tap(page, "Invite")
    expect(page.get_by_text("That needs a connection.")).to_be_visible()

    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    expect_totals(page, {"Ann": 31, "Bo": 23})
    expect(mark(page)).to_have_count(0)
    assert scores(page) == [[6, 17], [19, 0], [6, 6]]


def test_four_phones_that_lose_requests_and_replies_end_on_the_same_sheet(phone, server):
    dropped = []

    def losses(seed):
        """Each phone has its own luck, so that timing cannot hand one of them all the losses."""
        lot = random.Random(seed)
        while True:
            yield from lot.sample(["request", "reply", "nothing", "nothing"], 4)

    def bad_wifi(route):
        fate = next(luck[route.request.frame.page])
        dropped.append(fate)
        if fate == "nothing":
            route.continue_()
            return
        if fate == "reply":
            # This request is not made by the browser, so it knows nothing of the made-up name.
            request = route.request
            cookies = request.frame.page.context.cookies()
            headers = request.headers | {
                "cookie": "; ".join(f"{cookie['name']}={cookie['value']}" for cookie in cookies),
                "origin": server.url,
            }
            reply = route.fetch(url=request.url.replace(HOST, "127.0.0.1"), headers=headers)
            assert reply.status == 200
        route.abort()

    host, names = phone(), ["Ann", "Bo", "Cy", "Di"]
    start_game(host, ", ".join(names))
    link = invite_link(host)
    pages = [join(phone(), link, name) for name in names]
    luck = {page: losses(seed) for seed, page in enumerate(pages)}
    for page in pages:
        page.route("**/hands/*", bad_wifi)
    for hand in range(1, 5):
        for seat, page in enumerate(pages):
            # Still waiting for someone's last entry: go on regardless, as a table would.
            page.evaluate(f"location.hash = 'hand-{hand}-{seat + 1}'")
            expect(page.get_by_role("heading", name=f"Hand {hand}")).to_be_visible()
            tap_keys(page, 10 + hand + seat, 3)
            save(page)
    for page in [*pages, host]:
        expect(page.locator("#tray")).to_be_empty()
    for page in [*pages, host]:
        expect_totals(page, {"Di": 38, "Cy": 34, "Bo": 30, "Ann": 26})
    assert scores(host) == [[4 + hand + seat for seat in range(4)] for hand in range(1, 5)]
    assert stored_game(host)["held"] == []
    assert min(dropped.count("request"), dropped.count("reply")) >= 3


def test_an_offline_entry_that_conflicts_is_held_and_does_not_block_the_next(phone):
    host = phone()
    start_game(host, "Ann, Bo")
    other = join(phone(), invite_link(host), "I'm scoring for everyone")
    other.context.set_offline(True)
    for hand in [(9, 1, 9, 1), (5, 1, 5, 1)]:
        tap_keys(other, *hand)
        save(other)
    enter_hand(host, 14, 4, 9, 1)
    other.context.set_offline(False)
    expect(other.locator(".game-notices").get_by_text("Hand 1 needs a decision.")).to_be_visible()
    expect_totals(host, {"Bo": 10, "Ann": 9})


def test_an_entry_whose_link_was_revoked_is_set_aside_and_sent_with_the_new_link(phone):
    host = phone()
    start_game(host, "Ann, Bo")
    bo = join(phone(), invite_link(host), "Bo")
    bo.context.set_offline(True)
    tap_keys(bo, 17, "Nerts!")
    save(bo)
    tap(host, "Invite")
    tap(host, "Replace this link")
    expect(host.get_by_text("The old link no longer works.")).to_be_visible()
    bo.context.set_offline(False)
    expect(bo.get_by_text("This page is private")).to_be_visible()
    expect(bo.locator(".aside")).to_contain_text("Bo 17 played, Nerts!")
    check_page(bo)
    join(bo, invite_link(host), "Bo")
    tap(bo, "Send again")
    expect(tile(host, "Bo")).to_contain_text("+17")


def test_an_entry_queued_by_the_first_release_still_sends(phone):
    page = phone()
    start_game(page, "Ann, Bo")
    # Written out, not made by today's scripts: this is what phones may still hold.
    queued = {
        "key": "0123456789abcdef01234567",
        "order": 1,
        "game": page.locator("#pad").get_attribute("data-game"),
        "hand": 1,
        "body": {
            "entries": [
                {"side": 1, "foundation": 14, "left": 4, "based_on": None},
                {"side": 2, "points": 17, "called": True, "based_on": None},
            ],
            "seen": 2,
        },
        "summary": "Ann 14 played, 4 left; Bo 17 points, Nerts!",
        "state": "unsent",
        "at": 1798000000000,
    }
    store = "([key, item]) => localStorage.setItem(key, item)"
    page.evaluate(store, [f"nertz.out.{queued['key']}", json.dumps(queued)])
    page.reload()
    expect_totals(page, {"Bo": 17, "Ann": 6})


def test_a_phone_offers_again_what_a_restored_server_lacks(phone, tmp_path):
    with Server() as server:
        page = phone(base_url=f"http://{HOST}:{server.port}")
        start_game(page, "Ann, Bo")
        enter_hand(page, 14, 4, 17, "Nerts!")
        assert server.nertz("backup", tmp_path / "backup").returncode == 0
        enter_hand(page, 19, "Nerts!", 10, 5)
        server.stop()
        expect(mark(page)).to_be_visible()
        restored = server.nertz("restore", tmp_path / "backup", "--replace")
        assert restored.returncode == 0, restored.stderr
        server.start()
        expect(page.get_by_text("The server has lost hand 2")).to_be_visible()
        tap(page, "Send again")
        expect_totals(page, {"Ann": 25, "Bo": 17})


def test_a_phone_offers_again_a_whole_game_that_began_on_it_after_the_backup(phone, tmp_path):
    with Server() as server:
        page = phone("/", base_url=f"http://{HOST}:{server.port}")
        ready_to_be_alone(page)
        assert server.nertz("backup", tmp_path / "backup").returncode == 0
        page.context.set_offline(True)
        play_two_games(page)
        page.context.set_offline(False)
        everything_is_sent(page)
        page.goto("/")
        page.wait_for_function(COPIES_KEPT, arg=2)
        server.stop()
        assert server.nertz("restore", tmp_path / "backup", "--replace").returncode == 0
        server.start()
        page.goto("/")
        expect(page.get_by_text("The server has lost hands 1, 2")).to_be_visible()
        tap(page, "Send again")
        everything_is_sent(page)
        assert_two_games_arrived_once(server)


def test_what_waits_on_a_phone_survives_changes_of_a_pile_a_rule_and_a_name(phone):
    host = phone()
    start_game(host, "Ann, Jhon")
    scorer = join(phone(), invite_link(host), "Ann")
    ready_to_be_alone(scorer)
    scorer.context.set_offline(True)
    tap_keys(scorer, 17, "Nerts!")
    tile(scorer, "Jhon").click()
    tap_keys(scorer, 4, 12)
    save(scorer)
    tap(scorer, "More")
    tap(scorer, re.compile("^House rules"))
    scorer.get_by_label("Bonus for calling", exact=True).fill("10")
    tap(scorer, "Save the rules")
    tap(scorer, "More")
    tap(scorer, re.compile("^End now"))
    tap(scorer, "Rematch")

    game = host.evaluate("location.pathname")
    for path, label, value, button in [
        ("players/2/", "Cards in the pile", "7", "Save"),
        ("rules/", "Points to win", "50", "Save the rules"),
        ("players/2/rename/", "What Jhon is called", "John", "Save"),
    ]:
        host.goto(game + path)
        host.get_by_label(label, exact=True).fill(value)
        tap(host, button)
    host.goto(game)
    scorer.context.set_offline(False)
    expect_totals(host, {"Ann": 27, "John": -20})
    assert stored_game(host)["rules"]["target"] == 50
    expect(tile(scorer, "John")).to_be_visible()


def test_on_a_secure_address_a_game_opens_with_the_server_gone(phone):
    with Server() as server:
        # Browsers treat loopback as they treat HTTPS.
        page = phone(base_url=server.url)
        page.add_init_script("navigator.wakeLock.request = async () => (window.keptAwake = true)")
        start_game(page, "Ann, Bo")
        enter_hand(page, 14, 4, 17, "Nerts!")
        assert page.evaluate("keptAwake")
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert manifest["errors"] == []
        for icon in json.loads(manifest["data"])["icons"]:
            assert page.request.get(f"/static/league/{icon['src']}").ok
        ready_to_be_alone(page)
        server.stop()
        page.reload()
        expect(tile(page, "Bo").locator(".total")).to_have_text("17")
        tap_keys(page, 19, "Nerts!", 10, 5)
        save(page)
        expect(mark(page)).to_have_accessible_name("1 hand on this phone, not sent")
        server.start()
        expect_totals(page, {"Ann": 25, "Bo": 17})
