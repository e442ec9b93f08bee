"""Effects, abilities, weapons, and the settings that came with them."""

import pytest

from tests.party import state_of_play, upload
from tests.pushes import pushed
from tests.sheets.resolution.examples import new_item, strained_bond
from tests.sheets.sessions.test_lines import page

HARDER_FIGHT = {"kind": "harder", "skill": "fight"}


def afflict(party, *effects, severity="minor", **values):
    body = {"track": "blood", "description": "Broken arm", "effects": effects, **values}
    return party.gm.post(party.hero + "fallout/", severity=severity, **body)["data"]["target"]["id"]


def pool(party, query="", person=None):
    return (person or party.anna).get(f"{party.hero}odds/?{query}")["pool"]


def line(party, item_id, person=None):
    return next(i for i in (person or party.anna).get(party.hero)["items"] if i["id"] == item_id)


def test_the_odds_say_when_an_easier_check_cannot_get_easier(party):
    afflict(party, {"kind": "easier", "skill": "Fight"})
    odds = f"{party.hero}odds/?skill=Fight&difficulty="
    assert "no help here" in page(party.anna, odds + "0")
    assert "no help" not in page(party.anna, odds + "1")


def test_a_shifted_check_shows_its_shift_beside_the_die(party):
    party.check(10, difficulty=2)
    assert page(party.anna, party.hero).count(">↓2</span>") == 2


def test_a_named_effect_counts_by_itself_and_once_and_follows_a_renamed_skill(party):
    key = f"fallout:{afflict(party, HARDER_FIGHT)}:0"
    queries = ("", "skill=Fight", f"skill=Fight&effects={key}", f"effects={key}")
    assert [pool(party, query) for query in queries] == [1, 1, 1, 0]
    party.gm.patch(f"traits/{party.row.traits.get(name='Fight').pk}/", name="Brawl")
    assert [e["name"] for e in party.check(8, skill="Brawl")["data"]["effects"]] == ["Broken arm"]


def test_a_request_uses_its_skill_owned_or_not_and_adds_the_gms_effects(party):
    afflict(party, {"kind": "harder", "skill": "Sneak"}, {"kind": "blocks", "domain": "Crime"})
    terms = {"skill": "Sneak", "domain": "Crime", "difficulty": 2, "effects": ["harder"]}
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], **terms)
    party.anna.refused(400, party.prompt("roll_request") + "roll/", effects=["easier"])
    roll = party.anna.post(party.prompt("roll_request") + "roll/")
    assert roll["pool"] == -3 == party.gm.post(party.event(roll) + "correct-check/")["pool"]


def test_a_correction_keeps_the_effects_as_they_stood(party):
    fallout_id = afflict(party, HARDER_FIGHT)
    roll = party.check(8, skill="Fight")
    party.gm.post(f"fallout/{fallout_id}/resolve/")
    afflict(party, {"kind": "blocks", "skill": "Fight"})
    same = party.gm.post(party.event(roll) + "correct-check/")
    eased = party.gm.post(party.event(same) + "correct-check/", effects=["easier"])
    assert (same["pool"], eased["pool"]) == (1, 2)


def test_fallout_runs_out_with_its_scene_or_session_and_undo_brings_it_back(party):
    session = party.gm.post(party.campaign + "sessions/")["id"]
    for lasts in ("scene", "session", "resolved"):
        afflict(party, lasts=lasts)
    scene = party.gm.post(party.campaign + "new-scene/")
    assert [f["lasts"] for f in party.sheet("fallout")] == ["session", "resolved"]
    party.undo(scene), party.gm.post(f"sessions/{session}/end/")
    assert [f["lasts"] for f in party.sheet("fallout")] == ["resolved"]


def test_new_fallout_is_traded_for_a_worse_one_or_two_lesser_ones(party):
    older = afflict(party)
    stress = party.gm.post(party.hero + "stress/", track="mind", amount=6, faces=[1])
    instead = f"fallout/{stress['data']['fallout']['id']}/instead/"
    for choice, severities in (({"worsen": older}, ["moderate"]), ({"split": True}, ["minor"] * 3)):
        traded = party.gm.post(instead, **choice)
        assert [f["severity"] for f in party.sheet("fallout")] == severities
        assert party.marks() == {"mind": 1}
        party.undo(traded)


