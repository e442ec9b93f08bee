"""Effects, help, tags and bonds as pure rules, with icepool as the second opinion."""

from fractions import Fraction
from itertools import combinations_with_replacement, product

import icepool
import pytest

from rules.bonds import favour_pool, strain_bond
from rules.checks import Outcome, make_check, shift
from rules.dice import TypedDice, roll_amount
from rules.effects import Effect, EffectKind, applies_by_itself, pool_under
from rules.gear import Tag, WrittenWeapon, count_tag, is_fighting, is_spent_by, parse_weapon
from rules.odds import check_odds, cost_fallout_chance
from rules.settings import FalloutOn, FalloutTotal, MalusWeight, Settings, ShiftFrom
from rules.stress import Severity, Stress, Track, suffer_stress

MASTERY, HARDER, EASIER = (Effect(EffectKind(kind)) for kind in ("mastery", "harder", "easier"))
NO_FIGHT, NO_CRIME = Effect(EffectKind.BLOCKS, "Fight"), Effect(EffectKind.BLOCKS, domain="Crime")
ROW_OF_VALUE = dict(zip(range(1, 11), [0, 1, 1, 1, 1, 2, 2, 3, 3, 4], strict=True))


def odds_by_icepool(pool, settings, malus):
    value = icepool.d10.highest(max(1, pool), 1)
    if malus:
        die = icepool.d(malus)
        value -= (die + 1) // 2 if settings.malus is MalusWeight.HALF else die
    down = max(0, (1 if settings.shift_from is ShiftFrom.ZERO else 0) - pool)
    rows = value.map(lambda number: max(0, ROW_OF_VALUE[max(1, number)] - down))
    return {outcome: rows.probability(row) for row, outcome in enumerate(Outcome)}


def test_the_odds_of_every_mix_of_effects_helpers_and_settings_agree_with_icepool():
    kinds, pools = (MASTERY, HARDER, EASIER, NO_FIGHT, NO_CRIME), set()
    mixes = [mix for size in range(5) for mix in combinations_with_replacement(kinds, size)]
    for mix, helpers, difficulty, mastery in product(mixes, range(4), range(3), (False, True)):
        dice = 1 + (NO_FIGHT not in mix) + (NO_CRIME not in mix) + (mastery or MASTERY in mix)
        expected = dice + helpers - max(0, difficulty + mix.count(HARDER) - mix.count(EASIER))
        choices = {"mastery": mastery, "extra": helpers, "difficulty": difficulty}
        assert pool_under(mix, skill="Fight", domain="Crime", **choices) == expected
        pools.add(expected)
    assert pools == set(range(-3, 8))
    for pool, shift_from, weight, malus in product(pools, ShiftFrom, MalusWeight, (0, 8)):
        settings = Settings(shift_from=shift_from, malus=weight)
        ours = check_odds(pool, malus_dice=[malus] if malus else [], settings=settings)
        assert ours == odds_by_icepool(pool, settings, malus)


def test_each_dies_chance_of_fallout_agrees_with_icepool():
    stress = Stress({Track.BLOOD: 2, Track.MIND: 2}, {Track.BLOOD: 1}, armour=2)
    cases = product((3, 6, 8), (1, 2), (False, True), (0, 2), FalloutTotal, FalloutOn)
    for sides, factor, pierce, brutal, looks_at, fallout_on in cases:
        landed = icepool.d(sides).highest(1 + brutal, 1) * factor - (0 if pierce else 2)
        before = 3 if looks_at is FalloutTotal.ALL else 1
        total = landed.map(lambda points, before=before: before + points if points > 0 else 0)
        falls = icepool.d10 < total if fallout_on is FalloutOn.BELOW else icepool.d10 <= total
        options = {"doubled": factor == 2, "pierce": pierce, "extra_dice": brutal}
        settings = Settings(fallout_total=looks_at, fallout_on=fallout_on)
        ours = cost_fallout_chance(stress, Track.BLOOD, f"d{sides}", settings=settings, **options)
        assert ours == falls.probability(True)
    assert cost_fallout_chance(stress, Track.MIND, 2) == Fraction(1, 2)


