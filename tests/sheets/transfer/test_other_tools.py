"""The files here are made up, after the layouts of each tool's blank sheets."""

import json

import pytest
from django.utils.functional import lazy
from django.utils.translation import get_language

from campaigns import limits
from campaigns.access import Viewer
from campaigns.actions.founding import STARTING_TRAITS
from campaigns.errors import Invalid
from sheets.transfer.character.inputs import reading_of
from sheets.transfer.character.preview import preview_of
from tests.fixtures import FOLDER
from tests.sheets.transfer.calls import get, imported, places, refusal, send_characters

WITH_STRESS = ["fari-labelled", "fari-wide", "fari-2022", "roll20"]
ALL = [*WITH_STRESS, "foundry"]
AS_SLOTS = {"answers.ticks": "ticked", "answers.numbers": "slots"}


def made_up(name):
    return json.loads((FOLDER / "characters" / f"made-up-{name}.json").read_bytes())


def roll20(**attributes):
    attributes = {"skillFight": "on", "durance": "Cook"} | attributes
    attribs = [{"name": name, "current": value} for name, value in attributes.items()]
    return {"schema_version": 2, "name": "Ilka", "attribs": attribs}


def fari(*blocks, name="Ilka"):
    pages = [{"rows": [{"columns": [{"sections": [{"label": "", "blocks": list(blocks)}]}]}]}]
    return {"fariType": "character", "name": name, "pages": pages}


@pytest.mark.parametrize("name", ALL)
def test_a_spire_sheet_fills_the_fields(gm, name):
    character, warnings = imported(gm, made_up(name), filename="no hint", fields=AS_SLOTS)
    assert character["name"] == "Jördis"
    assert character["character_class"] == ("" if name == "fari-2022" else "Knight")
    assert (character["skills"], character["domains"]) == (["Fight"], ["High Society"])
    assert list(character["free_slots"].values()) == [0, 1, 0, 0, 0]
    assert character["refresh_action"] == "Start a brawl"
    assert {
        (i["kind"], i["name"].removesuffix(" (D6, Showy)"), i["damage"]) for i in character["items"]
    } == {
        ("mastery", "Duels", "1"),
        ("mastery", "Locks (old, new)", "1"),
        ("weapon", "Sabre", "d6"),
        ("equipment", "Rope & hook", "1"),
        ("class_ability", "Second Wind", "1"),
        ("bond", "Marek", "1"),
    }
    assert [(f["severity"], f["track"]) for f in character["fallout"]] == [("minor", "blood")]
    assert "Kitchen hand" in character["private_notes" if name == "fari-2022" else "background"]
    for leftover in ("Born in the dark.", "Hunted by the guard"):
        assert leftover in character["private_notes"]
    assert character["notes"] == ""
    assert "Fallout" in warnings


@pytest.mark.parametrize("name", WITH_STRESS)
def test_stress_and_armour_are_read_from_their_counters(gm, name):
    character, _ = imported(gm, made_up(name), fields=AS_SLOTS)
    assert list(character["stress"].values()) == [3, 2, 0, 0, 1]
    assert (character["armour"], character["armour_marked"]) == (2, 1)


@pytest.mark.parametrize("name", ALL)
def test_ticked_boxes_and_foundrys_number_are_a_question_and_else_in_the_notes(gm, name):
    preview = send_characters(gm, made_up(name), "preview_characters").json()
    assert [each["key"] for each in preview["questions"]] == [
        "numbers" if name == "foundry" else "ticks"
    ]
    assert preview["correctable"] and preview["source_lines"]
    character, warnings = imported(gm, made_up(name))
    assert (set(character["free_slots"].values()), character["armour"]) == ({0}, 0)
    assert character["stress"]["mind"] == (0 if name == "foundry" else 2)
    assert ("mind\n\n1" if name == "foundry" else "☑☐") in character["private_notes"]
    assert preview["questions"][0]["text"] in warnings


def test_foundrys_number_can_be_stress(gm):
    character, _warnings = imported(gm, made_up("foundry"), fields={"answers.numbers": "stress"})
    assert (character["stress"]["mind"], character["free_slots"]["mind"]) == (1, 0)


def test_a_tools_field_is_moved_like_any_line(gm):
    lines = send_characters(gm, made_up("roll20"), "preview_characters").json()["source_lines"]
    (hunted,) = (line for line in lines if line["source"] == "Hunted by the guard")
    assert hunted["to"] == "notes"
    character, _warnings = imported(
        gm, made_up("roll20"), fields={f"moves.{hunted['id']}": "severe shadow"}
    )
    assert ("severe", "shadow") in [(f["severity"], f["track"]) for f in character["fallout"]]
    assert "Hunted" not in character["private_notes"]


