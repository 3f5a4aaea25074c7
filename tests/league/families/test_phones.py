"""Who is in a family, and how they get back in."""

import pytest
from django.contrib.auth.models import User

from league.core import limits
from league.games.actions.whole_club import list_club
from nertz_rules import STANDARD
from tests.league.families.household import Phone
from tests.league.tables import let_in, mentions, play, table


def test_two_phones_in_one_family_share_names_rules_and_a_champion(mum, dad):
    mum.open("/").press("Start the game", names="Ann\nBo", preset="dutch-blitz")
    dad.open(mum.family_link())
    home = dad.open("/")
    assert home.texts(".chips .chip") == ["Ann", "Bo"]
    assert home.button("Start the game").fields["preset"] == ["dutch-blitz"]
    dad.paper("2024-01-05", ("Bo", 80), ("Ann", 3))
    assert mum.standings() == dad.standings() == {"Bo": "Won 1 of 1 game", "Ann": "Won 0 of 1 game"}


def test_a_visitor_sees_one_game_and_cannot_rename_the_family(mum):
    earlier, game = mum.wins("Secret", "Ann"), mum.wins("Ann", "Jhon")
    visitor = mum.invite(game)
    for path in (earlier.get_absolute_url(), mum.family().path, mum.best().path):
        assert visitor.open(path).status == 403
    for page in ("", "more/", "players/", "players/1/", "invite/", "history/", "odds/"):
        assert not mentions(visitor.open(f"/g/{game.slug}/{page}"), "Secret")
    assert not mentions(visitor.open("/"), "Secret")
    refused = visitor.open(f"/g/{game.slug}/players/1/rename/")
    assert not refused.select("[name^=name-]")
    assert "Ask someone in the family" in refused.texts("p.notice")[-1]
    assert visitor.open(f"/g/{game.slug}/players/2/rename/").select("[name^=name-]")


def test_a_visitor_joins_after_a_game_only_once_a_member_agrees(mum):
    game = mum.start("Ann", "Bo")
    visitor, home = mum.invite(game), mum.family().path
    assert "Ask to join" not in visitor.offer(game)
    play(game, *[(26, 2)] * 4)
    assert "Ask to join" in visitor.offer(game)
    assert "Ask to join" not in mum.invite(game, "Link for watching").offer(game)
    visitor.post(f"/g/{game.slug}/family/ask/")
    assert visitor.post(f"{home}phones/answer/", request=1, answer="yes").status_code == 403
    assert visitor.open(home).status == 403
    assert "asks to join" in mum.offer(game)
    mum.open("/").press("Let them in")
    assert visitor.start("Bo", "Cy").club == game.club


def test_a_visitor_who_was_told_no_cannot_keep_asking(mum):
    game = mum.wins("Ann", "Bo")
    visitor = mum.invite(game)
    visitor.post(f"/g/{game.slug}/family/ask/")
    stale = mum.open("/")
    stale.press("Just a visitor")
    visitor.post(f"/g/{game.slug}/family/ask/")
    assert "asks to join" not in mum.open("/").text
    assert stale.press("Let them in").errors
    assert visitor.open(mum.family().path).status == 403


def test_a_request_ends_with_its_invitation(mum):
    game = mum.wins("Ann", "Bo")
    mum.invite(game).post(f"/g/{game.slug}/family/ask/")
    stale = mum.open("/")
    mum.post(f"/g/{game.slug}/revoke/", link="scorer")
    assert stale.press("Let them in").errors


def test_a_game_that_a_program_started_offers_no_family(mum):
    game = play(table("Ann", "Bo"), *[(26, 2)] * 4)
    let_in(mum.client, game)
    assert "Ask to join" not in mum.offer(game)


def test_the_code_is_offered_after_the_first_game_and_until_it_is_made(mum):
    game = mum.start("Ann", "Bo")
    assert "Get a recovery code" not in mum.open("/").text
    play(game, *[(26, 2)] * 4)
    assert "Get a recovery code" in mum.offer(game)
    offer = mum.open("/").button("Get a recovery code")
    assert offer.press().texts(".recovery-code") == offer.press().texts(".recovery-code") != []
    assert "Get a recovery code" not in mum.open("/").text + mum.offer(game)


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code.replace('-', ' – ')} "])
def test_the_code_opens_the_page_that_was_private(mum, dad, typed):
    game = mum.wins("Ann", "Bo")
    private = dad.open(game.get_absolute_url())
    assert private.follow("Sign in").path == "/account/sign-in/"
    assert private.press("Open", code=typed(mum.code())).path == game.get_absolute_url()


def test_a_link_from_the_old_address_can_be_pasted_with_words_around_it(mum, dad):
    mum.wins("Ann", "Bo")
    pasted = f"Join us: {mum.family_link().replace('testserver', 'old.example:8000')} today"
    assert dad.open("/").press("Open", code=pasted).path == mum.family().path


def test_a_code_leads_to_no_other_site(mum, dad):
    mum.wins("Ann", "Bo")
    dad.open("/")
    assert dad.post("/enter/", code=mum.code(), next="//x.example/").url == mum.family().path


def test_guessing_is_throttled_and_what_was_typed_stays(mum, dad):
    mum.wins("Ann", "Bo")
    code, page = mum.code(), dad.open("/")
    for _ in range(limits.CODES_AT_ONCE):
        page = page.press("Open", code="aaaa-bbbb-cccc")
        assert "No family here" in page.errors[0]
    assert page.button("Open").fields["code"] == ["aaaa-bbbb-cccc"]
    assert "Too many" in page.press("Open", code=code).errors[0]
    assert Phone().open("/").press("Open", code=code).path == mum.family().path


@pytest.mark.parametrize("ended_by", ["replacing", "revoking", "becoming a club"])
def test_an_old_code_stops_working(mum, dad, ended_by):
    game, code = mum.wins("Ann", "Bo"), mum.code()
    if ended_by == "replacing":
        mum.family("code/").press("Replace the code")
    elif ended_by == "revoking":
        mum.post(f"/g/{game.slug}/revoke/", link="family")
    else:
        list_club(game.club, User.objects.create_user("ann"), "Club", "UTC", STANDARD)
    assert dad.open("/").press("Open", code=code).errors


def test_a_removed_phone_loses_every_game_and_both_ways_back(mum, dad):
    mum.wins("Ann", "Bo")
    link, code, kit = mum.family_link(), mum.code(), Phone()
    dad.open(link)
    own = dad.wins("Bo", "Ann")
    remove = mum.family("phones/").button("Remove")
    kit.open(link)
    remove.press()
    assert dad.open(own.get_absolute_url()).status == 403
    assert dad.open(link).status == 404
    assert dad.open("/").press("Open", code=code).errors
    assert kit.open(own.get_absolute_url()).status == 200


def test_replacing_the_familys_link_takes_from_a_phone_the_games_that_it_started(mum, dad):
    first = mum.wins("Ann", "Bo")
    dad.open(mum.family_link())
    game = dad.wins("Bo", "Ann")
    visitor = mum.invite(game)
    mum.post(f"/g/{first.slug}/revoke/", link="family")
    phones = (mum, dad, visitor)
    assert [phone.open(game.get_absolute_url()).status for phone in phones] == [200, 403, 200]
