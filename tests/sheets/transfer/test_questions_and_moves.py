"""What a sheet says in two ways is asked, and any line can be sent elsewhere."""

from itertools import permutations

import pytest
from django.conf import settings
from django.utils import translation

from campaigns.actions.founding import STARTING_TRAITS
from sheets.core import labels
from sheets.transfer.text.places import source_lines
from sheets.transfer.text.words import term_of
from tests.sheets.transfer.calls import draft_of, id_of, imported, notes

HEAD = "Name: Ilka\nRefresh: Rest\n\n"
FORM = "Warden\nCLASS\nDock hand\nDURANCE"


def given(sheet):
    values = {
        "class": sheet.character_class,
        "background": sheet.background,
        "skills": sheet.skills,
        "stress": {track: n for track, n in sheet.stress.items() if n},
        "slots": {track: n for track, n in sheet.free_slots.items() if n},
        "armour": sheet.armour,
        "marked": sheet.armour_marked,
        "lost": sheet.toughness_lost,
        "items": [(item.kind, item.name) for item in sheet.items],
    }
    return {name: value for name, value in values.items() if value}


@pytest.mark.parametrize(
    ("text", "key", "answer", "values"),
    [
        ("Blood: 4", "numbers", "stress", {"stress": {"blood": 4}}),
        ("## Resistances\nMind ●●", "numbers", "slots", {"slots": {"mind": 2}}),
        ("Blood: ☐☐☐☐☐", "empty", "slots", {"slots": {"blood": 5}}),
        ("## Resistances\nBlood [ ] [ ] [ ] [ ] [ ]", "empty", "nothing", {}),
        ("Free slots: Blood ☒☐☐", "ticks", "ticked", {"slots": {"blood": 1}}),
        ("Armour: ☒☐☐", "ticks", "all", {"armour": 3, "marked": 1}),
        (FORM, "labels", "below", {"class": "Warden", "background": "Dock hand"}),
        (FORM, "labels", "above", {"class": "Dock hand"}),
    ],
)
def test_an_open_question_leaves_its_lines_in_the_notes(gm, text, key, answer, values):
    draft = draft_of(gm.campaign, HEAD + text)
    assert (list(draft.ledger.asked), given(draft.sheet)) == ([key], {})
    assert text.split("\n")[-1] in notes(draft)
    answered = draft_of(gm.campaign, HEAD + text, answers={key: answer})
    assert given(answered.sheet) == values
    assert answer == "above" or notes(answered) == ""


@pytest.mark.parametrize(("answer", "skills"), [("", ["Fight"]), ("yes", ["Fight", "Fix"])])
def test_a_name_without_a_tick_beside_one_that_has_it_is_a_question(gm, answer, skills):
    draft = draft_of(gm.campaign, HEAD + "Skills: Fight ✓, Fix", answers={"unmarked": answer})
    assert (draft.sheet.skills, "Fix" in notes(draft)) == (skills, not answer)


@pytest.mark.parametrize(
    ("title", "answer", "name", "character_class"),
    [
        ("## LOCK KEEPER – Piet Eel", "", "Piet Eel", "Lock Keeper"),
        ("# Piet Eel – Cook", "", "Piet Eel – Cook", ""),
        ("# PIET EEL – Cook", "second", "PIET EEL", "Cook"),
    ],
)
def test_a_title_may_name_the_class(gm, title, answer, name, character_class):
    sheet = draft_of(gm.campaign, f"{title}\nSkills: Fix", answers={"title": answer}).sheet
    assert (sheet.name, sheet.character_class) == (name, character_class)


@pytest.mark.parametrize(
    ("text", "values", "is_noted"),
    [
        ("Skills: Steal*, Fix, Fight†", {"skills": ["Steal", "Fix", "Fight"]}, True),
        ("Skills: Fix (K), Fight", {"skills": ["Fix", "Fight"]}, True),
        ("Skills: Fix (knack)", {"skills": ["Fix"], "items": [("mastery", "Fix")]}, False),
        ("Skills: Fix*, Fight\n(* = knack)", {"skills": ["Fix", "Fight"]}, True),
        ("Skills: Fix★, Fight\n* knack", {"skills": ["Fix", "Fight"]}, True),
        (
            "**Bonds**\n| Name | Level |\n|---|---|\n| Ana | City |",
            {"items": [("bond", "Ana")]},
            False,
        ),
        ("Bonds:\n- Street-level: Dockers", {"items": [("bond", "Dockers")]}, False),
        (
            "| Ability | Taken |\n|---|---|\n| Toll | x |",
            {"items": [("class_ability", "Toll")]},
            False,
        ),
        ("Toughness: 6/9", {}, True),
        ("Toughness: 3/5", {"lost": 2}, False),
        ("Total stress: 7", {}, True),
        ("Stress: Mind 2\nTotal: 2", {"stress": {"mind": 2}}, False),
        ("Stress: Blood ☐☐☐☐☐", {}, False),
        ("Armour: 2 (1 used)", {"armour": 2, "marked": 1}, False),
        (
            "Gear: 2,5 m rope, Ink",
            {"items": [("equipment", "2,5 m rope"), ("equipment", "Ink")]},
            False,
        ),
    ],
)
def test_what_fits_no_field_as_it_stands_is_kept_word_for_word(gm, text, values, is_noted):
    draft = draft_of(gm.campaign, HEAD + text)
    assert (given(draft.sheet), notes(draft)) == (values, text * is_noted)


