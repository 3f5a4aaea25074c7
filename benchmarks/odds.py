"""How true the odds are: against playing card by card, by calibration, and on a real sheet."""

import argparse
import dataclasses
import itertools
from pathlib import Path

import numpy as np

from benchmarks.harness import judge as verdict
from benchmarks.harness import print_table
from benchmarks.real_games import HANDS, RULES, RealGame, chances_of_leading, real_games
from benchmarks.real_games import winners as winners_of
from nertz_rules import PRESETS, STANDARD, Entry, Hand, Rules, judge, next_pile, score
from nertz_rules.ratings import Ratings
from nertz_rules.simulation import Table, forecast_game, live_odds, play, summarise
from nertz_rules.simulation.games import play_games
from nertz_rules.simulation.live import LONGEST
from nertz_rules.simulation.past_games import learn_style, stretches
from nertz_rules.simulation.strength import speeds_for
from tests.nertz_rules.simulation.card_by_card import wins_card_by_card

#: A name, the rules, the speeds, and the totals so far.
GAMES = [
    ("mid-game, equal", STANDARD, (1, 1, 1, 1), (40, 62, 10, 55)),
    ("graded", STANDARD, (1, 1.1, 1.2, 1.35), (0, 0, 0, 0)),
    ("one 2.2 times as fast", STANDARD, (2.2, 1, 1, 1), (0, 0, 0, 0)),
    ("the same, far behind", STANDARD, (2.2, 1, 1, 1), (10, 75, 60, 40)),
    ("one 3 times as fast, behind", STANDARD, (3, 1, 1, 1), (20, 85, 85, 70)),
    ("one 2.2 times as slow, ahead", STANDARD, (1, 2.2, 2.2, 2.2), (90, 20, 30, 10)),
    ("two sides, 2.2 times", STANDARD, (2.2, 1), (20, 70)),
    ("three sides, 2.2 times", STANDARD, (2.2, 1, 1), (10, 70, 50)),
    ("six sides, 2.2 times", STANDARD, (2.2, 1, 1, 1, 1, 1), (0, 80, 70, 60, 50, 0)),
    ("racing-demon", PRESETS["racing-demon"], (2.2, 1, 1, 1), (10, 75, 60, 40)),
    ("dutch-blitz", PRESETS["dutch-blitz"], (1.5, 1.2, 1, 1), (0, 30, 40, 40)),
    ("first to 3 calls", Rules(target=None, hands_to_win=3), (2.2, 1, 1, 1), (0, 0, 0, 0)),
    ("moving handicap", Rules(handicap="moving", max_hands=10), (2.2, 1, 1, 1), (0, 30, 30, 0)),
]


def strengths_of(speeds):
    """By the definition: at a table of four, filled out with the slowest side or cut down to it."""
    four = [*speeds, *[min(speeds)] * 2][:4]
    means = summarise(Table.of(STANDARD, 4, speeds=four), 300_000, seed=9).mean_points
    return [np.mean([m for m, s in zip(means, four, strict=True) if s == v]) for v in speeds]


def accuracy(games):
    rows = []
    for name, rules, speeds, totals in GAMES:
        truth = wins_card_by_card(Table.of(rules, len(speeds), speeds=speeds), totals, games)
        strengths = strengths_of(speeds)
        own = forecast_game(rules, strengths, totals=totals, runs=games).win
        shared = play_games(rules, np.full((games, len(speeds)), strengths), totals=totals)
        shares = np.bincount(shared.order[:, 0], minlength=len(speeds)) / games
        gap, shared_gap = (100 * np.abs(truth - odds).max() for odds in (own, shares))
        rows.append([name, f"{truth[0]:.1%}", f"{gap:.1f}", verdict(gap, 2), f"{shared_gap:.1f}"])
    columns = ["game", "first side wins", "widest gap", "target", "gap, shared pool"]
    print_table(columns, rows, f"Points from {games:,} games played card by card")


