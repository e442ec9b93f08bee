"""Sheets in Markdown and plain text. All of them are made up."""

from functools import partial

import pytest
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec import convert, to_builtins

from rules.stress import Track
from sheets.transfer.character.file import Sheet
from tests.sheets.transfer.calls import (
    client_of,
    draft_of,
    get,
    imported,
    notes,
    row_counts,
    send_characters,
)
from tests.sheets.transfer.text_sheets import EXPECTED, LAYOUTS, SPREADSHEETS


def summary(item):
    extra = [item["damage"], *item["tags"]] if item["kind"] == "weapon" else []
    extra += [item["uses"], item["per"]] if item["uses"] else []
    return (item["kind"], item["name"], *extra)


def values(c):
    return {
        "name": c["name"],
        "class": c["character_class"],
        "background": c["background"],
        "skills": set(c["skills"]),
        "domains": set(c["domains"]),
        "slots": {track: n for track, n in c["free_slots"].items() if n},
        "stress": {track: n for track, n in c["stress"].items() if n},
        "armour": c["armour"],
        "refresh": c["refresh_action"],
        "items": sorted(map(summary, c["items"])),
    }


def stored(member, text, encoding="utf-8"):
    character, _warnings = imported(member, text.encode(encoding), filename="Charsheet.md")
    return get(member.user, "export_character", character["id"]).json()["character"]


def post(member, route="import_characters", format="multipart", **data):
    address = reverse(f"api:{route}", args=[member.campaign_id])
    return client_of(member.user).post(address, data, format=format)


@pytest.fixture
def read_sheet(gm):
    return partial(draft_of, gm.campaign)


@pytest.fixture
def read(read_sheet):
    return lambda text, **decided: read_sheet(f"Name: Ilka\nClass: Cook\n\n{text}", **decided)


@pytest.mark.parametrize("layout", LAYOUTS | SPREADSHEETS)
def test_every_layout_gives_the_same_character(gm, layout):
    assert values(stored(gm, (LAYOUTS | SPREADSHEETS)[layout])) == EXPECTED


@pytest.mark.parametrize("layout", LAYOUTS)
def test_windows_saves_the_same_sheet(gm, layout):
    saved = LAYOUTS[layout].replace(": ", ":\xa0").replace("\n", "\r\n")
    assert stored(gm, saved, "utf-16") == stored(gm, LAYOUTS[layout])


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("# Spire character sheet", "Imported character"),
        ("# ?, She/her", "Imported character"),
        ("Name: ?", "Imported character"),
        ("# Charakterbogen\n## Allgemein", "Imported character"),
        ("# Ada Quill – Cook", "Ada Quill"),
        ("# Ada Quill - Character Sheet", "Ada Quill"),
        ("**Ada Quill** he/they", "Ada Quill"),
        ("# Sheet\n## Name\nAda Quill", "Ada Quill"),
        ("| Name | Ada Quill |\n|---|---|", "Ada Quill"),
    ],
)
def test_the_name(gm, title, name):
    assert stored(gm, f"{title}\nClass: Cook\nSkills: Fix")["name"] == name


def test_the_whole_set_without_a_mark_means_none(read):
    skills = [
        "Compel",
        "Deceive",
        "Fight",
        "Fix",
        "Investigate",
        "Pursue",
        "Resist",
        "Sneak",
        "Steal",
    ]
    table = "| Skill | Mastery |\n|---|---|\n" + "".join(f"| {each} | |\n" for each in skills)
    for text in (table, "Skills: " + ", ".join(skills), "## Skills\n- " + "\n- ".join(skills)):
        assert read(text).sheet.skills == []


@pytest.mark.parametrize(
    "line",
    ["Blood: 4", "Stress: Blood 2-3", "Stress: Mind 1/5", "Armour: a lot", "Stress: 4", "Mind 1.5"],
)
def test_an_unclear_number_is_in_the_notes(read, line):
    draft = read(line)
    assert not any([*draft.sheet.stress.values(), *draft.sheet.free_slots.values()])
    assert not draft.sheet.armour
    assert line.removeprefix("Stress: ") in notes(draft)


@pytest.mark.parametrize(
    ("rows", "slots"),
    [
        ("Blood [x][x][ ][ ]\nMind [ ][ ][ ][ ]", [0] * 5),
        ("Blood ●●\nMind ●", [2, 1, 0, 0, 0]),
        ("Blood ☐☐\nMind ☐", [2, 1, 0, 0, 0]),
        ("Blood ☐☐☐☐☐\nMind ☐☐☐☐☐\nSilver ☐☐☐☐☐\nShadow ☐☐☐☐☐\nReputation ☐☐☐☐☐", [0] * 5),
    ],
)
def test_rows_of_marks(read, rows, slots):
    found = read(f"## Free slots\n{rows}").sheet.free_slots
    assert [found.get(track, 0) for track in Track] == slots


