"""Entries and endings in the players' words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

import nertz_rules as nertz
from league.core.numbers import number, signed
from league.core.translation import translated
from league.games.house_rules.wording import goal_text
from league.games.models import Game
from league.games.sheet import Sheet
from nertz_rules.game import GameAdjustment, Hold
from nertz_rules.race import Highlight
from nertz_rules.vocabulary import WORDS

DECKS = {
    "red": gettext_lazy("red"),
    "blue": gettext_lazy("blue"),
    "green": gettext_lazy("green"),
    "yellow": gettext_lazy("yellow"),
    "orange": gettext_lazy("orange"),
    "purple": gettext_lazy("purple"),
    "pink": gettext_lazy("pink"),
    "teal": gettext_lazy("teal"),
    "black": gettext_lazy("black"),
}
HOLDS = {
    Hold.DISAGREES: gettext_lazy("Two phones disagree."),
    Hold.SECOND_CALLER: gettext_lazy("Two sides say that they called."),
    Hold.FINISHED: gettext_lazy("This came after the game had finished."),
    Hold.VOIDED: gettext_lazy("This hand was crossed out."),
    Hold.FAR_AHEAD: gettext_lazy("The sheet has not reached this hand yet."),
    Hold.NEW_PLAYERS: gettext_lazy("The players changed before this score arrived."),
    Hold.LOCKED: gettext_lazy("This game is locked, so the organiser decides."),
}


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return _("%(all)s and %(last)s") % {"all": ", ".join(others), "last": last} if others else last


def entry_text(rules: nertz.Rules, entry: nertz.Entry | None) -> str:
    """What was entered, such as "14 played, 4 left"."""
    if entry is None:
        return _("no entry")
    if entry.sat_out:
        return _("sat out")
    words = WORDS[rules.words]
    if entry.points is not None:
        parts = [_points(entry.points)]
    else:
        parts = [_("%s played") % entry.foundation]
        parts += [] if entry.called else [_("%s left") % entry.left]
    parts += [translated(words.call)] if entry.called else []
    parts += [f"{translated(words.kings)}: {entry.kings}"] if entry.kings else []
    return ", ".join(parts)


def arithmetic(rules: nertz.Rules, entry: nertz.Entry) -> str:
    """How an entry's score comes about, such as "14 played − 2 × 4 left"."""
    if entry.sat_out:
        return _("sat out")

    def times(points: int, what: str) -> str:
        return what if points == 1 else f"{points} × {what}"

    if entry.points is not None:
        text = _points(entry.points)
    else:
        text = times(rules.foundation_points, _("%s played") % entry.foundation)
        if entry.left:
            text += " − " + times(-rules.leftover_points, _("%s left") % entry.left)
    if entry.called and rules.caller_bonus:
        text += " + " + _("%d for calling") % rules.caller_bonus
    if entry.kings and rules.king_bonus:
        kings = translated(WORDS[rules.words].kings)
        text += " + " + times(rules.king_bonus, f"{entry.kings} {kings}")
    return text


def adjustment_reason(adjustment: GameAdjustment) -> str:
    """What someone typed, or else the reader's words for its kind."""
    unsaid = {"penalty": _("Penalty lifted"), "slip": _("From paper")}
    return adjustment.reason or unsaid.get(adjustment.kind, _("Starting total"))


def adjustment_text(sheet: Sheet, adjustment: GameAdjustment) -> tuple[str, str, str]:
    """Whose it is, how much, and what for."""
    owners = [player for player in sheet.owners_of(adjustment) if player in sheet.names]
    amounts = [signed(adjustment.points)] if adjustment.points else []
    if calls := adjustment.calls:
        amounts.append(
            ngettext("%(calls)s call", "%(calls)s calls", abs(calls)) % {"calls": signed(calls)}
        )
    return sheet.named(owners), ", ".join(amounts), adjustment_reason(adjustment)


def why_reopened(sheet: Sheet) -> str:
    """Why a game that was over is in play again, or nothing."""
    if not sheet.reopened_by:
        return ""
    return {
        "entries": _("The game is open again: with the corrected score, nobody has won yet."),
        "void": _("The game is open again: with the hands that count now, nobody has won yet."),
        "adjustment": _("The game is open again: with the adjusted total, nobody has won yet."),
        "rules": _("The game is open again: under the new house rules, nobody has won yet."),
    }.get(sheet.reopened_by, _("The game is open again: after that change, nobody has won yet."))


