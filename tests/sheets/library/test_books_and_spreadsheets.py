"""Lists as they come out of a PDF or a spreadsheet, and what a GM corrects in their preview."""

import pytest

from tests.party import upload
from tests.sheets.library.pasted_lists import LISTS
from tests.sheets.library.test_library import listed
from tests.sheets.library.test_pasted import paste


def pasted(party, name, **more):
    kind, text = LISTS[name]
    return paste(party, text, kind, **more)


def preview(party, text, kind="class", **more):
    return party.gm.post(party.campaign + "library/paste/preview/", kind=kind, text=text, **more)


def line_with(seen, words):
    (line,) = (line for line in seen["source_lines"] if words in line["source"])
    return line


def counts(seen):
    return seen["added"], seen["replaced"], seen["unchanged"]


def abilities_of(now, name):
    return {n: e["tier"] for n, e in now.items() if e["class"] == now[name]["id"]}


def granted(now, name):
    return [each["name"] for each in now.values() if each["id"] in now[name]["grants"]["entries"]]


def test_two_classes_of_a_pdf_are_right_without_a_correction(party):
    now = pasted(party, "from a PDF")
    assert [name for name in now if now[name]["kind"] == "class"] == ["Bell Keeper", "Rat Queen"]
    assert abilities_of(now, "Bell Keeper") == {
        **dict.fromkeys(["The Hour Is Mine", "Deaf as a Post"]),
        **dict.fromkeys(["Change Ringing", "Rope Walker", "Pigeon Post", "Toll"], "low"),
        **dict.fromkeys(
            ["Curfew", "A Very Long Name for a Rather Small Trick", "Cracked Bell"], "medium"
        ),
        **dict.fromkeys(["Thirteen O’clock", "Who’s There?", "Silence!"], "high"),
    }
    grants = now["Bell Keeper"]["grants"]
    assert grants["free_slots"] == {"mind": 2, "reputation": 1, "shadow": 1}
    assert grants["domains"] == ["Religion", "Technology", "High Society"]
    assert grants["refresh"] == "Make somebody important arrive too late, or far too early."
    assert len(grants["bonds"]) == 2 and "why you owe them." in now["Bell Keeper"]["text"]
    assert now["Rope Walker"]["text"].endswith("climb, swing or fall.")
    assert now["Cracked Bell"]["text"].endswith(
        "first minor Mind fallout that you suffer each session."
    )
    assert "\n" not in now["The Hour Is Mine"]["text"] + now["Curfew"]["text"]
    assert now["Pigeon Post"]["text"].endswith("pigeons.\nNote: they expect to be fed.")
    assert party.gm.list(party.campaign + "pages/") == []


def test_either_and_or_are_a_choice_and_a_kit_gives_all_its_things(party):
    now = pasted(party, "from a PDF")
    kit, rope = now["Iron clapper + Leather apron"], now["Weighted rope"]
    assert [each["entries"] for each in now["Bell Keeper"]["choices"]] == [[kit["id"], rope["id"]]]
    chosen = [now["Bell Keeper"]["id"], kit["id"]]
    made = party.anna.post(party.campaign + "characters/", name="Ada", from_library=chosen)
    sheet = party.anna.get(f"characters/{made['id']}/")
    names = {item["name"] for item in sheet["items"]}
    assert {"Iron clapper", "Leather apron", "Deaf as a Post"} <= names
    assert sheet["armour"] == 2 and not names & {"Weighted rope", "Curfew"}


@pytest.mark.parametrize(
    ("name", "of_class", "tiers"),
    [
        ("from a German PDF", "Glockenwart", [None, "low", "medium", "high"]),
        ("in German Markdown", "Türmerin", [None, "low", "high"]),
        ("without capitals", "Bell Keeper", [None, None, "low", "low"]),
        ("without capitals", "Rat Queen", [None]),
        ("abilities as CSV", "Koch", [None, "low"]),
    ],
)
def test_abilities_find_their_class_and_their_tier(party, name, of_class, tiers):
    assert list(abilities_of(pasted(party, name), of_class).values()) == tiers


