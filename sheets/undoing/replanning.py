"""The plan of a check that was rolled, as it stood then, for a correction to start from."""

from dataclasses import replace
from typing import Any

import msgspec

from campaigns.access import Viewer
from campaigns.log.events import (
    changes_of,
    data_of,
)
from campaigns.models import Event
from sheets.models import Character, Fallout, Item
from sheets.resolution.effects import carried_by
from sheets.resolution.events.checks import (
    CheckRolled,
    CountedEffect,
    RollRequested,
    Why,
)
from sheets.resolution.events.items import ItemUsed
from sheets.resolution.planning import CheckPlan, as_named_now, new_plan, under_request
from sheets.undoing import versions as earlier
from sheets.undoing.renames import NameNow, names_now

# In place of a weapon's id: that of the check, though the sheet no longer has it so.
AS_IT_WAS = "as-it-was"
_CARRIED = (Why.SHEET, Why.USED, Why.WEAPON)


def plan_then(viewer: Viewer, character: Character, versions: list[Event]) -> CheckPlan:
    campaign, check = viewer.campaign, data_of(versions[0], CheckRolled)
    ticked = [malus.wound.id for malus in check.maluses]
    wounds = character.wounds.filter(removed=False).in_bulk(ticked)
    helpers = campaign.characters.in_bulk([helper.character.id for helper in check.helpers])
    armed = earlier.last_attack(versions) or check
    first_rolled = min(event.seq for event in versions)
    name_now = names_now(campaign, first_rolled)
    plan = replace(
        new_plan(viewer, character),
        skill=name_now("skill", check.skill, versions[0].seq),
        domain=name_now("domain", check.domain, versions[0].seq),
        mastery=check.mastery,
        extra_dice=check.extra_dice,
        difficulty=check.difficulty,
        npc=campaign.npcs.get(pk=check.npc.id) if check.npc else None,
        earlier_bonus=earlier.bonuses_then(campaign, versions),
        earlier_sides={pk: die.sides for pk, die in earlier.malus_dice_of(versions).items()},
        weapon=armed.weapon,
        wounds=[wounds[wound_id] for wound_id in ticked if wound_id in wounds],
        helpers=[helpers[helper.character.id] for helper in check.helpers],
        ticked=frozenset(effect.key for effect in check.effects if effect.ticked),
        added=[effect.kind for effect in check.effects if effect.why is Why.ADDED],
        surprise=_one(armed, Why.SURPRISE),
        bond=_one(check, Why.BOND),
        first_rolled=first_rolled,
    )
    if check.request:
        asked_in = campaign.prompts.get(pk=check.request.id).origin
        request = data_of(campaign.events.get(seq=asked_in), RollRequested)
        plan = under_request(plan, as_named_now(viewer, request), asked_in)
    return replace(plan, **_effects_then(plan, versions, name_now))


def _one(check: CheckRolled, why: Why) -> CountedEffect | None:
    return next((effect for effect in check.effects if effect.why is why), None)


def _was_waiting(plan: CheckPlan, item: Item, versions: list[Event]) -> bool:
    """Whether a version has used its effect up, or it has waited ever since the dice fell."""

    def changes_it(event: Event, to: bool) -> bool:
        keys = ((c.object, c.id, c.field, c.after) for c in changes_of(event))
        return ("item", item.pk, "active", to) in keys

    if any(changes_it(event, False) for event in versions):
        return True
    uses = plan.character.campaign.events.filter(seq__gt=plan.first_rolled, kind=ItemUsed.kind)
    return item.active and not any(changes_it(event, True) for event in uses)


def _effects_then(plan: CheckPlan, versions: list[Event], name_now: NameNow) -> dict[str, Any]:
    """What counted stays at hand though it has left the sheet, and what came since needs a tick."""
    for row in plan.carriers:
        if isinstance(row, Item):
            row.active = _was_waiting(plan, row, versions)
    counted = {
        effect.key: msgspec.structs.replace(
            effect,
            skill=name_now("skill", effect.skill, event.seq),
            domain=name_now("domain", effect.domain, event.seq),
        )
        for event in reversed(versions)
        for effect in data_of(event, CheckRolled).effects
        if effect.why in _CARRIED
    }
    newer = {
        row.pk
        for row in plan.carriers
        if isinstance(row, Fallout) and (row.origin or 0) > (plan.first_rolled or 0)
    }
    carried = {effect.key: effect for effect in carried_by(plan.carriers)} | counted
    would_count = {effect.key for effect in replace(plan, carried=[*carried.values()]).effects}
    came_later = {
        key
        for key, effect in carried.items()
        if key not in counted and effect.source
        if key in would_count or (effect.source.object == "fallout" and effect.source.id in newer)
    }
    return {"carried": [*carried.values()], "came_later": frozenset(came_later)}
