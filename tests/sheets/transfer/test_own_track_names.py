import pytest

from tests.sheets.transfer.calls import client_of, draft_of, imported, send_characters

NAMES = {"blood": "Körper", "mind": "Echo", "silver": "Hard cash (coin)", "reputation": "Guter Ruf"}
TABLE = """| Resistance | Free slots | Stress |
|---|---|---|
| Körper | 1 | 2 |
| Echo | 0 | 0 |
| Guter Ruf | 0 | 3 |
| Hard cash (coin) | 4 | 0 |"""


@pytest.fixture
def anna(party):
    party.configure(track_names=NAMES)
    return party.anna.member


def read(member, text):
    return imported(member, f"# Ilka\n{text}".encode(), filename="sheet.md")


def given(values):
    return {track: number for track, number in values.items() if number}


@pytest.mark.parametrize(
    "text",
    [
        "Stress: Körper 2, Guter Ruf 3\nFree slots: körper 1, Hard cash (coin) 4",
        "## Stress\n- KÖRPER: 2\n- Guter Ruf: 3\n## Free slots\nBlood 1\nHard cash (coin): 4",
        TABLE,
    ],
)
def test_a_text_sheet_is_read_in_the_tables_words(anna, text):
    sheet, warnings = read(anna, text)
    assert given(sheet["stress"]) == {"blood": 2, "reputation": 3}
    assert given(sheet["free_slots"]) == {"blood": 1, "silver": 4}
    assert (warnings, sheet["private_notes"]) == ("", "")


def test_fallout_finds_its_track_and_all_texts_keep_their_words(anna):
    sheet, _warnings = read(anna, "Gear: Echo flute\n## Fallout\n- Minor Guter Ruf: Laughed at")
    assert [(f["track"], f["description"]) for f in sheet["fallout"]] == [
        ("reputation", "Minor Guter Ruf: Laughed at")
    ]
    assert [item["name"] for item in sheet["items"]] == ["Echo flute"]


def test_the_tables_word_counts_before_the_usual_one(party):
    party.configure(track_names={"mind": "Shadow", "shadow": "Cover"})
    sheet, _warnings = read(party.anna.member, "## Stress\nShadow: 1\nCover: 2")
    assert given(sheet["stress"]) == {"mind": 1, "shadow": 2}


def test_the_preview_names_the_track_as_the_table_does(party, anna):
    party.row.refresh_from_db()
    things = draft_of(party.row, "Class: Cook\nFree slots: Mind 4").ledger.things
    assert things[-1].result == ["Free slots: Echo 4"]


def test_a_text_that_is_a_sheet_only_in_these_words_is_previewed_and_corrected(party, anna):
    text = "Stress: Körper 2, Echo 1"
    preview = send_characters(anna, text.encode(), "preview_characters", filename="a.md").json()
    assert preview["correctable"]
    address = f"/api/v1/{party.campaign}characters/import/"
    answer = client_of(anna.user).post(address, {"text": text, "stress.mind": 5}).json()
    assert given(answer["characters"][0]["stress"]) == {"blood": 2, "mind": 5}


def test_a_pasted_list_is_read_in_the_tables_words(party, anna):
    text = """# Cook
Resistances: Guter Ruf +2, Körper +1
## Low advances
### Bribe (price d3 Hard cash (coin))
# Minor Guter Ruf fallout
Laughed at"""
    party.gm.post(party.campaign + "library/paste/", kind="class", text=text)
    cook, bribe, fallout = party.gm.list(party.campaign + "library/")
    assert cook["grants"]["free_slots"] == {"reputation": 2, "blood": 1}
    assert bribe["price"] == {"track": "silver", "amount": "d3"}
    assert (fallout["name"], fallout["track"]) == ("Laughed at", "reputation")


@pytest.mark.parametrize("kind", ["class", "background", "ability", "equipment", "fallout"])
def test_the_editor_names_the_tracks_as_the_table_does(party, anna, kind):
    entry = party.gm.post(party.campaign + "library/", kind=kind, name="Thing")["id"]
    page = party.gm.browser().get(f"/library/{entry}/dialog/").text
    assert ">Guter Ruf<" in page and ">Shadow<" in page
    assert "Reputation" not in page
