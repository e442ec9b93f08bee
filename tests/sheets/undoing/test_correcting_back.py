"""What a correction had no use for returns with a later one, or with the way back."""

import pytest

from tests.sheets.transfer.calls import assert_round_trip
from tests.sheets.undoing.test_corrections import correct


def back(party, event):
    return party.gm.post(party.event(event) + "back-to-original/")


@pytest.fixture(params=["by a correction", "in one click"])
def return_to(request, party):
    def go(event, **first_choices):
        if request.param == "in one click":
            return back(party, event)
        return correct(party, event, faces=[], **first_choices)

    return go


def texts(party, rows):
    return [row["description"] for row in party.sheet(rows)]


def test_a_fallouts_name_returns(party, return_to):
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=4, faces=[3])
    party.gm.patch(f"fallout/{hit['data']['fallout']['id']}/", description="Shaken")
    milder = correct(party, correct(party, hit, amount=1), track="toughness")
    assert texts(party, "fallout") == []
    return_to(milder, track="mind", amount=4)
    assert (texts(party, "fallout"), party.marks()) == (["Shaken"], {"mind": 1})


def test_a_wounds_description_returns(party, return_to):
    hit = party.gm.post(party.hero + "damage/", amount=9)
    party.anna.patch(f"wounds/{hit['data']['wound']['id']}/", description="Cracked rib")
    return_to(correct(party, hit, amount=1), amount=9)
    assert texts(party, "wounds") == ["Cracked rib"]


def test_a_cost_returns_with_its_dice_and_name(party, return_to):
    roll = party.check(3)
    body = {"track": "mind", "amount": "d6", "faces": [4, 2], "description": "Shaken"}
    party.gm.post(party.prompt("cost") + "settle/", **body)
    return_to(correct(party, roll, skill="Fight", faces=[9]), skill="")
    assert (texts(party, "fallout"), party.marks()) == (["Shaken"], {"mind": 1})
    assert party.waiting() == []


@pytest.mark.parametrize("mistake", ["no hit", "no opponent", "a tougher opponent"])
def test_an_npcs_damage_and_fate_return(party, return_to, mistake):
    (npc, path), (other, other_path) = party.npc(toughness=3), party.npc()
    party.anna.post(party.hero + "items/", kind="weapon", name="Sabre", damage="d6")
    roll = party.check(2, 9, skill="Fight", npc=npc, weapon="Sabre")
    party.anna.post(party.prompt("attack") + "attack/", faces=[4])
    party.anna.post(party.prompt("fate") + "fate/", words="Falls in the canal")
    change = {"no hit": {"skill": ""}, "no opponent": {"npc": None}}.get(mistake, {"npc": other})
    wrong = correct(party, roll, **change)
    assert not party.gm.get(path)["out"]
    return_to(wrong, skill="Fight", npc=npc)
    fallen = party.gm.get(path)
    assert (fallen["out"], fallen["fate_words"]) == (True, "Falls in the canal")
    assert (party.gm.get(other_path)["toughness"], party.waiting()) == (6, [])
    assert_round_trip(party.row)


def test_no_damage_returns_to_an_npc_who_has_fallen_since(party, return_to):
    npc, path = party.npc()
    roll = party.check(2, 9, skill="Fight", npc=npc, weapon="unarmed")
    party.anna.post(party.prompt("attack") + "attack/")
    miss = correct(party, roll, skill="")
    party.gm.post(path + "damage/", amount=6)
    assert return_to(miss, skill="Fight")["data"]["outcome"] == "success"
    assert party.waiting() == ["fate"]


def test_a_pierce_a_waiver_and_a_spread_return(party, return_to):
    party.anna.patch(party.hero, armour=2)
    body = {"pierce": True, "waive_fallout": True, "spread": {"mind": 1}, "faces": [1]}
    hit = party.gm.post(party.hero + "stress/", track="blood", amount=1, **body)
    again = return_to(correct(party, hit, track="toughness"), track="blood")["data"]
    assert (again["pierced"], again["fallout_waived"], again["spread"]) == (True, True, {"mind": 1})


