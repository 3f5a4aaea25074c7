"""Voiding, adjusting and undoing."""

from collections.abc import Iterable

from league.core import limits
from league.games.actions.changing import apply_and_store, change, changing
from league.games.loading import with_former_players
from league.games.models import Game, Revision
from league.ids import new_token
from nertz_rules.game.changes import Adjust, Undo, Void
from nertz_rules.game.refusals import refused
from nertz_rules.game.state import AdjustmentKind
from nertz_rules.names import clean_text


def set_voided(game: Game, numbers: Iterable[int], voided: bool, who: str) -> bool:
    """A voided hand stays on the sheet, struck out, and keeps its number."""
    return change(game, who, *(Void(number, voided) for number in numbers))


def adjust(
    game: Game,
    side: int,
    points: int,
    reason: str,
    who: str,
    key: str = "",
    *,
    calls: int = 0,
    kind: AdjustmentKind = "points",
) -> bool:
    """Give or take points, with a reason. The same `key` again adds nothing, even once undone."""
    reason = clean_text(reason)[: limits.MAX_REASON_LENGTH]
    with changing(game) as (sheet, stamp):
        given = game.revisions.filter(kind=Revision.Kind.ADJUSTMENT).values_list("after", flat=True)
        if key and any(each.get("key") == key for each in given):
            return False
        adjusted = Adjust(key or new_token(), side, points, reason, calls, kind)
        return bool(apply_and_store(sheet, stamp, who, adjusted).events)


def undo(game: Game, revision_id: int, who: str) -> None:
    """Put back what a revision changed. That is a revision too, so it can be undone in turn."""
    with changing(game) as (sheet, stamp):
        revision = game.revisions.filter(pk=revision_id).first()
        if revision is None:
            raise refused("changed_since")
        apply_and_store(with_former_players(sheet, [revision]), stamp, who, Undo(revision.event))
