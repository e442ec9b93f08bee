"""Tells by its content what a character file is, and reads it. Needs no campaign."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.jsonfiles import decode_text, parse_json
from sheets.transfer.campaign_file import CAMPAIGN_FORMAT
from sheets.transfer.character_file import CHARACTER_FORMAT, CharacterFile, Sheet
from sheets.transfer.draft import Draft, shortened
from sheets.transfer.envelope import format_of, opened
from sheets.transfer.portraits import rechecked
from sheets.transfer.sheet_checks import check_sheet
from sheets.transfer.terms import Terms
from sheets.transfer.tools import fari, foundry, roll20
from sheets.transfer.tools.loose import plain
from sheets.transfer.values import one_line

# Markdown may begin with a bracket too: [a link], [[a page]], {{a template}}.
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|"[^"]*"\s*[,\]]|\[\s*[\[{]|$))')
_BINARY = re.compile(r"\A(%PDF-|\{\\rtf)|[\x00-\x08\x0e-\x19]")


@dataclass
class Reading:
    source: str
    drafts: list[Draft]


def read_upload(file: Any) -> Reading:
    return read_characters(file.read(limits.CHARACTER_FILE + 1), file.name)


def read_characters(content: bytes, filename: str) -> Reading:
    if len(content) > limits.CHARACTER_FILE:
        message = _("A character file can be at most %(limit)s MB.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE // limits.MEGABYTE})
    text, path = _text_of(content), PureWindowsPath(plain(filename))
    if path.suffix.lower() == ".json" or _JSON_START.match(text):
        if text.count("{") > limits.CHARACTER_FILE_OBJECTS:
            message = _("That file holds more than %(limit)s JSON objects.")
            raise Invalid("file", message % {"limit": limits.CHARACTER_FILE_OBJECTS})
        reading = _read_json(parse_json(text, field="file"))
    else:
        draft = Draft()
        draft.keep_as_notes()
        draft.note(_("Imported sheet"), plain(text))
        reading = Reading(_("Text"), [draft])
    stem = shortened(one_line(path.stem.removesuffix(".fari")), limits.NAME)
    for draft in reading.drafts:
        draft.sheet.name = draft.sheet.name or stem or _("Imported character")
    return reading


def _text_of(content: bytes) -> str:
    message = _("That is neither JSON nor plain text. Export the character as one of those.")
    try:
        text = decode_text(content, field="file")
    except Invalid as error:
        raise Invalid("file", f"{message} {error.message}") from error
    if _BINARY.search(text):
        raise Invalid("file", message)
    if not text.strip():
        raise Invalid("file", _("That file is empty."))
    return text


def _read_json(document: object) -> Reading:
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
    return len(sheet.items) + len(sheet.fallout) + companions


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
        sheet.portrait = rechecked(sheet.portrait, "character.portrait") if sheet.portrait else None
        return "Zwielicht", Draft(sheet)
    for tool in (fari, roll20, foundry):
        if tool.recognises(document):
            return tool.SOURCE, tool.read(document, terms)
    return "JSON", _read_unknown(document)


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
