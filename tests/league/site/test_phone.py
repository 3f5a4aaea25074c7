"""What a phone did alone arrives once, as of when it was done, and only where it has the right."""

import itertools
import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone, translation

from league.access.links import replace_links
from league.access.models import Role
from league.clubs.models import Club, Player
from league.clubs.players import rename
from league.core.phone_text import plural
from league.games.actions import lineup
from league.games.actions.starting import rematch
from league.games.loading import load_sheet
from league.games.models import Game
from league.games.phone_state import server_mark
from league.site.phone import own_page
from nertz_rules import STANDARD
from tests.league.tables import let_in

pytestmark = pytest.mark.django_db

FIRST, SECOND, DAY = "abcdefghjkmn", "pqrstuvwxyz2", 86_400
_keys = (f"key-{number}" for number in itertools.count())


def made(kind, game=FIRST, joined=None, **values):
    at = int((timezone.now() - timedelta(days=2)).timestamp() * 1000)
    change = {"kind": kind, **values}
    return {"key": next(_keys), "game": game, "at": at, "joined": joined or {}, "change": change}


def start(game=FIRST, sides=(["Ann"], ["Bo"]), **more):
    people = [[p if isinstance(p, dict) else {"name": p} for p in side] for side in sides]
    return made("start", game, **{"rules": STANDARD.settings(), "sides": people, **more})


def hand(number, *points, seen=0, **more):
    entries = [{"side": side, "points": each} for side, each in enumerate(points, 1)]
    return made("hand", hand=number, entries=entries, seen=seen, **more)


def send(client, change, seconds_ago=0, **more):
    body = change | {"seconds_ago": seconds_ago, **more}
    headers = {"Idempotency-Key": change["key"]}
    answer = client.post("/phone/changes/", body, "application/json", headers=headers)
    assert answer.json()["key"] == change["key"]
    return answer


def totals(slug=FIRST):
    return {line.name: line.total for line in load_sheet(Game.objects.get(slug=slug)).lines}


def upload(client, content):
    file = SimpleUploadedFile("games.json", content)
    return client.post("/phone/file/", {"file": file}, follow=True)


def as_file(*changes):
    return json.dumps({"format": "nertz-league-phone", "version": 1, "changes": changes})


def test_every_change_sent_again_later_changes_nothing(client):
    changes = [
        start(),
        hand(1, 10, 5),
        made("void", hand=1, voided=True),
        made("void", hand=1, voided=False),
        made("adjust", side=2, points=-10, reason="False call"),
        made("join", people=[{"name": "Cy"}], starting_total=3),
        made("leave", side=1),
        made("come_back", side=1),
        made("pile", side=2, pile=7),
        made("rules", rules=STANDARD.changed({"handicap": "fixed", "target": 60}).settings()),
        made("last_hand", hand=2),
        made("play_on"),
        made("end"),
    ]
    assert [send(client, change).status_code for change in changes] == [200] * len(changes)
    game = Game.objects.get()
    before = load_sheet(game), game.revisions.count()
    assert (game.finished, game.rules.target, totals()) == (
        True,
        60,
        {"Ann": 10, "Bo": -5, "Cy": 3},
    )
    assert [send(client, change).status_code for change in changes[::-1]] == [200] * len(changes)
    assert (load_sheet(Game.objects.get()), game.revisions.count()) == before
    keys = client.get(f"/api/v1/games/{FIRST}/keys").json()["keys"]
    assert sorted(keys) == sorted(change["key"] for change in changes)


def test_games_hands_and_history_are_dated_when_they_were_played(client):
    send(client, start(), 3 * DAY)
    send(client, hand(1, 10, 5), 2 * DAY)
    body = {"entries": [{"side": 1, "points": 3}], "seconds_ago": 10**30}
    path = f"/api/v1/games/{FIRST}/hands/2"
    client.post(path, body, "application/json", headers={"Idempotency-Key": "k"})
    game = Game.objects.get()
    played = [each.played_at for each in game.hands.order_by("number")]
    times = [game.started_at, *played, game.revisions.earliest("id").made_at]
    assert [(timezone.now() - time).days for time in times] == [3, 2, 3, 2]


