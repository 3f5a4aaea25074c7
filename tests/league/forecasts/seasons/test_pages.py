from datetime import date, timedelta

import pytest
from django.utils import timezone

from league.access.models import Role
from league.core.limits import Rate
from league.forecasts.seasons import questions
from league.forecasts.seasons.questions import nights_left
from league.ladders.actions.seasons import close_season
from league.ladders.models import Season
from league.ladders.order_of_play import tonight
from tests.league.ladders.club import finish, ids, join, new_club
from tests.league.tables import play, table

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def season(client):
    """Five weekly nights with the same finish, and two still to come."""
    club = new_club()
    for weeks_ago in range(5, 0, -1):
        finish(club, 0, *NAMES, at=timezone.now() - timedelta(weeks=weeks_ago))
    join(client, club, Role.VIEWER)
    starts, ends = (tonight(club) + timedelta(days) for days in (-40, 10))
    return Season.objects.create(club=club, name="Spring", starts=starts, ends=ends)


def forecast(client, season, query=""):
    return client.get(f"/api/v1/clubs/{season.club.slug}/seasons/{season.pk}/forecast?{query}")


def top(client, season, query=""):
    return {e["name"]: e["chances"][0] for e in forecast(client, season, query).json()["entrants"]}


def test_nothing_is_clinched_on_a_guess_at_the_nights_left(client, season):
    assert "2 more nights" in forecast(client, season).json()["notes"][0]
    assert {goal["status"] for goal in top(client, season).values()} == {"open"}
    told = top(client, season, "nights=1")
    assert [told[name]["status"] for name in NAMES] == [
        *["clinched"] * 3,
        *["open"] * 1,
        *["open"] * 1,
        "out",
    ]


def statuses(client, season):
    listed = forecast(client, season, "top=1").json()["entrants"]
    return {each["name"]: each["chances"][-1]["status"] for each in listed}


def test_nothing_is_certain_that_ending_an_unfinished_game_could_change(client, season):
    Season.objects.update(ends=tonight(season.club) - timedelta(days=1), best_nights=1)
    assert statuses(client, season)["Ann"] == "clinched"
    game = table("Gus", "Bo", club=season.club)
    season.club.games.filter(pk=game.pk).update(started_at=timezone.now() - timedelta(days=3))
    game.refresh_from_db()
    play(game, (20, 0))
    told = statuses(client, season)
    assert [told[name] for name in ("Ann", "Bo", "Gus", "Cy")] == ["open", "open", "open", "out"]


def test_a_season_has_no_chances_until_the_one_that_it_builds_on_is_closed(client, season):
    ends = season.starts - timedelta(days=1)
    Season.objects.create(club=season.club, name="Winter", starts=ends, ends=ends)
    Season.objects.filter(pk=season.pk).update(carry_over=50)
    assert "when Winter is closed" in forecast(client, season).json()["problems"][0]["message"]
    Season.objects.filter(name="Winter").update(closed_at=timezone.now())
    assert forecast(client, season).status_code == 200


def test_the_rest_of_the_evening_before_a_seasons_start_can_still_be_played(client, season):
    """Ann carries 30 points over and Di 12, who needs both nights to pass her."""
    close_season(season, "The organiser")
    day = tonight(season.club) + timedelta(days=1)
    after = Season.objects.create(club=season.club, name="May", starts=day, ends=day, carry_over=50)
    assert statuses(client, after)["Di"] == "open"


def test_the_top_places_say_when_they_are_a_divisions(client, season):
    Season.objects.filter(pk=season.pk).update(divisions=2)
    assert "Top 3 in division" in client.get(f"{season.get_absolute_url()}chances/?top=3").text


def test_the_page_answers_for_any_player_and_any_number_of_places(client, season):
    (ed,) = ids(season.club, "Ed")
    text = client.get(f"{season.get_absolute_url()}chances/?top=3&nights=3&who={ed}").text
    assert all(words in text for words in ("Top 3", "What do they need?", "Miss the night"))
    assert "chances/" in client.get(season.get_absolute_url()).text


def test_a_game_being_played_tonight_counts(client, season):
    before = top(client, season, "nights=1")["Ed"]["chance"]
    play(table("Ed", "Di", "Gus", club=season.club), *[(30, -20, 0)] * 3)
    after = top(client, season, "nights=1")
    assert after["Ed"]["chance"] > before + 0.2
    assert "Gus" in after


def test_each_division_has_its_own_goals(client, season):
    Season.objects.update(divisions=2, moves=1)
    for name in NAMES[:3]:
        season.placements.create(player_id=ids(season.club, name)[0], division=1)
    listed = forecast(client, season, "top=1").json()["entrants"]
    goals = {each["name"]: [goal["goal"] for goal in each["chances"]] for each in listed}
    assert (goals["Ann"], goals["Flo"]) == (["staying_up", "win"], ["promotion", "win"])


def test_a_bad_question_is_refused_and_kept(client, season):
    page = client.get(f"{season.get_absolute_url()}chances/?nights=5000&top=x")
    assert page.status_code == 422
    assert 'value="5000"' in page.text
    assert forecast(client, season, "top=0").status_code == 422


def test_endless_new_questions_are_put_off_but_the_usual_one_is_not(client, season, monkeypatch):
    monkeypatch.setattr(questions, "_questions", Rate("one-question", 1, 0))
    answers = [forecast(client, season, query).status_code for query in ("top=2", "top=3", "")]
    assert answers == [200, 202, 200]
    stream = f"{season.get_absolute_url()}chances/?live=1&top="
    assert [client.get(f"{stream}{top}").status_code for top in (2, 3, 4)] == [200, 429, 200]


def test_another_clubs_season_is_not_found(client, season):
    Season.objects.update(club=new_club())
    assert forecast(client, season).status_code == 404


def test_an_empty_or_closed_season_says_why_it_has_no_forecast(client, season):
    Season.objects.update(starts=season.ends)
    assert "after the season" in client.get(f"{season.get_absolute_url()}chances/").text
    Season.objects.update(closed_at=timezone.now())
    assert "closed" in forecast(client, season).json()["problems"][0]["message"]


@pytest.mark.parametrize(
    ("held", "today", "left"),
    [
        ([1, 8], 10, (3, 21)),
        ([1, 8], 8, (3, 22)),
        ([1, 15], 16, (1, 15)),
        ([], 1, (5, 30)),
        ([1], 31, (0, 0)),
    ],
)
def test_nights_left_follow_the_clubs_habit(held, today, left):
    starts, ends, nights = date(2026, 1, 1), date(2026, 1, 30), [date(2026, 1, day) for day in held]
    assert nights_left(starts, ends, nights, date(2026, 1, today)) == left
