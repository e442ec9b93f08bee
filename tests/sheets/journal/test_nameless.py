"""Nameless opponents stay out of the journal's index, and within reach."""

import re


def listed(party, **query):
    html = party.gm.browser().get(f"/{party.campaign}journal/", query).text
    return re.findall(r'<span class="clip">([^<]*)</span>', html.partition('"journal-lines"')[2])


def test_a_gang_is_listed_only_under_a_filter(party):
    party.gm.post(party.npc("Guard", gm_notes="Bored")[1] + "copies/", copies=2)
    party.npc("Piet")
    assert listed(party) == ["Piet"]
    assert listed(party, group="npc") == ["Guard", "Guard 2", "Guard 3", "Piet"]
    assert listed(party, q="guard 3") == ["Guard 3"]
    index = f"/{party.campaign}journal/"
    assert "3 nameless opponents" in party.gm.browser().get(index).text
    assert "nameless" not in party.anna.browser().get(index).text


def test_one_that_a_gm_has_made_something_of_is_listed(party):
    ids = party.gm.post(party.npc("Guard", gm_notes="Bored")[1] + "copies/", copies=5)["ids"]
    party.gm.post(f"npcs/{ids[0]}/page/")
    party.gm.patch(f"npcs/{ids[1]}/", gm_notes="Owes Hero a favour")
    party.gm.patch(f"npcs/{ids[2]}/", relevant=True)
    party.gm.patch(f"npcs/{ids[3]}/", name="Piet")
    assert listed(party) == ["Guard 2", "Guard 3", "Guard 4", "Piet"]


def test_an_opponent_from_the_library_is_listed_once_it_has_notes_of_its_own(party):
    values = {"kind": "opponent", "name": "Cutpurse", "text": "Quick", "toughness": 3}
    entry = party.gm.post(party.campaign + "library/", **values)["id"]
    npc = party.gm.post(f"library/{entry}/enter/")["id"]
    assert listed(party) == []
    party.gm.patch(f"npcs/{npc}/", gm_notes="Quick, and has the key")
    assert listed(party) == ["Cutpurse"]


def test_an_npc_stays_listed_when_it_is_saved_to_the_library(party):
    for name, notes in (("Piet", "Owes Hero a favour"), ("Ilka", "")):
        party.gm.post(party.npc(name, gm_notes=notes)[1] + "to-library/")
    assert listed(party) == ["Ilka", "Piet"]


def test_a_gang_stays_out_when_one_of_it_is_saved_to_the_library(party):
    guard = party.npc("Guard", gm_notes="Bored")[1]
    party.gm.post(guard + "copies/", copies=1), party.gm.post(guard + "to-library/")
    assert listed(party) == []
