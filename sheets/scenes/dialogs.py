"""The dialogs in which a GM sets the present scene, begins a new one, and prepares one."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import Viewer
from campaigns.models import Campaign
from rules.npcs import PRESETS
from sheets.clocks.models import clocks_of
from sheets.core.access import npcs_of
from sheets.core.queries import Table
from sheets.journal.faces import picture_version_of, pictures_in_text
from sheets.journal.models import Page, PageKind, pages_of
from sheets.journal.sharing import awaits_review
from sheets.scenes.models import PartKind, Scene, ScenePart, scenes_of
from sheets.scenes.prepared import (
    OPPONENT,
    prepared_scene,
    prepared_scenes,
    see_part,
    standing_parts,
)
from sheets.scenes.visibility import see_setting
from sheets.web.panels import Context

# A longer list of people gets a box to search it.
_EASY_TO_SCAN = 12
_SEGMENTS_OFFERED = (4, 6, 8)


def setting_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    setting = see_setting(Table(campaign), viewer, with_opponents=True)
    there = [person.id for person in setting.people]
    pages = pages_of(viewer).only("title", "everybody")
    places = pages.filter(Q(kind=PageKind.PLACE) | Q(pk=setting.place.id if setting.place else 0))
    people = pages.filter(Q(kind=PageKind.PERSON) | Q(pk__in=there))
    return {
        "scene": setting,
        "in_scene": there,
        "places": sorted(places, key=lambda page: page.title.casefold()),
        "people": sorted(people, key=lambda page: (page.pk not in there, page.title.casefold())),
        "has_many_people": len(people) > _EASY_TO_SCAN,
    }


def new_scene_context(request: HttpRequest, viewer: Viewer, campaign: Campaign) -> Context:
    scenes = prepared_scenes(viewer, scenes_of(viewer))
    return setting_context(request, viewer, campaign) | {
        "ahead": [scene for scene in scenes if not scene.played],
        "played": [scene for scene in scenes if scene.played],
    }


@dataclass(frozen=True)
class Line:
    """A part in the editor. `id` is that of its page, NPC, library entry or clock.

    The players know it already if it `is_public`, and get it with the start if it `appears`.
    """

    kind: PartKind
    id: int
    title: str
    # None for the place, which the scene itself holds.
    part_id: int | None
    is_public: bool
    appears: bool
    from_library: bool = False
    count: int = 1
    hidden: bool = False
    shared: bool = False
    awaits_review: bool = False
    picture_version: str = ""
    # The clock, the NPC or the library's entry, for its numbers.
    row: Any = None


def _page_line(kind: PartKind, page: Page, part_id: int | None, *, shared: bool) -> Line:
    unreviewed = not page.everybody and awaits_review(page)
    embeds = not page.picture_version and pictures_in_text(page).exists()
    return Line(
        kind,
        page.pk,
        page.title,
        part_id,
        is_public=page.everybody,
        appears=page.everybody or (shared and not unreviewed),
        shared=shared,
        awaits_review=unreviewed,
        picture_version=picture_version_of(page, embeds=embeds),
    )


def _line(part: ScenePart) -> Line:
    if part.page:
        return _page_line(PartKind.PERSON, part.page, part.pk, shared=part.shared)
    seen, row = see_part(part), part.clock or part.npc or part.entry
    assert row
    # The start hides an NPC again, but no clock.
    is_public = bool(part.clock and part.clock.is_shown)
    return Line(
        seen.kind,
        row.pk,
        seen.name,
        part.pk,
        is_public=is_public,
        appears=is_public or not part.hidden,
        from_library=row is part.entry,
        count=part.count,
        hidden=part.hidden,
        row=row,
    )


def parts_context(request: HttpRequest, viewer: Viewer, scene: Scene) -> Context:
    lines = [_line(part) for part in standing_parts().filter(scene=scene)]
    if scene.place:
        lines.append(_page_line(PartKind.PLACE, scene.place, None, shared=scene.shares_page))
    by_kind = {kind.value: [line for line in lines if line.kind is kind] for kind in PartKind}
    return {
        "scene": prepared_scene(viewer, scene),
        "lines": by_kind,
        "appearing": [line for some in by_kind.values() for line in some if line.appears],
        "counts": range(1, limits.GANG + 1),
    }


@dataclass(frozen=True)
class Choice:
    """What a box of the editor offers. `field` is the one in which its `id` is sent."""

    id: int
    name: str
    note: str = ""
    field: str = "id"


def editor_context(request: HttpRequest, viewer: Viewer, scene: Scene) -> Context:
    """The newest come first, as a GM has most likely made them for this scene."""

    def pages(kind: PageKind) -> list[Choice]:
        rows = pages_of(viewer).filter(kind=kind).reverse().values_list("pk", "title")
        return [Choice(*row) for row in rows]

    entries = viewer.campaign.library.filter(kind=OPPONENT, removed=False).order_by("name")
    npcs = npcs_of(viewer).order_by("-pk").defer("gm_notes")
    clocks = clocks_of(viewer).reverse()
    choices = {
        "place": pages(PageKind.PLACE),
        "person": pages(PageKind.PERSON),
        "opponent": [
            *(Choice(*row, _("Library"), "entry") for row in entries.values_list("pk", "name")),
            *(Choice(n.pk, n.name, _("NPC") if n.toughness.left else _("out")) for n in npcs),
        ],
        "clock": [Choice(each.pk, each.name, f"{each.filled}/{each.segments}") for each in clocks],
    }
    offered = {"choices": choices, "presets": PRESETS, "sizes": _SEGMENTS_OFFERED}
    return parts_context(request, viewer, scene) | offered
