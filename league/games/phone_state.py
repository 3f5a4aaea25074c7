"""A game and the rules' limits, as the phone's twin of the rules reads them (`js/twin/`)."""

import dataclasses
from typing import Any

from django.utils.crypto import salted_hmac

from league import ids
from league.access.queries import Access
from league.core.translation import translated
from league.games.lookup import may_arrange, may_correct
from league.games.models import Game
from league.games.sheet import Sheet
from nertz_rules import STANDARD, Entry, ruleset
from nertz_rules.game import DealtHand, GameState, limits
from nertz_rules.handicap import SMALLEST_MOVING_PILE
from nertz_rules.vocabulary import WORDS


def twin_limits() -> dict[str, Any]:
    by_layout = {
        layout: STANDARD.changed({"layout": layout, "work_piles": None})
        for layout in ruleset.CHOICES["layout"]
    }
    return {
        "fewest_sides": ruleset.MIN_SIDES,
        "sides": ruleset.MAX_SIDES,
        "sides_ever": ruleset.MAX_SIDES_EVER,
        "partners": ruleset.MAX_PLAYERS_A_SIDE,
        "name_length": ruleset.MAX_NAME_LENGTH,
        "kings": ruleset.MAX_KINGS,
        "hands": limits.MAX_HANDS,
        "points": limits.MAX_POINTS,
        "usual_deck": STANDARD.deck,
        "suits": STANDARD.deck // STANDARD.foundation_size,
        "smallest_moving_pile": SMALLEST_MOVING_PILE,
        "work_piles": {name: rules.deck - rules.largest_pile for name, rules in by_layout.items()},
        "end_conditions": ruleset.END_CONDITIONS,
        "game_id": {"letters": ids.SLUG_LETTERS, "length": ids.SLUG_LENGTH},
        "terms": {
            name: {part: translated(term) for part, term in dataclasses.asdict(words).items()}
            for name, words in WORDS.items()
        },
    }


def twin_state(state: GameState) -> dict[str, Any]:
    return {
        "rules": state.rules.settings(),
        "sides": [dataclasses.asdict(side) for side in state.sides.values()],
        "seats": dict(state.seats),
        "names": dict(state.names),
        "hands": [_hand(hand) for hand in state.hands.values()],
        "adjustments": [dataclasses.asdict(each) for each in state.adjustments],
        "ending": state.ending,
        "last_hand": state.last_hand,
        "conceded": state.conceded,
        "finished": state.finished,
        "by_player": state.totals_by_player,
        "totals_only": state.totals_only,
        "decks_from": state.decks_from,
    }


def server_mark() -> str:
    """Tells this server's ids from another's, where the same numbers are other people."""
    return salted_hmac("server_mark", "", algorithm="sha256").hexdigest()[:8]


def phone_state(sheet: Sheet, rematch: str | None) -> dict[str, Any]:
    """A stored game, with the address of its rematch. Times are in milliseconds, as in a script."""
    game = sheet.game
    return twin_state(sheet) | {
        "id": game.slug,
        "server": server_mark(),
        "version": game.version,
        "title": game.shown_title,
        "started_at": int(game.started_at.timestamp() * 1000),
        "changed_at": int(game.changed_at.timestamp() * 1000),
        "is_table": game.is_table,
        "hide_odds": game.hide_odds,
        "rematch": rematch,
    }


def phone_rights(game: Game, access: Access) -> dict[str, Any]:
    """What the phone offers while it is alone. The server decides again when a change arrives."""
    return {
        "role": access.role.name.lower(),
        "scores": access.scores,
        "corrects": may_correct(game, access),
        "arranges": may_arrange(game, access),
        "player": access.player_id,
    }


def _hand(hand: DealtHand) -> dict[str, object]:
    return {
        "number": hand.number,
        "voided": hand.voided,
        "dealt": dict(hand.dealt),
        "entries": {side: _entry(e, hand.revisions[side]) for side, e in hand.entries.items()},
    }


def _entry(entry: Entry, revision: str) -> dict[str, object]:
    """Without its empty values, since every entry is sent with every change."""
    values: dict[str, object] = {"pile": entry.pile, "revision": revision}
    if entry.sat_out:
        values["sat_out"] = True
    elif entry.points is None:
        values["foundation"], values["left"] = entry.foundation, entry.left
    else:
        values["points"] = entry.points
    if entry.called:
        values["called"] = True
    if entry.kings:
        values["kings"] = entry.kings
    return values
