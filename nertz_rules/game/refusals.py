"""Why a change to a game is refused."""

from collections.abc import Mapping

from nertz_rules.messages import Message, Problem
from nertz_rules.messages import gettext_noop as _

REFUSALS: Mapping[str, str] = {
    "already_playing": _("Already at the table: {name}."),
    "bad_adjustment": _("An adjustment is 1 to {most} points."),
    "bad_hand": _("Hands are numbered from 1 to {most}."),
    "bad_key": _("A key is 1 to {most} plain letters, digits or marks."),
    "bad_side": _("A side has 1 to {most} players, not {players}."),
    "bad_table": _("A table takes {least} to {most} sides, not {sides}."),
    "bad_total": _("{name}: that is more than a game can give."),
    "changed_since": _("That has been changed again since, so it cannot be undone."),
    "hand_does_not_fit": _("Hand {hand} does not fit those rules. {cause}"),
    "hand_is_taken": _("Hand {hand} has other scores already. Choose another."),
    "hand_is_void": _("Hand {hand} is crossed out. Restore it first, or move this."),
    "in_two_sides": _("{name} is in two sides."),
    "named_twice": _("One player is named twice."),
    "no_entries": _("Enter at least one side's score."),
    "no_reason": _("Say what the points are for."),
    "no_such_hand": _("This game has no hand {hand}."),
    "no_such_side": _("This game has no side {side}."),
    "pile_out_of_range": _("A pile has 1 to {most} cards, not {pile}."),
    "played_elsewhere": _("{name} played hand {hand} in another side."),
    "players_changed": _("This side's players have changed since you opened the page. Look again."),
    "same_side": _("Choose two different sides."),
    "settled": _("Someone has settled that already."),
    "short_slip": _("A slip needs a total for at least two of this game's sides."),
    "side_has_moved": _("That side's players are in other sides now."),
    "slip_is_final": _("This game has final totals only, so it cannot be played on."),
    "slip_players": _("This game has final totals only, so nobody can take over a side."),
    "split_already": _("That side has been split already."),
    "table_full": _("The table is full: {most} sides is the most."),
    "too_many_adjustments": _("This game has as many adjustments as it can hold."),
    "too_many_hands": _("A game holds {most} hands at most. Start another."),
    "too_many_sides": _("A game holds {most} sides at most."),
    "whose_pile": _("Say who keeps the pile of {pile}."),
}


class RefusedError(Exception):
    """The change cannot be made, and the game is as it was."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        super().__init__(*problems)


def problem(code: str, side: int | None, /, **facts: object) -> Problem:
    return Problem(code, side, Message(code, REFUSALS[code], **facts))


def refused(code: str, **facts: object) -> RefusedError:
    """A refusal that concerns the whole table."""
    return RefusedError(problem(code, None, **facts))
