"""Changing a prepared scene one part at a time, so that two GMs can work on it together."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns import limits
from campaigns.access import gm
from campaigns.actions.pipeline import action
from campaigns.actions.play import Play
from campaigns.errors import Conflict, Invalid
from campaigns.inputs import Choice, EditInput, Flag, Id, Input, Number, OptionalName
from campaigns.log.events import Added, data_of, ref
from campaigns.models import Event
from campaigns.names import find_named
from rules.npcs import PRESETS
from sheets.clocks.actions import create_clock
from sheets.clocks.models import FEWEST_SEGMENTS, MOST_SEGMENTS, clocks_of
from sheets.core.access import npcs_of
from sheets.journal.actions import add_page
from sheets.journal.audience import record_for_readers
from sheets.journal.events import PagePlaced
from sheets.journal.models import Page, pages_of
from sheets.npcs.actions import create_npc
from sheets.scenes.inputs import chosen
from sheets.scenes.models import SCENE, SCENE_PART, PartKind, Scene, ScenePart
from sheets.scenes.prepared import OPPONENT
from sheets.scenes.preparing import ensure_within_limits, record_prepared

_USUAL_SEGMENTS = 4


class PartFields(Input):
    hidden = Flag(required=False, help_text="The start does not reveal this opponent or clock.")
    shared = Flag(required=False, help_text="The start shares this page with everybody.")
    count = Number(1, limits.GANG, required=False, help_text="Of an opponent of the library.")


class NewPartInput(PartFields):
    kind = Choice(PartKind)
    id = Id(required=False, help_text="That of a page, an NPC or a clock, as `kind` says.")
    entry = Id(required=False, help_text="In place of `id`, an opponent of the library.")
    name = OptionalName(help_text="Without `id` and `entry`, that of a new page, NPC or clock.")
    toughness = Number(1, limits.NPC_TOUGHNESS, required=False, help_text="Of a new NPC.")
    segments = Number(FEWEST_SEGMENTS, MOST_SEGMENTS, required=False, help_text="Of a new clock.")


class PartInput(PartFields, EditInput):
    pass


@action(on=SCENE, by=gm, takes=NewPartInput)
def add_to_scene(play: Play, scene: Scene, *, kind: PartKind, **values: Any) -> Event:
    """Add a place, a person, an opponent or a clock to a prepared scene, and leave the rest alone.

    A new page is hidden, and a new NPC or clock is put away until the scene begins.
    """
    if "entry" in values:
        _add_from_library(play, scene, kind, values)
    elif not (values.get("id") or values.get("name")):
        raise Invalid("name", _("Please fill this in."))
    elif kind is PartKind.PLACE:
        _add_place(play, scene, values)
    elif kind is PartKind.PERSON:
        page, shared = _page(play, kind, values), values.get("shared", False)
        scene.parts.get_or_create(page=page, defaults={"shared": shared})
    else:
        column = "npc" if kind is PartKind.OPPONENT else "clock"
        row, hidden = _npc_or_clock(play, kind, values), values.get("hidden", False)
        scene.parts.get_or_create(**{column: row}, defaults={"hidden": hidden})
    ensure_within_limits(scene)
    return record_prepared(play, scene)


def _add_from_library(play: Play, scene: Scene, kind: PartKind, values: dict[str, Any]) -> None:
    """More of the same raise its number."""
    if kind is not PartKind.OPPONENT:
        raise Invalid("entry", _("Only an opponent can enter the scene."))
    entries = play.campaign.library.filter(kind=OPPONENT, removed=False)
    named = {"entry": chosen(entries, [values["entry"]], "entry")[0]}
    named["hidden"], count = values.get("hidden", False), values.get("count", 1)
    if part := scene.parts.filter(**named, count__lte=limits.GANG - count).first():
        play.save_final(part, count=part.count + count)
    else:
        scene.parts.create(**named, count=count)


def _add_place(play: Play, scene: Scene, values: dict[str, Any]) -> None:
    page = _page(play, PartKind.PLACE, values)
    if not scene.place:
        play.save_final(scene, page=page, shares_page=values.get("shared", False))
    elif scene.place != page:
        message = _("This scene has a place already: %(name)s.")
        raise Conflict(message % {"name": scene.place.title})


def _page(play: Play, kind: PartKind, values: dict[str, Any]) -> Page:
    """A title that such a page has already makes no second one."""
    pages = pages_of(play.viewer).without_texts()
    if "id" in values:
        return chosen(pages, [values["id"]], "id")[0]
    if known := find_named(pages.filter(kind=kind), values["name"], lambda page: page.title):
        # Whoever took it for a new, empty page did not mean to share what this one says.
        values["shared"] = False
        return known
    page = add_page(play, title=values["name"], kind=kind.value)
    record_for_readers(play, page, PagePlaced(ref(page)))
    return page


def _npc_or_clock(play: Play, kind: PartKind, values: dict[str, Any]) -> Any:
    is_npc = kind is PartKind.OPPONENT
    rows: QuerySet[Any] = npcs_of(play.viewer) if is_npc else clocks_of(play.viewer)
    if "id" in values:
        return chosen(rows, [values["id"]], "id")[0]
    waiting = {"name": values["name"], "hidden": True, "put_away": True}
    if is_npc:
        toughness = values.get("toughness", PRESETS["normal"])
        made = create_npc.perform(play, play.campaign, toughness=toughness, **waiting)
    else:
        segments = values.get("segments", _USUAL_SEGMENTS)
        made = create_clock.perform(play, play.campaign, segments=segments, **waiting)
    return rows.get(pk=data_of(made, Added).target.id)


@action(on=SCENE_PART, by=gm, takes=PartInput)
def edit_scene_part(
    play: Play, part: ScenePart, *, versions: dict[str, str] | None = None, **values: Any
) -> Event:
    """Say whether a part of a prepared scene is shared or stays hidden, or how many there are."""
    fitting = {"shared"} if part.page_id else {"hidden", "count"} if part.entry_id else {"hidden"}
    for field in values.keys() - fitting:
        raise Invalid(
            field, _("Unknown name. Use: %(known)s") % {"known": ", ".join(sorted(fitting))}
        )
    play.save_final(part, **values)
    ensure_within_limits(part.scene)
    return record_prepared(play, part.scene)


@action(on=SCENE_PART, by=gm)
def remove_scene_part(play: Play, part: ScenePart) -> Event:
    """Take a part out of a prepared scene. Its page, NPC or clock stays, and can be added again."""
    part.delete()
    return record_prepared(play, part.scene)
