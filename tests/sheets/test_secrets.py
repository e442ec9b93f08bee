"""What the API keeps from whom, event by event. tests/routes/test_markers.py walks every route."""

from campaigns.actions.editing import version_of
from campaigns.stored import stored_as
from tests.factories import MemberFactory
from tests.party import Person
from tests.sheets.transfer.calls import assert_round_trip


def after(party, person, event):
    return [seen for seen in party.log(person) if seen["seq"] >= event["seq"]]


def test_others_see_a_secret_rolls_stress_but_no_dice_outcome_or_doubling(party):
    roll, cost = party.check(1, secret=True), party.prompt("cost")
    party.ben.refused(404, party.event(roll), "GET")
    party.ben.refused(404, cost + "dismiss/")
    party.gm.post(cost + "settle/", track="mind", amount="d3", faces=[2, 1])
    (stress,) = after(party, party.ben, roll)
    assert (stress["data"]["amount"], stress["data"]["severity"]) == (4, "minor")
    assert (stress["rolled"], stress["follows"]) == ([], None)
    assert not stress["data"].keys() & {"hit", "test_roll", "cost"} and "changes" not in stress
    assert after(party, party.anna, roll)[1]["data"]["hit"]["doubled"]


def test_waiving_or_undoing_a_secret_roll_shows_others_nothing(party):
    roll = party.check(3, secret=True)
    party.gm.post(party.prompt("cost") + "dismiss/")
    party.undo(roll)
    assert after(party, party.ben, roll) == []
    assert len(after(party, party.anna, roll)) == 3


def test_a_revealed_roll_shows_everything_and_for_good(party):
    roll = party.check(1, secret=True)
    party.gm.post(party.prompt("cost") + "settle/", track="mind", amount=1)
    revealed = party.gm.post(party.event(roll) + "reveal/")
    assert after(party, party.ben, roll) == after(party, party.anna, roll)
    party.gm.refused(409, party.event(revealed) + "undo/")
    party.gm.refused(409, party.event(roll) + "reveal/")


def test_the_gms_secret_roll_for_a_character_is_hidden_from_its_player(party):
    roll = party.gm.post(party.hero + "checks/", secret=True, faces=[3])
    assert (after(party, party.anna, roll), party.waiting(party.anna)) == ([], [])


def test_nothing_about_a_hidden_npc_reaches_a_player(party):
    start = party.log(party.gm)[-1]["seq"]
    npc, path = party.npc(hidden=True, relevant=True)
    party.anna.refused(404, party.hero + "checks/", npc=npc)
    roll = party.gm.post(party.hero + "checks/", npc=npc, weapon="unarmed", faces=[9])
    party.gm.refused(409, party.event(roll) + "reveal/")
    party.gm.post(party.prompt("attack") + "attack/")
    party.gm.post(path + "wound/")
    party.gm.post(path + "copies/")
    party.gm.patch(path, name="Renamed")
    party.gm.post(path + "damage/", amount=9, attacker=party.hero_id)
    assert party.waiting(party.anna) == []
    party.undo(party.gm.post(party.prompt("fate") + "fate/", fate="dead"))
    party.gm.delete(path)
    assert party.log(party.anna)[-1]["seq"] == start


def test_players_see_the_same_whatever_an_npcs_toughness_and_armour(party):
    seen = []
    for values in ({"toughness": 3}, {"toughness": 4, "armour": 3, "relevant": True}):
        _id, path = party.npc(**values)
        hit = party.gm.post(path + "damage/", amount=2)
        party.gm.patch(path, max_toughness=values["toughness"] + 1, skill=1)
        party.gm.post(path + "by-hand/", toughness=1)
        party.gm.post(path + "damage/", amount=50)
        events = [
            event["data"] | {"npc": 0, "target": 0} for event in after(party, party.anna, hit)
        ]
        seen.append((events, party.anna.get(path) | {"id": 0}))
    assert seen[0] == seen[1]
    assert [data.get("amount") for data in seen[0][0]] == [2, None, 50]


def test_the_version_of_a_secret_text_is_as_secret_as_the_text(party):
    party.gm.patch(party.hero, notes="open", private_notes="private", gm_notes="gm")
    party.gm.patch(party.hero, private_notes="private", gm_notes="gm")
    edit = party.anna.patch(party.hero, private_notes="private")
    party.gm.refused(409, party.event(edit) + "reveal/")
    for person, known in ((party.anna, [True, True, False]), (party.ben, [True, False, False])):
        log = str(party.log(person))
        assert [version_of(text) in log for text in ("open", "private", "gm")] == known


def test_a_secret_request_is_known_only_to_those_who_are_asked(party):
    cleo = Person(MemberFactory(campaign=party.row, name="Cleo"))
    cleo.post(party.campaign + "characters/", name="Victim")
    body = {"secret": True, "characters": [party.hero_id, party.friend_id], "note": "Poison"}
    request = party.gm.post(party.campaign + "roll-requests/", **body)
    for person, knows in ((party.anna, True), (party.ben, True), (cleo, False)):
        assert ("Poison" in str(party.log(person))) == knows
        assert ("Poison" in person.browser().get(f"/{party.campaign}log/").text) == knows
    assert party.ben.post(party.prompt("roll_request") + "roll/")["secret"]
    assert "check" not in {event["kind"] for event in party.log(party.anna)}
    party.gm.post(party.event(request) + "reveal/")
    assert "Poison" in str(party.log(cleo))
    assert_round_trip(party.row)


def test_declaring_a_field_for_gms_is_all_that_it_takes(party, monkeypatch):
    party.gm.patch(party.hero, refresh_action="Singing")
    assert party.anna.get(party.hero)["refresh_action"] == "Singing"
    monkeypatch.setitem(vars(stored_as("character")), "for_gms", ("refresh_action",))
    assert party.anna.get(party.hero)["refresh_action"] is None
    assert party.gm.get(party.hero)["refresh_action"] == "Singing"
    party.anna.refused(403, party.hero, "PATCH", refresh_action="Dancing")
    assert party.gm.patch(party.hero, refresh_action="Dancing")["gm_only"]
    mixed = party.gm.patch(party.hero, refresh_action="Brawling", notes="Tall")
    assert list(mixed["data"]["versions"]) == ["notes"]
