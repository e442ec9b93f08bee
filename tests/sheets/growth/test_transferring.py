import pytest

from campaigns import limits
from campaigns.stored import STORED
from sheets.library.models import LONGEST_KEY, Tier
from sheets.transfer.character.file import Sheet
from tests.sheets.growth.examples import award, entry
from tests.sheets.transfer.calls import assert_round_trip, imported, refusal, send_characters
from tests.sheets.transfer.test_characters import own


def exported(person, character):
    return person.send("GET", f"characters/{character}/export/").content


def advances_of(party, character):
    waiting = party.gm.list(party.campaign + "advances/")
    return [(a["tier"], a["reason"]) for a in waiting if a["character"]["id"] == character]


def offered(party, character):
    return party.gm.browser().get(f"/characters/{character}/dialogs/advance/").text


def test_all_that_is_stored_of_a_character_is_in_its_file_or_stays_with_the_table():
    within = {"character_traits": "skills", "tracks": "stress", "portraits": "portrait"}
    of_the_table = {"prompts", "offers", "npcs", "sheet_changes", "links", "bindings"}
    of_the_table |= {"text_versions", "former_pictures", "pins", "relations"}
    lists = {each.key for each in STORED if "character" in each.links.values()} - of_the_table
    assert "advances" in lists
    assert {within.get(key, key) for key in lists} <= set(Sheet.__struct_fields__)


@pytest.mark.parametrize("who", ["gm", "anna"])
def test_waiting_advances_travel_and_spent_ones_do_not(party, who):
    person = getattr(party, who)
    award(party, "low"), award(party, "high", reason="The bridge"), award(party, "medium")
    party.anna.post(party.hero + "advance/", name="My trick")
    content = exported(person, party.hero_id)
    preview = send_characters(person.member, content, "preview_characters").json()
    assert preview["characters"][0]["advances"] == ["high", "medium"]
    copy, warnings = imported(person.member, content)
    assert (advances_of(party, copy["id"]), warnings) == (
        [("high", "The bridge"), ("medium", "")],
        "",
    )
    assert exported(person, copy["id"]) == content
    assert_round_trip(party.row)


def test_the_gm_sees_the_advances_of_a_players_file_and_can_take_them_back(party):
    file = own(advances=[{"tier": "high"}, {"tier": "low"}, {"tier": "high"}])
    copy, _warnings = imported(party.anna.member, file)
    page = party.gm.browser().get(f"/{party.campaign}").text
    assert "<b>Ilka</b> is imported with advances that wait." in page
    assert "2 × High advance" in page and "1 × Low advance" in page
    (event,) = (each for each in party.log(party.gm) if each["kind"] == "advances_imported")
    party.undo(event)
    assert advances_of(party, copy["id"]) == []
    assert party.anna.get(f"characters/{copy['id']}/")["name"] == "Ilka"


def test_a_file_with_more_advances_than_fit_imports_nothing(party, monkeypatch):
    monkeypatch.setattr(limits, "ADVANCES", 1)
    award(party)
    assert send_characters(party.anna.member, own(advances=[{"tier": "low"}])).status_code == 409
    assert party.row.characters.count() == 2


def test_a_renamed_class_and_ability_are_still_known_until_the_ability_is_deleted(party):
    thief = entry(party, "class", "Thief")
    fingers = entry(party, "ability", "Fingers", tier="low", **{"class": thief})
    entry(party, "ability", "Shadows", tier="low", **{"class": thief})
    pia = party.anna.post(party.campaign + "characters/", name="Pia", from_library=[thief])["id"]
    award(party, characters=[pia]), award(party, characters=[pia])
    party.anna.post(f"characters/{pia}/items/", kind="class_ability", name="Homemade")
    line = party.anna.post(f"characters/{pia}/advance/", entry=fingers)["data"]["ability"]["id"]
    party.anna.patch(f"items/{line}/", name="Light touch")
    party.anna.patch(f"characters/{pia}/", character_class="Cutpurse")
    content = exported(party.anna, pia)
    copy, _warnings = imported(party.anna.member, content)
    assert exported(party.anna, copy["id"]) == content
    assert "Shadows" in offered(party, copy["id"])
    homemade, renamed = copy["items"]
    party.anna.delete(f"items/{homemade['id']}/")
    assert "Fingers" not in offered(party, copy["id"])
    party.anna.delete(f"items/{renamed['id']}/")
    assert "Fingers" in offered(party, copy["id"])
    assert_round_trip(party.row)


def test_a_file_holds_every_tier_and_the_longest_key(party):
    advances = [{"tier": tier} for tier in Tier.values]
    file = own(advances=advances, gained_entries=[{"key": "k" * LONGEST_KEY}])
    copy, _warnings = imported(party.gm.member, file)
    assert [tier for tier, _reason in advances_of(party, copy["id"])] == Tier.values


@pytest.mark.parametrize(
    ("sheet", "place"),
    [
        ({"advances": [{"tier": "epic"}]}, "advances[0].tier"),
        ({"gained_entries": [{"key": "k" * (LONGEST_KEY + 1)}]}, "gained_entries[0].key"),
        ({"gained_entries": [{"key": "k", "item": 1}]}, "gained_entries[0].item"),
        ({"gained_entries": [{"key": "k", "item": 0}] * 2}, "gained_entries[1]"),
    ],
)
def test_a_refusal_names_the_place(party, sheet, place):
    file = own(items=[{"kind": "class_ability", "name": "Fingers"}], **sheet)
    assert place in refusal(send_characters(party.anna.member, file))
