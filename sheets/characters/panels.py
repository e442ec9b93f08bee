"""The party, and the parts of a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from campaigns.models import TraitKind
from rules.npcs import WEAPON_DAMAGE
from rules.toughness import CHARACTER_DIE_SIZES, WOUND_PLACES
from sheets.core.visibility import SeenItem, see_character
from sheets.models import ItemKind
from sheets.web.large_party import TableAtSheet
from sheets.web.panels import (
    PANELS,
    Context,
    PanelContext,
)
from sheets.web.updates import Update, ids_in


def sheet_context(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    return {
        "c": seen,
        "free_places": range(WOUND_PLACES - len(seen.wounds)),
        "toughness_lost": seen.max_toughness - seen.toughness,
        "has_abilities": any(seen.abilities.values()),
    }


def details_context(view: PanelContext) -> Context:
    context = sheet_context(view)
    known = {TraitKind.SKILL: context["c"].skills, TraitKind.DOMAIN: context["c"].domains}
    traits = {
        kind.value: [(t, t.name in names) for t in view.table.traits if t.kind == kind]
        for kind, names in known.items()
    }
    return context | {
        "traits": traits,
        "die_sizes": CHARACTER_DIE_SIZES,
        "weapon_damage": WEAPON_DAMAGE,
    }


def _is_plain(item: SeenItem) -> bool:
    """Equipment that is only a name, and a weapon with only its damage, have nothing to show."""
    has_text = item.kind == ItemKind.EQUIPMENT and item.description
    return not (has_text or item.effects or item.tags or item.uses or item.price)


def gear_context(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    gear = [item for item in seen.items if item.kind in (ItemKind.EQUIPMENT, ItemKind.WEAPON)]
    return {
        "c": seen,
        "things": [item for item in seen.items if item.kind == ItemKind.CLASS_ABILITY] + gear,
        "plain": {item.id for item in gear if _is_plain(item)},
        "bonds": [item for item in seen.items if item.kind == ItemKind.BOND],
    }


def party_context(view: PanelContext) -> Context:
    table = view.table
    only_names = isinstance(table, TableAtSheet) and table.is_large
    party: Sequence[Any] = (
        list(table.characters.values()) if only_names else table.characters_for(view.viewer)
    )
    away = {c.pk for c in table.characters.values() if c.absent or c.is_out}
    return {
        "active": [c for c in party if c.id not in away],
        "folded": [c for c in party if c.id in away],
        "card": "characters/party.html#name" if only_names else "characters/card.html",
        "has_players": len(table.members) > 1,
    }


def choice_context(view: PanelContext) -> Context:
    party = view.table.characters_for(view.viewer)
    return {
        "own": [c for c in party if c.owner and view.viewer.is_member(c.owner.id)],
        "prepared": [c for c in party if c.owner is None and not c.out],
    }


def log_filters(view: PanelContext) -> Context:
    return {"party": [(c.pk, c.name) for c in view.table.characters.values()]}


def changed_cards(update: Update) -> Iterator[str]:
    for character_id in ids_in(update.outdated, "character"):
        if character_id in update.view.table.characters:
            yield update.renderer.draw(
                PANELS["card"], replace(update.view, character_id=character_id)
            )
