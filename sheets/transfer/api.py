"""The routes that export and import characters."""

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.actions.pipeline import Done
from campaigns.api.downloads import download
from campaigns.api.endpoints import handler, user_of
from campaigns.log.events import data_of
from sheets.core.access import CHARACTER, owner
from sheets.core.queries import with_sheet
from sheets.core.visibility import SeenCharacter, see_character
from sheets.transfer.character import export as character_export
from sheets.transfer.character.file import CharacterFile
from sheets.transfer.character.inputs import CharacterFileInput, reading_of
from sheets.transfer.character.preview import Preview, preview_of
from sheets.transfer.events import CharactersImported

_JSON = "application/json"
_FORM = "multipart/form-data"


class ImportedCharacters(msgspec.Struct):
    characters: list[SeenCharacter]
    warnings: list[str]


@handler(answers=CharacterFile)
def export_character(request: Request, **path: int) -> HttpResponse:
    """A character as a file. Only a GM gets the GM's notes."""
    viewer = CHARACTER.viewer(user_of(request), path)
    character = CHARACTER.get(viewer, path)
    owner(viewer, character)
    content = character_export.export_character(viewer, character.pk)
    return download(content, character.name, ".character.json", _JSON)


@handler(takes={_FORM: CharacterFileInput})
def preview_characters(request: Request, **path: int) -> Preview:
    """What an import would make of a character file or a pasted sheet. Nothing is stored."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return preview_of(viewer, reading_of(viewer, request.data))


def imported(done: Done) -> ImportedCharacters:
    happened = data_of(done.event, CharactersImported)
    characters = done.viewer.campaign.characters.filter(pk__in=[c.id for c in happened.characters])
    sheets = [see_character(done.viewer, character) for character in with_sheet(characters)]
    return ImportedCharacters(sheets, happened.warnings)
