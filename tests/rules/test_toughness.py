import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.npcs import hit_npc, wound_is_due
from rules.settings import DEFAULTS, OutAt, Settings, WoundAt
from rules.toughness import (
    CharacterDice,
    Malus,
    Toughness,
    max_toughness,
    may_treat,
    suffer_damage,
)

OVERFLOW, HARSH = Settings(wound_at=WoundAt.OVERFLOW), Settings(out_at=OutAt.ANY_DAMAGE)
seeded = settings(derandomize=True, database=None, deadline=None)
toughnesses = st.integers(1, 20).flatmap(
    lambda maximum: st.builds(Toughness, st.just(maximum), st.integers(0, maximum))
)
rule_sets = st.builds(Settings, wound_at=st.sampled_from(WoundAt), out_at=st.sampled_from(OutAt))


@pytest.mark.parametrize(
    ("base", "abilities", "maximum"),
    [(5, [2, 3, 1, 4], 9), (5, [1, 1, 1, 1], 5), (3, [0, 0, 5, 2], 6)],
)
def test_each_ability_adds_its_own_half_rounded_down(base, abilities, maximum):
    assert max_toughness(base, abilities) == maximum


@pytest.mark.parametrize(
    ("rules", "maximum", "left", "wounds", "amount", "after"),
    [
        (DEFAULTS, 9, 9, 0, 8, (1, 0, False)),
        (DEFAULTS, 9, 4, 0, 4, (9, 1, False)),
        (DEFAULTS, 9, 2, 1, 40, (9, 2, False)),
        (DEFAULTS, 5, 1, 3, 1, (5, 4, False)),
        (DEFAULTS, 5, 5, 4, 4, (1, 4, False)),
        (DEFAULTS, 5, 1, 4, 1, (0, 4, True)),
        (OVERFLOW, 9, 4, 0, 4, (0, 0, False)),
        (OVERFLOW, 9, 0, 0, 1, (9, 1, False)),
        (HARSH, 5, 5, 4, 1, (0, 4, True)),
    ],
)
def test_damage_leaves_toughness_wounds_and_being_out(rules, maximum, left, wounds, amount, after):
    taken = suffer_damage(Toughness(maximum, maximum - left), wounds, amount, rules)
    assert (taken.toughness.left, wounds + taken.wounded, taken.out) == after


@seeded
@given(toughnesses, st.integers(0, 4), st.integers(1, 198), rule_sets)
def test_a_hit_is_a_scratch_or_one_wound_or_the_end(before, wounds, amount, rules):
    taken = suffer_damage(before, wounds, amount, rules)
    if taken.out:
        assert (wounds, taken.wounded, taken.toughness.left) == (4, False, 0)
    elif taken.wounded:
        assert wounds < 4 and amount >= before.left and taken.toughness.lost == 0
    else:
        assert taken.toughness.left == before.left - amount >= 0


@seeded
@given(toughnesses, st.integers(1, 20))
def test_a_new_maximum_keeps_what_is_crossed_off_but_never_takes_the_last_point(before, maximum):
    after = before.resize(maximum)
    assert after.left == max(maximum - before.lost, min(1, before.left))


@seeded
@given(toughnesses, st.integers(1, 20))
def test_regeneration_stops_at_the_maximum(before, amount):
    assert before.regain(amount).left == min(before.maximum, before.left + amount)


def test_a_wound_heals_through_the_character_dice():
    dice, malus, sides = CharacterDice(6, 10, 20), Malus.LARGEST, []
    for _step in range(5):
        sides.append(dice.sides(malus))
        malus = malus.treated
    assert sides == [20, 10, 6, None, None]


def test_only_the_first_treatment_needs_no_regeneration():
    assert [m for m in Malus if may_treat(m, regenerated_since_treatment=False)] == [Malus.LARGEST]
    assert [m for m in Malus if not may_treat(m, regenerated_since_treatment=True)] == [Malus.NONE]


@pytest.mark.parametrize(("maximum", "first"), [(3, 2), (6, 3), (7, 4), (10, 5)])
def test_an_npcs_wound_is_due_from_half_lost_until_it_is_out(maximum, first):
    due = [lost for lost in range(maximum + 1) if wound_is_due(Toughness(maximum, lost))]
    assert due == list(range(first, maximum))


def test_an_npcs_armour_catches_physical_hits_only():
    blow, curse = (hit_npc(Toughness(3), 2, 3, physical=physical) for physical in (True, False))
    assert (blow.caught, blow.toughness.left, blow.out) == (2, 2, False)
    assert (curse.caught, curse.toughness.left, curse.out) == (0, 0, True)
