"""Answers that say more than the event."""

from typing import Any

import msgspec

from campaigns.access import SeenEvent
from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import event_answer
from campaigns.errors import NotFound
from campaigns.facts import KINDS, refs_in
from rules.checks import Outcome
from sheets.queries import sheet_of
from sheets.seen import SeenCharacter, SeenNpc, see_npc


class RolledCheck(SeenEvent, kw_only=True):
    pool: int
    dice: list[int]
    outcome: Outcome


class Created(SeenEvent, kw_only=True):
    """The event, and the id of what it made."""

    id: int


def _extended(done: Done) -> dict[str, Any]:
    return msgspec.structs.asdict(event_answer(done))


def _made_id(done: Done) -> int:
    # In the order of the facts' fields: PostgreSQL gives JSON back in an order of its own.
    values = [done.event.data[field] for field in KINDS[done.event.kind].__struct_fields__]
    return int(next(refs_in(values))["id"])


def check(done: Done) -> RolledCheck:
    data = done.event.data
    outcome = Outcome(data["outcome"])
    return RolledCheck(**_extended(done), pool=data["pool"], dice=data["dice"], outcome=outcome)


def created(done: Done) -> Created:
    return Created(**_extended(done), id=_made_id(done))


def character(done: Done) -> SeenCharacter:
    return sheet_of(done.viewer, _made_id(done))


def npc(done: Done) -> SeenNpc:
    seen = see_npc(done.viewer, done.viewer.campaign.npcs.get(pk=_made_id(done)))
    if seen is None:
        raise NotFound
    return seen
