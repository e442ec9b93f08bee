"""Preparing a scene part by part, with opponents of the library and pages that its start shares."""

import pytest

from campaigns import limits
from sheets.vault.models import PageOrigin
from tests.party import Party, picture, state_of_play
from tests.pushes import pushed
from tests.sheets.scenes.examples import opponent, page_id, part_of, prepare
from tests.sheets.scenes.test_present_scene import names, present, screen
from tests.sheets.transfer.calls import assert_round_trip


@pytest.fixture
def heist(party):
    return prepare(party)


def add(party, scene, kind, **values):
    return party.gm.post(scene + "add/", kind=kind, **values)


def listed(party, scene):
    return [(part["name"], part["count"]) for part in party.gm.get(scene)["parts"]]


def waiting(party):
    npcs = party.gm.list(party.campaign + "npcs/")
    return [npc["name"] for npc in npcs if npc["hidden"] and not npc["put_away"]]


def test_what_is_typed_in_is_made_and_waits_out_of_everybodys_way(party, heist):
    first = add(party, heist, "place", name="The bank", shared=True)
    add(party, heist, "person", name="Clerk")
    add(party, heist, "opponent", name="Warden", toughness=10)
    add(party, heist, "opponent", entry=opponent(party), count=3)
    add(party, heist, "clock", name="The alarm", segments=6)
    assert party.gm.get(heist)["place"] == "The bank"
    assert listed(party, heist) == [("Clerk", 1), ("Warden", 1), ("Guard", 3), ("The alarm", 1)]
    assert (waiting(party), names(party, party.gm, "clocks")) == ([], [])
    assert not [event for event in party.log(party.anna) if event["seq"] >= first["seq"] - 1]

    party.gm.post(heist + "begin/")
    assert names(party, party.anna, "npcs") == ["Warden", "Guard", "Guard 2", "Guard 3"]
    assert present(party, party.anna)["clocks"][0]["segments"] == 6
    assert (present(party, party.anna)["place"], names(party, party.anna)) == ("The bank", [])
    assert_round_trip(party.row)


def test_no_number_betrays_a_hidden_guard_or_one_of_another_scene(party, heist):
    guard, escape = opponent(party, toughness=3, text="Bribable"), prepare(party, "The escape")
    add(party, heist, "opponent", entry=guard, count=2, hidden=True)
    add(party, heist, "opponent", entry=guard), add(party, heist, "opponent", entry=guard)
    add(party, escape, "opponent", entry=guard, count=2)
    before = state_of_play()
    began = party.gm.post(heist + "begin/")
    assert names(party, party.anna, "npcs") == ["Guard", "Guard 2"]
    assert waiting(party) == ["Guard 3", "Guard 4"]
    assert not any(word in pushed(party, party.anna, began) for word in ("Guard 3", "Bribable"))
    party.undo(began)
    assert state_of_play() == before

    party.gm.post(heist + "begin/"), party.gm.post(escape + "begin/")
    assert (names(party, party.anna, "npcs"), waiting(party)) == (["Guard", "Guard 2"], [])


def test_its_start_shares_the_marked_pages_and_one_undo_takes_them_back(party, heist):
    anna, ben, gm = party.anna, party.ben, party.gm
    bank, contact = page_id(party, "The bank", "place", text="A draft"), page_id(party, "Contact")
    gm.patch(f"pages/{bank}/", text="Marble"), gm.post(f"pages/{bank}/picture/", file=picture())
    gm.post(f"pages/{contact}/share/", members=[anna.member.pk])
    add(party, heist, "place", id=bank, shared=True), add(party, heist, "person", id=contact)
    gm.patch(part_of(party, heist, "Contact"), shared=True)
    gm.patch(heist, people=[contact, page_id(party, "Mole")])
    ben.refused(404, f"pages/{bank}/", "GET")

    began = gm.post(heist + "begin/")
    assert f"/pages/{bank}/picture/?v=" in pushed(party, ben, began)
    assert names(party, ben) == ["Contact"]
    assert "A draft" not in str(ben.list(f"pages/{bank}/history/"))
    assert_round_trip(party.row)

    party.undo(began)
    assert not any(title in screen(party, ben) for title in ("The bank", "Contact"))
    ben.refused(404, f"pages/{bank}/", "GET"), ben.refused(404, f"pages/{contact}/", "GET")
    assert anna.get(f"pages/{contact}/")["title"] == "Contact"


def test_an_undo_leaves_a_page_that_was_shared_before_and_survives_a_purged_one(party, heist):
    add(party, heist, "person", id=page_id(party, "Host", everybody=True), shared=True)
    add(party, heist, "place", name="The bank", shared=True)
    began = party.gm.post(heist + "begin/")
    party.gm.delete(f"pages/{party.gm.get(heist)['page']}/")
    party.gm.post(party.campaign + "deleted/purge/")
    party.undo(began)
    assert [page["title"] for page in party.anna.list(party.campaign + "pages/")] == ["Host"]
    assert_round_trip(party.row)


