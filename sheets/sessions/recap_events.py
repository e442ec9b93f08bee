"""Which events make a game session's story, and in what order."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaigns.access import Viewer
from campaigns.log.events import (
    Undone,
)
from campaigns.log.queries import EVENTS_PER_PAGE, load_chains
from campaigns.log.visibility import SeenEvent, see_entry, seen_data, seen_of_kind
from campaigns.models import Event
from sheets.models import GameSession
from sheets.resolution.events.harm import (
    SetByHand,
    StressGiven,
)
from sheets.resolution.events.recovery import (
    StressRemoved,
)
from sheets.sessions.events import SessionEnded, SessionReopened

# They are earned in play, and usually awarded and spent once the evening is over.
_ADVANCES = ("advance_awarded", "advance_spent", "advance_withdrawn")


@dataclass(frozen=True)
class SessionEvents:
    """What one viewer may see.

    `told` is what stands of the session, each event after the number at which it is told.
    `afterwards` is what stands between its end and the next session's start, and `between` the
    part of that which is play of its own, as `told` has it.
    `revised` has the characters whose stress at the end was changed by a later word on the session.
    `entries` has the whole of each entry that these are part of, with stars from any time.
    """

    told: list[tuple[int, SeenEvent]]
    afterwards: list[SeenEvent]
    revised: set[int]
    entries: dict[int, list[SeenEvent]]
    between: list[tuple[int, SeenEvent]]
    is_interlude: bool = False

    @property
    def interlude(self) -> "SessionEvents":
        """What is played after the session, as if it were one."""
        return replace(self, told=self.between, afterwards=[], between=[], is_interlude=True)

    @property
    def by_post(self) -> Iterator[tuple[int, SeenEvent]]:
        """What is told of the time in which no session ran. Reopening one takes that in."""
        has_ended = self.is_interlude
        for place, event in self.told:
            if event.kind in (SessionEnded.kind, SessionReopened.kind):
                has_ended = event.kind == SessionEnded.kind
            elif has_ended:
                yield place, event


class _Link(NamedTuple):
    """As much of an event as tells which session it belongs to."""

    seq: int
    entry: int
    kind: str
    follows: int | None
    corrects: int | None


def events_of(session: GameSession, viewer: Viewer) -> SessionEvents:
    campaign = session.campaign
    end = session.last_seq or campaign.last_seq
    following = campaign.game_sessions.filter(first_seq__gt=end).order_by("first_seq").first()
    pause = range(end + 1, following.first_seq if following else campaign.last_seq + 1)
    links = _links(campaign.events.filter(seq__range=(session.first_seq, campaign.last_seq)))
    return _gathered(links, session.first_seq, pause, partial(_seen, viewer))


def events_of_all(sessions: Sequence[GameSession], viewer: Viewer, only: Q) -> list[SessionEvents]:
    """For all of a campaign's sessions, in one reading of the log.

    It reads only the entries that have an event which `only` finds.
    """
    campaign = viewer.campaign
    events = campaign.events.filter(seq__lte=campaign.last_seq)
    wanted = events.filter(only).values("entry")
    links = _links(events.filter(entry__in=wanted))
    chains, seqs = load_chains(campaign, wanted), [link.seq for link in links]
    redone: dict[int, _Link] = {}
    for link in links:
        if link.corrects or link.follows in redone:
            redone[link.seq] = link

    def seen(entries: list[int]) -> dict[int, list[SeenEvent]]:
        return {entry: see_entry(viewer, chains[entry]) for entry in entries}

    found = []
    starts = [*(session.first_seq for session in sessions), campaign.last_seq + 1]
    for session, (start, stop) in zip(sessions, pairwise(starts), strict=True):
        own = links[bisect_left(seqs, start) : bisect_left(seqs, stop)]
        later = [link for link in redone.values() if link.seq >= stop]
        pause = range((session.last_seq or campaign.last_seq) + 1, stop)
        found.append(_gathered(own + later, start, pause, seen))
    return found


def _links(events: QuerySet[Event]) -> list[_Link]:
    rows = events.order_by("seq").values_list("seq", "entry", "kind", "follows", "data__corrects")
    return list(map(_Link._make, rows))


def _gathered(
    links: list[_Link],
    first_seq: int,
    pause: range,
    read: Callable[[list[int]], dict[int, list[SeenEvent]]],
) -> SessionEvents:
    """Of the session that lasts from `first_seq` until `pause`."""
    end = pause.start - 1
    places = _places(links, range(first_seq, pause.start), pause)
    later = _places([link for link in links if link.seq not in places], pause, range(0))
    entries = {
        link.entry
        for link in links
        if link.seq in places
        or link.seq in later
        or (link.seq in pause and link.kind == SetByHand.kind)
    }
    whole = read(sorted(entries))
    seen = sorted((event for entry in whole.values() for event in entry), key=lambda e: e.seq)
    undone_late = {
        seq for event, undo in seen_of_kind(seen, Undone) if event.seq > end for seq in undo.events
    }
    own = [event for event in seen if event.seq in places]
    return SessionEvents(
        told=_in_order(seen, places),
        afterwards=[event for event in seen if event.seq in pause and not event.undone],
        revised={
            data.character.id
            for event in own
            if event.seq > end or event.seq in undone_late
            if isinstance(data := seen_data(event), StressGiven | StressRemoved | SetByHand)
        },
        entries=whole,
        between=_in_order(seen, later),
    )


def _in_order(events: list[SeenEvent], places: dict[int, int]) -> list[tuple[int, SeenEvent]]:
    standing = (event for event in events if event.seq in places and not event.undone)
    return sorted(((places[event.seq], event) for event in standing), key=lambda each: each[0])


def _places(links: list[_Link], session: range, pause: range) -> dict[int, int]:
    """For each event that belongs to the session, the number at which it is told."""
    places: dict[int, int] = {}
    originals: dict[int, int] = {}
    for seq, _entry, kind, follows, corrects in links:
        # A correction, and what follows from it, belongs to the session of the corrected event.
        original = originals.get(corrects, corrects) if corrects else originals.get(follows or 0)
        if original:
            originals[seq] = original
        if (original or seq) in session:
            places[seq] = seq if seq in session else originals[seq]
        elif original in places:
            places[seq] = places[original]
        elif seq in pause and (follows in places or kind in _ADVANCES):
            places[seq] = session[-1]
    return places


def _seen(viewer: Viewer, entries: list[int]) -> dict[int, list[SeenEvent]]:
    seen: dict[int, list[SeenEvent]] = {}
    for start in range(0, len(entries), EVENTS_PER_PAGE):
        chains = load_chains(viewer.campaign, entries[start : start + EVENTS_PER_PAGE])
        seen |= {entry: see_entry(viewer, chain) for entry, chain in chains.items()}
    return seen
