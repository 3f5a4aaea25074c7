import json
from pathlib import Path

import pytest
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from league.access.grants import grant
from league.access.links import shared_links
from league.access.models import Grant, Link, Role
from league.clubs.models import Club
from league.core.refusal import RefusalError
from league.games.actions import lineup
from league.games.actions.starting import start_family_game
from league.tournaments.queries import read, tournaments
from league.transfer import club_version_1
from league.transfer.actions.clubs import import_club
from league.transfer.club_export import dump_club
from league.transfer.club_schema import FORMAT, TABLES, VERSION
from league.transfer.tables import ladder_table
from tests.league import tables
from tests.league.site.clubs.cast import account, linked
from tests.league.transfer.bringing import bring, totals_in
from tests.league.transfer.full_club import fill

#: Written by release 1.0. Never change it: every later release must import it whole.
RELEASED = (Path(__file__).parent / "club-version-1.json").read_bytes()
#: Its tables and columns that today's file holds in another way, or on purpose not at all.
NOT_CARRIED = {"link", "grant", "game.parent_scope", "game.parent_path", "game.managed"}


def tables_of(data):
    """Each table as a list of dicts, less the club's count of writes."""
    tables = {
        name: [dict(zip(table["fields"], row, strict=True)) for row in table["rows"]]
        for name, table in json.loads(data)["tables"].items()
    }
    del tables["club"][0]["version"]
    return tables


@pytest.fixture(scope="module")
def current(django_db_setup, django_db_blocker):
    """The released file's club, as this version writes it."""
    with django_db_blocker.unblock():
        tables = club_version_1.upgrade(json.loads(RELEASED)["tables"])
    return json.dumps({"format": FORMAT, "version": VERSION, "tables": tables}).encode()


def changed(table, field, value, row=0):
    """What puts a value into one cell of a file."""

    def change(data):
        archive = json.loads(data)
        found = archive["tables"][table]
        found["rows"][row][found["fields"].index(field)] = value
        return json.dumps(archive).encode()

    return change


def with_version(version):
    return lambda data: json.dumps(json.loads(data) | {"version": version}).encode()


def test_a_club_imports_to_an_equal_one_with_nothing_shared(club):
    other = Club.objects.create(name="Another")
    bring(other, "Someone else,Bo / 1,2")
    data = dump_club(fill(club))
    copy = import_club(data, None)

    expected = tables_of(data)
    expected["club"][0]["name"] = "Copy of Friday Nertz"
    assert tables_of(dump_club(copy)) == expected
    assert totals_in(copy) == totals_in(club)
    assert ladder_table(copy) == ladder_table(club)
    players = {pk for game in copy.games.all() for line in game.result for pk in line["players"]}
    assert players <= set(copy.players.values_list("pk", flat=True))

    night, tournament = copy.nights.get(), copy.tournaments.get()
    assert set(night.games.all()) == set(copy.games.filter(night_table__isnull=False))
    assert set(tournament.games.all()) == set(copy.games.filter(tournament_table__isnull=False))
    day, original = (read(tournaments().get(club=each)) for each in (copy, club))
    assert day.standings(0) == original.standings(0)
    assert not day.out_of_date(day.latest)

    private = [*Link.objects.values_list("token", flat=True), "Someone else"]
    for table in TABLES:
        if hasattr(table.model, "slug"):
            private += table.model.objects.values_list("slug", flat=True)
    assert [word for word in private if word.encode() in data] == []


def test_a_copy_lets_no_phone_in(club):
    game = start_family_game(club, [["Ann"], ["Bo"]], club.rules)
    for link in (*shared_links(club).values(), *shared_links(game).values()):
        grant(str(link.role), link)
    copy = import_club(dump_club(club), None)
    assert not Grant.objects.filter(link__club=copy).exists()
    assert set(shared_links(copy)) == set(shared_links(copy.games.get())) == set(Role)


