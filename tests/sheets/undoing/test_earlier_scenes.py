"""An undo or a correction carries nothing of a scene that is over into the present one."""

import pytest

from campaigns.live.delivery import Order, prepare
from sheets.web.updates import UpdateRenderer
from tests.pushes import subscription_of
from tests.sheets.resolution.examples import new_item


def new_scene(party):
    return party.gm.post(party.campaign + "new-scene/")


def start_session(party):
    return party.gm.post(party.campaign + "sessions/")["id"]


def end_session(party, session_id):
    party.gm.post(f"sessions/{session_id}/end/")


def use_a_trick(party, **rules):
    party.anna.post(new_item(party, "class_ability", "Trick", uses=1, **rules)[1] + "use/")


def suffer_for_a_scene(party):
    party.gm.post(party.hero + "fallout/", track="mind", severity="minor", lasts="scene")


def act_for_a_bond(party):
    party.check(9, 9, bond=new_item(party, "bond", "Mother")[0])


def pushed_to_sheet(party, person, event):
    subscription = subscription_of(person, f"sheet:{party.hero_id}")
    order = Order(subscription, event["seq"] - 1, is_first=False)
    return "".join(prepare(party.row.pk, [order], UpdateRenderer)[0].messages)


def thing(party):
    return party.sheet("items")[0]


@pytest.mark.parametrize("play", [use_a_trick, suffer_for_a_scene, act_for_a_bond])
def test_a_newer_scene_blocks_the_undo_of_an_older_one(party, play):
    play(party)
    older, newer = new_scene(party), new_scene(party)
    assert party.gm.refused(409, party.event(older) + "undo/")["blocked_by"] == newer["seq"]


def test_undoing_a_scene_carries_nothing_into_the_next_session(party):
    first = start_session(party)
    use_a_trick(party), suffer_for_a_scene(party)
    scene = new_scene(party)
    end_session(party, first), start_session(party)
    party.undo(scene)
    assert (thing(party)["uses_left"], party.sheet("fallout")) == (1, [])


@pytest.mark.parametrize("corrected", [False, True])
def test_undoing_a_check_carries_no_help_or_effect_into_the_next_session(party, corrected):
    first = start_session(party)
    use_a_trick(party, effects=[{"kind": "mastery"}])
    party.ben.post(party.friend + "help/", character=party.hero_id)
    roll = party.check(9, 9, 9, helpers=[party.friend_id])
    end_session(party, first)
    if corrected:
        roll = party.gm.post(party.event(roll) + "correct-check/")
        assert roll["pool"] == 3
    party.undo(roll)
    assert (party.anna.list(party.campaign + "offers/"), thing(party)["active"]) == ([], False)


@pytest.mark.parametrize("move_on", [new_scene, start_session])
def test_correcting_an_earlier_scene_spends_nothing_in_this_one(party, move_on):
    new_item(party, "weapon", "Pistol", tags=["Unreliable"])
    bond_id = new_item(party, "bond", "Mother")[0]
    roll = party.check(6, npc=party.npc()[0], weapon="Pistol")
    move_on(party)
    changes = {"effects": ["harder", "harder"], "bond": bond_id}
    assert party.gm.post(party.event(roll) + "correct-check/", **changes)["outcome"] == "failure"
    assert not thing(party)["spent"]
    assert party.check(9, 9, bond=bond_id)["pool"] == 2


@pytest.mark.parametrize("kind", ["refilled", "scene_closed"])
def test_undoing_a_step_of_a_session_redraws_the_sheet_for_its_player_alone(party, kind):
    use_a_trick(party, effects=[{"kind": "mastery"}])
    session_id = start_session(party)
    if kind == "scene_closed":
        end_session(party, session_id)
    undone = party.undo(next(e for e in party.log(party.gm) if e["kind"] == kind))
    assert thing(party)["active"]
    assert "Trick" in pushed_to_sheet(party, party.anna, undone)
    assert "Trick" not in pushed_to_sheet(party, party.ben, undone)
