"""Revisions and held submissions, told as people would tell them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

import nertz_rules as nertz
from league.core.numbers import number, signed
from league.games.house_rules.wording import rules_line
from league.games.loading import with_former_players
from league.games.models import Game, Revision, Submission
from league.games.sheet import Sheet
from league.games.stored_words import who_in_words
from league.games.submissions import as_held
from league.games.wording import DECKS, HOLDS, adjustment_text, entry_text, listed
from league.stored_rules import load_rules
from nertz_rules.game import Stamp
from nertz_rules.game.events import adjustment_from
from nertz_rules.game.settling import added_by_keeping
from nertz_rules.game.undoing import can_undo

#: By code, what a change to the table or a note says.
SENTENCES = {
    "joined": gettext_lazy("%(name)s joined."),
    "left": gettext_lazy("%(name)s stopped playing."),
    "came_back": gettext_lazy("%(name)s came back in."),
    "became": gettext_lazy("%(was)s became %(now)s."),
    "really": gettext_lazy("%(was)s was really %(now)s."),
    "split": gettext_lazy("%(name)s split up, and each kept the total."),
    "split_one_keeps": gettext_lazy("%(name)s split up, and %(keeper)s kept the total."),
    "swapped_seats": gettext_lazy("%(one)s and %(other)s swapped seats."),
    "swapped_scores": gettext_lazy("%(one)s and %(other)s had each other's scores."),
    "pile": gettext_lazy("%(name)s changed to a pile of %(pile)d."),
    "deck": gettext_lazy("%(name)s took the %(deck)s deck."),
    "no_deck": gettext_lazy("The deck colour of %(name)s is no longer noted."),
    "totals_by_player": gettext_lazy("Kept totals by player."),
    "totals_by_side": gettext_lazy("Kept totals by side."),
    "kept": gettext_lazy("Kept the sheet as it was, over what %(who)s sent."),
    "kept_and_added": gettext_lazy(
        "Kept the sheet's scores, and added what %(who)s sent for %(names)s."
    ),
    "accepted": gettext_lazy("Accepted what %(who)s sent."),
    "moved": gettext_lazy("Moved what %(who)s sent to hand %(hand)d."),
    "locked": gettext_lazy("Locked the game."),
    "unlocked": gettext_lazy("Unlocked the game."),
    "imported": gettext_lazy("Imported the game."),
    "imported_more": gettext_lazy("Imported later hands."),
    "hid_odds": gettext_lazy("Hid the chances of winning."),
    "showed_odds": gettext_lazy("Showed the chances of winning again."),
}


@dataclass(frozen=True)
class Change:
    revision: Revision
    title: str
    details: list[str]
    sheet: Sheet

    @cached_property
    def can_undo(self) -> bool:
        """It takes a trial, so it is worked out only when it is asked for."""
        event, game = self.revision.event, self.sheet.game
        return undone_here(game, self.revision) and can_undo(self.sheet, event)


def changes(sheet: Sheet, revisions: Iterable[Revision]) -> list[Change]:
    """Give the revisions latest first."""
    revisions = list(revisions)
    sheet = with_former_players(sheet, revisions)
    return [Change(each, *_tell(sheet, each), sheet) for each in revisions]


def undone_here(game: Game, revision: Revision) -> bool:
    """Who sits at a table of a night or tournament is changed there, and changed back there."""
    code = revision.facts.get("code", revision.code)
    own = code in ("pile", "deck", "no_deck", "swapped_seats", "swapped_scores")
    return own or revision.kind != Revision.Kind.TABLE or not game.is_table


def _tell(sheet: Sheet, revision: Revision) -> tuple[str, list[str]]:
    before, after, hand = revision.before, revision.after, revision.hand
    match revision.kind:
        case Revision.Kind.ENTRIES:
            corrected = _("Corrected hand %d") if any(before.values()) else _("Entered hand %d")
            title = _("Undid a change to hand %d") if revision.note or revision.code else corrected
            return title % hand, [_entry_change(sheet, revision, side) for side in after]
        case Revision.Kind.VOID:
            return (
                _("Crossed out hand %d") if after["voided"] else _("Restored hand %d")
            ) % hand, []
        case Revision.Kind.ADJUSTMENT:
            name, amount, reason = adjustment_text(sheet, adjustment_from(after or before))
            title = _("Adjusted a total") if after else _("Took back an adjustment")
            return title, [f"{name} {amount}: {reason}"]
        case Revision.Kind.RULES:
            was, now = rules_line(load_rules(before)), rules_line(load_rules(after))
            return _("Changed the house rules"), [_("Now: %s") % now, _("Was: %s") % was]
        case Revision.Kind.ENDING:
            return _ending_change(after), []
        case Revision.Kind.TOTALS:
            totals = [f"{sheet.name_of(int(s))}: {number(row[0])}" for s, row in after.items()]
            return _("Typed in final totals") if after else _("Went back to the hands"), totals
    if revision.code == "undid":
        return _("Undid a change"), [_sentence(revision.facts["code"], revision.facts["facts"])]
    return _sentence(revision.code, revision.facts) if revision.code else revision.note, []


def _sentence(code: str, facts: Mapping[str, Any]) -> str:
    worded = {"deck": DECKS.get(facts.get("deck", "")), "names": listed(facts.get("names", ()))}
    worded["who"] = who_in_words(facts.get("who", ""))
    return str(SENTENCES[code]) % {**facts, **worded}


def _entry_change(sheet: Sheet, revision: Revision, side: str) -> str:
    def told(values: Mapping[str, Any] | None) -> str:
        return entry_text(sheet.rules, nertz.Entry(int(side), **values) if values else None)

    was, now = revision.before.get(side), revision.after[side]
    name = sheet.name_of(int(side), revision.hand)
    return f"{name}: {told(was)} → {told(now)}" if was else f"{name}: {told(now)}"


def _ending_change(after: Mapping[str, Any]) -> str:
    if "conceded" in after:
        return _("Ended the game among those still playing")
    if after["ending"] == Game.Ending.ENDED:
        return _("Ended the game")
    if after["last_hand"]:
        return _("Made hand %d the last") % int(after["last_hand"])
    return _("Played on")


@dataclass(frozen=True)
class Version:
    """One side of a comparison."""

    text: str
    score: str


@dataclass(frozen=True)
class Dispute:
    submission: Submission
    reason: str
    #: Each side's name, what the sheet has, what was sent, and whether they differ.
    rows: list[tuple[str, Version | None, Version | None, bool]]
    on_sheet: bool
    voided: bool
    #: Where it most likely belongs, if not in the hand that it names.
    next_hand: int
    #: Whose scores keeping the sheet would add, since nobody else has entered them.
    adds: str


def disputes(sheet: Sheet) -> list[Dispute]:
    """What is held, beside what the sheet says."""

    def version(entry: nertz.Entry | None) -> Version | None:
        if entry is None:
            return None
        score = "" if entry.sat_out else signed(nertz.score(sheet.rules, entry))
        return Version(entry_text(sheet.rules, entry), score)

    found = []
    for submission in sheet.game.submissions.filter(waiting=True).order_by("id"):
        hand = sheet.hands.get(submission.hand)
        stored = hand.entries if hand else {}
        held = as_held(sheet, submission)
        sent = held.sent
        offered = {entry.side: entry for entry in sent.entries}
        rivals = {side for side in stored if stored[side].called}
        shown = offered.keys() | (rivals if any(e.called for e in sent.entries) else set())
        rows = []
        for side in (side for side in sheet.sides if side in shown):
            ours, theirs = version(stored.get(side)), version(offered.get(side))
            rows.append((sheet.name_of(side, submission.hand), ours, theirs, ours != theirs))
        reason = str(HOLDS[held.hold])
        on_sheet = any(ours for _name, ours, _theirs, _differs in rows)
        voided = bool(hand and hand.voided)
        added = added_by_keeping(sheet, held, Stamp(submission.sent_at, 0, sent.key))
        adds = listed(sheet.name_of(side, submission.hand) for side in added)
        next_hand = sheet.next_free(offered)
        found.append(Dispute(submission, reason, rows, on_sheet, voided, next_hand, adds))
    return found
