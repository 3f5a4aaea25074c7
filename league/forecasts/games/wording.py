"""Lengths and chances in the players' words."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.core.numbers import signed
from league.forecasts.games.jobs import Odds, Position
from nertz_rules.ruleset import Setting, is_open_ended
from nertz_rules.simulation.length import Length


def duration(minutes: float) -> str:
    """As roughly as it is known: "25 minutes", "1½ hours"."""
    if minutes < 57.5:
        return _("%d minutes") % max(5, 5 * round(minutes / 5))
    hours, half = divmod(round(minutes / 30), 2)
    if half and hours < 4:
        return _("%d½ hours") % hours
    return ngettext("%d hour", "%d hours", hours + half) % (hours + half)


def hands_and_time(hands: int, minutes_a_hand: float) -> str:
    text = ngettext("%(hands)d hand, %(time)s", "%(hands)d hands, %(time)s", hands)
    time = duration(hands * minutes_a_hand).replace(" ", "\N{NO-BREAK SPACE}")
    return text % {"hands": hands, "time": time}


def length_text(length: Length) -> str:
    if length.endless:
        return _("This game may never end")
    return _("About %s") % hands_and_time(length.hands, length.minutes_a_hand)


def change_text(change: Mapping[str, Setting]) -> str:
    parts = []
    if bonus := change.get("caller_bonus"):
        parts.append(_("%s for calling") % signed(int(bonus)))
    if target := change.get("target"):
        parts.append(_("play to %s") % target)
    if hands := change.get("max_hands"):
        parts.append(ngettext("stop after %s hand", "stop after %s hands", int(hands)) % hands)
    text = ", ".join(parts)
    return text[:1].upper() + text[1:]


def to_go(position: Position, odds: Odds, minutes_a_hand: float) -> str:
    hands = odds.hands_left
    # At the last of a set number of hands, only a tie could bring another.
    if position.hands_left == 1 or position.rules.max_hands == len(position.hands) + 1:
        return _("This is the last hand.")
    if position.hands_left is None and is_open_ended(position.rules):
        return _("There is no set end, so this is who leads after %d more hands.") % hands
    if odds.endless:
        return _("At this rate the game may never end.")
    if hands <= 1:
        return _("The next hand will probably end it.")
    return _("About %s to go.") % hands_and_time(hands, minutes_a_hand)
