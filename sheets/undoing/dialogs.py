"""The dialog that corrects a check, stress or damage."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.access import Viewer, gm
from campaigns.errors import NotFound
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    changes_of,
    data_of,
)
from campaigns.log.visibility import see_entry
from campaigns.models import Event
from campaigns.web.visits import page_of
from sheets.core.access import (
    CHARACTER,
    NPC,
)
from sheets.core.events import Involved
from sheets.core.queries import Table
from sheets.core.visibility import SeenCharacter, SeenItem, see_npc
from sheets.models import ItemKind
from sheets.resolution.events.checks import (
    CheckRolled,
    Weapon,
)
from sheets.resolution.events.items import ItemUsed
from sheets.resolution.panels import builder_context, effect_chips, teammates_of
from sheets.resolution.planning import CheckPlan
from sheets.undoing.replanning import AS_IT_WAS, plan_then
from sheets.undoing.undo import undoable_events
from sheets.undoing.versions import bonuses_then, harm_choices, last_attack, may_waive, versions_of
from sheets.web.dialogs import render_dialog
from sheets.web.panels import PanelContext

_FOR_AN_EVENT = {"check": "correct-check", "stress": "correct-harm", "damage": "correct-harm"}


@page_of(EVENT)
def event_dialog(request: HttpRequest, viewer: Viewer, target: ChainedEvent) -> HttpResponse:
    """The correction of a check or of a settlement."""
    gm(viewer)
    if target.event.kind not in _FOR_AN_EVENT:
        raise NotFound
    # Refused now, and not after the GM has filled the dialog in.
    caused = _caused_by(undoable_events(viewer.campaign, target))
    event = next(e for e in see_entry(viewer, target.chain) if e.seq == target.event.seq)
    named = data_of(target.event, Involved).character
    assert named
    character = CHARACTER.get(viewer, {"id": named.id})
    view = PanelContext(Table(viewer.campaign), viewer, character.pk)
    context = builder_context(view)
    versions = versions_of(viewer.campaign, target.event)
    if event.kind == CheckRolled.kind:
        context |= _as_it_stood(viewer, versions, context)
        plan = plan_then(viewer, character, versions)
        context["was"] |= {"skill": plan.skill, "domain": plan.domain}
        sheet = context["c"]
        sheet.wounds = [wound for wound in sheet.wounds if ("wound", wound.id) not in caused]
        carried = (
            e for e in plan.carried if e.source and (e.source.object, e.source.id) not in caused
        )
        context |= effect_chips(sheet, carried, plan.came_later)
        context |= {"plan": plan, "offering": plan.helpers}
        context["at_hand"] = teammates_of(view)
        context["gone"] = list(_gone_since(plan, sheet, context["weapon_id"]))
    else:
        context |= {"was": event.data | harm_choices(versions), "may_waive": may_waive(versions)}
        # Armour never catches the price of something that was used.
        context["is_price"] = target.chain[0].kind == ItemUsed.kind
    template = f"undoing/corrections.html#{_FOR_AN_EVENT[event.kind]}"
    return render_dialog(request, viewer, template, **{"event": event, "was": event.data} | context)


def _caused_by(events: list[Event]) -> set[tuple[str, int]]:
    """The rows that these events made. A correction begins by taking them back."""
    changes = (change for event in events for change in changes_of(event))
    return {(c.object, c.id) for c in changes if c.field == "removed" and c.before}


def _as_it_stood(viewer: Viewer, versions: list[Event], builder: dict[str, Any]) -> dict[str, Any]:
    """A wound may have healed since, the opponent fallen, and the weapon changed."""
    check, opponents = data_of(versions[0], CheckRolled), builder["opponents"]
    if check.npc and check.npc.id not in {npc.id for npc in opponents}:
        opponents = [*opponents, see_npc(viewer, NPC.get(viewer, {"id": check.npc.id}))]
    faced = check.npc.id if check.npc else None
    opponents = [replace(n, skill=check.difficulty) if n.id == faced else n for n in opponents]
    bonuses = bonuses_then(viewer.campaign, versions) if viewer.campaign.toughness else {}
    attack = last_attack(versions)
    weapon = attack.weapon if attack else None
    weapons = (item for item in builder["c"].items if item.kind == ItemKind.WEAPON)
    weapon_id = next((item.id for item in weapons if weapon and _is_still(item, weapon)), None)
    return {
        "was": versions[0].data | {"weapon": weapon},
        "opponents": [
            replace(npc, wound_bonus=bonuses.get(npc.id, npc.wound_bonus)) for npc in opponents
        ],
        "applied": {malus.wound.id: malus.sides for malus in check.maluses},
        "weapon_id": weapon_id,
    }


def _gone_since(
    plan: CheckPlan, sheet: SeenCharacter, weapon_id: int | None
) -> Iterator[tuple[str, str | int, str]]:
    """The field, the value and the name of each choice that the sheet no longer offers."""
    if plan.skill and plan.skill not in sheet.skills:
        yield "skill", plan.skill, plan.skill
    if plan.domain and plan.domain not in sheet.domains:
        yield "domain", plan.domain, plan.domain
    if plan.weapon and plan.weapon.name and not weapon_id:
        yield "weapon", AS_IT_WAS, plan.weapon.name
    bond = plan.bond.source if plan.bond else None
    if bond and bond.id not in {item.id for item in sheet.items}:
        yield "bond", bond.id, bond.name


def _is_still(item: SeenItem, weapon: Weapon) -> bool:
    """Two weapons can have one name, and only one with tags or effects is recorded by its id."""
    is_it = weapon.item.id == item.id if weapon.item else not item.effects
    then = weapon.name, str(weapon.damage), weapon.tags
    return is_it and (item.name, item.damage, item.tags) == then