def test_a_game_joins_the_phones_family_with_the_piles_that_were_dealt(client):
    client.post("/", {"names": "Ann, Jhon"})
    john = Player.objects.get(name="Jhon")
    rename(john, "John")
    rules = STANDARD.changed({"handicap": "fixed"}).settings()
    sides = [["ann"], [{"name": "Jhon", "id": john.pk}]]
    send(client, start(sides=sides, rules=rules, piles=[None, 7], server=server_mark()))
    sheet = load_sheet(Game.objects.get(slug=FIRST))
    assert (Club.objects.count(), Player.objects.count()) == (1, 2)
    assert [(sheet.name_of(side), sheet.pile_for(side, 1)) for side in (1, 2)] == [
        ("Ann", 13),
        ("John", 7),
    ]


def test_another_familys_id_gives_away_no_name(client):
    Client().post("/", {"names": "Secret, Other"})
    sides = [["Ann"], [{"name": "Bo", "id": Player.objects.get(name="Secret").pk}]]
    send(client, start(sides=sides, server=server_mark()))
    assert set(totals()) == {"Ann", "Bo"}


def test_a_phone_that_lost_its_first_answer_is_given_the_same_cookie_again(client):
    change = start()
    send(Client(), change, seed="a" * 48)
    stranger = Client()
    send(stranger, change, seed="b" * 48)
    assert send(stranger, hand(1, 10, 5)).status_code == 403
    send(client, change, seed="a" * 48)
    assert send(client, hand(1, 10, 5)).status_code == 200


def test_a_taken_address_is_refused_and_grants_nothing(client):
    send(Client(), start())
    assert send(client, start()).status_code == 422
    assert client.get(f"/g/{FIRST}/").status_code == 403


def test_a_server_for_clubs_only_takes_no_game_from_a_phone(client, settings):
    settings.NERTZ_ANONYMOUS_GAMES = False
    assert "clubs only" in send(client, start()).text
    assert not client.get("/phone/games/").json()["may_start"]
    assert not Club.objects.exists()


def test_a_watcher_and_a_revoked_scorer_change_nothing(client):
    send(client, start())
    game, watcher, scorer = Game.objects.get(), Client(), Client()
    let_in(watcher, game, Role.VIEWER)
    let_in(scorer, game, Role.SCORER)
    assert send(scorer, hand(1, 10, 5)).status_code == 200
    replace_links(game, Role.SCORER)
    for phone in (watcher, scorer):
        for change in (hand(2, 1, 1), made("end"), made("void", hand=1, voided=True)):
            assert send(phone, change).status_code == 403
    assert (totals(), game.revisions.count()) == ({"Ann": 10, "Bo": 5}, 1)
    assert scorer.get(f"/phone/games/?have={FIRST}.1").json()["gone"] == [FIRST]

    # Its rematch was played all the same, so that is kept as a game of its own.
    assert send(scorer, start(SECOND, rematch_of=FIRST)).status_code == 200
    assert Game.objects.get(slug=SECOND).club != game.club


def test_a_locked_game_is_not_changed_by_what_a_scorer_did_offline(client):
    send(client, start())
    scorer = Client()
    let_in(scorer, Game.objects.get(), Role.SCORER)
    Game.objects.update(locked_by_season=True)
    assert send(scorer, made("adjust", side=1, points=50, reason="Mine")).status_code == 422
    assert send(scorer, hand(1, 10, 5)).status_code == 409
    assert totals() == {"Ann": 0, "Bo": 0}


def test_two_phones_that_each_played_a_rematch_keep_both_games(client):
    send(client, start())
    send(client, made("end"))
    online = rematch(Game.objects.get())
    send(client, start(SECOND, rematch_of=FIRST))
    offline = Game.objects.get(slug=SECOND)
    assert (offline.club, offline.rematch_of) == (online.club, None)


def test_a_hand_for_someone_who_joined_on_this_phone_is_not_held(client):
    send(client, start())
    joining = made("join", people=[{"name": "Cy"}])
    send(client, joining)
    assert send(client, hand(1, 1, 2, 3, joined={joining["key"]: 3})).status_code == 200
    assert totals() == {"Cy": 3, "Bo": 2, "Ann": 1}


def test_scores_follow_their_player_where_another_phone_seated_someone_first(client):
    send(client, start())
    game = Game.objects.get()
    lineup.add_side(game, [game.club.players.create(name="Di", key="di")], "Ann")
    joining = made("join", people=[{"name": "Cy"}])
    assert send(client, joining).json()["side"] == 4
    joined = {joining["key"]: 3}
    send(client, made("adjust", side=3, points=9, reason="Late", joined=joined))
    assert (totals()["Cy"], totals()["Di"]) == (9, 0)
    # The table is not the one that this phone saw, so a person looks at the hand.
    assert send(client, hand(1, 1, 2, 3, joined=joined)).status_code == 409
    assert [entry["side"] for entry in game.submissions.get().content["entries"]] == [1, 2, 4]


