"""Lifting the veil from a secret roll."""

from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    KINDS,
    Revealed,
    data_of,
)
from campaigns.models import Audience, Event
from sheets.core.conflicts import too_late
from sheets.core.events import Involved


@action(on=EVENT, by=gm)
def reveal(play: Play, target: ChainedEvent) -> Event:
    """Show a secret roll to everybody. What has been seen cannot be undone."""
    roll = target.chain[0]
    may_be_shown = roll.topic and KINDS[roll.kind].revealable
    if roll.audience != Audience.SECRET or not may_be_shown:
        raise Conflict(_("That is no secret roll."))
    if first := next((event for event in target.chain if event.kind == Revealed.kind), None):
        raise too_late(play.viewer, first)
    opponent = data_of(roll, Involved).npc
    if opponent and roll.insider_id is None:
        npc = play.campaign.npcs.get(pk=opponent.id)
        if not npc.in_scene:
            raise Conflict(_("Reveal %(name)s first.") % {"name": npc.name})
    # For the other players, this is the event by which the log's filters find the entry.
    for subject in roll.about.split():
        play.touch(subject)
    return play.record(Revealed(), follows=roll)
