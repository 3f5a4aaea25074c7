"""The real server: a lock that is held, and a kill in the middle of an import."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg

from benchmarks.files import simulated_sheet
from league.core.environment import THREADS
from tests.phones import entries, new_game, read, save, upload
from tests.server import Server

CLUB = """
from league.access.models import Link, Role
from league.clubs.models import Club
club = Club.objects.create(name="Friday", listed=True)
print(club.slug, Link.objects.create(club=club, role=Role.ORGANISER).token)
"""


@contextmanager
def database_of(server):
    if url := server.env.get("DATABASE_URL"):
        connection = psycopg.connect(url, autocommit=True)
    else:
        path = server.folder / "data" / "nertz.sqlite3"
        connection = sqlite3.connect(path, isolation_level=None, timeout=60)
    with closing(connection):
        yield connection


def until(database, query):
    deadline = time.monotonic() + 120
    while not database.execute(query).fetchone():
        assert time.monotonic() < deadline, query
        time.sleep(0.005)


def test_saves_that_wait_for_a_lock_leave_the_threads_to_others():
    with Server() as server, server.client() as client, database_of(server) as database:
        game, other = new_game(client), new_game(client)
        database.execute("BEGIN")
        database.execute(
            "UPDATE league_club SET version = version WHERE id = "
            f"(SELECT club_id FROM league_game WHERE slug = '{game['id']}')"
        )
        phones = [server.client() for _ in range(3 * THREADS)]
        for hand, phone in enumerate(phones, 1):
            headers = {"Authorization": f"Bearer {game['token']}", "Idempotency-Key": f"k{hand}"}
            body = json.dumps({"entries": entries(1)})
            phone.connection.request("POST", f"/api/v1/games/{game['id']}/hands/1", body, headers)
        for _ in range(10):
            assert client.get("/healthz").status == 200
            assert read(client, other)["hands"] == []
        if "DATABASE_URL" in server.env:
            assert save(client, other, 1, entries(1)).status == 200
        database.execute("COMMIT")
        for phone in phones:
            with phone:
                assert phone.connection.getresponse().status == 200


def test_an_import_outlives_a_kill_and_the_api_answers_when_it_is_whole():
    sheet = simulated_sheet(600)
    with Server() as server, database_of(server) as database, ThreadPoolExecutor(1) as pool:
        slug, token = server.python(CLUB).split()
        path = f"/api/v1/clubs/{slug}/imports"
        with server.client() as client:
            pool.submit(upload, client, path, token, sheet)
            until(database, "SELECT 1 FROM league_hand")
            server.kill()
        shown = "SELECT count(*) FROM league_game WHERE deleted_at IS NULL"
        assert database.execute(shown).fetchone() in [(0,), (60,)]
        server.start()
        until(database, "SELECT 1 FROM league_task WHERE finished")
        assert database.execute(shown).fetchone() == (60,)
        assert database.execute("SELECT count(*) FROM league_hand").fetchone() == (600,)
        with server.client() as client:
            assert upload(client, path, token, sheet).json()["already_there"] == 60
            assert client.request("DELETE", f"{path}/1", token=token).status == 204
            assert database.execute(shown).fetchone() == (0,)
            report = upload(client, path, token, simulated_sheet(100)).json()
        assert (report["number"], report["games"]) == (2, 10)
        assert database.execute(shown).fetchone() == (10,)
        assert "Traceback" not in server.log


def test_a_server_that_starts_in_the_sweeps_minute_sweeps_and_logs_no_error():
    with closing(Server(settings="tests.league.tasks.sweeping_at_once")) as server:
        server.skip_migrating()
        with database_of(server) as database:
            database.execute("INSERT INTO django_session VALUES ('old', '', '2020-01-01 00:00:00')")
            assert "ERROR" not in server.start().log
            until(database, "SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM django_session)")
        server.stop()
        assert "ERROR" not in server.log
