"""Takes a change that a phone made alone: once, as of when it was made, by the usual actions."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import assert_never

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.translation import gettext as _

from league.access.queries import Access
from league.clubs.roster import players_or_guests
from league.clubs.writing import committing, writing
from league.core import limits
from league.core.refusal import RefusalError
from league.core.translation import translated
from league.games.actions.changing import apply_and_store, changing
from league.games.actions.hands import submit
from league.games.actions.lineup import people
from league.games.lookup import find_game, may_arrange, may_correct
from league.games.models import Game, PhoneChange, Submission
from league.games.schemas import sent_from
from league.games.sheet import Sheet
from league.site.phone import shapes
from league.site.phone.new_games import let_maker_in, names_now, start
from nertz_rules import Problem, RulesError, make_rules
from nertz_rules.game import changes
from nertz_rules.names import clean_text


@dataclass(frozen=True)
class Received:
    #: The first version of the game that holds the change.
    version: int
    #: The side that someone joined as.
    side: int | None = None
    held: bool = False
    warnings: Sequence[Problem] = ()
    #: Whether it had arrived before.
    again: bool = False


def receive(request: HttpRequest, browser: str, made: shapes.Made, at: datetime) -> Received:
    """Raises `RefusalError`, or `Http404` or `PermissionDenied` for a game that is out of reach."""
    change = made.change
    try:
        if isinstance(change, shapes.Start):
            with committing():
                return _start(request, browser, made, change, at)
        game, access = find_game(request, made.game)
        with writing(game.club_id):
            if earlier := _earlier(made):
                return earlier
            if not (access and access.scores):
                raise PermissionDenied
            if isinstance(change, shapes.Hand):
                return _enter(game, access, made, change, at)
            return _rule(game, access, made, change, at)
    except RulesError as error:
        raise RefusalError(" ".join(map(translated, error.problems.values()))) from error


def _start(
    request: HttpRequest, browser: str, made: shapes.Made, table: shapes.Start, at: datetime
) -> Received:
    by_phone = isinstance(made, shapes.Posted)
    if earlier := _earlier(made):
        awaited = PhoneChange.objects.filter(game__slug=made.game, key=made.key, awaits_phone=True)
        if by_phone and awaited.update(awaits_phone=False):
            let_maker_in(browser, Game.with_deleted.get(slug=made.game))
        return earlier
    game = start(request, browser, made.game, table, at)
    game.phone_changes.create(key=made.key, version=game.version, awaits_phone=not by_phone)
    return Received(game.version)


def _earlier(made: shapes.Made) -> Received | None:
    same = {"game__slug": made.game, "key": made.key}
    if noted := PhoneChange.objects.filter(**same).first():
        return Received(noted.version, noted.side, again=True)
    if sent := Submission.objects.filter(**same).select_related("game").first():
        return Received(sent.game.version, held=bool(sent.held_for), again=True)
    return None


def _noted(game: Game, made: shapes.Made, side: int | None = None) -> Received:
    game.phone_changes.create(key=made.key, version=game.version, side=side)
    return Received(game.version, side)


def _side(game: Game, made: shapes.Made, number: int) -> int:
    """Where another phone seated someone first, a side that joined offline has another number."""
    keys = [key for key, side in made.joined.items() if side == number]
    if not keys:
        return number
    if joined := game.phone_changes.filter(key__in=keys).exclude(side=None).first():
        return joined.side or number
    raise RefusalError(_("This is for someone whose joining the game was not accepted."))


def _enter(
    game: Game, access: Access, made: shapes.Made, hand: shapes.Hand, at: datetime
) -> Received:
    entries = [e.model_copy(update={"side": _side(game, made, e.side)}) for e in hand.entries]
    sent = sent_from(made.key, hand.hand, entries, hand.seen)
    # A phone has seen the changes of players that it made itself.
    own = game.phone_changes.filter(key__in=made.joined).values("version")
    if not game.sides.filter(changed_in__gt=hand.seen or 0).exclude(changed_in__in=own).exists():
        sent = dataclasses.replace(sent, seen=None)
    receipt = submit(game, sent, access.who, at)
    return Received(receipt.version, held=bool(receipt.held), warnings=receipt.warnings)


def _rule(
    game: Game, access: Access, made: shapes.Made, ruling: shapes.Ruling, at: datetime
) -> Received:
    with changing(game, at) as (sheet, stamp):
        may = may_correct if isinstance(ruling, shapes.Void) else may_arrange
        if game.is_table or game.totals_only or not may(game, access):
            raise RefusalError(
                _("This game has changed since, and the organiser decides that now.")
            )
        change = _change(sheet, made, ruling)
        if not isinstance(change, changes.Join):
            apply_and_store(sheet, stamp, access.who, change)
            return _noted(game, made)
        joining = [person.id for person in change.people]
        side = sheet.side_of(joining[0])
        # Another phone may have seated the same people, and then both mean the same side.
        if not (side and side in sheet.playing and set(sheet.seats[side]) == set(joining)):
            side = apply_and_store(sheet, stamp, access.who, change).state.side_of(joining[0])
        return _noted(game, made, side)


def _change(sheet: Sheet, made: shapes.Made, ruling: shapes.Ruling) -> changes.Change:
    game = sheet.game
    match ruling:
        case shapes.Void():
            return changes.Void(ruling.hand, ruling.voided)
        case shapes.Adjust():
            reason = clean_text(ruling.reason)[: limits.MAX_REASON_LENGTH]
            return changes.Adjust(made.key, _side(game, made, ruling.side), ruling.points, reason)
        case shapes.Join():
            [players] = players_or_guests(game.club, [names_now(ruling.people, sheet.names)])
            return changes.Join(people(players), ruling.starting_total)
        case shapes.Rest():
            side = _side(game, made, ruling.side)
            return changes.Leave(side) if ruling.kind == "leave" else changes.ComeBack(side)
        case shapes.Pile():
            return changes.SetPile(_side(game, made, ruling.side), ruling.pile)
        case shapes.HouseRules():
            return changes.SetRules(make_rules(ruling.rules))
        case shapes.End():
            return changes.End(ruling.concede)
        case shapes.LastHand():
            return changes.LastHand(ruling.hand)
        case shapes.PlayOn():
            return changes.PlayOn()
    assert_never(ruling)
