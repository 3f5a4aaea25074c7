"""One table, on phones."""

import re

from playwright.sync_api import expect

from tests.browser.phones import (
    check_page,
    enter_hand,
    expect_totals,
    invite_link,
    join,
    save,
    start_game,
    stored_game,
    tap,
    tap_keys,
    tile,
)


def test_three_phones_and_a_watcher_play_a_game_to_its_end(phone):
    ann = phone()
    start_game(ann, "Ann\nBo\nCy", "Quick game")
    assert not ann.evaluate("isSecureContext")
    link = invite_link(ann)
    watcher = phone(invite_link(ann, "Link for watching"))
    bo, cy = join(phone(), link, "Bo"), join(phone(dark=True), link, "Cy")
    assert watcher.locator("#pad").count() == 0

    # Hand 1: everyone enters their own, and Cy's first try is more than a deck.
    enter_hand(bo, 17, "Nerts!")
    expect(bo.get_by_text("Still counting: Ann, Cy.")).to_be_visible()
    expect(watcher.get_by_text("Hand 1 is waiting for Ann and Cy.")).to_be_visible()
    tap_keys(cy, "34+ Higher numbers", 50, 9)
    save(cy)
    refusal = "Cy: 50 played and 9 left is more than a deck of 52."
    expect(cy.locator("#pad-notes")).to_have_text(refusal)
    expect(tile(cy, "Cy")).to_contain_text("50 · 9 left")
    check_page(cy)
    tile(cy, "Cy").click()
    enter_hand(cy, 5, 9)
    expect(tile(ann, "Cy")).to_contain_text("−13")
    enter_hand(ann, 14, 4)
    expect_totals(watcher, {"Bo": 17, "Ann": 6, "Cy": -13})

    # Hand 2: nobody calls. Ann enters all three while Bo is halfway through a different count.
    expect(bo.get_by_role("heading", name="Hand 2")).to_be_visible()
    tap_keys(bo, 12)
    tap_keys(ann, 25, 2, 10, 5, 20, 4)
    expect(ann.get_by_text("Nobody called.")).to_be_visible()
    enter_hand(ann)
    expect_totals(watcher, {"Ann": 27, "Bo": 17, "Cy": -1})
    enter_hand(bo, 5)
    expect(bo.locator(".game-notices").get_by_text("Hand 2 needs a decision.")).to_be_visible()
    tap(cy, "Settle it")
    expect(cy.locator(".differs")).to_have_text(re.compile("10 played, 5 left.*12 played", re.S))
    check_page(cy)
    tap(cy, "Use what was sent")
    expect_totals(watcher, {"Ann": 27, "Bo": 19, "Cy": -1})
    expect(bo.get_by_text("needs a decision")).to_have_count(0)

    # Ann's 14 in hand 1 was really 16.
    tap(ann, "Sheet")
    tap(ann, "Hand 1")
    tap(ann, re.compile("^Ann"))
    enter_hand(ann, 16, 4)
    expect_totals(watcher, {"Ann": 29, "Bo": 19, "Cy": -1})

    enter_hand(ann, 24, "Nerts!", 9, 2, 6, 7)
    for page in (ann, bo, cy, watcher):
        expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
        expect_totals(page, {"Ann": 53, "Bo": 24, "Cy": -9})
    expect(watcher.get_by_role("button", name="Rematch")).to_be_hidden()

    tap(ann, "Rematch")
    tap(bo, "Go to the rematch")
    expect(bo.locator("#ask")).to_contain_text("Bo")


def test_a_hand_of_four_takes_nine_taps_and_no_keyboard(phone):
    page = phone()
    start_game(page, "Ann, Bo, Cy, Di")
    page.evaluate("""() => {
        window.seen = { pointerdown: 0, keydown: 0, scroll: 0 };
        for (const type in seen) addEventListener(type, () => seen[type]++, true);
    }""")
    for _ in range(2):
        enter_hand(page, 14, 4, 17, "Nerts!", 5, 9, 20, 4)
    expect_totals(page, {"Bo": 34, "Di": 24, "Ann": 12, "Cy": -26})
    assert page.evaluate("seen") == {"pointerdown": 2 * 9, "keydown": 0, "scroll": 0}


def test_points_have_a_sign_key_and_mix_with_counts_kings_and_sitting_out(phone):
    page = phone()
    start_game(page, "Ann, Bo, Cy, Di", "Racing Demon")
    tap_keys(page, "kings: 0", 30, 2, "By points", "− Minus", "−6", "Nerts!", 12, "Sat out")
    expect(tile(page, "Bo")).to_contain_text("−6")
    enter_hand(page)
    expect_totals(page, {"Ann": 33, "Cy": 22, "Bo": -6, "Di": 0})


