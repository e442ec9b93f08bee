"""Where long texts stand, who may read each, and since when."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from campaigns.access import Viewer, gm
from campaigns.actions.pipeline import Action
from campaigns.errors import Forbidden, Invalid
from campaigns.log.events import Joined
from campaigns.masks import as_read
from campaigns.stored import long_texts_of
from campaigns.stored.secrecy import may_read
from sheets.characters.actions.characters import edit_character
from sheets.characters.events import CharacterGiven
from sheets.core.access import owner
from sheets.journal.actions import edit_page
from sheets.journal.links import Source
from sheets.journal.models import Page
from sheets.npcs.actions import edit_npc
from sheets.scenes.preparing import edit_scene
from sheets.sessions.actions import prepare_next_session, rename_session
from sheets.sessions.models import NextSession
from sheets.story.actions import edit_epilogue
from sheets.story.models import Story
from sheets.texts.models import Admission

# By the name of what a URL names, the action that edits its texts.
EDITS: dict[str, Action] = {
    "page": edit_page,
    "character": edit_character,
    "npc": edit_npc,
    "session": rename_session,
    "scene": edit_scene,
    "campaign": prepare_next_session,
    "story": edit_epilogue,
}
# Of these a campaign has one each, which a URL names by the campaign's id. Only GMs write them,
# and read what they were.
OF_A_CAMPAIGN: dict[str, Any] = {"campaign": NextSession, "story": Story}


@dataclass(frozen=True)
class LongText:
    """One that the viewer may read. `row` holds it: the target, or one `OF_A_CAMPAIGN`."""

    viewer: Viewer
    edit: Action
    target: Model
    row: Model
    field: str

    @property
    def source(self) -> Source:
        return Source.of(self.row, self.field)

    @property
    def text(self) -> str:
        return as_read(self.viewer, self.row, self.field)

    @property
    def may_write(self) -> bool:
        try:
            self.edit.right(self.viewer, self.target)
        except Forbidden:
            return False
        return True

    def readable_since(self) -> int:
        """The number of the event since which the viewer, a player, has been able to read it."""
        viewer, events = self.viewer, self.viewer.campaign.events
        gates: list[QuerySet[Any]] = [
            events.filter(kind=Joined.kind, about__contains=f" member:{viewer.member_id} ")
        ]
        if isinstance(self.row, Page):
            gates.append(Admission.objects.filter(page=self.row, member=viewer.member))
        if self.field == "private_notes":
            about = f" character:{self.row.pk} "
            gates.append(events.filter(kind=CharacterGiven.kind, about__contains=about))
        return max((seq for gate in gates for seq in gate.values_list("seq", flat=True)), default=0)


def long_text(viewer: Viewer, kind: str, target: Model, field: str = "") -> LongText:
    """Without a field, the first that its row has."""
    row = target
    if model := OF_A_CAMPAIGN.get(kind):
        row = model.objects.filter(campaign=target).first() or model(campaign=target)
    fields = long_texts_of(row)
    field = field or fields[0]
    if field not in fields:
        raise Invalid("field", _("Unknown name. Use: %(known)s") % {"known": ", ".join(fields)})
    if model or not may_read(viewer, row, field):
        gm(viewer)
    if field == "private_notes":
        owner(viewer, row)
    return LongText(viewer, EDITS[kind], target, row, field)
