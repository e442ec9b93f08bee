"""The lines of a recap: its moments, among its scenes, the people met, pages shown and stars."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
from django.utils.text import Truncator, get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.access import Viewer
from campaigns.log.events import KINDS, Ref, Undone
from campaigns.log.visibility import SeenEvent, seen_data, seen_of_kind
from campaigns.names import name_key
from sheets.boards.events import BoardRevealed
from sheets.boards.logged import revealed_to
from sheets.clocks.events import ClockTicked
from sheets.journal.events import PageShown
from sheets.journal.models import pages_of
from sheets.npcs.events import NpcsPlaced
from sheets.npcs.gangs import in_gangs
from sheets.resolution.events.opponents import FateChosen, NpcDamaged, NpcSetByHand, NpcWounded
from sheets.resolution.events.recovery import NewScene
from sheets.scenes.events import SceneChanged
from sheets.sessions.events import SessionEnded
from sheets.sessions.posts import CHECKS, PostSorter, as_told
from sheets.sessions.recap_events import SessionEvents
from sheets.sessions.stars import starred_entries
from sheets.sessions.wording import as_logged, joined

LONGEST_QUOTE = 500
# The kinds that get a line here, and not from their `moment`.
SETTING = (NewScene, SceneChanged, NpcsPlaced, PageShown, BoardRevealed)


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
        """Whether it heads the lines below. A session's end heads what is played after it."""
        return self.kind in (NewScene.kind, SessionEnded.kind)

    @property
    def is_bare_scene(self) -> bool:
        """It has no name, and only divides the others."""
        return self.is_scene and self.text == _("New scene")


def _is_secret(event: SeenEvent) -> bool:
    return event.secret or event.gm_only


def line_for(event: SeenEvent, place: int, text: str) -> StoryLine:
    tick = seen_data(event)
    fills = isinstance(tick, ClockTicked) and tick.filled == tick.segments
    return StoryLine(place, event.entry, event.kind, text, _is_secret(event), fills_clock=fills)


def listed(names: Iterable[str]) -> str:
    return str(get_text_list([*names], _("and")))


def _entering(names: list[str]) -> str:
    message = ngettext("%(names)s enters the scene.", "%(names)s enter the scene.", len(names))
    return message % {"names": listed(names)} if names else ""


def _checks_by_post(events: SessionEvents) -> set[int]:
    return {event.entry for _place, event in events.by_post if event.kind in CHECKS}


class Narrator:
    """Words the lines of any number of sessions, and reads what they name once for them all."""

    def __init__(self, viewer: Viewer, sessions: Sequence[SessionEvents]) -> None:
        entries = {number: seen for each in sessions for number, seen in each.entries.items()}
        self._starred = {entry for seen in entries.values() for entry in starred_entries(seen)}
        checks = (_checks_by_post(part) for each in sessions for part in (each, each.interlude))
        quoted, self._posts = sorted(self._starred.union(*checks)), PostSorter(viewer.campaign)
        self._viewer, self._said = viewer, as_logged(viewer, [entries[entry] for entry in quoted])
        pages = list(pages_of(viewer).values_list("pk", "title", "everybody"))
        self._titles = {pk: title for pk, title, _everybody in pages}
        self._known_to_all = {name_key(title) for _pk, title, everybody in pages if everybody}
        reveals = (each for seen in entries.values() for each in seen_of_kind(seen, BoardRevealed))
        self._revealed = revealed_to(viewer, (reveal.target.subject for _event, reveal in reveals))

    def nameless_in(self, events: SessionEvents) -> set[int]:
        """The NPCs that the table has met as one of a gang, and for nothing else remembers.

        It goes only by what everybody knows. Going by `relevant`, by hidden copies or by the
        library would tell the players of those.
        """
        met: list[Ref] = []
        wounded = set()
        for _place, event in events.told:
            match None if _is_secret(event) else seen_data(event):
                case NpcsPlaced(npcs=npcs):
                    met += npcs
                case NpcDamaged(npc=npc) | NpcSetByHand(npc=npc) | FateChosen(npc=npc):
                    met.append(npc)
                case NpcWounded(npc=npc):
                    wounded.add(npc.id)
        nameless = in_gangs(npc.name for npc in met)
        named = {
            npc.id
            for npc in met
            if npc.name not in nameless or name_key(npc.name) in self._known_to_all
        }
        return {npc.id for npc in met} - named - wounded

    def lines(
        self, events: SessionEvents, moments: list[StoryLine], nameless: set[int]
    ) -> list[StoryLine]:
        """What is played by post has its story in its posts and checks, so those are told too."""
        posts = self._posts.story_in(events.by_post)
        lines = [*self._setting(events, nameless), *moments]
        lines += (line_for(post, place, as_told(self._viewer, post)) for place, post in posts)
        quoted = self._starred | _checks_by_post(events)
        told = {(line.entry, line.kind) for line in lines}
        steps: dict[int, list[tuple[int, SeenEvent]]] = {}
        for place, event in events.told:
            is_untold = (event.entry, event.kind) not in told and event.kind != Undone.kind
            if event.entry in quoted and KINDS[event.kind].topic and is_untold:
                steps.setdefault(event.entry, []).append((place, event))
        lines += map(self._quote, steps.values())
        for line in lines:
            line.starred = line.entry in self._starred
        return sorted(lines, key=lambda line: line.seq)

    def _setting(self, events: SessionEvents, nameless: set[int]) -> Iterator[StoryLine]:
        """An NPC is met once, however often it enters."""
        no_news = set(nameless)
        for place, event in events.told:
            match data := seen_data(event):
                case NewScene():
                    text = data.name or _("New scene")
                case SceneChanged():
                    text = self._changed(data)
                case NpcsPlaced(in_scene=True):
                    text = _entering([npc.name for npc in data.npcs if npc.id not in no_news])
                    no_news.update(npc.id for npc in data.npcs)
                case PageShown() if data.page.id in self._titles:
                    text = _("Shown: %(page)s") % {"page": self._titles[data.page.id]}
                case BoardRevealed() if data.target.subject in self._revealed:
                    text = _("Revealed: %(what)s") % {"what": self._revealed[data.target.subject]}
                case _:
                    continue
            if text:
                yield line_for(event, place, text)

    def _changed(self, scene: SceneChanged) -> str:
        """A page that the reader may not see, or no longer, is left out."""
        place = self._titles.get(scene.place.id) if scene.place else None
        people = [self._titles[page.id] for page in scene.entered if page.id in self._titles]
        return joined(
            [
                _("The scene: %(name)s") % {"name": scene.name} if scene.name else "",
                _("The place: %(page)s") % {"page": place} if place else "",
                _entering(people),
            ]
        )

    def _quote(self, steps: list[tuple[int, SeenEvent]]) -> StoryLine:
        place, first = steps[0]
        text = joined([self._said.get(event.seq, "") for _place, event in steps])
        line = line_for(first, place, Truncator(text).chars(LONGEST_QUOTE))
        line.secret = any(_is_secret(event) for _place, event in steps)
        return line
