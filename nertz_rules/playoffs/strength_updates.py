"""What games that no rating has counted, such as those in progress, say about strengths."""

import math
from collections.abc import Iterable, Mapping
from statistics import fmean

from nertz_rules.playoffs.inputs import GameSoFar, Strength
from nertz_rules.ratings.filter import FORM
from nertz_rules.ratings.hand_model import hand_model


def learn(strengths: Mapping[int, Strength], games: Iterable[GameSoFar]) -> dict[int, Strength]:
    """A Gaussian update from each game's margins. What the whole table scores says nothing."""
    known = dict(strengths)
    for game in games:
        hands = game.so_far.hands
        if not hands or not all(game.sides):
            continue
        extra_cards = game.so_far.extra_cards or (0,) * len(game.sides)
        pile = max(game.rules.pile + fmean(extra_cards) / hands, 1)
        shape = hand_model(game.rules, len(game.sides), bonuses=True, pile=pile)
        surprises, variances = [], []
        for side, scored, extra in zip(game.sides, game.so_far.totals, extra_cards, strict=True):
            total = scored + shape.card * extra
            members = [known.get(entrant, Strength()) for entrant in side]
            doubt = FORM + fmean(each.uncertainty**2 for each in members) / len(side)
            surprises.append(total / hands - shape.slope * fmean(each.mean for each in members))
            variances.append(shape.luck / hands + shape.slope**2 * doubt)
        if not all(variances):
            continue  # rules under which nothing scores
        precision = sum(1 / variance for variance in variances)
        level = sum(s / v for s, v in zip(surprises, variances, strict=True)) / precision
        for side, surprise, variance in zip(game.sides, surprises, variances, strict=True):
            for entrant in side:
                mean, uncertainty = known.get(entrant, Strength())
                shared = shape.slope * uncertainty**2 / len(side)
                explained = shared**2 / variance * (1 - 1 / variance / precision)
                known[entrant] = Strength(
                    mean + shared * (surprise - level) / variance,
                    math.sqrt(uncertainty**2 - explained),
                )
    return known
