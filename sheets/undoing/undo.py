"""Taking play back."""

from collections.abc import Iterator, Set
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict
from campaigns.log.access import EVENT, ChainedEvent
from campaigns.log.events import (
    KINDS,
    Change,
    Topic,
    Undone,
    changes_of,
    data_of,
)
from campaigns.log.visibility import undone_in
from campaigns.models import EVERYTHING, Audience, Campaign, Event
from campaigns.stored import ensure_room_for, stored_as
from campaigns.stored.field_rules import AtMost, rules_of
from rules.toughness import Toughness
from sheets.characters.actions.characters import lost_at
from sheets.clocks.events import ClockTicked
from sheets.core.events import Dismissed
from sheets.core.guards import ensure_not_purged
from sheets.core.toughness import uncut
from sheets.models import Character
from sheets.resolution.earlier_scenes import changes_to_take_back
from sheets.resolution.events.recovery import NewScene
from sheets.undoing.reliance import relies_on, written_by

# SQLite refuses a query with a thousand alternatives.
_MOST_SEARCHED_SUBJECTS = 100


@action(on=EVENT, by=gm)
def undo(play: Play, target: ChainedEvent) -> Event:
    """Take back an event and all that followed from it. Later play that builds on it gets 409."""
    return take_back(play, _with_its_waiver(target), for_correction=False)


def _with_its_waiver(target: ChainedEvent) -> ChainedEvent:
    """A cost on a hidden clock is a waiver and a tick, which are taken back as one."""
    cause = next((event for event in target.chain if event.seq == target.event.follows), None)
    is_tick = target.event.kind == ClockTicked.kind and target.stands
    if is_tick and cause and cause.kind == Dismissed.kind:
        return ChainedEvent(cause, target.chain)
    return target


def undoable_events(
    campaign: Campaign, target: ChainedEvent, passed: Set[int] = frozenset()
) -> list[Event]:
    """What an undo would take back. Raises the refusal that it would get.

    `passed` are events that this same write has undone.
    """
    if not KINDS[target.event.kind].is_play:
        raise Conflict(_("Only an action of play can be undone."))
    if not target.stands:
        raise Conflict(_("That has already been undone."))
    events = _with_consequences(target)
    # Talk builds on nothing, and nothing on it, whoever its speaker is.
    if target.event.topic != Topic.CHAT:
        _refuse_if_overtaken(campaign, events, passed)
    return events


def take_back(play: Play, target: ChainedEvent, *, for_correction: bool) -> Event:
    events = undoable_events(play.campaign, target, undone_in(play.events))
    undone = [event.seq for event in events]
    first_changes: dict[tuple[str, int], dict[str, Change]] = {}
    for event in reversed(events):
        for change in reversed(changes_to_take_back(play.campaign, event)):
            first_changes.setdefault((change.object, change.id), {})[change.field] = change
        for subject in event.touched.split():
            play.touch(subject)
    for (name, pk), changes in first_changes.items():
        stored = stored_as(name)
        row = stored.model._default_manager.get(pk=pk)
        values = _fitted(play.campaign, row, changes, undone)
        if values.get("removed") is False:
            ensure_not_purged(row)
            ensure_room_for(stored.model, getattr(row, f"{stored.parent}_id"))
        play.save_undoable(row, **values)
    audiences = {event.audience for event in events}
    widest = next(a for a in (Audience.ALL, Audience.SECRET, Audience.GM) if a in audiences)
    happened = Undone(undone, for_correction)
    return play.record(happened, follows=target.event, audience=widest)


def _with_consequences(target: ChainedEvent) -> list[Event]:
    reached, undone = {target.event.seq}, undone_in(target.chain)
    for event in target.chain:
        if event.follows in reached:
            reached.add(event.seq)
    return [
        event
        for event in target.chain
        if event.seq in reached and event.seq not in undone and KINDS[event.kind].is_play
    ]


def _changed(event: Event) -> set[str]:
    """A member is touched only to be told."""
    subjects = set(event.touched.split()) - {EVERYTHING}
    return {subject for subject in subjects if not subject.startswith("member:")}


