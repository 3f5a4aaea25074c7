"""Storing a sheet's games in a hidden club, a few at a time, and then moving them all across."""

import dataclasses
import datetime
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from league.clubs.models import HIDDEN, Club, Player
from league.clubs.writing import writing
from league.core.refusal import RefusalError
from league.games.actions import clearing
from league.games.actions.past_games import PastGame, checked_sheets, extend_game, record_sheets
from league.games.models import Game
from league.tasks.models import Task
from league.tasks.steps import OvertakenError, stepping
from league.transfer.import_preview import played_on
from league.transfer.models import Import, ImportedGame
from nertz_rules import Hand
from nertz_rules.sheets import ScoreFile, SheetGame
from nertz_rules.sheets.notes import NOT_RATED, PLAYOFF, UNFINISHED, read_notes


@dataclasses.dataclass(frozen=True)
class Arriving:
    """A game that waits to be stored."""

    game: SheetGame
    trace: str
    start: datetime.datetime
    #: The club's game that it only adds to, and how many of its hands that one has.
    stored: int | None = None
    have: int = 0


_PART = TypeAdapter(list[Arriving])


def packed(games: list[Arriving]) -> bytes:
    return zlib.compress(_PART.dump_json(games, exclude_defaults=True))


def in_steps(games: Iterable[Arriving]) -> Iterator[list[Arriving]]:
    some: list[Arriving] = []
    for each in games:
        some.append(each)
        hands = sum(len(other.game.hands) for other in some)
        if len(some) >= clearing.GAMES_A_STEP or hands >= clearing.HANDS_A_STEP:
            yield some
            some = []
    if some:
        yield some


def imports_so_far(club_id: int) -> list[int]:
    """It changes whenever an import is made or undone."""
    imports = Import.objects.filter(club=club_id)
    return [imports.count(), imports.filter(undone=True).count()]


def store_some(task: Task) -> None:
    """Each part is a step. The last holds the games that only grow, and shows everything."""
    part = task.parts.filter(number=task.done).first()
    if part is None or task.hidden is None:
        raise OvertakenError
    games = _PART.validate_json(zlib.decompress(part.content))
    if task.done == task.total - 1:
        with stepping(task):
            _show(task, task.hidden, games)
            task.done, task.settled = task.total, True
        return
    players = _players(task, {name for each in games for name in ScoreFile((each.game,)).players})
    sheets = checked_sheets(task.hidden, [_past(each.game, players, each.start) for each in games])
    for sheet in sheets:
        # So that even a search by player passes it over.
        sheet.game.deleted_at = timezone.now()
    with stepping(task):
        _players(task, players)
        stored = record_sheets(task.hidden, sheets, task.facts["who"])
        ImportedGame.objects.bulk_create(
            _row(task, each, game) for each, game in zip(games, stored, strict=True)
        )
        task.done += 1


def _players(task: Task, names: Iterable[str]) -> dict[str, Player]:
    ids = {name: task.facts["players"][name] for name in names}
    there = Player.objects.filter(club__in=[task.club_key, task.hidden_id], merged_into=None)
    found = there.in_bulk(set(ids.values()))
    if not found.keys() >= set(ids.values()):
        raise changed_meanwhile()
    return {name: found[pk] for name, pk in ids.items()}


def changed_meanwhile() -> RefusalError:
    message = _(
        "The club's players or games changed while the sheet was being brought in, so nothing was "
        "added. Bring it in again."
    )
    return RefusalError(message, "changed_meanwhile")


