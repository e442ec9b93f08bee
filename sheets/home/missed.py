"""What happened while a member was away, in a few lines for each session."""

from contextlib import suppress

import msgspec
from django.db import OperationalError
from django.db.models import Max

from campaigns.access import Viewer
from campaigns.actions.editing import TextEdit
from campaigns.actions.play import Play
from campaigns.actions.transactions import writing
from campaigns.masks import as_read
from sheets.home.models import ReadMark, UnreadSummary
from sheets.journal.first_lines import undisguised
from sheets.models import GameSession
from sheets.sessions.lines import StoryLine
from sheets.sessions.recap import story_since

MOST_LINES = 5
# Of a longer absence, the earlier sessions have only their summaries.
MOST_EVENTS = 20_000
_SMALL_NEWS = {
    "new_scene",
    "scene_changed",
    "clock_ticked",
    "clock_placed",
    "npc_damage",
    "help_offered",
    "item_used",
}


class MissedSession(msgspec.Struct):
    """`story` is what weighs most of what was missed of it. `more` counts the lines left out.

    Of one that was `attended`, only the summary is new.
    """

    id: int
    name: str
    summary: str
    running: bool
    story: list[StoryLine]
    more: int
    attended: bool = False

    @property
    def tells_something(self) -> bool:
        return bool(self.story or self.summary.strip())


class Absence(msgspec.Struct, kw_only=True):
    """`sessions` were missed, wholly or in part, or have a summary that is unread.

    `session` is the last of them. `story` is what weighs most of all that was missed, `more`
    counts the lines left out, and `before` is what came before the first of these sessions.
    """

    last_seq: int
    sessions: list[MissedSession]
    session: MissedSession | None
    story: list[StoryLine]
    more: int
    before: list[StoryLine]

    @property
    def told(self) -> list[MissedSession]:
        return [session for session in self.sessions if session.tells_something]

    @property
    def was_away(self) -> bool:
        return bool(self.before) or any(not session.attended for session in self.told)

    @property
    def has_ended_sessions(self) -> bool:
        return any(not (session.running or session.attended) for session in self.told)


def _last_seen(viewer: Viewer, after: int) -> int | None:
    """Without a mark, as after an import, only whole sessions since their last action count."""
    mark = ReadMark.objects.filter(member=viewer.member).first()
    if mark or after:
        return max(after, mark.seq if mark else 0)
    acted = viewer.campaign.events.filter(actor=viewer.member).aggregate(last=Max("seq"))["last"]
    later = viewer.campaign.game_sessions.filter(first_seq__gt=acted or 0)
    first = later.values_list("first_seq", flat=True).first()
    return first - 1 if first else None


def keep_place(viewer: Viewer) -> None:
    """Without a mark, their next action would count as having read what they have missed."""
    if not ReadMark.objects.filter(member=viewer.member).exists():
        # A database that is busy or full must not keep anybody from reading.
        with suppress(OperationalError), writing():
            if (seen := _last_seen(viewer, 0)) is not None:
                ReadMark.objects.get_or_create(member=viewer.member, defaults={"seq": seen})


def _weight(line: StoryLine) -> tuple[bool, ...]:
    return line.starred, line.fills_clock, line.kind not in _SMALL_NEWS


def _weightiest(story: list[StoryLine]) -> list[StoryLine]:
    return sorted(sorted(story, key=_weight)[-MOST_LINES:], key=lambda line: line.seq)


def _news_after(viewer: Viewer, seen: int) -> list[StoryLine]:
    last = viewer.campaign.last_seq
    story = story_since(viewer, max(seen, last - MOST_EVENTS) + 1) if seen < last else []
    # A scene without a name only divides a recap, and is no news.
    return [line for line in story if line.starred or not line.is_bare_scene]


def _in_short(viewer: Viewer, session: GameSession, story: list[StoryLine]) -> MissedSession:
    lines, summary = _weightiest(story), as_read(viewer, session, "summary")
    running = session.last_seq is None
    return MissedSession(session.pk, session.name, summary, running, lines, len(story) - len(lines))


def last_time(viewer: Viewer, session: GameSession) -> MissedSession:
    story = _news_after(viewer, session.first_seq)
    return _in_short(
        viewer, session, [line for line in story if line.seq <= (session.last_seq or 0)]
    )


def _was_missed(session: GameSession, seen: int, news: list[StoryLine]) -> bool:
    """Whoever left just before the GM pressed End has not missed that session."""
    if session.last_seq is None:
        return bool(news)
    return session.first_seq > seen or any(line.seq <= session.last_seq for line in news)


def absence_of(viewer: Viewer, after: int = 0) -> Absence:
    campaign, seen = viewer.campaign, _last_seen(viewer, after)
    seen = campaign.last_seq if seen is None else seen
    # A page that crashes has not told how far it had followed.
    done = set(
        campaign.events.filter(actor=viewer.member, seq__gt=seen).values_list("seq", flat=True)
    )
    story = [line for line in _news_after(viewer, seen) if line.seq not in done]
    unread = set(
        UnreadSummary.objects.filter(member=viewer.member).values_list("session", flat=True)
    )
    sessions: list[MissedSession] = []
    earlier = story
    for session in campaign.game_sessions.reverse().defer("summary", "prep"):
        own = [line for line in earlier if line.seq >= session.first_seq]
        if _was_missed(session, seen, own):
            sessions.insert(0, _in_short(viewer, session, own))
            earlier = earlier[: len(earlier) - len(own)]
        elif session.last_seq and session.pk in unread:
            summary_alone = _in_short(viewer, session, [])
            summary_alone.attended = True
            sessions.insert(0, summary_alone)
    lines = _weightiest(story)
    return Absence(
        last_seq=campaign.last_seq,
        sessions=sessions,
        session=sessions[-1] if sessions else None,
        story=lines,
        more=len(story) - len(lines),
        before=_weightiest(earlier),
    )


def mark_summary(play: Play, edit: TextEdit) -> None:
    """A player may not know that some words have become a link."""
    is_summary = isinstance(edit.row, GameSession) and edit.field == "summary"
    if is_summary and undisguised(edit.before).strip() != undisguised(edit.after).strip():
        UnreadSummary.objects.filter(session=edit.row.pk).delete()
        readers = play.campaign.members.filter(removed=False).exclude(pk=play.viewer.member_id or 0)
        UnreadSummary.objects.bulk_create(
            UnreadSummary(member=member, session_id=edit.row.pk, seq=play.next_seq)
            for member in (readers if edit.after.strip() else ())
        )
