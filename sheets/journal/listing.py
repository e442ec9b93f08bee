"""The journal's table of contents, and the titles that are suggested for a link."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from campaigns.access import Viewer
from campaigns.hook import Hook
from campaigns.log.events import Added
from campaigns.models import Campaign
from sheets.core.access import npcs_of
from sheets.journal.destinations import by_title, title_of
from sheets.journal.markup import key_of, linkable
from sheets.journal.models import PageKind, pages_of
from sheets.npcs.gangs import gang_name, in_gangs
from sheets.web.updates import ids_in

# What the list can be narrowed to, besides a kind of page.
NPCS = "npc"
_ORDER = {kind: place for place, kind in enumerate([*PageKind.values, NPCS])}
_MOST_SUGGESTIONS = 8

# The library adds the names and texts of its opponents, of which any number can enter a scene.
stock_opponents: Hook[Callable[[Campaign], Iterable[tuple[str, str]]]] = Hook()


@dataclass(frozen=True)
class ContentsLine:
    """A page, or an NPC that has none."""

    group: str
    title: str
    page_id: int | None = None
    npc_id: int | None = None
    everybody: bool = False
    in_scene: bool = False
    is_nameless: bool = False


class Suggestion(msgspec.Struct):
    """`title` goes between the brackets. `kind` is a page's, or `character`."""

    title: str
    kind: str


@lru_cache(maxsize=20_000)
def _plain(title: str) -> str:
    """Without case and accents, for sorting and for finding as one types."""
    letters = unicodedata.normalize("NFD", key_of(title))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _matches(title: str, typed: str) -> bool:
    return all(word in _plain(title) for word in _plain(typed).split())


def contents(viewer: Viewer, group: str = "", typed: str = "") -> list[ContentsLine]:
    lines = _present(viewer)
    if group:
        lines = [line for line in lines if (line.npc_id if group == NPCS else line.group == group)]
    found = (line for line in lines if _matches(line.title, typed))
    return sorted(found, key=lambda line: (_ORDER[line.group], _plain(line.title)))


def _present(viewer: Viewer) -> list[ContentsLine]:
    rows = npcs_of(viewer).values_list("pk", "name", "hidden", "put_away") if viewer.is_gm else ()
    npcs = {pk: (name, not (hidden or put_away)) for pk, name, hidden, put_away in rows}
    lines = []
    pages = pages_of(viewer).values_list("pk", "kind", "title", "everybody", "npc")
    for pk, kind, title, everybody, npc_id in pages:
        npc = npcs.pop(npc_id, None)
        lines.append(ContentsLine(kind, title, pk, npc and npc_id, everybody, bool(npc and npc[1])))
    nameless = _nameless(viewer) if npcs else set()
    alone = (
        ContentsLine(NPCS, name, None, pk, in_scene=shown, is_nameless=pk in nameless)
        for pk, (name, shown) in npcs.items()
    )
    return [*lines, *alone]


def _nameless(viewer: Viewer) -> set[int]:
    """The standard NPCs of a gang or from the library that have no notes of their own."""
    npcs = list(npcs_of(viewer).filter(relevant=False).values_list("pk", "name", "gm_notes"))
    stock = [each for read in stock_opponents for each in read(viewer.campaign)]
    gangs, stock_names = in_gangs(name for _pk, name, _notes in npcs), dict(stock)
    originals = _saved_to_the_library(viewer.campaign) if stock else set()
    alike = Counter([*stock, *((gang_name(name), notes) for _pk, name, notes in npcs)])
    return {
        pk
        for pk, name, notes in npcs
        if name in gangs or (name in stock_names and pk not in originals)
        if not notes or alike[gang_name(name), notes] > 1
    }


def _saved_to_the_library(campaign: Campaign) -> set[int]:
    savings = campaign.events.filter(kind=Added.kind, touched__contains=" libraryentry:")
    return set(ids_in(" ".join(savings.values_list("touched", flat=True)).split(), "npc"))


def suggestions(viewer: Viewer, typed: str, others: Iterable[Suggestion] = ()) -> list[Suggestion]:
    """Each title once. Those that begin with what was typed come first."""
    by_key = {key_of(other.title): other for other in others}
    for key, each in by_title(viewer).items():
        by_key[key] = Suggestion(linkable(title_of(each)), getattr(each, "kind", "character"))
    found = [each for key, each in by_key.items() if key and _matches(each.title, typed)]
    found.sort(key=lambda s: (not _plain(s.title).startswith(_plain(typed)), _plain(s.title)))
    return found[:_MOST_SUGGESTIONS]