def test_the_words_of_german_spire_tables(party):
    grants = pasted(party, "from a German PDF")["Glockenwart"]["grants"]
    assert (grants["skills"], grants["domains"]) == (
        ["Resist", "Fix"],
        ["Religion", "High Society"],
    )
    assert grants["free_slots"] == {"mind": 2, "reputation": 1}
    assert grants["refresh"] == "Lass jemanden zu einem wichtigen Treffen zu spät kommen."


def test_fallout_has_the_track_of_its_bracket_or_else_of_its_heading(party):
    pasted(party, "fallout from a PDF")
    found = party.gm.list(party.campaign + "library/")
    assert [(each["name"], each["track"], each["severity"]) for each in found] == [
        ("Bleeding", "blood", "minor"),
        ("Tired", "blood", "minor"),
        ("Tired", "mind", "minor"),
        ("Broken Arm", "blood", "moderate"),
        ("Panicked", "mind", "minor"),
        ("Dying", "blood", "severe"),
        ("Ruined", "reputation", "severe"),
        ("Ruined", "silver", "severe"),
    ]


@pytest.mark.parametrize(
    ("name", "entry", "values"),
    [
        ("gear as CSV", "Sabre", {"damage": "d6", "tags": ["Brutal", "Showy"], "text": "Cost: 12"}),
        ("gear as CSV", "Rope", {"kind": "equipment", "text": "Cost: 1"}),
        ("opponents as CSV", "Guard", {"toughness": 6, "armour": 2, "text": ""}),
        ("opponents", "Watchman", {"toughness": 6, "armour": 1, "text": "Bored, and cold."}),
        (
            "fallout as cells",
            "Broke",
            {"track": "silver", "severity": "moderate", "text": "No coin."},
        ),
        ("classes as CSV", "Sailor", {"kind": "class", "text": "Sails."}),
    ],
)
def test_a_column_fills_its_field(party, name, entry, values):
    found = pasted(party, name)[entry]
    assert {field: found[field] for field in values} == values


def test_a_csv_file_from_windows_is_read_and_named_after_its_source(party):
    content = "Ability;Class;Source\r\nFlambé;Cook;Kitchen\r\n".encode("cp1252")
    party.gm.post(party.campaign + "library/paste/", kind="ability", file=upload(content))
    now = listed(party.gm, party)
    assert (list(now), now["Flambé"]["pack"]) == (["Cook", "Flambé"], "Kitchen")


def test_a_title_or_a_fence_around_the_cells_is_no_entry(party):
    text = "```csv\nOur homebrew\n\nClass,Ability,Tier\nCook,Taste,Core\n```"
    seen = preview(party, text)
    assert ([each["name"] for each in seen["entries"]], seen["notes"]) == (
        ["Cook", "Taste"],
        "Our homebrew",
    )


COOK = "Cook\nEquipment: boat hook, Padded coat (Armour 1)\nAbilities:\n- Taste: Name a poison."


@pytest.mark.parametrize("more", [{}, {"keep": False}])
def test_a_bare_name_refers_to_the_librarys_entry_and_never_replaces_it(party, more):
    party.gm.post(party.campaign + "library/starter/", language="en")
    before = listed(party.gm, party)
    now = paste(party, COOK, "class", **more)
    assert granted(now, "Cook") == ["Boat hook", "Padded coat", "Taste"]
    assert now["Boat hook"] == before["Boat hook"] and len(now) == len(before) + 2
    assert (now["Padded coat"] == before["Padded coat"]) == (not more)


def test_replacing_is_a_choice_that_shows_what_changes_and_keeps_what_is_not_stated(party):
    party.gm.post(party.campaign + "library/starter/", language="en")
    before, seen = listed(party.gm, party)["Padded coat"], preview(party, COOK)
    (coat,) = (entry for entry in seen["entries"] if entry["changes"])
    assert coat["changes"] == {"grants": {"before": {"armour": 2}, "after": {"armour": 1}}}
    assert counts(seen) == (2, 0, 2)
    assert counts(preview(party, COOK, replace=[coat["id"]])) == (2, 1, 1)
    now = paste(party, COOK, "class", replace=[coat["id"]])["Padded coat"]
    assert (now["grants"]["armour"], now["text"]) == (1, before["text"])
    party.gm.post(party.campaign + "library/undo-import/")
    assert listed(party.gm, party)["Padded coat"] == before


