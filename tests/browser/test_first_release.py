"""A phone scores on release 1.0.0 itself, and the server is upgraded before it can send."""

import io
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.phones import (
    HOST,
    enter_hand,
    expect_totals,
    ready_to_be_alone,
    save,
    start_game,
    stored_game,
    tap,
    tap_keys,
    tile,
    wait_for_the_worker,
)
from tests.migrated import ROOT
from tests.server import Server

RELEASE = "b0eddf9"
# `manage.py` would set up that release's own packages. This imports the code of the current folder.
NERTZ = (sys.executable, "-c", "from league.cli import main; main()")


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    command = ["git", "archive", "--format=zip", RELEASE, "league", "nertz_rules", "templates"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this checkout lacks the history back to release 1.0.0")
    folder = tmp_path_factory.mktemp("1.0.0")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    return folder


def score_until_the_server_stops(server, page):
    """Hand 1 is sent. Hands 2 and 3, and a correction to hand 3, wait on the phone."""
    # That release's worker passes over a page that is loading as it starts, so it starts first.
    page.goto("/")
    wait_for_the_worker(page)
    start_game(page, "Ann, Bo")
    enter_hand(page, 14, 4, 17, "Nerts!")
    expect_totals(page, {"Bo": 17, "Ann": 6})
    server.stop()
    for hand in [(19, "Nerts!", 10, 5), (12, 3, 9, 2)]:
        tap_keys(page, *hand)
        save(page)
    tap(page, "Earlier hand")
    tile(page, "Bo").click()
    tap_keys(page, 10, 2)
    save(page)
    # Today's pages have no such banner.
    expect(page.locator("#tray")).to_contain_text("2 hands on this phone, not sent")


def upgrade(server):
    server.cwd = ROOT
    server.start()


def assert_all_arrived_once(page):
    expect_totals(page, {"Ann": 31, "Bo": 23})
    game = stored_game(page)
    scores = [[entry["score"] for entry in hand["entries"]] for hand in game["hands"]]
    assert (scores, game["held"]) == ([[6, 17], [19, 0], [6, 6]], [])


def test_a_tab_that_stayed_open_sends_its_hands_and_goes_on_with_todays_pad(phone, first_release):
    with Server(command=NERTZ, cwd=first_release) as server:
        page = phone(base_url=f"http://{HOST}:{server.port}")
        score_until_the_server_stops(server, page)
        upgrade(server)
        ready_to_be_alone(page)
        assert_all_arrived_once(page)
        enter_hand(page, 10, 0, 10, 1)
        expect_totals(page, {"Ann": 41, "Bo": 31})


def test_a_closed_tabs_hands_are_sent_and_todays_worker_takes_over(phone, first_release):
    with Server(command=NERTZ, cwd=first_release) as server:
        page = phone(base_url=server.url)
        score_until_the_server_stops(server, page)
        context, address = page.context, page.url
        assert page.evaluate("caches.keys()") == ["nertz"]
        page.close()
        upgrade(server)
        page = context.new_page()
        page.goto(address)
        assert_all_arrived_once(page)
        ready_to_be_alone(page)
        for _ in range(300):
            if "nertz" not in page.evaluate("caches.keys()"):
                break
            page.wait_for_timeout(100)
        server.stop()
        page.goto("/")
        expect(page.get_by_text("come back with the connection")).to_be_visible()
        expect(page.locator(".list li")).to_contain_text(["Ann 31, Bo 23"])