def test_what_is_no_value_is_in_the_notes(read_sheet):
    kept = {
        "headings": ["she/her", "Crossbow", "Lantern"],
        "open tables": ["Cuts, 2 or more", "A knack gives mastery.", "Blood 9"],
        "boxes": ["somebody who owes you", "TOLL"],
        "nested list": ["Favourite dish: eel"],
        "whole sets": ["Knell: not taken yet"],
    }
    for layout, texts in kept.items():
        found = notes(read_sheet(LAYOUTS[layout]))
        assert [text for text in texts if text not in found] == []
    assert notes(read_sheet(LAYOUTS["chat message"])) == ""


def test_bonds_fallout_and_toughness(read):
    sheet = read(
        "Ausdauer 2, Willenskraft 3\nZähigkeit: 4/7\nCharakterwürfel: W4, W8, W12\n\n"
        "## Bonds\n- The docks (street, stress 2): they hide me\n\nAn idle remark, no more.\n"
        "## Konsequenzen\n- Humpelt (gering, Blut)\n### Resolved\n- Severe Mind: Dread\n"
    ).sheet
    assert (sheet.endurance, sheet.willpower, sheet.toughness_lost) == (2, 3, 3)
    assert (sheet.smallest_die, sheet.middle_die, sheet.largest_die) == (4, 8, 12)
    assert [(i.name, i.level, i.stress, i.description) for i in sheet.items] == [
        ("The docks", "street", 2, "they hide me")
    ]
    assert [(f.severity, f.track, f.resolved) for f in sheet.fallout] == [
        ("minor", "blood", False),
        ("severe", "mind", True),
    ]


def test_another_games_sheet_fills_no_field(read):
    for text in (
        "Strength: 16\nDexterity: 12\nWisdom: 9",
        "Calling: Penitent\nSkills: Sneak\nEcho: 2",
    ):
        draft = read(text)
        assert (draft.sheet.strength, draft.sheet.skills, draft.sheet.character_class) == (
            0,
            [],
            "",
        )
        assert notes(draft).endswith(text)


def test_a_pasted_sheet_is_previewed_and_corrected(player):
    text, before = LAYOUTS["headings"], row_counts()
    preview = post(player, "preview_characters", text=text).json()
    assert preview["correctable"] and row_counts() == before
    assert sorted(map(summary, preview["characters"][0]["lines"])) == EXPECTED["items"]

    items = [{"kind": "weapon", "name": "Maul", "damage": "d8", "uses": 2}, {"kind": "bond"}]
    changes = {"name": "Mirel", "skills": [], "stress": {"blood": 4}, "items": items}
    answer = post(player, format="json", text=text, private_notes="Mine", **changes)
    sheet = get(player.user, "export_character", answer.json()["characters"][0]["id"]).json()
    assert sheet["character"]["private_notes"] == "Mine"
    assert values(sheet["character"]) == EXPECTED | {
        "name": "Mirel",
        "skills": set(),
        "stress": {"blood": 4, "mind": 2},
        "items": [("weapon", "Maul", "d8")],
    }


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"text": " "}, "text"),
        ({"armour_marked": 3}, "armour_marked"),
        ({"smallest_die": 20}, "middle_die"),
        ({"stress.blood": "-1"}, "stress"),
        ({"name": ""}, "name"),
        ({"moves.abc": "nowhere"}, "moves"),
        ({"answers.ticks": "perhaps"}, "answers"),
        ({"text": '[{"name": "Ilka"}, {"name": "Ada"}]', "armour": 1}, "file"),
    ],
)
def test_a_bad_correction_changes_nothing(player, data, field):
    before = row_counts()
    answer = post(player, **{"text": LAYOUTS["headings"]} | data)
    assert (answer.status_code, list(answer.json())) == (400, [field])
    assert row_counts() == before


def test_a_text_far_too_long_for_a_sheet_is_refused(gm):
    text = "Name: Ilka\nClass: Cook\n" + "[*|(" * 1_000_000
    answer = send_characters(gm, text.encode(), "preview_characters", filename="a.md")
    assert "200000 characters" in answer.json()["file"][0]


PIECES = sorted({line for text in LAYOUTS.values() for line in text.split("\n")})
SCRAPS = st.text("|║│-=#*_[]()<>:,;/ \t\nxO1+?~%\\", max_size=12)


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(st.sampled_from(PIECES), SCRAPS, st.integers(0, 60)), max_size=25))
def test_any_jumble_of_lines_gives_a_valid_sheet(read, parts):
    draft = read("\n".join(line[:cut] + scrap + line[cut:] for line, scrap, cut in parts))
    assert convert(to_builtins(draft.sheet), Sheet).name == "Ilka"


@pytest.mark.parametrize(
    "text",
    [
        "## Resistances\n### Blood\nStress: 2\nFree slots: 1",
        "- Blood\n  - Stress: 2\n  - Slots: 1",
        "Free slots:\nMind:\n🩸 Blood: 1\n\nStress:\n2 Blood",
        "Blood: stress 2, free slots 1",
        "Track\tSlots\tStress\nBlood\t1\t2",
    ],
)
def test_ways_to_write_a_track(read, text):
    sheet = read(text).sheet
    assert (sheet.stress["blood"], sheet.free_slots["blood"]) == (2, 1)


def test_an_empty_label_right_before_another_is_no_value(read):
    sheet = read("Refresh Background: Docks").sheet
    assert (sheet.refresh_action, sheet.background) == ("", "Docks")
