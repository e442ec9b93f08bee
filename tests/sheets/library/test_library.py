import pytest

from campaigns import limits
from sheets.journal.models import PagePicture
from tests.party import Party, picture, upload
from tests.sheets.library.examples import new_entry
from tests.sheets.vault.examples import zipped


def listed(person, party, query=""):
    return {e["name"]: e for e in person.get(f"{party.campaign}library/{query}")["results"]}


def test_players_see_no_opponent_nothing_hidden_and_no_ability_of_a_hidden_class(party):
    secret, path = new_entry(party, "class", "Spy", hidden=True)
    new_entry(party, "ability", "Cipher", tier="low", **{"class": secret})
    foe = new_entry(party, "opponent", "Bailiff")[1]
    gift = new_entry(party, "weapon", "Garrotte", hidden=True)[0]
    new_entry(party, "background", "Orphan", grants={"entries": [gift]})
    seen = listed(party.anna, party)
    assert list(seen) == ["Orphan"]
    assert (seen["Orphan"]["grants"]["entries"], seen["Orphan"]["named"]) == ([], [])
    assert party.anna.send("GET", foe).status_code == 404
    for word in ("Spy", "Cipher", "Bailiff", "Garrotte"):
        search = f"{party.campaign}search/?q={word}"
        assert party.anna.get(search)["results"] == []
        assert [hit["kind"] for hit in party.gm.get(search)["results"]] == ["library"]
    party.gm.patch(path, hidden=False)
    assert listed(party.anna, party)["Cipher"]["class"] == secret


def test_an_edit_changes_only_the_grants_that_it_names(party):
    grants = {"skills": ["kämpfen", "Juggle"], "free_slots": {"blood": 1, "mind": 1}}
    path = new_entry(party, "class", "Cook", grants=grants)[1]
    party.gm.patch(path, grants={"armour": 2, "free_slots": {"mind": 0}, "bonds": "A\nB"})
    party.gm.patch(f"traits/{party.row.traits.get(name='Fight').pk}/", name="Brawl")
    now = party.gm.get(path)["grants"]
    assert (now["skills"], now["free_slots"]) == (["Brawl", "Juggle"], {"blood": 1})
    assert (now["armour"], now["bonds"]) == (2, ["A", "B"])


def test_what_does_not_fit_an_entry_is_refused(party):
    foreign = new_entry(Party(), "weapon", "Theirs")[0]
    foe = new_entry(party, "opponent", "Bailiff")[0]
    for kind, field, value in [
        ("weapon", "tier", "low"),
        ("fallout", "grants", {"armour": 1}),
        ("ability", "class", foe),
        ("class", "grants", {"entries": [foreign]}),
        ("class", "choices", [{"name": "Kit", "entries": [foe]}]),
    ]:
        body = {"kind": kind, "name": "X", field: value}
        assert list(party.gm.refused(400, party.campaign + "library/", **body)) == [field]