def test_foundrys_older_name_for_its_fields_is_read_too(gm):
    old = json.dumps(made_up("foundry")).replace('"system"', '"data"').encode()
    assert imported(gm, old)[0]["masteries"] == ["Duels", "Locks (old, new)"]


def test_a_fari_bond_has_the_stress_of_its_counter(gm):
    items = imported(gm, made_up("fari-wide"))[0]["items"]
    assert [(item["name"], item["stress"]) for item in items if item["kind"] == "bond"] == [
        ("Marek", 4)
    ]


def test_what_was_typed_into_a_fari_label_is_kept(gm):
    file = fari({"type": "Text", "label": "Swims"}, {"type": "TEXT", "label": "Sings", "value": ""})
    notes = imported(gm, file)[0]["private_notes"]
    assert "Swims" in notes and "Sings" in notes


def test_the_case_of_a_type_does_not_matter(gm):
    file = made_up("foundry")
    file["items"][0]["type"] = "KNACK"
    assert "Locks (old, new)" in imported(gm, file)[0]["masteries"]


def test_a_fari_collection_gives_each_of_its_characters(gm):
    file = {"fariType": "full", "characters": [made_up("fari-wide"), fari(name="Other")]}
    answer = send_characters(gm, file).json()
    assert [character["name"] for character in answer["characters"]] == ["Jördis", "Other"]
    assert answer["warnings"][-1].startswith("Other: This is not a Spire sheet")


def test_roll20s_gm_notes_reach_only_a_gm(gm, player):
    assert imported(gm, made_up("roll20"))[0]["gm_notes"] == "A double agent"
    character, warnings = imported(player, made_up("roll20"))
    assert b"double" not in get(gm.user, "get_character", character["id"]).content
    assert "notes for the GM were left out" in warnings


def test_traits_are_matched_to_their_starting_names_in_another_language(gm, monkeypatch):
    fight = lazy(lambda: "Kämpfen" if get_language() == "de" else "Fight", str)()
    monkeypatch.setitem(STARTING_TRAITS["skill"], "Fight", fight)
    gm.campaign.traits.filter(name="Fight").update(name="Kämpfen")
    assert imported(gm, roll20())[0]["skills"] == ["Kämpfen"]


def test_a_trait_that_the_campaign_lacks_goes_into_the_notes(gm):
    gm.campaign.traits.filter(name="Fight").delete()
    character, warnings = imported(gm, roll20())
    assert character["skills"] == []
    assert "Fight" in character["private_notes"] and "Fight" in warnings


@pytest.mark.parametrize("typed", ["2-3", "-1", "1.5", "1.000", "lots", "1000"])
def test_a_doubtful_number_is_noted_and_not_guessed(gm, typed):
    character, warnings = imported(gm, roll20(stressBlood=typed))
    assert character["stress"]["blood"] == 0
    assert f"Blood\n\n{typed}" in character["private_notes"]
    assert "fit no field" in warnings


@pytest.mark.parametrize(
    ("line", "fallout"),
    [
        ("Minor Blood: Bleeding", [("minor", "blood")]),
        ("Out of my mind (moderate, Shadow)", [("moderate", "shadow")]),
        ("Severe Mind fallout - Haunted", [("severe", "mind")]),
        ("Minor: Shaken, never mind", []),
        ("not severe, just out of my mind", []),
    ],
)
def test_fallout_is_read_from_its_labels_and_not_from_its_prose(gm, line, fallout):
    character, _warnings = imported(gm, roll20(fallout=line))
    assert [(f["severity"], f["track"]) for f in character["fallout"]] == fallout
    assert (line in character["private_notes"]) == (not fallout)


def test_a_line_with_two_damage_dice_is_no_one_weapon(gm):
    character, _warnings = imported(gm, roll20(equipment="Rope, knife (D3), pistol (D6)"))
    assert [item["kind"] for item in character["items"]] == ["equipment"]


def test_no_fari_value_slips_to_the_next_caption_when_one_is_blank(gm):
    sheet = made_up("fari-wide")
    (caption,) = (at for at, key in places(sheet) if key == "label" and "PLAYER" in str(at[key]))
    caption["label"] = ""
    character, _warnings = imported(gm, sheet)
    assert character["character_class"] == ""
    assert "Knight" in character["private_notes"]


def test_markdown_that_begins_like_json_goes_into_the_notes(gm):
    character, _warnings = imported(gm, b'["Red" Vesna](vesna.md)', filename="vesna.md")
    assert "Vesna" in character["private_notes"]