def test_an_ability_costs_a_use_and_its_price_and_counts_for_the_next_check(party):
    party.anna.patch(party.hero, armour=3)
    rules = {
        "uses": 1,
        "price": {"track": "blood", "amount": "d3"},
        "effects": [{"kind": "mastery"}],
    }
    item_id, item = new_item(party, "class_ability", "Rage", per="session", **rules)
    before = state_of_play()
    assert pool(party) == 1
    used = party.anna.post(item + "use/", faces=[2, 10])
    assert (party.marks(), line(party, item_id)["uses_left"]) == ({"blood": 2}, 0)
    assert (pool(party), pool(party, person=party.ben)) == (2, 1)
    assert line(party, item_id, party.ben).keys().isdisjoint({"uses_left", "active", "spent"})
    party.anna.refused(409, item + "use/")
    roll = party.check(8, 8)
    corrected = party.gm.post(party.event(roll) + "correct-check/")
    assert (corrected["pool"], pool(party)) == (2, 1)
    party.undo(corrected), party.undo(used)
    assert state_of_play() == before


def test_a_scene_refills_its_own_uses_and_a_session_all(party):
    made = [new_item(party, "equipment", per, uses=2, per=per) for per in ("scene", "session")]
    for route, left in (("new-scene/", [2, 1]), ("sessions/", [2, 2])):
        for _id, item in made:
            party.anna.post(item + "use/")
        party.gm.post(party.campaign + route)
        assert [line(party, item_id)["uses_left"] for item_id, _path in made] == left


def test_a_deleted_item_breaks_no_undo(party):
    item = new_item(party, "equipment", "Flask", uses=1)[1]
    used = party.anna.post(item + "use/")
    party.anna.delete(item), party.undo(used)
    assert party.sheet("items") == []


def test_a_typed_weapon_is_brutal_piercing_surprising_and_then_spent(party):
    typed = "Säbel (W6, Brutal, durchschlagend, Überraschend, Unreliable)"
    item_id = new_item(party, "weapon", typed, read_name=True)[0]
    assert line(party, new_item(party, "weapon", typed)[0])["name"] == typed
    npc_id, npc = party.npc(armour=3)
    attack = {"npc": npc_id, "weapon": "Säbel"}
    party.check(9, 2, **attack)
    party.anna.post(party.prompt("attack") + "attack/", faces=[2, 5])
    assert party.gm.get(npc)["toughness"] == 1
    party.check(2, secret=True, **attack)
    party.anna.refused(409, party.hero + "checks/", **attack)
    assert pool(party, f"npc={npc_id}&weapon={item_id}", party.ben) == 2
    party.gm.post(party.campaign + "new-scene/")
    assert pool(party, f"npc={npc_id}&weapon={item_id}") == 2


def test_a_cost_is_settled_with_the_opponents_weapon_also_after_a_correction(party):
    party.anna.patch(party.hero, armour=2)
    roll = party.check(1, npc=party.npc(weapon="Pike (D3, Brutal, Piercing)")[0])
    risks = party.gm.get(party.prompt("cost") + "risks/?track=blood")["fallout"]
    assert (risks["d3"], risks["weapon"]) == ("1/5", "22/45")
    party.gm.post(party.prompt("cost") + "settle/", weapon=True, faces=[1, 3, 10])
    party.gm.post(party.event(roll) + "correct-check/")
    assert party.marks() == {"blood": 6}


@pytest.mark.parametrize(
    "values",
    [
        {"effects": [{"kind": "blocks"}]},
        {"effects": [{"kind": "harder", "skill": "Flying"}]},
        {"effects": [{"kind": "harder"}] * 11},
        {"tags": ["Loud"] * 11},
        {"uses": 0},
        {"price": {"amount": 2}},
        {"level": "world"},
    ],
)
def test_bad_rules_are_refused_by_name(party, values):
    refusal = party.anna.refused(400, party.hero + "items/", kind="equipment", name="X", **values)
    assert refusal.keys() == values.keys()


