"""Reads of the log and of a campaign's own lists."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.access import SeenEvent, Viewer, addressed_to, see_entry
from campaigns.models import Campaign, Event, Trait

EVENTS_PER_PAGE = 200
ENTRIES_PER_PAGE = 30

Chains = dict[int, list[Event]]


def trait_named(traits: Iterable[Trait], kind: str, name: str) -> Trait | None:
    wanted = (kind, name.casefold())
    return next((trait for trait in traits if (trait.kind, trait.name.casefold()) == wanted), None)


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


def events_after(campaign: Campaign, after: int) -> Batch:
    last = min(after + EVENTS_PER_PAGE, campaign.last_seq)
    if last <= after:
        return Batch([], {}, campaign.last_seq, has_more=False)
    wanted = campaign.events.filter(seq__gt=after, seq__lte=last)
    events = list(wanted.select_related("actor").order_by("seq"))
    chains = _by_entry(events)
    has_more = last < campaign.last_seq
    if has_more or any(event.entry <= after for event in events):
        chains = load_chains(campaign, list(chains))
    return Batch(events, chains, last, has_more)


@dataclass(frozen=True)
class LogPage:
    """Entries, newest first. `before` asks for the next older page."""

    entries: list[list[SeenEvent]]
    before: int | None


def log_page(
    viewer: Viewer, *, before: int | None = None, topic: str = "", subject: str = ""
) -> LogPage:
    events = viewer.campaign.events.filter(addressed_to(viewer))
    events = events.filter(topic=topic) if topic else events.exclude(topic="")
    if subject:
        events = events.filter(about__contains=f" {subject} ")
    if before is not None:
        events = events.filter(entry__lt=before)
    newest = events.order_by("-entry").values_list("entry", flat=True).distinct()
    numbers = list(newest[: ENTRIES_PER_PAGE + 1])
    shown = numbers[:ENTRIES_PER_PAGE]
    chains = load_chains(viewer.campaign, shown)
    entries = [see_entry(viewer, chains[number]) for number in shown]
    return LogPage(entries, shown[-1] if len(numbers) > len(shown) else None)
