import numpy as np
import pytest

from nertz_rules import STANDARD, Adjustment, Entry, Hand, Rules, judge
from nertz_rules.simulation import (
    Table,
    fair_handicap,
    game_length,
    live_odds,
    play,
    summarise,
)
from nertz_rules.simulation.beliefs import learn
from nertz_rules.simulation.length import quicker_rules
from nertz_rules.simulation.strength import speeds_for

FOUR = dict.fromkeys((1, 2, 3, 4), 13)


def sheet(*rows):
    return [
        Hand(number, tuple(Entry(side, points=p) for side, p in enumerate(row, 1) if p is not None))
        for number, row in enumerate(rows, 1)
    ]


def odds(hands, piles=FOUR, rules=STANDARD, **options):
    sides, forecast = live_odds(rules, hands, piles, **options)
    return dict(zip(sides, forecast.win, strict=True)), forecast.hands_left


def test_odds_between_strangers_are_calibrated():
    random, said, won = np.random.default_rng(3), [], []
    for game in range(700):
        table = Table.of(STANDARD, 4, speeds=speeds_for(random.normal(0, 4, 4)).tolist())
        hands = list(play(table, 20, seed=game).hands())
        last = judge(STANDARD, hands).over_after or 20
        winners = judge(STANDARD, hands[:last], ended=True).winners
        win, _ = odds(hands[: min(3, last)], runs=300, seed=game)
        said += win.values()
        won += [(side in winners) / len(winners) for side in win]
    said, won = np.array(said), np.array(won)
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.6), (0.6, 1)):
        these = (low <= said) & (said <= high)
        assert won[these].mean() == pytest.approx(said[these].mean(), abs=0.045)


def test_a_table_that_scores_far_below_the_model_is_told_that_it_has_far_to_go():
    slow = sheet(*[(12, -4, 1, -6), (-5, 11, -3, 0), (0, -6, 13, -4), (-3, 2, -8, 14)] * 4)
    assert odds(slow)[1] > 1.5 * odds([])[1]


def test_a_lead_that_was_earned_counts_for_more_than_one_that_was_given():
    earned = sheet(*[(14, 4, 4, 4)] * 3)
    given = [Adjustment(1, 30, after_hand=3)]
    assert odds(earned)[0][1] > odds(sheet(*[(4, 4, 4, 4)] * 3), adjustments=given)[0][1] + 0.05


def test_ratings_set_the_odds_before_a_hand_is_played():
    assert odds([])[0][1] == pytest.approx(0.25, abs=0.025)
    assert odds([], priors={1: (6, 1), 2: (0, 1), 3: (0, 1), 4: (0, 1)})[0][1] > 0.65


def test_a_small_pile_helps_a_known_equal_and_is_taken_as_fair_for_a_stranger():
    piles, equals = FOUR | {1: 8}, dict.fromkeys(FOUR, (0, 0.5))
    assert odds([], piles, priors=equals)[0][1] > 0.9
    assert odds([], piles)[0][1] < 0.45


@pytest.mark.parametrize("piles", [(4, 4, 4, 4), (7, 5, 4, 4), (13, 13, 13, 13)])
def test_a_strength_is_read_as_truly_from_small_piles_as_from_large(piles):
    table = Table.of(STANDARD, 4, speeds=speeds_for(np.array([8, 0, 0, 0])).tolist(), piles=piles)
    vague, leads = dict.fromkeys(FOUR, (0, 20)), []
    for seed in range(10):
        hands = list(play(table, 100, seed=seed).hands())
        strong, *others = learn(STANDARD, hands, FOUR, vague).strengths.values()
        leads.append(strong - np.mean(others))
    # Points are only roughly in step with strength. The usual slope would give about 2.
    assert np.mean(leads) == pytest.approx(8, abs=2.5)


def test_a_side_that_went_to_bed_keeps_its_total_and_can_still_win():
    hands = sheet((40, 0, 0), (40, 0, 0), (None, 5, 5))
    playing = {2: 13, 3: 13}
    assert odds(hands, playing, hands_left=1)[0][1] > 0.99
    assert odds(hands, playing)[0][1] < 0.01


def test_a_finished_game_is_certain_and_a_play_off_is_not():
    hands = sheet((50, 50, 0, 0), (50, 50, 0, 0))
    assert odds(hands) == ({1: 0.5, 2: 0.5, 3: 0, 4: 0}, 0)
    win, hands_left = odds(hands, rules=Rules(tie_break="extra_hand"))
    assert (hands_left, 0 < win[3] < 0.01) == (1, True)


def test_a_big_table_takes_longer_and_is_offered_a_quicker_game():
    assert game_length(STANDARD, 2).hands < game_length(STANDARD, 4).hands < 15
    assert quicker_rules(STANDARD, 4) is None
    change, quicker = quicker_rules(STANDARD, 6)
    assert quicker.hands <= 12 < game_length(STANDARD, 6).hands
    assert quicker == game_length(STANDARD.changed(change), 6)


def test_the_stronger_side_wins_a_longer_game_more_often():
    short, long = (game_length(Rules(target=target), 4).stronger_wins for target in (50, 300))
    assert 0.25 < short < long


def test_a_fair_handicap_evens_out_a_child_and_an_expert_from_their_hands():
    speeds = [0.6, 1, 1.5]
    hands = list(play(Table.of(STANDARD, 3, speeds=speeds), 100, seed=1).hands())
    fair = fair_handicap(STANDARD, [1, 2, 3], hands)
    assert fair.piles[1] < fair.piles[2] == 13 < fair.piles[3]
    assert fair.win_without[1] < 0.02 < 0.2 < fair.win_with[1]
    really = summarise(Table.of(STANDARD, 3, speeds=speeds, piles=fair.piles.values()), 20_000)
    assert np.ptp(really.mean_points) < 3


def test_equals_need_no_handicap():
    assert fair_handicap(STANDARD, [1, 2, 3]).piles == {1: 13, 2: 13, 3: 13}
