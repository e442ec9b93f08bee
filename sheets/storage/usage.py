"""Counts texts, their histories and pictures, also those that are deleted and not yet purged."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.conf import settings
from django.db.models import Q, Sum
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from rest_framework.request import Request

from campaigns import limits
from campaigns.access import CAMPAIGN, Viewer
from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.api.endpoints import handler, user_of
from campaigns.errors import Conflict
from campaigns.models import Campaign, Member
from campaigns.stored import long_texts_of, stored_as
from campaigns.stored.sizes import Bytes
from campaigns.texts.markdown import PICTURE
from sheets.journal.links import Source
from sheets.texts.models import versions_of
from sheets.web.panels import Context, PanelContext

# What is counted: a stored thing, its size, and the ways to the player to whom it belongs.
_COUNTED: tuple[tuple[str, Any, tuple[str, ...]], ...] = (
    ("page", "size", ("author",)),
    ("textversion", "size", ("member",)),
    ("character", Bytes("notes") + Bytes("private_notes"), ("owner",)),
    ("picture", Length("image"), ("member",)),
    ("pagepicture", Length("image"), ("page__author",)),
    ("portrait", Length("image"), ("character__owner",)),
    ("formerpicture", Length("image"), ("page__author", "character__owner")),
)
# Typing is checked with each new version, and when a text has grown by so many characters.
_STEP = 1_000


class Storage(msgspec.Struct):
    """In bytes: for a GM the campaign's, and for a player their own."""

    used: int
    limit: int


def _used(campaign: Campaign, player: Member | None = None) -> int:
    total = 0
    for name, size, owners in _COUNTED:
        own = Q(*((owner, player) for owner in owners if player), _connector=Q.OR)
        # A player's count must not tell that their page has a text for GMs.
        summed = Sum(Bytes("text") if player and name == "page" else size)
        total += stored_as(name).rows_of(campaign).filter(own).aggregate(sum=summed)["sum"] or 0
    return total


def storage_of(viewer: Viewer) -> Storage:
    if viewer.is_gm:
        return Storage(_used(viewer.campaign), settings.CAMPAIGN_MB * limits.MEGABYTE)
    return Storage(_used(viewer.campaign, viewer.member), settings.PLAYER_MB * limits.MEGABYTE)


@handler()
def get_storage(request: Request, **path: int) -> Storage:
    """How much room the campaign takes up, or for a player their own pages and pictures."""
    return storage_of(CAMPAIGN.viewer(user_of(request), path))


def storage_context(view: PanelContext) -> Context:
    return {"storage": storage_of(view.viewer)}


def _ensure_room(viewer: Viewer) -> None:
    if not viewer.is_gm and (own := storage_of(viewer)).used > own.limit:
        message = _(
            "Your pages and pictures have reached the limit of %(limit)s MB. "
            "Delete some, and ask the GM to purge the deleted things."
        )
        raise Conflict(message % {"limit": settings.PLAYER_MB})
    if _used(viewer.campaign) > settings.CAMPAIGN_MB * limits.MEGABYTE:
        message = _(
            "This campaign has reached its limit of %(limit)s MB. "
            "A GM can make room by purging the deleted things."
        )
        raise Conflict(message % {"limit": settings.CAMPAIGN_MB})


@contextmanager
def within_the_limits(play: Play, target: object) -> Iterator[None]:
    """Around an action that stores much. The refusal takes its whole write back."""
    yield
    _ensure_room(play.viewer)


def check_growth(play: Play, edit: TextEdit) -> None:
    """A GM can always shorten a text, though its history grows by that."""
    if edit.field not in long_texts_of(edit.row) or (
        play.viewer.is_gm and len(edit.after) < len(edit.before)
    ):
        return
    versions = versions_of(play.campaign, Source.of(edit.row, edit.field))
    began_at, at = versions.values_list("began_at", "at")[0]
    has_grown = len(edit.after) // _STEP > len(edit.before) // _STEP
    # One that is pasted in is copied.
    has_new_picture = any(key not in edit.before for key in PICTURE.findall(edit.after))
    if began_at == at or has_grown or has_new_picture:
        _ensure_room(play.viewer)
