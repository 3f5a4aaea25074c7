from datetime import UTC, date, datetime

import pytest

from league.access.models import Role
from league.core.refusal import RefusalError
from league.games.actions.rulings import end_now, set_locked
from league.ladders.actions.seasons import close_season, place_players, reopen_season, save_season
from league.ladders.models import Season
from league.ladders.queries import season_table
from league.ladders.queries.season_corrections import correction_of
from nertz_rules.game import Hold
from tests.league.ladders.club import finish, ids, join, merge, new_club
from tests.league.tables import correct, play, table

WINTER = {"name": "Winter", "starts": date(2025, 1, 1), "ends": date(2025, 1, 31)}
SPRING = {"name": "Spring", "starts": date(2025, 2, 1), "ends": date(2025, 4, 30)}


@pytest.fixture
def club(db):
    return new_club()


def season(club, dates=WINTER, **rules):
    return save_season(Season(club=club, **dates | rules))


def points(season, **options):
    season.refresh_from_db()
    return {row.name: row.points for row in season_table(season, **options)}


def test_a_season_counts_the_best_nights_between_its_dates(club):
    for week, order in enumerate([("Ann", "Bo", "Cy"), ("Bo", "Cy", "Ann"), ("Bo", "Ann", "Cy")]):
        finish(club, week, *order)
    finish(club, 6, "Cy", "Ann")
    rows = season_table(season(club, best_nights=2))
    assert [(r.name, r.points, r.moved) for r in rows] == [
        ("Bo", 24, 0),
        ("Ann", 18, 0),
        ("Cy", 6, 0),
    ]


def test_a_night_past_midnight_is_one_night_in_the_clubs_zone(db):
    club = new_club(time_zone="America/Denver")
    finish(club, 0, "Ann", "Bo", at=datetime(2025, 2, 1, 5, tzinfo=UTC))
    finish(club, 0, "Bo", "Ann", at=datetime(2025, 2, 1, 8, tzinfo=UTC))
    assert [row.nights for row in season_table(season(club))] == [(6,), (6,)]


def test_partners_earn_points_together_and_each(club):
    finish(club, 0, "Ann_Bo", "Cy", "Di_Ed")
    winter = season(club)
    assert points(winter, pairs=True) == {"Ann & Bo": 12, "Di & Ed": 0}
    assert points(winter) == {"Ann": 12, "Bo": 12, "Cy": 6, "Di": 0, "Ed": 0}


def test_guests_and_those_short_of_nights_cannot_enter_a_playoff(club):
    finish(club, 0, "Ann", "Bo", "Gus")
    finish(club, 1, "Ann", "Gus")
    club.players.filter(name="Gus").update(guest=True)
    assert [r.name for r in season_table(season(club, nights_to_qualify=2)) if r.eligible] == [
        "Ann"
    ]


def test_closing_locks_the_games_and_keeps_the_table_until_it_is_reopened(club):
    game, confirmed = finish(club, 0, "Ann", "Bo"), finish(club, 1, "Ann", "Bo")
    later = finish(club, 9, "Ann", "Bo")
    set_locked(club.pk, club.games.filter(pk=confirmed.pk), True, "The director", by="table")
    winter = season(club)
    close_season(winter, "The organiser")
    assert correct(game, 1, -20, 40).held == Hold.LOCKED
    assert correct(later, 1, -20, 40).held is None
    finish(club, 2, "Bo", "Ann")
    assert points(winter) == {"Ann": 24, "Bo": 0}

    reopen_season(winter, "The organiser", correction_of(winter).fingerprint)
    assert points(winter) == {"Ann": 24, "Bo": 12}
    assert [game for game in club.games.all() if game.locked] == [confirmed]


def test_reopening_a_season_leaves_the_one_before_locked(club):
    first, _second = finish(club, 0, "Ann", "Bo"), finish(club, 6, "Ann", "Bo")
    winter, spring = season(club), season(club, SPRING)
    close_season(winter, "")
    close_season(spring, "")
    reopen_season(spring, "")
    assert [game for game in club.games.all() if game.locked] == [first]


def test_divisions_start_from_the_ladder_then_follow_promotion_with_points_carried(club):
    finish(club, -1, "Ann", "Bo", "Cy", "Di")
    winter = season(club, divisions=2, moves=1)
    spring = season(club, SPRING, divisions=2, moves=1, carry_over=50)
    finish(club, 0, "Di", "Ann", "Cy", "Bo")
    lines = [(row.name, row.division, row.next_division) for row in season_table(winter)]
    assert lines == [("Ann", 1, 1), ("Bo", 1, 2), ("Di", 2, 1), ("Cy", 2, 2)]

    close_season(winter, "The organiser")
    finish(club, 6, "Ed", "Bo")
    lines = [(row.name, row.division, row.points) for row in season_table(spring)]
    assert lines == [("Di", 1, 6), ("Ann", 1, 4), ("Ed", 2, 12), ("Cy", 2, 2), ("Bo", 2, 0)]
    place_players(spring, {ids(club, "Ed")[0]: 1})
    assert season_table(spring)[0].name == "Ed"


