"""The party, and the parts of a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from campaigns.models import TraitKind
from rules.npcs import WEAPON_DAMAGE
from rules.toughness import CHARACTER_DIE_SIZES, WOUND_PLACES
from sheets.core.visibility import SeenItem, see_character
from sheets.models import ItemKind
from sheets.web.large_party import TableAtSheet
from sheets.web.panels import (
    PLAY_SCREENS,
    SCENE_SCREENS,
    Context,
    PanelContext,
    add_panel,
    by_player,
    by_role,
    by_sheet,
)
from sheets.web.updates import Update, ids_in

_CLASS = "character.character_class"
_NUMBERS = ("character.abilities", "character.armour", "character.dice", "character.free_slots")
_TEXTS = tuple(
    f"character.{field}"
    for field in ("background", "refresh_action", "notes", "private_notes", "gm_notes")
)
_ITEM = ("item.name", "item.description", "item.damage")


def sheet_context(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    return {
        "c": seen,
        "free_places": range(WOUND_PLACES - len(seen.wounds)),
        "toughness_lost": seen.max_toughness - seen.toughness,
        "has_abilities": any(seen.abilities.values()),
    }


def _details(view: PanelContext) -> Context:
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


def _gear(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    gear = [item for item in seen.items if item.kind in (ItemKind.EQUIPMENT, ItemKind.WEAPON)]
    return {
        "c": seen,
        "things": [item for item in seen.items if item.kind == ItemKind.CLASS_ABILITY] + gear,
        "plain": {item.id for item in gear if _is_plain(item)},
        "bonds": [item for item in seen.items if item.kind == ItemKind.BOND],
    }


def _party(view: PanelContext) -> Context:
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


def _choice(view: PanelContext) -> Context:
    party = view.table.characters_for(view.viewer)
    return {
        "own": [c for c in party if c.owner and view.viewer.is_member(c.owner.id)],
        "prepared": [c for c in party if c.owner is None and not c.out],
    }


def _filters(view: PanelContext) -> Context:
    return {"party": [(c.pk, c.name) for c in view.table.characters.values()]}


def _changed_cards(update: Update) -> Iterator[str]:
    for character_id in ids_in(update.outdated, "character"):
        if character_id in update.view.table.characters:
            yield update.renderer.draw(_CARD, replace(update.view, character_id=character_id))


_CARD = add_panel("characters/card.html", sheet_context, on=(), shared_by=by_sheet)
add_panel(
    "characters/party.html",
    _party,
    on=SCENE_SCREENS,
    follows=("character.out",),
    shared_by=by_role,
    parts=_changed_cards,
    pieces=(_CLASS, *_NUMBERS, *_ITEM, "character.refresh_action"),
)
add_panel("characters/log_characters.html", _filters, on=PLAY_SCREENS, shared_by=by_role)
add_panel(
    "characters/choice.html", _choice, on=["party"], follows=("character",), shared_by=by_player
)

_add_to_sheet = partial(add_panel, on=["sheet"], follows=("this",), shared_by=by_sheet)
_add_to_sheet("characters/identity.html", sheet_context, pieces=(_CLASS, *_NUMBERS))
_add_to_sheet("characters/vitals.html", sheet_context, pieces=_NUMBERS)
# These two link to the journal, of which each player may read other pages.
_add_with_links = partial(
    _add_to_sheet,
    follows=("this", "page"),
    shared_by=lambda view: (by_sheet(view), by_player(view)),
)
_add_with_links("characters/details.html", _details, pieces=(_CLASS, *_NUMBERS, *_TEXTS, *_ITEM))
_add_with_links("characters/gear.html", _gear, pieces=_ITEM)
