"""Later play that relied on a value blocks its undo, even where it wrote nothing."""

import pytest

from sheets.undoing import undo


def assert_blocks(party, earlier, later, subject):
    """Until the later play is undone itself."""
    refusal = party.gm.refused(409, party.event(earlier) + "undo/")
    assert (refusal["blocked_by"], refusal["subject"]) == (later["seq"], subject)
    assert f"Entry {later['entry']} builds on this" in refusal["detail"]
    party.undo(later), party.undo(earlier)


def hero(party):
    return f"character:{party.hero_id}"


def correct(party, roll, **body):
    return party.gm.post(party.event(roll) + "correct-check/", **body)


@pytest.mark.parametrize(
    ("route", "body"), [("wound/", {"die": 4}), ("by-hand/", {"wound_bonus": 3})]
)
def test_a_check_relies_on_its_opponents_wound_bonus(party, route, body):
    npc, path = party.npc(relevant=True)
    wound = party.gm.post(path + route, **body)
    assert_blocks(party, wound, party.check(5, npc=npc), f"npc:{npc}")


def test_a_check_does_not_rely_on_its_opponents_toughness_or_on_another_npc(party):
    (npc, path), (_other, other) = party.npc(), party.npc(relevant=True)
    earlier = [party.gm.post(path + "damage/", amount=1), party.gm.post(other + "wound/", die=4)]
    party.check(5, npc=npc)
    assert [party.undo(event)["kind"] for event in earlier] == ["undo", "undo"]


def test_a_check_relies_on_its_opponents_being_in_the_fight(party):
    npc, path = party.npc(hidden=True)
    revealed = party.gm.post(path + "place/", place="scene")
    assert_blocks(party, revealed, party.check(9, npc=npc), f"npc:{npc}")
    party.gm.post(path + "place/", place="scene")
    party.gm.post(path + "damage/", amount=6)
    revived = party.gm.post(path + "by-hand/", toughness=2)
    request = party.gm.post(party.campaign + "roll-requests/", npc=npc)
    assert_blocks(party, revived, request, f"npc:{npc}")


def test_a_correction_relies_on_nothing_that_came_after_its_dice(party):
    wound, wound_path = party.wound()
    npc, path = party.npc(relevant=True)
    roll = party.check(9, 1, npc=npc, wounds=[wound])
    since = [
        party.gm.post(path + "wound/", die=4),
        party.gm.post(path + "place/", place="away"),
        party.gm.post(wound_path + "treatment/"),
    ]
    correct(party, roll, faces=[])
    assert [party.undo(event)["kind"] for event in reversed(since)] == ["undo"] * 3


def test_a_correction_drops_a_bonus_that_an_older_version_let_the_gm_undo(party, monkeypatch):
    npc, path = party.npc(relevant=True)
    wound = party.gm.post(path + "wound/", die=4, faces=[4])
    roll = party.check(5, npc=npc)
    monkeypatch.setattr(undo, "relies_on", lambda *_: False)
    party.undo(wound)
    assert (roll["outcome"], correct(party, roll)["outcome"]) == ("success", "failure")


def test_a_check_relies_on_the_wounds_that_hinder_it_and_on_no_others(party):
    hit = party.gm.post(party.hero + "damage/", amount=9)
    wound = hit["data"]["wound"]["id"]
    treated = party.gm.post(f"wounds/{wound}/treatment/")
    party.check(9)
    assert_blocks(party, treated, party.check(9, 1, wounds=[wound]), hero(party))
    hindered = party.check(9, 1, wounds=[wound])
    assert party.gm.refused(409, party.event(hit) + "correct-harm/", amount=1)["blocked_by"]
    assert_blocks(party, hit, hindered, hero(party))


def test_a_treatment_that_waits_or_failed_relies_on_its_wound(party):
    hit = party.gm.post(party.hero + "damage/", amount=9)
    wound = hit["data"]["wound"]["id"]
    asked = party.anna.post(party.hero + "asks/", way="treatment", wound=wound)
    assert party.gm.refused(409, party.event(hit) + "undo/")["blocked_by"] == asked["seq"]
    party.undo(asked)
    party.gm.post(f"wounds/{wound}/treatment/")
    rest = party.gm.post(party.campaign + "regeneration/")
    request = party.gm.post(f"wounds/{wound}/treatment/", healer=party.friend_id)
    failed = party.ben.post(party.prompt("roll_request") + "roll/", faces=[2])
    assert party.gm.refused(409, party.event(rest) + "undo/")["blocked_by"] == failed["seq"]
    party.undo(failed)
    assert_blocks(party, rest, request, hero(party))


@pytest.mark.parametrize(
    ("on", "route", "body"),
    [
        ("campaign", "lay-low/", {}),
        ("hero", "relief/", {"track": "mind", "amount": 2}),
        ("hero", "refresh/", {"amount": 2}),
    ],
)
def test_recovery_that_found_no_stress_relies_on_that(party, on, route, body):
    party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[10])
    eased = party.gm.post(party.hero + "stress/", track="mind", amount=2, faces=[1])
    assert party.marks() == {}
    assert_blocks(party, eased, party.gm.post(getattr(party, on) + route, **body), hero(party))


def test_laying_low_relies_on_neither_toughness_nor_anybody_else(party):
    hit = party.gm.post(party.hero + "damage/", amount=2)
    stress = party.gm.post(party.friend + "stress/", track="mind", amount=1, faces=[10])
    party.gm.post(party.campaign + "lay-low/", characters=[party.hero_id])
    assert [party.undo(event)["kind"] for event in (hit, stress)] == ["undo", "undo"]


def test_a_new_scene_relies_on_armour_that_was_clear_already(party):
    party.anna.patch(party.hero, armour=2)
    party.gm.post(party.hero + "stress/", track="blood", amount=2)
    first, second = (party.gm.post(party.campaign + "new-scene/") for _ in range(2))
    assert_blocks(party, first, second, hero(party))


def test_a_regeneration_relies_on_toughness_that_was_full_already(party):
    party.gm.post(party.hero + "damage/", amount=2)
    refilled = party.gm.post(party.hero + "damage/", amount=3)
    assert_blocks(party, refilled, party.gm.post(party.campaign + "regeneration/"), hero(party))


def test_a_regeneration_relies_on_states_that_were_full_already(party):
    crow = party.anna.post(party.hero + "companions/", name="Crow")["id"]
    state = party.anna.post(f"companions/{crow}/states/", name="Fed")["id"]
    party.anna.patch(f"states/{state}/", value=0)
    first, second = (party.gm.post(party.campaign + "regeneration/") for _ in range(2))
    assert_blocks(party, first, second, hero(party))


def test_a_companions_attack_relies_on_its_being_back(party):
    crow = party.anna.post(party.hero + "companions/", name="Crow")["id"]
    party.gm.post(f"companions/{crow}/damage/", amount=3)
    revived = party.gm.post(f"companions/{crow}/by-hand/", toughness=1)
    bite = party.gm.post(party.npc()[1] + "damage/", amount=1, companion=crow)
    assert_blocks(party, revived, bite, hero(party))


def test_putting_an_npcs_wound_off_again_relies_on_the_first_time(party):
    npc, path = party.npc(relevant=True)
    first, second = (party.gm.post(path + "wound/put-off/") for _ in range(2))
    assert_blocks(party, first, second, f"npc:{npc}")
