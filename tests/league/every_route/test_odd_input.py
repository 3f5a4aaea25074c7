"""Nothing that is typed into a form or an address brings a 500, or reaches another club."""

import re
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from django.urls import resolve
from hypothesis import given
from hypothesis import strategies as st

from tests.league.every_route.addresses import EVERY_FACE, route_of
from tests.league.every_route.cast import ELSEWHERE
from tests.league.every_route.odd import DEEP, ODD, ODD_JSON, WORST, in_turn, odd_text
from tests.league.every_route.pages import Form, shape
from tests.league.every_route.rows import pointed_at
from tests.league.every_route.visits import as_bytes, ask, query

pytestmark = pytest.mark.django_db

#: Buttons that the cast's pages have no cause to show.
RARE_BUTTONS = {
    "/g/{finished_game}/rematch/": "again",
    "/clubs/{club}/challenges/fill/": "pairs",
    "/t/{knockout}/promote/": "gone",
    "/t/{tournament}/held/": "game",
    "/t/{tournament}/teams/follow/": "follow",
    "/clubs/{club}/seasons/{season}/teams/follow/": "follow",
    "/clubs/{club}/calendar/link/": "link",
    "/names/answer/": "phone",
    "/clubs/{club}/seasons/{fixture_season}/entrants/{fixture_entrant}/move/": "division",
    "/clubs/{club}/seasons/{fixture_season}/entrants/{fixture_entrant}/reinstate/": "again",
    "/g/{game}/hands/1/void-later/": "again",
    "/g/{game}/players/rejoin/": "side",
    "/g/{family_game}/family/ask/": "again",
    "/family/{family}/games/{family_game}/delete/": "again",
    "/family/{family}/people/{relative}/unmerge/": "again",
    "/family/{family}/people/{relative}/remove/": "again",
    "/family/{family}/phones/answer/": "request",
    "/t/{tournament}/arrive/": "entrant",
    "/t/{tournament}/entrants/1/alone/": "again",
    "/t/{tournament}/entrants/1/back/": "again",
    "/t/{tournament}/tables/{table}/drop-ruling/": "agreed",
    "/t/{tournament}/tables/{table}/keep-ruling/": "again",
    "/t/{tournament}/tables/{table}/winner/": "winner",
    "/t/{tournament}/tables/{table}/reopen/": "again",
    # A script posts JSON here, so this shows only that a form is turned away.
    "/phone/changes/": "key",
}
NAMED_IN_FORMS = ("Player", "Game", "Revision", "Organiser", "TournamentTable", "Penalty")


@pytest.fixture(scope="module")
def forms(cast, sent):
    rare = [
        Form("POST", action.format(**cast.ids), {}, {name: ["1"]}, [])
        for action, name in RARE_BUTTONS.items()
    ]
    return [form for form, _ in sent] + rare


class Crashes(dict):
    """The first request to bring each exception, so that one run lists them all as it goes."""

    def note(self, answer, *request):
        if answer.crash and answer.crash not in self:
            self[answer.crash] = ascii(request)[:200]
            print(answer.crash, self[answer.crash], flush=True)

    def __str__(self):
        return "\n".join(f"{crash}\n    {request}" for crash, request in self.items())


def test_every_page_that_takes_a_post_has_a_form_here(crawled, sent, forms):
    assert [path for path, answer, _ in crawled if answer.crash] == []
    only_posted = {route_of(path) for path, answer, _ in crawled if answer.status_code == 405}
    assert sorted(each.__name__ for each in only_posted - {route_of(f.action) for f in forms}) == []
    # Filled in as they are, they get past validation, so an odd value reaches the action.
    posts = [answer for form, answer in sent if form.method == "POST"]
    worked = [answer for answer in posts if answer.changes]
    assert [(str(form), answer.crash) for form, answer in sent if answer.crash] == []
    assert len(worked) > 0.7 * len(posts)


def fields_of(forms):
    """Each field once for a route, whichever of its forms and sides has it."""
    found = {}
    for form in forms:
        for name in form.fields | form.button:
            found.setdefault((shape(form.action)[0], name.rstrip("0123456789")), (form, name))
    return list(found.values())


def test_no_field_of_any_form_crashes_on_an_odd_value(cast, forms):
    crashes, fields = Crashes(), fields_of(forms)
    for odd in ODD if DEEP else [None]:
        for turn, (form, name) in enumerate(fields):
            [value] = [odd] if DEEP else in_turn(WORST[:1] if name in form.texts else WORST, turn)
            answer = form.send(cast, {name: [value]})
            crashes.note(answer, str(form), name, value[:30])
    assert not crashes, str(crashes)


def test_no_form_crashes_on_several_odd_values_at_once(cast, forms):
    @given(st.data())
    def send(data):
        form = forms[data.draw(st.sampled_from(range(len(forms))))]
        names = st.sampled_from([*form.fields, *form.button, "do"])
        changes = data.draw(
            st.dictionaries(names, st.lists(odd_text, min_size=1, max_size=2), max_size=3)
        )
        assert form.send(cast, changes, follow=True).crash is None, (str(form), changes)

    send()