def test_a_full_library_takes_nothing_more(party, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY_ENTRIES", 2)
    new_entry(party, "weapon", "Axe")
    party.gm.refused(409, party.campaign + "library/paste/", kind="weapon", text="Bow\nClub")
    assert list(listed(party.gm, party)) == ["Axe"]


@pytest.mark.parametrize("way", ["undo", "restore"])
def test_a_class_goes_and_returns_with_its_abilities(party, way):
    cook, path = new_entry(party, "class", "Cook")
    new_entry(party, "ability", "Season", **{"class": cook})
    deleted = party.gm.delete(path)
    assert listed(party.gm, party) == {}
    party.gm.post(party.event(deleted) + "undo/" if way == "undo" else path + "restore/")
    assert list(listed(party.anna, party)) == ["Cook", "Season"]


def test_fallout_is_found_by_track_and_severity_and_named_with_its_effects(party):
    effects = [{"kind": "harder", "skill": "Fight", "domain": ""}]
    place = {"track": "blood", "severity": "minor"}
    cut = new_entry(party, "fallout", "Cut", text="Deep", effects=effects, lasts="scene", **place)[
        0
    ]
    new_entry(party, "fallout", "Any")
    new_entry(party, "fallout", "Maimed", track="blood", severity="severe")
    new_entry(party, "fallout", "Sulks", track="bond")
    assert list(listed(party.gm, party, "?track=blood&severity=minor")) == ["Cut", "Any"]
    assert list(listed(party.gm, party, "?track=bond&severity=minor")) == ["Sulks"]
    party.gm.post(party.hero + "fallout/", **place)
    fallout = f"fallout/{party.gm.get(party.hero)['fallout'][0]['id']}/"
    party.gm.post(fallout + "from-library/", entry=cut)
    (named,) = party.anna.get(party.hero)["fallout"]
    assert (named["description"], named["lasts"]) == ("Cut: Deep", "scene")
    assert [(e["kind"], e["skill"]) for e in named["effects"]] == [("harder", "Fight")]
    assert party.gm.post(fallout + "to-library/")["id"] == cut


def test_an_npc_is_saved_once_and_enters_unhurt_and_numbered(party):
    npc = party.npc("Thug 3", toughness=7, armour=1, weapon="Club (d6, Brutal)", gm_notes="Dim")[1]
    party.gm.post(npc + "damage/", amount=3)
    (saved,) = {party.gm.post(npc + "to-library/")["id"] for _twice in range(2)}
    made = [party.gm.post(f"library/{saved}/enter/", hidden=each) for each in (True, False, False)]
    npcs = [party.gm.get(f"npcs/{each['id']}/") for each in made]
    assert [npc["name"] for npc in npcs] == ["Thug", "Thug", "Thug 2"]
    assert (npcs[2]["toughness"], npcs[2]["gm_notes"]) == (7, "Dim")
    assert npcs[2]["weapon"] == {"name": "Club", "damage": "d6", "tags": ["Brutal"]}


def test_points_in_the_four_abilities_are_edited_one_by_one(party):
    path = new_entry(party, "class", "Cook", grants={"abilities": {"strength": 2, "willpower": 1}})[
        1
    ]
    party.gm.patch(path, grants={"abilities": {"endurance": 3, "willpower": 0}})
    for wrong in ({"luck": 1}, {"strength": 100}, {"strength": -1}):
        party.gm.refused(400, path, method="PATCH", grants={"abilities": wrong})
    assert party.anna.get(path)["grants"]["abilities"] == {"endurance": 3, "strength": 2}


def test_a_sheet_becomes_a_class(party):
    party.anna.patch(party.hero, character_class="Cook", armour=1, skills=["Fix"])
    party.anna.post(party.hero + "items/", kind="class_ability", name="Season", uses=2)
    party.anna.post(party.hero + "items/", kind="bond", name="The baker")
    cook = party.gm.post(party.hero + "to-library/")["id"]
    now = listed(party.anna, party)
    grants, season = now["Cook"]["grants"], now["Season"]
    assert (grants["skills"], grants["armour"], grants["bonds"]) == (["Fix"], 1, ["The baker"])
    assert season["id"] in grants["entries"]
    assert (season["uses"], season["class"]) == (2, cook)


@pytest.mark.parametrize("journal", [False, True])
def test_a_new_campaign_takes_what_is_prepared_and_nothing_that_was_played(party, journal):
    gm = party.gm
    gm.patch(party.campaign, settings={"malus": "half", "track_names": {"silver": "Debt"}})
    gm.post(party.campaign + "traits/", kind="skill", name="Sing")
    axe = new_entry(party, "weapon", "Axe")[0]
    new_entry(party, "class", "Cook", grants={"entries": [axe]})
    mill = gm.post(party.campaign + "pages/", title="Mill", text="See [[Dam]]", gm_text="Hush")[
        "id"
    ]
    dam = gm.post(party.campaign + "pages/", title="Dam")["id"]
    gm.patch(f"pages/{dam}/", title="Weir")
    gm.post(f"pages/{mill}/share/", everybody=True)
    old = gm.get(party.campaign)
    new = gm.post(party.campaign + "copy/", name="Sequel", journal=journal)
    path = f"campaigns/{new['id']}/"
    assert (new["name"], new["settings"]) == ("Sequel", old["settings"])
    file = gm.get(path + "export/")
    assert "Sing" in [trait["name"] for trait in file["traits"]]
    assert (file.get("characters", []), file.get("events", []), len(file["members"])) == ([], [], 1)
    weapon, cook = gm.get(path + "library/")["results"]
    assert cook["grants"]["entries"] == [weapon["id"]] != [axe]
    pages = {page["title"]: page["id"] for page in gm.get(path + "pages/")["results"]}
    assert set(pages) == ({"Mill", "Weir"} if journal else set())
    if journal:
        copy = gm.get(f"pages/{pages['Mill']}/")
        assert (copy["gm_text"], [link["id"] for link in copy["links"]]) == (
            "Hush",
            [pages["Weir"]],
        )
        assert not any(page.get("everybody") for page in file["pages"])


def test_a_copied_link_finds_its_page_if_it_led_to_a_sheet_or_was_a_players(party):
    pages = party.campaign + "pages/"
    party.anna.post(pages, title="Notes", text="[[Hero]] went to [[the mill]].")
    for title in ("Hero", "The mill"):
        party.gm.post(pages, title=title)
    copy = party.gm.post(party.campaign + "copy/", name="Two", journal=True)["id"]
    notes, *others = (page["id"] for page in party.gm.list(f"campaigns/{copy}/pages/"))
    assert [link["id"] for link in party.gm.get(f"pages/{notes}/")["links"]] == others


def test_a_copied_journal_keeps_its_pictures_and_knows_its_notes(party):
    vault = zipped({"Vex.md": "![[vex.png]] A captain.", "vex.png": picture().getvalue()})
    party.gm.post(party.campaign + "pages/import/", file=upload(vault, "vault.zip"))
    copy = f"campaigns/{party.gm.post(party.campaign + 'copy/', name='Two', journal=True)['id']}/"
    old, new = PagePicture.objects.order_by("page")
    assert bytes(new.image) == bytes(old.image)
    party.gm.post(copy + "pages/import/", file=upload(vault, "vault.zip"))
    assert [page["id"] for page in party.gm.list(copy + "pages/")] == [new.page_id]


def test_a_class_from_a_sheet_leaves_to_its_gear_what_that_grants(party):
    lined = {"free_slots": {"blood": 1}, "abilities": {"resilience": 2}}
    lining = new_entry(party, "equipment", "Lining", grants=lined)[0]
    grants = {"armour": 2, "skills": ["Resist"], "domains": ["Order"], "entries": [lining]}
    mail = new_entry(party, "equipment", "Mail", grants=grants)[0]
    characters = party.campaign + "characters/"
    own = {
        "character_class": "Guard",
        "armour": 1,
        "skills": ["Fight"],
        "abilities": {"strength": 3},
    }
    model = party.gm.post(characters, name="A", from_library=[mail], **own)
    guard = party.gm.post(f"characters/{model['id']}/to-library/")["id"]
    made = party.anna.post(characters, name="B", from_library=[guard])
    for field in ("armour", "free_slots", "abilities", "skills", "domains", "masteries"):
        assert made[field] == model[field]


def test_restoring_a_class_leaves_an_ability_that_was_deleted_by_itself(party):
    cook, path = new_entry(party, "class", "Cook")
    party.gm.delete(new_entry(party, "ability", "Broken", **{"class": cook})[1])
    party.gm.delete(path)
    party.gm.post(path + "restore/")
    assert list(listed(party.anna, party)) == ["Cook"]
