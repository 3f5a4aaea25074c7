"""Empty databases that are migrated already, since migrating takes longer than most tests.

SQLite's is made once for each state of the migrations, and kept in the temporary folder.
PostgreSQL's is made once in each process.
"""

import atexit
import functools
import getpass
import hashlib
import os
import sqlite3
import subprocess
import sys
import tempfile
import uuid
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

ROOT = Path(__file__).resolve().parent.parent


def copy_migrated_database(to):
    sources = [ROOT / "requirements.lock", *sorted(ROOT.glob("league/migrations/*.py"))]
    state = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    kept = Path(tempfile.gettempdir(), f"nertz-migrated-{getpass.getuser()}-{state}.sqlite3")
    if not kept.exists():
        _make_file(kept)
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_bytes(kept.read_bytes())


def copy_migrated_postgres(server, to):
    administer(server, f"DROP DATABASE {to}")
    administer(server, f"CREATE DATABASE {to} TEMPLATE {_template_on(server)}")


def administer(server, statement):
    with psycopg.connect(server, dbname="postgres", autocommit=True) as connection:
        connection.execute(statement)


def address_of(server, database):
    address = urlsplit(server)
    query = f"?{address.query}" if address.query else ""
    return f"postgres://{address.netloc}/{database}{query}"


@functools.cache
def _template_on(server):
    name = f"nertz_{uuid.uuid4().hex}"
    administer(server, f"CREATE DATABASE {name}")

    @atexit.register
    def drop():
        # A throw-away server has gone by then.
        with suppress(psycopg.OperationalError):
            administer(server, f"DROP DATABASE {name}")

    with tempfile.TemporaryDirectory(prefix="nertz-") as folder:
        _migrate(folder, DATABASE_URL=address_of(server, name))
    return name


def _migrate(folder, **database):
    env = {**os.environ, "NERTZ_DATA": folder, "DJANGO_SETTINGS_MODULE": "league.settings"}
    env.pop("DATABASE_URL", None)
    migrate = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks"]
    subprocess.run(migrate, env=env | database, check=True, stdout=subprocess.DEVNULL)


def _make_file(kept):
    with tempfile.TemporaryDirectory(prefix="nertz-") as folder:
        _migrate(folder)
        whole = Path(folder, "whole")
        with closing(sqlite3.connect(Path(folder, "nertz.sqlite3"))) as made:
            made.execute("VACUUM INTO ?", [str(whole)])
        # In one step, since several test processes may be doing this at once.
        whole.replace(kept)