def _show(task: Task, hidden: Club, grown: list[Arriving]) -> None:
    clubs = Club.objects.select_for_update().exclude(slug__startswith=HIDDEN)
    if (club := clubs.filter(pk=task.club_key or 0).first()) is None:
        raise changed_meanwhile()
    with writing(club.pk) as version:
        players = _players(task, task.facts["players"])
        growing = club.games.filter(pk__in=[each.stored for each in grown])
        if (
            imports_so_far(club.pk) != task.facts["imports"]
            or club.players.filter(key__in=hidden.players.values("key")).exists()
            or growing.count() < len(grown)
            or played_on(growing).exists()
        ):
            raise changed_meanwhile()
        hidden.players.update(club=club)
        Game.with_deleted.filter(club=hidden).update(club=club, deleted_at=None, version=version)
        number = (club.imports.aggregate(last=Max("number"))["last"] or 0) + 1
        hidden.imports.update(club=club, number=number)
        for each in grown:
            game = growing.get(pk=each.stored or 0)
            later = dataclasses.replace(
                each.game,
                hands=each.game.hands[each.have :],
                adjustments=tuple(a for a in each.game.adjustments if a.after_hand > each.have),
            )
            row = _row(task, each, game)
            added = extend_game(game, _past(later, players, game.started_at), task.facts["who"])
            row.first_hand, row.last_hand = added[0], added[-1]
            row.save()


def _past(game: SheetGame, players: Mapping[str, Player], start: datetime.datetime) -> PastGame:
    notes = read_notes(game.adjustments)
    # Two spellings of one name are one side, once both are known to be the same player. A file
    # that says how its totals were kept has numbered its sides itself.
    joins_sides = notes.by_player is None and not notes.carried
    sides: list[list[Player]] = []
    hands_of: list[set[int]] = []
    numbers: dict[int, int] = {}
    for side, names in enumerate(game.sides, 1):
        own = [players[name] for name in names]
        played = {hand.number for hand in game.hands for e in hand.entries if e.side == side}
        same = (at for at, other in enumerate(sides) if joins_sides and set(other) == set(own))
        at = next((at for at in same if played and played.isdisjoint(hands_of[at])), len(sides))
        if at == len(sides):
            sides.append(own)
            hands_of.append(set())
        hands_of[at] |= played
        numbers[side] = at + 1
    renumbered = len(sides) < len(game.sides)
    hands = [
        Hand(h.number, tuple(dataclasses.replace(e, side=numbers[e.side]) for e in h.entries))
        if renumbered
        else h
        for h in game.written_hands
    ]
    everyone = [player for side in sides for player in side]
    by_player = len(set(everyone)) < len(everyone) if joins_sides else bool(notes.by_player)
    owners = [[players[n] for n in a.players or game.sides[a.side - 1]] for a in notes.given]
    # A number or a date says nothing that the game's own page does not.
    plain = re.fullmatch(r"[\d-]+( \(\d+\))?", game.label)
    return PastGame(
        sides,
        game.rules,
        start,
        hands,
        nobody_called={hand.number for hand in game.written_hands if hand.ending == "nobody"},
        totals={numbers[side]: total for side, total in enumerate(game.totals or (), 1)},
        title="" if plain else game.label,
        totals_by_player=by_player,
        finished=UNFINISHED not in notes.of_the_game,
        rated=NOT_RATED not in notes.of_the_game,
        playoff=PLAYOFF in notes.of_the_game,
        adjustments=[dataclasses.replace(a, side=numbers[a.side]) for a in notes.given],
        given_to=dict(enumerate(owners)),
        carried={side: (source, row.after_hand) for side, (source, row) in notes.carried.items()},
        sides_that_left=[numbers[row.side] for row in notes.left if not by_player],
        players_who_left=[
            players[name]
            for row in notes.left
            for name in row.players or game.sides[row.side - 1]
            if by_player
        ],
        stand_ins={
            (hand.number, numbers[entry.side]): [players[name] for name in entry.players]
            for hand in game.written_hands
            for entry in hand.entries
            if entry.players != game.sides[entry.side - 1]
        },
    )


def _row(task: Task, each: Arriving, game: Game) -> ImportedGame:
    return ImportedGame(
        source_id=task.facts["source"],
        game=game,
        day=each.game.date,
        given_id=each.game.source_id[:80],
        trace=each.trace,
        last_hand=max((hand.number for hand in each.game.written_hands), default=0),
    )
