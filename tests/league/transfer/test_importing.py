import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.models import Player
from league.core.refusal import RefusalError
from league.games.actions import clearing
from league.games.actions.corrections import adjust, set_voided
from league.games.actions.lineup import set_players
from league.games.actions.rulings import play_on, record_totals
from league.games.models import Game
from league.stored_rules import dump_rules
from league.tasks.running import take_step
from league.transfer.actions.score_files import start_import
from league.transfer.actions.undoing import undo_import
from league.transfer.tables import game_tables, hands_table
from league.transfer.wording import report
from nertz_rules import Rules
from nertz_rules.sheets import ScoreFile, read_sheet, write_csv, write_xlsx
from tests.league.tables import OUT, called, correct, play, send, table, totals
from tests.league.transfer.bringing import bring, games_of, roster, totals_in
from tests.nertz_rules.sheets.keeping import SAMPLE_TOTALS, SAMPLES, household_sheet
from tests.nertz_rules.sheets.test_bgstats import export
from tests.nertz_rules.sheets.test_bgstats import play as bg_play

NIGHT = "Date,Ann,Bo,Cy / 2024-03-06,6,17, / 2024-03-06,19,0,"
LATER = " / 2024-03-06,1,2,3 / 2024-03-13,4,5,"


def statuses(plan):
    return [planned.status for planned in plan.games]


def player(club, name, **more):
    return Player.objects.create(club=club, name=name, key=name.casefold(), **more)


def copy_of(game, other=None):
    other = other or type(game.club).objects.create(name="Another")
    bring(other, write_csv(hands_table(game.club.games.all())))
    return other.games.get()


def test_an_unfinished_game_comes_in_with_no_winner_and_ends_with_its_later_hands(club):
    game = play(table("Ann", "Bo", club=club, target=50), (30, 20))
    copy = copy_of(game)
    assert (copy.finished, totals(copy)) == (False, {"Ann": 30, "Bo": 20})
    copy = copy_of(play(game, (5, 40)), copy.club)
    assert (copy.finished, totals(copy)) == (True, {"Ann": 35, "Bo": 60})


def test_a_game_that_is_played_on_past_its_target_comes_in_unfinished(club):
    game = play(table("Ann", "Bo", club=club, target=50), (50, 20))
    play_on(game, "Ann")
    copy = copy_of(play(game, (1, 40)))
    assert (copy.finished, totals(copy)) == (False, {"Ann": 51, "Bo": 60})
    [as_read] = read_sheet(write_csv(hands_table(club.games.all()))).games
    assert not as_read.outcome().finished


@pytest.mark.parametrize("slip", [False, True])
@pytest.mark.parametrize(("rated", "playoff"), [(True, False), (False, False), (True, True)])
def test_an_exported_game_counts_only_for_what_it_counted_for(club, rated, playoff, slip):
    game = play(table("Ann", "Bo", club=club, target=50), (50, 20))
    if slip:
        record_totals(game, {1: 40, 2: 52}, "Ann")
    club.games.update(rated=rated, playoff=playoff)
    copy = copy_of(game)
    assert (copy.finished, copy.rated, copy.playoff) == (True, rated, playoff)
    assert totals(copy) == totals(game)


def test_a_household_sheet_imports_with_its_totals_dates_and_endings(club):
    data, sums = household_sheet()
    source, plan = bring(club, data)
    assert totals_in(club) == sums
    assert (source.games_added, source.hands_added) == (6, 24)
    for stored, read in zip(games_of(club), plan.games, strict=True):
        assert stored.date == read.game.date
        assert [(h.ending, h.caller) for h in stored.hands] == [
            (h.ending, h.caller) for h in read.game.hands
        ]
    assert not club.games.filter(finished=False).exists()


def test_the_queries_do_not_grow_with_each_game_of_a_step(club, monkeypatch):
    monkeypatch.setattr(clearing, "GAMES_A_STEP", 1_000)
    monkeypatch.setattr(clearing, "HANDS_A_STEP", 10_000)
    task, _ = start_import(club, read_sheet(household_sheet(nights=40)[0]), "a.csv", "Ann")
    with CaptureQueriesContext(connection) as queries:
        take_step(task.pk)
    assert Game.with_deleted.count() >= 40
    assert len(queries) <= 45


def test_a_second_import_adds_nothing_in_any_layout(club):
    undated = [sample for sample in SAMPLES if sample.stem != "counts"]
    sources = [bring(club, sample.read_bytes())[0] for sample in undated]
    assert [source is None for source in sources] == [False, True, True, True]
    assert totals_in(club) == SAMPLE_TOTALS


def test_two_equal_games_on_a_sheet_are_both_real(club):
    one = "Game,Ann,Bo / 1,6,17"
    bring(club, one)
    assert statuses(bring(club, one + " / 2,6,17")[1]) == ["there", "new"]
    assert bring(club, one + " / 2,6,17")[0] is None


