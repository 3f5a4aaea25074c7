"""Saving entries, and settling the ones that were held."""

import dataclasses
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

import nertz_rules as nertz
from league.core import limits
from league.core.refusal import RefusalError
from league.core.translation import translated
from league.games.actions.changing import changing
from league.games.actions.storing import store
from league.games.models import Game, Submission
from league.games.refusals import worded
from league.games.sheet import Sheet
from league.games.submissions import as_held, content_of, with_agreements
from nertz_rules.game import GameState, Hold, Sent, Stamp, apply, settling
from nertz_rules.game.merging import check_address
from nertz_rules.simulation.typos import REMEMBERED_HANDS, questions


@dataclass(frozen=True)
class Receipt:
    """What became of a submission that was not refused."""

    held: Hold | None
    warnings: list[nertz.Problem]
    version: int
    #: Whether the sheet said the same already.
    agreed: bool


def submit(game: Game, sent: Sent, who: str, at: datetime | None = None) -> Receipt:
    """Save, agree with or hold these entries. Sending them again gives the same receipt."""
    with worded():
        check_address(sent.key, sent.hand)
    with changing(game, at) as (sheet, stamp):
        submission = game.submissions.filter(key=sent.key).first()
        if submission is None:
            submission = _receive(sheet, sent, stamp, who)
        elif (submission.hand, submission.content) != (sent.hand, content_of(sent)):
            raise RefusalError(
                _("This form has already saved other scores. Check these and save again."),
                "key_reused",
            )
    held = Hold(submission.held_for) if submission.held_for else None
    warnings = [nertz.Problem(**row) for row in submission.warnings]
    return Receipt(held, warnings, game.version, len(submission.agreed) == len(sent.entries))


def settle(
    game: Game, key: str, choice: settling.Choice, who: str, to_hand: int | None = None
) -> None:
    """Decide a held submission: keep the sheet, replace it, or move this to another hand."""
    with changing(game) as (sheet, stamp):
        rows = game.submissions.filter(waiting=True).order_by("id")
        waiting = [as_held(sheet, submission) for submission in rows]
        decision = settling.Settle(key, choice, to_hand)
        applied, released = settling.settle(sheet, waiting, decision, stamp)
        store(sheet, applied, stamp, who)
        rows.filter(key=key).update(waiting=False)
        for other, agreed in released.items():
            rows.filter(key=other).update(waiting=False, agreed=_by_side(agreed))


def _receive(sheet: Sheet, sent: Sent, stamp: Stamp, who: str) -> Submission:
    submissions = sheet.game.submissions
    if sent.based_on and submissions.filter(key__in=sent.based_on.values(), waiting=True).exists():
        sent = dataclasses.replace(sent, corrects_held=True)
    applied = apply(sheet, with_agreements(sheet, sent), stamp)
    merge = applied.merge
    assert merge
    if merge.hold and submissions.filter(waiting=True).count() >= limits.MAX_HELD:
        raise RefusalError(
            _("Too many entries need a decision. Settle those first."), "too_many_held"
        )
    again = sent.hand in sheet.hands and submissions.filter(hand=sent.hand).count()
    if again >= limits.MAX_SUBMISSIONS_A_HAND:
        message = _("This hand was sent too many times. Cross it out, and enter it as a new hand.")
        raise RefusalError(message, "too_many_submissions")
    # What is held changes no score, but every phone is told of it.
    if applied.events or merge.hold:
        store(sheet, applied, stamp, who)
    warnings = _questions(applied.state, sent.hand, merge.changes) if applied.events else []
    return submissions.create(
        key=sent.key,
        hand=sent.hand,
        content=content_of(sent),
        who=who,
        held_for=merge.hold or "",
        waiting=merge.hold is not None,
        agreed=_by_side(merge.agreed),
        # Only the sender ever reads these, so they are stored in the sender's language.
        warnings=[dataclasses.asdict(w) | {"message": translated(w.message)} for w in warnings],
    )


def _by_side(revisions: Mapping[int, str]) -> dict[str, str]:
    return {str(side): revision for side, revision in revisions.items()}


def _questions(sheet: GameState, number: int, changed: Collection[int]) -> list[nertz.Problem]:
    """Only whoever sent an entry is asked about it."""
    hand = sheet.hands[number]
    earlier = [past for past in sheet.hands.values() if past.number < number]
    before = [past.as_played for past in earlier[-REMEMBERED_HANDS:] if past.counts]
    asked = questions(
        sheet.rules,
        hand.as_played,
        before.pop() if before else None,
        {side: sheet.name_of(side, number) for side in changed},
        earlier=before,
        sides=len(hand.as_played.played) + len(hand.waiting_for),
    )
    return [question for question in asked if question.side in (None, *changed)]
