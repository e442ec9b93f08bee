"""What is sent to import characters: a file or a pasted text, and corrections."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import serializers

from campaigns import limits
from campaigns.access import Viewer
from campaigns.errors import Invalid
from campaigns.inputs import Text, validated
from campaigns.models import Campaign
from sheets.transfer.character.corrections import Corrections, correct
from sheets.transfer.character.recognising import Reading, pasted, read_characters, uploaded
from sheets.transfer.text.places import Decisions, ledger_for

_CHOOSE = gettext_lazy("Please choose a file.")
FILE_ERRORS: dict[str, Any] = {
    "required": _CHOOSE,
    "invalid": _CHOOSE,
    "empty": gettext_lazy("That file is empty."),
}


class CharacterFileInput(Decisions, Corrections):
    """A file or a text. The other fields correct what was read from it."""

    is_slow = True

    file = serializers.FileField(required=False, error_messages=FILE_ERRORS)
    text = Text(
        max_length=limits.IMPORTED_TEXT,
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
        return {"file": uploaded(file) if file else pasted(text), **attrs}

    @staticmethod
    def for_target(values: dict[str, Any], viewer: object, campaign: Campaign) -> dict[str, Any]:
        reading = read_characters(campaign, values.pop("file"), ledger_for(values))
        if values and not reading.has_lines:
            raise Invalid("file", _("This file cannot be corrected before its import."))
        if values:
            correct(reading.drafts[0], values)
        return {"file": reading}


def reading_of(viewer: Viewer, data: object) -> Reading:
    """For a preview, which reads just what the import would."""
    values = validated(CharacterFileInput, data)
    reading: Reading = CharacterFileInput.for_target(values, viewer, viewer.campaign)["file"]
    return reading
