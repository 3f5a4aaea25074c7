"""What a sheet holds, once it is read."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from nertz_rules.hands import Adjustment, Hand
from nertz_rules.presets import STANDARD
from nertz_rules.ruleset import Rules
from nertz_rules.scoring import score
from nertz_rules.sheets.notes import UNFINISHED, Notes, read_notes
from nertz_rules.standings import Outcome, judge

Ending = Literal["called", "nobody", "not_recorded"]


@dataclass(frozen=True, slots=True)
class SheetHand(Hand):
    """A hand with an entry for each side that played it."""

    ending: Ending = "not_recorded"


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetGame:
    """One game. Side n is `sides[n - 1]`. It has `hands`, or else final `totals` by side."""

    label: str
    sides: tuple[tuple[str, ...], ...]
    date: datetime.date | None = None
    rules: Rules = STANDARD
    hands: tuple[SheetHand, ...] = ()
    totals: tuple[int, ...] | None = None
    #: Hands that were entered before the `totals` replaced them. They only say who else played.
    replaced_hands: tuple[SheetHand, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    #: The id that the program which wrote the file gave this game, if it gave one.
    source_id: str = ""

    def name(self, side: int) -> str:
        """A side as it is written: "Ann", or "Ann & Bo"."""
        return " & ".join(self.sides[side - 1])

    @property
    def written_hands(self) -> tuple[SheetHand, ...]:
        return self.hands or self.replaced_hands

    def points_written(self, side: int) -> int:
        entries = (entry for hand in self.written_hands for entry in hand.played)
        return sum(score(self.rules, entry) for entry in entries if entry.side == side)

    def outcome(self) -> Outcome:
        """The standings after every hand on the sheet."""
        finals = [Adjustment(side, total) for side, total in enumerate(self.totals or (), 1)]
        notes = read_notes(self.adjustments)
        left = [] if notes.by_player else [row.side for row in notes.left]
        return judge(
            self.rules,
            self.hands,
            sides=range(1, len(self.sides) + 1),
            adjustments=[*finals, *notes.given, *self._carried(notes)],
            ended=self.totals is not None or bool(left),
            play_on=UNFINISHED in notes.of_the_game,
            conceded=left,
        )

    def _carried(self, notes: Notes) -> list[Adjustment]:
        """The points and calls that each side has from the pair that it split from."""
        carried: dict[int, Adjustment] = {}
        for side, (source, row) in sorted(notes.carried.items()):
            before = (hand for hand in self.hands if hand.number <= row.after_hand)
            calls = sum(e.called for hand in before for e in hand.played if e.side == source)
            calls += carried[source].calls if source in carried else 0
            carried[side] = replace(row, calls=calls)
        return list(carried.values())


@dataclass(frozen=True, slots=True)
class ScoreFile:
    """The games in a file, in its order."""

    games: tuple[SheetGame, ...]
    #: What is worth knowing, and in no doubt. Each names its row, where it has one.
    warnings: tuple[str, ...] = ()
    #: Columns, rows and worksheets that hold no scores, and were not read.
    left_out: tuple[str, ...] = ()
    #: The names made up for seats whose players the file does not name.
    guests: frozenset[str] = frozenset()

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone, in order of appearance. A person has one spelling throughout."""
        names: dict[str, None] = {}
        for game in self.games:
            lineups = [
                *game.sides,
                *(e.players for hand in game.written_hands for e in hand.entries),
            ]
            lineups += (adjustment.players for adjustment in game.adjustments)
            names.update((name, None) for lineup in dict.fromkeys(lineups) for name in lineup)
        return tuple(names)


@dataclass(slots=True)
class PlayerTotal:
    """One person over several games. Partners each get the whole of their side's score."""

    name: str
    total: int = 0
    hands: int = 0
    calls: int = 0


def player_totals(games: Iterable[SheetGame]) -> list[PlayerTotal]:
    """Everyone's totals, highest first."""
    players: dict[str, PlayerTotal] = {}

    def credit(names: tuple[str, ...], points: int, hands: int = 0, calls: int = 0) -> None:
        for name in names:
            player = players.get(name) or players.setdefault(name, PlayerTotal(name))
            player.total += points
            player.hands += hands
            player.calls += calls

    for game in games:
        for hand in game.hands:
            for entry in hand.played:
                names = entry.players or game.sides[entry.side - 1]
                credit(names, score(game.rules, entry), 1, entry.called)
        for names, total in zip(game.sides, game.totals or (), strict=False):
            credit(names, total)
        for adjustment in read_notes(game.adjustments).given:
            credit(adjustment.players or game.sides[adjustment.side - 1], adjustment.points)
    return sorted(players.values(), key=lambda player: (-player.total, player.name))