def test_save_tapped_twice_makes_one_hand(phone):
    page = phone()
    start_game(page, "Ann, Bo")
    tap_keys(page, 14, 4, 17, "Nerts!")
    page.locator("#pad .save").dblclick()
    expect_totals(page, {"Bo": 17, "Ann": 6})
    assert [hand["number"] for hand in stored_game(page)["hands"]] == [1]


def test_a_draft_survives_a_reload_and_a_turn_of_the_phone(phone):
    page = phone()
    start_game(page, "Ann, Bo")
    tap_keys(page, 14, 4, 17)
    page.reload()
    page.set_viewport_size({"width": 740, "height": 360})
    expect(page.locator("#ask")).to_contain_text("Bo: 17 played")
    enter_hand(page, "Nerts!")
    expect_totals(page, {"Bo": 17, "Ann": 6})


def test_a_slip_of_the_thumb_is_taken_back(phone):
    page = phone()
    start_game(page, "Ann, Bo")
    enter_hand(page, 15, "Back", 14, 5, "Back", 14, 4, 17, "Nerts!")
    expect_totals(page, {"Bo": 17, "Ann": 6})


def test_a_keyboard_enters_a_hand(phone):
    page = phone(width=1280, height=800)
    start_game(page, "Ann, Bo, Cy")
    page.keyboard.type("14\n4\n17n-6\n\n")
    expect_totals(page, {"Bo": 17, "Ann": 6, "Cy": -6})
    check_page(page)


def test_a_crowded_pad_shows_initials_where_the_names_leave_room(phone):
    page = phone()
    start_game(page, "Ann, Bo, Cy, Di, Ed, Flo")
    expect(page.locator(".tile .avatar:visible")).to_have_count(6)
    start_game(page, "Ann, Bo, Cy, Di, Ed, Maximilianopoulos")
    expect(page.locator(".tile .avatar:visible")).to_have_count(0)


def test_sixteen_sides_are_entered_with_the_keys_always_in_reach(phone):
    page = phone()
    start_game(page, "\n".join(f"Player {n}" for n in range(1, 17)))
    tap_keys(page, "By points", *range(15))
    expect(tile(page, "Player 16")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#pad .save")).to_be_in_viewport(ratio=1)
    enter_hand(page, 15)
    tap(page, "Sheet")
    expect(page.get_by_role("heading", name="Player 16 leads")).to_be_visible()
    check_page(page)


def test_quick_taps_do_not_zoom_and_targets_fit_a_thumb(phone):
    page = phone("/")
    sizes = "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))"
    assert min(page.locator("textarea, select").evaluate_all(sizes)) >= 16
    start_game(page, "Ann, Bo")
    for width in (360, 320):
        page.set_viewport_size({"width": width, "height": 740})
        buttons = page.locator("#pad button:visible, header a").evaluate_all("""all => all.map(
            each => [each.offsetWidth, each.offsetHeight, getComputedStyle(each).touchAction])""")
        assert min(min(across, down) for across, down, _ in buttons) >= 44
        assert {action for _, _, action in buttons} == {"manipulation"}


def test_a_game_is_played_with_no_scripts(phone):
    page = phone("/", java_script_enabled=False)
    page.get_by_label("Who's playing?").fill("Ann, Bo")
    tap(page, "Start the game")
    tap(page, "Enter a hand")
    for name, played, left in [("Ann", "14", "4"), ("Bo", "17", "0")]:
        page.get_by_role("group", name=name).get_by_label("Played").fill(played)
        page.get_by_role("group", name=name).get_by_label("Left").fill(left)
    tap(page, "Save hand 1")
    expect_totals(page, {"Bo": 17, "Ann": 6})


def test_long_names_leave_no_side_out_of_sight(phone):
    page = phone(height=620)
    pairs = [f"Grandma Wilhelmina {n} & Great Uncle Bartholomew {n}" for n in "ABC"]
    start_game(page, "\n".join(pairs))
    for side in page.locator(".tile").all():
        expect(side).to_be_in_viewport(ratio=0.95)


def test_the_pad_and_the_sheet_give_a_side_one_colour_even_where_two_would_share(phone):
    page = phone()
    start_game(page, "Ann & Bo & Cy\nDi & Ed & Flo\nGus & Hal\nIvy")
    by_name = """(sides) => Object.fromEntries(sides.map((side) =>
        [side.querySelector("bdi").textContent, side.className.match(/side-\\d/)[0]]))"""
    on_pad = page.locator(".tile").evaluate_all(by_name)
    assert len(set(on_pad.values())) == 4
    assert page.locator(".live .standings li").evaluate_all(by_name) == on_pad
