"""A pause is a signal to the table. It keeps nobody from acting."""

from django.utils.translation import gettext as _

from campaigns.access import CAMPAIGN, anyone
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.inputs import Input, Number
from campaigns.models import Campaign, Event
from sheets.pause.events import Paused, Resumed


class ResumeInput(Input):
    since = Number(
        0, 2**31, required=False, help_text="The last event that you know. A later pause gets 409."
    )


def _turn(play: Play, happened: Paused | Resumed) -> Event:
    """The second to ask gets the first one's event, so the log does not count them."""
    campaign, paused = play.campaign, isinstance(happened, Paused)
    same = campaign.events.filter(kind=happened.kind).order_by("-seq")
    if campaign.paused == paused and (earlier := same.first()):
        return earlier
    play.save_final(campaign, paused=paused)
    return play.record(happened)


@action(on=CAMPAIGN, by=anyone)
def pause(play: Play, campaign: Campaign) -> Event:
    """Pause the game. The event has no actor."""
    return _turn(play, Paused())


@action(on=CAMPAIGN, by=anyone, takes=ResumeInput)
def resume(play: Play, campaign: Campaign, *, since: int | None = None) -> Event:
    """End the pause. The event has no actor."""
    pauses = campaign.events.filter(kind=Paused.kind)
    if campaign.paused and since is not None and pauses.filter(seq__gt=since).exists():
        raise Conflict(_("The game has just been paused anew."))
    return _turn(play, Resumed())