def test_a_score_for_someone_whose_joining_was_refused_goes_to_nobody_else(client):
    send(client, start(sides=[["Ann"], ["Bo"], ["Di"]]))
    assert send(client, hand(1, 1, 2, 3, joined={"never-arrived": 3})).status_code == 422


@pytest.mark.parametrize(
    "change",
    [
        start(piles=[7]),
        start(sides=[["Ann"]]),
        start(sides=[["Ann"], ["x" * 61]]),
        start(rules={"target": -1}),
        start(rules={"unheard_of": 1}),
        start(game="../elsewhere"),
        start(piles=[10**30, 1]),
        made("dance"),
    ],
)
def test_a_start_that_makes_no_game_is_refused_and_leaves_nothing(client, change):
    assert send(client, change).status_code == 422
    assert not Club.objects.exists()


def test_a_phone_is_sent_only_the_games_that_it_lacks(client):
    send(client, start())
    send(client, start(SECOND, sides=[["Cy"], ["Bo"]]))
    version = Game.objects.get(slug=FIRST).version
    told = client.get(f"/phone/games/?have={FIRST}.{version},aaaaaaaaaaaa.3").json()
    assert [game["state"]["id"] for game in told["games"]] == [SECOND]
    assert told["gone"] == ["aaaaaaaaaaaa"]
    assert {player["name"] for player in told["players"]} == {"Ann", "Bo", "Cy"}
    assert Client().get(f"/phone/games/?have={FIRST}.0").json()["games"] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_file_imports_once_with_its_dates(client, encoding):
    content = as_file(start(sides=[["Zoë"], ["Bo"]]), hand(1, 10, 5)).encode(encoding)
    assert "1 game was brought in." in upload(client, content).text
    assert "the server has all of that already" in upload(client, content).text
    assert totals() == {"Zoë": 10, "Bo": 5}
    assert (timezone.now() - Game.objects.get().started_at).days == 2


def test_the_phone_that_saved_a_file_keeps_its_game_and_nobody_else_gains_it(client):
    change, importer, stranger = start(), Client(), Client()
    upload(importer, as_file(change).encode())
    assert importer.get(f"/api/v1/games/{FIRST}/keys").json()["keys"] == []
    send(client, change)
    send(stranger, change)
    assert send(client, hand(1, 10, 5)).status_code == 200
    assert send(stranger, hand(2, 10, 5)).status_code == 403


def test_a_file_says_what_it_could_not_add_and_adds_the_rest(client):
    changes = [hand(1, 1, 1, game=SECOND), start(), hand(1, 999, 5), hand(1, 10, 5)]
    page = upload(client, as_file(*changes).encode()).text
    assert "a game that this browser cannot score" in page
    assert "no counts give 999 points" in page
    assert totals() == {"Ann": 10, "Bo": 5}


@pytest.mark.parametrize(
    "content",
    [b"Ann,Bo\n1,2", b"[" * 100_000, b"\xff\x00", as_file(start()).encode()[:-9], b"{}"],
    ids=["sheet", "deep", "binary", "cut short", "other"],
)
def test_any_other_file_is_refused_whole(client, content):
    page = upload(client, content)
    assert (page.status_code, Game.objects.count()) == (422, 0)
    assert "nothing was added" in page.text


@pytest.mark.parametrize("path", ["/phone/", "/phone/kit.js"])
def test_the_phones_own_page_holds_nothing_of_whoever_asked(client, path):
    send(client, start(sides=[["Zelda"], ["Bo"]]))
    answer = client.get(path)
    assert answer.content == Client().get(path).content
    assert "Zelda" not in answer.text
    assert "csrfmiddlewaretoken" not in answer.text
    assert client.get(path, headers={"If-None-Match": answer["ETag"]}).status_code == 304


def test_the_worker_is_installed_afresh_when_the_phones_words_change(client, monkeypatch):
    monkeypatch.setattr(own_page, "_own_page", lambda language: f"Words in {language}")
    with translation.override("de"):
        german = own_page.own_page_tag()
    assert german not in client.get("/worker.js").text
    assert german in client.get("/worker.js", headers={"Accept-Language": "de"}).text


def test_a_sentence_is_sent_in_every_plural_form():
    def polish(n):
        return "one" if n == 1 else "few" if n % 10 in (2, 3, 4) and n // 10 != 1 else "many"

    assert set(plural(polish).values()) == {"one", "few", "many"}
