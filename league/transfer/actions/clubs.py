"""Making a club from the JSON that `dump_club` wrote. Nothing in the file is taken on trust."""

import copy
import json
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.translation import gettext as _

from league.clubs.actions import add_organiser
from league.clubs.models import HIDDEN, Club
from league.clubs.writing import committing
from league.core import limits
from league.core.refusal import RefusalError
from league.families.actions.family import make_family
from league.games.actions.storing import set_result
from league.games.loading import load_sheets
from league.games.models import Game
from league.games.refusals import worded
from league.tasks.models import Task
from league.tasks.running import add_task, is_abandoned, wait_for
from league.tasks.steps import LONGEST_PAUSE_SECONDS, OvertakenError, stepping
from league.transfer import club_version_1
from league.transfer.club_checks import MISSHAPEN, check_club, damaged
from league.transfer.club_export import is_archive
from league.transfer.club_json_columns import READERS
from league.transfer.club_loading import Loader, rows_must_fit
from league.transfer.club_schema import TABLES, VERSION
from league.transfer.club_tables import FileTables
from nertz_rules.game.entering import check_hand
from nertz_rules.names import name_key

#: By version, what turns an older file's tables into the current version's.
UPGRADES: Mapping[int, Callable[[FileTables], FileTables]] = {1: club_version_1.upgrade}
_GAMES_A_STEP = 25

#: By task, the loading that this process has in hand. Any other has to begin it again.
#: With it is the task as that loading last left it.
_loading: dict[int, tuple[Task, Iterator[None]]] = {}


def import_club(data: bytes, owner: User | None) -> Club:
    """A new club equal to the file's, all or nothing. Its addresses and links are new."""
    task = start_club_import(data, owner)
    wait_for(task)
    return Club.objects.get(pk=task.facts["club"])


def start_club_import(
    data: bytes, owner: User | None, count_games: Callable[[int], None] = lambda games: None
) -> Task:
    """`count_games` may refuse that many."""
    version, tables = _read(data)
    count_games(len(tables.get("game", {"rows": []})["rows"]))
    parts, facts = [zlib.compress(data, 1)], {"owner": owner and owner.pk}
    with committing():
        task = add_task(Task.Kind.CLUB_FILE, parts, facts=facts)
        own = copy.deepcopy(task)
        _loading[task.pk] = own, _load(own, version, tables)
    return task


def load_some(task: Task) -> None:
    if loading := _loading.pop(task.pk, None):
        own, steps = loading
        if own.steps != task.steps:
            raise OvertakenError
        for _step in steps:
            _loading[task.pk] = loading
            return
    elif not is_abandoned(task):
        time.sleep(LONGEST_PAUSE_SECONDS)
    else:
        _begin_again(task)


def _begin_again(task: Task) -> None:
    if (part := task.parts.first()) is None:
        raise OvertakenError
    version, tables = _read(zlib.decompress(part.content))
    with stepping(task):
        if task.hidden_id:
            add_task(Task.Kind.CLEARING, hidden_id=task.hidden_id, settled=True)
        task.hidden, task.done = None, 0
        task.facts["taken_over"] = task.facts.get("taken_over", 0) + 1
    _loading[task.pk] = task, _load(task, version, tables)


def _load(task: Task, version: int, tables: FileTables) -> Iterator[None]:
    """It pauses after each step. The club is hidden from the first until the last."""
    if version < VERSION:
        tables = UPGRADES[version](tables)
    task.total = sum(len(table["rows"]) for table in tables.values())
    for write, rows in Loader(TABLES, READERS).writes(tables):
        with rows_must_fit(), stepping(task):
            made: Any = write()
            if task.hidden_id is None:
                [club] = made
                task.hidden = club
                hidden = {"slug": HIDDEN + club.slug, "listed": False, "public": False}
                Club.objects.filter(pk=club.pk).update(**hidden)
            task.done += rows
        yield
    yield from _score_again(task, club)
    check_club(club)
    with stepping(task):
        _show(club, User.objects.filter(pk=task.facts["owner"] or 0).first(), version)
        task.hidden, task.settled, task.facts["club"] = None, True, club.pk


def _show(club: Club, owner: User | None, version: int) -> None:
    if owner:
        # A family's games become a club, or their owner could not find them again.
        club.listed, club.name = True, club.name or _("Our games")
        add_organiser(club, owner, owner=True)
    elif version == 1 and not club.listed and not club.tournaments.exists():
        make_family(club)
    club.name = _name_of_its_own(club, owner)
    club.save(update_fields=["slug", "listed", "public", "name"])


def _name_of_its_own(club: Club, owner: User | None) -> str:
    """Unlike the name of its original, of another copy, and of the owner's other clubs."""
    # A copy keeps the moment at which its original was made.
    related = Q(created_at=club.created_at)
    if owner:
        related |= Q(organisers__user=owner)
    others = Club.objects.filter(related).exclude(pk=club.pk).values_list("name", flat=True)
    taken = {name_key(name) for name in others if name}
    name, number = club.name, 0
    while name_key(name) in taken:
        number += 1
        # The mark comes first, since a phone cuts a long name short.
        marked = _("Copy of %(name)s") if number == 1 else _("Copy %(number)d of %(name)s")
        name = (marked % {"name": club.name, "number": number})[: limits.MAX_NAME_LENGTH].strip()
    return name


def _read(data: bytes) -> tuple[int, FileTables]:
    """The file's version and its tables, which are laid out as tables and hold one club."""
    if len(data) > limits.MAX_CLUB_FILE_BYTES:
        message = _("A club's file can be %d MB at most.") % (
            limits.MAX_CLUB_FILE_BYTES // 1_000_000
        )
        raise RefusalError(message, "too_large")
    if not is_archive(data):
        raise RefusalError(_("This is not a whole club's file from Nertz League."), "not_a_club")
    try:
        archive = json.loads(data, parse_constant=int)
        version = archive["version"]
        if version > VERSION:
            message = _("This file is from a newer Nertz League. Upgrade this one first.")
            raise RefusalError(message, "newer")
        tables = archive["tables"]
        if version not in (*UPGRADES, VERSION) or len(tables["club"]["rows"]) != 1:
            raise ValueError
        for table in tables.values():
            if not (isinstance(table["rows"], list) and isinstance(table["fields"], list)):
                raise TypeError
            if not all(isinstance(column, str) for column in table["fields"]):
                raise TypeError
    except (*MISSHAPEN, RecursionError) as error:
        raise damaged(_("it is cut short, or is not laid out as one")) from error
    return version, tables


def _score_again(task: Task, club: Club) -> Iterator[None]:
    """Check every hand as the score sheet would, and work out each game's result."""
    games = list(Game.with_deleted.filter(club=club).order_by("id"))
    for start in range(0, len(games), _GAMES_A_STEP):
        sheets = load_sheets(games[start : start + _GAMES_A_STEP])
        for at, sheet in enumerate(sheets, start + 1):
            try:
                with worded():
                    for hand in sheet.counted:
                        check_hand(sheet, hand)
                set_result(sheet)
            except RefusalError as refusal:
                cause = _("game %(game)d: %(cause)s") % {
                    "game": at,
                    "cause": str(refusal).rstrip("."),
                }
                raise damaged(cause) from refusal
            except (*MISSHAPEN, StopIteration) as error:
                raise damaged(
                    _("the sides and hands of game %d do not fit together") % at
                ) from error
        fields = ["finished", "hands_played", "result"]
        with stepping(task):
            Game.with_deleted.bulk_update([sheet.game for sheet in sheets], fields)
        yield
