"""Tells by its content what a character file is, and reads it. Needs no campaign."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PureWindowsPath
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.files.images import rechecked_portrait
from campaigns.files.jsonfiles import fenced_json, parse_json, starts_as_json
from campaigns.files.textfiles import Decoded, decode, ensure_no_other_format
from campaigns.inputs import is_visible
from campaigns.stored.values import one_line
from sheets.transfer.campaign.file import CAMPAIGN_FORMAT
from sheets.transfer.character.draft import Draft, shortened
from sheets.transfer.character.file import CHARACTER_FORMAT, CharacterFile, Sheet
from sheets.transfer.character.terms import OwnTracks, Terms
from sheets.transfer.envelope import format_of, opened
from sheets.transfer.sheet_checks import check_sheet
from sheets.transfer.text.sheet_parser import read_sheet, title_of
from sheets.transfer.tools import fari, foundry, roll20
from sheets.transfer.tools.loose import plain

_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
_UNKNOWN_JSON = "JSON"


@dataclass
class Reading:
    """`warnings` concern the whole file. `is_text` says that `text` was read as a sheet."""

    source: str
    drafts: list[Draft]
    warnings: list[str] = field(default_factory=list)
    is_text: bool = False
    text: str = ""

    def with_track_names(self, names: Mapping[str, str]) -> "Reading":
        """A file is read before its campaign is known, so a text with its words is read again."""
        if OwnTracks(names).pattern.search(self.text) and (draft := read_sheet(self.text, names)):
            draft.sheet.name = draft.sheet.name or _("Imported character")
            return replace(self, drafts=[draft], is_text=True)
        return self


def read_upload(file: Any) -> Reading:
    return read_characters(file.read(limits.CHARACTER_FILE + 1), file.name)


def read_pasted(text: str) -> Reading:
    if not text.strip():
        raise Invalid("text", _("Paste a sheet first."))
    if len(text) - text.count("\r\n") > limits.NOTES:
        message = _("A pasted sheet can have at most %(limit)s characters. Send it as a file.")
        raise Invalid("text", message % {"limit": limits.NOTES})
    try:
        return read_characters(text.encode("utf-8-sig", "replace"), "")
    except Invalid as error:
        raise Invalid("text", error.message) from error


def read_characters(content: bytes, filename: str) -> Reading:
    if len(content) > limits.CHARACTER_FILE:
        message = _("A character file can be at most %(limit)s MB.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE // limits.MEGABYTE})
    decoded, path = _decoded(content), PureWindowsPath(plain(filename))
    reading = _read(decoded.text, named_json=path.suffix.lower() == ".json")
    if decoded.code_page:
        message = _(
            "The file is not Unicode, and was read as %(encoding)s. If letters look wrong, "
            "save it as UTF-8 and choose it again."
        )
        reading.warnings.append(message % {"encoding": decoded.code_page})
    stem = shortened(one_line(path.stem.removesuffix(".fari")), limits.NAME)
    for draft in reading.drafts:
        # Players call the file of a sheet "Charsheet" as often as by a name.
        names = filter(is_visible, [draft.sheet.name, "" if reading.is_text else stem])
        draft.sheet.name = next(names, _("Imported character"))
    return reading


def _decoded(content: bytes) -> Decoded:
    advice = _("Export the character as JSON, or copy its text into a text file.")
    ensure_no_other_format(content, field="file", advice=advice)
    message = _("That is neither JSON nor plain text. Export the character as one of those.")
    try:
        decoded = decode(content, field="file")
    except Invalid as error:
        raise Invalid("file", f"{message} {error.message}") from error
    if _BINARY.search(decoded.text):
        raise Invalid("file", message)
    if not decoded.text.strip():
        raise Invalid("file", _("That file is empty."))
    return decoded


def _read(text: str, *, named_json: bool) -> Reading:
    if fenced := fenced_json(text):
        return _read_fenced(*fenced, named_json=named_json) or _read_text(text)
    return _read_json(text) if named_json or starts_as_json(text) else _read_text(text)


def _read_fenced(inside: str, around: str, *, named_json: bool) -> Reading | None:
    """None for notes that merely quote some code."""
    try:
        reading = _read_json(inside)
    except Invalid:
        if named_json or '"format_version"' in inside:
            raise
        return None
    if around and reading.source == _UNKNOWN_JSON:
        return None
    reading.drafts[0].note(_("Imported sheet"), plain(around))
    return reading


def _read_text(text: str) -> Reading:
    text = plain(_COLOUR_CODE.sub("", text))
    if sheet := read_sheet(text):
        return Reading(_("Text"), [sheet], is_text=True, text=text)
    draft = Draft()
    draft.keep_as_notes()
    draft.set_name(title_of(text))
    draft.note(_("Imported sheet"), text)
    return Reading(_("Text"), [draft], text=text)


def _read_json(text: str) -> Reading:
    if text.count("{") > limits.CHARACTER_FILE_OBJECTS:
        message = _("That file holds more than %(limit)s JSON objects.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE_OBJECTS})
    document = parse_json(text, field="file")
    documents = document if isinstance(document, list) else [document]
    if not all(isinstance(each, dict) and each for each in documents):
        documents = []
    characters = [character for each in documents for character in fari.characters_in(each)]
    if not characters:
        raise Invalid("file", _("That file holds no character."))
    if len(characters) > limits.CHARACTERS:
        message = _("That file holds more than %(limit)s characters, the limit for a campaign.")
        raise Invalid("file", message % {"limit": limits.CHARACTERS})
    terms = Terms()
    sources, drafts = zip(*(_read_one(each, terms) for each in characters), strict=True)
    if sum(_rows_of(draft.sheet) for draft in drafts) > limits.CHARACTER_FILE_LINES:
        message = _("The sheets in that file have more than %(limit)s lines. Import fewer at once.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE_LINES})
    return Reading(", ".join(dict.fromkeys(sources)), list(drafts))


def _rows_of(sheet: Sheet) -> int:
    companions = sum(1 + len(companion.states) for companion in sheet.companions)
    lists = (sheet.items, sheet.fallout, sheet.bond_fallout, sheet.advances, sheet.gained_entries)
    return sum(len(lines) for lines in lists) + companions


def _read_one(document: dict[str, Any], terms: Terms) -> tuple[str, Draft]:
    if format_of(document) == CAMPAIGN_FORMAT:
        message = _("That is a whole campaign. Import it from your list of campaigns.")
        raise Invalid("file", message)
    # An export that has lost its `format` must not pour its GM's notes into the player's.
    is_ours = document.keys() >= {"format_version", "character"}
    if is_ours or format_of(document) == CHARACTER_FORMAT:
        sheet = opened(document, CharacterFile).character
        check_sheet(sheet, "character")
        looked_up_by_name: list[Any] = [sheet, *sheet.items]
        for line in looked_up_by_name:
            line.name = one_line(line.name)[: limits.NAME]
        sheet.portrait = (
            rechecked_portrait(sheet.portrait, "character.portrait") if sheet.portrait else None
        )
        return "Zwielicht", Draft(sheet)
    for tool in (fari, roll20, foundry):
        if tool.recognises(document):
            return tool.SOURCE, tool.read(document, terms)
    return _UNKNOWN_JSON, _read_unknown(document)


def _read_unknown(document: dict[str, Any]) -> Draft:
    draft = Draft()
    draft.keep_as_notes()
    for key, value in document.items():
        if key == "name" and isinstance(value, str):
            draft.set_name(plain(value))
        elif key in ("gm_notes", "gmNotes"):
            draft.sheet.gm_notes = plain(value)
        else:
            draft.note(plain(key), plain(value))
    return draft
