"""The dialogs for checks, harm, recovery and corrections."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from msgspec.structs import replace

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.errors import NotFound
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import data_of
from campaigns.log.visibility import see_entry
from campaigns.models import Campaign, Event
from campaigns.web.visits import page_of
from sheets.characters.views import character_context
from sheets.clocks.models import clocks_of
from sheets.core.access import (
    CHARACTER,
    COMPANION,
    FALLOUT,
    ITEM,
    NPC,
    PROMPT,
    WOUND,
    journal_pages,
    npcs_of,
    owner,
)
from sheets.core.queries import Table, sheet_of
from sheets.core.visibility import SeenCharacter, SeenItem, see_npc
from sheets.models import Companion, Fallout, Fate, Item, ItemKind, Prompt, Wound
from sheets.npcs.dialogs import npc_context
from sheets.resolution.actions.bonds import bonds_due
from sheets.resolution.actions.bonus import open_bonus
from sheets.resolution.actions.harm import may_harm
from sheets.resolution.actions.undo import undoable_events
from sheets.resolution.events import CheckRolled, Weapon
from sheets.resolution.item_events import ItemUsed
from sheets.resolution.odds import request_behind
from sheets.resolution.panels import builder_context, effect_chips, teammates_of
from sheets.resolution.planning import CheckPlan, as_named_now
from sheets.resolution.replanning import AS_IT_WAS, plan_then
from sheets.resolution.versions import bonuses_then, harm_choices, may_waive, versions_of, weapon_of
from sheets.web.dialogs import add_dialogs, render_dialog
from sheets.web.panels import Context, PanelContext

_FOR_AN_EVENT = {"check": "correct-check", "stress": "correct-harm", "damage": "correct-harm"}


def _row_dialog(
    request: HttpRequest, viewer: Viewer, row: Wound | Fallout | Companion, *lists: str
) -> HttpResponse:
    sheet = sheet_of(viewer, row.character_id)
    bond_id = getattr(row, "bond_id", None)
    holder = next((item for item in sheet.items if item.id == bond_id), sheet)
    seen = next(each for name in lists for each in getattr(holder, name) if each.id == row.pk)
    template = f"resolution/dialogs/rows.html#{row._meta.model_name}"
    return render_dialog(request, viewer, template, c=sheet, row=seen, holder=holder)


@page_of(WOUND)
def wound_dialog(request: HttpRequest, viewer: Viewer, wound: Wound) -> HttpResponse:
    owner(viewer, wound)
    return _row_dialog(request, viewer, wound, "wounds")


@page_of(FALLOUT)
def fallout_dialog(request: HttpRequest, viewer: Viewer, fallout: Fallout) -> HttpResponse:
    gm(viewer)
    return _row_dialog(request, viewer, fallout, "fallout", "resolved_fallout")


@page_of(COMPANION)
def companion_dialog(request: HttpRequest, viewer: Viewer, companion: Companion) -> HttpResponse:
    gm(viewer)
    return _row_dialog(request, viewer, companion, "companions")


def _item_dialog(request: HttpRequest, viewer: Viewer, item: Item, name: str) -> HttpResponse:
    owner(viewer, item)
    sheet = sheet_of(viewer, item.character_id)
    seen = next(each for each in sheet.items if each.id == item.pk)
    template = f"resolution/dialogs/items.html#{name}"
    pages = journal_pages().seen_by(viewer).order_by("title").values_list("pk", "title")
    return render_dialog(request, viewer, template, c=sheet, item=seen, pages=pages)


@page_of(ITEM)
def item_dialog(request: HttpRequest, viewer: Viewer, item: Item) -> HttpResponse:
    return _item_dialog(request, viewer, item, "bond" if item.kind == ItemKind.BOND else "thing")


@page_of(ITEM)
def favour_dialog(request: HttpRequest, viewer: Viewer, item: Item) -> HttpResponse:
    return _item_dialog(request, viewer, item, "favour")


@page_of(EVENT)
def bonus_dialog(request: HttpRequest, viewer: Viewer, target: ChainedEvent) -> HttpResponse:
    gm(viewer)
    return render_dialog(
        request,
        viewer,
        "resolution/dialogs/rolls.html#bonus",
        points=open_bonus(target),
        event=target.event,
        clocks=clocks_of(viewer).filter(put_away=False),
    )


@page_of(PROMPT)
def prompt_dialog(request: HttpRequest, viewer: Viewer, prompt: Prompt) -> HttpResponse:
    """A requested roll, for the player to add to."""
    asked = request_behind(viewer, prompt)
    context = builder_context(PanelContext(Table(viewer.campaign), viewer, prompt.character_id))
    return render_dialog(
        request,
        viewer,
        "resolution/dialogs/rolls.html#answer",
        asked=as_named_now(viewer, asked),
        prompt_id=prompt.pk,
        **context,
    )


@page_of(EVENT)
def event_dialog(request: HttpRequest, viewer: Viewer, target: ChainedEvent) -> HttpResponse:
    """The correction of a check or of a settlement."""
    gm(viewer)
    if target.event.kind not in _FOR_AN_EVENT:
        raise NotFound
    # Refused now, and not after the GM has filled the dialog in.
    caused = _caused_by(undoable_events(viewer.campaign, target))
    event = next(e for e in see_entry(viewer, target.chain) if e.seq == target.event.seq)
    character = CHARACTER.get(viewer, {"id": event.data["character"]["id"]})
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
        context |= effect_chips(carried) | {"plan": plan, "offering": plan.helpers}
        context["at_hand"] = teammates_of(view)
        context["gone"] = list(_gone_since(plan, sheet, context["weapon_id"]))
    else:
        context |= {"was": event.data | harm_choices(versions), "may_waive": may_waive(versions)}
        # Armour never catches the price of something that was used.
        context["is_price"] = target.chain[0].kind == ItemUsed.kind
    template = f"resolution/dialogs/corrections.html#{_FOR_AN_EVENT[event.kind]}"
    return render_dialog(request, viewer, template, **{"event": event, "was": event.data} | context)


def _caused_by(events: list[Event]) -> set[tuple[str, int]]:
    """The rows that these events made. A correction begins by taking them back."""
    changes = (change for event in events for change in event.changes)
    return {(c["object"], c["id"]) for c in changes if c["field"] == "removed" and c["before"]}


def _as_it_stood(viewer: Viewer, versions: list[Event], builder: dict[str, Any]) -> dict[str, Any]:
    """A wound may have healed since, the opponent fallen, and the weapon changed."""
    check, opponents = data_of(versions[0], CheckRolled), builder["opponents"]
    if check.npc and check.npc.id not in {npc.id for npc in opponents}:
        opponents = [*opponents, see_npc(viewer, NPC.get(viewer, {"id": check.npc.id}))]
    faced = check.npc.id if check.npc else None
    opponents = [replace(n, skill=check.difficulty) if n.id == faced else n for n in opponents]
    bonuses = bonuses_then(viewer.campaign, versions) if viewer.campaign.toughness else {}
    weapon = weapon_of(versions)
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


_PARTY, _CHARACTER, _NPC = (
    f"resolution/dialogs/{name}.html" for name in ("party", "character", "npc")
)


def _worn_npcs(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    worn = npcs_of(viewer).filter(Q(toughness_lost__gt=0) | Q(armour_marked__gt=0))
    return {"worn": [see_npc(viewer, npc) for npc in worn.exclude(fate=Fate.DEAD)]}


def _ending(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    return {"session": Table(campaign).running_session, "bonds": bonds_due(campaign)}


add_dialogs(_PARTY, "request", "lay-low", "overview", on=CAMPAIGN, by=gm)
add_dialogs(_PARTY, "regenerate", on=CAMPAIGN, by=gm, context=_worn_npcs)
add_dialogs(_PARTY, "end-session", on=CAMPAIGN, by=gm, context=_ending)
add_dialogs(_NPC, "damage", "wound", "by-hand", on=NPC, by=gm, context=npc_context)
_add_for_a_character = partial(add_dialogs, _CHARACTER, on=CHARACTER, context=character_context)
_add_for_a_character("relief", "refresh", "lay-low", "regeneration", by=owner)
_add_for_a_character("harm", by=may_harm)
_add_for_a_character("request", "by-hand", "add-fallout", "add-wound", by=gm)
