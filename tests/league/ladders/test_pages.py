import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from league.access.models import Grant, Role
from league.ladders.actions.challenges import fill_ladder
from league.ladders.actions.partnerships import name_partnership
from league.ladders.actions.seasons import save_season
from league.ladders.models import Challenge, Season
from league.ladders.names import side_key
from league.ladders.queries import season_table
from league.ladders.urls import urlpatterns
from tests.league.ladders.club import finish, ids, join, merge, new_club, played
from tests.league.ladders.test_seasons import WINTER
from tests.league.tables import called
from tests.machines.visitors import Visitor

MARKUP = "<i>Di</i>"
FOR_ORGANISERS = {"name_partners", "fill_challenges", "new_season", "edit_season", "divisions"}
FOR_ORGANISERS |= {"close_season", "correct_season", "reopen_season", "delete_season"}


@pytest.fixture
def club(db):
    club = new_club()
    played(club, 0, Ann=[called(15)], Bo=[(9, 3)], Cy=[(4, 6)])
    finish(club, 1, "Ann_Bo", f"Cy_{MARKUP}")
    name_partnership(club, ids(club, "Cy", MARKUP), "<i>Kings</i>")
    save_season(Season(club=club, **WINTER, divisions=2, moves=1))
    fill_ladder(club)
    return club


def url(name, club, *more):
    return reverse(f"ladders:{name}", args=[club.slug, *more])


def pages(club):
    for route in urlpatterns:
        pk = ids(club, "Cy")[0] if route.name == "player" else club.seasons.get().pk
        values = {"pk": pk, "key": side_key(ids(club, "Cy", MARKUP))}
        yield route.name, url(route.name, club, *map(values.get, [*route.pattern.converters][1:]))


@pytest.mark.parametrize("role", [None, *Role])
def test_each_page_opens_to_its_roles_and_keeps_names_as_text(client, club, role):
    if role:
        join(client, club, role)
    for name, path in pages(club):
        members = Role.SCORER if name == "challenge_move" else Role.VIEWER
        least = Role.ORGANISER if name in FOR_ORGANISERS else members
        if not role or role < least:
            assert client.get(path).status_code == client.post(path).status_code == 403, name
            continue
        for answer in (client.get(path), client.get(path, {"pairs": 1})):
            assert answer.status_code in (200, 302, 405), name
            assert "<i>" not in answer.text, name


def test_another_clubs_player_and_season_are_not_found(client, club):
    other = new_club(public=True)
    for path in (
        url("player", other, ids(club, "Ann")[0]),
        url("season", other, club.seasons.get().pk),
        url("partners", other, "1,x"),
    ):
        assert client.get(path).status_code == 404


def test_the_ladder_and_a_players_page_take_no_more_queries_in_a_larger_club(client, club):
    join(client, club, Role.VIEWER)
    paths = [url("ladder", club), url("player", club, ids(club, "Ann")[0])]

    def queries():
        client.get(paths[0])
        with CaptureQueriesContext(connection) as made:
            assert [client.get(path).status_code for path in paths] == [200, 200]
        return len(made)

    finish(club, 2, "Ann", "Bo")
    few = queries()
    for week in range(2, 12):
        finish(club, week, f"Ann_P{week}", f"Q{week}", f"R{week}", f"S{week}", f"T{week}")
    assert queries() == few
    assert "Q11" in client.get(paths[0], {"q": "q11"}).text


def test_a_merged_name_leads_to_the_player_it_became(client, club):
    join(client, club, Role.VIEWER)
    finish(club, 2, "Annie", "Bo")
    (annie,) = ids(club, "Annie")
    merge(club, "Annie", "Ann")
    assert client.get(url("player", club, annie)).context["record"].games == 3


def test_a_member_challenges_only_in_their_own_name(client, club):
    join(client, club, Role.SCORER)
    (ann,), (bo,), (cy,) = (ids(club, name) for name in ("Ann", "Bo", "Cy"))
    Grant.objects.update(player=bo)
    answer = client.post(url("challenge_move", club), {"challenge": f"{cy} {bo}"}, follow=True)
    assert "Only they or an organiser" in answer.text
    client.post(url("challenge_move", club), {"challenge": f"{bo} {ann}"})
    assert Challenge.objects.get().challenger.player_id == bo


