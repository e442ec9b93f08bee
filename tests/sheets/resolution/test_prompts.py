"""What waits for somebody: when it lapses, who sees it go, and what it says."""

import pytest

from sheets.models import Prompt
from tests.pushes import pushed
from tests.sheets.transfer.calls import assert_round_trip

WAYS_OUT = {
    "the fight ends": lambda party, npc: party.gm.post(party.campaign + "npcs/put-away/"),
    "put away": lambda party, npc: party.gm.post(npc + "place/", place="away"),
    "hidden": lambda party, npc: party.gm.post(npc + "place/", place="hidden"),
    "deleted": lambda party, npc: party.gm.delete(npc),
    "out": lambda party, npc: party.gm.post(npc + "damage/", amount=9),
}


def ask_for_a_check(party, **terms):
    return party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], **terms)


def begin_a_fight(party):
    """The NPC's path, with an attack on it and a request against it open."""
    npc, path = party.npc()
    party.check(9, npc=npc, weapon="unarmed")
    ask_for_a_check(party, npc=npc)
    return path


def page(party, person, screen="party/"):
    return person.browser().get(f"/{party.campaign}{screen}").text


@pytest.mark.parametrize("way", WAYS_OUT)
def test_attacks_and_requests_end_for_good_when_their_npc_leaves_the_fight(party, way):
    npc = begin_a_fight(party)
    request = party.prompt("roll_request")
    WAYS_OUT[way](party, npc)
    party.anna.refused(409, request + "roll/")
    if way == "deleted":
        party.gm.post(npc + "restore/")
    if way == "out":
        party.gm.post(npc + "by-hand/", toughness=6)
    for place in ("hidden", "scene"):
        party.gm.post(npc + "place/", place=place)
        assert (party.waiting(party.anna), party.waiting()) == ([], [])
    assert_round_trip(party.row)


@pytest.mark.parametrize("way", WAYS_OUT)
def test_they_return_when_that_is_undone(party, way):
    party.undo(WAYS_OUT[way](party, begin_a_fight(party)))
    assert party.waiting(party.anna) == ["attack", "roll_request"]


def test_those_against_somebody_else_stay(party):
    begin_a_fight(party)
    ask_for_a_check(party)
    party.gm.post(party.npc("Rat")[1] + "place/", place="away")
    assert party.waiting(party.anna) == ["attack", "roll_request", "roll_request"]


@pytest.mark.parametrize("place", ["hidden", "away"])
def test_those_that_stored_data_or_an_undo_left_open_neither_show_nor_roll(party, place):
    npc = begin_a_fight(party)
    request = party.prompt("roll_request")
    party.gm.post(npc + "place/", place=place)
    Prompt.objects.update(removed=False)
    assert party.anna.refused(409, request + "roll/")["detail"].endswith("no longer in the fight.")
    assert party.waiting(party.anna) == []
    party.gm.post(npc + "place/", place="hidden")
    assert party.waiting(party.anna) == []


def test_the_gms_attack_on_a_hidden_npc_outlasts_its_revealing(party):
    npc, path = party.npc(hidden=True)
    party.gm.post(party.hero + "checks/", npc=npc, weapon="unarmed", faces=[9])
    party.gm.post(path + "place/", place="scene")
    assert (party.waiting(), party.waiting(party.anna)) == (["attack"], [])


def test_a_check_corrected_into_a_hit_does_not_attack_an_npc_that_has_left(party):
    npc, path = party.npc()
    miss = party.check(3, npc=npc, weapon="unarmed")
    party.gm.post(path + "place/", place="hidden")
    hit = party.gm.post(party.event(miss) + "correct-check/", skill="Fight", faces=[9])
    assert (hit["outcome"], party.waiting()) == ("success", [])


def test_a_request_counts_its_opponents_skill_as_it_is_now(party):
    npc, path = party.npc()
    ask_for_a_check(party, npc=npc, skill="Fight")
    party.gm.patch(path, skill=1)
    assert party.anna.post(party.prompt("roll_request") + "roll/")["pool"] == 1


@pytest.mark.parametrize("change", [{"malus": "none"}, {"removed": True}])
def test_a_request_for_treatment_waits_only_while_the_wound_can_be_treated(party, change):
    wound = party.wound()[1]
    party.gm.post(wound + "treatment/", healer=party.friend_id)
    healed = party.gm.post(wound + "by-hand/", **change)
    push = pushed(party, party.ben, healed)
    assert 'id="prompts"' in push and 'data-kind="roll_request"' not in push
    assert 'data-kind="roll_request"' in pushed(party, party.ben, party.undo(healed))