def test_a_sheet_that_has_grown_adds_only_its_later_hands_and_games(club):
    bring(club, NIGHT)
    source, plan = bring(club, NIGHT + LATER)
    assert statuses(plan) == ["grown", "new"]
    assert (source.games_added, source.hands_added) == (1, 2)
    assert totals(club.games.earliest("started_at")) == {"Ann": 26, "Bo": 19, "Cy": 3}
    assert bring(club, NIGHT + LATER)[0] is None
    assert bring(club, NIGHT)[0] is None


@pytest.mark.parametrize("dated", [True, False])
@pytest.mark.parametrize(
    ("entered", "later", "status"),
    [
        ((4, 5), " / 4,5", "there"),
        ((4, 5), " / 4,6", "changed"),
        ((4, 5), " / 4,5 / 1,1", "changed"),
        ((4, None), " / 4,5", "changed"),
    ],
    ids=["the same", "another score", "one more", "half entered"],
)
def test_a_hand_entered_here_is_not_added_again_from_the_sheet(club, dated, entered, later, status):
    def sheet(rows):
        return "Date,Ann,Bo" + rows.replace("/ ", "/ 2024-03-06,") if dated else "Ann,Bo" + rows

    points, first = {"numbers": "points"}, " / 6,17 / 19,0"
    bring(club, sheet(first), points)
    game = club.games.get()
    play_on(game, "Ann")
    send(game, 3, *entered)
    source, plan = bring(club, sheet(first + later), points)
    assert (source, statuses(plan), game.hands.count()) == (None, [status], 3)
    source, _ = bring(club, sheet(first + later), points, add_changed=True)
    assert (source is None, game.hands.count()) == (status == "there", 3)


def test_an_undo_never_deletes_a_hand_that_was_entered_here(club):
    source, _ = bring(club, NIGHT)
    game = club.games.get()
    play_on(game, "Ann")
    play(game, (4, 5))
    with pytest.raises(RefusalError, match="game of 2024-03-06 has hands that were entered here"):
        undo_import(source, "Ann")
    set_voided(game, [3], True, "Ann")
    undo_import(source, "Ann", discard=True)
    assert not club.games.exists()


def test_a_name_that_has_passed_to_another_player_is_theirs_with_one_warning(club):
    bring(club, NIGHT)
    club.players.filter(name="Ann").update(name="Ann B", key="ann b")
    player(club, "Ann")
    source, plan = bring(club, "Ann,Bo / 1,1")
    assert totals_in(club) == {"Ann B": 25, "Ann": 1, "Bo": 18}
    assert report(ScoreFile(()), plan, source)["warnings"] == [
        "“Ann” is read as Ann. In an earlier import it was Ann B."
    ]
    assert not bring(club, "Ann,Bo / 2,2")[1].formerly


def test_corrections_renames_and_new_rules_do_not_make_a_sheet_new(club):
    bring(club, NIGHT)
    correct(club.games.get(), 1, 9, None)
    club.players.filter(name="Ann").update(name="Annie", key="annie")
    club.settings = dump_rules(Rules(caller_bonus=10))
    assert statuses(bring(club, NIGHT + LATER)[1]) == ["grown", "new"]
    assert totals_in(club) == {"Annie": 33, "Bo": 24, "Cy": 3}


@pytest.mark.parametrize(
    "again",
    [
        "Date,Ann,Bo / 2024-03-06,6,17 / 2024-03-06,18,0 / 2024-03-06,3,3",
        "Date,Ann,Bo / 2024-03-06,19,0 / 2024-03-06,3,3",
        "Date,Ann,Bo / 2024-06-03,6,17 / 2024-06-03,19,0 / 2024-06-03,3,3",
    ],
    ids=["a score mended", "a row removed", "another date"],
)
def test_a_game_that_was_changed_on_the_sheet_is_added_only_when_asked(club, again):
    bring(club, NIGHT + " / 2024-03-06,3,3,")
    source, plan = bring(club, again)
    assert (source, statuses(plan)) == (None, ["changed"])
    assert bring(club, again, add_changed=True)[0].games_added == 1


def test_another_game_of_the_same_people_on_the_same_day_is_new(club):
    bring(club, NIGHT)
    assert statuses(bring(club, "Date,Ann,Bo / 2024-03-06,6,3 / 2024-03-06,8,1")[1]) == ["new"]


def test_bg_stats_plays_are_final_totals_and_are_known_by_their_ids(club):
    bring(club, export(bg_play("87+77", "90")))
    assert totals(club.games.get(totals_only=True)) == {"Ann": 164, "Bo": 90}
    later = export(bg_play("88+77", "90"), bg_play("164", "90", uuid="another"))
    assert statuses(bring(club, later)[1]) == ["changed", "new"]