@pytest.mark.parametrize(
    ("text", "words", "to", "values"),
    [
        ("Class: Cook\nSailor", "Sailor", "class", {"class": "Sailor"}),
        ("Gear: Fix, Fight", "Gear", "skills", {"skills": ["Fix", "Fight"]}),
        ("Stress: Blood 2", "Stress", "slots", {"slots": {"blood": 2}}),
        ("Gear: Rope", "Gear", "notes", {}),
        ("## Gear\n- Silk\n- rope", "rope", "above", {"items": [("equipment", "Silk")]}),
        (
            "## Stuff\n- Ink\n- Pen",
            "Stuff",
            "under-bond",
            {"items": [("bond", "Ink"), ("bond", "Pen")]},
        ),
    ],
)
def test_a_line_goes_where_it_is_sent(gm, text, words, to, values):
    line = id_of(draft_of(gm.campaign, HEAD + text).ledger, words)
    draft = draft_of(gm.campaign, f"Age: 31\n{HEAD}{text}", moves={line: to})
    assert given(draft.sheet) == values
    (went,) = (each.to for each in source_lines(draft.ledger) if each.id == line)
    assert went == {"slots": "numbers", "under-bond": "heading"}.get(to, to)


@pytest.mark.parametrize(
    "text",
    [
        "Skills: [x] Fight [o] Fix",
        "Skills\nO Fix\nX Fight",
        "Skills\n✓ Fight\n✗ Fix",
        "SKILLS     DOMAINS\n[x] Fight  [ ] Crime\n[ ] Fix    [ ] Order",
        "| Fix | FALSE | Fight | TRUE |\n| Steal | FALSE | Crime | FALSE |",
        "| | Domains | | Skills |\n| Crime | no | Fight | yes |\n| Order | no | Fix | no |",
        "| Skill | Taken | Knack |\n| Fight | yes | |\n| Fix | no | |",
    ],
)
def test_only_a_mark_that_says_yes_gives_a_skill(gm, text):
    draft = draft_of(gm.campaign, HEAD + text)
    assert (draft.sheet.skills, draft.sheet.domains) == (["Fight"], [])
    assert "Fix" in " ".join(line.dropped for line in source_lines(draft.ledger))


@pytest.mark.parametrize(
    "text",
    [
        "# Ada\nSkills: Fight\n## Contacts\nName: Piet\nSkills: Steal",
        "# Ada\nSkills: Fight\n## My hound\nSkills: Steal\nArmour: 1",
        "Name,Skills\nAda,Fight\nPiet,Steal",
        "Name\tAda\tPiet\nSkills\tFight\tSteal",
    ],
)
def test_somebody_else_in_the_text_gives_the_sheet_nothing(gm, text):
    draft = draft_of(gm.campaign, text)
    assert (draft.sheet.name, given(draft.sheet)) == ("Ada", {"skills": ["Fight"]})
    assert "Steal" in notes(draft)


def test_an_empty_row_ends_a_table_and_a_sentence_describes_the_cell_above(gm):
    text = "Track,Stress,,Abilities\nBlood,3,,Toll\n,,,It rings out.\n,,,\nClass,Cook,,"
    sheet = draft_of(gm.campaign, text).sheet
    assert given(sheet) == {
        "class": "Cook",
        "stress": {"blood": 3},
        "items": [("class_ability", "Toll")],
    }
    assert sheet.items[0].description == "It rings out."


def test_only_the_thing_that_has_the_die_is_a_weapon(gm):
    text = HEAD + "Gear: Oar (D6), gin\n- Bag\n  - Knife (D3)"
    kinds = [kind for kind, _name in given(draft_of(gm.campaign, text).sheet)["items"]]
    assert kinds == ["weapon", "equipment", "equipment"]


