"""The odds of a real game, from its hands so far."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from nertz_rules.hands import Adjustment, Hand
from nertz_rules.ruleset import Rules
from nertz_rules.simulation.beliefs import Priors, learn
from nertz_rules.simulation.forecast import Forecast, sum_up
from nertz_rules.simulation.games import ends_of, finish_games, start_games
from nertz_rules.simulation.pool import pool_for
from nertz_rules.simulation.style import UNKNOWN, Style
from nertz_rules.simulation.table import SimulationError, Table
from nertz_rules.standings import judge

#: No table plays on for longer than this; the leader by then is taken to win.
LONGEST = 150


def live_odds(
    rules: Rules,
    hands: Sequence[Hand],
    piles: Mapping[int, int],
    *,
    adjustments: Iterable[Adjustment] = (),
    priors: Priors | None = None,
    style: Style = UNKNOWN,
    hands_left: int | None = None,
    runs: int = 4000,
    seed: int = 0,
    threads: int | None = None,
) -> tuple[tuple[int, ...], Forecast]:
    """The sides, and a forecast in their order, after these complete hands.

    `piles` has each side that plays on, with the pile that it deals next. A side that has left
    keeps its total. `priors` has a strength and its uncertainty for any side that is rated.
    `style` is what the table's earlier games showed.
    """
    if runs < 1:
        raise SimulationError(f"Make at least one run, not {runs}.")
    piles = dict(sorted(piles.items()))
    outcome = judge(rules, hands, sides=piles, adjustments=adjustments)
    standings = sorted(outcome.standings, key=lambda line: (line.side not in piles, line.side))
    sides = tuple(line.side for line in standings)
    if outcome.finished:
        win = tuple((side in outcome.winners) / len(outcome.winners) for side in sides)
        return sides, Forecast(win, 0, (0, 0), 0.0)

    table = Table.of(rules, len(piles), piles=list(piles.values()))
    # Under a moving handicap no hand is drawn from the pool, so none is made for these piles.
    pooled = (rules.pile,) * table.sides if rules.handicap == "moving" else table.piles
    pool = pool_for(rules, pooled, threads)
    random = np.random.default_rng(seed % (1 << 64))
    beliefs = learn(rules, hands, piles, priors or {}, style=style)
    strengths, level, luck = beliefs.draw(list(piles), pool.response.drag, runs, random)
    totals, calls = [line.total for line in standings], [line.calls for line in standings]
    batch = start_games(strengths, len(sides), totals, calls, len(hands))
    # A tie is being played off, so the end has come whatever the totals do next.
    ends = ends_of(rules, 0 if outcome.reason else hands_left, LONGEST)
    games = finish_games(table, pool, batch._replace(level=level, luck=luck), ends, seed, threads)
    return sides, sum_up([games], len(hands))
