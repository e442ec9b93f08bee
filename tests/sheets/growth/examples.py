from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.access import Viewer
from sheets.characters.actions import characters, items
from sheets.growth import actions
from sheets.growth.models import Advance
from sheets.library import actions as library
from sheets.transfer.actions import import_characters
from sheets.transfer.character.export import export_character
from sheets.undoing.undo import undo
from tests.scene import GM, MEMBER, OWNER, Example


def entry(party, kind, name, **values):
    return party.gm.post(party.campaign + "library/", kind=kind, name=name, **values)["id"]


def award(party, tier="low", **values):
    values.setdefault("characters", [party.hero_id])
    return party.gm.post(party.campaign + "advances/", tier=tier, **values)


def set_up(scene):
    kit = entry(scene, "equipment", "Lockpicks")
    grants = {"skills": ["Fight", "Sneak"], "armour": 1, "free_slots": {"mind": 1}}
    entry(scene, "ability", "Second wind", tier="low", grants={**grants, "entries": [kit]})
    entry(scene, "background", "Dockhand", grants=grants)
    award(scene, reason="The bridge held.")
    scene.advance = f"advances/{scene.gm.list(scene.campaign + 'advances/')[-1]['id']}/"


def examples(scene):
    advances = scene.campaign + "advances/"
    return {
        "list_advances": Example(MEMBER, advances),
        "award_advance": Example(GM, advances, {"tier": "medium", "reason": "For the bridge"}),
        "withdraw_advance": Example(GM, scene.advance),
        "spend_advance": Example(OWNER, scene.hero + "advance/", {"name": "My own way"}),
        "list_sheet_changes": Example(GM, scene.hero + "changes/"),
        "mark_changes_seen": Example(GM, scene.hero + "changes/seen/"),
    }


def plant(scene):
    """What a player had on the sheet before is for the GM alone."""
    scene.anna.patch(scene.hero, refresh_action="MarkEarlierRefresh")
    scene.gm.post(scene.hero + "changes/seen/")
    scene.anna.patch(scene.hero, refresh_action="Cards")
    return {"MarkEarlierRefresh"}, set()


def tell(story):
    def stock(kind, name, **values):
        return story.make(library.create_library_entry, story.id, kind=kind, name=name, **values)

    ada = story.ada.user
    courier = stock("class", "Courier of old", grants={"skills": ["Sneak"], "refresh": "Run."})
    grants = {"skills": ["Sneak", "Fight"], "armour": 1, "free_slots": {"mind": 1}}
    grants["abilities"] = {"endurance": 2}
    ability = stock("ability", "Roof paths", tier="low", grants=grants)
    pia = story.make(actions.create_character, story.id, ada, name="Pia", from_library=[courier])
    for tier in ("low", "low", "medium", "high"):
        story.do(actions.award_advance, story.id, tier=tier, characters=[pia], reason="Der Turm")
    spent = story.do(actions.spend_advance, pia, ada, entry=ability)
    story.do(undo, story.id, seq=spent.seq)
    story.do(actions.spend_advance, pia, ada, entry=ability)
    story.do(actions.withdraw_advance, Advance.objects.filter(character=pia).last().pk)
    story.do(characters.edit_character, pia, ada, armour=3)
    story.do(actions.mark_changes_seen, pia)
    story.do(items.add_item, pia, ada, kind="weapon", name="Sling", tags=["Surprising"])
    content = export_character(Viewer(story.campaign, story.ada.seat), pia)
    file = SimpleUploadedFile("pia.json", content.replace(b'"Pia"', b'"Pia the younger"'))
    story.do(import_characters, story.id, ada, file=file)


def pages():
    return {MEMBER: "guided_path", OWNER: "character_dialog:advance"}
