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
from nertz_rules import Problem, RulesError
from nertz_rules.game import apply, changes
from nertz_rules.game.refusals import refused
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


def _noted(game: Game, made: shapes.Made, version: int, side: int | None = None) -> Received:
    game.phone_changes.create(key=made.key, version=version, side=side)
    return Received(version, side)


def _side(game: Game, made: shapes.Made, number: int) -> int:
    """Where another phone seated someone first, a side that joined offline has another number."""
    keys = [key for key, side in made.joined.items() if side == number]
    if not keys:
        return number
    if joined := game.phone_changes.filter(key__in=keys).exclude(side=None).first():
        return joined.side or number
    raise RefusalError(_("This is for someone whose joining the game was not accepted."))


def _changed_unseen(game: Game, made: shapes.Made, seen: int | None) -> list[int]:
    """The sides whose players changed since `seen`, other than by this phone's own joinings."""
    if seen is None:
        return []
    own = game.phone_changes.filter(key__in=made.joined).values("version")
    changed = game.sides.filter(changed_in__gt=seen).exclude(changed_in__in=own)
    return list(changed.values_list("number", flat=True))


def _same_side(game: Game, made: shapes.Made, ruling: shapes.ForSide) -> int:
    side = _side(game, made, ruling.side)
    if side in _changed_unseen(game, made, ruling.seen):
        raise refused("players_changed")
    return side


def _enter(
    game: Game, access: Access, made: shapes.Made, hand: shapes.Hand, at: datetime
) -> Received:
    entries = [e.model_copy(update={"side": _side(game, made, e.side)}) for e in hand.entries]
    sent = sent_from(made.key, hand.hand, entries, hand.seen)
    if not _changed_unseen(game, made, hand.seen):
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
        if _is_overtaken(sheet, ruling) and apply(sheet, change, stamp).events:
            raise RefusalError(_("More hands have been played since."))
        if not isinstance(change, changes.Join):
            apply_and_store(sheet, stamp, access.who, change)
            return _noted(game, made, game.version)
        joining = [person.id for person in change.people]
        side = sheet.side_of(joining[0])
        # Another phone may have seated the same people, and then both mean the same side.
        if side and side in sheet.playing and set(sheet.seats[side]) == set(joining):
            return _noted(game, made, sheet.sides[side].changed_in, side)
        side = apply_and_store(sheet, stamp, access.who, change).state.side_of(joining[0])
        return _noted(game, made, game.version, side)


def _is_overtaken(sheet: Sheet, ruling: shapes.Ruling) -> bool:
    """Whether it is about the end of a game that others have taken further than the phone knew."""
    match ruling:
        case shapes.LastHand(hand=last) | shapes.AboutTheEnd(after_hand=int(last)):
            return sheet.highest > last
    return False


def _change(sheet: Sheet, made: shapes.Made, ruling: shapes.Ruling) -> changes.Change:
    game = sheet.game
    match ruling:
        case shapes.Void():
            # The hand that this phone means may be the held one, and not the one on the sheet.
            if game.submissions.filter(hand=ruling.hand, waiting=True).exists():
                raise RefusalError(
                    _("An entry needs a decision. Settle it on the score sheet first.")
                )
            return changes.Void(ruling.hand, ruling.voided)
        case shapes.Adjust():
            reason = clean_text(ruling.reason)[: limits.MAX_REASON_LENGTH]
            return changes.Adjust(made.key, _same_side(game, made, ruling), ruling.points, reason)
        case shapes.Join():
            names = names_now(ruling.people, ruling.server, sheet.names)
            [players] = players_or_guests(game.club, [names])
            return changes.Join(people(players), ruling.starting_total)
        case shapes.Rest():
            side = _same_side(game, made, ruling)
            return changes.Leave(side) if ruling.kind == "leave" else changes.ComeBack(side)
        case shapes.Pile():
            return changes.SetPile(_same_side(game, made, ruling), ruling.pile)
        case shapes.HouseRules():
            return changes.SetRules(sheet.rules.changed(ruling.rules))
        case shapes.End():
            return changes.End(ruling.concede)
        case shapes.LastHand():
            return changes.LastHand(ruling.hand)
        case shapes.PlayOn():
            return changes.PlayOn()
    assert_never(ruling)
