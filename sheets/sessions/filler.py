"""Which lines of a recap tell no story. A starred one always does."""

from collections.abc import Iterator

from campaigns.log.events import EventData
from campaigns.log.visibility import seen_data
from sheets.boards.events import BoardRevealed
from sheets.clocks.events import ClockPlaced, ClockTicked
from sheets.journal.events import PageShown
from sheets.resolution.events.checks import HelpOffered
from sheets.resolution.events.items import BondStressed, BondTested, ItemUsed, Refilled
from sheets.resolution.events.opponents import FateChosen, NpcDamaged, NpcSetByHand, NpcsRested
from sheets.sessions.lines import StoryLine
from sheets.sessions.recap_events import SessionEvents

_ONCE_IN_A_SCENE = (HelpOffered, ItemUsed, PageShown, BoardRevealed)

# A line, and what its event says.
_Told = tuple[StoryLine, EventData]


def without_filler(
    lines: list[StoryLine], events: SessionEvents, nameless: set[int]
) -> list[StoryLine]:
    sources = {(place, event.entry, event.kind): event for place, event in events.told}
    told = [(line, seen_data(sources[line.seq, line.entry, line.kind])) for line in lines]
    fallen = {data.npc.id for _line, data in told if isinstance(data, NpcDamaged | NpcSetByHand)}
    scenes: list[list[_Told]] = [[]]
    for line, data in told:
        if line.is_scene:
            scenes.append([])
        if line.starred or not _is_bookkeeping(data, nameless, fallen - nameless):
            scenes[-1].append((line, data))
    kept: list[StoryLine] = []
    for scene in filter(None, scenes):
        first, *rest = _said_once(scene)
        divides_nothing = first.is_bare_scene and not (first.starred or (kept and rest))
        kept += rest if divides_nothing else [first, *rest]
    return kept


def _is_bookkeeping(data: EventData, nameless: set[int], fallen: set[int]) -> bool:
    match data:
        case NpcDamaged() | NpcSetByHand() | FateChosen(words=""):
            return data.npc.id in nameless
        case NpcsRested():
            return not any(npc.id in fallen for npc in data.npcs)
        case ClockPlaced(filled=0) | BondStressed() | BondTested(severity=None) | Refilled():
            return True
    return False


def _said_once(scene: list[_Told]) -> Iterator[StoryLine]:
    """Of a clock, a scene tells when it filled up and where it stood in the end."""
    last_word = {
        data.clock.id: line for line, data in scene if isinstance(data, ClockPlaced | ClockTicked)
    }
    said = set()
    for line, data in scene:
        if isinstance(data, ClockPlaced | ClockTicked):
            is_news = line.fills_clock or line is last_word[data.clock.id]
        else:
            is_news = not isinstance(data, _ONCE_IN_A_SCENE) or (line.text, line.secret) not in said
        said.add((line.text, line.secret))
        if is_news or line.starred:
            yield line
