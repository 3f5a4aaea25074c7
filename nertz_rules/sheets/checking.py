"""From a draft to a game: every hand validated, and the sheet's own totals checked."""

import datetime
import functools
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from nertz_rules.hands import Adjustment, Entry
from nertz_rules.ruleset import END_CONDITIONS, MAX_SIDES, MAX_SIDES_EVER, MIN_SIDES, Rules
from nertz_rules.scoring import net_points, score
from nertz_rules.sheets.drafts import DraftGame, Figures, Lineup, Mark, Side, runs
from nertz_rules.sheets.findings import Findings
from nertz_rules.sheets.messages import say
from nertz_rules.sheets.notes import REST_OF_SLIP
from nertz_rules.sheets.values import Ending, SheetGame, SheetHand
from nertz_rules.validation import validate_hand


@functools.lru_cache(maxsize=2048)
def _entry(own: Figures, side: int = 0, players: Lineup = (), *, to_check: bool = False) -> Entry:
    return Entry(
        side,
        own.foundation,
        own.left,
        # Points beside the counts are only there to check them by.
        points=own.points if to_check or own.foundation is None else None,
        kings=own.kings,
        called=own.called is True,
        pile=own.pile,
        players=players,
    )


@functools.lru_cache(maxsize=16)
def _doubts(rules: Rules) -> Callable[[Figures], object]:
    """A test of whether figures are unsound by themselves, or raise a doubt about the others."""
    once = functools.lru_cache(maxsize=8192)
    return once(lambda own: own.kings or validate_hand(rules, [_entry(own, to_check=True)]))


def make_game(draft: DraftGame, date: datetime.date | None, found: Findings) -> SheetGame:
    played, is_final = draft.played(), draft.numbers == "final"
    adjusted = [mark for mark in draft.marks if mark.figures.adjusts]
    # A side goes by whoever played for it last.
    lineups = {mark.side: mark.players for mark in played}
    for mark in adjusted:
        lineups.setdefault(mark.side, mark.players)
    order = sorted(lineups) if all(isinstance(side, int) for side in lineups) else list(lineups)
    sides = {side: at for at, side in enumerate(order, 1)}
    _check_sides(draft, list(lineups.values()), found)
    adjustments = []
    for mark in adjusted:
        own, after = mark.figures, 0 if is_final else mark.hand
        players = () if mark.players == lineups[mark.side] else mark.players
        change = Adjustment(sides[mark.side], own.adjustment, own.reason, after, players=players)
        adjustments.append(change)
    game = SheetGame(
        label=draft.label,
        date=date,
        rules=draft.rules,
        sides=tuple(lineups[side] for side in order),
        hands=() if is_final else tuple(_hands(draft, played, sides, found)),
        totals=_totals(draft, sides, found) if is_final else None,
        adjustments=tuple(adjustments),
        source_id=draft.source_id,
    )
    return _under_its_slip(game) if adjustments else game


def _under_its_slip(game: SheetGame) -> SheetGame:
    """Where an export says that a slip replaced the hands, the game is that slip."""
    rests = sorted((a for a in game.adjustments if a.reason == REST_OF_SLIP), key=lambda a: a.side)
    if not game.hands or [rest.side for rest in rests] != [*range(1, len(game.sides) + 1)]:
        return game
    others = (each for each in game.adjustments if each.reason != REST_OF_SLIP)
    return replace(
        game,
        sides=tuple(rest.players or game.sides[rest.side - 1] for rest in rests),
        hands=(),
        replaced_hands=game.hands,
        totals=tuple(game.points_written(rest.side) + rest.points for rest in rests),
        adjustments=tuple(replace(each, after_hand=0, players=()) for each in others),
    )


def _check_sides(draft: DraftGame, lineups: list[Lineup], found: Findings) -> None:
    count = len(lineups)
    crowded = count > MAX_SIDES and any(len(marks) > MAX_SIDES for marks in draft.hands())
    if crowded or not MIN_SIDES <= count <= MAX_SIDES_EVER:
        names = ", ".join([*map(" & ".join, lineups[:4]), *["…"] * (count > 4)])
        facts = {"least": MIN_SIDES, "most": MAX_SIDES, "count": count, "names": names}
        found.refuse("side_count", place=draft.start(), game=draft.label, **facts)
    if not any(mark.figures.played for mark in draft.marks):
        found.refuse("only_adjustments", place=draft.start(), game=draft.label)


def _totals(draft: DraftGame, sides: dict[Side, int], found: Findings) -> tuple[int, ...]:
    totals = [0] * len(sides)
    seen: set[str] = set()
    for mark in draft.played():
        totals[sides[mark.side] - 1] = mark.figures.score or mark.figures.check or 0
        if mark.figures.score is mark.figures.check is None:
            found.refuse("not_a_total", place=draft.where(mark))
        for player in mark.players:
            if player in seen:
                found.refuse("two_totals", place=draft.where(mark), name=player)
            seen.add(player)
    return tuple(totals)


