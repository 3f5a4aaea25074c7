"""A backup that is killed, and a restore that runs out of disk."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from league.core.command_errors import SetupError
from league.server.storage import disk_space, scratch
from tests.migrated import copy_migrated_database
from tests.server import ROOT, Server

pytestmark = pytest.mark.once

STALLING = """
import shutil, sys, time
from league.cli import main
shutil.copyfileobj = lambda *_: (print("packing", flush=True), time.sleep(600))
sys.exit(main())
"""
# SQLite reports a full disk when a database reaches this many pages.
CRAMPED = """
import sys
from django.db.backends.signals import connection_created
from league.cli import main
def cramp(connection, **_):
    if str(connection.settings_dict["NAME"]).endswith("nertz.sqlite3"):
        connection.connection.execute("PRAGMA max_page_count=1000")
connection_created.connect(cramp)
sys.exit(main())
"""


@pytest.fixture
def laptop(tmp_path):
    server = Server(env={"TMPDIR": str(tmp_path)}, postgres="")
    server.skip_migrating()
    yield server
    server.close()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_backup_leaves_nothing_once_the_next_has_run(how, laptop, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    command = [sys.executable, "-c", STALLING, "backup", stick / "scores.nertz"]
    with subprocess.Popen(command, env=laptop.env, cwd=ROOT, stdout=subprocess.PIPE) as backup:
        try:
            assert backup.stdout.readline() == b"packing\n"
            scratch.sweep(tmp_path)
            assert list(tmp_path.glob("*/snapshot.sqlite3")), "a running backup was swept"
        finally:
            backup.send_signal(how)
    if how == signal.SIGKILL:
        assert laptop.nertz("backup", stick / "scores.nertz").returncode == 0
        (stick / "scores.nertz").unlink()
    assert list(tmp_path.rglob("*")) == [stick]


@pytest.mark.django_db
def test_a_restore_with_too_little_room_is_refused_first(monkeypatch, tmp_path):
    (unpacked := tmp_path / "unpacked").write_bytes(bytes(3_000_000))
    monkeypatch.setattr(disk_space, "connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(disk_space, "sqlite_file", lambda: tmp_path / "none")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    with pytest.raises(SetupError, match=r"needs 8\.0 MB free .* there is 5\.0 MB"):
        disk_space.check_room_to_restore(unpacked)


def test_a_disk_that_fills_during_a_restore_gets_its_room_back(laptop, tmp_path):
    copy_migrated_database(large := tmp_path / "large.sqlite3")
    with closing(sqlite3.connect(large)) as database, database:
        rows = [(str(n), "x" * 100_000, "2099-01-01") for n in range(80)]
        database.executemany("INSERT INTO django_session VALUES (?, ?, ?)", rows)
    data = laptop.folder / "data"
    # As a running server would, this keeps SQLite from removing its log.
    with closing(sqlite3.connect(data / "nertz.sqlite3")) as open_elsewhere:
        open_elsewhere.execute("PRAGMA journal_mode=WAL").fetchall()
        sessions = "SELECT count(*) FROM django_session"
        open_elsewhere.execute(sessions).fetchall()
        command = [sys.executable, "-c", CRAMPED, "restore", large]
        done = subprocess.run(command, env=laptop.env, cwd=ROOT, capture_output=True, text=True)
        assert done.stderr == "nertz restore: The database's disk is full. Nothing was changed.\n"
        assert (data / "nertz.sqlite3-wal").stat().st_size == 0
        assert open_elsewhere.execute(sessions).fetchall() == [(0,)]