def test_a_copy_on_the_same_server_is_told_apart_and_deleted_only_by_its_own_name(club, owner):
    data = dump_club(fill(club))
    user = club.organisers.get(owner=True).user
    copy, another = import_club(data, user), import_club(data, None)
    assert (copy.name, another.name) == ("Copy of Friday Nertz", "Copy 2 of Friday Nertz")
    home = owner.get("/").text
    assert "<bdi>Friday Nertz</bdi>" in home
    assert "<bdi>Copy of Friday Nertz</bdi>" in home

    phone = linked(club, Role.SCORER)
    assert phone.get(club.get_absolute_url()).status_code == 200
    assert phone.get(copy.get_absolute_url()).status_code == 403

    for meant, other in ((club, copy), (copy, club)):
        page = owner.post(reverse("clubs:delete", args=[meant.slug]), {"name": other.name})
        assert f"Delete <bdi>{meant.name}</bdi>" in page.text
    assert Club.objects.count() == 3


def test_a_strangers_club_of_the_same_name_is_no_reason_to_rename(club):
    data = dump_club(club)
    club.delete()
    Club.objects.create(name="Friday Nertz", listed=True)
    assert import_club(data, account()).name == "Friday Nertz"


def test_the_released_files_managed_games_are_just_those_of_its_tournaments():
    games = tables_of(RELEASED)["game"]
    kinds = {(game["managed"], game["parent_scope"].startswith("tournament:")) for game in games}
    assert kinds == {(True, True), (False, False)}


def test_the_released_file_imports_whole(db):
    club = import_club(RELEASED, None)
    now = tables_of(dump_club(club))
    for name, rows in tables_of(RELEASED).items():
        if name not in NOT_CARRIED:
            for old, new in zip(rows, now[name], strict=True):
                kept = {k: v for k, v in old.items() if f"{name}.{k}" not in NOT_CARRIED}
                assert kept.items() <= new.items(), name
    assert club.players.get(name="Zoë").key == "zoë"
    assert club.games.filter(finished=True, hands_played=2).exists()
    # It still knows its sheet.
    sheet = "Date,Ann,Bo,Cy,Zoë / 2024-03-06,6,17,-3,9"
    club.games.update(started_at="2020-01-01T12:00Z")
    assert bring(club, sheet)[0] is None


FAULTS = {
    "cut short": (lambda data: data[:-50], "cut short"),
    "a sheet": (lambda data: b"Ann,Bo\n1,2", "not a whole club"),
    "newer": (with_version(99), "newer Nertz League"),
    "no such version": (with_version(0), "not laid out as one"),
    "an unknown field": (lambda data: data.replace(b'"guest"', b'"colour"'), "player.colour"),
    "a lost row": (changed("seat", "player", 999), "“player” in row 1 of seat"),
    "a name twice": (changed("player", "name", "BO"), "two players have one name"),
    "a side twice": (changed("side", "number", 2), "rows disagree"),
    "bad rules": (changed("game", "settings", {"pile": 99}), "“settings” in row 1 of game"),
    "newer rules": (
        changed("game", "settings", {"schema": 2, "x": []}),
        "rules were saved by a newer",
    ),
    "an odd schema": (changed("club", "settings", {"schema": "1"}), "“settings” in row 1 of club"),
    "no such zone": (changed("club", "time_zone", "Mars"), "“time_zone”"),
    "an impossible hand": (changed("entry", "points", 500), "game 1: Ann: no counts give 500"),
    "an odd entry in the history": (changed("revision", "after", {"1": 7}, 5), "row 6 of revision"),
    "a history with no hand": (changed("revision", "hand", None, 2), "row 3 of revision"),
    "a void that says nothing": (changed("revision", "after", {}, 6), "row 7 of revision"),
    "an empty adjustment": (changed("revision", "after", {}, 7), "row 8 of revision"),
    "an odd ending": (changed("revision", "before", {"ending": 1}, 8), "row 9 of revision"),
    "a slip for no side": (changed("revision", "after", {"9": [1, 0]}, 10), "row 11 of revision"),
    "an odd submission": (changed("submission", "content", {"entries": [1]}), "“content”"),
    "an odd warning": (changed("submission", "warnings", ["late"]), "“warnings”"),
    "held for no reason": (changed("submission", "held_for", "", 4), "that is held"),
    "points that are no number": (changed("finalline", "points", "1/0"), "“points”"),
    "nights that are no numbers": (changed("finalline", "nights", [None]), "“nights”"),
    "no divisions": (changed("season", "divisions", 0), "“divisions”"),
    "a season backwards": (changed("season", "ends", "2020-01-01"), "no night that could count"),
    "an odd basis": (changed("nightround", "basis", {"1.1": "x"}), "“basis”"),
    "an odd ruling": (changed("tournamentround", "ruled_on", [[]]), "“ruled_on”"),
    "a round of no stage": (changed("tournamentround", "stage", 9), "do not fit its plan"),
    "merged into themselves": (changed("player", "merged_into", 1), "merged too"),
    "a game from the future": (changed("game", "version", 10**9), "above the club's"),
}


