"""A stored game as a file holds it, with all that an import needs to reach the same result."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence

from django.conf import settings
from django.utils import translation

from league.clubs.models import Club
from league.games.models import Game
from league.games.sheet import Sheet
from league.games.wording import adjustment_reason
from league.ladders.order_of_play import night_of
from nertz_rules import Adjustment
from nertz_rules.game import GameAdjustment
from nertz_rules.game.columns import adjustments_by_side
from nertz_rules.game.result import has_conceded
from nertz_rules.ruleset import MIN_SIDES
from nertz_rules.sheets import SheetGame, SheetHand, notes


def as_sheet_game(club: Club, sheet: Sheet, label: str) -> SheetGame:
    """What counts in a stored game, under the names that its players have now."""
    totals_only = sheet.game.totals_only
    rows = list(_adjustments(sheet))
    shown = {*_scored_sides(sheet), *(row.side for row in rows)}
    splits = _splits(sheet, shown)
    shown.update(splits)
    # A file's game has two sides at least, even if only one of them played.
    idle = [side for side in sheet.known_sides if side not in shown]
    if len(shown) < MIN_SIDES and idle:
        rows.append(Adjustment(idle[0], 0, notes.NO_HANDS))
        shown.add(idle[0])
    sides = {side: at for at, side in enumerate(sorted(shown), 1)}

    # Not who sits there now: a partner who came after the last hand has no part in the game.
    played = {x.side: _names(sheet, x.lineups[-1]) for x in sheet.lines if x.lineups}
    names = {row.side: row.players for row in rows}
    for side in sides:
        seated = _names(sheet, sheet.players_of(side)) or names.get(side, ())
        names[side] = seated if sheet.by_player else played.get(side, seated)
    rows = [*_carried(sheet, splits, sides), *rows, *_how_it_was_kept(sheet, names)]
    hands = tuple(_hands(sheet, sides))
    if hands or totals_only:
        last = hands[-1].number if hands else 0
        rows += (Adjustment(min(sides), 0, note, last) for note in _how_it_counts(sheet.game))
    return SheetGame(
        label=label,
        date=night_of(club, sheet.game.started_at),
        rules=sheet.rules,
        sides=tuple(names[side] for side in sides),
        hands=() if totals_only else hands,
        replaced_hands=hands if totals_only and _people_moved(sheet) else (),
        totals=tuple(sheet.sides[side].final_total or 0 for side in sides) if totals_only else None,
        adjustments=tuple(_on_side(row, sides[row.side], names[row.side]) for row in rows),
    )


def _people_moved(sheet: Sheet) -> bool:
    """A slip says nothing of who was replaced or changed sides, so the hands under it have to."""
    named = [player for line in sheet.lines for player in line.players]
    return len(set(named)) < len(named) or any(len(line.lineups) > 1 for line in sheet.lines)


def _hands(sheet: Sheet, sides: Mapping[int, int]) -> Iterator[SheetHand]:
    for hand in sheet.counted:
        entries = tuple(
            dataclasses.replace(entry, side=sides[side], players=_names(sheet, hand.dealt[side]))
            for side, entry in hand.entries.items()
            if side in sides and not entry.sat_out
        )
        if entries:
            yield SheetHand(hand.number, entries, hand.ending)


def _on_side(row: Adjustment, number: int, names: tuple[str, ...]) -> Adjustment:
    return dataclasses.replace(
        row, side=number, players=() if row.players == names else row.players
    )


def _names(sheet: Sheet, players: Sequence[int]) -> tuple[str, ...]:
    return tuple(sheet.names[player] for player in players if player in sheet.names)


def _scored_sides(sheet: Sheet) -> set[int]:
    if sheet.totals_only:
        return {number for number, side in sheet.sides.items() if side.final_total is not None}
    return {entry.side for hand in sheet.counted for entry in hand.as_played.played}


def _counted_up_to(sheet: Sheet, number: int) -> int:
    """A hand that does not count is not in the file, so nothing can stand after it."""
    return max((hand.number for hand in sheet.counted if hand.number <= number), default=0)


def _adjustments(sheet: Sheet) -> Iterator[Adjustment]:
    """Each under the names of those whom it was given to. A slip's belong to their sides."""
    on_slip = _scored_sides(sheet) if sheet.totals_only else set()
    for side, row in adjustments_by_side(sheet):
        owners = _names(sheet, sheet.owners_of(row))
        if side in on_slip and row.points:
            yield Adjustment(side, row.points, _reason(row), row.after_hand)
        elif not sheet.totals_only and (owners or sheet.is_known(side)):
            after = _counted_up_to(sheet, row.after_hand)
            if row.points:
                yield Adjustment(side, row.points, _reason(row), after, players=owners)
            if row.calls:
                yield Adjustment(side, 0, notes.more_calls(row.calls), after, players=owners)
    for side in sorted(on_slip):
        if calls := sheet.sides[side].final_calls:
            yield Adjustment(side, 0, notes.more_calls(calls))


def _reason(adjustment: GameAdjustment) -> str:
    """A file is the same whoever downloads it."""
    with translation.override(settings.LANGUAGE_CODE):
        return notes.as_typed(adjustment_reason(adjustment))


def _splits(sheet: Sheet, shown: set[int]) -> dict[int, tuple[int, int]]:
    """By side, the side whose total it carries, and through which hand."""
    if sheet.by_player or sheet.totals_only:
        return {}
    wanted = {*shown, *(line.side for line in sheet.lines if line.hands)}
    splits = {}
    for number in wanted:
        side = sheet.sides[number]
        source = side.carried_from
        # A side that never played is not in the file, but may have passed on what it carried.
        while source and source not in wanted:
            side = sheet.sides[source]
            source = side.carried_from
        if source:
            splits[number] = source, side.carried_through
    return splits


def _carried(
    sheet: Sheet, splits: Mapping[int, tuple[int, int]], sides: Mapping[int, int]
) -> Iterator[Adjustment]:
    totals = sheet.carried_totals() if splits else {}
    for side, (source, through) in sorted(splits.items()):
        before = (h.number for h in sheet.counted if h.number <= through and side not in h.dealt)
        reason = notes.carried_from(sides[source])
        yield Adjustment(side, totals.get(side, 0), reason, max(before, default=0))


def _how_it_counts(game: Game) -> Iterator[str]:
    if not game.finished:
        yield notes.UNFINISHED
    if not game.rated:
        yield notes.NOT_RATED
    if game.playoff:
        yield notes.PLAYOFF


def _how_it_was_kept(sheet: Sheet, names: Mapping[int, tuple[str, ...]]) -> Iterator[Adjustment]:
    if sheet.totals_only or not sheet.counted:
        return
    last = sheet.counted[-1].number
    sides_of: dict[str, set[int]] = {}
    for hand in sheet.counted:
        for entry in hand.as_played.played:
            for name in _names(sheet, hand.dealt[entry.side]):
                sides_of.setdefault(name, set()).add(entry.side)
    for side, own in names.items():
        for name in own:
            sides_of.setdefault(name, set()).add(side)
    if sheet.by_player:
        yield Adjustment(min(names), 0, notes.BY_PLAYER, last)
    elif any(len(sides) > 1 for sides in sides_of.values()):
        yield Adjustment(min(names), 0, notes.BY_SIDE, last)
    for line in sheet.lines:
        if line.hands and has_conceded(sheet, line.key):
            # Where totals are kept by player, they may have left from a side that never played.
            side = line.side if line.side in names else min(names)
            yield Adjustment(side, 0, notes.HAD_LEFT, last, players=_names(sheet, line.players))
