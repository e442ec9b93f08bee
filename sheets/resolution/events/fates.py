"""A character's end."""

from typing import Annotated

from django.utils.translation import gettext as _

from campaigns.log.events import EarlierEvent, Topic, UndoableEvent, nothing
from campaigns.stored.field_rules import OneOf
from sheets.core import labels
from sheets.core.events import CharacterRef
from sheets.models import Fate


class Retired(UndoableEvent):
    kind = "retired"
    topic = Topic.HARM
    template = "characters/fate.html"
    relies_on = nothing
    character: CharacterRef

    def moment(self) -> str:
        return _("%(name)s leaves the story.") % {"name": self.character.name}


class FateNamed(UndoableEvent):
    """It follows the event that put the character out, if the log has one."""

    kind = "character_fate"
    topic = Topic.HARM
    template = "characters/fate.html"
    relies_on = nothing
    character: CharacterRef
    fate: Annotated[str, OneOf(Fate.values)]
    words: str
    corrects: EarlierEvent | None = None

    def moment(self) -> str:
        values = {"name": self.character.name, "text": labels.fate(self.fate, self.words)}
        return _("The fate of %(name)s: %(text)s") % values