def test_what_is_said_of_an_entry_that_stays_is_in_the_notes(party):
    paste(party, "Rope: Long\nLamp")
    seen = preview(party, "Rope: Short\nLamp", "equipment")
    assert (seen["notes"], [line["in_notes"] for line in seen["source_lines"]]) == (
        "Rope: Short",
        [True, False],
    )


def test_a_sentence_of_gear_names_the_librarys_things(party):
    paste(party, "Rope\nOil lamp\nChalk\nInk")
    now = paste(party, "Class: Cook\nEQUIPMENT\n• a rope and an oil lamp\n• Chalk or Ink", "class")
    assert (len(now), granted(now, "Cook")) == (5, ["Rope", "Oil lamp"])
    assert now["Cook"]["choices"][0]["entries"] == [now["Chalk"]["id"], now["Ink"]["id"]]


def test_the_counts_follow_a_corrected_name(party):
    paste(party, "Rope: Long")
    (typo,) = preview(party, "Rpoe: Short", "equipment")["entries"]
    corrected = {"names": {typo["id"]: "Rope"}}
    assert counts(preview(party, "Rpoe: Short", "equipment", **corrected)) == (0, 0, 1)
    assert paste(party, "Rpoe: Short", **corrected)["Rope"]["text"] == "Long"
    assert counts(preview(party, "Rpoe: Short", "equipment", keep=False, **corrected)) == (0, 1, 0)


TWO = """\
COOK
SKILLS: Fix
CORE ABILITIES
TASTE. You name any poison that has been put
The City by Night
into a dish, a drink or a medicine.
STIR. It thickens.
TRICKS OF THE TRADE
KNOTS. They hold.
SAILOR
SKILLS: Resist
"""


def test_lines_are_sent_to_another_class_tier_or_line_and_the_rest_follows(party):
    seen = preview(party, TWO)
    moves = {
        "The City": "dropped",
        "TRICKS OF": "under-high",
        "STIR.": f"low of-{line_with(seen, 'SAILOR')['id']}",
        "Resist": "above",
    }
    moves = {line_with(seen, words)["id"]: to for words, to in moves.items()}
    assert (seen["added"], preview(party, TWO, moves=moves)["added"]) == (6, 5)
    now = paste(party, TWO, "class", moves=moves)
    assert abilities_of(now, "Cook") == {"Taste": None, "Knots": "high"}
    assert (abilities_of(now, "Sailor"), granted(now, "Cook")) == ({"Stir": "low"}, ["Taste"])
    assert now["Taste"]["text"].endswith("put into a dish, a drink or a medicine.")
    assert now["Sailor"]["text"] == "SKILLS: Resist"


def test_an_ability_is_sent_to_a_hidden_class_of_the_library_and_is_hidden_with_it(party):
    spy = party.gm.post(party.campaign + "library/", kind="class", name="Spy", hidden=True)["id"]
    line = line_with(preview(party, "Listen: You hear.", "ability"), "Listen")
    now = paste(party, "Listen: You hear.", "ability", moves={line["id"]: f"of-{spy}"})
    assert (now["Listen"]["class"], listed(party.anna, party)) == (spy, {})


def test_a_named_line_below_no_heading_is_a_question(party):
    text = "Cook\nSkills: Fix\n\n- Taste: Name a poison."
    assert [question["key"] for question in preview(party, text)["questions"]] == ["named"]
    assert counts(preview(party, text, answers={"named": "yes"})) == (2, 0, 0)
    assert paste(party, text, "class")["Cook"]["text"] == "Taste: Name a poison."


def test_what_no_entry_has_room_for_is_on_a_hidden_page_once(party):
    text = "Saga: " + "It goes on. " * 200 + "The end."
    for _time in range(2):
        assert paste(party, text, pack="Book")["Saga"]["text"].endswith("…")
    (page,) = party.gm.list(party.campaign + "pages/")
    assert party.gm.get(f"pages/{page['id']}/")["text"] == text
    assert party.anna.list(party.campaign + "pages/") == []


