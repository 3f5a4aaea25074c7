"""`nertz backup` and `nertz restore`, as commands, on real servers."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from league.core.command_errors import SetupError
from league.server.storage import backups
from tests.phones import Scorer, entries, new_game, read, save
from tests.server import Server

pytestmark = pytest.mark.once


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def fails(done):
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def back_up_under_load(server, path):
    scorer = Scorer(server)
    scorer.start()
    try:
        succeeds(server.nertz("backup", path))
    finally:
        scorer.done.set()
        scorer.join()
    assert scorer.acknowledged
    assert (scorer.error, scorer.resent) == (None, 0)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A backup from SQLite, one game in it, and that game's sheet."""
    path = tmp_path_factory.mktemp("backup") / "scores.nertz"
    with Server(postgres="") as server, server.client() as phone:
        game = new_game(phone, ["Zoë 🂡", "<b>Bo</b>", "دينا", "O'Di"], caller_bonus=10)
        save(phone, game, 1, entries(1))
        save(phone, game, 1, [{"side": 1, "points": -3}])
        back_up_under_load(server, path)
        return path, game, read(phone, game)


@pytest.fixture
def laptop():
    """A machine on which the server has never run."""
    server = Server(postgres="")
    yield server
    server.close()


def assert_plays_on(server, game, sheet):
    with server.client() as phone:
        assert read(phone, game) == sheet
        assert phone.follow(game["view_url"])[1].status == 200
        assert save(phone, game, 2, entries(2)).status == 200
        assert new_game(phone)
        return read(phone, game)


def test_a_backup_moves_to_postgresql_and_back_with_its_links(original, postgres, laptop, tmp_path):
    path, game, sheet = original
    with closing(Server(postgres=postgres.url)) as hosted:
        succeeds(hosted.start().nertz("restore", path))
        sheet = assert_plays_on(hosted, game, sheet)
        back_up_under_load(hosted, tmp_path / "hosted.nertz")
    succeeds(laptop.nertz("restore", tmp_path / "hosted.nertz"))
    assert_plays_on(laptop.start(), game, sheet)


def test_scores_are_replaced_only_when_asked_and_a_copy_is_kept(original, laptop):
    laptop.skip_migrating()
    with laptop.start().client() as phone:
        mine = new_game(phone)
        assert "--replace" in fails(laptop.nertz("restore", original[0]))
        assert read(phone, mine)
        done = json.loads(succeeds(laptop.nertz("restore", original[0], "--replace", "--json")))
        assert read(phone, original[1]) == original[2]
    with gzip.open(done["kept"]) as kept:
        assert mine["token"].encode() in kept.read()


def test_a_damaged_database_is_named_and_a_restore_sets_it_aside(original, laptop):
    data = Path(laptop.env["NERTZ_DATA"])
    data.mkdir()
    (data / "nertz.sqlite3").write_bytes(b"scribbles" * 999)
    assert "nertz restore" in fails(laptop.nertz("start", "--host", "127.0.0.1", "--port", 0))
    succeeds(laptop.nertz("restore", original[0], "--replace"))
    assert next(data.glob("backups/set-aside-*/nertz.sqlite3")).read_bytes().startswith(b"scrib")


def edited(backup, path, statement):
    path.write_bytes(gzip.decompress(backup.read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    return path


FROM_THE_FUTURE = (
    "INSERT INTO django_migrations VALUES (9999, 'league', '9999_later', '2099-01-01')"
)


def test_a_newer_database_is_refused_and_left_alone(original, laptop):
    data = Path(laptop.env["NERTZ_DATA"])
    data.mkdir()
    edited(original[0], data / "nertz.sqlite3", FROM_THE_FUTURE)
    assert "newer version" in fails(laptop.nertz("start", "--host", "127.0.0.1", "--port", 0))


def test_a_database_is_copied_before_an_upgrade_and_an_old_backup_is_upgraded(
    original, laptop, django_db_blocker
):
    data = Path(laptop.env["NERTZ_DATA"])
    laptop.skip_migrating()
    succeeds(laptop.nertz("restore", original[0]))
    succeeds(laptop.nertz("migrate", "sessions", "zero"))
    succeeds(laptop.nertz("migrate"))
    (copy,) = data.glob("backups/before-upgrade-*")
    assert b"django_session" not in gzip.decompress(copy.read_bytes())
    with django_db_blocker.unblock(), backups.checked(copy) as backup:
        assert b"django_session" in backup.database.read_bytes()


def test_a_backup_replaces_no_other_kind_of_file(laptop, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "not a backup" in fails(laptop.nertz("backup", tmp_path / "notes.txt"))
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda whole: b"", "not a Nertz League backup"),
        (lambda whole: b"game,hand,player\n", "not a Nertz League backup"),
        (lambda whole: gzip.compress(b""), "not a Nertz League backup"),
        (lambda whole: gzip.compress(b"text" * 999), "damaged"),
        (lambda whole: whole[:-9], "damaged"),
        (lambda whole: whole[:999] + bytes([whole[999] ^ 1]) + whole[1000:], "damaged"),
        (lambda whole: gzip.decompress(whole)[:20_000], "damaged"),
    ],
)
def test_a_spoilt_file_is_refused(original, tmp_path, django_db_blocker, spoil, message):
    path = tmp_path / "spoilt"
    path.write_bytes(spoil(original[0].read_bytes()))
    with django_db_blocker.unblock(), pytest.raises(SetupError, match=message):
        backups.checked(path).__enter__()


@pytest.mark.parametrize(
    ("statement", "message"),
    [(FROM_THE_FUTURE, "newer version"), ("DELETE FROM league_club", "damaged")],
)
def test_a_file_that_does_not_fit_is_refused(
    original, tmp_path, django_db_blocker, statement, message
):
    path = edited(original[0], tmp_path / "odd", statement)
    with django_db_blocker.unblock(), pytest.raises(SetupError, match=message):
        backups.checked(path).__enter__()