def test_names_match_the_roster_in_any_case_and_through_a_merge(club):
    ann = player(club, "ANN")
    player(club, "Bo", merged_into=player(club, "Bob"))
    player(club, "Cy Lee")
    _, plan = bring(club, NIGHT + LATER)
    assert plan.players["Ann"] == ann
    assert totals_in(club) == {"ANN": 30, "Bob": 24, "Cy": 3}


def test_a_choice_of_who_a_name_is_is_remembered(club):
    player(club, "Ann")
    bring(club, NIGHT, chosen={"Bo": player(club, "Robert"), "Ann": None})
    bring(club, "Ann,Bo / 1,1")
    assert totals_in(club) == {"Ann (2)": 26, "Robert": 18}


def test_two_spellings_become_one_side_but_never_two_who_shared_a_hand(club):
    ann = player(club, "Ann")
    with pytest.raises(RefusalError, match="Ann and Bo played in the same hand"):
        bring(club, NIGHT, chosen={"Bo": ann})
    bring(club, "Ann,Bo,Annie / 6,17, / ,0,19", chosen={"Annie": ann})
    assert totals(club.games.get()) == {"Ann": 25, "Bo": 17}


def test_partners_who_rotate_get_totals_by_player(club):
    bring(club, "hand,player,points / 1,Ann & Bo,6 / 1,Cy & Di,1 / 2,Ann & Cy,4 / 2,Bo & Di,2")
    assert totals(club.games.get()) == {"Ann": 10, "Bo": 8, "Cy": 5, "Di": 3}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (" / 2199-01-01,1,2,", "in the future"),
        (" / 2024-04-01,1,0, / 2024-04-01,0,1," * 501, "hands at most"),
    ],
    ids=["date", "length"],
)
def test_an_import_is_all_or_nothing(club, rows, cause):
    with pytest.raises(RefusalError, match=cause):
        bring(club, NIGHT + rows)
    assert (club.games.count(), club.players.count(), club.imports.count()) == (0, 0, 0)


def test_a_game_with_no_date_takes_the_one_given(club):
    bring(club, "Ann,Bo / 1,2", undated=datetime.date(2023, 5, 1))
    assert games_of(club)[0].date == datetime.date(2023, 5, 1)


def test_undo_takes_out_the_games_and_the_players_that_nothing_else_needs(club):
    player(club, "Ann")
    source, _ = bring(club, NIGHT + LATER)
    kept = play(table("Bo", "Di", club=club), (1, 2))
    undo_import(source, "Ann")
    undo_import(source, "Ann")
    assert list(club.games.all()) == [kept]
    assert roster(club) == ["Ann", "Bo", "Di"]
    assert bring(club, NIGHT + LATER)[0].number == 2


def test_imports_that_build_on_each_other_are_undone_last_first(club):
    first, _ = bring(club, NIGHT)
    second, _ = bring(club, NIGHT + LATER)
    with pytest.raises(RefusalError, match="Undo that import first"):
        undo_import(first, "Ann")
    undo_import(second, "Ann")
    assert totals(club.games.get()) == {"Ann": 25, "Bo": 17}
    third, _ = bring(club, NIGHT + LATER)
    assert totals_in(club) == {"Ann": 30, "Bo": 24, "Cy": 3}
    undo_import(third, "Ann")
    undo_import(first, "Ann")
    assert not club.games.exists()


def test_locked_games_are_neither_undone_nor_extended(club):
    source, _ = bring(club, NIGHT)
    club.games.update(locked_by_season=True)
    with pytest.raises(RefusalError, match="closed"):
        undo_import(source, "Ann")
    with pytest.raises(RefusalError, match="closed"):
        bring(club, NIGHT + LATER)


@pytest.mark.parametrize(
    "write",
    [lambda games: write_csv(hands_table(games)), lambda games: write_xlsx(game_tables(games))],
    ids=["csv", "xlsx"],
)
def test_an_export_adds_nothing_to_its_own_club_and_the_same_games_to_another(club, write):
    game = table("=1+1", "Bo & Cy", "Di", club=club, caller_bonus=10, handicap="moving")
    play(game, (called(20), (3, 5), -4), (5, 5, 5), ((2, 2), 7, OUT))
    set_voided(game, [2], True, "Ann")
    adjust(game, 3, -10, "False call", "Ann")
    set_players(game, 2, [club.players.get(name="Bo")], "Ann")
    play(game, (1, 2, 3))
    record_totals(table("Bo", "Di", club=club), {1: 104, 2: -3}, "Ann")
    table("Ann", "Bo", club=club)
    data = write(club.games.all())
    assert statuses(bring(club, data)[1]) == ["there", "there"]

    other = type(club).objects.create(name="Another")
    bring(other, data)
    copies, originals = (Game.objects.filter(club=c).order_by("id")[:2] for c in (other, club))
    assert [totals(game) for game in copies] == [totals(game) for game in originals]
    assert totals_in(other) == totals_in(club)
    assert copies[0].rules == game.rules
