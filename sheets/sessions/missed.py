"""What happened while a member was away, in a few lines."""

import msgspec
from django.db.models import Max
from rest_framework.request import Request

from campaigns import throttle
from campaigns.access import CAMPAIGN, Viewer
from campaigns.actions.transactions import writing
from campaigns.api.endpoints import handler, user_of
from campaigns.inputs import Input, Number, validated
from campaigns.masks import as_read
from sheets.models import GameSession
from sheets.sessions.lines import StoryLine
from sheets.sessions.models import ReadMark
from sheets.sessions.recap import recap_of

MOST_LINES = 5
# After a longer absence the rest is on the sessions' pages.
MOST_EVENTS = 2_000
_SMALL_NEWS = {
    "new_scene",
    "scene_changed",
    "clock_ticked",
    "clock_placed",
    "npc_damage",
    "help_offered",
    "item_used",
}


class MissedInput(Input):
    after = Number(0, 2**31, default=0, help_text="An event that you know you have seen.")


class ReadInput(Input):
    seq = Number(0, 2**31, help_text="The last event that you have seen.")


class MissedSession(msgspec.Struct):
    id: int
    name: str
    summary: str


class Missed(msgspec.Struct):
    """`session` is the last one missed, wholly or in part. `more` counts the lines left out."""

    last_seq: int
    session: MissedSession | None = None
    story: list[StoryLine] = []
    more: int = 0


def _last_seen(viewer: Viewer, after: int) -> int | None:
    """Without a mark, as after an import, only whole sessions since their last action count."""
    mark = ReadMark.objects.filter(member=viewer.member).first()
    if mark or after:
        return max(after, mark.seq if mark else 0)
    acted = viewer.campaign.events.filter(actor=viewer.member).aggregate(last=Max("seq"))["last"]
    later = viewer.campaign.game_sessions.filter(first_seq__gt=acted or 0)
    first = later.values_list("first_seq", flat=True).first()
    return first - 1 if first else None


def _weight(line: StoryLine) -> tuple[bool, ...]:
    return line.starred, line.fills_clock, line.kind not in _SMALL_NEWS


def missed_by(viewer: Viewer, after: int = 0) -> Missed:
    campaign, seen = viewer.campaign, _last_seen(viewer, after)
    if seen is None or seen >= campaign.last_seq:
        return Missed(campaign.last_seq)
    first_missed = max(seen, campaign.last_seq - MOST_EVENTS) + 1
    # Told as if it had been one session.
    absence = GameSession(campaign=campaign, first_seq=first_missed)
    story = recap_of(absence, viewer).story
    # Whoever left just before the GM pressed End has not missed that session.
    last_missed = max((line.seq for line in story), default=0)
    sessions = campaign.game_sessions.exclude(last_seq__lte=seen)
    session = (sessions.filter(first_seq__gt=seen, last_seq__isnull=False).last()) or (
        sessions.filter(first_seq__lte=last_missed).last()
    )
    # A scene without a name only divides a recap, and is no news.
    story = [line for line in story if line.starred or not line.is_bare_scene]
    by_weight = sorted(story, key=_weight)
    lines = sorted(by_weight[-MOST_LINES:], key=lambda line: line.seq)
    summary = as_read(viewer, session, "summary") if session else ""
    told = MissedSession(session.pk, session.name, summary) if session else None
    return Missed(campaign.last_seq, told, lines, len(story) - len(lines))


@handler(parameters=[MissedInput])
def get_missed(request: Request, **path: int) -> Missed:
    """What has happened since you last marked the log as read. Asking changes nothing."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    return missed_by(viewer, **validated(MissedInput, request.query_params))


@handler(takes=ReadInput, status=204)
def mark_read(request: Request, **path: int) -> None:
    """Note how far you have followed the log. The mark only moves forward."""
    viewer = CAMPAIGN.viewer(user_of(request), path)
    assert viewer.member
    throttle.count_action(viewer.member.pk)
    seq = min(validated(ReadInput, request.data)["seq"], viewer.campaign.last_seq)
    # No action: an event for each look would fill the log, and tell everybody who is reading.
    with writing():
        ReadMark.objects.get_or_create(member=viewer.member)
        ReadMark.objects.filter(member=viewer.member, seq__lt=seq).update(seq=seq)
