import pytest

from tests.party import state_of_play
from tests.sheets.resolution.examples import strained_bond


@pytest.fixture
def evening(party):
    """A running session with a clock, an opponent and a person."""
    gm, campaign = party.gm, party.campaign
    party.session = f"sessions/{gm.post(campaign + 'sessions/')['id']}/"
    party.clock = gm.post(campaign + "clocks/", name="Alarm", segments=6, hidden=False)["id"]
    party.foe = party.npc("Captain Voss")[0]
    party.person = person(party, "Piet")
    party.all = {
        "advance": "low",
        "reason": "The vault",
        "clocks": {party.clock: 2},
        "npcs": [party.foe],
        "people": [party.person],
    }
    return party


def person(party, title):
    page = party.gm.post(party.campaign + "pages/", title=title, kind="person")["id"]
    party.gm.post(f"pages/{page}/share/", everybody=True)
    party.gm.patch(party.campaign + "scene/", enter=[page])
    return page


def standing(party):
    scene = party.gm.get(party.campaign + "scene/")
    advances = party.gm.list(party.campaign + "advances/")
    filled = party.gm.get(f"clocks/{party.clock}/")["filled"]
    return len(advances), filled, len(scene["npcs"]), len(scene["people"])


def dialog(party):
    return party.gm.browser().get(f"/{party.campaign}dialogs/end-session/").content.decode()


def test_all_of_it_can_be_skipped(evening):
    evening.gm.post(evening.session + "end/")
    assert standing(evening) == (0, 0, 1, 1)


def test_the_last_steps_are_taken_once_and_told_in_the_recap(evening):
    strained_bond(evening)
    evening.gm.post(evening.session + "end/", faces=[9], **evening.all)
    assert standing(evening) == (2, 2, 0, 0)
    evening.gm.refused(409, evening.session + "end/", **evening.all)
    story = [line["text"] for line in evening.ben.get(evening.session)["story"]]
    assert {
        "A low advance for Hero, Friend. The vault",
        "The clock “Alarm” stands at 2 of 6.",
    } <= set(story)


def test_each_step_can_be_undone_and_reopening_undoes_them_all(evening):
    before = state_of_play()
    end = evening.gm.post(evening.session + "end/", **evening.all)
    evening.undo({"seq": end["seq"] - 3})
    assert standing(evening) == (2, 0, 0, 0)
    evening.gm.post(evening.session + "reopen/")
    assert state_of_play() == before


@pytest.mark.parametrize(
    "wrong",
    [
        {"faces": [3]},
        {"characters": []},
        {"clocks": {"x": 1}},
        {"clocks": {"999999": 1}},
        {"npcs": [999999]},
    ],
)
def test_a_mistake_changes_nothing(evening, wrong):
    told = evening.gm.refused(400, evening.session + "end/", **(evening.all | wrong))
    assert told.keys() == wrong.keys()


def test_what_another_gm_has_done_meanwhile_is_not_done_again(evening):
    gm, campaign = evening.gm, evening.campaign
    opened = gm.post(campaign + "chat/", text="Good night")["seq"]
    gm.post(campaign + "advances/", tier="low")
    gm.post(f"clocks/{evening.clock}/tick/", by=3)
    gm.delete(f"npcs/{evening.foe}/")
    gm.patch(campaign + "scene/", leave=[evening.person])
    gm.refused(409, evening.session + "end/", since=opened, **evening.all)
    del evening.all["advance"]
    end = gm.post(evening.session + "end/", since=opened, **evening.all)
    assert (standing(evening), end["data"].get("steps", 0)) == ((2, 3, 0, 0), 0)


def test_hidden_things_move_unseen(evening):
    gm, campaign = evening.gm, evening.campaign
    clock = gm.post(campaign + "clocks/", name="Treason", segments=4)["id"]
    spy = gm.post(campaign + "pages/", title="Spymaster", kind="person")["id"]
    gm.patch(campaign + "scene/", enter=[spy])
    gm.post(evening.session + "end/", clocks={clock: 12}, people=[spy, evening.person])
    assert gm.get(f"clocks/{clock}/")["filled"] == 4
    seen = str([evening.log(evening.ben), evening.ben.get(evening.session + "?secrets=true")])
    assert "Treason" not in seen and "Spymaster" not in seen


def test_a_person_leaves_together_with_their_npc(evening):
    page = evening.gm.post(f"npcs/{evening.foe}/page/")["id"]
    evening.gm.patch(evening.campaign + "scene/", enter=[page])
    assert dialog(evening).count("Captain Voss") == 1
    evening.gm.post(evening.session + "end/", npcs=[evening.foe])
    assert standing(evening)[2:] == (0, 1)


def test_a_part_with_nothing_to_show_takes_no_room(party):
    party.gm.post(party.campaign + "sessions/")
    for character in (party.hero, party.friend):
        party.gm.post(character + "retire/")
    shown = dialog(party)
    assert "<textarea" in shown and "<fieldset" not in shown and "faces" not in shown


def test_reopening_puts_nobody_into_a_scene_that_has_begun_since(evening):
    gm, campaign = evening.gm, evening.campaign
    gm.post(evening.session + "end/", **evening.all)
    gm.post(campaign + "new-scene/", name="Next")
    gm.post(evening.session + "reopen/")
    scene = gm.get(campaign + "scene/")
    assert (scene["npcs"], scene["people"], scene["clocks"][0]["filled"]) == ([], [], 0)