FOUNDRY = """{"name": "Ada", "type": "character", "_stats": {"systemId": "spire"},
"system": {"class": "Cook"}, "items": [{"type": "bond", "name": "Piet", "system":
{"description": "Kind.<section class='secret'>CANARY</section>"}}]}"""


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "## Abilities\n- Joust: Charge.\n### DM Wissen\nCANARY",
        HEAD + "Bonds:\n- Piet\n  GM only: CANARY",
        HEAD + "Bonds:\n- Piet\n> [!secret]\n> CANARY",
        HEAD + "Bonds:\n- Piet (SL: CANARY)",
        HEAD + "Bonds:\n- Piet\n- (GM: he lies) CANARY",
        HEAD + "Bonds:\n- Piet\n> [!note] Piet (GM: he lies)\n> CANARY",
        HEAD + "Bonds:\n- Piet <!-- Mind (GM: he lies) CANARY -->",
        "She is tall.\n\n## GM notes\nCANARY",
        'Name,Ada\nClass,Cook\nSkills,Fight\nBonds,"Piet\nGM only: CANARY"',
        "Name,Ada\nClass,Cook\nSkills,Fight\nGM notes,CANARY\nRefresh,Eat",
        FOUNDRY,
        pytest.param(
            HEAD + "\n" * 5_000 + "## GM notes\nCANARY", id="past the lines that are read"
        ),
    ],
)
def test_what_a_sheet_marks_for_the_gm_is_theirs_or_its_own_players(gm, player, text):
    for member, field in ((gm, "gm_notes"), (player, "private_notes")):
        sheet, _warnings = imported(member, text.encode(), filename="a.txt")
        assert [name for name, value in sheet.items() if "CANARY" in str(value)] == [field]


def test_lines_of_a_text_that_is_no_sheet_can_be_moved_too(gm):
    text = "She is tall.\n- Rope"
    draft = draft_of(
        gm.campaign, text, {id_of(draft_of(gm.campaign, text).ledger, "Rope"): "equipment"}
    )
    assert (given(draft.sheet), notes(draft)) == (
        {"items": [("equipment", "Rope")]},
        "She is tall.",
    )


def test_the_campaigns_own_skills_are_known(party):
    party.gm.post(party.campaign + "traits/", kind="skill", name="Sail a boat well")
    text = "Name: Ilka\n- [x] sail a boat well\n- [ ] Fight"
    assert imported(party.anna.member, text.encode(), filename="a.md")[0]["skills"] == [
        "Sail a boat well"
    ]


def test_a_bare_name_gets_the_librarys_text_and_rules_unless_that_is_hidden(party):
    library = party.campaign + "library/"
    party.gm.post(
        library, kind="weapon", name="Ladle", text="Heavy.", damage="d3", grants={"armour": 1}
    )
    party.gm.post(library, kind="equipment", name="Vial", text="Poison.", hidden=True)
    text = "Name: Ilka\nGear: ladle, Vial, Ladle (D8)"
    sheet, _warnings = imported(party.anna.member, text.encode(), filename="a.md")
    found = [(item["kind"], item["damage"], item["description"]) for item in sheet["items"]]
    assert sorted(found) == [
        ("equipment", "1", ""),
        ("weapon", "d3", "Heavy."),
        ("weapon", "d8", ""),
    ]
    assert sheet["armour"] == 0


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_reader_knows_the_words_of_the_screens(language):
    groups = [("label", labels.TRACK), ("label", labels.ABILITY), ("level", labels.LEVEL)]
    with translation.override(language):
        for group, names in [*groups, *STARTING_TRAITS.items()]:
            assert [term_of(group, str(name)) for name in names.values()] == list(names)


def test_the_order_of_a_sheets_columns_does_not_matter(gm):
    cells = {"Name": "Ada", "Equipment": "Rope", "Domains": "Crime", "Skills": "Fight"}
    for heads in permutations(cells):
        text = f"{','.join(heads)}\n{','.join(map(cells.get, heads))}"
        sheet = draft_of(gm.campaign, text).sheet
        read = sheet.name, [item.name for item in sheet.items], sheet.domains, sheet.skills
        assert read == ("Ada", ["Rope"], ["Crime"], ["Fight"]), text


def test_remarks_above_a_small_spreadsheet_do_not_hide_it(gm):
    text = "# Exported: 2020-10-05\n# Source: Excel\nName,Class,Skills\nAda,Cook,Fight"
    draft = draft_of(gm.campaign, text)
    assert (draft.sheet.name, draft.sheet.skills) == ("Ada", ["Fight"])
    assert "Excel" in notes(draft)
