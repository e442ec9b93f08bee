"""Asking what is new, and marking it as read.

None of this is an action: an event for each look would fill the log, and tell who is reading.
"""

from collections.abc import Sequence

import msgspec
from rest_framework import serializers
from rest_framework.request import Request

from campaigns.access import CAMPAIGN
from campaigns.actions.transactions import writing
from campaigns.api.endpoints import handler, user_of
from campaigns.inputs import Id, Input, Many, Number, validated
from sheets.chat.unread import unread_posts_of
from sheets.home.missed import Absence, absence_of
from sheets.home.models import ReadMark, UnreadSummary
from sheets.home.unread import Unread, unread_by
from sheets.journal.api import marking_viewer


class MissedInput(Input):
    after = Number(0, 2**31, default=0, help_text="An event that you know you have seen.")


class ReadInput(Input):
    seq = Number(0, 2**31, help_text="The last event that you have seen.")
    keep = Many(serializers.ChoiceField(["posts", "summaries"]), 2, help_text="What stays unread.")


class PostsReadInput(Input):
    events = Many(Id(), 100, help_text="The numbers of posts and whispers that you have seen.")


class Missed(Absence, kw_only=True):
    """With the numbers of unread `whispers` to you, other `posts`, and `pages`."""

    whispers: int
    posts: int
    pages: int


@handler(parameters=[MissedInput])
def get_missed(request: Request, **path: int) -> Missed:
    """What has happened since you last marked the log as read. Asking changes nothing."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    absence = absence_of(viewer, **validated(MissedInput, request.query_params))
    unread = unread_by(viewer)
    return Missed(
        **msgspec.structs.asdict(absence),
        whispers=len(unread.whispers),
        posts=len(unread.posts),
        pages=unread.pages,
    )


@handler(takes=ReadInput, status=204)
def mark_read(request: Request, **path: int) -> None:
    """Mark the log, its posts and whispers, and the summaries as read, up to an event."""
    viewer, values = marking_viewer(request, path), validated(ReadInput, request.data)
    seq = min(values["seq"], viewer.campaign.last_seq)
    kept: Sequence[str] = values.get("keep", ())
    with writing():
        ReadMark.objects.get_or_create(member=viewer.member)
        ReadMark.objects.filter(member=viewer.member, seq__lt=seq).update(seq=seq)
        if "posts" not in kept:
            unread_posts_of(viewer).filter(seq__lte=seq).delete()
        if "summaries" not in kept:
            ended = UnreadSummary.objects.filter(session__last_seq__lte=seq)
            ended.filter(member=viewer.member, seq__lte=seq).delete()


@handler()
def get_unread(request: Request, **path: int) -> Unread:
    """The whispers, posts and pages that you have yet to read. Asking changes nothing."""
    return unread_by(CAMPAIGN.viewer(user_of(request), path))


@handler(takes=PostsReadInput)
def mark_posts_read(request: Request, **path: int) -> Unread:
    """Mark posts and whispers as read. The answer is what is left."""
    viewer, values = marking_viewer(request, path), validated(PostsReadInput, request.data)
    with writing():
        unread_posts_of(viewer).filter(seq__in=values.get("events", ())).delete()
    return unread_by(viewer)
