from sheets.clocks import actions as clocks
from sheets.journal import actions as journal
from sheets.library import actions as library
from sheets.npcs import actions as npcs
from sheets.scenes import actions, parts, preparing
from sheets.undoing.undo import undo
from tests.party import picture
from tests.scene import GM, MEMBER, Example
from tests.sheets.clocks.examples import new_clock
from tests.sheets.journal.examples import id_of, new_page


def prepare(party, name="The heist", **values):
    """Its path."""
    return f"scenes/{party.gm.post(party.campaign + 'scenes/', name=name, **values)['id']}/"


def page_id(party, title, kind="person", **values):
    return id_of(new_page(party, title, kind=kind, **values))


def opponent(party, name="Guard", **values):
    """The id of a new one in the library."""
    return party.gm.post(party.campaign + "library/", kind="opponent", name=name, **values)["id"]


def part_of(party, path, name):
    """The path of a prepared scene's part."""
    return next(f"scene-parts/{p['id']}/" for p in party.gm.get(path)["parts"] if p["name"] == name)


def set_up(scene):
    scene.tavern_id = page_id(scene, "The tavern", "place", everybody=True)
    scene.host_id = page_id(scene, "The host", everybody=True)
    scene.heist = prepare(
        scene,
        page=scene.tavern_id,
        people=[scene.host_id],
        npcs=[scene.lurker_id],
        clocks=[scene.hidden_clock_id],
    )
    scene.host_part = part_of(scene, scene.heist, "The host")
    scene.deleted_scene = prepare(scene, "Cut")
    scene.gm.delete(scene.deleted_scene)


def examples(scene):
    present, scenes, heist = scene.campaign + "scene/", scene.campaign + "scenes/", scene.heist
    setting = {"name": "Last orders", "page": scene.tavern_id, "enter": [scene.host_id]}
    return {
        "get_present_scene": Example(MEMBER, present),
        "change_scene": Example(GM, present, setting),
        "list_scenes": Example(GM, scenes),
        "prepare_scene": Example(GM, scenes, {"name": "The escape", "npcs": [scene.foe_id]}),
        "get_scene": Example(GM, heist, hidden=True),
        "edit_scene": Example(GM, heist, {"gm_text": "They are expected."}, hidden=True),
        "delete_scene": Example(GM, heist, hidden=True),
        "restore_scene": Example(GM, scene.deleted_scene + "restore/", hidden=True),
        "begin_scene": Example(GM, heist + "begin/", hidden=True),
        "add_to_scene": Example(GM, heist + "add/", {"kind": "clock", "name": "Dawn"}, hidden=True),
        "edit_scene_part": Example(GM, scene.host_part, {"shared": True}, hidden=True),
        "remove_scene_part": Example(GM, scene.host_part, hidden=True),
        "get_scene_history": Example(GM, heist + "history/", hidden=True),
    }


def pages():
    return {GM: "scene_dialog"}


def plant(scene):
    gm = scene.gm
    place = page_id(scene, "MarkHiddenPlace", "place")
    gm.post(f"pages/{place}/picture/", file=picture())
    spy, friend = page_id(scene, "MarkHiddenPerson"), page_id(scene, "MarkAnnasContact")
    gm.post(f"pages/{friend}/share/", members=[scene.anna.member.pk])
    gone = page_id(scene, "MarkTakenBackPerson", everybody=True)
    people = [spy, friend, gone, scene.host_id]
    gm.patch(scene.campaign + "scene/", name="Last orders", page=place, enter=people)
    gm.post(f"pages/{gone}/share/", everybody=False)
    clock = new_clock(scene, "MarkPreparedClock")[0]
    notes = "[[The host]] MarkPreparedNotes"
    path = prepare(scene, "MarkPreparedScene", page=scene.tavern_id, clocks=[clock], gm_text=notes)
    gm.post(path + "add/", kind="person", name="MarkPreparedPerson", shared=True)
    gm.post(path + "add/", kind="opponent", name="MarkPreparedNpc")
    gm.post(path + "add/", kind="opponent", entry=opponent(scene, "MarkPreparedGang"), count=3)
    gm.post(path + "add/", kind="clock", name="MarkTypedClock")
    scene.crawled_pages += [place, friend, scene.tavern_id]
    hidden = {"MarkHiddenPlace", "MarkHiddenPerson", "MarkTakenBackPerson"}
    prepared = ("Scene", "Clock", "Notes", "Person", "Npc", "Gang")
    return hidden | {"MarkTypedClock", *(f"MarkPrepared{each}" for each in prepared)}, {
        "MarkAnnasContact"
    }


def tell(story):
    make, do = story.make, story.do
    quay = make(journal.create_page, story.id, title="The quay", kind="place", everybody=True)
    pilot = make(journal.create_page, story.id, title="The pilot", kind="person", everybody=True)
    spy = make(journal.create_page, story.id, title="The spy", kind="person")
    sniper = make(npcs.create_npc, story.id, name="Sniper", toughness=3)
    tide = make(clocks.create_clock, story.id, name="The tide", segments=4)
    landing = make(preparing.prepare_scene, story.id, name="The landing", page=quay, people=[pilot])
    lists = {"hidden_npcs": [sniper], "clocks": [tide], "shares_page": True}
    do(preparing.edit_scene, landing, gm_text="[[The spy]] watches.", **lists)
    do(parts.add_to_scene, landing, kind="person", name="The harbour master", shared=True)
    do(undo, story.id, seq=do(actions.begin_scene, landing).seq)
    rower = make(library.create_library_entry, story.id, kind="opponent", name="Rower")
    do(parts.add_to_scene, landing, kind="opponent", entry=rower, count=2)
    do(actions.change_scene, story.id, name="Waiting", page=quay, enter=[pilot, spy])
    do(actions.change_scene, story.id, leave=[spy])
    do(clocks.move_clock, tide, elsewhere=True)
    do(preparing.delete_scene, make(preparing.prepare_scene, story.id, name="The storm"))


def set_the_table(table):
    def page(title, kind, everybody):
        return table.api("POST", "pages/", title=title, kind=kind, everybody=everybody)["id"]

    people = [page("Mother Grell", "person", True), page("The informer", "person", False)]
    table.api(
        "PATCH", "scene/", name="Low tide", page=page("The quay", "place", True), enter=people
    )
    heist = f"scenes/{table.api('POST', 'scenes/', name='The heist', people=people)['id']}/"
    for kind, name in (("place", "The bank"), ("opponent", "Warden"), ("clock", "The alarm")):
        table.gm.api("POST", heist + "add/", kind=kind, name=name)
