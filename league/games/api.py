"""The games API. Phones save through it too."""

from datetime import UTC
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Header, Status
from ninja.errors import HttpError

import nertz_rules as nertz
from league.access.guards import ApiRequest, LinkToken, open_to_all
from league.access.models import Link, Role
from league.clubs.writing import writing
from league.core import limits
from league.core.api_problems import ApiRouter, ProblemOut
from league.games import schemas
from league.games.actions.changing import settlers, time_ago
from league.games.actions.hands import settle, submit
from league.games.actions.starting import game_links, start_family_game
from league.games.loading import load_sheet
from league.games.lookup import find_game, may_correct
from league.games.models import Game
from league.games.sheet import Sheet
from league.games.wording import HOLDS
from nertz_rules.game.events import entry_values

router = ApiRouter(tags=["games"])
_viewer, _scorer = LinkToken(Role.VIEWER, find_game), LinkToken(Role.SCORER, find_game)


@router.post("", response={201: schemas.StartedGame})
@open_to_all
def start_game(request: HttpRequest, game: schemas.NewGame) -> Any:
    """Start a game. Sides are numbered from 1 in the order given, for good."""
    if not settings.NERTZ_ANONYMOUS_GAMES:
        raise HttpError(403, _("This server keeps games for its clubs only."))
    limits.count_new_game(request)
    started_at = game.started_at
    if started_at and timezone.is_naive(started_at):
        started_at = started_at.replace(tzinfo=UTC)
    rules = nertz.make_rules(game.rules or {})
    started = start_family_game(None, game.sides, rules, started_at=started_at, title=game.title)
    return Status(201, started_game(request, started.slug, game_links(started)))


def started_game(request: HttpRequest, slug: str, links: dict[Role, Link]) -> schemas.StartedGame:
    best, viewer = links[max(links)], links[Role.VIEWER]
    return schemas.StartedGame(
        id=slug,
        token=best.token,
        url=link_url(request, best),
        view_token=viewer.token,
        view_url=link_url(request, viewer),
    )


def link_url(request: HttpRequest, link: Link) -> str:
    site = settings.NERTZ_BASE_URL or request.build_absolute_uri("/")[:-1]
    return site + link.get_absolute_url()


@router.get("/{id}", auth=_viewer, response=schemas.GameOut)
def read_game(request: ApiRequest[Game], id: str) -> schemas.GameOut:
    """The whole sheet. Standings count complete hands."""
    return game_body(load_sheet(request.auth.thing))


@router.post(
    "/{id}/hands/{number}",
    auth=_scorer,
    response={200: schemas.ReceiptOut, 409: schemas.ReceiptOut},
)
def save_hand(
    request: ApiRequest[Game],
    id: str,
    number: int,
    hand: schemas.HandIn,
    key: str = Header(..., alias="Idempotency-Key"),  # type: ignore[type-arg]
) -> Status[schemas.ReceiptOut]:
    """Save some or all entries of a hand: 200 saved, 409 held for a person, 422 refused whole."""
    sent = schemas.sent_from(key, number, hand.entries, hand.seen, hand.centre_total)
    receipt = submit(request.auth.thing, sent, request.auth.access.who, time_ago(hand.seconds_ago))
    answer = schemas.ReceiptOut(
        key=key,
        version=receipt.version,
        warnings=[ProblemOut.model_validate(warning) for warning in receipt.warnings],
        held=receipt.held,
        message=str(HOLDS[receipt.held]) if receipt.held else None,
    )
    return Status(409 if receipt.held else 200, answer)


@router.post("/{id}/settlements", auth=_scorer, response=schemas.GameOut)
def settle_held(
    request: ApiRequest[Game], id: str, settlement: schemas.Settlement
) -> schemas.GameOut:
    """Settle a held submission: keep the sheet, replace it, or move the entries to another hand."""
    game, access = request.auth.thing, request.auth.access
    if not may_correct(game, access):
        raise HttpError(403, _("This game is locked, so the organiser decides."))
    key, choice, hand = settlement.key, settlement.choice, settlement.hand
    with writing(game.club_id):
        if any(settler(game, key, choice, hand) for settler in settlers):
            game.refresh_from_db()
        else:
            settle(game, key, choice, access.who, hand)
    return game_body(load_sheet(game))


@router.get("/{id}/keys", auth=_scorer, response=schemas.Keys)
def read_keys(request: ApiRequest[Game], id: str) -> schemas.Keys:
    """The key of every submission received, to find any that a restored server lacks."""
    game = request.auth.thing
    received = (game.submissions.all(), game.phone_changes.filter(awaits_phone=False))
    return schemas.Keys(
        keys=[key for rows in received for key in rows.values_list("key", flat=True)]
    )


def game_body(sheet: Sheet) -> schemas.GameOut:
    game = sheet.game
    held = game.submissions.filter(waiting=True).order_by("id")
    return schemas.GameOut(
        id=game.slug,
        title=game.title,
        started_at=game.started_at,
        version=game.version,
        rules=sheet.rules.settings(),
        sides=[
            schemas.SideOut(
                side=number,
                players=[sheet.names[player] for player in sheet.players_of(number)],
                playing=side.playing,
                pile=sheet.pile_for(number, sheet.current),
            )
            for number, side in sheet.sides.items()
            if sheet.is_known(number)
        ],
        finished=sheet.outcome.finished,
        tie_break=sheet.outcome.tie_break,
        standings=[schemas.StandingOut.model_validate(line) for line in sheet.lines],
        held=[
            schemas.HeldOut(
                key=each.key, hand=each.hand, reason=each.held_for, entries=each.content["entries"]
            )
            for each in held
        ],
        hands=[
            schemas.HandOut(
                number=hand.number,
                complete=hand.complete,
                voided=hand.voided,
                ending=hand.ending,
                entries=[
                    schemas.EntryOut(
                        side=side,
                        **entry_values(entry),
                        score=None if entry.sat_out else nertz.score(sheet.rules, entry),
                        revision=hand.revisions[side],
                    )
                    for side, entry in hand.entries.items()
                ],
            )
            for hand in sheet.hands.values()
            if hand.entries or hand.voided
        ],
    )
