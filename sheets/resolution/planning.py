"""A check before its dice fall. The roll and its odds start from the same plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.compiled import compiled_once
from campaigns.errors import Conflict, Invalid
from campaigns.models import Trait, TraitKind
from campaigns.queries import trait_named
from rules.checks import MAX_EXTRA_DICE, Outcome, shift
from rules.effects import EffectKind, pool_under
from rules.odds import check_odds
from rules.settings import Settings
from rules.toughness import Malus
from sheets.core.access import NPC, may_edit
from sheets.core.inputs import ADDABLE_EFFECTS, TOO_MUCH_HELP
from sheets.models import Character, Fallout, Item, Npc, Wound
from sheets.resolution.choices import (
    chosen_bond,
    chosen_effects,
    chosen_weapon,
    chosen_wounds,
    not_on_sheet,
)
from sheets.resolution.effects import as_rule, carried_by, carriers_of, mastery_from, needs_no_tick
from sheets.resolution.events.checks import CountedEffect, RollRequested, Weapon, Why
from sheets.resolution.together import Lead, helpers_named, lead_of


@dataclass(frozen=True)
class CheckPlan:
    character: Character
    settings: Settings
    skill: str = ""
    domain: str = ""
    mastery: str = ""
    extra_dice: list[str] = field(default_factory=list)
    difficulty: int = 0
    npc: Npc | None = None
    weapon: Weapon | None = None
    wounds: list[Wound] = field(default_factory=list)
    # For a correction, how things stood: each wound's die and the opponent's bonus, by id.
    earlier_sides: Mapping[int, int] = field(default_factory=dict)
    earlier_bonus: Mapping[int, int] = field(default_factory=dict)
    helpers: list[Character] = field(default_factory=list)
    # The rows that have effects, those effects, and the keys of the ones that are ticked.
    carriers: list[Item | Fallout] = field(default_factory=list)
    carried: list[CountedEffect] = field(default_factory=list)
    ticked: frozenset[str] = frozenset()
    added: list[EffectKind] = field(default_factory=list)
    surprise: CountedEffect | None = None
    bond: CountedEffect | None = None
    request: RollRequested | None = None
    lead: Lead | None = None
    # For a correction: the number of the first version, and the effects that have come since.
    first_rolled: int | None = None
    came_later: frozenset[str] = frozenset()

    @property
    def uses(self) -> tuple[str, str]:
        """A requested check uses the skill and the domain that it names, owned or not."""
        asked = (self.request.skill, self.request.domain) if self.request else ("", "")
        return self.skill or asked[0], self.domain or asked[1]

    def counts_by_itself(self, effect: CountedEffect) -> bool:
        return effect.key not in self.came_later and needs_no_tick(effect, *self.uses)

    @cached_property
    def effects(self) -> list[CountedEffect]:
        """Each that counts, once."""
        wielded = self.weapon.item.id if self.weapon and self.weapon.item else None
        counted = [
            msgspec.structs.replace(effect, ticked=effect.key in self.ticked)
            for effect in self.carried
            if effect.why is not Why.WEAPON or (effect.source and effect.source.id == wielded)
            if effect.key in self.ticked or self.counts_by_itself(effect)
        ]
        if self.request:
            counted += [CountedEffect(kind, Why.REQUEST) for kind in self.request.effects]
        if self.lead and self.lead.succeeded:
            counted.append(mastery_from(Why.LEADER, self.lead.leader))
        counted += filter(None, [self.surprise if self.weapon else None, self.bond])
        return counted + [CountedEffect(kind, Why.ADDED) for kind in self.added]

    @cached_property
    def pool(self) -> int:
        return pool_under(
            map(as_rule, self.effects),
            skill=self.skill,
            domain=self.domain,
            mastery=bool(self.mastery),
            extra=len(self.extra_dice) + len(self.helpers),
            difficulty=self.difficulty,
        )

    @property
    def shift(self) -> int:
        return shift(self.pool, self.settings)

    @property
    def wound_bonus(self) -> int:
        if not (self.npc and self.settings.toughness):
            return 0
        return self.earlier_bonus.get(self.npc.pk, self.npc.wound_bonus)

    @property
    def maluses(self) -> list[tuple[Wound, int]]:
        """Each wound that still hinders, with the size of its die."""
        dice, earlier = self.character.dice, self.earlier_sides
        sized = ((w, earlier.get(w.pk, dice.sides(Malus(w.malus)))) for w in self.wounds)
        return [(wound, sides) for wound, sides in sized if sides and self.settings.toughness]

    @property
    def modifiers(self) -> dict[str, Any]:
        return {
            "wound_bonus": self.wound_bonus,
            "malus_dice": [sides for _wound, sides in self.maluses],
            "settings": self.settings,
        }

    @property
    def odds(self) -> dict[Outcome, Fraction]:
        return check_odds(self.pool, **self.modifiers)


def new_plan(viewer: Viewer, character: Character) -> CheckPlan:
    carriers = carriers_of(character)
    carried = list(carried_by(carriers, trusted=may_edit(viewer, character)))
    return CheckPlan(character, viewer.campaign.settings, carriers=carriers, carried=carried)


@compiled_once
def _traits_of(character_id: int) -> QuerySet[Trait]:
    return Trait.objects.filter(pk__in=Character.objects.filter(pk=character_id).values("traits"))


def amend(viewer: Viewer, plan: CheckPlan, choices: Mapping[str, Any]) -> CheckPlan:
    """The plan with these choices in place of its own, each checked against the sheet."""
    character = plan.character
    changes = {name: choices[name] for name in ("mastery", "extra_dice") if name in choices}
    if choices.get("skill") or choices.get("domain"):
        traits = _traits_of(character.pk)
    for kind in TraitKind.values:
        if choices.get(kind):
            trait = trait_named(traits, kind, choices[kind])
            if trait is None:
                raise Invalid(kind, not_on_sheet(choices[kind]))
            changes[kind] = trait.name
        elif kind in choices:
            changes[kind] = ""
    if "difficulty" in choices or "npc" in choices:
        changes["difficulty"], changes["npc"] = opposition(viewer, choices)
    if "weapon" in choices:
        is_attack = bool(changes.get("npc", plan.npc))
        changes |= chosen_weapon(viewer, character, choices["weapon"], plan.weapon, is_attack)
    if "helpers" in choices:
        changes["helpers"] = helpers_named(viewer, character, choices["helpers"], plan.helpers)
    if "effects" in choices:
        changes["ticked"], changes["added"] = chosen_effects(plan.carried, choices["effects"])
    if "bond" in choices:
        changes["bond"] = chosen_bond(viewer, character, choices["bond"], plan.bond)
    if "wounds" in choices:
        changes["wounds"] = chosen_wounds(character, choices["wounds"])
    plan = replace(plan, **changes)
    if len(plan.helpers) + len(plan.extra_dice) > MAX_EXTRA_DICE:
        raise Invalid("helpers", str(TOO_MUCH_HELP["max_length"]))
    return plan if plan.npc else replace(plan, weapon=None)


def under_request(plan: CheckPlan, request: RollRequested, asked_in: int) -> CheckPlan:
    leader, character = request.leader, plan.character
    if leader and leader.id != character.pk:
        plan = replace(plan, lead=lead_of(character.campaign, asked_in, leader.id))
    return replace(plan, request=request)


def as_named_now(viewer: Viewer, request: RollRequested) -> RollRequested:
    return msgspec.structs.replace(request, **request.present_names(viewer.campaign.traits.all()))


def requested_plan(
    viewer: Viewer,
    character: Character,
    request: RollRequested,
    choices: dict[str, Any],
    asked_in: int = 0,
) -> CheckPlan:
    """What the GM has set stands. A skill or domain that is not on the sheet gives no die."""
    if not viewer.is_gm and set(choices.get("effects", ())) & set(ADDABLE_EFFECTS):
        raise Invalid("effects", _("Only the GM can add an effect to a requested check."))
    request = as_named_now(viewer, request)
    traits = list(character.traits.all())
    for kind in TraitKind.values:
        if name := getattr(request, kind):
            choices = {**choices, kind: name if trait_named(traits, kind, name) else ""}
    plan = replace(
        under_request(new_plan(viewer, character), request, asked_in), difficulty=request.difficulty
    )
    if request.npc:
        npc = viewer.campaign.npcs.get(pk=request.npc.id)
        if not npc.in_scene or npc.is_out:
            raise Conflict(_("%(name)s is no longer in the fight.") % {"name": request.npc.name})
        plan = replace(plan, difficulty=npc.skill, npc=npc)
    return amend(viewer, plan, choices)


def opposition(viewer: Viewer, choices: Mapping[str, Any]) -> tuple[int, Npc | None]:
    if not choices.get("npc"):
        return choices.get("difficulty", 0), None
    if choices.get("difficulty"):
        raise Invalid("difficulty", _("Choose a difficulty or an opponent, not both."))
    npc = NPC.get(viewer, {"id": choices["npc"]})
    if npc.is_out or npc.put_away:
        raise Conflict(_("%(name)s is no longer in the fight.") % {"name": npc.name})
    return npc.skill, npc
