"""What a correction does again: traded fallout, a bonus, and a cost settled with a weapon."""

import pytest

from tests.sheets.clocks.examples import new_clock
from tests.sheets.transfer.calls import assert_round_trip


def correct(party, event, **body):
    kind = "check" if event["kind"] == "check" else "harm"
    return party.gm.post(f"{party.event(event)}correct-{kind}/", **body)


def trade(party, hit, **choice):
    return party.gm.post(f"fallout/{hit['data']['fallout']['id']}/instead/", **choice)


def split(party, hit):
    traded = trade(party, hit, split=True)
    first, second = (f"fallout/{row['id']}/" for row in traded["data"]["fallout"])
    party.gm.patch(first, description="Shaken", effects=[{"kind": "harder"}])
    party.gm.patch(second, description="Sleepless", lasts="scene")
    return traded


def fallout(party):
    return [(f["severity"], f["description"]) for f in party.sheet("fallout")]


def stress(party, amount):
    return party.gm.post(party.hero + "stress/", track="mind", amount=amount, faces=[1])


def test_split_fallout_returns_with_its_names_effects_and_durations(party):
    roll = party.check(3)
    split(party, party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=6, faces=[1]))
    corrected = correct(party, correct(party, roll, skill="Fight", faces=[2]))
    assert fallout(party) == [("minor", "Shaken"), ("minor", "Sleepless")]
    rules = [(len(f["effects"]), f["lasts"]) for f in party.sheet("fallout")]
    assert rules == [(1, "resolved"), (0, "scene")]
    assert_round_trip(party.row)
    party.undo(corrected)
    assert fallout(party) == []


def test_fallout_too_small_to_split_takes_the_first_name_until_it_can_be_split_again(party):
    split(party, hit := stress(party, 6))
    smaller = correct(party, hit, amount=3)
    assert fallout(party) == [("minor", "Shaken")]
    correct(party, smaller, amount=9)
    assert fallout(party) == [("moderate", "Shaken"), ("moderate", "Sleepless")]


def test_raised_fallout_is_raised_again(party):
    old = party.gm.post(party.hero + "fallout/", track="mind", severity="minor", description="Old")
    trade(party, hit := stress(party, 3), worsen=old["data"]["target"]["id"])
    correct(party, hit, track="shadow")
    assert fallout(party) == [("moderate", "Old")]


def test_a_trade_that_was_undone_returns_only_with_the_original(party):
    split(party, hit := stress(party, 6))
    corrected = correct(party, hit, track="shadow")
    party.undo(party.log(party.gm)[-1])
    corrected = correct(party, corrected, track="silver")
    assert fallout(party) == [("moderate", "")]
    party.gm.post(party.event(corrected) + "back-to-original/")
    assert fallout(party) == [("minor", "Shaken"), ("minor", "Sleepless")]


def test_a_bonus_strikes_again_with_its_new_size_and_the_fate_follows(party):
    npc_id, npc = party.npc(toughness=1)
    roll = party.check(10)
    party.gm.post(party.event(roll) + "bonus/", npc=npc_id)
    party.anna.post(party.prompt("fate") + "fate/", fate="dead")
    correct(party, roll, skill="Fight", faces=[10])
    struck = [e for e in party.log(party.gm) if e["kind"] == "npc_damage"]
    assert [(e["data"]["amount"], e["undone"]) for e in struck] == [(1, True), (2, False)]
    assert (party.gm.get(npc)["fate"], party.waiting()) == ("dead", [])


@pytest.mark.parametrize(("back", "filled"), [(False, 3), (True, 1)])
def test_a_bonus_moves_its_clock_again_whenever_the_success_is_critical(party, back, filled):
    clock_id, clock = new_clock(party)
    party.gm.post(clock + "tick/", by=2)
    roll = party.check(10)
    party.gm.post(party.event(roll) + "bonus/", clock=clock_id, back=back)
    harder = correct(party, roll, difficulty=1)
    assert party.gm.get(clock)["filled"] == 2
    correct(party, harder, difficulty=0)
    assert party.gm.get(clock)["filled"] == filled


def test_a_cost_takes_the_weapon_of_the_corrected_opponent_or_opens_again(party):
    party.anna.patch(party.hero, armour=1)
    captain = party.npc("Captain", weapon={"name": "Sabre", "damage": 4, "tags": ["Piercing"]})[0]
    rat = party.npc("Rat", weapon={"name": "Teeth", "damage": 2})[0]
    roll = party.check(3, npc=captain)
    party.gm.post(party.prompt("cost") + "settle/", weapon=True, faces=[10])
    bitten = correct(party, roll, npc=rat)
    assert (party.marks(), party.sheet("armour_marked")) == ({"blood": 1}, 1)
    unarmed = correct(party, bitten, npc=party.npc("Clerk")[0])
    assert (party.marks(), party.waiting()) == ({}, ["cost"])
    party.gm.post(party.event(unarmed) + "back-to-original/")
    assert party.marks() == {"blood": 4}


def test_a_correction_can_let_armour_catch_a_piercing_weapon(party):
    pick = {"name": "Pick", "damage": "d3", "tags": ["Piercing", "Brutal"]}
    party.check(3, npc=party.npc(weapon=pick)[0])
    hit = party.gm.post(party.prompt("cost") + "settle/", weapon=True, faces=[1, 2, 10])
    # Without armour the dialog's box for piercing was not ticked, which is no choice against it.
    pierced = correct(party, hit, armour=3, pierce=False)
    assert (party.marks(), party.sheet("armour_marked")) == ({"blood": 2}, 0)
    caught = correct(party, pierced, pierce=False)
    assert (party.marks(), party.sheet("armour_marked")) == ({}, 2)
    party.gm.post(party.event(caught) + "back-to-original/")
    assert party.marks() == {"blood": 2}
