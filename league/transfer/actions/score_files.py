"""Bringing a sheet's games into a club."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from league.clubs.actions import make_hidden_club
from league.clubs.models import Club, Player
from league.clubs.names import clean_name, clean_text, name_key
from league.clubs.writing import writing
from league.core.refusal import RefusalError
from league.tasks.models import Task
from league.tasks.running import add_task, unsettled, wait_for, wait_for_club
from league.transfer.actions.sheet_steps import (
    Arriving,
    changed_meanwhile,
    imports_so_far,
    in_steps,
    packed,
)
from league.transfer.import_preview import Preview, preview
from league.transfer.models import Import, ImportedName
from league.transfer.wording import closed_season_warnings
from nertz_rules.sheets import ScoreFile


def import_sheet(
    club: Club, sheet: ScoreFile, name: str, who: str, **options: Any
) -> tuple[Import | None, Preview]:
    """`start_import`, and wait for it. There is no import where the club lacks nothing."""
    task, plan = start_import(club, sheet, name, who, **options)
    if task is None:
        return None, plan
    wait_for(task)
    return Import.objects.get(pk=task.facts["source"]), plan


def start_import(
    club: Club,
    sheet: ScoreFile,
    name: str,
    who: str,
    *,
    chosen: Mapping[str, Player | None] | None = None,
    undated: datetime.date | None = None,
    add_changed: bool = False,
    mapping: Mapping[str, object] | None = None,
    count_games: Callable[[int], None] = lambda games: None,
) -> tuple[Task | None, Preview]:
    """Begin to add what the club lacks, all or nothing. `count_games` may refuse that many.

    Games with no date are given `undated`, or else today.
    """
    undated = undated or timezone.localdate(timezone=club.zone)
    # The plan is made without the lock, so it is made again if another import got in first.
    while True:
        wait_for_club(club.pk)
        imports = imports_so_far(club.pk)
        plan = preview(club, sheet, chosen, undated=undated, add_changed=add_changed)
        new, grown = plan.having("new"), plan.having("grown")
        if not (new or grown):
            return None, plan
        check(club, plan)
        count_games(len(new))
        parts = _parts(club, plan, undated)
        names = ScoreFile(tuple(planned.game for planned in (*new, *grown))).players
        with writing(club.pk):
            if unsettled(club.pk) or imports_so_far(club.pk) != imports:
                continue
            members = {player.pk for name in names if (player := plan.players[name])}
            if club.players.filter(pk__in=members).count() < len(members):
                raise changed_meanwhile()
            source = Import.objects.create(
                club=make_hidden_club(),
                number=0,
                name=clean_text(name)[:80],
                who=who,
                games_added=len(new),
                hands_added=plan.hands_to_add,
                mapping=mapping or {},
            )
            players = _enrol(club, source, plan, names, sheet.guests)
            facts = {
                "source": source.pk,
                "who": who,
                "players": {name: player.pk for name, player in players.items()},
                "imports": imports,
                "warnings": closed_season_warnings(plan),
            }
            where = {"club_key": club.pk, "hidden": source.club}
            return add_task(Task.Kind.SHEET, parts, facts=facts, total=len(parts), **where), plan


def _parts(club: Club, plan: Preview, undated: datetime.date) -> list[bytes]:
    new, grown = [], []
    for at, planned in enumerate(plan.games):
        game, trace = planned.game, " ".join(planned.trace)
        start = _start(club, game.date or undated, at)
        if planned.status == "new":
            new.append(Arriving(game, trace, start))
        elif planned.status == "grown":
            grown.append(Arriving(game, trace, start, planned.stored, planned.have))
    return [packed(games) for games in (*in_steps(new), grown)]


def check(club: Club, plan: Preview) -> None:
    """Refuse what the sheet could not know to be wrong: its dates, and who its names are."""
    today = timezone.localdate(timezone=club.zone)
    for planned in (*plan.having("new"), *plan.having("grown")):
        game = planned.game
        if game.date and game.date > today + datetime.timedelta(days=1):
            message = _("Game %(game)s is dated %(date)s, which is in the future.")
            raise RefusalError(message % {"game": game.label, "date": game.date}, "future_date")
        tables = {tuple(entry.players for entry in hand.entries) for hand in game.written_hands}
        for table in tables if game.hands else [*tables, game.sides]:
            seated: dict[Player, str] = {}
            for name in (name for side in table for name in side):
                player = plan.players[name]
                if player and seated.setdefault(player, name) != name:
                    message = _(
                        "%(one)s and %(other)s played in the same hand of game %(game)s, so they "
                        "cannot both be %(player)s."
                    )
                    facts = {"one": seated[player], "other": name, "game": game.label}
                    raise RefusalError(message % (facts | {"player": player.name}), "player_twice")


def _enrol(
    club: Club, source: Import, plan: Preview, names: Iterable[str], guests: frozenset[str]
) -> dict[str, Player]:
    """Every name's player, with new ones put in the import's hidden club."""
    rows = club.players.values_list("key", "merged_into", "id")
    named = {key: merged or pk for key, merged, pk in rows}
    taken = set(named)
    players: dict[str, Player] = {}
    for name in names:
        if player := plan.players[name]:
            players[name] = player
            continue
        # Someone new may share a name with a member.
        own, count = clean_name(name), 1
        while name_key(own) in taken:
            count += 1
            own = f"{clean_name(name)[:54]} ({count})"
        taken.add(name_key(own))
        players[name] = Player(club=source.club, name=own, key=name_key(own), guest=name in guests)
    Player.objects.bulk_create(p for name, p in players.items() if not plan.players[name])
    keys = {name: name_key(clean_text(name)) for name in players}
    ImportedName.objects.bulk_create(
        ImportedName(
            source=source,
            key=keys[name],
            player=player,
            created=not plan.players[name],
            despite_namesake=named.get(keys[name], player.pk) != player.pk,
        )
        for name, player in players.items()
    )
    return players


def _start(club: Club, day: datetime.date, order: int) -> datetime.datetime:
    """Noon, or now if that is still to come today, and a moment more to keep the sheet's order."""
    now = timezone.localtime(timezone=club.zone)
    noon = datetime.datetime.combine(day, datetime.time(12), now.tzinfo)
    return (min(noon, now) if noon.date() == now.date() else noon) + datetime.timedelta(
        microseconds=order
    )