@pytest.mark.parametrize(("change", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_faulty_file_is_refused_whole(db, current, change, cause):
    with pytest.raises(RefusalError) as caught:
        import_club(change(current), None)
    assert cause in str(caught.value)
    assert not Club.objects.exists()


OLD_FAULTS = {
    **{name: FAULTS[name] for name in ("an unknown field", "a lost row", "an impossible hand")},
    "another club's night": (changed("game", "parent_scope", "night:abcdefghjkmn"), "not in it"),
    "a lost night": (changed("game", "parent_scope", "night:{night.9}"), "not in it"),
    "an odd plan": (changed("tournament", "stages", [7]), "damaged"),
}


@pytest.mark.parametrize(("change", "cause"), OLD_FAULTS.values(), ids=OLD_FAULTS)
def test_a_faulty_file_of_version_1_is_refused_whole(db, change, cause):
    with pytest.raises(RefusalError) as caught:
        import_club(change(RELEASED), None)
    assert cause in str(caught.value)
    assert not Club.objects.exists()


def cells_of(data):
    tables = json.loads(data)["tables"].items()
    return [(name, field) for name, table in tables for field in table["fields"] if table["rows"]]


ODD = [
    None,
    True,
    0,
    -1,
    2,
    2**70,
    1.5,
    "",
    "x" * 300,
    "\0",
    "\ud800",
    "{game.0}",
    "0001-01-01",
    [],
    {},
]


def imported_or_refused(file, data):
    cell, value = data.draw(st.sampled_from(cells_of(file))), data.draw(st.sampled_from(ODD))
    try:
        club = import_club(changed(*cell, value)(file), None)
    except RefusalError:
        return
    assert dump_club(club)


@settings(max_examples=25)
@given(st.data())
def test_any_value_in_a_file_is_imported_or_refused(db, current, data):
    imported_or_refused(current, data)


@settings(max_examples=settings().max_examples // 10)
@given(st.data())
def test_any_value_in_a_file_of_version_1_is_imported_or_refused(db, data):
    imported_or_refused(RELEASED, data)


def test_the_history_of_a_side_that_its_entry_dealt_in_is_accepted(db, current):
    assert import_club(changed("revision", "before", {}, 2)(current), None).games.exists()


@pytest.mark.parametrize("column", ["before", "after"])
def test_a_change_of_players_that_could_not_be_undone_is_refused(db, column):
    game = tables.table("Ann", "Bo")
    lineup.set_playing(game, 2, False, "Ann")
    damage = changed("revision", column, {"seat two": None}, -1)
    with pytest.raises(RefusalError, match="history cannot be read"):
        import_club(damage(dump_club(game.club)), None)
