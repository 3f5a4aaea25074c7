"""Long work that meets other work, another server, or a backup."""

from datetime import timedelta

import pytest
from django.db.models import F

from league.cli import restore
from league.cli.common import InputError
from league.cli.database import club_called
from league.clubs.merging import merge
from league.clubs.models import Club, Player
from league.clubs.roster import add_player, remove_player
from league.core.refusal import RefusalError
from league.families.actions.games import delete_game, restore_game
from league.families.actions.joining import join_families
from league.games.actions.whole_club import delete_club
from league.games.models import Game
from league.server.storage import backups
from league.site.host.listing import everything
from league.tasks import running, worker
from league.tasks.models import Task
from league.tournaments.models import Tournament
from league.transfer.actions import clubs
from league.transfer.actions.score_files import import_sheet, start_import
from league.transfer.actions.undoing import undo_import
from league.transfer.club_export import dump_club
from nertz_rules.sheets import read_sheet
from tests.league.tables import table, totals
from tests.league.tasks.test_steps import SHEET, contents, nothing_is_left_over
from tests.league.transfer.bringing import bring, roster, totals_in

pytestmark = pytest.mark.django_db
TWO_HANDS = "Ann,Bo / 10,4 / 7,12"


@pytest.fixture
def club():
    return Club.objects.create(name="Friday", listed=True)


@pytest.fixture
def clearing_waits(monkeypatch):
    """As in a server whose worker has yet to get round to it."""
    monkeypatch.setattr(worker, "is_running", lambda: True)
    monkeypatch.setattr(worker, "begin", lambda key, step: None)
    monkeypatch.setattr(worker, "finish", lambda key, step, seconds=None: finish(step))


def finish(step):
    while not step():
        pass


def finish_everything():
    while task := Task.objects.filter(finished=False).first():
        running.take_step(task.pk)


def silence(seconds):
    Task.objects.update(changed_at=F("changed_at") - timedelta(seconds=seconds))


def test_two_imports_undone_in_quick_succession_leave_no_player_behind(club, clearing_waits):
    first, _ = bring(club, TWO_HANDS)
    second, _ = bring(club, "Ann,Bo / 1,2")
    undo_import(second, "Ann")
    undo_import(first, "Ann")
    assert roster(club) == []
    finish_everything()
    assert nothing_is_left_over()
    assert not Player.objects.exists()


def test_a_merge_during_an_import_cannot_put_one_person_on_two_sides(club):
    ann, bo = add_player(club, "Ann"), add_player(club, "Bo")
    task, _ = start_import(club, read_sheet("Ann,Bo\n10,4"), "a.csv", "Ann")
    running.take_step(task.pk)
    merge(ann, bo)
    with pytest.raises(RefusalError, match="changed while"):
        running.wait_for(task)
    assert not Game.with_deleted.exists()


@pytest.mark.django_db(transaction=True)
def test_a_player_who_is_removed_while_a_sheet_is_compared_is_a_refusal(club):
    ann = add_player(club, "Ann")
    with pytest.raises(RefusalError, match="changed while"):
        bring(club, TWO_HANDS, count_games=lambda games: remove_player(ann))
    assert nothing_is_left_over()


def test_a_family_that_joins_another_during_its_import_gets_none_of_it():
    ours, theirs = table("Cy", "Di").club, table("Ann", "Bo").club
    task, _ = start_import(theirs, read_sheet("Ann,Bo\n10,4"), "a.csv", "Ann")
    running.take_step(task.pk)
    join_families(ours.family, theirs.family)
    with pytest.raises(RefusalError, match="changed while"):
        running.wait_for(task)
    assert (Game.with_deleted.count(), roster(ours)) == (2, ["Ann", "Bo", "Cy", "Di"])
    assert nothing_is_left_over()


def test_later_hands_of_a_deleted_game_do_not_hold_up_the_rest_of_the_sheet():
    club = table().club
    source, _ = bring(club, TWO_HANDS)
    delete_game(club.family, source.games.get().game)
    longer = f"{TWO_HANDS} / 3,5"
    source, plan = bring(club, longer)
    assert (source, len(plan.having("changed"))) == (None, 1)
    bring(club, longer, add_changed=True)
    assert totals(club.games.get(hands_played=3)) == {"Ann": 20, "Bo": 21}


