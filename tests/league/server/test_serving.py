"""`nertz start` on the host's computer: its port, its workers, its folder and Windows' loop."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import uvicorn

from league.cli import main, start
from league.core.command_errors import SetupError
from league.server import serving
from league.server.storage import data_folder
from tests.phones import new_game
from tests.server import Server

pytestmark = pytest.mark.once


def eventually(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return {int(c) for c in children if b"spawn_main" in Path(f"/proc/{c}/cmdline").read_bytes()}


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the workers in /proc")
def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_parent():
    with Server("--workers", "2", postgres="") as server:
        dead, _ = workers_of(server)
        os.kill(dead, signal.SIGKILL)
        eventually(lambda: "is replaced" in server.log and len(workers_of(server) - {dead}) == 2)
        with server.client() as phone:
            assert new_game(phone)
        server.process.kill()
        eventually(lambda: not is_listening(server.port))

        server.start().process.terminate()
        assert server.process.wait(60) == 0
        assert not is_listening(server.port)
        assert "Traceback" not in server.log


def test_the_port_comes_from_the_option_or_else_from_port(monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        monkeypatch.setenv("NERTZ_ON_WIFI", "no")
        for variable, option, said in [
            (port, [], f"Port {port} is already in use"),
            ("nonsense", ["--port", port], f"Port {port} is already in use"),
            ("nonsense", [], "PORT must be from 0 to 65535, not nonsense."),
            ("65536", [], "PORT must be from 0 to 65535, not 65536."),
            (port, ["--port", "-1"], "--port must be from 0 to 65535, not -1."),
        ]:
            monkeypatch.setenv("PORT", variable)
            assert main(["start", "--host", "127.0.0.1", *option]) == 1
            assert said in capsys.readouterr().err


@pytest.mark.parametrize(("public", "advised"), [("", True), ("https://scores.test", False)])
def test_on_wifi_start_says_what_to_do_if_phones_cannot_connect(
    public, advised, settings, monkeypatch, capsys
):
    settings.NERTZ_BASE_URL = public
    monkeypatch.setattr(start, "wifi_addresses", lambda: ["192.168.1.5"])
    start._announce("0.0.0.0", 8000, as_json=False)
    said = capsys.readouterr().out
    assert [word in said for word in ("firewall", "Guest", "awake")] == [advised] * 3


@pytest.mark.parametrize("part", ["", "rates"])
def test_a_read_only_folder_is_refused_and_unhealthy(
    part, db, client, settings, monkeypatch, tmp_path
):
    settings.DATA_FOLDER = tmp_path
    rates = {**settings.CACHES["rates"], "LOCATION": tmp_path / "rates"}
    settings.CACHES = {**settings.CACHES, "rates": rates}
    (tmp_path / "rates").mkdir(exist_ok=True)
    data_folder.check_writable()
    assert client.get("/healthz").status_code == 200
    # Modes would not stop root, whom tests may run as.
    monkeypatch.setattr(os, "access", lambda path, _mode: path != tmp_path / part)
    with pytest.raises(SetupError, match="can't be written to"):
        data_folder.check_writable()
    assert client.get("/healthz").status_code == 503


def test_on_windows_a_phone_that_drops_as_it_connects_does_not_stop_the_server(monkeypatch):
    """The loop is ours, on this system's own, and its first accept fails as Windows' does."""
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        chosen = serving.configuration(workers=1).loop

    async def hello(_scope, _receive, send):
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    config = uvicorn.Config(hello, loop=chosen, lifespan="off", log_config=None)
    server, dropped = uvicorn.Server(config), []

    async def two_phones(listener):
        loop = asyncio.get_running_loop()
        accept = loop.sock_accept

        async def dropping_the_first(sock):
            phone, address = await accept(sock)
            if not dropped:
                dropped.append(phone.close())
                raise OSError(22, "The specified network name is no longer available")
            return phone, address

        loop.sock_accept = dropping_the_first
        running = asyncio.create_task(server.serve(sockets=[listener]))
        socket.create_connection(listener.getsockname()).close()
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        answer = await reader.readline()
        writer.close()
        server.should_exit = True
        await running
        return answer

    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        asyncio.Runner(loop_factory=config.get_loop_factory()) as runner,
    ):
        assert b"204" in runner.run(asyncio.wait_for(two_phones(listener), 60))
    assert dropped


def test_it_serves_without_a_postgresql_driver_as_on_windows_on_arm(tmp_path):
    (tmp_path / "psycopg.py").write_text("raise ImportError('no pq wrapper available')")
    server = Server(env={"PYTHONPATH": str(tmp_path)}, postgres="")
    with server, server.client() as phone:
        assert new_game(phone)


@pytest.mark.parametrize(("chosen", "name"), [("", "Łucja".encode()), ("cp1252", rb"\u0141ucja")])
def test_a_name_outside_windows_code_page_is_printed(chosen, name, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("hand,player,points\n1,Łucja,20\n1,Bo,3\n", encoding="utf-8")
    as_on_windows = (
        "import sys; sys.stdout.reconfigure(encoding='cp1252', errors='strict');"
        "from league.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", as_on_windows, "ratings", sheet]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": chosen}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert name in done.stdout


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        (("macosx-10.15-universal2", (3, 14), "x86_64"), "An Intel Mac needs Python 3.13"),
        (("macosx-10.15-universal2", (3, 14), "arm64"), "Check the connection"),
        (("macosx-10.13-universal2", (3, 13), "x86_64"), "Check the connection"),
        (("win-arm64", (3, 11), "ARM64"), "64-bit"),
        (("win32", (3, 13), "AMD64"), "64-bit"),
    ],
)
def test_a_failed_install_names_a_python_that_has_the_packages(python, advice):
    from manage import why_not_installed

    assert advice in why_not_installed(*python)
