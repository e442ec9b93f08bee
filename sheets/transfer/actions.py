"""Importing characters into a campaign."""

from collections.abc import Callable

from rest_framework import serializers

from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.hook import Hook
from campaigns.inputs import Input
from campaigns.log.events import ref
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored import ensure_room_for
from sheets.characters.events import CharacterCreated
from sheets.models import Character
from sheets.transfer.character.file import Sheet
from sheets.transfer.character.fitting import fit, warnings_of
from sheets.transfer.character.inputs import FILE_ERRORS, CharacterFileInput
from sheets.transfer.character.recognising import Reading
from sheets.transfer.character.storing import store_character
from sheets.transfer.events import CharactersImported
from sheets.transfer.overflow import keep_in_journal

# What the features above this one store of a file, once its character is there.
importers: Hook[Callable[[Play, Character, Sheet], None]] = Hook()


class FileInput(Input):
    file = serializers.FileField(error_messages=FILE_ERRORS)


@action(on=CAMPAIGN, by=anyone, takes=CharacterFileInput)
def import_characters(play: Play, campaign: Campaign, *, file: Reading) -> Event:
    """Import characters from Zwielicht, Fari, Foundry VTT or Roll20, or from a sheet in text."""
    ensure_room_for(Character, campaign, adding=len(file.drafts))
    characters, refs = fit(play.viewer, file), []
    for fitted in characters:
        character = store_character(campaign, play.player, fitted)
        refs.append(ref(character))
        play.touch(character.subject)
        play.touch(EVERYTHING)
        play.record(CharacterCreated(ref(character)))
        for importer in importers:
            importer(play, character, fitted.sheet)
        keep_in_journal(play, character.name, fitted.overflow)
    # The warnings quote from what went into the private notes.
    happened = CharactersImported(refs, file.warnings + warnings_of(characters))
    return play.record(happened, audience=Audience.SECRET, insider_id=play.viewer.member_id)