def goal_now(sheet: Sheet) -> str:
    """What the table is playing for in the current hand."""
    game = sheet.game
    if sheet.outcome.finished:
        return _("game over")
    if sheet.outcome.tie_break == "extra_hand":
        return _("tie-break hand")
    if game.last_hand is not None and sheet.current >= game.last_hand:
        return _("last hand")
    return _("playing on") if game.ending == game.Ending.PLAY_ON else goal_text(sheet.rules)


def verdict(sheet: Sheet) -> str:
    """Who won, or who leads."""
    first = [line.name for line in sheet.lines if line.place == 1]
    if not (sheet.counted or sheet.game.totals_only):
        return _("No hands played") if sheet.outcome.finished else _("No hands yet")
    if len(first) > 1:
        shared = _("%s share the win") if sheet.outcome.finished else _("%s are tied")
        return shared % listed(first)
    players = len(sheet.lines[0].players)
    if sheet.outcome.finished:
        return ngettext("%s wins", "%s win", players) % first[0]
    return ngettext("%s leads", "%s lead", players) % first[0]


def _ended_by(game: Game) -> str:
    """At a table of a round, a last hand is called for the whole room or to break a tie."""
    if not game.is_table or game.last_hand is None:
        return _("Ended by the players")
    played_off = game.ending == game.Ending.PLAY_ON
    return _("Played on to a last hand") if played_off else _("Ended when time ran out")


def how_it_ended(sheet: Sheet) -> str:
    rules, outcome, hands = sheet.rules, sheet.outcome, len(sheet.counted)
    if sheet.game.totals_only:
        text = _("Final totals, from paper.")
    else:
        why = {
            "target": _("Played to %s") % rules.target,
            "hands_to_win": ngettext(
                "First to %s call", "First to %s calls", rules.hands_to_win or 0
            )
            % rules.hands_to_win,
            "lead_to_win": _("Played to a lead of %s") % rules.lead_to_win,
            "floor": _("A total fell to %s") % number(rules.floor),
            "max_hands": _("Played to the end"),
            "by_hand": _ended_by(sheet.game),
        }[outcome.reason or "by_hand"]
        text = ngettext("%(why)s, in %(hands)d hand.", "%(why)s, in %(hands)d hands.", hands)
        text %= {"why": why, "hands": hands}
    if sheet.conceded is not None:
        text += " " + _("Players who left early are placed below those who stayed.")
    if outcome.tie_break == "calls":
        calls = {"most": sheet.lines[0].calls, "next": sheet.lines[1].calls}
        text += " " + _("Tied on points, so most calls decided it, %(most)d to %(next)d.") % calls
    elif outcome.tie_break == "extra_hand":
        text += " " + _("An extra hand broke the tie.")
    elif outcome.tie_break == "shared" and rules.tie_break == "calls" and hands:
        text += " " + _("Tied on points and on calls.")
    return text


def highlight_text(highlight: Highlight, sheet: Sheet) -> tuple[str, str, str]:
    """A highlight's title, its figure, and whose it is."""
    lines = {line.key: line for line in sheet.lines}
    theirs = [lines[key] for key in highlight.sides]
    # A pair that split and formed again shares its early hands with one partner's own line.
    who = listed(
        line.name for line in theirs if not any({*line.players} < {*x.players} for x in theirs)
    )
    if highlight.hand:
        who = _("%(who)s, hand %(hand)d") % {"who": who, "hand": highlight.hand}
    titles = {
        "best_hand": _("Best hand"),
        "most_calls": _("Most calls"),
        "call_streak": _("Calls in a row"),
        "comeback": _("Came from behind by"),
        "lead_changes": _("Lead changes"),
    }
    figures = {"best_hand": signed(highlight.value)}
    return titles[highlight.kind], figures.get(highlight.kind, str(highlight.value)), who


def _points(points: int) -> str:
    return ngettext("%s point", "%s points", abs(points)) % number(points)
