import pytest


def correct(party, event, **body):
    kind = "check" if event["kind"] == "check" else "harm"
    return party.gm.post(f"{party.event(event)}correct-{kind}/", **body)


def test_a_corrected_check_keeps_its_dice_and_rolls_only_new_ones(party):
    roll = party.check(3, skill="Fight", difficulty=1)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=2, faces=[10])
    fixed = correct(party, roll, difficulty=0, faces=[9])
    assert (fixed["dice"], fixed["outcome"]) == ([3, 9], "success")
    assert (fixed["data"]["corrects"], party.marks(), party.waiting()) == (roll["seq"], {}, [])
    party.gm.refused(409, party.event(roll) + "correct-check/")


def test_correcting_there_and_back_rolls_nothing_again(party):
    harder = correct(party, party.check(3, 9, skill="Fight"), difficulty=1)
    assert harder["dice"] == [3]
    assert correct(party, harder, difficulty=0, faces=[])["dice"] == [3, 9]


def test_each_wound_keeps_its_own_die(party):
    first, second, third = (party.wound()[0] for _ in range(3))
    roll = party.check(10, 1, 7, wounds=[first, second])
    fixed = correct(party, roll, wounds=[third, second], faces=[])
    assert {m["wound"]["id"]: m["face"] for m in fixed["data"]["maluses"]} == {second: 7, third: 1}


def test_a_refused_correction_undoes_nothing(party):
    roll = party.check(3)
    party.gm.refused(400, party.event(roll) + "correct-check/", skill="Fight", faces=[11])
    party.gm.refused(409, party.event(roll) + "correct-harm/")


def test_a_corrected_check_stays_as_secret_or_public_as_it_was(party):
    npc, path = party.npc()
    public, secret = party.check(9, npc=npc), party.check(9, npc=npc, secret=True)
    party.gm.post(path + "place/", place="away")
    party.gm.patch(path, name="The duke")
    fixed = [correct(party, roll, mastery="Luck")["seq"] for roll in (public, secret)]
    for person, sees in ((party.anna, [True, True]), (party.ben, [True, False])):
        log = party.log(person)
        assert [seq in [event["seq"] for event in log] for seq in fixed] == sees
        assert "duke" not in str(log)


def test_a_settlement_moves_to_another_track_with_its_dice_and_doubling(party):
    party.check(1)
    settled = party.gm.post(
        party.prompt("cost") + "settle/", track="mind", amount="d6", faces=[2, 9]
    )
    fixed = correct(party, settled, track="silver", faces=[])
    assert (fixed["rolled"], fixed["entry"]) == (settled["rolled"], settled["entry"])
    assert (party.marks(), party.waiting()) == ({"silver": 4}, [])
    correct(party, fixed, track="toughness", faces=[])
    assert (party.marks(), party.sheet("toughness")) == ({}, 1)


def test_forgotten_armour_is_counted_and_the_fallout_keeps_its_name(party):
    hit = party.gm.post(party.hero + "stress/", track="blood", amount=5, faces=[2])
    party.gm.patch(f"fallout/{hit['data']['fallout']['id']}/", description="Bleeding")
    party.anna.patch(party.hero, armour=2)
    correct(party, hit)
    (fallout,) = party.sheet("fallout")
    assert (fallout["severity"], fallout["description"]) == ("minor", "Bleeding")


def test_waived_fallout_stays_waived(party):
    hit = party.gm.post(party.hero + "stress/", track="mind", amount=1, faces=[1])
    correct(party, correct(party, hit, waive_fallout=True), track="silver")
    assert (party.marks(), party.sheet("fallout")) == ({"silver": 1}, [])


def test_a_fallouts_name_moves_with_it_to_another_track(party):
    hit = party.gm.post(
        party.hero + "stress/", track="mind", amount=3, faces=[1], description="Ill"
    )
    correct(party, hit, track="blood")
    assert [(f["track"], f["description"]) for f in party.sheet("fallout")] == [("blood", "Ill")]


def test_a_wound_that_the_opponent_took_later_does_not_help_an_earlier_check(party):
    npc, path = party.npc(relevant=True)
    roll = party.check(5, npc=npc)
    party.gm.post(path + "wound/", die=4, faces=[4])
    assert correct(party, roll, faces=[])["outcome"] == "failure"


