"""`nertz restore FILE`: check the file, ask before replacing anything, then replace it all."""

import argparse
import sys
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from league.cli.common import InputError, print_json
from league.cli.database import database, tidy_if_stopped, upgrade
from league.core.command_errors import SetupError
from league.server.storage import automatic_backups, backups, disk_space, upgrades
from league.server.storage.copy_rows import opened


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="a backup, or another machine's nertz.sqlite3"
    )
    parser.add_argument("--check", action="store_true", help="only check the file")
    parser.add_argument(
        "--replace",
        action="store_true",
        help="replace the scores that are here, after copying them to the data folder",
    )


def run(args: argparse.Namespace) -> None:
    with tidy_if_stopped(), database(), backups.checked(args.file) as backup:
        with opened(backup.database):
            games, clubs = _counts()
        kept = None
        if not args.check:
            disk_space.check_room_to_restore(backup.database)
            kept = _make_way(args)
            upgrade()
            backups.put_back(backup)
    if args.json:
        previous = str(kept) if kept else None
        print_json({"restored": not args.check, "games": games, "clubs": clubs, "kept": previous})
        return
    found = f"{games:,} game{'s' * (games != 1)} and {clubs:,} club{'s' * (clubs != 1)}"
    print(f"{args.file} is sound, and holds {found}." if args.check else f"Restored {found}.")
    if kept:
        print(f"What was here before is in {kept}.")


def _counts() -> tuple[int, int]:
    from league.clubs.models import HIDDEN, Club
    from league.games.models import Game

    games = Game.objects.exclude(club__slug__startswith=HIDDEN)
    return games.count(), Club.objects.filter(listed=True).count()


def _make_way(args: argparse.Namespace) -> Path | None:
    """Get leave to replace what is here, and return where a copy of it went."""
    if connection.vendor == "sqlite" and not upgrades.is_sound():
        _ask(args, "There is a damaged database here.")
        return _set_aside()
    upgrades.check_reachable()
    if not upgrades.holds_data():
        return None
    _ask(args, "There are scores here already.")
    try:
        upgrades.applied()
    except SetupError:
        # Going back to an older program, with the copy from before the upgrade.
        if connection.vendor == "sqlite":
            return _set_aside()
        raise
    return automatic_backups.keep("before-restore")


def _ask(args: argparse.Namespace, reason: str) -> None:
    if args.replace:
        return
    if sys.stdin.isatty() and not args.json:
        try:
            if input(f"{reason} Replace with the backup? Type yes: ").strip().lower() == "yes":
                return
        except EOFError:
            pass
    raise InputError(
        f"{reason} Nothing was changed. To replace, stop the server and add --replace."
    )


def _set_aside() -> Path:
    """Move SQLite files that this program can't read out of the way, as they are."""
    connection.close()
    folder: Path = settings.DATA_FOLDER / "backups" / f"set-aside-{timezone.now():%Y-%m-%d-%H%M%S}"
    folder.mkdir(mode=0o700, parents=True)
    for path in settings.DATA_FOLDER.glob(f"{upgrades.sqlite_file().name}*"):
        path.rename(folder / path.name)
    return folder