def test_the_toolbox_shifts_only_below_zero():
    toolbox = Settings(shift_from=ShiftFrom.BELOW_ZERO)
    assert [shift(pool, toolbox) for pool in (1, 0, -1, -2)] == [0, 0, 1, 2]
    assert make_check(0, TypedDice([8]), settings=toolbox).outcome is Outcome.SUCCESS


def test_a_test_against_one_track_takes_its_severity_and_relief_from_that_track():
    stress = Stress({Track.BLOOD: 2, Track.MIND: 8}, {Track.BLOOD: 1})
    settings = Settings(fallout_total=FalloutTotal.TRACK)
    taken = suffer_stress(stress, Track.BLOOD, 1, TypedDice([2]), settings=settings)
    assert (taken.test.total, taken.fallout) == (2, Severity.MINOR)
    assert (taken.stress.tracks[Track.BLOOD], taken.stress.tracks[Track.MIND]) == (1, 8)


def test_an_effect_applies_by_itself_through_either_name_or_by_being_wielded():
    both = Effect(EffectKind.HARDER, "Fight", "Crime")
    assert applies_by_itself(both, "Fight", "") and applies_by_itself(both, "Fix", "Crime")
    assert not applies_by_itself(both, "", "", wielded=True)
    assert not applies_by_itself(HARDER, "", "")
    assert applies_by_itself(HARDER, "", "", wielded=True)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Sabre (D6, Brutal)", ("Sabre", "d6", ("Brutal",))),
        (" Säbel(w6;brutal , Laut) ", ("Säbel", "d6", ("brutal", "Laut"))),
        ("Bow (long) [Piercing, 1d8 damage]", ("Bow (long)", "d8", ("Piercing",))),
        ("Knife (1)", ("Knife", "1", ())),
        ("Maul (D12, Brutal)", ("Maul", None, ("D12", "Brutal"))),
        ("Sabre (my father's)", ("Sabre (my father's)", None, ())),
        ("(D6)", ("(D6)", None, ())),
    ],
)
def test_a_weapon_is_read_as_people_write_it(text, read):
    assert parse_weapon(text) == WrittenWeapon(*read)


def test_tags_play_in_both_languages_and_any_case():
    assert count_tag(["BRUTAL", "brutal", "Brutally"], Tag.BRUTAL) == 2
    assert count_tag(["ÜBERRASCHEND", "U\u0308berraschend"], Tag.SURPRISING) == 2
    assert is_spent_by(["one shot"], succeeded=True) and is_spent_by(["Einmalig"], succeeded=False)
    assert is_spent_by(["Unzuverlässig"], succeeded=False)
    assert not is_spent_by(["Unreliable"], succeeded=True)
    assert roll_amount("d6", TypedDice([2, 5, 3]), 2) == 5 == roll_amount(5, TypedDice([]), 2)


@pytest.mark.parametrize(
    ("stress", "roll", "fallout", "left"),
    [(4, 5, None, 4), (2, 2, "minor", 0), (6, 1, "moderate", 1), (12, 10, "severe", 5)],
)
def test_a_bond_is_tested_against_its_own_stress(stress, roll, fallout, left):
    tested = strain_bond(stress, TypedDice([roll]))
    assert (tested.fallout, tested.stress) == (fallout, left)


def test_a_favour_adds_a_die_for_each_advantage():
    assert favour_pool(expertise=True, home=True, mastery=True, difficulty=1) == 3


@pytest.mark.parametrize(
    ("skill", "fights"),
    [("Fight", True), ("KÄMPFEN", True), ("Nahkampf", True), ("Kill", True), ("Skill", False)],
)
def test_the_fighting_skill_is_known_by_its_name(skill, fights):
    assert is_fighting(skill) is fights
