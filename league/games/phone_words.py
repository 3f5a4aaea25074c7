"""The words of the score pad, and of the sheet that a phone draws by itself."""

import functools
from typing import Any

from django.utils.html import format_html_join, json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext as _

from league.core.phone_text import plural
from league.games import wording
from league.games.phone_state import twin_limits
from nertz_rules import validation
from nertz_rules.game import refusals


def game_scripts_data() -> SafeString:
    """All that a game's scripts read besides the game: its limits and its words."""
    return _game_scripts_data(get_language())


@functools.cache
def _game_scripts_data(language: str) -> SafeString:
    parts = {
        "game-limits": twin_limits(),
        "pad-text": _pad(),
        "game-text": _sheet() | _result() | _rules() | {"refusals": _refusals()},
    }
    return format_html_join("", "{}", ([json_script(data, name)] for name, data in parts.items()))


def _refusals() -> dict[str, str]:
    rules = {**validation.REFUSALS, **refusals.REFUSALS}
    return {code: gettext(sentence) for code, sentence in rules.items()} | {
        "no_names": _("Type the players' names first."),
        "long_name": _("“%(start)s…” is too long for a name: %(most)d letters is the most."),
    }


def _pad() -> dict[str, Any]:
    return {
        "hand": _("Hand {hand}"),
        "handOf": _("Hand {hand} of {hands}"),
        "earlier": _("Earlier hand"),
        "later": _("Later hand"),
        "correcting": _("correcting"),
        "voided": _("crossed out"),
        "askMiddle": _("how many cards in the middle?"),
        "askFoundation": _("how many on the {foundations}?"),
        "askLeft": _("{foundation} played. Cards left in the {pile}?"),
        "askPoints": _("how many points, before bonuses?"),
        "counts": _("By cards"),
        "points": _("By points"),
        "minus": _("Minus"),
        "satOut": _("Sat out"),
        "back": _("Back"),
        "clear": _("Clear"),
        "more": _("Higher numbers"),
        "fewer": _("Lower numbers"),
        "played": _("{foundation} played"),
        "left": _("{left} left"),
        "net": plural(lambda n: ngettext("{points} point", "{points} points", n)),
        "out": _("sat out"),
        "counting": _("counting…"),
        "before": _("{points} in hand {hand}"),
        "leads": _("leads"),
        "toGo": _("{points} to go"),
        "pileOf": _("pile {pile}"),
        "save": _("Save hand {hand}"),
        "saveSome": _("Save {count} of {sides}"),
        "saveMine": _("Save my score"),
        "saveCorrection": _("Save the correction"),
        "handIsIn": _("Hand {hand} is in already."),
        "whichHand": _("Which hand is your count for?"),
        "sameHand": _("It was hand {hand}"),
        "correctHand": _("Correct hand {hand}"),
        "newHand": _("It's hand {hand}"),
        "ready": _("Tap a name to change it."),
        "nobody": _("Nobody called."),
        "others": _("Enter the others too"),
        "waiting": _("Still counting: {names}."),
        "waitingHint": _("Tap a name to enter it for them."),
        "correctHint": _("Tap a name to correct it."),
        "voidedHint": _("This hand is crossed out. It can be restored from the sheet."),
        "goTo": _("Go to hand {hand}"),
        "dropDraft": _("Hand {hand} is not saved. Leave it without saving?"),
        "saved": _("Hand {hand} saved."),
        "held": _("Hand {hand} needs a decision."),
        "check": _("Check hand {hand}"),
        "right": _("It's right"),
        "change": _("Change"),
    }


def _sheet() -> dict[str, Any]:
    return {
        "listed": _("%(all)s and %(last)s"),
        "decks": {name: str(colour) for name, colour in wording.DECKS.items()},
        "finalStandings": _("Final standings"),
        "toGo": _("{points} to go"),
        "aHand": _("{points} a hand"),
        "calls": plural(lambda n: ngettext("{count} call", "{count} calls", n)),
        "notPlaying": _("not playing"),
        "oddsLater": _("The chances of winning come back with the connection."),
        "hands": _("Hands"),
        "handsHint": _("★ called · tap a hand to open it"),
        "byHand": _("Scores by hand"),
        "hand": _("Hand"),
        "out": _("out"),
        "void": _("crossed out"),
        "noHands": _("Deal, play, and count. Each hand appears here as soon as it is saved."),
        "adjustments": _("Adjustments"),
        "startingTotal": _("Starting total"),
        "race": _("The race"),
        "chart": _("Totals hand by hand, ending at {totals}."),
        "waitingFor": _("Hand {hand} is waiting for {names}."),
        "overAfter": _(
            "The game was already over after hand {hand}. Later hands count unless you cross "
            "them out."
        ),
        "voidLater": _("Cross out the later hands"),
        "rematch": _("Rematch"),
        "toRematch": _("Go to the rematch"),
        "playOn": _("Play on"),
        "share": _("Share"),
    }


def _result() -> dict[str, Any]:
    return {
        "nonePlayed": _("No hands played"),
        "noneYet": _("No hands yet"),
        "shareWin": _("{names} share the win"),
        "level": _("{names} are tied"),
        "wins": plural(lambda n: ngettext("{name} wins", "{name} win", n)),
        "leads": plural(lambda n: ngettext("{name} leads", "{name} lead", n)),
        "fromSlip": _("Final totals, from paper."),
        "why": {
            "target": _("Played to {target}"),
            "hands_to_win": plural(
                lambda n: ngettext("First to {count} call", "First to {count} calls", n)
            ),
            "lead_to_win": _("Played to a lead of {lead_to_win}"),
            "floor": _("A total fell to {floor}"),
            "max_hands": _("Played to the end"),
            "by_hand": _("Ended by the players"),
            "time_called": _("Ended when time ran out"),
            "played_on": _("Played on to a last hand"),
        },
        "inHands": plural(
            lambda n: ngettext("%(why)s, in %(hands)d hand.", "%(why)s, in %(hands)d hands.", n)
        ),
        "conceded": _("Players who left early are placed below those who stayed."),
        "tieBreaks": {
            "calls": _("Tied on points, so most calls decided it, %(most)d to %(next)d."),
            "extra_hand": _("An extra hand broke the tie."),
            "shared": _("Tied on points and on calls."),
        },
        "inHand": _("%(who)s, hand %(hand)d"),
        "highlights": {
            "best_hand": _("Best hand"),
            "most_calls": _("Most calls"),
            "call_streak": _("Calls in a row"),
            "comeback": _("Came from behind by"),
            "lead_changes": _("Lead changes"),
        },
    }


def _rules() -> dict[str, Any]:
    return {
        "gameOver": _("game over"),
        "tieBreakHand": _("tie-break hand"),
        "lastHand": _("last hand"),
        "playingOn": _("playing on"),
        "goals": {
            "target": _("to {points}"),
            "max_hands": plural(lambda n: ngettext("{count} hand", "{count} hands", n)),
            "hands_to_win": plural(
                lambda n: ngettext("first to {count} call", "first to {count} calls", n)
            ),
            "lead_to_win": _("a lead of {points}"),
            "floor": _("down to {points}"),
        },
        "or": _(" or "),
        "noGoal": _("until you stop"),
        "pileOf": _("Pile of {pile}"),
        "deckOf": _("{deck} cards"),
        "points": _("%(played)s played, %(left)s left"),
        "callerBonus": _("{points} for calling"),
        "kingBonus": _("%(points)s for %(kings)s"),
        "handicaps": {"moving": _("moving handicap"), "fixed": _("own piles")},
    }
