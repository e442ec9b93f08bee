"""A Roll20 character, as the VTT Enhancement Suite exports it."""

import re
from collections import defaultdict
from typing import Any

from django.utils.translation import gettext as _

from campaigns.actions.founding import STARTING_TRAITS
from campaigns.errors import Invalid
from rules.stress import Track
from sheets.transfer.character.draft import Draft
from sheets.transfer.text.words import key_of
from sheets.transfer.tools.fields import Fields, list_named
from sheets.transfer.tools.loose import mapping, mappings, plain, rich, ticked

SOURCE = "Roll20"

_ABILITY = re.compile(r"repeating_abilities_(?P<row>.+)_ability(?P<part>title|details)", re.I)
_ESCAPE = re.compile(r"%u([0-9A-F]{4})|%([0-9A-F]{2})")
_BOXES = range(1, 6)
_TRAITS = {
    f"{kind}{key_of(name)}": (kind, name)
    for kind in STARTING_TRAITS
    for name in STARTING_TRAITS[kind]
}
_LISTS = ("knacks", "equipment", "abilities", "bonds", "fallout", "refresh")
_ALSO_IN_HEART = ("compel", "sneak", "occult", "religion", "technology", "blood", "mind")


def recognises(document: dict[str, Any]) -> bool:
    is_handout = "schema_version" in document and document.get("type") == "handout"
    return is_handout or "attribs" in _character(document) or "gmnotes" in _character(document)


def read(document: dict[str, Any]) -> Draft:
    if document.get("type") == "handout":
        raise Invalid("file", _("That is a Roll20 handout, not a character."))
    character, fields = _character(document), Fields()
    attributes = _Attributes(character)
    if _is_spire(attributes):
        _read_sheet(fields, attributes)
    else:
        fields.draft.keep_as_notes()
    fields.add("name", _("Name in the file"), plain(character.get("name")))
    fields.draft.sheet.gm_notes = _journal(character.get("gmnotes"))
    fields.note(_("Biography"), _journal(character.get("bio")))
    fields.note(_("Picture"), plain(character.get("avatar")))
    for name, text in attributes.rest():
        fields.note(name, text)
    for macro in mappings(character.get("abilities")):
        parts = (plain(macro.get(key)) for key in ("name", "description", "action"))
        fields.note(_("Macros"), ": ".join(filter(None, parts)))
    return fields.draft


def _character(document: dict[str, Any]) -> dict[str, Any]:
    """Before schema version 3, its fields are at the top."""
    return mapping(document.get("character")) or document


def _journal(value: object) -> str:
    """Roll20 stores these texts through JavaScript's escape()."""
    text = plain(value)
    if _ESCAPE.search(text) and not re.search(r"[\s<]", text):
        text = _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return rich(text)


class _Attributes:
    """By their names in lower case. Each can be taken once, and the rest are left for the notes."""

    def __init__(self, character: dict[str, Any]) -> None:
        self.by_key: dict[str, tuple[str, str]] = {}
        self._extras: list[tuple[str, str]] = []
        for attribute in mappings(character.get("attribs")):
            name, text = plain(attribute.get("name")), plain(attribute.get("current"))
            if self.by_key.get(name.lower(), ("", ""))[1]:
                self._extras.append((name, text))
            else:
                self.by_key[name.lower()] = (name, text)
            if most := plain(attribute.get("max")):
                self._extras.append((name, _("Maximum: %(value)s") % {"value": most}))

    def take(self, key: str) -> tuple[str, str]:
        """Its name as the file spells it, and its value."""
        return self.by_key.pop(key, ("", ""))

    def take_tick(self, key: str) -> bool:
        text = self.by_key.get(key, ("", ""))[1]
        is_tick = ticked(text) or text.casefold() in ("0", "off", "false")
        return is_tick and ticked(self.take(key)[1])

    def rest(self) -> list[tuple[str, str]]:
        return [*self.by_key.values(), *self._extras]


def _is_spire(attributes: _Attributes) -> bool:
    """Roll20 saves only the attributes that somebody has touched, so two must do."""
    names = {*_TRAITS, *(f"stress{track}" for track in Track), "durance", "knacks"}
    found = names & attributes.by_key.keys()
    return len(found) >= 2 and not all(name.endswith((*_ALSO_IN_HEART, "knacks")) for name in found)


def _read_sheet(fields: Fields, attributes: _Attributes) -> None:
    fields.add("name", *attributes.take("charactername"))
    for key in ("class", "durance"):
        fields.add(key, *attributes.take(key))
    for key, (kind, name) in _TRAITS.items():
        if attributes.take_tick(key):
            fields.add(f"{kind}s", str(kind), name)
    for subject in (*map(str, Track), "armour"):
        boxes = [attributes.take_tick(f"{subject}{box}") for box in _BOXES]
        fields.add_boxes(subject, subject, boxes)
        fields.add_stress(subject, *attributes.take(f"stress{subject}"))
    for key in _LISTS:
        fields.add_list(list_named(key), *attributes.take(key))
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for key in list(attributes.by_key):
        if found := _ABILITY.fullmatch(key):
            rows[found["row"]][found["part"]] = attributes.take(key)[1]
    for row in rows.values():
        fields.add_entry("ability", "abilities", row.get("title", ""), row.get("details", ""))
