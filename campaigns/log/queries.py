"""Reads of the log."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from campaigns.access import Viewer
from campaigns.compiled import compiled_once
from campaigns.log.events import KINDS, Topic, Undone
from campaigns.log.visibility import SeenEvent, addressed_to, see_entry
from campaigns.models import Campaign, Event, Member
from campaigns.queries import seats_of


def chain_of(campaign: Campaign, seq: int) -> list[Event]:
    """Every event of the entry that this event is part of."""
    entry = Subquery(campaign.events.filter(seq=seq).values("entry"))
    return list(campaign.events.filter(entry=entry).select_related("actor").order_by("seq"))


EVENTS_PER_PAGE = 200


ENTRIES_PER_PAGE = 30


Chains = dict[int, list[Event]]


def load_chains(campaign: Campaign, entries: Iterable[Any]) -> Chains:
    """All events of these entries, oldest entry first."""
    events = campaign.events.filter(entry__in=entries).select_related("actor")
    return _by_entry(events.order_by("entry", "seq"))


def _by_entry(events: Iterable[Event]) -> Chains:
    chains = defaultdict(list)
    for event in events:
        chains[event.entry].append(event)
    return dict(chains)


@dataclass(frozen=True)
class Batch:
    """A run of events, with the whole of each entry that they are part of."""

    events: list[Event]
    chains: Chains
    last_seq: int
    has_more: bool

    def seen_by(self, viewer: Viewer) -> list[SeenEvent]:
        wanted = {event.seq for event in self.events}
        seen = (event for chain in self.chains.values() for event in see_entry(viewer, chain))
        return sorted((event for event in seen if event.seq in wanted), key=lambda e: e.seq)


@compiled_once
def _events_between(campaign_id: int, after: int, last: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, seq__gt=after, seq__lte=last).order_by("seq")


def events_after(campaign: Campaign, after: int, seats: dict[int, Member] | None = None) -> Batch:
    """`seats` must have been read after the campaign, so that they hold every actor."""
    last = min(after + EVENTS_PER_PAGE, campaign.last_seq)
    if last <= after:
        return Batch([], {}, campaign.last_seq, has_more=False)
    seats = seats or seats_of(campaign)
    events = _events_between(campaign.pk, after, last)
    for event in events:
        event.actor = seats[event.actor_id] if event.actor_id else None
    chains = _by_entry(events)
    has_more = last < campaign.last_seq
    if has_more or any(event.entry <= after for event in events):
        chains = load_chains(campaign, list(chains))
    return Batch(events, chains, last, has_more)


@dataclass(frozen=True)
class LogPage:
    """Entries, newest first. `before` asks for the next older page, and `after` for a newer one."""

    entries: list[list[SeenEvent]]
    before: int | None
    after: int | None = None


def log_page(
    viewer: Viewer,
    *,
    before: int | None = None,
    topic: str = "",
    subject: str = "",
    after: int | None = None,
    upward: bool = False,
) -> LogPage:
    """The newest entries between `after` and `before`, or going `upward` the oldest of them."""
    events = viewer.campaign.events.filter(addressed_to(viewer))
    events = events.filter(topic=topic) if topic else events.exclude(topic="")
    if subject:
        events = events.filter(about__contains=f" {subject} ")
        if not viewer.is_gm:
            events = events.exclude(kind__in=[k for k in KINDS if KINDS[k].hides_subjects])
            # An undone post no longer names its speaker.
            undos = viewer.campaign.events.filter(kind=Undone.kind, entry=OuterRef("entry"))
            events = events.exclude(Exists(undos), topic=Topic.CHAT)
    if before is not None:
        events = events.filter(entry__lt=before)
    if after is not None:
        events = events.filter(entry__gt=after)
    ordered = events.order_by("entry" if upward else "-entry")
    numbers = list(ordered.values_list("entry", flat=True).distinct()[: ENTRIES_PER_PAGE + 1])
    shown = sorted(numbers[:ENTRIES_PER_PAGE], reverse=True)
    chains = load_chains(viewer.campaign, shown)
    entries = [see_entry(viewer, chains[number]) for number in shown]
    if len(numbers) == len(shown):
        return LogPage(entries, None)
    return LogPage(entries, None, shown[0]) if upward else LogPage(entries, shown[-1])
