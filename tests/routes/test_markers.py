"""Plants a marker in every secret, and looks for it on every route and socket."""

import pytest
from django.db.models import F

from campaigns.models import Audience
from campaigns.stored import STORED
from campaigns.stored.field_rules import Is, fields_that
from sheets.journal.models import Page
from tests.features import call_each
from tests.party import Person
from tests.routes.crawl import crawl
from tests.scene import Scene

pytestmark = pytest.mark.django_db(transaction=True)

FOR_THE_OWNER = {"MarkPrivateNotes", "MarkSecretCheck", "MarkSecretFreeRoll"}
FOR_THE_GM = {
    *("MarkHiddenNpc", "MarkHiddenWound", "MarkHiddenFate"),
    *("MarkPutAwayNpc", "MarkDeletedNpc", "MarkGmCheck", "MarkGmFreeRoll", "MarkWorldNote"),
}


def plant_declared(scene):
    """A marker in every text that a stored thing declares to be for GMs."""
    markers = set()
    for stored in STORED:
        for field in fields_that(stored.row, Is.FOR_GMS):
            marker = f"Mark{stored.name}{field.replace('_', '')}"
            if stored.model._meta.get_field(field).get_internal_type() == "TextField":
                stored.rows_of(scene.row).update(**{field: marker})
                markers.add(marker)
    return markers


def plant(scene):
    """Returns the markers that only GMs may find, and those that Anna may find too."""
    gm, hero, chat = scene.gm, scene.hero, scene.campaign + "chat/"
    gm.patch(hero, private_notes="MarkPrivateNotes")
    gm.patch(scene.lurker, name="MarkHiddenNpc", relevant=True)
    gm.post(scene.lurker + "wound/", die=4, description="MarkHiddenWound")
    gm.post(hero + "checks/", npc=scene.lurker_id, weapon="Axe", faces=[6])
    gm.post(scene.lurker + "copies/")
    for name in ("MarkPutAwayNpc", "MarkDeletedNpc"):
        path = scene.npc(name, hidden=True)[1]
        gm.post(path + "damage/", amount=9, attacker=scene.hero_id)
        gm.post(path + "place/", place="away")
    gm.post(scene.prompt("fate") + "fate/", words="MarkHiddenFate")
    gm.delete(path)
    gm.post(scene.prompt("world_note") + "world-note/", text="MarkWorldNote")
    for person, who in ((gm, "Gm"), (scene.anna, "Secret")):
        person.post(chat, text=f"/gmroll d6 # Mark{who}FreeRoll")
        for _roll in ("stays open", "is settled"):
            attack = {"npc": scene.foe_id, "weapon": "Axe", "faces": [6, 2]}
            person.post(hero + "checks/", secret=True, mastery=f"Mark{who}Check", **attack)
        gm.post(scene.prompt("cost") + "settle/", track="mind", amount="d3", faces=[2, 1])
        person.post(scene.prompt("attack") + "attack/", faces=[2])
    planted = call_each("plant", scene)
    for_the_gm = FOR_THE_GM.union(plant_declared(scene), *(gm for gm, _owner in planted))
    gm.post(chat, text="The last word")
    # Every screen is sent this, so a socket that reads the log in several batches gets to its end.
    gm.patch(scene.campaign, name="The last name")
    return for_the_gm, FOR_THE_OWNER.union(*(owner for _gm, owner in planted))


def change_npcs_numbers(scene):
    npcs = scene.row.npcs.filter(pk=scene.foe_id)
    npcs.update(max_toughness=F("max_toughness") + 70, armour=9, relevant=False)
    for event in scene.row.events.filter(kind="npc_damage"):
        event.data |= {"toughness": 71, "caught": 7}
        event.save()


def change_hidden_pages(scene):
    hidden = Page.objects.filter(campaign=scene.row, title__startswith="MarkHidden")
    hidden.update(title="Aaa", kind="clue", text="Other words", picture_version="0")


def change_secret_dice(scene, roller):
    """To other dice, outcomes and doublings, with the same amounts."""
    secret = scene.row.events.filter(audience=Audience.SECRET, insider=roller.member)
    for event in scene.row.events.filter(entry__in=secret.values("entry")):
        event.rolled = [die | {"face": 3, "typed": False} for die in event.rolled]
        if event.kind == "check":
            event.data |= {"dice": [1, 1], "value": 1, "outcome": "critical_failure"}
        if "hit" in event.data:
            event.data["hit"] |= {"came_to": 1, "doubled": True}
        if "test_roll" in event.data:
            event.data["test_roll"] = 3
        event.save()


def found_in(texts, markers):
    """Whoever has an address with a code in it knows that code."""
    return {m: at for at, text in texts.items() for m in markers if m in text and m not in at}


def differing(before, after):
    return {address for address in before if before[address] != after[address]}


def test_a_player_finds_no_secret_of_the_gm_or_of_another_player(sockets):
    """The short form of the next one, for `make test`."""
    scene = Scene()
    for_the_gm, for_the_owner = plant(scene)
    markers = for_the_owner | for_the_gm | {scene.row.invite_code, scene.row.table_code}
    scene.ben.patch(scene.friend, private_notes="MarkOwnNotes")
    found = found_in(crawl(scene, sockets, scene.ben), markers | {"MarkOwnNotes"})
    assert found.keys() == {"MarkOwnNotes"}, found


@pytest.mark.slow
def test_no_secret_reaches_anybody_it_is_not_meant_for(sockets):
    scene = Scene()
    for_the_gm, for_the_owner = plant(scene)
    invite, table = scene.row.invite_code, scene.row.table_code
    markers = for_the_owner | for_the_gm | {invite, table}
    viewers = {
        "gm": (scene.gm, {}, markers),
        "owner": (scene.anna, {}, for_the_owner),
        "other": (scene.ben, {}, set()),
        "table": (Person(), {"table": table}, set()),
        "as owner": (scene.gm, {"as": scene.anna.member.pk}, for_the_owner),
        "as other": (scene.gm, {"as": scene.ben.member.pk}, set()),
    }

    def look(name):
        person, query, _known = viewers[name]
        return crawl(scene, sockets, person, **query)

    seen = {name: look(name) for name in viewers}
    for name, (_person, _query, known) in viewers.items():
        secrets = markers - {table} if name == "table" else markers
        found = found_in(seen[name], secrets)
        assert {marker: found[marker] for marker in found.keys() - known} == {}, name
        assert found.keys() == known, name

    # Numbers make poor markers, so they are changed instead, and nobody else may notice.
    change_npcs_numbers(scene)
    change_hidden_pages(scene)
    change_secret_dice(scene, scene.gm)
    assert differing(seen["owner"], look("owner")) == set()
    change_secret_dice(scene, scene.anna)
    for name in ("other", "table"):
        assert differing(seen[name], look(name)) == set(), name
    assert differing(seen["gm"], look("gm")) >= {f"/{scene.campaign}", "socket for dashboard"}
