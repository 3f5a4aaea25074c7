"""Recording whole games that were played before, many at a time."""

import dataclasses
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils.translation import gettext as _

import nertz_rules as nertz
from league.clubs.models import Club, Player
from league.clubs.writing import writing
from league.core import limits
from league.core.refusal import RefusalError
from league.games.actions.changing import changing
from league.games.actions.starting import check_side, new_game
from league.games.actions.storing import store, store_new
from league.games.models import Game, Revision
from league.games.refusals import worded
from league.games.sheet import Sheet, new_sheet
from league.ids import new_token
from nertz_rules.game import DealtHand, Event, GameAdjustment, GameState, Side
from nertz_rules.game.applying import concluded
from nertz_rules.game.changes import Void
from nertz_rules.game.entering import check_hand, check_room_for, void
from nertz_rules.game.state import Players
from nertz_rules.names import clean_text


@dataclass(frozen=True)
class PastGame:
    """Hands, or else final `totals`, by side from 1. A side with no entry was not in that hand."""

    sides: Sequence[Sequence[Player]]
    rules: nertz.Rules
    started_at: datetime
    hands: Sequence[nertz.Hand] = ()
    #: The numbers of the hands that are known to have had no caller.
    nobody_called: Collection[int] = ()
    totals: Mapping[int, int] = field(default_factory=dict)
    title: str = ""
    totals_by_player: bool = False
    finished: bool = True
    rated: bool = True
    playoff: bool = False
    adjustments: Sequence[nertz.Adjustment] = ()
    #: By hand and side, who played where that was not the side's own players.
    stand_ins: Mapping[tuple[int, int], Sequence[Player]] = field(default_factory=dict)
    #: By place in `adjustments`, whom it was given to, where that is known.
    given_to: Mapping[int, Sequence[Player]] = field(default_factory=dict)
    #: By side, the side that it split from, and the last hand that they played together.
    carried: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    #: Those who are placed below the rest: sides, or players where totals are kept by player.
    sides_that_left: Collection[int] = ()
    players_who_left: Collection[Player] = ()


def record_games(club: Club, games: Sequence[PastGame], who: str) -> list[Game]:
    """Check and store whole games, all or none. They get links when they are first shared."""
    return record_sheets(club, checked_sheets(club, games), who)


def checked_sheets(club: Club, games: Sequence[PastGame]) -> list[Sheet]:
    """The part of recording that needs no lock."""
    with worded():
        return [_sheet(club, past) for past in games]


def record_sheets(club: Club, sheets: Sequence[Sheet], who: str) -> list[Game]:
    with writing(club.pk) as version:
        store_new(sheets, version)
        Revision.objects.bulk_create(
            Revision(game=sheet.game, kind=Revision.Kind.NOTE, who=who, code="imported")
            for sheet in sheets
        )
    return [sheet.game for sheet in sheets]


def extend_game(game: Game, past: PastGame, who: str) -> range:
    """Add later hands to a game, and return the numbers that they were given.

    A side of `past` is the game's side that has the same players, or else a new one.
    """
    with changing(game) as (sheet, stamp):
        if game.locked or game.totals_only:
            message = _("The game of %s is closed, and takes no more hands.")
            raise RefusalError(message % game.started_at.date().isoformat(), "locked")
        merged = Player.objects.filter(pk__in=sheet.names).exclude(merged_into=None)
        now = dict(merged.values_list("pk", "merged_into"))
        known = {frozenset(now.get(pk, pk) for pk in sheet.players_of(n)): n for n in sheet.sides}
        after, sides = dataclasses.replace(sheet, names={**sheet.names, **_names(past)}), {}
        for side, players in enumerate(past.sides, 1):
            if (own := known.get(frozenset(player.pk for player in players))) is None:
                after, own = _with_late_side(after, players)
            sides[side] = own
        first = max(sheet.hands, default=0) + 1
        check_room_for(len(sheet.hands) + len(past.hands))
        numbers = {hand.number: at for at, hand in enumerate(past.hands, first)}
        after = _played(after, past, sides, numbers)
        store(sheet, concluded(sheet, after, [Event("note", code="imported_more")]), stamp, who)
    return range(first, first + len(past.hands))


def take_back(game: Game, numbers: range, who: str) -> None:
    """Undo `extend_game`. Its hands are voided, since a hand's number is never reused."""
    with changing(game) as (sheet, stamp):
        kept = (a for a in sheet.adjustments if a.kind != "imported" or a.after_hand not in numbers)
        after: GameState = dataclasses.replace(sheet, adjustments=tuple(kept))
        events = []
        for number in numbers:
            after, voided = void(after, Void(number))
            events += voided
        store(sheet, concluded(sheet, after, events), stamp, who)


def _with_late_side(sheet: Sheet, players: Sequence[Player]) -> tuple[Sheet, int]:
    """A side that is not playing now, and so is in the standings only while its hands count."""
    check_side(len(players))
    _check_sides(number := max(sheet.sides) + 1)
    sides, seats = {**sheet.sides, number: Side(number, number, playing=False)}, dict(sheet.seats)
    if not any(sheet.side_of(player.pk) for player in players):
        seats[number] = tuple(player.pk for player in players)
    return dataclasses.replace(sheet, sides=sides, seats=seats), number


def _check_sides(sides: int) -> None:
    if sides > limits.MAX_SIDES_EVER:
        message = _("A game holds %d sides at most.") % limits.MAX_SIDES_EVER
        raise RefusalError(message, "bad_sides")


