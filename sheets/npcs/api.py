"""Reading NPCs."""

from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import (
    AfterInput,
    Page,
    after_of,
    handler,
    page,
    user_of,
)
from campaigns.api.responses import event_fields, made_id
from campaigns.errors import NotFound
from campaigns.log.visibility import SeenEvent
from sheets.core.access import NPC, npcs_of
from sheets.core.visibility import SeenNpc, see_npc

NPCS_PER_PAGE = 200


@handler(parameters=[AfterInput])
def list_npcs(request: Request, **path: int) -> Page[SeenNpc]:
    """The NPCs in the scene. A GM also gets those that are hidden or put away."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    npcs = list(npcs_of(viewer).filter(pk__gt=after_of(request))[: NPCS_PER_PAGE + 1])
    seen = [shown for npc in npcs[:NPCS_PER_PAGE] if (shown := see_npc(viewer, npc))]
    return page(request, seen, next_after=seen[-1].id if len(npcs) > NPCS_PER_PAGE else None)


@handler()
def get_npc(request: Request, **path: int) -> SeenNpc:
    """An NPC."""
    viewer = NPC.viewer(user_of(request), path)
    seen = see_npc(viewer, NPC.get(viewer, path))
    assert seen
    return seen


class Copied(SeenEvent, kw_only=True):
    """The event, and the ids of the copies."""

    ids: list[int]


def npc(done: Done) -> SeenNpc:
    seen = see_npc(done.viewer, done.viewer.campaign.npcs.get(pk=made_id(done)))
    if seen is None:
        raise NotFound
    return seen


def copies(done: Done) -> Copied:
    fields = event_fields(done)
    return Copied(**fields, ids=[change.id for change in fields["changes"] or ()])