def test_text_too_long_for_its_field_is_whole_in_the_notes(gm):
    long = {"characterName": "n" * 101, "refresh": "r" * 2_001, "bonds": "b" * 2_500}
    character, warnings = imported(gm, roll20(**long))
    assert character["name"] == "n" * 99 + "…"
    assert all(text in character["private_notes"] for text in long.values())
    assert warnings.count("too long") == 3


def test_lines_past_the_limit_go_into_the_notes(gm):
    lines = "\n".join(f"Coin {number}" for number in range(limits.ITEMS + 1))
    character, warnings = imported(gm, roll20(equipment=lines))
    assert len(character["items"]) == limits.ITEMS
    assert "Coin 300" in character["private_notes"] and "300 lines" in warnings


def test_notes_past_the_limit_go_on_in_the_journal_for_their_writer_and_the_gms(party):
    text = "\n".join(f"Day {number} " + "was long. " * 9 for number in range(1_200)).strip()
    for _time in range(2):
        character, warnings = imported(party.anna.member, text.encode(), filename="long.txt")
    assert "go on in the journal" in warnings
    pages = [party.anna.get(f"pages/{p['id']}/") for p in party.gm.list(party.campaign + "pages/")]
    whole = character["private_notes"] + "".join(page["text"] for page in pages)
    assert (len(pages), whole.split()[3:]) == (2, text.split())
    assert party.ben.list(party.campaign + "pages/") == []


HEART = {name: {"value": 4} for name in ("blood", "mind", "echo", "fortune", "supplies")}
OTHER_GAMES = {
    "fari": fari(
        {"type": "Text", "label": "Sneak", "meta": {"checked": True}},
        {"type": "PointCounter", "label": "Blood", "value": "4"},
        {"type": "Text", "label": "Calling", "value": "T&uuml;ckisch"},
    ),
    "foundry": {
        "name": "Ilka",
        "type": "character",
        "system": {"resistances": HEART, "skills": {"sneak": {"value": True}}},
        "items": [{"type": "equipment", "name": "Tückisch"}],
    },
    "roll20": {
        "name": "Ilka",
        "attribs": [
            {"name": "skillSneak", "current": "on"},
            {"name": "stressBlood", "current": 4},
            {"name": "calling", "current": "Tückisch"},
        ],
    },
    "json": {"name": "Ilka", "skills": ["Sneak"], "stress": {"blood": 4}, "style": "Tückisch"},
    "markdown": "[[Party]]\n# Sheet\n- Skills: Sneak\n- Blood: 4\n- <Tückisch>".encode(),
}


@pytest.mark.parametrize("source", OTHER_GAMES)
def test_another_game_or_a_text_goes_into_the_notes_with_no_value_guessed(gm, source):
    character, warnings = imported(gm, OTHER_GAMES[source], filename="Ilka.md")
    assert character["name"] == "Ilka"
    assert (character["skills"], character["items"], character["total_stress"]) == ([], [], 0)
    assert set(character["free_slots"].values()) == {0}
    assert all(text in character["private_notes"].lower() for text in ("sneak", "4", "tückisch"))
    assert "not a Spire sheet" in warnings


@pytest.mark.parametrize(
    ("file", "named"),
    [
        ({"Actor": {"types": ["character"]}}, "template of a Foundry system"),
        ({"schema_version": 3, "type": "handout", "handout": {}}, "handout"),
        ({"fariType": "scene"}, "not a character"),
        ({"fariType": "full", "characters": []}, "no character"),
    ],
)
def test_a_tools_file_that_is_no_character_is_refused_by_name(gm, file, named):
    assert named in refusal(send_characters(gm, file))


def test_characters_that_no_database_stores_are_replaced(gm):
    assert imported(gm, roll20(characterName="a\0b\ud800"))[0]["name"] == "ab\ufffd"


@pytest.mark.parametrize("name", ALL)
@pytest.mark.exhaustive
def test_a_value_of_the_wrong_type_anywhere_gives_a_preview_or_a_refusal(gm, name):
    file, viewer, previews = made_up(name), Viewer(gm.campaign, gm), 0
    for holder, key in list(places(file)):
        right = holder[key]
        for wrong in (None, 1.5, [None], {"a": []}):
            holder[key] = wrong
            try:
                reading = reading_of(viewer, {"text": json.dumps(file)})
                previews += len(preview_of(viewer, reading).characters)
            except Invalid as refused:
                assert refused.field == "text"
        holder[key] = right
    assert previews > 200
