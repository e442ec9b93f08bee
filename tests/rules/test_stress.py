import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import TypedDice
from rules.settings import FalloutOn, Settings
from rules.stress import Severity, Stress, Track, suffer_stress

BLOOD, MIND, SILVER, SHADOW, REPUTATION = Track
MINOR, MODERATE, SEVERE = Severity
seeded = settings(derandomize=True, database=None, deadline=None)
tracks = st.sampled_from(Track)
spreads = st.dictionaries(tracks, st.integers(0, 9))


@st.composite
def sheets(draw):
    armour = draw(st.integers(0, 5))
    free_slots = draw(st.dictionaries(tracks, st.integers(0, 3)))
    return Stress(draw(spreads), free_slots, armour, draw(st.integers(0, armour)))


def marks(stress):
    return sum(stress.tracks.values())


@pytest.mark.parametrize(
    ("before", "track", "amount", "d10", "fallout", "after"),
    [
        ({}, MIND, 3, 4, None, {MIND: 3}),
        ({}, MIND, 3, 3, MINOR, {}),
        ({}, SILVER, 1, 1, MINOR, {}),
        ({BLOOD: 2}, SHADOW, 2, 4, MINOR, {BLOOD: 1}),
        ({BLOOD: 2}, MIND, 3, 1, MODERATE, {}),
        ({BLOOD: 3, SILVER: 3}, REPUTATION, 2, 8, MODERATE, {BLOOD: 1, SILVER: 2}),
        ({BLOOD: 4}, MIND, 5, 10, None, {BLOOD: 4, MIND: 5}),
        ({BLOOD: 4}, MIND, 5, 9, SEVERE, {BLOOD: 2}),
        ({SHADOW: 3}, SILVER, 16, 10, SEVERE, {SILVER: 9, SHADOW: 3}),
    ],
)
def test_the_total_decides_fallout_and_its_relief(before, track, amount, d10, fallout, after):
    taken = suffer_stress(Stress(before), track, amount, TypedDice([d10]))
    assert (taken.fallout, taken.stress) == (fallout, Stress(after))


def test_armour_that_catches_everything_brings_no_fallout_test():
    taken = suffer_stress(Stress({MIND: 9}, armour=3), BLOOD, 3, TypedDice([]))
    assert (taken.stress, taken.test) == (Stress({MIND: 9}, armour=3, armour_marked=3), None)


@pytest.mark.parametrize(
    ("armour", "marked", "track", "amount", "d10", "fallout", "marked_after", "after"),
    [
        (3, 1, BLOOD, 5, 4, None, 3, {BLOOD: 3}),
        (2, 0, BLOOD, 6, 2, MINOR, 2, {BLOOD: 1}),
        (3, 0, MIND, 2, 7, None, 0, {MIND: 2}),
    ],
)
def test_armour_takes_blood_first_and_stays_out_of_total_and_relief(
    armour, marked, track, amount, d10, fallout, marked_after, after
):
    before = Stress(armour=armour, armour_marked=marked)
    taken = suffer_stress(before, track, amount, TypedDice([d10]))
    assert (taken.fallout, taken.stress) == (fallout, Stress(after, {}, armour, marked_after))


def test_a_piercing_hit_passes_the_armour():
    taken = suffer_stress(Stress(armour=3), BLOOD, 2, TypedDice([9]), pierce=True)
    assert taken.stress == Stress({BLOOD: 2}, armour=3)


@pytest.mark.parametrize(
    ("before", "amount", "d10", "fallout", "after"),
    [({}, 3, 2, None, {SHADOW: 3}), ({MIND: 4}, 2, 4, MINOR, {MIND: 1, SHADOW: 2})],
)
def test_free_slots_bring_a_test_but_neither_count_nor_empty(before, amount, d10, fallout, after):
    taken = suffer_stress(Stress(before, {SHADOW: 2}), SHADOW, amount, TypedDice([d10]))
    assert (taken.fallout, taken.stress) == (fallout, Stress(after, {SHADOW: 2}))


def test_played_as_below_a_roll_equal_to_the_total_escapes():
    below = Settings(fallout_on=FalloutOn.BELOW)
    results = [suffer_stress(Stress(), MIND, 3, TypedDice([d]), settings=below) for d in (3, 2)]
    assert [taken.fallout for taken in results] == [None, MINOR]


def test_only_fallout_at_a_total_of_one_can_be_waived():
    results = [suffer_stress(Stress(), MIND, n, TypedDice([1]), lenient=True) for n in (1, 2)]
    assert [taken.fallout for taken in results] == [None, MINOR]


def test_the_gm_may_spread_the_relief():
    taken = suffer_stress(Stress({BLOOD: 2}), MIND, 2, TypedDice([1]), spread={BLOOD: 2})
    assert taken.stress == Stress({MIND: 1})


def test_relief_stays_on_its_track():
    assert Stress({BLOOD: 2, MIND: 4}).relieve(BLOOD, 6) == Stress({MIND: 4})


def test_a_refresh_levels_counted_stress_before_free_slots():
    stress = Stress({BLOOD: 2, MIND: 3, SHADOW: 4}, {SHADOW: 4})
    assert stress.refresh(2).tracks == Stress({BLOOD: 1, MIND: 2, SHADOW: 4}).tracks
    assert stress.refresh(6).tracks == Stress({SHADOW: 3}).tracks
    assert stress.refresh(2, spread={SHADOW: 2}).tracks[SHADOW] == 2


def test_laying_low_clears_marks_and_keeps_the_boxes():
    assert Stress({BLOOD: 2}, {MIND: 1}, 3, 2).lay_low() == Stress({}, {MIND: 1}, 3, 0)


@seeded
@given(sheets(), tracks, st.integers(1, 20), st.integers(1, 10), spreads)
def test_stress_is_marked_in_full_and_fallout_removes_its_due(before, track, amount, d10, spread):
    taken = suffer_stress(before, track, amount, TypedDice([d10]), spread=spread)
    marked, after = taken.marked, taken.stress
    assert marks(marked) + marked.armour_marked == marks(before) + before.armour_marked + amount
    assert after.armour_marked == marked.armour_marked <= before.armour
    assert bool(taken.fallout) == (marks(marked) > marks(before) and d10 <= marked.total)
    relief = min(marked.total, taken.fallout.relief) if taken.fallout else 0
    assert marked.total - after.total == marks(marked) - marks(after) == relief


@seeded
@given(sheets(), st.integers(1, 99), spreads)
def test_a_refresh_removes_its_amount_or_all_there_is(before, amount, spread):
    after = before.refresh(amount, spread=spread)
    assert marks(after) == max(0, marks(before) - amount)
    assert all(0 <= after.tracks[track] <= before.tracks[track] for track in Track)
    assert after.armour_marked == before.armour_marked
