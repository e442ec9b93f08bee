"""A session's story: its moments, among its scenes, the NPCs met, pages shown and stars."""

from collections.abc import Iterator
from itertools import pairwise

import msgspec
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.access import Viewer
from campaigns.log.events import (
    KINDS,
    Undone,
)
from campaigns.log.visibility import SeenEvent, seen_data
from sheets.clocks.events import ClockTicked
from sheets.journal.events import PageShown
from sheets.npcs.events import NpcsPlaced
from sheets.resolution.events.recovery import NewScene
from sheets.scenes.events import SceneChanged
from sheets.sessions.recap_events import SessionEvents
from sheets.sessions.stars import starred_entries
from sheets.sessions.wording import as_logged, joined

LONGEST_QUOTE = 500


class StoryLine(msgspec.Struct):
    """`entry` is its place in the log, and `kind` that of its event."""

    seq: int
    entry: int
    kind: str
    text: str
    secret: bool
    starred: bool = False
    fills_clock: bool = False

    @property
    def is_scene(self) -> bool:
        return self.kind == NewScene.kind


def _is_secret(event: SeenEvent) -> bool:
    return event.secret or event.gm_only


def line_for(event: SeenEvent, place: int, text: str) -> StoryLine:
    tick = seen_data(event)
    fills = isinstance(tick, ClockTicked) and tick.filled == tick.segments
    return StoryLine(place, event.entry, event.kind, text, _is_secret(event), fills_clock=fills)


def story_of(viewer: Viewer, events: SessionEvents, moments: list[StoryLine]) -> list[StoryLine]:
    starred = {entry for seen in events.entries.values() for entry in starred_entries(seen)}
    quoted = list(_quoted(events))
    wanted = starred | {event.entry for _place, event in quoted}
    said = as_logged(viewer, [events.entries[entry] for entry in sorted(wanted)])
    lines = [
        *_scenes(events),
        *moments,
        *(line_for(event, place, said[event.seq]) for place, event in quoted),
    ]
    told = {(line.entry, line.kind) for line in lines}
    steps: dict[int, list[tuple[int, SeenEvent]]] = {}
    for place, event in events.told:
        is_untold = (event.entry, event.kind) not in told and event.kind != Undone.kind
        if event.entry in starred and KINDS[event.kind].topic and is_untold:
            steps.setdefault(event.entry, []).append((place, event))
    lines += (_star(placed, said) for placed in steps.values())
    lines.sort(key=lambda line: line.seq)
    for line in lines:
        line.starred = line.entry in starred
    return _without_passing_ticks(lines, events)


def _without_passing_ticks(lines: list[StoryLine], events: SessionEvents) -> list[StoryLine]:
    """Of one clock's ticks in a row, the last says it all."""
    clocks = {
        (place, event.kind): seen_data(event, ClockTicked).clock.id
        for place, event in events.told
        if event.kind == ClockTicked.kind
    }

    def is_passing(line: StoryLine, following: StoryLine) -> bool:
        clock, next_clock = (clocks.get((each.seq, each.kind)) for each in (line, following))
        return clock is not None and clock == next_clock and not (line.starred or line.fills_clock)

    return [pair[0] for pair in pairwise(lines) if not is_passing(*pair)] + lines[-1:]


def _scenes(events: SessionEvents) -> Iterator[StoryLine]:
    for place, event in events.told:
        if event.kind == NewScene.kind:
            yield line_for(event, place, seen_data(event, NewScene).name or _("New scene"))


def _quoted(events: SessionEvents) -> Iterator[tuple[int, SeenEvent]]:
    """Pages shown, places, people and NPCs. An NPC is met once, however often it enters."""
    met: set[int] = set()
    for place, event in events.told:
        if event.kind == NpcsPlaced.kind and (placed := seen_data(event, NpcsPlaced)).in_scene:
            strangers = {npc.id for npc in placed.npcs} - met
            met |= strangers
            if strangers:
                yield place, event
        elif event.kind == PageShown.kind:
            yield place, event
        elif event.kind == SceneChanged.kind:
            changed = seen_data(event, SceneChanged)
            if changed.name or changed.place or changed.entered:
                yield place, event


def _star(steps: list[tuple[int, SeenEvent]], said: dict[int, str]) -> StoryLine:
    place, first = steps[0]
    text = joined([said.get(event.seq, "") for _place, event in steps])
    line = line_for(first, place, Truncator(text).chars(LONGEST_QUOTE))
    line.secret = any(_is_secret(event) for _place, event in steps)
    return line
