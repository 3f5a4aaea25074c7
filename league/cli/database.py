"""What the commands that use the database share."""

import signal
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import django
from django.core.management import call_command
from django.db import Error, connection
from django.db.models import Q

from league.cli.common import InputError
from league.core.refusal import RefusalError

if TYPE_CHECKING:
    from league.clubs.models import Club


@contextmanager
def database() -> Iterator[None]:
    """Sets Django up. A refusal, or trouble with files or the database, becomes a message."""
    django.setup()
    try:
        yield
    except RefusalError as refusal:
        raise InputError(str(refusal)) from None
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        raise InputError(f"{where}{error.strerror or error}.") from error
    except (Error, sqlite3.Error) as error:
        raise InputError(f"The database reported: {str(error).strip()}") from error
    finally:
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()


@contextmanager
def tidy_if_stopped() -> Iterator[None]:
    """Take a polite kill as Ctrl-C, so that unfinished files are removed."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def upgrade() -> None:
    call_command("migrate", verbosity=0, interactive=False)


def club_called(name: str | None) -> "Club":
    """The club that `--club` names."""
    from league.clubs.models import HIDDEN, Club

    clubs = Club.objects.exclude(slug__startswith=HIDDEN)
    named = list(clubs.filter(Q(slug=name) | Q(name__iexact=name))) if name else []
    if len(named) == 1:
        return named[0]
    choices = named or clubs.order_by("-listed", "-id")[:20]
    if not choices:
        raise InputError("There are no clubs yet. Make one in the app first.")
    listing = "".join(f"\n  {club.slug}  {club.name or '(no name)'}" for club in choices)
    raise InputError(f"Say which club with --club, by its id or a name that is its alone:{listing}")
