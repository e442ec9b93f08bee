"""Writes an imported character. The caller holds the lock."""

from typing import Any

import msgspec
from django.db.models import Model

from campaigns.actions.editing import version_of
from campaigns.models import Campaign, Member, TraitKind
from campaigns.stored.values import values_of
from rules.stress import Track
from sheets.core.rows import CharacterValues, CompanionValues
from sheets.models import Character, CompanionState, Fallout, Item, Portrait, StressTrack, Wound
from sheets.transfer.character.file import Sheet
from sheets.transfer.character.fitting import Fitted
from sheets.transfer.text.words import match_trait


def store_character(campaign: Campaign, owner: Member | None, fitted: Fitted) -> Character:
    sheet = fitted.sheet
    character = campaign.characters.create(
        owner=owner,
        portrait_version=version_of(sheet.portrait) if sheet.portrait else "",
        **values_of(sheet, CharacterValues),
    )
    character.traits.add(*fitted.traits)
    StressTrack.objects.bulk_create(
        StressTrack(
            character=character,
            track=track,
            marks=sheet.stress.get(track, 0),
            free_slots=sheet.free_slots.get(track, 0),
        )
        for track in Track
    )
    _respell_effects(campaign, sheet)
    items = _store_lines(Item, sheet.items, character=character)
    Fallout.objects.bulk_create(
        Fallout(character=character, **msgspec.to_builtins(line) | {"bond": items[line.bond]})
        for line in sheet.bond_fallout
    )
    _store_lines(Fallout, sheet.fallout, character=character)
    _store_lines(Wound, sheet.wounds, character=character)
    for line in sheet.companions:
        companion = character.companions.create(**values_of(line, CompanionValues))
        _store_lines(CompanionState, line.states, companion=companion)
    if sheet.portrait:
        Portrait.objects.create(character=character, image=sheet.portrait)
    return character


def _respell_effects(campaign: Campaign, sheet: Sheet) -> None:
    """In this campaign's words, which may be in another language. Unknown names stay."""
    known = list(campaign.traits.all())
    carriers: list[Any] = [*sheet.items, *sheet.fallout, *sheet.bond_fallout]
    for effect in (effect for line in carriers for effect in line.effects):
        for kind in TraitKind:
            name = getattr(effect, kind)
            if name and (trait := match_trait(known, kind, name)):
                setattr(effect, kind, trait.name)


def _store_lines(model: type[Model], lines: list[Any], **parent: Model) -> list[Any]:
    rows = (model(**parent, **msgspec.to_builtins(line)) for line in lines)
    return model._default_manager.bulk_create(rows)