def test_two_names_merged_are_one_line(club):
    finish(club, 0, "Ann", "Bo")
    finish(club, 1, "Annie", "Bo")
    merge(club, "Annie", "Ann")
    assert points(season(club)) == {"Ann": 24, "Bo": 0}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"starts": date(2025, 1, 31)}, "overlap Winter"),
        ({"ends": date(2025, 1, 1)}, "end before it starts"),
        ({"ends": date.max}, "between the years"),
        ({"name": " "}, "name is missing"),
    ],
)
def test_a_season_that_cannot_be_is_refused_with_the_cause(club, changes, cause):
    season(club)
    with pytest.raises(RefusalError, match=cause):
        season(club, SPRING, **changes)


def test_a_closed_season_cannot_change_nor_reopen_under_a_later_one(club):
    winter, spring = season(club), season(club, SPRING)
    close_season(winter, "The organiser")
    close_season(spring, "The organiser")
    with pytest.raises(RefusalError, match="Winter is closed"):
        save_season(winter)
    with pytest.raises(RefusalError, match="Spring builds on"):
        reopen_season(winter, "The organiser")


def test_a_season_is_not_closed_without_the_points_that_it_carries_over(club, client):
    finish(club, 0, "Ann", "Bo")
    winter, spring = season(club), season(club, SPRING, carry_over=50)
    join(client, club, Role.VIEWER)
    assert "when <bdi>Winter</bdi> is closed" in client.get(spring.get_absolute_url()).text
    with pytest.raises(RefusalError, match="Close Winter first"):
        close_season(spring, "The organiser")
    close_season(winter, "The organiser")
    close_season(spring, "The organiser")
    assert points(spring) == {"Ann": 6}


def test_a_game_that_nobody_ended_is_shown_to_the_organiser_until_it_earns_points(club, client):
    game = play(table("Ann", "Bo", club=club), (9, 2))
    club.games.update(started_at=datetime(2025, 1, 3, 19, tzinfo=UTC))
    winter = season(club)
    join(client, club, Role.ORGANISER)
    assert game.get_absolute_url() in client.get(winter.get_absolute_url()).text
    end_now(game, "The organiser")
    assert "left unfinished" not in client.get(winter.get_absolute_url()).text
    assert points(winter) == {"Ann": 12, "Bo": 0}


def test_the_clubs_home_shows_the_ladder_until_a_game_counts_for_the_season(club, client):
    finish(club, -1, "Ann", "Bo", "Cy", "Di")
    season(club, divisions=2)
    join(client, club, Role.VIEWER)
    assert "Top of the ladder" in client.get(club.get_absolute_url()).text
    finish(club, 0, "Di", "Bo", "Ann")
    leaders = client.get(club.get_absolute_url()).context["leaders"]
    assert [(place, name, points) for place, name, _, points in leaders] == [
        (1, "Bo", 6),
        (2, "Ann", 0),
    ]


def test_a_guest_who_tops_division_two_is_passed_over(club):
    finish(club, -1, "Ann", "Bo", "Cy", "Di")
    winter, spring = season(club, divisions=2, moves=1), season(club, SPRING, divisions=2)
    finish(club, 0, "Gus", "Ann", "Cy", "Bo", "Di")
    club.players.filter(name="Gus").update(guest=True)
    close_season(winter, "The organiser")
    assert [row.name for row in season_table(spring) if row.division == 1] == ["Ann", "Cy"]


def test_someone_who_retires_in_mid_season_keeps_their_division_and_carried_points(club):
    finish(club, 0, "Ann", "Bo", "Cy", "Di")
    close_season(season(club, divisions=2, moves=0), "The organiser")
    spring = season(club, SPRING, divisions=2, carry_over=50)
    finish(club, 6, "Ann", "Cy")
    club.players.filter(name__in=["Ann", "Bo"]).update(retired=True)
    lines = [(row.name, row.division, row.points) for row in season_table(spring)]
    assert lines == [("Ann", 1, 18), ("Cy", 2, 2), ("Di", 2, 0)]


def test_merging_a_spare_name_does_not_take_a_player_out_of_their_division(db):
    club = new_club()
    finish(club, -9, "Ann", "Bo", "Cy")
    ids(club, "Annie")
    season = save_season(Season(club=club, divisions=2, **WINTER))
    merge(club, "Annie", "Ann")
    assert {row.name: row.division for row in season_table(season)} == {"Ann": 1, "Bo": 1, "Cy": 2}