def test_a_comment_reaches_no_entry(party):
    now = paste(party, "# Cook\nFeeds. %%A spy.%%\n<!-- Poisons. -->\nSkills: Fix", "class")
    (page,) = party.gm.list(party.campaign + "pages/")
    assert now["Cook"]["text"] == "Feeds."
    assert party.gm.get(f"pages/{page['id']}/")["text"] == "%%A spy.%%\n<!-- Poisons. -->"


COOKS = "COOK\nSKILLS: Fix\nLOW\n"


@pytest.mark.parametrize(
    ("kind", "text", "entries"),
    [
        ("class", COOKS + "STIR. It goes\n34\nCHAPTER TWO\non.", {"Stir": "It goes on."}),
        ("class", COOKS + "STIR. Go.\n35 | THE CITY\nBOIL. Go.", {"Stir": "Go.", "Boil": "Go."}),
        (
            "class",
            COOKS + "STIR. Go.\nSeite 12\n- 13 -\nREQUIRES: A pot",
            {"Stir": "Go.\nREQUIRES: A pot"},
        ),
        (
            "class",
            COOKS + "STIR. Take one of the tier\nMedium",
            {"Stir": "Take one of the tier Medium"},
        ),
        ("class", COOKS + "TOOLS\nYou make them.\n:", {"Tools": "You make them.\n:"}),
        ("class", COOKS + "STIR. Go. Feed an\nNPC.\nHIGH", {"Stir": "Go. Feed an NPC."}),
        ("class", COOKS + "STIR. Go. See also\nBOIL.", {"Stir": "Go. See also BOIL."}),
        ("class", COOKS + "STIR. Go.\nChoose one:\n• Salt", {"Stir": "Go.\nChoose one:\n- Salt"}),
        ("class", "Cook\nLOW\n**A Long\nName.** Go.", {"A Long Name": "Go."}),
        ("class", "# Cook\n## Low\n### Blood\nYou smell it.", {"Blood": "You smell it."}),
        ("ability", "Boil: Go.\nRoast (high, 3/session): Go.", {"Boil": "Go.", "Roast": "Go."}),
        (
            "ability",
            "Strength: You lift.\nWeapon: All is one.",
            {"Strength": "You lift.", "Weapon": "All is one."},
        ),
        ("ability", "Name\tText\nLOW\t\nStir\tGo.", {"Stir": "Go."}),
        (
            "equipment",
            "Rope, 10 m\nARMOUR\nMail (Armour 3, Heavy)",
            {"Rope, 10 m": "", "Mail": "Heavy"},
        ),
        ("equipment", "Name,Armour,Price,Weight\nMail,3,40,12", {"Mail": "Price: 40\nWeight: 12"}),
    ],
)
def test_where_an_entry_ends(party, kind, text, entries):
    seen = preview(party, text, kind)
    assert {e["name"]: e["text"] for e in seen["entries"] if e["name"] != "Cook"} == entries
    assert seen["notes"] == ""


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("class", "COOK\nSKILLS: Fix\nLOW\nSTIR. Go.\nOLD\nSALT\nCORE TRAITS\nSKILLS: Resist"),
        ("class", "Cook\nSkills: Fix\nOld Salt\nDomains: Crime\nSkills: Resist"),
        ("class", "Cook\nSkills: Fix\n\nOld Salt:\nSkills: Resist"),
        ("class", "Class,Skills,Abilities\nCook,Fix,Taste\nOld Salt,Resist,Knots"),
        ("class", "\tCook\tOld Salt\nSkills\tFix\tResist"),
        ("background", "COOK. You cooked.\nSkill: Fix\nOLD SALT. You sailed.\nSkill: Resist"),
        ("background", "COOK: Fix, +2 Mind. You cooked.\nOLD SALT: Resist, Crime"),
    ],
)
def test_each_class_or_background_has_its_own_grants(party, kind, text):
    found = {
        n: e["grants"]["skills"] for n, e in paste(party, text, kind).items() if e["kind"] == kind
    }
    assert found == {"Cook": ["Fix"], "Old Salt": ["Resist"]}


def test_a_merged_class_cell_counts_for_the_rows_below(party):
    now = paste(party, "Class;Ability;Tier\nCook;Taste;Core\n;Stir;Low", "ability")
    assert abilities_of(now, "Cook") == {"Taste": None, "Stir": "low"}


