"""Filters for what the library gives, and for what a player has changed."""

from typing import Any

from django import template

from campaigns.stored.values import values_of
from sheets.growth.models import LineRules
from sheets.models import Item, ItemKind

register = template.Library()

_ORDER: list[str] = [ItemKind.CLASS_ABILITY, ItemKind.WEAPON, ItemKind.EQUIPMENT, ItemKind.BOND]


@register.filter
def without_level(line: Item | dict[str, Any]) -> dict[str, Any]:
    """What a line does in play. Every line stores a level, but only a bond's means anything."""
    rules = line if isinstance(line, dict) else values_of(line, LineRules)
    return {**rules, "level": None}


@register.filter
def in_order(items: list[Item]) -> list[Item]:
    return sorted(items, key=lambda item: _ORDER.index(item.kind))


@register.filter
def is_line(value: object) -> bool:
    return isinstance(value, dict)