def test_each_wound_gets_its_own_die_again(party, return_to):
    first, second = (party.wound()[0] for _ in range(2))
    roll = party.check(10, 1, 7, wounds=[first, second])
    again = return_to(correct(party, roll, wounds=[]), wounds=[second, first])["data"]
    assert {m["wound"]["id"]: m["face"] for m in again["maluses"]} == {first: 1, second: 7}


def test_a_roll_that_a_hidden_opponent_made_secret_is_public_again(party, return_to):
    hidden = correct(party, party.check(9), npc=party.npc("Lurker", hidden=True)[0])
    again = return_to(hidden, npc=None)
    log = party.log(party.ben)
    assert (log[-1]["seq"], "Lurker" in str(log)) == (again["seq"], False)


def test_an_opponents_later_wound_does_not_help_on_the_way_back(party, return_to):
    npc, path = party.npc(relevant=True)
    alone = correct(party, party.check(5, npc=npc), npc=None)
    party.gm.post(path + "wound/", die=4, faces=[4])
    assert return_to(alone, npc=npc)["data"]["outcome"] == "failure"


def test_an_answer_that_the_gm_undid_does_not_return(party):
    roll = party.check(3)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=2, faces=[9])
    harder = correct(party, roll, difficulty=1)
    party.undo(party.log(party.gm)[-1])
    correct(party, harder, difficulty=0)
    assert (party.marks(), party.waiting()) == ({}, ["cost"])


def test_the_original_gets_its_own_answer_and_otherwise_a_later_one(party):
    harder = correct(party, party.check(3), difficulty=1)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=2, faces=[9])
    back(party, harder)
    assert party.marks() == {"mind": 2}
    party.undo(party.log(party.gm)[-1])

    roll = party.check(3)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=2, faces=[9])
    harder = correct(party, roll, difficulty=1)
    correct(party, party.log(party.gm)[-1], track="silver")
    back(party, harder)
    assert party.marks() == {"mind": 2}


@pytest.mark.parametrize(("first", "name"), [("Shaken", "Shaken"), ("", "Broken")])
def test_the_original_keeps_its_own_name_and_otherwise_a_later_one(party, first, name):
    body = {"track": "mind", "amount": 3, "faces": [1], "description": first}
    hit = party.gm.post(party.hero + "stress/", **body)
    back(party, correct(party, hit, amount=9, description="Broken"))
    assert [(f["severity"], f["description"]) for f in party.sheet("fallout")] == [("minor", name)]


def test_forgotten_armour_stays_on_the_sheet_but_does_not_change_the_original(party):
    hit = party.gm.post(party.hero + "stress/", track="blood", amount=2, faces=[9])
    caught = correct(party, hit, armour=3)
    assert (party.marks(), party.sheet("armour", "armour_marked")) == ({}, (3, 2))
    back(party, caught)
    assert (party.marks(), party.sheet("armour", "armour_marked")) == ({"blood": 2}, (3, 0))


def test_a_refused_correction_writes_no_armour(party):
    hit = party.gm.post(party.hero + "stress/", track="blood", amount=2, faces=[9])
    party.gm.refused(400, party.event(hit) + "correct-harm/", armour=3, faces=[4])


def test_only_a_standing_correction_goes_back_and_only_once(party):
    hit = party.gm.post(party.hero + "damage/", amount=1)
    party.gm.refused(409, party.event(hit) + "back-to-original/")
    more = correct(party, hit, amount=2)
    later = party.gm.post(party.hero + "damage/", amount=1)
    refusal = party.gm.refused(409, party.event(more) + "back-to-original/")
    assert refusal["blocked_by"] == later["seq"]
    party.undo(later)
    original = back(party, more)
    for event in (more, original):
        party.gm.refused(409, party.event(event) + "back-to-original/")
    assert party.sheet("toughness") == 4


def test_undoing_a_correction_still_takes_back_both(party):
    party.undo(correct(party, party.gm.post(party.hero + "damage/", amount=1), amount=2))
    assert party.sheet("toughness") == 5
