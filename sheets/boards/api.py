"""Reading boards and relations."""

from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.api import endpoints
from campaigns.api.endpoints import AfterInput, handler, user_of
from campaigns.inputs import validated
from sheets.boards.models import BOARD, relations_of
from sheets.boards.things import ThingField, thing_in
from sheets.boards.visibility import (
    SeenBoard,
    SeenRelation,
    relations_at,
    see_board,
    see_relations,
)
from sheets.journal.api import LISTED_AT_ONCE


class RelationsInput(AfterInput):
    thing = ThingField(required=False, help_text="Only those of this thing, with its bonds.")


@handler()
def get_board(request: Request, **path: int) -> SeenBoard:
    """The pins of a board that you may see, and the relations between them."""
    viewer = BOARD.viewer(user_of(request), path)
    return see_board(viewer, BOARD.get(viewer, path))


@handler(parameters=[RelationsInput])
def list_relations(request: Request, **path: int) -> endpoints.Page[SeenRelation]:
    """The relations that you may see, oldest first."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    query = validated(RelationsInput, request.query_params)
    if "thing" in query:
        return endpoints.Page(relations_at(viewer, thing_in("thing", viewer, query["thing"])), None)
    rows = relations_of(viewer).filter(pk__gt=query["after"])[: LISTED_AT_ONCE + 1]
    found = list(see_relations(viewer, rows))
    listed = found[:LISTED_AT_ONCE]
    return endpoints.page(request, listed, next_after=listed[-1].id if found != listed else None)
