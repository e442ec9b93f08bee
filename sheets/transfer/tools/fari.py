"""A character, or a whole collection, exported from Fari. Labels are the only guide."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.errors import Invalid
from sheets.transfer.character.draft import Draft
from sheets.transfer.text.words import TRACKS, Words, term_of
from sheets.transfer.tools.fari_blocks import Block, blocks_of
from sheets.transfer.tools.fields import Fields, list_named, tell_of_spire
from sheets.transfer.tools.loose import mappings, plain, rich

SOURCE = "Fari"

_PLACEHOLDERS = {"", "bond", "bondname", "abilityname"} | {
    f"{tier}ability" for tier in ("core", "low", "medium", "high")
}
_EDITING_HINT = "Enter advanced mode"


def recognises(document: dict[str, Any]) -> bool:
    return "fariType" in document or bool(blocks_of(document))


def characters_in(document: dict[str, Any]) -> list[dict[str, Any]]:
    if document.get("fariType") == "full":
        return [{**each, "fariType": "character"} for each in mappings(document.get("characters"))]
    return [document]


def read(document: dict[str, Any], words: Words) -> Draft:
    if document.get("fariType") not in ("character", None):
        raise Invalid("file", _("That Fari file is not a character."))
    fields, blocks = Fields(), blocks_of(document)
    labels = [block.label for block in blocks]
    if tell_of_spire(labels) or {*map(words.meaning, labels)} >= TRACKS:
        _read_sheet(fields, words, _without_resistances(fields, words, blocks))
    else:
        fields.draft.keep_as_notes()
        for block in blocks:
            _note(fields, block)
        blank = (b.label for b in blocks if b.label and not (b.text or b.checked or b.is_caption))
        fields.note(_("Empty fields"), ", ".join(dict.fromkeys(blank)))
    fields.add("name", _("Name in the file"), rich(document.get("name")))
    fields.note(_("Group"), plain(document.get("group")))
    return fields.draft


def _note(fields: Fields, block: Block) -> None:
    text = f"☑ {block.text}".strip() if block.checked else block.text
    if block.is_caption:
        # The oldest Spire sheet has people type into the label itself.
        fields.note(block.section, block.label)
    else:
        fields.note(": ".join(dict.fromkeys(filter(None, [block.section, block.label]))), text)


def _without_resistances(fields: Fields, words: Words, blocks: list[Block]) -> list[Block]:
    """A resistance is a tracker, then a counter, and at least one of them bears its name."""
    rest = []
    for index, block in enumerate(blocks):
        label = block.label
        before, after = blocks[max(index - 1, 0)], blocks[min(index + 1, len(blocks) - 1)]
        if not label and block.is_tracker and after.is_counter:
            label = after.label
        elif not label and block.is_counter and before.is_tracker:
            label = before.label
        subject = "" if list_named(block.section) == "bond" else words.meaning(label)
        if subject in TRACKS | {"armour"} and block.is_tracker:
            fields.add_boxes(subject, label, block.boxes)
        elif subject in TRACKS | {"armour"} and block.is_counter:
            fields.add_stress(subject, label, block.text)
        else:
            rest.append(block)
    return rest


def _read_sheet(fields: Fields, words: Words, blocks: list[Block]) -> None:
    bond = ""
    for block in blocks:
        term, section = term_of("label", block.label), list_named(block.section)
        if block.text.startswith(_EDITING_HINT) or (block.is_counter and block.text == "0"):
            continue
        if section == "bond" and bond and block.is_counter and term == "stress" and block.text:
            fields.add("above", "", f"{block.label}: {block.text}")
        elif block.type not in ("text", "infotext"):
            block.label = f"{bond}: {block.label}".strip(": ") if section == "bond" else block.label
            _note(fields, block)
        elif section in ("ability", "bond") and block.type == "text":
            # The label is its name, unless it is still the template's.
            name = "" if block.key in _PLACEHOLDERS else block.label
            fields.add_entry(section, block.section, name, block.text)
            bond = name or block.text.partition("\n")[0]
        elif block.checked is not None and (kind := words.trait_kind(block.label)):
            fields.add(f"{kind}s", block.section, block.label if block.checked else "")
            fields.note(block.label, block.text)
        elif term in ("name", "class", "durance") and block.is_in_first_page:
            fields.add(term, block.label, block.text)
        elif list_named(block.label):
            fields.add_list(term, block.label, block.text)
        elif section and block.text:
            text = f"{block.label}: {block.text}" if block.key else block.text
            fields.add_list(section, block.section, text)
        elif section and block.key:
            fields.note(block.section, block.label)
        else:
            _note(fields, block)