@pytest.mark.parametrize(
    "text",
    [
        "# Cook\n## Abilities\n- Taste: Good.\n## DM Wissen\nCANARY\n### More\n- CANARY",
        "Cook\nAbilities:\n- Taste: Good.\n  GM only: CANARY\n  and CANARY\n- Stir",
        "# Cook\n> [!secret]- Careful\n> CANARY\n\nSkills: Fix",
        "- Cook: Feeds. (GM: CANARY (twice), and CANARY) Often.",
        'Name,Description\nCook,"Feeds [Secret: CANARY]."',
        "Name,Description,GM Notes\nCook,Feeds.,CANARY",
        'Name,Description,"Notes\nGM only"\nCook,Feeds.,CANARY',
        'Name,Description\nCook,"Feeds.\n\n**Secret:** CANARY\nand CANARY"',
        'Name,Description\nCook,"GM only\nCANARY"',
        "Name,Description,Origin\nCook,Feeds.,GM: CANARY",
        "Name,Description\nGM notes,CANARY\nCook,Feeds.",
        "Name,Description\nCook,Feeds.\nGM only,\nCANARY,CANARY\nSpy,CANARY",
        "| Name | Description |\n|-|-|\n| Cook | Feeds.<br>**GM:** CANARY |",
    ],
)
def test_what_a_list_marks_for_the_gm_reaches_no_player(party, text):
    paste(party, text, "class")
    assert "Cook" in listed(party.anna, party)
    assert "CANARY" not in str(listed(party.gm, party))
    (page,) = party.gm.list(party.campaign + "pages/")
    assert party.gm.get(f"pages/{page['id']}/")["text"].count("CANARY") == text.count("CANARY")


def test_new_gear_of_a_hidden_class_is_hidden_too(party):
    party.gm.post(party.campaign + "library/", kind="class", name="Spy", hidden=True)
    assert "Ring" in paste(party, "Spy\nEquipment: Ring (D3)", "class")
    assert listed(party.anna, party) == {}


def test_a_line_cannot_go_to_a_class_that_is_not_there(party):
    moves = {line_with(preview(party, "Stir", "ability"), "Stir")["id"]: "of-0"}
    party.gm.refused(
        400, party.campaign + "library/paste/", kind="ability", text="Stir", moves=moves
    )


def made_with(party, entry):
    made = party.anna.post(party.campaign + "characters/", name="Ada", from_library=[entry])
    return [item["name"] for item in party.anna.get(f"characters/{made['id']}/")["items"]]


def test_an_ability_that_the_editor_gives_a_class_and_no_tier_comes_with_the_class(party):
    def add(name, kind="ability", **values):
        return party.gm.post(party.campaign + "library/", kind=kind, name=name, **values)["id"]

    cook = add("Cook", "class")
    own = {"class": cook}
    add("Taste", **own)
    add("Secret sauce", hidden=True, **own)
    add("Flambé", tier="low", grants={"entries": [add("Fireproof", **own)]}, **own)
    party.gm.patch(f"library/{cook}/", choices=[{"name": "Art", "entries": [add("Bake", **own)]}])
    add("Open to all")
    assert made_with(party, cook) == ["Taste"]


@pytest.mark.parametrize("by_editor", [True, False])
def test_a_core_ability_that_gets_a_tier_no_longer_comes_with_its_class(party, by_editor):
    now = paste(party, "Cook\nAbilities:\n- Taste\n- Stir", "class")
    if by_editor:
        party.gm.patch(f"library/{now['Stir']['id']}/", tier="low")
    else:
        paste(party, "Stir (low)", "ability", keep=False)
    assert made_with(party, now["Cook"]["id"]) == ["Taste"]


def test_a_cell_for_gms_keeps_the_name_of_its_entry(party):
    paste(party, "Name,Description,GM Notes\nCook,Feeds.,A spy\nSmith,Forges.,A thief", "class")
    (page,) = party.gm.list(party.campaign + "pages/")
    text = party.gm.get(f"pages/{page['id']}/")["text"]
    assert "Cook, GM Notes: A spy" in text and "Smith, GM Notes: A thief" in text
