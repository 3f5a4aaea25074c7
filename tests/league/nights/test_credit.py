"""A night, its season, the ratings and the challenges give a game to the same people."""

import pytest

from league.clubs.merging import merge
from league.core.refusal import RefusalError
from league.games.actions.corrections import set_voided
from league.games.actions.rulings import end_now, play_on, record_totals
from league.ladders.actions.challenges import challenge, join_ladder
from league.ladders.actions.partnerships import name_partnership
from league.ladders.actions.seasons import close_season
from league.ladders.queries import challenge_ladder, season_table
from league.ladders.queries.records import record_of
from league.nights.actions import attendance, drafts, rounds
from league.nights.state import NightState
from tests.league.nights.test_night import finish, leave, night_of, pk, seats, standings, start
from tests.league.site.clubs.cast import member, owner, player
from tests.league.tables import play

pytestmark = pytest.mark.django_db


def season_of(night):
    return night.club.seasons.create(name="Winter", starts=night.date, ends=night.date)


def points(season, **options):
    return {row.name: row.points for row in season_table(season, **options)}


def record(night, *names):
    found = record_of(night.club, tuple(sorted(pk(night, name) for name in names)))
    return {"games": found.games, "wins": found.wins}


def pairs_night():
    """Cam & Dot, who are the Aces, lead Ann & Bo 41–2."""
    night = night_of("Cam Dot Ann Bo", max_hands=5)
    name_partnership(night.club, [pk(night, "Cam"), pk(night, "Dot")], "Aces")
    drafts.draw(night, "pairs")
    [game] = start(night)
    aces = game.seats.get(player=pk(night, "Cam")).side
    play(game, (41, 2) if aces == 1 else (2, 41))
    return night, game, aces


@pytest.mark.parametrize("afterwards", ["nothing", "a hand", "a slip"])
def test_a_partner_who_goes_home_keeps_the_game(afterwards):
    night, game, aces = pairs_night()
    season = season_of(night)
    leave(night, "Dot")
    if afterwards == "a hand":
        play(game, (3, 3))
    elif afterwards == "a slip":
        record_totals(game, {aces: 60, 3 - aces: 20}, "")
    rounds.end_night(night, "")
    assert standings(night) == points(season) == {"Cam": 12, "Dot": 12, "Ann": 0, "Bo": 0}
    assert points(season, pairs=True) == {"Aces": 12, "Ann & Bo": 0}
    assert record(night, "Dot") == record(night, "Cam", "Dot") == {"games": 1, "wins": 1}


def test_a_partner_who_goes_home_has_won_their_challenge():
    night = night_of("Bo Dot", max_hands=5)
    bo, dot = (pk(night, "Bo"),), (pk(night, "Dot"),)
    join_ladder(night.club, bo)
    join_ladder(night.club, dot)
    challenge(night.club, dot, bo)
    [game] = start(night)
    [cam] = attendance.take_attendance(night, "", names=["Cam"])
    attendance.join_table(night, cam, 1, "", side=2)
    play(game, (2, 41))
    leave(night, "Dot")
    play(game, (3, 3))
    rounds.end_night(night, "")
    assert list(challenge_ladder(night.club).rungs) == [dot, bo]


@pytest.mark.parametrize("side", [0, 1])
def test_a_latecomer_who_plays_no_hand_has_no_credit(side):
    night = night_of("A B", max_hands=5)
    season = season_of(night)
    play(start(night)[0], (9, 4))
    [late] = attendance.take_attendance(night, "", names=["Z"])
    attendance.join_table(night, late, 1, "", side=side, level=True)
    rounds.end_night(night, "")
    assert standings(night) == points(season) == {"A": 12, "B": 0}
    assert points(season, pairs=True) == {}
    assert record(night, "Z") == {"games": 0, "wins": 0}


@pytest.mark.parametrize("reopen", [play_on, lambda game, who: set_voided(game, [2], True, who)])
def test_a_reopened_game_leaves_the_night_and_the_season_together_until_it_ends(reopen):
    night = night_of("A B", max_hands=2)
    season = season_of(night)
    [first] = finish(finish(start(night)))
    play(start(night, "mixed")[0], (0, 0), (0, 0))
    reopen(first, "The organiser")
    assert standings(night) == points(season) == {"A": 6, "B": 6}
    assert "Round 1, table 1 is unfinished" in member(night.club).get(night.get_absolute_url()).text
    end_now(first, "The organiser")
    assert standings(night) == points(season) == {"A": 9, "B": 3}


