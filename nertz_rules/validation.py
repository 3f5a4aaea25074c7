"""Whether a hand could have happened. Passing does not prove that it did."""

from collections.abc import Iterator, Mapping, Sequence

from nertz_rules.hands import Entry
from nertz_rules.messages import Message, Problem
from nertz_rules.messages import gettext_noop as _
from nertz_rules.ruleset import MAX_KINGS, Rules
from nertz_rules.scoring import possible_points
from nertz_rules.vocabulary import WORDS

#: Why an entry is refused, by code. Phones are sent these, to refuse in the same words offline.
REFUSALS: Mapping[str, str] = {
    "bad_count": _("{name}: a count is a whole number, 0 or more, not {value}."),
    "bad_points": _("{name}: points are a whole number, not {value}."),
    "bad_pile": _("{name}: a pile has 1 to {most} cards, not {value}."),
    "missing_count": _(
        "{name}: give the cards on the {foundations} and the cards left, or points."
    ),
    "counts_and_points": _("{name}: those counts make {made} points, not {value}."),
    "sat_out_with_score": _("{name} sat out, and so has no score and no call."),
    "left_above_pile": _("{name}: {left} left is more than the {pile} of {dealt}."),
    "above_deck": _("{name}: {foundation} played and {left} left is more than a deck of {deck}."),
    "caller_has_cards": _("{name} called with {left} still left in the {pile}."),
    "two_callers": _("{name} and {other} both called. Only one side can."),
    "too_many_kings": _("{name}: {value} {kings} is too many; {most} is the most."),
    "kings_above_table": _(
        "{value} {kings} need {needed} cards on the {foundations}, not {cards}."
    ),
    "impossible_points": _("{name}: no counts give {value} points. They run from {low} to {high}."),
    "impossible_call": _("{name} called, and no empty {pile} gives {value} points."),
    "side_twice": _("There are two entries for {name} in one hand."),
    "player_twice": _("{player} is in two sides of one hand."),
    "centre_total": _("The counts add up to {cards} on the {foundations}, not {value}."),
}


_Fault = tuple[str, dict[str, object]]


def validate_hand(
    rules: Rules,
    entries: Sequence[Entry],
    *,
    names: Mapping[int, str] | None = None,
    complete: bool = True,
    centre_total: int | None = None,
) -> list[Problem]:
    """Every reason to refuse these entries, by side. An empty list accepts them.

    Pass `complete=False` while some sides are still counting. A side is named by `names`, or
    else by its entry's players.
    """
    named = {e.side: " & ".join(e.players) or unnamed_side(e.side) for e in entries}
    named.update(names or {})
    faults: list[tuple[int | None, _Fault]] = []
    for entry in entries:
        found = list(_malformed(rules, entry)) or _impossible(rules, entry)
        faults += ((entry.side, fault) for fault in found)
    faults += _clashes(entries, named)
    if not any(code.startswith("bad_") for _, (code, _) in faults):
        faults += ((None, fault) for fault in _table(rules, entries, complete, centre_total))

    words = WORDS[rules.words]
    terms = {"foundations": words.foundations, "pile": words.pile, "kings": words.kings}
    problems = []
    for side, (code, facts) in faults:
        name = "" if side is None else named[side]
        message = Message(code, REFUSALS[code], name=name, **terms, **facts)
        problems.append(Problem(code, side, message))
    return problems


def unnamed_side(side: int) -> Message:
    return Message("unnamed_side", _("Side {side}"), side=side)


def _malformed(rules: Rules, entry: Entry) -> Iterator[_Fault]:
    for count in (entry.foundation, entry.left, entry.kings):
        if count is not None and (type(count) is not int or count < 0):
            yield "bad_count", {"value": count}
    if entry.points is not None and type(entry.points) is not int:
        yield "bad_points", {"value": entry.points}
    if entry.pile is not None and not (
        type(entry.pile) is int and 1 <= entry.pile <= rules.largest_pile
    ):
        yield "bad_pile", {"value": entry.pile, "most": rules.largest_pile}

    counts = [count for count in (entry.foundation, entry.left) if count is not None]
    if entry.sat_out:
        if counts or entry.points is not None or entry.kings or entry.called:
            yield "sat_out_with_score", {}
    elif len(counts) < 2 and (counts or entry.points is None):
        yield "missing_count", {}


def _impossible(rules: Rules, entry: Entry) -> Iterator[_Fault]:
    pile = entry.pile or rules.pile
    foundation, left, points = entry.foundation, entry.left, entry.points
    if foundation is not None and left is not None:
        if left > pile:
            yield "left_above_pile", {"left": left, "dealt": pile}
        if foundation + left > rules.deck:
            yield "above_deck", {"foundation": foundation, "left": left, "deck": rules.deck}
        if entry.called and left:
            yield "caller_has_cards", {"left": left}
        made = foundation * rules.foundation_points + left * rules.leftover_points
        if points is not None and points != made:
            yield "counts_and_points", {"made": made, "value": points}
    elif points is not None:
        possible = possible_points(rules, pile)
        if points not in possible:
            yield (
                "impossible_points",
                {"value": points, "low": min(possible), "high": max(possible)},
            )
        elif entry.called and points not in possible_points(rules, 0):
            yield "impossible_call", {"value": points}
    most_kings = MAX_KINGS if foundation is None else min(MAX_KINGS, foundation)
    if entry.kings > most_kings:
        yield "too_many_kings", {"value": entry.kings, "most": most_kings}


def _clashes(entries: Sequence[Entry], names: Mapping[int, str]) -> Iterator[tuple[int, _Fault]]:
    sides: set[int] = set()
    players: set[str] = set()
    caller: int | None = None
    for entry in entries:
        if entry.side in sides:
            yield entry.side, ("side_twice", {})
            continue
        sides.add(entry.side)
        for player in () if entry.sat_out else entry.players:
            if player in players:
                yield entry.side, ("player_twice", {"player": player})
            players.add(player)
        if entry.called and caller is not None:
            yield entry.side, ("two_callers", {"other": names[caller]})
        elif entry.called:
            caller = entry.side


def _table(
    rules: Rules, entries: Sequence[Entry], complete: bool, centre_total: int | None
) -> Iterator[_Fault]:
    played = [entry for entry in entries if not entry.sat_out]
    cards = sum(entry.foundation or 0 for entry in played)
    all_counted = complete and all(entry.foundation is not None for entry in played)
    kings = sum(entry.kings for entry in played)
    if all_counted and (needed := kings * rules.foundation_size) > cards:
        yield "kings_above_table", {"value": kings, "needed": needed, "cards": cards}
    if centre_total is not None and (
        cards > centre_total or (all_counted and cards < centre_total)
    ):
        yield "centre_total", {"value": centre_total, "cards": cards}
