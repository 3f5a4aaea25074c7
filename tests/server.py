"""The real server, in a process of its own, on loopback, with data of its own."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from tests.migrated import (
    ROOT,
    address_of,
    administer,
    copy_migrated_database,
    copy_migrated_postgres,
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """Use as `with Server() as server:`, then `server.url`, such as http://127.0.0.1:41234.

    It has a fresh SQLite file, or a fresh database on the PostgreSQL server in `postgres`
    (default: DATABASE_URL; "" for SQLite). `beside=other` shares another server's data.
    `env` is its whole environment, for commands that should see the same data.

    `with` begins from a copy of a migrated database. `start` alone begins from nothing.
    """

    def __init__(
        self,
        *arguments,
        env=None,
        settings="league.settings",
        postgres=None,
        beside=None,
        command=(sys.executable, str(ROOT / "manage.py")),
        cwd=ROOT,
    ):
        self._scratch = tempfile.TemporaryDirectory(prefix="nertz-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self.arguments, self.command, self.cwd = arguments, command, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = self._database = None
        self._postgres = os.environ.get("DATABASE_URL", "") if postgres is None else postgres
        # Another folder may hold another release, and the demo keeps its data apart.
        self._takes_a_copy = cwd == ROOT and not beside and "--demo" not in arguments
        if beside:
            self.env = {**beside.env, **(env or {})}
            return
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("NERTZ_")}
        self.env.pop("DATABASE_URL", None)
        self.env |= {"NERTZ_DATA": str(self.folder / "data"), "DJANGO_SETTINGS_MODULE": settings}
        if self._postgres:
            self._database = f"nertz_{uuid.uuid4().hex}"
            administer(self._postgres, f"CREATE DATABASE {self._database}")
            self.env["DATABASE_URL"] = address_of(self._postgres, self._database)
        self.env |= env or {}

    def __enter__(self):
        try:
            if self._takes_a_copy:
                self.skip_migrating()
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, *_):
        self.close()

    def skip_migrating(self):
        if self._database:
            copy_migrated_postgres(self._postgres, self._database)
        else:
            copy_migrated_database(self.folder / "data" / "nertz.sqlite3")

    def start(self):
        """Start, or start again with the same port and data, and wait until it answers."""
        where = ["--host", "127.0.0.1", "--port", str(self.port)]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "start", *where, *self.arguments],
                env=self.env,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        # Long, because a first start downloads its packages.
        deadline = time.monotonic() + 600
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                with self.client() as client:
                    if client.get("/healthz").status == 200:
                        return self
            except OSError:
                pass
            time.sleep(0.05)
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self):
        """Stop it as Ctrl-C would, keeping its data."""
        if self.process and self.process.poll() is None:
            self.process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
            try:
                self.process.wait(20)
            except subprocess.TimeoutExpired:
                self.kill()

    def kill(self):
        """End it and its workers with no warning."""
        if os.name == "nt":
            self.process.kill()
        else:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def close(self):
        self.stop()
        if self._database:
            administer(self._postgres, f"DROP DATABASE {self._database} WITH (FORCE)")
            self._database = None
        self._scratch.cleanup()

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def client(self):
        return Client(self.port)

    def nertz(self, *arguments):
        """Run a command on this server's data."""
        command = [*self.command, *map(str, arguments)]
        return subprocess.run(
            command, env=self.env, cwd=self.cwd, capture_output=True, encoding="utf-8", input=""
        )

    def python(self, code):
        """Run code, with Django set up, on this server's data. Returns what it printed."""
        done = self.nertz("shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Client:
    """One kept-alive connection, with a cookie jar. It follows no redirect unless asked."""

    def __init__(self, port, connection=None):
        self.connection = connection or http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies = {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, data=None, **options):
        """Post `data` as JSON."""
        headers = {"Content-Type": "application/json", **options.pop("headers", {})}
        return self.request("POST", path, body=json.dumps(data), headers=headers, **options)

    def follow(self, url):
        """Open a link as a browser would. Returns the path it ends on, and the answer."""
        path = urlsplit(url)._replace(scheme="", netloc="").geturl()
        answer = self.get(path)
        if answer.status in (301, 302, 303):
            return self.follow(answer.headers["Location"])
        return path, answer

    def request(self, method, path, **options):
        response = self.send(method, path, **options)
        return Answer(response.status, response.headers, response.read())

    def events(self, path, **options):
        """Open a stream, and iterate over its events as dicts of `event`, `id` and `data`."""
        response = self.send("GET", path, **options)
        assert response.status == 200, (response.status, response.read())
        return _events(response)

    def send(self, method, path, *, body=None, headers=None, token=None):
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if self.cookies:
            headers["Cookie"] = "; ".join(f"{k}={v}" for k, v in self.cookies.items())
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            raise
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.split(";")[0].partition("=")
            self.cookies[name] = value
        return response


def _events(response):
    event = {}
    for line in response:
        name, _, value = line.decode().rstrip("\n").partition(": ")
        if name:
            event[name] = f"{event[name]}\n{value}" if name in event else value
        elif event:
            yield event
            event = {}
