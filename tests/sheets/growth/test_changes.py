from campaigns import limits
from tests.sheets.transfer.calls import assert_round_trip


def changes(party):
    found = reversed(party.gm.list(party.hero + "changes/"))
    return [(c["what"], c["name"], c["before"], c["after"]) for c in found if not c["seen"]]


def test_the_gm_sees_before_and_after_of_what_affects_dice_or_stress(party):
    anna, hero = party.anna, party.hero
    anna.patch(hero, skills=["Sneak"], free_slots={"mind": 2}, dice={"largest": 20})
    anna.patch(hero, notes="Public", private_notes="Private", background="Docks")
    party.gm.patch(hero, armour=4)
    anna.post(hero + "items/", kind="mastery", name="Locks")
    cloak = anna.post(hero + "items/", kind="equipment", name="Cloak")["id"]
    assert {change[:2] + change[3:] for change in changes(party)} == {
        ("skill", "Fight", None),
        ("skill", "Sneak", 1),
        ("free_slots", "mind", 2),
        ("die", "largest", 20),
        ("mastery", "", "Locks"),
    }
    anna.patch(f"items/{cloak}/", effects=[{"kind": "easier"}], description="Private")
    _what, name, before, after = changes(party)[-1]
    assert (name, before["effects"], after["effects"][0]["kind"]) == ("Cloak", [], "easier")
    page = party.gm.browser().get(f"/{hero}dialogs/changes/").text
    assert "Cloak" in page
    assert "Private" not in page + str(changes(party))


def test_a_line_that_a_player_restores_is_a_change_too(party):
    locks = f"items/{party.gm.post(party.hero + 'items/', kind='mastery', name='Locks')['id']}/"
    party.anna.delete(locks)
    party.anna.post(locks + "restore/")
    assert changes(party) == []
    party.gm.delete(locks)
    party.anna.post(locks + "restore/")
    assert changes(party) == [("mastery", "", None, "Locks")]


def test_changes_of_a_text_and_a_number_move_with_their_campaign(party):
    party.anna.patch(party.hero, refresh_action="Cards", armour=2, skills=["Sneak"])
    party.gm.post(party.hero + "changes/seen/")
    party.anna.patch(party.hero, refresh_action="7")
    assert_round_trip(party.row)


def test_edits_in_a_row_count_as_one_unless_there_was_play_in_between(party):
    for armour in (1, 12, 2):
        party.anna.patch(party.hero, armour=armour)
    assert changes(party) == [("armour", "", 0, 2)]
    party.anna.patch(party.hero, armour=0)
    assert changes(party) == []
    party.anna.patch(party.hero, armour=3)
    party.gm.post(party.hero + "stress/", track="blood", amount=1)
    party.anna.patch(party.hero, armour=0)
    assert changes(party) == [("armour", "", 0, 3), ("armour", "", 3, 0)]


def test_a_change_that_came_while_the_gm_looked_stays_new(party):
    party.anna.patch(party.hero, armour=1)
    looked_at = party.gm.list(party.hero + "changes/")[0]["id"]
    party.anna.patch(party.hero, armour=9)
    party.gm.post(party.hero + "changes/seen/", up_to=looked_at)
    assert changes(party) == [("armour", "", 0, 9)]
    party.gm.post(party.hero + "changes/seen/")
    assert changes(party) == []


def test_a_sheet_keeps_its_newest_changes(party, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CHANGES", 2)
    for name in "ABC":
        party.anna.post(party.hero + "items/", kind="mastery", name=name)
    assert [change[3] for change in changes(party)] == ["B", "C"]