def test_a_refused_season_comes_back_as_it_was_typed(client, club):
    join(client, club, Role.ORGANISER)
    form = client.get(url("new_season", club)).context["form"]
    typed = {name: value for name, value in form.initial.items() if value is not None}
    assert str(typed["starts"]) == "2025-02-01"
    answer = client.post(url("new_season", club), typed | {"name": "Thaw", "starts": "2025-01-20"})
    assert answer.status_code == 422
    assert "overlap Winter" in answer.text
    assert 'value="Thaw"' in answer.text
    assert client.post(url("new_season", club), typed).status_code == 302


def test_a_divisions_form_that_was_left_open_moves_only_whom_it_was_used_to_move(db):
    club, phone = new_club(), Visitor("organiser")
    ann, bo = ids(club, "Ann", "Bo")
    season = save_season(Season(club=club, divisions=2, **WINTER))
    join(phone.client, club, Role.ORGANISER)
    first, second = (phone.open(f"{season.get_absolute_url()}divisions/") for _ in range(2))
    first.press("Save", {f"player-{bo}": 1})
    second.press("Save", {f"player-{ann}": 2})
    assert {row.name: row.division for row in season_table(season)} == {"Bo": 1, "Ann": 2}


def test_the_api_pages_through_every_table_for_a_viewer_and_none_for_an_outsider(client, club):
    token = join(client, club, Role.VIEWER).token
    client.cookies.clear()
    (ann,) = ids(club, "Ann")

    def get(path):
        address = f"/api/v1/clubs/{club.slug}/{path}"
        assert client.get(address).status_code == 401
        return client.get(address, headers={"Authorization": f"Bearer {token}"}).json()

    page = get("ladder?limit=1&offset=1")
    assert (page["count"], [(x["place"], x["name"]) for x in page["items"]]) == (4, [(2, "Bo")])
    assert [x["name"] for x in get("ladder?pairs=true")["items"]] == ["Ann & Bo", "<i>Kings</i>"]
    record = get(f"ratings/{ann}")
    assert (record["wins"], record["partnerships"][0]["name"]) == (2, "Ann & Bo")
    assert get(f"ratings/{ann}/history")["items"][1]["explanation"].startswith("Up ")
    table = get(f"seasons/{get('seasons')['items'][0]['id']}/table")["items"]
    assert (table[0]["name"], table[0]["points"], table[0]["nights"]) == ("Ann", 24, [12, 12])
    assert get("challenge-ladder")["items"][0]["players"] == [ann]
    assert (get("challenges")["count"], get("partnerships")["count"]) == (0, 1)
    assert get("ratings/0")["problems"][0]["code"] == "not_found"


def test_a_kept_page_follows_the_next_change_and_is_not_shown_to_another_role(client, club):
    join(client, club, Role.VIEWER)
    path = url("player", club, ids(club, "Ann")[0])
    assert [client.get(path).text.count("games</dt><dd>2<") for _ in range(3)] == [1, 1, 1]
    assert "Rename, merge" not in client.get(path).text
    join(client, club, Role.ORGANISER)
    assert "Rename, merge" in client.get(path).text
    finish(club, 2, "Ann", "Bo")
    assert "games</dt><dd>3<" in client.get(path).text


@pytest.mark.parametrize(
    ("names", "question"), [("ABCD", "Can I still win?"), ("ABCDE", "make the top four?")]
)
def test_a_season_asks_about_the_top_four_only_if_someone_can_miss_it(db, client, names, question):
    club = new_club()
    finish(club, 0, *names)
    season = save_season(Season(club=club, **WINTER))
    join(client, club, Role.VIEWER)
    page = client.get(season.get_absolute_url()).text
    assert question in page
    assert ("chances/?top=1" in page) == (len(names) == 4)
