"""Tells by its content what a character file is, and reads it."""

import re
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
from campaigns.models import Campaign
from campaigns.stored.values import one_line
from sheets.transfer.campaign.file import CAMPAIGN_FORMAT
from sheets.transfer.character.draft import Draft, shortened
from sheets.transfer.character.file import CHARACTER_FORMAT, CharacterFile, Sheet
from sheets.transfer.character.reading import read_fields, read_text
from sheets.transfer.envelope import format_of, opened
from sheets.transfer.sheet_checks import check_sheet
from sheets.transfer.text.ledger import Ledger
from sheets.transfer.text.words import Words
from sheets.transfer.tools import fari, foundry, roll20
from sheets.transfer.tools.fields import Fields
from sheets.transfer.tools.loose import plain

_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]")
_UNKNOWN_JSON = "JSON"


@dataclass
class Source:
    """A file or a pasted text. `field` is where it came in."""

    text: str
    field: str
    path: PureWindowsPath
    warnings: list[str]


@dataclass
class Reading:
    """`warnings` concern the whole file."""

    source: str
    drafts: list[Draft]
    warnings: list[str] = field(default_factory=list)

    @property
    def has_lines(self) -> bool:
        """Whether it is one sheet whose lines can be moved."""
        return len(self.drafts) == 1 and bool(self.drafts[0].ledger.lines)


def uploaded(file: Any) -> Source:
    content = file.read(limits.CHARACTER_FILE + 1)
    if len(content) > limits.CHARACTER_FILE:
        message = _("A character file can be at most %(limit)s MB.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE // limits.MEGABYTE})
    decoded = _decoded(content)
    return Source(decoded.text, "file", PureWindowsPath(plain(file.name)), decoded.warnings)


def pasted(text: str) -> Source:
    if not text.strip():
        raise Invalid("text", _("Paste a sheet first."))
    return Source(text.removeprefix("\ufeff"), "text", PureWindowsPath(), [])


def read_characters(campaign: Campaign, source: Source, decided: Ledger) -> Reading:
    """`decided` has the user's moves and answers."""
    words = Words(campaign.track_names, campaign.traits.all())
    stem = shortened(one_line(source.path.stem.removesuffix(".fari")), limits.NAME)
    try:
        if reading := _read_json_in(source, words):
            for draft in reading.drafts:
                read_fields(campaign, words, draft, decided)
        else:
            draft = read_text(campaign, words, source.text, decided)
            reading = Reading(_("Text"), [draft])
            # Players call the file of a sheet "Charsheet" as often as by a name.
            stem = "" if any(thing.result for thing in draft.ledger.things) else stem
    except Invalid as error:
        raise Invalid(source.field, error.message) from error
    for draft in reading.drafts:
        names = filter(is_visible, [draft.sheet.name, stem])
        draft.sheet.name = next(names, _("Imported character"))
    return replace(reading, warnings=source.warnings)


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


def _read_json_in(source: Source, words: Words) -> Reading | None:
    """None for a text, also for notes that merely quote some code."""
    is_named = source.path.suffix.lower() == ".json"
    if not (fenced := fenced_json(source.text)):
        return _read_json(source.text, words) if is_named or starts_as_json(source.text) else None
    inside, around = fenced
    try:
        reading = _read_json(inside, words)
    except Invalid:
        if is_named or '"format_version"' in inside:
            raise
        return None
    if around and reading.source == _UNKNOWN_JSON:
        return None
    reading.drafts[0].note(_("Imported sheet"), plain(around))
    return reading


def _read_json(text: str, words: Words) -> Reading:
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
    sources, drafts = zip(*(_read_one(each, words) for each in characters), strict=True)
    if (
        sum(_rows_of(draft.sheet) + len(draft.ledger.lines) for draft in drafts)
        > limits.CHARACTER_FILE_LINES
    ):
        message = _("The sheets in that file have more than %(limit)s lines. Import fewer at once.")
        raise Invalid("file", message % {"limit": limits.CHARACTER_FILE_LINES})
    return Reading(", ".join(dict.fromkeys(sources)), list(drafts))


def _rows_of(sheet: Sheet) -> int:
    companions = sum(1 + len(companion.states) for companion in sheet.companions)
    lists = (sheet.items, sheet.fallout, sheet.bond_fallout, sheet.advances, sheet.gained_entries)
    return sum(len(lines) for lines in lists) + companions


def _read_one(document: dict[str, Any], words: Words) -> tuple[str, Draft]:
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
    if fari.recognises(document):
        return fari.SOURCE, fari.read(document, words)
    for tool in (roll20, foundry):
        if tool.recognises(document):
            return tool.SOURCE, tool.read(document)
    return _UNKNOWN_JSON, _read_unknown(document)


def _read_unknown(document: dict[str, Any]) -> Draft:
    fields = Fields()
    fields.draft.keep_as_notes()
    for key, value in document.items():
        if key in ("gm_notes", "gmNotes"):
            fields.draft.sheet.gm_notes = plain(value)
        else:
            is_name = key == "name" and isinstance(value, str)
            fields.add("name" if is_name else "notes", plain(key), plain(value))
    return fields.draft
