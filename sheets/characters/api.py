"""Reading sheets and portraits."""

from django.http import HttpResponse
from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.actions.pipeline import Done
from campaigns.api.endpoints import (
    Page,
    handler,
    user_of,
)
from campaigns.api.responses import made_id
from campaigns.errors import NotFound
from sheets.core.access import CHARACTER
from sheets.core.queries import Table, sheet_of
from sheets.core.visibility import SeenCharacter
from sheets.models import Character, Portrait

BINARY = {"type": "string", "format": "binary"}


@handler()
def list_characters(request: Request, **path: int) -> Page[SeenCharacter]:
    """The party."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return Page(Table(viewer.campaign).characters_for(viewer), None)


@handler()
def get_character(request: Request, **path: int) -> SeenCharacter:
    """A sheet."""
    viewer = CHARACTER.viewer(user_of(request), path)
    return sheet_of(viewer, CHARACTER.get(viewer, path).pk)


def portrait_response(character: Character) -> HttpResponse:
    portrait = Portrait.objects.filter(character=character).first()
    if portrait is None:
        raise NotFound
    # Pages put the portrait's version in its address.
    headers = {"Cache-Control": "private, max-age=86400"}
    return HttpResponse(bytes(portrait.image), content_type="image/webp", headers=headers)


@handler(answers=BINARY, media_type="image/webp")
def get_portrait(request: Request, **path: int) -> HttpResponse:
    """A character's portrait."""
    return portrait_response(CHARACTER.get(CHARACTER.viewer(user_of(request), path), path))


def character(done: Done) -> SeenCharacter:
    return sheet_of(done.viewer, made_id(done))