def _hands(
    draft: DraftGame, played: list[Mark], sides: dict[Side, int], found: Findings
) -> Iterator[SheetHand]:
    # Validating each different entry once, and not each hand, halves the time for a long sheet.
    lineups = {mark.players for mark in played}
    names = [name for players in lineups for name in players]
    is_plain = len(lineups) == len(sides) and len(set(names)) == len(names)
    is_plain = is_plain and not any(map(_doubts(draft.rules), [mark.figures for mark in played]))
    for number, marks in enumerate(runs(played, "hand"), 1):
        entries: list[Entry | None] = [None] * len(sides)
        calls = refusals = stuck = 0
        for mark in marks:
            side, own = sides[mark.side], mark.figures
            entries[side - 1] = _entry(own, side, mark.players)
            calls += own.called is True
            refusals += own.called is False
            stuck += bool(own.left)
        by_side = tuple(filter(None, entries))
        if not is_plain or calls > 1 or len(by_side) < len(marks):
            _validate(draft, marks, sides, found)
        if len(by_side) == 1:
            found.warn("one_score", place=draft.place(marks[0].row), name=marks[-1].name)
        uncalled: Ending = "nobody" if len(marks) in (refusals, stuck) else "not_recorded"
        yield SheetHand(number, by_side, "called" if calls else uncalled)


def _validate(draft: DraftGame, marks: list[Mark], sides: dict[Side, int], found: Findings) -> None:
    entries = [_entry(m.figures, sides[m.side], m.players, to_check=True) for m in marks]
    for problem in validate_hand(draft.rules, entries):
        own = [mark for mark in marks if sides[mark.side] == problem.side]
        place = draft.where(own[-1]) if own else draft.place(marks[0].row)
        found.refuse("bad_hand", place=place, problem=problem.message)


def check_totals(drafts: list[DraftGame], found: Findings) -> None:
    """Hold each written total to the hands: in its game or over them all, with bonuses or not.

    One that differs is asked about. If it is to count, the difference becomes an adjustment.
    """
    each = (mark.figures for draft in drafts for mark in draft.marks)
    if found.answers.totals == "hands" or all(own.total is own.check is None for own in each):
        return
    earlier: Counter[object] = Counter()
    for draft in drafts:
        so_far: Counter[object] = Counter()
        in_all: Counter[object] = Counter()
        for mark in draft.marks:
            in_all.update(_worth(draft, mark))
        for mark in draft.marks:
            figures, worth = mark.figures, _worth(draft, mark)
            so_far.update(worth)
            own = [points - figures.adjustment for points in worth.values()]
            sums = [tally[key] for tally in (so_far, in_all) for key in worth]
            sums += [tally[key] + earlier[key] for tally in (so_far, in_all) for key in worth]
            if figures.check not in (None, *own, worth[mark.side, True]):
                code, written, added = "score_differs", figures.check or 0, own[0]
            elif figures.total not in (None, *sums, *own):
                code, written = "total_differs", figures.total or 0
                added = (so_far if mark.hand else in_all)[mark.side, True]
            else:
                continue
            if found.answers.totals is None:
                facts = {"place": draft.where(mark), "name": mark.name, "written": written}
                found.ask("totals", say(code, added=added, **facts), ("hands", "written"))
            mark.change(adjustment=figures.adjustment + written - added)
            for totals in (so_far, in_all):
                totals.update(dict.fromkeys(worth, written - added))
        earlier.update(in_all)


def _worth(draft: DraftGame, mark: Mark) -> dict[object, int]:
    """What a mark adds to its side's total, with bonuses and without."""
    own, entry = mark.figures, _entry(mark.figures)
    worth = {True: score(draft.rules, entry), False: net_points(draft.rules, entry)}
    if draft.numbers == "final":
        worth = dict.fromkeys(worth, own.score or own.check or 0)
    return {(mark.side, bonus): points + own.adjustment for bonus, points in worth.items()}


def _may_end_early(game: SheetGame) -> bool:
    """Judging a game is slow, and a target cannot be met by less than all of a side's gains."""
    rules = game.rules
    if game.adjustments or any(getattr(rules, key) for key in END_CONDITIONS if key != "target"):
        return True
    gains = [0] * (len(game.sides) + 1)
    for hand in game.hands[:-1]:
        for entry in hand.entries:
            if (points := score(rules, entry)) > 0:
                gains[entry.side] += points
    return rules.target is not None and max(gains) >= rules.target


def check_ends(drafts: list[DraftGame], games: list[SheetGame], found: Findings) -> None:
    """Warn of games that went on after their rules had ended them."""
    long = [
        (draft, over)
        for draft, game in zip(drafts, games, strict=True)
        if _may_end_early(game) and (over := game.outcome().over_after)
    ]
    code = "many_past_the_end" if len(long) > 3 else "past_the_end"
    for draft, over in long[:1] if len(long) > 3 else long:
        place = draft.place(draft.hands()[over][0].row)
        found.warn(code, place=place, game=draft.label, hand=over, more=len(long) - 1)
