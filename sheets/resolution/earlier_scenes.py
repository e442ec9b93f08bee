"""What belongs to one scene, and must not reach a later one through an undo or a correction."""

from campaigns.log.events import (
    Change,
    Undone,
    changes_of,
    data_of,
)
from campaigns.log.visibility import undone_in
from campaigns.models import Campaign, Event
from sheets.resolution.events.items import SceneClosed
from sheets.resolution.events.recovery import FalloutResolved, NewScene

# A change's object, field and new value.
_LAPSES = {("item", "active", False), ("offer", "removed", True)}
_REFILLS = {
    ("item", "used", 0),
    ("item", "spent", False),
    ("item", "has_attacked", False),
    ("character", "acted_for_bond", False),
}


def is_lapse(event: Event, change: Change) -> bool:
    """Whether the end of a scene or a session would have made this change anyway."""
    ran_out = event.kind == FalloutResolved.kind and data_of(event, FalloutResolved).ran_out
    return ran_out or (change.object, change.field, change.after) in _LAPSES


def is_refill(change: Change) -> bool:
    return (change.object, change.field, change.after) in _REFILLS


def session_ended_since(campaign: Campaign, seq: int) -> bool:
    return campaign.game_sessions.filter(last_seq__gt=seq).exists()


def _session_started_since(campaign: Campaign, seq: int) -> bool:
    return campaign.game_sessions.filter(first_seq__gt=seq).exists()


def last_scene_since(campaign: Campaign, seq: int) -> int:
    """The number of the last new scene that stands after this event, or 0."""
    later = list(campaign.events.filter(seq__gt=seq, kind__in=(NewScene.kind, Undone.kind)))
    scenes = {event.seq for event in later if event.kind == NewScene.kind} - undone_in(later)
    return max(scenes, default=0)


def scene_began_since(campaign: Campaign, seq: int) -> bool:
    return bool(last_scene_since(campaign, seq)) or _session_started_since(campaign, seq)


def changes_to_take_back(campaign: Campaign, event: Event) -> list[Change]:
    """All but those that a session's start or end would have made since.

    A new scene blocks such an undo. These two are final, so they would block it for good.
    """
    changes = changes_of(event)
    if any(map(is_refill, changes)) and _session_started_since(campaign, event.seq):
        changes = [change for change in changes if not is_refill(change)]
    lasting = [change for change in changes if not is_lapse(event, change)]
    if lasting == changes or _ends_a_session(event):
        return changes
    return lasting if session_ended_since(campaign, event.seq) else changes


def _ends_a_session(event: Event) -> bool:
    """Whoever undoes one of the last steps of a session wants just that back."""
    return event.kind in (SceneClosed.kind, FalloutResolved.kind) and not event.follows
