import json

import pytest

from tests.party import Party, upload
from tests.sheets.library.examples import new_entry, pack_file
from tests.sheets.library.test_library import listed
from tests.sheets.transfer.calls import assert_round_trip


def counts(data):
    return data["added"], data["replaced"], data["unchanged"]


def imported(party, file, campaign=None, **more):
    path = (campaign or party.campaign) + "library/import/"
    return party.gm.post(path, file=file, **more)["data"]


def test_a_pack_goes_into_a_campaign_of_another_language_and_doubles_nothing(party):
    party.gm.post(party.campaign + "library/starter/", language="en")
    content = party.gm.send("GET", party.campaign + "library/export/").content
    size = len(json.loads(content)["entries"])
    other = f"campaigns/{party.gm.post('campaigns/', name='B', language='de')['id']}/"
    preview = party.gm.post(other + "library/import/preview/", file=upload(content))
    assert (counts(preview), party.gm.get(other + "library/")["results"]) == ((size, 0, 0), [])
    assert imported(party, upload(content), other)["warnings"] == []
    for campaign in (other, party.campaign):
        assert counts(imported(party, upload(content), campaign)) == (0, 0, size)
    there = {entry["name"]: entry for entry in party.gm.get(other + "library/")["results"]}
    assert there["Lamplighter"]["grants"]["skills"] == ["Schleichen", "Stehlen"]
    assert there["Lamplighter"]["grants"]["abilities"]["endurance"] == 4
    assert there["Felt soles"]["effects"][0]["skill"] == "Schleichen"
    assert there["Felt soles"]["class"] == there["Lamplighter"]["id"]


@pytest.mark.parametrize("points", [{"luck": 1}, {"strength": 100}, {"strength": -1}, [2]])
def test_a_pack_with_impossible_points_is_refused(party, points):
    file = pack_file({"kind": "class", "name": "Cook", "grants": {"abilities": points}})
    refusal = party.gm.refused(400, party.campaign + "library/import/", file=file)
    assert "abilities" in str(refusal)
    assert listed(party.gm, party) == {}


def test_a_namesake_is_replaced_in_place_and_stays_hidden(party):
    axe, path = new_entry(party, "weapon", "Axe", hidden=True)
    cook = {"kind": "class", "name": "Cook", "grants": {"entries": ["axe"], "skills": ["Boil"]}}
    entries = {"kind": "weapon", "name": "AXE", "damage": "d8"}, cook
    assert counts(imported(party, pack_file(*entries), keep=True)) == (1, 0, 1)
    assert party.gm.get(path)["damage"] == "1"
    result = imported(party, pack_file(*entries))
    assert (counts(result), len(result["warnings"])) == ((0, 1, 1), 1)
    now = listed(party.gm, party)
    assert (now["AXE"]["id"], now["AXE"]["damage"], now["AXE"]["hidden"]) == (axe, "d8", True)
    assert now["Cook"]["grants"]["entries"] == [axe]


def test_a_key_without_a_slash_counts_only_in_its_file(party):
    for name in ("Axe", "Bow", "Axe"):
        imported(party, pack_file({"kind": "weapon", "name": name, "key": "1"}))
    assert len(party.gm.get(party.campaign + "library/")["results"]) == 2


def test_an_entry_that_a_file_repeats_comes_once(party):
    axe = {"kind": "weapon", "name": "Axe"}
    assert counts(imported(party, pack_file(axe, axe))) == (1, 0, 0)


@pytest.mark.parametrize(
    ("flawed", "named"),
    [
        ({"kind": "spell", "name": "X"}, "entries[1].kind"),
        ({"kind": "weapon", "name": "X", "tier": "low"}, "entries[1].tier"),
        ({"kind": "weapon", "name": "\u200b"}, "entries[1].name"),
        ({"kind": "weapon", "name": "X", "key": "a"}, "entries[1].key"),
        ({"kind": "ability", "name": "X", "class": "Nobody"}, "Nobody"),
    ],
)
def test_a_flawed_pack_changes_nothing_and_names_the_flaw(party, flawed, named):
    file = pack_file({"kind": "weapon", "name": "Axe", "key": "a"}, flawed)
    assert named in str(party.gm.refused(400, party.campaign + "library/import/", file=file))
    assert listed(party.gm, party) == {}


def test_the_starter_pack_comes_on_request_and_goes_without_the_gms_own_entries(party):
    sizes = []
    for asked in ({}, {"sample": True}, {"starter": True, "language": "de"}):
        made = party.gm.post("campaigns/", name="New", **asked)
        sizes.append(len(party.gm.get(f"campaigns/{made['id']}/library/")["results"]))
    assert sizes[:2] == [0, 0] and sizes[2] > 150
    library = party.campaign + "library/"
    new_entry(party, "weapon", "Boat hook")
    party.gm.post(library + "starter/", language="en")
    assert party.gm.post(library + "starter/", language="de")["data"]["added"] <= 1
    party.gm.post(library + "remove-pack/", pack="Starter pack")
    assert "Boat hook" in listed(party.gm, party) and len(listed(party.gm, party)) <= 2
    party.gm.post(library + "restore-pack/", pack="Starter pack")
    assert "Lamplighter" in listed(party.anna, party)