def test_undoing_takes_its_hands_out_of_a_game_that_has_since_been_deleted():
    club = table().club
    game = bring(club, TWO_HANDS)[0].games.get().game
    later, _ = bring(club, f"{TWO_HANDS} / 3,5")
    delete_game(club.family, game)
    undo_import(later, "Ann")
    assert not Game.objects.filter(pk=game.pk).exists()
    restore_game(club.family, game)
    assert totals(game) == {"Ann": 17, "Bo": 16}


@pytest.mark.parametrize("work", ["coming from a file", "deleted"])
def test_the_host_and_the_commands_do_not_see_a_hidden_club(club, clearing_waits, work):
    bring(club, TWO_HANDS)
    if work == "deleted":
        Tournament.objects.create(club=club, name="Cup")
        delete_club(club)
        assert everything() == []
        with pytest.raises(InputError, match="no clubs yet"):
            club_called("Friday")
    else:
        task = clubs.start_club_import(dump_club(club), None)
        while Game.with_deleted.count() < 2:
            running.take_step(task.pk)
        assert club_called("Friday") == club
        assert restore._counts() == (1, 1)


def test_a_server_that_wakes_after_being_overtaken_does_not_fail_the_other_s_load(
    club, monkeypatch
):
    bring(club, TWO_HANDS)
    data = dump_club(club)
    check_club, other_server = clubs.check_club, {}

    def fall_asleep(half_loaded):
        with monkeypatch.context() as patch:
            patch.setattr(clubs, "_loading", other_server)
            silence(60)
            running.take_step(task.pk)
        running.wait_for(Task.objects.get(kind=Task.Kind.CLEARING, finished=False))
        monkeypatch.setattr(clubs, "check_club", check_club)
        half_loaded.refresh_from_db()

    monkeypatch.setattr(clubs, "check_club", fall_asleep)
    task = clubs.start_club_import(data, None)
    while not other_server:
        running.take_step(task.pk)
    monkeypatch.setattr(clubs, "_loading", other_server)
    assert running.wait_for(task)
    assert contents(Club.objects.get(pk=task.facts["club"])) == contents(club)


def test_two_servers_do_not_take_a_slow_file_from_each_other_for_ever(club, monkeypatch):
    bring(club, TWO_HANDS)
    servers = [{}, {}]
    monkeypatch.setattr(clubs, "_loading", servers[0])
    task = clubs.start_club_import(dump_club(club), None)
    for _ in range(5):
        # Whichever has it needs 100 seconds before its first step, and the other looks meanwhile.
        silence(100)
        monkeypatch.setattr(clubs, "_loading", servers[1])
        running.take_step(task.pk)
        if not servers[1]:
            break
        servers[0].clear()
        servers.reverse()
    else:
        pytest.fail("It was begun again every time.")
    monkeypatch.setattr(clubs, "_loading", servers[0])
    assert running.wait_for(task)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("work", ["import", "undo", "deletion", "club file"])
def test_a_backup_from_the_middle_of_long_work_is_restored_and_ends_alike(
    club, clearing_waits, tmp_path, work
):
    if work == "import":
        task, _ = start_import(club, SHEET, "a.csv", "Ann")
    else:
        source, _ = import_sheet(club, SHEET, "a.csv", "Ann")
        if work == "undo":
            undo_import(source, "Ann")
        elif work == "deletion":
            delete_club(club)
        else:
            clubs.start_club_import(dump_club(club), None)
        task = Task.objects.get(finished=False)
    for _ in range(6 if work == "club file" else 2):
        assert not running.take_step(task.pk)
    assert not nothing_is_left_over()
    backups.write(tmp_path / "backup")

    def outcome():
        finish_everything()
        assert nothing_is_left_over()
        shown = [(each.name, roster(each), totals_in(each)) for each in Club.objects.order_by("id")]
        return shown, Game.with_deleted.count()

    uninterrupted = outcome()
    with backups.checked(tmp_path / "backup") as backup:
        backups.put_back(backup)
    silence(60)
    assert outcome() == uninterrupted
