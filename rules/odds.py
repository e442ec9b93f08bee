"""Exact chances, as fractions."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from rules.checks import Outcome, dice_count, read_outcome, weigh_malus
from rules.settings import DEFAULTS, Settings
from rules.stress import FalloutTest


def check_odds(
    pool: int,
    *,
    wound_bonus: int = 0,
    malus_dice: Sequence[int] = (),
    settings: Settings = DEFAULTS,
) -> dict[Outcome, Fraction]:
    count = dice_count(pool)
    ways = Counter({top + wound_bonus: top**count - (top - 1) ** count for top in range(1, 11)})
    for sides in malus_dice:
        lowered: Counter[int] = Counter()
        for value, number in ways.items():
            for face in range(1, sides + 1):
                lowered[value - weigh_malus(face, settings)] += number
        ways = lowered
    by_outcome: Counter[Outcome] = Counter()
    for value, number in ways.items():
        by_outcome[read_outcome(value, pool)] += number
    return {outcome: Fraction(by_outcome[outcome], ways.total()) for outcome in Outcome}


def fallout_chance(total: int, settings: Settings = DEFAULTS) -> Fraction:
    tests = (FalloutTest(roll, total, settings.fallout_on) for roll in range(1, 11))
    return Fraction(sum(test.severity is not None for test in tests), 10)
