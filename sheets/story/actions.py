"""Writing the epilogue, and publishing it."""

from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, gm
from campaigns.actions.editing import Base, TextEditInput, save_fields
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Flag, Input, LongText
from campaigns.log.events import Edited, ref
from campaigns.models import Audience, Campaign, Event
from sheets.story.events import EpiloguePublished
from sheets.story.models import Story, story_of


class EpilogueInput(TextEditInput):
    epilogue = LongText()


class PublishInput(Input):
    published = Flag(default=True, help_text="False makes it a draft again.")


@action(on=CAMPAIGN, by=gm, takes=EpilogueInput)
def edit_epilogue(
    play: Play,
    campaign: Campaign,
    *,
    versions: dict[str, str] | None = None,
    base: Base | None = None,
    **values: str,
) -> Event:
    """Write the epilogue. Only GMs read it until it is published."""
    story, _is_new = Story.objects.get_or_create(campaign=campaign)
    return play.record(save_fields(play, story, values, versions, base), audience=Audience.GM)


@action(on=CAMPAIGN, by=gm, takes=PublishInput)
def publish_epilogue(play: Play, campaign: Campaign, *, published: bool) -> Event:
    """Make the epilogue a part of the whole story, for everybody. Its history stays with GMs."""
    story = story_of(play.viewer)
    if published == story.published:
        # A second GM has pressed the same button, which needs no second line in the log.
        return play.record(Edited(ref(campaign), {}), audience=Audience.GM)
    if published and not story.epilogue.strip():
        raise Conflict(_("Write the epilogue first."))
    play.save_final(story, published=published)
    return play.record(EpiloguePublished(published))