def test_no_number_or_word_in_an_address_crashes(cast, crawled):
    crashes, turn = Crashes(), 0
    requests = {(shape(path)[0], *shape(path)[2:]): ("GET", path, None) for path, _, _ in crawled}
    for address in EVERY_FACE:
        if address.method != "GET" and (address.in_api or re.search(r"/\d|\$.*\$", str(address))):
            path = address.path(cast.ids)
            requests[address] = address.method or "POST", path, address.body(cast.ids) or {}
    for method, path, body in requests.values():
        token = cast.organiser_token if path.startswith("/api/") else None
        for make, values in places_in(path):
            for value in in_turn(values, turn := turn + 1):
                answer = ask(cast, cast.owner, method, make(value), body, token=token)
                crashes.note(answer, method, make(value))
    assert turn > 100
    assert not crashes, str(crashes)


def places_in(path):
    """Each part of an address that varies: how to put a value there, and values that fit it."""
    parts = urlsplit(path)
    asked = dict(parse_qsl(parts.query, True))
    for name in asked:
        yield (
            lambda value, name=name: f"{parts.path}?{query(asked | {name: value})}",
            ODD if DEEP else WORST,
        )
    for name, value in resolve(parts.path).kwargs.items():
        numbers = ["9" * 25, "0", "32768", str(2**31), "9" * 5000]
        if name == "slug" and not DEEP:
            continue
        before, _, after = (
            path.rpartition(str(value)) if "?" not in path else parts.path.rpartition(str(value))
        )
        values = numbers if isinstance(value, int) else ODD if DEEP else WORST
        yield lambda value, a=before, z=after: a + quote(as_bytes(value), safe="") + z, values


def test_no_value_in_a_body_that_works_crashes_the_api(cast):
    crashes, turn, token = Crashes(), 0, cast.organiser_token
    for address in (each for each in EVERY_FACE if each.body_template):
        path, body = address.path(cast.ids), address.body(cast.ids)
        for place in places_of(body):
            old = get(body, place)
            worst = ["a\0b", "\ud800"] if isinstance(old, str) else [2**63, 32768]
            for value in ODD_JSON if DEEP else [*worst, *in_turn(ODD_JSON, turn := turn + 1)]:
                answer = ask(
                    cast, cast.owner, address.method, path, put(body, place, value), token=token
                )
                crashes.note(answer, str(address), place, value)
    for key in ODD:
        path, body = (
            f"/api/v1/games/{cast.ids['game']}/hands/4",
            {"entries": [{"side": 1, "points": 3}]},
        )
        header = as_bytes(key).decode("latin-1")
        crashes.note(ask(cast, cast.owner, "POST", path, body, token=token, key=header), "key", key)
        crashes.note(ask(cast, cast.owner, "POST", path, body, token=header), "token", key)
    assert not crashes, str(crashes)


def places_of(body, place=()):
    if isinstance(body, dict | list):
        for key in body if isinstance(body, dict) else range(min(1, len(body))):
            yield from places_of(body[key], (*place, key))
    if DEEP or not isinstance(body, dict | list):
        yield place


def get(body, place):
    return get(body[place[0]], place[1:]) if place else body


def put(body, place, value):
    if not place:
        return value
    changed = body.copy()
    changed[place[0]] = put(body[place[0]], place[1:], value)
    return changed


def test_another_clubs_ids_in_a_form_are_not_acted_on(cast, forms):
    """Each number that is one of our ids is swapped for the like id of theirs."""
    twins, tried = twin_ids(cast), 0
    for form, name in fields_of(form for form in forms if form.method == "POST"):
        for value in (form.fields | form.button)[name][:1]:
            for number in (
                re.findall(r"^\d+|(?<= )\d+$", value) if re.fullmatch(r"[\d ,]+", value) else ()
            ):
                for theirs in twins.get(int(number), ()):
                    answer = form.send(
                        cast, {name: [value.replace(number, str(theirs))]}, follow=True
                    )
                    tried += 1
                    touched = set(answer.changes)
                    for (model, _), row in answer.changes.items():
                        touched |= pointed_at(model, row) if row else set()
                    assert not touched & cast.their_rows.keys(), (str(form), name)
                    assert ELSEWHERE not in answer.then.text, (str(form), name)
                    assert not answer.crash, (str(form), name)
    assert tried > 20


def twin_ids(cast):
    """The two clubs were made alike, so the nth row of one stands for the nth of the other."""
    twins = {}
    for model in {model for model, _ in cast.their_rows}:
        theirs = sorted(pk for kind, pk in cast.their_rows if kind is model)
        ours = sorted(pk for kind, pk in cast.rows if kind is model and pk not in theirs)
        for at, pk in enumerate(ours):
            if model.__name__ in NAMED_IN_FORMS:
                twins.setdefault(pk, set()).add(theirs[min(at, len(theirs) - 1)])
    return twins
