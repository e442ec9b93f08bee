import json

from sheets.library import actions, filling, undoing
from tests.party import upload
from tests.scene import GM, MEMBER, Example


def new_entry(party, kind, name, **values):
    """Its id and its path."""
    made = party.gm.post(party.campaign + "library/", kind=kind, name=name, **values)
    return made["id"], f"library/{made['id']}/"


def pack_file(*entries, **more):
    pack = {"format": "zwielicht-pack", "format_version": 2, "entries": entries, **more}
    return upload(json.dumps(pack).encode())


def set_up(scene):
    scene.library = library = scene.campaign + "library/"
    scene.anna.patch(scene.hero, character_class="Cutler")
    scene.entry_id, scene.entry = new_entry(scene, "weapon", "Cleaver", damage="d6")
    scene.crawled_entries = [scene.entry_id]
    scene.library_fallout_id = new_entry(scene, "fallout", "Dazed", effects=[{"kind": "harder"}])[0]
    scene.library_foe = new_entry(scene, "opponent", "Bailiff")[1]
    scene.deleted_entry = new_entry(scene, "equipment", "Rope")[1]
    scene.gm.delete(scene.deleted_entry)
    for pack in ("Kept", "Gone"):
        scene.gm.post(library + "paste/", kind="equipment", text=f"{pack} lamp", pack=pack)
    scene.gm.post(library + "remove-pack/", pack="Gone")
    named = {"track": "mind", "severity": "minor", "description": "Giddy"}
    scene.gm.post(scene.friend + "fallout/", **named)
    added = scene.gm.get(scene.friend)["fallout"][-1]
    scene.named_fallout = f"fallout/{added['id']}/"


def examples(scene):
    library, entry = scene.library, scene.entry
    pasted, packed = {"kind": "weapon", "text": "Pike (D8)"}, {"kind": "class", "name": "Cook"}
    return {
        "list_library": Example(MEMBER, library),
        "create_library_entry": Example(GM, library, {"kind": "class", "name": "Cook"}),
        "get_library_entry": Example(MEMBER, entry),
        "edit_library_entry": Example(GM, entry, {"name": "Chopper"}),
        "delete_library_entry": Example(GM, entry),
        "restore_library_entry": Example(GM, scene.deleted_entry + "restore/", hidden=True),
        "export_library": Example(GM, library + "export/"),
        "import_pack": Example(GM, library + "import/", {"file": pack_file(packed)}),
        "preview_pack": Example(GM, library + "import/preview/", {"file": pack_file(packed)}),
        "paste_list": Example(GM, library + "paste/", pasted),
        "preview_list": Example(GM, library + "paste/preview/", pasted),
        "undo_library_import": Example(GM, library + "undo-import/"),
        "add_starter_pack": Example(GM, library + "starter/"),
        "remove_pack": Example(GM, library + "remove-pack/", {"pack": "Kept"}),
        "restore_pack": Example(GM, library + "restore-pack/", {"pack": "Gone"}),
        "bring_opponent": Example(GM, scene.library_foe + "enter/", hidden=True),
        "name_fallout_from_library": Example(
            GM, scene.fallout + "from-library/", {"entry": scene.library_fallout_id}
        ),
        "save_item_to_library": Example(GM, scene.item + "to-library/"),
        "save_fallout_to_library": Example(GM, scene.named_fallout + "to-library/"),
        "save_npc_to_library": Example(GM, scene.foe + "to-library/"),
        "save_class_to_library": Example(GM, scene.hero + "to-library/"),
        "copy_campaign": Example(GM, scene.campaign + "copy/", {"name": "The sequel"}),
    }


def plant(scene):
    hidden = new_entry(scene, "class", "MarkHiddenClass", text="MarkHiddenText", hidden=True)[0]
    advance = new_entry(scene, "ability", "MarkHiddenAdvance", tier="low", **{"class": hidden})
    gift = new_entry(scene, "weapon", "MarkHiddenGift", hidden=True)[0]
    choices = [{"name": "Kit", "entries": [gift, scene.entry_id]}]
    giver = new_entry(scene, "class", "Giver", grants={"entries": [gift]}, choices=choices)
    foe = new_entry(
        scene, "opponent", "MarkLibraryFoe", text="MarkFoeText", weapon="MarkFoeClub (d6)"
    )
    scene.gm.post(scene.library + "paste/", kind="equipment", text="Candle", pack="MarkPackName")
    scene.crawled_entries += [hidden, gift, advance[0], giver[0], foe[0]]
    names = "HiddenClass HiddenText HiddenAdvance HiddenGift LibraryFoe FoeText FoeClub PackName"
    return {f"Mark{name}" for name in names.split()}, set()


def tell(story):
    text = "# Cook\nSkills: Fix\nEquipment: Ladle (d3)\n## Low advances\n### Season (1/scene)"
    story.do(filling.paste_list, story.id, kind="class", text=text, pack="Kitchen")
    story.do(filling.paste_list, story.id, kind="opponent", text="Rat (weak)", pack="Cellar")
    story.do(actions.remove_pack, story.id, pack="Cellar")
    for foe in ("Cook\nSkills: Fight", "Scullion"):
        story.do(filling.paste_list, story.id, kind="class", text=f"# {foe}")
    story.do(undoing.undo_library_import, story.id)
    entry = story.make(actions.create_library_entry, story.id, kind="weapon", name="Spit")
    story.do(actions.delete_library_entry, entry)


def pages():
    return {
        MEMBER: "library library_shelf entry_dialog",
        GM: "library_opponents library_fallout_dialog",
    }
