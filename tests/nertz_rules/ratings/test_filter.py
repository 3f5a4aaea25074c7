import copy
import dataclasses
import math
import random
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nertz_rules import PRESETS, STANDARD, Entry, Hand, Rules
from nertz_rules.ratings import Change, Rating, Ratings
from nertz_rules.simulation import Table, play
from nertz_rules.simulation.strength import speeds_for

DAY = date(2026, 3, 6)


def hands(piles=None, **points):
    """Net points by side; `ann_bo` is a pair, and None sits a hand out."""
    return [
        Hand(
            number,
            tuple(
                Entry(side, points=p, players=tuple(name.split("_")), pile=(piles or {}).get(name))
                for side, (name, p) in enumerate(zip(points, row, strict=True), 1)
                if p is not None
            ),
        )
        for number, row in enumerate(zip(*points.values(), strict=True), 1)
    ]


def rated(*games, rules=STANDARD):
    ratings = Ratings()
    for game in games:
        ratings.rate(rules, game, DAY)
    return ratings


def gap(ratings, a="ann", b="bo"):
    return ratings.of(a).strength - ratings.of(b).strength


def test_a_wide_margin_moves_a_rating_further_than_a_narrow_one():
    assert gap(rated(hands(ann=[20, 20], bo=[0, 0]))) > gap(rated(hands(ann=[20, 20], bo=[18, 18])))


def test_what_the_whole_table_scores_is_no_news():
    low, high = rated(hands(ann=[5, 1], bo=[0, -9])), rated(hands(ann=[25, 21], bo=[20, 11]))
    assert low.of("ann").strength == pytest.approx(high.of("ann").strength)


def test_more_hands_leave_less_doubt():
    short, long = rated(hands(ann=[9], bo=[3])), rated(hands(ann=[9] * 12, bo=[3] * 12))
    assert long.of("ann").uncertainty < short.of("ann").uncertainty < Ratings().of("x").uncertainty


def test_time_away_adds_doubt_up_to_a_limit_and_leaves_the_strength():
    ratings = rated(*[hands(ann=[9, 20, -3] * 4, bo=[3, 0, 14] * 4)] * 5)
    now, later, never = (ratings.of("ann", on=DAY + timedelta(days)) for days in (0, 365, 99999))
    assert now.uncertainty < later.uncertainty < never.uncertainty <= 4.0001
    assert now.strength == later.strength


@pytest.mark.parametrize("piles", [(13, 13, 13, 13), (9, 9, 6, 6), (5, 5, 5, 5), (9, 7)])
def test_a_gap_is_rated_in_full_from_simulated_games_with_any_piles(piles):
    half = len(piles) // 2
    speeds = speeds_for(np.repeat([6, 0], half)).tolist()
    table = Table.of(STANDARD, len(piles), speeds=speeds, piles=piles)
    ratings = Ratings()
    for seed in range(100):
        game = [
            Hand(x.number, tuple(dataclasses.replace(e, players=(str(e.side),)) for e in x.entries))
            for x in play(table, 20, seed=seed).hands()
        ]
        ratings.rate(STANDARD, game)
    strengths = [ratings.of(str(side)).strength for side in range(1, len(piles) + 1)]
    assert np.mean(strengths[:half]) - np.mean(strengths[half:]) == pytest.approx(6, abs=1.5)


def test_a_smaller_pile_is_worth_about_two_points_a_card():
    game = hands(piles={"bo": 8}, ann=[5] * 10, bo=[15] * 10)
    assert abs(gap(rated(game))) < 0.6
    assert Ratings().ahead(STANDARD, [["ann"], ["bo"]], piles=[13, 8])[1][0] > 0.85


def test_rules_that_double_every_point_give_the_same_ratings():
    double = Rules(foundation_points=2, leftover_points=-4, target=200)
    plain = rated(hands(ann=[9, 20], bo=[3, -4]))
    assert gap(rated(hands(ann=[18, 40], bo=[6, -8]), rules=double)) == pytest.approx(gap(plain))


def test_a_hand_sat_out_is_not_a_zero():
    ratings = rated(hands(ann=[-9, -9], bo=[-9, -9], cy=[-9, None]))
    assert ratings.of("cy").strength == pytest.approx(0)
    assert ratings.of("cy").hands == 1


def test_partners_share_the_credit_and_the_less_known_one_takes_more():
    ratings = rated(*[hands(ann=[5, 9] * 5, cy=[9, 5] * 5, di=[7] * 10)] * 4)
    changes = ratings.rate(STANDARD, hands(ann_bo=[20] * 8, cy_di=[2] * 8), DAY)
    assert changes["bo",].moved > changes["ann",].moved > 0
    assert changes["ann", "bo"].moved > 0 > changes["cy", "di"].moved
    assert ratings.of("bo", "ann").hands == 8


def test_totals_alone_count_but_more_weakly():
    full, slip = rated(hands(ann=[14] * 7, bo=[8] * 7)), Ratings()
    slip.rate_totals(STANDARD, {("ann",): 98, ("bo",): 56}, DAY)
    assert 0 < gap(slip) < gap(full)
    assert slip.of("ann").uncertainty > full.of("ann").uncertainty
    assert (slip.of("ann").hands, slip.of("ann").slips) == (0, 1)


