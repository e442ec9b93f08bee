"""What is sent to import characters: a file or a pasted text, and corrections."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns import limits
from campaigns.errors import Invalid
from campaigns.inputs import Input, Text
from campaigns.models import Campaign
from sheets.transfer.character.corrections import Corrections, correct
from sheets.transfer.character.recognising import Reading, read_pasted, read_upload

_CHOOSE = gettext_lazy("Please choose a file.")
FILE_ERRORS: dict[str, Any] = {
    "required": _CHOOSE,
    "invalid": _CHOOSE,
    "empty": gettext_lazy("That file is empty."),
}


class SourceInput(Input):
    """Gives the Reading as `file`."""

    is_slow = True

    file = serializers.FileField(required=False, error_messages=FILE_ERRORS)
    text = Text(
        max_length=limits.NOTES,
        required=False,
        trim_whitespace=False,
        allow_blank=True,
        help_text="A pasted sheet, in place of a file.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        file, text = attrs.pop("file", None), attrs.pop("text", None)
        if file and text:
            raise Invalid("text", _("Send a file or a text, not both."))
        if file is None and text is None:
            raise Invalid("file", str(_CHOOSE))
        return {"file": read_upload(file) if file else read_pasted(text), **attrs}


class CharacterFileInput(SourceInput, Corrections):
    """The other fields correct what was read from a text sheet."""

    @staticmethod
    def for_target(values: dict[str, Any], viewer: object, campaign: Campaign) -> dict[str, Any]:
        reading: Reading = values.pop("file").with_track_names(campaign.track_names)
        if values and not reading.is_text:
            raise Invalid("file", _("Only a sheet in text can be corrected before its import."))
        if values:
            correct(reading.drafts[0], values)
        return {"file": reading}
