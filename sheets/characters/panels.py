"""The party, and the parts of a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from typing import Any

from campaigns.models import TraitKind
from rules.npcs import WEAPON_DAMAGE
from rules.toughness import CHARACTER_DIE_SIZES, WOUND_PLACES
from sheets.core.visibility import see_character
from sheets.models import Character
from sheets.web.large_party import TableAtSheet
from sheets.web.panels import (
    PANELS,
    Context,
    PanelContext,
)
from sheets.web.updates import Update, ids_in


def sheet_context(view: PanelContext) -> Context:
    return {"c": see_character(view.viewer, view.character)}


def _is_blank(character: Character) -> bool:
    return not (character.traits.all() or character.items.all())


def first_centre(view: PanelContext) -> str:
    """Which pane stands beside Play on a laptop, until somebody chooses."""
    is_playing = view.table.running_session and not view.viewer.is_gm
    return "scene" if is_playing and not _is_blank(view.character) else "details"


def details_context(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    known = {TraitKind.SKILL: seen.skills, TraitKind.DOMAIN: seen.domains}
    traits = {
        kind.value: [(t, t.name in names) for t in view.table.traits if t.kind == kind]
        for kind, names in known.items()
    }
    return {
        "c": seen,
        "may_edit": seen.may_edit,
        "may_play": seen.may_edit and not seen.out,
        "is_blank": _is_blank(view.character),
        "traits": traits,
        "has_stress": any(seen.stress.values()),
        "has_free_slots": any(seen.free_slots.values()),
        "toughness_lost": seen.max_toughness - seen.toughness,
        "character_dice": astuple(seen.dice),
        "free_places": range(WOUND_PLACES - len(seen.wounds)),
        "companions": seen.companions if view.viewer.campaign.toughness else [],
        "die_sizes": CHARACTER_DIE_SIZES,
        "weapon_damage": WEAPON_DAMAGE,
    }


def gear_context(view: PanelContext) -> Context:
    seen = see_character(view.viewer, view.character)
    rationed = {row.pk for row in view.character.items.all() if row.can_be_used and row.needs_using}
    return {
        "c": seen,
        "usable": [each for each in seen.items if each.id in rationed and not seen.out],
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
