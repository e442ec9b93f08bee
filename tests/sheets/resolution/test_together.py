"""Help, group checks, and the bonus of a critical success."""

import pytest

from tests.party import state_of_play
from tests.sheets.clocks.examples import new_clock


def offer(party):
    return party.ben.post(party.friend + "help/", character=party.hero_id)


def offers(party, person):
    return len(person.list(party.campaign + "offers/"))


def prompts(party, kind):
    waiting = party.gm.list(party.campaign + "prompts/")
    return [f"prompts/{prompt['id']}/" for prompt in waiting if prompt["kind"] == kind]


def test_a_helper_adds_a_die_and_shares_a_doubled_cost_until_all_is_undone(party):
    offer(party)
    before = state_of_play()
    roll = party.check(1, 1, helpers=[party.friend_id])
    assert (roll["pool"], party.waiting(party.ben), offers(party, party.ben)) == (2, ["cost"], 0)
    party.gm.post(
        party.prompt("cost") + "settle-all/", track="mind", amount="d3", faces=[1, 10, 3, 10]
    )
    assert (party.marks(), party.gm.get(party.friend)["total_stress"]) == ({"mind": 2}, 6)
    party.undo(roll)
    assert state_of_play() == before


def test_only_a_gm_makes_a_helper_of_somebody_who_has_not_offered(party):
    checks, helped = party.hero + "checks/", {"helpers": [party.friend_id]}
    party.anna.refused(409, checks, **helped)
    party.gm.refused(400, checks, helpers=[party.hero_id])
    party.gm.refused(400, checks, extra_dice=["a", "b", "c"], **helped)
    assert party.gm.post(checks, **helped)["pool"] == 2


def test_an_offer_ends_with_a_check_the_scene_or_its_withdrawal(party):
    for end in (
        lambda: party.check(9),
        lambda: party.gm.post(party.campaign + "new-scene/"),
        lambda: party.ben.post(party.friend + "help/withdraw/", character=party.hero_id),
    ):
        offer(party), offer(party)
        assert offers(party, party.anna) == 1
        end()
        party.anna.refused(409, party.hero + "checks/", helpers=[party.friend_id])


def test_a_secret_roll_is_seen_by_its_helper_and_leaves_no_trace_for_one_passed_over(party):
    offer(party)
    passed = party.check(3, secret=True)
    assert (offers(party, party.anna), offers(party, party.ben)) == (0, 1)
    offer(party)
    taken = party.check(3, 3, secret=True, helpers=[party.friend_id])
    seen = {event["seq"] for event in party.log(party.ben)}
    assert taken["seq"] in seen and passed["seq"] not in seen


@pytest.mark.parametrize("route", ["correct-check/", "back-to-original/"])
def test_a_correction_tells_no_secret_to_somebody_who_has_got_a_helper_since(party, route):
    spare = party.gm.post(party.campaign + "characters/", name="Spare")["id"]
    secret = {"secret": True, "mastery": "Poison", "helpers": [spare], "faces": [9, 9, 9]}
    roll = party.gm.post(party.hero + "checks/", **secret)
    roll = party.gm.post(party.event(roll) + "correct-check/", difficulty=1)
    party.ben.post(f"characters/{spare}/claim/")
    party.gm.post(party.event(roll) + route)
    assert "Poison" not in str(party.log(party.ben))


def test_a_correction_stays_known_to_a_helpers_player_and_reaches_that_of_a_new_helper(party):
    spare = party.gm.post(party.campaign + "characters/", name="Spare")["id"]
    roll = party.gm.post(f"characters/{spare}/checks/", secret=True, helpers=[party.friend_id])
    both = [party.friend_id, party.hero_id]
    corrected = party.gm.post(party.event(roll) + "correct-check/", helpers=both)
    for player in (party.anna, party.ben):
        assert corrected["seq"] in {event["seq"] for event in party.log(player)}


def test_a_correction_reaches_a_helpers_player_once_its_opponent_is_revealed(party):
    npc, path = party.npc(hidden=True)
    roll = party.gm.post(party.hero + "checks/", npc=npc, helpers=[party.friend_id])
    party.gm.post(path + "place/", place="scene")
    corrected = party.gm.post(party.event(roll) + "correct-check/", mastery="Poison")
    assert corrected["seq"] in {event["seq"] for event in party.log(party.ben)}


def test_a_correction_settles_each_cost_again_as_it_was(party):
    offer(party)
    roll = party.check(3, 4, helpers=[party.friend_id])
    own, helpers = prompts(party, "cost")
    party.gm.post(own + "settle/", track="mind", amount=1, faces=[10])
    party.gm.post(helpers + "settle/", track="silver", amount=2, faces=[10])
    corrected = party.gm.post(party.event(roll) + "correct-check/", skill="Fight", faces=[5])
    assert (corrected["pool"], party.marks(), party.waiting()) == (3, {"mind": 1}, [])
    assert party.gm.get(party.friend)["stress"]["silver"] == 2
    party.gm.post(party.event(corrected) + "correct-check/", helpers=[])
    assert (party.marks(), party.gm.get(party.friend)["total_stress"]) == ({"mind": 1}, 0)


