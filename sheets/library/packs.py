"""A pack: a library as one file."""

from collections.abc import Container
from typing import Annotated, Any, Literal

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Meta

from campaigns import limits
from campaigns.api.body_limits import BodyLimit
from campaigns.errors import Invalid
from campaigns.files.jsonfiles import fenced_json, parse_json, starts_as_json
from campaigns.files.textfiles import decode, ensure_no_other_format
from campaigns.inputs import is_visible
from campaigns.models import Campaign
from campaigns.stored.values import Id, OptionalName, Record, one_line
from sheets.library.models import (
    FIELDS_OF,
    EntryChoice,
    EntryValues,
    Grants,
    Key,
    Kind,
    LibraryEntry,
    entries_in,
)
from sheets.transfer.envelope import FORMAT_VERSION, format_of, opened
from sheets.transfer.errors import impossible, repeated

FORMAT: Literal["zwielicht-pack"] = "zwielicht-pack"
PACK_FILE = BodyLimit(
    50 * limits.MEGABYTE, gettext_lazy("That pack is too large: the limit is %(megabytes)s MB.")
)
# Far beyond the entries, grants, choices and effects of a full library.
_MOST_BRACKETS = 100 * limits.LIBRARY_ENTRIES


class PackEntry(EntryValues, kw_only=True, omit_defaults=True):
    """Others name it by its `key`, or by its name if it has none."""

    key: Key = ""
    class_key: Key = msgspec.field(default="", name="class")


class Pack(Record, kw_only=True):
    format: Literal["zwielicht-pack"]
    format_version: Id
    name: OptionalName = ""
    entries: Annotated[list[PackEntry], Meta(max_length=limits.LIBRARY_ENTRIES)]


_BLANK = PackEntry(kind=Kind.CLASS, name="")
_OF_SOME_KINDS = set(PackEntry.__struct_fields__) - {"key", "kind", "name", "text", "hidden"}


def new_pack(name: str, entries: list[PackEntry]) -> Pack:
    return Pack(format=FORMAT, format_version=FORMAT_VERSION, name=name, entries=entries)


def fields_beyond_kind(entry: PackEntry) -> list[str]:
    foreign = sorted(_OF_SOME_KINDS - set(FIELDS_OF[entry.kind]))
    return [field for field in foreign if getattr(entry, field) != getattr(_BLANK, field)]


def cut_to_kind(entry: PackEntry) -> PackEntry:
    blanks = {field: getattr(_BLANK, field) for field in fields_beyond_kind(entry)}
    return msgspec.structs.replace(entry, **blanks)


def read_pack(content: bytes) -> Pack:
    if len(content) > PACK_FILE.size:
        raise Invalid("file", PACK_FILE.refusal())
    advice = _("Choose a pack that was exported from a library, or paste your text as a list.")
    ensure_no_other_format(content, field="file", advice=advice)
    text = decode(content, field="file").text
    text = (fenced_json(text) or (text,))[0]
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        message = _("The library is full: the limit is %(limit)s entries.")
        raise Invalid("file", message % {"limit": limits.LIBRARY_ENTRIES})
    document: Any = parse_json(text, field="file") if starts_as_json(text) else None
    if format_of(document) != FORMAT:
        cause = _("That file is no pack.")
        raise Invalid("file", f"{cause} {advice}")
    pack = opened(document, Pack)
    pack.name, keys = one_line(pack.name)[: limits.NAME], set()
    for index, entry in enumerate(pack.entries):
        entry.name = one_line(entry.name)[: limits.NAME]
        entry.text = entry.text.replace("\r\n", "\n")
        if not is_visible(entry.name):
            raise impossible(f"entries[{index}].name")
        if foreign := fields_beyond_kind(entry):
            raise impossible(f"entries[{index}].{foreign[0].removesuffix('_key')}")
        if entry.key and entry.key in keys:
            raise repeated(f"entries[{index}].key")
        keys.add(entry.key)
    return pack


def as_pack_entry(row: LibraryEntry) -> PackEntry:
    values = {field: getattr(row, field) for field in PackEntry.__struct_fields__}
    values["class"] = values.pop("class_key")
    return msgspec.convert(values, PackEntry)


def holders_in(entry: PackEntry) -> list[Grants | EntryChoice]:
    """Its parts that list other entries."""
    return [entry.grants, *entry.choices]


def keep_references(entry: PackEntry, keys: Container[str]) -> None:
    """Drop those to any other entry."""
    for holder in holders_in(entry):
        holder.entries = [key for key in holder.entries if key in keys]
    entry.class_key = entry.class_key if entry.class_key in keys else ""


def as_exported(row: LibraryEntry, keys: Container[str]) -> PackEntry:
    """An ability whose class is not among `keys` is hidden, or it would be open to all."""
    entry = as_pack_entry(row)
    keep_references(entry, keys)
    entry.hidden |= entry.class_key != row.class_key
    return entry


def export_pack(campaign: Campaign) -> bytes:
    rows = list(entries_in(campaign))
    keys = {row.key for row in rows}
    entries = [as_exported(row, keys) for row in rows]
    plain = msgspec.to_builtins(new_pack(campaign.name, entries), order="deterministic")
    for entry in plain["entries"]:
        if not entry.get("grants"):
            entry.pop("grants", None)
    return msgspec.json.format(msgspec.json.encode(plain), indent=1)