def test_a_wound_that_was_treated_later_keeps_its_die_in_an_earlier_check(party):
    wound, path = party.wound()
    roll = party.check(9, 8, wounds=[wound])
    party.gm.post(path + "treatment/")
    assert correct(party, roll, faces=[])["rolled"] == roll["rolled"]


def test_a_cost_that_remains_is_settled_again_with_its_dice(party):
    roll = party.check(3, 4, skill="Fight")
    body = {"track": "mind", "amount": "d6", "faces": [4, 2], "description": "Shaken"}
    party.gm.post(party.prompt("cost") + "settle/", **body)
    harder = correct(party, roll, difficulty=1, faces=[])
    assert (party.marks(), party.waiting()) == ({"mind": 1}, [])
    assert [(f["severity"], f["description"]) for f in party.sheet("fallout")] == [
        ("minor", "Shaken")
    ]
    doubled = correct(party, harder, difficulty=2, faces=[])
    assert (party.marks(), party.sheet("fallout")[0]["severity"]) == ({"mind": 3}, "moderate")
    party.undo(doubled)
    assert (party.marks(), party.sheet("fallout")) == ({}, [])


@pytest.mark.parametrize(("physical", "left"), [(True, 4), (False, 2)])
def test_an_attacks_damage_moves_to_the_corrected_opponent_with_its_die(party, physical, left):
    (wrong, wrong_path), (right, right_path) = party.npc(), party.npc(armour=2)
    party.anna.post(party.hero + "items/", kind="weapon", name="Sabre", damage="d6")
    roll = party.check(9, npc=wrong, weapon="Sabre")
    party.anna.post(party.prompt("attack") + "attack/", physical=physical, faces=[4])
    correct(party, roll, npc=right)
    assert [party.gm.get(path)["toughness"] for path in (wrong_path, right_path)] == [6, left]
    assert party.waiting() == []


def test_a_spread_a_fate_and_a_waiver_outlast_a_correction(party):
    party.gm.post(party.hero + "stress/", track="silver", amount=3, faces=[10])
    npc, path = party.npc(toughness=1)
    roll = party.check(6, npc=npc, weapon="unarmed")
    body = {"track": "mind", "amount": 3, "faces": [1], "spread": {"silver": 3}}
    party.gm.post(party.prompt("cost") + "settle/", **body)
    party.anna.post(party.prompt("attack") + "attack/")
    party.anna.post(party.prompt("fate") + "fate/", words="Falls in the canal")
    correct(party, roll, npc=npc, faces=[])
    assert (party.marks(), party.gm.get(path)["fate_words"]) == ({"mind": 1}, "Falls in the canal")

    roll = party.check(3)
    party.gm.post(party.prompt("cost") + "dismiss/")
    correct(party, roll, faces=[])
    assert party.waiting() == []


def test_real_dice_reach_a_fallout_test_that_a_correction_brings(party):
    party.anna.patch(party.hero, armour=2)
    roll = party.check(3)
    party.gm.post(party.prompt("cost") + "settle/", track="blood", amount=2, faces=[])
    party.gm.refused(400, party.event(roll) + "correct-check/", difficulty=1, faces=[2, 2])
    correct(party, roll, difficulty=1, faces=[2])
    assert [fallout["severity"] for fallout in party.sheet("fallout")] == ["minor"]


def test_a_fallouts_name_does_not_become_a_wounds(party):
    body = {"track": "silver", "amount": 9, "faces": [1], "description": "Bankrupt"}
    correct(party, party.gm.post(party.hero + "stress/", **body), track="toughness")
    assert [wound["description"] for wound in party.sheet("wounds")] == [""]


def test_a_correction_keeps_an_effect_on_a_skill_renamed_between_request_and_roll(party):
    effects = [{"kind": "mastery", "skill": "Sneak"}]
    party.anna.post(party.hero + "items/", kind="equipment", name="Boots", effects=effects)
    party.gm.post(party.campaign + "roll-requests/", characters=[party.hero_id], skill="Sneak")
    skill = f"traits/{party.row.traits.get(name='Sneak').pk}/"
    party.gm.patch(skill, name="Creep")
    roll = party.anna.post(party.prompt("roll_request") + "roll/", faces=[3, 9])
    assert party.gm.post(party.event(roll) + "correct-check/")["data"]["pool"] == 2
