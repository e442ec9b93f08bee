import re

import pytest

from sheets.npcs import api
from tests.factories import MemberFactory
from tests.party import Person


def names(party, person):
    return [npc["name"] for npc in person.list(party.campaign + "npcs/")]


def test_an_npc_is_hidden_until_revealed_and_gone_when_put_away(party):
    path = f"npcs/{party.gm.post(party.campaign + 'npcs/', name='Spy', toughness=3)['id']}/"
    assert (names(party, party.gm), names(party, party.anna)) == (["Spy"], [])
    party.gm.post(path + "place/", place="scene")
    assert names(party, party.anna) == ["Spy"]
    party.gm.post(party.campaign + "npcs/put-away/")
    party.anna.refused(404, path, "GET")
    party.gm.refused(409, party.campaign + "npcs/put-away/")


def test_a_gang_is_numbered_unhurt_and_paged(party, monkeypatch):
    monkeypatch.setattr(api, "NPCS_PER_PAGE", 2)
    _id, path = party.npc()
    party.gm.post(path + "damage/", amount=2)
    party.gm.post(path + "copies/", copies=2)
    party.gm.post(path + "copies/")
    assert names(party, party.anna) == ["Guard", "Guard 2", "Guard 3", "Guard 4"]
    assert [npc["toughness"] for npc in party.gm.list(party.campaign + "npcs/")] == [4, 6, 6, 6]


def test_a_deleted_npc_comes_back_hidden(party):
    _id, path = party.npc()
    party.gm.delete(path)
    assert names(party, party.gm) == []
    party.gm.post(path + "restore/")
    assert (names(party, party.gm), names(party, party.anna)) == (["Guard"], [])


def test_an_attack_deals_the_weapons_damage_and_its_tens_once(party):
    npc, path = party.npc(toughness=10, armour=2)
    party.anna.post(party.hero + "items/", kind="weapon", name="Axe", damage="d6")
    party.check(10, 10, skill="Fight", npc=npc, weapon="axe")
    attack = party.prompt("attack") + "attack/"
    assert party.anna.post(attack, faces=[3])["data"]["amount"] == 5
    assert party.gm.get(path)["toughness"] == 7
    party.anna.refused(409, attack)


def test_only_a_success_with_a_weapon_is_an_attack_whatever_becomes_of_its_cost(party):
    npc, path = party.npc()
    party.check(9, npc=npc), party.check(9, weapon="unarmed")
    party.check(5, npc=npc, weapon="unarmed"), party.check(6, npc=npc, weapon="unarmed")
    assert party.waiting() == ["cost", "cost", "attack"]
    party.gm.post(party.prompt("cost") + "dismiss/")
    party.gm.post(party.prompt("attack") + "attack/")
    assert party.gm.get(path)["toughness"] == 5


def test_the_gm_is_prompted_at_half_and_the_one_wound_helps_everybody(party):
    npc, path = party.npc(toughness=7, relevant=True)
    party.ben.patch(party.friend, dice={"smallest": 6})

    def due_after(amount, attacker):
        party.gm.post(path + "damage/", amount=amount, attacker=attacker)
        return party.gm.get(path)["wound_due"]

    assert [due_after(3, party.hero_id), due_after(1, party.hero_id)] == [False, True]
    party.gm.post(path + "wound/put-off/")
    assert not party.gm.get(path)["wound_due"]
    assert due_after(1, party.friend_id)
    assert party.gm.post(path + "wound/", faces=[6])["data"]["causer"]["name"] == "Friend"
    assert party.check(2, npc=npc)["outcome"] == "success"
    assert not due_after(1, party.hero_id)
    party.gm.refused(409, path + "wound/")


def test_a_wound_needs_a_relevant_npc_and_a_die(party):
    party.gm.refused(409, party.npc()[1] + "wound/", die=4)
    assert list(party.gm.refused(400, party.npc(relevant=True)[1] + "wound/")) == ["causer"]


def test_the_last_attackers_player_chooses_the_fate(party):
    npc, path = party.npc()
    party.check(9, npc=npc, weapon="unarmed")
    crow = party.ben.post(party.friend + "companions/", name="Crow")["id"]
    party.gm.post(path + "damage/", amount="d8", companion=crow, faces=[8])
    assert (party.waiting(party.anna), party.waiting(party.ben)) == ([], ["fate"])
    party.gm.refused(409, path + "damage/", amount=1)
    party.anna.refused(409, party.hero + "checks/", npc=npc)
    party.ben.refused(400, party.prompt("fate") + "fate/")
    party.ben.post(party.prompt("fate") + "fate/", words="Tied to a lamp")
    seen = party.anna.get(path)
    assert (seen["out"], seen["fate_words"]) == (True, "Tied to a lamp")


def test_the_gm_chooses_the_fate_for_an_absent_player(party):
    party.gm.patch(party.hero, absent=True)
    party.gm.post(party.npc()[1] + "damage/", amount=6, attacker=party.hero_id)
    assert (party.waiting(), party.waiting(party.anna)) == (["fate"], [])


def test_a_fate_still_waits_when_the_attacker_is_deleted(party):
    path = party.npc()[1]
    party.gm.post(path + "damage/", amount=6, attacker=party.hero_id)
    party.gm.delete(party.hero)
    party.gm.post(party.prompt("fate") + "fate/", fate="dead")
    assert party.gm.get(path)["fate"] == "dead"