def test_group_costs_on_a_hidden_clock_look_like_waived_ones(party):
    def seen_after(**settlement):
        party.gm.post(party.hero + "checks/", helpers=[party.friend_id], faces=[2, 2])
        party.gm.post(party.prompt("cost") + "settle-all/", **settlement)
        return [(e["kind"], e["data"], e["rolled"]) for e in party.log(party.ben)[-2:]]

    clock_id, clock = new_clock(party)
    assert seen_after(clock=clock_id, amount="d3", faces=[1, 2]) == seen_after(waive=True)
    assert party.gm.get(clock)["filled"] == 3


def test_the_leader_rolls_first_and_a_success_gives_the_others_one_mastery_die(party):
    requests = party.campaign + "roll-requests/"
    party.gm.refused(400, requests, leader=party.hero_id, secret=True)
    party.gm.refused(400, requests, leader=party.hero_id, characters=[party.friend_id])
    party.gm.post(requests, leader=party.hero_id)
    leads, follows = prompts(party, "roll_request")
    party.ben.refused(409, follows + "roll/")
    led = party.anna.post(leads + "roll/", faces=[6])
    followed = party.ben.post(follows + "roll/", mastery="Luck", faces=[2, 3])
    assert party.gm.refused(409, party.event(led) + "undo/")["blocked_by"] == followed["seq"]
    party.gm.post(party.prompt("cost") + "settle-all/", waive=True)
    assert party.waiting() == []
    party.undo(followed)
    assert party.gm.post(party.event(led) + "correct-check/", difficulty=1)["outcome"] == "failure"
    assert party.ben.post(follows + "roll/")["pool"] == 1


def test_a_follower_has_mastery_only_after_the_leaders_success(party):
    for answer, body, pool in (("roll/", {"faces": [8]}, 2), ("dismiss/", {}, 1)):
        party.gm.post(party.campaign + "roll-requests/", leader=party.hero_id)
        leads, follows = prompts(party, "roll_request")
        party.gm.post(leads + answer, **body)
        assert party.ben.post(follows + "roll/")["pool"] == pool


def test_a_critical_success_gives_one_point_for_each_ten_and_only_once(party):
    (npc_id, npc), (clock_id, clock) = party.npc(), new_clock(party)
    bonus = party.event(party.check(10, 10, skill="Fight")) + "bonus/"
    given = party.gm.post(bonus, npc=npc_id)
    assert party.gm.get(npc)["toughness"] == 4
    party.gm.refused(409, bonus, clock=clock_id)
    party.undo(given), party.gm.post(bonus, clock=clock_id)
    assert party.gm.get(clock)["filled"] == 2
    party.gm.refused(
        409, party.event(party.check(10, npc=npc_id, weapon="unarmed")) + "bonus/", npc=npc_id
    )


def test_words_wear_an_npc_down_through_its_armour_until_it_regenerates(party):
    npc_id, npc = party.npc(armour=2)
    party.check(9, npc=npc_id, weapon="words")
    party.anna.post(party.prompt("attack") + "attack/")
    assert party.gm.get(npc)["toughness"] == 5
    party.gm.post(npc + "place/", place="away")
    party.gm.post(party.campaign + "regeneration/", npcs=[npc_id], faces=[1, 1])
    assert party.gm.get(npc)["toughness"] == 6
    assert "npcs_rested" not in [event["kind"] for event in party.log(party.anna)]


def test_a_player_asks_for_a_regeneration(party):
    party.gm.post(party.hero + "damage/", amount=4)
    party.anna.post(party.hero + "asks/", way="regeneration")
    party.gm.post(party.prompt("ask") + "allow/", faces=[3])
    assert party.sheet("toughness") == 4


def test_an_offer_that_undo_brings_back_beside_a_newer_one_counts_once(party):
    offer(party)
    roll = party.check(9, 9, helpers=[party.friend_id])
    offer(party)
    party.undo(roll)
    assert offers(party, party.anna) == 1
    party.ben.post(party.friend + "help/withdraw/", character=party.hero_id)
    party.anna.refused(409, party.hero + "checks/", helpers=[party.friend_id])


def test_a_gms_secret_roll_ends_no_offer_for_a_player_who_knows_nothing_of_it(party):
    hidden = party.npc(hidden=True)[0]
    offer(party)
    party.gm.post(party.hero + "checks/", secret=True, faces=[9])
    party.gm.post(party.hero + "checks/", secret=True, helpers=[party.friend_id], faces=[9, 9])
    party.gm.post(party.hero + "checks/", npc=hidden, faces=[9])
    assert (offers(party, party.anna), offers(party, party.ben)) == (1, 1)
    assert party.check(9, 9, helpers=[party.friend_id])["pool"] == 2


def test_the_note_of_a_secret_request_reaches_no_helper_and_survives_no_reveal(party):
    def reads_it():
        found = party.ben.list(party.campaign + "search/?q=poisoner")
        return "poisoner" in str([found, party.log(party.ben), party.ben.list(waiting)])

    waiting = party.campaign + "prompts/"
    terms = {"characters": [party.hero_id], "secret": True, "note": "Spot the poisoner"}
    party.gm.post(party.campaign + "roll-requests/", **terms)
    offer(party)
    answer = party.prompt("roll_request") + "roll/"
    roll = party.anna.post(answer, helpers=[party.friend_id], faces=[3, 3])
    assert not reads_it()
    party.gm.post(party.event(roll) + "reveal/")
    assert not reads_it()
    assert "poisoner" in str(party.gm.list(waiting))
