import json

import pytest

from league.cli import main

HEADER = "game,date,hand,player,points\n"


def rows(game, day, **points):
    return "".join(
        f"{game},{day},{hand},{name.replace('_', ' & ')},{scored}\n"
        for name, scores in points.items()
        for hand, scored in enumerate(scores, 1)
    )


@pytest.fixture
def ratings(tmp_path, capsys):
    def run(*games, flags=("--predictions", "--json")):
        path = tmp_path / "sheet.csv"
        path.write_text(HEADER + "".join(games))
        assert main(["ratings", str(path), *flags]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in flags else out

    return run


FIRST = rows(1, "2026-03-06", Ann=[20, 14, 9], Bo=[3, -8, 11], Cy=[7, 2, 5])


def test_players_are_listed_best_first_with_their_hands(ratings):
    listed = ratings(FIRST)["ratings"]
    assert [(line["name"], line["hands"]) for line in listed] == [("Ann", 3), ("Cy", 3), ("Bo", 3)]
    assert listed[0]["rating"] > 1000 > listed[2]["rating"]
    assert listed[0]["uncertainty"] > 0


def test_a_prediction_knows_earlier_games_and_nothing_of_its_own(ratings):
    won = ratings(FIRST, rows(2, "2026-03-13", Ann=[30], Bo=[1]))["predictions"]
    lost = ratings(FIRST, rows(2, "2026-03-13", Ann=[1, 2, -9], Bo=[30, 25, 40]))["predictions"]
    assert won == lost
    assert won[0]["ahead"]["Cy"] == {"Ann": 0.5, "Bo": 0.5}
    ahead = won[1]["ahead"]
    assert ahead["Ann"]["Bo"] == pytest.approx(1 - ahead["Bo"]["Ann"])
    assert ahead["Ann"]["Bo"] > 0.6


def test_pairs_are_predicted_as_sides_and_rated_both_ways(ratings):
    result = ratings(FIRST, rows(2, "2026-03-13", Ann_Cy=[12], Bo_Di=[4]))
    assert result["predictions"][1]["ahead"]["Ann & Cy"]["Bo & Di"] > 0.5
    assert [line["name"] for line in result["pairs"]] == ["Ann & Cy", "Bo & Di"]
    assert len(result["ratings"]) == 4


def test_people_get_a_table_in_which_names_stay_text(ratings):
    out = ratings(rows(1, "2026-03-06", **{"[red]Al": [9], "Bo": [1]}), flags=["--predictions"])
    assert "[red]Al ahead of Bo 50%" in out or "Bo ahead of [red]Al 50%" in out
    assert out.count("provisional") == 2


def test_ratings_follow_the_dates_when_the_newest_game_is_on_top(ratings):
    second = rows(2, "2026-09-13", Ann=[1, 2], Bo=[30, 25])
    assert ratings(second, FIRST)["ratings"] == ratings(FIRST, second)["ratings"]


def test_a_game_that_an_export_marks_as_not_rated_moves_nobody(tmp_path, capsys):
    path = tmp_path / "export.csv"
    path.write_text(
        "game,hand,player,points,adjustment,reason\n"
        "1,1,Ann,20,,\n1,1,Bo,3,,\n"
        "2,1,Ann,-9,,\n2,1,Bo,30,,\n2,1,Ann,,0,[not rated]\n"
    )
    assert main(["ratings", str(path), "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["ratings"]
    assert [(line["name"], line["hands"]) for line in listed] == [("Ann", 1), ("Bo", 1)]
