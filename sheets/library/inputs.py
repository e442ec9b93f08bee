"""What a GM may say about an entry, and how that becomes its columns."""

import json
from collections.abc import Container, Iterable
from contextlib import suppress
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import (
    Choice,
    EditInput,
    Flag,
    Id,
    Input,
    Many,
    Name,
    Number,
    OptionalId,
    short_text,
)
from campaigns.models import Campaign, TraitKind
from rules.checks import MAX_DIFFICULTY
from rules.effects import Lasts
from rules.gear import Per
from rules.npcs import WEAPON_DAMAGE
from rules.stress import Severity, Track
from sheets.characters.actions.characters import AbilitiesInput
from sheets.characters.inputs import (
    EffectsField,
    NpcWeaponField,
    PriceInput,
    TagsField,
    UsesField,
    checked_rules,
)
from sheets.core.inputs import FreeSlotsInput
from sheets.library.models import (
    BOND,
    FIELDS_OF,
    ITEM_KINDS,
    MOST_CHOICES,
    MOST_GRANTED,
    Grants,
    Kind,
    LibraryEntry,
    Tier,
    entries_in,
)
from sheets.transfer.text.words import match_trait

TRACKS = [*(track.value for track in Track), BOND]
SEVERITIES = [severity.value for severity in Severity]
TRAIT_LISTS = {"skills": TraitKind.SKILL, "domains": TraitKind.DOMAIN}


class OneOrNone(serializers.ChoiceField):
    """Null and blank both say "none"."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(
            list(choices), required=False, allow_blank=True, allow_null=True, **options
        )

    def run_validation(self, data: Any = serializers.empty) -> Any:
        return super().run_validation(data) or ""


class SavedList(Many):
    """A field that saves itself sends its list as JSON in a text."""

    def to_internal_value(self, data: Any) -> list[Any]:
        return super().to_internal_value(_unpacked(data))


def _unpacked(data: Any) -> Any:
    if isinstance(data, str) and data.startswith("["):
        with suppress(ValueError, RecursionError):
            return json.loads(data)
    return data


class NamesField(Many):
    """A list, or one text with a name to each line."""

    def __init__(self) -> None:
        super().__init__(Name(), MOST_GRANTED)

    def to_internal_value(self, data: Any) -> list[Any]:
        data = _unpacked(data)
        texts = [data] if isinstance(data, str) else data
        if isinstance(texts, list) and all(isinstance(text, str) for text in texts):
            data = [line.strip() for text in texts for line in text.splitlines()]
        return super().to_internal_value(data)


class GrantsInput(Input):
    """What is left out stays as it was."""

    skills = NamesField()
    domains = NamesField()
    masteries = NamesField()
    free_slots = FreeSlotsInput(required=False)
    armour = Number(0, limits.BOXES, required=False)
    abilities = AbilitiesInput(required=False)
    bonds = NamesField()
    refresh = short_text()
    entries = SavedList(Id(), MOST_GRANTED, help_text="Abilities, equipment and weapons.")


class EntryChoiceInput(Input):
    name = Name()
    entries = Many(Id(), MOST_GRANTED, help_text="The player takes one of them.")


class WithClass(Input):
    """`class` cannot be the name of an attribute."""

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        fields["class"] = OptionalId(help_text="The class that an ability belongs to.")
        return fields


class EntryFields(WithClass):
    text = short_text()
    hidden = Flag(required=False, help_text="Players never see opponents, hidden or not.")
    tier = OneOrNone(Tier.values, help_text="An ability with a tier and no class is open to all.")
    grants = GrantsInput(required=False)
    choices = SavedList(EntryChoiceInput(), MOST_CHOICES)
    effects = EffectsField()
    tags = TagsField()
    uses = UsesField()
    per = Choice(Per, required=False)
    price = PriceInput(required=False, allow_null=True)
    damage = serializers.ChoiceField(WEAPON_DAMAGE, required=False)
    track = OneOrNone(TRACKS, help_text="Fallout without one fits any track.")
    severity = OneOrNone(SEVERITIES, help_text="Fallout without one fits any severity.")
    lasts = Choice(Lasts, required=False)
    toughness = Number(1, limits.NPC_TOUGHNESS, required=False)
    skill = Number(0, MAX_DIFFICULTY, required=False)
    armour = Number(0, limits.BOXES, required=False)
    relevant = Flag(required=False)
    weapon = NpcWeaponField()


class NewLibraryEntryInput(EntryFields):
    kind = serializers.ChoiceField(Kind.values)
    name = Name()


class LibraryEntryInput(EntryFields, EditInput):
    name = Name(required=False)


def columns_for(entry: LibraryEntry, values: dict[str, Any]) -> dict[str, Any]:
    """Validated input as the columns to change."""
    campaign = entry.campaign
    values = checked_rules(campaign, values, entry)
    if "class" in values:
        values["class_key"] = values.pop("class") or ""
    for field in values.keys() - {"name", "text", "hidden", *FIELDS_OF[entry.kind]}:
        if (value := values.pop(field)) and value != getattr(entry, field):
            message = _("An entry of the kind “%(kind)s” does not have that.")
            raise Invalid(field.removesuffix("_key"), message % {"kind": Kind(entry.kind).label})
    if values.get("class_key"):
        values["class_key"] = class_key_of(campaign, values["class_key"])
    if "grants" in values:
        values["grants"] = _grants(entry, values["grants"])
    if "choices" in values:
        values["choices"] = [
            {"name": choice["name"], "entries": _item_keys(entry, choice, "choices")}
            for choice in values["choices"]
        ]
    return values


def _keys(campaign: Campaign, ids: list[int], kinds: Container[str], error: Invalid) -> list[str]:
    found = entries_in(campaign).filter(pk__in=ids).values_list("pk", "kind", "key")
    keys = {pk: key for pk, kind, key in found if kind in kinds}
    if set(ids) - keys.keys():
        raise error
    return [keys[pk] for pk in ids]


def class_key_of(campaign: Campaign, class_id: int) -> str:
    error = Invalid("class", _("That is no class of this library."))
    return _keys(campaign, [class_id], [Kind.CLASS], error)[0]


def _item_keys(entry: LibraryEntry, given: dict[str, Any], field: str) -> list[str]:
    message = _("Only other abilities, equipment and weapons of this library can be given.")
    ids = list(dict.fromkeys(given.get("entries", [])))
    if entry.pk in ids:
        raise Invalid(field, message)
    return _keys(entry.campaign, ids, ITEM_KINDS, Invalid(field, message))


def _grants(entry: LibraryEntry, given: dict[str, Any]) -> dict[str, Any]:
    grants = {**entry.grants, **given}
    for field in ("free_slots", "abilities"):
        numbers = entry.grants.get(field, {}) | given.get(field, {})
        grants[field] = {name: number for name, number in numbers.items() if number}
    if "entries" in given:
        grants["entries"] = _item_keys(entry, given, "grants")
    traits = list(entry.campaign.traits.all())
    for field in given.keys() & TRAIT_LISTS.keys():
        matches = ((match_trait(traits, TRAIT_LISTS[field], name), name) for name in given[field])
        grants[field] = [trait.name if trait else name for trait, name in matches]
    stored: dict[str, Any] = msgspec.to_builtins(msgspec.convert(grants, Grants))
    return stored
