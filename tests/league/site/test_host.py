"""The host's page and `nertz links`."""

import json
import logging
import os
import re
import subprocess

import pytest
from django.contrib.auth.models import User

from league.access.links import replace_link
from league.access.models import Role
from league.access.queries import shared_link
from league.clubs.actions import make_club
from league.server.http.logs import WithoutTokens
from league.site.host.key import host_path
from league.site.host.listing import everything
from league.tournaments.actions.starting import start_tournament
from tests.league.tables import table
from tests.phones import entries, new_game, save
from tests.server import Server


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path


def test_the_page_opens_by_its_link_and_never_for_being_on_this_machine(db, client):
    table("Ann", "Bo")
    client.cookies["nertz_host"] = ""
    assert client.get("/host/", REMOTE_ADDR="127.0.0.1").status_code == 403
    path = host_path()
    assert client.get(f"{path}x").status_code == 403
    assert "Ann and Bo" in client.get(path, follow=True).text
    assert "Ann and Bo" not in client.get("/host/?q=zed").text
    assert "Ann and Bo" in client.get("/host/?q=BO").text
    assert host_path() == path != host_path(new=True)
    assert client.get("/host/").status_code == 403


def test_a_log_hides_the_link():
    path = host_path()
    line = WithoutTokens().format(logging.makeLogRecord({"msg": f"Failed: {path}"}))
    assert path.rpartition("/")[2] not in line


def test_each_link_makes_a_browser_the_organiser(db, client):
    family = table("Ann", "Bo").club.family
    club = make_club(User.objects.create_user("ann"), "Club")
    inside, alone = start_tournament(club, "Cup"), start_tournament(None, "Open")
    paths = {(each.kind, each.name): each.path for each in everything()}
    pages = {
        ("family", "Ann and Bo"): family.get_absolute_url(),
        ("tournament", "Cup"): f"/t/{inside.slug}/settings/",
        ("tournament", "Open"): f"/t/{alone.slug}/settings/",
        ("club", "Club"): f"/clubs/{club.slug}/settings/",
    }
    assert paths.keys() == pages.keys()
    for thing, page in pages.items():
        assert client.get(page).status_code == 403
        client.get(paths[thing])
        assert client.get(page).status_code == 200
    replace_link(shared_link(club, Role.ORGANISER))
    assert client.get(paths["tournament", "Cup"]).status_code == 404


@pytest.mark.once
@pytest.mark.skipif(os.name == "nt", reason="It needs a pseudo-terminal")
def test_start_shows_the_link_on_a_terminal_and_opens_it_on_a_desktop(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    os.mkfifo(opened)
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    server = Server(env={"DISPLAY": ":99", "BROWSER": str(browser)}, postgres="")
    server.env.pop("SSH_CONNECTION", None)
    server.skip_migrating()
    screen, terminal = os.openpty()
    command = [*server.command, "start", "--host", "127.0.0.1", "--port", "0"]
    with (
        subprocess.Popen(command, env=server.env, stdout=terminal) as process,
        os.fdopen(screen) as lines,
    ):
        os.close(terminal)
        try:
            link = next(line.strip() for line in lines if "/host/key/" in line)
            assert opened.read_text().strip() == link
        finally:
            process.terminate()
    listed = json.loads(server.nertz("links", "--json").stdout)
    assert listed == {"links": [], "host_path": re.sub("http://[^/]+", "", link)}
    assert (server.folder / "data" / "host-key").stat().st_mode & 0o777 == 0o600
    server.close()


def test_the_host_alone_downloads_a_backup_that_restores(tmp_path):
    with Server() as server, server.client() as host:
        game = new_game(host)
        host.get("/")
        form = {
            "body": f"csrfmiddlewaretoken={host.cookies['csrftoken']}",
            "headers": {"Content-Type": "application/x-www-form-urlencoded"},
        }
        assert host.request("POST", "/host/backup/", **form).status == 403
        _, page = host.follow(json.loads(server.nertz("links", "--json").stdout)["host_path"])
        assert 'action="/host/backup/"' in page.text
        backup = host.request("POST", "/host/backup/", **form)
        assert re.fullmatch(
            r'attachment; filename=".*\.nertz"', backup.headers["Content-Disposition"]
        )
        assert "no-store" in backup.headers["Cache-Control"]
        assert save(host, game, 1, entries(1)).status == 200
        (tmp_path / "scores.nertz").write_bytes(backup.body)
        checked = server.nertz("restore", tmp_path / "scores.nertz", "--check", "--json")
        assert json.loads(checked.stdout)["games"] == 1
