"""A pair splits, plays apart, forms again, and has a hand from before the split corrected."""

from playwright.sync_api import expect

from tests.browser.phones import (
    check_page,
    enter_hand,
    expect_totals,
    save,
    start_game,
    tap,
    tap_keys,
)


def change(page, name):
    tap(page, "More")
    page.get_by_role("link", name="Players").click()
    tap(page, f"Change {name}")


def test_a_correction_reaches_both_of_a_pair_that_split_and_formed_again(phone):
    page = phone()
    start_game(page, "Gran & Kit\nBo")
    enter_hand(page, 15, "Nerts!", 12, 2)
    enter_hand(page, 10, 2, 14, "Nerts!")

    change(page, "Gran & Kit")
    check_page(page, both_schemes=True)
    tap(page, "Each of them")
    check_page(page, both_schemes=True)
    tap(page, "Back to the game")
    enter_hand(page, 9, "Nerts!", 11, 4, 4, 5)
    tap(page, "Sheet")
    expect_totals(page, {"Gran": 30, "Bo": 25, "Kit": 15})
    check_page(page, both_schemes=True)

    change(page, "Gran")
    check_page(page, both_schemes=True)
    tap(page, "Gran & Kit")
    check_page(page, both_schemes=True)
    tap(page, "Back to the game")
    enter_hand(page, 20, "Nerts!", 9, 3)
    tap(page, "Sheet")
    expect_totals(page, {"Gran & Kit": 50, "Bo": 28, "Kit": 15})

    tap(page, "Hand 1")
    page.get_by_role("link", name="Gran & Kit").click()
    tap_keys(page, 25, "Nerts!")
    save(page)
    tap(page, "Sheet")
    expect_totals(page, {"Gran & Kit": 60, "Bo": 28, "Kit": 25})
    expect(page.locator(".standings li").last).to_contain_text("8.3 a hand")
    check_page(page, both_schemes=True)

    tap(page, "More")
    tap(page, "End now")
    expect(page.locator(".highlights div", has_text="Best hand")).to_contain_text(
        "+25 Gran & Kit, hand 1"
    )
