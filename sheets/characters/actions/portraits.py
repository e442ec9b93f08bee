"""A character's portrait."""

from typing import Any

from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns.actions.editing import save_fields, version_of
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.files.images import to_portrait
from campaigns.inputs import Input
from campaigns.models import Event
from sheets.core.access import CHARACTER, owner
from sheets.models import Character, Portrait


class PortraitInput(Input):
    is_slow = True
    file = serializers.FileField(error_messages={"required": gettext_lazy("Please choose a file.")})

    def validate_file(self, file: Any) -> bytes:
        return to_portrait(file.read(), field="file")


@action(on=CHARACTER, by=owner, takes=PortraitInput)
def set_portrait(play: Play, character: Character, *, file: bytes) -> Event:
    """Upload a portrait. It is turned upright, scaled and encoded anew."""
    Portrait.objects.update_or_create(character=character, defaults={"image": file})
    return play.record(save_fields(play, character, {"portrait_version": version_of(file)}, None))


@action(on=CHARACTER, by=owner)
def remove_portrait(play: Play, character: Character) -> Event:
    """Remove the portrait. It can be restored."""
    Portrait.objects.filter(character=character).delete()
    return play.record(save_fields(play, character, {"portrait_version": ""}, None))
