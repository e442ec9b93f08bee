"""Answers that say more than the event."""

from campaigns.access import SeenEvent
from campaigns.actions.pipeline import Done
from campaigns.api.answers import event_fields, made_id
from campaigns.errors import NotFound
from rules.checks import Outcome
from sheets.queries import sheet_of
from sheets.seen import SeenCharacter, SeenNpc, see_npc


class RolledCheck(SeenEvent, kw_only=True):
    pool: int
    dice: list[int]
    outcome: Outcome


class Copied(SeenEvent, kw_only=True):
    """The event, and the ids of the copies."""

    ids: list[int]


def check(done: Done) -> RolledCheck:
    data = done.event.data
    outcome = Outcome(data["outcome"])
    return RolledCheck(**event_fields(done), pool=data["pool"], dice=data["dice"], outcome=outcome)


def character(done: Done) -> SeenCharacter:
    return sheet_of(done.viewer, made_id(done))


def npc(done: Done) -> SeenNpc:
    seen = see_npc(done.viewer, done.viewer.campaign.npcs.get(pk=made_id(done)))
    if seen is None:
        raise NotFound
    return seen


def copies(done: Done) -> Copied:
    fields = event_fields(done)
    return Copied(**fields, ids=[change.id for change in fields["changes"] or ()])