def _comes_or_goes(event: Event) -> set[str]:
    """The characters and NPCs that this event put out, brought back, deleted or restored."""
    return {
        f"{change.object}:{change.id}"
        for change in changes_of(event)
        if change.object in ("character", "npc") and change.field in ("out", "removed")
    }


def _refuse_if_overtaken(campaign: Campaign, events: list[Event], passed: Set[int]) -> None:
    """Later play blocks if it changed the same thing, or relied on a value or on somebody."""
    written = {event.seq: written_by(event) for event in events}
    brought = {event.seq: {each.subject for each in data_of(event).brings_in()} for event in events}
    for later in (each for each in _later_play(campaign, events) if each.seq not in passed):
        about = set(later.about.split())
        for event in (event for event in events if event.seq < later.seq):
            shared = _changed(event) & _changed(later)
            shared |= _comes_or_goes(later) & set(event.about.split())
            if shared:
                raise _blocked(_has_changed_it(later), later, shared)
            shared = (_comes_or_goes(event) | brought[event.seq]) & about
            if shared or relies_on(campaign, later, written[event.seq], event.seq):
                subjects = shared or _changed(event) & about or _changed(event)
                raise _blocked(_builds_on_it(later), later, subjects)


def _has_changed_it(later: Event) -> str:
    if later.seq == later.entry:
        return _(
            "Entry %(entry)s has changed this since. "
            "Undo that entry first, or correct the values by hand."
        )
    return _(
        "One step of entry %(entry)s has changed this since. "
        "Undo only that step first, or correct the values by hand."
    )


def _builds_on_it(later: Event) -> str:
    if later.seq == later.entry:
        return _(
            "Entry %(entry)s builds on this. Undo that entry first, or correct the values by hand."
        )
    return _(
        "One step of entry %(entry)s builds on this. "
        "Undo only that step first, or correct the values by hand."
    )


def _blocked(message: str, later: Event, subjects: set[str]) -> Conflict:
    text = message % {"entry": later.entry}
    by_hand = next(filter(_can_be_set_by_hand, sorted(subjects)), None)
    facts = {"subject": by_hand or min(subjects), "by_hand": bool(by_hand)}
    return Conflict(text, blocked_by=later.seq, entry=later.entry, **facts)


def _can_be_set_by_hand(subject: str) -> bool:
    name, _colon, pk = subject.partition(":")
    if name not in ("character", "npc"):
        return False
    return stored_as(name).model._default_manager.filter(pk=pk, removed=False).exists()


def _later_play(campaign: Campaign, events: list[Event]) -> Iterator[Event]:
    """What still stands of later play on the same subjects, newest first."""
    later = campaign.events.filter(seq__gt=events[0].seq)
    passed = undone_in(later.filter(kind=Undone.kind)) | {event.seq for event in events}
    subjects = {subject for event in events for subject in event.about.split()}
    # A new scene names nobody, and concerns everybody.
    related = Q(kind=NewScene.kind)
    for subject in subjects:
        related |= Q(about__contains=f" {subject} ")
    if len(subjects) > _MOST_SEARCHED_SUBJECTS:
        related = Q()
    kinds = [kind for kind, shape in KINDS.items() if shape.is_play and shape.topic != Topic.CHAT]
    for event in later.filter(related, kind__in=kinds).order_by("-seq").iterator():
        if event.seq not in passed:
            yield event


def _fitted(
    campaign: Campaign, row: Any, changes: dict[str, Change], undone: list[int]
) -> dict[str, Any]:
    """Edits never block an undo, so the earlier values are fitted as the edit would have."""
    values: dict[str, Any] = {field: change.before for field, change in changes.items()}
    for field, ceiling in rules_of(stored_as(row._meta.model_name).row, AtMost).items():
        if field in values:
            values[field] = min(values[field], getattr(row, ceiling.field))
    if values.keys() & {"toughness_lost", "out"}:
        then = now = row.toughness
        if change := changes.get("toughness_lost"):
            then = Toughness(change.most or now.maximum, int(change.before or 0))
        out = values.get("out", row.out) if isinstance(row, Character) else not then.left
        if then.maximum != now.maximum:
            then = uncut(campaign, row, then, undone)
        values["toughness_lost"] = lost_at(then, now.maximum, out=out)
    return values
