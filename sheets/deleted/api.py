"""The list through the API, and in its dialog."""

from itertools import islice

from django.http import HttpRequest
from rest_framework.request import Request

from campaigns.access import CAMPAIGN, Viewer, gm
from campaigns.api.endpoints import Page, handler, user_of
from campaigns.inputs import Flag, Input, Many, Text, validated
from campaigns.models import Campaign
from sheets.deleted.listing import DeletedThing, kinds
from sheets.deleted.purging import purge
from sheets.web.panels import Context

_SHOWN_OF_A_KIND = 20


class OwnInput(Input):
    own = Flag(default=False, help_text="For a player: what you may restore yourself.")


class PurgeInput(Input):
    things = Many(
        Text(max_length=40),
        1_000,
        help_text="Such as `page:7`, or `histories` for every text's earlier versions. "
        "Left out, all that the list holds.",
    )


@handler(parameters=[OwnInput])
def list_deleted(request: Request, **path: int) -> Page[DeletedThing]:
    """What was deleted, replaced or imported, and can be taken back."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    if not validated(OwnInput, request.query_params)["own"]:
        gm(viewer)
    return Page([thing for kind in kinds for thing in kind.things(viewer)], None)


@handler(takes=PurgeInput, status=204)
def purge_deleted(request: Request, **path: int) -> None:
    """Delete for good what the list of deleted things holds, and free its room on the disk."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    gm(viewer)
    purge(viewer, validated(PurgeInput, request.data).get("things"))


def deleted_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    whole = request.GET.get("whole")
    lists = (
        (
            kind,
            list(islice(kind.things(viewer), None if kind.name == whole else _SHOWN_OF_A_KIND + 1)),
        )
        for kind in kinds
    )
    return {
        "lists": [(kind, things) for kind, things in lists if things],
        "whole": whole,
        "most": _SHOWN_OF_A_KIND,
    }