def _names(past: PastGame) -> dict[int, str]:
    lineups = (*past.sides, *past.stand_ins.values(), *past.given_to.values())
    return {player.pk: player.name for lineup in lineups for player in lineup}


def _sheet(club: Club, past: PastGame) -> Sheet:
    _check_sides(len(past.sides))
    check_room_for(len(past.hands))
    game = new_game(
        club,
        past.rules,
        past.started_at,
        past.title,
        ending=Game.Ending.ENDED,
        totals_only=bool(past.totals),
        totals_by_player=past.totals_by_player,
        rated=past.rated,
        playoff=past.playoff,
    )
    if past.sides_that_left or past.players_who_left:
        game.conceded = sorted(set(past.sides_that_left))
    seats = _seats(past)
    if past.players_who_left:
        seats = _seats_of_those_who_stayed(past)
    sides = {}
    for number in range(1, len(past.sides) + 1):
        source, through = past.carried.get(number, (None, 0))
        calls = sum(row.calls for row in past.adjustments if row.side == number)
        sides[number] = Side(
            number,
            number,
            playing=number in seats and number not in past.sides_that_left,
            final_total=past.totals.get(number),
            final_calls=max(calls, 0) if past.totals else 0,
            carried_from=source,
            carried_through=through,
        )
    sheet = new_sheet(game, sides=sides, seats=seats, names=_names(past))
    numbers = {hand.number: hand.number for hand in past.hands}
    sheet = _played(sheet, past, {n: n for n in sides}, numbers)
    return sheet if past.finished or past.totals else _still_open(sheet)


def _still_open(sheet: Sheet) -> Sheet:
    """Where its rules would have ended it, the table had chosen to play on."""
    sheet = dataclasses.replace(sheet, ending="rules")
    if sheet.result.outcome.finished:
        sheet = dataclasses.replace(sheet, ending="play_on")
    sheet.game.ending = sheet.ending
    return sheet


def _seats(past: PastGame) -> dict[int, Players]:
    """Where partners changed, a player is in several sides, and keeps a seat in the last.

    A side whose last hand does not name its players comes first, since only its seat can.
    """
    last_hand = {entry.side: hand.number for hand in past.hands for entry in hand.played}
    named = {side for side, hand in last_hand.items() if (hand, side) not in past.stand_ins}
    only_a_slip = bool(past.totals) and not past.hands
    seats = {}
    seated: set[int] = set()
    for number in sorted(range(len(past.sides), 0, -1), key=lambda side: side in named):
        players = tuple(player.pk for player in past.sides[number - 1])
        check_side(len(players))
        if len(set(players)) < len(players) or (only_a_slip and seated.intersection(players)):
            message = _("%s is in one game twice.") % past.sides[number - 1][-1].name
            raise RefusalError(message, "player_twice")
        if seated.isdisjoint(players):
            seats[number] = players
            seated.update(players)
    return seats


def _seats_of_those_who_stayed(past: PastGame) -> dict[int, Players]:
    """Each sits where they last played. Whoever has no seat has left."""
    last_side = {
        player.pk: entry.side
        for hand in past.hands
        for entry in hand.played
        for player in past.stand_ins.get((hand.number, entry.side), past.sides[entry.side - 1])
        if player not in past.players_who_left
    }
    seats: dict[int, Players] = {}
    for player, side in last_side.items():
        seats[side] = (*seats.get(side, ()), player)
    return seats


def _played(
    sheet: Sheet, past: PastGame, sides: Mapping[int, int], numbers: Mapping[int, int]
) -> Sheet:
    """The sheet with these hands checked and added, under its own numbers."""
    adjustments = tuple(
        GameAdjustment(
            key=new_token(),
            side=sides[row.side],
            points=row.points,
            reason=clean_text(row.reason)[: limits.MAX_REASON_LENGTH] or _("Adjustment"),
            after_hand=numbers.get(row.after_hand, 0),
            kind="imported",
            players=tuple(player.pk for player in past.given_to.get(at, ())),
            calls=row.calls,
        )
        for at, row in enumerate(past.adjustments)
        # A slip's calls are kept on its sides.
        if row.points or not past.totals
    )
    hands, revision = dict(sheet.hands), new_token()
    for played in past.hands:
        number, dealt, entries = numbers[played.number], {}, {}
        for entry in played.played:
            side = sides[entry.side]
            players = past.stand_ins.get((played.number, entry.side), past.sides[entry.side - 1])
            dealt[side] = tuple(player.pk for player in players)
            entries[side] = _as_stored(sheet.rules, entry, side)
        hands[number] = DealtHand(number, past.started_at).changed(
            ending="nobody" if played.number in past.nobody_called else "not_recorded",
            dealt=dealt,
            entries=entries,
            revisions=dict.fromkeys(entries, revision),
        )
        try:
            with worded():
                check_hand(sheet, hands[number])
        except RefusalError as refusal:
            where = _("Hand %(hand)d on %(day)s: %(cause)s")
            facts = {"hand": played.number, "day": past.started_at.date(), "cause": refusal}
            raise RefusalError(where % facts, refusal.problems[0].code) from refusal
    in_order = dict(sorted(hands.items()))
    return dataclasses.replace(sheet, hands=in_order, adjustments=sheet.adjustments + adjustments)


def _as_stored(rules: nertz.Rules, entry: nertz.Entry, side: int) -> nertz.Entry:
    pile = entry.pile or rules.pile
    counted = dataclasses.replace(entry, side=side, points=None, players=(), pile=pile)
    if entry.left is not None and entry.points in (None, nertz.net_points(rules, counted)):
        return counted
    return dataclasses.replace(counted, points=entry.points)
