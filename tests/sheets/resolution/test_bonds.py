"""Favours, and how they come home."""

from tests.pushes import pushed
from tests.sheets.resolution.examples import new_item, strained_bond
from tests.sheets.undoing.test_correction_dialog import Dialog


def bonds(party):
    return [
        (bond["stress"], [f["severity"] for f in bond["fallout"]]) for bond in party.sheet("items")
    ]


def play_a_session(party, *faces):
    return party.gm.post(
        f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/end/", faces=faces
    )


def test_a_favours_cost_goes_to_the_bond_doubled_and_untested(party):
    bond = new_item(party, "bond", "The baker")[1]
    favour = party.anna.post(bond + "favour/", expertise=True, difficulty=2, faces=[5])["data"]
    assert (favour["pool"], favour["outcome"]) == (0, "critical_failure")
    settle = party.prompt("cost") + "settle/"
    party.gm.refused(400, settle, track="mind", amount=1)
    party.gm.post(settle, amount="d3", faces=[2])
    party.gm.post(party.campaign + "lay-low/")
    assert (bonds(party), party.sheet("total_stress")) == ([(4, [])], 0)


def test_the_end_of_a_session_tests_each_strained_bond_once_in_steps_that_can_be_undone(party):
    strained_bond(party, amount=2), strained_bond(party, "The guild", 6)
    session = f"sessions/{party.gm.post(party.campaign + 'sessions/')['id']}/"
    for faces in ([3], [3, 6, 1]):
        party.gm.refused(400, session + "end/", faces=faces)
    party.gm.post(session + "end/", faces=[3, 6])
    assert (bonds(party), party.sheet("fallout")) == ([(2, []), (1, ["moderate"])], [])
    last_test = [event for event in party.log(party.anna) if event["kind"] == "bond_test"][-1]
    play_a_session(party)
    party.undo(last_test)
    assert bonds(party) == [(2, []), (6, [])]


def test_a_returned_favour_removes_stress_once_the_gm_allows_it(party):
    bond_id = strained_bond(party)[0]
    party.anna.post(party.hero + "asks/", way="return_favour", bond=bond_id, amount="d6")
    party.gm.post(party.prompt("ask") + "allow/", faces=[5])
    play_a_session(party)
    assert bonds(party) == [(0, [])]


def test_acting_for_any_bond_gives_mastery_once_in_a_scene(party):
    first, second = (new_item(party, "bond", name)[0] for name in ("Ann", "Bo"))
    assert party.check(8, 8, bond=first)["pool"] == 2
    party.anna.refused(409, party.hero + "checks/", bond=second)
    party.gm.post(party.campaign + "new-scene/")
    assert party.check(8, 8, bond=second)["pool"] == 2


def test_a_link_to_a_hidden_page_leaves_no_trace_for_a_player(party):
    def seen():
        return party.anna.get(party.hero), party.log(party.anna)

    bond = new_item(party, "bond", "The baker")[1]
    page = party.gm.post(party.campaign + "pages/", title="A traitor")["id"]
    before = seen()
    party.anna.refused(400, bond, "PATCH", page=page)
    party.gm.patch(bond, page=page)
    assert seen() == before
    party.gm.post(f"pages/{page}/share/", everybody=True)
    assert party.anna.get(party.hero)["items"][0]["page"] == page


def test_a_favour_asked_or_returned_blocks_the_undo_of_the_advance_that_gave_the_bond(party):
    patron = {"kind": "ability", "name": "Patron", "tier": "low", "grants": {"bonds": ["Duke"]}}
    entry = party.gm.post(party.campaign + "library/", **patron)["id"]
    party.gm.post(party.campaign + "advances/", tier="low", characters=[party.hero_id])
    spent = party.anna.post(party.hero + "advance/", entry=entry)
    bond_id = next(item["id"] for item in party.sheet("items") if item["kind"] == "bond")
    for path, body in (
        (f"items/{bond_id}/favour/", {"faces": [3]}),
        (party.hero + "asks/", {"way": "return_favour", "bond": bond_id, "amount": 1}),
    ):
        later = party.anna.post(path, **body)
        assert party.gm.refused(409, party.event(spent) + "undo/")["blocked_by"] == later["seq"]
        party.undo(later)


def test_what_waits_for_a_bond_goes_with_it(party):
    bond_id, bond = new_item(party, "bond", "The baker")
    party.gm.post(bond + "by-hand/", stress=2), party.check(3)
    party.anna.post(bond + "favour/", faces=[3])
    cost = party.prompt("cost")
    party.anna.post(party.hero + "asks/", way="return_favour", bond=bond_id, amount=1)
    assert party.waiting() == ["cost", "cost", "ask"]
    deleted = party.anna.delete(bond)
    assert party.waiting() == party.waiting(party.anna) == ["cost"]
    assert pushed(party, party.gm, deleted).count("data-gone") == 2
    party.gm.refused(409, cost + "settle/", amount=1)


def test_the_correction_of_a_check_for_a_deleted_bond_keeps_its_mastery(party):
    bond_id, bond = new_item(party, "bond", "The baker")
    new_item(party, "bond", "The watch")
    roll = party.check(3, 9, bond=bond_id)
    party.anna.delete(bond)
    assert Dialog(party, roll).send()["data"]["pool"] == 2
