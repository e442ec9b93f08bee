import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.checks import Check, Outcome, make_check, pool_size
from rules.dice import TypedDice
from rules.settings import MalusWeight, Settings

BOTCH, FAILURE, COSTLY, SUCCESS, CRITICAL = ROWS = list(Outcome)
faces = st.lists(st.integers(1, 10), min_size=1, max_size=7).map(tuple)
seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ([1], BOTCH),
        ([1, 2], FAILURE),
        ([5, 3, 1], FAILURE),
        ([6, 5], COSTLY),
        ([7, 7], COSTLY),
        ([8], SUCCESS),
        ([9, 9, 9, 9], SUCCESS),
    ],
)
def test_the_highest_die_picks_the_row(dice, outcome):
    check = make_check(len(dice), TypedDice(dice))
    assert (check.outcome, check.bonus_damage) == (outcome, 0)


def test_a_critical_success_adds_damage_for_every_ten():
    check = make_check(4, TypedDice([10, 2, 10, 7]))
    assert (check.outcome, check.bonus_damage) == (CRITICAL, 2)


@pytest.mark.parametrize(
    ("pool", "face", "outcome"), [(0, 10, SUCCESS), (0, 5, BOTCH), (-1, 10, COSTLY), (-1, 3, BOTCH)]
)
def test_an_empty_pool_rolls_one_die_and_moves_down_the_table(pool, face, outcome):
    check = make_check(pool, TypedDice([face]))
    assert (check.outcome, check.bonus_damage) == (outcome, 0)


@pytest.mark.parametrize(
    ("pool", "dice", "bonus", "maluses", "outcome"),
    [
        (2, [9, 4], 0, [3], COSTLY),
        (2, [8, 2], 0, [7, 4], BOTCH),
        (2, [10, 10], 0, [1], SUCCESS),
        (1, [9], 3, [], CRITICAL),
        (1, [9], 4, [4], SUCCESS),
        (0, [6], 2, [], COSTLY),
    ],
)
def test_bonus_and_malus_are_summed_then_clamped_then_shifted(pool, dice, bonus, maluses, outcome):
    typed = TypedDice(dice + maluses)
    check = make_check(pool, typed, wound_bonus=bonus, malus_dice=[8] * len(maluses))
    assert (check.outcome, check.bonus_damage) == (outcome, 0)


def test_half_malus_rounds_each_die_up_by_itself():
    half = Settings(malus=MalusWeight.HALF)
    check = make_check(1, TypedDice([10, 3, 1]), malus_dice=[8, 4], settings=half)
    assert (check.maluses, check.value) == ((2, 1), 7)


def test_every_advantage_adds_a_die_and_difficulty_takes_them():
    assert pool_size() == 1
    assert pool_size(skill=True, domain=True, mastery=True, extra=3, difficulty=1) == 6
    assert pool_size(difficulty=2) == -1


def test_only_a_critical_failure_costs_double():
    assert [outcome.cost_factor for outcome in ROWS] == [2, 1, 1, 0, 0]
    assert [outcome.succeeds for outcome in ROWS] == [False, False, True, True, True]


@seeded
@given(st.integers(-1, 7), faces, st.integers(0, 20), st.integers(1, 20))
def test_a_bonus_never_harms_and_a_malus_never_helps(pool, dice, bonus, malus):
    hindered, plain, helped = (
        Check(pool, dice, bonus, (malus,)),
        Check(pool, dice, bonus),
        Check(pool, dice, bonus + 1),
    )
    assert ROWS.index(hindered.outcome) <= ROWS.index(plain.outcome) <= ROWS.index(helped.outcome)
    assert 1 <= hindered.value <= helped.value <= 10
    assert hindered.bonus_damage == 0 or hindered.outcome is CRITICAL
