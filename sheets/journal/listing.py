"""The journal's table of contents, and the titles that are suggested for a link."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

import msgspec
from django.db.models.functions import Left

from campaigns.access import Viewer
from campaigns.actions.editing import version_of
from campaigns.hook import Hook
from campaigns.log.events import Added
from campaigns.models import Campaign
from sheets.core.access import npcs_of
from sheets.journal.destinations import by_title, title_of
from sheets.journal.first_lines import READ, first_lines
from sheets.journal.links import in_parts
from sheets.journal.markup import key_of, linkable
from sheets.journal.models import Page, PageKind, Picture, pages_of
from sheets.journal.unread import unread_of
from sheets.npcs.gangs import gang_name, in_gangs
from sheets.web.updates import ids_in

# What the list can be narrowed to, besides a kind of page.
NPCS = "npc"
# The groups in their order, with the icon that stands in for a picture. A person gets an initial.
ICONS = {
    PageKind.BOARD.value: "board",
    PageKind.PERSON.value: "",
    PageKind.FACTION.value: "party",
    PageKind.PLACE.value: "place",
    PageKind.CLUE.value: "search",
    PageKind.HANDOUT.value: "scroll",
    PageKind.NOTE.value: "quill",
    NPCS: "sword",
}
_ORDER = {group: place for place, group in enumerate(ICONS)}
_MOST_SUGGESTIONS = 8

# The library adds the names and texts of its opponents, of which any number can enter a scene.
stock_opponents: Hook[Callable[[Campaign], Iterable[tuple[str, str]]]] = Hook()


@dataclass(frozen=True)
class ContentsLine:
    """A page, or an NPC that has none. Only `illustrated` gives it the last two fields."""

    group: str
    title: str
    page_id: int | None = None
    npc_id: int | None = None
    everybody: bool = False
    in_scene: bool = False
    is_nameless: bool = False
    is_unread: bool = False
    is_new: bool = False
    first_line: str = ""
    picture_version: str = ""

    @property
    def key(self) -> str:
        return f"{self.page_id or 'npc'}-{self.npc_id or ''}"


class Suggestion(msgspec.Struct):
    """`title` goes between the brackets. `kind` is a page's, or `character`."""

    title: str
    kind: str


@lru_cache(maxsize=20_000)
def _plain(title: str) -> str:
    """Without case and accents, for sorting and for finding as one types."""
    letters = unicodedata.normalize("NFD", key_of(title))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def matches(title: str, typed: str) -> bool:
    return not typed or all(word in _plain(title) for word in _plain(typed).split())


def contents(viewer: Viewer, group: str = "", typed: str = "") -> list[ContentsLine]:
    lines = _present(viewer)
    if group:
        lines = [line for line in lines if (line.npc_id if group == NPCS else line.group == group)]
    found = (line for line in lines if matches(line.title, typed))
    return sorted(found, key=_place)


def _place(line: ContentsLine) -> tuple[int, str, int]:
    return _ORDER[line.group], _plain(line.title), line.page_id or 0


def illustrated(viewer: Viewer, lines: list[ContentsLine]) -> list[ContentsLine]:
    """With their pictures and first lines. It reads the beginnings of these pages only."""
    words: dict[int, str] = {}
    pictures: dict[int, str] = {}
    for ids in in_parts(line.page_id for line in lines if line.page_id):
        pages = Page.objects.filter(pk__in=ids)
        rows = list(pages.values_list("pk", "picture_version", Left("text", READ)))
        words |= first_lines(viewer, {pk: text for pk, _cover, text in rows})
        pictures |= _pictures_in_texts(ids) | {pk: cover for pk, cover, _text in rows if cover}
    return [
        replace(line, first_line=words.get(pk, ""), picture_version=pictures.get(pk, ""))
        if (pk := line.page_id)
        else line
        for line in lines
    ]


def _pictures_in_texts(page_ids: list[int]) -> dict[int, str]:
    """For each page that has any, a version that changes when one comes or goes."""
    keys = defaultdict(list)
    pictures = Picture.objects.filter(page__in=page_ids, field="text", in_text=True)
    for page_id, key in pictures.values_list("page", "key"):
        keys[page_id].append(key)
    return {page_id: version_of(own) for page_id, own in keys.items()}


def _present(viewer: Viewer) -> list[ContentsLine]:
    rows = npcs_of(viewer).values_list("pk", "name", "hidden", "put_away") if viewer.is_gm else ()
    npcs = {pk: (name, not (hidden or put_away)) for pk, name, hidden, put_away in rows}
    lines, unread = [], dict(unread_of(viewer).values_list("page", "is_new"))
    pages = pages_of(viewer).order_by().values_list("pk", "kind", "title", "everybody", "npc")
    for pk, kind, title, everybody, npc_id in pages:
        npc = npcs.pop(npc_id, None)
        line = ContentsLine(kind, title, pk, npc and npc_id, everybody, bool(npc and npc[1]))
        lines.append(replace(line, is_unread=True, is_new=unread[pk]) if pk in unread else line)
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
    found = [each for key, each in by_key.items() if key and matches(each.title, typed)]
    found.sort(key=lambda s: (not _plain(s.title).startswith(_plain(typed)), _plain(s.title)))
    return found[:_MOST_SUGGESTIONS]
