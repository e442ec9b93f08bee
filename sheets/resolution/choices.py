"""What a roller picks from the sheet for a check, each checked against that sheet."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.errors import Conflict, Invalid
from campaigns.log.events import ref
from campaigns.names import name_key
from rules.effects import EffectKind
from rules.gear import Tag, count_tag
from sheets.core.access import may_edit
from sheets.core.inputs import ADDABLE_EFFECTS
from sheets.models import Character, ItemKind, Wound
from sheets.resolution.effects import as_rule, mastery_from
from sheets.resolution.events.checks import CountedEffect, Weapon, Why

UNARMED, WORDS = "unarmed", "words"
_ALWAYS_AT_HAND = {"": None, UNARMED: Weapon("", 1), WORDS: Weapon("", 1, words=True)}


def not_on_sheet(name: str) -> str:
    return _("“%(name)s” is not on this sheet.") % {"name": name}


def chosen_weapon(
    viewer: Viewer, character: Character, name: str, earlier: Weapon | None, is_attack: bool
) -> dict[str, Any]:
    """The plan's `weapon` and `surprise`. `earlier` is the weapon of a check that is corrected."""
    weapons = character.items.filter(kind=ItemKind.WEAPON, removed=False) if name else ()
    # Two weapons can have one name, so pages send the id.
    by_id = [item for item in weapons if str(item.pk) == name]
    by_name = [item for item in weapons if name_key(item.name) == name_key(name)]
    if not (by_id or by_name):
        if name not in _ALWAYS_AT_HAND:
            raise Invalid("weapon", not_on_sheet(name))
        return {"weapon": _ALWAYS_AT_HAND[name], "surprise": None}
    # To anybody else the weapon is fresh, or its odds would betray a secret attack.
    trusted = may_edit(viewer, character)
    item = min(by_id or by_name, key=lambda each: trusted and each.spent)
    damage = int(item.damage) if item.damage.isdigit() else item.damage
    weapon = Weapon(item.name, damage, item.tags, ref(item) if item.tags or item.effects else None)
    was_used = earlier and earlier.item and earlier.item.id == item.pk
    if earlier and was_used and earlier.tags == item.tags:
        return {"weapon": weapon}
    if trusted and item.spent and is_attack and not was_used:
        raise Conflict(_("%(name)s cannot be used again in this scene.") % {"name": item.name})
    surprises = count_tag(item.tags, Tag.SURPRISING) and not (trusted and item.has_attacked)
    return {"weapon": weapon, "surprise": mastery_from(Why.SURPRISE, item) if surprises else None}


def chosen_wounds(character: Character, ids: list[int]) -> list[Wound]:
    wounds = character.wounds.filter(removed=False).in_bulk(ids)
    if wounds.keys() != set(ids):
        raise Invalid("wounds", _("That wound is not on this sheet."))
    return [wounds[wound_id] for wound_id in dict.fromkeys(ids)]


def chosen_effects(
    carried: list[CountedEffect], words: list[str]
) -> tuple[frozenset[str], list[EffectKind]]:
    """The keys that are ticked, and the kinds that are added."""
    ticked = frozenset(words).difference(ADDABLE_EFFECTS)
    if not ticked <= {effect.key for effect in carried if as_rule(effect).may_be_ticked}:
        raise Invalid("effects", _("That effect is not on this sheet, or cannot be ticked now."))
    return ticked, [EffectKind(word) for word in words if word in ADDABLE_EFFECTS]


def chosen_bond(
    viewer: Viewer, character: Character, bond_id: int | None, earlier: CountedEffect | None
) -> CountedEffect | None:
    if not bond_id:
        return None
    if earlier and earlier.source and earlier.source.id == bond_id:
        return earlier
    bond = character.items.filter(pk=bond_id, kind=ItemKind.BOND, removed=False).first()
    if bond is None:
        raise Invalid("bond", _("That bond is not on this sheet."))
    if character.acted_for_bond and may_edit(viewer, character):
        raise Conflict(_("Acting for a bond gives mastery only once in a scene."))
    return mastery_from(Why.BOND, bond)