def hide_a_starter_class_and_remove_the_pack(party):
    party.gm.post(party.campaign + "library/starter/", language="en")
    first = party.gm.list(party.campaign + "library/?kind=class")[0]["id"]
    party.gm.patch(f"library/{first}/", hidden=True, text="My own words")
    new_entry(party, "ability", "Secret rite", tier="low", **{"class": first})
    party.gm.post(party.campaign + "library/remove-pack/", pack="Starter pack")
    return f"library/{first}/"


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_removed_pack_returns_hidden_and_in_the_same_language_with_its_edits(party, language):
    path = hide_a_starter_class_and_remove_the_pack(party)
    party.gm.post(party.campaign + "library/starter/", language=language)
    again = party.gm.get(path)
    assert again["hidden"]
    assert (again["text"] == "My own words") == (language == "en")


def test_a_removed_list_that_is_pasted_again_reveals_nothing(party):
    library, body = party.campaign + "library/", {"kind": "weapon", "text": "Axe\nBow"}
    party.gm.post(library + "paste/", pack="Arms", **body)
    party.gm.patch(f"library/{listed(party.gm, party)['Axe']['id']}/", hidden=True)
    party.gm.post(library + "remove-pack/", pack="Arms")
    party.gm.post(library + "paste/", **body)
    assert list(listed(party.anna, party)) == ["Bow"]


def test_an_ability_whose_class_is_gone_stays_closed_in_a_pack(party):
    hide_a_starter_class_and_remove_the_pack(party)
    pack = party.gm.send("GET", party.campaign + "library/export/").getvalue()
    assert counts(imported(party, upload(pack, "pack.json"))) == (0, 0, 1)
    other = Party()
    imported(other, upload(pack, "pack.json"))
    assert (list(listed(other.gm, other)), listed(other.anna, other)) == (["Secret rite"], {})


def test_restoring_a_pack_leaves_an_entry_that_was_deleted_by_itself(party):
    library = party.campaign + "library/"
    party.gm.post(library + "paste/", kind="weapon", text="Axe\nBow", pack="Arms")
    party.gm.delete(f"library/{listed(party.gm, party)['Axe']['id']}/")
    party.gm.post(library + "remove-pack/", pack="Arms")
    party.gm.post(library + "restore-pack/", pack="Arms")
    assert list(listed(party.gm, party)) == ["Bow"]


def test_the_log_notes_each_time_that_an_entry_goes_or_returns(party):
    library = party.campaign + "library/"
    party.gm.post(library + "starter/", language="en")
    axe = party.gm.list(library + "?kind=weapon")[0]["id"]
    party.gm.delete(f"library/{axe}/")
    party.gm.post(f"library/{axe}/restore/")
    party.gm.post(library + "remove-pack/", pack="Starter pack")
    party.gm.post(library + "restore-pack/", pack="Starter pack")
    party.gm.delete(f"library/{axe}/")
    party.gm.post(library + "starter/", language="en")
    changes = [change for event in party.row.events.order_by("seq") for change in event.changes]
    noted = [c["after"] for c in changes if (c["object"], c["id"]) == ("libraryentry", axe)]
    assert noted == [True, False] * 3
    assert_round_trip(party.row)


@pytest.mark.parametrize("way", ["added", "renamed"])
def test_a_lacking_skill_counts_once_it_is_on_the_list_in_any_spelling(party, way):
    effects, grants = [{"kind": "mastery", "skill": "sailing"}], {"skills": ["sailing"]}
    legs = {"kind": "ability", "name": "Sea legs", "effects": effects, "grants": grants}
    assert imported(party, pack_file(legs))["warnings"]
    chosen = [listed(party.gm, party)["Sea legs"]["id"]]
    pia = party.anna.post(party.campaign + "characters/", name="Pia", from_library=chosen)["id"]
    if way == "added":
        party.gm.post(party.campaign + "traits/", kind="skill", name="Sailing")
    else:
        party.gm.patch(f"traits/{party.row.traits.get(name='Pursue').pk}/", name="Sailing")
    party.anna.patch(f"characters/{pia}/", skills=["Sailing"])
    assert party.anna.post(f"characters/{pia}/checks/", skill="Sailing")["pool"] == 3


def test_a_grant_follows_a_renamed_skill_that_it_spells_otherwise(party):
    imported(party, pack_file({"kind": "class", "name": "Tar", "grants": {"skills": ["sailing"]}}))
    party.gm.post(party.campaign + "traits/", kind="skill", name="Sailing")
    party.gm.patch(f"traits/{party.row.traits.get(name='Sailing').pk}/", name="Seafaring")
    assert listed(party.gm, party)["Tar"]["grants"]["skills"] == ["Seafaring"]