def test_skill_with_the_pile_counts_in_full_in_the_long_run():
    same_foundations = [
        Hand(n, tuple(Entry(s, 12, left, players=(p,)) for s, p, left in table))
        for n in range(10)
        for table in [[(1, "ann", 2), (2, "bo", 4), (3, "cy", 3), (4, "di", 3)]]
    ]
    assert gap(rated(*[same_foundations] * 150)) == pytest.approx(4, abs=0.3)


def test_strengths_are_recovered_in_points_a_hand_with_honest_uncertainty():
    lot = random.Random(3)
    truth = {f"p{n}": lot.gauss(0, 4) for n in range(30)}
    ratings = rated(
        *(
            hands(**{p: [round(lot.gauss(truth[p], 9)) for _ in range(10)] for p in table})
            for table in (lot.sample(list(truth), 4) for _ in range(200))
        )
    )
    errors = [ratings.of(p).strength - strength for p, strength in truth.items()]
    level = sum(errors) / len(errors)
    spread = math.sqrt(sum((error - level) ** 2 for error in errors) / len(errors))
    assert spread < 1
    assert 0.6 < spread / ratings.of("p0").uncertainty < 1.4


def test_a_club_of_one_hand_games_gets_closer_forecasts_than_one_of_long_games():
    long = rated(hands(ann=[15, 5] * 10, bo=[0, 6] * 10))
    short = Ratings(long.known, rated(hands(ann=[1], bo=[9])).habits)
    sides = [["ann"], ["bo"]]
    assert 0.5 < short.ahead(STANDARD, sides)[0][1] < long.ahead(STANDARD, sides)[0][1]


def test_a_moving_handicap_brings_the_forecast_nearer_to_even():
    ratings, sides = rated(hands(ann=[15, 5] * 10, bo=[0, 6] * 10)), [["ann"], ["bo"]]
    moving = ratings.ahead(Rules(handicap="moving"), sides)[0][1]
    assert 0.5 < moving < ratings.ahead(STANDARD, sides)[0][1]


def test_newcomers_start_where_earlier_newcomers_turned_out_to_be():
    ratings = rated(hands(ann=[15, 5] * 20, bo=[5, 15] * 20))
    assert ratings.of("di").strength == 0
    ratings.rate(STANDARD, hands(ann=[15] * 6, bo=[15] * 6, cy=[0] * 6))
    assert ratings.of("cy").strength < ratings.of("di").strength < 0


def test_an_entry_without_players_is_refused():
    with pytest.raises(ValueError, match="hand 4 names no players"):
        Ratings().rate(STANDARD, [Hand(4, (Entry(1, points=3), Entry(2, points=5)))])


@pytest.mark.parametrize(
    ("after", "margin", "expected", "sentence"),
    [
        (
            Rating(0.48, hands=9),
            3.14,
            1,
            "Up 12: 3.1 points a hand ahead of the others over 9 hands, "
            "where 1.0 ahead was expected.",
        ),
        (
            Rating(0.2, hands=1),
            -2,
            -6,
            "Up 5: 2.0 points a hand behind the others in one hand, where 6.0 behind was expected.",
        ),
        (
            Rating(-0.2, slips=1),
            0,
            2,
            "Down 5: level with the others going by the totals alone, "
            "where 2.0 ahead was expected.",
        ),
    ],
)
def test_a_change_is_explained_in_a_sentence(after, margin, expected, sentence):
    assert Change(Rating(), after, margin, expected).sentence == sentence


@st.composite
def games(draw):
    names = draw(st.permutations("abcdefg"))
    cuts = sorted(draw(st.sets(st.integers(1, 6), min_size=1)))
    sides = [tuple(names[a:b]) for a, b in zip([0, *cuts], [*cuts, 7], strict=True)]
    entry = st.one_of(
        st.fixed_dictionaries({"points": st.integers(-26, 52)}),
        st.fixed_dictionaries({"foundation": st.integers(0, 30), "left": st.integers(0, 10)}),
    )
    played = [
        Hand(n, tuple(Entry(s, players=side, **draw(entry)) for s, side in enumerate(sides)))
        for n in range(draw(st.integers(1, 3)))
    ]
    odd = [Rules(leftover_points=0), Rules(pile=1), Rules(pile=48, floor=-50, lead_to_win=9)]
    return draw(st.sampled_from([*PRESETS.values(), *odd])), sides, played


@given(st.lists(games(), min_size=2, max_size=4))
def test_a_checkpoint_carries_on_alike_whatever_the_seats(played):
    whole = Ratings()
    whole.rate(played[0][0], played[0][2], DAY)
    resumed = Ratings(copy.copy(whole.known), whole.habits)
    for rules, sides, game in played[1:]:
        chances = whole.ahead(rules, sides, DAY)
        assert 0 < chances[0][1] < 1
        assert chances[0][1] + chances[1][0] == pytest.approx(1)
        whole.rate(rules, game, DAY)
        resumed.rate(rules, [Hand(h.number, h.entries[::-1]) for h in game], DAY)
    assert resumed == whole
    assert all(rating.uncertainty > 0 for rating in whole.known.values())
