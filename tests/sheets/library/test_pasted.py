from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.errors import Invalid
from sheets.library.models import Kind
from sheets.library.preview import list_preview
from tests.sheets.library.test_library import listed

BOOK = """\
# Cook
Feeds the poor.
Skills: Fix, Fight
Domains: Low Society
Resistances: Blood +2, Armour +1
Refresh: Feed a stranger.
Equipment: Ladle (D3, Brutal), Apron
## Core abilities
### Taste (1/scene, mastery Investigate)
You know what is in it.

Always.
## Low advances
### Burn (price d3 Blood, easier)
# Gegner
- Ratte (schwach, Fertigkeit 1, Zähne (W3, Brutal)): Beißt.
Geringere Konsequenzen: Blut
Schnitt (schwerer Kämpfen, für die Szene)
Severe
Lame
"""


def paste(party, text, kind="equipment", **more):
    party.gm.post(party.campaign + "library/paste/", kind=kind, text=text, **more)
    return listed(party.gm, party)


@pytest.mark.parametrize(
    "text",
    [
        "Rope: Long and strong.\nLamp",
        "\ufeff• Rope \u2013 Long and strong.\r\n\r\n•\tLamp\r\n",
        "1. **Rope.** Long and strong.\n2. **Lamp**",
        "Rope:\u00a0Long and\nstrong.\nLamp\nLamp",
        "## Rope\nLong and strong.\n\n## Lamp ##",
        "Name\tText\nRope\tLong and strong.\nLamp\t",
        "| Name | Text |\n|---|---|\n| Rope | Long and strong. |\n| Lamp | |",
        "Equipment:\n- Rope\n  Long and strong.\n- Lamp",
    ],
)
def test_a_list_reads_the_same_in_any_layout(party, text):
    found = list_preview(party.row, {"text": text, "kind": "equipment"}).seen.entries
    assert [(e.name, e.text) for e in found] == [("Rope", "Long and strong."), ("Lamp", "")]


def test_a_chapter_becomes_a_class_with_its_abilities_and_more(party):
    now = paste(party, BOOK, "class")
    assert list(now) == ["Cook", "Ladle", "Apron", "Taste", "Burn", "Ratte", "Schnitt", "Lame"]
    cook, grants = now["Cook"], now["Cook"]["grants"]
    assert (cook["text"], grants["refresh"]) == ("Feeds the poor.", "Feed a stranger.")
    assert (grants["skills"], grants["domains"]) == (["Fix", "Fight"], ["Low Society"])
    assert (grants["free_slots"], grants["armour"]) == ({"blood": 2}, 1)
    assert grants["entries"] == [now[name]["id"] for name in ("Ladle", "Apron", "Taste")]
    expected = {
        "Ladle": {"kind": "weapon", "damage": "d3", "tags": ["Brutal"]},
        "Taste": {"class": cook["id"], "uses": 1, "text": "You know what is in it.\n\nAlways."},
        "Burn": {"class": cook["id"], "tier": "low", "price": {"track": "blood", "amount": "d3"}},
        "Ratte": {"kind": "opponent", "toughness": 3, "skill": 1, "text": "Beißt."},
        "Schnitt": {"track": "blood", "severity": "minor", "lasts": "scene"},
        "Lame": {"track": "blood", "severity": "severe"},
    }
    assert {n: {f: now[n][f] for f in fields} for n, fields in expected.items()} == expected
    assert now["Schnitt"]["effects"] == [{"kind": "harder", "skill": "Fight", "domain": ""}]
    assert now["Ratte"]["weapon"] == {"name": "Zähne", "damage": "d3", "tags": ["Brutal"]}
    assert paste(party, BOOK, "class") == now


def test_a_bracket_that_is_not_understood_stays_in_the_name(party):
    assert list(paste(party, "Rope (long)\nNails (1/scene, rusty)")) == [
        "Rope (long)",
        "Nails (1/scene, rusty)",
    ]


def test_the_preview_is_corrected_by_place(party):
    corrections = {"names": {"0": "Cord"}, "texts": {"0": "Thin"}, "kinds": {"2": "background"}}
    now = paste(party, "Rope: Long\nPage 12\nSailor (1/scene)", skip=[1], **corrections)
    assert [(e["name"], e["text"], e["kind"]) for e in now.values()] == [
        ("Cord", "Thin", "equipment"),
        ("Sailor", "", "background"),
    ]


_PIECES = [*BOOK.splitlines(), *BOOK.split(), *"\n\n\t|()[],:#*- ", "**", "99", "d6", "²"]


@settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(_PIECES) | st.sampled_from("\n ") | st.text(max_size=3), max_size=40),
    st.sampled_from(Kind),
)
def test_any_text_is_read_or_refused(party, pieces, kind):
    with suppress(Invalid):
        seen = list_preview(party.row, {"text": "a" + "".join(pieces), "kind": kind}).seen
        assert seen.added == len(seen.entries)
        assert all(entry.name.strip() for entry in seen.entries)


def test_a_session_is_understood_in_the_words_of_the_german_screens(party):
    paste(party, "Salbe (1/Spielabend)")
    now = paste(party, "Schreck (für den Spielabend)", kind="fallout")
    assert (now["Salbe"]["per"], now["Schreck"]["lasts"]) == ("session", "session")


_COOK = "# Cook\nEquipment: Apron\n## Core abilities\n### Taste\n## Low advances\n### Burn\n"


def test_abilities_stay_with_a_class_that_is_left_out_because_it_is_there(party):
    cook = paste(party, _COOK, kind="class")["Cook"]
    party.gm.patch(f"library/{cook['id']}/", hidden=True)
    paste(party, _COOK + "### Stew", kind="class", skip=[0])
    library = party.campaign + "library/"
    assert [entry["name"] for entry in party.anna.list(library)] == ["Apron"]
    assert len(party.gm.list(library)) == 5


def test_a_class_keeps_granting_what_is_left_out_because_it_is_there(party):
    before = paste(party, _COOK, kind="class")
    assert paste(party, _COOK, kind="class", skip=[1, 2]) == before


@pytest.mark.parametrize(
    "lines",
    [
        "Abilities: Endurance 3, Strength 2, Willpower 25",
        "**Fähigkeiten:** Ausdauer 3, Körperkraft 2, Willenskraft 25",
        "Ausdauer 3, Körperkraft 2, Willenskraft 25",
        "Endurance: 3\nStrength: +2\nWillpower: 25",
        "Attributes\n- Endurance 3\n- Strength 2\n- Willpower 25",
        "## Abilities\n- Endurance 3\n- Strength 2\n- Willpower 25",
    ],
)
def test_a_class_suggests_points_in_the_four_abilities(party, lines):
    text = f"# Cook\nFeeds the poor.\n{lines}\nSkills: Fix\n## Core abilities\nTaste: You know."
    found = paste(party, text, "class")
    grants = found["Cook"]["grants"]
    assert grants["abilities"] == {"endurance": 3, "strength": 2, "willpower": 25}
    assert (list(found), grants["skills"]) == (["Cook", "Taste"], ["Fix"])
    assert found["Cook"]["text"] == "Feeds the poor."


def test_an_ability_of_a_class_gives_that_class_no_points(party):
    text = "# Cook\n## Low advances\nStrength: You lift carts.\n### Stamina\nEndurance +2"
    found = paste(party, text, "class")
    assert found["Cook"]["grants"]["abilities"] == {}
    assert (found["Strength"]["text"], found["Stamina"]["text"]) == (
        "You lift carts.",
        "Endurance +2",
    )
