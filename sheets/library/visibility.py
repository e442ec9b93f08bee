"""Entries as a viewer gets them. What they may not see is left out of grants and choices too."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from campaigns.access import Viewer
from campaigns.log.events import Ref, ref
from campaigns.stored.secrecy import less_secrets
from rules.effects import Lasts
from rules.gear import Per
from sheets.core.rows import EffectLine, NpcWeapon, Price
from sheets.library.models import FIELDS_OF, LibraryEntry, entries_of

_FEW_KEYS = 500


class SeenGrants(msgspec.Struct):
    skills: list[str]
    domains: list[str]
    masteries: list[str]
    free_slots: dict[str, int]
    armour: int
    abilities: dict[str, int]
    bonds: list[str]
    refresh: str
    entries: list[int]


class SeenChoice(msgspec.Struct):
    name: str
    entries: list[int]


class SeenLibraryEntry(msgspec.Struct, kw_only=True, omit_defaults=True):
    """It has the fields of its kind. `named` gives the names of the entries that it refers to.

    `hidden` and `pack` are for GMs only.
    """

    id: int
    kind: str
    name: str
    text: str
    tier: str | None
    class_id: int | None = msgspec.field(name="class")
    grants: SeenGrants
    choices: list[SeenChoice]
    named: list[Ref]
    effects: list[EffectLine] | None = None
    tags: list[str] | None = None
    damage: str | None = None
    uses: int | None = None
    per: Per | None = None
    price: Price | None = None
    track: str | None = None
    severity: str | None = None
    lasts: Lasts | None = None
    toughness: int | None = None
    skill: int | None = None
    armour: int | None = None
    relevant: bool | None = None
    weapon: NpcWeapon | None = None
    hidden: bool | None = None
    pack: str | None = None


def keys_in(entry: LibraryEntry) -> list[str]:
    """Those of its class, of what it grants and of what it offers."""
    offered = [key for choice in entry.choices for key in choice["entries"]]
    keys = [entry.class_key, *entry.grants.get("entries", ()), *offered]
    return [key for key in dict.fromkeys(keys) if key]


def by_key(viewer: Viewer, keys: Iterable[str]) -> dict[str, LibraryEntry]:
    """Those of these entries that the viewer may see."""
    wanted, entries = set(keys), entries_of(viewer)
    found = entries.filter(key__in=wanted) if len(wanted) <= _FEW_KEYS else entries
    return {entry.key: entry for entry in found if entry.key in wanted}


def see_entries(viewer: Viewer, entries: Iterable[LibraryEntry]) -> list[SeenLibraryEntry]:
    """`entries` come from `entries_of`."""
    entries = list(entries)
    known = by_key(viewer, (key for entry in entries for key in keys_in(entry)))
    return [see_among(viewer, entry, known) for entry in entries]


def see_among(
    viewer: Viewer, entry: LibraryEntry, known: Mapping[str, LibraryEntry]
) -> SeenLibraryEntry:
    def ids(keys: Iterable[str]) -> list[int]:
        return [known[key].pk for key in keys if key in known]

    granted = entry.granted
    choices = (SeenChoice(choice.name, ids(choice.entries)) for choice in entry.offered)
    plain = set(FIELDS_OF[entry.kind]) - {"class_key", "tier", "grants", "choices"}
    fields: dict[str, Any] = {name: getattr(entry, name) for name in plain}
    if fields.get("weapon"):
        fields["weapon"] = msgspec.convert(entry.weapon, NpcWeapon)
    seen = SeenLibraryEntry(
        id=entry.pk,
        kind=entry.kind,
        name=entry.name,
        text=entry.text,
        tier=entry.tier or None,
        class_id=next(iter(ids([entry.class_key])), None),
        grants=SeenGrants(**msgspec.structs.asdict(granted) | {"entries": ids(granted.entries)}),
        choices=[choice for choice in choices if choice.entries or viewer.is_gm],
        named=[ref(known[key]) for key in keys_in(entry) if key in known],
        hidden=entry.hidden,
        pack=entry.pack,
        **fields,
    )
    return less_secrets(viewer, entry, seen)
