"""A new maximum of toughness, armour, segments or a temporary state. What a low one had no room
for returns with a higher one."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns.actions.play import Play
from campaigns.log.events import (
    KINDS,
    Change,
    Edited,
    Undone,
    changes_of,
    data_of,
    ref,
)
from campaigns.models import Campaign, Event
from rules.toughness import Toughness
from sheets.models import Character, Companion, CompanionState, Npc

Tough = Character | Companion | Npc


def lost_after_resize(play: Play, row: Tough, maximum: int) -> int:
    """The points crossed off under a new maximum, for the caller to save together with it."""
    is_out = row.out if isinstance(row, Character) else row.is_out
    lost = maximum if is_out else uncut(play.campaign, row, row.toughness).resize(maximum).lost
    # An imported sheet has no play in the log, so this may be the only record of its points.
    play.note(row, toughness_lost=lost)
    return lost


def marked_after_resize(play: Play, row: Any, field: str, *, of: int, to: int) -> int:
    """The boxes marked in `field` once there are `to` in place of `of`, for the caller to save."""
    marked: int = getattr(row, field)
    # With no boxes at all, a new scene finds nothing to clear and so leaves no record.
    if of and marked == of:
        marked = max(marked, _left_by_play(play.campaign, row, field, set()))
    play.note(row, **{field: min(marked, to)})
    return min(marked, to)


def left_after_resize(play: Play, state: CompanionState, maximum: int) -> int:
    """What is left under a new maximum, for the caller to save. A number set by hand stands."""
    left, target = state.value, ref(state)
    for event, changes in _history(play.campaign, state, "value"):
        if event.kind != Edited.kind:
            if changes:
                break
        elif changes:
            left = max(left, int(changes[0].before or 0))
        else:
            edit = data_of(event, Edited)
            is_own = (edit.target.object, edit.target.id) == (target.object, target.id)
            if is_own and "value" in edit.versions:
                break
    play.note(state, value=min(left, maximum))
    return min(left, maximum)


def uncut(
    campaign: Campaign, row: Tough, toughness: Toughness, undoing: Iterable[int] = ()
) -> Toughness:
    """As many points left, and all those crossed off, even if a low maximum has cut some away."""
    if toughness.left > 1:
        return toughness
    lost = max(toughness.lost, _left_by_play(campaign, row, "toughness_lost", set(undoing)))
    return Toughness(toughness.left + lost, lost)


def _left_by_play(campaign: Campaign, row: Any, field: str, undone: set[int]) -> int:
    """What the last play that stands left crossed off, or else what the sheet began with."""
    lost = 0
    for event, changes in _history(campaign, row, field):
        if event.kind == Undone.kind:
            undone.update(data_of(event, Undone).events)
            continue
        for change in reversed(changes):
            if KINDS[event.kind].is_play and event.seq not in undone:
                return int(change.after or 0)
            lost = int(change.before or 0)
    return lost


def _history(campaign: Campaign, row: Any, field: str) -> Iterator[tuple[Event, list[Change]]]:
    """The events that touched the row's subject, newest first, with their changes to `field`."""
    wanted = (row._meta.model_name, row.pk, field)
    events = campaign.events.filter(touched__contains=f" {row.subject} ")
    for event in events.order_by("-seq").iterator():
        changes = changes_of(event)
        yield event, [c for c in changes if (c.object, c.id, c.field) == wanted]
