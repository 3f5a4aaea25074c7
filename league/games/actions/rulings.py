"""Decisions about a game as a whole: its rules, its end, its lock, and a paper slip."""

from collections.abc import Mapping
from typing import Literal

from django.db.models import Q, QuerySet

import nertz_rules as nertz
from league.clubs.writing import writing
from league.games import stored_words
from league.games.actions.changing import change
from league.games.models import Game, Revision
from nertz_rules.game import changes

#: The games that `call_off` has ended.
CALLED_OFF = Q(rated=False, title__startswith=stored_words.NOT_PLAYED)


def change_rules(game: Game, rules: nertz.Rules, who: str) -> bool:
    """Rescore the whole game under other rules. The piles that were dealt stay as recorded."""
    return change(game, who, changes.SetRules(rules))


def end_now(game: Game, who: str, *, concede: bool = False) -> bool:
    """With `concede`, those who have left are placed below those who stayed."""
    return change(game, who, changes.End(concede))


def call_last_hand(game: Game, who: str, hand: int | None = None) -> bool:
    """End the game once a hand is complete: by default, the one being played or entered."""
    return change(game, who, changes.LastHand(hand))


def play_on(game: Game, who: str) -> bool:
    """Take back an ending by hand; where the rules ended the game, play until told to stop."""
    return change(game, who, changes.PlayOn())


def record_totals(
    game: Game,
    totals: Mapping[int, int],
    who: str,
    calls: Mapping[int, int] | None = None,
    *,
    extra_hands: int = 0,
) -> bool:
    """Finish a game from a paper slip, by side. Its hands are kept, and no totals restores them."""
    return change(game, who, changes.Slip(totals, calls or {}, extra_hands))


def set_locked(
    club_id: int, games: QuerySet[Game], locked: bool, who: str, *, by: Literal["table", "season"]
) -> None:
    """While a game has either lock, entries are held for the organiser, who alone can change it."""
    code = "locked" if locked else "unlocked"
    lock = {f"locked_by_{by}": locked}
    other = "locked_by_season" if by == "table" else "locked_by_table"
    with writing(club_id) as version:
        has_other = dict(games.filter(club=club_id).exclude(**lock).values_list("id", other))
        Game.objects.filter(id__in=has_other).update(**lock, version=version)
        Revision.objects.bulk_create(
            Revision(game_id=pk, kind=Revision.Kind.NOTE, who=who, code=code)
            for pk, stays_locked in has_other.items()
            if not stays_locked
        )


def call_off(games: QuerySet[Game], title: str, who: str) -> None:
    """End games that have lost their tables, and let them count for nothing.

    They are locked and kept, since a phone with no signal may still have hands to send.
    """
    for game in games:
        with writing(game.club_id):
            own = Game.objects.filter(pk=game.pk)
            own.update(rated=False, title=f"{stored_words.NOT_PLAYED} · {title}"[:80])
            end_now(game, who)
            set_locked(game.club_id, own, True, who, by="table")


def keep_totals_by_player(game: Game, by_player: bool, who: str) -> bool:
    return change(game, who, changes.KeepTotals(by_player))
