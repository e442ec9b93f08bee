"""A maximum of toughness that is lowered and raised again heals nothing."""

import pytest

from sheets.models import Character
from tests.party import upload


def toughness(party, path=None):
    return party.gm.get(path or party.hero)["toughness"]


@pytest.fixture
def hurt(party):
    """The hero at 6/10, with base toughness 7."""
    party.configure(base_toughness=7)
    party.anna.patch(party.hero, abilities={"strength": 6})
    party.gm.post(party.hero + "damage/", amount=4)
    return party


def test_base_toughness_down_and_up_again(hurt):
    seen = []
    for base in (1, 2, 1, 3, 7):
        hurt.configure(base_toughness=base)
        seen.append(hurt.sheet("toughness", "max_toughness"))
    assert seen == [(1, 4), (1, 5), (1, 4), (2, 6), (6, 10)]


def test_an_ability_down_and_up_again(party):
    party.anna.patch(party.hero, abilities={"strength": 10})
    party.gm.post(party.hero + "damage/", amount=8)
    for strength in (1, 10):
        party.anna.patch(party.hero, abilities={"strength": strength})
    assert party.sheet("toughness", "max_toughness") == (2, 10)


def test_an_npcs_maximum_down_and_up_again(party):
    _id, npc = party.npc(toughness=12)
    party.gm.post(npc + "damage/", amount=5)
    for maximum in (1, 12):
        party.gm.patch(npc, max_toughness=maximum)
    assert toughness(party, npc) == 7


def test_a_companions_maximum_down_and_up_again(party):
    crow = party.anna.post(party.hero + "companions/", name="Crow", max_toughness=12)["id"]
    party.gm.post(f"companions/{crow}/damage/", amount=5)
    for maximum in (1, 12):
        party.anna.patch(f"companions/{crow}/", max_toughness=maximum)
    assert party.sheet("companions")[0]["toughness"] == 7


def test_somebody_with_none_left_has_none_afterwards(hurt):
    hurt.configure(wound_at="overflow")
    hurt.gm.post(hurt.hero + "damage/", amount=6)
    for base in (1, 7):
        hurt.configure(base_toughness=base)
    assert hurt.sheet("toughness", "wounds") == (0, [])


def test_points_that_came_with_an_imported_sheet_stay_crossed_off(party):
    Character.objects.filter(pk=party.hero_id).update(toughness_lost=3)
    for base in (1, 5):
        party.configure(base_toughness=base)
    assert toughness(party) == 2


@pytest.mark.parametrize(("undone", "left"), [(False, 9), (True, 6)])
def test_play_under_the_low_maximum_counts_while_it_stands(hurt, undone, left):
    hurt.configure(base_toughness=1)
    rest = hurt.gm.post(hurt.campaign + "regeneration/", characters=[hurt.hero_id], faces=[2])
    hurt.configure(base_toughness=7)
    if undone:
        hurt.undo(rest)
    assert toughness(hurt) == left


def test_damage_that_is_undone_under_the_low_maximum_does_not_return(hurt):
    hit = hurt.gm.post(hurt.hero + "damage/", amount=2)
    hurt.configure(base_toughness=1)
    hurt.undo(hit)
    hurt.configure(base_toughness=7)
    assert toughness(hurt) == 6


def test_the_points_survive_an_export_under_the_low_maximum(hurt):
    hurt.configure(base_toughness=1)
    export = upload(hurt.gm.send("GET", hurt.campaign + "export/").content)
    copy = f"campaigns/{hurt.gm.post('campaigns/import/', file=export)['id']}/"
    hurt.gm.patch(copy, settings={"base_toughness": 7})
    assert [c["toughness"] for c in hurt.gm.list(copy + "characters/")] == [6, 7]


def test_less_armour_loses_no_marks_of_this_scene(party):
    npc = party.npc(armour=4)[1]
    party.gm.patch(party.hero, armour=4)
    party.gm.post(party.hero + "stress/", track="blood", amount=3)
    party.gm.post(npc + "damage/", amount=3)

    def resized(path, *sizes):
        return [
            party.gm.patch(path, armour=n) and party.gm.get(path)["armour_marked"] for n in sizes
        ]

    assert resized(party.hero, 1, 2, 10, 1) == resized(npc, 1, 2, 10, 1) == [1, 2, 3, 1]
    party.gm.patch(npc, armour=0)
    party.gm.post(party.campaign + "new-scene/")
    assert resized(party.hero, 4) == resized(npc, 4) == [0]


@pytest.mark.parametrize(
    ("edits", "left"),
    [
        ([{"maximum": 2}], 2),
        ([{"maximum": 2}, {"maximum": 1}, {"maximum": 3}], 3),
        ([{"maximum": 2}, {"name": "Shine"}, {"maximum": 2}, {"maximum": 9}], 5),
        ([{"value": 4}, {"maximum": 2}, {"maximum": 5}], 4),
        ([{"value": 2}, {"maximum": 2}, {"maximum": 5}], 2),
        ([{"maximum": 2}, {"value": 1}, {"maximum": 5}], 1),
        ([{"maximum": 2}, {"value": 1}, {"value": 2}, {"maximum": 5}], 2),
        ([{"value": 2, "maximum": 2}, {"maximum": 5}], 2),
    ],
)
def test_a_lower_maximum_takes_nothing_from_a_temporary_state_for_good(party, edits, left):
    states = f"companions/{party.anna.post(party.hero + 'companions/', name='Moth')['id']}/states/"
    glow, other = (party.anna.post(states, name=name, maximum=5)["id"] for name in ("Glow", "Dust"))
    for edit in edits:
        party.anna.patch(f"states/{glow}/", **edit)
        party.anna.patch(f"states/{other}/", value=0)
    assert party.anna.get(party.hero)["companions"][0]["states"][0]["value"] == left


def test_a_temporary_state_survives_an_export_under_the_low_maximum(party):
    moth = party.anna.post(party.hero + "companions/", name="Moth")["id"]
    glow = party.anna.post(f"companions/{moth}/states/", name="Glow", maximum=5)["id"]
    party.anna.patch(f"states/{glow}/", maximum=2)
    export = upload(party.gm.send("GET", party.campaign + "export/").content)
    copy = f"campaigns/{party.gm.post('campaigns/import/', file=export)['id']}/"

    def state():
        return party.gm.list(copy + "characters/")[0]["companions"][0]["states"][0]

    party.gm.patch(f"states/{state()['id']}/", maximum=5)
    assert state()["value"] == 5
