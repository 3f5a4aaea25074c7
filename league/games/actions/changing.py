"""Every change to a game: load it once, apply the rules' pure change, and store the difference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.utils import timezone

from league.clubs.writing import writing
from league.games.actions.storing import store
from league.games.loading import load_sheet, reload_game
from league.games.models import Game, Revision
from league.games.refusals import worded
from league.games.sheet import Sheet
from league.ids import new_token
from nertz_rules.game import Applied, Stamp, apply
from nertz_rules.game.changes import Change

# Longer than this is a clock that was put right in between.
_LONGEST_WAIT = timedelta(days=3_650)

#: Called inside the write that makes a finished game unfinished, whatever the change was.
after_reopening: list[Callable[[Game], None]] = []
#: Each is offered a held entry's key, the choice and the hand, and says whether it settled it.
settlers: list[Callable[[Game, str, str, int | None], bool]] = []


def time_ago(seconds: int) -> datetime:
    """When a phone made a change, whatever its own clock says."""
    return timezone.now() - timedelta(seconds=min(seconds, _LONGEST_WAIT.total_seconds()))


@contextmanager
def changing(game: Game, at: datetime | None = None) -> Iterator[tuple[Sheet, Stamp]]:
    """Yields the game as it stands under the club's lock, and the stamp for a change to it.

    `at` is when the change was made, if it waited on a phone. It dates it, and decides no order.
    """
    with writing(game.club_id) as version, worded():
        reload_game(game)
        now = timezone.now()
        made_at = min(max(at, game.started_at), now) if at else now
        was_finished = game.finished
        yield load_sheet(game), Stamp(made_at, version, new_token())
        if was_finished and not game.finished:
            for tell in after_reopening:
                tell(game)


def change(game: Game, who: str, *changes: Change) -> bool:
    """Make all these changes or none. False if the game was like that already."""
    with changing(game) as (sheet, stamp):
        return bool(apply_and_store(sheet, stamp, who, *changes).events)


def apply_and_store(sheet: Sheet, stamp: Stamp, who: str, *changes: Change) -> Applied:
    done = None
    for each in changes:
        step = apply(done.state if done else sheet, each, stamp)
        done = Applied(step.state, [*(done.events if done else ()), *step.events], step.result)
    if done and done.events:
        store(sheet, done, stamp, who)
    return done or Applied(sheet, [], sheet.result)


def note(game: Game, who: str, code: str) -> None:
    """Add something that cannot be undone to the history. `history.SENTENCES` words it."""
    Revision.objects.create(game=game, kind=Revision.Kind.NOTE, code=code, who=who)