def test_a_player_sees_the_secret_roll_that_the_gm_makes_at_their_request(party):
    ask_for_a_check(party, secret=True)
    request = party.prompt("roll_request")
    roll = party.gm.post(request + "roll/", faces=[9])
    push = pushed(party, party.anna, roll)
    assert f'id="step-{roll["seq"]}"' in push and "data-gone" in push
    assert pushed(party, party.ben, roll) == ""
    corrected = party.gm.post(party.event(roll) + "correct-check/", mastery="Luck", faces=[2])
    assert party.anna.get(party.event(corrected))["secret"]
    undone = party.undo(corrected)
    assert 'data-kind="roll_request"' in pushed(party, party.anna, undone)
    assert pushed(party, party.ben, roll) == ""


def test_a_new_owner_learns_nothing_of_a_secret_request_that_the_gm_then_rolls(party):
    ask_for_a_check(party, secret=True)
    party.gm.post(party.hero + "owner/", owner=party.ben.member.pk)
    roll = party.gm.post(party.prompt("roll_request") + "roll/")
    assert pushed(party, party.ben, roll) == pushed(party, party.anna, roll) == ""


def test_a_fate_leaves_and_returns_with_an_npc_that_is_deleted_out_of_sight(party):
    npc = party.npc()[1]
    party.gm.post(npc + "damage/", amount=6, attacker=party.hero_id)
    party.gm.post(npc + "place/", place="away")
    assert "data-gone" in pushed(party, party.anna, party.gm.delete(npc))
    assert 'data-kind="fate"' in pushed(party, party.anna, party.gm.post(npc + "restore/"))


def test_a_fate_speaks_of_a_player_only_while_there_is_one(party):
    party.gm.post(party.npc()[1] + "damage/", amount=6, attacker=party.hero_id)
    assert "The player of Hero chooses its fate." in page(party, party.gm, "")
    for owner in (None, party.gm.member.pk):
        party.gm.post(party.hero + "owner/", owner=owner)
        assert "You choose its fate." in page(party, party.gm, "")


def test_the_log_tells_a_declined_request_from_a_withdrawn_one(party):
    told = {party.gm: "Greta declines what Hero asked for.", party.anna: "Anna withdraws the"}
    for person, words in told.items():
        party.anna.post(party.hero + "asks/", way="lay_low")
        push = pushed(party, party.ben, person.post(party.prompt("ask") + "dismiss/"))
        assert [line for line in told.values() if line in push] == [words]


def test_an_open_request_follows_a_renamed_skill_and_outlives_a_removed_domain(party):
    ask_for_a_check(party, skill="Fight", domain="Crime")
    party.gm.patch(f"traits/{party.row.traits.get(name='Fight').pk}/", name="Brawl")
    party.gm.delete(f"traits/{party.row.traits.get(name='Crime').pk}/")
    assert_round_trip(party.row)
    roll = party.anna.post(party.prompt("roll_request") + "roll/")["data"]
    assert (roll["pool"], roll["skill"], roll["domain"]) == (2, "Brawl", "")


def test_an_open_request_shows_the_present_name_of_its_skill(party):
    ask_for_a_check(party, skill="Fight")
    renamed = party.gm.patch(f"traits/{party.row.traits.get(name='Fight').pk}/", name="Brawl")
    dialog = party.anna.browser().get(f"/{party.prompt('roll_request')}dialog/").text
    for html in (page(party, party.anna), pushed(party, party.anna, renamed), dialog):
        assert '<span class="tag">Brawl</span>' in html


@pytest.mark.parametrize("dialog", ["lay-low", "end-session"])
def test_a_gm_is_told_of_open_costs_before_the_party_moves_on(party, dialog):
    def drawn():
        return party.gm.browser().get(f"/{party.campaign}dialogs/{dialog}/").text

    party.gm.post(party.campaign + "sessions/")
    party.check(3)
    assert "One cost is still open." in drawn()
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=1, faces=[10])
    assert "still open" not in drawn()


def test_a_check_without_the_skill_that_was_asked_for_says_what_it_answers(party):
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], note="The wall")
    party.anna.post(party.prompt("roll_request") + "roll/", faces=[9])
    for person, words in ((party.gm, "· The wall"), (party.ben, "· as the GM asked")):
        assert words in person.browser().get(f"/{party.campaign}log/").text


def test_a_regeneration_asks_about_companions_only_if_there_are_any(party):
    path = f"/{party.campaign}dialogs/regenerate/"
    assert "companions too" not in party.gm.browser().get(path).text
    party.anna.post(party.hero + "companions/", name="Rex")
    assert "companions too" in party.gm.browser().get(path).text
