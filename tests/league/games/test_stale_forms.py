"""A page that was left open does what it showed, and takes back nobody else's change."""

import pytest

from league.games.models import Game
from nertz_rules import STANDARD
from tests.machines.visitors import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def phone():
    return Visitor("Gran")


@pytest.fixture
def game(phone):
    return phone.open("/").press("Start the game", names="Jhon\nBo").path


def play(phone, game, one, other):
    return phone.open(f"{game}hands/next/").press("Save", points_1=one, points_2=other)


def standings(phone, game):
    sheet = phone.open(game)
    return dict(zip(sheet.texts(".standings .name"), sheet.texts(".standings .total"), strict=True))


def test_a_latecomer_starts_on_the_total_that_was_offered_though_a_hand_has_come_in(phone, game):
    play(phone, game, 20, 12)
    add = phone.open(f"{game}players/").button("Add to the table")
    play(phone, game, 5, 5)
    assert not add.press(names="Cy", start=12).errors
    assert standings(phone, game) == {"Jhon": "25", "Bo": "17", "Cy": "12"}


def test_a_hand_keeps_the_score_of_someone_who_left_while_it_was_typed(phone, game):
    play(phone, game, 20, 12)
    phone.open(f"{game}players/").press("Add to the table", names="Cy", start=0)
    save = phone.open(f"{game}hands/next/").button("Save")
    phone.open(f"{game}players/").press("Leave Bo")
    assert not save.press(points_1=1, points_2=2, points_3=3).errors
    assert standings(phone, game) == {"Jhon": "21", "Bo": "14", "Cy": "3"}


def test_a_hand_with_a_score_for_a_side_that_is_no_more_is_shown_again(phone, game):
    play(phone, game, 20, 12)
    phone.open(f"{game}players/").press("Add to the table", names="Cy", start=0)
    save = phone.open(f"{game}hands/next/").button("Save")
    phone.open(f"{game}players/2/").press("Save", names="Bo & Cy")
    again = save.press(points_1=1, points_2=2, points_3=3)
    assert again.errors
    assert again.button("Save").fields["points_3"] == ["3"]
    assert not again.press("Save", points_3="").errors


@pytest.mark.parametrize("name", ["John", "JHON"])
def test_changing_a_pile_does_not_bring_back_a_name_that_was_corrected_since(phone, game, name):
    play(phone, game, 20, 12)
    save = phone.open(f"{game}players/1/").button("Save")
    rename = phone.open(f"{game}players/1/rename/").button("Save")
    rename.press({field: name for field in rename.fields if field.startswith("name-")})
    assert f"{name} pile 7" in save.press(pile=7).text
    assert standings(phone, game) == {name: "20", "Bo": "12"}


def test_changing_one_rule_does_not_bring_back_another_that_was_changed_since(phone, game):
    save = phone.open(f"{game}rules/").button("Save the rules")
    phone.open(f"{game}rules/").press("Save the rules", target=50, pass_decks=True)
    assert not save.press(caller_bonus=10).errors
    changes = {"target": 50, "pass_decks": True, "caller_bonus": 10}
    assert Game.objects.get().rules == STANDARD.changed(changes)


@pytest.fixture
def parted(phone):
    """Gran and Kit scored 20 together, and then 5 and 9 apart, on sides 1 and 3."""
    game = phone.open("/").press("Start the game", names="Gran & Kit\nBo").path
    play(phone, game, 20, 12)
    phone.open(f"{game}players/1/").press("Each of them")
    phone.open(f"{game}hands/next/").press("Save", points_1=5, points_2=1, points_3=9)
    return game


def test_partners_play_together_again_on_the_chosen_total_under_a_corrected_name(phone, parted):
    again = phone.open(f"{parted}players/3/").button("Gran & Kit")
    phone.open(f"{parted}players/1/").press("Save", names="GRAN")
    assert not again.press().errors
    assert standings(phone, parted) == {"GRAN & Kit": "29", "GRAN": "25", "Bo": "13"}


def test_playing_together_again_does_not_take_a_partner_from_a_newer_pair(phone, parted):
    again = phone.open(f"{parted}players/1/").button("Gran & Kit")
    phone.open(f"{parted}players/2/").press("Save", names="Bo & Kit")
    assert again.press().errors
    assert standings(phone, parted) == {"Kit": "29", "Gran": "25", "Bo & Kit": "13"}
    assert "Play together again" not in phone.open(f"{parted}players/1/").text