def test_a_game_in_play_shows_beside_the_points_and_not_in_them():
    night = night_of("A B", max_hands=5)
    play(start(night)[0], (9, 4))
    shown = member(night.club).get(night.get_absolute_url()).context["standings"]
    assert [(row.name, row.line, row.as_it_stands) for row in shown] == [
        ("A", None, 12),
        ("B", None, 0),
    ]


def test_a_season_is_not_closed_in_the_middle_of_a_round():
    night = night_of("A B", max_hands=5)
    season = season_of(night)
    play(start(night)[0], (9, 4))
    with pytest.raises(RefusalError, match="Round 1, table 1” is still being played"):
        close_season(season, "")
    rounds.end_night(night, "")
    close_season(season, "")
    season.refresh_from_db()
    assert standings(night) == points(season) == {"A": 12, "B": 0}


def test_a_partner_who_was_unticked_by_mistake_is_offered_their_old_seat():
    night, game, aces = pairs_night()
    leave(night, "Dot")
    client = owner(night.club)
    page = client.post(f"{night.get_absolute_url()}here/", {"here": pk(night, "Dot")}, follow=True)
    client.post(
        page.request["PATH_INFO"], {"seat": page.context["form"]["seat"].initial, "start": "0"}
    )
    assert seats(game)[aces - 1] == "Cam & Dot"


def test_a_leaving_that_ended_a_game_is_undone_with_one_tap():
    night = night_of("A B", max_hands=2)
    [game] = start(night)
    play(game, (9, 4))
    leave(night, "B")
    client, url = owner(night.club), night.get_absolute_url()
    assert "Table 1 ended after <bdi>B</bdi> left." in client.get(url).text
    client.post(f"{url}run/", {"bring_back": pk(night, "B")})
    play(game, (0, 9))
    assert (standings(night), len(NightState(night).here)) == ({"B": 12, "A": 0}, 2)
    again = client.post(f"{url}run/", {"bring_back": pk(night, "B")}, follow=True)
    assert "not waiting for them" in again.text


@pytest.mark.parametrize("played", [True, False])
def test_two_who_sat_at_different_tables_in_one_round_are_not_merged(played):
    night = night_of()
    games = start(night)
    one, other = (player(night.club, seats(game)[0]) for game in games[:2])
    if played:
        finish(games)
    with pytest.raises(RefusalError, match="sat at different tables in round 1"):
        merge(one, other)
    assert not night.club.players.exclude(merged_into=None).exists()


def test_only_an_organiser_has_a_nights_finished_game_play_on():
    night = night_of("Ann Bo")
    season, [game] = season_of(night), finish(start(night))
    before, ending = standings(night), f"/g/{game.slug}/ending/"
    assert member(night.club, "Ann").post(ending, {"end": "on"}).status_code == 403
    assert sorted(before.values()) == [0, 12]
    assert standings(night) == points(season) == before
    owner(night.club).post(ending, {"end": "on"})
    assert standings(night) == points(season) == {}


def test_a_member_overrules_neither_the_rules_nor_the_organiser_at_a_nights_table():
    night = night_of("Ann Bo", max_hands=5)
    [game] = start(night)
    play(game, (9, 4))
    sheet, ann = game.get_absolute_url(), member(night.club, "Ann")
    owner(night.club).post(sheet + "ending/", {"end": "last"})
    tries = {
        "rules/": {},
        "ending/": {"end": "on"},
        "undo/": {"revision": game.revisions.last().pk},
    }
    assert [ann.post(sheet + page, form).status_code for page, form in tries.items()] == [403] * 3
    more = ann.get(sheet + "more/").text
    offers = (sheet + "rules/", "Not the last hand", "End now")
    assert [offer in more for offer in offers] == [False, False, True]
    assert ann.post(sheet + "ending/", {"end": "now"}).status_code == 302
    game.refresh_from_db()
    assert game.finished
