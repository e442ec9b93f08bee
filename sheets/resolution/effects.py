"""The effects that a sheet carries into a check."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from campaigns import limits
from campaigns.compiled import compiled_once
from campaigns.log.events import ref
from rules.effects import Effect, EffectKind, applies_by_itself
from sheets.core.visibility import effects_of
from sheets.models import Character, Fallout, Item, ItemKind
from sheets.resolution.events.checks import CountedEffect, Why


@compiled_once
def _items_with_effects(character_id: int) -> QuerySet[Item]:
    return Item.objects.filter(character=character_id, removed=False).exclude(effects=[])


@compiled_once
def _fallout_with_effects(character_id: int) -> QuerySet[Fallout]:
    standing = Fallout.objects.filter(character=character_id, removed=False, resolved=False)
    return standing.filter(Q(bond=None) | Q(bond__removed=False)).exclude(effects=[])


def carriers_of(character: Character) -> list[Item | Fallout]:
    return [*_fallout_with_effects(character.pk), *_items_with_effects(character.pk)]


def carried_by(rows: list[Item | Fallout], *, trusted: bool = True) -> Iterator[CountedEffect]:
    """Those that can count now. Only a `trusted` viewer learns whether a used thing still waits."""
    for row in rows:
        why, name = Why.SHEET, row.name if isinstance(row, Item) else row.description
        if isinstance(row, Item) and row.kind == ItemKind.WEAPON:
            why = Why.WEAPON
        elif isinstance(row, Item) and row.needs_using:
            if not (row.active and trusted):
                continue
            why = Why.USED
        for place, effect in enumerate(effects_of(row)):
            yield CountedEffect(
                effect.kind, why, name[: limits.NAME], ref(row), place, effect.skill, effect.domain
            )


def as_rule(effect: CountedEffect) -> Effect:
    return Effect(effect.kind, effect.skill, effect.domain)


def needs_no_tick(effect: CountedEffect, skill: str, domain: str) -> bool:
    wielded = effect.why in (Why.USED, Why.WEAPON)
    return applies_by_itself(as_rule(effect), skill, domain, wielded=wielded)


def mastery_from(why: Why, thing: Item | Character) -> CountedEffect:
    source = ref(thing) if isinstance(thing, Item) else None
    return CountedEffect(EffectKind.MASTERY, why, thing.name, source)
