"""Which events make a game session's story, and in what order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.access import Viewer
from campaigns.log.events import (
    Undone,
)
from campaigns.log.queries import EVENTS_PER_PAGE, load_chains
from campaigns.log.visibility import SeenEvent, see_entry, seen_data, seen_of_kind
from sheets.models import GameSession
from sheets.resolution.events.harm import (
    SetByHand,
    StressGiven,
)
from sheets.resolution.events.recovery import (
    StressRemoved,
)

# They are earned in play, and usually awarded and spent once the evening is over.
_ADVANCES = ("advance_awarded", "advance_spent", "advance_withdrawn")


@dataclass(frozen=True)
class SessionEvents:
    """What one viewer may see.

    `told` is what stands of the session, each event after the number at which it is told.
    `afterwards` is what stands between its end and the next session's start.
    `revised` has the characters whose stress at the end was changed by a later word on the session.
    `entries` has the whole of each entry that these are part of, with stars from any time.
    """

    told: list[tuple[int, SeenEvent]]
    afterwards: list[SeenEvent]
    revised: set[int]
    entries: dict[int, list[SeenEvent]]


def events_of(session: GameSession, viewer: Viewer) -> SessionEvents:
    campaign = session.campaign
    end = session.last_seq or campaign.last_seq
    following = campaign.game_sessions.filter(first_seq__gt=end).order_by("first_seq").first()
    pause = range(end + 1, following.first_seq if following else campaign.last_seq + 1)

    later = campaign.events.filter(seq__range=(session.first_seq, campaign.last_seq))
    links = later.order_by("seq").values_list("seq", "entry", "kind", "follows", "data__corrects")
    places = _places(links, range(session.first_seq, end + 1), pause)
    entries = {
        entry
        for seq, entry, kind, *_rest in links
        if seq in places or (seq in pause and kind == SetByHand.kind)
    }
    whole = _seen(viewer, sorted(entries))
    seen = sorted((event for entry in whole.values() for event in entry), key=lambda e: e.seq)
    undone_late = {
        seq for event, undo in seen_of_kind(seen, Undone) if event.seq > end for seq in undo.events
    }
    own = [event for event in seen if event.seq in places]
    return SessionEvents(
        told=sorted(
            ((places[event.seq], event) for event in own if not event.undone),
            key=lambda placed: (placed[0], placed[1].seq),
        ),
        afterwards=[event for event in seen if event.seq in pause and not event.undone],
        revised={
            data.character.id
            for event in own
            if event.seq > end or event.seq in undone_late
            if isinstance(data := seen_data(event), StressGiven | StressRemoved | SetByHand)
        },
        entries=whole,
    )


def _places(links: Iterable[Any], session: range, pause: range) -> dict[int, int]:
    """For each event that belongs to the session, the number at which it is told."""
    places: dict[int, int] = {}
    originals: dict[int, int] = {}
    for seq, _entry, kind, follows, corrects in links:
        # A correction, and what follows from it, belongs to the session of the corrected event.
        original = originals.get(corrects, corrects) if corrects else originals.get(follows)
        if original:
            originals[seq] = original
        if (original or seq) in session:
            places[seq] = seq if seq in session else originals[seq]
        elif seq in pause and (follows in places or kind in _ADVANCES):
            places[seq] = session[-1]
    return places


def _seen(viewer: Viewer, entries: list[int]) -> dict[int, list[SeenEvent]]:
    seen: dict[int, list[SeenEvent]] = {}
    for start in range(0, len(entries), EVENTS_PER_PAGE):
        chains = load_chains(viewer.campaign, entries[start : start + EVENTS_PER_PAGE])
        seen |= {entry: see_entry(viewer, chain) for entry, chain in chains.items()}
    return seen