def test_an_undo_hides_a_page_as_before_the_start_however_it_was_shared_since(party, heist):
    add(party, heist, "place", name="The bank", shared=True)
    began, bank = party.gm.post(heist + "begin/"), f"pages/{party.gm.get(heist)['page']}/"
    party.gm.post(bank + "share/"), party.gm.post(bank + "share/", everybody=True)
    party.undo(began)
    party.anna.refused(404, bank, "GET")


def test_an_imported_page_is_not_shared_before_its_review(party, heist):
    bank = page_id(party, "The bank", "place")
    add(party, heist, "place", id=bank, shared=True)
    PageOrigin.objects.create(page_id=bank, reviewed=False)
    editor = party.gm.browser().get(f"/{heist}dialogs/edit/").content.decode()
    assert "Review before sharing" in editor
    assert "The bank" not in editor.partition('class="outlook"')[2]
    party.gm.post(heist + "begin/")
    party.anna.refused(404, f"pages/{bank}/", "GET")


def test_the_leave_to_share_does_not_pass_to_another_page(party, heist):
    add(party, heist, "place", name="The bank", shared=True)
    party.gm.patch(heist, page=page_id(party, "The vault", "place"))
    mole = page_id(party, "Mole", text="Works for the watch")
    add(party, heist, "person", name="mole", shared=True)
    assert party.gm.get(heist)["people"] == [mole]
    party.gm.post(heist + "begin/")
    assert party.anna.list(party.campaign + "pages/") == []


def test_two_gms_add_the_same_person_once_and_do_not_replace_each_others_place(party, heist):
    for _gm in range(2):
        add(party, heist, "person", name="Clerk"), add(party, heist, "place", name="The bank")
    assert listed(party, heist) == [("Clerk", 1)]
    refusal = party.gm.refused(409, heist + "add/", kind="place", name="The docks")
    assert "The bank" in refusal["detail"]
    assert len(party.gm.list(party.campaign + "pages/")) == 2


def test_a_removed_part_leaves_its_clock_and_a_deleted_opponent_is_left_out(party, heist):
    guard = opponent(party)
    add(party, heist, "clock", name="The alarm"), add(party, heist, "opponent", entry=guard)
    (clock,) = party.gm.get(heist)["clocks"]
    party.gm.delete(part_of(party, heist, "The alarm")), party.gm.delete(f"library/{guard}/")
    assert listed(party, heist) == []
    add(party, heist, "clock", id=clock)
    party.gm.post(heist + "begin/")
    assert (names(party, party.gm, "clocks"), names(party, party.gm, "npcs")) == (["The alarm"], [])


def test_bad_parts_and_those_past_a_limit_change_nothing(party, heist, monkeypatch):
    other, guard, path = Party(), opponent(party), heist + "add/"
    add(party, heist, "opponent", entry=guard, count=2), add(party, heist, "person", name="Clerk")
    knife = party.gm.post(party.campaign + "library/", kind="weapon", name="Knife")["id"]
    before = state_of_play()
    for field, body in (
        ("name", {"kind": "clock", "name": " "}),
        ("entry", {"kind": "opponent", "entry": knife}),
        ("entry", {"kind": "person", "entry": guard}),
    ):
        assert party.gm.refused(400, path, **body).keys() == {field}
    party.gm.refused(400, part_of(party, heist, "Clerk"), "PATCH", hidden=True)
    monkeypatch.setattr(limits, "SCENE_NPCS", 2), monkeypatch.setattr(limits, "SCENE_PEOPLE", 1)
    party.gm.refused(409, path, kind="opponent", name="One more")
    party.gm.refused(409, path, kind="person", name="One more")
    party.gm.refused(409, part_of(party, heist, "Guard"), "PATCH", count=3)
    assert state_of_play() == before
    party.gm.refused(400, path, kind="opponent", entry=opponent(other))
    party.gm.refused(400, path, kind="opponent", id=other.npc()[0])


def test_hidden_opponents_of_the_library_go_with_the_next_prepared_scene_however_late(party):
    heist = prepare(party)
    party.gm.post(heist + "add/", kind="opponent", entry=opponent(party), count=2, hidden=True)
    for path in (heist + "begin/", party.campaign + "new-scene/", prepare(party, "B") + "begin/"):
        party.gm.post(path)
    assert [npc["put_away"] for npc in party.gm.list(party.campaign + "npcs/")] == [True, True]


def test_a_list_counts_towards_the_limit_together_with_the_librarys_opponents(party, monkeypatch):
    monkeypatch.setattr(limits, "SCENE_NPCS", 2)
    heist = prepare(party)
    party.gm.post(heist + "add/", kind="opponent", entry=opponent(party), count=2)
    party.gm.refused(409, heist, "PATCH", npcs=[party.npc("Warden", hidden=True)[0]])