def a_game(rules, sides, spread, level, random):
    """The strengths of some strangers, and the hands of one game between them, to its end.

    A fixed handicap is two or four cards off for a side that is, on average, so much weaker.
    """
    strengths, piles = random.normal(0, spread, sides), [rules.pile] * sides
    if rules.handicap == "fixed":
        cards = int(random.choice((2, 4)))
        strengths[0] -= 2 * cards
        piles[0] -= cards
    speeds, hands, totals = speeds_for(strengths).tolist(), [], np.zeros(sides)
    while True:
        table = Table.of(rules, sides, speeds=speeds, piles=piles)
        at_once = 1 if rules.handicap == "moving" else 20
        for hand in play(table, at_once, seed=random.integers(1 << 60), threads=1).hands():
            entries = hand.entries
            if level:
                entries = [dataclasses.replace(e, foundation=e.foundation + level) for e in entries]
            hands.append(Hand(len(hands) + 1, tuple(entries)))
            totals += [score(rules, entry) for entry in entries]
            piles = [next_pile(rules, entry) for entry in entries]
            if totals.max() >= rules.target or len(hands) == LONGEST:
                return strengths, hands


def replayed(rules, strengths, hands, piles, random):
    """Each side's share of the wins, when they finish this game card by card 40 times."""
    lines = sorted(judge(rules, hands, sides=piles).standings, key=lambda line: line.side)
    games = play_games(
        rules,
        np.tile(strengths, (40, 1)),
        totals=[line.total for line in lines],
        calls=[line.calls for line in lines],
        hands=len(hands),
        piles=list(piles.values()),
        hands_left=LONGEST - len(hands),
        seed=int(random.integers(1 << 60)),
        threads=1,
    )
    return np.bincount(games.order[:, 0], minlength=len(piles)) / len(games.order)


def forecasts(rules, games, spread, level=0):
    """A row for each side at each look: its game, the chance given, and its share of the win."""
    random, rows = np.random.default_rng([2, spread]), []
    # Under a moving handicap games are long and costly, so there are few looks. One ending for
    # each would leave more noise than the target allows, so each is judged by many.
    moving = rules.handicap == "moving"
    look, runs = (0.03, 250) if moving else (0.2, 500)
    for game, sides in zip(range(games), itertools.cycle((2, 3, 4, 4, 6))):
        strengths, hands = a_game(rules, sides, spread, level, random)
        winners = judge(rules, hands, ended=True).winners
        won = [(side in winners) / len(winners) for side in range(1, sides + 1)]
        # Each hand has the same chance of a look, which tells the forecast nothing of the end.
        for so_far in np.flatnonzero(random.random(len(hands)) < look):
            piles = {entry.side: entry.pile for entry in hands[so_far].entries}
            options = {"runs": runs, "seed": int(random.integers(1 << 60)), "threads": 1}
            # The table stops at the longest game, as at a time limit, so the forecast is told.
            left = LONGEST - so_far
            order, odds = live_odds(rules, hands[:so_far], piles, hands_left=left, **options)
            if moving:
                won = replayed(rules, strengths, hands[:so_far], piles, random)
            rows += [
                (spread * games + game, chance, won[side - 1])
                for side, chance in zip(order, odds.win, strict=True)
            ]
    return np.array(rows)


def widest_gap(name, rows, target):
    """Over the tenths of the chance given. Looks at one game are not independent of each other."""
    games, said, won = rows.T
    gaps = []
    for tenth in np.unique(np.rint(said * 10)):
        near = np.rint(said * 10) == tenth
        misses = 100 * (won - said)[near]
        by_game = np.bincount(games[near].astype(int), misses - misses.mean())
        gaps.append((misses.mean(), np.linalg.norm(by_game) / near.sum(), tenth, near.sum()))
    gap, error, tenth, _ = max(gaps, key=lambda each: abs(each[0]))
    usual = np.average([abs(each[0]) for each in gaps], weights=[each[3] for each in gaps])
    return [
        name,
        f"{gap:+.1f} ± {error:.1f}",
        f"{tenth / 10:.0%}",
        verdict(abs(gap), target),
        f"{usual:.1f}",
    ]