def test_players_harm_their_own_character_only_where_the_table_allows_it(party):
    stress = {"track": "mind", "amount": 1, "faces": [10]}
    party.anna.refused(403, party.hero + "stress/", **stress)
    party.configure(own_harm=True)
    party.ben.refused(403, party.hero + "stress/", **stress)
    party.anna.refused(403, party.hero + "stress/", waive_fallout=True, **stress)
    party.anna.post(party.hero + "stress/", **stress)
    assert party.marks() == {"mind": 1}


def test_the_tables_own_track_names_replace_the_usual_ones_on_every_page(party):
    party.configure(track_names={"silver": "Purse", "mind": "Nerves"})
    party.configure(track_names={"mind": ""})
    new_item(party, "equipment", "Bribe", price={"track": "silver", "amount": 1})
    assert party.anna.get(party.campaign)["settings"]["track_names"] == {"silver": "Purse"}
    party.gm.post(party.hero + "stress/", track="silver", amount=4, faces=[1])
    party.gm.post(party.hero + "by-hand/", stress={"silver": 3}), party.check(3)
    for path in (party.campaign, party.hero, party.hero + "print/", party.campaign + "rules/"):
        text = party.gm.browser().get(f"/{path}").text
        assert "Purse" in text and "Silver" not in text, path


def test_a_characters_file_carries_all_of_it(party):
    def without_ids(value):
        if isinstance(value, dict):
            return {key: without_ids(each) for key, each in value.items() if key != "id"}
        return list(map(without_ids, value)) if isinstance(value, list) else value

    session = party.gm.post(party.campaign + "sessions/")["id"]
    strained_bond(party, amount=4), party.gm.post(f"sessions/{session}/end/", faces=[1])
    afflict(party, HARDER_FIGHT, lasts="scene")
    price = {"track": "mind", "amount": 1}
    item = new_item(party, "equipment", "Flask", uses=2, price=price, effects=[HARDER_FIGHT])[1]
    party.anna.post(item + "use/", faces=[10])
    file = upload(party.anna.send("GET", party.hero + "export/").content)
    copy_id = party.anna.post(party.campaign + "characters/import/", file=file)["characters"][0][
        "id"
    ]
    copy = party.anna.get(f"characters/{copy_id}/")
    assert without_ids([copy["items"], copy["fallout"]]) == without_ids(
        [*party.sheet("items", "fallout")]
    )


def test_armour_does_not_catch_a_price_that_is_corrected_to_blood(party):
    party.gm.patch(party.hero, armour=2)
    price = {"track": "mind", "amount": 2}
    rage = party.anna.post(party.hero + "items/", kind="class_ability", name="Rage", price=price)
    party.anna.post(f"items/{rage['id']}/use/", faces=[10])
    paid = party.log(party.gm)[-1]
    party.gm.post(party.event(paid) + "correct-harm/", track="blood")
    assert (party.marks(), party.sheet("armour_marked")) == ({"blood": 2}, 0)


def test_a_thing_whose_effect_still_waits_is_not_used_again(party):
    rules = {"uses": 2, "effects": [{"kind": "mastery"}], "price": {"track": "mind", "amount": 1}}
    item_id, item = new_item(party, "class_ability", "Trick", **rules)
    party.anna.post(item + "use/", faces=[10])
    assert "used already" in party.gm.refused(409, item + "use/", faces=[10])["detail"]
    party.check(9, 9), party.anna.post(item + "use/", faces=[10])
    assert (line(party, item_id)["uses_left"], party.marks()) == (0, {"mind": 2})


def used_charm(party, *effects):
    item_id, item = new_item(party, "equipment", "Charm", uses=1, effects=effects)
    party.anna.post(item + "use/")
    return item_id


