from fractions import Fraction

import icepool
import pytest

from rules.checks import Outcome
from rules.odds import check_odds, fallout_chance
from rules.settings import FalloutOn, MalusWeight, Settings

ROW_OF_VALUE = dict(enumerate([0, 1, 1, 1, 1, 2, 2, 3, 3, 4], start=1))


@pytest.mark.parametrize(
    ("pool", "ways"),
    [
        (-1, [7, 2, 1, 0, 0]),
        (0, [5, 2, 2, 1, 0]),
        (1, [1, 4, 2, 2, 1]),
        (2, [1, 24, 24, 32, 19]),
        (3, [1, 124, 218, 386, 271]),
        (4, [1, 624, 1776, 4160, 3439]),
    ],
)
def test_plain_pools_have_their_known_odds(pool, ways):
    expected = [Fraction(count, 10 ** max(1, pool)) for count in ways]
    assert check_odds(pool) == dict(zip(Outcome, expected, strict=True))


@pytest.mark.parametrize("weight", MalusWeight)
@pytest.mark.parametrize("malus_dice", [(), (8,), (4, 6), (20, 12, 10, 8)])
@pytest.mark.parametrize("bonus", [0, 3, 12])
def test_odds_agree_with_icepool(bonus, malus_dice, weight):
    for pool in range(-1, 8):
        value = icepool.d10.highest(max(1, pool)) + bonus
        for sides in malus_dice:
            die = icepool.d(sides)
            value -= -(-die // 2) if weight is MalusWeight.HALF else die
        rows = value.clip(1, 10).map(ROW_OF_VALUE)
        rows = (rows + min(0, pool - 1)).clip(0, 4)
        odds = check_odds(
            pool, wound_bonus=bonus, malus_dice=malus_dice, settings=Settings(malus=weight)
        )
        assert list(odds.values()) == [rows.probability(row) for row in range(5)]


@pytest.mark.parametrize("total", range(13))
def test_the_chance_of_fallout_agrees_with_icepool(total):
    below = Settings(fallout_on=FalloutOn.BELOW)
    assert fallout_chance(total) == icepool.d10.probability("<=", total)
    assert fallout_chance(total, below) == icepool.d10.probability("<", total)
