"""Driving the app as a person does."""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

HOST = "scores.test"
# The headless shell is the same engine, and opens a new phone in less time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_FLAGS = [
    f"--host-resolver-rules=MAP *{HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
]

expect.set_options(timeout=20_000)


@contextmanager
def chromium(*flags):
    """The system's Chromium (or the one that CHROMIUM names), or None where there is none."""
    with sync_playwright() as playwright:
        found = [os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES)]
        found.append(playwright.chromium.executable_path)
        path = next((path for path in found if path and Path(path).exists()), None)
        yield path and playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])


class Phones:
    def __init__(self, browser, site):
        self.browser, self.site, self.contexts, self.errors = browser, site, [], []

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for context in self.contexts:
            context.close()
        assert failure or not self.errors, self.errors

    def new(self, url=None, *, width=360, height=740, dark=False, **options):
        small = width < 700
        defaults = {"has_touch": small, "is_mobile": small, "base_url": self.site}
        defaults["locale"] = "en-GB"
        context = self.browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
            **defaults | options,
        )
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        context.on("console", self._note_blocked)
        context.on("response", lambda r: r.status == 500 and self.errors.append(f"500: {r.url}"))
        context.on("dialog", lambda dialog: dialog.accept())
        self.contexts.append(context)
        page = context.new_page()
        if url:
            page.goto(url)
        return page

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


def tap(page, name, within="body"):
    """Tap the button, link or fold-out with exactly this name."""
    scope = page.locator(within)
    exact = isinstance(name, str)
    target = scope.get_by_role("button", name=name, exact=exact)
    target = target.or_(scope.get_by_role("link", name=name, exact=exact))
    target.or_(scope.locator("summary").filter(has_text=name)).first.click()
    # A page that keeps score asks whether the server is there before it leaves.
    expect(page.locator(":is(a, button)[aria-busy], [data-standing-in]")).to_have_count(0)


def start_game(page, names, preset=None):
    page.goto("/")
    page.get_by_label("Who's playing?").fill(names)
    if preset:
        page.get_by_label("Rules", exact=True).select_option(label=preset)
    tap(page, "Start the game")
    expect(page.locator(".tile").first).to_be_visible()


def tap_keys(page, *keys):
    """Tap these keys of the score screen, such as 14, 4, 17, "Nerts!"."""
    for key in keys:
        page.locator("#pad-keys").get_by_role("button", name=str(key), exact=True).click()


def save(page):
    page.locator("#pad .save").click()


def enter_hand(page, *keys):
    """Tap the keys, save, and wait until the server has answered."""
    tap_keys(page, *keys)
    with page.expect_response(re.compile("/api/v1/games/.*/hands/|/phone/changes/")):
        save(page)


def tile(page, name):
    return page.locator(".tile").filter(has=page.get_by_text(name, exact=True))


def shown_link(page, label):
    return page.get_by_label(label, exact=True).input_value()


def _axe(page, **options):
    """Only the faults come back, as carrying the whole report takes longer than the check."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    run = """(options) => axe.run({ resultTypes: ["violations"], ...options }).then((report) =>
        report.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))"""
    return page.evaluate(run, options)


def check_page(page, *, both_schemes=False):
    """Nothing for axe to find, and nothing that scrolls sideways at 320 px."""
    assert _axe(page) == [], page.url
    if both_schemes:
        page.emulate_media(color_scheme="dark")
        assert _axe(page, runOnly=["color-contrast", "link-in-text-block"]) == [], page.url
        page.emulate_media(color_scheme="light")
    check_width(page)


def check_width(page):
    size = page.viewport_size
    page.set_viewport_size({"width": 320, "height": size["height"]})
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= 320, f"{page.url} is {width} px wide"


def invite_link(page, label="Link for players"):
    """Read a link off the Invite page, and go back to scoring."""
    tap(page, "Invite")
    link = shown_link(page, label)
    tap(page, "Score")
    return link


def join(page, link, name):
    page.goto(link)
    tap(page, re.compile(f"^{re.escape(name)}"))
    expect(page.locator(".tile").first).to_be_visible()
    return page


def expect_totals(page, totals, *, alone=False):
    """The standings, in order, as {name: total}: the server's, or those that the phone drew."""
    lines = page.locator("#own-sheet .standings" if alone else ".standings:not(#own-sheet *)")
    expect(lines.locator(".name")).to_have_text(list(totals))
    shown = [str(total).replace("-", "−") for total in totals.values()]
    expect(lines.locator(".total")).to_have_text(shown)


def ready_to_be_alone(page):
    """Wait until the phone has all that it needs to go on with no connection."""
    expect(page.locator("html")).to_have_attribute("data-alone", "ready")
    wait_for_the_worker(page)


def wait_for_the_worker(page):
    """Over plain HTTP there is none."""
    if page.evaluate("isSecureContext"):
        page.wait_for_function("() => navigator.serviceWorker.controller")


def mark(page):
    """The mark in the top bar that says the phone is on its own."""
    return page.locator("#mark summary")


def stored_game(page):
    """The game on this page, as the API gives it."""
    return page.evaluate("fetch(`/api/v1/games/${pad.dataset.game}`).then(r => r.json())")