def test_a_used_thing_waits_for_a_check_that_it_fits(party):
    charm = used_charm(party, {"kind": "mastery", "skill": "Fight"})
    assert (party.check(9, 9, domain="Crime")["pool"], line(party, charm)["active"]) == (2, True)
    assert (party.check(9, 9, 9, skill="Fight")["pool"], line(party, charm)["active"]) == (3, False)


def test_ticking_a_used_thing_uses_it_up(party):
    charm = used_charm(party, {"kind": "mastery", "skill": "Fight"})
    assert party.check(9, 9, effects=[f"item:{charm}:0"])["pool"] == 2
    assert not line(party, charm)["active"]


def test_a_correction_uses_a_waiting_thing_up_just_if_it_now_fits(party):
    charm = used_charm(party, {"kind": "mastery", "skill": "Fight"})
    roll = party.check(9)
    for skill, dice, waits in (("Fight", 3, False), ("", 1, True)):
        roll = party.gm.post(party.event(roll) + "correct-check/", skill=skill)
        assert (roll["pool"], line(party, charm)["active"]) == (dice, waits)


def test_a_thing_that_was_used_after_a_check_is_no_part_of_its_correction(party):
    roll = party.check(9)
    charm = used_charm(party, {"kind": "mastery", "skill": "Fight"})
    assert party.gm.post(party.event(roll) + "correct-check/", skill="Fight")["pool"] == 2
    assert line(party, charm)["active"]


@pytest.mark.parametrize("hides", ["the roll", "the opponent"])
def test_a_check_that_its_player_does_not_see_spends_nothing(party, hides):
    used_charm(party, {"kind": "mastery"})
    new_item(party, "weapon", "Bomb", tags=["One-shot", "Surprising"])
    bond = new_item(party, "bond", "The baker")[0]
    party.ben.post(party.friend + "help/", character=party.hero_id)
    attack = {"npc": party.npc(hidden=hides == "the opponent")[0], "weapon": "Bomb", "bond": bond}

    def seen():
        return party.anna.get(party.hero), party.anna.list(party.campaign + "offers/")

    before = seen()
    roll = party.gm.post(party.hero + "checks/", secret=hides == "the roll", **attack)
    assert (roll["pool"], seen(), pushed(party, party.anna, roll)) == (2, before, "")
    party.gm.post(party.event(roll) + "correct-check/", skill="Fight")
    assert seen() == before


def test_a_secret_check_that_its_player_sees_spends_as_any_other(party):
    charm = used_charm(party, {"kind": "mastery"})
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], secret=True)
    party.gm.post(party.prompt("roll_request") + "roll/")
    assert not line(party, charm)["active"]


@pytest.mark.parametrize("choice", [{}, {"skill": "Fight"}, {"skill": "Duel"}])
@pytest.mark.parametrize("is_asked", [False, True])
def test_a_correction_counts_the_effects_of_a_skill_that_was_renamed(party, choice, is_asked):
    afflict(party, HARDER_FIGHT)
    if is_asked:
        party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], skill="Fight")
        roll = party.anna.post(party.prompt("roll_request") + "roll/", faces=[9])
    else:
        roll = party.check(9, skill="Fight")
    fight = f"traits/{party.row.traits.get(name='Fight').pk}/"
    party.gm.patch(fight, name="Brawl"), party.gm.patch(fight, name="Duel")
    party.gm.post(party.campaign + "traits/", kind="skill", name="Fight")
    corrected = party.gm.post(party.event(roll) + "correct-check/", **choice)["data"]
    assert (corrected["skill"], corrected["pool"], len(corrected["effects"])) == ("Duel", 1, 1)


def test_a_fourth_helper_is_refused_in_the_words_of_the_game(party):
    for field, four in (("helpers", [1, 2, 3, 4]), ("extra_dice", list("abcd"))):
        refusal = party.anna.refused(400, party.hero + "checks/", **{field: four})
        assert refusal == {field: ["Helpers and extra dice add at most three dice together."]}
    refusal = party.anna.refused(400, party.hero + "checks/", wounds=[1, 2, 3, 4, 5])
    assert refusal == {"wounds": ["That is too many: at most 4 fit."]}