def calibration(handicap, games, level=0):
    rules = STANDARD.changed({"handicap": handicap})
    found = {spread: forecasts(rules, games, spread, level) for spread in (2, 4, 7)}
    rows = [widest_gap(f"spread by {spread}", each, 5) for spread, each in found.items()]
    rows.append(widest_gap("all three", np.concatenate(list(found.values())), 2))
    columns = ["strangers", "widest gap, won less given", "given", "target", "mean gap"]
    print_table(columns, rows, f"Handicap {handicap}, level {level:+}: {games:,} games a spread")


def log_losses(games, runs):
    """For each held-out game: the walk's, a stranger's and a regular's, over hands 1 to 5.

    A history is every game that had ended before.
    """
    ratings, past, losses = Ratings(), [], []
    for players, scores, held_out in games:
        hands = [
            Hand(
                n,
                tuple(Entry(s, points=p, players=(players[s - 1],)) for s, p in enumerate(row, 1)),
            )
            for n, row in enumerate(scores.tolist(), 1)
        ]
        piles, won = dict.fromkeys(range(1, len(players) + 1), RULES.pile), winners_of(scores)
        known = enumerate(ratings.at_table([[name] for name in players]), 1)
        priors = {side: (r.strength, r.uncertainty) for side, r in known if r.hands}
        history = {"priors": priors, "style": learn_style(past[-20:], RULES, len(players))}
        if held_out:
            chances = [
                [
                    chances_of_leading(scores[:n].sum(axis=0) / 10 / np.sqrt(HANDS - n)),
                    live_odds(RULES, hands[:n], piles, runs=runs)[1].win,
                    live_odds(RULES, hands[:n], piles, runs=runs, **history)[1].win,
                ]
                for n in range(1, HANDS)
            ]
            losses.append(-np.log(np.maximum(np.array(chances) @ won, 0.5 / runs)).mean(axis=0))
        ratings.rate(RULES, hands)
        past += stretches(RULES, hands)
    return losses


def a_household(spread, random):
    """Twenty simulated games of two to four regulars, of which the last ten are held out."""
    sides = int(random.integers(2, 5))
    table = Table.of(RULES, sides, speeds=speeds_for(random.normal(0, spread, sides)).tolist())
    scores = play(table, 20 * HANDS, seed=random.integers(1 << 60)).scores.reshape(20, HANDS, sides)
    return [RealGame(tuple("ABCD"[:sides]), each, n >= 10) for n, each in enumerate(scores)]


def regulars(households):
    """What a history is worth where there are enough games to tell. A row is a household."""
    for spread in (0, 2, 4):
        random = np.random.default_rng([3, spread])
        homes = [a_household(spread, random) for _ in range(households)]
        losses = [np.mean(log_losses(games, runs=2000), axis=0) for games in homes]
        against_the_walk(losses, f"{households} simulated households, spread by {spread}")


def real(path):
    losses = log_losses(real_games(path), runs=8000)
    against_the_walk(losses, f"{len(losses)} held-out games")


def against_the_walk(losses, title):
    walk, *ours = np.array(losses).T

    def with_error(values, sign=""):
        return f"{values.mean():{sign}.3f} ± {values.std(ddof=1) / np.sqrt(len(values)):.3f}"

    rows = [["a random walk of 10 a hand", with_error(walk), "", ""]]
    for name, own, target in zip(("strangers", "with a history"), ours, (1.01, 1), strict=True):
        ratio = own.mean() / walk.mean()
        rows.append([name, with_error(own), with_error(own - walk, "+"), verdict(ratio, target)])
    print_table(["odds", "log loss", "less the walk's", "ratio"], rows, title)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="for each calibration")
    parser.add_argument("--sheet", type=Path, help="judge the odds on this real sheet instead")
    asked = parser.parse_args()
    if asked.sheet:
        real(asked.sheet)
    else:
        accuracy(40_000)
        regulars(asked.games // 50)
        calibration("none", asked.games)
        calibration("fixed", asked.games)
        calibration("moving", asked.games // 2)
        calibration("none", asked.games, level=-4)
