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
