"""Answers that say more than the event."""

from typing import Any

import msgspec

from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import event_answer
from campaigns.log.events import (
    KINDS,
    LinkChanged,
    data_of,
    refs_in,
)
from campaigns.log.visibility import SeenEvent


class Created(SeenEvent, kw_only=True):
    """The event, and the id of what it made."""

    id: int


class NewLink(SeenEvent, kw_only=True):
    """The event, and the link's present code. The log itself never holds one."""

    code: str | None


def event_fields(done: Done) -> dict[str, Any]:
    return msgspec.structs.asdict(event_answer(done))


def made_id(done: Done) -> int:
    # In the order of the kind's fields: PostgreSQL gives JSON back in an order of its own.
    values = [done.event.data[field] for field in KINDS[done.event.kind].__struct_fields__]
    return int(next(refs_in(values))["id"])


def created(done: Done) -> Created:
    return Created(**event_fields(done), id=made_id(done))


def new_link(done: Done) -> NewLink:
    fields, campaign = event_fields(done), done.viewer.campaign
    is_invite = data_of(done.event, LinkChanged).link == "invite"
    return NewLink(**fields, code=campaign.invite_code if is_invite else campaign.table_code)
