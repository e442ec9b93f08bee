"""An actor exported from Foundry VTT."""

import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns.errors import Invalid
from sheets.transfer.character.draft import Draft
from sheets.transfer.text.words import TRACKS, term_of
from sheets.transfer.tools.fields import Fields, list_named, tell_of_spire
from sheets.transfer.tools.loose import mapping, mappings, outline, plain, rich, ticked

SOURCE = "Foundry VTT"

_TICKS_AND_NUMBERS = ("skills", "domains", "resistances")
_SECRET = re.compile(r"<section [^<>]{0,200}\bsecret\b", re.IGNORECASE)
_BOOKKEEPING = ("_id", "_stats", "flags", "img", "icon", "sort", "folder", "ownership")


def recognises(document: dict[str, Any]) -> bool:
    is_actor = bool(document.keys() & {"type", "items"}) and bool(_system(document))
    return is_actor or "types" in mapping(document.get("Actor"))


def read(document: dict[str, Any]) -> Draft:
    if "Actor" in document:
        message = _(
            "That is the template of a Foundry system, not a character. In Foundry, "
            "right-click the actor and choose Export Data."
        )
        raise Invalid("file", message)
    fields = Fields()
    document = _without_secrets(fields, document)
    system = _system(document)
    fields.add("name", _("Name"), plain(document.get("name")))
    labels = [key for part in _TICKS_AND_NUMBERS for key in mapping(system.get(part))]
    is_spire = _system_id(document) == "spire" or tell_of_spire(labels)
    if not is_spire:
        fields.draft.keep_as_notes()
    for key, value in system.items():
        if not (is_spire and _read_field(fields, key, value)):
            fields.note(plain(key), "\n".join(outline(value, _BOOKKEEPING)))
    for item in mappings(document.get("items")):
        if not (is_spire and _read_item(fields, item)):
            text = "\n".join([plain(item.get("name")), *outline(_system(item), _BOOKKEEPING)])
            fields.note(plain(item.get("type")), text.strip())
    fields.note(_("Effects"), "\n".join(outline(document.get("effects"), _BOOKKEEPING)))
    return fields.draft


def _without_secrets(fields: Fields, value: Any) -> Any:
    """In any of its texts. Of several sections, all from the first secret one on count."""
    if isinstance(value, dict):
        return {key: _without_secrets(fields, each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_secrets(fields, each) for each in value]
    if not isinstance(value, str) or not (found := _SECRET.search(value)):
        return value
    end = value.rfind("</section>", found.end())
    end = len(value) if end < 0 else end
    fields.add("secret", "", rich(value[found.start() : end]))
    return value[: found.start()] + value[end:]


def _system(document: dict[str, Any]) -> dict[str, Any]:
    """Before version 10, Foundry called it `data`."""
    return mapping(document.get("system")) or mapping(document.get("data"))


def _system_id(document: dict[str, Any]) -> str:
    source = mapping(mapping(document.get("flags")).get("exportSource"))
    return plain(mapping(document.get("_stats")).get("systemId") or source.get("system"))


def _read_field(fields: Fields, key: str, value: object) -> bool:
    if key in ("class", "durance"):
        fields.add(key, key, rich(value))
    elif to := list_named(key):
        fields.add_list(to, key, rich(value))
    elif key in _TICKS_AND_NUMBERS and isinstance(value, dict):
        for name, entry in value.items():
            is_nested = isinstance(entry, dict)
            _read_entry(fields, key, plain(name), entry.get("value") if is_nested else entry)
            fields.note(plain(name), "\n".join(outline(mapping(entry), ("label", "value"))))
    else:
        return False
    return True


def _read_entry(fields: Fields, part: str, name: str, value: object) -> None:
    """Its Spire sheet has one number for each resistance, and does not say what that is."""
    if part != "resistances" and ticked(value):
        fields.add(part, part, name)
    elif plain(value).casefold() in ("0", "false"):
        return
    elif part == "resistances" and (track := term_of("label", name)) in TRACKS:
        fields.add(part, name, plain(value), subject=track)
    else:
        fields.note(name, plain(value))


def _read_item(fields: Fields, item: dict[str, Any]) -> bool:
    kind, system = plain(item.get("type")), _system(item)
    tags = [key for key in sorted(system) if key.startswith("tag")]
    texts = [
        plain(item.get("name")),
        ", ".join(filter(None, (plain(system[tag]) for tag in tags))),
        rich(system.get("description")),
        *outline(system, {"description", *tags, *_BOOKKEEPING}),
    ]
    if to := list_named(kind):
        fields.add_entry(to, kind, *texts)
    return bool(to)