def test_an_edit_neither_fells_nor_revives_but_a_correction_by_hand_does(party):
    _id, path = party.npc()
    party.gm.post(path + "damage/", amount=4)
    party.gm.patch(path, max_toughness=2)
    assert party.gm.get(path)["toughness"] == 1
    party.gm.post(path + "by-hand/", toughness=0)
    party.gm.patch(path, max_toughness=9)
    assert (party.gm.get(path)["out"], party.waiting()) == (True, ["fate"])
    party.gm.post(path + "by-hand/", toughness=3)
    assert (party.gm.get(path)["out"], party.waiting()) == (False, [])


def test_weapons_of_one_name_are_told_apart_by_their_ids(party):
    npc, _path = party.npc()
    for damage in ("d3", "d8"):
        knife = party.anna.post(party.hero + "items/", kind="weapon", name="Knife", damage=damage)
        assert party.check(9, npc=npc, weapon=knife["id"])["data"]["weapon"]["damage"] == damage


def test_a_companion_that_is_out_or_unknown_hurts_nobody(party):
    _npc, path = party.npc()
    moth = party.anna.post(party.hero + "companions/", name="Moth")["id"]
    party.gm.post(f"companions/{moth}/damage/", amount=3)
    party.gm.refused(409, path + "damage/", amount=1, companion=moth)
    assert "companion" in party.gm.refused(400, path + "damage/", amount=1, companion=moth + 1)


def test_a_gang_is_revealed_as_one_entry_without_those_put_away(party):
    (_guard, path), _spy = party.npc(hidden=True), party.npc("Guard dog", hidden=True)
    *_others, last = party.gm.post(path + "copies/", copies=3)["ids"]
    party.gm.post(f"npcs/{last}/place/", place="away")
    revealed = party.gm.post(path + "place/", place="scene", gang=True)
    seen = party.anna.list(party.campaign + "npcs/")
    assert [npc["name"] for npc in seen] == ["Guard", "Guard 2", "Guard 3"]
    party.undo(revealed)
    assert party.anna.list(party.campaign + "npcs/") == []


def test_a_gang_is_revealed_without_namesakes_that_are_not_on_the_dashboard(party):
    page = party.gm.post(party.campaign + "pages/", title="Guard", kind="person")["id"]
    path = f"npcs/{party.gm.post(f'pages/{page}/npc/', toughness=3)['id']}/"
    second, *_others = party.gm.post(path + "copies/", copies=3, hidden=True)["ids"]
    for each in (path, f"npcs/{second}/"):
        party.gm.post(each + "place/", place="hidden")
    assert "Guard × 2" in party.gm.browser().get(f"/{party.campaign}", follow=True).text
    party.gm.post(path + "place/", place="scene", gang=True)
    assert names(party, party.anna) == ["Guard", "Guard 2"]


def test_a_gang_leaves_the_scene_together_however_each_entered_it(party):
    path = party.npc(ready=True)[1]
    party.npc("Guard 2")
    party.gm.post(path + "place/", place="away", gang=True)
    assert names(party, party.anna) == []


def test_the_gm_says_whether_a_gang_is_seen(party):
    path = party.npc()[1]
    party.gm.post(path + "copies/", hidden=True)
    assert names(party, party.anna) == ["Guard"]
    party.gm.post(path + "copies/", hidden=False)
    assert names(party, party.anna) == ["Guard", "Guard 3"]


def test_a_new_scene_clears_the_armour_of_the_absent_and_the_put_away_too(party):
    path = party.npc(armour=2)[1]
    party.gm.patch(party.hero, armour=2, absent=True)
    party.gm.post(party.hero + "stress/", track="blood", amount=2)
    party.gm.post(path + "damage/", amount=2)
    party.gm.post(path + "place/", place="away")
    party.gm.post(party.campaign + "new-scene/")
    assert (party.sheet("armour_marked"), party.gm.get(path)["armour_marked"]) == (0, 0)


@pytest.mark.parametrize("gang", [False, True])
def test_an_npc_that_two_gms_reveal_enters_once(party, gang):
    other_gm = Person(MemberFactory(campaign=party.row, gm=True))
    path = party.npc(hidden=True)[1]
    party.gm.post(path + "copies/")
    first = party.gm.post(path + "place/", place="scene", gang=gang)
    assert other_gm.post(path + "place/", place="scene", gang=gang) == first
    assert party.log(party.gm)[-1]["seq"] == first["seq"]
    party.undo(first)
    assert other_gm.post(path + "place/", place="scene")["seq"] > first["seq"]


def test_a_regeneration_offers_no_dead_npc_and_says_who_else_is_out(party):
    for name, fate in (("Corpse", "dead"), ("Sleeper", "unconscious")):
        party.gm.post(party.npc(name)[1] + "damage/", amount=9)
        party.gm.post(party.prompt("fate") + "fate/", fate=fate)
    dialog = party.gm.browser().get(f"/{party.campaign}dialogs/regenerate/").text
    assert [word in dialog for word in ("Corpse", "Sleeper", "nconscious")] == [False, True, True]


def test_a_wound_is_offered_no_causer_who_is_out_unless_they_hit_last(party):
    path = party.npc(relevant=True)[1]

    def offered():
        dialog = party.gm.browser().get(f"/{path}dialogs/wound/").text
        return [int(pk) for pk in re.findall(r'name="causer" value="(\d+)"', dialog)]

    party.gm.post(path + "damage/", amount=1, attacker=party.friend_id)
    for character in (party.hero, party.friend):
        for _wound in range(5):
            party.gm.post(character + "damage/", amount=99)
    assert offered() == [party.friend_id]
